//! `solve`: who wins a position with perfect play.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::ensure;
use noughts_core::text::counted;
use noughts_core::{Game, Rules};
use noughts_host::AnyRules;
use noughts_search::{Budget, ChanceSolution, Computer, MoveValue, Unsolved, Value};
use serde::Serialize;
use serde_json::json;

use super::chances::JsonChances;
use super::position::{answer_at, refuse_with_no_mover};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<JsonChances>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<JsonChances>,
}

impl JsonMove<'_> {
    fn all(answer: &ChanceSolution) -> Vec<JsonMove<'_>> {
        let mut chances = answer.chances_of_moves.iter().copied().map(JsonChances::from);
        let moves = answer.solution.moves.iter();
        moves
            .map(|MoveValue { name, value, plies }| JsonMove {
                name,
                value: value.to_string(),
                plies: *plies,
                chances: chances.next(),
            })
            .collect()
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
    ensure!(
        !game.rules().has_secrets(),
        "solving does not apply to a game with hidden marks or other secrets, where the best play is a mixture of \
         moves; try `noughts analyze`"
    );
    let Some(seat) = game.status().turn() else {
        return refuse_with_no_mover(game, args.json, json!({ "value": "unknown", "best": null }));
    };
    game.require_listable()?;
    let legal_count = game.moves().len();
    let side = game.side(seat);

    let budget = args.budget();
    let (answer, elapsed) = with_progress(&budget, || {
        let started = Instant::now();
        Ok((computer.solve_with_chances(game, args.all, &budget)?, started.elapsed()))
    })?;

    let solution = &answer.solution;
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
            chances: answer.chances.map(JsonChances::from),
            seconds: elapsed.as_secs_f64(),
            moves: args.all.then(|| JsonMove::all(&answer)),
            more: is_cut_short,
        };
        say!("{}", serde_json::to_string(&reply)?);
    } else {
        say!("{}", headline(&answer, game, &side, elapsed));
        crate::output::write(format_args!("{}", table_of(&answer)));
    }
    Ok(Answer::Yes)
}

fn headline(answer: &ChanceSolution, game: &Game<AnyRules>, side: &str, elapsed: Duration) -> String {
    let best = answer.solution.best.as_deref().unwrap_or_default();
    let (whose, advice) = match game.is_roll_next() {
        true => (format!("{side}, before the roll"), String::new()),
        false => (format!("{side}, who is to move"), format!(" A best move is {best}.")),
    };
    match (answer.solution.value, answer.chances) {
        (Value::Unknown, Some(chances)) => {
            format!("It depends on the rolls. For {whose}: {}.{advice}", chances.in_words())
        }
        (Value::Unknown, None) => format!("unknown: {}", why_unknown(answer.unsolved, elapsed)),
        (value, _) => format!("{value} for {whose}.{advice}"),
    }
}

fn why_unknown(unsolved: Option<Unsolved>, elapsed: Duration) -> String {
    const NEED: &str = "exact chances need every position of the game";
    match unsolved {
        None => format!("nothing was proved in {elapsed:.1?}. More --time or --memory may help."),
        Some(Unsolved::OutOfTime) => {
            format!("{NEED}, and {elapsed:.1?} was too short. More --time may help.")
        }
        Some(Unsolved::OutOfMemory) => {
            format!("{NEED}, and they do not fit. Try more --memory, a later position, or `noughts analyze`.")
        }
        Some(Unsolved::Repeats) => {
            "the chances depend on play that goes round with no roll. Try `noughts analyze`.".into()
        }
        Some(_) => format!("{NEED}, and there is no end to them. Try `noughts analyze`."),
    }
}

/// A line for each move, with its value.
fn table_of(answer: &ChanceSolution) -> String {
    let moves = &answer.solution.moves;
    let width = moves.iter().map(|each| each.name.len()).max().unwrap_or(0);
    let mut table = String::new();
    for (index, MoveValue { name, value, plies }) in moves.iter().enumerate() {
        let worth = match (value, plies, answer.chances_of_moves.get(index)) {
            (Value::Unknown, _, Some(chances)) => chances.in_words(),
            (_, Some(plies), _) => format!("{value} in {plies}"),
            _ => value.to_string(),
        };
        table += &format!("  {name:width$}  {worth}\n");
    }
    table
}
