//! The form for nested kinds, which the trial keys have.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::changes::changes;
use super::edit::Edit;
use super::layout::Form;
use crate::error::Error;
use crate::files::Home;
use crate::library::Library;
use crate::plugin::SandboxOptions;
use crate::ruleset::frozen::Frozen;

fn library_at(home: &TempDir) -> Library {
    Library::new(Home::at(home.path()), [], SandboxOptions::default())
}

fn load(keys: Value) -> Result<Frozen, Error> {
    let home = TempDir::new().unwrap();
    let library = library_at(&home);
    let start = library.load_text("start", b"")?;
    let edit: Edit =
        serde_json::from_value(json!({ "name": "ours", "keys": keys, "house_rules": [] })).unwrap();
    Ok(library.load_edit(&edit, start.frozen(), None)?.frozen().clone())
}

fn input_of(key: &str) -> Value {
    let mut fields = Form::new(60).groups.into_iter().flat_map(|group| group.fields);
    json!(fields.find(|field| field.key == key).unwrap().input)
}

#[test]
fn each_kind_gets_a_control() {
    let axes = input_of("trial.axes");
    assert_eq!(axes["alternatives"][0], json!({ "label": "Off", "value": false, "input": null }));
    assert_eq!(axes["alternatives"][2]["input"]["choices"][1], json!({ "value": "rows", "label": "Rows" }));
    let rotate = &input_of("trial.step")["alternatives"][1];
    assert_eq!(rotate["label"], "Rotate");
    assert_eq!(rotate["value"], json!({ "do": "rotate", "side": 1 }));
    assert_eq!(input_of("trials")["item"]["fields"][2]["input"], json!({ "type": "numbers" }));
    assert_eq!(input_of("trial.margins")["fields"][2]["label"], "Layers");
}

#[test]
fn nested_values_are_frozen_and_thawed_unchanged() {
    let home = TempDir::new().unwrap();
    let library = library_at(&home);
    for axes in [json!(true), json!(["columns"]), json!(["rows", "layers"])] {
        let keys = json!({ "trial.axes": axes, "trials": [{ "is": "Meem", "moves": [1] }] });
        let frozen = load(keys.clone()).unwrap();
        assert_eq!(json!(frozen.keys), keys);
        assert_eq!(library.thaw(&frozen).unwrap().frozen(), &frozen);
    }
}

#[test]
fn nested_changes_are_put_into_words() {
    let keys = json!({
        "trial.axes": ["columns", "rows"],
        "trials": [{ "is": "Meem", "moves": ["1"] }, { "is": "Ma.", "mirrored": false }],
    });
    let changed = changes(&load(json!({})).unwrap(), &load(keys).unwrap());
    let words: Vec<String> =
        changed.iter().map(|change| format!("{} = {}", change.label, change.after)).collect();
    let rewrites = "Rewrites = Before: Meem, On moves: 1; Before: Ma., Either way round: Off";
    assert_eq!(words, ["Axes = Columns, Rows", rewrites]);
}

#[test]
fn a_nested_mistake_is_told_with_labels() {
    let error = load(json!({ "trials": [{ "is": "M" }, { "is": "M", "moves": ["0"] }] })).unwrap_err();
    let mistake = error.into_diagnostics().remove(0);
    assert_eq!(mistake.key.as_deref(), Some("trials"));
    assert_eq!(
        mistake.message,
        "“On moves” in entry 2 of “Rewrites” must be a list of whole numbers from 1 to 99"
    );
    assert_eq!(mistake.help, "for example, Before: Meem, After: M..m");
}
