//! The words of one tagged or numbered game: `[Name "value"]`, `1. h8 h9`, `{a comment}`, `1-0`.

use super::move_string::split_cell;
use super::numbering::{Number, Numbering};
use super::transcript::{Colour, MOST_MOVES, Score, too_many_moves};

/// What may join the letters and digits of a move.
const SIGNS: &str = "-=:,+()";
/// Moves that have neither a digit nor a sign.
const PLAIN_MOVES: [&str; 2] = ["swap", "pass"];
/// These end a game, and do not say who won.
const OTHER_ENDINGS: [&str; 5] = ["*", "0-0", "resign", "resigns", "forfeit"];
/// So does this, after tags. Elsewhere it doubts a move.
const UNKNOWN_RESULT: &str = "?";
/// In Swap2, a colour is picked after so many marks.
const PICKING_POINTS: [usize; 2] = [3, 5];
/// Fills the place in the numbering that a pick leaves empty.
const BLANK: &str = "--";

/// One game, in the words of whoever wrote it down.
#[derive(Default)]
pub(super) struct WrittenGame<'a> {
    /// The offset at which it begins.
    pub(super) at: usize,
    tags: Vec<(&'a str, &'a str)>,
    /// Every word that is presumably a move, and its offset.
    pub(super) moves: Vec<(&'a str, usize)>,
    /// After so many moves, a player picked this colour.
    pub(super) pick: Option<(usize, Colour)>,
    /// What stood after the moves.
    pub(super) score: Option<Score>,
    /// It has tags or numbers, and so is surely a game.
    pub(super) is_marked: bool,
    /// What is wrong with it, and where.
    pub(super) damage: Option<(usize, String)>,
    numbering: Numbering,
    /// The words that the numbers count: moves, picks and blanks.
    words: usize,
    /// How many moves they may come to, if each digit is one.
    size: usize,
    /// The damage is such that no later move can be trusted.
    is_closed: bool,
}

impl<'a> WrittenGame<'a> {
    pub(super) fn at(at: usize) -> WrittenGame<'a> {
        WrittenGame { at, ..WrittenGame::default() }
    }

    pub(super) fn add_tag(&mut self, name: &'a str, value: &'a str) {
        self.tags.push((name, value));
        self.is_marked = true;
    }

    /// The value of the first of these tags that has one.
    pub(super) fn tag(&self, names: &[&str]) -> Option<&str> {
        let value_of = |name: &&str| self.tags.iter().find(|(tag, _)| is_same_words(tag, name));
        let mut values = names.iter().filter_map(value_of).map(|(_, value)| value.trim());
        values.find(|value| !value.is_empty())
    }

    /// The first number that has more or fewer moves than the others.
    pub(super) fn uneven_number(&self) -> Option<usize> {
        self.numbering.first_uneven(self.words)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.moves.is_empty() && self.damage.is_none()
    }

    pub(super) fn close(&mut self, at: usize, cause: String) {
        self.damage.get_or_insert((at, cause));
        self.is_closed = true;
    }

    /// Whether a word ends the game, and with what result if it gives one.
    pub(super) fn ending(&self, word: &str) -> Option<Option<Score>> {
        let says_nothing = OTHER_ENDINGS.iter().any(|other| word.eq_ignore_ascii_case(other))
            || word == UNKNOWN_RESULT && !self.tags.is_empty();
        let ending = if says_nothing { Some(None) } else { Score::parse(word).map(Some) };
        ending.filter(|_| !self.is_empty())
    }

    pub(super) fn add_word(&mut self, word: &'a str, at: usize) {
        let mut rest = word;
        if let Some((number, after)) = Number::split(word).filter(|_| !self.is_closed) {
            self.is_marked = true;
            rest = after;
            if let Err(cause) = self.numbering.add(number, self.words) {
                self.close(at, cause);
            }
        }
        rest = rest.trim_start_matches(',');
        let mut at = at + word.len() - rest.len();
        rest = rest.trim_end_matches(',');
        if is_point(rest) {
            return self.add_move(rest, at);
        }
        for part in rest.split(',') {
            self.add_part(part, at);
            at += part.len() + 1;
        }
    }

    fn add_part(&mut self, word: &'a str, mut at: usize) {
        let count = self.moves.len();
        let may_pick = self.is_marked && self.pick.is_none() && PICKING_POINTS.contains(&count);
        if let Some(colour) = Colour::named(word).filter(|_| may_pick) {
            self.pick = Some((count, colour));
            self.words += 1;
            return;
        } else if word == BLANK && self.pick.is_some_and(|(after, _)| after == count) {
            self.words += 1;
            return;
        }
        // Marks of approval, as in `h8!`, are no part of a move.
        let mut rest = if self.is_marked { word.trim_end_matches(['!', '?']) } else { word };
        // Nor is the full stop of a sentence.
        if split_cell(rest).is_some() {
            rest = rest.trim_end_matches('.');
        }
        while let Some((cell, after)) = split_cell(rest)
            && after.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            self.add_move(cell, at);
            at += cell.len();
            rest = after;
        }
        if !rest.is_empty() {
            self.add_move(rest, at);
        }
    }

    fn add_move(&mut self, word: &'a str, at: usize) {
        if self.is_closed {
            return;
        }
        self.size += if word.bytes().all(|byte| byte.is_ascii_digit()) { word.len() } else { 1 };
        if self.size > MOST_MOVES {
            return self.close(at, too_many_moves());
        }
        self.moves.push((word, at));
        self.words += 1;
    }
}

fn is_same_words(one: &str, other: &str) -> bool {
    let letters = |text| str::chars(text).filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase());
    letters(one).eq(letters(other))
}

/// Whether a word could be a move of some game. Anything else is damage.
pub(super) fn could_be_move(word: &str) -> bool {
    let is_spelt_so = word.chars().all(|c| c.is_ascii_alphanumeric() || SIGNS.contains(c));
    let has_place = word.contains(|c: char| c.is_ascii_digit() || c == '=');
    is_spelt_so && has_place || PLAIN_MOVES.iter().any(|plain| word.eq_ignore_ascii_case(plain))
}

/// Such as `-3,2`, whose comma separates nothing.
fn is_point(word: &str) -> bool {
    let point = word.trim_start_matches('(').trim_end_matches(')').split_once(',');
    point.is_some_and(|(x, y)| x.parse::<i64>().is_ok() && y.parse::<i64>().is_ok())
}
