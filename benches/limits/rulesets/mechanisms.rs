//! The worst cases of shaped boards, lines of other forms, steps, effects and endings.

use super::{Ruleset, WIDEST};
use crate::large::{cell, lineless_cells};

pub(super) fn all() -> Vec<Ruleset> {
    [boards(), lines(), steps(), uncertainty(), crowded_boards()].into_iter().flatten().collect()
}

/// Five in a row on the widest board, with these keys as well.
fn widest(name: &'static str, keys: &str) -> Ruleset {
    Ruleset::toml(name, format!("{WIDEST}\nline.length = 5\n{keys}"))
}

fn boards() -> Vec<Ruleset> {
    let toml = Ruleset::toml;
    let rows = vec![".......#".repeat(25); 200];
    vec![
        widest("hex-200x200", "board.tiling = 'hex'"),
        toml("hexagon", "board = { size = [199, 199], shape = 'hexagon' }\nline.length = 5".into()),
        toml("drawn-rows", format!("board.shape = {rows:?}\nline.length = 5\nopening.banned = ['edge']")),
        toml("paths", format!("board.paths = {:?}\nline.result = 'take'\npieces.supply = 200", many_paths())),
        widest("ranges", &format!("opening.banned = {:?}", ["a2..gr200"; 10])),
        widest(
            "ranges-for-house-rules",
            &format!("line.extra = {:?}\nhouse_rules = {:?}", [["a1..e1"]; 625], ["caro"; 16]),
        ),
        widest(
            "ranges-for-a-house-rule",
            &format!("line.extra = {:?}\nhouse_rules = ['caro']", [["a1..e1"]; 10_000]),
        ),
        Ruleset::invalid("too-many-ranges", format!("{WIDEST}\nopening.banned = {:?}", ["all"; 20_000])),
        widest("slide-in", "board.slide_in = 'until-stopped'"),
        widest("overflow", "board.gravity = true\nboard.overflow = true"),
        toml(
            "sends-to-box",
            "board = { size = [196, 196], boxes = '14x14' }\nturn.sends_to_box = true".into(),
        ),
    ]
}

/// Straight paths of three points, in twelve directions from nearly every point.
fn many_paths() -> Vec<String> {
    let mut paths = Vec::new();
    for [right, up] in
        [[1, 0], [0, 1], [1, 1], [1, 2], [2, 1], [1, 3], [3, 1], [2, 3], [3, 2], [1, 4], [4, 1], [3, 4]]
    {
        for column in 0..26 - 2 * right {
            for row in 0..26 - 2 * up {
                // Every other one, so that no two join the same points.
                let steps_from_edge = usize::checked_div(column, right).unwrap_or_else(|| row / up);
                if steps_from_edge % 2 == 0 {
                    paths.push([0, 1, 2].map(|step| cell(column + step * right, row + step * up)).join(" "));
                }
            }
        }
    }
    paths
}

fn lines() -> Vec<Ruleset> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = |letters: &str, length: usize| -> String {
        (0..length).filter_map(|_| random.choice(letters.as_bytes()).copied().map(char::from)).collect()
    };
    let mut shapes =
        |count: usize| Vec::from_iter((0..count).map(|_| [(); 8].map(|()| text("XXXXXXX.", 8)).join("/")));
    // Shapes are limited by their marks, times their ways round, times the squares of the board.
    let small_shapes = "line.shapes = ['XX./.XX', 'XX/XX', '.X./X.X/.X.']";
    let roomy = "board = { size = [11, 11], wrap = true }\nline.length = 11";
    let common_shapes = format!("line.shapes = {:?}", shapes(16));
    let goals = [1, 2, 3, 4].map(|seat| format!("{{ seat = {seat}, shapes = {:?} }}", shapes(4))).join(", ");
    let words = Vec::from_iter((0..16).map(|_| text("ABCD", 20)));
    let words = format!("pieces.letters = ['A', 'B', 'C', 'D']\nline.words = {words:?}");
    let runs = |result: &str| {
        let entries = (2..18).map(|length| format!("{{ length = {length}, result = '{result}' }}"));
        format!("line.length = 20\nline.runs = [{}]", Vec::from_iter(entries).join(", "))
    };
    let flights = "pieces.moves = ['fly']\nturn.steps = ['place or move']\nopening.marks.X = ['a1..y6']";
    vec![
        widest("shapes-on-200x200", small_shapes),
        widest("shapes-sliding", &format!("{small_shapes}\npieces = {{ limit = 5, then = 'slide' }}")),
        Ruleset::toml("16-shapes-wrapped", format!("{roomy}\nline.result = 'score'\n{common_shapes}")),
        Ruleset::toml(
            "shapes-for-each-seat",
            format!("{roomy}\nplayers.count = 4\nline.by_seat = [{goals}]"),
        ),
        widest(
            "shapes-shared-by-seats",
            &format!("{small_shapes}\nplayers.count = 4\nline.by_seat = [{{ seat = 1, length = 4 }}]"),
        ),
        Ruleset::invalid("too-many-shapes", format!("{WIDEST}\n{common_shapes}")),
        widest("16-words", &words),
        Ruleset::toml("16-words-four-axes", format!("board.size = [20, 20, 10, 10]\n{words}")),
        Ruleset::toml(
            "16-words-nowhere",
            format!(
                "board.size = [20, 20, 10, 10]\n{words}\nline.not_all_in = ['all']\nplayers.count = 4\nline.by_seat = [{{ seat = 1, length = 4 }}]"
            ),
        ),
        Ruleset::toml("16-runs", format!("{WIDEST}\n{}", runs("lose"))),
        Ruleset::toml(
            "illegal-runs-flying",
            format!("board.size = [25, 25]\n{}\n{flights}", runs("illegal")),
        ),
        Ruleset::toml("illegal-runs-four-axes", format!("board.size = [25, 5, 5, 1]\n{}", runs("illegal"))),
        widest("limited-lines", "line.never_on = ['edge']\nline.not_all_in = ['centre 100x100']"),
    ]
}

fn uncertainty() -> Vec<Ruleset> {
    vec![
        widest("largest-deal", "players.count = 4\nchance = { blocked = 200, marks = 20 }"),
        widest("every-die", "turn.order = 'random'\nchance = { picks = 'square', miss_percent = 90 }"),
        widest("hidden-marks", "players.count = 4\nhidden.marks = true"),
        widest(
            "hidden-drops",
            "board.gravity = true\nhidden.marks = true\nturn = { order = 'bids', chips = 50 }",
        ),
        widest("together", "turn.order = 'together'"),
    ]
}

fn steps() -> Vec<Ruleset> {
    let rule = "{ in = ['a1..bi200', 'gr1'], next_to = 'any', neighbours = 2 }";
    let eight_steps = ["place or pass"; 8];
    let traits = "pieces.traits = ['height', 'colour', 'shape', 'fill']";
    let protocol =
        |name: &str| format!("board.size = [199, 199]\nline.length = 5\nopening.protocol = '{name}'");
    vec![
        widest("32-where-rules", &format!("turn.where = [{}]", [rule; 32].join(", "))),
        widest("eight-steps", &format!("turn.steps = {eight_steps:?}")),
        widest("pop", "board.gravity = true\nturn.steps = ['place or pop']"),
        widest("insert", "turn.steps = ['insert-any']"),
        widest("rotate-small-boxes", "board.boxes = '2x2'\nturn.steps = ['place', 'rotate']"),
        widest("give", &format!("{traits}\nturn.steps = ['place', 'give']")),
        widest("traits", traits),
        widest("sizes", "pieces = { sizes = 2, supply = 255, covers_from_hand = 3 }"),
        widest("nests", "pieces = { sizes = 2, stack = 'nest' }"),
        widest("neutral", "pieces.neutral = true\nturn.where = [{ next_to = 'neutral' }]"),
        Ruleset::toml("swap2", protocol("swap2")),
        Ruleset::toml("taraguchi", protocol("taraguchi-10")),
    ]
}

/// Each starts with half of the board full, so that there is much to move, take and judge.
fn crowded_boards() -> Vec<Ruleset> {
    let [crosses, noughts] = lineless_cells(200).map(|mut cells| {
        cells.truncate(10_000);
        cells
    });
    let crowded = |name, keys: &str| {
        widest(name, &format!("{keys}\nopening.marks = {{ X = {crosses:?}, O = {noughts:?} }}"))
    };
    let in_lines = "opening.marks = { X = ['a1..gr50'], O = ['a151..gr200'] }";
    let moving = "turn.steps = ['place or move']\npieces.moves = ['slide-far', 'hop']";
    vec![
        crowded("long-slides", moving),
        crowded("take", "turn.steps = ['place', 'take']"),
        crowded("effects", "effects = { captures = 'any', flips = 'any', pushes = true }"),
        crowded("play-on", "line.both = 'play-on'\neffects.pushes = true"),
        crowded("rotate-large-boxes", "board.boxes = '100x100'\nturn.steps = ['place', 'rotate']"),
        crowded("next-to", "turn.where = [{ next_to = 'own', neighbours = 2 }]\nend.no_move = 'pass'"),
        widest(
            "take-from-lines",
            &format!("{in_lines}\nline.result = 'take'\nturn.steps = ['take or place']"),
        ),
        widest("frozen-lines", &format!("{in_lines}\n{moving}\nline.freezes = true")),
        widest("needed", &format!("{in_lines}\nline.needed = 20")),
        widest("reply", &format!("{in_lines}\nline.reply = 'break'")),
    ]
}
