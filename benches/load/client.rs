//! As little HTTP as will do, since this shares its cores with the server.

use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::Instant;

use crate::server::{Group, Server};

static NEXT_ADDRESS: AtomicU32 = AtomicU32::new(Ipv4Addr::new(10, 0, 0, 1).to_bits());

/// A phone, with an address and a secret.
#[derive(Clone)]
pub(crate) struct Device {
    server: String,
    headers: String,
    pub(crate) person: i64,
}

impl Device {
    pub(crate) fn with_secret(server: &Server, secret: &str) -> Device {
        let address = Ipv4Addr::from_bits(NEXT_ADDRESS.fetch_add(1, Ordering::Relaxed));
        let headers = format!("x-forwarded-for: {address}\r\nauthorization: Bearer {secret}\r\n");
        Device { server: server.address.clone(), headers, person: 0 }
    }

    pub(crate) async fn join(server: &Server, group: &Group) -> Result<Device> {
        let stranger = Device::with_secret(server, "none");
        let name = format!("Player {}", NEXT_ADDRESS.load(Ordering::Relaxed));
        let joined = stranger.post("join", json!({ "code": group.join_key, "name": name })).await?;
        let person = joined["person"]["id"].as_i64().context("no person")?;
        Ok(Device { person, ..Device::with_secret(server, joined["secret"].as_str().context("no secret")?) })
    }

    pub(crate) async fn connect(&self) -> Result<Connection> {
        let socket = TcpSocket::new_v4()?;
        // Finding a free port is slow once one address has thousands in use. Not every system has more.
        let _ = socket.bind((Ipv4Addr::new(127, 0, 0, fastrand::u8(1..=250)), 0).into());
        let socket = socket.connect(self.server.parse()?).await?;
        socket.set_nodelay(true)?;
        Ok(Connection { socket: BufReader::new(socket), line: String::new() })
    }

    pub(crate) async fn post(&self, route: &str, body: Value) -> Result<Value> {
        self.connect().await?.post(self, route, body).await
    }

    /// Opens the stream that a page follows.
    pub(crate) async fn follow(&self, query: &str) -> Result<Connection> {
        let mut connection = self.connect().await?;
        connection.send(self, "GET", &format!("live?quiet=true&{query}"), "").await?;
        Ok(connection)
    }

    pub(crate) async fn time(&self, route: &str) -> Result<Duration> {
        let mut connection = self.connect().await?;
        let start = Instant::now();
        connection.get::<IgnoredAny>(self, route).await?;
        Ok(start.elapsed())
    }
}

pub(crate) struct Connection {
    socket: BufReader<TcpStream>,
    line: String,
}

impl Connection {
    pub(crate) async fn get<T: DeserializeOwned>(&mut self, from: &Device, route: &str) -> Result<T> {
        self.send(from, "GET", route, "").await?;
        self.answer().await
    }

    pub(crate) async fn post<T: DeserializeOwned>(
        &mut self,
        from: &Device,
        route: &str,
        body: Value,
    ) -> Result<T> {
        self.send(from, "POST", route, &body.to_string()).await?;
        self.answer().await
    }

    /// The data of the next event of a stream.
    pub(crate) async fn event(&mut self) -> Result<&str> {
        self.line_after("data: ").await
    }

    async fn send(&mut self, from: &Device, method: &str, route: &str, body: &str) -> Result<()> {
        let request = format!(
            "{method} /api/{route} HTTP/1.1\r\nhost: localhost\r\n{}content-type: application/json\r\n\
             content-length: {}\r\n\r\n{body}",
            from.headers,
            body.len()
        );
        Ok(self.socket.write_all(request.as_bytes()).await?)
    }

    /// The rest of the next line that begins with `start`.
    async fn line_after(&mut self, start: &str) -> Result<&str> {
        loop {
            self.line.clear();
            ensure!(self.socket.read_line(&mut self.line).await? > 0, "the server closed a connection");
            if self.line.starts_with(start) {
                return Ok(self.line[start.len()..].trim());
            }
        }
    }

    async fn answer<T: DeserializeOwned>(&mut self) -> Result<T> {
        let is_success = self.line_after("HTTP/1.1 ").await?.starts_with("200");
        let mut body = vec![0; self.line_after("content-length: ").await?.parse()?];
        self.line_after("\r\n").await?;
        self.socket.read_exact(&mut body).await?;
        ensure!(is_success, "refused: {}", String::from_utf8_lossy(&body));
        Ok(serde_json::from_slice(&body)?)
    }
}
