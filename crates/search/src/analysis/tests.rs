use std::sync::Arc;
use std::time::Duration;

use noughts_core::engine::Engine;
use noughts_core::{DrawRules, Seat, Seats, Status};
use serde_json::json;

use super::statistics::sign_test;
use super::*;
use crate::Value;
use crate::testing::engine;

fn results(wins: &[u64], draws: u64) -> Results {
    let mut results = Results::new(wins.len());
    let winners = Seat::all(wins.len()).map(Seats::only).zip(wins.iter().copied());
    for (winners, games) in winners.chain([(Seats::NONE, draws)]) {
        (0..games).for_each(|_| results.self_play.count(Status::Over(winners), 9));
    }
    results
}

fn reports(designs: &[serde_json::Value], level: Level, is_thorough: bool) -> Vec<Report> {
    let design = |keys: &serde_json::Value| {
        let game: Game<Engine> = Game::new(Arc::new(engine(keys.clone())), DrawRules::default()).unwrap();
        Design { game, weights: None }
    };
    let budget = Budget { time: None, memory: 32 << 20, ..Budget::timed(Duration::ZERO) };
    // A weak player's moves cost little, and count the same.
    let meter = Meter::for_long_work(&budget, if level == Level::Hard { 6_000_000 } else { 60_000_000 });
    let designs = Vec::from_iter(designs.iter().map(design));
    assess_within(&designs, Method { level, is_thorough, seed: 1 }, 1, &meter).unwrap()
}

#[test]
fn the_sign_test_is_exact() {
    // Of the 1,024 ways for ten games to go, 22 have one seat winning nine or more.
    assert!((sign_test(9, 1) - 22.0 / 1024.0).abs() < 1e-12);
    assert_eq!([sign_test(0, 0), sign_test(5, 5)], [1.0, 1.0]);
}

#[test]
fn a_lucky_lead_is_no_advantage_where_the_exact_chances_are_equal() {
    let board = json!({ "size": [3, 2] });
    let designs = [
        json!({ "board": board, "turn": { "order": "random" } }),
        json!({ "board": board, "chance": { "miss_percent": 10 } }),
    ];
    let reports = reports(&designs, Level::Hard, false);
    assert!(reports.iter().all(|report| report.chances.is_some()));
    let verdict = |design: usize, wins: &[u64]| {
        let mut imagined = reports[design].results.clone();
        imagined.self_play = results(wins, 7).self_play;
        imagined.verdict()
    };
    assert_eq!(verdict(0, &[81, 114]), Verdict::Unclear);
    assert_eq!(verdict(1, &[81, 114]), Verdict::Favours(Seat::SECOND));
    assert_eq!(verdict(0, &[60, 135]), Verdict::Favours(Seat::SECOND));
}

#[test]
fn a_verdict_claims_only_what_the_games_show() {
    for (wins, draws, verdict) in [
        (&[66, 33][..], 31, Verdict::Favours(Seat::FIRST)),
        (&[440, 560], 0, Verdict::Favours(Seat::SECOND)),
        (&[29, 0], 0, Verdict::TooFew),
        (&[24, 16], 0, Verdict::Unclear),
        (&[510, 490], 0, Verdict::Even),
        (&[10, 0], 190, Verdict::Drawn),
        // Between two seats this would be significant, but it is the widest of three gaps.
        (&[42, 33, 24], 0, Verdict::Unclear),
    ] {
        assert_eq!(results(wins, draws).verdict(), verdict, "{wins:?}");
    }
}

#[test]
fn equal_seats_are_called_unequal_at_most_one_time_in_twenty() {
    let mut random = fastrand::Rng::with_seed(1);
    for seats in [2, 3] {
        let is_false_alarm = |_: &u32| {
            let mut wins = vec![0; seats];
            (0..120).for_each(|_| wins[random.usize(..seats)] += 1);
            results(&wins, 0).verdict().favoured().is_some()
        };
        assert!((20..=100).contains(&(0..2000).filter(is_false_alarm).count()));
    }
}

#[test]
fn a_proved_draw_with_flying_marks_shows_as_draws() {
    let keys = json!({ "line": { "diagonals": false }, "pieces": { "limit": 3, "at_limit": "fly" } });
    let report = reports(&[keys], Level::Hard, false).remove(0);
    assert_eq!(report.value, Value::Draw);
    assert!(report.results.games() >= ENOUGH_GAMES);
    assert_eq!(report.results.draws().middle, 1.0);
}

#[test]
fn the_classic_game_is_measured_as_it_is_known_to_be() {
    let report = reports(&[json!({})], Level::Hard, true).remove(0);
    let results = &report.results;
    assert_eq!((results.verdict(), &report.swap), (Verdict::Drawn, &Swap::NotNeeded));
    assert_eq!(results.choices_by_move(), [9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
    assert_eq!((results.mean_choices(), results.length_quantile(0.5)), (Some(5.0), Some(9)));
    assert_eq!(results.endings()[0].0, Ending { result: "drawn", by: "a full board" });
    assert!(results.different_games() > 10);
    let scores = Vec::from_iter(report.skill.iter().map(|skill| skill.points.share().middle));
    assert!(scores[0] > 0.85 && scores[0] > scores[2] && scores[2] >= 0.5, "{scores:?}");
}

#[test]
fn players_who_search_alike_still_play_different_games() {
    for keys in [
        json!({ "board": { "size": [7, 6], "gravity": true }, "line": { "length": 4 } }),
        json!({ "board": { "size": [11, 11] }, "line": { "length": 5 } }),
    ] {
        let results = reports(&[keys], Level::Hard, false).remove(0).results;
        assert!(10 * results.different_games() as u64 > 9 * results.games(), "{results:?}");
    }
}

#[test]
fn the_swap_rule_helps_only_where_some_opening_is_even() {
    let swap = |keys| reports(&[keys], Level::Hard, true).remove(0).swap;
    assert_eq!(swap(json!({ "board": { "size": [4, 4] } })), Swap::DoesNotHelp);
    assert_eq!(swap(json!({ "board": { "size": [4, 4] }, "opening": { "swap": true } })), Swap::DoesNotApply);
    // In a row of three, two in a row can be forced from the middle, and not from an end.
    let row = swap(json!({ "board": { "size": [3, 1] }, "line": { "length": 2 } }));
    assert!(matches!(&row, Swap::Helps { opening, .. } if opening == &["a1"]), "{row:?}");
}

#[test]
fn spare_games_go_to_the_designs_that_are_hard_to_tell_apart() {
    let twin = json!({ "board": { "size": [4, 3] } });
    let never_won = json!({ "board": { "size": [3, 3], "blocked": ["a1", "b2", "c3"] } });
    let reports = reports(&[twin.clone(), never_won, twin], Level::Beginner, false);
    let games = Vec::from_iter(reports.iter().map(|report| report.results.games()));
    assert!(games[0] > 4 * games[1] && games[2] > 4 * games[1], "{games:?}");
    let ranking = Ranking::of(reports.iter().map(|report| &report.results));
    assert_eq!((ranking.place(1), ranking.is_sure(1), ranking.is_sure(0)), (3, true, false));
}
