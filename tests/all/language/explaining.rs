//! `rules`: the rules in words.

use std::collections::BTreeSet;

use serde_json::{Value, json};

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

/// Rules to which the example of a key can be added.
fn parent_for(key: &str) -> &'static str {
    match key {
        "pieces.then" => "extends = 'vanishing'",
        "line.length" | "line.losing_length" | "opening.protocol" => "extends = 'gomoku'",
        "board.links" => "board.paths = ['a1 b1 c1', 'a1 a2 a3', 'a3 b2 c1']",
        "board.boxes" => "board.size = '6x6'",
        "board.overflow" => "board.gravity = true",
        "line.straight" => "line.shapes = ['XX/XX']",
        "line.words" => "pieces.letters = ['S', 'O']",
        "line.in_boxes" | "turn.sends_to_box" => "board = { size = '9x9', boxes = '3x3' }",
        "line.when" | "line.freezes" | "line.by_leaving" | "pieces.directions" | "pieces.fly_at"
        | "pieces.fly_from" => "pieces = { supply = 4, moves = ['step'] }\nline.overline = 'ignored'",
        "line.protects" | "line.again" | "end.wins_at.captured" | "end.loses_at" => {
            "line.result = 'take'\npieces.supply = 4"
        }
        "pieces.moves" => "pieces.supply = 3",
        "line.both" => "effects.pushes = true",
        "pieces.stack" | "pieces.largest_first" | "pieces.covers_from_hand" => {
            "pieces = { sizes = 3, supply = 2 }"
        }
        "table.increment_seconds" => "table.game_seconds = 180",
        "turn.chips" => "extends = 'bidding'",
        "hidden.bump" => "extends = 'phantom'",
        "effects.corners" => "effects.captures = [1]",
        _ => "extends = 'classic'",
    }
}

#[test]
fn changing_any_rule_shows_as_a_difference() {
    let sandbox = Sandbox::new();
    let library = sandbox.library();
    let is_rule = |about: &Value| about["x-scope"] == "grid" || about["x-scope"] == "table";
    let mut unnoticed = Vec::new();
    for (key, about) in super::schema_keys().into_iter().filter(|(_, about)| is_rule(about)) {
        let change = format!("{key}={}", toml::Value::try_from(&about["examples"][0]).unwrap());
        let parent = sandbox.write("parent.toml", parent_for(&key));
        let rules = match library.load(parent.to_str().unwrap(), &[change]) {
            Ok(variant) => variant.explain(),
            Err(error) => {
                unnoticed.push(format!("{key}: {error}"));
                continue;
            }
        };
        let first = &rules.sections[0];
        let closing = first.sentences.last().unwrap();
        if first.heading != "What is different"
            || !closing.starts_with("Everything else follows the usual rules")
        {
            unnoticed.push(format!("{key}: {first:?}"));
        }
    }
    assert!(unnoticed.is_empty(), "{}", unnoticed.join("\n"));
}

#[test]
fn the_easy_rules_say_nothing_twice() {
    let library = Sandbox::new().library();
    for name in bundled_names() {
        let rules = library.load(&name, &[]).unwrap().explain_simply();
        let sentences: Vec<&String> = rules.sections.iter().flat_map(|section| &section.sentences).collect();
        let distinct: BTreeSet<&&String> = sentences.iter().collect();
        assert!(!sentences.is_empty() && distinct.len() == sentences.len(), "{name}: {sentences:?}");
    }
}

#[test]
fn rules_that_are_mostly_new_are_not_listed_twice_but_the_tables_are_still_pointed_out() {
    let sandbox = Sandbox::new();
    let morris =
        std::fs::read_to_string(crate::support::repository("tests/fixtures/wider/paths.toml")).unwrap();
    sandbox.write("ours.toml", format!("extends = 'classic'\nseries.first_to = 2\n{morris}"));
    let different = &sandbox.json(&["rules", "ours.toml"])["sections"][1];
    let sentences = [
        "Much of the play differs from Classic, so read all the rules.",
        "The first to two wins takes the series.",
    ];
    assert_eq!(different, &json!({ "heading": "What is different", "sentences": sentences }));
}

#[test]
fn a_designers_words_come_first_and_their_credit_last_and_neither_is_inherited() {
    let sandbox = Sandbox::new();
    let about = "[about]\nauthor = 'Our <club>'\nyear = 'about 1990'\nfamily = 'pub games'\n\
                 source = 'https://example.org/rules'\nrules = ['Be *quick*.']";
    sandbox.write("ours.toml", about);
    let rules = sandbox.json(&["rules", "ours.toml"]);
    let sections = rules["sections"].as_array().unwrap();
    assert_eq!(sections[0], json!({ "heading": "Overview", "sentences": ["Be *quick*."] }));
    let credit =
        ["Designer: Our <club> (about 1990).", "Family: pub games.", "Source: https://example.org/rules"];
    assert_eq!(sections.last().unwrap()["sentences"], json!(credit));
    assert!(sandbox.ok(&["rules", "ours.toml"]).contains("Overview\n- Be *quick*."));
    assert!(sandbox.ok(&["rules", "ours.toml", "--markdown"]).contains("- Be \\*quick\\*."));
    assert!(sandbox.ok(&["rules", "ours.toml", "--html"]).contains("Designer: Our &lt;club&gt;"));

    sandbox.write("child.toml", "extends = 'ours.toml'");
    let inherited = sandbox.ok(&["rules", "child.toml"]);
    assert!(!inherited.contains("quick") && !inherited.contains("Designer"), "{inherited}");
}
