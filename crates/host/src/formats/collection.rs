//! The games of one file. A database has too many to hold, so most are only counted.

use super::transcript::Transcript;
use crate::error::{Diagnostic, Error};

/// So many games are kept besides the wanted one, to list.
const LISTED: usize = 20;
/// The most games that can all be kept.
const MOST_KEPT: usize = 10_000;

/// Some of the games of a file, and how many it has.
#[derive(Clone, Debug)]
pub struct Collection {
    /// How many games there are.
    pub count: usize,
    /// The first few.
    pub first: Vec<Transcript>,
    /// Why the file could not be read to its end.
    pub damage: Option<Error>,
    /// How many `first` may hold.
    room: usize,
    /// The number of the game that is wanted, from 1.
    wanted: usize,
    /// That game, if it is not among the first.
    later: Option<Transcript>,
}

impl Collection {
    /// One that will keep the game with this number, from 1.
    pub(super) fn keeping(wanted: usize) -> Collection {
        Collection { count: 0, first: Vec::new(), damage: None, room: LISTED, wanted, later: None }
    }

    /// One that will keep every game, for [`into_all`](Self::into_all).
    pub(super) fn keeping_all() -> Collection {
        Collection { room: MOST_KEPT, ..Collection::keeping(1) }
    }

    /// Counts a game, and has it made only if it is to be kept.
    pub(super) fn add(&mut self, game: impl FnOnce() -> Transcript) {
        self.count += 1;
        if self.count <= self.room {
            self.first.push(game());
        } else if self.count == self.wanted {
            self.later = Some(game());
        }
    }

    pub(super) fn kept_mut(&mut self) -> impl Iterator<Item = &mut Transcript> {
        self.first.iter_mut().chain(&mut self.later)
    }

    /// The game that was wanted, if the file has so many.
    pub fn wanted(&self) -> Option<&Transcript> {
        self.first.get(self.wanted.checked_sub(1)?).or(self.later.as_ref())
    }

    /// Every game. Damage to the file goes with the last.
    pub(super) fn into_all(mut self, name: &str) -> Result<Vec<Transcript>, Error> {
        if self.count > self.room {
            return Err(Diagnostic::new(format!("{name} has more than {MOST_KEPT} games"), "split it").into());
        }
        if let Some(last) = self.first.last_mut() {
            last.damage = last.damage.take().or(self.damage);
        }
        Ok(self.first)
    }
}
