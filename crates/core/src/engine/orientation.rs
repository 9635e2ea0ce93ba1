//! Turning a position with hidden marks to face one standard way, so that what a search learns of
//! it holds for all its mirror images.

use fastrand::Rng;
use smallvec::SmallVec;

use super::{Action, Cell, Engine, Position, Verb};
use crate::Move;

/// The ways to turn one position to its standard image. A position that is symmetric has several.
#[doc(hidden)]
pub struct Orientation<'a> {
    /// For each way, where each cell goes.
    maps: SmallVec<[&'a [usize]; 8]>,
}

impl Orientation<'_> {
    /// What a move is in the standard image. Moves that are alike by symmetry give the same one.
    pub fn to_standard(&self, actual: Move) -> Move {
        moved(actual, |cell| self.maps.iter().map(|map| map[cell]).min())
    }

    /// How many moves give the same one as this.
    pub fn count_alike(&self, actual: Move) -> usize {
        let image_by = |map: &[usize]| moved(actual, |cell| Some(map[cell]));
        let standard = self.to_standard(actual);
        // Each of those moves is taken there by equally many of the ways.
        self.maps.len() / self.maps.iter().filter(|map| image_by(map) == standard).count()
    }

    /// One of the moves that give `standard`, each as likely.
    pub fn to_actual(&self, standard: Move, random: &mut Rng) -> Move {
        moved(standard, |cell| random.choice(&self.maps)?.iter().position(|&image| image == cell))
    }
}

/// With hidden marks, only a placement names a cell.
fn moved(chosen: Move, image: impl FnOnce(usize) -> Option<usize>) -> Move {
    let action = Action::from(chosen);
    let cell = action.target().filter(|_| action.verb() == Verb::PUT).and_then(|cell| image(cell.index()));
    cell.map_or(chosen, |cell| Action::put(Cell::from_index(cell)).into())
}

impl Engine {
    /// `None` unless marks are hidden, and the position shares its key with its mirror images.
    #[doc(hidden)]
    pub fn orientation(&self, position: &Position) -> Option<Orientation<'_>> {
        let applies = self.parts.mark_flags.is_some() && self.has_symmetric_key(position);
        applies.then(|| Orientation { maps: self.maps_to_least_image(position) })
    }
}
