//! Cutting a tagged or numbered text into its games, and those into tags, comments and words.

use super::move_text::WrittenGame;
use super::numbering::Number;

/// The games of a text, one by one.
pub(super) fn games(text: &str) -> impl Iterator<Item = WrittenGame<'_>> {
    let mut scanner = Scanner { text, rest: text };
    std::iter::from_fn(move || Some(scanner.game()).filter(|game| !game.is_empty()))
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

impl<'a> Scanner<'a> {
    /// A game ends with its result, or where the next one's tags or numbers begin. Only the last can be empty.
    fn game(&mut self) -> WrittenGame<'a> {
        let mut game = WrittenGame::at(self.offset());
        let mut has_ended = false;
        loop {
            let is_after_gap = self.rest.starts_with(is_gap);
            self.rest = self.rest.trim_start_matches(is_gap);
            let at = self.offset();
            match self.rest.chars().next() {
                None => return game,
                Some('[') if has_ended || !game.moves.is_empty() => return game,
                Some('[') => self.read_tag(&mut game),
                // As in PGN. Straight after a move, it only separates.
                Some(';') if game.is_marked && is_after_gap => self.skip_line(),
                Some(';') => self.rest = &self.rest[1..],
                Some('{') => match self.rest.split_once('}') {
                    Some((_, after)) => self.rest = after,
                    None => {
                        game.close(at, "this comment is never closed".into());
                        self.rest = "";
                    }
                },
                Some(_) => {
                    let length =
                        self.rest.find(|c| is_gap(c) || "{[;".contains(c)).unwrap_or(self.rest.len());
                    let (word, after) = self.rest.split_at(length);
                    let begins_game = Number::split(word).is_some_and(|(number, _)| number.begins_game());
                    match game.ending(word) {
                        Some(score) => {
                            game.score = game.score.or(score);
                            has_ended = true;
                        }
                        None if has_ended || (begins_game && game.is_marked && !game.moves.is_empty()) => {
                            return game;
                        }
                        None => game.add_word(word, at),
                    }
                    self.rest = after;
                }
            }
        }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn skip_line(&mut self) {
        self.rest = self.rest.split_once('\n').map_or("", |(_, after)| after);
    }

    /// Reads `[Name "value"]`.
    fn read_tag(&mut self, game: &mut WrittenGame<'a>) {
        let inside = &self.rest[1..];
        let name_length = inside.find(['"', '\n', '[', ']']).unwrap_or(inside.len());
        let (name, quoted) = inside.split_at(name_length);
        if let Some((value, after)) = quoted.strip_prefix('"').and_then(split_value) {
            game.add_tag(name, value);
            self.rest = after;
        } else {
            let at = self.offset();
            game.damage.get_or_insert_with(|| (at, "a tag such as [Black \"Ada\"] should stand here".into()));
            self.skip_line();
        }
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
