//! The symmetries that all of a game's parts keep, and a hash that is blind to them.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_128;

use super::position::MarkFlags;
use super::{Cell, Content, Engine, Position};
use crate::{MAX_SEATS, fingerprint};

/// On larger boards, mirror images are too rare in a search to be worth finding.
const LARGEST_BOARD: usize = 100;
/// With more cells than this in all the shapes and blocked cells, they take too long to find.
const MOST_FEATURES: usize = 2000;
/// Any subset of the symmetries gives a sound key, so the number may be capped.
pub(crate) const MOST_SYMMETRIES: usize = 72;

/// One way to lay the cells onto themselves. Of several boards, each is taken to be turned, and
/// to change places, apart from the others; a part that ties boards together keeps none.
pub(crate) struct Symmetry<'a> {
    /// Where each cell goes within its board.
    map: &'a [usize],
    /// How many places each board moves along.
    board_shift: usize,
    boards: usize,
}

impl Symmetry<'_> {
    /// Where `cell` goes.
    pub(crate) fn image(&self, cell: Cell) -> Cell {
        let per_board = self.map.len();
        let board = (cell.index() / per_board + self.board_shift) % self.boards;
        Cell::from_index(board * per_board + self.map[cell.index() % per_board])
    }
}

/// The ways to turn, flip or roll one board that leave the rules as they were.
pub(crate) struct Symmetries {
    /// For each symmetry, where each cell goes. Empty if symmetry is not used.
    maps: Vec<Vec<usize>>,
    /// A random number for each cell and mark.
    codes: Vec<[u128; MAX_SEATS]>,
    /// Its low bits for each cell, mark and symmetry, laid out so that all images are summed at once.
    short_codes: Vec<u32>,
}

impl Symmetries {
    fn new(maps: Vec<Vec<usize>>) -> Symmetries {
        let cells = maps.first().map_or(0, Vec::len);
        let codes_of = |cell: usize| std::array::from_fn(|mark| fingerprint(&(cell, mark)));
        let codes: Vec<[u128; MAX_SEATS]> = (0..cells).map(codes_of).collect();
        let mut short_codes = Vec::new();
        for (cell, mark) in (0..cells).flat_map(|cell| (0..MAX_SEATS).map(move |mark| (cell, mark))) {
            short_codes.extend(maps.iter().map(|map| codes[map[cell]][mark] as u32));
        }
        Symmetries { maps, codes, short_codes }
    }

    /// A short hash of each image of one board's marks. Any image would give a sound key, so that is
    /// enough to pick the least.
    #[inline]
    fn hash_images(&self, marks: impl Iterator<Item = WeightedMark>, images: &mut [u32]) {
        for (cell, mark, weight) in marks {
            let codes = &self.short_codes[(cell * MAX_SEATS + mark) * images.len()..];
            for (sum, code) in images.iter_mut().zip(codes) {
                *sum = sum.wrapping_add(code.wrapping_mul(weight));
            }
        }
    }

    /// A hash of the least image of one board's marks.
    fn board_key(&self, marks: impl Iterator<Item = WeightedMark> + Clone) -> u128 {
        let images = &mut [0; MOST_SYMMETRIES][..self.maps.len()];
        self.hash_images(marks.clone(), images);
        let least = (0..images.len()).min_by_key(|&index| images[index]).unwrap_or(0);

        let map = &self.maps[least];
        let mut sum = 0u128;
        for (cell, mark, weight) in marks {
            sum = sum.wrapping_add(self.codes[map[cell]][mark].wrapping_mul(weight.into()));
        }
        xxh3_128(&sum.to_le_bytes())
    }
}

/// The indices of a cell within its board and of its mark, and an odd multiplier.
type WeightedMark = (usize, usize, u32);

impl Engine {
    /// For each symmetry of the rules, the index that each cell of a board goes to. Restrictions
    /// and house rules are not taken into account. Empty on a large board.
    pub fn symmetries(&self) -> &[Vec<usize>] {
        &self.symmetry_table().maps
    }

    #[inline]
    fn symmetry_table(&self) -> &Symmetries {
        self.shared.symmetries.get_or_init(|| Symmetries::new(self.find_symmetries()))
    }

    fn find_symmetries(&self) -> Vec<Vec<usize>> {
        let cells = self.topology().cells_per_board();
        let features = self.lines().shapes.total_cells() + self.lines().walls.len();
        if !(1..=LARGEST_BOARD).contains(&cells) || features > MOST_FEATURES {
            return Vec::new();
        }
        let is_kept = |map: &[usize], board_shift| {
            let symmetry = Symmetry { map, board_shift, boards: self.topology().boards() };
            self.parts.all.iter().all(|part| part.keeps(self, &symmetry))
        };
        let in_place = Vec::from_iter(0..cells);
        let are_boards_alike = is_kept(&in_place, 1);
        if !are_boards_alike {
            return Vec::new();
        }
        let mut maps = vec![in_place];
        for map in self.topology().layout().symmetries() {
            if !maps.contains(&map) && is_kept(&map, 0) {
                maps.push(map);
            }
            if maps.len() == MOST_SYMMETRIES {
                break;
            }
        }
        maps
    }

    /// Whether the position's key is also that of its mirror images.
    #[inline]
    pub(super) fn has_symmetric_key(&self, position: &Position) -> bool {
        !self.symmetries().is_empty() && !self.is_restricted(position) && !self.has_house_rules()
    }

    /// Each board counts by its least image, in any order, and all closed boards are alike.
    pub(crate) fn symmetric_key(&self, position: &Position) -> u128 {
        if !self.has_symmetric_key(position) {
            return fingerprint(position);
        }
        let Position { board, turn, yet_to_open, opening_step, is_exchanged, memory, end, house: _ } =
            position;
        let off_the_board = (turn, yet_to_open, opening_step, is_exchanged, end);
        let counters = &memory.counters[..];
        let mut key = match self.parts.mark_flags.map(MarkFlags::counters) {
            Some(flags) => fingerprint(&(off_the_board, &counters[..flags.start], &counters[flags.end..])),
            None => fingerprint(&(off_the_board, counters)),
        };
        for (first_cell, bytes) in board.open_boards(self.topology()) {
            let marks = self.weighted_marks(position, first_cell, bytes);
            key = key.wrapping_add(self.symmetry_table().board_key(marks));
        }
        key
    }

    /// The symmetries that take the first board to the image by which it counts in the key.
    pub(super) fn maps_to_least_image(&self, position: &Position) -> SmallVec<[&[usize]; 8]> {
        let symmetries = self.symmetry_table();
        let images = &mut [0; MOST_SYMMETRIES][..symmetries.maps.len()];
        if let Some((first_cell, bytes)) = position.board.open_boards(self.topology()).next() {
            symmetries.hash_images(self.weighted_marks(position, first_cell, bytes), images);
        }
        let least = images.iter().min();
        let maps = symmetries.maps.iter().zip(images.iter());
        maps.filter(|&(_, image)| Some(image) == least).map(|(map, _)| map.as_slice()).collect()
    }

    /// The marks of one board. The multiplier tells apart those of different ages, or with different flags.
    #[inline]
    fn weighted_marks(
        &self,
        position: &Position,
        first_cell: usize,
        bytes: &[u8],
    ) -> impl Iterator<Item = WeightedMark> + Clone {
        let distinction = move |cell: usize| match self.parts.mark_flags {
            Some(flags) => flags.of_cell(position, cell),
            None => position.memory.cells.iter().position(|aged| aged.index() == cell).unwrap_or(0) as u32,
        };
        bytes.iter().enumerate().filter_map(move |(cell, &byte)| {
            Some((cell, Content(byte).mark()?.index(), 2 * distinction(first_cell + cell) + 1))
        })
    }
}
