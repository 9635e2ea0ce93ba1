//! One file for each way of pairing.

pub(crate) mod arena;
pub(crate) mod knockout;
mod round_robin;
mod swiss;

use crate::{EntrantId, Format, Status, Tournament};

/// The player who starts, and their opponent unless it is a bye.
pub(crate) type Matchup = (EntrantId, Option<EntrantId>);

/// The matches of a round, each with its board.
pub(crate) type Round = Vec<(u32, Matchup)>;

/// The round after the current one, unless the event is over.
pub(crate) fn next_round(tournament: &Tournament) -> Option<Round> {
    if tournament.round >= rounds(tournament)? {
        return None;
    }
    match tournament.settings.format {
        Format::RoundRobin => Some(on_boards(round_robin::next_round(tournament))),
        Format::Swiss => swiss::next_round(tournament).map(on_boards),
        Format::Knockout => Some(knockout::next_round(tournament)),
        Format::Arena => None,
    }
}

/// How many rounds there will be, as things stand.
pub(crate) fn rounds(tournament: &Tournament) -> Option<u32> {
    let planned = match tournament.settings.format {
        Format::RoundRobin => round_robin::rounds(tournament),
        Format::Swiss => swiss::rounds(field_size(tournament)),
        Format::Knockout => knockout::rounds(field_size(tournament)),
        Format::Arena => return None,
    };
    Some(tournament.settings.rounds.unwrap_or(planned))
}

/// Whether the computer has to be an entrant. A round robin takes it from the start or not at all,
/// since it must meet everyone.
pub(crate) fn needs_computer(tournament: &Tournament) -> bool {
    let is_even = tournament.entrants.len().is_multiple_of(2);
    let has_no_odd_seat = tournament.settings.format == Format::RoundRobin && is_even;
    tournament.settings.computer.is_some() && !has_no_odd_seat
}

/// How many people began the event, or would if it began now.
fn field_size(tournament: &Tournament) -> usize {
    match tournament.status {
        Status::Planned => tournament.entrants.len(),
        _ => tournament.starters - usize::from(tournament.computer().is_some()),
    }
}

/// Numbers the boards, with the byes last.
fn on_boards(mut matches: Vec<Matchup>) -> Round {
    matches.sort_by_key(|(_, second)| second.is_none());
    (1..).zip(matches).collect()
}
