//! Saying no, in one shape.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use noughts_club::Error;
use noughts_core::Fault;
use noughts_core::listing::TooManyMoves;
use noughts_core::text::{capital, clean};
use noughts_host::Diagnostic;
use serde_json::{Value, json};

pub(crate) type Reply<T = Json<Value>> = Result<T, Refusal>;

#[derive(Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    code: &'static str,
    pub(crate) message: String,
    diagnostics: Vec<Diagnostic>,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, code: &'static str, message: impl AsRef<str>) -> Refusal {
        Refusal { status, code, message: capital(&clean(message.as_ref())), diagnostics: Vec::new() }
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
        Refusal { message: clean(reason), ..Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "illegal", "") }
    }

    pub(crate) fn limit(message: impl AsRef<str>) -> Refusal {
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, "limit", message)
    }

    pub(crate) fn fault(message: impl AsRef<str>) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "fault", message)
    }

    pub(crate) fn body(&self) -> Value {
        let mut body = json!({ "error": self.message, "code": self.code });
        if !self.diagnostics.is_empty() {
            let entry = |found: &Diagnostic| json!({ "message": found.message, "help": found.help, "key": found.key });
            body["diagnostics"] = self.diagnostics.iter().map(entry).collect();
        }
        body
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.body())).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Forbidden(message) => Refusal::forbidden(&message),
            Error::NotFound(message) => Refusal::not_found(&message),
            Error::Stale => Refusal::new(StatusCode::CONFLICT, "stale", error.to_string()),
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
        let diagnostics = error.into_diagnostics();
        let first = diagnostics.first().map(|first| first.message.clone()).unwrap_or_default();
        Refusal { diagnostics, ..Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", first) }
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
