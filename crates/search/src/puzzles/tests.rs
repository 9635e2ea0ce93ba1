use std::time::Duration;

use fastrand::Rng;
use noughts_core::engine::Engine;
use noughts_core::{Game, Rules};
use serde_json::{Value, json};

use super::*;
use crate::Budget;
use crate::testing::{engine, random_game, unlimited, wins_within};

fn untimed() -> Budget {
    Budget { time: None, memory: 16 << 20, ..Budget::timed(Duration::ZERO) }
}

fn after(keys: &Value, moves: &[String]) -> Game<Engine> {
    let mut game = random_game(engine(keys.clone()), 0, &mut Rng::with_seed(0));
    moves.iter().for_each(|name| game.play_named(name).unwrap());
    game
}

/// The moves that win within `plies`, by plain minimax.
fn winning_moves(game: &Game<Engine>, plies: u32) -> Vec<String> {
    let seat = game.status().turn().unwrap();
    let wins = |&chosen: &_| {
        let mut child = game.position().clone();
        game.rules().play(&mut child, chosen).unwrap();
        wins_within(game.rules(), &child, seat, plies - 1)
    };
    game.moves().into_iter().filter(wins).map(|chosen| game.name(chosen).unwrap()).collect()
}

fn games() -> [(Value, u32); 6] {
    [
        (json!({}), 1),
        (json!({}), 2),
        (json!({ "line": { "result": "lose" } }), 2),
        (json!({ "board": { "size": [4, 4], "gravity": true } }), 3),
        (json!({ "board": { "size": [4, 3] }, "players": { "count": 3 } }), 2),
        (
            json!({ "board": { "size": [4, 4] }, "line": { "length": 4 }, "turn": { "placements": [1, 2] } }),
            1,
        ),
    ]
}

#[test]
fn plain_minimax_agrees_with_every_puzzle() {
    for (keys, depth) in games() {
        let puzzles =
            make(&after(&keys, &[]), Order { count: 3, depth: Some(depth) }, &untimed(), 1).unwrap();
        assert_eq!(puzzles.len(), 3, "{keys} {depth}");
        for puzzle in puzzles {
            let game = after(&keys, &puzzle.moves);
            let context = format!("{keys} {puzzle:?}");
            assert!(puzzle.depth == depth && puzzle.is_only_win, "{context}");
            assert_eq!(winning_moves(&game, puzzle.plies()), [puzzle.answer()], "{context}");
            assert_eq!(winning_moves(&game, 16), [puzzle.answer()], "{context}");
            let seat = game.status().turn().unwrap();
            assert!(!wins_within(game.rules(), game.position(), seat, puzzle.plies() - 1), "{context}");
        }
    }
}

#[test]
fn the_defender_holds_out_to_the_last_and_refutes_every_other_move() {
    for (keys, depth) in games() {
        let puzzle = make(&after(&keys, &[]), Order { count: 1, depth: Some(depth) }, &untimed(), 2)
            .unwrap()
            .remove(0);
        let mut game = after(&keys, &puzzle.moves);
        let end = puzzle.moves.len() as u32 + puzzle.plies();
        while game.status().turn().is_some() {
            let left = end - game.history().len() as u32;
            let right = winning_moves(&game, left);
            let mut next = None;
            for chosen in game.moves() {
                let mut tried = game.clone();
                tried.play(chosen).unwrap();
                let attempt = judge_attempt(&tried, left - 1, &untimed()).unwrap();
                let is_right = right.contains(&game.name(chosen).unwrap());
                assert_eq!(attempt.progress != Progress::Wrong, is_right, "{keys} {puzzle:?} {attempt:?}");
                attempt.replies.iter().for_each(|reply| tried.play_named(reply).unwrap());
                assert_eq!(attempt.progress == Progress::Solved, is_right && tried.status().turn().is_none());
                next = if is_right { Some(tried) } else { next };
            }
            game = next.unwrap();
        }
        assert_eq!(game.history().len() as u32, end, "{keys} {puzzle:?}");
    }
}

#[test]
fn a_mix_starts_easy_repeats_with_its_seed_and_has_no_mirror_images() {
    let keys = json!({ "board": { "size": [4, 4], "gravity": true } });
    let made = || make(&after(&keys, &[]), Order { count: 9, depth: None }, &untimed(), 3).unwrap();
    let puzzles = made();
    assert_eq!(Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.depth)), [1, 1, 1, 2, 2, 2, 3, 3, 3]);
    assert_eq!(puzzles, made());
    let key = |puzzle: &Puzzle| {
        let game = after(&keys, &puzzle.moves);
        game.rules().key(game.position())
    };
    assert_eq!(puzzles.iter().map(key).collect::<std::collections::HashSet<_>>().len(), 9);
}

#[test]
fn a_game_that_cannot_be_won_has_no_puzzles() {
    let keys = json!({ "board": { "size": [3, 3], "blocked": ["a1", "b2", "c3"] } });
    assert_eq!(make(&after(&keys, &[]), Order { count: 3, depth: None }, &untimed(), 1).unwrap(), []);
}

#[test]
fn a_real_game_gives_its_deepest_puzzle() {
    let moves = ["a1", "b2", "c3", "a3", "c1", "b1", "c2"].map(String::from);
    let puzzle = within_game(&after(&json!({}), &moves), &untimed()).unwrap().unwrap();
    assert_eq!((&puzzle.moves[..], puzzle.answer(), puzzle.depth), (&moves[..4], "c1", 2));
}

#[test]
fn a_win_later_in_the_same_turn_is_a_second_answer() {
    let pentago = json!({
        "board": { "size": [6, 6], "boxes": [3, 3] }, "line": { "length": 5 }, "turn": { "steps": ["place", "rotate"] },
    });
    let moves = "c4 d1=ccw b6 a4=cw a3 a1=cw e5 d4=cw a2 a4=ccw a4 d4=cw d5 d4=cw e1 a1=cw d6 d4=cw b4 a1=cw b3 a4=cw \
        e4 a1=ccw e2 d4=ccw b2 a1=ccw d5 a1=cw b4 a4=cw";
    let mut game = after(&pentago, &Vec::from_iter(moves.split_whitespace().map(String::from)));
    // c4 wins as it is placed, and a4 once a box has turned.
    assert_eq!(winning_moves(&game, 1), ["c4"]);
    let puzzle = proving::puzzle_at(&game, &(1..=1), &Default::default(), &mut unlimited());
    assert!(matches!(puzzle, Ok(None)));
    game.play_named("a4").unwrap();
    assert_eq!(judge_attempt(&game, 0, &untimed()).unwrap().progress, Progress::Right);
}
