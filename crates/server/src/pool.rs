//! Queues for heavy work, so that its memory is bounded however many ask, and no one member
//! can keep everyone else waiting.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::limits::CallerKey;
use crate::refusal::{Refusal, Reply};
use crate::threads::{blocking, lock};

/// How many heavy jobs run at once.
const WORKERS: usize = 4;

pub(crate) struct WorkPool {
    workers: Arc<Semaphore>,
    callers: CallerQueues,
}

impl Default for WorkPool {
    fn default() -> WorkPool {
        WorkPool { workers: Arc::new(Semaphore::new(WORKERS)), callers: CallerQueues::new(1) }
    }
}

impl WorkPool {
    /// Runs `work` when a worker is free, and no other job of this caller's is running.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        who: CallerKey,
        work: impl FnOnce() -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        self.reserve(who).await?.run(work).await
    }

    /// Waits until no other job of this caller's is running.
    pub(crate) async fn reserve(&self, who: CallerKey) -> Reply<Reservation> {
        let permit = self.callers.wait(who).await?;
        Ok(Reservation { workers: self.workers.clone(), _permit: Arc::new(permit) })
    }
}

/// The front of one caller's queue, held until the last clone is dropped.
#[derive(Clone)]
pub(crate) struct Reservation {
    workers: Arc<Semaphore>,
    _permit: Arc<OwnedSemaphorePermit>,
}

impl Reservation {
    /// Runs `work` when a worker is free.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let held = (self.clone(), permit(&self.workers).await?);
        blocking(move || {
            // The work goes on if its caller hangs up, so it holds the permits itself.
            let _held = held;
            work()
        })
        .await
    }
}

/// A queue for each caller, which lets a few of their jobs through at once.
pub(crate) struct CallerQueues {
    at_once: usize,
    queues: Mutex<HashMap<CallerKey, Weak<Semaphore>>>,
}

impl CallerQueues {
    pub(crate) fn new(at_once: usize) -> CallerQueues {
        CallerQueues { at_once, queues: Mutex::default() }
    }

    pub(crate) async fn wait(&self, who: CallerKey) -> Reply<OwnedSemaphorePermit> {
        permit(&self.queue_of(who)).await
    }

    fn queue_of(&self, who: CallerKey) -> Arc<Semaphore> {
        let mut queues = lock(&self.queues);
        queues.get(&who).and_then(Weak::upgrade).unwrap_or_else(|| {
            queues.retain(|_, queue| queue.strong_count() > 0);
            let queue = Arc::new(Semaphore::new(self.at_once));
            queues.insert(who, Arc::downgrade(&queue));
            queue
        })
    }
}

pub(crate) async fn permit(semaphore: &Arc<Semaphore>) -> Reply<OwnedSemaphorePermit> {
    semaphore.clone().acquire_owned().await.map_err(|cause| Refusal::fault(cause.to_string()))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use futures_util::FutureExt;
    use noughts_club::Caller;

    use super::*;

    /// The most jobs that ran at once, when each of these members asked for one.
    async fn most_at_once(members: impl Iterator<Item = i64>) -> usize {
        let pool = WorkPool::default();
        let running = Arc::new(AtomicUsize::new(0));
        let jobs = members.map(|member| {
            let running = running.clone();
            pool.run((1, Caller::Member(member)), move || {
                running.fetch_add(1, SeqCst);
                std::thread::sleep(Duration::from_millis(20));
                Ok(running.fetch_sub(1, SeqCst))
            })
        });
        futures_util::future::try_join_all(jobs).await.unwrap().into_iter().max().unwrap()
    }

    #[tokio::test]
    async fn only_so_many_jobs_run_at_once_and_only_one_for_each_caller() {
        assert!((2..=WORKERS).contains(&most_at_once(0..40).await));
        assert_eq!(most_at_once([7; 10].into_iter()).await, 1);
    }

    #[tokio::test]
    async fn a_reservation_holds_up_its_own_caller_alone() {
        let pool = WorkPool::default();
        let who = |member| (1, Caller::Member(member));
        let reservations =
            futures_util::future::try_join_all((0..40).map(|member| pool.reserve(who(member))));
        let reservations = reservations.await.unwrap();
        assert!(pool.reserve(who(0)).now_or_never().is_none());
        assert_eq!(pool.run(who(40), || Ok("other")).await.unwrap(), "other");
        assert_eq!(reservations[0].run(|| Ok("own")).await.unwrap(), "own");
    }
}
