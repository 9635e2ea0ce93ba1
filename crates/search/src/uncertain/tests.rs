use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use noughts_core::engine::{Engine, Position};
use noughts_core::{DrawRules, Game, Level, Move, Rules, Seat, Seats, Status};
use serde_json::{Value as Json, json};

use super::viewpoint::Viewpoint;
use crate::testing::{engine, random_game};
use crate::{Budget, Computer, Value, choose, hint};

fn untimed() -> Budget {
    Budget { time: None, ..Budget::timed(Duration::ZERO) }
}

fn game(keys: Json, moves: &str) -> Game<Engine> {
    let mut game = Game::new(Arc::new(engine(keys)), DrawRules::default()).unwrap();
    moves.split_whitespace().for_each(|name| game.play_named(name).unwrap());
    game
}

/// The first seat's chances of winning and of losing, from every way to go on for so many more choices.
struct Expectimax<'a> {
    rules: &'a Engine,
    known: HashMap<(Position, u32), (f64, f64)>,
}

impl Expectimax<'_> {
    fn chances(&mut self, position: &Position, choices_left: u32) -> (f64, f64) {
        let mover = match self.rules.status(position) {
            Status::Over(winners) => {
                let has_won = |seat| f64::from(winners == Seats::only(seat));
                return (has_won(Seat::FIRST), has_won(Seat::SECOND));
            }
            Status::Turn(_) if choices_left == 0 => return (0.0, 0.0),
            Status::Turn(mover) => mover,
        };
        if let Some(&known) = self.known.get(&(position.clone(), choices_left)) {
            return known;
        }
        let is_roll = self.rules.is_roll_next(position);
        let mut moves = Vec::new();
        self.rules.moves(position, &mut moves);
        let after = |&chosen: &Move| self.after(position, chosen, choices_left - u32::from(!is_roll));
        let results = Vec::from_iter(moves.iter().map(after));
        let chances = if is_roll {
            let odds = self.rules.odds(position);
            let total = f64::from(odds.iter().sum::<u32>());
            let parts = results.iter().zip(odds).map(|(result, weight)| (result, f64::from(weight) / total));
            parts.fold((0.0, 0.0), |sum, (result, part)| (sum.0 + part * result.0, sum.1 + part * result.1))
        } else {
            let sign = if mover == Seat::FIRST { 1.0 } else { -1.0 };
            let merit = |&(win, loss): &(f64, f64)| ((sign * (win - loss) * 1e10).round(), win + loss);
            results.into_iter().max_by(|one, other| merit(one).partial_cmp(&merit(other)).unwrap()).unwrap()
        };
        self.known.insert((position.clone(), choices_left), chances);
        chances
    }

    fn after(&mut self, position: &Position, chosen: Move, choices_left: u32) -> (f64, f64) {
        let mut next = position.clone();
        self.rules.play(&mut next, chosen).unwrap();
        self.chances(&next, choices_left)
    }
}

#[test]
fn small_games_with_chance_are_solved_and_played_as_plain_expectimax_says() {
    let cases = [
        (json!({ "turn": { "order": "random" } }), 0, 9),
        (json!({ "turn": { "order": "random" }, "line": { "result": "lose" } }), 4, 9),
        (json!({ "turn": { "order": "random", "placements": [1, 2] } }), 3, 9),
        (json!({ "chance": { "picks": "row" } }), 0, 9),
        (json!({ "chance": { "picks": "square" } }), 2, 9),
        (json!({ "chance": { "picks": "column" }, "turn": { "order": "random" } }), 6, 9),
        (json!({ "chance": { "blocked": 1, "marks": 1 } }), 0, 9),
        (json!({ "board": { "size": [4, 3], "gravity": true }, "turn": { "order": "random" } }), 6, 12),
        // This game can go on for ever, but hardly ever lasts as long as expectimax looks.
        (json!({ "chance": { "miss_percent": 20 } }), 6, 30),
    ];
    let random = &mut Rng::with_seed(1);
    let mut moves_judged = 0;
    for (keys, fewest_moves, choices_left) in cases {
        let rules = engine(keys.clone());
        let mut plain = Expectimax { rules: &rules, known: HashMap::new() };
        for moves in fewest_moves..fewest_moves + 8 {
            let game = random_game(rules.clone(), moves, random);
            if !game.has_chance() {
                continue;
            }
            let story = format!("{keys} after {:?}", game.moves_seen_by(None));
            let is_first = game.status().turn() == Some(Seat::FIRST);
            let for_mover = |(first, second)| if is_first { (first, second) } else { (second, first) };
            let (win, loss) = for_mover(plain.chances(game.position(), choices_left));

            let solved = Computer::new(None).solve_with_chances(&game, false, &untimed()).unwrap();
            let chances = solved.chances.unwrap_or_else(|| panic!("unsolved: {story}"));
            assert!((chances.win - win).abs() < 1e-6 && (chances.loss - loss).abs() < 1e-6, "{story}");
            assert!((chances.win + chances.draw + chances.loss - 1.0).abs() < 1e-6, "{story}");
            match solved.solution.value {
                Value::Win => assert!((win - 1.0).abs() < 1e-12, "{story}"),
                Value::Loss => assert!((loss - 1.0).abs() < 1e-12, "{story}"),
                Value::Draw => assert_eq!((win, loss), (0.0, 0.0), "{story}"),
                Value::Unknown => assert!(win < 1.0 && loss < 1.0 && win + loss > 0.0, "{story}"),
            }

            if game.chooser().is_some() {
                let chosen = choose(&game, Level::Hard, &untimed(), random.u64(..)).unwrap().unwrap();
                let kept = for_mover(plain.after(game.position(), chosen, choices_left - 1));
                assert!(((kept.0 - kept.1) - (win - loss)).abs() < 1e-6, "{story}");
                moves_judged += 1;
            }
        }
    }
    assert!(moves_judged > 20, "{moves_judged}");
}

#[test]
fn a_move_limit_is_counted_in_choices() {
    let rules = Arc::new(engine(json!({ "turn": { "order": "random" } })));
    let game = Game::new(rules, DrawRules { repetitions: None, move_limit: Some(3) }).unwrap();
    let chances = Computer::new(None).solve_with_chances(&game, false, &untimed()).unwrap().chances.unwrap();
    // Only three turns running can win.
    assert_eq!((chances.win, chances.draw, chances.loss), (0.125, 0.75, 0.125));
}

#[test]
fn the_last_move_before_the_limit_still_gets_its_roll() {
    let rules = Arc::new(engine(json!({ "chance": { "miss_percent": 25 } })));
    let mut game = Game::new(rules, DrawRules { repetitions: Some(2), move_limit: Some(5) }).unwrap();
    "a1 roll=hit b1 roll=hit a2 roll=hit b2 roll=hit"
        .split(' ')
        .for_each(|name| game.play_named(name).unwrap());
    let chances = Computer::new(None).solve_with_chances(&game, false, &untimed()).unwrap().chances.unwrap();
    assert_eq!((chances.win, chances.draw), (0.75, 0.25));
    ["a3", "roll=hit"].into_iter().for_each(|name| game.play_named(name).unwrap());
    assert_eq!(game.status(), Status::Over(Seats::only(Seat::FIRST)));
}

#[test]
fn a_win_that_is_all_but_certain_is_not_called_one() {
    // Only one mark in a hundred misses, and X has two ways to finish.
    let keys = json!({ "chance": { "miss_percent": 1 } });
    let game = game(keys, "a1 roll=hit c3 roll=miss b1 roll=hit c3 roll=miss a2 roll=hit c3 roll=miss");
    let solved = Computer::new(None).solve_with_chances(&game, true, &untimed()).unwrap();
    assert!(solved.chances.unwrap().win > 0.999);
    assert_eq!(solved.solution.value, Value::Unknown);
    assert!(solved.solution.moves.iter().all(|each| each.value == Value::Unknown));
    let reason = hint(&game, Level::Hard, &untimed(), 0).unwrap().unwrap().reason;
    assert!(reason.contains("over 99.9 % to win"), "{reason}");

    // With six more throws in the turn, the doubt is far past the ninth decimal.
    let keys = json!({ "chance": { "miss_percent": 1 }, "turn": { "placements": [8] } });
    let surer = self::game(keys, "b2 roll=hit a1 roll=hit");
    let budget = Budget::timed(Duration::from_secs(3600));
    let chances = Computer::new(None).solve_with_chances(&surer, false, &budget).unwrap().chances.unwrap();
    assert_eq!(chances.win, 0.999_999_999);
}

#[test]
fn no_chances_are_given_where_play_can_go_round_with_no_roll() {
    let keys = json!({ "chance": { "blocked": 1 }, "pieces": { "limit": 2, "then": "slide" } });
    let solved = Computer::new(None).solve_with_chances(&game(keys, ""), false, &untimed()).unwrap();
    assert_eq!((solved.chances, solved.solution.value), (None, Value::Unknown));
    assert_eq!(solved.unsolved, Some(crate::Unsolved::Repeats));
}

#[test]
fn on_a_large_board_with_chance_the_computer_takes_a_win_and_blocks_one() {
    let keys =
        json!({ "board": { "size": [15, 15] }, "line": { "length": 5 }, "turn": { "order": "random" } });
    let four = "roll=2 c8 roll=1 d8 roll=1 e8 roll=1 f8 roll=1 g8";
    for roll in ["roll=1", "roll=2"] {
        let game = game(keys.clone(), &format!("{four} {roll}"));
        assert_eq!(hint(&game, Level::Hard, &untimed(), 1).unwrap().unwrap().name, "h8", "{roll}");
    }
}

#[test]
fn once_the_deal_is_over_a_game_is_proved_as_any_other() {
    let keys = json!({ "board": { "size": [15, 15] }, "line": { "length": 5 }, "chance": { "blocked": 1 } });
    let three = "e8 a1 f8 a3 g8 a5";
    let value = |block: &str| {
        crate::solve(&game(keys.clone(), &format!("{block} {three}")), &untimed()).unwrap().value
    };
    assert_eq!(value("block=o15"), Value::Win);
    // With a block next to it, the three can become no open four.
    assert_eq!(value("block=h8"), Value::Unknown);
}

fn games_with_secrets() -> [Json; 6] {
    [
        json!({ "hidden": { "marks": true } }),
        json!({ "hidden": { "marks": true, "bump": "loses-turn" } }),
        json!({ "hidden": { "marks": true }, "board": { "size": [4, 4], "gravity": true } }),
        json!({ "hidden": { "marks": true }, "players": { "count": 3 }, "turn": { "order": "random" } }),
        json!({ "turn": { "order": "bids" } }),
        json!({ "turn": { "order": "together" } }),
    ]
}

#[test]
fn games_that_a_seat_cannot_tell_apart_get_the_same_move_for_the_same_seed() {
    let random = &mut Rng::with_seed(2);
    for keys in games_with_secrets() {
        let rules = engine(keys.clone());
        let mut by_knowledge: HashMap<String, Game<Engine>> = HashMap::new();
        let mut pairs = 0;
        while pairs < 6 {
            let game = random_game(rules.clone(), random.usize(1..=6), random);
            let Some(seat) = game.chooser() else { continue };
            let shown = (seat, game.moves_seen_by(Some(seat)), game.picture_for(Some(seat)).unwrap());
            let knowledge = format!("{shown:?} {:?}", game.sightings(Some(seat)).unwrap());
            let twin = by_knowledge.entry(knowledge).or_insert_with(|| game.clone());
            if twin.position() == game.position() {
                continue;
            }
            let level = [Level::Beginner, Level::Easy, Level::Medium, Level::Hard][pairs % 4];
            let seed = random.u64(..);
            let [one, other] = [&game, &*twin].map(|game| hint(game, level, &untimed(), seed).unwrap());
            assert_eq!(one, other, "{keys}: {:?} and {:?}", game.history(), twin.history());
            pairs += 1;
        }
    }
}

#[test]
fn the_computer_varies_its_secret_moves() {
    let phantom = game(json!({ "hidden": { "marks": true } }), "b2 a1");
    let bidding = game(json!({ "turn": { "order": "bids" } }), "");
    for game in [phantom, bidding] {
        let chosen = (0..8).map(|seed| choose(&game, Level::Hard, &untimed(), seed).unwrap().unwrap());
        assert!(BTreeSet::from_iter(chosen).len() > 1, "{:?}", game.history());
    }
}

#[test]
fn mirror_images_of_a_hidden_position_are_filed_together() {
    let filed = |moves, name| {
        let game = game(json!({ "hidden": { "marks": true } }), moves);
        let known = game.rules().known_to(game.position(), game.chooser()).unwrap();
        let viewpoint = Viewpoint::of(game.rules(), &known);
        let chosen = game.parse(name).unwrap();
        let filed = viewpoint.to_filed(chosen);
        let mut random = Rng::with_seed(1);
        let alike =
            BTreeSet::from_iter((0..40).map(|_| game.name(viewpoint.to_actual(filed, &mut random)).unwrap()));
        assert_eq!(alike.len(), viewpoint.count_alike(chosen));
        ((viewpoint.key, filed), Vec::from_iter(alike).join(" "))
    };
    assert_eq!(filed("", "a1").1, "a1 a3 c1 c3");
    assert_eq!(filed("a1 b3", "b1").1, "a2 b1");
    assert_eq!(filed("a1 b3 b3", "b1").1, "b1");
    assert_eq!(filed("a1 b3", "b1").0, filed("c3 b2", "c2").0);
    assert_ne!(filed("a1 b3", "b1").0, filed("c3 b2", "b1").0);
}

#[test]
fn the_computer_uses_what_it_has_seen() {
    let best = |keys, moves| hint(&game(keys, moves), Level::Hard, &untimed(), 3).unwrap().unwrap().name;
    // A try at its own third square costs nothing.
    assert_eq!(best(json!({ "hidden": { "marks": true } }), "a1 c3 b1 b3"), "c1");
    // O has bumped into both of X's marks, and so knows where the third would go.
    assert_eq!(best(json!({ "hidden": { "marks": true } }), "a1 b3 b1 a1 b1"), "c1");
    // X needs one more mark, and with fourteen chips to two can be sure of it.
    let bid = best(json!({ "turn": { "order": "bids" } }), "bid=0 bid=0 a1 bid=0 bid=7 c3 bid=1 bid=0 b1");
    assert!(bid.strip_prefix("bid=").unwrap().parse::<u32>().unwrap() > 2, "{bid}");
}

#[test]
fn hard_beats_random_play_at_every_game_with_secrets() {
    const GAMES: usize = 24;
    let random = &mut Rng::with_seed(4);
    let control = Arc::new(crate::Control::for_at_most(Some(20_000)));
    let budget = Budget { control, ..Budget::timed(Duration::from_secs(3600)) };
    for keys in games_with_secrets() {
        let [mut wins, mut losses] = [0, 0];
        for round in 0..GAMES {
            let mut game = game(keys.clone(), "");
            let others = game.rules().seats() - 1;
            let own = Seat::from_index(round % (others + 1));
            while let Some(any) = game.random_move(random) {
                let is_own = game.chooser() == Some(own);
                game.play(if is_own {
                    choose(&game, Level::Hard, &budget, random.u64(..)).unwrap().unwrap()
                } else {
                    any
                })
                .unwrap();
            }
            let winners = game.status().winners().unwrap();
            wins += usize::from(winners.contains(own)) * others;
            losses += usize::from(!winners.is_empty() && !winners.contains(own));
        }
        assert!(wins > 2 * losses, "{keys}: {wins} to {losses}");
    }
}

#[test]
fn on_a_large_hidden_board_the_computer_plays_on_after_unlikely_bumps() {
    let keys = json!({ "board": { "size": [15, 15] }, "line": { "length": 5 }, "hidden": { "marks": true } });
    let game = game(keys, "e8 a1 a1 f8 o15 o15 g8 d8 d8 h8 a15 a15 o1 b2");
    assert_eq!(hint(&game, Level::Hard, &untimed(), 5).unwrap().unwrap().name, "i8");
}
