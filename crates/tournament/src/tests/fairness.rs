//! Checks of new pairings against the past, which share no code with the pairing itself.

use std::collections::HashSet;

use super::*;
use crate::Pairing;
use crate::formats::arena::{PATIENCE, PATIENCE_FOR_A_REMATCH};

/// Up to this many, every way of pairing a round is tried.
const SMALL: usize = 12;

/// How often two have met. With no opponent, it counts byes.
fn meetings(past: &[&Pairing], player: usize, opponent: Option<usize>) -> usize {
    let is_theirs = |pairing: &&&Pairing| match opponent {
        Some(opponent) => pairing.has(player) && pairing.has(opponent),
        None => pairing.has(player) && pairing.second.is_none(),
    };
    past.iter().filter(is_theirs).count()
}

fn surplus_of_starts(past: &[&Pairing], player: usize) -> i32 {
    let played = past.iter().filter(|pairing| pairing.second.is_some() && !pairing.is_forfeit());
    played
        .filter(|pairing| pairing.has(player))
        .map(|pairing| if pairing.first == player { 1 } else { -1 })
        .sum()
}

/// The least sum of `cost` over any way of pairing `places`.
fn least(places: &[Option<usize>], cost: &impl Fn(usize, Option<usize>) -> usize) -> usize {
    let Some((&Some(player), rest)) = places.split_first() else { return 0 };
    let with = |index: usize| {
        let mut others = rest.to_vec();
        let opponent = others.remove(index);
        cost(player, opponent) + least(&others, cost)
    };
    (0..rest.len()).map(with).min().unwrap()
}

fn check_start_is_owed(past: &[&Pairing], pairing: &Pairing) {
    if let Some(second) = pairing.second {
        assert!(surplus_of_starts(past, pairing.first) <= surplus_of_starts(past, second), "{pairing:?}");
    }
}

pub(super) fn check_round(event: &Tournament, round: u32) {
    let past: Vec<&Pairing> = event.pairings.iter().filter(|pairing| pairing.round < round).collect();
    let new: Vec<&Pairing> = event.pairings.iter().filter(|pairing| pairing.round == round).collect();
    let players: Vec<usize> = new.iter().flat_map(|pairing| pairing.players()).collect();
    assert_eq!(HashSet::<_>::from_iter(&players).len(), players.len(), "someone plays twice in a round");
    let is_on_schedule =
        event.settings.format == Format::RoundRobin && event.entrants.len() == event.starters;
    if !is_on_schedule {
        new.iter().for_each(|pairing| check_start_is_owed(&past, pairing));
    }
    match event.settings.format {
        Format::Swiss => check_swiss_round(event, &past, &new),
        Format::RoundRobin if event.entrants.len() <= SMALL => check_round_robin_round(event, &past, &new),
        _ => {}
    }
}

/// Everyone who is in is paired, with as few repeats and second byes as there could be.
fn check_swiss_round(event: &Tournament, past: &[&Pairing], new: &[&Pairing]) {
    let people = event.people_in();
    assert!(people.iter().all(|&person| new.iter().any(|pairing| pairing.has(person))));
    let repeats: usize = new.iter().map(|pairing| meetings(past, pairing.first, pairing.second)).sum();
    let mut places: Vec<_> = people.iter().copied().map(Some).collect();
    if places.len() % 2 == 1 {
        places.push(event.computer());
    }
    assert_eq!(new.len(), places.len() / 2);
    if places.len() <= SMALL {
        assert_eq!(repeats, least(&places, &|player, opponent| meetings(past, player, opponent)));
    } else if 2 * (new[0].round as usize) <= places.len() {
        assert_eq!(repeats, 0);
    }
}

/// As many games as there could be, and of the ways to have that many, the one with fewest second byes.
fn check_round_robin_round(event: &Tournament, past: &[&Pairing], new: &[&Pairing]) {
    const LOST_GAME: usize = 1000;
    let count = event.entrants.len();
    let has_games_left =
        |player| (0..count).any(|other| other != player && meetings(past, player, Some(other)) == 0);
    let resting = |player| if has_games_left(player) { meetings(past, player, None) } else { 0 };
    let cost = |player, opponent| match opponent {
        None => resting(player),
        Some(_) if meetings(past, player, opponent) == 0 => 0,
        Some(opponent) => LOST_GAME + resting(player) + resting(opponent),
    };
    let places: Vec<_> =
        (0..count.next_multiple_of(2)).map(|place| (place < count).then_some(place)).collect();
    let games = new.iter().filter(|pairing| pairing.second.is_some()).count();
    let byes = new.iter().filter(|pairing| pairing.second.is_none());
    let actual = (count / 2 - games) * LOST_GAME + byes.map(|bye| resting(bye.first)).sum::<usize>();
    assert_eq!(actual, least(&places, &cost));
}

/// `known` pairings were made before `now`, and the rest at it.
pub(super) fn check_arena_pairings(event: &Tournament, known: usize, now: Seconds) {
    let past: Vec<&Pairing> = event.pairings[..known].iter().collect();
    let people = event.people_in();
    let is_running = !event.is_paused() && event.seconds_left(now) > Some(0);
    let was_quiet = past.iter().all(|pairing| !pairing.is_open());
    let has_waited = |player, patience| {
        let last = past.iter().rfind(|pairing| pairing.has(player)).and_then(|pairing| pairing.ending);
        last.is_none_or(|ending| now - ending.time >= patience)
    };
    for pairing in &event.pairings[known..] {
        assert!(is_running);
        check_start_is_owed(&past, pairing);
        let times_met = meetings(&past, pairing.first, pairing.second);
        let has_newer = |player| {
            people.iter().any(|&other| other != player && meetings(&past, player, Some(other)) < times_met)
        };
        let could_do_better = times_met > 0 && pairing.players().any(has_newer);
        assert!(
            !could_do_better || was_quiet || pairing.players().any(|player| has_waited(player, PATIENCE)),
            "{pairing:?}"
        );
    }
    let all: Vec<&Pairing> = event.pairings.iter().collect();
    let free: Vec<usize> =
        people.into_iter().filter(|&person| event.open_pairing_of(person).is_none()).collect();
    for (index, &player) in free.iter().enumerate().filter(|_| is_running) {
        let is_stranger = |&other: &usize| meetings(&all, player, Some(other)) == 0;
        assert!(!free[..index].iter().any(is_stranger), "{player} waits while a new opponent is free");
        let has_played = past.iter().any(|pairing| pairing.has(player));
        let is_kept_waiting = has_played && has_waited(player, PATIENCE_FOR_A_REMATCH);
        assert!(!is_kept_waiting || free.len() == 1, "{player} waits too long while others are free");
    }
}
