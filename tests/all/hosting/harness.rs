//! A running server, and clients that use it as the page does.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::Sandbox;

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
pub(super) const FIRST_PLAYER_WINS: &str = "a1 b1 a2 b2 a3";

pub(super) struct Server {
    pub(super) sandbox: Sandbox,
    pub(super) url: String,
    /// What it printed when it last started.
    pub(super) banner: String,
    pub(super) host: Client,
    child: Child,
}

impl Server {
    pub(super) fn new() -> Server {
        Server::start(Sandbox::new(), &[])
    }

    pub(super) fn start(sandbox: Sandbox, flags: &[&str]) -> Server {
        let (child, banner) = spawn(&sandbox, "127.0.0.1:0", flags);
        let address = banner.split("http://").nth(1).unwrap().split_whitespace().next().unwrap();
        let url = format!("http://{address}");
        let host = Client::new(&url, &after(&banner, "#host=").unwrap_or_default());
        Server { sandbox, url, banner, host, child }
    }

    /// Stops it with no warning, as `kill -9` does, and returns what it logged.
    pub(super) fn kill(&mut self) -> String {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        let mut log = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut log).unwrap();
        self.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        log
    }

    pub(super) fn start_again(&mut self) {
        self.start_again_with(&[]);
    }

    pub(super) fn start_again_with(&mut self, flags: &[&str]) {
        (self.child, self.banner) = spawn(&self.sandbox, self.address(), flags);
    }

    fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub(super) fn socket(&self) -> TcpStream {
        let socket = TcpStream::connect(self.address()).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket
    }

    pub(super) fn client(&self, secret: &str) -> Client {
        Client::new(&self.url, secret)
    }

    pub(super) fn join_key(&self) -> String {
        after(&self.banner, "#join=").unwrap()
    }

    pub(super) fn join_code(&self) -> String {
        after(&self.banner, "Join code: ").unwrap()
    }

    pub(super) fn ask_to_join(&self, code: &str, name: &str) -> Answer {
        self.client("").post("join", json!({ "code": code, "name": name }))
    }

    pub(super) fn join_with(&self, code: &str, name: &str) -> Client {
        let joined = self.ask_to_join(code, name).ok();
        Client {
            id: joined["person"]["id"].as_i64().unwrap(),
            ..self.client(joined["secret"].as_str().unwrap())
        }
    }

    pub(super) fn join(&self, name: &str) -> Client {
        self.join_with(&self.join_key(), name)
    }

    /// Ada and Ben join, and start a game.
    pub(super) fn game(&self, rules: &str) -> (Client, Client, Table) {
        let (ada, ben) = (self.join("Ada"), self.join("Ben"));
        let table = Table::start(rules, &[&ada, &ben]);
        (ada, ben, table)
    }

    pub(super) fn save_preset(&self, ruleset: Value) {
        self.host.post("presets", json!({ "ruleset": ruleset })).ok();
    }

    pub(super) fn process_id(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn spawn(sandbox: &Sandbox, address: &str, flags: &[&str]) -> (Child, String) {
    let mut command = sandbox.command(&[&["serve", "--listen", address], flags].concat());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut output, mut banner) = (BufReader::new(child.stdout.as_mut().unwrap()), String::new());
    while !banner.contains("Ctrl-C") {
        if output.read_line(&mut banner).unwrap() == 0 {
            panic!("the server did not start: {:?}", child.wait_with_output());
        }
    }
    (child, banner)
}

pub(super) fn database(sandbox: &Sandbox) -> Connection {
    Connection::open(sandbox.home().join("groups.sqlite")).unwrap()
}

/// Every byte that the database has on disk.
pub(super) fn stored_text(sandbox: &Sandbox) -> String {
    let read = |name| std::fs::read(sandbox.home().join(name)).unwrap_or_default();
    String::from_utf8_lossy(&["groups.sqlite", "groups.sqlite-wal"].map(read).concat()).into()
}

#[track_caller]
pub(super) fn wait_until(is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The word that follows `label`.
pub(super) fn after(text: &str, label: &str) -> Option<String> {
    Some(text.split_once(label)?.1.split_whitespace().next()?.into())
}

#[derive(Debug)]
pub(super) struct Answer {
    pub(super) status: u16,
    pub(super) headers: ureq::http::HeaderMap,
    pub(super) text: String,
}

impl Answer {
    #[track_caller]
    pub(super) fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    pub(super) fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        self.json()
    }

    /// The message of a refusal that must have this code.
    #[track_caller]
    pub(super) fn refused(&self, code: &str) -> String {
        assert!(
            self.status >= 400 && self.json()["code"] == code,
            "not {code}: {} {}",
            self.status,
            self.text
        );
        self.json()["error"].as_str().unwrap().into()
    }
}

#[derive(Clone)]
pub(super) struct Client {
    pub(super) id: i64,
    pub(super) secret: String,
    url: String,
}

impl Client {
    fn new(url: &str, secret: &str) -> Client {
        Client { id: 0, secret: secret.into(), url: url.into() }
    }

    fn open(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<ureq::http::Response<ureq::Body>, ureq::Error> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).build().new_agent();
        let request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = request.header("authorization", format!("Bearer {}", self.secret));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        match method {
            "POST" => agent.run(request.body(body).unwrap()),
            _ => agent.run(request.body(()).unwrap()),
        }
    }

    /// The reply, if the server is there to give it and does not refuse.
    pub(super) fn try_ask(&self, method: &str, route: &str, body: Value) -> Option<Value> {
        let headers = [("content-type", "application/json")];
        let mut response = self.open(method, &format!("/api/{route}"), &headers, &body.to_string()).ok()?;
        assert!(response.status().as_u16() < 500, "{method} {route}: {response:?}");
        let text = response.body_mut().read_to_string().ok()?;
        response.status().is_success().then(|| serde_json::from_str(&text).unwrap())
    }

    pub(super) fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let (head, mut body) = self.open(method, path, headers, body).unwrap().into_parts();
        let text = body.with_config().limit(u64::MAX).read_to_string().unwrap();
        Answer { status: head.status.as_u16(), headers: head.headers, text }
    }

    pub(super) fn ask(&self, method: &str, route: &str, body: Value) -> Answer {
        self.send(
            method,
            &format!("/api/{route}"),
            &[("content-type", "application/json")],
            &body.to_string(),
        )
    }

    pub(super) fn get(&self, route: &str) -> Answer {
        self.ask("GET", route, Value::Null)
    }

    pub(super) fn post(&self, route: &str, body: Value) -> Answer {
        self.ask("POST", route, body)
    }

    pub(super) fn delete(&self, route: &str) -> Answer {
        self.ask("DELETE", route, Value::Null)
    }

    /// The name and data of each event, until the stream ends.
    pub(super) fn events(&self, route: &str) -> impl Iterator<Item = (String, Value)> + use<> {
        let response = self.open("GET", &format!("/api/{route}"), &[], "").unwrap();
        assert_eq!(response.status(), 200);
        let mut lines = BufReader::new(response.into_body().into_reader()).lines().map(Result::unwrap);
        std::iter::from_fn(move || {
            let name = lines.find_map(|line| after(&line, "event: "))?;
            Some((name, serde_json::from_str(lines.next()?.strip_prefix("data: ")?).unwrap()))
        })
    }
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) route: String,
    opener: Client,
}

impl Table {
    pub(super) fn open(opener: &Client, rules: &str, players: Value) -> Table {
        let opened = opener.post("tables", json!({ "rules": rules, "players": players })).ok();
        Table::with_id(opener, &opened["id"])
    }

    pub(super) fn with_id(reader: &Client, id: &Value) -> Table {
        Table { route: format!("tables/{id}"), opener: reader.clone() }
    }

    /// A table at which these members have agreed, so that the game is on.
    pub(super) fn start(rules: &str, players: &[&Client]) -> Table {
        let table = Table::open(
            players[0],
            rules,
            players.iter().map(|player| json!({ "person": player.id })).collect(),
        );
        for player in players {
            table.accept(player);
        }
        table
    }

    pub(super) fn against_computer(rules: &str, player: &Client, level: &str) -> Table {
        let table = Table::open(player, rules, json!([{ "person": player.id }, { "computer": level }]));
        table.accept(player);
        table
    }

    pub(super) fn state(&self) -> Value {
        self.opener.get(&self.route).ok()
    }

    pub(super) fn events(&self, client: &Client) -> impl Iterator<Item = (String, Value)> + use<> {
        client.events(&format!("{}/events", self.route))
    }

    /// The first state, from now on, that is as wanted.
    pub(super) fn wait_for(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        self.events(&self.opener).map(|(_, state)| state).find(wanted).unwrap()
    }

    /// Acts at the table's present step, unless the action gives one.
    pub(super) fn act(&self, client: &Client, mut action: Value) -> Answer {
        if action.get("step").is_none() {
            action["step"] = self.state()["step"].clone();
        }
        client.post(&self.route, action)
    }

    pub(super) fn accept(&self, client: &Client) -> Value {
        self.act(client, json!({ "action": "accept", "revision": self.state()["rules"]["revision"] })).ok()
    }

    pub(super) fn try_move(&self, client: &Client, name: &str) -> Answer {
        self.act(client, json!({ "action": "move", "move": name }))
    }

    pub(super) fn propose(&self, client: &Client, kind: &str) -> Answer {
        self.act(client, json!({ "action": "propose", "kind": kind }))
    }

    pub(super) fn agree(&self, client: &Client, kind: &str) -> Answer {
        self.act(client, json!({ "action": "agree", "kind": kind }))
    }

    /// The players take turns, in this order, to make the moves.
    pub(super) fn play(&self, players: &[&Client], moves: &str) -> Value {
        let made = moves
            .split(' ')
            .zip(players.iter().cycle())
            .map(|(name, player)| self.try_move(player, name).ok());
        made.fold(Value::Null, |_, state| state)
    }
}

/// Runs `work` on this many threads at once.
pub(super) fn at_once<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (ready, work) = (&std::sync::Barrier::new(threads), &work);
    std::thread::scope(|scope| {
        let spawn = |index| {
            scope.spawn(move || {
                ready.wait();
                work(index)
            })
        };
        let running: Vec<_> = (0..threads).map(spawn).collect();
        running.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// One field of each element of a list.
pub(super) fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}
