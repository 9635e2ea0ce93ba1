//! What the server does unasked: flushing, tidying, and noticing what commands have changed.

use std::sync::Arc;
use std::time::Duration;

use noughts_club::{Error, Group};
use tokio::time::{MissedTickBehavior, interval};

use crate::app::App;

const TICK: Duration = Duration::from_secs(1);
const TICKS_BETWEEN_TIDYING: u64 = 60;
/// A table with no game on is closed after this long.
const IDLE: Duration = Duration::from_secs(24 * 60 * 60);

pub(crate) async fn run(app: &Arc<App>, mut outside_version: i64, warn: fn(&str)) {
    let mut was_failing = false;
    let mut timer = interval(TICK);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    for tick in 0.. {
        timer.tick().await;
        let app = app.clone();
        let round = tokio::task::spawn_blocking(move || round(&app, tick, outside_version));
        let Ok(outcome) = round.await else { continue };
        match &outcome {
            Ok(version) => outside_version = *version,
            Err(error) if !was_failing => warn(&error.to_string()),
            Err(_) => {}
        }
        was_failing = outcome.is_err();
    }
}

fn round(app: &App, tick: u64, last_version: i64) -> Result<i64, Error> {
    let version = app.club.outside_version()?;
    let mut has_changed = version != last_version;
    if tick.is_multiple_of(TICKS_BETWEEN_TIDYING) {
        app.rate_limits.forget_idle();
        app.recent_replies.forget_expired();
        has_changed |= app.club.close_idle_tables(IDLE)? > 0;
    }
    if has_changed {
        catch_up(app)?;
    }
    app.club.flush()?;
    app.club.wipe_erased()?;
    Ok(version)
}

/// Brings tables and streams into line with the database, after people or groups have changed.
pub(crate) fn catch_up(app: &App) -> Result<(), Error> {
    app.revocations.send_replace(());
    app.hall.drop_closed(&app.club)?;
    let groups = app.club.groups()?;
    app.standings.keep_only(&groups.iter().map(Group::id).collect::<Vec<_>>());
    for group in groups {
        app.hall.rename(&group, &Arc::new(group.people()?));
        app.announce(&group);
    }
    Ok(())
}
