//! Sharing the computer's time and memory among all who want it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use noughts_core::Fault;
use noughts_host::Library;
use noughts_search::Budget;
use tokio::sync::Semaphore;

use crate::computers::Computers;
use crate::limits::{CallerKey, Limits};
use crate::pool::{CallerQueues, permit};
use crate::refusal::Reply;
use crate::threads::blocking;

/// How many searches run at once. Each has an equal part of the memory, and the rest queue.
const SEARCHES_AT_ONCE: usize = 16;
/// How many of those may be one member's hints and estimates.
const SEARCHES_FOR_ONE_CALLER: usize = 2;
/// However long a member's search has queued, it keeps one part in this many of its time.
const LEAST_SHARE: u32 = 20;

pub(crate) struct SearchPool {
    slots: Arc<Semaphore>,
    /// Each that rests takes the memory of a slot that is free.
    pub(crate) computers: Arc<Computers>,
    callers: CallerQueues,
    memory_each: usize,
    /// Every search, running or queued, holds a clone.
    demand: Arc<()>,
}

/// Stops a search when nobody is waiting for it any more.
struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.control.cancel();
    }
}

impl SearchPool {
    pub(crate) fn new(limits: &Limits, library: Library) -> SearchPool {
        let slots = Arc::new(Semaphore::new(SEARCHES_AT_ONCE));
        let callers = CallerQueues::new(SEARCHES_FOR_ONE_CALLER);
        SearchPool {
            slots,
            computers: Arc::new(Computers::new(library)),
            callers,
            memory_each: limits.search_memory / SEARCHES_AT_ONCE,
            demand: Arc::default(),
        }
    }

    /// As [`run`](Self::run), for a search that a member asks for. Their own searches queue
    /// behind each other, and that wait comes out of `time`.
    pub(crate) async fn run_for<T: Send + 'static>(
        &self,
        who: CallerKey,
        time: Duration,
        search: impl FnOnce(&Budget, u64) -> Result<T, Fault> + Send + 'static,
    ) -> Reply<T> {
        let asked = Instant::now();
        let _permit = self.callers.wait(who).await?;
        let least = time / LEAST_SHARE;
        self.run(time.saturating_sub(asked.elapsed()).max(least), search).await
    }

    /// Runs a search for at most `time`. When there is a queue everyone thinks for less, so that
    /// the wait stays about the same however long the queue is.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        time: Duration,
        search: impl FnOnce(&Budget, u64) -> Result<T, Fault> + Send + 'static,
    ) -> Reply<T> {
        let demand = self.demand.clone();
        let slot = permit(&self.slots).await?;
        let rounds = (Arc::strong_count(&demand) - 1).div_ceil(SEARCHES_AT_ONCE) as u32;
        let budget = Budget { memory: self.memory_each, ..Budget::timed(time / rounds) };
        let _cancel = CancelOnDrop(budget.clone());
        let computers = self.computers.clone();
        let slots = self.slots.clone();
        blocking(move || {
            let _held = (slot, demand);
            computers.keep_at_most(slots.available_permits());
            Ok(search(&budget, fastrand::u64(..))?)
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[tokio::test]
    async fn all_searches_share_one_memory_budget() {
        let limits = Limits { tables: 1, connections: 1, think_time: Duration::MAX, search_memory: 64 << 20 };
        let library = Library::new(noughts_host::Home::at("unused"), [], Default::default());
        let pool = SearchPool::new(&limits, library);
        let in_use = Arc::new(AtomicUsize::new(0));
        let searches = (0..100).map(|_| {
            let in_use = in_use.clone();
            pool.run(Duration::from_secs(1), move |budget, _| {
                in_use.fetch_add(budget.memory, SeqCst);
                std::thread::sleep(Duration::from_millis(20));
                Ok(in_use.fetch_sub(budget.memory, SeqCst))
            })
        });
        let totals = futures_util::future::try_join_all(searches).await.unwrap();
        assert!(totals.iter().all(|total| (1..=limits.search_memory).contains(total)), "{totals:?}");
    }
}
