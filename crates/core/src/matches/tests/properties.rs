//! What holds of every match, tried on random ones.

use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;

use super::*;
use crate::matches::{ActionKind, Attendance, ComputerDraws, Policy};

fn random_match(random: &mut Rng) -> Match<Toy> {
    let terms = Terms {
        series: SeriesRules { first_to: random.bool().then_some(2), ..TERMS.series },
        games: random.bool().then_some(3),
        takebacks: random.u8(..4) > 0,
        hints: random.bool(),
        move_time: random.bool().then_some(10 * SECOND),
        game_time: random.bool().then_some(30 * SECOND),
        increment: random.u32(..3) * SECOND,
    };
    let seats = random.usize(2..=4);
    let levels: Vec<_> = (0..seats).map(|_| if random.u8(..3) == 0 { COMPUTER } else { PERSON }).collect();
    let mut game = start(terms, &levels);
    let computer_draws = if random.bool() { ComputerDraws::Never } else { ComputerDraws::WhenProved };
    game.set_policy(Policy { computer_draws, reopens_games: random.bool() });
    for player in 0..seats {
        game.set_attendance(player, Attendance { holds_clock: random.bool(), is_absent: false });
    }
    game.await_players();
    game
}

/// A hint is no action.
fn action_of(kind: ActionKind, name: &str) -> Option<Action> {
    Some(match kind {
        ActionKind::Hint => return None,
        ActionKind::Move => move_named(name),
        ActionKind::Resign => Action::Resign,
        ActionKind::Redo => Action::Redo,
        ActionKind::Propose(question) => Action::Propose(question),
        ActionKind::Agree(question) => Action::Agree(question),
        ActionKind::Decline => Action::Decline,
    })
}

fn random_action(random: &mut Rng) -> Action {
    let names = ["pass", "pass", "pass", "pass", "again", "again", "win", "tie", "break", "nonsense"];
    let name = random.choice(names).unwrap();
    let kind = random.choice(ActionKind::ALL).unwrap();
    action_of(kind, name).filter(|_| random.bool()).unwrap_or(move_named(name))
}

/// Plays random matches. `inspect` is shown each step before it is taken.
fn for_each_step(mut inspect: impl FnMut(&Match<Toy>, &[usize], &Action, Duration)) {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let mut game = random_match(&mut random);
        for _ in 0..150 {
            let who: Vec<usize> = game.players().into_iter().filter(|_| random.bool()).collect();
            let action = random_action(&mut random);
            let elapsed = if random.u8(..30) == 0 { 11 * SECOND } else { random.u32(..4) * SECOND };
            inspect(&game, &who, &action, elapsed);
            _ = game.apply(&who, action, elapsed);
        }
    }
}

#[test]
fn the_actions_allowed_are_exactly_those_that_are_accepted() {
    for_each_step(|game, who, _, _| {
        let allowed = game.allowed(who);
        for kind in ActionKind::ALL {
            let Some(action) = action_of(kind, "pass") else { continue };
            let outcome = game.clone().apply(who, action, Duration::ZERO);
            assert_eq!(outcome.is_ok(), allowed.contains(&kind), "{who:?}, {kind:?}: {}", game.state());
        }
    });
}

#[test]
fn a_refusal_changes_nothing_and_anything_else_is_reported() {
    let mut kinds_of_event = HashSet::new();
    let mut kinds_of_refusal = HashSet::new();
    for_each_step(|before, who, action, elapsed| {
        let mut after = before.clone();
        match after.apply(who, action.clone(), elapsed) {
            Err(refusal) => {
                assert_eq!(after.state(), before.state(), "{refusal:?}");
                kinds_of_refusal.insert(discriminant(&refusal));
            }
            Ok(events) => {
                assert_ne!(after.state(), before.state(), "{events:?}");
                let is_same_game = after.game.history() == before.game.history()
                    && after.game.status() == before.game.status();
                assert_eq!(events.iter().any(Event::changes_game), !is_same_game, "{events:?}");
                assert_eq!(events.contains(&Event::GameEnded), after.is_over() && !before.is_over());
                assert!(is_same_game || after.proposal.is_none(), "{events:?}");
                assert_eq!(after.spent.len(), after.game.history().len());
                kinds_of_event.extend(events.iter().map(discriminant));
            }
        }
    });
    // The random matches reach every event, and every refusal but that of a hint.
    assert_eq!(kinds_of_event.len(), 9);
    assert_eq!(kinds_of_refusal.len(), 13);
}

#[test]
fn no_person_is_overruled() {
    for_each_step(|before, who, action, elapsed| {
        let mut after = before.clone();
        let Ok(events) = after.apply(who, action.clone(), elapsed) else { return };
        let needs_consent =
            |event: &Event| matches!(event, Event::TookBack { .. } | Event::Redid { .. } | Event::GameBegan);
        let is_drawn =
            events.contains(&Event::GameEnded) && after.game.stopped() == Some(crate::Stop::Agreed);
        if !is_drawn && !events.iter().any(needs_consent) {
            return;
        }
        let mut consenting = who.to_vec();
        if events.contains(&Event::Agreed) {
            consenting.extend(&before.proposal().unwrap().agreed);
        }
        assert!(before.people().iter().all(|person| consenting.contains(person)), "{}", before.state());
    });
}

#[test]
fn a_match_is_never_stuck() {
    for_each_step(|game, _, _, _| {
        let way_on = match game.turn() {
            Some(player) => game.check(&[player], ActionKind::Move),
            None => game.check(&game.players(), ActionKind::Propose(crate::matches::Question::Rematch)),
        };
        assert!(way_on.is_ok(), "{way_on:?}: {}", game.state());
    });
}
