//! Learning, with no clock wherever it can be left out, so that each run is the same.

use fastrand::Rng;
use noughts_core::engine::Engine;
use noughts_core::{Game, Rules, Seat, Seats, Status};
use serde_json::json;

use super::{Score, Trainer, Weights};
use crate::budget::Budget;
use crate::memory::Memory;
use crate::network::Judge;
use crate::scene::Scene;
use crate::strongest::estimate;
use crate::testing::{engine, random_game, unlimited};

fn start(keys: serde_json::Value) -> Game<Engine> {
    random_game(engine(keys), 0, &mut Rng::with_seed(0))
}

fn learned(start: &Game<Engine>, known: Option<&Weights>, rounds: u32) -> Trainer<Engine> {
    let budget = Budget { time: None, ..Budget::timed(Default::default()) };
    let mut trainer = Trainer::new(start, known, 1).unwrap();
    for round in 0..rounds {
        trainer.learn(&budget, || f64::from(round) / f64::from(rounds)).unwrap();
    }
    trainer
}

/// The games that the first of the `weights` wins and loses, from every seat, with searches of this size.
fn wins_and_losses(
    start: &Game<Engine>,
    weights: [Option<Weights>; 2],
    positions: u64,
    games: usize,
) -> [usize; 2] {
    let memories = weights.map(Memory::new);
    let seats = start.rules().seats();
    let mut results = [0; 2];
    for number in 0..games {
        let random = &mut Rng::with_seed((number / seats) as u64);
        let seat = Seat::from_index(number % seats);
        let mut game = random_game(start.rules().clone(), 3, random);
        while let Status::Turn(mover) = game.status() {
            let memory = &memories[usize::from(mover != seat)];
            let scene = Scene::new(&game, memory, game.rules(), game.position()).unwrap();
            let estimates = estimate(&scene, 1, random, &mut unlimited().capped(positions)).unwrap();
            game.play(estimates[0].chosen).unwrap();
        }
        let winners = game.status().winners().filter(|&winners| winners != Seats::NONE);
        winners.into_iter().for_each(|winners| results[usize::from(!winners.contains(seat))] += 1);
    }
    results
}

#[test]
fn a_network_learns_to_beat_a_search_by_random_games() {
    let game = start(json!({ "board": { "size": [6, 5] }, "line": { "length": 4, "losing_length": 3 } }));
    let weights = learned(&game, None, 40).weights();
    let [won, lost] = wins_and_losses(&game, [Some(weights), None], 300, 60);
    assert!(won > 2 * lost, "{won} to {lost}");
}

#[test]
fn a_judge_gives_the_same_shares_whatever_it_judged_before() {
    let mut random = Rng::with_seed(3);
    for keys in [
        json!({ "board": { "size": [5, 4], "gravity": true }, "players": { "count": 3 } }),
        json!({ "pieces": { "limit": 3, "then": "vanish" } }),
        json!({ "board": { "size": [4, 4] }, "pieces": { "sizes": 3 }, "line": { "length": 4 } }),
        json!({ "board": { "size": [4, 4] }, "players": { "marks": "choice" }, "line": { "length": 4 } }),
    ] {
        let game = start(keys.clone());
        let memory = Memory::new(Weights::from_bytes(&learned(&game, None, 2).weights().to_bytes()));
        let scene = Scene::new(&game, &memory, game.rules(), game.position()).unwrap();
        let mut judge = Judge::new(&scene).unwrap();
        for moves in 0..40 {
            let later = random_game(game.rules().clone(), moves % 9, &mut random);
            let mover = later.status().turn().unwrap();
            let shares = judge.shares(later.rules(), later.position(), mover);
            assert_eq!(
                shares,
                Judge::new(&scene).unwrap().portable_shares(later.rules(), later.position(), mover),
                "{keys}"
            );
            assert!((shares.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{shares:?}");
        }
    }
}

#[test]
fn training_goes_on_from_weights_that_fit_and_ignores_others() {
    let small = start(json!({ "board": { "size": [4, 4], "gravity": true } }));
    let large = start(json!({ "board": { "size": [5, 4], "gravity": true } }));
    let weights = learned(&small, None, 2).weights();
    assert_eq!(learned(&small, Some(&weights), 0).weights().to_bytes(), weights.to_bytes());
    assert_eq!(learned(&large, Some(&weights), 0).games(), 0);
    assert_eq!(
        wins_and_losses(&large, [Some(weights), None], 100, 4),
        wins_and_losses(&large, [None, None], 100, 4)
    );
}

#[test]
fn weights_with_any_numbers_still_play_and_those_cut_short_are_refused() {
    let mut random = Rng::with_seed(4);
    for keys in [
        json!({ "board": { "size": [7, 7] }, "line": { "length": 4 } }),
        json!({ "board": { "gravity": true } }),
    ] {
        let game = start(keys);
        let trainer = learned(&game, None, 0);
        let bytes = trainer.weights().to_bytes();
        assert!((0..50).all(|_| Weights::from_bytes(&bytes[..random.usize(..bytes.len())]).is_none()));
        for extremes in [[-1e9, 1e9], [1e9, 1e9], [-1e9, -1e9], [0.0, 0.0]] {
            let mut tables = trainer.weights().tables();
            tables.iter_mut().flatten().for_each(|number| *number = extremes[random.usize(..2)]);
            let wild = Weights::new(trainer.kind(), 0, &tables);
            assert!(wild.is_some());
            let [won, lost] = wins_and_losses(&game, [wild.clone(), wild], 500, 2);
            assert!(won + lost <= 2);
        }
    }
}

#[test]
fn a_lead_must_be_more_than_chance_usually_gives() {
    let score = |won, drawn, lost, seats| Score { won, drawn, lost, seats };
    assert!(
        score(60, 0, 40, 2).is_better() && score(8, 90, 0, 2).is_better() && score(45, 0, 55, 3).is_better()
    );
    assert!(
        !score(52, 0, 48, 2).is_better() && !score(2, 90, 0, 2).is_better() && !score(0, 0, 0, 2).is_better()
    );
    assert_eq!([score(3, 2, 0, 2).share(), score(10, 7, 20, 3).share()], [0.8, 0.5]);
}

#[test]
fn a_budget_shorter_than_a_round_leaves_time_to_study() {
    let mut trainer = Trainer::new(&start(json!({ "board": { "gravity": true } })), None, 1).unwrap();
    // Several tries, so that a busy machine does not decide it.
    let has_studied = (0..20).any(|_| {
        trainer.learn(&Budget::timed(super::ROUND / 2), || 0.0).unwrap();
        trainer.error().is_some()
    });
    assert!(has_studied);
}
