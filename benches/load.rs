//! Many tables at once: how soon does the opponent see a move, and in how much memory?
//!
//! This starts `noughts serve` on loopback with data of its own, and plays at each table as two
//! browsers would: each with one connection for its actions and one for its events.

use std::io::{BufRead, BufReader as BlockingReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

const TARGET_DELAY: Duration = Duration::from_millis(50);
const TARGET_MEGABYTES: u64 = 300;
const BETWEEN_MOVES: Duration = Duration::from_secs(1);
/// How long a run may take beyond its moves, mostly to seat everyone.
const GRACE: Duration = Duration::from_secs(120);

#[derive(Parser)]
struct Args {
    /// The program to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_noughts"))]
    binary: PathBuf,
    /// A run for each of these numbers of tables: a class, ten classes, and the target
    #[arg(long, value_delimiter = ',', default_value = "15,150,1000", value_parser = clap::value_parser!(u32).range(1..=2000))]
    tables: Vec<u32>,
    /// How long each run plays
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// A variant for two
    #[arg(long, default_value = "classic")]
    rules: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(10_000)?;
    println!("tables   moves  median ms  p99 ms  max ms  peak MB  lobby ms  standings ms");
    let mut is_met = true;
    for &tables in &args.tables {
        let limit = BETWEEN_MOVES * args.seconds + GRACE;
        is_met &= timeout(limit, run(&args, tables)).await.context("the run took too long")??;
    }
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("Target, p99 within {TARGET_DELAY:?} in under {TARGET_MEGABYTES} MB: {verdict}");
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints one row, and returns whether it meets the target.
async fn run(args: &Args, count: u32) -> Result<bool> {
    let server = Server::start(args)?;
    let mut tables = Vec::new();
    for number in 0..count {
        tables.push(Table::seat(&server, &args.rules, number).await?);
    }
    let (start, mut playing) = (Instant::now() + BETWEEN_MOVES, JoinSet::new());
    let mut random = fastrand::Rng::with_seed(1);
    for table in tables {
        playing.spawn(table.play(start + BETWEEN_MOVES.mul_f64(random.f64()), args.seconds, random.fork()));
    }
    let mut delays = playing.join_all().await.into_iter().collect::<Result<Vec<_>>>()?.concat();
    delays.sort();

    let mut onlooker = Device::join(&server, 2 * count).await?.connect().await?;
    let (lobby, standings) = (onlooker.time("group").await?, onlooker.time("standings").await?);
    let percentile = |percent: usize| delays[(delays.len() * percent).div_ceil(100) - 1];
    let [median, p99, max, lobby, standings] =
        [percentile(50), percentile(99), percentile(100), lobby, standings]
            .map(|time| time.as_secs_f64() * 1e3);
    let peak = server.peak_megabytes();
    println!(
        "{count:6} {:7} {median:10.1} {p99:7.1} {max:7.1} {:>8} {lobby:9.1} {standings:13.1}",
        delays.len(),
        peak.map_or("unknown".into(), |peak| peak.to_string()),
    );
    Ok(percentile(99) <= TARGET_DELAY && peak.is_none_or(|peak| peak < TARGET_MEGABYTES))
}

struct Server {
    process: Child,
    address: String,
    join_key: String,
    _home: tempfile::TempDir,
}

impl Server {
    fn start(args: &Args) -> Result<Server> {
        let home = tempfile::tempdir()?;
        // As if behind a proxy, so that each device can have an address of its own.
        let process = Command::new(&args.binary)
            .args(["serve", "--listen", "127.0.0.1:0", "--url", "https://localhost"])
            .env("NOUGHTS_HOME", home.path())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut server = Server { process, address: String::new(), join_key: String::new(), _home: home };
        let mut lines = BlockingReader::new(server.process.stdout.as_mut().context("no output")?).lines();
        let mut after = |label| {
            let rest = lines.find_map(|line| Some(line.ok()?.split_once(label)?.1.to_owned()));
            rest.context("the server did not start")
        };
        server.address = after("http://")?;
        server.join_key = after("#join=")?;
        Ok(server)
    }

    /// Where the system says, as Linux does.
    fn peak_megabytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024 / 1_000_000)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

struct Device {
    server: String,
    headers: String,
    person: Value,
}

impl Device {
    async fn join(server: &Server, number: u32) -> Result<Device> {
        let headers = format!("x-forwarded-for: 10.0.{}.{}\r\n", number / 256, number % 256);
        let mut device = Device { server: server.address.clone(), headers, person: Value::Null };
        let request = json!({ "code": server.join_key, "name": format!("Player {number}") });
        let joined = device.connect().await?.post("join", request).await?;
        device.headers +=
            &format!("authorization: Bearer {}\r\n", joined["secret"].as_str().context("no secret")?);
        device.person = joined["person"]["id"].clone();
        Ok(device)
    }

    async fn connect(&self) -> Result<Connection> {
        let socket = TcpStream::connect(&self.server).await?;
        socket.set_nodelay(true)?;
        Ok(Connection { socket: BufReader::new(socket), headers: self.headers.clone() })
    }
}

/// As little HTTP as will do, since this shares its cores with the server.
struct Connection {
    socket: BufReader<TcpStream>,
    headers: String,
}

impl Connection {
    async fn send(&mut self, method: &str, route: &str, body: &str) -> Result<()> {
        let request = format!(
            "{method} /api/{route} HTTP/1.1\r\nhost: localhost\r\n{}content-type: application/json\r\n\
             content-length: {}\r\n\r\n{body}",
            self.headers,
            body.len()
        );
        Ok(self.socket.write_all(request.as_bytes()).await?)
    }

    /// The rest of the next line that begins with `start`.
    async fn line_after(&mut self, start: &str) -> Result<String> {
        loop {
            let mut line = String::new();
            ensure!(self.socket.read_line(&mut line).await? > 0, "the server closed a connection");
            if let Some(rest) = line.strip_prefix(start) {
                return Ok(rest.trim().into());
            }
        }
    }

    async fn answer(&mut self) -> Result<Value> {
        let status = self.line_after("HTTP/1.1 ").await?;
        let mut body = vec![0; self.line_after("content-length: ").await?.parse()?];
        self.line_after("\r\n").await?;
        self.socket.read_exact(&mut body).await?;
        ensure!(status.starts_with("200"), "{status}: {}", String::from_utf8_lossy(&body));
        Ok(serde_json::from_slice(&body)?)
    }

    async fn post(&mut self, route: &str, body: Value) -> Result<Value> {
        self.send("POST", route, &body.to_string()).await?;
        self.answer().await
    }

    async fn time(&mut self, route: &str) -> Result<Duration> {
        let start = Instant::now();
        self.send("GET", route, "").await?;
        self.answer().await?;
        Ok(start.elapsed())
    }

    /// Reads events until the table is at this step.
    async fn see(&mut self, step: u64) -> Result<()> {
        let wanted = format!("\"step\":{step},");
        while !self.line_after("data: ").await?.contains(&wanted) {}
        Ok(())
    }
}

struct Table {
    route: String,
    state: Value,
    devices: [Device; 2],
    events: Vec<Connection>,
}

impl Table {
    async fn seat(server: &Server, rules: &str, number: u32) -> Result<Table> {
        let devices = [Device::join(server, 2 * number).await?, Device::join(server, 2 * number + 1).await?];
        let players = devices.each_ref().map(|device| json!({ "person": device.person }));
        let mut state =
            devices[0].connect().await?.post("tables", json!({ "rules": rules, "players": players })).await?;
        let (route, mut events) = (format!("tables/{}", state["id"]), Vec::new());
        for device in &devices {
            let mut connection = device.connect().await?;
            state = connection
                .post(&route, json!({ "action": "accept", "revision": state["rules"]["revision"] }))
                .await?;
            connection.send("GET", &format!("live?table={}&quiet=true", state["id"]), "").await?;
            events.push(connection);
        }
        Ok(Table { route, state, devices, events })
    }

    /// Plays random moves, and returns how long each took to reach the opponent. That is timed
    /// from when the move was due, so a server that falls behind is charged for the backlog.
    async fn play(mut self, start: Instant, moves: u32, mut random: fastrand::Rng) -> Result<Vec<Duration>> {
        sleep_until(start - BETWEEN_MOVES).await;
        let mut actions = [self.devices[0].connect().await?, self.devices[1].connect().await?];
        let mut delays = Vec::new();
        for due in (0..moves).map(|number| start + BETWEEN_MOVES * number) {
            let mover = usize::from(self.state["turn"] == 1);
            let step = self.state["step"].as_u64().context("no step")?;
            let offer = self.state["offers"].as_array().and_then(|offers| random.choice(offers));
            let action = json!({ "action": "move", "move": offer.context("no move")?["name"], "step": step });
            sleep_until(due).await;
            let seen = async {
                self.events[1 - mover].see(step + 1).await?;
                Ok(due.elapsed())
            };
            let (state, delay) = tokio::try_join!(actions[mover].post(&self.route, action), seen)?;
            delays.push(delay);
            self.events[mover].see(step + 1).await?;
            self.state = state;
            if self.state["phase"] == "over" {
                for player in &mut actions {
                    let rematch = json!({ "action": "propose", "kind": "rematch", "step": step + 1 });
                    self.state = player.post(&self.route, rematch).await?;
                }
            }
        }
        Ok(delays)
    }
}
