//! A spare copy of a browser's secrets, in a cookie.
//!
//! Safari deletes what a script has stored after a week without a visit, but keeps a cookie that a
//! server has set. No other route reads this cookie, so a request from another site gains nothing by it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use noughts_club::PersonId;
use serde::{Deserialize, Serialize};

use super::replies::Done;
use crate::app::App;
use crate::refusal::{Refusal, Reply};
use crate::request::Body;
use crate::request::text_of;
use crate::threads::blocking;

/// As many as fit in the 4 KB that browsers keep of a cookie.
const MOST_ACCOUNTS: usize = 60;
const LONGEST_VALUE: usize = 3800;
/// Browsers keep no cookie for longer. The page sets it again at each visit.
const LIFETIME: Duration = Duration::days(400);

/// Someone whose secret a device holds.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Account {
    secret: String,
    group: String,
    /// Null for the group's host.
    id: Option<PersonId>,
    label: String,
    /// This member is the person who holds the device's host link.
    is_host: bool,
    /// This member takes their turns on the device, whoever is holding it.
    plays_here: bool,
}

/// What the cookie holds of an account: `secret`, `is_host` and `plays_here`.
type Kept = (String, bool, bool);

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Device {
    /// The one used last comes first.
    accounts: Vec<Account>,
}

/// A machine's cookies go to all its ports, so each port's server needs a name of its own.
fn cookie_name(headers: &HeaderMap) -> String {
    let port = text_of(headers, "host").and_then(|host| host.rsplit_once(':')?.1.parse::<u16>().ok());
    port.map_or_else(|| "noughts".into(), |port| format!("noughts-{port}"))
}

pub(super) async fn remember(headers: HeaderMap, Body(device): Body<Device>) -> Reply<impl IntoResponse> {
    let newest = device.accounts.into_iter().take(MOST_ACCOUNTS);
    let kept: Vec<Kept> =
        newest.map(|account| (account.secret, account.is_host, account.plays_here)).collect();
    let value = BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(&kept).map_err(Refusal::malformed)?);
    if value.len() > LONGEST_VALUE {
        return Err(Refusal::malformed("those are not this server's secrets."));
    }
    let cookie = Cookie::build((cookie_name(&headers), value))
        .path("/api/device")
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(text_of(&headers, "origin").is_some_and(|origin| origin.starts_with("https:")))
        .max_age(if kept.is_empty() { Duration::ZERO } else { LIFETIME });
    Ok(([(header::SET_COOKIE, cookie.to_string())], Json(Done {})))
}

fn read_cookie(headers: &HeaderMap) -> Option<Vec<Kept>> {
    let name = cookie_name(headers);
    let cookie =
        Cookie::split_parse(text_of(headers, "cookie")?).flatten().find(|cookie| cookie.name() == name)?;
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(cookie.value()).ok()?).ok()
}

/// The accounts in the cookie whose secrets still work.
pub(super) async fn recall(State(app): State<Arc<App>>, headers: HeaderMap) -> Reply<Json<Device>> {
    let kept = read_cookie(&headers).unwrap_or_default();
    let _turn = app.lookups.acquire().await;
    let club = app.club.clone();
    blocking(move || {
        let mut accounts = Vec::new();
        let mut groups = HashMap::new();
        for (secret, is_host, plays_here) in kept.into_iter().take(MOST_ACCOUNTS) {
            let Some((group, caller)) = club.identify(&secret)? else { continue };
            let (name, people) = match groups.entry(group.id()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert((group.info()?.name, group.people()?)),
            };
            let id = caller.person();
            let label = match id {
                Some(id) => people.get(id)?.label.clone(),
                None => "Host".into(),
            };
            accounts.push(Account { secret, group: name.clone(), id, label, is_host, plays_here });
        }
        Ok(Json(Device { accounts }))
    })
    .await
}
