//! `train`, and the files of weights.

use std::path::PathBuf;
use std::time::Duration;

use noughts_core::{Level, Mark};
use noughts_host::WeightsFiles;
use noughts_search::{Budget, Computer, Weights, choose};
use serde_json::json;

use crate::support::{Sandbox, repository};

const MOST_BUNDLED_BYTES: u64 = 5_000_000;

fn files(sandbox: &Sandbox, variant: &str, assignments: &[&str]) -> WeightsFiles {
    let library = sandbox.library();
    let assignments = Vec::from_iter(assignments.iter().map(ToString::to_string));
    library.weights_files(&library.load(variant, &assignments).unwrap())
}

fn best(mut files: WeightsFiles) -> Option<Weights> {
    files.best(Weights::from_bytes, Weights::fit_any_size)
}

/// Each file in the folder, with the variant that its name begins with.
fn weights_in(folder: &str) -> Vec<(String, PathBuf)> {
    let paths = std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let named = |path: PathBuf| (path.file_prefix().unwrap().to_string_lossy().into(), path);
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "weights")).map(named).collect()
}

#[test]
fn weights_that_are_no_better_are_not_used_and_the_next_run_goes_on_from_them() {
    let sandbox = Sandbox::new();
    // The first move wins, so no player is better than another.
    let args = ["train", "classic", "--set", "line.length=1", "--time", "1s"];
    let games = |report: &serde_json::Value, point: usize| report["curve"][point]["games"].as_u64().unwrap();
    let first = sandbox.json(&args);
    let files = files(&sandbox, "classic", &["line.length=1"]);
    assert_eq!((&first["kept"], &first["file"]), (&false.into(), &files.checkpoint().to_str().into()));
    assert!(files.checkpoint().exists() && !files.trained().exists());

    assert!(first["from"].is_null());

    let checkpoint = json!({ "games": games(&first, 7), "file": files.checkpoint() });
    let status = sandbox.json(&[&args[..], &["--status"]].concat());
    assert_eq!(status, json!({ "weights": null, "checkpoint": checkpoint }));
    let second = sandbox.json(&args);
    assert_eq!(second["from"], checkpoint);
    assert!(games(&second, 0) >= games(&first, 7));

    let before = std::fs::read(files.checkpoint()).unwrap();
    let fresh = sandbox.ok(&[&args[..], &["--fresh"]].concat()).replace('\n', " ");
    assert!(fresh.contains("Starting from nothing") && fresh.contains("plays as before"), "{fresh}");
    assert_eq!(std::fs::read(files.checkpoint().with_added_extension("old")).unwrap(), before);
}

#[test]
fn a_run_that_is_too_short_says_so() {
    let sandbox = Sandbox::new();
    let refused = sandbox.run(&["train", "quixo", "--time", "0s"]);
    assert!(refused.code == 2 && refused.err.contains("less than 1s"), "{refused:?}");
    assert!(!files(&sandbox, "quixo", &[]).checkpoint().exists());
    let brief =
        sandbox.ok(&["train", "nine-mens-morris", "--time", "1s", "--threads", "1"]).replace('\n', " ");
    assert!(brief.contains("Going on from") && brief.contains("with a longer --time"), "{brief}");
}

#[test]
fn the_status_says_which_weights_are_in_use() {
    let sandbox = Sandbox::new();
    let status = |variant| sandbox.run(&["train", variant, "--status"]);
    assert_eq!(status("quixo").out, "Weights in use: none\nCheckpoint: none\n");
    assert!(status("gomoku").out.contains("games, bundled with noughts"));

    let mut files = files(&sandbox, "gomoku", &[]);
    std::fs::create_dir_all(files.trained()).unwrap();
    assert!(status("gomoku").err.contains("is not a file"));
    std::fs::remove_dir(files.trained()).unwrap();
    let weights = files.best(Weights::from_bytes, Weights::fit_any_size).unwrap();
    files.write(&files.trained(), &weights.to_bytes()).unwrap();
    assert!(status("gomoku").out.contains(files.trained().to_str().unwrap()));
}

#[test]
fn every_kind_of_game_can_be_trained() {
    let sandbox = Sandbox::new();
    for variant in [
        "quarto",
        "three-player",
        "numerical",
        "pente",
        "gomoku-swap2",
        "five-in-a-row",
        "connect6",
        "notakto-3",
    ] {
        let report = sandbox.json(&["train", variant, "--time", "1s"]);
        let file = PathBuf::from(report["file"].as_str().unwrap());
        assert!(
            files(&sandbox, variant, &[]).read(&file, Weights::from_bytes).is_some(),
            "{variant}: {report}"
        );
    }
    let refused = sandbox.run(&["train", "connect6", "--set", "board.size=60x60"]);
    assert!(refused.code == 2 && refused.err.contains("over 2500 cells"), "{refused:?}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_what_it_has() {
    let sandbox = Sandbox::new();
    let mut files = files(&sandbox, "quixo", &[]);
    let mut training = sandbox.command(&["train", "quixo", "--time", "1h"]);
    let mut training = training.stdout(std::process::Stdio::null()).spawn().unwrap();
    while training.try_wait().unwrap().is_none() {
        let has_started = files.checkpoint().exists();
        std::thread::sleep(Duration::from_secs(1));
        if has_started {
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -INT {}", training.id())])
                .status()
                .unwrap();
        }
    }
    assert!(training.wait().unwrap().success());
    let saved =
        [files.checkpoint(), files.trained()].iter().find_map(|path| files.read(path, Weights::from_bytes));
    assert!(saved.unwrap().games() > 0);
}

#[test]
fn damaged_weights_are_set_aside_by_every_command_that_uses_them() {
    let sandbox = Sandbox::new();
    let path = files(&sandbox, "gomoku", &[]).trained();
    let (_, bundled) =
        weights_in("rulesets/weights").into_iter().find(|(variant, _)| variant == "gomoku").unwrap();
    let whole = std::fs::read(bundled).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let as_text = String::from_utf8_lossy(&whole).replace('\n', "\r\n");
    for (args, typed, damaged) in [
        (&["hint", "gomoku", "--time", "10ms"][..], "", &flipped[..]),
        (&["solve", "gomoku", "--time", "10ms"], "", &whole[..whole.len() / 2]),
        (&["analyze", "gomoku", "--time", "10ms"], "", &[]),
        (&["train", "gomoku", "--time", "1s"], "", as_text.as_bytes()),
        (&["play", "gomoku", "--time", "10ms"], "h8\nquit\n", b"noughts weights 1\n"),
        (&["brain"], "START 15\nINFO timeout_turn 10\nBEGIN\nEND\n", &flipped),
    ] {
        sandbox.write(path.to_str().unwrap(), damaged);
        let outcome = sandbox.run_with_input(args, typed);
        let said = format!("{}{}", outcome.out, outcome.err).replace('\n', " ");
        assert!(
            outcome.code == 0 && said.contains("is damaged, and has been set aside"),
            "{args:?}: {outcome:?}"
        );
        assert!(
            !path.exists() && std::fs::read(path.with_added_extension("damaged")).unwrap() == damaged,
            "{args:?}"
        );
    }
}

#[test]
fn weights_from_a_later_version_are_left_alone() {
    let sandbox = Sandbox::new();
    let files = files(&sandbox, "classic", &[]);
    // The last four bytes are the CRC-32 of the rest.
    let later = [&b"noughts weights 2\n"[..], &0x6758a253_u32.to_le_bytes()].concat();
    sandbox.write(files.trained().to_str().unwrap(), &later);
    assert!(sandbox.run(&["hint", "classic"]).err.contains("is from a later version of noughts"));
    assert_eq!(std::fs::read(files.trained()).unwrap(), later);
    files.write(&files.trained(), b"new").unwrap();
    assert_eq!(std::fs::read(files.trained().with_added_extension("newer")).unwrap(), later);
}

#[test]
fn variants_that_play_alike_share_their_weights() {
    let sandbox = Sandbox::new();
    sandbox.write("friday.toml", "name = \"Friday\"\nline.length = 5\nboard.size = \"15x15\"\nopening.swap = true\ntable.hints = false");
    let path = |variant: &str, assignments: &[&str]| files(&sandbox, variant, assignments).trained();
    assert_eq!(path(sandbox.path("friday.toml").to_str().unwrap(), &[]), path("gomoku", &[]));
    for other in
        [path("renju", &[]), path("gomoku", &["board.size=19x19"]), path("gomoku", &["line.length=6"])]
    {
        assert_ne!(other, path("gomoku", &[]));
    }
    assert!(best(files(&sandbox, "gomoku", &["board.size=20x20"])).is_some());
    assert!(best(files(&sandbox, "connect-four", &["board.size=6x7"])).is_none());
}

#[test]
fn bundled_and_frozen_weights_are_found_and_change_how_hard_plays() {
    let bundled = weights_in("rulesets/weights");
    assert!(
        bundled.iter().map(|(_, path)| path.metadata().unwrap().len()).sum::<u64>() <= MOST_BUNDLED_BYTES
    );
    let frozen = weights_in("tests/fixtures/weights-1");
    assert!(bundled.len() >= 3 && frozen.len() >= 2);
    let budget = Budget { time: None, ..Budget::timed(Duration::ZERO) };
    for (variant, path) in bundled.iter().chain(&frozen) {
        let sandbox = Sandbox::new();
        let trained = files(&sandbox, variant, &[]).trained();
        let name = format!("{variant}.{}", trained.file_name().unwrap().display());
        assert!(path.ends_with(&name), "{} should be called {name}", path.display());
        if path.starts_with(repository("tests")) {
            sandbox.write(trained.to_str().unwrap(), std::fs::read(path).unwrap());
        }
        let computer = Computer::new(Some(best(files(&sandbox, variant, &[])).unwrap()));
        let mut game = sandbox.library().load(variant, &[]).unwrap().game(Mark::X).unwrap();
        let is_the_same_move = |_: u32| {
            let [learned, plain] =
                [computer.choose(&game, Level::Hard, &budget, 1), choose(&game, Level::Hard, &budget, 1)];
            game.play(learned.clone().unwrap().unwrap()).unwrap();
            learned == plain
        };
        assert!(!(0..12).all(is_the_same_move), "{name}");
    }
}
