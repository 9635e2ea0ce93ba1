//! The JSON that plugins send, checked and made safe to show.

use std::collections::BTreeSet;

use noughts_core::engine::{MAX_BOARDS, MAX_CELLS};
use noughts_core::grid::Powers;
use noughts_core::text::{clean, excerpt};
use noughts_core::view::Piece;
use noughts_core::{Mark, View};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::ruleset::kind::Kind;

const LONGEST_SENTENCE: usize = 1000;
pub(super) const LONGEST_LABEL: usize = 40;
const LONGEST_LIST: usize = 100;
const LONGEST_AXIS: u32 = 200;
const MOST_LINES: usize = 1000;

/// A sentence from a plugin, safe to show.
pub(super) fn sentence(text: &str) -> Result<String, String> {
    bounded(text, LONGEST_SENTENCE)
}

/// A few words from a plugin, safe to show.
pub(super) fn label(text: &str) -> Result<String, String> {
    bounded(text, LONGEST_LABEL)
}

fn bounded(text: &str, longest: usize) -> Result<String, String> {
    require(text.chars().nth(longest).is_none(), || {
        format!("`{}` is longer than {longest} characters", excerpt(text))
    })?;
    Ok(clean(text))
}

pub(super) fn require(condition: bool, complaint: impl FnOnce() -> String) -> Result<(), String> {
    if condition { Ok(()) } else { Err(complaint()) }
}

fn at_most(count: usize, most: usize, what: &str) -> Result<(), String> {
    require(count <= most, || format!("it has {count} {what}, and the limit is {most}"))
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|cause| format!("its reply is malformed: {cause}"))
}

/// The reply to `about`.
#[derive(Deserialize)]
pub(crate) struct About {
    pub(crate) name: String,
    pub(crate) version: String,
    #[serde(default)]
    pub(crate) summary: String,
    #[serde(default)]
    pub(crate) options: Vec<DeclaredOption>,
    #[serde(default)]
    powers: BTreeSet<Power>,
}

#[derive(Deserialize)]
pub(crate) struct DeclaredOption {
    pub(crate) name: String,
    pub(crate) default: Value,
    #[serde(default)]
    pub(crate) help: String,
    #[serde(flatten)]
    pub(crate) kind: Kind,
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
enum Power {
    SetUp,
    Forbid,
    Edit,
    AnotherTurn,
    Veto,
    Decide,
}

impl About {
    pub(super) fn read(json: &str) -> Result<About, String> {
        let mut about: About = from_json(json)?;
        about.name = label(&about.name)?;
        about.version = label(&about.version)?;
        about.summary = sentence(&about.summary)?;
        // The name becomes a file's name when the plugin is installed.
        about.name =
            about.name.trim().replace(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | ' '), "-");
        require(about.name.contains(char::is_alphanumeric), || "its name has no letter in it".into())?;
        at_most(about.options.len(), LONGEST_LIST, "options")?;
        for option in &mut about.options {
            let is_key = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
            let name = label(&option.name)?;
            require(!name.is_empty() && option.name.chars().all(is_key), || {
                format!("`{name}` cannot be the name of an option")
            })?;
            if let Kind::Choice { choices } = &mut option.kind {
                at_most(choices.len(), LONGEST_LIST, "choices")?;
                *choices = choices.iter().map(|choice| label(choice)).collect::<Result<_, _>>()?;
            }
            option.help = sentence(&option.help)?;
            let default = option.kind.read(&option.default);
            option.default = default
                .map_err(|_| format!("the default of `{name}` must be {}", option.kind.expectation()))?;
        }
        Ok(about)
    }

    pub(super) fn powers(&self) -> Powers {
        let has = |power| self.powers.contains(&power);
        Powers {
            set_up: has(Power::SetUp),
            forbid: has(Power::Forbid),
            edit: has(Power::Edit),
            another_turn: has(Power::AnotherTurn),
            veto: has(Power::Veto),
            decide: has(Power::Decide),
        }
    }
}

/// The reply to `configure`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Words {
    pub(crate) rules: Vec<String>,
    pub(crate) easy: Vec<String>,
    pub(super) sides: Vec<String>,
    pub(super) can_repeat: bool,
}

impl Words {
    pub(super) fn read(json: &str) -> Result<Words, String> {
        let words: Words = from_json(json)?;
        at_most(words.rules.len().max(words.easy.len()), LONGEST_LIST, "sentences")?;
        let each = |texts: &[String],
                    read: fn(&str) -> Result<String, String>|
         -> Result<Vec<String>, String> { texts.iter().map(|text| read(text)).collect() };
        let easy = each(if words.easy.is_empty() { &words.rules } else { &words.easy }, sentence)?;
        Ok(Words { rules: each(&words.rules, sentence)?, easy, sides: each(&words.sides, label)?, ..words })
    }
}

/// The reply to `view`, for a game of `seats` that `first` opened.
pub(super) fn read_view(json: &str, seats: usize, first: Mark) -> Result<View, String> {
    let mut view: View = from_json(json)?;
    require(!view.grids.is_empty(), || "its view has no grid".into())?;
    at_most(view.grids.len(), MAX_BOARDS, "grids")?;
    let mut prefixes = BTreeSet::new();
    for grid in &mut view.grids {
        let fits = [grid.width, grid.height]
            .iter()
            .chain(grid.boxes.iter().flatten())
            .all(|length| (1..=LONGEST_AXIS).contains(length));
        require(fits && !grid.unbounded, || {
            format!("a grid must be from 1 to {LONGEST_AXIS} cells each way")
        })?;
        let is_plain = grid.prefix.len() <= 8
            && grid.prefix.chars().all(|c| c.is_ascii_digit() || c == ':')
            && !grid.prefix.ends_with(char::is_numeric);
        require(is_plain && prefixes.insert(grid.prefix.clone()), || {
            "each grid needs a prefix of its own, such as `2:`".into()
        })?;
        grid.title = label(&grid.title)?;
    }
    at_most(view.grids.iter().map(|grid| (grid.width * grid.height) as usize).sum(), MAX_CELLS, "cells")?;
    at_most(view.lines.len().max(view.claims.len()), MOST_LINES, "lines or claims")?;
    at_most(view.scores.len().max(view.reserves.len()), LONGEST_LIST, "scores or reserves")?;

    let corners = view.claims.iter().flat_map(|claim| [&claim.from, &claim.to]);
    for name in view.cells.keys().chain(view.lines.iter().flatten()).chain(corners) {
        let is_cell = view.locate(name).is_some_and(|spot| view.name(spot) == *name);
        require(is_cell, || format!("its view names the cell `{}`, which is out of range", excerpt(name)))?;
    }
    let check_piece = |piece: &mut Piece| {
        piece.text = bounded(&piece.text, 4).unwrap_or_else(|_| clean(&piece.text).chars().take(4).collect());
        require(piece.seat.is_none_or(|seat| seat.index() < seats), || {
            "a piece's seat is out of range".into()
        })?;
        require(piece.size <= 3 && piece.colour.is_none_or(|colour| colour < 4), || {
            "a piece's size or colour is out of range".into()
        })?;
        piece.colour = piece.colour.or(piece.seat.map(|seat| first.of_seat(seat, seats) as u8));
        Ok::<(), String>(())
    };
    for cell in view.cells.values_mut() {
        at_most(cell.pieces.len(), LONGEST_LIST, "pieces in one cell")?;
        cell.pieces.iter_mut().try_for_each(check_piece)?;
        cell.forbidden = cell.forbidden.as_deref().map(sentence).transpose()?;
    }
    view.claims.iter_mut().try_for_each(|claim| check_piece(&mut claim.piece))?;
    for reserve in &mut view.reserves {
        at_most(reserve.pieces.len(), LONGEST_LIST, "pieces in a reserve")?;
        require(reserve.seat.index() < seats, || "a reserve's seat is out of range".into())?;
        reserve.pieces.iter_mut().try_for_each(check_piece)?;
    }
    for score in &mut view.scores {
        score.label = label(&score.label)?;
        score.value = label(&score.value)?;
    }
    view.status = sentence(&view.status)?;
    Ok(view)
}

/// Reads `json` as each of the replies that a plugin can send. For the fuzzer alone.
#[cfg(feature = "fuzzing")]
pub fn read_plugin_replies(json: &str) -> Option<View> {
    drop((About::read(json), Words::read(json)));
    read_view(json, 2, Mark::O).ok()
}

/// The seat with this number, in a game for `seats`.
pub(super) fn read_seat(number: u8, seats: usize) -> Result<noughts_core::Seat, String> {
    let seat = noughts_core::Seat::try_from(number).ok().filter(|seat| seat.index() < seats);
    seat.ok_or_else(|| format!("seat {number} is out of range: the seats are 1 to {seats}"))
}

/// A plugin's opaque state, if it is small enough to keep for every position.
pub(super) fn read_state(state: Vec<u8>) -> Result<Vec<u8>, String> {
    at_most(state.len(), 64 << 10, "bytes of state").map(|()| state)
}
