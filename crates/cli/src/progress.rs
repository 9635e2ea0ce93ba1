//! A bar that fills as the time passes, and Ctrl-C, for commands that think for long.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};
use noughts_core::Fault;
use noughts_search::{Budget, Control};

const TICK: Duration = Duration::from_millis(200);
const BAR_WIDTH: usize = 16;

/// A program has one at most, since it takes over Ctrl-C. The bar goes when it is dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    shared: Arc<Shared>,
    /// The terminal would have shown Ctrl-C as `^C`, which pushes the bar onto another line.
    was_echoing: bool,
}

#[derive(Default)]
struct Shared {
    /// The search that is running.
    control: Mutex<Arc<Control>>,
    is_interrupted: AtomicBool,
}

impl Shared {
    fn control(&self) -> MutexGuard<'_, Arc<Control>> {
        self.control.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress {
    pub(crate) fn start(time: Duration) -> anyhow::Result<Progress> {
        Progress::with_template(time, "{time_bar} {elapsed}, {wide_msg}")
    }

    fn with_template(time: Duration, template: &str) -> anyhow::Result<Progress> {
        let shared = Arc::new(Shared::default());
        let interrupted = shared.clone();
        // Where signals cannot be caught, Ctrl-C still ends the program.
        _ = ctrlc::set_handler(move || {
            interrupted.is_interrupted.store(true, Relaxed);
            interrupted.control().cancel();
        });
        let counted = shared.clone();
        let style = ProgressStyle::with_template(template)?
            .with_key("time_bar", |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                _ = out.write_str(&time_bar(state))
            })
            .with_key("positions", move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
                _ = write!(out, "{}", HumanCount(counted.control().positions()));
            });
        let bar = ProgressBar::new(time.as_millis() as u64).with_style(style);
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        let was_echoing = !bar.is_hidden() && echo_control_keys(false);
        Ok(Progress { bar, shared, was_echoing })
    }

    /// From now on, Ctrl-C cancels this search. If it has been pressed already, that is at once.
    pub(crate) fn follow(&self, control: Arc<Control>, doing: &'static str) {
        *self.shared.control() = control;
        if self.is_interrupted() {
            self.shared.control().cancel();
        }
        self.bar.set_message(doing);
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.shared.is_interrupted.load(Relaxed)
    }

    /// Whether Ctrl-C has been pressed. It then counts as not pressed.
    pub(crate) fn take_interruption(&self) -> bool {
        self.shared.is_interrupted.swap(false, Relaxed)
    }

    pub(crate) fn end_in(&self, time: Duration) {
        self.bar.set_length((self.bar.elapsed() + time).as_millis() as u64);
    }

    /// Takes the bar away while something is printed.
    pub(crate) fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        if self.was_echoing {
            echo_control_keys(true);
        }
    }
}

/// Returns whether that changed anything.
#[cfg(unix)]
fn echo_control_keys(is_on: bool) -> bool {
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcgetpgrp, tcsetattr};
    let terminal = std::io::stderr();
    // A job in the background is stopped if it changes the terminal's settings.
    let is_in_foreground =
        tcgetpgrp(&terminal).is_ok_and(|leader| leader.as_raw_pid() as u32 == std::process::id());
    if !is_in_foreground {
        return false;
    }
    let Ok(mut settings) = tcgetattr(&terminal) else { return false };
    let was_on = settings.local_modes.contains(LocalModes::ECHOCTL);
    settings.local_modes.set(LocalModes::ECHOCTL, is_on);
    was_on != is_on && tcsetattr(&terminal, OptionalActions::Now, &settings).is_ok()
}

#[cfg(not(unix))]
fn echo_control_keys(_: bool) -> bool {
    false
}

/// The bar's length is its time in milliseconds.
fn time_bar(state: &ProgressState) -> String {
    let share = state.elapsed().as_millis() as f64 / state.len().unwrap_or(0).max(1) as f64;
    let filled = (share.min(1.0) * BAR_WIDTH as f64) as usize;
    "█".repeat(filled) + &"░".repeat(BAR_WIDTH - filled)
}

/// Runs a search under a progress bar. Ctrl-C stops it, and it answers with what it has.
pub(crate) fn with_progress<T>(
    budget: &Budget,
    search: impl FnOnce() -> Result<T, Fault>,
) -> anyhow::Result<T> {
    let template = "{time_bar} {elapsed}, {positions} {wide_msg}";
    let progress = Progress::with_template(budget.time.unwrap_or_default(), template)?;
    progress.follow(budget.control.clone(), "positions (Ctrl-C stops)");
    Ok(search()?)
}
