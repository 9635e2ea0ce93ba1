//! Each format for 2 to 64 players, with people coming and going and the host stepping in.

use std::collections::HashSet;

use noughts_core::Level;

use super::fairness::{check_arena_pairings, check_round};
use super::*;
use crate::{Activity, Decider, Pairing, PairingOutcome, Presence};

/// Small fields are where pairing is hardest, so they get more runs.
fn fields() -> impl Iterator<Item = (usize, Rng)> {
    let runs = |players| if players <= 12 { 30 } else { 1 };
    let seeded = |players: usize, run| (players, Rng::with_seed(1000 * players as u64 + run));
    (2..=64).flat_map(move |players| (0..runs(players)).map(move |run| seeded(players, run)))
}

fn any_settings(format: Format, players: usize, random: &mut Rng) -> Settings {
    let mut settings = Settings::new(format);
    settings.games = Some(random.choice([1, 1, 2, 3]).unwrap());
    settings.computer = (format != Format::Knockout && random.u8(..4) == 0).then_some(Level::Easy);
    match format {
        Format::Swiss => settings.rounds = random.bool().then(|| random.u32(1..=players.min(11) as u32)),
        Format::Knockout => {
            settings.decider = random.choice([Decider::MoreGames, Decider::OtherRules, Decider::SecondPlayer])
        }
        Format::Arena => settings.minutes = Some(5),
        Format::RoundRobin => {}
    }
    settings
}

/// A game, or one time in `calm`, something that upsets the event. That may well be refused.
fn anything_happens(event: &mut Tournament, random: &mut Rng, calm: usize, now: Seconds) {
    let before = event.clone();
    let anyone = random.i64(..1000).rem_euclid(event.entrants.len() as i64);
    let any_pairing = random.usize(..event.pairings.len().max(1));
    let result = random.choice(RESULTS).unwrap();
    let outcome = match (random.usize(..calm * 8), random.choice(event.open_ids())) {
        (0, _) => event.withdraw(anyone, Presence::Withdrawn, now),
        (1, _) if random.u8(..4) == 0 => return event.forget(anyone, now),
        (1, _) => event.withdraw(anyone, Presence::Removed, now),
        (2, _) => event.enter(anyone, now),
        (3, _) => event.add(&[event.entrants.len() as i64], now),
        (4, Some(id)) => event.forfeit(id, [true, random.bool()], now),
        (5, _) => event.correct(any_pairing, result, now),
        (6, _) => event.replay(any_pairing),
        (7, _) => event.pause(now),
        (_, Some(id)) => return event.play_at(id, result, now),
        (_, None) => event.resume(now),
    };
    assert!(outcome.is_ok() || *event == before, "a refusal changed something: {outcome:?}");
}

fn check_always(event: &Tournament) {
    let mut playing = HashSet::new();
    for player in event.open_pairings().flat_map(Pairing::players) {
        assert!(playing.insert(player), "{player} has two games due");
        assert!(event.entrants[player].is_in(), "{player} has left, and has a game due");
    }
    assert!(event.status == Status::Playing || playing.is_empty());
}

fn check_at_the_end(event: &Tournament) {
    let standings = event.standings();
    assert_eq!(standings.len(), event.entrants.iter().filter(|entrant| !entrant.is_computer).count());
    assert!(standings.is_sorted_by_key(|row| row.rank) && standings[0].rank == 1);
    assert!(
        event.settings.format == Format::Knockout
            || standings.is_sorted_by(|one, next| one.points >= next.points)
    );
    for row in &standings {
        let own = || event.pairings.iter().filter(|pairing| pairing.has(row.entrant));
        let byes = own().filter(|pairing| pairing.second.is_none()).count();
        let wins = own().filter(|pairing| pairing.winner() == Some(row.entrant)).count();
        let draws = own().filter(|pairing| pairing.outcome() == Some(PairingOutcome::Draw)).count();
        let unscored_byes = if event.settings.format == Format::RoundRobin { byes } else { 0 };
        assert_eq!(row.points, (wins - unscored_byes) as f64 + draws as f64 / 2.0);
    }
}

/// Plays an event to its end, checking each pairing as it is made and that it could be stored.
fn play_in_real_life(format: Format, players: usize, random: &mut Rng) -> Tournament {
    let mut event = started_with(any_settings(format, players, random), players);
    let mut stored: Vec<Pairing> = Vec::new();
    let mut checked_rounds = 0;
    let calm = if format == Format::RoundRobin { players * players / 8 + 4 } else { players / 2 + 3 };
    for now in 0.. {
        let known = stored.len();
        for id in event.take_changed() {
            stored.resize(stored.len().max(id + 1), event.pairings[id].clone());
            stored[id] = event.pairings[id].clone();
        }
        assert!(stored == event.pairings, "a change was not reported");
        check_always(&event);
        if format == Format::Arena {
            check_arena_pairings(&event, known, now);
        } else {
            (checked_rounds + 1..=event.round).for_each(|round| check_round(&event, round));
            checked_rounds = event.round;
        }
        if event.status == Status::Finished {
            break;
        }
        assert!(now < 100_000, "it never ends");
        anything_happens(&mut event, random, calm, now + 1);
        if format == Format::Arena && event.pairings.len() == stored.len() {
            event.advance(now + 1);
        }
    }
    check_at_the_end(&event);
    event
}

#[test]
fn in_a_round_robin_everyone_meets_everyone_once_whoever_comes_or_goes() {
    let mut latecomers = 0;
    for (players, mut random) in fields() {
        let event = play_in_real_life(Format::RoundRobin, players, &mut random);
        let pairs = event.pairings.iter().filter_map(|pairing| Some((pairing.first, pairing.second?)));
        let pairs: Vec<_> = pairs.map(|(one, other)| (one.min(other), one.max(other))).collect();
        let all = event.entrants.len();
        assert_eq!(pairs.len(), all * (all - 1) / 2);
        assert_eq!(HashSet::<_>::from_iter(&pairs).len(), pairs.len());
        latecomers += all - event.starters;
    }
    assert!(latecomers > 100);
}

#[test]
fn a_swiss_plays_its_rounds_whoever_comes_or_goes() {
    for (players, mut random) in fields() {
        let event = play_in_real_life(Format::Swiss, players, &mut random);
        assert!(Some(event.round) == event.rounds() || event.people_in().len() < 2);
    }
}

#[test]
fn in_a_knockout_only_winners_go_on_and_at_most_one_is_left() {
    for (players, mut random) in fields() {
        let event = play_in_real_life(Format::Knockout, players, &mut random);
        for pairing in event.pairings.iter().filter(|pairing| pairing.round > 1) {
            let feeds =
                |from: &&Pairing| from.round + 1 == pairing.round && from.board.div_ceil(2) == pairing.board;
            let winners: HashSet<_> =
                event.pairings.iter().filter(feeds).filter_map(Pairing::winner).collect();
            assert_eq!(winners, pairing.players().collect());
        }
        assert!(event.pairings.iter().all(|pairing| pairing.outcome() != Some(PairingOutcome::Draw)));
        assert!(event.standings().iter().filter(|row| row.state == Activity::Waiting).count() <= 1);
        assert_eq!(event.round, players.next_power_of_two().ilog2());
    }
}

#[test]
fn an_arena_pairs_until_its_time_is_up() {
    for (players, mut random) in fields() {
        let event = play_in_real_life(Format::Arena, players, &mut random);
        let last_end =
            event.pairings.iter().filter_map(|pairing| pairing.ending).map(|ending| ending.time).max();
        assert!(last_end >= Some(300) || event.people_in().len() < 2 || event.deadline > 300, "{players}");
    }
}

#[test]
fn an_event_that_is_finished_at_any_moment_is_won_by_someone_who_has_played() {
    for format in [Format::RoundRobin, Format::Swiss, Format::Knockout, Format::Arena] {
        for (players, mut random) in fields() {
            let mut event = started(format, players);
            let mut wins = 0;
            for _ in 0..random.usize(..2 * players) {
                let Some(id) = random.choice(event.open_ids()) else { break };
                event.play(id, random.choice([GameResult::FirstWon, GameResult::SecondWon]).unwrap());
                wins += 1;
            }
            let _ = event.finish(0);
            check_always(&event);
            assert_eq!((event.status, event.winners().is_empty()), (Status::Finished, wins == 0));
            let standings = event.standings();
            let mut winners = standings.iter().filter(|row| event.winners().contains(&row.entrant));
            // In a knockout, those whose games were stopped are still in.
            assert!(winners.all(|row| if format == Format::Knockout { row.lost == 0 } else { row.won > 0 }));
        }
    }
}

/// For each player, how many more pairings they started than their opponents did.
fn surpluses(event: &Tournament) -> Vec<i32> {
    let mut surpluses = vec![0; event.entrants.len()];
    for pairing in &event.pairings {
        if let Some(second) = pairing.second {
            surpluses[pairing.first] += 1;
            surpluses[second] -= 1;
        }
    }
    surpluses
}

#[test]
fn an_undisturbed_round_robin_takes_the_fewest_rounds_and_shares_starts_to_within_one() {
    for players in 2..=64 {
        let mut event = started(Format::RoundRobin, players);
        event.play_out(&mut Rng::with_seed(1));
        assert_eq!(event.round as usize, players - 1 + players % 2);
        assert!(surpluses(&event).iter().all(|surplus| surplus.abs() <= 1), "{players}");

        let twice = Settings { rounds: Some(2 * event.round.min(15)), ..Settings::new(Format::RoundRobin) };
        let mut event = started_with(twice, players.min(16));
        event.play_out(&mut Rng::with_seed(1));
        assert!(surpluses(&event).iter().all(|&surplus| surplus == 0), "{players}");
    }
}

#[test]
fn an_undisturbed_swiss_has_no_repeat_and_shares_starts_to_within_two() {
    for (players, mut random) in fields() {
        let mut event = started(Format::Swiss, players);
        event.play_out(&mut random);
        let pairs = event.pairings.iter().map(|pairing| {
            let second = pairing.second.unwrap_or(usize::MAX);
            (pairing.first.min(second), pairing.first.max(second))
        });
        assert_eq!(pairs.collect::<HashSet<_>>().len(), event.pairings.len(), "{players}");
        assert!(surpluses(&event).iter().all(|surplus| surplus.abs() <= 2), "{players}");
    }
}

#[test]
fn six_can_play_five_swiss_rounds_without_being_paired_into_a_corner() {
    for seed in 0..300 {
        let mut event = started_with(Settings { rounds: Some(5), ..Settings::new(Format::Swiss) }, 6);
        event.play_out(&mut Rng::with_seed(seed));
        let pairs = event.pairings.iter().map(|pairing| pairing.players().map(|player| 1 << player).sum());
        assert_eq!(pairs.collect::<HashSet<u32>>().len(), 15, "seed {seed}");
    }
}
