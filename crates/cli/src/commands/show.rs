//! Drawing a position.

use std::collections::BTreeMap;
use std::path::PathBuf;

use noughts_core::{Fault, Game, Seat};
use noughts_host::{AnyRules, move_numbers, svg_of_picture};
use serde::Serialize;

use super::position::answer_at;
use crate::drawing::draw_game;
use crate::flags::PositionArgs;
use crate::output::wrapped;
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts show connect-four --moves \"d d c\"\n  noughts show gomoku --moves \"h8 i9 h9\" --numbers --svg opening.svg"
)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Write an SVG picture; - or no path is standard output
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = "-", group = "form")]
    svg: Option<PathBuf>,
    /// In the SVG picture, give each mark its move's number
    #[arg(long, requires = "form")]
    numbers: bool,
    /// Print JSON, which holds both the text and the SVG
    #[arg(long, group = "form")]
    json: bool,
}

#[derive(Serialize)]
struct Json {
    status: &'static str,
    turn: Option<Seat>,
    winners: Vec<Seat>,
    reason: String,
    text: String,
    svg: String,
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<Answer> {
    answer_at(&args.position, args.json, context, |_, game| {
        if let Some(target) = &args.svg {
            crate::files::export(&svg_of_game(&game, args.numbers)?, target)?;
        } else if args.json {
            let status = game.status();
            let json = Json {
                status: status.word(),
                turn: game.chooser(),
                winners: status.winners().unwrap_or_default().iter().collect(),
                reason: game.verdict()?,
                text: draw_game(&game)?,
                svg: svg_of_game(&game, args.numbers)?,
            };
            say!("{}", serde_json::to_string(&json)?);
        } else {
            say!("{}\n{}", draw_game(&game)?, wrapped("", &game.verdict()?));
        }
        Ok(Answer::Yes)
    })
}

/// The text of an SVG file of the game's position.
pub(super) fn svg_of_game(game: &Game<AnyRules>, has_numbers: bool) -> Result<String, Fault> {
    let labels = if has_numbers { move_numbers(game)? } else { BTreeMap::new() };
    let picture = game.picture()?;
    Ok(svg_of_picture(&picture, &picture.by_place(&labels)) + "\n")
}
