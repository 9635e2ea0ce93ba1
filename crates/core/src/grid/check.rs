//! The one place where a [`Spec`] becomes checked rules.

use std::sync::{Arc, OnceLock};

use super::cell_names::CellReader;
use super::geometry::Geometry;
use super::spec::{AtLimit, LineResult, Marks, Spec};
use super::{Grid, Layout};
use crate::{MAX_SEATS, Mark};

/// The most cells, over all boards.
pub const MAX_CELLS: usize = 40_000;
/// The most boards side by side.
pub const MAX_BOARDS: usize = 64;
/// The longest line.
pub const MAX_LINE: usize = 100;

/// A mistake in a [`Spec`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The keys involved, the likeliest culprit first.
    pub keys: Vec<&'static str>,
    /// The entry of a list that is at fault.
    pub item: Option<String>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
}

impl Problem {
    pub(super) fn new(keys: &[&'static str], message: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem { keys: keys.into(), item: None, message: message.into(), help: help.into() }
    }

    pub(super) fn at(self, item: &str) -> Problem {
        Problem { item: Some(item.into()), ..self }
    }
}

impl Grid {
    /// Checks the rules, and reports every mistake that it can find.
    pub fn new(mut spec: Spec) -> Result<Grid, Vec<Problem>> {
        let mut problems = past_limits(&spec);
        let can_lay_out = problems.is_empty();
        problems.extend(clashes(&spec));
        if !can_lay_out {
            return Err(problems);
        }
        let board = &spec.board;
        let boards = if board.size.is_empty() { 1 } else { board.count };
        let geometry = Geometry::new(board.size.clone(), boards, board.wrap, spec.line.diagonals);
        problems.extend(misfits(&spec, &geometry));

        let mut cells = CellReader { geometry: &geometry, problems: &mut problems };
        let blocked = cells.read_set("board.blocked", &board.blocked);
        let banned = cells.read_set("opening.banned", &spec.opening.banned);
        let shapes = cells.read_shapes(&spec.line.extra, &blocked);
        let opening = cells.read_opening(&spec, &blocked);
        if !problems.is_empty() {
            return Err(problems);
        }

        // With no repeats at the end, equal futures have equal stages.
        while matches!(spec.turn.placements[..], [.., before, last] if before == last) {
            spec.turn.placements.pop();
        }
        let (lines, symmetries) = (OnceLock::new(), OnceLock::new());
        let layout = Layout { geometry, blocked, banned, shapes, opening, lines, symmetries };
        Ok(Grid { spec, layout: Arc::new(layout), first: Mark::X, house_rules: Vec::new() })
    }
}

fn past_limits(spec: &Spec) -> Vec<Problem> {
    let board = &spec.board;
    let cells = board.size.iter().try_fold(board.count, |cells, &length| cells.checked_mul(length));
    let placements = &spec.turn.placements;
    let checks: [(bool, &[&'static str], String, &str); 6] = [
        (
            board.size.len() > 4 || board.size.contains(&0),
            &["board.size"],
            "a board has one to four axes, each of at least one square".into(),
            "write columns, then rows, as in [4, 4]",
        ),
        (
            !(1..=MAX_BOARDS).contains(&board.count),
            &["board.count"],
            format!("a game has 1 to {MAX_BOARDS} boards"),
            "use a count in that range",
        ),
        (
            cells.is_none_or(|cells| cells > MAX_CELLS),
            &["board.size", "board.count"],
            format!("a game can have at most {MAX_CELLS} squares"),
            "use a smaller board, or set board.size = \"unbounded\"",
        ),
        (
            !(1..=MAX_LINE).contains(&spec.line.length),
            &["line.length"],
            format!("a line has 1 to {MAX_LINE} marks"),
            "use a length in that range",
        ),
        (
            !(2..=MAX_SEATS).contains(&spec.players.count),
            &["players.count"],
            format!("a game has 2 to {MAX_SEATS} players"),
            "use a count in that range",
        ),
        (
            placements.is_empty() || placements.contains(&0) || placements.len() > usize::from(u16::MAX),
            &["turn.placements"],
            "every turn needs at least one placement".into(),
            "write the marks placed in each turn, as in [1, 2]",
        ),
    ];
    let failed = checks.into_iter().filter(|check| check.0);
    failed.map(|(_, keys, message, help)| Problem::new(keys, message, help)).collect()
}

fn clashes(spec: &Spec) -> Vec<Problem> {
    let limit = (spec.pieces.limit.is_some(), "pieces.limit", "`pieces.limit`");
    let gravity = (spec.board.gravity, "board.gravity", "`board.gravity`");
    let boards = (spec.board.count > 1, "board.count", "several boards (`board.count`)");
    let score = (spec.line.result == LineResult::Score, "line.result", "scoring (`line.result`)");
    let not_own =
        (spec.players.marks != Marks::Own, "players.marks", "shared or chosen marks (`players.marks`)");
    let losing = (spec.line.losing_length.is_some(), "line.losing_length", "`line.losing_length`");
    let unbounded = (spec.board.size.is_empty(), "board.size", "an unbounded `board.size`");
    let wrap = (spec.board.wrap, "board.wrap", "`board.wrap`");
    let moving =
        (limit.0 && spec.pieces.then != AtLimit::Vanish, "pieces.then", "sliding or flying (`pieces.then`)");
    let swap = (spec.opening.swap, "opening.swap", "`opening.swap`");
    let crowd = (spec.players.count > 2, "players.count", "more than two players (`players.count`)");
    let clashes = [
        (limit, gravity, "a mark that leaves would let the marks above it fall"),
        (limit, boards, "a mark could leave a board that its line has closed"),
        (limit, score, "the board would never fill, and the same line could score for ever"),
        (limit, not_own, "nobody could tell whose marks count towards the limit"),
        (losing, boards, "a losing run would neither close its board nor leave it open"),
        (score, boards, "a line cannot both close its board and let play go on"),
        (wrap, unbounded, "there are no edges to join"),
        (gravity, unbounded, "there is no floor to fall to"),
        (boards, unbounded, "boards with no edges cannot stand side by side"),
        (score, unbounded, "the board would never fill"),
        (moving, unbounded, "there would be no end to the moves"),
        (swap, crowd, "a swap is between two players"),
    ];
    let problem = |((_, key, what), (_, other_key, other), why): (_, _, &str)| {
        let message = format!("{what} cannot be combined with {other}");
        Problem::new(&[key, other_key], message, format!("{why}; change one of the two"))
    };
    clashes.into_iter().filter(|(one, other, _)| one.0 && other.0).map(problem).collect()
}

fn misfits(spec: &Spec, geometry: &Geometry) -> Vec<Problem> {
    let mut problems = Vec::new();
    let (length, longest) = (spec.line.length, geometry.longest_run());
    if length > longest && spec.line.extra.is_empty() {
        let board = match spec.board.size[..] {
            [cells] => format!("a row of {cells}"),
            _ => format!("a {} board", spec.board.size_text()),
        };
        let roomy: Vec<usize> = spec.board.size.iter().map(|&axis| axis.max(length)).collect();
        problems.push(Problem::new(
            &["line.length", "board.size"],
            format!("a line of {length} cannot fit on {board}"),
            format!("use a length of {longest} or less, or set board.size = {roomy:?}"),
        ));
    }
    if let Some(losing) = spec.line.losing_length.filter(|losing| !(1..length).contains(losing)) {
        problems.push(Problem::new(
            &["line.losing_length", "line.length"],
            format!("a `line.losing_length` of {losing} is not shorter than the `line.length` of {length}"),
            "make the losing run shorter than a line, or set line.result = \"lose\"",
        ));
    }
    if spec.pieces.limit == Some(0) {
        problems.push(Problem::new(&["pieces.limit"], "a player needs at least one mark", "raise the limit"));
    }
    problems
}

impl Spec {
    /// The marks that can appear on the board.
    pub fn marks_in_play(&self) -> &'static [Mark] {
        match self.players.marks {
            Marks::Own => &Mark::ALL[..self.players.count],
            Marks::Shared => &Mark::ALL[..1],
            Marks::Choice => &Mark::ALL[..2],
        }
    }
}
