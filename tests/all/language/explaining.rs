//! `rules`: the rules in words.

use super::bundled_names;
use crate::support::Sandbox;

fn rules_of_every_bundled_variant(flags: &[&str]) -> String {
    let sandbox = Sandbox::new();
    bundled_names().iter().map(|name| sandbox.ok(&[&["rules", name], flags].concat()) + "\n\n").collect()
}

#[test]
fn the_full_rules_of_every_bundled_variant() {
    insta::assert_snapshot!(rules_of_every_bundled_variant(&[]));
}

#[test]
fn the_easy_rules_of_every_bundled_variant() {
    insta::assert_snapshot!(rules_of_every_bundled_variant(&["--easy"]));
}

#[test]
fn the_rules_of_keys_that_no_bundled_variant_uses() {
    let sandbox = Sandbox::new();
    let rules = |name: &str| {
        let path = crate::support::repository(&format!("tests/fixtures/v1/every-key-{name}.toml"));
        [&[][..], &["--easy"]]
            .map(|flags| sandbox.ok(&[&["rules", path.to_str().unwrap()], flags].concat()) + "\n")
            .concat()
    };
    insta::assert_snapshot!(["table", "moving", "boards", "scoring"].map(rules).concat());
}

#[test]
fn markdown_keeps_an_authors_text_as_text() {
    let sandbox = Sandbox::new();
    let text = "name = '*Stars* <b>'\nsummary = '[a](b)'\nextends = 'diagonals-off'\nline.diagonals = true\n\
                about = { ages = '5-9', minutes = '2-3', tips = [\"# `one`\\n\\u001b[31mtwo\"] }";
    sandbox.write("stars.toml", text);
    insta::assert_snapshot!(sandbox.ok(&["rules", "stars.toml", "--markdown"]));
}

#[test]
fn changing_any_rule_shows_as_a_difference() {
    let library = Sandbox::new().library();
    let is_rule = |key: &str| key.contains('.') && !key.starts_with("about.");
    for (key, about) in super::schema_keys().into_iter().filter(|(key, _)| is_rule(key)) {
        let change = format!("{key}={}", toml::Value::try_from(&about["examples"][0]).unwrap());
        let parent = match key.as_str() {
            "pieces.then" => "vanishing",
            "line.length" | "line.losing_length" => "gomoku",
            _ => "classic",
        };
        let rules = library.load(parent, &[change]).unwrap().explain();
        let first = &rules.sections[0];
        assert_eq!(first.heading, "What is different", "{key}");
        assert!(first.sentences.last().unwrap().starts_with("Everything else follows the usual rules"));
    }
}
