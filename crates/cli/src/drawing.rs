//! A [`View`] as plain text, for pipes and screen readers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::repeat_n;

use noughts_core::view::{CellView, Piece, Window};
use noughts_core::{Game, Rules, View};
use unicode_width::UnicodeWidthStr;

const PAGE_WIDTH: usize = 80;
/// The spaces between two grids.
const GAP: usize = 3;
const EMPTY: &str = ".";
/// The most cells of an unbounded board that are shown each way.
const SPAN: i64 = 17;

/// The board, then the reserves and scores.
pub(crate) fn draw_game<R: Rules>(game: &Game<R>) -> Result<String, noughts_core::Fault> {
    Ok(draw_position(game, &game.view()?))
}

/// As [`draw_game`], for a caller who has the game's view already.
pub(crate) fn draw_position<R: Rules>(game: &Game<R>, view: &View) -> String {
    let mut lines = vec![draw(view, &BTreeMap::new())];
    for reserve in view.reserves.iter().filter(|reserve| !reserve.pieces.is_empty()) {
        let pieces: Vec<String> = reserve.pieces.iter().map(piece_text).collect();
        lines.push(format!("{} still has: {}", game.side(reserve.seat), pieces.join(" ")));
    }
    let scores: Vec<String> =
        view.scores.iter().map(|score| format!("{}: {}", score.label, score.value)).collect();
    lines.extend((!scores.is_empty()).then(|| scores.join(", ")));
    lines.join("\n")
}

/// The grids side by side, and a key. The last move is `(X)` and a line is `[X]`. `labels` stand
/// in empty cells, by name.
pub(crate) fn draw(view: &View, labels: &BTreeMap<String, String>) -> String {
    let mut texts = cell_texts(view, labels);
    let width = texts.values().map(|text| text.width()).max().unwrap_or(1).max(1);
    add_brackets(view, &mut texts);
    let pictures = (0..view.grids.len()).map(|grid| draw_grid(view, grid, width + 2, &texts));
    let mut text = side_by_side(pictures.collect());
    for note in notes(view) {
        text += &format!("\n{note}");
    }
    text
}

/// What stands in each cell, by its name. A cell that is not here is empty.
type CellTexts<'a> = HashMap<&'a str, String>;

fn cell_texts<'a>(view: &'a View, labels: &'a BTreeMap<String, String>) -> CellTexts<'a> {
    let is_labelled = |name: &String, cell: &CellView| cell.pieces.is_empty() && labels.contains_key(name);
    let cells = view.cells.iter().filter(|(name, cell)| !is_labelled(name, cell));
    let labels = labels.iter().map(|(name, label)| (name.as_str(), label.clone()));
    labels.chain(cells.map(|(name, cell)| (name.as_str(), cell_text(cell)))).collect()
}

fn add_brackets<'a>(view: &'a View, texts: &mut CellTexts<'a>) {
    let lined: HashSet<&String> = view.lines.iter().flatten().collect();
    let last = view.cells.iter().filter(|(name, cell)| cell.last && !lined.contains(name));
    let mut enclose = |name: &'a str, open: char, close: char| {
        let text = texts.entry(name).or_insert_with(|| EMPTY.into());
        *text = format!("{open}{text}{close}");
    };
    last.for_each(|(name, _)| enclose(name, '(', ')'));
    lined.iter().for_each(|name| enclose(name, '[', ']'));
}

fn draw_grid(view: &View, index: usize, cell_width: usize, texts: &CellTexts<'_>) -> Vec<String> {
    let (grid, Window { columns, rows }) = (&view.grids[index], view.window(index, SPAN));
    let width = columns.clone().map(|x| grid.column_label(x).len() + 1).fold(cell_width, usize::max);
    let margin = rows.clone().map(|y| grid.row_label(y).len()).max().unwrap_or(0);
    // A board as small as the classic one is drawn as children draw it.
    let is_small = !grid.unbounded && grid.width <= 4 && grid.height <= 4;
    let [box_width, box_height] =
        grid.boxes.or(is_small.then_some([1, 1])).map_or([i64::MAX; 2], |size| size.map(i64::from));
    let across = |label: &str, divider: char, push_column: &dyn Fn(&mut String, i64)| {
        let mut line = String::with_capacity(margin + (width + 1) * columns.clone().count() + 1);
        push_spaces(&mut line, margin - label.len());
        line.extend([label, " "]);
        for x in columns.clone() {
            if x > columns.start && !grid.unbounded && x % box_width == 0 {
                line.push(divider);
            }
            push_column(&mut line, x);
        }
        line
    };
    let mut lines = Vec::new();
    if !grid.title.is_empty() {
        lines.push(" ".repeat(margin + 2) + &grid.title);
    }
    for y in rows.clone().rev() {
        let text = |x: i64| texts.get(grid.cell_name(x, y).as_str()).map_or(EMPTY, String::as_str);
        lines.push(across(&grid.row_label(y), '|', &|line, x| push_centred(line, text(x), width)));
        if y > rows.start && !grid.unbounded && y % box_height == 0 {
            lines.push(across("", '+', &|line, _| line.extend(repeat_n('-', width))));
        }
    }
    lines.push(across("", ' ', &|line, x| push_centred(line, &grid.column_label(x), width)));
    lines
}

fn side_by_side(pictures: Vec<Vec<String>>) -> String {
    let width = pictures.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + GAP;
    let in_a_row = (PAGE_WIDTH / width).max(1);
    let row = |pictures: &[Vec<String>]| {
        let line = |index: usize| {
            let mut line = String::with_capacity(PAGE_WIDTH);
            for picture in pictures {
                let part = picture.get(index).map_or("", String::as_str);
                line += part;
                push_spaces(&mut line, width - part.width());
            }
            line.trim_end().to_owned()
        };
        (0..pictures.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>().join("\n")
    };
    pictures.chunks(in_a_row).map(row).collect::<Vec<_>>().join("\n\n")
}

/// What the picture cannot say by itself.
fn notes(view: &View) -> Vec<String> {
    let mut notes: Vec<String> = view
        .claims
        .iter()
        .map(|claim| format!("{} holds {} to {}.", claim.piece.text, claim.from, claim.to))
        .collect();
    let fading = view.cells.iter().filter(|(_, cell)| cell.pieces.iter().any(|piece| piece.fading));
    notes.extend(fading.map(|(name, _)| format!("The mark on {name} is its player's next to vanish.")));
    notes.extend(
        view.cells
            .values()
            .any(|cell| cell.forbidden.is_some())
            .then(|| "Squares marked ! are not allowed now.".into()),
    );
    let window = view.window(0, SPAN);
    let is_unseen = |name: &&String| view.locate(name).is_some_and(|spot| !window.contains(spot.x, spot.y));
    let unseen = if view.grids[0].unbounded {
        view.cells.keys().filter(is_unseen).take(9).cloned().collect()
    } else {
        Vec::new()
    };
    match &unseen[..] {
        [] => {}
        [shown @ .., _] if unseen.len() == 9 => {
            notes.push(format!("Out of sight: {} and more.", shown.join(" ")))
        }
        _ => notes.push(format!("Out of sight: {}", unseen.join(" "))),
    }
    notes
}

fn cell_text(cell: &CellView) -> String {
    match cell.visible() {
        [] if cell.blocked => "#".into(),
        [] if cell.forbidden.is_some() => "!".into(),
        [] if cell.closed => "-".into(),
        [] => EMPTY.into(),
        pieces => pieces.iter().map(piece_text).collect::<Vec<_>>().join(" "),
    }
}

/// Lower case is for a piece that may not stay.
fn piece_text(piece: &Piece) -> String {
    let text = if piece.tentative || piece.fading { piece.text.to_lowercase() } else { piece.text.clone() };
    text + ["", ":S", ":M", ":L"].get(usize::from(piece.size)).unwrap_or(&"")
}

fn push_centred(line: &mut String, text: &str, width: usize) {
    let spare = width.saturating_sub(text.width());
    push_spaces(line, spare / 2);
    line.push_str(text);
    push_spaces(line, spare - spare / 2);
}

fn push_spaces(line: &mut String, count: usize) {
    line.extend(repeat_n(' ', count));
}
