//! What trees share, and what happens when one is full.

use fastrand::Rng;
use noughts_core::engine::Engine;
use noughts_core::{Game, Move, Rules, Seat, Seats};
use serde_json::json;

use super::table::{VisitTable, hash_of};
use super::tree::{Node, Tree};
use super::{Trust, grow, search};
use crate::budget::unless_spent;
use crate::learning::Trainer;
use crate::memory::Memory;
use crate::scene::Scene;
use crate::testing::{engine, random_game, unlimited};

fn drop_game(moves: &str) -> Game<Engine> {
    let rules = engine(json!({ "board": { "size": [7, 6], "gravity": true }, "line": { "length": 4 } }));
    let mut game = random_game(rules, 0, &mut Rng::with_seed(0));
    moves.split_whitespace().for_each(|name| game.play_named(name).unwrap());
    game
}

fn memory_with_network(game: &Game<Engine>) -> Memory {
    Memory::new(Some(Trainer::new(game, None, 1).unwrap().weights()))
}

#[test]
fn visits_to_a_position_add_up_by_whichever_moves_it_is_reached() {
    let table = VisitTable::new(1, 100_000, &unlimited());
    let node = |moves, mover| Node {
        hash: hash_of(drop_game(moves).position(), mover),
        ..Node::new(Move(0), mover)
    };
    table.add_visit(&mut node("a1 b1 c1", Seat::FIRST), 1.0);
    let mut transposed = node("c1 b1 a1", Seat::FIRST);
    table.add_visit(&mut transposed, 0.5);
    assert_eq!((transposed.visits, transposed.reward), (2, 1.5));
    assert!(!table.recall(&mut node("a1 b1 d1", Seat::FIRST)));
    assert!(!table.recall(&mut node("a1 b1 c1", Seat::SECOND)));
}

#[test]
fn a_tree_builds_on_what_another_has_put_in_their_table() {
    let game = drop_game("");
    for memory in [Memory::default(), memory_with_network(&game)] {
        let scene = Scene::new(&game, &memory, game.rules(), game.position()).unwrap();
        let table = VisitTable::new(1, 1_000_000, &unlimited());
        let [long, short] = [20_000, 1000].map(|positions| {
            let mut tree = Tree::new(&scene, &table, 10_000_000);
            let meter = &mut unlimited().capped(positions);
            unless_spent(grow(&mut tree, Trust::WHOLE, &mut Rng::with_seed(1), meter)).unwrap();
            tree.children(0).iter().map(|child| child.visits).max().unwrap()
        });
        assert!(short >= long, "{short} after {long}");
    }
}

#[test]
fn a_network_searches_on_when_its_tree_is_full() {
    let game = drop_game("");
    let memory = memory_with_network(&game);
    let scene = Scene::new(&game, &memory, game.rules(), game.position()).unwrap();
    let mut meter = unlimited().capped(50_000);
    meter.memory = 50_000;
    let estimates = search(&scene, 1, &mut Rng::with_seed(1), &mut meter).unwrap();
    assert_eq!(estimates.len(), 7);
    assert!(meter.used() >= 50_000, "{}", meter.used());
}

#[test]
fn a_proof_in_another_tree_counts_at_the_end() {
    let game = drop_game("c1 c2 d1 d2");
    let memory = Memory::default();
    let scene = Scene::new(&game, &memory, game.rules(), game.position()).unwrap();
    let table = VisitTable::new(1, 100_000, &unlimited());
    let [mut short, long] = [400, 1_000_000].map(|positions| {
        let mut tree = Tree::new(&scene, &table, 10_000_000);
        let meter = &mut unlimited().capped(positions);
        unless_spent(grow(&mut tree, Trust::WHOLE, &mut Rng::with_seed(1), meter)).unwrap();
        tree
    });
    assert_eq!(short.proof(0), None);
    short.catch_up(&long.proved_moves().collect());
    assert_eq!(short.proof(0), Some(Seats::only(Seat::FIRST)));
}

#[test]
fn several_threads_find_an_open_three_with_any_memory() {
    let game = drop_game("c1 c2 d1 d2");
    for memory in [Memory::default(), memory_with_network(&game)] {
        for bytes in [100_000, 10_000_000] {
            memory.forget_searches();
            let scene = Scene::new(&game, &memory, game.rules(), game.position()).unwrap();
            let mut meter = unlimited().capped(100_000);
            meter.memory = bytes;
            let best = search(&scene, 3, &mut Rng::with_seed(1), &mut meter).unwrap()[0];
            let name = game.rules().move_name(game.position(), best.chosen).unwrap();
            assert!(["b1", "e1"].contains(&&*name) && best.share == 1.0, "{name}, {}", best.share);
        }
    }
}
