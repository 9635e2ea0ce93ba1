//! The files of the web page, which are built into the program.

use axum::http::{Uri, header};
use axum::response::IntoResponse;
use include_dir::{Dir, include_dir};

use crate::refusal::{Refusal, Reply};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

pub(crate) async fn file(uri: Uri) -> Reply<impl IntoResponse> {
    let path =
        Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let found = media_type(path).zip(FILES.get_file(path));
    let (media_type, file) = found.ok_or_else(|| Refusal::not_found("There is nothing at this address."))?;
    Ok(([(header::CONTENT_TYPE, media_type)], file.contents()))
}

fn media_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        _ => return None,
    })
}
