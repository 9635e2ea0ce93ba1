//! One test for each rule.

use noughts_core::Level;

use super::*;
use crate::GameResult::{Draw, FirstWon, SecondWon};
use crate::{Activity, Decider, PairingOutcome, Presence, Refusal};

fn knockout(decider: Decider, games: u32) -> Tournament {
    started_with(
        Settings { decider: Some(decider), games: Some(games), ..Settings::new(Format::Knockout) },
        2,
    )
}

#[test]
fn a_swiss_opens_with_the_upper_half_against_the_lower_and_then_pairs_like_scores() {
    let mut event = started(Format::Swiss, 9);
    assert_eq!(event.boards(), [vec![0, 4], vec![5, 1], vec![2, 6], vec![7, 3], vec![8]]);
    event.play_round_by_seed();
    assert_eq!(event.boards()[..2], [[3, 0], [1, 2]]);
    assert_eq!(event.boards()[4], [7]);
}

#[test]
fn a_swiss_has_enough_rounds_for_one_winner_and_too_few_for_a_repeat() {
    let rounds = [2, 3, 4, 8, 9, 30, 500].map(|players| started(Format::Swiss, players).rounds().unwrap());
    assert_eq!(rounds, [1, 3, 3, 3, 4, 5, 9]);
}

#[test]
fn a_latecomer_plays_whoever_had_the_bye() {
    for format in [Format::Swiss, Format::RoundRobin, Format::Knockout] {
        let mut event = started(format, 3);
        event.add(&[3], 0).unwrap();
        assert!(event.boards().iter().all(|board| board.len() == 2), "{format:?}");
    }
    let refusal = started(Format::Knockout, 4).add(&[4], 0).unwrap_err();
    assert!(refusal.to_string().starts_with("The bracket has no more room."));
}

#[test]
fn two_latecomers_play_each_other_and_so_does_someone_who_comes_back() {
    let mut event = started(Format::Swiss, 4);
    event.add(&[4, 5], 0).unwrap();
    assert_eq!(event.boards()[2], [4, 5]);

    let mut event = started(Format::Swiss, 6);
    event.withdraw(5, Presence::Withdrawn, 0).unwrap();
    event.play_round_by_seed();
    event.enter(5, 0).unwrap();
    assert!(event.open_pairing_of(5).is_some() && event.open_ids().len() == 3);
}

#[test]
fn someone_who_was_not_there_at_an_early_finish_can_still_be_forfeited() {
    let mut event = started(Format::Swiss, 4);
    event.play(0, FirstWon);
    event.finish(0).unwrap();
    assert_eq!(event.points_by_pairing()[1], Some([0.5, 0.5]));
    event.forfeit(1, [true, false], 0).unwrap();
    assert_eq!(event.points_by_pairing()[1], Some([0.0, 1.0]));
    assert_eq!(event.forfeit(0, [true, false], 0), Err(Refusal::Stale));
}

#[test]
fn the_computer_takes_the_odd_seat_and_no_rank() {
    let settings = Settings { computer: Some(Level::Easy), ..Settings::new(Format::Swiss) };
    let mut event = started_with(settings.clone(), 3);
    assert_eq!(event.boards(), [[0, 1], [2, 3]]);
    event.play(1, SecondWon);
    assert_eq!(event.table(), [(1, 2, 0.0), (2, 0, 0.0), (2, 1, 0.0)]);
    assert_eq!(started_with(settings, 4).boards().len(), 2);
}

#[test]
fn the_best_seeds_get_the_byes_and_meet_last() {
    let mut event = started(Format::Knockout, 6);
    assert_eq!(event.boards(), [vec![0], vec![3, 4], vec![1], vec![2, 5]]);
    event.play_round_by_seed();
    assert_eq!(event.boards(), [[0, 3], [1, 2]]);
    event.play_round_by_seed();
    event.play_round_by_seed();
    let ranks: Vec<_> = event.table().into_iter().map(|(rank, entrant, _)| (rank, entrant)).collect();
    assert_eq!(ranks, [(1, 0), (2, 1), (3, 2), (3, 3), (5, 4), (5, 5)]);
}

#[test]
fn each_decider_settles_a_level_knockout() {
    let mut event = knockout(Decider::SecondPlayer, 1);
    event.play(0, Draw);
    assert_eq!((event.pairings[0].second, event.winners()), (Some(0), vec![0]));

    let mut event = knockout(Decider::OtherRules, 2);
    let mut due = Vec::new();
    for result in [FirstWon, SecondWon, Draw, FirstWon] {
        let game = event.pairings[0].due_game(&event.settings).unwrap();
        due.push((game.starter, game.has_other_rules));
        event.play(0, result);
    }
    assert_eq!(due, [(0, false), (1, false), (0, true), (1, true)]);
    assert_eq!(event.pairings[0].winner(), Some(0));

    let mut event = knockout(Decider::MoreGames, 1);
    (0..5).for_each(|_| event.play(0, Draw));
    assert_eq!((event.status, event.pairings[0].winner()), (Status::Finished, Some(1)));
}

#[test]
fn a_series_stops_once_it_cannot_be_caught_up_and_a_repeated_result_is_stale() {
    let mut event = started_with(Settings { games: Some(3), ..Settings::new(Format::Swiss) }, 2);
    event.play(0, SecondWon);
    assert_eq!(event.record(0, 1, PlayedGame { result: SecondWon, game: None }, 0), Err(Refusal::Stale));
    event.play(0, SecondWon);
    assert_eq!(event.table(), [(1, 1, 1.0), (2, 0, 0.0)]);
}

#[test]
fn a_corrected_knockout_sends_the_right_player_on_until_the_wrong_one_has_played() {
    let mut event = started(Format::Knockout, 4);
    event.play_round_by_seed();
    event.correct(0, SecondWon, 0).unwrap();
    assert_eq!(event.boards(), [[3, 1]]);
    event.play(2, FirstWon);
    let refusal = event.correct(0, FirstWon, 0).unwrap_err().to_string();
    assert_eq!(refusal, "The winner has played on. First have board 1 of round 2 replayed.");
    event.replay(2).unwrap();
    event.correct(0, FirstWon, 0).unwrap();
    assert!(event.status == Status::Playing && event.pairings[2].has(0));
}

#[test]
fn tie_breaks_have_their_usual_values() {
    // 0 beats 1 and 3, 1 beats 2 and 3, and 2 beats 0 and draws with 3.
    let mut event = started(Format::RoundRobin, 4);
    while let Some(&id) = event.open_ids().first() {
        let beats = |winner, loser| [(0, 1), (0, 3), (1, 2), (1, 3), (2, 0)].contains(&(winner, loser));
        let result = match (event.pairings[id].first, event.pairings[id].second.unwrap()) {
            (first, second) if beats(first, second) => FirstWon,
            (first, second) if beats(second, first) => SecondWon,
            _ => Draw,
        };
        event.play(id, result);
    }
    let lines: Vec<_> =
        event.standings().into_iter().map(|row| (row.entrant, row.points, row.tie_breaks)).collect();
    assert_eq!(lines[0], (0, 2.0, vec![1.0, 2.5, 2.0]));
    assert_eq!(lines[1], (1, 2.0, vec![0.0, 2.0, 2.0]));
    assert_eq!(lines[2], (2, 1.5, vec![0.0, 2.25, 1.0]));

    // Buchholz: 0 beats two who each have a point from a bye, and a bye adds nothing.
    let mut event = started_with(Settings { rounds: Some(2), ..Settings::new(Format::Swiss) }, 3);
    event.play_round_by_seed();
    event.play_round_by_seed();
    let buchholz: Vec<_> = event.standings().iter().map(|row| (row.entrant, row.tie_breaks[0])).collect();
    assert_eq!(buchholz, [(0, 2.0), (1, 2.0), (2, 2.0)]);
}

#[test]
fn a_pause_holds_back_the_next_round_and_stops_an_arenas_time() {
    let mut event = started(Format::Swiss, 4);
    event.pause(0).unwrap();
    event.play_round_by_seed();
    assert_eq!(event.round, 1);
    event.resume(0).unwrap();
    assert_eq!(event.round, 2);

    let mut event = started(Format::Arena, 2);
    event.pause(100).unwrap();
    assert_eq!((event.seconds_left(5000), event.grace(5000)), (Some(1100), None));
    event.resume(5000).unwrap();
    assert_eq!(
        (event.seconds_left(5010), event.grace(5010), event.grace(5061)),
        (Some(1090), None, Some(60))
    );
}

#[test]
fn an_arenas_last_games_count_after_its_time_is_up() {
    let mut event = started(Format::Arena, 2);
    event.advance(1200);
    assert_eq!(event.status, Status::Playing);
    event.play_at(0, Draw, 1300);
    assert_eq!((event.status, event.pairings.len()), (Status::Finished, 1));
}

#[test]
fn in_an_arena_two_who_have_just_met_wait_for_the_others() {
    let mut event = started(Format::Arena, 4);
    event.play_at(0, Draw, 10);
    event.advance(69);
    assert_eq!(event.pairings.len(), 2);
    event.play_at(1, Draw, 69);
    assert!(
        event.pairings[2..]
            .iter()
            .all(|new| new.players().filter(|&one| event.pairings[0].has(one)).count() == 1)
    );
    assert_eq!(event.pairings.len(), 4);
}

#[test]
fn in_an_arena_a_game_that_never_ends_keeps_the_others_waiting_only_a_minute() {
    let mut event = started(Format::Arena, 4);
    event.play_at(0, Draw, 10);
    event.advance(70);
    assert_eq!(event.open_ids(), [1, 2]);
}

#[test]
fn a_knockout_is_won_by_all_who_are_still_in_and_by_nobody_if_nothing_was_decided() {
    let mut event = started(Format::Knockout, 4);
    event.play(0, FirstWon);
    event.finish(0).unwrap();
    assert_eq!(event.winners(), [0, 1, 2]);

    let mut event = started(Format::Knockout, 5);
    event.finish(0).unwrap();
    assert!(event.winners().is_empty());

    let mut event = started(Format::Knockout, 2);
    event.forfeit(0, [true, true], 0).unwrap();
    assert!(event.winners().is_empty());
}

#[test]
fn whoever_forfeits_in_an_arena_sits_out_until_they_come_back() {
    let mut event = started(Format::Arena, 2);
    event.forfeit(0, [false, true], 0).unwrap();
    let absent = event.pairings[0].second.unwrap();
    assert_eq!((event.standings()[1].state, event.open_ids().len()), (Activity::Withdrawn, 0));
    event.enter(absent as i64, 0).unwrap();
    assert_eq!(event.open_ids().len(), 1);
}

#[test]
fn only_the_host_brings_back_someone_whom_the_host_took_out() {
    let mut event = started(Format::Swiss, 6);
    event.withdraw(0, Presence::Removed, 0).unwrap();
    event.withdraw(0, Presence::Withdrawn, 0).unwrap();
    assert!(event.enter(0, 0).is_err());
    event.add(&[0], 0).unwrap();
    assert!(event.entrants[0].is_in());

    let mut event = Tournament::new(Settings::new(Format::Swiss)).unwrap();
    event.enter(7, 0).unwrap();
    event.withdraw(7, Presence::Removed, 0).unwrap();
    assert!(event.enter(7, 0).is_err());
    event.add(&[7], 0).unwrap();
    event.enter(7, 0).unwrap();
}

#[test]
fn finishing_early_costs_slow_players_nothing_and_gives_no_free_bye() {
    let mut event = started(Format::Swiss, 5);
    event.play(0, FirstWon);
    event.finish(0).unwrap();
    assert_eq!(event.table(), [(1, 0, 1.0), (2, 1, 0.5), (2, 3, 0.5), (4, 4, 0.5), (5, 2, 0.0)]);

    let mut event = started(Format::Swiss, 5);
    event.play_round_by_seed();
    event.finish(0).unwrap();
    assert!(event.current_round().all(|(_, pairing)| pairing.outcome() == Some(PairingOutcome::Cancelled)));
    assert_eq!(event.table().iter().map(|line| line.2).sum::<f64>(), 3.0);

    let mut event = started(Format::RoundRobin, 3);
    event.play_round_by_seed();
    event.finish(0).unwrap();
    assert_eq!(event.table(), [(1, 1, 1.0), (2, 0, 0.5), (3, 2, 0.0)]);

    let mut event = started(Format::Knockout, 4);
    event.play(0, FirstWon);
    event.finish(0).unwrap();
    assert_eq!(Vec::from_iter(event.table().iter().map(|line| line.0)), [1, 1, 1, 4]);
}

#[test]
fn a_player_is_told_where_they_stand() {
    let mut event = started(Format::Swiss, 5);
    event.play(0, Draw);
    let told = |event: &Tournament, person| {
        let progress = event.progress(person, 0);
        format!("{} {}", progress.text, progress.next)
    };
    assert_eq!(
        told(&event, 4),
        "You are first of 5, with one point. You have a bye in this round. Round 2 begins when one more board has finished."
    );
    assert_eq!(told(&event, 1), "You are joint fourth of 5, with no points. Your game is on board 2.");
}
