//! Reaching the task of an open table.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use noughts_club::{Action, Caller, Group, People, PersonId, TableId};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::Instant;

use super::snapshot::Snapshot;
use crate::refusal::{Refusal, Reply};
use crate::threads::lock;

/// How many requests may wait for one table.
const QUEUE: usize = 32;

pub(super) enum Request {
    Act { caller: Caller, action: Action, hold_clock: bool, reply: oneshot::Sender<Reply<Arc<Snapshot>>> },
    Seen { caller: Caller, step: u64, reply: oneshot::Sender<Reply<Arc<Snapshot>>> },
    Close(PersonId, oneshot::Sender<Reply<()>>),
    Rename(Arc<People>),
}

/// A table's requests, each with the moment that it arrived.
pub(super) type Inbox = mpsc::Receiver<(Request, Instant)>;

#[derive(Default)]
pub(super) struct LiveTables(Mutex<HashMap<TableId, LiveTable>>);

impl LiveTables {
    pub(super) fn insert(&self, id: TableId, table: LiveTable) {
        lock(&self.0).insert(id, table);
    }

    pub(super) fn remove(&self, id: TableId) {
        lock(&self.0).remove(&id);
    }

    pub(super) fn get(&self, group: &Group, id: TableId) -> Reply<LiveTable> {
        lock(&self.0).get(&id).filter(|table| table.group == group.id()).cloned().ok_or_else(gone)
    }

    pub(super) fn has(&self, id: TableId) -> bool {
        lock(&self.0).contains_key(&id)
    }

    pub(super) fn ids(&self) -> Vec<TableId> {
        lock(&self.0).keys().copied().collect()
    }

    pub(super) fn of_group(&self, group: &Group) -> Vec<LiveTable> {
        lock(&self.0).values().filter(|table| table.group == group.id()).cloned().collect()
    }
}

/// The way to a table's task, which stops when the last of these is dropped.
#[derive(Clone)]
pub(crate) struct LiveTable {
    group: i64,
    requests: mpsc::Sender<(Request, Instant)>,
    snapshots: watch::Receiver<Arc<Snapshot>>,
}

impl LiveTable {
    /// The way to a table, and the other ends of its two channels, which are for its task.
    pub(super) fn new(snapshot: Arc<Snapshot>) -> (LiveTable, Inbox, watch::Sender<Arc<Snapshot>>) {
        let group = snapshot.table.group().id();
        let (requests, inbox) = mpsc::channel(QUEUE);
        let (publisher, snapshots) = watch::channel(snapshot);
        (LiveTable { group, requests, snapshots }, inbox, publisher)
    }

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

    /// This waits for room in the queue, since nobody would ask again.
    pub(super) async fn rename(self, people: Arc<People>) {
        // A table that has closed meanwhile needs no new names.
        let _ = self.requests.send((Request::Rename(people), Instant::now())).await;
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
