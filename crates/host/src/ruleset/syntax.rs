//! Mistakes of TOML syntax, told in words for someone who has never heard of TOML.

use noughts_core::text::excerpt;
use toml::de::{DeTable, DeValue};

use super::kind::Kind;
use crate::error::{Diagnostic, Place};

const GRAMMAR: &str = "each line is `key = value`, a [section] or a # comment, and text goes in \"quotes\"";

/// What is wrong with the line of `place`, of which the parser made this `complaint`.
pub(super) fn syntax_mistake(complaint: &str, place: Place) -> Diagnostic {
    let line = &place.source.text[place.line()];
    let point_at = |at: usize, length: usize| {
        let start = place.line().start + at;
        Place { span: start..start + length, ..place.clone() }
    };
    let uncommented = line.split(" #").next().unwrap_or(line);
    let mistake = if let Some((at, quote)) = uncommented.match_indices(['“', '”', '‘', '’', '„']).next()
        && !complaint.contains("duplicate")
    {
        let help =
            "type straight quotes (\") instead; word processors curl them, and a plain text editor does not";
        Diagnostic::new(format!("curly quotes ({quote}) cannot mark text"), help)
            .at(point_at(at, quote.len()))
    } else if let Some((at, space)) = line.match_indices(|c: char| c.is_whitespace() && !c.is_ascii()).next()
    {
        Diagnostic::new("this is a special kind of space", "delete it, and type an ordinary one")
            .at(point_at(at, space.len()))
    } else if let Some((name, value)) = line.split_once(':').filter(|_| !line.contains('=')) {
        let help = format!("write {} = {}", excerpt(name.trim()), as_toml(value.trim()));
        Diagnostic::new("a key and its value are joined by `=`, not `:`", help).at(point_at(name.len(), 1))
    } else {
        let (message, help) = in_plain_words(complaint, uncommented.trim());
        Diagnostic::new(message, help).at(place.clone())
    };
    Diagnostic { key: key_set_on_line(&place), ..mistake }
}

fn in_plain_words<'a>(complaint: &'a str, line: &str) -> (&'a str, String) {
    let (name, value) = line.split_once('=').map_or((line, ""), |(name, value)| (name.trim(), value.trim()));
    let count = |letter| line.matches(letter).count();
    if complaint.contains("duplicate") {
        ("this is written twice", "write each key and each [section] only once".into())
    } else if line.starts_with("```") {
        ("this line is not part of a ruleset", "delete it, and keep what is between the ``` lines".into())
    } else if line.starts_with("//") || line.starts_with(';') {
        ("this is not how a comment starts", "start a comment with #".into())
    } else if complaint.contains("escape") {
        ("a \\ cannot stand in double quotes", "write / in a path, or use 'single quotes'".into())
    } else if count('"') % 2 == 1 {
        ("this text has no closing quote", "put \" at both ends, on the same line".into())
    } else if count('[') > count(']') {
        ("a [ is never closed", "add the ] that goes with it".into())
    } else if !line.contains('=') {
        (
            if complaint.contains("comma") { "a comma is missing" } else { "this line cannot be read" },
            GRAMMAR.into(),
        )
    } else if name.contains(' ') {
        ("a key has no spaces in it", format!("write {}", excerpt(&name.replace(' ', "_"))))
    } else if value.is_empty() {
        ("this key has no value", "give it one, or delete the line".into())
    } else if !value.contains(['"', '\'', '{']) && value.contains(char::is_alphabetic) {
        ("this value cannot be read", format!("write {} = {}", excerpt(name), as_toml(value)))
    } else if complaint.contains("comma") {
        ("a comma is missing", "put a comma between the entries of a list".into())
    } else {
        (complaint, GRAMMAR.into())
    }
}

/// A value with the quotes that it lacks.
fn as_toml(value: &str) -> String {
    let items = value.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    match (Kind::Boolean.guess(&value.into()), items) {
        _ if DeValue::parse(value).is_ok() => excerpt(value),
        (Some(truth), _) => truth.to_string(),
        (_, Some(items)) if !items.contains('[') => {
            let items: Vec<String> = items.split(',').take(8).map(|item| as_toml(item.trim())).collect();
            format!("[{}]", items.join(", "))
        }
        _ => format!("\"{}\"", excerpt(value)),
    }
}

/// The key that a broken line was meant to set, so that nothing is judged by its stale value.
fn key_set_on_line(place: &Place) -> Option<String> {
    let (text, line) = (&place.source.text, place.line());
    let (name, _) = text[line.clone()].split_once(['=', ':'])?;
    let heading =
        text[..line.start].lines().rev().find_map(|line| line.trim().strip_prefix('[')?.split_once(']'));
    let section = heading.map(|(section, _)| format!("{}.", section.trim())).unwrap_or_default();
    Some(excerpt(&(section + name.trim())))
}

/// The line on which a bracket opens and is never closed. The parser stumbles only further down,
/// and makes nonsense of the rest of the file.
pub(super) fn unclosed_bracket(stumble: &Place) -> Option<Place> {
    let text = &stumble.source.text;
    let (mut open, mut offset) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let mut quote = None;
        for (at, letter) in line.char_indices() {
            match (quote, letter) {
                (None, '#') => break,
                (None, '"' | '\'') => quote = Some(letter),
                (Some(opening), _) if opening == letter => quote = None,
                (None, '[') => open.push(offset + at),
                (None, ']') => _ = open.pop(),
                _ => {}
            }
        }
        // A quote that is never closed hides the brackets after it, and is the mistake to report.
        quote.is_none().then_some(())?;
        offset += line.len();
    }
    let first = *open.first().filter(|&&first| first <= stumble.span.start)?;
    Some(Place { span: first..first + 1, source: stumble.source.clone() })
}

/// TOML wants `true` and `false` in lower case; people do not. Offsets are kept.
pub(super) fn with_plain_booleans(text: &str) -> String {
    let is_boolean = |word: &&mut str| ["true", "false"].iter().any(|known| word.eq_ignore_ascii_case(known));
    let mut plain = text.to_owned();
    for span in DeTable::parse_recoverable(text).1.iter().filter_map(toml::de::Error::span) {
        if let Some(word) = plain.get_mut(span).filter(is_boolean) {
            word.make_ascii_lowercase();
        }
    }
    plain
}
