//! Mistakes of TOML syntax, told in words for someone who has never heard of TOML.
//!
//! The parser says where it stumbled. What is wrong there is worked out from the text of the file.

use std::sync::Arc;

use noughts_core::text::excerpt;
use toml::de::{DeTable, DeValue};

use super::kind::Kind;
use crate::error::{Diagnostic, Place, Source};

const GRAMMAR: &str = "each line is `key = value`, a [section] or a # comment, and text goes in \"quotes\"";
const CURLY_QUOTES: [char; 5] = ['“', '”', '‘', '’', '„'];

/// What is wrong where the parser stumbled. Its own words are shown if there are no better ones.
pub(super) fn syntax_mistake(place: Place, parsers_words: &str) -> Diagnostic {
    if is_repeated_key(&place) {
        return written_twice(place);
    }
    let mistake = wrong_character(&place).unwrap_or_else(|| {
        let (message, help) = in_plain_words(&place).unwrap_or((parsers_words, GRAMMAR.into()));
        Diagnostic::new(message, help).at(place.clone())
    });
    about_its_line(mistake, &place)
}

pub(super) fn written_twice(place: Place) -> Diagnostic {
    let mistake = Diagnostic::new("this is written twice", "write each key and each [section] only once");
    about_its_line(mistake.at(place.clone()), &place)
}

/// The line of a place, cut where the place starts.
fn halves(place: &Place) -> (&str, &str) {
    let line = place.line();
    let text = &place.source.text[line.clone()];
    text.split_at(text.floor_char_boundary(place.span.start - line.start))
}

fn without_comment(line: &str) -> &str {
    line.split(" #").next().unwrap_or(line)
}

/// A well-formed key, in a key's position, can trouble the parser only by being taken already.
fn is_repeated_key(place: &Place) -> bool {
    let (before, rest) = halves(place);
    let Some((name, after)) = rest.split_at_checked(place.span.len()) else { return false };
    let before = before.trim();
    let after = after.trim_start();
    let is_in_heading =
        before.starts_with('[') && !before.contains(['=', ',', ']']) && after.starts_with(']');
    let starts_a_key = before.is_empty() || before.ends_with(['[', '.', '{', ',']);
    let ends_a_key = after.starts_with(['=', '.']) || is_in_heading;
    if !starts_a_key || !ends_a_key || DeTable::parse(&format!("{name} = 0")).is_err() {
        return false;
    }
    let earlier = place.source.text.get(..place.span.start).unwrap_or_default();
    earlier.contains(name.trim_matches(['"', '\'']))
}

/// A character that looks right and is not.
fn wrong_character(place: &Place) -> Option<Diagnostic> {
    let line = &place.source.text[place.line()];
    let point_at = |at: usize, length: usize| {
        let start = place.line().start + at;
        Place { source: place.source.clone(), span: start..start + length }
    };
    if let Some((at, quote)) = without_comment(line).match_indices(CURLY_QUOTES).next() {
        let message = format!("curly quotes ({quote}) cannot mark text");
        let help =
            "type straight quotes (\") instead; word processors curl them, and a plain text editor does not";
        return Some(Diagnostic::new(message, help).at(point_at(at, quote.len())));
    }
    if let Some((at, space)) = line.match_indices(|c: char| c.is_whitespace() && !c.is_ascii()).next() {
        let mistake =
            Diagnostic::new("this is a special kind of space", "delete it, and type an ordinary one");
        return Some(mistake.at(point_at(at, space.len())));
    }
    let (name, value) = line.split_once(':').filter(|_| !line.contains('='))?;
    let help = format!("write {} = {}", excerpt(name.trim()), as_toml(value.trim()));
    Some(Diagnostic::new("a key and its value are joined by `=`, not `:`", help).at(point_at(name.len(), 1)))
}

/// The cause and the remedy, if the mistake is a usual one.
fn in_plain_words(place: &Place) -> Option<(&'static str, String)> {
    let line = without_comment(&place.source.text[place.line()]).trim();
    let (name, value) = line.split_once('=').map_or((line, ""), |(name, value)| (name.trim(), value.trim()));
    let is_assignment = line.contains('=');
    let count = |letter| line.matches(letter).count();
    let lacks_quotes = !value.contains(['"', '\'', '{']) && value.contains(char::is_alphabetic);
    Some(if line.starts_with("```") {
        ("this line is not part of a ruleset", "delete it, and keep what is between the ``` lines".into())
    } else if line.starts_with("//") || line.starts_with(';') {
        ("this is not how a comment starts", "start a comment with #".into())
    } else if is_bad_escape(place) {
        ("a \\ cannot stand in double quotes", "write / in a path, or use 'single quotes'".into())
    } else if count('"') % 2 == 1 {
        ("this text has no closing quote", "put \" at both ends, on the same line".into())
    } else if !lacks_quotes && let Some(words) = comma_mistake(place) {
        words
    } else if count('[') > count(']') {
        ("a [ is never closed", "add the ] that goes with it".into())
    } else if !is_assignment {
        ("this line cannot be read", GRAMMAR.into())
    } else if name.contains(' ') {
        ("a key has no spaces in it", format!("write {}", excerpt(&name.replace(' ', "_"))))
    } else if value.is_empty() {
        ("this key has no value", "give it one, or delete the line".into())
    } else if lacks_quotes {
        ("this value cannot be read", format!("write {} = {}", excerpt(name), as_toml(value)))
    } else {
        return None;
    })
}

/// Whether the parser stumbled between double quotes, after a backslash.
fn is_bad_escape(place: &Place) -> bool {
    let (before, after) = halves(place);
    let before = before.replace("\\\\", "").replace("\\\"", "");
    let is_in_quotes = before.matches('"').count() % 2 == 1 && after.contains('"');
    let quoted_so_far = before.rsplit('"').next().unwrap_or_default();
    is_in_quotes && quoted_so_far.contains('\\')
}

/// A comma too few or too many, between the entries of a list or of a table in braces.
fn comma_mistake(place: &Place) -> Option<(&'static str, String)> {
    let earlier = place.source.text.get(..place.span.start)?;
    let open = open_brackets(earlier)?;
    let innermost = open.last()?;
    let is_in_heading =
        place.line().start <= innermost.offset && !halves(place).0.contains('=') && open.len() == 1;
    if is_in_heading {
        return None;
    }
    let previous = earlier.trim_end().chars().next_back()?;
    let next = halves(place).1.trim_start().chars().next()?;
    let ends_a_value = previous.is_alphanumeric() || matches!(previous, '"' | '\'' | ']' | '}');
    let starts_a_value = next.is_alphanumeric() || matches!(next, '"' | '\'' | '[' | '{');
    if ends_a_value && starts_a_value {
        Some(("a comma is missing", "put a comma between the entries of a list".into()))
    } else if next == ',' && matches!(previous, ',' | '[' | '{') {
        Some(("there is a comma too many", "delete it".into()))
    } else {
        None
    }
}

/// A value with the quotes that it lacks.
fn as_toml(value: &str) -> String {
    const MOST_ITEMS_SHOWN: usize = 8;
    if DeValue::parse(value).is_ok() {
        return excerpt(value);
    }
    if let Some(truth) = Kind::Boolean.guess(&value.into()) {
        return truth.to_string();
    }
    match value.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
        Some(items) if !items.contains('[') => {
            let items = items.split(',').take(MOST_ITEMS_SHOWN).map(|item| as_toml(item.trim()));
            format!("[{}]", items.collect::<Vec<_>>().join(", "))
        }
        _ => format!("\"{}\"", excerpt(value)),
    }
}

/// Names the key that a broken line was meant to set, so that nothing is judged by its stale value.
fn about_its_line(mistake: Diagnostic, place: &Place) -> Diagnostic {
    let text = &place.source.text;
    let line = place.line();
    let Some((name, _)) = text[line.clone()].split_once(['=', ':']) else { return mistake };
    let heading =
        text[..line.start].lines().rev().find_map(|line| line.trim().strip_prefix('[')?.split_once(']'));
    let section = heading.map(|(section, _)| format!("{}.", section.trim())).unwrap_or_default();
    mistake.about(&excerpt(&(section + name.trim())))
}

/// A `[` that is never closed, before the offset at which the parser last stumbled. It stumbles
/// only further down, and makes nonsense of the rest of the file.
pub(super) fn unclosed_bracket(source: &Arc<Source>, last_stumble: usize) -> Option<Diagnostic> {
    let open = open_brackets(&source.text)?;
    let first = open.iter().find(|bracket| bracket.letter == '[')?;
    if first.offset > last_stumble {
        return None;
    }
    let place = Place { source: source.clone(), span: first.offset..first.offset + 1 };
    let mistake = Diagnostic::new("a [ is never closed", "add the ] that goes with it");
    Some(about_its_line(mistake.at(place.clone()), &place))
}

struct Bracket {
    letter: char,
    offset: usize,
}

/// Each `[` and `{` that is still open at the end of a text, outermost first. `None` if a quote is
/// never closed: that hides the brackets after it, and is the mistake to report.
fn open_brackets(text: &str) -> Option<Vec<Bracket>> {
    let mut open = Vec::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let mut quote = None;
        for (at, letter) in line.char_indices() {
            match (quote, letter) {
                (None, '#') => break,
                (None, '"' | '\'') => quote = Some(letter),
                (Some(opening), _) if opening == letter => quote = None,
                (None, '[' | '{') => open.push(Bracket { letter, offset: line_start + at }),
                (None, ']') => close_list(&mut open),
                (None, '}') => _ = open.pop_if(|bracket| bracket.letter == '{'),
                _ => {}
            }
        }
        if quote.is_some() {
            return None;
        }
        line_start += line.len();
    }
    Some(open)
}

/// Closes the innermost `[`, and any `{` that was left open inside it.
fn close_list(open: &mut Vec<Bracket>) {
    while open.pop().is_some_and(|bracket| bracket.letter != '[') {}
}

/// TOML wants `true` and `false` in lower case; people do not. Offsets are kept.
pub(super) fn with_plain_booleans(text: &str) -> String {
    let (_, errors) = DeTable::parse_recoverable(text);
    let mut plain = text.to_owned();
    for span in errors.iter().filter_map(toml::de::Error::span) {
        if let Some(word) = plain.get_mut(span)
            && (word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false"))
        {
            word.make_ascii_lowercase();
        }
    }
    plain
}
