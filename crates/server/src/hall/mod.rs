//! The open tables, each in the care of a task of its own.

mod live;
mod notices;
mod snapshot;
mod task;
mod tournaments;
mod weight;
mod writer;

use std::sync::Arc;
use std::time::Duration;

use noughts_club::{Club, Error, Group, People, PersonId, Phase, Table, TableId};
use tokio::time::Instant;

pub(crate) use self::live::LiveTable;
use self::live::LiveTables;
pub(crate) use self::notices::{Notice, Notices};
#[cfg(test)]
pub(crate) use self::snapshot::TableJson;
pub(crate) use self::snapshot::{Reader, Side, Snapshot};
use self::task::{Services, TableTask};
use self::tournaments::FailedTables;
use self::writer::Writer;
use crate::news::News;
use crate::pool::WorkPool;
use crate::refusal::Reply;
use crate::search_pool::SearchPool;
use crate::variants::VariantCache;

pub(crate) struct Hall(Arc<Services>);

impl Hall {
    pub(crate) fn new(
        club: Club,
        variants: Arc<VariantCache>,
        searches: Arc<SearchPool>,
        news: Arc<News>,
        think_time: Duration,
    ) -> Hall {
        Hall(Arc::new(Services {
            tables: LiveTables::default(),
            notices: Notices::default(),
            pool: WorkPool::default(),
            failed_tables: FailedTables::default(),
            writer: Writer::start(club.clone()),
            club,
            variants,
            searches,
            news,
            think_time,
        }))
    }

    pub(crate) fn notices(&self) -> &Notices {
        &self.0.notices
    }

    /// Starts a task for this table.
    pub(crate) fn admit(&self, snapshot: Arc<Snapshot>) {
        let id = snapshot.table.id();
        let (table, requests, snapshots) = LiveTable::new(snapshot);
        tokio::spawn(TableTask::new(self.0.clone(), snapshots).run(requests));
        self.0.tables.insert(id, table);
    }

    pub(crate) fn table(&self, group: &Group, id: TableId) -> Reply<LiveTable> {
        self.0.tables.get(group, id)
    }

    /// The name of the rules of a game that is on, in which `person` plays and may have no hints.
    pub(crate) fn game_without_hints(&self, group: &Group, person: PersonId) -> Option<String> {
        self.game_of(group, person, |table| !table.sitting().as_match().terms().hints)
    }

    /// The same for a game that has secrets.
    pub(crate) fn game_with_secrets(&self, group: &Group, person: PersonId) -> Option<String> {
        self.game_of(group, person, Table::has_secrets)
    }

    fn game_of(&self, group: &Group, person: PersonId, is_wanted: fn(&Table) -> bool) -> Option<String> {
        self.0.tables.of_group(group).iter().find_map(|live| {
            let table = &live.now().table;
            let is_playing =
                table.phase() == Phase::Playing && table.members().any(|member| member == person);
            (is_playing && is_wanted(table)).then(|| table.sitting().variant().name().into())
        })
    }

    pub(crate) fn remove(&self, id: TableId) {
        self.0.tables.remove(id);
    }

    /// Lets go of the tables that the database no longer has.
    pub(crate) fn drop_closed(&self) -> Result<(), Error> {
        // Ours are listed first, so that one opened meanwhile is not taken for closed.
        let ours = self.0.tables.ids();
        let open = self.0.club.table_ids()?;
        for id in ours {
            if open.binary_search(&id).is_err() {
                self.remove(id);
            }
        }
        Ok(())
    }

    pub(crate) fn rename(&self, group: &Group, people: &Arc<People>) {
        for table in self.0.tables.of_group(group) {
            tokio::spawn(table.rename(people.clone()));
        }
    }

    /// Every stored table. One that cannot be taken up is left in the database, for the host to close.
    pub(crate) fn load_stored(&self, warn: fn(&str)) -> Result<Vec<Arc<Snapshot>>, Error> {
        let mut snapshots = Vec::new();
        for group in self.0.club.groups()? {
            let people = group.people()?;
            for stored in group.stored_tables()? {
                let id = stored.id;
                let table = stored.resume(&people, |rules| self.0.variants.thawed(&group, rules));
                match table.and_then(|table| Ok(Snapshot::of(table)?)) {
                    Ok(snapshot) => snapshots.push(snapshot),
                    Err(error) => warn(&format!("table {id} cannot be resumed: {error}")),
                }
            }
        }
        // Clocks start once every table is ready, and not while plugins are being compiled.
        Ok(snapshots.into_iter().map(|snapshot| Arc::new(snapshot.running_from(Instant::now()))).collect())
    }
}
