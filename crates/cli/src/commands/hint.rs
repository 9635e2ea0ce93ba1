//! `hint`: a good move, and the reason for it.

use noughts_core::{Game, Level};
use noughts_host::AnyRules;
use noughts_search::Computer;
use serde_json::json;

use super::position::{answer_at, refuse_finished};
use crate::flags::{PositionArgs, ThinkingArgs};
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts hint classic --moves \"a1 b2 a2\"")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// beginner, easy, medium or hard
    #[arg(long, default_value = "hard")]
    level: Level,
    #[command(flatten)]
    thinking: ThinkingArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<Answer> {
    answer_at(&args.position, args.json, context, |variant, game| {
        hint(&context.computer(variant), &game, args)
    })
}

fn hint(computer: &Computer<AnyRules>, game: &Game<AnyRules>, args: &Args) -> anyhow::Result<Answer> {
    let budget = args.thinking.budget();
    let Some(hint) = computer.hint(game, args.level, &budget, args.thinking.seed())? else {
        return refuse_finished(game, args.json, json!({ "move": null }));
    };
    if args.json {
        say!("{}", json!({ "move": hint.name, "reason": hint.reason }));
    } else {
        say!("{}: {}", hint.name, hint.reason);
    }
    Ok(Answer::Yes)
}
