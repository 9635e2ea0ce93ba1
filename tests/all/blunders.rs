//! `hard` takes a short win and avoids a short loss under every house rule, by plain minimax, on
//! boards that are too large for the solver to see to the end of.

use std::time::Duration;

use noughts_core::{Game, Level, Mark, Move, Rules, Seat, Seats, Status};
use noughts_host::{AnyPosition, AnyRules};
use noughts_search::{Budget, choose};

use crate::support::Sandbox;

/// A move, a reply, and the move that wins.
const WIN_IN_TWO: u32 = 3;
/// The positions from the end of each game that are tried.
const LAST_POSITIONS: usize = 5;

fn after(rules: &AnyRules, position: &AnyPosition, chosen: Move) -> AnyPosition {
    let mut next = position.clone();
    rules.play(&mut next, chosen).unwrap();
    next
}

fn wins_within(rules: &AnyRules, position: &AnyPosition, seat: Seat, plies: u32) -> bool {
    let mover = match rules.status(position) {
        Status::Turn(mover) if plies > 0 => mover,
        status => return status == Status::Over(Seats::only(seat)),
    };
    let mut moves = Vec::new();
    rules.moves(position, &mut moves);
    let wins_after = |chosen| wins_within(rules, &after(rules, position, chosen), seat, plies - 1);
    if mover == seat { moves.into_iter().any(wins_after) } else { moves.into_iter().all(wins_after) }
}

/// The end of a game between weak players, which is full of wins to miss.
fn last_positions(mut game: Game<AnyRules>, seed: u64, budget: &Budget) -> Vec<Game<AnyRules>> {
    let mut positions = Vec::new();
    while let Some(chosen) = choose(&game, Level::Easy, budget, seed + positions.len() as u64).unwrap() {
        positions.push(game.clone());
        game.play(chosen).unwrap();
    }
    positions.split_off(positions.len().saturating_sub(LAST_POSITIONS))
}

fn assert_no_blunders(variant: &str, assignments: &[&str], games: u64) {
    let assignments = Vec::from_iter(assignments.iter().map(ToString::to_string));
    let start = Sandbox::new().library().load(variant, &assignments).unwrap().game(Mark::X).unwrap();
    let budget = Budget { time: None, ..Budget::timed(Duration::ZERO) };
    let mut wins = 0;
    for game in (0..games).flat_map(|seed| last_positions(start.clone(), 1000 * seed, &budget)) {
        let (rules, position) = (game.rules(), game.position());
        let seat = game.status().turn().unwrap();
        let chosen = choose(&game, Level::Hard, &budget, 0).unwrap().unwrap();
        let names = Vec::from_iter(game.history().iter().map(|played| played.name.as_str()));
        let story =
            format!("{variant} {assignments:?}: {} after {}", game.name(chosen).unwrap(), names.join(" "));
        if wins_within(rules, position, seat, WIN_IN_TWO) {
            wins += 1;
            assert!(
                wins_within(rules, &after(rules, position, chosen), seat, WIN_IN_TWO - 1),
                "{story} passes over a win"
            );
            continue;
        }
        let loses = |chosen| wins_within(rules, &after(rules, position, chosen), seat.other(), WIN_IN_TWO);
        assert!(!loses(chosen) || game.moves().into_iter().all(loses), "{story} walks into a loss");
    }
    assert!(wins >= games, "{variant} had only {wins} wins to find");
}

const NINE_BY_NINE: &str = "board.size=9x9";
const TEN_BY_TEN: &str = "board.size=10x10";

#[test]
fn none_under_captures() {
    assert_no_blunders("pente", &[TEN_BY_TEN], 5);
    assert_no_blunders("keryo-pente", &["board.size=11x11"], 3);
}

#[test]
fn none_where_cells_are_forbidden_or_lines_do_not_count() {
    assert_no_blunders("renju", &[TEN_BY_TEN], 3);
    assert_no_blunders("caro", &[TEN_BY_TEN], 3);
    assert_no_blunders("gomoku-standard", &[TEN_BY_TEN], 3);
}

#[test]
fn none_where_marks_are_moved_or_removed_or_lines_lose() {
    assert_no_blunders("bomb-four", &[], 2);
    assert_no_blunders("boop", &[], 1);
    assert_no_blunders("gekitai", &[NINE_BY_NINE], 3);
    assert_no_blunders("gomoku", &[NINE_BY_NINE, "line.length=4", "line.losing_length=3"], 3);
}

#[test]
fn a_capture_or_a_forbidden_point_is_a_threat() {
    let sandbox = Sandbox::new();
    let pente = "j10 m9 m10 k9 l9 k8 k10 n11 k7 l10 n8 k11 i10 m11 h10 g10 n12 l11 k9 k8 l10 k10 m12 m11 j9 k10 k12 l12 k9 h11";
    let hint = sandbox.json(&["hint", "pente", "--moves", pente, "--seed", "1"]);
    assert!(["k13", "o11"].contains(&hint["move"].as_str().unwrap()), "{hint}");
    let renju = "f6 j8 f5 f4 d5 d6 g7 g4 h8 g3 c5 d3 c7";
    assert_eq!(sandbox.json(&["hint", "renju", "--moves", renju, "--seed", "1"])["move"], "h2");
    assert_eq!(sandbox.json(&["solve", "renju", "--moves", renju, "--time", "1m"])["value"], "win");
}

#[test]
fn a_hint_says_that_a_move_wins_by_force_only_with_a_proof() {
    let sandbox = Sandbox::new();
    let reason = |variant, moves| {
        sandbox.json(&["hint", variant, "--moves", moves, "--seed", "1"])["reason"].to_string()
    };
    for variant in ["gomoku", "renju"] {
        let two_open_twos = reason(variant, "a1 h8 a15 i8 o1 j9 o15 j10 a8");
        assert!(two_open_twos.contains("This wins by force"), "{two_open_twos}");
        assert!(!reason(variant, "h8 h9").contains("by force"));
    }
}

#[test]
fn a_position_that_would_be_drawn_by_repetition_is_no_way_to_win() {
    let library = Sandbox::new().library();
    let start = library.load("tapatan", &["end.repetitions=2".into()]).unwrap().game(Mark::X).unwrap();
    let budget = Budget::timed(Duration::from_secs(600));
    let mut random = fastrand::Rng::with_seed(1);
    let mut repetitions = 0;
    for _ in 0..250 {
        let mut game = start.clone();
        for _ in 0..random.usize(10..16) {
            game.random_move(&mut random).into_iter().for_each(|chosen| game.play(chosen).unwrap());
        }
        for solved in noughts_search::solve_all(&game, &budget).unwrap().moves {
            let mut next = game.clone();
            next.play_named(&solved.name).unwrap();
            if next.status() == Status::Over(Seats::NONE) {
                repetitions += 1;
                assert_eq!(
                    solved.value,
                    noughts_search::Value::Draw,
                    "{} after {:?}",
                    solved.name,
                    game.history()
                );
            }
        }
    }
    assert!(repetitions > 3, "{repetitions}");
}
