//! The computer's levels, the solver's limits, and the coach.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use noughts_core::{Game, Level, Mark, Seat, Seats, Status};
use noughts_host::AnyRules;
use noughts_search::{Budget, choose, review};

use crate::support::Sandbox;

fn fixed_budget() -> Budget {
    Budget { time: None, ..Budget::timed(Duration::ZERO) }
}

fn game_after(variant: &str, moves: &str) -> Game<AnyRules> {
    let mut game = Sandbox::new().library().load(variant, &[]).unwrap().game(Mark::X).unwrap();
    moves.split_whitespace().for_each(|name| game.play_named(name).unwrap());
    game
}

fn moves_chosen(game: &Game<AnyRules>, level: Level, seeds: u64) -> HashSet<String> {
    (0..seeds)
        .map(|seed| game.name(choose(game, level, &fixed_budget(), seed).unwrap().unwrap()).unwrap())
        .collect()
}

/// The games that seat 1 and seat 2 win.
fn wins(start: &Game<AnyRules>, levels: [Level; 2], games: u64) -> [u32; 2] {
    let mut wins = [0; 2];
    for seed in 0..games {
        let (mut game, mut random) = (start.clone(), Rng::with_seed(seed));
        while let Status::Turn(seat) = game.status() {
            game.play(choose(&game, levels[seat.index()], &fixed_budget(), random.u64(..)).unwrap().unwrap())
                .unwrap();
        }
        game.status().winners().unwrap().iter().for_each(|seat| wins[seat.index()] += 1);
    }
    wins
}

#[test]
fn hard_never_loses_classic_or_diagonals_off_from_either_seat() {
    fn meet_everything(game: &Game<AnyRules>, hard: Seat, seen: &mut HashSet<noughts_host::AnyPosition>) {
        let moves = match game.status() {
            _ if !seen.insert(game.position().clone()) => return,
            Status::Over(winners) => {
                return assert_ne!(winners, Seats::only(hard.other()), "{:?}", game.history());
            }
            Status::Turn(seat) if seat == hard => {
                (0..4).filter_map(|seed| choose(game, Level::Hard, &fixed_budget(), seed).unwrap()).collect()
            }
            Status::Turn(_) => game.moves(),
        };
        for chosen in moves {
            let mut next = game.clone();
            next.play(chosen).unwrap();
            meet_everything(&next, hard, seen);
        }
    }
    for (variant, seat) in ["classic", "diagonals-off"]
        .into_iter()
        .flat_map(|variant| Seat::all(2).map(move |seat| (variant, seat)))
    {
        meet_everything(&game_after(variant, ""), seat, &mut HashSet::new());
    }
}

#[test]
fn medium_and_hard_take_a_win_and_block_a_loss_under_any_rules() {
    for (variant, moves, only) in [
        ("classic", "c1 b2 b1 a1 b3", "c3"),
        ("classic", "a1 b2 a2", "a3"),
        ("connect-four", "4 1 4 1 4", "d4"),
        ("five-in-a-row", "0,0 -1,0 1,0 9,9 2,0 5000,5000 3,0", "4,0"),
        ("three-player", "a1 f6 f4 a2 d6 d4 a3 f2", "a4"),
        ("pente", "a1 s1 a2 s3 a3 s5 a4", "a5"),
        ("numerical", "a1=1 b1=8 c3=3", "c1=6"),
    ] {
        let game = game_after(variant, moves);
        for level in [Level::Medium, Level::Hard] {
            assert_eq!(
                moves_chosen(&game, level, 2),
                HashSet::from([only.to_owned()]),
                "{level} in {variant} after {moves}"
            );
        }
    }
}

#[test]
fn easy_takes_wins_and_sometimes_misses_blocks() {
    assert_eq!(
        moves_chosen(&game_after("classic", "c1 b2 b1 a1 b3"), Level::Easy, 30),
        HashSet::from(["c3".into()])
    );
    let answers = moves_chosen(&game_after("classic", "a1 b2 a2"), Level::Easy, 30);
    assert!(answers.contains("a3") && answers.len() > 1, "{answers:?}");
}

#[test]
fn beginner_misses_most_wins_even_with_a_row_that_is_open_at_both_ends() {
    let game = game_after("gomoku", "e8 a1 f8 a3 g8 a5 h8 a7");
    let choice = |seed| game.name(choose(&game, Level::Beginner, &fixed_budget(), seed).unwrap().unwrap());
    let wins = (0..100).filter(|&seed| ["d8", "i8"].contains(&&*choice(seed).unwrap())).count();
    assert!((15..45).contains(&wins), "{wins}");
}

#[test]
fn easy_beats_beginner_where_it_has_no_lines_to_go_by() {
    let ultimate = game_after("ultimate", "");
    let [won, lost] = wins(&ultimate, [Level::Easy, Level::Beginner], 40);
    assert!(won > 4 * lost, "{won} to {lost}");
}

#[test]
fn the_computer_knows_that_lines_can_lose() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        assert!(!moves_chosen(&game_after("misere", "a1 a3 b1 b3"), level, 20).contains("c1"), "{level}");
    }
}

#[test]
fn simple_play_beats_beginner_and_medium_can_be_forked() {
    let classic = game_after("classic", "");
    assert!(wins(&classic, [Level::Easy, Level::Beginner], 100)[0] > 65);
    assert!(wins(&classic, [Level::Beginner, Level::Easy], 100)[1] > 45);
    assert!(wins(&classic, [Level::Hard, Level::Medium], 30)[0] > 0);
}

#[test]
fn each_level_beats_the_one_below() {
    for variant in ["gomoku", "connect-four"] {
        let start = game_after(variant, "");
        for pair in Level::ALL.windows(2) {
            let games = if pair[1] == Level::Hard { 1 } else { 10 };
            let (first, second) =
                (wins(&start, [pair[1], pair[0]], games), wins(&start, [pair[0], pair[1]], games));
            assert!(
                first[0] + second[1] > 2 * (first[1] + second[0]),
                "{pair:?} in {variant}: {first:?} {second:?}"
            );
        }
    }
}

#[test]
fn of_equal_moves_hard_picks_those_that_invite_most_mistakes() {
    // After a corner, seven replies in eight lose; after the centre, four.
    assert_eq!(
        moves_chosen(&game_after("classic", ""), Level::Hard, 40),
        HashSet::from(["a1", "c1", "a3", "c3"].map(String::from))
    );
}

#[test]
fn a_sequence_of_fours_is_proved_on_large_boards_and_under_house_rules() {
    let sandbox = Sandbox::new();
    let double_four = "b8 a8 c8 e12 d8 a1 e9 o1 e10 a15 e11 o15";
    for (variant, moves, value) in [
        ("gomoku", double_four, "win"),
        ("caro", "h8 a1 i8 a3 j8 a5", "win"),
        ("five-in-a-row", "0,0 9,9 1,0 9,7 2,0 7,9", "win"),
        ("five-in-a-row", "0,0 9,9 1,0 9,7 2,0 7,9 3,0", "loss"),
        ("five-in-a-row", "0,0", "unknown"),
    ] {
        let time = if value == "unknown" { "50ms" } else { "1m" };
        assert_eq!(
            sandbox.json(&["solve", variant, "--moves", moves, "--time", time])["value"],
            value,
            "{variant} {moves}"
        );
    }
}

#[test]
fn a_tiny_table_is_slower_and_no_less_right() {
    assert_eq!(
        Sandbox::new().json(&[
            "solve",
            "connect-four",
            "--set",
            "board.size=6x4",
            "--memory",
            "1",
            "--time",
            "5m"
        ])["value"],
        "loss"
    );
}

#[test]
fn hints_say_why() {
    let sandbox = Sandbox::new();
    for (variant, moves, reason) in [
        ("classic", "c1 b2 b1 a1 b3", "This wins!"),
        ("classic", "a1 b2 a2", "Block here, or X wins."),
        ("classic", "a1 b1 b2 c3", "This makes two threats at once, and O can block only one."),
        ("classic", "a1", "Of the squares that you can play, this square is in the most lines."),
        (
            "squava",
            "a1 c1 e5 c2 d3 a5 e3 c4",
            "This is what I would play, but the other player can win straight after this.",
        ),
        ("notakto", "a1 b1 a2 b2", ""),
        ("notakto", "a1 b1 a2 c2 b3", "Anything else completes a line, and that loses."),
    ] {
        let hint = sandbox.json(&["hint", variant, "--moves", moves, "--seed", "1"]);
        let said = hint["reason"].as_str().unwrap();
        assert!(
            if reason.is_empty() { !said.contains("Anything else") } else { said == reason },
            "{variant} {moves}: {hint}"
        );
    }
}

#[test]
fn hints_claim_no_threat_or_win_that_is_not_there() {
    let sandbox = Sandbox::new();
    let reason = |args: &[&str]| {
        sandbox.json(&[&["hint", "classic", "--seed", "1"], args].concat())["reason"].to_string()
    };
    let one_threat = reason(&["--set", "end.full_board=first-wins", "--moves", "b2 a1 a3 c1 b1 b3"]);
    assert!(one_threat.contains("Whatever O does"), "{one_threat}");
    let out_of_moves = reason(&["--set", "turn.placements=[3]", "--set", "end.move_limit=2"]);
    assert!(!out_of_moves.contains("This wins"), "{out_of_moves}");
}

#[test]
fn a_review_names_the_move_that_changed_the_result() {
    let proved = review(&game_after("classic", "a1 b1 b2 c3 a3 a2 c1"), &fixed_budget()).unwrap();
    assert_eq!(proved.summary, "Move 2, b1, turned a draw into a loss for O. b2 was better. This is proved.");
    let flawless = review(&game_after("classic", "b2 a1 c1 a3 a2 c2 b3 b1 c3"), &fixed_budget()).unwrap();
    assert!(flawless.notes.is_empty() && flawless.summary.ends_with("This is proved."));
    let estimated = review(&game_after("gomoku", "h8 h7 i8 i7 j8 a1 k8 g8 l8"), &fixed_budget()).unwrap();
    assert!(
        estimated
            .notes
            .iter()
            .any(|note| note.index == 5 && !note.proved && note.text.ends_with("estimated.")),
        "{estimated:?}"
    );
}

#[test]
fn analysis_gives_the_value_and_a_map_of_the_openings() {
    let sandbox = Sandbox::new();
    let report = sandbox.ok(&["analyze", "misere", "--time", "2s", "--svg", "map.svg"]);
    assert!(report.contains("it is a draw") && report.contains("2  L | D | L"), "{report}");
    assert_eq!(std::fs::read_to_string(sandbox.path("map.svg")).unwrap().matches(">L<").count(), 8);
    let shares = sandbox.json(&["analyze", "three-player", "--set", "board.size=4x4", "--time", "2s"]);
    assert_eq!(
        (shares["value"].as_str(), shares["wins"].as_array().map(Vec::len)),
        (Some("unknown"), Some(3))
    );
}
