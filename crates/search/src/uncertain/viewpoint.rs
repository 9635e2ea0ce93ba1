//! A position as its mover knows it, by which a strategy files what it learns.

use fastrand::Rng;
use noughts_core::engine::Orientation;
use noughts_core::{Move, Rules, fingerprint};

/// Where the rules allow it, mirror images share a key, and their moves are filed as those of one of them.
pub(super) struct Viewpoint<'a> {
    pub(super) key: u128,
    orientation: Option<Orientation<'a>>,
}

impl<'a> Viewpoint<'a> {
    pub(super) fn of<R: Rules>(rules: &'a R, known: &'a R::Position) -> Self {
        let orientation = rules.as_engine(known).and_then(|(engine, known)| engine.orientation(known));
        let key = if orientation.is_some() { rules.key(known) } else { fingerprint(known) };
        Viewpoint { key, orientation }
    }

    /// The move under which this one is filed.
    pub(super) fn to_filed(&self, actual: Move) -> Move {
        self.orientation.as_ref().map_or(actual, |orientation| orientation.to_standard(actual))
    }

    /// How many moves are filed as this one is.
    pub(super) fn count_alike(&self, actual: Move) -> usize {
        self.orientation.as_ref().map_or(1, |orientation| orientation.count_alike(actual))
    }

    /// Keeps one of each set of moves that are filed alike.
    pub(super) fn remove_alike(&self, moves: &mut Vec<Move>) {
        let Some(orientation) = &self.orientation else { return };
        moves.sort_by_cached_key(|&actual| orientation.to_standard(actual).0);
        moves.dedup_by_key(|actual| orientation.to_standard(*actual));
    }

    /// Any of the moves that are filed under this one.
    pub(super) fn to_actual(&self, filed: Move, random: &mut Rng) -> Move {
        self.orientation.as_ref().map_or(filed, |orientation| orientation.to_actual(filed, random))
    }
}
