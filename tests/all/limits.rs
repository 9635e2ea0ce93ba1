//! What commands refuse, leave out or say at the limits. How long they take is in `benches/limits`.

use std::collections::{BTreeMap, BTreeSet};

use noughts_core::Mark;
use serde_json::json;

use crate::large::{WidePlugin, at_piece_limit, cell};
use crate::support::Sandbox;

/// Each of a hundred marks can fly to any of 39,800 squares.
fn with_millions_of_moves() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("fly.toml", at_piece_limit(200, 100, "fly"));
    sandbox
}

#[test]
fn rules_with_millions_of_moves_are_refereed_and_played_by_name() {
    let sandbox = with_millions_of_moves();
    let verdict = sandbox.json(&["referee", "fly.toml", "--moves", "gp1-gr200"]);
    assert_eq!((&verdict["status"], &verdict["turn"]), (&json!("playing"), &json!(2)));
    assert_eq!((verdict["legal"].as_array().unwrap().len(), &verdict["more"]), (100_000, &json!(true)));
    assert_eq!(sandbox.json(&["referee", "fly.toml", "--moves", "a1-b1"])["status"], "illegal");
    assert!(sandbox.json(&["referee", "classic"]).get("more").is_none());

    let played = sandbox.run_with_input(&["play", "fly.toml", "--players", "human,human"], "a1-a9\nhint\n");
    assert!(played.out.contains("the limit for the computer"), "{}", played.err);
    assert_eq!(sandbox.json(&["replay"])["moves"], json!(["a1-a9"]));
    assert!(sandbox.ok(&["replay"]).contains("There is no review"));
    assert!(sandbox.ok(&["check", "fly.toml"]).contains("People can play it at the terminal"));
    let saved = sandbox.run(&["preset", "save", "swarm", "--from", "fly.toml"]);
    assert!(saved.code == 0 && saved.err.contains("People can play it at the terminal"), "{saved:?}");
}

#[test]
fn work_that_needs_every_one_of_millions_of_moves_is_refused() {
    let sandbox = with_millions_of_moves();
    let commands: [&[&str]; 6] = [
        &["hint", "fly.toml"],
        &["solve", "fly.toml", "--all"],
        &["analyze", "fly.toml"],
        &["perft", "fly.toml", "1"],
        &["train", "fly.toml"],
        &["play", "fly.toml"],
    ];
    for command in commands {
        let outcome = sandbox.run(command);
        assert_eq!(outcome.code, 2, "{command:?}");
        assert!(outcome.err.contains("up to 3990000 moves") && outcome.err.contains("100000"), "{outcome:?}");
    }
}

#[test]
fn rules_just_within_the_limit_are_listed_whole_and_searched() {
    let sandbox = Sandbox::new();
    sandbox.write("fly.toml", at_piece_limit(200, 2, "fly"));
    assert_eq!(sandbox.json(&["perft", "fly.toml", "1"])["nodes"], json!([79_992]));
    assert_eq!(sandbox.json(&["referee", "fly.toml"])["legal"].as_array().unwrap().len(), 79_992);
    let hint = sandbox.json(&["hint", "fly.toml", "--time", "50ms"]);
    sandbox.ok(&["referee", "fly.toml", "--moves", hint["move"].as_str().unwrap()]);
}

#[test]
fn on_a_large_board_a_random_move_is_legal_and_each_is_as_likely() {
    let sandbox = Sandbox::new();
    let board = "board.size = [40, 30]\nline.length = 5\n";
    let rulesets = [
        format!("{board}board.blocked = ['a1']\nopening.banned = ['b1']\nopening.marks.O = ['c1']"),
        format!("{board}players.marks = 'choice'"),
        format!(
            "{board}pieces = {{ limit = 1, then = 'fly' }}\nopening.marks = {{ X = ['a1'], O = ['c1'] }}"
        ),
    ];
    for ruleset in rulesets {
        let game = sandbox.library().load_text("large", ruleset.as_bytes()).unwrap().game(Mark::X).unwrap();
        let legal: BTreeSet<u64> = game.moves().iter().map(|legal| legal.0).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut counts: BTreeMap<u64, u32> = BTreeMap::new();
        for _ in 0..40 * legal.len() {
            *counts.entry(game.random_move(&mut random).unwrap().0).or_default() += 1;
        }
        assert!(counts.keys().eq(&legal), "{ruleset}");
        assert!(counts.values().all(|count| (12..80).contains(count)), "{ruleset}");
    }
}

#[test]
fn a_plugin_that_is_slow_to_describe_moves_gets_the_fuel_of_five_calls_to_list_them() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.wasm", WidePlugin { fuel_to_describe: 900_000, ..WidePlugin::SMALL }.build());
    let verdict = sandbox.json(&["referee", "slow.wasm", "--fuel", "1000000", "--moves", "aagd"]);
    assert_eq!(verdict["legal"], json!(["aaaa", "aaab", "aaac", "aaad", "aaae", "aaaf"]));
    assert_eq!(verdict["more"], true);
    assert_eq!(sandbox.json(&["referee", "slow.wasm"])["legal"].as_array().unwrap().len(), 100);
}

#[test]
fn a_solution_says_when_there_was_no_time_to_name_every_move() {
    let sandbox = Sandbox::new();
    let plugin = WidePlugin { moves: 50_000, fuel_to_describe: 100_000_000, ..WidePlugin::SMALL };
    sandbox.write("slow.wasm", plugin.build());
    let solution = sandbox.json(&["solve", "slow.wasm", "--all", "--time", "10ms"]);
    assert_eq!((&solution["value"], &solution["more"]), (&json!("unknown"), &json!(true)));
}

#[cfg(target_os = "linux")]
#[test]
fn the_solver_counts_a_plugins_large_states_against_its_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("heavy.wasm", WidePlugin { state_bytes: 65_536, ..WidePlugin::SMALL }.build());
    let mut command = sandbox.command(&["solve", "heavy.wasm", "--memory", "16", "--time", "2s"]);
    let mut solver = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while solver.try_wait().unwrap().is_none() {
        peak = crate::support::peak_megabytes(solver.id()).unwrap_or(peak);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(solver.wait().unwrap().success() && (1..=16 + 50).contains(&peak), "{peak} MB");
}

#[test]
fn games_that_the_clock_cuts_short_are_not_counted() {
    let sandbox = Sandbox::new();
    // One game would use a hundred thousand million units of fuel.
    let plugin = WidePlugin { moves: 2, length: 1000, fuel_to_play: 100_000_000, ..WidePlugin::SMALL };
    sandbox.write("slow.wasm", plugin.build());
    let checked = sandbox.ok(&["check", "slow.wasm"]);
    assert!(checked.contains("time ran out before the first random game ended"), "{checked}");
    assert!(!checked.contains("can be won at all"), "{checked}");
    assert!(sandbox.ok(&["bench", "slow.wasm", "--time", "10ms"]).starts_with("No random game ended"));
    assert_eq!(sandbox.json(&["bench", "slow.wasm", "--time", "10ms"])["playouts"], 0);
    assert!(sandbox.ok(&["analyze", "slow.wasm", "--time", "10ms"]).contains("The time ran out"));
}

#[test]
fn check_doubts_that_a_game_can_be_won_only_after_many_games() {
    let check = |settings: &[&str]| Sandbox::new().ok(&[&["check", "classic"], settings].concat());
    assert!(check(&["--set", "end.move_limit=4"]).contains("whether the game can be won at all"));
    let long = check(&["--set", "board.size=100x100", "--set", "line.length=90"]);
    assert!(!long.contains("can be won at all"), "{long}");
}

#[test]
fn a_sheet_has_no_pencil_boards_that_are_too_large_to_print() {
    let sandbox = Sandbox::new();
    sandbox.write("flat.toml", "board.size = [1, 1, 200, 200]");
    let sheet = sandbox.ok(&["rules", "flat.toml", "--html"]);
    assert!(sheet.contains("too large to print") && sheet.len() < 100_000, "{} bytes", sheet.len());
    assert!(!sandbox.ok(&["rules", "gomoku", "--html"]).contains("too large to print"));
}

#[test]
fn a_shape_named_for_every_board_is_dropped_only_where_it_is_blocked() {
    let sandbox = Sandbox::new();
    let ruleset = "board = { size = [5, 5], count = 64, blocked = ['2:e1'] }\nline.extra = [['a1', 'e1']]\n\
                   players.marks = 'shared'";
    sandbox.write("boards.toml", ruleset);
    let status = |moves| sandbox.json(&["referee", "boards.toml", "--moves", moves])["status"].clone();
    assert_eq!(status("64:a1 64:e1 64:c3"), "illegal", "the shape closes its board");
    assert_eq!(status("64:a1 63:e1 2:a1 64:c3 63:c3 2:c3"), "playing");
}

#[test]
fn thousands_of_mistakes_are_counted_and_the_first_are_placed() {
    let sandbox = Sandbox::new();
    let cells: Vec<String> = (0..5000).map(|row| cell(9, row)).collect();
    sandbox.write("wrong.toml", format!("board.blocked = {cells:#?}"));
    let outcome = sandbox.run(&["check", "wrong.toml"]);
    assert!(outcome.err.contains("wrong.toml:31:5") && outcome.err.contains("4970"), "{}", outcome.err);
}

#[test]
fn a_file_with_more_keys_than_any_ruleset_can_use_is_refused_whole() {
    let sandbox = Sandbox::new();
    let keys = |count| (0..count).map(|number| format!("key{number} = 1")).collect::<Vec<_>>();
    let complaint = |text: String| {
        sandbox.write("keys.toml", text);
        sandbox.run(&["rules", "keys.toml"]).err
    };
    assert!(complaint(keys(4000).join("\n")).contains("There are 3970 more mistakes"));
    assert!(complaint(keys(4001).join("\n")).contains("keys.toml has over 4000 keys"));
    let nested = format!("house_rules = [{{ plugin = 'pente', options = {{ {} }} }}]", keys(4000).join(", "));
    assert!(complaint(nested).contains("keys.toml has over 4000 keys"));
}
