//! What the tests of several searches share: rules, random positions, and minimax with no shortcut.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use noughts_core::engine::{Engine, Position};
use noughts_core::{DrawRules, Game, Rules, Seat, Status};
use serde_json::Value;

use crate::budget::{Budget, Meter};
use crate::scene::is_sole_winner;

/// `keys` has a table for each section of a ruleset.
pub(crate) fn engine(keys: Value) -> Engine {
    Engine::new(serde_json::from_value(keys).unwrap()).unwrap()
}

pub(crate) fn unlimited() -> Meter {
    Meter::new(&Budget::timed(Duration::from_secs(3600)))
}

/// A game after so many random moves, or as many as can be made without ending it.
pub(crate) fn random_game(engine: Engine, moves: usize, random: &mut Rng) -> Game<Engine> {
    let draw_rules = DrawRules { repetitions: None, move_limit: None };
    let mut game = Game::new(Arc::new(engine), draw_rules).unwrap();
    for _ in 0..moves {
        let mut legal = game.moves();
        random.shuffle(&mut legal);
        let after = |chosen| {
            let mut next = game.clone();
            next.play(chosen).unwrap();
            next.status().turn().map(|_| next)
        };
        game = legal.into_iter().find_map(after).unwrap_or(game);
    }
    game
}

/// Whether `seat` can force a win within `plies`.
pub(crate) fn wins_within(engine: &Engine, position: &Position, seat: Seat, plies: u32) -> bool {
    fn search(
        engine: &Engine,
        position: &Position,
        seat: Seat,
        plies: u32,
        known: &mut HashMap<(Position, u32), bool>,
    ) -> bool {
        let mover = match engine.status(position) {
            Status::Turn(mover) if plies > 0 => mover,
            status => return is_sole_winner(status, seat),
        };
        if let Some(&wins) = known.get(&(position.clone(), plies)) {
            return wins;
        }
        let mut moves = Vec::new();
        engine.moves(position, &mut moves);
        let mut results = moves.into_iter().map(|chosen| {
            let mut next = position.clone();
            engine.play(&mut next, chosen).unwrap();
            search(engine, &next, seat, plies - 1, known)
        });
        let wins = if mover == seat { results.any(|wins| wins) } else { results.all(|wins| wins) };
        known.insert((position.clone(), plies), wins);
        wins
    }
    search(engine, position, seat, plies, &mut HashMap::new())
}
