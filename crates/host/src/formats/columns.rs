//! Column letters that skip i, as in Go and on pente.org.

use std::str::FromStr;

use noughts_core::Rules;
use noughts_core::text::excerpt;
use serde::Deserialize;

use crate::variant::AnyRules;

/// The side of a Go board, and its centre and last column when i is skipped.
const GO_BOARD: usize = 19;
const GO_CENTRE: &str = "k10";
const GO_LAST_COLUMN: char = 't';

/// How the columns of typed moves are lettered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Columns {
    /// With every letter, as ours are.
    #[default]
    All,
    /// With j straight after h.
    NoI,
}

impl FromStr for Columns {
    type Err = String;

    fn from_str(text: &str) -> Result<Columns, String> {
        match text.to_ascii_lowercase().as_str() {
            "all" => Ok(Columns::All),
            "no-i" => Ok(Columns::NoI),
            _ => Err("write no-i if the columns skip i, or all if they do not".into()),
        }
    }
}

impl Columns {
    /// A move in our letters, or why it cannot be one in these.
    pub fn to_ours(self, typed: &str) -> Result<String, String> {
        if self == Columns::All {
            return Ok(typed.into());
        }
        let mut ours = String::from(typed);
        for (at, letter) in column_letters(typed) {
            match letter {
                'a'..='h' => {}
                'i' => return Err(format!("These columns skip i, so there is no {}.", excerpt(typed))),
                _ => ours.replace_range(at..=at, &char::from(letter as u8 - 1).to_string()),
            }
        }
        Ok(ours)
    }
}

/// Where each column letter is in a move, and what it is in lower case: one that stands before a row's number, or alone.
fn column_letters(typed: &str) -> impl Iterator<Item = (usize, char)> {
    let names_column = move |&(at, letter): &(usize, char)| {
        letter.is_ascii_alphabetic()
            && (typed.len() == 1 || typed[at + 1..].starts_with(|next: char| next.is_ascii_digit()))
    };
    typed.char_indices().filter(names_column).map(|(at, letter)| (at, letter.to_ascii_lowercase()))
}

/// What to say of moves that were read with every letter, if they look as if they skip i.
pub(super) fn doubt_about<'a>(
    moves: impl Iterator<Item = &'a str> + Clone,
    rules: &AnyRules,
) -> Option<String> {
    let [width, height] = rules.engine().filter(|_| rules.seats() == 2)?.topology().flat_size()?;
    let uses = |wanted| moves.clone().flat_map(column_letters).any(|(_, letter)| letter == wanted);
    let opens_on_k10 = moves.clone().next()?.eq_ignore_ascii_case(GO_CENTRE);
    let sign = if uses('i') || [width, height] != [GO_BOARD; 2] {
        return None;
    } else if opens_on_k10 {
        "open on k10, which is the centre only"
    } else if uses(GO_LAST_COLUMN) {
        "use column t, which is on the board only"
    } else {
        return None;
    };
    Some(format!("these moves {sign} if the columns skip i, as on pente.org. They were read with i"))
}
