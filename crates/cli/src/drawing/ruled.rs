//! A board of squares as plain text: rows and columns, with rules between the sub-boards.

use std::iter::repeat_n;

use noughts_core::picture::{Layout, Picture, Place, Window};
use unicode_width::UnicodeWidthStr;

use super::{CellTexts, push_spaces, row_label_width, text_at};

/// A board no larger than this is drawn as children draw it, with a rule between all its cells.
const SMALL: i64 = 4;

/// The lines of one board, without its title. `cell_width` is that of the widest cell's text.
pub(super) fn draw_ruled(
    picture: &Picture,
    board: usize,
    window: &Window,
    cell_width: usize,
    texts: &CellTexts,
) -> Vec<String> {
    let layout = picture.layout(board);
    let Window { columns, rows } = window;
    let width = columns.clone().map(|x| layout.columns.label(x).width() + 1).fold(cell_width, usize::max);
    let margin = row_label_width(layout, window);
    let [box_width, box_height] = box_size(layout, window);
    let across = |label: &str, divider: char, push_column: &dyn Fn(&mut String, i64)| {
        let mut line = String::with_capacity(margin + (width + 1) * columns.clone().count() + 1);
        push_spaces(&mut line, margin - label.width());
        line.extend([label, " "]);
        for x in columns.clone() {
            if starts_box(x, box_width) {
                line.push(divider);
            }
            push_column(&mut line, x);
        }
        line
    };

    let mut lines = Vec::new();
    for y in rows.clone().rev() {
        let push_cell =
            |line: &mut String, x| push_centred(line, text_at(texts, Place { board, x, y }), width);
        lines.push(across(&layout.rows.label(y), '|', &push_cell));
        if starts_box(y, box_height) {
            lines.push(across("", '+', &|line, _| line.extend(repeat_n('-', width))));
        }
    }
    lines.push(across("", ' ', &|line, x| push_centred(line, &layout.columns.label(x), width)));
    lines
}

/// How many columns, and how many rows, lie between one rule and the next.
fn box_size(layout: &Layout, window: &Window) -> [Option<i64>; 2] {
    match layout.boxes {
        _ if layout.is_unbounded() => [None; 2],
        Some(size) => size.map(|cells| Some(cells.into())),
        None if window.columns.end <= SMALL && window.rows.end <= SMALL => [Some(1); 2],
        None => [None; 2],
    }
}

fn starts_box(index: i64, box_size: Option<i64>) -> bool {
    index > 0 && box_size.and_then(|size| index.checked_rem(size)) == Some(0)
}

fn push_centred(line: &mut String, text: &str, width: usize) {
    let spare = width.saturating_sub(text.width());
    push_spaces(line, spare / 2);
    line.push_str(text);
    push_spaces(line, spare - spare / 2);
}
