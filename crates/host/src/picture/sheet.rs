//! One page to print: the rules, pictures of lines, and empty boards.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use noughts_core::engine::Illustration;
use noughts_core::picture::{Layout, Picture, Place, Window};
use noughts_core::{Game, Mark, Rules};

use super::drawing::Drawing;
use super::windows;
use crate::{AnyRules, Error, Section, Variant};

/// The text of the sheet's one `<style>`, so that a server can allow it by its digest.
pub const SHEET_STYLE: &str = include_str!("sheet.css");
/// Of more boards than this, a picture of a line shows only those that it passes through.
const MOST_BOARDS: usize = 16;
/// With more cells than this either way, a board's cells are too small for a pencil.
const WIDEST_PRINTED: i64 = 120;
/// A picture of a line on a wider board shows only the cells around it.
const WIDEST_EXAMPLE: i64 = 8;
/// A board of paths, hexagons or boxes is hard to know from a part of it, so it may be wider.
const WIDEST_SHAPED_EXAMPLE: i64 = 13;
/// How many more cells an unbounded board gets on each side, to leave room for a game.
const PENCIL_ROOM: i64 = 5;
/// The room for boards on both A4 and Letter paper, and between them, in millimetres.
const PAGE_WIDTH: i64 = 182;
const PAGE_HEIGHT: i64 = 244;
const GAP: i64 = 3;

/// A variant's rules as one self-contained HTML page, with boards for pencil play.
pub fn sheet(variant: &Variant) -> Result<String, Error> {
    let rules = variant.explain();
    let easy = variant.explain_simply();
    let game = variant.game(Mark::X)?;
    let start = game.picture()?;
    let lines = ExampleLines::of(&game);
    let body = html! {
        h1 { (rules.name) }
        @if !rules.summary.is_empty() { p { (rules.summary) } }
        @for Section { heading, sentences } in &rules.sections {
            section { h2 { (heading) } ul { @for sentence in sentences { li { (sentence) } } } }
        }
        // The last section is the whole game; any before it repeats what differs.
        @if let Some(whole) = easy.sections.last() {
            section.aloud { h2 { "To read aloud" } p { (whole.sentences.join(" ")) } }
        }
        @if let Some(lines) = &lines { (examples(lines, &start)) }
        (pencil_boards(&start))
    };
    Ok(html_page(&rules.name, SHEET_STYLE, &body))
}

/// A whole document, which needs no other file.
pub fn html_page(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// A few lines that count, and what making one does.
struct ExampleLines {
    heading: &'static str,
    lines: Vec<Illustration>,
    /// No line passes from one board to another, as it can between layers.
    boards_are_separate: bool,
}

impl ExampleLines {
    fn of(game: &Game<AnyRules>) -> Option<ExampleLines> {
        let (engine, start) = game.rules().as_engine(game.position())?;
        Some(ExampleLines {
            heading: engine.lines_caption()?,
            lines: engine.illustrations(start),
            boards_are_separate: engine.topology().boards() > 1,
        })
    }
}

fn examples(examples: &ExampleLines, start: &Picture) -> Markup {
    let shows_every_board = !examples.boards_are_separate && start.boards.len() <= MOST_BOARDS;
    let pictures: Vec<Picture> =
        examples.lines.iter().map(|line| example(start, line, shows_every_board)).collect();
    let drawings = pictures.iter().map(|picture| Drawing::new(picture, around_line(picture)).on_paper());
    let drawings: Vec<Drawing> = drawings.filter(is_printable).collect();
    let across = match drawings.iter().map(Drawing::cells_across).max() {
        None => return html! {},
        Some(..=8) => 4,
        Some(..=12) => 3,
        Some(_) => 2,
    };
    html! {
        section.examples {
            h2 { (examples.heading) }
            div class={ "boards across-" (across) } {
                @for drawing in &drawings { (drawing.draw(&BTreeMap::new())) }
            }
        }
    }
}

/// Every board, or else those that a line crosses, empty but for the pieces of the line.
fn example(start: &Picture, illustration: &Illustration, shows_every_board: bool) -> Picture {
    let line: Vec<Place> = illustration.cells.iter().map(|&(place, _)| place).collect();
    let shown: Vec<usize> = if shows_every_board {
        (0..start.boards.len()).collect()
    } else {
        Vec::from_iter(BTreeSet::from_iter(line.iter().map(|place| place.board)))
    };
    let renumbered = |place: &Place| Some(Place { board: shown.binary_search(&place.board).ok()?, ..*place });
    let line: Vec<Place> = line.iter().filter_map(renumbered).collect();
    let mut picture = Picture {
        boards: shown.iter().map(|&board| start.boards[board].clone()).collect(),
        layouts: start.layouts.clone(),
        step: start.step,
        look: start.look,
        ..Picture::default()
    };
    for (&place, (_, pieces)) in line.iter().zip(&illustration.cells) {
        picture.contents_mut(place).pieces.clone_from(pieces);
    }
    if let [board] = &mut picture.boards[..]
        && board.title.is_empty()
    {
        board.title.clone_from(&illustration.caption);
    }
    picture.lines.push(line);

    let windows = around_line(&picture);
    let blocked = start.contents.iter().filter(|(_, contents)| contents.blocked);
    for place in blocked.filter_map(|(place, _)| renumbered(place)) {
        if windows[place.board].contains(place.x, place.y) {
            let contents = picture.contents_mut(place);
            contents.pieces.clear();
            contents.blocked = true;
        }
    }
    picture
}

pub(super) fn is_printable(drawing: &Drawing<'_>) -> bool {
    drawing.cells_across().max(drawing.cells_down()) <= WIDEST_PRINTED
}

/// A square of the same size for every direction, on boards too wide to show whole.
fn around_line(picture: &Picture) -> Vec<Window> {
    let xs: Vec<i64> = picture.lines.iter().flatten().map(|place| place.x).collect();
    let ys: Vec<i64> = picture.lines.iter().flatten().map(|place| place.y).collect();
    let [columns_per_cell, rows_per_cell] = picture.step.per_cell();
    let is_plain = |layout: &Layout| layout.is_ruled() && layout.boxes.is_none();
    let widest = if picture.layouts.iter().all(is_plain) { WIDEST_EXAMPLE } else { WIDEST_SHAPED_EXAMPLE };
    let cropped = |Window { columns, rows }| Window {
        columns: crop(columns, &xs, columns_per_cell, widest),
        rows: crop(rows, &ys, rows_per_cell, widest),
    };
    windows(picture).into_iter().map(cropped).collect()
}

/// The columns or rows of `whole` to show, given the one that each cell of a line is in.
fn crop(whole: Range<i64>, line: &[i64], per_cell: i64, widest: i64) -> Range<i64> {
    let (Some(&low), Some(&high)) = (line.iter().min(), line.iter().max()) else { return whole };
    let length = (line.len() as i64 * per_cell).max(high - low + 1) + per_cell;
    if whole.end - whole.start <= (widest * per_cell).max(length) {
        return whole;
    }
    let start = ((low + high + 1 - length) / 2).clamp(whole.start, whole.end - length);
    start..start + length
}

/// As many empty boards as fill a page, with cells that a pencil fits in.
fn pencil_boards(start: &Picture) -> Markup {
    let mut picture = Picture { scores: Vec::new(), reserves: Vec::new(), ..start.clone() };
    // What is closed to the first move is open to later ones.
    for contents in picture.contents.values_mut() {
        contents.closed = false;
    }
    let mut windows = windows(&picture);
    for (board, window) in windows.iter_mut().enumerate() {
        if picture.layout(board).is_unbounded() {
            *window = window.widened(PENCIL_ROOM);
        }
    }
    let drawing = Drawing::new(&picture, windows).on_paper();
    if !is_printable(&drawing) {
        return html! { p { "This board is too large to print for pencil play." } };
    }
    let across = boards_across(&drawing);
    let width = (PAGE_WIDTH + GAP) / across - GAP;
    let down = (PAGE_HEIGHT / (drawing.height_at(width) + GAP)).clamp(1, 6);
    let board = drawing.draw(&BTreeMap::new());
    html! {
        section.pencil {
            h2 { "Play with a pencil" }
            div class={ "boards across-" (across) } { @for _ in 0..across * down { (board) } }
        }
    }
}

/// How many such boards fit across a page, with cells that a pencil fits in.
pub(super) fn boards_across(drawing: &Drawing<'_>) -> i64 {
    match drawing.cells_across() {
        ..=4 => 3,
        5..=9 => 2,
        _ => 1,
    }
}
