//! What every request passes through: checks on where it comes from, and headers on its answer.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, LazyLock};

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::app::App;
use crate::idempotency::answer_once;
use crate::refusal::{Refusal, Reply};
use crate::request::{Peer, text_of};

/// The page may use its own files, and the style of the rules sheet, which it shows.
static POLICY: LazyLock<HeaderValue> = LazyLock::new(|| {
    let sheet = BASE64_STANDARD.encode(Sha256::digest(noughts_host::SHEET_STYLE));
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{sheet}'; img-src 'self' blob: data:; \
         connect-src 'self'; manifest-src 'self'; frame-src blob:; frame-ancestors 'self'; base-uri 'none'; \
         form-action 'none'"
    );
    HeaderValue::try_from(policy).expect("the policy is ASCII")
});

/// The address against which a request is counted.
#[derive(Clone, Copy)]
pub(crate) struct Client(pub(crate) IpAddr);

pub(crate) async fn guard(
    State(app): State<Arc<App>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let client = client(&app, peer, request.headers());
    request.extensions_mut().insert(client);
    let mut response =
        match app.rate_limits.by_address.take(client.0).and_then(|()| check_site(&app, &request)) {
            Ok(()) => in_our_words(answer_once(&app.recent_replies, request, next).await.into_response()),
            Err(refusal) => refusal.into_response(),
        };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, POLICY.clone());
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

fn client(app: &App, Peer(peer): Peer, headers: &HeaderMap) -> Client {
    // Only the last entry is the proxy's own word. The rest are whatever the client sent.
    let forwarded = || {
        let line = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
        line.rsplit(',').next()?.trim().parse::<IpAddr>().ok()
    };
    let address = (app.is_proxied && peer.is_loopback()).then(forwarded).flatten().unwrap_or(peer);
    Client(match address.to_canonical() {
        // One device can use any address of its network's 64-bit prefix.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    })
}

fn check_site(app: &App, request: &Request) -> Reply<()> {
    let headers = request.headers();
    let host = text_of(headers, "host").unwrap_or_default();
    if !is_local_name(host) && !host.eq_ignore_ascii_case(app.url.authority()) {
        return Err(Refusal::forbidden(
            "The server does not go by that name. The host can add it with --url.",
        ));
    }
    let is_ours = |origin: &str| {
        origin.split_once("://").is_some_and(|(_, authority)| {
            [host, app.url.authority()].iter().any(|ours| ours.eq_ignore_ascii_case(authority))
        })
    };
    let is_foreign = !text_of(headers, "origin").is_none_or(is_ours)
        || matches!(text_of(headers, "sec-fetch-site"), Some("cross-site" | "same-site"));
    // The page itself is reached by links from anywhere.
    if is_foreign && request.uri().path().starts_with("/api/") {
        return Err(Refusal::forbidden("Requests from other sites are refused."));
    }
    Ok(())
}

/// Whether this is a name that no outside site can have. One that could might point its name at
/// this machine, and so pass in a browser for the server's own page.
fn is_local_name(host: &str) -> bool {
    const LOCAL: [&str; 5] = [".local", ".localhost", ".lan", ".internal", ".home.arpa"];
    host.to_lowercase().parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.parse::<IpAddr>().is_ok() || !name.contains('.') || LOCAL.iter().any(|end| name.ends_with(end))
    })
}

/// Gives the framework's own refusals the shape that ours have.
fn in_our_words(response: Response) -> Response {
    let is_ours = text_of(response.headers(), "content-type") == Some("application/json");
    match response.status() {
        StatusCode::BAD_REQUEST if !is_ours => {
            Refusal::malformed("check its path and query.").into_response()
        }
        status @ StatusCode::METHOD_NOT_ALLOWED => {
            Refusal::new(status, "malformed", "This route does not take that method.").into_response()
        }
        _ => response,
    }
}
