//! What games with chance or secrets have in common, whatever their rules.

use fastrand::Rng;

use crate::{Seat, Seats};

/// What stands in a list of moves for one that the reader did not see.
pub const UNSEEN_MOVE: &str = "?";

/// Who sees a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Secrecy {
    /// Everyone does.
    Open,
    /// These seats do. The others, and spectators, know only that a move was made.
    SeenBy(Seats),
    /// Only its mover does, until the next open move or roll shows it to everyone.
    Sealed,
    /// Only its mover knows that it was made. It keeps the turn, and changes nothing that anyone else knows.
    Unnoticed,
}

/// What one viewer makes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// They know which move it was.
    Seen,
    /// They know that there was one.
    Unseen,
    /// They know nothing of it.
    Unnoticed,
}

impl Secrecy {
    /// What a seat, or with none a spectator, makes of such a move by `mover` when it is made.
    #[doc(hidden)]
    pub fn sight(self, mover: Seat, viewer: Option<Seat>) -> Sight {
        match self {
            Secrecy::Open => Sight::Seen,
            Secrecy::SeenBy(seats) if viewer.is_some_and(|seat| seats.contains(seat)) => Sight::Seen,
            Secrecy::Sealed | Secrecy::Unnoticed if viewer == Some(mover) => Sight::Seen,
            Secrecy::SeenBy(_) | Secrecy::Sealed => Sight::Unseen,
            Secrecy::Unnoticed => Sight::Unnoticed,
        }
    }
}

/// The index of one of `weights`, each as likely as it is heavy. `None` if they add up to nothing.
pub fn draw_weighted(weights: impl Iterator<Item = u32> + Clone, random: &mut Rng) -> Option<usize> {
    let total: u64 = weights.clone().map(u64::from).sum();
    let drawn = (total > 0).then(|| random.u64(..total))?;
    let mut so_far = 0;
    weights.into_iter().position(|weight| {
        so_far += u64::from(weight);
        drawn < so_far
    })
}
