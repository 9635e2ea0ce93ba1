//! The syntax of every tagged or numbered list of moves: `[Name "value"]`, `1. h8 h9`, `{a comment}`, `1-0`.

use super::move_string::split_cell;
use super::transcript::{Colour, Score};

/// What may join the letters and digits of a move.
const SIGNS: &str = "-=:,+()";
/// Moves that have neither a digit nor a sign.
const PLAIN_MOVES: [&str; 2] = ["swap", "pass"];

/// One game, in the words of whoever wrote it down.
#[derive(Default)]
pub(super) struct WrittenGame<'a> {
    tags: Vec<(&'a str, &'a str)>,
    pub(super) words: Vec<Word<'a>>,
    /// What stood after the moves.
    pub(super) score: Option<Score>,
    /// It has tags or numbers, and so is surely a game.
    pub(super) is_marked: bool,
    /// Where the reading had to stop, and why.
    pub(super) damage: Option<(usize, &'static str)>,
}

#[derive(Clone, Copy)]
pub(super) enum Word<'a> {
    /// Presumably a move, and its offset.
    Move(&'a str, usize),
    /// A player picks this colour, where others would place a mark.
    Picks(Colour),
    /// `--`, which fills a place in the numbering.
    Blank,
}

impl WrittenGame<'_> {
    /// The value of the first of these tags that has one.
    pub(super) fn tag(&self, names: &[&str]) -> Option<&str> {
        let value_of = |name: &&str| self.tags.iter().find(|(tag, _)| is_same_words(tag, name));
        let values = names.iter().filter_map(value_of).map(|(_, value)| value.trim());
        values.into_iter().find(|value| !value.is_empty())
    }

    fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.words.is_empty() && self.damage.is_none()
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

/// The games of a text, one by one.
pub(super) fn games(text: &str) -> impl Iterator<Item = WrittenGame<'_>> {
    let mut scanner = Scanner { text, rest: text };
    std::iter::from_fn(move || {
        while !scanner.rest.is_empty() {
            let game = scanner.game();
            if !game.is_empty() {
                return Some(game);
            }
        }
        None
    })
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '\u{feff}')
}

impl<'a> Scanner<'a> {
    /// A game ends with its result, or where the next one's tags begin.
    fn game(&mut self) -> WrittenGame<'a> {
        let mut game = WrittenGame::default();
        let mut has_ended = false;
        loop {
            self.rest = self.rest.trim_start_matches(is_gap);
            let at = self.text.len() - self.rest.len();
            match self.rest.chars().next() {
                None => return game,
                Some('[') if has_ended || !game.words.is_empty() => return game,
                Some('[') => match self.tag() {
                    Some(tag) => {
                        game.tags.push(tag);
                        game.is_marked = true;
                    }
                    None => {
                        game.damage =
                            game.damage.or(Some((at, "a tag such as [Black \"Ada\"] should stand here")))
                    }
                },
                Some('{') => match self.rest.split_once('}') {
                    Some((_, after)) => self.rest = after,
                    None => {
                        game.damage = Some((at, "this comment is never closed"));
                        self.rest = "";
                    }
                },
                Some(_) => {
                    let length =
                        self.rest.find(|c| is_gap(c) || c == '{' || c == '[').unwrap_or(self.rest.len());
                    let (word, after) = self.rest.split_at(length);
                    match ending(word) {
                        Some(score) => {
                            game.score = game.score.or(score);
                            has_ended = true;
                        }
                        None if has_ended => return game,
                        None => add_word(&mut game, word, at),
                    }
                    self.rest = after;
                }
            }
        }
    }

    /// Reads `[Name "value"]`. If this is no tag, it skips the line.
    fn tag(&mut self) -> Option<(&'a str, &'a str)> {
        let inside = &self.rest[1..];
        let name_length = inside.find(['"', '\n', '[', ']']).unwrap_or(inside.len());
        let (name, quoted) = inside.split_at(name_length);
        if let Some((value, after)) = quoted.strip_prefix('"').and_then(split_value) {
            self.rest = after;
            return Some((name, value));
        }
        self.rest = self.rest.split_once('\n').map_or("", |(_, after)| after);
        None
    }
}

/// A tag's value, and what follows its `"]`. Real names hold quotes and brackets with no escape.
fn split_value(text: &str) -> Option<(&str, &str)> {
    for (at, sign) in text.match_indices(['"', '\n']) {
        if sign == "\n" {
            break;
        } else if let Some(after) = text[at + 1..].trim_start_matches([' ', '\t']).strip_prefix(']') {
            return Some((&text[..at], after));
        }
    }
    None
}

/// Whether a word ends a game, and with what result if it gives one.
fn ending(word: &str) -> Option<Option<Score>> {
    let says_nothing =
        ["*", "?", "resign", "resigns", "forfeit"].iter().any(|other| word.eq_ignore_ascii_case(other));
    if says_nothing { Some(None) } else { Score::parse(word).map(Some) }
}

fn add_word<'a>(game: &mut WrittenGame<'a>, word: &'a str, at: usize) {
    let unnumbered = without_number(word);
    game.is_marked |= unnumbered.len() < word.len();
    let trimmed = unnumbered.trim_start_matches(',');
    let mut at = at + word.len() - trimmed.len();
    let trimmed = trimmed.trim_end_matches(',');
    if is_point(trimmed) {
        return game.words.push(Word::Move(trimmed, at));
    }
    for part in trimmed.split(',') {
        match part.to_ascii_lowercase().as_str() {
            "" => {}
            "--" => game.words.push(Word::Blank),
            "black" => game.words.push(Word::Picks(Colour::Black)),
            "white" => game.words.push(Word::Picks(Colour::White)),
            _ => add_moves(game, part, at),
        }
        at += part.len() + 1;
    }
}

/// What follows `12.`, `12...` or `12)`.
fn without_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.len() < word.len() && after_digits.starts_with(['.', ')', '…']);
    if is_numbered { after_digits.trim_start_matches(['.', ')', '…']) } else { word }
}

/// Such as `-3,2`, whose comma separates nothing.
fn is_point(word: &str) -> bool {
    let point = word.trim_start_matches('(').trim_end_matches(')').split_once(',');
    point.is_some_and(|(x, y)| x.parse::<i64>().is_ok() && y.parse::<i64>().is_ok())
}

/// Takes apart cells that are run together. Marks of approval, as in `h8!`, are no part of a move.
fn add_moves<'a>(game: &mut WrittenGame<'a>, word: &'a str, mut at: usize) {
    let bare = word.trim_end_matches(['!', '?']);
    let mut rest = if game.is_marked && !bare.is_empty() { bare } else { word };
    while let Some((cell, after)) = split_cell(rest)
        && after.starts_with(|c: char| c.is_ascii_alphabetic())
    {
        game.words.push(Word::Move(cell, at));
        at += cell.len();
        rest = after;
    }
    game.words.push(Word::Move(rest, at));
}
