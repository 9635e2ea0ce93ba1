//! Chance and secrets at the command line.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use noughts_core::{Level, Mark, Seat};
use noughts_host::{Player, Sitting};
use serde_json::json;

use crate::support::{Sandbox, repository};

/// Pearson's statistic for so many seeded rolls against these chances, in standard deviations above its mean.
fn surprise(variant: &str, changes: &[&str], moves: &str, chances: &BTreeMap<String, f64>) -> f64 {
    const ROLLS: usize = 30_000;
    let changes = Vec::from_iter(changes.iter().map(|&change| change.to_owned()));
    let mut game = Sandbox::new().library().load(variant, &changes).unwrap().game(Mark::X).unwrap();
    moves.split_whitespace().for_each(|name| game.play_named(name).unwrap());
    let mut counts: BTreeMap<String, f64> = chances.keys().map(|name| (name.clone(), 0.0)).collect();
    let mut random = Rng::with_seed(1);
    for _ in 0..ROLLS {
        // Each roll has a generator of its own, as it does at a table.
        let name = game.name(game.random_move(&mut random.fork()).unwrap()).unwrap();
        *counts.get_mut(&name).unwrap_or_else(|| panic!("{name} cannot be rolled")) += 1.0;
    }
    let part = |(name, chance): (&String, &f64)| {
        (counts[name] - chance * ROLLS as f64).powi(2) / (chance * ROLLS as f64)
    };
    let freedom = chances.len() as f64 - 1.0;
    (chances.iter().map(part).sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

fn evenly(word: &str, labels: &str) -> BTreeMap<String, f64> {
    let chance = 1.0 / labels.split(' ').count() as f64;
    labels.split(' ').map(|label| (format!("{word}={label}"), chance)).collect()
}

#[test]
fn every_kind_of_die_is_fair() {
    let misses = BTreeMap::from([("roll=hit".to_owned(), 0.7), ("roll=miss".to_owned(), 0.3)]);
    let full_column = "roll=2 b1 roll=2 b2 roll=2 b3";
    let cases: [(&str, &[&str], &str, _); 10] = [
        ("random-turn", &[], "", evenly("roll", "1 2")),
        ("random-turn", &["players.count=3"], "", evenly("roll", "1 2 3")),
        ("dice-three", &[], "", evenly("roll", "1 2 3 4 5 6")),
        ("dice-three", &[], full_column, evenly("roll", "1 3 4 5 6")),
        // A row with one square left is as likely as an empty one.
        ("classic", &["chance.picks=row"], "roll=1 a1 roll=1 b1", evenly("roll", "1 2 3")),
        ("classic", &["chance.picks=square"], "roll=b2 b2", evenly("roll", "a1 a2 a3 b1 b3 c1 c2 c3")),
        ("classic", &["chance.miss_percent=30"], "b2", misses),
        ("classic", &["chance.blocked=2"], "block=a1", evenly("block", "a2 a3 b1 b2 b3 c1 c2 c3")),
        ("classic", &["chance.marks=3"], "deal=a1 deal=a3 deal=b1 deal=b2", evenly("deal", "a2 b3 c2 c3")),
        ("connect-four", &["chance.marks=1"], "deal=d1", evenly("deal", "a1 b1 c1 d2 e1 f1 g1")),
    ];
    for (variant, changes, moves, chances) in cases {
        let surprise = surprise(variant, changes, moves, &chances);
        assert!(surprise < 5.0, "{variant} {changes:?}: {surprise}");
    }
    // The same test tells a die that is out by two in a hundred.
    let loaded = BTreeMap::from([("roll=1".to_owned(), 0.52), ("roll=2".to_owned(), 0.48)]);
    assert!(surprise("random-turn", &[], "", &loaded) > 5.0);
}

#[test]
fn the_referee_lists_a_rolls_outcomes_and_sees_every_hidden_mark() {
    let sandbox = Sandbox::new();
    let toss = sandbox.json(&["referee", "random-turn", "--moves", "roll=2 b2"]);
    assert_eq!((&toss["turn"], &toss["chance"]), (&json!(null), &json!(true)));
    assert_eq!((&toss["legal"], &toss["odds"]), (&json!(["roll=1", "roll=2"]), &json!([1, 1])));
    let tossed = sandbox.json(&["referee", "random-turn", "--moves", "roll=2"]);
    assert_eq!((&tossed["turn"], tossed.get("chance")), (&json!(2), None));

    let board = sandbox.ok(&["referee", "phantom", "--moves", "b2 a1"]);
    assert!(board.contains(" X ") && board.contains("(O)"), "{board}");
    assert_eq!(sandbox.json(&["perft", "random-turn", "4"])["nodes"], json!([2, 18, 36, 288]));
    // Of the second player's nine tries, one bumps, and leaves eight.
    assert_eq!(sandbox.json(&["perft", "phantom", "3"])["nodes"], json!([9, 81, 648]));
}

#[test]
fn solve_gives_exact_chances_and_does_not_apply_to_secrets() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json(&["solve", "random-turn", "--moves", "roll=1", "--all"]);
    // 165, 10 and 81 in 256.
    let chances = json!({ "win": 0.64453125, "draw": 0.0390625, "loss": 0.31640625 });
    assert_eq!(
        (&solved["value"], &solved["best"], &solved["chances"]),
        (&json!("unknown"), &json!("b2"), &chances)
    );
    assert_eq!(solved["moves"][4]["chances"], chances);
    let sure = sandbox.json(&["solve", "random-turn", "--moves", "roll=1 a1 roll=1 b1 roll=1"]);
    assert_eq!((&sure["value"], &sure["chances"]["win"]), (&json!("win"), &json!(1.0)));
    assert_eq!(sandbox.json(&["solve", "classic"]).get("chances"), None);

    for (command, game, words) in [
        ("solve", "phantom", "does not apply"),
        ("solve", "bidding", "does not apply"),
        ("puzzles", "random-turn", "sure win"),
        ("train", "phantom", "does not learn"),
    ] {
        let outcome = sandbox.run(&[command, game]);
        assert!(outcome.code == 2 && outcome.err.contains(words), "{outcome:?}");
    }
    let early = sandbox.run(&["hint", "random-turn"]);
    assert!(early.code == 1 && early.out.contains("like roll=1"), "{early:?}");
}

#[test]
fn a_seed_repeats_the_rolls_an_undo_does_not_change_them_and_the_record_replays_them() {
    let play = |seed: &str| {
        let sandbox = Sandbox::new();
        let args = ["play", "dice-three", "--players", "cpu:easy,cpu:easy", "--seed", seed];
        let out = sandbox.ok(&args);
        let replayed = sandbox.json(&["replay"]);
        let rolls = replayed["moves"].as_array().unwrap().iter().step_by(2);
        let faces = Vec::from_iter(rolls.map(|roll| roll.as_str().unwrap().replace("roll=", "rolled ")));
        let told = out
            .lines()
            .filter_map(|line| Some(line.get(2..10).filter(|told| told.starts_with("rolled"))?.to_owned()));
        assert_eq!(Vec::from_iter(told), faces, "{out}");
        faces
    };
    assert_eq!(play("1"), play("1"));
    assert_ne!(play("1"), play("2"));

    let args =
        ["play", "classic", "--set", "chance.miss_percent=50", "--players", "human,human", "--seed", "3"];
    let out = Sandbox::new().run_with_input(&args, "b2\nundo\n".repeat(12)).out;
    let counts = ["X missed b2.", "X landed on b2."].map(|told| out.matches(told).count());
    assert!(counts == [12, 0] || counts == [0, 12], "{out}");
}

#[test]
fn line_by_line_the_computers_secrets_are_kept_until_the_end() {
    let args = ["play", "phantom", "--players", "human,cpu", "--seed", "1"];
    let out = Sandbox::new().run_with_input(&args, "b2\nundo\nresign\n").out;
    let (during, after) = out.split_once("allow no takebacks").unwrap();
    assert_eq!(during.matches("has moved, in secret.").count(), 1, "{out}");
    let boards =
        |text: &str| String::from_iter(text.lines().filter(|line| line.contains('|') || line.contains('│')));
    assert!(
        boards(during).contains('X') && !boards(during).contains('O') && !during.contains("plays"),
        "{out}"
    );
    assert!(boards(after).contains('O'), "{out}");
}

#[test]
fn line_by_line_a_lost_bid_is_explained_once_and_before_the_winner_moves() {
    // The first tie goes to the first seat, which the computer has.
    let args = ["play", "bidding", "--players", "cpu:easy,human", "--seed", "1"];
    let out = Sandbox::new().run_with_input(&args, "bid=0\n").out;
    let (before, after) = out.split_once("and O bid 0, so X won the turn.").unwrap();
    assert!(!before.contains(" plays ") && after.contains(" plays "), "{out}");
    assert!(!after.contains("won the turn"), "{out}");
}

#[test]
fn nobody_is_said_to_start_where_a_coin_picks_or_all_move_at_once() {
    let sandbox = Sandbox::new();
    for (order, won, has_starter) in [
        ("alternate", "a1 b1 a2 b2 a3", true),
        ("random", "roll=1 a1 roll=1 a2 roll=1 a3", false),
        ("together", "a1 b1 a2 b2 a3 c1", false),
    ] {
        sandbox.write("ours.toml", format!("turn.order = '{order}'"));
        let rules = sandbox.ok(&["rules", "ours.toml"]);
        assert_eq!(rules.contains("take turns to start"), has_starter, "{rules}");
        let verdict = sandbox.ok(&["referee", "ours.toml", "--moves", won]);
        assert_eq!(verdict.contains("starts the next game"), has_starter, "{verdict}");
        let series = sandbox.ok(&["play", "ours.toml", "--players", "cpu:easy,cpu:easy", "--games", "2"]);
        assert_eq!(series.contains(" starts."), has_starter, "{series}");
    }
}

#[test]
fn analyze_plays_every_kind_and_gives_the_chances_of_one_that_it_solves() {
    let sandbox = Sandbox::new();
    for game in ["phantom", "bidding", "dice-three", "random-turn"] {
        let report = sandbox.json(&["analyze", game, "--time", "2s"]);
        assert!(report["games"].as_u64() > Some(0), "{game}: {report}");
        assert_eq!(
            (&report["value"], &report["swap"]["verdict"]),
            (&json!("unknown"), &json!("does-not-apply"))
        );
        let exact = (game == "random-turn").then_some(123.0 / 256.0);
        assert_eq!(report["chances"]["win"].as_f64(), exact, "{game}");
    }
}

#[test]
fn a_deal_is_a_house_rule_for_any_board_and_other_house_rules_play_on_it() {
    let sandbox = Sandbox::new();
    for game in ["yavalath", "qubic", "nine-mens-morris", "connect-four", "notakto-3", "renju", "bomb-four"] {
        sandbox.write("dealt.toml", format!("extends = '{game}'\nchance = {{ blocked = 2, marks = 1 }}"));
        sandbox.ok(&["check", "dealt.toml", "--games", "3"]);
    }
    // A dealt block is no piece for the first to stand next to.
    let touching =
        ["--set", "turn.where=[{next_to='any'}]", "--set", "chance.blocked=1", "--moves", "block=a1"];
    assert_eq!(sandbox.json(&[&["referee", "gobblet"], &touching[..]].concat())["status"], "playing");
    let clash = sandbox.run(&["rules", "renju", "--set", "hidden.marks=true"]);
    assert!(clash.err.contains("`house_rules` cannot be combined with this `hidden.marks`"), "{clash:?}");
    let crowded = sandbox.run(&["rules", "classic", "--set", "chance.blocked=9"]);
    assert!(crowded.err.contains("leaves no room to play"), "{crowded:?}");
}

#[test]
fn a_number_of_zero_switches_its_key_off() {
    let sandbox = Sandbox::new();
    sandbox.write("none.toml", "extends = 'renju'\nchance = { blocked = 0, marks = 0, miss_percent = 0 }");
    let verdict = |rules| sandbox.json(&["referee", rules, "--moves", "h8 h9"]);
    assert_eq!(verdict("none.toml"), verdict("renju"));
}

#[test]
fn solve_says_which_limit_stopped_it() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.ok(&["solve", "dice-three", "--memory", "1", "--time", "60s"]).contains("Try more --memory")
    );
    assert!(sandbox.ok(&["solve", "dice-three", "--time", "1ms"]).contains("More --time"));
}

#[test]
fn the_computer_takes_as_long_over_a_turn_with_a_bump_as_over_one_without() {
    let ms = Duration::from_millis;
    let after_the_middle = |variant: &str, level| {
        let variant = Sandbox::new().library().load(variant, &[]).unwrap();
        let players = [None, Some(level)].map(|level| Player { name: String::new(), level });
        let mut sitting = Sitting::new(Arc::new(variant), players.to_vec(), 0, None).unwrap();
        sitting.play("b2", Duration::ZERO).unwrap();
        sitting
    };
    let phantom = after_the_middle("phantom", Level::Hard);
    let phantom = phantom.as_match();
    // Each try leaves time for another, and only the one that ends the turn waits for the rest.
    assert_eq!(phantom.time_to_search(ms(1000), ms(0)), ms(500));
    assert_eq!(phantom.time_to_wait("b2", ms(1000), ms(500)), ms(0));
    assert_eq!(phantom.time_to_search(ms(1000), ms(500)), ms(250));
    assert_eq!(phantom.time_to_wait("a1", ms(1000), ms(750)), ms(250));
    assert_eq!(phantom.time_to_wait("a1", ms(1000), ms(500)), ms(500));

    let medium = after_the_middle("phantom", Level::Medium);
    assert_eq!(medium.as_match().time_to_wait("b2", ms(1000), ms(10)), ms(0));
    assert_eq!(medium.as_match().time_to_wait("a1", ms(1000), ms(20)), ms(380));
    // A try that starts after the turn should have ended is still a search.
    assert_eq!(medium.as_match().time_to_search(ms(320), ms(700)), ms(10));

    let classic = after_the_middle("classic", Level::Hard);
    assert_eq!(classic.as_match().time_to_search(ms(1000), ms(0)), ms(1000));
    assert_eq!(classic.as_match().time_to_wait("a1", ms(1000), ms(10)), ms(0));
}

#[test]
fn each_turn_earns_an_increment_though_the_coin_gives_one_player_several_running() {
    let changes =
        ["table.game_seconds=60", "table.increment_seconds=5", "turn.placements=[2]", "board.size=5x5"];
    let variant = Sandbox::new().library().load("random-turn", &changes.map(String::from)).unwrap();
    let players = vec![Player { name: String::new(), level: None }; 2];
    let mut sitting = Sitting::new(Arc::new(variant), players, 0, None).unwrap();
    let mut seconds_after = |moves: &str| {
        moves.split(' ').for_each(|name| sitting.play(name, Duration::ZERO).unwrap());
        sitting.as_match().game_clock(Seat::FIRST).unwrap().as_secs()
    };
    assert_eq!(seconds_after("roll=1 a1"), 60);
    assert_eq!(seconds_after("c2 roll=1"), 65);
    assert_eq!(seconds_after("e1 a5 roll=1"), 70);
    assert_eq!(seconds_after("e5 c4 roll=2"), 75);
}

#[test]
fn the_frozen_saved_games_replay_to_their_ends() {
    let sandbox = Sandbox::new();
    for name in ["chance", "secrets", "together"] {
        let path = repository(&format!("tests/fixtures/wider/{name}.noughts"));
        let record: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        let replayed = sandbox.json(&["replay", path.to_str().unwrap()]);
        assert_eq!(replayed["moves"].as_array().unwrap().len(), record["moves"].as_table().unwrap().len());
        assert_eq!(
            (&replayed["status"], &replayed["winners"]),
            (&json!("won"), &json!(record["end"]["winners"]))
        );
    }
}

#[test]
fn a_hint_counts_no_line_that_a_dealt_block_breaks() {
    let sandbox = Sandbox::new();
    // Each square that is left is in one line, its row.
    let deal = ["--set", "chance.blocked=3", "--moves", "block=a1 block=b1 block=c1"];
    for seed in ["1", "2", "3", "4", "5", "6"] {
        let hint = sandbox.json(&[&["hint", "classic", "--seed", seed], &deal[..]].concat());
        assert_eq!(hint["reason"], "With this you need not lose, and the other player may still slip.");
    }
}

#[test]
fn players_who_move_together_are_told_so_and_of_each_square_that_they_block() {
    let changes = ["turn.order=together", "players.count=4"].map(String::from);
    let variant = Sandbox::new().library().load("classic", &changes).unwrap();
    for (picks, ending) in [
        ("a1 b1 c1 b2", "and Z picked b2."),
        ("a1 b1 a1 a1", "and Z picked a1, which blocks a1."),
        ("b2 a1 a1 b2", "and Z picked b2, which blocks a1 and b2."),
    ] {
        let mut game = variant.game(Mark::X).unwrap();
        picks.split(' ').for_each(|pick| game.play_named(pick).unwrap());
        let picture = game.picture().unwrap();
        assert_eq!(picture.status, "Everyone picks in secret.");
        assert!(picture.announcements[0].text.ends_with(ending), "{:?}", picture.announcements);
    }
}
