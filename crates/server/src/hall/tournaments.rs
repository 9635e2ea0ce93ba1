//! Taking up the tables of events. They are opened in the database, by the change that calls for
//! them, whichever program makes it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use noughts_club::{Error, StoredTournament, Table, TableId};
use tokio::time::Instant;

use super::Hall;
use super::snapshot::Snapshot;
use crate::threads::lock;

/// Its lock is held while tables are taken up, so that none is taken up twice.
#[derive(Default)]
pub(super) struct Admissions(Mutex<Failures>);

#[derive(Default)]
struct Failures {
    tables: HashSet<TableId>,
    unreported: Vec<String>,
}

impl Hall {
    /// Starts a task for each table of this event that has a game due and no task yet. One that
    /// cannot be taken up is left for the host to rule on.
    pub(crate) fn admit_due(&self, tournament: &StoredTournament) -> Result<(), Error> {
        let mut failed = lock(&self.0.admissions.0);
        let mut ids = tournament.due_tables()?;
        ids.retain(|&id| !self.0.tables.has(id) && !failed.tables.contains(&id));
        if ids.is_empty() {
            return Ok(());
        }
        let group = tournament.group();
        let people = group.people()?;
        for id in ids {
            let Some(stored) = group.stored_table(id)? else { continue };
            let table = stored.resume(&people, |rules| self.0.variants.thawed(group, rules));
            match table.and_then(|table| Ok(Snapshot::of(table)?)) {
                Ok(snapshot) => self.admit(Arc::new(snapshot)),
                Err(error) => {
                    failed.tables.insert(id);
                    failed.unreported.push(format!("table {id} cannot be opened: {error}"));
                }
            }
        }
        self.0.news.tables_changed(group);
        Ok(())
    }

    /// Why tables could not be taken up, since this was last asked.
    pub(crate) fn take_failures(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.0.admissions.0).unreported)
    }

    /// Follows any change to an event, and tells the pages that show it.
    pub(crate) fn follow(&self, tournament: &StoredTournament) -> Result<(), Error> {
        // In this order, a table that was closed while it was being taken up is still let go.
        self.admit_due(tournament)?;
        self.drop_closed()?;
        self.0.news.tournament_changed(tournament.id());
        self.0.news.tables_changed(tournament.group());
        Ok(())
    }

    /// Follows the start or the end of a game, which closes no table.
    pub(super) fn follow_game(&self, tournament: &StoredTournament) {
        // The game is stored whatever happens here, and housekeeping tries again in a second.
        let _ = self.admit_due(tournament);
        self.0.news.tournament_changed(tournament.id());
    }

    /// The tables of an event that have waited this long for someone to sit down.
    pub(crate) fn kept_waiting(
        &self,
        tournament: &StoredTournament,
        grace: Duration,
    ) -> Result<Vec<Table>, Error> {
        let moment = Instant::now();
        let mut tables = Vec::new();
        for id in tournament.due_tables()? {
            let Ok(live) = self.table(tournament.group(), id) else { continue };
            let now = live.now();
            if now.table.waits_for_absentee() && now.age_at(moment) >= grace {
                tables.push(now.table.clone());
            }
        }
        Ok(tables)
    }
}
