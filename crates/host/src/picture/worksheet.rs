//! Puzzles to print, with their answers on a page of their own.

use std::collections::BTreeMap;

use maud::html;
use noughts_core::picture::Picture;

use super::drawing::Drawing;
use super::sheet::{SHEET_STYLE, boards_across, html_page, is_printable};
use super::windows;
use crate::Variant;

/// One puzzle, in words and a picture.
pub struct Exercise {
    /// What to do.
    pub task: String,
    /// The position.
    pub picture: Picture,
    /// The winning move, and what follows it.
    pub answer: String,
}

/// One self-contained HTML page.
pub fn worksheet(variant: &Variant, exercises: &[Exercise]) -> String {
    let drawings =
        exercises.iter().map(|each| Drawing::new(&each.picture, windows(&each.picture)).on_paper());
    let drawings = Vec::from_iter(drawings);
    // A puzzle takes one mark, so its board can be smaller than one for a whole game.
    let across = drawings.iter().map(boards_across).min().unwrap_or(1).max(2);
    let title = format!("{} puzzles", variant.name());
    let rules = variant.explain_simply();
    let body = html! {
        h1 { (title) }
        @if let Some(whole) = rules.sections.last() { p { (whole.sentences.join(" ")) } }
        p { "In each puzzle, one move wins soonest, whatever the other side does. Mark it." }
        div class={ "boards exercises across-" (across) } {
            @for (index, (exercise, drawing)) in exercises.iter().zip(&drawings).enumerate() {
                figure {
                    figcaption { strong { (index + 1) ". " } (exercise.task) " " (exercise.picture.status) }
                    @if is_printable(drawing) {
                        (drawing.draw(&BTreeMap::new()))
                    } @else {
                        p { "This board is too large to print." }
                    }
                }
            }
        }
        section.answers {
            h2 { "Answers" }
            ol { @for exercise in exercises { li { (exercise.answer) } } }
        }
    };
    html_page(&title, SHEET_STYLE, &body)
}
