//! Storing changes to tables. A busy server stores many in each transaction.

use std::time::Duration;

use rusqlite::{Connection, params};

use super::state::{Chair, State};
use super::{Phase, Table};
use crate::error::require_row;
use crate::games::without_names;
use crate::store::run;
use crate::{Club, Error};

/// What is to be written of a table. It is put into words beforehand, while nobody waits for the database.
pub struct TableChange {
    state: String,
    /// `None` if only time has passed.
    game: Option<GameChange>,
}

struct GameChange {
    record: String,
    phase_before: Phase,
    has_new_rules: bool,
    /// If not, the list of tables must not show that there was a change.
    is_noticed: bool,
    /// It shows a roll, or may show a secret.
    is_revealing: bool,
}

impl TableChange {
    /// If a power cut lost it, a roll would be made again, or a move by someone who now knows better.
    fn must_reach_disk(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_revealing)
    }
}

impl Table {
    /// Stores this table in place of `before`, and with it the result of a game that has just ended,
    /// and whatever follows from that in its event.
    pub fn store(&self, before: &Table) -> Result<(), Error> {
        self.store_change(&self.change_from(before)?)
    }

    /// Stores how long the move in progress has taken, which is where its clock starts after a crash.
    pub fn store_clock(&self, elapsed: Duration) -> Result<(), Error> {
        self.store_change(&self.change_of_clock(elapsed)?)
    }

    /// What [`store`](Self::store) would write.
    #[doc(hidden)]
    pub fn change_from(&self, before: &Table) -> Result<TableChange, Error> {
        let head = self.record_head.get_or_init(|| without_names(self.sitting.record()).head_text());
        let game = GameChange {
            record: head.clone() + &self.sitting.moves_text(),
            phase_before: before.phase(),
            has_new_rules: self.revision() != before.revision(),
            is_noticed: self.public_version() != before.public_version(),
            is_revealing: self.has_rolled_since(before)
                || (before.has_secrets() && self.step() != before.step()),
        };
        Ok(TableChange { state: serde_json::to_string(&self.state)?, game: Some(game) })
    }

    /// What [`store_clock`](Self::store_clock) would write.
    #[doc(hidden)]
    pub fn change_of_clock(&self, elapsed: Duration) -> Result<TableChange, Error> {
        Ok(TableChange {
            state: serde_json::to_string(&State { elapsed, ..self.state.clone() })?,
            game: None,
        })
    }

    fn store_change(&self, change: &TableChange) -> Result<(), Error> {
        self.group.club.write_play(change.must_reach_disk(), |db| self.write(db, change))
    }

    fn write(&self, db: &Connection, TableChange { state, game }: &TableChange) -> Result<(), Error> {
        let Some(GameChange { record, phase_before, has_new_rules, is_noticed, .. }) = game else {
            return run(db, "UPDATE tables SET state = ? WHERE id = ?", params![state, self.id]).map(drop);
        };
        let variant = self.sitting.variant();
        let sql =
            "UPDATE tables SET rules_name = ?, touched = iif(?, unixepoch(), touched), state = ?, record = ?
             WHERE id = ?";
        require_row(run(db, sql, params![variant.name(), is_noticed, state, record, self.id])?, "table")?;
        if *has_new_rules {
            self.group.keep_plugins(db, variant)?;
        }
        let mut ended_game = None;
        if *phase_before == Phase::Playing && self.phase() == Phase::Over {
            let members: Vec<_> = self.state.chairs.iter().map(Chair::person).collect();
            ended_game = Some(self.group.add_game(db, &self.sitting, record, &members)?);
        }
        self.inform_tournament(db, *phase_before, ended_game)
    }
}

impl Club {
    fn write_play(
        &self,
        must_reach_disk: bool,
        change: impl FnOnce(&Connection) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if must_reach_disk { self.write(change) } else { self.write_quickly(change) }
    }

    /// Stores a change to each of several tables, and says how each went. One that is refused does
    /// not stop the others.
    #[doc(hidden)]
    pub fn store_tables(&self, changes: &[(&Table, &TableChange)]) -> Vec<Result<(), Error>> {
        let mut has_begun = false;
        let must_reach_disk = changes.iter().any(|(_, change)| change.must_reach_disk());
        let together = self.write_play(must_reach_disk, |db| {
            has_begun = true;
            changes.iter().try_for_each(|(table, change)| table.write(db, change))
        });
        let outcome_of = |(table, change): &(&Table, &TableChange)| match &together {
            Ok(()) => Ok(()),
            Err(_) if has_begun => table.store_change(change),
            // The database is not to be had, and each would wait as long again to find that out.
            Err(error) => Err(Error::Storage(error.to_string())),
        };
        changes.iter().map(outcome_of).collect()
    }
}
