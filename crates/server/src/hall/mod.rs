//! The open tables, each in the care of a task of its own.

mod keeper;
mod notices;
mod snapshot;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use noughts_club::{Action, Caller, Club, Error, Group, People, PersonId, TableId};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::Instant;

use self::keeper::{Keeper, Request};
pub(crate) use self::notices::{Notice, Notices};
#[cfg(test)]
pub(crate) use self::snapshot::TableJson;
pub(crate) use self::snapshot::{Reader, Side, Snapshot};
use crate::app::{App, lock};
use crate::refusal::{Refusal, Reply};

/// How many requests may wait for one table.
const QUEUE: usize = 32;

#[derive(Default)]
pub(crate) struct Hall(Mutex<HashMap<TableId, LiveTable>>);

/// The way to a table's keeper, which stops when the last of these is dropped.
#[derive(Clone)]
pub(crate) struct LiveTable {
    group: i64,
    /// Each goes with the moment that it arrived.
    requests: mpsc::Sender<(Request, Instant)>,
    snapshots: watch::Receiver<Arc<Snapshot>>,
}

impl Hall {
    pub(crate) fn admit(&self, app: &Arc<App>, snapshot: Arc<Snapshot>) {
        let (id, group) = (snapshot.table.id(), snapshot.table.group().id());
        let ((requests, inbox), (publisher, snapshots)) = (mpsc::channel(QUEUE), watch::channel(snapshot));
        tokio::spawn(Keeper::new(app.clone(), publisher).run(inbox));
        lock(&self.0).insert(id, LiveTable { group, requests, snapshots });
    }

    pub(crate) fn table(&self, group: &Group, id: TableId) -> Reply<LiveTable> {
        lock(&self.0).get(&id).filter(|table| table.group == group.id()).cloned().ok_or_else(gone)
    }

    pub(crate) fn remove(&self, id: TableId) {
        lock(&self.0).remove(&id);
    }

    /// Lets go of the tables that the database no longer has.
    pub(crate) fn drop_closed(&self, club: &Club) -> Result<(), Error> {
        // Ours are listed first, so that one opened meanwhile is not taken for closed.
        let ours: Vec<TableId> = lock(&self.0).keys().copied().collect();
        let open = club.table_ids()?;
        ours.into_iter().filter(|id| open.binary_search(id).is_err()).for_each(|id| self.remove(id));
        Ok(())
    }

    pub(crate) fn rename(&self, group: &Group, people: &Arc<People>) {
        for table in lock(&self.0).values().filter(|table| table.group == group.id()) {
            let (requests, request) = (table.requests.clone(), Request::Rename(people.clone()));
            tokio::spawn(async move { requests.send((request, Instant::now())).await.is_ok() });
        }
    }
}

impl LiveTable {
    pub(crate) fn now(&self) -> Arc<Snapshot> {
        self.snapshots.borrow().clone()
    }

    /// The table's snapshots from now on. Holding this does not keep the table open.
    pub(crate) fn watch(self) -> watch::Receiver<Arc<Snapshot>> {
        self.snapshots
    }

    /// With `hold_clock`, the caller's clock will wait in each new game until they have seen it.
    pub(crate) async fn act(&self, caller: Caller, action: Action, hold_clock: bool) -> Reply<Arc<Snapshot>> {
        self.ask(|reply| Request::Act { caller, action, hold_clock, reply }).await
    }

    pub(crate) async fn mark_seen(&self, caller: Caller, step: u64) -> Reply<Arc<Snapshot>> {
        self.ask(|reply| Request::Seen { caller, step, reply }).await
    }

    pub(crate) async fn close(&self, person: PersonId) -> Reply<()> {
        self.ask(|reply| Request::Close(person, reply)).await
    }

    async fn ask<T>(&self, request: impl FnOnce(oneshot::Sender<Reply<T>>) -> Request) -> Reply<T> {
        let (reply, answer) = oneshot::channel();
        self.requests.try_send((request(reply), Instant::now())).map_err(|refused| match refused {
            mpsc::error::TrySendError::Full(_) => Refusal::limit("This table is busy. Wait a moment."),
            mpsc::error::TrySendError::Closed(_) => gone(),
        })?;
        answer.await.map_err(|_| gone())?
    }
}

fn gone() -> Refusal {
    Refusal::not_found("There is no such table. It may have been closed.")
}

/// Every stored table. One that cannot be taken up is left in the database, for the host to close.
pub(crate) fn resume_all(app: &App, warn: fn(&str)) -> Result<Vec<Arc<Snapshot>>, Error> {
    let mut snapshots = Vec::new();
    for group in app.club.groups()? {
        let people = group.people()?;
        for stored in group.stored_tables()? {
            let id = stored.id;
            let table = stored.resume(&people, |rules| app.shelf.thawed(&group, rules));
            match table.and_then(|table| Ok(Snapshot::of(table)?)) {
                Ok(snapshot) => snapshots.push(snapshot),
                Err(error) => warn(&format!("table {id} cannot be resumed: {error}")),
            }
        }
    }
    // Clocks start once every table is ready, and not while plugins are being compiled.
    Ok(snapshots.into_iter().map(|snapshot| Arc::new(snapshot.running_from(Instant::now()))).collect())
}
