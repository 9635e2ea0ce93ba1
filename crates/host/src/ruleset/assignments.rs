//! `KEY=VALUE`, as `--set` takes it.

use serde_json::json;
use toml::de::DeValue;

use super::keys::key;
use super::kind::{Kind, toml_text};

/// An assignment as a line of a ruleset. On the command line, text needs no quotes.
pub(super) fn as_toml_line(assignment: &str) -> Option<String> {
    let (name, value) = assignment.split_once('=')?;
    let name = name.trim();
    let value = value.trim();
    let wants_text = matches!(kind_at(name), Some(Kind::Text | Kind::Name));
    let is_toml = DeValue::parse(value).is_ok_and(|parsed| !wants_text || parsed.get_ref().is_str());
    if is_toml {
        return Some(format!("{name} = {value}"));
    }
    // A list whose items lack quotes is read as one text, which its kind splits.
    let items = value.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    Some(format!("{name} = {}", toml_text(&items.unwrap_or(value).into())))
}

/// The kind of the key with this dotted name, or of the field of a key that the name reaches into.
fn kind_at(name: &str) -> Option<&'static Kind> {
    if let Some(key) = key(name) {
        return Some(&key.kind);
    }
    let (outer, field) = name.rsplit_once('.')?;
    Some(&kind_at(outer)?.find_field(field)?.kind)
}

/// The assignments that set out a flat board: its width and height, if they are known, and the
/// squares on which X and O start.
#[doc(hidden)]
pub fn board_assignments(
    size: Option<(usize, usize)>,
    crosses: &[String],
    noughts: &[String],
) -> Vec<String> {
    let mut assignments = Vec::new();
    if let Some((width, height)) = size {
        assignments.push(format!("board.size={width}x{height}"));
    }
    if !crosses.is_empty() || !noughts.is_empty() {
        let marks = json!({ "X": crosses, "O": noughts });
        assignments.push(format!("opening.marks={}", toml_text(&marks)));
    }
    assignments
}
