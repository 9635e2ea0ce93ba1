//! Finding a game in the current round for someone who arrives, or comes back, after it was paired.

use crate::history::History;
use crate::{EntrantId, Format, PairingOutcome, Seconds, Tournament};

/// A board, and the player who is alone on it.
type Opening = (u32, EntrantId);

/// Pairs someone with a player who has the bye, or else with another latecomer, if there is either.
pub(crate) fn find_game_for(tournament: &mut Tournament, latecomer: EntrantId, now: Seconds) {
    let has_played = tournament.pairings.iter().any(|pairing| pairing.has(latecomer));
    let is_too_late = tournament.settings.format == Format::Knockout && has_played;
    if is_too_late || !is_in_time(tournament) || is_in_this_round(tournament, latecomer) {
        return;
    }
    let history = History::of(tournament);
    let mut openings = byes(tournament).into_iter().chain(others_unpaired(tournament));
    let is_stranger = |&(_, other): &Opening| other != latecomer && history.meetings(latecomer, other) == 0;
    if let Some((board, waiting)) = openings.find(is_stranger) {
        tournament.replace_pairing(board, history.in_starting_order(waiting, latecomer), now);
    }
}

/// The byes that a latecomer could turn into games, the worst seed's first.
pub(crate) fn byes(tournament: &Tournament) -> Vec<Opening> {
    let mut byes = Vec::new();
    for (_, pairing) in tournament.current_round().filter(|_| is_in_time(tournament)) {
        if pairing.outcome() == Some(PairingOutcome::Bye) && tournament.entrants[pairing.first].is_in() {
            byes.push((pairing.board, pairing.first));
        }
    }
    byes.sort_by_key(|&(_, seed)| std::cmp::Reverse(seed));
    byes
}

/// Each with the next free board. A bracket has none.
fn others_unpaired(tournament: &Tournament) -> Vec<Opening> {
    if tournament.settings.format == Format::Knockout {
        return Vec::new();
    }
    let mut people = tournament.people_in();
    for player in tournament.current_round().flat_map(|(_, pairing)| pairing.players()) {
        people.retain(|&person| person != player);
    }
    let board = tournament.current_round().count() as u32 + 1;
    people.into_iter().map(|person| (board, person)).collect()
}

fn is_in_time(tournament: &Tournament) -> bool {
    match tournament.settings.format {
        Format::Swiss | Format::RoundRobin => tournament.open_pairings().next().is_some(),
        Format::Knockout => tournament.round == 1,
        // It pairs whoever is free in any case.
        Format::Arena => false,
    }
}

fn is_in_this_round(tournament: &Tournament, entrant: EntrantId) -> bool {
    tournament.current_round().any(|(_, pairing)| pairing.has(entrant))
}
