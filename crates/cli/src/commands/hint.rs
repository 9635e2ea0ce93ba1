//! `hint`: a good move, and the reason for it.

use std::num::NonZeroUsize;

use anyhow::ensure;
use noughts_core::{Game, Level};
use noughts_host::AnyRules;
use noughts_search::Computer;
use noughts_search::lines::{JudgedMove, Wanted};
use serde::Serialize;
use serde_json::json;

use super::position::{answer_at, refuse_with_no_mover};
use crate::flags::{PositionArgs, ThinkingArgs};
use crate::output::wrapped;
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts hint classic --moves \"a1 b2 a2\"\n  noughts hint connect-four --moves 4453 --lines 3"
)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// beginner, easy, medium or hard
    #[arg(long, default_value = "hard")]
    level: Level,
    /// Give the best N moves, each with its value and the moves expected to follow
    #[arg(long, value_name = "N")]
    lines: Option<NonZeroUsize>,
    #[command(flatten)]
    thinking: ThinkingArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(rename = "move")]
    name: &'a str,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<JsonLine<'a>>>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(rename = "move")]
    name: &'a str,
    value: String,
    plies: Option<u32>,
    share: f64,
    /// The share was worked out over every roll.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    exact: bool,
    line: &'a [String],
}

impl JsonLine<'_> {
    fn of(judged: &JudgedMove) -> JsonLine<'_> {
        let JudgedMove { name, value, plies, share, line, .. } = judged;
        JsonLine {
            name,
            value: value.to_string(),
            plies: *plies,
            share: *share,
            exact: judged.is_exact,
            line,
        }
    }
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<Answer> {
    ensure!(
        args.lines.is_none() || args.level == Level::Hard,
        "--lines gives the best moves that the computer can find; leave out --level"
    );
    answer_at(&args.position, args.json, context, |variant, game| {
        hint(&context.computer(variant), &game, args)
    })
}

fn hint(computer: &Computer<AnyRules>, game: &Game<AnyRules>, args: &Args) -> anyhow::Result<Answer> {
    let budget = args.thinking.budget();
    let seed = args.thinking.seed();
    let advice = match args.lines.map(usize::from) {
        None => computer.hint(game, args.level, &budget, seed)?.map(|hint| (hint, None)),
        Some(count) => {
            let comparison =
                computer.compare_moves(game, Wanted { values: count, lines: count }, &budget, seed)?;
            comparison.map(|mut comparison| {
                comparison.moves.truncate(count);
                (comparison.hint, Some(comparison.moves))
            })
        }
    };
    let Some((hint, moves)) = advice else {
        let nothing =
            if args.lines.is_some() { json!({ "move": null, "lines": [] }) } else { json!({ "move": null }) };
        return refuse_with_no_mover(game, args.json, nothing);
    };
    if args.json {
        let lines = moves.as_ref().map(|moves| moves.iter().map(JsonLine::of).collect());
        say!("{}", serde_json::to_string(&Json { name: &hint.name, reason: &hint.reason, lines })?);
    } else {
        say!("{}: {}", hint.name, hint.reason);
        if let (Some(moves), Some(seat)) = (&moves, game.status().turn()) {
            print_lines(moves, &game.side(seat));
        }
    }
    Ok(Answer::Yes)
}

fn print_lines(moves: &[JudgedMove], side: &str) {
    let values = Vec::from_iter(moves.iter().map(JudgedMove::value_in_words));
    let width = values.iter().map(String::len).max().unwrap_or(0);
    say!("\nThe value for {side}, and the play expected:");
    for (judged, value) in moves.iter().zip(values) {
        say!("{}", wrapped(&format!("  {value:width$}  "), &judged.line.join(" ")));
    }
}
