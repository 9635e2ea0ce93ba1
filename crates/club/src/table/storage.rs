//! Tables in the database.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use noughts_core::Rules;
use noughts_core::text::counted;
use noughts_host::{Frozen, Variant};
use rusqlite::{Connection, Row, params};
use serde::Serialize;

use super::state::{Chair, State};
use super::{Occupant, Phase, Place, Table, TableId};
use crate::error::require_row;
use crate::games::{nameless_record, parse_record};
use crate::store::{all, count, first, json, run};
use crate::{Caller, Club, Error, Group, People, PersonId};

/// How many tables one member may have open, not counting those whose game is over.
const MOST_EACH: u32 = 20;
/// How many of those are kept for a rematch when the member opens another table.
const MOST_FINISHED_EACH: u32 = 20;
/// For this long after its last change, a finished table does not give way to someone else's.
const TIME_FOR_A_REMATCH: Duration = Duration::from_secs(10 * 60);

/// An entry in the list of a group's tables.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableSummary {
    /// Which table it is.
    pub id: TableId,
    /// The name of its rules.
    pub rules: String,
    /// How far it has got.
    pub phase: Phase,
    /// Who is at it.
    pub players: Vec<Occupant>,
}

/// A table as the database has it, before its game is played through.
pub struct StoredTable {
    /// Which table it is.
    pub id: TableId,
    group: Group,
    opener: Option<PersonId>,
    state: String,
    record: String,
}

impl StoredTable {
    /// The table as it stood. `thaw` loads its rules.
    pub fn resume(
        self,
        people: &People,
        thaw: impl FnOnce(&Frozen) -> Result<Arc<Variant>, Error>,
    ) -> Result<Table, Error> {
        let record = parse_record(&self.record)?;
        let state: State = serde_json::from_str(&self.state)?;
        let sitting = state.resume(thaw(&record.rules)?, record, people)?;
        Ok(Table {
            id: self.id,
            group: self.group,
            opener: self.opener,
            state,
            sitting,
            record_head: Arc::default(),
        })
    }
}

impl Club {
    /// The id of every open table, in order.
    pub fn table_ids(&self) -> Result<Vec<TableId>, Error> {
        self.read(|db| all(db, "SELECT id FROM tables ORDER BY id", [], |row| row.get(0)))
    }

    /// Closes the tables that have had no game on for this long, and returns how many. An
    /// event's tables are left to it.
    pub fn close_idle_tables(&self, idle: Duration) -> Result<usize, Error> {
        let sql = "DELETE FROM tables WHERE state ->> 'phase' != 'playing' AND touched < unixepoch() - ?
                   AND id NOT IN (SELECT table_id FROM tournament_tables)";
        self.write_quickly(|db| run(db, sql, [idle.as_secs_f64()]))
    }
}

impl Group {
    /// Opens a table, unless this machine has `most` already. Places left over are open. To make
    /// room, it may close tables whose game is over.
    pub fn open_table(
        &self,
        opener: Caller,
        variant: Arc<Variant>,
        places: Vec<Place>,
        most: u32,
    ) -> Result<Table, Error> {
        let seats = variant.rules().seats();
        if places.len() > seats {
            return Err(Error::Refused(format!("{} is for {}.", variant.name(), counted(seats, "player"))));
        }
        let chairs = places.into_iter().map(|place| Chair::filled(place, opener));
        let mut state = State::new(chairs.collect::<Result<_, _>>()?);
        let sitting = state.new_series(variant, self)?;
        let opener = opener.person();
        sitting.game().require_listable()?;
        let id = self.club.write_quickly(|db| {
            make_room(db, opener, most)?;
            self.keep_plugins(db, sitting.variant())?;
            self.insert_table(db, opener, sitting.variant().name(), &state, &nameless_record(&sitting))
        })?;
        Ok(Table { id, group: self.clone(), opener, state, sitting, record_head: Arc::default() })
    }

    pub(super) fn insert_table(
        &self,
        db: &Connection,
        opener: Option<PersonId>,
        rules_name: &str,
        state: &State,
        record: &str,
    ) -> Result<TableId, Error> {
        let sql = "INSERT INTO tables VALUES (NULL, ?, ?, ?, unixepoch(), ?, ?)";
        run(db, sql, params![self.id, opener, rules_name, serde_json::to_string(state)?, record])?;
        Ok(db.last_insert_rowid())
    }

    /// The open tables, newest first.
    pub fn tables(&self, people: &People) -> Result<Vec<TableSummary>, Error> {
        let summary = |(id, rules, state): (TableId, String, State)| {
            let players = state.chairs.iter().map(|chair| chair.occupant(chair.name(people))).collect();
            TableSummary { id, rules, phase: state.phase, players }
        };
        Ok(self.club.read(|db| self.table_states(db))?.into_iter().map(summary).collect())
    }

    /// For each open table, how many seconds ago it last changed.
    #[doc(hidden)]
    pub fn idle_seconds(&self) -> Result<HashMap<TableId, u32>, Error> {
        let sql = "SELECT id, max(0, unixepoch() - touched) FROM tables WHERE group_id = ?";
        let rows = self.club.read(|db| all(db, sql, [self.id], |row| Ok((row.get(0)?, row.get(1)?))))?;
        Ok(rows.into_iter().collect())
    }

    /// The open tables, to carry on with.
    pub fn stored_tables(&self) -> Result<Vec<StoredTable>, Error> {
        let sql = "SELECT id, opener, state, record FROM tables WHERE group_id = ?";
        self.club.read(|db| all(db, sql, [self.id], |row| self.stored_table_in(row)))
    }

    /// One of those, unless it has been closed.
    #[doc(hidden)]
    pub fn stored_table(&self, id: TableId) -> Result<Option<StoredTable>, Error> {
        let sql = "SELECT id, opener, state, record FROM tables WHERE group_id = ? AND id = ?";
        self.club.read(|db| first(db, sql, [self.id, id], |row| self.stored_table_in(row)))
    }

    fn stored_table_in(&self, row: &Row<'_>) -> rusqlite::Result<StoredTable> {
        let (id, opener, state, record) = row.try_into()?;
        Ok(StoredTable { id, group: self.clone(), opener, state, record })
    }

    /// Closes a table on the host's word, unless an event is waiting for its game. An unfinished game
    /// counts for nobody.
    pub fn close_table(&self, id: TableId) -> Result<(), Error> {
        self.club.write(|db| {
            self.require_no_game_due(db, id)?;
            require_row(run(db, "DELETE FROM tables WHERE id = ? AND group_id = ?", [id, self.id])?, "table")
        })
    }

    /// Closes the tables at which `person` plays. One that they only opened for others goes on.
    pub(crate) fn leave_every_table(&self, db: &Connection, person: PersonId) -> Result<(), Error> {
        for (id, _, state) in self.table_states(db)? {
            let members: Vec<PersonId> = state.chairs.iter().filter_map(|chair| chair.by).collect();
            if members.contains(&person) {
                run(db, "DELETE FROM tables WHERE id = ?", [id])?;
            } else if !members.is_empty() {
                // A table goes with its opener, unless it passes to the host first.
                run(db, "UPDATE tables SET opener = NULL WHERE id = ? AND opener = ?", [id, person])?;
            }
        }
        Ok(())
    }

    fn table_states(&self, db: &Connection) -> Result<Vec<(TableId, String, State)>, Error> {
        let sql = "SELECT id, rules_name, state FROM tables WHERE group_id = ? ORDER BY id DESC";
        all(db, sql, [self.id], |row| Ok((row.get(0)?, row.get(1)?, json(row, 2)?)))
    }
}

/// Refuses a table past the limits. Finished tables give way, the longest idle first.
fn make_room(db: &Connection, opener: Option<PersonId>, most: u32) -> Result<(), Error> {
    let sql = "SELECT count(*) FROM tables WHERE opener = ? AND state ->> 'phase' != 'over'";
    if count(db, sql, [opener])? >= MOST_EACH {
        return Err(Error::Limit(format!("You have {MOST_EACH} tables open. Close one first.")));
    }
    let sql = "DELETE FROM tables WHERE id IN (
                   SELECT id FROM tables WHERE opener = ? AND state ->> 'phase' = 'over'
                   ORDER BY touched DESC, id DESC LIMIT -1 OFFSET ?)";
    run(db, sql, params![opener, MOST_FINISHED_EACH])?;

    let excess = (count(db, "SELECT count(*) FROM tables", [])? + 1).saturating_sub(most);
    let sql = "DELETE FROM tables WHERE id IN (
                   SELECT id FROM tables
                   WHERE state ->> 'phase' = 'over' AND (opener IS ? OR touched < unixepoch() - ?)
                   ORDER BY touched, id LIMIT ?)";
    let patience = TIME_FOR_A_REMATCH.as_secs_f64();
    if excess > 0 && run(db, sql, params![opener, patience, excess])? < excess as usize {
        return Err(Error::Limit(format!("The server has its limit of {most} tables. Close one first.")));
    }
    Ok(())
}

impl Table {
    /// Closes the table at a member's wish, which is no way out of a game against another member.
    pub fn close(&self, person: PersonId) -> Result<(), Error> {
        if self.opener != Some(person) {
            self.players_of(Caller::Member(person))?;
        }
        if self.tournament().is_some() {
            return Err(Error::Forbidden("This table is part of an event, and closes by itself.".into()));
        }
        if !self.may_close(person) {
            return Err(Error::Forbidden("A game is on. Resign, or ask the host to end it.".into()));
        }
        self.group.close_table(self.id)
    }
}
