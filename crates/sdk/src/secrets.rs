use crate::{Game, Seat};

/// A game in which not every seat knows everything. Export it with `export_game!(MyGame, Secrets)`.
pub trait Secrets: Game {
    /// The state with everything blanked out that `seat` does not know. With no seat, it is what a
    /// spectator knows. Two states that a seat cannot tell apart must give the same result.
    ///
    /// While the game is on, the pictures of players and spectators are drawn only from such states, and a
    /// seat's moves are named and refused only from its own. So the result must keep the [`Game::status`],
    /// and on that seat's turn the [`Game::moves`]. It is never passed to [`Game::play`].
    fn known(&self, state: &Self::State, seat: Option<Seat>) -> Self::State;

    /// `None` if everyone sees this move or outcome. `state` is the one before it is played.
    fn secrecy(&self, state: &Self::State, played: Self::Move) -> Option<Secret>;
}

/// Who sees a move that not everyone does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    pub(crate) witnesses: Vec<Seat>,
    pub(crate) is_noticed: bool,
}

impl Secret {
    /// These seats see the move, and so does the mover unless it is a roll. The rest see a `?` in its place.
    pub fn seen_by(witnesses: &[Seat]) -> Secret {
        Secret { witnesses: witnesses.to_vec(), is_noticed: true }
    }

    /// Nobody but the mover is told that the move was made. It must not be a roll or lead to one, pass
    /// the turn, end the game or change what anyone else knows.
    pub fn unnoticed() -> Secret {
        Secret { witnesses: Vec::new(), is_noticed: false }
    }
}
