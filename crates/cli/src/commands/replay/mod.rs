//! `replay`: a game from a file, with the coach's review.

mod opening;
mod show;

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use noughts_core::text::{counted, excerpt, list};
use noughts_core::{Rules, Seat};
use noughts_host::{RefusedMove, export_sgf};
use serde::Serialize;

use self::opening::Opened;
use self::show::{Show, game_at};
use super::referee::Judgement;
use super::show::svg_of_game;
use crate::flags::{ColumnArgs, SetArgs, ThinkingArgs};
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts replay\n  noughts replay final.psq --variant renju --numbers --svg final.svg"
)]
pub(crate) struct Args {
    /// A saved game, another program's file, or moves such as h8i9j10 [default: the game played last]
    file: Option<PathBuf>,
    /// The rules to judge the moves by [default: the file's own, or gomoku]
    #[arg(long)]
    variant: Option<String>,
    #[command(flatten)]
    set: SetArgs,
    /// Which game of a file that holds several
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    #[command(flatten)]
    columns: ColumnArgs,
    /// Stop after this many moves
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Write a picture of the position; - is standard output
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// In the picture, give each mark its move's number
    #[arg(long, requires = "svg")]
    numbers: bool,
    /// Write the game as SGF; - is standard output
    #[arg(long, value_name = "PATH", conflicts_with = "at")]
    sgf: Option<PathBuf>,
    /// Print JSON
    #[arg(long, conflicts_with_all = ["svg", "sgf"])]
    json: bool,
    #[command(flatten)]
    thinking: ThinkingArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    judgement: Judgement,
    moves: Vec<&'a str>,
    variant: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    damage: Option<&'a str>,
}

pub(crate) fn run(args: Args, context: &Context) -> anyhow::Result<Answer> {
    let Opened { path, sitting, refusal, damage, result } = opening::open(&args, context)?;
    let length = sitting.game().history().len();
    let at = args.at.unwrap_or(length);

    damage.iter().for_each(|damage| warn!("error: {damage}"));
    if let Some(RefusedMove { index, text, reason }) = &refusal {
        warn!("error: move {index} of {}, {}, is not allowed. {reason}", path.display(), excerpt(text));
    }
    ensure!(
        at <= length,
        "this game has only {}; give --at a number from 0 to {length}",
        counted(length, "move")
    );
    let answer = if refusal.is_some() || damage.is_some() { Answer::No } else { Answer::Yes };
    let game = game_at(&sitting, at)?;
    let result = result.filter(|_| at == length);

    if args.json {
        let judgement = match refusal.filter(|_| args.at.is_none()) {
            Some(refusal) => Judgement::refused(refusal),
            None => Judgement::of(&game, true)?,
        };
        let moves = game.history().iter().map(|played| played.name.as_str()).collect();
        let json =
            Json { judgement, moves, variant: sitting.variant().name(), result, damage: damage.as_deref() };
        say!("{}", serde_json::to_string(&json)?);
    } else if args.svg.is_some() || args.sgf.is_some() {
        if let Some(target) = &args.sgf {
            let (text, loss) = export_sgf(&sitting, &context.library)?;
            export(&text, target, &path)?;
            crate::output::warn_of(loss.as_slice());
        }
        if let Some(target) = &args.svg {
            export(&svg_of_game(&game, args.numbers)?, target, &path)?;
        }
    } else {
        let names = Seat::all(game.rules().seats()).map(|seat| sitting.name(seat));
        say!("{}: {}, {}.", sitting.variant().name(), list(names, "against"), counted(length, "move"));
        let review =
            context.computer(sitting.variant()).survey(sitting.game(), &args.thinking.budget())?.review;
        let show = Show { sitting: &sitting, movers: sitting.names_of_movers()?, review, result };
        if args.at.is_none() && std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
            show.step_through()?;
        } else {
            (1..=at).for_each(|number| show.one_move(number));
            show.position(at)?;
        }
    }
    Ok(answer)
}

fn export(text: &str, target: &Path, source: &Path) -> anyhow::Result<()> {
    let is_source =
        target.canonicalize().is_ok_and(|target| source.canonicalize().is_ok_and(|source| source == target));
    ensure!(!is_source, "{} is the game itself; write to another file", target.display());
    crate::files::export(text, target)
}
