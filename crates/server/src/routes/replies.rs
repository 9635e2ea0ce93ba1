//! Replies that routes of several subjects give.

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use noughts_club::CsvStyle;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Reply};

/// JSON that is written already. A large reply is far smaller as text than as a tree of values.
pub(super) struct JsonText(String);

impl JsonText {
    pub(super) fn of(reply: &impl Serialize) -> Reply<JsonText> {
        serde_json::to_string(reply).map(JsonText).map_err(|cause| Refusal::fault(cause.to_string()))
    }
}

impl IntoResponse for JsonText {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

/// The answer of a route that has nothing to say but yes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Done {}

pub(super) fn done(outcome: Result<(), noughts_club::Error>) -> Reply<Json<Done>> {
    outcome?;
    Ok(Json(Done {}))
}

/// A way in, to type or to follow.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Code {
    pub(super) code: String,
    pub(super) link: String,
}

#[derive(Deserialize)]
pub(super) struct CsvQuery {
    #[serde(default)]
    excel: bool,
}

impl CsvQuery {
    pub(super) fn style(&self) -> CsvStyle {
        if self.excel { CsvStyle::Excel } else { CsvStyle::Plain }
    }
}

pub(super) fn csv(text: String) -> Response {
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], text).into_response()
}

pub(super) fn qr_code_of(link: &str) -> Reply<Response> {
    let code = QrCode::new(link).map_err(|cause| Refusal::fault(cause.to_string()))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color<'_>>().build()).into_response())
}
