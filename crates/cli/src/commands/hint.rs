use noughts_core::Level;
use serde_json::json;

use super::referee::Judgement;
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
    let game = match args.position.play(&args.position.variant.load(context)?)? {
        (_, Some(refusal)) => return Judgement::refused(refusal).print(args.json),
        (game, None) => game,
    };
    let hint = noughts_search::hint(&game, args.level, &args.thinking.budget(), args.thinking.seed())?;
    let (name, reason) = match hint {
        Some(hint) => (Some(hint.name), hint.reason),
        None => (None, format!("The game is over. {}", game.verdict()?)),
    };
    match &name {
        _ if args.json => say!("{}", json!({ "move": name, "reason": reason })),
        Some(name) => say!("{name}: {reason}"),
        None => say!("{reason}"),
    }
    Ok(if name.is_some() { Answer::Yes } else { Answer::No })
}
