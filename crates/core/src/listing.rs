//! Listing a position's moves, within limits.
//!
//! A ruleset can allow millions of moves at once. It still loads and is refereed, so the limits
//! are on the work that needs every move: listing them, searching them, and offering them at a table.

use crate::{Fault, Move, Offer, Rules};

/// The most moves of one position that are listed, searched or offered.
pub const MOST_MOVES: usize = 100_000;
/// The most picks in all the gestures of one listing.
const MOST_PICKS: usize = 250_000;

/// The legal moves of a position, as far as the limits allow.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The moves that are listed.
    pub offers: Vec<Offer>,
    /// Whether there are more legal moves than these.
    pub is_cut_short: bool,
}

impl Listing {
    /// Lists the moves with `describe`, which answers `None` once it has done as much as it may.
    pub fn of<R: Rules + ?Sized>(
        rules: &R,
        position: &R::Position,
        mut describe: impl FnMut(Move) -> Result<Option<Offer>, Fault>,
    ) -> Result<Listing, Fault> {
        let moves = first_moves(rules, position, MOST_MOVES + 1);
        let mut offers = Vec::new();
        let mut picks = 0;
        for &legal in moves.iter().take(MOST_MOVES) {
            let Some(offer) = describe(legal)? else { break };
            picks += offer.gestures.iter().map(Vec::len).sum::<usize>();
            if picks > MOST_PICKS {
                break;
            }
            offers.push(offer);
        }
        Ok(Listing { is_cut_short: offers.len() < moves.len(), offers })
    }
}

/// The first `most` legal moves, without the work of finding the rest.
fn first_moves<R: Rules + ?Sized>(rules: &R, position: &R::Position, most: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    match rules.as_engine(position) {
        Some((engine, position)) => engine.first_moves(position, most, &mut moves),
        None => rules.moves(position, &mut moves),
    }
    moves.truncate(most);
    moves
}

/// These rules can have more moves in one position than [`MOST_MOVES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "these rules allow up to {0} moves in one position, and the limit for the computer and the server's \
     tables is {MOST_MOVES}; use a smaller board or fewer marks"
)]
pub struct TooManyMoves(u64);

impl From<TooManyMoves> for Fault {
    fn from(refusal: TooManyMoves) -> Fault {
        Fault::new(refusal.to_string())
    }
}

/// Refuses rules under which `position`, or one that follows it, can have too many moves.
pub fn require_listable<R: Rules>(rules: &R, position: &R::Position) -> Result<(), TooManyMoves> {
    // The sandbox holds a plugin to a lower limit.
    let Some((engine, position)) = rules.as_engine(position) else { return Ok(()) };
    let most = engine.most_moves(position);
    if most > MOST_MOVES as u64 { Err(TooManyMoves(most)) } else { Ok(()) }
}
