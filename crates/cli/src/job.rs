//! A search on another thread, so that the screen can answer meanwhile.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use noughts_core::Fault;
use noughts_search::{Budget, Control};

/// Dropping a job cancels it.
pub(crate) struct Job<T> {
    result: Receiver<Result<T, Fault>>,
    control: Arc<Control>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(
        budget: Budget,
        work: impl FnOnce(&Budget) -> Result<T, Fault> + Send + 'static,
    ) -> Job<T> {
        let (sender, result) = mpsc::channel();
        let control = budget.control.clone();
        std::thread::spawn(move || sender.send(work(&budget)));
        Job { result, control }
    }

    /// The result, if it comes within `patience`. It comes only once.
    pub(crate) fn poll(&self, patience: Duration) -> Option<Result<T, Fault>> {
        match self.result.recv_timeout(patience) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(Fault::new("the computer stopped thinking unexpectedly")))
            }
        }
    }

    pub(crate) fn wait(self) -> Result<T, Fault> {
        loop {
            if let Some(result) = self.poll(Duration::from_secs(60)) {
                return result;
            }
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
