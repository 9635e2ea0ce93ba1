use std::time::{Duration, Instant};

use anyhow::ensure;
use noughts_core::Rules;
use noughts_core::text::counted;
use noughts_search::{Budget, MoveValue, Solution, Value};
use serde::Serialize;
use serde_json::json;

use super::referee::Judgement;
use crate::flags::{PositionArgs, parse_time};
use crate::job::with_progress;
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
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    value: String,
    best: Option<String>,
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
    let game = match args.position.play(&args.position.variant.load(context)?)? {
        (_, Some(refusal)) => return Judgement::refused(refusal).print(args.json),
        (game, None) => game,
    };
    let seats = game.rules().seats();
    ensure!(
        seats == 2,
        "solving does not apply to {}, where the result depends on who helps whom; try `noughts analyze`",
        counted(seats, "player")
    );
    let Some(seat) = game.status().turn() else {
        let reason = format!("The game is over. {}", game.verdict()?);
        say!(
            "{}",
            if args.json {
                json!({ "value": "unknown", "best": null, "reason": reason }).to_string()
            } else {
                reason
            }
        );
        return Ok(Answer::No);
    };
    game.require_listable()?;
    let legal_count = game.moves().len();
    let (side, all, started) = (game.side(seat), args.all, Instant::now());
    let budget =
        Budget { memory: (args.memory as usize).saturating_mul(1_000_000), ..Budget::timed(args.time) };
    let Solution { value, best, moves } = with_progress(budget, move |budget| match all {
        true => noughts_search::solve_all(&game, budget),
        false => noughts_search::solve(&game, budget),
    })?;

    let more = args.all && moves.len() < legal_count;
    if more {
        let named = moves.len();
        warn!(
            "warning: there was time to name only {named} of the {legal_count} moves; give a longer --time"
        );
    }
    if args.json {
        let moves = args.all.then(|| moves.iter().map(JsonMove::of).collect());
        let seconds = started.elapsed().as_secs_f64();
        say!("{}", serde_json::to_string(&Json { value: value.to_string(), best, seconds, moves, more })?);
        return Ok(Answer::Yes);
    }
    match (value, best) {
        (Value::Unknown, _) => {
            say!(
                "unknown: nothing was proved in {:.1?}. More --time or --memory may help.",
                started.elapsed()
            )
        }
        (_, best) => say!("{value} for {side}, who is to move. A best move is {}.", best.unwrap_or_default()),
    }
    let width = moves.iter().map(|each| each.name.len()).max().unwrap_or(0);
    let line = |MoveValue { name, value, plies }| {
        format!("  {name:width$}  {value}{}\n", plies.map(|plies| format!(" in {plies}")).unwrap_or_default())
    };
    crate::output::write(format_args!("{}", moves.into_iter().map(line).collect::<String>()));
    Ok(Answer::Yes)
}
