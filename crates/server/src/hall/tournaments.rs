//! Taking up the tables of events. They are opened in the database, by the change that calls for
//! them, whichever program makes it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use noughts_club::{Error, StoredTournament, Table, TableId};
use noughts_tournament::SILENCE_IN_GRACES;
use tokio::time::Instant;

use super::Hall;
use super::snapshot::Snapshot;
use crate::threads::lock;

/// Those that could not be taken up. The lock is held while tables are taken up, so that none is taken up twice.
#[derive(Default)]
pub(super) struct FailedTables(Mutex<Failures>);

#[derive(Default)]
struct Failures {
    tables: HashSet<TableId>,
    unreported: Vec<String>,
}

impl Hall {
    /// Starts a task for each table of this event that has a game due and no task yet. One that
    /// cannot be taken up is left until `retry_failures`.
    pub(crate) fn admit_due(&self, tournament: &StoredTournament) -> Result<(), Error> {
        let mut failed = lock(&self.0.failed_tables.0);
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
        std::mem::take(&mut lock(&self.0.failed_tables.0).unreported)
    }

    /// Whatever kept tables from being taken up may have passed, so they are tried again.
    pub(crate) fn retry_failures(&self) {
        lock(&self.0.failed_tables.0).tables.clear();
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

    /// The tables of an event that have waited too long, each with the players who have kept it waiting.
    pub(crate) fn kept_waiting(
        &self,
        tournament: &StoredTournament,
        grace: Duration,
    ) -> Result<Vec<(Table, Vec<usize>)>, Error> {
        let mut tables = Vec::new();
        for id in tournament.due_tables()? {
            let Ok(live) = self.table(tournament.group(), id) else { continue };
            let now = live.now();
            let players = overdue_players(&now, grace);
            if !players.is_empty() {
                tables.push((now.table.clone(), players));
            }
        }
        Ok(tables)
    }
}

/// Those who have not sat down in time, or else someone who has stopped moving and has no clock to lose on.
fn overdue_players(now: &Snapshot, grace: Duration) -> Vec<usize> {
    let moment = Instant::now();
    let absentees = now.table.absentees();
    if !absentees.is_empty() && now.time_in_phase_at(moment) >= grace {
        return absentees;
    }
    let has_no_clock = now.table.time_allowed().is_none();
    let is_silent = now.is_clock_running() && now.elapsed_at(moment) >= grace * SILENCE_IN_GRACES;
    Vec::from_iter(now.table.turn().filter(|_| has_no_clock && is_silent))
}
