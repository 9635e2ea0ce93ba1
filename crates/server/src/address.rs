//! Where people find the server, and the links that they are given.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use axum::http::Uri;

/// The same from week to week, so that bookmarks and printed codes go on working.
pub const DEFAULT_PORT: u16 = 7333;

/// The address of the page, such as `https://games.example.org`, with no path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl PublicUrl {
    /// The addresses of a listener: at least one. Of a machine's, a home network's come first.
    pub(crate) fn reaching(listener: SocketAddr) -> Vec<PublicUrl> {
        let mut addresses = vec![listener.ip()];
        if listener.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            let usable = interfaces.iter().filter(|interface| !interface.is_loopback());
            addresses = usable.map(|interface| interface.ip()).filter(IpAddr::is_ipv4).collect();
            addresses.sort_by_key(|&address| unlikelihood(address));
            addresses.push(Ipv4Addr::LOCALHOST.into());
        }
        let url = |address| PublicUrl(format!("http://{}", SocketAddr::new(address, listener.port())));
        addresses.into_iter().map(url).collect()
    }

    /// The link with which anyone can join.
    pub fn join_link(&self, key: &str) -> String {
        format!("{self}/#join={key}")
    }

    /// The link that makes a browser the host.
    pub fn host_link(&self, secret: &str) -> String {
        format!("{self}/#host={secret}")
    }

    /// The link that brings a member's identity to another device.
    pub fn pass_link(&self, code: &str) -> String {
        format!("{self}/#pass={code}")
    }

    /// The link that shows an event to a room.
    #[doc(hidden)]
    pub fn projector_link(&self, key: &str) -> String {
        format!("{self}/projector.html#{key}")
    }

    /// The host and port, as a browser sends them.
    pub(crate) fn authority(&self) -> &str {
        self.0.split_once("://").map_or("", |(_, authority)| authority)
    }
}

/// Homes use 192.168, offices 10, and 172 is mostly containers.
fn unlikelihood(address: IpAddr) -> u8 {
    match address {
        IpAddr::V4(address) => match address.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            [169, 254, ..] => 3,
            _ => 2,
        },
        IpAddr::V6(_) => 4,
    }
}

impl Default for PublicUrl {
    fn default() -> PublicUrl {
        PublicUrl(format!("http://127.0.0.1:{DEFAULT_PORT}"))
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, &'static str> {
        let advice = "give an address with no path, such as https://games.example.org";
        let uri: Uri = text.trim().to_lowercase().parse().map_err(|_| advice)?;
        let (Some(scheme @ ("http" | "https")), Some(authority), "/") =
            (uri.scheme_str(), uri.authority(), uri.path())
        else {
            return Err(advice);
        };
        let usual_port = if scheme == "http" { ":80" } else { ":443" };
        Ok(PublicUrl(format!("{scheme}://{}", authority.as_str().trim_end_matches(usual_port))))
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
