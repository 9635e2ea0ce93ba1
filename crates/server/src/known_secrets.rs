//! Remembering whose each secret is, so that a busy server need not ask the database for every move.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use noughts_club::{Caller, Club, Error, Group};

use crate::threads::lock;

/// A command can stop a secret working, so memory is trusted only this long after the database
/// was last seen to be untouched by any other program.
const TRUSTED_FOR: Duration = Duration::from_millis(2);
/// A secret can be spelt in endless ways, so there has to be a limit on both.
const MOST_KEPT: usize = 50_000;
const LONGEST_KEPT: usize = 64;

#[derive(Default)]
pub(crate) struct KnownSecrets(Mutex<Known>);

#[derive(Default)]
struct Known {
    holders: HashMap<String, (Group, Caller)>,
    outside_version: i64,
    checked: Option<Instant>,
}

impl KnownSecrets {
    /// At worst this is one look in an index, which waits for no writer. Handing that to another
    /// thread would cost several times as much.
    pub(crate) fn identify(&self, club: &Club, secret: &str) -> Result<Option<(Group, Caller)>, Error> {
        // The lock is held throughout, so that nothing is remembered from before a `forget`.
        let mut known = lock(&self.0);
        if known.is_current(club)
            && let Some(holder) = known.holders.get(secret)
        {
            return Ok(Some(holder.clone()));
        }
        let holder = club.identify(secret)?;
        if let Some(holder) = holder.clone().filter(|_| secret.len() <= LONGEST_KEPT) {
            if known.holders.len() >= MOST_KEPT {
                known.holders.clear();
            }
            known.holders.insert(secret.into(), holder);
        }
        Ok(holder)
    }

    /// For when this server may have stopped a secret working.
    pub(crate) fn forget(&self) {
        lock(&self.0).holders.clear();
    }
}

impl Known {
    fn is_current(&mut self, club: &Club) -> bool {
        let now = Instant::now();
        if self.checked.is_some_and(|checked| now - checked < TRUSTED_FOR) {
            return true;
        }
        let Some(version) = club.outside_version_if_idle() else { return false };
        if version != self.outside_version {
            self.holders.clear();
            self.outside_version = version;
        }
        self.checked = Some(now);
        true
    }
}
