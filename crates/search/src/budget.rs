//! How much a search may use, and keeping it to that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use noughts_core::Fault;

/// The size of a search that has no time limit.
const FIXED_POSITIONS: u64 = 400_000;
/// The share of the time that is kept back, and the most that it comes to.
const KEPT_BACK: f64 = 0.03;
const MOST_KEPT_BACK: Duration = Duration::from_millis(100);
/// The most positions between looks at the clock.
const LONGEST_STRIDE: u64 = 128;
/// If a stride takes longer than this, positions are slow under these rules, and it is cut to one.
const SLOW_STRIDE: Duration = Duration::from_millis(1);
/// How many of the engine's positions one call to a plugin counts as.
pub(crate) const PLUGIN_WEIGHT: u64 = 8;
/// Search recurses, and wasm runs on the caller's stack.
const STACK: usize = 32 << 20;

/// What a search may use.
#[derive(Clone, Debug)]
pub struct Budget {
    /// With none, a fixed number of positions on one thread, so that the result repeats.
    pub time: Option<Duration>,
    /// The most bytes for tables and trees.
    pub memory: usize,
    /// The most threads.
    pub threads: usize,
    /// Follows the search, and stops it, from another thread.
    pub control: Arc<Control>,
}

impl Budget {
    /// This much time, with 256 MB and one thread.
    pub fn timed(time: Duration) -> Budget {
        Budget { time: Some(time), memory: 256_000_000, threads: 1, control: Arc::default() }
    }
}

/// A handle on a running search.
#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    positions: AtomicU64,
    most_positions: Option<u64>,
}

impl Control {
    /// One that keeps a timed search to about so many positions as well. A budget has no field for that.
    #[doc(hidden)]
    pub fn for_at_most(positions: Option<u64>) -> Control {
        Control { most_positions: positions, ..Control::default() }
    }

    /// Makes the search return promptly with what it has.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Roughly how many positions have been searched.
    pub fn positions(&self) -> u64 {
        self.positions.load(Ordering::Relaxed)
    }
}

/// Why a search stopped early.
pub(crate) enum Halt {
    Spent,
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        Halt::Fault(fault)
    }
}

/// Running out is no error to whoever set the limit.
pub(crate) fn unless_spent<T>(result: Result<T, Halt>) -> Result<Option<T>, Fault> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Spent) => Ok(None),
        Err(Halt::Fault(fault)) => Err(fault),
    }
}

/// Counts positions against a budget.
#[derive(Clone)]
pub(crate) struct Meter {
    control: Arc<Control>,
    /// Set when another thread has made this one's work needless.
    settled: Arc<AtomicBool>,
    deadline: Option<Instant>,
    pub(crate) memory: usize,
    used: u64,
    limit: u64,
    reported: u64,
    next_look: u64,
    stride: u64,
    last_look: Instant,
}

impl Meter {
    pub(crate) fn new(budget: &Budget) -> Meter {
        // Some time is kept back for freeing tables and putting the answer into words.
        let deadline =
            budget.time.map(|time| Instant::now() + time - time.mul_f64(KEPT_BACK).min(MOST_KEPT_BACK));
        let limit = if deadline.is_some() {
            budget.control.most_positions.unwrap_or(u64::MAX)
        } else {
            FIXED_POSITIONS
        };
        Meter {
            control: budget.control.clone(),
            settled: Arc::default(),
            deadline,
            memory: budget.memory,
            used: 0,
            limit,
            reported: 0,
            next_look: 0,
            stride: 1,
            last_look: Instant::now(),
        }
    }

    /// As [`new`](Self::new), for work of many searches. With no time, it has so many positions.
    pub(crate) fn for_long_work(budget: &Budget, positions: u64) -> Meter {
        let meter = Meter::new(budget);
        if meter.is_timed() { meter } else { Meter { limit: positions, ..meter } }
    }

    /// A meter of its own for a share of what is left.
    pub(crate) fn share(&self, share: f64) -> Meter {
        let now = Instant::now();
        let deadline =
            self.deadline.map(|deadline| now + deadline.saturating_duration_since(now).mul_f64(share));
        let limit = if self.limit == u64::MAX {
            u64::MAX
        } else {
            (self.limit.saturating_sub(self.used) as f64 * share) as u64
        };
        Meter {
            deadline,
            limit,
            used: 0,
            reported: 0,
            next_look: 0,
            stride: 1,
            last_look: now,
            ..self.clone()
        }
    }

    /// The [`share`](Self::share) for the job with this index, of `count` equal ones that run in turn.
    /// The clock shows what the earlier ones have used, and a count of positions does not.
    pub(crate) fn part_for(&self, index: usize, count: usize) -> f64 {
        1.0 / if self.is_timed() { count - index } else { count } as f64
    }

    /// A meter of its own for at most this many positions.
    pub(crate) fn capped(&self, positions: u64) -> Meter {
        Meter { limit: positions.min(self.limit), ..self.share(1.0) }
    }

    /// A meter of its own that runs for at least `time`, for work that must not be skipped.
    pub(crate) fn at_least(&self, time: Duration) -> Meter {
        Meter {
            deadline: self.deadline.map(|deadline| deadline.max(Instant::now() + time)),
            limit: 8 * FIXED_POSITIONS,
            ..self.share(1.0)
        }
    }

    /// A meter whose shares can all be stopped with [`settle`](Self::settle).
    fn for_race(&self) -> Meter {
        Meter { settled: Arc::default(), ..self.share(1.0) }
    }

    fn settle(&self) {
        self.settled.store(true, Ordering::Relaxed);
    }

    /// Runs `work` for at most `positions`. `None` if that was too few.
    pub(crate) fn within<T>(
        &mut self,
        positions: u64,
        work: impl FnOnce(&mut Meter) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let limit = self.limit;
        self.limit = limit.min(self.used.saturating_add(positions));
        self.next_look = self.next_look.min(self.limit);
        let result = unless_spent(work(self));
        self.limit = limit;
        match result? {
            None => self.look().map(|()| None),
            done => Ok(done),
        }
    }

    /// Runs `work` for a share of what is left, and counts what it uses. `None` if that was too little.
    pub(crate) fn for_share<T>(
        &mut self,
        share: f64,
        work: impl FnOnce(&mut Meter) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let mut part = self.share(share);
        let result = unless_spent(work(&mut part))?;
        self.used += part.used;
        self.reported += part.reported;
        match result {
            None => self.look().map(|()| None),
            done => Ok(done),
        }
    }

    /// The same, with no limit on its positions.
    pub(crate) fn unlimited(self) -> Meter {
        Meter { limit: u64::MAX, ..self }
    }

    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.deadline.is_some()
    }

    /// A generous guess at the positions still to come, for sizing a table.
    pub(crate) fn positions_left(&self) -> u64 {
        let by_time = self
            .deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()).as_micros() as u64);
        by_time.unwrap_or(u64::MAX).min(self.limit)
    }

    #[inline]
    pub(crate) fn spend(&mut self, positions: u64) -> Result<(), Halt> {
        self.used += positions;
        if self.used < self.next_look { Ok(()) } else { self.look() }
    }

    /// A plugin can take any time over a call, so the clock is read after each.
    pub(crate) fn spend_on_plugin(&mut self) -> Result<(), Halt> {
        self.used += PLUGIN_WEIGHT;
        if self.is_over() { Err(Halt::Spent) } else { self.spend(0) }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_over_at(Instant::now())
    }

    /// Unlike [`is_over`](Self::is_over), this lets a cancelled search put its answer into words.
    pub(crate) fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn is_over_at(&self, now: Instant) -> bool {
        self.used > self.limit
            || self.control.cancelled.load(Ordering::Relaxed)
            || self.settled.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| now >= deadline)
    }

    /// Stops if the budget is spent. Call it before one long step that counts no positions.
    pub(crate) fn look(&mut self) -> Result<(), Halt> {
        self.control.positions.fetch_add(self.used - self.reported, Ordering::Relaxed);
        self.reported = self.used;
        let now = Instant::now();
        if self.is_over_at(now) {
            self.next_look = 0;
            return Err(Halt::Spent);
        }
        let was_slow = now - self.last_look > SLOW_STRIDE;
        self.stride = if was_slow { 1 } else { LONGEST_STRIDE.min(self.stride * 2) };
        self.last_look = now;
        self.next_look = (self.used + self.stride).min(self.limit.saturating_add(1));
        Ok(())
    }
}

/// Runs `aside` on a new thread with a large stack, and `here` on this one meanwhile.
fn side_by_side<A: Send, H>(
    aside: impl FnOnce() -> Result<A, Fault> + Send,
    here: impl FnOnce() -> H,
) -> (Result<A, Fault>, H) {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, aside);
        let here = here();
        let thread =
            thread.map_err(|cause| Fault::new(format!("the computer cannot start thinking: {cause}")));
        (
            thread.and_then(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
            here,
        )
    })
}

/// Runs `work` where it has all the stack that it needs.
pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T, Fault> + Send) -> Result<T, Fault> {
    side_by_side(work, || ()).0
}

/// Runs `work` on this thread, and `help` on `helpers` more until `work` is done. Each helper is
/// given its number, from 1, and a meter of its own.
pub(crate) fn with_helpers<T>(
    helpers: usize,
    meter: &mut Meter,
    help: &(impl Fn(usize, &mut Meter) -> Result<(), Halt> + Sync),
    work: impl FnOnce(&mut Meter) -> Result<T, Fault>,
) -> Result<T, Fault> {
    // Without a time, the result must repeat.
    if helpers == 0 || !meter.is_timed() {
        return work(meter);
    }
    let race = meter.for_race();
    let (helped, done) = side_by_side(
        || unless_spent(help(helpers, &mut race.share(1.0))),
        || {
            let done = with_helpers(helpers - 1, meter, help, work);
            race.settle();
            done
        },
    );
    helped.and(done)
}

/// Runs `work` once on each of so many threads, giving it their numbers from 0.
pub(crate) fn on_each_thread<T: Send>(
    threads: usize,
    work: &(impl Fn(usize) -> Result<T, Fault> + Sync),
) -> Result<Vec<T>, Fault> {
    let others = || if threads > 1 { on_each_thread(threads - 1, work) } else { Ok(Vec::new()) };
    let (last, others) = side_by_side(|| work(threads.saturating_sub(1)), others);
    let mut results = others?;
    results.push(last?);
    Ok(results)
}
