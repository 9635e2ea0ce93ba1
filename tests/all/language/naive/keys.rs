//! A ruleset's keys as plain numbers and words. A key that is missing here is refused, so the
//! referee never overlooks one.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

/// Squares, ranges and regions.
pub(super) type Squares = Vec<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    pub(super) board: BoardKeys,
    pub(super) line: LineKeys,
    pub(super) players: PlayersKeys,
    pub(super) pieces: PiecesKeys,
    pub(super) turn: TurnKeys,
    pub(super) effects: EffectsKeys,
    pub(super) chance: ChanceKeys,
    pub(super) hidden: HiddenKeys,
    pub(super) opening: OpeningKeys,
    pub(super) end: EndKeys,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BoardKeys {
    /// A list of numbers, or `"unbounded"`.
    pub(super) size: Value,
    pub(super) count: i32,
    /// A yes or no, or a list of axes.
    pub(super) wrap: Value,
    pub(super) gravity: bool,
    pub(super) blocked: Squares,
    pub(super) tiling: String,
    /// A name, or rows of text.
    pub(super) shape: Value,
    pub(super) paths: Vec<String>,
    pub(super) links: Vec<String>,
    pub(super) boxes: Option<[i32; 2]>,
    pub(super) overflow: bool,
    pub(super) slide_in: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LineKeys {
    pub(super) length: usize,
    pub(super) diagonals: bool,
    pub(super) overline: String,
    pub(super) result: String,
    pub(super) extra: Vec<Squares>,
    pub(super) losing_length: Option<usize>,
    pub(super) straight: bool,
    pub(super) directions: Vec<String>,
    pub(super) shapes: Vec<String>,
    pub(super) words: Vec<String>,
    pub(super) never_on: Squares,
    pub(super) not_all_in: Squares,
    pub(super) needs_open_end: bool,
    pub(super) in_boxes: bool,
    pub(super) by_seat: Vec<SeatKeys>,
    pub(super) when: String,
    pub(super) protects: String,
    pub(super) again: bool,
    pub(super) both: String,
    pub(super) needed: usize,
    pub(super) reply: String,
    pub(super) runs: Vec<RunKeys>,
    pub(super) freezes: bool,
    pub(super) by_leaving: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SeatKeys {
    pub(super) seat: usize,
    pub(super) length: Option<usize>,
    pub(super) straight: Option<bool>,
    pub(super) directions: Option<Vec<String>>,
    pub(super) shapes: Option<Vec<String>>,
    pub(super) words: Option<Vec<String>>,
    pub(super) never_on: Option<Squares>,
    pub(super) not_all_in: Option<Squares>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RunKeys {
    pub(super) length: usize,
    pub(super) or_more: bool,
    pub(super) unless_winning: bool,
    pub(super) result: String,
    pub(super) when: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayersKeys {
    pub(super) count: usize,
    pub(super) marks: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PiecesKeys {
    pub(super) limit: Option<usize>,
    pub(super) then: String,
    pub(super) supply: Option<usize>,
    pub(super) moves: Vec<String>,
    pub(super) directions: Vec<String>,
    pub(super) fly_at: Option<usize>,
    pub(super) fly_from: Squares,
    pub(super) letters: Vec<String>,
    pub(super) traits: Vec<String>,
    pub(super) sizes: Option<usize>,
    pub(super) stack: String,
    pub(super) largest_first: bool,
    pub(super) covers_from_hand: Option<usize>,
    pub(super) neutral: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TurnKeys {
    pub(super) placements: Vec<usize>,
    pub(super) steps: Vec<String>,
    pub(super) r#where: Vec<WhereKeys>,
    pub(super) sends_to_box: bool,
    pub(super) order: String,
    pub(super) chips: usize,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ChanceKeys {
    pub(super) picks: String,
    pub(super) miss_percent: Option<u32>,
    pub(super) blocked: usize,
    pub(super) marks: usize,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct HiddenKeys {
    pub(super) marks: bool,
    pub(super) bump: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WhereKeys {
    pub(super) placements: Vec<usize>,
    pub(super) r#in: Squares,
    pub(super) outside: Squares,
    pub(super) next_to: Option<String>,
    pub(super) neighbours: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EffectsKeys {
    /// A list of numbers, or `"any"`.
    pub(super) captures: Value,
    pub(super) flips: Value,
    pub(super) pushes: bool,
    pub(super) corners: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct OpeningKeys {
    pub(super) marks: BTreeMap<String, Squares>,
    pub(super) banned: Squares,
    pub(super) swap: bool,
    pub(super) protocol: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EndKeys {
    pub(super) full_board: String,
    /// A number, or `"none"`.
    pub(super) repetitions: Value,
    pub(super) move_limit: Option<usize>,
    pub(super) no_move: String,
    pub(super) wins_at: WinsAtKeys,
    pub(super) loses_at: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WinsAtKeys {
    pub(super) captured: Option<usize>,
    pub(super) on_board: Option<usize>,
}

impl Keys {
    /// From keys with dotted names. Those that change no play are left out.
    pub(super) fn new<'a>(given: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Keys {
        let mut tables = json!({
            "board": { "size": [3, 3], "count": 1 },
            "line": {
                "length": 3, "diagonals": true, "overline": "counts", "result": "win", "straight": true,
                "protects": "if-possible", "both": "draw", "needed": 1,
            },
            "players": { "count": 2, "marks": "own" },
            "pieces": { "then": "vanish", "stack": "cover" },
            "turn": { "placements": [1], "steps": ["play"], "order": "alternate", "chips": 8 },
            "chance": {},
            "hidden": { "bump": "again" },
            "effects": {},
            "opening": {},
            "end": { "full_board": "draw", "repetitions": 3, "no_move": "loses" },
        });
        for (key, value) in given {
            let is_about_play = key.split_once('.').is_some_and(|(table, _)| tables.get(table).is_some());
            if is_about_play {
                let entry = key.split('.').fold(&mut tables, |table, name| &mut table[name]);
                *entry = value.clone();
            }
        }
        serde_json::from_value(tables).unwrap()
    }
}
