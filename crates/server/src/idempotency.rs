//! Doing a request once, however often it is sent.
//!
//! Someone whose reply was lost cannot know whether they have joined, or opened a table. If they
//! send the request again with the same `Idempotency-Key`, they get the first reply.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use noughts_host::sha256;

use crate::refusal::{Refusal, Reply};
use crate::request::{read_body, text_of};
use crate::threads::lock;

const KEY_HEADER: &str = "idempotency-key";
const KEPT_FOR: Duration = Duration::from_secs(10 * 60);
const MOST_KEPT: usize = 256;
const LARGEST_KEPT: usize = 64 << 10;

/// Locked while its request runs, and then holds the reply if that was a success.
type Slot = Arc<tokio::sync::Mutex<Option<Bytes>>>;

/// By a digest of the key, the caller's secret, the path and the body.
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

    pub(crate) fn forget_expired(&self) {
        lock(&self.0).retain(|_, (made, _)| made.elapsed() < KEPT_FOR);
    }
}

fn digest(head: &Parts, body: &[u8]) -> String {
    let header = |name| text_of(&head.headers, name).unwrap_or_default();
    let texts = [header(KEY_HEADER), header("authorization"), head.uri.path(), &sha256(body)];
    sha256(texts.join("\n").as_bytes())
}

pub(crate) async fn answer_once(recent: &RecentReplies, request: Request, next: Next) -> Reply<Response> {
    if request.method() != Method::POST || !request.headers().contains_key(KEY_HEADER) {
        return Ok(next.run(request).await);
    }
    let (head, body) = request.into_parts();
    let body = read_body(body).await?;
    let slot = recent.slot(digest(&head, &body));
    let request = Request::from_parts(head, Body::from(body));
    let Some(slot) = slot else { return Ok(next.run(request).await) };
    let mut kept = slot.lock_owned().await;
    if let Some(reply) = kept.clone() {
        return Ok(([(header::CONTENT_TYPE, "application/json")], reply).into_response());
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
    work.await.ok().flatten().ok_or_else(|| Refusal::fault("The server could not do that."))
}
