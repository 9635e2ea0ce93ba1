//! Every shortcut of the solver, against plain minimax on random small rulesets.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use noughts_core::engine::{Engine, Position};
use noughts_core::notation::square_name;
use noughts_core::{DrawRules, Game, Level, Rules, Seat, Status};
use noughts_search::{Budget, Value, choose, solve, solve_all};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

const WIN: i32 = 1000;

/// The score for seat 1 with at most `moves_left` moves: `WIN` less the moves to a win.
fn minimax(
    engine: &Engine,
    position: &Position,
    moves_left: u32,
    known: &mut HashMap<(Position, u32), i32>,
) -> i32 {
    let mover = match engine.status(position) {
        Status::Over(winners) => {
            return WIN
                * (i32::from(winners.contains(Seat::FIRST)) - i32::from(winners.contains(Seat::SECOND)));
        }
        Status::Turn(_) if moves_left == 0 => return 0,
        Status::Turn(mover) => mover,
    };
    if let Some(&score) = known.get(&(position.clone(), moves_left)) {
        return score;
    }
    let mut moves = Vec::new();
    engine.moves(position, &mut moves);
    let scores = moves.into_iter().map(|chosen| {
        let mut next = position.clone();
        engine.play(&mut next, chosen).unwrap();
        let score = minimax(engine, &next, moves_left - 1, known);
        score - score.signum()
    });
    let score = if mover == Seat::FIRST { scores.max() } else { scores.min() }.unwrap();
    known.insert((position.clone(), moves_left), score);
    score
}

/// A ruleset's keys, a table for each section.
fn random_keys(random: &mut Rng, is_normal_play: bool) -> Json {
    let sizes: &[&[usize]] = if is_normal_play {
        &[&[4, 4], &[5, 4], &[4, 5], &[5, 5], &[3, 3, 3], &[3, 2, 4]]
    } else {
        &[&[3, 3], &[4, 2], &[9], &[2, 2, 2], &[4, 3]]
    };
    let size = *random.choice(sizes).unwrap();
    let length = random.usize(if is_normal_play { 3..=4 } else { 2..=3 });
    let mut keys = json!({ "board": { "size": size }, "line": { "length": length } });

    let layer = if size.len() == 3 { "1:" } else { "" };
    let height = size.get(1).copied().unwrap_or(1);
    let mut cells = |most| -> Vec<String> {
        (0..random.usize(..=most))
            .map(|_| format!("{layer}{}", square_name(random.usize(..size[0]), random.usize(..height))))
            .collect()
    };
    keys["board"]["blocked"] = json!(cells(1));
    keys["opening"]["banned"] = json!(cells(1));
    keys["line"]["extra"] = json!(Vec::from_iter(Some(cells(3)).filter(|shape| shape.len() == 3)));

    let mut one_in = |odds: u32| random.u32(..odds) == 0;
    keys["board"]["wrap"] = if one_in(6) { json!(["columns"]) } else { json!(one_in(5)) };
    keys["board"]["gravity"] = json!(one_in(3));
    keys["line"]["diagonals"] = json!(!one_in(5));
    keys["opening"]["swap"] = json!(one_in(8));
    if !is_normal_play {
        keys["board"]["count"] = json!(if one_in(8) { 2 } else { 1 });
        keys["line"]["overline"] = json!(if one_in(4) { "ignored" } else { "counts" });
        keys["line"]["losing_length"] = json!(one_in(8).then_some(2));
        keys["pieces"]["limit"] = json!(one_in(3).then_some(3));
        keys["turn"]["placements"] = if one_in(4) { json!([1, 2]) } else { json!([1]) };
        keys["pieces"]["then"] = json!(random.choice(["vanish", "slide", "fly"]));
        keys["line"]["result"] = json!(random.choice(["win", "win", "lose", "first-wins", "score"]));
        keys["players"]["marks"] = json!(random.choice(["own", "own", "shared", "choice"]));
        keys["end"]["full_board"] = json!(random.choice(["draw", "draw", "second-wins"]));
    }
    keys
}

fn compile(keys: Json) -> Option<Engine> {
    Engine::new(serde_json::from_value(keys).unwrap()).ok()
}

/// A game that is still on, with few enough empty cells for minimax.
fn random_game(random: &mut Rng, is_normal_play: bool) -> Game<Engine> {
    loop {
        let Some(engine) = compile(random_keys(random, is_normal_play)) else { continue };
        let opening = engine.topology().cell_count().saturating_sub(if is_normal_play {
            10 + 4 * usize::from(!engine.properties().fills_in_any_order)
        } else {
            8
        });
        let move_limit =
            (engine.can_repeat() || random.u32(..6) == 0).then(|| opening as u32 + random.u32(3..10));
        let mut game = Game::new(Arc::new(engine), DrawRules { repetitions: None, move_limit }).unwrap();
        for _ in 0..opening {
            let goes_on = |next: &Game<Engine>| next.status().turn().is_some();
            let mut moves = game.moves();
            random.shuffle(&mut moves);
            let mut children = moves.into_iter().map(|chosen| {
                let mut next = game.clone();
                next.play(chosen).unwrap();
                next
            });
            game = children.find(goes_on).unwrap_or(game);
        }
        if game.status().turn().is_some() && game.history().len() == opening {
            return game;
        }
    }
}

fn agrees_with_minimax(game: &Game<Engine>) {
    let (engine, budget, mut known) = (game.rules(), Budget::timed(Duration::from_secs(600)), HashMap::new());
    let context = format!(
        "{:?} after {:?}, {:?} left",
        engine.settings(),
        game.history().iter().map(|played| &played.name).collect::<Vec<_>>(),
        game.moves_left()
    );
    let sign = if game.status() == Status::Turn(Seat::FIRST) { 1 } else { -1 };
    let mut score_of = |chosen| {
        let mut next = game.position().clone();
        engine.play(&mut next, chosen).unwrap();
        sign * minimax(engine, &next, game.moves_left().unwrap_or(100) - 1, &mut known)
    };
    let value_of = |score: i32| [Value::Loss, Value::Draw, Value::Win][(score.signum() + 1) as usize];
    let best = game.moves().into_iter().map(&mut score_of).max().unwrap();

    for (legal, solved) in game.moves().into_iter().zip(solve_all(game, &budget).unwrap().moves) {
        let score = score_of(legal);
        assert_eq!(
            (solved.value, solved.plies),
            (value_of(score), (score != 0).then(|| (WIN - score.abs() + 1) as u32)),
            "{} in {context}",
            solved.name
        );
    }
    let solution = solve(game, &budget).unwrap();
    assert_eq!(solution.value, value_of(best), "{context}");
    assert_eq!(value_of(score_of(game.parse(&solution.best.unwrap()).unwrap())), value_of(best), "{context}");
    let hard = choose(game, Level::Hard, &budget, 0).unwrap().unwrap();
    assert_eq!(score_of(hard), best, "hard plays {:?} in {context}", game.name(hard));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn any_mix_of_keys(seed: u64) {
        agrees_with_minimax(&random_game(&mut Rng::with_seed(seed), false));
    }

    #[test]
    fn normal_play_on_bitboards(seed: u64) {
        agrees_with_minimax(&random_game(&mut Rng::with_seed(seed), true));
    }
}

/// Minimax over whole games, so that it sees the repetitions that the game itself counts.
fn seat_wins_within(game: &Game<Engine>, seat: Seat, plies: u32) -> bool {
    let wins_after = |chosen| {
        let mut next = game.clone();
        next.play(chosen).unwrap();
        seat_wins_within(&next, seat, plies - 1)
    };
    match game.status() {
        Status::Over(winners) => winners.contains(seat),
        Status::Turn(_) if plies == 0 => false,
        Status::Turn(mover) if mover == seat => game.moves().into_iter().any(wins_after),
        Status::Turn(_) => game.moves().into_iter().all(wins_after),
    }
}

#[test]
fn earlier_positions_count_towards_repetition() {
    let rules = Arc::new(compile(json!({ "pieces": { "limit": 3, "then": "slide" } })).unwrap());
    let (mut random, mut wins) = (Rng::with_seed(2), 0);
    for _ in 0..150 {
        let mut game =
            Game::new(rules.clone(), DrawRules { repetitions: Some(2), move_limit: None }).unwrap();
        for _ in 0..random.usize(7..14) {
            random.choice(game.moves()).into_iter().for_each(|chosen| game.play(chosen).unwrap());
        }
        let Status::Turn(seat) = game.status() else { continue };
        let solution = solve_all(&game, &Budget::timed(Duration::from_secs(600))).unwrap();
        let quickest =
            solution.moves.iter().filter(|each| each.value == Value::Win).filter_map(|each| each.plies).min();
        assert_ne!(solution.value, Value::Unknown);
        assert_eq!(
            quickest.filter(|&plies| plies <= 5),
            (1..=5).find(|&plies| seat_wins_within(&game, seat, plies))
        );
        wins += u32::from(quickest.is_some());
    }
    assert!(wins > 10);
}
