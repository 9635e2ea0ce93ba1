//! The thread that stores what happens at the tables. Whatever has come in while it was busy goes
//! into one transaction, so the more there is to store, the less each change costs.

use std::iter::once;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use noughts_club::{Club, Error, TableChange};
use tokio::sync::oneshot;

use super::snapshot::Snapshot;
use crate::refusal::{Refusal, Reply};

/// A busy server waits this long for changes to gather. A quiet one never has to.
const BETWEEN_TRANSACTIONS: Duration = Duration::from_millis(5);
/// So that commands, and the rest of the server, get their turn at the database.
const MOST_IN_A_TRANSACTION: usize = 256;

struct Job {
    snapshot: Arc<Snapshot>,
    change: TableChange,
    reply: oneshot::Sender<Result<(), Error>>,
}

/// Each table waits for its change to be stored, so the queue holds at most one for each.
pub(super) struct Writer(mpsc::Sender<Job>);

impl Writer {
    /// The thread ends when this is dropped.
    pub(super) fn start(club: Club) -> Writer {
        let (jobs, queue) = mpsc::channel();
        std::thread::spawn(move || run(&club, &queue));
        Writer(jobs)
    }

    /// Returns once this change to the snapshot's table is stored.
    pub(super) async fn store(&self, snapshot: Arc<Snapshot>, change: TableChange) -> Reply<()> {
        let (reply, outcome) = oneshot::channel();
        // If the thread is gone, the job is dropped, and that ends the wait.
        let _ = self.0.send(Job { snapshot, change, reply });
        Ok(outcome.await.map_err(|_| Refusal::fault("The server could not do that."))??)
    }
}

fn run(club: &Club, queue: &mpsc::Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let began = Instant::now();
        let jobs: Vec<Job> = once(first).chain(queue.try_iter()).take(MOST_IN_A_TRANSACTION).collect();
        let changes: Vec<_> = jobs.iter().map(|job| (&job.snapshot.table, &job.change)).collect();
        // A panic costs these changes their replies, and must not end all play.
        let store = std::panic::AssertUnwindSafe(|| club.store_tables(&changes));
        let outcomes = std::panic::catch_unwind(store).unwrap_or_default();
        for (job, outcome) in jobs.into_iter().zip(outcomes) {
            let _ = job.reply.send(outcome);
        }
        std::thread::sleep(BETWEEN_TRANSACTIONS.saturating_sub(began.elapsed()));
    }
}
