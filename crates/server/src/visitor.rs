//! Who sent a request, and doing work on their behalf.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use noughts_club::{Caller, Group, PersonId};
use tokio::sync::watch;

use crate::app::App;
use crate::limits::CallerKey;
use crate::refusal::{Refusal, Reply};
use crate::request::bearer_secret;
use crate::threads::blocking;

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
        let secret = bearer_secret(&parts.headers).to_owned();
        let revocations = app.revocations.subscribe();
        let (group, caller) = identify(app, &secret)?;
        let visitor = Visitor { app: app.clone(), group, caller, secret, revocations };
        app.rate_limits.by_caller.take(visitor.who())?;
        Ok(visitor)
    }
}

fn identify(app: &App, secret: &str) -> Reply<(Group, Caller)> {
    app.known_secrets.identify(&app.club, secret)?.ok_or_else(|| {
        let message = "This device is not known here. Join again, or ask the host for a pass.";
        Refusal::new(StatusCode::UNAUTHORIZED, "unknown-secret", message)
    })
}

impl Visitor {
    pub(crate) fn who(&self) -> CallerKey {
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
        let change = |visitor: &Visitor| {
            let reply = work(visitor)?;
            visitor.announce();
            Ok(reply)
        };
        self.run(change).await
    }

    /// Waits until the visitor's secret stops working.
    pub(crate) async fn revoked(mut self) {
        while self.revocations.changed().await.is_ok() && identify(&self.app, &self.secret).is_ok() {}
    }
}
