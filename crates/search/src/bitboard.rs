//! Normal play on up to 64 cells, with a bit for each: any axes, wrap, gravity, blocked cells and
//! extra shapes.

use fastrand::Rng;
use noughts_core::engine::{Action, Cell, Content, Engine, Position};
use noughts_core::{Rules, Seat, Seats, Status, Tally, fingerprint};

/// With more marks than this, mirror images are too rare to look for.
const SYMMETRIC_MARKS: u32 = 8;

/// The tables of one game.
#[derive(Clone)]
pub(crate) struct Bits {
    pub(crate) lines: Vec<u64>,
    /// For each cell, the lines through it.
    pub(crate) through: Vec<Box<[u64]>>,
    /// For each cell, the one that is uncovered when it is filled.
    above: [u64; 64],
    /// For each cell, all the empty ones above it.
    pub(crate) all_above: [u64; 64],
    /// Some cells must wait for others, as under gravity.
    pub(crate) has_columns: bool,
    /// Pairing each column's empty cells from the top down, the lower cell of each pair.
    pub(crate) lower: u64,
    pub(crate) symmetries: Vec<Vec<usize>>,
    /// Part of every key, since a table can outlive a game, and the next may have other walls.
    walls_key: u128,
}

/// A position. Index 0 is the player to move.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) marks: [u64; 2],
    /// The empty cells that would complete a line.
    pub(crate) threats: [u64; 2],
    pub(crate) playable: u64,
    pub(crate) empty: u64,
    /// The player to move is the one whose win is being sought.
    pub(crate) attacking: bool,
}

/// The index of each cell in the set.
pub(crate) fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// Where `map` takes the cells of the set.
#[inline]
pub(crate) fn image(map: &[usize], set: u64) -> u64 {
    cells(set).fold(0, |image, cell| image | 1 << map[cell])
}

fn set_of(cells: impl IntoIterator<Item = Cell>) -> u64 {
    cells.into_iter().map(|cell| 1 << cell.index()).sum()
}

#[inline]
pub(crate) fn at_most_one(set: u64) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// A key for the table.
#[inline(always)]
pub(crate) fn key_of(sets: [u64; 2], attacking: bool) -> u128 {
    // Each half of the key is a bijection of one input mixed with a hash of the other.
    let mix = |bits: u64| {
        let bits = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    let role = if attacking { u64::MAX / 5 } else { 0 };
    let low = mix(sets[0] ^ mix(sets[1].wrapping_add(1)).rotate_left(32) ^ role);
    let high = mix(sets[1] ^ low.rotate_left(32));
    u128::from(high) << 64 | u128::from(low)
}

/// The cells that each complete one of `lines` for `marks`.
#[inline]
fn completions(lines: &[u64], marks: u64) -> u64 {
    let missing = lines.iter().map(|line| line & !marks);
    missing.fold(0, |found, missing| found | if at_most_one(missing) { missing } else { 0 })
}

impl Bits {
    /// The tables for `root` and all that can follow it, if these rules suit a bitboard.
    pub(crate) fn new(engine: &Engine, root: &Position) -> Option<Bits> {
        let properties = engine.properties();
        let topology = engine.topology();
        let suits = (1..=64).contains(&topology.cell_count())
            && properties.is_normal_play()
            && properties.full_board_draws
            && engine.lines().are_all_in_table();
        if !suits {
            return None;
        }
        let table = engine.lines().table()?;
        let lines: Vec<u64> = table.unblocked_lines(root).map(|line| set_of(line.iter().copied())).collect();
        let lines_through = |cell| lines.iter().copied().filter(|line| line & set_of([cell]) != 0).collect();
        let walls = set_of(topology.cells().filter(|&cell| root.get(cell) == Content::BLOCKED));
        let mut bits = Bits {
            through: topology.cells().map(lines_through).collect(),
            lines,
            above: [0; 64],
            all_above: [0; 64],
            has_columns: !properties.fills_in_any_order,
            lower: 0,
            symmetries: engine.symmetries().into(),
            walls_key: if properties.keeps_walls { 0 } else { fingerprint(&walls) },
        };
        // From the top down, since each cell's entries follow from those of the one above it.
        for cell in (0..topology.cell_count()).rev() {
            let Some(next) = engine.uncovered_by(root, Cell::from_index(cell)) else { continue };
            bits.above[cell] = set_of([next]);
            bits.all_above[cell] = bits.above[cell] | bits.all_above[next.index()];
            if bits.above[cell] & bits.lower == 0 {
                bits.lower |= 1 << cell;
            }
        }
        Some(bits)
    }

    pub(crate) fn node(&self, engine: &Engine, position: &Position, mover: Seat, attacker: Seat) -> Node {
        let holding = |content: Content| {
            set_of(engine.topology().cells().filter(|&cell| position.get(cell) == content))
        };
        let marks = [mover, mover.other()].map(|seat| holding(engine.mark(position, seat).into()));
        let empty = holding(Content::EMPTY);
        let mut moves = Vec::new();
        engine.moves(position, &mut moves);
        Node {
            marks,
            threats: marks.map(|marks| completions(&self.lines, marks) & empty),
            playable: set_of(moves.into_iter().filter_map(|legal| Action::from(legal).target())),
            empty,
            attacking: mover == attacker,
        }
    }

    #[inline]
    pub(crate) fn play(&self, node: &Node, cell: usize) -> Node {
        let marks = node.marks[0] | 1 << cell;
        let empty = node.empty ^ 1 << cell;
        let threats = node.threats[0] | completions(&self.through[cell], marks);
        Node {
            marks: [node.marks[1], marks],
            threats: [node.threats[1] & empty, threats & empty],
            playable: node.playable ^ 1 << cell | self.above[cell],
            empty,
            attacking: !node.attacking,
        }
    }

    #[inline]
    pub(crate) fn key(&self, node: &Node) -> u128 {
        self.key_as_it_stands(&self.least_image(node))
    }

    /// The key of a position that is its own least image.
    #[inline]
    pub(crate) fn key_as_it_stands(&self, node: &Node) -> u128 {
        key_of(node.marks, node.attacking) ^ self.walls_key
    }

    /// The symmetries that are worth trying on this position.
    #[inline]
    fn symmetries_for(&self, node: &Node) -> &[Vec<usize>] {
        if (node.marks[0] | node.marks[1]).count_ones() <= SYMMETRIC_MARKS { &self.symmetries } else { &[] }
    }

    /// The one of the position's mirror images that stands for them all.
    #[inline]
    pub(crate) fn least_image(&self, node: &Node) -> Node {
        let mut least = (node.marks, None);
        for map in self.symmetries_for(node) {
            let first = image(map, node.marks[0]);
            if first <= least.0[0] && [first, image(map, node.marks[1])] < least.0 {
                least = ([first, image(map, node.marks[1])], Some(map));
            }
        }
        let (marks, Some(map)) = least else { return *node };
        let threats = node.threats.map(|set| image(map, set));
        Node { marks, threats, playable: image(map, node.playable), empty: image(map, node.empty), ..*node }
    }

    /// Some or all of the symmetries that leave the position as it is.
    pub(crate) fn symmetries_keeping(&self, node: &Node) -> impl Iterator<Item = &Vec<usize>> {
        self.symmetries_for(node).iter().filter(|map| node.marks.iter().all(|&set| image(map, set) == set))
    }

    /// The moves that do not lose at once: a threat must be blocked, and none may be uncovered.
    #[inline]
    pub(crate) fn safe_moves(&self, node: &Node) -> u64 {
        let moves = match node.threats[1] & node.playable {
            0 => node.playable,
            forced if at_most_one(forced) => forced,
            _ => 0,
        };
        if !self.has_columns || node.threats[1] == 0 {
            return moves;
        }
        cells(moves).filter(|&cell| self.above[cell] & node.threats[1] == 0).map(|cell| 1 << cell).sum()
    }

    /// Random games between players who take a win and avoid a loss. Under gravity, games turn on
    /// threats that wait for many moves, which uniformly random players throw away.
    pub(crate) fn careful_playouts(
        &self,
        engine: &Engine,
        position: &Position,
        mover: Seat,
        games: u32,
        random: &mut Rng,
    ) -> Tally {
        let start = self.node(engine, position, mover, mover);
        let mut tally = Tally::default();
        for _ in 0..games {
            tally.count(Status::Over(self.careful_game(start, mover, random)), 1);
        }
        tally
    }

    fn careful_game(&self, mut node: Node, mut mover: Seat, random: &mut Rng) -> Seats {
        while node.playable != 0 {
            if node.threats[0] & node.playable != 0 {
                return Seats::only(mover);
            }
            let safe = self.safe_moves(&node);
            let Some(cell) = cells(safe).nth(random.u32(..safe.count_ones().max(1)) as usize) else {
                return Seats::only(mover.other());
            };
            node = self.play(&node, cell);
            mover = mover.other();
        }
        Seats::NONE
    }
}
