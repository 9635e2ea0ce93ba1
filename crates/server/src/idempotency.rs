//! Doing a request once, however often it is sent.
//!
//! Someone whose reply was lost cannot know whether they have joined, or opened a table. If they
//! send the request again with the same `Idempotency-Key`, they get the first reply.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::{App, lock};
use crate::guard::text_of;
use crate::refusal::Refusal;

const KEPT_FOR: Duration = Duration::from_secs(10 * 60);
const MOST_KEPT: usize = 256;
const LARGEST_KEPT: usize = 64 << 10;

/// Locked while its request runs, and then holds the reply if that was a success.
type Slot = Arc<tokio::sync::Mutex<Option<Bytes>>>;

/// By a digest of the key, the caller's secret and the path.
#[derive(Default)]
pub(crate) struct RecentReplies(Mutex<HashMap<String, (Instant, Slot)>>);

impl RecentReplies {
    /// `None` if there is no room, because so many requests are still running.
    fn slot(&self, digest: String) -> Option<Slot> {
        let mut slots = lock(&self.0);
        if slots.len() >= MOST_KEPT && !slots.contains_key(&digest) {
            let finished = slots.iter().filter(|(_, (_, slot))| Arc::strong_count(slot) == 1);
            let oldest = finished.min_by_key(|(_, (made, _))| *made)?.0.clone();
            slots.remove(&oldest);
        }
        Some(slots.entry(digest).or_insert_with(|| (Instant::now(), Slot::default())).1.clone())
    }

    pub(crate) fn forget_the_old(&self) {
        lock(&self.0).retain(|_, (made, _)| made.elapsed() < KEPT_FOR);
    }
}

fn digest(request: &Request) -> Option<String> {
    let key = text_of(request.headers(), "idempotency-key").filter(|_| request.method() == Method::POST)?;
    let secret = text_of(request.headers(), "authorization").unwrap_or_default();
    Some(noughts_host::sha256([key, secret, request.uri().path()].join("\n").as_bytes()))
}

pub(crate) async fn answer_once(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let Some(slot) = digest(&request).and_then(|digest| app.recent_replies.slot(digest)) else {
        return next.run(request).await;
    };
    let mut kept = slot.lock_owned().await;
    if let Some(reply) = kept.clone() {
        return ([(header::CONTENT_TYPE, "application/json")], reply).into_response();
    }
    // The work goes on if its caller hangs up, since that is just when they will ask again.
    let work = tokio::spawn(async move {
        let (head, body) = next.run(request).await.into_parts();
        let reply = to_bytes(body, usize::MAX).await.ok()?;
        if head.status == StatusCode::OK && reply.len() <= LARGEST_KEPT {
            *kept = Some(reply.clone());
        }
        Some(Response::from_parts(head, Body::from(reply)))
    });
    let response = work.await.ok().flatten();
    response.unwrap_or_else(|| Refusal::fault("The server could not do that.").into_response())
}
