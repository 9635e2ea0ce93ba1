//! Plugins that misbehave. Each must end in an error that names the plugin, the call and the cause.

use noughts_core::{Mark, MoveError};

use crate::support::{Sandbox, component_from, plugin_with, wat_with, wit};

const LOOP: &str = "(loop (br 0))";

/// The function to sabotage, its new code, and what the error must say.
const FAULTS: &[(&str, &str, &str)] = &[
    ("play", LOOP, "`play`: it used all its fuel"),
    ("start-up", LOOP, "`start-up`: it used all its fuel"),
    (
        "about",
        "(loop (memory.fill (i32.const 8192) (i32.const 0) (i32.const 50000)) (br 0))",
        "`about`: it used all its fuel",
    ),
    ("view", "(loop (call $log (i32.const 0) (i32.const 0)) (br 0))", "`view`: it logged more than"),
    (
        "play",
        "(loop (drop (memory.grow (i32.const 100))) (br 0))",
        "`play`: it went past the memory limit of 128 MiB",
    ),
    ("start-up", "(drop (memory.grow (i32.const 60000)))", "`start-up`: it went past the memory limit"),
    ("play", "(call $recurse)", "`play`: it ran out of stack"),
    ("play", "(call $log (i32.const 1280) (i32.const 4)) unreachable", "`play`: oops"),
    ("start", "unreachable", "`start`: it crashed"),
    (
        "start",
        "(drop (memory.grow (i32.const 1000))) (return (call $position (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8000000)))",
        "`start`: it sent something malformed, or larger than 4 MiB",
    ),
    (
        "view",
        "(i64.store (i32.const 0) (i64.const -8)) (return (i32.const 0))",
        "`view`: it sent something malformed",
    ),
    ("view", "(i32.store8 (i32.const 770) (i32.const 255))", "`view`: it sent something malformed"),
    ("view", "(i32.store8 (i32.const 768) (i32.const 33))", "`view`: its reply is malformed"),
    (
        "start",
        "(return (call $position (i32.const 0) (i32.const 7) (i32.const 1) (i32.const 1)))",
        "`start`: it sent something malformed",
    ),
    (
        "play",
        "(return (call $position (i32.const 1) (i32.const 0) (i32.const 3) (i32.const 1)))",
        "`play`: seat 3 is out of range",
    ),
    ("data", r#"(data (i32.const 812) "z9")"#, "`view`: its view names the cell `z9`, which is out of range"),
    ("data", r#"(data (i32.const 96) "b7")"#, "`describe`: `b7` picks the cell `b7`, which is out of range"),
    (
        "play",
        "(return (call $position (i32.const 1) (i32.const 0) (i32.const 2) (i32.const 0)))",
        "`play`: it lists no moves in an unfinished game",
    ),
    (
        "play",
        "(local.set $count (i32.add (local.get $count) (i32.const 3)))",
        "`play`: a random game had not ended after 2000 moves",
    ),
    (
        "start",
        "(return (call $position (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 2)))",
        "`describe`: two moves are both called `a1`",
    ),
    ("parse", "(return (i32.const 0))", "`parse`: it accepts"),
    ("parse", "(local.set $length (i32.const 0))", "`parse`: the listed move `a1` is refused"),
    ("data", r#"(data (i32.const 96) "\1b[")"#, "`describe`: `[` cannot name a move"),
    (
        "view",
        "(global.set $calls (i32.add (global.get $calls) (i32.const 1))) (if (i32.gt_u (global.get $calls) (i32.const 1)) (then (i32.store8 (i32.const 831) (i32.const 88))))",
        "`view`: a used instance and a fresh one disagree",
    ),
];

#[track_caller]
fn rejection(plugin: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("bad.wasm", plugin);
    let outcome = sandbox.run(&["check", "bad.wasm"]);
    assert_eq!(outcome.code, 1, "{outcome:?}");
    assert!(outcome.err.contains("bad.wasm"), "{}", outcome.err);
    outcome.err
}

#[test]
fn the_plugin_that_the_faults_start_from_is_sound() {
    let sandbox = Sandbox::new();
    sandbox.write("good.wasm", plugin_with("play", ""));
    assert!(sandbox.ok(&["check", "good.wasm"]).contains("seat 1 won 200"));
}

#[test]
fn each_fault_names_the_plugin_the_call_and_the_cause() {
    for (function, code, cause) in FAULTS {
        let error = rejection(plugin_with(function, code));
        assert!(
            error.contains(&format!("the plugin bad.wasm failed in {cause}")),
            "{function} {code}: {error}"
        );
    }
}

#[test]
fn a_failure_comes_with_the_moves_that_reproduce_it() {
    let error =
        rejection(plugin_with("play", "(if (i32.eq (local.get $count) (i32.const 2)) (then unreachable))"));
    assert!(error.contains("--moves \"a1 a1\""), "{error}");
}

#[test]
fn only_log_may_be_imported() {
    let error = rejection(plugin_with(
        "imports",
        r#"(import "wasi_snapshot_preview1" "fd_write" (func (param i32 i32 i32 i32) (result i32)))"#,
    ));
    assert!(error.contains("wasi_snapshot_preview1") && error.contains("no WASI"), "{error}");
    let error = rejection(
        wat::parse_str(r#"(component (import "wasi:cli/exit@0.2.0" (instance (export "exit" (func)))))"#)
            .unwrap(),
    );
    assert!(error.contains("it imports `wasi:cli/exit@0.2.0`"), "{error}");
}

#[test]
fn an_interface_from_the_future_is_refused_with_both_versions() {
    let error = rejection(component_from(
        &wat_with("play", "").replace("@1.0.0", "@2.0.0"),
        &wit().replace("@1.0.0", "@2.0.0"),
    ));
    assert!(
        error.contains("version 2.0.0")
            && error.contains("version 1.0.0")
            && error.contains("upgrade noughts"),
        "{error}"
    );
}

#[test]
fn a_file_that_is_not_a_plugin_is_refused() {
    assert!(rejection("name = 'toml in disguise'").contains("not a WebAssembly file"));
    assert!(rejection("").contains("not a WebAssembly file"));
    assert!(rejection(wat::parse_str("(module)").unwrap()).contains("it must export"));
    assert!(rejection(&plugin_with("play", "")[..200]).contains("cannot load the plugin"));
    assert!(rejection(vec![0; (32 << 20) + 1]).contains("larger than the limit of 32 MiB"));
}

#[test]
fn a_plugins_text_stays_text() {
    let sandbox = Sandbox::new();
    let hostile = r#"\\u001b[2J\\u202e<script>"#;
    let texts = format!(
        r#"(data (i32.const 256) "{{\"name\":\"../{hostile}\",\"version\":\"1\",\"summary\":\"{hostile}\"}}\00")
           (data (i32.const 512) "{{\"sides\":[\"{hostile}\",\"b\"],\"rules\":[\"{hostile}\"]}}\00")
           (data (i32.const 768) "{{\"grids\":[{{\"width\":1,\"height\":1,\"title\":\"{hostile}\"}}],\"status\":\"{hostile}\"}}\00")
           (data (i32.const 1024) "\1b[2J<script>\00")"#
    );
    sandbox.write("loud.wasm", plugin_with("data", &texts));
    let played = sandbox.run_with_input(&["play", "loud.wasm"], "zz\nrules\na1\na1\n").out
        + &sandbox.ok(&["install", "loud.wasm"])
        + &sandbox.ok(&["list"]);
    assert!(played.contains("<script>") && !played.contains(['\x1b', '\u{202e}']), "{played}");
    assert_eq!(std::fs::read_dir(sandbox.home().join("rulesets")).unwrap().count(), 2);
    assert!(!sandbox.ok(&["rules", "loud.wasm", "--html"]).contains("<script"));
    assert!(sandbox.ok(&["rules", "loud.wasm", "--markdown"]).contains(r"\<script\>"));
}

#[test]
fn after_a_trap_the_game_is_kept_and_other_games_go_on() {
    let sandbox = Sandbox::new();
    let path = sandbox.write(
        "flaky.wasm",
        plugin_with("play", "(if (i32.eq (local.get $count) (i32.const 2)) (then unreachable))"),
    );
    let variant = sandbox.library().load(path.to_str().unwrap(), &[]).unwrap();
    let [mut unlucky, mut other] = [(); 2].map(|()| variant.game(Mark::X).unwrap());
    unlucky.play_named("a1").unwrap();
    assert!(matches!(unlucky.play_named("a1"), Err(MoveError::Fault(_))));
    assert_eq!((unlucky.history().len(), unlucky.status().turn().is_some()), (1, true));
    other.play_named("a1").unwrap();

    assert_eq!(
        sandbox.run_with_input(&["play", "flaky.wasm", "--players", "human,human"], "a1\na1\n").code,
        2
    );
    let saved = std::fs::read_dir(sandbox.home().join("games"))
        .unwrap()
        .flatten()
        .map(|entry| std::fs::read_to_string(entry.path()).unwrap_or_default());
    assert!(saved.collect::<String>().contains("1 = [\"a1\""));
}

#[test]
fn only_the_person_who_runs_the_program_can_raise_the_limits() {
    let sandbox = Sandbox::new();
    sandbox.write("hungry.wasm", plugin_with("start-up", "(drop (memory.grow (i32.const 3000)))"));
    assert_eq!(sandbox.run(&["referee", "hungry.wasm"]).code, 2);
    sandbox.ok(&["referee", "hungry.wasm", "--plugin-memory", "256"]);
    assert!(sandbox.run(&["referee", "ultimate", "--fuel", "10"]).err.contains("raise --fuel"));
    assert!(sandbox.run(&["referee", "ultimate", "--set", "fuel=10"]).err.contains("there is no key `fuel`"));
}

fn meddling(powers: &str, [cell, content, again]: [u32; 3]) -> Vec<u8> {
    let wat =
        include_str!("../fixtures/plugins/meddling.wat").replace("POWERS", &powers.replace('"', "\\\""));
    let wat = wat.replace("CELL", &cell.to_string()).replace("CONTENT", &content.to_string());
    component_from(&wat.replace("AGAIN", &again.to_string()), &wit())
}

#[test]
fn a_house_rule_is_held_to_its_powers_and_to_the_board() {
    for (powers, edit, cause) in [
        ("", [8, 255, 0], "it uses the power `edit`, which it does not declare"),
        (r#""edit""#, [8, 255, 1], "it uses the power `another-turn`, which it does not declare"),
        (r#""edit""#, [9, 255, 0], "cell 9 is out of range"),
        (r#""edit""#, [8, 3, 0], "content 3 is out of range"),
    ] {
        let error = rejection(meddling(powers, edit));
        assert!(error.contains(&format!("failed in `after-move`: {cause}")), "{error}");
    }
}

#[test]
fn a_house_rule_can_edit_the_board_and_grant_another_turn() {
    let sandbox = Sandbox::new();
    sandbox.write("rule.wasm", meddling(r#""edit","another-turn""#, [8, 255, 1]));
    let verdict = sandbox.json(&["referee", "rule.wasm", "--moves", "a1"]);
    assert_eq!((verdict["turn"].as_u64(), verdict["legal"].as_array().unwrap().len()), (Some(1), 7));
}
