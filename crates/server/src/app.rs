//! What every request shares.

use std::sync::{Mutex, MutexGuard, PoisonError};

use noughts_club::{Club, Group};
use noughts_host::Library;
use tokio::sync::{Semaphore, watch};

use crate::hall::{Hall, Notices};
use crate::idempotency::RecentReplies;
use crate::limits::Rations;
use crate::news::News;
use crate::pool::WorkPool;
use crate::refusal::{Refusal, Reply};
use crate::shelf::Shelf;
use crate::standings::StandingsCache;
use crate::thinking::Thinkers;
use crate::{Limits, Options, PublicUrl};

const LOOKUPS_AT_ONCE: usize = 4;

pub(crate) struct App {
    pub(crate) club: Club,
    pub(crate) shelf: Shelf,
    pub(crate) hall: Hall,
    pub(crate) thinkers: Thinkers,
    /// For whatever loads, draws or replays rules, or reads all of a group's games.
    pub(crate) pool: WorkPool,
    /// For heavy changes to tables, which should not wait behind any of that.
    pub(crate) table_pool: WorkPool,
    pub(crate) standings: StandingsCache,
    pub(crate) limits: Limits,
    pub(crate) rations: Rations,
    /// Turns at looking up a secret. Without them, each request of a burst would open a database
    /// connection of its own, and so make the burst worse.
    pub(crate) lookups: Semaphore,
    pub(crate) url: PublicUrl,
    /// Whether a proxy on this machine may say whose requests it passes on.
    pub(crate) is_proxied: bool,
    /// Rung whenever a secret may have stopped working, so that open streams check theirs.
    pub(crate) revocations: watch::Sender<()>,
    pub(crate) news: News,
    pub(crate) notices: Notices,
    pub(crate) recent_replies: RecentReplies,
}

impl App {
    pub(crate) fn new(library: Library, club: Club, url: PublicUrl, options: &Options) -> App {
        App {
            club,
            shelf: Shelf::new(library),
            hall: Hall::default(),
            thinkers: Thinkers::new(&options.limits),
            pool: WorkPool::default(),
            table_pool: WorkPool::default(),
            standings: StandingsCache::default(),
            limits: options.limits.clone(),
            rations: Rations::default(),
            lookups: Semaphore::new(LOOKUPS_AT_ONCE),
            url,
            is_proxied: options.url.is_some(),
            revocations: watch::Sender::new(()),
            news: News::default(),
            notices: Notices::default(),
            recent_replies: RecentReplies::default(),
        }
    }

    /// Tells a group's pages that its lists may have changed.
    pub(crate) fn announce(&self, group: &Group) {
        self.news.group_changed(group);
    }
}

/// Nothing that is kept under a lock here can be left half changed by a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs work that may take long on a thread where it holds up nobody else.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Reply<T> + Send + 'static,
) -> Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::fault("The server could not do that."))?
}
