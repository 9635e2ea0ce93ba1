//! A [`View`] as plain text, for pipes and screen readers.

use std::collections::{BTreeMap, BTreeSet};

use noughts_core::view::{CellView, Piece, Window};
use noughts_core::{Game, Rules, View};
use unicode_width::UnicodeWidthStr;

const PAGE_WIDTH: usize = 80;
const GAP: &str = "   ";
/// The most cells of an unbounded board that are shown each way.
const SPAN: i64 = 17;

/// The board, then the reserves and scores.
pub(crate) fn draw_game<R: Rules>(game: &Game<R>) -> Result<String, noughts_core::Fault> {
    let view = game.view()?;
    let mut lines = vec![draw(&view, &BTreeMap::new())];
    for reserve in view.reserves.iter().filter(|reserve| !reserve.pieces.is_empty()) {
        let pieces: Vec<String> = reserve.pieces.iter().map(piece_text).collect();
        lines.push(format!("{} still has: {}", game.side(reserve.seat), pieces.join(" ")));
    }
    let scores: Vec<String> =
        view.scores.iter().map(|score| format!("{}: {}", score.label, score.value)).collect();
    lines.extend((!scores.is_empty()).then(|| scores.join(", ")));
    Ok(lines.join("\n"))
}

/// The grids side by side, and a key. The last move is `(X)` and a line is `[X]`. `labels` stand
/// in empty cells, by name.
pub(crate) fn draw(view: &View, labels: &BTreeMap<String, String>) -> String {
    let lined: BTreeSet<&String> = view.lines.iter().flatten().collect();
    let mut texts = labels.clone();
    for (name, cell) in
        view.cells.iter().filter(|(name, cell)| !cell.pieces.is_empty() || !labels.contains_key(*name))
    {
        texts.insert(name.clone(), cell_text(cell));
    }
    let width = texts.values().map(|text| text.width()).max().unwrap_or(1).max(1);
    let cell = |name: String, width: usize| {
        let text = texts.get(&name).map_or(".", String::as_str);
        let marked = match view.cells.get(&name) {
            _ if lined.contains(&name) => format!("[{text}]"),
            Some(cell) if cell.last => format!("({text})"),
            _ => text.into(),
        };
        centred(&marked, width)
    };
    let pictures = (0..view.grids.len()).map(|grid| draw_grid(view, grid, width + 2, &cell));
    let mut text = side_by_side(pictures.collect());
    for note in notes(view) {
        text += &format!("\n{note}");
    }
    text
}

fn draw_grid(
    view: &View,
    index: usize,
    cell_width: usize,
    cell: &dyn Fn(String, usize) -> String,
) -> Vec<String> {
    let (grid, Window { columns, rows }) = (&view.grids[index], view.window(index, SPAN));
    let width = columns.clone().map(|x| grid.column_label(x).len() + 1).fold(cell_width, usize::max);
    let margin = rows.clone().map(|y| grid.row_label(y).len()).max().unwrap_or(0);
    // A board as small as the classic one is drawn as children draw it.
    let is_small = !grid.unbounded && grid.width <= 4 && grid.height <= 4;
    let [box_width, box_height] =
        grid.boxes.or(is_small.then_some([1, 1])).map_or([i64::MAX; 2], |size| size.map(i64::from));
    let across = |divider: &str, part: &dyn Fn(i64) -> String| -> String {
        let divided = |x: i64| {
            format!(
                "{}{}",
                if x > columns.start && !grid.unbounded && x % box_width == 0 { divider } else { "" },
                part(x)
            )
        };
        columns.clone().map(divided).collect()
    };
    let mut lines =
        Vec::from_iter((!grid.title.is_empty()).then(|| format!("{:margin$}  {}", "", grid.title)));
    for y in rows.clone().rev() {
        lines.push(format!(
            "{:>margin$} {}",
            grid.row_label(y),
            across("|", &|x| cell(grid.cell_name(x, y), width))
        ));
        if y > rows.start && !grid.unbounded && y % box_height == 0 {
            lines.push(format!("{:margin$} {}", "", across("+", &|_| "-".repeat(width))));
        }
    }
    lines.push(format!("{:margin$} {}", "", across(" ", &|x| centred(&grid.column_label(x), width))));
    lines
}

fn side_by_side(pictures: Vec<Vec<String>>) -> String {
    let width = pictures.iter().flatten().map(|line| line.width()).max().unwrap_or(0);
    let in_a_row = (PAGE_WIDTH / (width + GAP.len())).max(1);
    let row = |pictures: &[Vec<String>]| {
        let line = |index: usize| {
            let parts = pictures.iter().map(|picture| picture.get(index).map_or("", String::as_str));
            parts
                .map(|part| format!("{part}{}{GAP}", " ".repeat(width - part.width())))
                .collect::<String>()
                .trim_end()
                .to_owned()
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
        [] => ".".into(),
        pieces => pieces.iter().map(piece_text).collect::<Vec<_>>().join(" "),
    }
}

/// Lower case is for a piece that may not stay.
fn piece_text(piece: &Piece) -> String {
    let text = if piece.tentative || piece.fading { piece.text.to_lowercase() } else { piece.text.clone() };
    text + ["", ":S", ":M", ":L"].get(usize::from(piece.size)).unwrap_or(&"")
}

fn centred(text: &str, width: usize) -> String {
    let spare = width.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}
