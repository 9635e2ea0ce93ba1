//! One ruleset file, read into entries that remember where they were written.

use std::ops::Range;
use std::sync::Arc;

use noughts_core::text::{excerpt, list};
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::entry::Entry;
use super::keys::{FORMAT, KEYS, key, toml_text};
use super::kind::Kind;
use super::syntax::{syntax_mistake, unclosed_bracket, with_plain_booleans};
use crate::error::{Diagnostic, Error, Place, Source, nearest};
use crate::files::{Location, decode_strictly};

/// The largest ruleset file, in bytes.
pub(crate) const LARGEST_RULESET: usize = 256 << 10;
/// A file with more broken lines than this is not a ruleset at all.
const MOST_BROKEN_LINES: usize = 100;
/// More than any ruleset can use, even one that sets every option of the most plugins twice.
const MOST_KEYS: usize = 4000;

/// What could be read from a file, and the mistakes in the rest.
#[derive(Debug, Default)]
pub(crate) struct RulesetFile {
    pub(crate) entries: Vec<Entry>,
    pub(crate) mistakes: Vec<Diagnostic>,
    /// Some of the file could not be understood, so the rules as a whole cannot be judged.
    pub(crate) is_partial: bool,
    /// The lines with a mistake of syntax. Nothing else on them is judged.
    broken_lines: Vec<Range<usize>>,
}

impl RulesetFile {
    pub(crate) fn read(location: &Location) -> Result<RulesetFile, Error> {
        let bytes = location.read(LARGEST_RULESET)?;
        let source = decode_strictly(&location.label(), &bytes)?;
        Ok(RulesetFile::parse(source))
    }

    pub(crate) fn parse(source: Arc<Source>) -> RulesetFile {
        let mut file = RulesetFile::default();
        let text = with_plain_booleans(&source.text);
        let (table, errors) = DeTable::parse_recoverable(&text);
        if count_keys(table.get_ref()) > MOST_KEYS {
            let message = format!("{} has over {MOST_KEYS} keys", source.name);
            let mistakes =
                vec![Diagnostic::new(message, "no ruleset needs so many; check that this is the right file")];
            return RulesetFile { mistakes, is_partial: true, ..file };
        }
        let place =
            |error: &toml::de::Error| Place { source: source.clone(), span: error.span().unwrap_or(0..0) };
        let unclosed = errors.iter().map(place).max_by_key(|place| place.span.start);
        let unclosed = unclosed.as_ref().and_then(unclosed_bracket);
        let readable = unclosed.as_ref().map_or(usize::MAX, |bracket| bracket.line().start);
        for error in &errors {
            let place = place(error);
            if file.broken_lines.len() < MOST_BROKEN_LINES && !file.is_on_broken_line(place.span.start) {
                file.broken_lines.push(place.line());
                file.mistakes.push(syntax_mistake(error.message(), place));
            }
        }
        file.read_table(&source, "", table.get_ref());
        let start = |mistake: &Diagnostic| mistake.place.as_ref().map_or(0, |place| place.span.start);
        file.mistakes.retain(|mistake| start(mistake) < readable);
        file.mistakes.sort_by_key(start);
        file.mistakes.extend(unclosed.map(|bracket| syntax_mistake("", bracket)));
        file.is_partial = readable != usize::MAX;
        // A newer format may have newer keys, which are not mistakes.
        let format = table.get_ref().iter().find(|(name, _)| name.get_ref() == "format");
        if format.and_then(|(_, value)| to_json(value).as_i64()).is_some_and(|format| format > FORMAT) {
            file.mistakes.retain(|mistake| mistake.key.as_deref() == Some("format"));
            file.is_partial = true;
        }
        file
    }

    /// A `KEY=VALUE` from the command line, where text needs no quotes.
    pub(crate) fn from_assignment(assignment: &str) -> RulesetFile {
        let Some((name, value)) = assignment.split_once('=').map(|(name, value)| (name.trim(), value.trim()))
        else {
            let message = format!("`--set {}` has no value", excerpt(assignment));
            let mistakes = vec![Diagnostic::new(message, "write KEY=VALUE, as in --set line.length=4")];
            return RulesetFile { mistakes, ..RulesetFile::default() };
        };
        let wants_text = key(name).is_some_and(|key| matches!(key.kind, Kind::Text));
        let is_toml = DeValue::parse(value).is_ok_and(|parsed| !wants_text || parsed.get_ref().is_str());
        let bare = value.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(value);
        let value = if is_toml { value.into() } else { toml_text(&bare.into()) };
        RulesetFile::parse(Arc::new(Source { name: "--set".into(), text: format!("{name} = {value}") }))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key && !entry.value.is_null())
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.value.as_str().filter(|text| !text.is_empty())
    }

    /// Empty if the key is not set.
    pub(crate) fn list(&self, key: &str) -> &[Value] {
        self.get(key).and_then(|entry| entry.value.as_array()).map_or(&[], Vec::as_slice)
    }

    fn is_on_broken_line(&self, offset: usize) -> bool {
        self.broken_lines.iter().any(|line| (line.start..=line.end).contains(&offset))
    }

    fn read_table(&mut self, source: &Arc<Source>, prefix: &str, table: &DeTable<'_>) {
        for (name, value) in table {
            let path = format!("{prefix}{}", name.get_ref());
            let place = |span: Range<usize>| Place { source: source.clone(), span };
            let is_section = path == "options" || KEYS.iter().any(|key| section_of(key.name) == Some(&path));
            if let (true, DeValue::Table(inner)) = (is_section, value.get_ref()) {
                self.read_table(source, &format!("{path}."), inner);
                continue;
            }
            if self.is_on_broken_line(name.span().start) {
                continue;
            }
            let entry = Entry { key: path.clone(), value: to_json(value), place: Some(place(value.span())) };
            match key(&path) {
                // As `"a.b" = 1` and `a.b = 2` are different keys to TOML.
                _ if self.entries.iter().any(|earlier| earlier.key == path) => {
                    self.mistakes.push(syntax_mistake("duplicate key", place(name.span())));
                }
                Some(key) => match entry.checked(key) {
                    Ok(entry) => self.entries.push(entry),
                    Err(mistake) => self.mistakes.push(*mistake),
                },
                None if prefix == "options." => self.entries.push(entry),
                None => {
                    self.mistakes.push(unknown_key(&path, is_section).at(place(name.span())).about(&path))
                }
            }
        }
    }
}

fn count_keys(table: &DeTable<'_>) -> usize {
    fn within(value: &Spanned<DeValue<'_>>) -> usize {
        match value.get_ref() {
            DeValue::Table(table) => count_keys(table),
            DeValue::Array(items) => items.iter().map(within).sum(),
            _ => 0,
        }
    }
    table.values().map(|value| 1 + within(value)).sum()
}

fn section_of(key: &str) -> Option<&str> {
    key.split_once('.').map(|(section, _)| section)
}

fn last_part(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

pub(crate) fn unknown_key(path: &str, is_section: bool) -> Diagnostic {
    let names = || KEYS.iter().map(|key| key.name);
    if is_section {
        let example = KEYS.iter().find(|key| section_of(key.name) == Some(path));
        let example =
            example.map(|key| format!(", such as {} = {}", last_part(key.name), toml_text(&key.example)));
        return Diagnostic::new(
            format!("`{path}` is a section, not a key"),
            format!("write [{path}] on a line of its own, and its keys below{}", example.unwrap_or_default()),
        );
    }
    let siblings: Vec<&str> =
        names().filter(|name| section_of(name) == section_of(path)).map(last_part).collect();
    let sections = names().filter_map(section_of).chain(["options"]).filter(|_| section_of(path).is_none());
    let elsewhere = |part: &str| {
        names().find(|name| last_part(name) == part).map(|name| match section_of(name) {
            Some(section) => format!("write `{part}` under [{section}], as the key `{name}`"),
            None => format!("write `{part}` at the top of the file, before any [section]"),
        })
    };
    let help = elsewhere(last_part(path))
        .or_else(|| {
            Some(format!(
                "did you mean `{}`?",
                nearest(last_part(path), siblings.iter().copied().chain(sections))?
            ))
        })
        .or_else(|| elsewhere(nearest(last_part(path), names().map(last_part))?))
        .unwrap_or_else(|| format!("the keys here are {}", list(&siblings, "and")));
    Diagnostic::new(format!("there is no key `{}`", excerpt(path)), help)
}

fn to_json(value: &Spanned<DeValue<'_>>) -> Value {
    match value.get_ref() {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).unwrap_or(i64::MAX).into()
        }
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Array(items) => items.iter().map(to_json).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(name, value)| (name.get_ref().to_string(), to_json(value))).collect()
        }
        // No key takes these, so any stand-in that no kind accepts will do.
        DeValue::Float(_) | DeValue::Datetime(_) => 0.5.into(),
    }
}
