//! Seeded random rulesets that mix all the grid keys.

use fastrand::Rng;
use noughts_host::{Library, Variant};

use super::naive::{Cell, Keys};

/// A random ruleset that loads.
pub(crate) struct Mix {
    pub(crate) keys: Keys,
    pub(crate) toml: String,
    pub(crate) variant: Variant,
}

/// An endless supply of rulesets, the same for the same seed. Those that the loader refuses,
/// such as a line that cannot fit, are passed over.
pub(crate) fn random_rulesets(library: &Library, seed: u64) -> impl Iterator<Item = Mix> {
    let mut random = Rng::with_seed(seed);
    std::iter::repeat_with(move || random_keys(&mut random)).filter_map(|keys| {
        let toml = to_toml(&keys);
        let variant = library.load_text("mix", toml.as_bytes()).ok()?;
        Some(Mix { keys, toml, variant })
    })
}

fn one_in(random: &mut Rng, chances: u32) -> bool {
    random.u32(..chances) == 0
}

/// The first word, unless one chance in `chances` picks another.
fn word(random: &mut Rng, chances: u32, words: &[&'static str]) -> &'static str {
    if one_in(random, chances) { words[random.usize(1..words.len())] } else { words[0] }
}

/// Up to `most` cells off the end of `pool`, one time in `chances`.
fn take(random: &mut Rng, chances: u32, most: usize, pool: &mut Vec<Cell>) -> Vec<Cell> {
    let count = if one_in(random, chances) { random.usize(1..=most) } else { 0 };
    pool.split_off(pool.len().saturating_sub(count))
}

fn random_keys(random: &mut Rng) -> Keys {
    let size = match random.u32(..12) {
        0 => vec![],
        1 => vec![random.i32(3..=9)],
        2 | 3 => (0..3).map(|_| random.i32(1..=4)).collect(),
        4 => (0..4).map(|_| random.i32(2..=3)).collect(),
        // More cells than fit in a machine word.
        5 => vec![random.i32(8..=10), random.i32(8..=9)],
        _ => vec![random.i32(2..=5), random.i32(1..=5)],
    };
    let length = random.usize(2..=size.iter().max().map_or(4, |&longest| longest.clamp(2, 5) as usize));
    let turns = if one_in(random, 3) { random.usize(1..=3) } else { 0 };
    let limit = one_in(random, 2).then(|| random.usize(length..=length + 1));
    let mut keys = Keys {
        wrap: match random.u32(..6) {
            0 => vec![true; size.len()],
            1 => size.iter().map(|_| random.bool()).collect(),
            _ => vec![false; size.len()],
        },
        size,
        boards: if one_in(random, 6) { random.i32(2..=3) } else { 1 },
        gravity: one_in(random, 5),
        blocked: Vec::new(),
        length,
        diagonals: !one_in(random, 4),
        overline: word(random, 3, &["counts", "ignored"]),
        result: word(random, 2, &["win", "lose", "first-wins", "score"]),
        extra: Vec::new(),
        losing_length: (length > 2 && one_in(random, 4)).then(|| random.usize(2..length)),
        players: if one_in(random, 4) { random.usize(3..=4) } else { 2 },
        marks: word(random, 4, &["own", "shared", "choice"]),
        placements: if turns == 0 { vec![1] } else { (0..turns).map(|_| random.usize(1..=3)).collect() },
        limit,
        then: if limit.is_some() { word(random, 1, &["", "vanish", "slide", "fly"]) } else { "vanish" },
        opening: Vec::new(),
        banned: Vec::new(),
        swap: one_in(random, 4),
        full_board: word(random, 4, &["draw", "first-wins", "second-wins"]),
        repetitions: random.usize(2..=4),
        move_limit: one_in(random, 6).then(|| random.usize(1..30)),
    };
    let mut pool = keys.cells();
    random.shuffle(&mut pool);
    keys.blocked = take(random, 3, 3, &mut pool);
    for _ in 0..2 {
        let mut on_first_board: Vec<Cell> = pool.iter().copied().filter(|cell| cell.0 == 0).collect();
        random.shuffle(&mut on_first_board);
        keys.extra.extend(Some(take(random, 6, 4, &mut on_first_board)).filter(|shape| shape.len() > 1));
    }
    for mark in 0..2 {
        keys.opening.extend(take(random, 5, 3, &mut pool).into_iter().map(|cell| (mark, cell)));
    }
    keys.banned = take(random, 4, 3, &mut pool);
    keys
}

fn to_toml(keys: &Keys) -> String {
    let names = |cells: &[Cell]| cells.iter().map(|&cell| keys.name(cell)).collect::<Vec<_>>();
    let starting = |mark| {
        names(&keys.opening.iter().filter(|start| start.0 == mark).map(|start| start.1).collect::<Vec<_>>())
    };
    let shapes: Vec<_> = keys.extra.iter().map(|shape| names(shape)).collect();
    let mut lines = Vec::new();
    let mut set = |key: &str, value: &dyn std::fmt::Debug, wanted: bool| {
        lines.extend(wanted.then(|| format!("{key} = {value:?}\n")));
    };
    set("board.size", &"unbounded", keys.unbounded());
    set("board.size", &keys.size, !keys.unbounded());
    set("board.count", &keys.boards, keys.boards != 1);
    let axes = ["columns", "rows", "layers", "blocks"].into_iter().zip(&keys.wrap);
    let rings: Vec<&str> = axes.filter(|(_, is_ring)| **is_ring).map(|(axis, _)| axis).collect();
    let wraps_all = rings.len() == keys.size.len();
    set("board.wrap", &true, !rings.is_empty() && wraps_all);
    set("board.wrap", &rings, !rings.is_empty() && !wraps_all);
    set("board.gravity", &true, keys.gravity);
    set("board.blocked", &names(&keys.blocked), !keys.blocked.is_empty());
    set("line.length", &keys.length, true);
    set("line.diagonals", &false, !keys.diagonals);
    set("line.overline", &keys.overline, keys.overline != "counts");
    set("line.result", &keys.result, keys.result != "win");
    set("line.extra", &shapes, !shapes.is_empty());
    set("line.losing_length", &keys.losing_length.unwrap_or(0), keys.losing_length.is_some());
    set("players.count", &keys.players, keys.players != 2);
    set("players.marks", &keys.marks, keys.marks != "own");
    set("turn.placements", &keys.placements, keys.placements != [1]);
    set("pieces.limit", &keys.limit.unwrap_or(0), keys.limit.is_some());
    set("pieces.then", &keys.then, keys.limit.is_some());
    set("opening.marks.X", &starting(0), !starting(0).is_empty());
    set("opening.marks.O", &starting(1), !starting(1).is_empty());
    set("opening.banned", &names(&keys.banned), !keys.banned.is_empty());
    set("opening.swap", &true, keys.swap);
    set("end.full_board", &keys.full_board, keys.full_board != "draw");
    set("end.repetitions", &keys.repetitions, keys.repetitions != 3);
    set("end.move_limit", &keys.move_limit.unwrap_or(0), keys.move_limit.is_some());
    lines.concat()
}
