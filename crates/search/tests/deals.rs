//! A game whose blocks were dealt, against the same game with those blocks in its ruleset.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use noughts_core::engine::Engine;
use noughts_core::{DrawRules, Game, Level};
use noughts_search::{Budget, Computer, Value, solve, solve_all};
use serde_json::{Value as Json, json};

fn budget() -> Budget {
    Budget::timed(Duration::from_secs(600))
}

fn start(keys: Json) -> Game<Engine> {
    let engine = Engine::new(serde_json::from_value(keys).unwrap()).unwrap();
    Game::new(Arc::new(engine), DrawRules::default()).unwrap()
}

fn with_dealt_blocks(keys: &Json, blocks: usize) -> Game<Engine> {
    let mut keys = keys.clone();
    keys["chance"]["blocked"] = json!(blocks);
    start(keys)
}

/// The game after a random deal, and one whose ruleset names the same blocks.
fn deal(keys: &Json, before: &Game<Engine>, random: &mut Rng) -> [Game<Engine>; 2] {
    let mut dealt = before.clone();
    while dealt.is_roll_next() {
        dealt.play(dealt.random_move(random).unwrap()).unwrap();
    }
    let blocks = dealt.history().iter().map(|played| played.name.strip_prefix("block=").unwrap());
    let mut keys = keys.clone();
    keys["board"]["blocked"] = json!(Vec::from_iter(blocks));
    [dealt, start(keys)]
}

#[test]
fn dealt_blocks_solve_as_those_of_a_ruleset_do() {
    let shared = json!({ "marks": "shared" });
    let random = &mut Rng::with_seed(1);
    for (keys, blocks) in [
        (json!({ "board": { "size": [24] }, "players": shared }), 2),
        (json!({ "board": { "size": [4, 4] }, "line": { "result": "lose" }, "players": shared }), 2),
        // These take long enough for the solver to look for the symmetries of their lines.
        (json!({ "board": { "size": [6, 5] }, "line": { "length": 4 } }), 1),
        (json!({ "board": { "size": [6, 6] }, "line": { "length": 4 } }), 4),
        (json!({ "board": { "size": [5, 5], "gravity": true }, "line": { "length": 4 } }), 2),
    ] {
        let before = with_dealt_blocks(&keys, blocks);
        for _ in 0..6 {
            let games = deal(&keys, &before, random);
            let [dealt, named] = games.each_ref().map(|game| solve(game, &budget()).unwrap().value);
            assert_ne!(named, Value::Unknown);
            assert_eq!(dealt, named, "{keys} {:?}", games[0].history());
        }
    }
}

#[test]
fn a_computer_that_remembers_takes_no_proof_from_one_deal_to_the_next() {
    let keys = json!({ "board": { "size": [4, 4] } });
    let before = with_dealt_blocks(&keys, 4);
    let computer = Computer::new(None);
    let random = &mut Rng::with_seed(2);
    for _ in 0..40 {
        let [dealt, named] = deal(&keys, &before, random);
        let chosen = computer.choose(&dealt, Level::Hard, &budget(), 0).unwrap().unwrap();
        let name = dealt.name(chosen).unwrap();
        let solution = solve_all(&named, &budget()).unwrap();
        let played = solution.moves.iter().find(|each| each.name == name).unwrap();
        assert_eq!(played.value, solution.value, "{name} after {:?}", dealt.history());
    }
}
