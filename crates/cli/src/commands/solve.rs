//! `solve`: who wins a position with perfect play.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::ensure;
use noughts_core::text::counted;
use noughts_core::{Game, Rules};
use noughts_host::AnyRules;
use noughts_search::{Budget, Computer, MoveValue, Solution, Value};
use serde::Serialize;
use serde_json::json;

use super::position::{answer_at, refuse_finished};
use crate::flags::{PositionArgs, parse_time, threads_within_cores};
use crate::progress::with_progress;
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts solve classic --moves b2 --all")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Give up after this long
    #[arg(long, value_parser = parse_time, default_value = "10s")]
    time: Duration,
    /// Give the value of each move, and the number of moves to the end
    #[arg(long)]
    all: bool,
    /// The most memory to use for the search
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..=65_536))]
    memory: u32,
    /// How many threads to search with. They share one table
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn budget(&self) -> Budget {
        let memory = (self.memory as usize).saturating_mul(1_000_000);
        Budget { memory, threads: threads_within_cores(self.threads.get()), ..Budget::timed(self.time) }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    value: String,
    best: Option<&'a str>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<JsonMove<'a>>>,
    /// There are more legal moves than `moves` holds.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    more: bool,
}

#[derive(Serialize)]
struct JsonMove<'a> {
    #[serde(rename = "move")]
    name: &'a str,
    value: String,
    plies: Option<u32>,
}

impl JsonMove<'_> {
    fn of(solved: &MoveValue) -> JsonMove<'_> {
        JsonMove { name: &solved.name, value: solved.value.to_string(), plies: solved.plies }
    }
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<Answer> {
    answer_at(&args.position, args.json, context, |variant, game| {
        solve(&context.computer(variant), &game, args)
    })
}

fn solve(computer: &Computer<AnyRules>, game: &Game<AnyRules>, args: &Args) -> anyhow::Result<Answer> {
    let seats = game.rules().seats();
    ensure!(
        seats == 2,
        "solving does not apply to {}, where the result depends on who helps whom; try `noughts analyze`",
        counted(seats, "player")
    );
    let Some(seat) = game.status().turn() else {
        return refuse_finished(game, args.json, json!({ "value": "unknown", "best": null }));
    };
    game.require_listable()?;
    let legal_count = game.moves().len();
    let side = game.side(seat);

    let budget = args.budget();
    let (solution, elapsed) = with_progress(&budget, || {
        let started = Instant::now();
        Ok((computer.solve(game, args.all, &budget)?, started.elapsed()))
    })?;

    let named = solution.moves.len();
    let is_cut_short = args.all && named < legal_count;
    if is_cut_short {
        warn!(
            "warning: there was time to name only {named} of the {legal_count} moves; give a longer --time"
        );
    }
    if args.json {
        let reply = Json {
            value: solution.value.to_string(),
            best: solution.best.as_deref(),
            seconds: elapsed.as_secs_f64(),
            moves: args.all.then(|| solution.moves.iter().map(JsonMove::of).collect()),
            more: is_cut_short,
        };
        say!("{}", serde_json::to_string(&reply)?);
    } else {
        say!("{}", headline(&solution, &side, elapsed));
        crate::output::write(format_args!("{}", table_of(&solution.moves)));
    }
    Ok(Answer::Yes)
}

fn headline(solution: &Solution, side: &str, elapsed: Duration) -> String {
    let best = solution.best.as_deref().unwrap_or_default();
    match solution.value {
        Value::Unknown => {
            format!("unknown: nothing was proved in {elapsed:.1?}. More --time or --memory may help.")
        }
        value => format!("{value} for {side}, who is to move. A best move is {best}."),
    }
}

/// A line for each move, with its value.
fn table_of(moves: &[MoveValue]) -> String {
    let width = moves.iter().map(|each| each.name.len()).max().unwrap_or(0);
    let mut table = String::new();
    for MoveValue { name, value, plies } in moves {
        let distance = plies.map(|plies| format!(" in {plies}")).unwrap_or_default();
        table += &format!("  {name:width$}  {value}{distance}\n");
    }
    table
}
