//! Small helpers for sentences.

use std::fmt::Display;
use std::time::Duration;

/// Removes whatever could steer a terminal or reorder text, and turns line breaks into spaces.
pub fn clean(text: &str) -> String {
    let steers = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|&c| !steers(c)).collect()
}

/// Someone's input, made safe and short enough to quote back.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut short = clean(&text.chars().take(LONGEST).collect::<String>());
    if text.chars().nth(LONGEST).is_some() {
        short.push_str("...");
    }
    short
}

/// `a, b and c`, with `conjunction` in place of "and".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// As [`list`], with a comma before the conjunction, for items that have an "and" or an "or" of their own.
pub(crate) fn long_list(items: &[String], conjunction: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{}, {conjunction} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

/// A small number as a word.
pub fn number(count: usize) -> String {
    const WORDS: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(count).map_or_else(|| count.to_string(), |word| (*word).to_owned())
}

/// `first`, `second`, `11th`.
#[doc(hidden)]
pub fn ordinal(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    let suffix = match (count % 100, count % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    WORDS.get(count.wrapping_sub(1)).map_or_else(|| format!("{count}{suffix}"), |word| (*word).to_owned())
}

/// `a 3×3`, `an 8×8`: a text that starts with a number below 11,000, after its article.
pub(crate) fn with_article(text: &str) -> String {
    let digits = text.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
    let starts_with_vowel = digits.starts_with('8') || matches!(digits, "11" | "18");
    format!("{} {text}", if starts_with_vowel { "an" } else { "a" })
}

/// `one mark`, `two marks`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// `two minutes`, `90 seconds`.
#[doc(hidden)]
pub fn length_of_time(time: Duration) -> String {
    let seconds = time.as_secs() as usize;
    if seconds.is_multiple_of(60) { counted(seconds / 60, "minute") } else { counted(seconds, "second") }
}

/// The text with its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    let mut capitalised = String::with_capacity(text.len());
    capitalised.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    capitalised + letters.as_str()
}
