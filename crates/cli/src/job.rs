//! A search on another thread, so that the screen can answer meanwhile.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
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

/// Runs a search under a progress bar. Ctrl-C stops it, and it answers with what it has.
pub(crate) fn with_progress<T: Send + 'static>(
    budget: Budget,
    search: impl FnOnce(&Budget) -> Result<T, Fault> + Send + 'static,
) -> anyhow::Result<T> {
    let (control, started) = (budget.control.clone(), Instant::now());
    let interrupted = control.clone();
    // Where signals cannot be caught, Ctrl-C still ends the program.
    _ = ctrlc::set_handler(move || interrupted.cancel());
    let style = ProgressStyle::with_template("{bar:30} {elapsed}, {msg} positions (Ctrl-C stops)")?;
    let bar = ProgressBar::new(budget.time.unwrap_or_default().as_millis() as u64).with_style(style);
    let job = Job::start(budget, search);
    loop {
        if let Some(result) = job.poll(Duration::from_millis(200)) {
            bar.finish_and_clear();
            return Ok(result?);
        }
        bar.set_message(HumanCount(control.positions()).to_string());
        bar.set_position(started.elapsed().as_millis() as u64);
    }
}
