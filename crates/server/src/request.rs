//! Reading the parts of a request: its connection, its headers and its body.

use std::net::IpAddr;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::limits::{LARGEST_BODY, PATIENCE};
use crate::refusal::{Refusal, Reply};

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub(crate) IpAddr);

/// The value of a header. One that is not text counts as empty.
pub(crate) fn text_of<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// The secret in the `Authorization` header, or nothing.
pub(crate) fn bearer_secret(headers: &HeaderMap) -> &str {
    text_of(headers, "authorization")
        .and_then(|value| value.split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map_or("", |(_, secret)| secret)
}

/// A JSON body, within the limits.
pub(crate) struct Body<T>(pub(crate) T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Reply<Body<T>> {
        // No form on another site can send this type.
        if !text_of(request.headers(), "content-type")
            .is_some_and(|kind| kind.starts_with("application/json"))
        {
            return Err(Refusal::malformed("send it with Content-Type: application/json."));
        }
        serde_json::from_slice(&read_body(request.into_body()).await?).map(Body).map_err(Refusal::malformed)
    }
}

/// For a route that was released without a body, and so must go on ignoring one that is not a JSON object.
pub(crate) struct OptionalBody<T>(pub(crate) Option<T>);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for OptionalBody<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Reply<OptionalBody<T>> {
        match serde_json::from_slice(&read_body(request.into_body()).await?) {
            Ok(object @ Value::Object(_)) => {
                Ok(OptionalBody(Some(T::deserialize(object).map_err(Refusal::malformed)?)))
            }
            _ => Ok(OptionalBody(None)),
        }
    }
}

pub(crate) async fn read_body(body: axum::body::Body) -> Reply<Bytes> {
    let too_large = |_| {
        let message = format!("The request is larger than the limit of {} KiB.", LARGEST_BODY >> 10);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too-large", message)
    };
    let read = tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, LARGEST_BODY));
    read.await.map_err(|_| Refusal::malformed("it took too long to arrive."))?.map_err(too_large)
}
