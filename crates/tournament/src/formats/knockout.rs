//! Knockout: a seeded bracket, in which the winners of boards 1 and 2 meet on the next board 1.

use super::{Matchup, Round};
use crate::history::History;
use crate::tournament::refuse;
use crate::{Decider, EntrantId, Pairing, Refusal, Seconds, Status, Tournament};

pub(super) fn rounds(players: usize) -> u32 {
    players.next_power_of_two().ilog2().max(1)
}

pub(super) fn next_round(tournament: &Tournament) -> Round {
    let history = History::of(tournament);
    let places = tournament.starters.next_power_of_two();
    let bracket: Vec<Option<EntrantId>> = match tournament.round {
        0 => seeded_bracket(places)
            .into_iter()
            .map(|seed| (seed < tournament.starters).then_some(seed))
            .collect(),
        round => (1..=places as u32 >> round).map(|board| winner_on(tournament, round, board)).collect(),
    };
    let boards = (1..).zip(bracket.chunks(2));
    boards.filter_map(|(board, two)| Some((board, match_of(tournament, &history, two[0], two[1])?))).collect()
}

/// The seed in each place. The best meets the worst, and the best two can meet only in the final.
fn seeded_bracket(places: usize) -> Vec<usize> {
    let mut bracket = vec![0];
    while bracket.len() < places {
        let worst = 2 * bracket.len() - 1;
        bracket = bracket.into_iter().flat_map(|seed| [seed, worst - seed]).collect();
    }
    bracket
}

fn winner_on(tournament: &Tournament, round: u32, board: u32) -> Option<EntrantId> {
    tournament.pairings[tournament.find_pairing(round, board)?].winner()
}

/// If neither is owed the start, the better seed has the better seat.
fn match_of(
    tournament: &Tournament,
    history: &History,
    one: Option<EntrantId>,
    other: Option<EntrantId>,
) -> Option<Matchup> {
    let favours_second = tournament.settings.tie_decider() == Some(Decider::SecondPlayer);
    match (one, other) {
        (Some(one), Some(other)) if favours_second => {
            Some(history.in_starting_order(one.max(other), one.min(other)))
        }
        (Some(one), Some(other)) => Some(history.in_starting_order(one.min(other), one.max(other))),
        (one, other) => Some((one.or(other)?, None)),
    }
}

/// Refuses to change who won a pairing once the bracket has been played on from it.
pub(crate) fn require_unplayed_since(tournament: &Tournament, pairing: &Pairing) -> Result<(), Refusal> {
    if pairing.round + 1 < tournament.round || tournament.was_cut_short {
        return refuse("The knockout has gone too far to send someone else through from there.");
    }
    let board = pairing.board.div_ceil(2);
    let next = tournament.find_pairing(tournament.round, board);
    if next.is_some_and(|next| tournament.pairings[next].has_been_played()) {
        let round = tournament.round;
        return refuse(format!(
            "The winner has played on. First have board {board} of round {round} replayed."
        ));
    }
    Ok(())
}

/// Pairs afresh the winner of this board of the round before, whose result has been corrected.
pub(crate) fn send_on_again(tournament: &mut Tournament, earlier_board: u32, now: Seconds) {
    let board = earlier_board.div_ceil(2);
    let [one, other] =
        [2 * board - 1, 2 * board].map(|from| winner_on(tournament, tournament.round - 1, from));
    if let Some(players) = match_of(tournament, &History::of(tournament), one, other) {
        tournament.replace_pairing(board, players, now);
        // The final may have been over, by a bye or a forfeit.
        tournament.status = Status::Playing;
    }
}
