//! One page to print: the rules, pictures of lines, and empty boards.

use std::collections::{BTreeMap, BTreeSet};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use noughts_core::grid::{Grid, LineResult};
use noughts_core::view::{CellView, Piece, Window};
use noughts_core::{Mark, View};

use super::board::Picture;
use super::windows;
use crate::{Error, Section, Variant};

/// The text of the sheet's one `<style>`, so that a server can allow it by its digest.
pub const SHEET_STYLE: &str = include_str!("sheet.css");
/// Enough for every direction through a cube.
const MOST_EXAMPLES: usize = 13;
/// A shape with more cells than this is no example.
const LARGEST_EXAMPLE: usize = 100;
/// Of more grids than this, a picture of a line shows only those that it passes through.
const MOST_GRIDS: usize = 16;
/// With more cells than this either way, a board's cells are too small for a pencil.
const WIDEST_PRINTED: i64 = 120;
/// A picture of a line on a wider board shows only the cells around it.
const WIDEST_EXAMPLE: i64 = 8;
/// How many more cells an unbounded board gets on each side, to leave room for a game.
const PENCIL_ROOM: i64 = 5;
/// The room for boards on both A4 and Letter paper, and between them, in millimetres.
const PAGE_WIDTH: i64 = 182;
const PAGE_HEIGHT: i64 = 244;
const GAP: i64 = 3;

/// A variant's rules as one self-contained HTML page, with boards for pencil play.
pub fn sheet(variant: &Variant) -> Result<String, Error> {
    let (rules, easy) = (variant.explain(), variant.explain_simply());
    let start = variant.game(Mark::X)?.view()?;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (rules.name) }
                style { (PreEscaped(SHEET_STYLE)) }
            }
            body {
                h1 { (rules.name) }
                @if !rules.summary.is_empty() { p { (rules.summary) } }
                @for Section { heading, sentences } in &rules.sections {
                    section { h2 { (heading) } ul { @for sentence in sentences { li { (sentence) } } } }
                }
                // The last section is the whole game; any before it repeats what differs.
                @if let Some(whole) = easy.sections.last() {
                    section.aloud { h2 { "To read aloud" } p { (whole.sentences.join(" ")) } }
                }
                @if let Some(grid) = variant.rules().grid() { (examples(grid, &start)) }
                (pencil_boards(&start))
            }
        }
    };
    Ok(page.into_string())
}

fn examples(grid: &Grid, start: &View) -> Markup {
    let heading = match grid.spec().line.result {
        LineResult::Win => "Lines that win",
        LineResult::Lose => "Lines that lose",
        LineResult::FirstWins => "Lines that win for the first player",
        LineResult::Score => "Lines that score",
    };
    let blocked: Vec<&String> =
        start.cells.iter().filter(|(_, cell)| cell.blocked).map(|(name, _)| name).collect();
    let shapes = grid.example_shapes().take(MOST_EXAMPLES).filter(|shape| shape.len() <= LARGEST_EXAMPLE);
    let shown = grid.example_runs().take(MOST_EXAMPLES).chain(shapes);
    let views: Vec<View> = shown.map(|line| example(grid, start, &blocked, &line)).collect();
    let pictures = views.iter().map(|view| Picture::new(view, around_line(view)));
    let pictures: Vec<Picture> = pictures.filter(is_printable).collect();
    let across = match pictures.iter().map(Picture::cells_across).max() {
        None => return html! {},
        Some(..=8) => 4,
        Some(..=12) => 3,
        Some(_) => 2,
    };
    html! {
        section.examples {
            h2 { (heading) }
            div class={ "boards across-" (across) } { @for picture in &pictures { (picture.draw(&BTreeMap::new())) } }
        }
    }
}

/// The empty board, with an X in each cell of `line`.
fn example(grid: &Grid, start: &View, blocked: &[&String], line: &[String]) -> View {
    let mut view = View { lines: vec![line.to_vec()], ..View::default() };
    if grid.spec().board.count > 1 || start.grids.len() > MOST_GRIDS {
        let crossed: BTreeSet<usize> =
            line.iter().filter_map(|name| Some(start.locate(name)?.grid)).collect();
        view.grids = crossed.into_iter().map(|index| start.grids[index].clone()).collect();
    } else {
        view.grids = start.grids.clone();
    }
    for name in line {
        let mark = Piece { text: Mark::X.to_string(), colour: Some(0), ..Piece::default() };
        view.cells.insert(name.clone(), CellView { pieces: vec![mark], ..CellView::default() });
    }
    let windows = around_line(&view);
    if is_printable(&Picture::new(&view, windows.clone())) {
        for (grid, Window { columns, rows }) in view.grids.iter().zip(windows) {
            let names = columns.flat_map(|x| rows.clone().map(move |y| grid.cell_name(x, y)));
            let in_sight = names.filter(|name| blocked.binary_search(&name).is_ok());
            view.cells.extend(in_sight.map(|name| (name, CellView { blocked: true, ..CellView::default() })));
        }
    }
    view
}

fn is_printable(picture: &Picture<'_>) -> bool {
    picture.cells_across().max(picture.cells_down()) <= WIDEST_PRINTED
}

/// A square of the same size for every direction, on boards too wide to show whole.
fn around_line(view: &View) -> Vec<Window> {
    let spots: Vec<_> = view.lines.iter().flatten().filter_map(|name| view.locate(name)).collect();
    let crop = |whole: std::ops::Range<i64>, places: Vec<i64>| {
        let (Some(&low), Some(&high)) = (places.iter().min(), places.iter().max()) else { return whole };
        let length = (spots.len() as i64).max(high - low + 1) + 1;
        if whole.end - whole.start <= WIDEST_EXAMPLE.max(length) {
            return whole;
        }
        let start = ((low + high + 1 - length) / 2).clamp(whole.start, whole.end - length);
        start..start + length
    };
    let cropped = |Window { columns, rows }| Window {
        columns: crop(columns, spots.iter().map(|spot| spot.x).collect()),
        rows: crop(rows, spots.iter().map(|spot| spot.y).collect()),
    };
    windows(view).into_iter().map(cropped).collect()
}

/// As many empty boards as fill a page, with cells that a pencil fits in.
fn pencil_boards(start: &View) -> Markup {
    let view = View { scores: Vec::new(), reserves: Vec::new(), ..start.clone() };
    let mut windows = windows(&view);
    for (Window { columns, rows }, _) in
        windows.iter_mut().zip(&view.grids).filter(|(_, grid)| grid.unbounded)
    {
        *columns = columns.start - PENCIL_ROOM..columns.end + PENCIL_ROOM;
        *rows = rows.start - PENCIL_ROOM..rows.end + PENCIL_ROOM;
    }
    let picture = Picture::new(&view, windows);
    if !is_printable(&picture) {
        return html! { p { "This board is too large to print for pencil play." } };
    }
    let across = match picture.cells_across() {
        ..=4 => 3,
        5..=9 => 2,
        _ => 1,
    };
    let down = (PAGE_HEIGHT / (picture.height_at((PAGE_WIDTH + GAP) / across - GAP) + GAP)).clamp(1, 6);
    let board = picture.draw(&BTreeMap::new());
    html! {
        section.pencil {
            h2 { "Play with a pencil" }
            div class={ "boards across-" (across) } { @for _ in 0..across * down { (board) } }
        }
    }
}
