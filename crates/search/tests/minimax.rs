//! Every shortcut of the solver, against plain minimax on random small rulesets.

mod plain;

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use noughts_core::engine::Engine;
use noughts_core::notation::square_name;
use noughts_core::{DrawRules, Game, Level, Rules, Seat, Status};
use noughts_search::{Budget, Computer, Value, solve_all};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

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
    if is_normal_play {
        // Each of these may leave the game on bitboards, with other lines or another opening.
        keys["board"]["tiling"] = json!(if one_in(8) { "hex" } else { "squares" });
        keys["line"]["directions"] = if one_in(8) { json!(["across", "diagonal"]) } else { json!([]) };
        keys["line"]["shapes"] = if one_in(8) { json!(["XX/XX"]) } else { json!([]) };
        keys["line"]["never_on"] = if one_in(8) { json!(["corners"]) } else { json!([]) };
        keys["line"]["not_all_in"] = if one_in(8) { json!(["edge"]) } else { json!([]) };
        let late_ban = json!([{ "placements": [8, 11, 16], "outside": ["edge"] }]);
        keys["turn"]["where"] = if one_in(8) { late_ban } else { json!([]) };
    } else {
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
    random_game_with_deal(random, is_normal_play, &json!({}))
}

/// The same with these `chance` keys. Their deal is over.
fn random_game_with_deal(random: &mut Rng, is_normal_play: bool, chance: &Json) -> Game<Engine> {
    loop {
        let mut keys = random_keys(random, is_normal_play);
        keys["chance"] = chance.clone();
        let Some(engine) = compile(keys) else { continue };
        let opening = engine.topology().cell_count().saturating_sub(if is_normal_play {
            10 + 4 * usize::from(!engine.properties().fills_in_any_order)
        } else {
            8
        });
        let move_limit =
            (engine.can_repeat() || random.u32(..6) == 0).then(|| opening as u32 + random.u32(3..10));
        if let Some(game) = after_random_moves(engine, opening, move_limit, random)
            && !game.is_roll_next()
        {
            return game;
        }
    }
}

/// `None` if the game cannot be kept going for so long.
fn after_random_moves(
    engine: Engine,
    opening: usize,
    move_limit: Option<u32>,
    random: &mut Rng,
) -> Option<Game<Engine>> {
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
    (game.status().turn().is_some() && game.history().len() == opening).then_some(game)
}

fn agrees_with_minimax(game: &Game<Engine>) {
    plain::assert_agrees_with_minimax(game, &format!("{:?}", game.rules().settings()));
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

    #[test]
    fn after_a_deal(seed: u64, is_normal_play: bool, blocked in 1..=2, marks in 0..=1) {
        let chance = json!({ "blocked": blocked, "marks": marks });
        agrees_with_minimax(&random_game_with_deal(&mut Rng::with_seed(seed), is_normal_play, &chance));
    }
}

#[test]
fn columns_on_shifted_bitboards() {
    let mut random = Rng::with_seed(3);
    for (size, length) in [([5, 4], 4), ([4, 5], 4), ([7, 6], 4), ([6, 5], 5), ([4, 4], 3), ([6, 3], 3)]
        .into_iter()
        .cycle()
        .take(150)
    {
        let keys = json!({ "board": { "size": size, "gravity": true }, "line": { "length": length } });
        let moves = size[0] * size[1] - random.usize(12..=15);
        let game = std::iter::repeat_with(|| {
            after_random_moves(compile(keys.clone()).unwrap(), moves, None, &mut random)
        });
        agrees_with_minimax(&game.flatten().next().unwrap());
    }
}

#[test]
fn threads_that_share_a_table_agree_with_one() {
    for (keys, value) in [
        (json!({ "board": { "size": [6, 4], "gravity": true }, "line": { "length": 4 } }), Value::Loss),
        (json!({ "board": { "size": [6, 5], "gravity": true }, "line": { "length": 4 } }), Value::Draw),
        (json!({ "board": { "size": [4, 4] }, "line": { "length": 4, "result": "lose" } }), Value::Draw),
    ] {
        let game = Game::new(Arc::new(compile(keys).unwrap()), DrawRules::default()).unwrap();
        for threads in [1, 3] {
            let budget = Budget { threads, ..Budget::timed(Duration::from_secs(600)) };
            assert_eq!(noughts_search::solve(&game, &budget).unwrap().value, value);
        }
    }
}

#[test]
fn a_computer_that_remembers_plays_perfectly_through_takebacks_and_changes_of_rules() {
    let computer = Computer::new(None);
    let budget = Budget::timed(Duration::from_secs(600));
    let mut random = Rng::with_seed(4);
    for round in 0..60 {
        let mut game = random_game(&mut random, round % 2 == 0);
        for _ in 0..6 {
            let Some(chosen) = computer.choose(&game, Level::Hard, &budget, 0).unwrap() else { break };
            let values = solve_all(&game, &budget).unwrap();
            let kept = values.moves.iter().find(|each| Ok(&each.name) == game.name(chosen).as_ref());
            assert_eq!(
                kept.unwrap().value,
                values.value,
                "{:?} {:?}",
                game.rules().settings(),
                game.history()
            );
            game.play(random.choice(game.moves()).unwrap()).unwrap();
            game = game.rewound(game.history().len() - usize::from(random.u32(..4) == 0)).unwrap();
        }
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
