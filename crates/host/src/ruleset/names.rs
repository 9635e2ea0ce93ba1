//! Dotted names: which are sections, and what an unknown one was meant to be.

use noughts_core::text::{excerpt, list};

use super::keys::KEYS;
use super::kind::toml_text;
use crate::error::{Diagnostic, nearest};

/// The section whose keys are plugins' options.
pub(super) const OPTIONS: &str = "options";

/// Whether keys lie under this name, at any depth.
pub(super) fn is_section(path: &str) -> bool {
    path == OPTIONS || (!path.is_empty() && KEYS.iter().any(|key| within(path, key.name).is_some()))
}

/// The rest of a name that lies under a section. The top of the file is the empty section.
fn within<'a>(section: &str, name: &'a str) -> Option<&'a str> {
    if section.is_empty() { Some(name) } else { name.strip_prefix(section)?.strip_prefix('.') }
}

/// The section that a name is directly in, and its last part.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}

/// The mistake of giving a section a value.
pub(super) fn section_as_key(section: &str) -> Diagnostic {
    let example = KEYS.iter().find_map(|key| {
        let name = within(section, key.name)?;
        Some(format!(", such as {name} = {}", toml_text(&key.example)))
    });
    Diagnostic::new(
        format!("`{section}` is a section, not a key"),
        format!("write [{section}] on a line of its own, and its keys below{}", example.unwrap_or_default()),
    )
}

pub(crate) fn unknown_key(path: &str) -> Diagnostic {
    Diagnostic::new(format!("there is no key `{}`", excerpt(path)), remedy(path))
}

fn remedy(path: &str) -> String {
    let (section, name) = split(path);
    if let Some(advice) = where_it_belongs(name) {
        return advice;
    }
    let (keys, sections) = contents(section);
    if let Some(meant) = nearest(name, keys.iter().chain(&sections).copied()) {
        return format!("did you mean `{meant}`?");
    }
    let elsewhere = nearest(name, KEYS.iter().map(|key| split(key.name).1));
    if let Some(advice) = elsewhere.and_then(where_it_belongs) {
        return advice;
    }
    if keys.is_empty() {
        return "`noughts schema` lists every key".into();
    }
    format!("the keys here are {}", list(keys, "and"))
}

/// The keys that are directly in a section, and the sections that are.
fn contents(section: &str) -> (Vec<&'static str>, Vec<&'static str>) {
    let mut keys = Vec::new();
    let mut sections = Vec::new();
    for rest in KEYS.iter().filter_map(|key| within(section, key.name)) {
        match rest.split_once('.') {
            Some((inner, _)) => sections.push(inner),
            None => keys.push(rest),
        }
    }
    if section.is_empty() {
        sections.push(OPTIONS);
    }
    (keys, sections)
}

/// Where to write the key whose name ends in this, if there is one.
fn where_it_belongs(name: &str) -> Option<String> {
    let key = KEYS.iter().find(|key| split(key.name).1 == name)?;
    Some(match split(key.name).0 {
        "" => format!("write `{name}` at the top of the file, before any [section]"),
        section => format!("write `{name}` under [{section}], as the key `{}`", key.name),
    })
}
