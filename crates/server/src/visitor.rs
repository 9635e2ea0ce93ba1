//! Reading a request: who sent it, and what it says.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use noughts_club::{Caller, Group, PersonId};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::watch;

use crate::app::{App, blocking};
use crate::guard::text_of;
use crate::limits::{LARGEST_BODY, PATIENCE, Who};
use crate::refusal::{Refusal, Reply};

/// Someone who has shown a secret. A route reaches no group but theirs.
#[derive(Clone)]
pub(crate) struct Visitor {
    pub(crate) app: Arc<App>,
    pub(crate) group: Group,
    pub(crate) caller: Caller,
    pub(crate) secret: String,
    revocations: watch::Receiver<()>,
}

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Visitor> {
        let secret = text_of(&parts.headers, "authorization")
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map_or("", |(_, secret)| secret)
            .to_owned();
        let revocations = app.revocations.subscribe();
        let (group, caller) = identify(app, &secret).await?;
        let visitor = Visitor { app: app.clone(), group, caller, secret, revocations };
        app.rations.by_caller.take(visitor.who())?;
        Ok(visitor)
    }
}

async fn identify(app: &App, secret: &str) -> Reply<(Group, Caller)> {
    let _turn = app.lookups.acquire().await;
    let (club, secret) = (app.club.clone(), secret.to_owned());
    blocking(move || Ok(club.identify(&secret)?)).await?.ok_or_else(|| {
        let message = "This device is not known here. Join again, or ask the host for a pass.";
        Refusal::new(StatusCode::UNAUTHORIZED, "unknown-secret", message)
    })
}

impl Visitor {
    pub(crate) fn who(&self) -> Who {
        (self.group.id(), self.caller)
    }

    pub(crate) fn require_host(&self) -> Reply<()> {
        if self.caller == Caller::Host {
            Ok(())
        } else {
            Err(Refusal::forbidden("Only the host can do that."))
        }
    }

    pub(crate) fn require_host_or(&self, person: PersonId) -> Reply<()> {
        if self.caller == Caller::Member(person) { Ok(()) } else { self.require_host() }
    }

    /// Does something quick that uses the database.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Visitor) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let visitor = self.clone();
        blocking(move || work(&visitor)).await
    }

    /// Does something whose time or memory grows with the rules, or with the group's games.
    pub(crate) async fn run_heavy<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Visitor) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let visitor = self.clone();
        self.app.pool.run(self.who(), move || work(&visitor)).await
    }

    /// Tells the group's pages to look again.
    pub(crate) fn announce(&self) {
        self.app.announce(&self.group);
    }

    /// As [`run`](Self::run), and tells the group's pages to look again.
    pub(crate) async fn change<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Visitor) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        self.run(|visitor| work(visitor).inspect(|_| visitor.announce())).await
    }

    /// Waits until the visitor's secret stops working. It is safe to cancel.
    pub(crate) async fn revoked(&mut self) {
        loop {
            let mut seen = self.revocations.clone();
            if seen.changed().await.is_err() || identify(&self.app, &self.secret).await.is_err() {
                return;
            }
            self.revocations = seen;
        }
    }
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
