//! Many tables at once: how soon does the opponent see a move, and in how much memory? And how
//! soon is a large Swiss paired?
//!
//! This starts `noughts serve` on loopback with data of its own, and uses it as browsers would.

mod arena;
mod client;
mod server;
mod swiss;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use self::arena::Arena;
use self::client::Device;
use self::server::Server;
use self::table::{BETWEEN_MOVES, Table};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const TARGET_DELAY: Duration = Duration::from_millis(50);
const TARGET_MEGABYTES: u64 = 500;
const TARGET_PAIRING: Duration = Duration::from_secs(1);
/// How long a run may take beyond its moves, mostly to seat everyone.
const GRACE: Duration = Duration::from_secs(600);
const TABLES_IN_A_GROUP: u32 = 1000;
/// The tables begin to play at random moments over this time, so that their games do not all end in
/// the same second. Moves are timed from its end.
const WARM_UP: Duration = Duration::from_secs(15);
/// An arena has one player for each of so many tables in the run.
const TABLES_FOR_AN_ARENA_PLAYER: u32 = 10;

#[derive(Parser)]
struct Args {
    /// The program to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_noughts"))]
    binary: PathBuf,
    /// A run for each of these numbers of tables, of which a twentieth are an arena's
    #[arg(long, value_delimiter = ',', default_value = "150,1000,5000", value_parser = clap::value_parser!(u32).range(20..=6000))]
    tables: Vec<u32>,
    /// How long each run plays
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(3..))]
    seconds: u32,
    /// The players in the Swiss, or 0 to leave it out
    #[arg(long, default_value_t = 500)]
    swiss: u32,
    /// A variant for two, in which no move goes unnoticed
    #[arg(long, default_value = "classic")]
    rules: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(20_000)?;
    let is_swiss_met = args.swiss == 0 || run_swiss(&args).await?;

    println!(
        "tables   moves  median ms  p99 ms  max ms  arena games  arena p99 ms  peak MB  µs a move  lobby ms  standings ms"
    );
    let mut is_met = true;
    for &tables in &args.tables {
        let limit = BETWEEN_MOVES * args.seconds + GRACE;
        is_met &= timeout(limit, run_tables(&args, tables)).await.context("the run took too long")??;
    }
    println!("Target, p99 within {TARGET_DELAY:?} in under {TARGET_MEGABYTES} MB: {}", verdict(is_met));
    Ok(if is_met && is_swiss_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

async fn run_swiss(args: &Args) -> Result<bool> {
    let times = swiss::time_rounds(&Server::start(&args.binary)?, &args.rules, args.swiss).await?;
    let milliseconds: Vec<u128> = times.iter().map(Duration::as_millis).collect();
    let is_met = times.iter().all(|&time| time <= TARGET_PAIRING);
    println!("A Swiss for {}, ms to pair each round: {milliseconds:?}", args.swiss);
    println!("Target, each within {TARGET_PAIRING:?}: {}\n", verdict(is_met));
    Ok(is_met)
}

/// Prints one row, and returns whether it meets the target.
async fn run_tables(args: &Args, count: u32) -> Result<bool> {
    let server = Server::start(&args.binary)?;
    let arena_players = count / TABLES_FOR_AN_ARENA_PLAYER;
    let arena = Arena::plan(&server, &args.rules, arena_players).await?;
    let (tables, onlooker) = open_tables(&server, &args.rules, count - arena_players / 2).await?;
    let mut random = fastrand::Rng::with_seed(1);
    let began = Instant::now();
    let start = began + WARM_UP;
    let end = start + BETWEEN_MOVES * args.seconds;
    let mut playing = JoinSet::new();
    for table in tables {
        playing.spawn(table.play(began + WARM_UP.mul_f64(random.f64()), start..end, random.fork()));
    }
    let arena = tokio::spawn(arena.play(start, end, random.fork()));
    sleep_until(start).await;
    let used_before = server.processor_time();
    sleep_until(end).await;
    let used = server.processor_time().zip(used_before).map(|(after, before)| after - before);
    let arena_games = arena.await??;
    let arena_delays = Delays::new(arena_games.concat());
    let others = playing.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    let delays = Delays::new([others.concat(), arena_games.concat()].concat());

    let moves = delays.0.len();
    let lobby = onlooker.time("group").await?;
    let standings = onlooker.time("standings").await?;
    let [median, p99, max, arena_p99, lobby, standings] = [
        delays.percentile(50),
        delays.percentile(99),
        delays.percentile(100),
        arena_delays.percentile(99),
        lobby,
        standings,
    ]
    .map(|time| time.as_secs_f64() * 1e3);
    let peak = server.peak_megabytes();
    let or_unknown = |number: Option<u64>| number.map_or("unknown".into(), |number| number.to_string());
    println!(
        "{count:6} {moves:7} {median:10.1} {p99:7.1} {max:7.1} {:12} {arena_p99:13.1} {:>8} {:>10} {lobby:9.1} {standings:13.1}",
        arena_games.len(),
        or_unknown(peak),
        or_unknown(used.map(|used| used.as_micros() as u64 / moves as u64)),
    );
    Ok(delays.percentile(99) <= TARGET_DELAY && peak.is_none_or(|peak| peak < TARGET_MEGABYTES))
}

/// The tables, and a member of the first group who is at none of them.
async fn open_tables(server: &Server, rules: &str, count: u32) -> Result<(Vec<Table>, Device)> {
    let mut group = server.new_group("group-0")?;
    let onlooker = Device::join(server, &group).await?;
    let mut tables = Vec::new();
    for number in 1..=count {
        tables.push(Table::open(server, &group, rules).await?);
        if number.is_multiple_of(TABLES_IN_A_GROUP) {
            group = server.new_group(&format!("group-{number}"))?;
        }
    }
    Ok((tables, onlooker))
}

/// Shortest first.
struct Delays(Vec<Duration>);

impl Delays {
    fn new(mut delays: Vec<Duration>) -> Delays {
        delays.sort();
        Delays(delays)
    }

    fn percentile(&self, percent: usize) -> Duration {
        let count = (self.0.len() * percent).div_ceil(100);
        self.0[..count].last().copied().unwrap_or_default()
    }
}
