//! A referee written to be obviously right and not to be fast: marks in a map, runs found by
//! walking, and no code in common with the engine.

use std::collections::{BTreeMap, BTreeSet};

/// A board's index, then column, row, layer and fourth axis, all from 0.
pub(crate) type Cell = (i32, [i32; 4]);

/// Every grid key, with the words that a ruleset uses for its values.
#[derive(Clone, Debug)]
pub(crate) struct Keys {
    /// Empty on an unbounded board.
    pub(crate) size: Vec<i32>,
    pub(crate) boards: i32,
    /// For each axis, whether its ends are joined.
    pub(crate) wrap: Vec<bool>,
    pub(crate) gravity: bool,
    pub(crate) blocked: Vec<Cell>,
    pub(crate) length: usize,
    pub(crate) diagonals: bool,
    pub(crate) overline: &'static str,
    pub(crate) result: &'static str,
    pub(crate) extra: Vec<Vec<Cell>>,
    pub(crate) losing_length: Option<usize>,
    pub(crate) players: usize,
    pub(crate) marks: &'static str,
    pub(crate) placements: Vec<usize>,
    pub(crate) limit: Option<usize>,
    pub(crate) then: &'static str,
    /// Marks are numbered: 0 is X and 1 is O.
    pub(crate) opening: Vec<(usize, Cell)>,
    pub(crate) banned: Vec<Cell>,
    pub(crate) swap: bool,
    pub(crate) full_board: &'static str,
    pub(crate) repetitions: usize,
    pub(crate) move_limit: Option<usize>,
}

impl Keys {
    pub(crate) fn unbounded(&self) -> bool {
        self.size.is_empty()
    }

    pub(crate) fn name(&self, (board, [x, y, layer, fourth]): Cell) -> String {
        if self.unbounded() {
            return format!("{x},{y}");
        }
        let prefixes =
            [(self.boards > 1, board), (self.size.len() > 3, fourth), (self.size.len() > 2, layer)];
        let prefix: String = prefixes.iter().filter(|p| p.0).map(|p| format!("{}:", p.1 + 1)).collect();
        format!("{prefix}{}{}", char::from(b'a' + x as u8), y + 1)
    }

    /// Every cell, blocked or not. On an unbounded board, a few in the middle.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        let ranges =
            if self.unbounded() { vec![-2..3, -2..3] } else { self.size.iter().map(|&n| 0..n).collect() };
        let points = points(ranges);
        (0..self.boards).flat_map(|board| points.iter().map(move |&at| (board, at))).collect()
    }

    /// Each direction, and its opposite too.
    fn directions(&self) -> Vec<[i32; 4]> {
        let axes = if self.unbounded() { 2 } else { self.size.len() };
        let mut all = points(vec![-1..2; axes]);
        all.retain(|direction| match direction.iter().filter(|&&step| step != 0).count() {
            0 => false,
            1 => true,
            _ => self.diagonals,
        });
        all
    }

    fn step(&self, (board, mut at): Cell, direction: [i32; 4]) -> Option<Cell> {
        for axis in 0..4 {
            at[axis] += direction[axis];
            match self.size.get(axis) {
                Some(&size) if self.wrap[axis] => at[axis] = at[axis].rem_euclid(size),
                Some(&size) if !(0..size).contains(&at[axis]) => return None,
                _ => {}
            }
        }
        Some((board, at)).filter(|cell| !self.blocked.contains(cell))
    }

    /// Every set of cells that would be a line, on a board with edges.
    fn possible_lines(&self) -> BTreeSet<BTreeSet<Cell>> {
        let mut lines: BTreeSet<BTreeSet<Cell>> =
            self.extra.iter().map(|shape| shape.iter().copied().collect()).collect();
        for start in self.cells().into_iter().filter(|cell| !self.blocked.contains(cell)) {
            for direction in self.directions() {
                let walk = std::iter::successors(Some(start), |&cell| self.step(cell, direction));
                let line: BTreeSet<Cell> = walk.take(self.length).collect();
                if line.len() == self.length {
                    lines.insert(line);
                }
            }
        }
        lines
    }

    fn adjacent(&self, from: Cell, to: Cell) -> bool {
        self.size.iter().enumerate().all(|(axis, &size)| {
            let apart = (from.1[axis] - to.1[axis]).abs();
            apart <= 1 || (self.wrap[axis] && apart == size - 1)
        })
    }
}

fn points(ranges: Vec<std::ops::Range<i32>>) -> Vec<[i32; 4]> {
    let mut points = vec![[0; 4]];
    for (axis, range) in ranges.into_iter().enumerate() {
        let with = |mut point: [i32; 4], value| {
            point[axis] = value;
            point
        };
        points =
            points.iter().flat_map(|&point| range.clone().map(move |value| with(point, value))).collect();
    }
    points
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Place(Cell, usize),
    Shift(Cell, Cell),
    Swap,
}

/// One game. A side is a place in the order of play; it is a seat's own unless they have swapped.
pub(crate) struct Referee<'a> {
    keys: &'a Keys,
    lines: BTreeSet<BTreeSet<Cell>>,
    marks: BTreeMap<Cell, usize>,
    /// Oldest first.
    ages: Vec<Cell>,
    closed: BTreeSet<i32>,
    points: Vec<usize>,
    turn: usize,
    placed_this_turn: usize,
    moves: usize,
    swapped: bool,
    positions: Vec<String>,
    winning_sides: Option<Vec<usize>>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(keys: &'a Keys) -> Self {
        let mut referee = Referee {
            keys,
            lines: if keys.then == "slide" || keys.result == "score" {
                keys.possible_lines()
            } else {
                BTreeSet::new()
            },
            marks: keys.opening.iter().map(|&(mark, cell)| (cell, mark)).collect(),
            ages: keys.opening.iter().map(|&(_, cell)| cell).collect(),
            closed: BTreeSet::new(),
            points: vec![0; keys.players],
            turn: 0,
            placed_this_turn: 0,
            moves: 0,
            swapped: false,
            positions: Vec::new(),
            winning_sides: None,
        };
        referee.winning_sides = referee.ending_without_a_line();
        referee
    }

    fn side(&self) -> usize {
        self.turn % self.keys.players
    }

    fn seat(&self, side: usize) -> usize {
        if self.swapped { 1 - side } else { side }
    }

    /// The seat to move, from 0.
    pub(crate) fn to_move(&self) -> Option<usize> {
        self.winning_sides.is_none().then(|| self.seat(self.side()))
    }

    /// The seats that have won, once it is over.
    pub(crate) fn winners(&self) -> Option<BTreeSet<usize>> {
        Some(self.winning_sides.as_ref()?.iter().map(|&side| self.seat(side)).collect())
    }

    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        !self.marks.contains_key(&cell) && !self.keys.blocked.contains(&cell)
    }

    /// The board as `referee --board` takes it: layer by layer, each with its top row first.
    pub(crate) fn rows(&self) -> String {
        let mut cells = self.keys.cells();
        cells.sort_by_key(|&(board, [x, y, layer, fourth])| (board, fourth, layer, -y, x));
        let letter = |cell| self.marks.get(cell).map_or('.', |&mark| ['X', 'O', 'Y', 'Z'][mark]);
        let rows =
            cells.chunks(self.keys.size[0] as usize).map(|row| String::from_iter(row.iter().map(letter)));
        rows.collect::<Vec<_>>().join("/")
    }

    fn marks_of(&self, side: usize) -> Vec<Cell> {
        self.ages.iter().copied().filter(|cell| self.marks[cell] == side).collect()
    }

    fn may_swap(&self) -> bool {
        self.keys.swap && self.turn == 1 && self.placed_this_turn == 0 && !self.swapped
    }

    fn open_cells(&self) -> Vec<Cell> {
        let mut cells = self.keys.cells();
        if self.keys.unbounded() {
            let around = |&(_, [x, y, ..]): &Cell| points(vec![x - 2..x + 3, y - 2..y + 3]);
            let near: BTreeSet<Cell> = self.marks.keys().flat_map(around).map(|at| (0, at)).collect();
            // With nowhere to play there, the manual asks for the smallest square round 0,0 that has room.
            let middles =
                (0..).map(|reach| points(vec![-reach..reach + 1; 2]).into_iter().map(|at| (0, at)).collect());
            let is_playable =
                |&cell: &Cell| self.is_empty(cell) && !(self.moves == 0 && self.keys.banned.contains(&cell));
            let mut areas = [Vec::from_iter(near)].into_iter().chain(middles);
            cells = areas.find(|area| area.iter().any(is_playable)).unwrap();
        }
        let has_room_below = |(board, mut at): Cell| {
            let axis = self.keys.size.len() - 1;
            (0..at[axis]).any(|height| {
                at[axis] = height;
                self.is_empty((board, at))
            })
        };
        cells.retain(|&cell| self.is_empty(cell) && !self.closed.contains(&cell.0));
        cells.retain(|&cell| !(self.keys.gravity && has_room_below(cell)));
        cells
    }

    /// The legal moves, by name.
    pub(crate) fn legal(&self) -> BTreeMap<String, Action> {
        let (keys, mut legal) = (self.keys, BTreeMap::new());
        if self.winning_sides.is_some() {
            return legal;
        }
        let own = self.marks_of(self.side());
        let shifting = keys.then != "vanish" && keys.limit.is_some_and(|limit| own.len() >= limit);
        for to in self.open_cells() {
            let name = keys.name(to);
            if self.moves == 0 && keys.banned.contains(&to) {
                continue;
            } else if shifting {
                for &from in &own {
                    let in_one_line =
                        || self.lines.iter().any(|line| line.contains(&from) && line.contains(&to));
                    if keys.then == "fly" || (keys.adjacent(from, to) && in_one_line()) {
                        legal.insert(format!("{}-{name}", keys.name(from)), Action::Shift(from, to));
                    }
                }
            } else if keys.marks == "choice" {
                legal.insert(format!("{name}=X"), Action::Place(to, 0));
                legal.insert(format!("{name}=O"), Action::Place(to, 1));
            } else {
                legal.insert(name, Action::Place(to, if keys.marks == "shared" { 0 } else { self.side() }));
            }
        }
        if self.may_swap() {
            legal.insert("swap".into(), Action::Swap);
        }
        legal
    }

    pub(crate) fn play(&mut self, action: Action) {
        self.moves += 1;
        match action {
            Action::Swap => self.swapped = true,
            Action::Place(cell, mark) => self.fill(cell, mark),
            Action::Shift(from, to) => {
                self.remove(from);
                self.fill(to, self.side());
            }
        }
        if self.winning_sides.is_none() {
            self.winning_sides = self.ending_without_a_line();
        }
    }

    fn remove(&mut self, cell: Cell) {
        self.marks.remove(&cell);
        self.ages.retain(|&other| other != cell);
    }

    fn fill(&mut self, cell: Cell, mark: usize) {
        let side = self.side();
        self.marks.insert(cell, mark);
        self.ages.push(cell);
        if self.keys.limit.is_some_and(|limit| self.marks_of(side).len() > limit) {
            self.remove(self.marks_of(side)[0]);
        }
        self.winning_sides = self.judge(cell, mark);
        self.placed_this_turn += 1;
        if self.placed_this_turn == self.placements_from_now()[0] {
            self.turn += 1;
            self.placed_this_turn = 0;
        }
    }

    /// The placements of this turn and those after it, until the number that repeats.
    fn placements_from_now(&self) -> Vec<usize> {
        let all = &self.keys.placements;
        let mut rest = all[self.turn.min(all.len() - 1)..].to_vec();
        while rest.len() > 1 && rest[rest.len() - 1] == rest[rest.len() - 2] {
            rest.pop();
        }
        rest
    }

    fn run(&self, through: Cell, direction: [i32; 4]) -> BTreeSet<Cell> {
        let mut run = BTreeSet::from([through]);
        for direction in [direction, direction.map(|step| -step)] {
            let mut at = through;
            while let Some(next) = self.keys.step(at, direction) {
                if self.marks.get(&next) != self.marks.get(&through) || !run.insert(next) {
                    break;
                }
                at = next;
            }
        }
        run
    }

    fn judge(&mut self, cell: Cell, mark: usize) -> Option<Vec<usize>> {
        let (keys, side) = (self.keys, self.side());
        let filled = |cell: &Cell| self.marks.get(cell) == Some(&mark);
        let runs: Vec<_> = keys.directions().into_iter().map(|direction| self.run(cell, direction)).collect();
        let counts = |run: &&BTreeSet<Cell>| {
            run.len() == keys.length || (run.len() > keys.length && keys.overline == "counts")
        };
        let made_line = runs.iter().any(|run| counts(&run))
            || keys.extra.iter().any(|shape| shape.contains(&cell) && shape.iter().all(filled));
        if !made_line {
            let loses = |run: &BTreeSet<Cell>| {
                keys.losing_length.is_some_and(|least| least <= run.len() && run.len() < keys.length)
            };
            return runs.iter().any(loses).then(|| self.all_but(side));
        }
        if keys.result == "score" {
            let is_shape = |line: &BTreeSet<Cell>| {
                keys.extra.iter().any(|s| line.iter().eq(&BTreeSet::from_iter(s.clone())))
            };
            let new = self.lines.iter().filter(|line| {
                let in_a_run = runs.iter().filter(counts).any(|run| run.is_superset(line));
                line.contains(&cell) && line.iter().all(filled) && (in_a_run || is_shape(line))
            });
            let gained = new.count();
            self.points[side] += gained;
            return None;
        }
        self.closed.insert(cell.0);
        if keys.boards > 1 && !self.open_cells().is_empty() {
            return None;
        }
        Some(match keys.result {
            "win" => vec![side],
            "lose" => self.all_but(side),
            _ => vec![0],
        })
    }

    fn all_but(&self, loser: usize) -> Vec<usize> {
        (0..self.keys.players).filter(|&side| side != loser).collect()
    }

    fn ending_without_a_line(&mut self) -> Option<Vec<usize>> {
        if self.open_cells().is_empty() {
            return Some(self.full_board_winners());
        }
        if self.legal().is_empty() {
            return Some(self.all_but(self.side()));
        }
        let position = self.position();
        let times = 1 + self.positions.iter().filter(|&earlier| *earlier == position).count();
        self.positions.push(position);
        (times >= self.keys.repetitions || Some(self.moves) == self.keys.move_limit).then(Vec::new)
    }

    fn full_board_winners(&self) -> Vec<usize> {
        let most = self.points.iter().max();
        let leaders: Vec<_> = (0..self.keys.players).filter(|&side| self.points.get(side) == most).collect();
        match self.keys.full_board {
            _ if leaders.len() < self.keys.players => leaders,
            "first-wins" => vec![0],
            "second-wins" => vec![1],
            _ => vec![],
        }
    }

    fn position(&self) -> String {
        let vanishing = self.keys.then == "vanish";
        let order: Vec<_> =
            (0..self.keys.players).filter(|_| vanishing).map(|side| self.marks_of(side)).collect();
        let swap_right = self.keys.swap && (self.turn == 0 || self.may_swap());
        let bans_hold = self.moves == 0 && !self.keys.banned.is_empty();
        let turn = (self.side(), self.swapped, self.placed_this_turn, self.placements_from_now());
        format!("{:?}", (&self.marks, order, turn, swap_right, bans_hold))
    }
}
