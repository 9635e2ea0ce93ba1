//! The numbers of a list of moves. They say nothing new, and so can show that something is missing.

/// What stands between a number and its move.
const STOPS: [char; 3] = ['.', ')', '…'];

/// A number such as `12.` or `12)`. With `12...`, the same number goes on.
#[derive(Clone, Copy)]
pub(super) struct Number {
    value: usize,
    goes_on: bool,
}

impl Number {
    /// The number that a word begins with, and the rest.
    pub(super) fn split(word: &str) -> Option<(Number, &str)> {
        let (digits, stopped) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
        let rest = stopped.strip_prefix(STOPS)?.trim_start_matches(STOPS);
        let goes_on = stopped.len() - rest.len() > 1;
        Some((Number { value: digits.parse().ok()?, goes_on }, rest))
    }

    pub(super) fn begins_game(self) -> bool {
        self.value == 1 && !self.goes_on
    }
}

#[derive(Default)]
pub(super) struct Numbering {
    /// For each number so far, how many words came before it.
    starts: Vec<usize>,
}

impl Numbering {
    /// Takes a number that comes after so many words, or says what is wrong with it.
    pub(super) fn add(&mut self, number: Number, words: usize) -> Result<(), String> {
        let expected = self.starts.len() + 1;
        match number {
            Number { value, goes_on: true } if value == self.starts.len() && value > 0 => Ok(()),
            Number { value, goes_on: false } if value == expected => {
                self.starts.push(words);
                Ok(())
            }
            _ => Err(format!("`{expected}.` should stand here, so some moves may be missing")),
        }
    }

    /// The first number that has more or fewer of the words than the first one has. The last may have fewer.
    pub(super) fn first_uneven(&self, words: usize) -> Option<usize> {
        let lengths = Vec::from_iter(self.starts.windows(2).map(|pair| pair[1] - pair[0]));
        let usual = *lengths.first()?;
        let is_last_too_long = words - self.starts.last()? > usual;
        let index = lengths.iter().position(|&length| length != usual);
        index.or(is_last_too_long.then_some(lengths.len())).map(|index| index + 1)
    }
}
