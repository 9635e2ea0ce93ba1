//! Starting from any position, the best lines, and puzzles.

use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

/// X to move wins with c1, and draws with c2.
const RACE: &str = ".../OO./XX.";

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

#[test]
fn hint_and_solve_take_any_board_that_the_referee_does() {
    let sandbox = Sandbox::new();
    let at =
        |command, first: &[&str]| sandbox.json(&[&[command, "classic", "--board", RACE], first].concat());
    assert_eq!((&at("hint", &[])["move"], &at("solve", &[])["best"]), (&json!("c1"), &json!("c1")));
    assert_eq!(at("hint", &["--first", "O"])["move"], "c2");
    assert!(sandbox.run(&["hint", "classic", "--board", RACE]).err.contains("Say who started with --first"));
    for command in ["hint", "solve", "show", "play"] {
        let outcome = sandbox.run(&[command, "classic", "--board", "XXX/.../..."]);
        assert!(outcome.code == 1 && outcome.out.contains("impossible"), "{outcome:?}");
    }
    assert_eq!(sandbox.run(&["play", "classic", "--board", "XXX/OO./..."]).code, 1);
    assert_eq!(sandbox.run(&["play", "classic", "--moves", "a1 a1"]).code, 1);
    assert!(sandbox.library().saved_games().0.is_empty());
}

#[test]
fn a_game_from_a_position_is_saved_and_resumed_and_the_next_starts_afresh() {
    for (start, moves) in
        [(["--board", "O../.O./X.."], vec![]), (["--moves", "b2a1a3"], vec!["b2", "a1", "a3"])]
    {
        let sandbox = Sandbox::new();
        let play = [&["play", "--players", "human,human", "--first", "O"], &start[..]].concat();
        assert_eq!(sandbox.run_with_input(&play, "quit\n").code, 0);
        let file = sandbox.library().saved_games().0[0].path.to_str().unwrap().to_owned();
        let format = if moves.is_empty() { "format = 2" } else { "format = 1" };
        assert!(std::fs::read_to_string(&file).unwrap().contains(format));

        assert_eq!(sandbox.run_with_input(&["resume"], "c2\nundo\nb1\nc1\ny\nb2\n").code, 0);
        let ended = sandbox.json(&["replay", &file]);
        assert_eq!(
            (names(&ended["moves"]), &ended["winners"]),
            ([moves, vec!["b1", "c1"]].concat(), &json!([1]))
        );
        assert_eq!(sandbox.json(&["replay"])["legal"].as_array().unwrap().len(), 8);
    }
}

#[test]
fn a_player_is_told_when_typed_columns_differ_from_the_boards() {
    let play = ["play", "pente", "--players", "human,human", "--moves", "h8"];
    let is_told = |flags: &[&str]| {
        let outcome = Sandbox::new().run(&[&play[..], flags].concat());
        (outcome.out + &outcome.err).contains("skip i")
    };
    assert_eq!((is_told(&["--columns", "no-i"]), is_told(&[])), (true, false));
}

#[test]
fn the_rows_say_who_started_unless_that_is_given() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run(&["play", "--players", "human:Ada,human:Ben", "--board", ".../.O./..."]);
    assert!(outcome.out.contains("Ada (X) to move"), "{outcome:?}");
    assert_eq!(sandbox.run(&["play", "--board", ".../.O./...", "--first", "X"]).code, 1);
}

/// These files are never regenerated: people have others like them.
#[test]
fn games_saved_in_format_2_still_open() {
    let replay = |name: &str| {
        Sandbox::new()
            .json(&["replay", repository("tests/fixtures/saved-game-2").join(name).to_str().unwrap()])
    };
    let rows = replay("rows.noughts");
    assert_eq!((&rows["moves"], &rows["winners"]), (&json!(["b1", "c1"]), &json!([1])));
    let marks = replay("marks.noughts");
    assert_eq!((&marks["turn"], &marks["reason"]), (&json!(2), &json!("X to move.")));
    assert_eq!(names(&marks["legal"]), ["b1", "a2", "c2", "a3", "b3"]);
}

#[test]
fn proved_lines_end_as_they_say() {
    let sandbox = Sandbox::new();
    for (variant, moves) in
        [("classic", "a1 b1"), ("misere", ""), ("tapatan", "a1 b2"), ("numerical", "a1=1 b2=2 c3=3 a2=4")]
    {
        let hint = sandbox.json(&["hint", variant, "--moves", moves, "--lines", "9", "--time", "60s"]);
        let lines = hint["lines"].as_array().unwrap();
        assert_eq!(hint["move"], lines[0]["move"]);
        assert!(lines.is_sorted_by(|one, next| one["share"].as_f64() >= next["share"].as_f64()), "{hint}");
        for line in lines {
            let played = format!("{moves} {}", names(&line["line"]).join(" "));
            let end = sandbox.json(&["referee", variant, "--moves", &played]);
            match line["value"].as_str().unwrap() {
                "win" => assert_eq!(end["winners"], json!([1]), "{line}"),
                "loss" => assert_eq!(end["winners"], json!([2]), "{line}"),
                value => assert!(value == "draw" && end["winners"] == json!([]), "{line}"),
            }
            assert!(line["plies"].is_null() || line["plies"] == names(&line["line"]).len(), "{line}");
        }
    }
}

#[test]
fn lines_that_are_not_proved_say_so_and_can_be_played() {
    let sandbox = Sandbox::new();
    for (variant, moves) in
        [("gomoku", "h8 h9"), ("three-player", ""), ("ultimate", "e5"), ("connect6", "j10")]
    {
        let hint = sandbox.json(&["hint", variant, "--moves", moves, "--lines", "3", "--seed", "1"]);
        let lines = hint["lines"].as_array().unwrap();
        assert_eq!(lines.len(), 3, "{hint}");
        for line in lines {
            assert!(
                line["value"] == "unknown" && (0.01..=0.99).contains(&line["share"].as_f64().unwrap()),
                "{line}"
            );
            assert!(line["line"][0] == line["move"] && names(&line["line"]).len() > 1, "{line}");
            sandbox.ok(&[
                "referee",
                variant,
                "--moves",
                &format!("{moves} {}", names(&line["line"]).join(" ")),
            ]);
        }
    }
    let text = sandbox.ok(&["hint", "gomoku", "--moves", "h8 a1 i8 a3 j8 a5", "--lines", "2", "--seed", "1"]);
    assert_eq!(text.matches("win in 3, proved").count(), 2, "{text}");
    assert!(sandbox.ok(&["hint", "gomoku", "--lines", "2", "--time", "1ms"]).contains("%, estimated"));
}

#[test]
fn the_solver_finds_one_winning_move_in_every_puzzle() {
    let sandbox = Sandbox::new();
    for (rules, depth, plies) in [
        (&["classic"][..], "2", 3),
        (&["misere"], "2", 4),
        (&["tapatan"], "2", 3),
        (&["numerical"], "2", 3),
        (&["connect-four", "--set", "board.size=5x4"], "3", 5),
    ] {
        let made =
            sandbox.json(&[&["puzzles", "--count", "3", "--depth", depth, "--seed", "1"], rules].concat());
        assert_eq!(made["puzzles"].as_array().unwrap().len(), 3, "{rules:?}");
        for puzzle in made["puzzles"].as_array().unwrap() {
            let moves = names(&puzzle["moves"]).join(" ");
            let solved =
                sandbox.json(&[&["solve", "--all", "--time", "60s", "--moves", &moves], rules].concat());
            let unbeaten = |each: &&Value| each["value"] == "win" || each["value"] == "unknown";
            let wins = Vec::from_iter(solved["moves"].as_array().unwrap().iter().filter(unbeaten));
            assert_eq!(
                wins,
                [&json!({ "move": puzzle["answer"], "value": "win", "plies": plies })],
                "{puzzle}"
            );
            assert_eq!((&puzzle["plies"], &puzzle["only_win"]), (&json!(plies), &json!(true)));
        }
    }
}

#[test]
fn a_puzzle_is_solved_against_a_defender_who_takes_wrong_moves_back() {
    let sandbox = Sandbox::new();
    let order = ["puzzles", "classic", "--count", "2", "--depth", "2", "--seed", "1"];
    let puzzle = sandbox.json(&order)["puzzles"][0].clone();
    let line = names(&puzzle["line"]);
    let position = sandbox.json(&["referee", "classic", "--moves", &names(&puzzle["moves"]).join(" ")]);
    let wrong = names(&position["legal"]).into_iter().find(|&name| name != line[0]).unwrap();
    let typed = format!("z9\n{wrong}\n{}\n{}\nanswer\n", line[0], line[2]);
    let out = sandbox.run_with_input(&[&order[..], &["--play"]].concat(), typed).out;
    let defence = format!("plays {}.", line[1]);
    let mut rest = out.as_str();
    for said in [
        "win in two turns",
        "z9",
        "does not win",
        "Right.",
        &defence,
        "Solved!",
        "the answer is",
        "solved 1 of 2, 0 at",
    ] {
        rest = rest.split_once(said).unwrap_or_else(|| panic!("no `{said}` in order in {out}")).1;
    }
}

#[test]
fn a_worksheet_has_a_board_for_each_puzzle_and_the_answers_last() {
    let sandbox = Sandbox::new();
    let order = ["puzzles", "classic", "--set", "name=<b>Ours</b>", "--count", "4", "--seed", "1"];
    let sheet = sandbox.ok(&[&order[..], &["--html"]].concat());
    let (questions, answers) = sheet.split_once("<h2>Answers").unwrap();
    assert!(questions.matches("<svg").count() == 4 && !sheet.contains("<b>"), "{sheet}");
    let expected = sandbox.json(&order)["puzzles"].as_array().unwrap().clone();
    let given = Vec::from_iter(answers.split("<li>").skip(1).map(|answer| json!(answer[..2])));
    assert_eq!(given, Vec::from_iter(expected.iter().map(|puzzle| puzzle["answer"].clone())));

    let none = sandbox.run(&["puzzles", "classic", "--depth", "6", "--seed", "1", "--json"]);
    assert!(
        none.code == 1 && none.out == "{\"puzzles\":[]}\n" && none.err.contains("found no puzzles"),
        "{none:?}"
    );
}
