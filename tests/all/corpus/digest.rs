//! What the corpus holds of a position. The corpus is frozen, so these texts must never change.
//!
//! Each released field is named here, so that one added later alters no digest. Whatever has no
//! promised order is sorted, and prose counts only as present or absent.

use noughts_core::view::{CellView, Claim, GridView, Piece, Reserve, Score};
use noughts_core::{Fault, Game, Offer, Pick, Rules, Seats, Starter, View};
use noughts_host::{AnyRules, Variant, sha256};
use serde_json::json;

/// What each of a step's [`columns`] is about.
pub(super) const COLUMNS: [&str; 7] =
    ["legal moves", "first gestures", "other gestures", "seat", "result", "view", "status line"];

/// A wrong step passes one time in 65,536, and a change to the rules spoils many steps.
const HEX_DIGITS: usize = 4;

pub(super) struct Column {
    /// What the corpus stores.
    pub(super) short: String,
    /// What it stands for, to show when it differs.
    pub(super) full: String,
}

impl Column {
    fn hashed(full: String) -> Column {
        let short = if full.is_empty() { "-".into() } else { sha256(full.as_bytes())[..HEX_DIGITS].into() };
        Column { short, full }
    }
}

pub(super) fn columns(game: &Game<AnyRules>) -> Result<[Column; COLUMNS.len()], Fault> {
    let offers = game.offers()?;
    let view = game.view()?;
    let status = game.status();
    let seat = status.turn().map_or("-".into(), |seat| seat.to_string());
    let result = match status.winners() {
        None => "-".into(),
        Some(Seats::NONE) => "draw".into(),
        Some(winners) => winners.iter().map(|seat| seat.to_string()).collect::<Vec<_>>().join("+"),
    };
    let has_status_line = if view.status.is_empty() { "-" } else { "+" };
    Ok([
        Column::hashed(sorted(offers.iter().map(|offer| offer.name.clone()))),
        Column::hashed(sorted(offers.iter().map(first_gesture))),
        Column::hashed(sorted(offers.iter().flat_map(|offer| other_gestures(offer, &view)))),
        Column { short: seat, full: format!("{status:?}") },
        Column { short: result, full: format!("{status:?}") },
        Column::hashed(view_text(&view)),
        Column { short: has_status_line.into(), full: format!("\"{}\"", view.status) },
    ])
}

/// The keys that no move shows: the seats, and the rules of the series and the table.
pub(super) fn terms(variant: &Variant) -> String {
    let series = variant.series_rules();
    let table = variant.table_rules();
    let first = match series.first {
        Starter::Alternate => "alternate",
        Starter::Loser => "loser",
        Starter::Winner => "winner",
        Starter::Fixed => "fixed",
    };
    let terms = json!([
        variant.rules().seats(),
        first,
        series.keep_marks,
        series.first_to,
        table.takebacks,
        table.hints,
        table.move_time.map(|time| time.as_secs()),
        table.game_time.map(|time| time.as_secs()),
    ]);
    terms.to_string()
}

/// All that a view draws, but for its status line.
pub(crate) fn view_text(view: &View) -> String {
    let grids: Vec<String> = view.grids.iter().map(grid_text).collect();
    let parts = [
        format!("grids {}", grids.join(" ")),
        format!("cells {}", sorted(view.cells.iter().filter_map(|(name, cell)| cell_text(name, cell)))),
        format!("lines {}", sorted(view.lines.iter().map(|line| line_text(line)))),
        format!("claims {}", sorted(view.claims.iter().map(claim_text))),
        format!("reserves {}", sorted(view.reserves.iter().map(reserve_text))),
        format!("scores {}", sorted(view.scores.iter().map(score_text))),
    ];
    parts.join("; ")
}

fn sorted(texts: impl Iterator<Item = String>) -> String {
    let mut texts: Vec<String> = texts.collect();
    texts.sort_unstable();
    texts.join(" ")
}

fn first_gesture(offer: &Offer) -> String {
    gesture_text(offer, offer.gestures.first().map_or(&[], Vec::as_slice))
}

/// Gestures may be added, so only the kind that was released counts: where the first begins on a
/// square, those that begin on a free one, such as one further up a column.
fn other_gestures(offer: &Offer, view: &View) -> Vec<String> {
    let Some((first, others)) = offer.gestures.split_first() else { return Vec::new() };
    if !matches!(first.first(), Some(Pick::Cell(_))) {
        return Vec::new();
    }
    let is_taken = |cell: &CellView| cell.blocked || cell.pieces.iter().any(|piece| !piece.tentative);
    let begins_free = |picks: &&Vec<Pick>| match picks.first() {
        Some(Pick::Cell(name)) => !view.cells.get(name).is_some_and(is_taken),
        _ => false,
    };
    others.iter().filter(begins_free).map(|picks| gesture_text(offer, picks)).collect()
}

fn gesture_text(offer: &Offer, picks: &[Pick]) -> String {
    let mut text = offer.name.clone();
    for pick in picks {
        match pick {
            Pick::Cell(name) => text.extend(["/cell:", name]),
            Pick::Choice(label) => text.extend(["/choice:", label]),
        }
    }
    text
}

fn grid_text(grid: &GridView) -> String {
    let mut text = format!("({}|{}|{}x{}", grid.title, grid.prefix, grid.width, grid.height);
    add_if(&mut text, grid.unbounded, "unbounded");
    if let Some([width, height]) = grid.boxes {
        text += &format!(",boxes:{width}x{height}");
    }
    text + ")"
}

/// A cell that shows nothing looks the same whether it is listed or not.
fn cell_text(name: &str, cell: &CellView) -> Option<String> {
    let mut text: String = cell.pieces.iter().map(piece_text).collect();
    add_if(&mut text, cell.last, "last");
    add_if(&mut text, cell.closed, "closed");
    add_if(&mut text, cell.blocked, "blocked");
    add_if(&mut text, cell.forbidden.is_some(), "forbidden");
    (!text.is_empty()).then(|| format!("{name}={text}"))
}

fn piece_text(piece: &Piece) -> String {
    let mut text = format!("({}", piece.text);
    if let Some(seat) = piece.seat {
        text += &format!(",seat:{seat}");
    }
    if let Some(colour) = piece.colour {
        text += &format!(",colour:{colour}");
    }
    if piece.size != 0 {
        text += &format!(",size:{}", piece.size);
    }
    add_if(&mut text, piece.tentative, "tentative");
    add_if(&mut text, piece.fading, "fading");
    text + ")"
}

/// A line may be listed from either end.
fn line_text(line: &[String]) -> String {
    let backwards: Vec<&str> = line.iter().rev().map(String::as_str).collect();
    line.join("/").min(backwards.join("/"))
}

fn claim_text(claim: &Claim) -> String {
    format!("{}/{}={}", claim.from, claim.to, piece_text(&claim.piece))
}

fn reserve_text(reserve: &Reserve) -> String {
    format!("{}=[{}]", reserve.seat, sorted(reserve.pieces.iter().map(piece_text)))
}

fn score_text(score: &Score) -> String {
    format!("({}={})", score.label, score.value)
}

fn add_if(text: &mut String, is_set: bool, flag: &str) {
    if is_set {
        text.extend([",", flag]);
    }
}
