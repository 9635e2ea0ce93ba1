//! Every key of the ruleset language, once. The checker, the schema, the form and the starting file
//! read this.

use std::sync::LazyLock;

use noughts_core::grid::{MAX_BOARDS, MAX_CELLS, MAX_LINE};
use serde_json::{Value, json};

use super::kind::Kind;

/// The newest version of the ruleset language.
pub(crate) const FORMAT: i64 = 1;

/// What a key is about, which decides how it is inherited and what it combines with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// This file alone.
    File,
    /// The grid engine, so not a plugin game.
    Grid,
    /// Any game.
    Table,
    /// Which plugins take part.
    Plugins,
}

pub(crate) struct Key {
    pub(crate) name: &'static str,
    /// What a form calls it.
    pub(crate) label: &'static str,
    pub(crate) scope: Scope,
    pub(crate) kind: Kind,
    /// Null for none.
    pub(crate) default: Value,
    pub(crate) example: Value,
    pub(crate) help: &'static str,
}

impl Key {
    /// The value that `"none"` gives: no value if the key can do without, and else the default.
    pub(crate) fn unset(&self) -> Value {
        if self.name == "end.repetitions" { Value::Null } else { self.default.clone() }
    }
}

pub(crate) fn key(name: &str) -> Option<&'static Key> {
    KEYS.iter().find(|key| key.name == name)
}

#[rustfmt::skip]
pub(crate) static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    use Kind::*;
    use Scope::*;
    let key = |name, label, scope, kind, default, example, help| Key { name, label, scope, kind, default, example, help };
    let number = |min, max: usize| Integer { min, max: max as i64 };
    let choice = |choices: &[&str]| Choice { choices: choices.iter().map(|&choice| choice.into()).collect() };
    let none = || Value::Null;
    vec![
        key("format", "Format", File, number(1, FORMAT as usize), none(), json!(FORMAT), "The version of the ruleset language."),
        key("name", "Name", File, Text, none(), json!("Friday night"), "What the game is called. By default, the file's name."),
        key("summary", "Summary", File, Text, none(), json!("Four in a row on a bigger board."), "One sentence for the list of games."),
        key("aliases", "Other names", File, Texts, json!([]), json!(["friday"]), "Other names by which the game can be asked for."),
        key("extends", "Start from", File, Text, none(), json!("classic"), "The name or path of the ruleset that this one changes."),
        key("plugin", "Game", Plugins, Text, none(), json!("game.wasm"), "A plugin that supplies the whole game, by name or path."),
        key("house_rules", "Extra rules", Plugins, HouseRules, json!([]), json!(["pente"]), "Rule plugins stacked in order on these rules."),
        key("board.size", "Board size", Grid, Size, json!([3, 3]), json!([4, 4]), "Columns, rows, layers and a fourth axis, or \"unbounded\"."),
        key("board.count", "Number of boards", Grid, number(1, MAX_BOARDS), json!(1), json!(3), "Boards side by side. A line closes its board."),
        key("board.wrap", "Edges join up", Grid, Boolean, json!(false), json!(true), "Lines carry on across opposite edges."),
        key("board.gravity", "Marks fall", Grid, Boolean, json!(false), json!(true), "Marks fall to the lowest free square."),
        key("board.blocked", "Blocked squares", Grid, Cells, json!([]), json!(["b2"]), "Squares that nobody may use."),
        key("line.length", "Line length", Grid, number(1, MAX_LINE), json!(3), json!(4), "How many marks in a row make a line."),
        key("line.diagonals", "Diagonals", Grid, Boolean, json!(true), json!(false), "Diagonal lines count."),
        key("line.overline", "A longer run", Grid, choice(&["counts", "ignored"]), json!("counts"), json!("ignored"), "Whether a longer run is a line."),
        key("line.result", "Making a line", Grid, choice(&["win", "lose", "first-wins", "score"]), json!("win"), json!("lose"), "What a line does for whoever makes it."),
        key("line.extra", "Extra shapes", Grid, Shapes, json!([]), json!([["a1", "c1", "a3", "c3"]]), "More sets of squares that count as a line."),
        key("line.losing_length", "Losing run", Grid, number(1, MAX_LINE), none(), json!(2), "A run this long, but shorter than a line, loses."),
        key("players.count", "Number of players", Grid, number(2, 4), json!(2), json!(3), "How many play."),
        key("players.marks", "Whose marks", Grid, choice(&["own", "shared", "choice"]), json!("own"), json!("choice"), "Each has their own mark, all play X, or each move is X or O."),
        key("turn.placements", "Marks in a turn", Grid, Placements, json!([1]), json!([1, 2]), "Marks placed in each turn. The last number repeats."),
        key("pieces.limit", "Most marks each", Grid, number(1, MAX_CELLS), none(), json!(3), "Marks that a player may have on the board."),
        key("pieces.then", "At the limit", Grid, choice(&["vanish", "slide", "fly"]), json!("vanish"), json!("slide"), "At the limit, the oldest mark vanishes, or one slides or flies."),
        key("opening.marks", "Starting marks", Grid, CellsByMark, none(), json!({ "O": ["b2"] }), "Marks on the board at the start."),
        key("opening.banned", "Banned first moves", Grid, Cells, json!([]), json!(["b2"]), "Squares barred to the first move."),
        key("opening.swap", "Swap rule", Grid, Boolean, json!(false), json!(true), "The second player may take over the first side."),
        key("end.full_board", "A full board", Grid, choice(&["draw", "first-wins", "second-wins"]), json!("draw"), json!("second-wins"), "The result when the board is full."),
        key("end.repetitions", "Repetitions", Table, number(2, 1000), json!(3), json!(2), "The same position this often is a draw."),
        key("end.move_limit", "Move limit", Table, number(1, 1_000_000), none(), json!(50), "A draw after this many moves."),
        key("series.first", "Who starts next", Table, choice(&["alternate", "loser", "winner", "fixed"]), json!("alternate"), json!("loser"), "Who starts the next game."),
        key("series.keep_marks", "Keep your mark", Table, Boolean, json!(true), json!(false), "People keep their mark. If not, whoever starts is X."),
        key("series.first_to", "Wins for the series", Table, number(1, 1_000_000), none(), json!(3), "The series ends when someone has this many wins."),
        key("table.takebacks", "Takebacks", Table, Boolean, json!(true), json!(false), "Moves may be taken back."),
        key("table.hints", "Hints", Table, Boolean, json!(true), json!(false), "Players may ask for hints."),
        key("table.move_seconds", "Seconds for a move", Table, number(1, 1_000_000), none(), json!(30), "Seconds for each move. Whoever runs out loses."),
        key("table.game_seconds", "Seconds for a game", Table, number(1, 1_000_000), none(), json!(300), "Seconds for all of a player's moves. Whoever runs out loses."),
        key("about.ages", "Youngest age", File, NumberOrText, none(), json!(6), "The youngest age that the game suits."),
        key("about.minutes", "Minutes", File, NumberOrText, none(), json!(5), "How long a game takes."),
        key("about.tips", "Tips", File, Texts, json!([]), json!(["Start near the middle."]), "Advice, shown with the rules."),
        key("about.practises", "Practises", File, Texts, json!([]), json!(["planning ahead"]), "What the game practises."),
    ]
});

/// A JSON Schema of the ruleset language, for editors and forms.
pub fn schema() -> Value {
    let table = || json!({ "type": "object", "additionalProperties": false, "properties": {} });
    let mut root = table();
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("noughts ruleset");
    for key in KEYS.iter() {
        let mut property = json!({ "description": key.help, "anyOf": [key.kind.schema(), { "const": "none" }], "examples": [key.example] });
        if !key.default.is_null() {
            property["default"] = key.default.clone();
        }
        match key.name.split_once('.') {
            None => root["properties"][key.name] = property,
            Some((section, name)) => {
                let section = &mut root["properties"][section];
                if section.is_null() {
                    *section = table();
                }
                section["properties"][name] = property;
            }
        }
    }
    root["properties"]["options"] =
        json!({ "type": "object", "description": "Options for the plugin or the house rules." });
    root
}

/// A value as it is written in a ruleset.
pub(crate) fn toml_text(value: &Value) -> String {
    toml::Value::try_from(value).map_or_else(|_| "\"none\"".into(), |value| value.to_string())
}
