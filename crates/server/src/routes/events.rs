//! Live changes, as server-sent events.
//!
//! Nothing is queued for a stream: each time it can take more, it is given whatever is newest.
//! So a client that stops reading holds one event, and holds nobody up. axum's `Sse` would copy
//! a large table for each stream, so the events are written here.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Path;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use noughts_club::TableId;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};

use crate::limits::STREAMS_FOR_ONE_CALLER;
use crate::refusal::{Refusal, Reply};
use crate::visitor::Visitor;

/// Every page reloads the group's lists on each event, so a busy group's come no faster than this.
const NEWS_INTERVAL: Duration = Duration::from_millis(250);
/// After so long a silence a comment is sent, to show that the connection is alive.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);

const CHANGED: &str = "event: changed\ndata: {}\n\n";
const CLOSED: &str = "event: closed\ndata: {}\n\n";
const COMMENT: &str = ":\n\n";

const HEADERS: [(&str, &str); 3] = [
    ("content-type", "text/event-stream"),
    ("cache-control", "no-cache"),
    // This asks a proxy to pass each event on as it comes.
    ("x-accel-buffering", "no"),
];

pub(super) async fn of_table(visitor: Visitor, Path(id): Path<TableId>) -> Reply<impl IntoResponse> {
    let snapshots = visitor.app.hall.table(&visitor.group, id)?.watch();
    follow(visitor, snapshots, Duration::ZERO, |now| now.json_between("event: table\ndata: ", "\n\n"))
}

pub(super) async fn of_group(visitor: Visitor) -> Reply<impl IntoResponse> {
    let news = visitor.app.news_of(&visitor.group);
    follow(visitor, news, NEWS_INTERVAL, |()| vec![CHANGED.into()])
}

/// An event now and after each change, at least `interval` apart, while the visitor's secret works.
fn follow<T: Clone + Send + Sync + 'static>(
    visitor: Visitor,
    mut changes: watch::Receiver<T>,
    interval: Duration,
    describe: fn(T) -> Vec<Bytes>,
) -> Reply<impl IntoResponse> {
    let share = visitor.app.rations.streams.take(visitor.who(), STREAMS_FOR_ONE_CALLER);
    let share = share.ok_or_else(|| Refusal::limit("You have too many pages open. Close some."))?;
    changes.mark_changed();
    let events = stream::unfold(Some((visitor, changes, share, None)), move |state| async move {
        let (mut visitor, mut changes, share, due) = state?;
        if let Some(due) = due {
            sleep_until(due).await;
        }
        let event = tokio::select! {
            biased;
            () = visitor.revoked() => return None,
            changed = changes.changed() => match changed {
                Ok(()) => describe(changes.borrow_and_update().clone()),
                Err(_) => return Some((vec![CLOSED.into()], None)),
            },
            () = sleep(LONGEST_SILENCE) => vec![COMMENT.into()],
        };
        let due = (!interval.is_zero()).then(|| Instant::now() + interval);
        Some((event, Some((visitor, changes, share, due))))
    });
    let pieces = events.flat_map(stream::iter).map(Ok::<_, Infallible>);
    Ok((HEADERS, Body::from_stream(pieces)))
}
