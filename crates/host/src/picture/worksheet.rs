//! Puzzles to print, with their answers on a page of their own.

use std::collections::BTreeMap;

use maud::{Markup, html};
use noughts_core::picture::Picture;

use super::drawing::Drawing;
use super::sheet::{SHEET_STYLE, boards_across, html_page, is_printable};
use super::windows;
use crate::Variant;

/// One puzzle, in words and a drawing.
pub struct Exercise {
    figure: Markup,
    caption: String,
    /// How many boards of its size fit across a page.
    across: i64,
    answer: String,
}

impl Exercise {
    /// The position is drawn at once, since many pictures of a large board would fill the memory.
    pub fn new(task: &str, picture: &Picture, answer: String) -> Exercise {
        let drawing = Drawing::new(picture, windows(picture)).on_paper();
        let figure = if is_printable(&drawing) {
            drawing.draw(&BTreeMap::new())
        } else {
            html! { p { "This board is too large to print." } }
        };
        Exercise {
            figure,
            caption: format!("{task} {}", picture.status),
            across: boards_across(&drawing),
            answer,
        }
    }
}

/// One self-contained HTML page.
pub fn worksheet(variant: &Variant, exercises: &[Exercise]) -> String {
    // A puzzle takes one mark, so its board can be smaller than one for a whole game.
    let across = exercises.iter().map(|exercise| exercise.across).min().unwrap_or(1).max(2);
    let title = format!("{} puzzles", variant.name());
    let rules = variant.explain_simply();
    let body = html! {
        h1 { (title) }
        @if let Some(whole) = rules.sections.last() { p { (whole.sentences.join(" ")) } }
        p { "In each puzzle, one move wins soonest, whatever the other side does. Mark it. Any ring shows the last move." }
        div class={ "boards exercises across-" (across) } {
            @for (index, exercise) in exercises.iter().enumerate() {
                figure {
                    figcaption { strong { (index + 1) ". " } (exercise.caption) }
                    (exercise.figure)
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
