//! Plugins through wasmtime: the bundled ones, stacking, options, and installing.

mod checking;
mod drawing;
mod misbehaving;
mod own_moves;
mod shortcuts;
mod uncertain;
mod upgrading;
mod written;

use std::collections::HashSet;

use noughts_core::{Game, Mark};
use noughts_host::{AnyPosition, AnyRules};
use serde_json::{Value, json};

use crate::support::{Sandbox, plugin_with, repository};

fn fixture(name: &str) -> String {
    repository(&format!("tests/fixtures/{name}.wasm")).to_str().unwrap().into()
}

fn referee(sandbox: &Sandbox, variant: &str, sets: &[&str], moves: &str) -> Value {
    let sets: Vec<&str> = sets.iter().flat_map(|assignment| ["--set", assignment]).collect();
    sandbox.json(&[&["referee", variant, "--moves", moves], &sets[..]].concat())
}

#[test]
fn the_notakto_plugin_and_ruleset_agree_on_every_position() {
    fn compare(toml: &Game<AnyRules>, wasm: &Game<AnyRules>, seen: &mut HashSet<AnyPosition>) {
        let names = |game: &Game<AnyRules>| {
            game.offers().unwrap().into_iter().map(|offer| offer.name).collect::<HashSet<_>>()
        };
        assert_eq!((toml.status(), names(toml)), (wasm.status(), names(wasm)), "{:?}", toml.history());
        for name in names(toml).into_iter().filter(|_| !seen.contains(toml.position())).collect::<Vec<_>>() {
            let (mut toml, mut wasm) = (toml.clone(), wasm.clone());
            toml.play_named(&name).unwrap();
            wasm.play_named(&name).unwrap();
            compare(&toml, &wasm, seen);
        }
        seen.insert(toml.position().clone());
    }
    let sandbox = Sandbox::new();
    let [toml, wasm] = ["notakto".into(), fixture("plugins/notakto")]
        .map(|name| sandbox.library().load(&name, &[]).unwrap().game(Mark::X).unwrap());
    let mut seen = HashSet::new();
    compare(&toml, &wasm, &mut seen);
    assert_eq!(
        seen.iter()
            .filter(|position| noughts_core::Rules::status(toml.rules(), position).turn().is_some())
            .count(),
        230
    );
}

#[test]
fn every_bundled_plugin_conforms() {
    let sandbox = Sandbox::new();
    let listings = sandbox.json(&["list"]);
    let names = listings
        .as_array()
        .unwrap()
        .iter()
        .filter(|listing| listing["source"] == "wasm")
        .map(|listing| listing["name"].as_str().unwrap());
    let report = sandbox.ok(&["check"].into_iter().chain(names).collect::<Vec<_>>());
    assert_eq!(report.matches("of the limit of 200000000").count(), 14, "{report}");
}

#[test]
fn renju_refuses_a_double_three_for_the_first_player_only() {
    let sandbox = Sandbox::new();
    assert_eq!(referee(&sandbox, "renju", &[], "h8 a1 i8 a3 j9 a5 j10 a7 j8")["index"], 9);
    assert_eq!(referee(&sandbox, "renju", &[], "a1 h8 a3 i8 a5 j9 a7 j10 a9 j8")["status"], "playing");
}

#[test]
fn caro_says_why_a_blocked_five_does_not_count() {
    let verdict = referee(&Sandbox::new(), "caro", &[], "b1 a1 c1 g1 d1 a5 e1 a7 f1");
    assert_eq!(verdict["status"], "playing");
    assert!(verdict["reason"].as_str().unwrap().contains("both ends"), "{verdict}");
}

#[test]
fn captures_stack_on_a_torus_and_on_a_cube() {
    let sandbox = Sandbox::new();
    let rule = "house_rules=[{ plugin = 'pente', options = { pairs = 1 } }]";
    assert_eq!(
        referee(&sandbox, "torus", &["board.size=6x6", "line.length=5", rule], "e1 f1 c4 a1 b1")["winners"],
        json!([1])
    );
    assert_eq!(referee(&sandbox, "qubic", &[rule], "1:a1 2:b2 1:d2 3:c3 4:d4")["winners"], json!([1]));
}

#[test]
fn house_rules_stack_in_order_and_add_their_sentences() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "both.toml",
        format!("extends = 'pente'\nhouse_rules = ['{}']", fixture("plugins/elbow-room")),
    );
    sandbox.write("neither.toml", "extends = './both.toml'\nhouse_rules = []");
    assert_eq!(referee(&sandbox, "both.toml", &[], "a1 k10 a2")["index"], 3);
    assert_eq!(referee(&sandbox, "neither.toml", &[], "a1 k10 a2")["status"], "playing");
    let rules = sandbox.json(&["rules", "both.toml"]).to_string();
    assert!(rules.contains("captur") && rules.contains("next to"), "{rules}");
}

#[test]
fn options_are_typed_and_checked_like_any_key() {
    let sandbox = Sandbox::new();
    assert_eq!(referee(&sandbox, "sos", &["options.size=3"], "")["legal"].as_array().unwrap().len(), 18);
    assert_eq!(referee(&sandbox, "pente", &["options.pairs=1"], "a1 a2 k10 a3 a4")["winners"], json!([1]));
    sandbox.write("typo.toml", "extends = 'sos'\n[options]\nsise = 4\nsize = 'big'\n");
    sandbox.write("misfit.toml", "extends = 'cube'\nhouse_rules = ['renju']\n");
    sandbox.write("wrong-kind.toml", "house_rules = ['sos']\n");
    insta::assert_snapshot!(sandbox.run(&["check", "typo.toml", "misfit.toml", "wrong-kind.toml"]).err);
}

#[test]
fn installing_checks_first_and_never_overwrites_silently() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.wasm", plugin_with("play", "unreachable"));
    assert_eq!(sandbox.run(&["install", "broken.wasm"]).code, 1);
    assert!(!sandbox.home().join("rulesets").exists());

    sandbox.write("one.wasm", plugin_with("play", ""));
    sandbox.write("two.wasm", plugin_with("play", "nop"));
    sandbox.ok(&["install", "one.wasm"]);
    assert!(sandbox.run(&["install", "two.wasm"]).err.contains("--force"));
    sandbox.ok(&["install", "two.wasm", "--force"]);
    let listed = sandbox.json(&["list"])[0].clone();
    assert_eq!(
        [&listed["name"], &listed["summary"], &listed["source"], &listed["origin"]],
        ["counting", "Count to three.", "wasm", "user"]
    );
    assert_eq!(referee(&sandbox, "counting", &[], "a1 a1 a1")["winners"], json!([1]));

    assert_eq!(sandbox.ok(&["remove", "Counting"]).lines().count(), 2);
    assert_eq!(
        [sandbox.run(&["referee", "counting"]).code, sandbox.run(&["remove", "classic"]).code],
        [2, 2]
    );
}

#[test]
fn an_installed_ruleset_no_longer_needs_the_files_that_it_named() {
    let sandbox = Sandbox::new();
    sandbox.write("work/rule.wasm", std::fs::read(fixture("plugins/elbow-room")).unwrap());
    sandbox.write("work/base.toml", "[board]\nsize = [6, 6]\n");
    sandbox.write("work/roomy.toml", "extends = 'base.toml'\nhouse_rules = ['rule.wasm']\n");
    sandbox.ok(&["install", "work/roomy.toml"]);
    std::fs::remove_dir_all(sandbox.path("work")).unwrap();
    assert_eq!(referee(&sandbox, "roomy", &[], "f6 a1 f5")["index"], 3);
}

#[test]
fn trace_shows_calls_and_the_log() {
    let sandbox = Sandbox::new();
    sandbox.write("chatty.wasm", plugin_with("play", "(call $log (i32.const 1280) (i32.const 4))"));
    let trace = sandbox.run(&["referee", "chatty.wasm", "--moves", "a1", "--trace"]).err;
    assert!(
        trace.contains("trace: chatty.wasm: log: oops\ntrace: chatty.wasm: play returned after"),
        "{trace}"
    );
}
