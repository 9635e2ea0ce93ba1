//! The searches that only a long solve reaches, each against a plainer one.

use fastrand::Rng;
use noughts_core::{Rules, Seat};
use serde_json::json;

use super::bits::hunt_for_win;
use super::columns::Columns;
use super::dense::Dense;
use super::graph::Graph;
use super::sums::Sums;
use crate::bitboard::Bits;
use crate::budget::unless_spent;
use crate::memory::Memory;
use crate::scene::Scene;
use crate::testing::{engine, random_game, unlimited, wins_within};

const MEMORY: usize = 64 << 20;

#[test]
fn sums_agree_with_minimax() {
    let mut random = Rng::with_seed(1);
    let mut verdicts = [0; 2];
    let boards = [
        (vec![13], 1),
        (vec![4, 3], 1),
        (vec![4, 4], 1),
        (vec![3, 3], 2),
        (vec![3, 2], 3),
        (vec![4], 3),
        (vec![5], 3),
    ];
    for (size, count) in boards.iter().cycle().take(280) {
        let rules = engine(json!({
            "board": { "size": size, "count": count, "wrap": random.u32(..4) == 0 },
            "line": { "length": random.usize(2..=3), "result": random.choice(["win", "lose"]) },
            "players": { "marks": "shared" },
        }));
        let cells = rules.topology().cell_count();
        let game = random_game(rules, cells.saturating_sub(random.usize(9..=13)), &mut random);
        let (rules, position) = (game.rules(), game.position());
        let mut sums = Sums::new(rules, position, MEMORY).unwrap();
        let wins = unless_spent(sums.mover_wins(rules, position, &mut unlimited())).unwrap().unwrap();
        let mover = game.status().turn().unwrap();
        assert_eq!(
            wins,
            wins_within(rules, position, mover, 20),
            "{:?} {:?}",
            rules.settings(),
            game.history()
        );
        verdicts[usize::from(wins)] += 1;
    }
    assert!(verdicts.iter().all(|&times| times > 40), "{verdicts:?}");
}

#[test]
fn sums_are_not_used_where_the_players_differ_or_the_boards_are_tied() {
    let shared = json!({ "marks": "shared" });
    for keys in [
        json!({}),
        json!({ "players": { "marks": "choice" } }),
        json!({ "players": shared, "line": { "result": "first-wins" } }),
        json!({ "players": shared, "board": { "gravity": true } }),
        json!({ "players": shared, "turn": { "placements": [2] } }),
        json!({ "players": shared, "board": { "size": [6] }, "line": { "overline": "ignored" } }),
        json!({ "players": shared, "board": { "size": [4, 4] }, "line": { "losing_length": 2 } }),
    ] {
        let rules = engine(keys.clone());
        assert!(Sums::new(&rules, &rules.start().unwrap(), MEMORY).is_none(), "{keys}");
    }
}

#[test]
fn working_back_over_an_index_agrees_with_the_graph() {
    let mut random = Rng::with_seed(2);
    let mut longest = 0;
    for _ in 0..40 {
        let gait = random.choice(["step", "slide-until-stopped", "fly"]);
        let mut keys = json!({
            "board": { "size": random.choice([[3, 3], [3, 3], [4, 2], [5, 2]]), "wrap": random.u32(..5) == 0 },
            "line": { "diagonals": random.bool(), "result": random.choice(["win", "win", "lose"]) },
            "pieces": { "supply": 3, "moves": [gait] },
        });
        keys["opening"] =
            json!({ "banned": Vec::from_iter(random.bool().then_some("b2")), "swap": random.u32(..4) == 0 });
        keys["turn"] = json!({ "placements": if random.u32(..5) == 0 { vec![1, 2] } else { vec![1] } });
        let Ok(rules) = noughts_core::engine::Engine::new(serde_json::from_value(keys.clone()).unwrap())
        else {
            continue;
        };
        let start = random_game(rules, 0, &mut random);
        let memory = Memory::default();
        let scene = Scene::new(&start, &memory, start.rules(), start.position()).unwrap();
        let dense = unless_spent(Dense::solve(start.rules(), start.position(), MEMORY, &mut unlimited()));
        let dense = dense.unwrap().flatten().unwrap();
        let graph = unless_spent(Graph::solve(&scene, MEMORY, &mut unlimited())).unwrap().flatten().unwrap();
        for moves in 0..30 {
            let game = random_game(start.rules().clone(), moves, &mut random);
            let result = dense.result(game.position());
            assert_eq!(result, graph.result(scene.key(game.position())), "{keys} {:?}", game.history());
            longest = longest.max(result.map_or(0, |(_, moves)| moves));
        }
    }
    assert!(longest >= 9, "{longest}");
}

#[test]
fn every_win_that_a_hunt_finds_is_true() {
    let mut random = Rng::with_seed(3);
    let mut quiet_wins = 0;
    for (size, length) in
        [(vec![4, 3], 3), (vec![3, 3, 3], 3), (vec![5, 5], 4), (vec![6, 4], 4)].iter().cycle().take(240)
    {
        let rules = engine(
            json!({ "board": { "size": size, "wrap": random.u32(..3) == 0 }, "line": { "length": length } }),
        );
        let moves = rules.topology().cell_count() - 12;
        let game = random_game(rules, moves, &mut random);
        let (rules, position) = (game.rules(), game.position());
        let bits = Bits::new(rules, position).unwrap();
        for attacker in Seat::all(2) {
            let root = bits.node(rules, position, game.status().turn().unwrap(), attacker);
            let won = unless_spent(hunt_for_win(&bits, root, &mut unlimited())).unwrap().flatten();
            let story = format!("{:?} {:?}", rules.settings(), game.history());
            // With so few moves it tries them all, so it also misses none.
            assert_eq!(
                won.is_some(),
                wins_within(rules, position, attacker, won.unwrap_or(rules.move_cap())),
                "{story}"
            );
            quiet_wins += usize::from(won.is_some_and(|moves| moves > 3));
        }
    }
    assert!(quiet_wins > 20, "{quiet_wins}");
}

#[test]
fn shifted_bitboards_serve_a_whole_game_but_no_board_with_walls_or_other_lines() {
    let suits = |board: serde_json::Value, moves| {
        let game = random_game(
            engine(json!({ "board": board, "line": { "length": 4 } })),
            moves,
            &mut Rng::with_seed(4),
        );
        let bits = Bits::new(game.rules(), game.position()).unwrap();
        Columns::new(game.rules(), game.position(), &bits).is_some()
    };
    assert!((0..30).all(|moves| suits(json!({ "size": [7, 6], "gravity": true }), moves)));
    assert!(!suits(json!({ "size": [7, 6], "gravity": true, "blocked": ["d1"] }), 0));
    assert!(!suits(json!({ "size": [7, 6], "gravity": true, "wrap": ["columns"] }), 0));
}
