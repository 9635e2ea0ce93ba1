//! Live changes, as server-sent events.
//!
//! Nothing is queued for a stream: each time it can take more, it is given whatever is newest.
//! So a client that stops reading holds one event, and holds nobody up. axum's `Sse` would copy
//! a large table for each stream, so the events are written here.

use std::convert::Infallible;
use std::future::ready;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Path, Query};
use axum::response::IntoResponse;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use noughts_club::{Caller, PersonId, TableId, TournamentId};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};

use crate::hall::{LiveTable, Notice, Reader};
use crate::limits::STREAMS_FOR_ONE_CALLER;
use crate::refusal::{Refusal, Reply};
use crate::visitor::Visitor;

/// Every page reloads the group's lists on each event, so a busy group's come no faster than this.
const NEWS_INTERVAL: Duration = Duration::from_millis(250);
/// Each page that follows an event fetches all of it on each change, so a large one's come more slowly.
const NEWS_INTERVAL_FOR_EACH_PLAYER: Duration = Duration::from_millis(10);
/// After so long a silence a comment is sent, to show that the connection is alive.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
/// A page shows running clocks, so it must learn sooner that it has lost touch.
const LONGEST_SILENCE_FOR_A_PAGE: Duration = Duration::from_secs(4);

const MOST_COMPANIONS: usize = 8;

const CLOSED: &str = "event: closed\ndata: {}\n\n";
const COMMENT: &str = ":\n\n";

const HEADERS: [(&str, &str); 3] = [
    ("content-type", "text/event-stream"),
    ("cache-control", "no-cache"),
    // This asks a proxy to pass each event on as it comes.
    ("x-accel-buffering", "no"),
];

/// Each item is one event, in pieces to send. The first comes at once.
type Events = BoxStream<'static, Vec<Bytes>>;

fn event(name: &str, data: &impl Serialize) -> Vec<Bytes> {
    let data = serde_json::to_string(data).expect("it has only text, numbers and lists");
    vec![format!("event: {name}\ndata: {data}\n\n").into()]
}

pub(super) async fn of_table(visitor: Visitor, Path(id): Path<TableId>) -> Reply<impl IntoResponse> {
    let table = visitor.app.hall.table(&visitor.group, id)?;
    let events = table_events(Some(table), Reader::AnyProgram, visitor.caller);
    send(visitor, events, LONGEST_SILENCE)
}

pub(super) async fn of_group(visitor: Visitor) -> Reply<impl IntoResponse> {
    let events = group_events(&visitor, true);
    send(visitor, events, LONGEST_SILENCE)
}

#[derive(Deserialize)]
pub(super) struct LiveQuery {
    table: Option<TableId>,
    tournament: Option<TournamentId>,
    /// Tables that open, change and close are no news.
    #[serde(default)]
    quiet: bool,
    /// Other members whose notices are wanted, since they share the device. Their ids, with commas between.
    #[serde(default)]
    also: String,
    /// The stream ends once it has said how things stand.
    #[serde(default)]
    once: bool,
}

/// All that a page follows, in one stream, since a browser allows only six connections.
pub(super) async fn of_page(visitor: Visitor, Query(query): Query<LiveQuery>) -> Reply<impl IntoResponse> {
    let mut sources = vec![group_events(&visitor, !query.quiet)];
    let people = visitor.caller.person().into_iter().chain(members_among(&query.also, &visitor).await?);
    sources.extend(people.map(|person| notice_events(&visitor, person)));
    if let Some(id) = query.table {
        let table = visitor.app.hall.table(&visitor.group, id).ok();
        sources.push(table_events(table, Reader::Page, visitor.caller));
    }
    if let Some(id) = query.tournament {
        sources.push(tournament_events(&visitor, id).await);
    }
    let most_each = if query.once { 1 } else { usize::MAX };
    let events = stream::select_all(sources.into_iter().map(|source| source.take(most_each)));
    send(visitor, events.boxed(), LONGEST_SILENCE_FOR_A_PAGE)
}

/// A notice says nothing that its table does not show to the whole group, but no more than that group may read it.
async fn members_among(list: &str, visitor: &Visitor) -> Reply<Vec<PersonId>> {
    let mut ids: Vec<PersonId> =
        list.split(',').filter_map(|id| id.parse().ok()).take(MOST_COMPANIONS).collect();
    if !ids.is_empty() {
        let people = visitor.run(|visitor| Ok(visitor.group.people()?)).await?;
        ids.retain(|&id| people.get(id).is_ok());
    }
    Ok(ids)
}

fn table_events(table: Option<LiveTable>, reader: Reader, caller: Caller) -> Events {
    let snapshots = stream::iter(table.map(|table| values(table.watch(), Duration::ZERO))).flatten();
    // Even an event with nothing new in it would tell of a move that the caller is not to notice.
    let mut last_sent = None;
    let news = snapshots.filter(move |now| {
        let version = now.table.version_for(caller);
        ready(last_sent.replace(version) != Some(version))
    });
    let events = news.map(move |now| now.json_between("event: table\ndata: ", "\n\n", reader, caller));
    events.chain(stream::once(ready(vec![CLOSED.into()]))).boxed()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Changed {
    /// If this is as it was last time, so is the group.
    stamp: u32,
}

fn group_events(visitor: &Visitor, wants_tables: bool) -> Events {
    let stamps = values(visitor.app.news.subscribe(&visitor.group, wants_tables), NEWS_INTERVAL);
    stamps.map(|stamp| event("changed", &Changed { stamp })).boxed()
}

async fn tournament_events(visitor: &Visitor, id: TournamentId) -> Events {
    let players =
        visitor.run(move |visitor| Ok(visitor.group.tournament(id).state()?.entrants().len())).await;
    // The stream outlasts an event that is gone. Its page finds that out when it looks again.
    let Ok(players) = players else {
        return stream::once(ready(event("tournament", &Changed { stamp: 0 }))).boxed();
    };
    let interval = NEWS_INTERVAL.max(NEWS_INTERVAL_FOR_EACH_PLAYER * players as u32);
    let stamps = values(visitor.app.news.subscribe_to_tournament(id), interval);
    stamps.map(|stamp| event("tournament", &Changed { stamp })).boxed()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct NoticeList {
    person: PersonId,
    notices: Vec<Notice>,
}

fn notice_events(visitor: &Visitor, person: PersonId) -> Events {
    let notices = values(visitor.app.hall.notices().subscribe(person), Duration::ZERO);
    let lists = notices.map(move |by_table| NoticeList { person, notices: by_table.into_values().collect() });
    lists.map(|list| event("notices", &list)).boxed()
}

/// The value now and after each change, at least `interval` apart, until its sender is gone.
fn values<T: Clone + Send + Sync + 'static>(
    mut changes: watch::Receiver<T>,
    interval: Duration,
) -> BoxStream<'static, T> {
    changes.mark_changed();
    let next = move |(mut changes, due): (watch::Receiver<T>, Option<Instant>)| async move {
        if let Some(due) = due {
            sleep_until(due).await;
        }
        changes.changed().await.ok()?;
        let value = changes.borrow_and_update().clone();
        let due = (!interval.is_zero()).then(|| Instant::now() + interval);
        Some((value, (changes, due)))
    };
    stream::unfold((changes, None), next).boxed()
}

/// Sends events until they end, or the visitor's secret stops working.
fn send(visitor: Visitor, events: Events, longest_silence: Duration) -> Reply<impl IntoResponse> {
    let share = visitor.app.rate_limits.streams.take(visitor.who(), STREAMS_FOR_ONE_CALLER);
    let share = share.ok_or_else(|| Refusal::limit("You have too many pages open. Close some."))?;
    // Both of these last as long as the stream, since making them afresh for each event is slow.
    let events = events.take_until(Box::pin(visitor.revoked()));
    let silence = Box::pin(sleep(longest_silence));
    let sent = stream::unfold((events, silence, share), move |(mut events, mut silence, share)| async move {
        let event = tokio::select! {
            biased;
            event = events.next() => event?,
            () = &mut silence => vec![COMMENT.into()],
        };
        silence.as_mut().reset(Instant::now() + longest_silence);
        Some((event, (events, silence, share)))
    });
    let pieces = sent.flat_map(stream::iter).map(Ok::<_, Infallible>);
    Ok((HEADERS, Body::from_stream(pieces)))
}
