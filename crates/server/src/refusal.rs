//! Saying no, in one shape.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use noughts_club::Error;
use noughts_core::Fault;
use noughts_core::listing::TooManyMoves;
use noughts_core::text::{capital, clean};
use serde::Serialize;

pub(crate) type Reply<T> = Result<T, Refusal>;

#[derive(Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    pub(crate) body: RefusalBody,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RefusalBody {
    pub(crate) error: String,
    code: &'static str,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Diagnostic {
    message: String,
    help: String,
    key: Option<String>,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, code: &'static str, message: impl AsRef<str>) -> Refusal {
        let error = capital(&clean(message.as_ref()));
        Refusal { status, body: RefusalBody { error, code, diagnostics: Vec::new() } }
    }

    pub(crate) fn malformed(cause: impl std::fmt::Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, "malformed", format!("The request cannot be read: {cause}"))
    }

    pub(crate) fn forbidden(message: &str) -> Refusal {
        Refusal::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub(crate) fn not_found(message: &str) -> Refusal {
        Refusal::new(StatusCode::NOT_FOUND, "not-found", message)
    }

    /// The reason may begin with the name of a cell, so it keeps its letter case.
    pub(crate) fn illegal(reason: &str) -> Refusal {
        let mut refusal = Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "illegal", "");
        refusal.body.error = clean(reason);
        refusal
    }

    pub(crate) fn stale(message: &str) -> Refusal {
        Refusal::new(StatusCode::CONFLICT, "stale", message)
    }

    pub(crate) fn limit(message: impl AsRef<str>) -> Refusal {
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, "limit", message)
    }

    pub(crate) fn fault(message: impl AsRef<str>) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "fault", message)
    }

    /// Names the field of a form that is at fault, unless the trouble is the server's own.
    pub(crate) fn about(mut self, key: &str) -> Refusal {
        if self.status == StatusCode::UNPROCESSABLE_ENTITY {
            let message = self.body.error.clone();
            self.body.diagnostics = vec![Diagnostic { message, help: String::new(), key: Some(key.into()) }];
        }
        self
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Forbidden(message) => Refusal::forbidden(&message),
            Error::NotFound(message) => Refusal::not_found(&message),
            Error::Stale => Refusal::stale(&error.to_string()),
            Error::Refused(reason) => Refusal::illegal(&reason),
            Error::Limit(message) => Refusal::limit(message),
            Error::Rules(error) => error.into(),
            Error::Storage(cause) => {
                let message = format!("Nothing was changed, because {cause}. Try again, or tell the host.");
                Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "not-stored", message)
            }
        }
    }
}

impl From<noughts_host::Error> for Refusal {
    fn from(error: noughts_host::Error) -> Refusal {
        if let noughts_host::Error::Fault(fault) = error {
            return fault.into();
        }
        let mistakes = error.into_diagnostics();
        let first = mistakes.first().map_or("", |first| &first.message);
        let mut refusal = Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", first);
        for noughts_host::Diagnostic { message, help, key, .. } in mistakes {
            refusal.body.diagnostics.push(Diagnostic { message, help, key });
        }
        refusal
    }
}

impl From<TooManyMoves> for Refusal {
    fn from(refusal: TooManyMoves) -> Refusal {
        Error::from(refusal).into()
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::fault(fault.to_string())
    }
}
