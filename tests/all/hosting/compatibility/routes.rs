//! Requests that the first release answered, put again to today's server. The format is in
//! `tests/fixtures/v1/corpus/README.md`.

use std::collections::BTreeMap;

use rusqlite::Connection;
use serde::Deserialize;
use serde_json::{Value, json};

use super::replies::Leeway;
use super::serve_copy;
use crate::hosting::harness::{Client, Server};
use crate::support::repository;

/// The secrets of the groups in the fixture, which exist nowhere else.
const SECRETS: [(&str, &str); 6] = [
    ("host", "5B2CXJG85VK2VPB6JZM7M5JDD7"),
    ("ada", "SB5WZVJZKM9JSR4VBM9DHT6STC"),
    ("ben", "0SYT424GAPH7JAA33XEGME4YX7"),
    ("cleo", "6WW0P3J2X94GEDNJB039PHF9JX"),
    ("dev", "3ZA1QPC7AECF0D7VABGY0J32YE"),
    ("zed", "D2M175TJV8BDZJHVZ2JH37YQ5H"),
];

/// The script opens this many tables, to be refused the next.
const MOST_TABLES: &str = "24";
const EXCHANGES: usize = 311;

/// A request, and the reply that it had.
#[derive(Deserialize)]
struct Exchange {
    who: String,
    method: String,
    path: String,
    /// A string is sent as it is.
    #[serde(default)]
    body: Value,
    /// Spaces to send after the body.
    #[serde(default)]
    padding: usize,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    /// The database refuses to be written meanwhile.
    #[serde(default)]
    locked: bool,
    status: u16,
    content_type: String,
    reply: Value,
    /// Names for fields of the reply, by JSON pointer, that later requests need.
    #[serde(default)]
    keep: BTreeMap<String, String>,
    #[serde(flatten)]
    leeway: Leeway,
}

struct Replay {
    server: Server,
    /// Secrets and codes, by name.
    known: BTreeMap<String, String>,
    /// The stream that was opened last.
    events: Box<dyn Iterator<Item = (String, Value)>>,
}

#[test]
fn every_route_answers_as_released() {
    let mut replay = Replay {
        server: serve_copy("v1/corpus/tables.sqlite", &["--max-tables", MOST_TABLES]),
        known: SECRETS.iter().map(|&(name, secret)| (name.into(), secret.into())).collect(),
        events: Box::new(std::iter::empty()),
    };
    let script = std::fs::read_to_string(repository("tests/fixtures/v1/corpus/routes.jsonl")).unwrap();
    assert_eq!(script.lines().count(), EXCHANGES, "the script is not whole");
    for (text, line) in script.lines().zip(1..) {
        let exchange: Exchange = serde_json::from_str(text).unwrap();
        // Each request builds on those before it, so nothing after a difference means much.
        if let Err(problem) = replay.check(&exchange) {
            let Exchange { who, method, path, body, .. } = exchange;
            panic!("routes.jsonl:{line}: {method} {path} {body} from {who}: {problem}");
        }
    }
}

impl Replay {
    fn check(&mut self, exchange: &Exchange) -> Result<(), String> {
        let secret = if exchange.who == "nobody" { "" } else { &self.known[&exchange.who] };
        let client = self.server.client(secret);
        let reply = match exchange.method.as_str() {
            "WAIT" => self.wait_for(&exchange.reply)?,
            _ if exchange.content_type == "text/event-stream" => self.listen(&client, exchange)?,
            _ => self.send(&client, exchange)?,
        };
        exchange.leeway.compare("", &exchange.reply, &reply)?;
        for (name, pointer) in &exchange.keep {
            let value = reply.pointer(pointer).unwrap().as_str().unwrap();
            self.known.insert(name.clone(), value.into());
        }
        Ok(())
    }

    /// The reply, in the form in which the script has it.
    fn send(&self, client: &Client, exchange: &Exchange) -> Result<Value, String> {
        let mut headers = BTreeMap::from([("content-type", "application/json")]);
        headers.extend(exchange.headers.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        let headers = Vec::from_iter(headers);
        let _lock = exchange.locked.then(|| self.lock_database());
        let answer = client.send(&exchange.method, &exchange.path, &headers, &self.body(exchange));
        compare_heads(exchange, answer.status, &answer.headers)
            .map_err(|problem| format!("{problem}: {}", answer.text))?;
        match exchange.content_type.split(';').next().unwrap() {
            "application/json" => Ok(answer.json()),
            "text/csv" => Ok(answer.text.into()),
            "text/plain" => toml::from_str(&answer.text).map_err(|error| format!("no saved game: {error}")),
            // Layout is not promised, so of a page or a picture the script has only a few pieces.
            _ => {
                let pieces = exchange.reply.as_array().unwrap().iter().filter_map(Value::as_str);
                Ok(pieces.filter(|&piece| answer.text.contains(piece)).collect())
            }
        }
    }

    fn body(&self, exchange: &Exchange) -> String {
        let mut body = exchange.body.as_str().map_or_else(|| exchange.body.to_string(), String::from);
        for (name, value) in &self.known {
            body = body.replace(&format!("<{name}>"), value);
        }
        body + &" ".repeat(exchange.padding)
    }

    fn lock_database(&self) -> Connection {
        let database = Connection::open(self.server.sandbox.home().join("groups.sqlite")).unwrap();
        database.execute_batch("BEGIN IMMEDIATE").unwrap();
        database
    }

    /// Opens a stream, and returns its first event.
    fn listen(&mut self, client: &Client, exchange: &Exchange) -> Result<Value, String> {
        // A client's events come without their headers, so those take a request of their own.
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let request = agent.get(format!("{}{}", self.server.url, exchange.path));
        let response = request.header("authorization", format!("Bearer {}", client.secret)).call().unwrap();
        compare_heads(exchange, response.status().as_u16(), response.headers())?;

        self.events = Box::new(client.events(exchange.path.trim_start_matches("/api/")));
        let (event, data) = self.events.next().ok_or("the stream is empty")?;
        Ok(json!({ "event": event, "data": data }))
    }

    /// The next event that has the same name, and has reached the same step. Others may be skipped.
    fn wait_for(&mut self, wanted: &Value) -> Result<Value, String> {
        let step = wanted["data"]["step"].as_u64();
        let found =
            self.events.find(|(event, data)| wanted["event"] == *event && data["step"].as_u64() >= step);
        let (event, data) = found.ok_or("the stream has ended")?;
        Ok(json!({ "event": event, "data": data }))
    }
}

fn compare_heads(exchange: &Exchange, status: u16, headers: &ureq::http::HeaderMap) -> Result<(), String> {
    if status != exchange.status {
        return Err(format!("the status was {}, and is {status}", exchange.status));
    }
    let content_type = headers.get("content-type").map_or("", |value| value.to_str().unwrap());
    if content_type != exchange.content_type {
        return Err(format!("the content type was {}, and is {content_type}", exchange.content_type));
    }
    Ok(())
}
