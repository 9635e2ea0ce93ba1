//! Taking turns at heavy work, so that its memory is bounded however many ask, and no one member
//! can keep everyone else waiting.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::app::{blocking, lock};
use crate::limits::Who;
use crate::refusal::{Refusal, Reply};

/// How many heavy jobs run at once.
const WORKERS: usize = 4;

/// For whatever loads, draws or replays rules, or reads all of a group's games.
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
        who: Who,
        work: impl FnOnce() -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let own_turn = self.callers.wait(who).await?;
        let worker = permit(&self.workers).await?;
        blocking(move || {
            // The work goes on if its caller hangs up, so it holds the permits itself.
            let _held = (own_turn, worker);
            work()
        })
        .await
    }
}

/// A queue for each caller, which lets a few of their jobs through at once.
pub(crate) struct CallerQueues {
    at_once: usize,
    queues: Mutex<HashMap<Who, Weak<Semaphore>>>,
}

impl CallerQueues {
    pub(crate) fn new(at_once: usize) -> CallerQueues {
        CallerQueues { at_once, queues: Mutex::default() }
    }

    pub(crate) async fn wait(&self, who: Who) -> Reply<OwnedSemaphorePermit> {
        permit(&self.queue_of(who)).await
    }

    fn queue_of(&self, who: Who) -> Arc<Semaphore> {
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

    use noughts_club::Caller;

    use super::*;

    /// The most jobs that ran at once, when each of these members asked for one.
    async fn most_at_once(members: impl Iterator<Item = i64>) -> usize {
        let (pool, running) = (WorkPool::default(), Arc::new(AtomicUsize::new(0)));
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
}
