//! The line-by-line front end, and the referee's answers.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::Sandbox;

fn two_people(args: &[&str], moves: &str) -> String {
    let outcome = Sandbox::new().run_with_input(
        &[&["play", "--players", "human:Ada,human:Ben"], args].concat(),
        moves.replace(' ', "\n"),
    );
    assert_eq!((outcome.code, outcome.err.as_str()), (0, ""));
    outcome.out
}

const STARTER_WINS: &str = "a1 b1 a2 b2 a3 ";
const TIE: &str = "b2 a1 c1 a3 a2 c2 b3 b1 c3 ";

#[test]
fn two_people_finish_each_core_variant() {
    for (variant, moves, ending) in [
        ("Noughts and Crosses", STARTER_WINS, "Ada (X) wins. X made three in a row: a1, a2 and a3."),
        ("kryds og bolle", TIE, "It is a draw. The board is full: a cat's game."),
        (
            "diagonals-off",
            "a1 b1 b2 c1 c3 c2 a2 b3 a3",
            "Ada (X) wins. X made three in a row: a1, a2 and a3.",
        ),
        ("notakto", "a1 a2 a3", "Ben (Player 2) wins."),
        ("gomoku", "h8 a1 i9 a2 j10 a3 k11 a4 L12", "X made five in a row: h8, i9, j10, k11 and l12."),
        (
            "five-in-a-row",
            "0,0 1000000,-5 1,0 1000000,-4 2,0 1000000,-3 3,0 1000000,-2 9,9 1000000,-1",
            "Ben (O) wins.",
        ),
        ("cube", "1:a1 1:b1 2:b2 1:c1 3:c3", "X made three in a row: 1:a1, 2:b2 and 3:c3."),
    ] {
        let transcript = two_people(&[variant], moves);
        assert!(transcript.contains(ending), "{variant}: {transcript}");
    }
}

#[test]
fn computers_finish_every_bundled_variant_with_moves_that_the_referee_accepts() {
    let sandbox = Sandbox::new();
    for listing in sandbox.json(&["list"]).as_array().unwrap() {
        let name = listing["name"].as_str().unwrap();
        let seats = sandbox
            .library()
            .load(name, &[])
            .map(|variant| noughts_core::Rules::seats(variant.rules()))
            .unwrap();
        let players = ["cpu:medium", "cpu:easy", "cpu:beginner", "cpu:beginner"][..seats].join(",");
        let transcript = sandbox.ok(&["play", name, "--players", &players, "--seed", "3"]);
        let moves: Vec<&str> =
            transcript.lines().filter_map(|line| line.split_once(") plays ")?.1.strip_suffix('.')).collect();
        let mut moves = moves.join(" ");
        if sandbox.json(&["referee", name])["chance"] == true {
            // Rolls are told in words, so their names come from the record.
            let recorded: Vec<String> =
                serde_json::from_value(sandbox.json(&["replay"])["moves"].take()).unwrap();
            let chosen = Vec::from_iter(recorded.iter().filter(|name| !name.contains('=')).cloned());
            assert_eq!(chosen.join(" "), moves, "{name}");
            moves = recorded.join(" ");
        }
        let verdict = sandbox.json(&["referee", name, "--moves", &moves]);
        assert!(verdict["status"] == "won" || verdict["status"] == "draw", "{name}: {verdict}");
    }
}

#[test]
fn a_whole_game_reads_well() {
    insta::assert_snapshot!(two_people(&["--seed", "1"], "b2 b2 d4 b-2 a1 c3 hint undo a2 c1 c2 n"));
}

#[test]
fn the_picture_follows_the_play_across_the_plane() {
    let transcript = two_people(&["five-in-a-row"], "0,0 1000000,1000000");
    assert!(transcript.contains("999999") && transcript.contains("Out of sight: 0,0"), "{transcript}");
}

#[test]
fn junk_and_the_end_of_input_end_nothing_badly() {
    let junk = [
        b"\xff\xfe\x00\n\x1b[2J\n=\n-\n:::\na99999999999999999999\n".to_vec(),
        vec![b'a'; 100_000],
        b"\nb2\n".to_vec(),
    ]
    .concat();
    let outcome = Sandbox::new().run_with_input(&["play", "--seed", "1"], junk);
    assert_eq!(outcome.code, 0);
    assert!(outcome.out.contains("(X)") && !outcome.out.contains('\x1b'), "{}", outcome.out);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["play", "gomoku", "--players", "cpu,cpu", "--games", "1000"]);
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn two_undos_remove_two_marks() {
    let transcript = two_people(&["connect-four"], "4 4 3 undo undo");
    let last_board = transcript.rsplit("\n\n").next().unwrap();
    assert_eq!(last_board.matches("(X)").count(), 1, "{last_board}");
    assert!(last_board.ends_with("Ben (O) to move:\n") && !last_board.contains(" O "), "{last_board}");
}

#[test]
fn against_the_computer_undo_takes_back_its_reply_too() {
    let transcript = Sandbox::new().run_with_input(&["play", "--seed", "1"], "b2\nundo\n").out;
    assert_eq!(transcript.rsplit("\n\n").next().unwrap().matches('.').count(), 9, "{transcript}");
}

#[test]
fn a_draw_needs_agreement_and_resigning_does_not() {
    assert!(
        two_people(&[], "b2 draw n draw y")
            .contains("No draw, so play goes on.\nBen (O) to move:\nAda (X), do you agree")
    );
    assert!(two_people(&[], "b2 draw y").contains("It is a draw. The players agreed to a draw."));
    assert!(two_people(&[], "b2 resign").contains("Ada (X) wins. O resigned."));
}

#[test]
fn the_computer_takes_a_proved_draw_and_plays_on_otherwise() {
    let after_offer = |args: &str| {
        let args: Vec<&str> = ["play", "--seed", "1"].into_iter().chain(args.split(' ')).collect();
        Sandbox::new().run_with_input(&args, "draw\n").out
    };
    let agreed = "The players agreed to a draw.";
    let refused = "The computer would rather play on.";
    assert!(after_offer("classic").contains(agreed));
    assert!(after_offer("three-player").contains(refused));
    // Whoever starts this game can force a win.
    let lopsided = "--set board.size=4x4 --set line.length=3";
    assert!(after_offer(&format!("{lopsided} --players human,cpu:hard")).contains(agreed));
    assert!(after_offer(&format!("{lopsided} --players cpu:hard,human")).contains(refused));
}

#[test]
fn players_of_one_name_get_letters() {
    let sandbox = Sandbox::new();
    let computers = sandbox.ok(&["play", "--players", "cpu,cpu", "--first", "computer b", "--seed", "1"]);
    assert!(computers.contains("Computer B (O) plays"), "{computers}");
    assert!(two_people(&["--names", "Sam,Sam"], STARTER_WINS).contains("Score: Sam A 1, Sam B 0."));
}

#[test]
fn the_table_can_forbid_takebacks_and_hints() {
    let transcript =
        two_people(&["--set", "table.takebacks=false", "--set", "table.hints=false"], "b2 undo hint");
    assert!(
        transcript.contains("These rules allow no takebacks.")
            && transcript.contains("These rules allow no hints.")
    );
}

#[test]
fn whoever_runs_out_of_time_loses() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["play", "--games", "1", "--set", "table.move_seconds=1"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _silent = child.stdin.take();
    assert!(
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().contains("X ran out of time.")
    );
}

#[test]
fn each_way_of_choosing_who_starts_next() {
    for (rule, first_game, starter) in [
        ("series.first=alternate", STARTER_WINS, "Ben (O)"),
        ("series.first=winner", STARTER_WINS, "Ada (X)"),
        ("series.first=winner", TIE, "Ben (O)"),
        ("series.first=loser", STARTER_WINS, "Ben (O)"),
        ("series.first=fixed", TIE, "Ada (X)"),
        ("series.keep_marks=false", TIE, "Ben (X)"),
    ] {
        let transcript = two_people(&["--games", "2", "--set", rule], first_game);
        assert!(transcript.contains(&format!("Game 2. {starter} starts.")), "{rule}: {transcript}");
    }
}

#[test]
fn a_series_runs_to_a_number_of_wins() {
    let transcript = two_people(
        &["--set", "series.first_to=2"],
        &[STARTER_WINS, STARTER_WINS, TIE, STARTER_WINS].concat(),
    );
    assert!(transcript.ends_with("Score: Ada 1, Ben 2, 1 draw.\nBen wins the series.\n"), "{transcript}");
}

#[test]
fn players_choose_who_is_x_and_who_starts_or_toss_for_it() {
    assert!(two_people(&["--x", "ben", "--first", "Ada"], "").contains("Ada (O) to move"));
    let ada_starts = |seed: &u32| {
        two_people(&["--first", "toss", "--seed", &seed.to_string()], "").contains("Ada (X) to move")
    };
    assert!((1..12).contains(&(0..12).filter(ada_starts).count()));
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    let sandbox = Sandbox::new();
    let game = |seed| {
        sandbox.ok(&[
            "play",
            "connect-four",
            "--set",
            "board.size=6x5",
            "--players",
            "cpu:hard,cpu:medium",
            "--seed",
            seed,
        ])
    };
    assert_eq!(game("7"), game("7"));
    assert_ne!(game("7"), game("8"));
}

#[test]
fn automatic_play_is_capped() {
    let endless =
        ["--set", "pieces.limit=2", "--set", "end.repetitions=none", "--players", "cpu,cpu", "--games", "1"];
    assert!(Sandbox::new().ok(&[&["play"], &endless[..]].concat()).ends_with(", 1 unfinished.\n"));
}

#[test]
fn exit_status_tells_no_from_cannot() {
    let sandbox = Sandbox::new();
    let illegal = ["referee", "classic", "--moves", "a1,b2 B2"];
    assert_eq!(sandbox.run(&illegal).code, 1);
    let reason = "b2 already has an O. Pick an empty square.";
    assert_eq!(
        sandbox.json(&illegal),
        json!({ "status": "illegal", "index": 3, "move": "B2", "reason": reason })
    );
    let unknown = sandbox.run(&["play", "gomuko"]);
    assert_eq!(
        (unknown.code, unknown.err.as_str()),
        (2, "error: there is no variant called `gomuko`; did you mean `gomoku`?\n")
    );
    for refused in
        [&["perft", "five-in-a-row", "1"][..], &["bench", "five-in-a-row"], &["solve", "three-player"]]
    {
        assert_eq!(sandbox.run(refused).code, 2, "{refused:?}");
    }
}

#[test]
fn a_toml_variant_does_no_wasm_work_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["referee", "classic"]);
    sandbox.ok(&["list"]);
    assert!(!sandbox.home().exists());
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok(&["--help"]);
    let commands =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<&str> = commands
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(names.len() > 15);
    for name in names.into_iter().filter(|&name| name != "help") {
        assert!(
            sandbox
                .ok(&[name, "--help"])
                .split_once("Example")
                .is_some_and(|(_, example)| example.contains(name)),
            "{name}"
        );
    }
    assert!(sandbox.ok(&["completions", "bash"]).contains("referee"));
}
