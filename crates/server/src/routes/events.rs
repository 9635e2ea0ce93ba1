//! Live changes, as server-sent events.
//!
//! Nothing is queued for a stream: each time it can take more, it is given whatever is newest.
//! So a client that stops reading costs no memory, and holds nobody up.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::Path;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use noughts_club::TableId;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::limits::STREAMS_FOR_ONE_CALLER;
use crate::refusal::{Refusal, Reply};
use crate::visitor::Visitor;

/// Every page reloads the group's lists on each event, so a busy group's come no faster than this.
const NEWS_INTERVAL: Duration = Duration::from_millis(250);

pub(super) async fn of_table(visitor: Visitor, Path(id): Path<TableId>) -> Reply<impl IntoResponse> {
    let snapshots = visitor.app.hall.table(&visitor.group, id)?.watch();
    follow(visitor, snapshots, Duration::ZERO, |now| Event::default().event("table").data(now.to_json()))
}

pub(super) async fn of_group(visitor: Visitor) -> Reply<impl IntoResponse> {
    let news = visitor.app.news_of(&visitor.group);
    follow(visitor, news, NEWS_INTERVAL, |()| Event::default().event("changed").data("{}"))
}

/// An event now and after each change, at least `interval` apart, while the visitor's secret works.
fn follow<T: Clone + Send + Sync + 'static>(
    visitor: Visitor,
    mut changes: watch::Receiver<T>,
    interval: Duration,
    describe: fn(T) -> Event,
) -> Reply<impl IntoResponse> {
    let share = visitor.app.rations.streams.take(visitor.who(), STREAMS_FOR_ONE_CALLER);
    let share = share.ok_or_else(|| Refusal::limit("You have too many pages open. Close some."))?;
    changes.mark_changed();
    let events = stream::unfold(Some((visitor, changes, share, None)), move |state| async move {
        let (mut visitor, mut changes, share, due) = state?;
        if let Some(due) = due {
            sleep_until(due).await;
        }
        let changed = tokio::select! {
            biased;
            () = visitor.revoked() => return None,
            changed = changes.changed() => changed,
        };
        if changed.is_err() {
            return Some((Ok::<_, Infallible>(Event::default().event("closed").data("{}")), None));
        }
        let newest = changes.borrow_and_update().clone();
        let due = (!interval.is_zero()).then(|| Instant::now() + interval);
        Some((Ok(describe(newest)), Some((visitor, changes, share, due))))
    });
    // The header asks a proxy to pass each event on as it comes.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())))
}
