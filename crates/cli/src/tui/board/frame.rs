//! What surrounds the cells: rules, labels, titles, and arrows towards marks that are out of sight.

use noughts_core::View;
use noughts_core::view::{GridView, Spot};
use ratatui::layout::Rect;

use super::Canvas;
use super::plan::{Pane, Plan, Scale, Spacing, Track};
use crate::tui::theme::{self, FAINT, FOCUS, STRONG};

/// What runs along one column or row of characters.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    None,
    Near,
    Far,
    Light,
    Heavy,
}

fn rules(tracks: &[Track], spacing: Spacing, ruled: bool) -> Vec<Rule> {
    let Some((first, last)) = tracks.first().zip(tracks.last()) else { return Vec::new() };
    let mut rules = vec![Rule::None; usize::from(last.at + spacing.size - first.at) + 1];
    for track in tracks.iter().filter(|track| ruled || track.starts_box) {
        rules[usize::from(track.at - first.at)] = if track.starts_box { Rule::Heavy } else { Rule::Light };
    }
    rules[0] = Rule::Near;
    rules.push(Rule::Far);
    rules
}

pub(super) fn draw_rules(canvas: &mut Canvas<'_>, pane: &Pane, scale: Scale) {
    // A row for each horizontal rule and a column for each vertical one, in the order of `Rule`.
    const CROSSINGS: [[char; 5]; 5] = [
        [' ', '│', '│', '│', '┃'],
        ['─', '╭', '╮', '┬', '┰'],
        ['─', '╰', '╯', '┴', '┸'],
        ['─', '├', '┤', '┼', '╂'],
        ['━', '┝', '┥', '┿', '╋'],
    ];
    let verticals = rules(&pane.columns, scale.across, scale.is_ruled());
    for (y, horizontal) in (pane.frame.y..).zip(rules(&pane.rows, scale.down, scale.is_ruled())) {
        for (x, &vertical) in (pane.frame.x..).zip(&verticals) {
            let style = if horizontal == Rule::Heavy || vertical == Rule::Heavy { STRONG } else { FAINT };
            match CROSSINGS[horizontal as usize][vertical as usize] {
                ' ' => {}
                symbol => canvas.put(x, y, symbol, style),
            }
        }
    }
}

pub(super) fn draw_labels(
    canvas: &mut Canvas<'_>,
    pane: &Pane,
    grid: &GridView,
    scale: Scale,
    cursor: Option<Spot>,
) {
    let style = |is_pointed_at: bool| if is_pointed_at { FOCUS } else { FAINT };
    let cursor_here = cursor.filter(|cursor| cursor.grid == pane.grid);
    if !grid.title.is_empty() {
        let line = Rect { y: pane.frame.y.saturating_sub(1), height: 1, ..pane.frame };
        // The prefix is what must be typed, so it stands in for a title that is too long.
        let fits = unicode_width::UnicodeWidthStr::width(grid.title.as_str()) <= line.width.into();
        let title = if fits || grid.prefix.is_empty() { &grid.title } else { &grid.prefix };
        canvas.centre(line, title, if cursor_here.is_some() { FOCUS } else { STRONG });
    }
    let labels: Vec<String> = pane.columns.iter().map(|column| grid.column_label(column.cell)).collect();
    let widest = labels.iter().map(String::len).max().unwrap_or(1) as u16;
    let every = i64::from((widest + 1).div_ceil(scale.across.pitch));
    for (column, label) in pane.columns.iter().zip(labels).filter(|(column, _)| column.cell % every == 0) {
        let x = (column.at + (scale.across.size - 1) / 2).saturating_sub(label.len() as u16 / 2);
        let is_pointed_at = cursor_here.is_some_and(|cursor| cursor.x == column.cell);
        canvas.write(x, pane.frame.bottom(), &label, style(is_pointed_at));
    }
    for row in pane.rows.iter().filter(|_| pane.has_row_labels) {
        let label = grid.row_label(row.cell);
        let (x, y) = (pane.frame.x.saturating_sub(label.len() as u16), row.at + (scale.down.size - 1) / 2);
        canvas.write(x, y, &label, style(cursor.is_some_and(|cursor| cursor.y == row.cell)));
    }
}

/// Puts an arrow on the frame for each mark beyond it, and counts the grids that are left out.
pub(super) fn draw_pointers(canvas: &mut Canvas<'_>, plan: &Plan, view: &View) {
    for (name, cell) in &view.cells {
        let Some((spot, piece)) = view.locate(name).zip(cell.pieces.last()) else { continue };
        let pane = plan.panes.iter().find(|pane| pane.grid == spot.grid);
        if let Some((x, y, arrow)) = pane.and_then(|pane| pointer(pane, spot)) {
            canvas.put(x, y, arrow, theme::piece(piece));
        }
    }
    let Some((first, last)) = plan.panes.first().zip(plan.panes.last()) else { return };
    if plan.panes.len() < view.grids.len() {
        let marks = |is_that_way: &dyn Fn(usize) -> bool| {
            let filled = view.cells.iter().filter(|(_, cell)| !cell.pieces.is_empty());
            filled.filter_map(|(name, _)| view.locate(name)).filter(|spot| is_that_way(spot.grid)).count()
        };
        let (before, after) = (marks(&|grid| grid < first.grid), marks(&|grid| grid > last.grid));
        let (from, to, all) = (first.grid + 1, last.grid + 1, view.grids.len());
        let note = format!("◄ marks: {before}   grids {from} to {to} of {all}   marks: {after} ►");
        canvas.centre(
            Rect { y: plan.area.bottom().saturating_sub(1), height: 1, ..plan.area },
            &note,
            STRONG,
        );
    }
}

fn pointer(pane: &Pane, spot: Spot) -> Option<(u16, u16, char)> {
    let nearest =
        |tracks: &[Track], cell: i64| tracks.iter().copied().min_by_key(|track| (track.cell - cell).abs());
    let (column, row) = (nearest(&pane.columns, spot.x)?, nearest(&pane.rows, spot.y)?);
    let (right, up) = (spot.x - column.cell, spot.y - row.cell);
    match (right, up) {
        (0, 0) => None,
        _ if right.abs() >= up.abs() && right > 0 => Some((pane.frame.right() - 1, row.at, '►')),
        _ if right.abs() >= up.abs() => Some((pane.frame.x, row.at, '◄')),
        (_, 1..) => Some((column.at + 1, pane.frame.y, '▲')),
        _ => Some((column.at + 1, pane.frame.bottom() - 1, '▼')),
    }
}

/// A heavy line on the rules around `cell`.
pub(super) fn draw_outline(canvas: &mut Canvas<'_>, cell: Rect) {
    let bar = "━".repeat(cell.width.into());
    canvas.write(cell.x - 1, cell.y - 1, &format!("┏{bar}┓"), FOCUS);
    canvas.write(cell.x - 1, cell.bottom(), &format!("┗{bar}┛"), FOCUS);
    for y in cell.y..cell.bottom() {
        canvas.put(cell.x - 1, y, '┃', FOCUS);
        canvas.put(cell.right(), y, '┃', FOCUS);
    }
}
