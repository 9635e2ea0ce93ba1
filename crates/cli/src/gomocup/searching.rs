//! Running a search for a manager who may not wait for it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use noughts_core::Fault;
use noughts_search::{Budget, Control};

use super::playing::Playing;
use super::{Brain, first_word};
use crate::job::Job;

/// How often a search is checked for an interruption.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);
/// A longer time than this is searched in rounds. The first is so long, and each is so many times the last.
const LONG_TIME: Duration = Duration::from_secs(2);
const FIRST_ROUND: Duration = Duration::from_millis(250);
const GROWTH: u32 = 4;

/// The lines that have arrived and have yet to be heard, of the kinds that bear on a search.
#[derive(Default)]
pub(crate) struct Interruptions {
    stops: AtomicUsize,
    /// `START` or `END`. A script sends those early and still wants its move, but a person has left the game.
    departures: AtomicUsize,
}

impl Interruptions {
    fn count_of(&self, line: &str) -> Option<&AtomicUsize> {
        match first_word(line.trim()).0.to_lowercase().as_str() {
            "yxstop" => Some(&self.stops),
            "start" | "end" => Some(&self.departures),
            _ => None,
        }
    }

    pub(crate) fn note_arrival(&self, line: &str) {
        if let Some(count) = self.count_of(line) {
            count.fetch_add(1, Relaxed);
        }
    }

    pub(super) fn note_hearing(&self, line: &str) {
        if let Some(count) = self.count_of(line) {
            // A caller that does not read ahead has counted nothing.
            let _ = count.fetch_update(Relaxed, Relaxed, |waiting| waiting.checked_sub(1));
        }
    }

    fn has_stop(&self) -> bool {
        self.stops.load(Relaxed) > 0
    }

    fn has_any(&self) -> bool {
        self.has_stop() || self.departures.load(Relaxed) > 0
    }
}

impl Brain {
    /// A search shares out its time before it starts, so one that is stopped early has little to show.
    /// Yixin-Board gives half an hour and has a button to stop, so there the answer is that of the last whole round.
    pub(super) fn search<T: Send + 'static>(
        &mut self,
        playing: &Playing,
        budget: Budget,
        work: impl Fn(Playing, &Budget, u64) -> Result<T, Fault> + Copy + Send + 'static,
    ) -> Result<T, String> {
        let whole = budget.time.unwrap_or_default();
        if !self.info.is_yixin || whole <= LONG_TIME {
            return self.search_once(playing, budget, work, Interruptions::has_stop);
        }
        let started = Instant::now();
        let lasting = |time| Budget { time: Some(time), ..budget.clone() };
        let mut round = FIRST_ROUND;
        let mut round_started = started;
        let mut best = self.search_once(playing, lasting(round), work, |_| false)?;
        // A round that ends early has a proof, or has seen all the positions that it may.
        while round_started.elapsed() > round / 2 && !self.interruptions.has_any() {
            let left = whole.saturating_sub(started.elapsed());
            if left <= round {
                break;
            }
            round = if 2 * GROWTH * round < left { GROWTH * round } else { left };
            round_started = Instant::now();
            let found = self.search_once(playing, lasting(round), work, Interruptions::has_any)?;
            if !self.interruptions.has_any() {
                best = found;
            }
        }
        Ok(best)
    }

    fn search_once<T: Send + 'static>(
        &mut self,
        playing: &Playing,
        budget: Budget,
        work: impl FnOnce(Playing, &Budget, u64) -> Result<T, Fault> + Send + 'static,
        must_stop: impl Fn(&Interruptions) -> bool,
    ) -> Result<T, String> {
        let budget = Budget { control: Control::for_at_most(self.info.most_positions()).into(), ..budget };
        let control = budget.control.clone();
        let playing = playing.clone();
        let seed = self.random.u64(..);
        let job = Job::start(budget, move |budget| work(playing, budget, seed));
        loop {
            if let Some(result) = job.poll(WATCH_INTERVAL) {
                return result.map_err(|fault| fault.to_string());
            } else if must_stop(&self.interruptions) {
                control.cancel();
            }
        }
    }
}
