//! What the server does unasked: flushing, tidying, keeping events' time, and noticing what commands
//! have changed.

use std::sync::Arc;
use std::time::Duration;

use noughts_club::{Error, Group, StoredTournament};
use tokio::time::{MissedTickBehavior, interval};

use crate::app::App;

const TICK: Duration = Duration::from_secs(1);
const TICKS_BETWEEN_TIDYING: u64 = 60;
/// A table with no game on is closed after this long.
const IDLE: Duration = Duration::from_secs(24 * 60 * 60);
/// An event's table is closed this long after its game.
const AFTER_A_TOURNAMENT_GAME: Duration = Duration::from_secs(60);

pub(crate) async fn run(app: &Arc<App>, mut outside_version: i64, warn: fn(&str)) {
    let mut was_failing = false;
    let mut timer = interval(TICK);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    for tick in 0.. {
        timer.tick().await;
        let app = app.clone();
        let round = move || {
            app.hall.take_failures().iter().for_each(|failure| warn(failure));
            (round(&app, tick, outside_version), keep_time_everywhere(&app))
        };
        let Ok((version, timekeeping)) = tokio::task::spawn_blocking(round).await else { continue };
        if let Ok(version) = version {
            outside_version = version;
        }
        let failure = version.err().or(timekeeping.err());
        if let Some(error) = failure.as_ref().filter(|_| !was_failing) {
            warn(&error.to_string());
        }
        was_failing = failure.is_some();
    }
}

fn round(app: &App, tick: u64, last_version: i64) -> Result<i64, Error> {
    let version = app.club.outside_version()?;
    let mut has_changed = version != last_version;
    if tick.is_multiple_of(TICKS_BETWEEN_TIDYING) {
        app.rate_limits.forget_idle();
        app.recent_replies.forget_expired();
        app.hall.retry_failures();
        has_changed |= app.club.close_idle_tables(IDLE)? > 0;
    }
    if has_changed {
        catch_up(app)?;
    }
    app.club.flush()?;
    app.club.wipe_erased()?;
    for (group, table) in app.club.close_finished_tournament_tables(AFTER_A_TOURNAMENT_GAME)? {
        app.hall.remove(table);
        app.news.tables_changed(&group);
    }
    Ok(version)
}

fn keep_time_everywhere(app: &App) -> Result<(), Error> {
    // One event that is damaged must not hold up the others.
    let outcomes: Vec<_> = app.club.running_tournaments()?.iter().map(|each| keep_time(app, each)).collect();
    outcomes.into_iter().collect()
}

/// Does whatever the passing of time calls for in an event.
fn keep_time(app: &App, tournament: &StoredTournament) -> Result<(), Error> {
    let grace = tournament.grace()?;
    let mut has_changed = false;
    if let Some(grace) = grace {
        for (table, players) in app.hall.kept_waiting(tournament, grace)? {
            tournament.forfeit_at(&table, &players)?;
            has_changed = true;
        }
    }
    has_changed |= tournament.advance()?;
    if has_changed { app.hall.follow(tournament) } else { app.hall.admit_due(tournament) }
}

/// Brings tables and streams into line with the database, after people or groups have changed.
pub(crate) fn catch_up(app: &App) -> Result<(), Error> {
    app.known_secrets.forget();
    app.revocations.send_replace(());
    for tournament in app.club.running_tournaments()? {
        app.hall.admit_due(&tournament)?;
    }
    app.hall.drop_closed()?;
    app.news.any_tournament_changed();
    let groups = app.club.groups()?;
    let ids: Vec<i64> = groups.iter().map(Group::id).collect();
    app.standings.keep_only(&ids);
    app.ratings.keep_only(&ids);
    for group in groups {
        app.hall.rename(&group, &Arc::new(group.people()?));
        app.announce(&group);
    }
    Ok(())
}
