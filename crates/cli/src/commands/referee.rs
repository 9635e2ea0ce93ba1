use anyhow::{Context as _, bail};
use noughts_core::grid::SetupError;
use noughts_core::text::excerpt;
use noughts_core::{Fault, Game, Mark, Rules, Seat, Series, Status};
use noughts_host::{AnyRules, Variant};
use serde::Serialize;

use crate::drawing::draw_game;
use crate::flags::{PositionArgs, Refusal};
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts referee classic --moves \"a1 b2 a2\"\n  noughts referee classic --board \"XO./.X./..O\" --first O")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The position as rows, top row first, as in "XO./.X./..O"
    #[arg(long, conflicts_with = "moves", allow_hyphen_values = true)]
    board: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The referee's answer, in the shape of its JSON.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Judgement {
    Legal { status: &'static str, turn: Option<Seat>, winners: Vec<Seat>, legal: Vec<String>, reason: String },
    Illegal {
        status: &'static str,
        index: usize,
        #[serde(rename = "move")]
        text: String,
        reason: String,
    },
    Impossible { status: &'static str, reason: String },
}

impl Judgement {
    pub(crate) fn of(game: &Game<AnyRules>) -> Result<Judgement, Fault> {
        let status = game.status();
        Ok(Judgement::Legal {
            status: status.winners().map_or("playing", |winners| if winners.is_empty() { "draw" } else { "won" }),
            turn: status.turn(),
            winners: status.winners().unwrap_or_default().iter().collect(),
            legal: game.offers()?.into_iter().map(|offer| offer.name).collect(),
            reason: game.verdict()?,
        })
    }

    pub(crate) fn refused(Refusal { index, text, reason }: Refusal) -> Judgement {
        Judgement::Illegal { status: "illegal", index, text, reason }
    }

    fn add(mut self, remarks: impl IntoIterator<Item = String>) -> Judgement {
        let (Judgement::Legal { reason, .. } | Judgement::Illegal { reason, .. } | Judgement::Impossible { reason, .. }) = &mut self;
        for remark in remarks {
            if !reason.contains(&remark) {
                *reason += &format!(" {remark}");
            }
        }
        self
    }

    /// Prints the judgement, and says whether all was legal.
    pub(crate) fn print(&self, json: bool) -> anyhow::Result<Answer> {
        match self {
            _ if json => say!("{}", serde_json::to_string(self)?),
            Judgement::Legal { reason, .. } => say!("{reason}"),
            Judgement::Illegal { index, text, reason, .. } => say!("Move {index}, {}, is not allowed. {reason}", excerpt(text)),
            Judgement::Impossible { reason, .. } => say!("This position is impossible. {reason}"),
        }
        Ok(if let Judgement::Legal { .. } = self { Answer::Yes } else { Answer::No })
    }
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<Answer> {
    let variant = args.position.variant.load(context)?;
    let (game, judgement) = match &args.board {
        Some(rows) => judge_rows(&variant, rows, args.position.first)?,
        None => match args.position.play(&variant)? {
            (game, Some(refusal)) => (Some(game), Judgement::refused(refusal)),
            (game, None) => {
                let judgement = Judgement::of(&game)?.add(remarks(&variant, &game));
                (Some(game), judgement)
            }
        },
    };
    if let Some(game) = game.filter(|_| !args.json) {
        say!("{}", draw_game(&game)?);
    }
    judgement.print(args.json)
}

/// What else people argue about: a row that did not count, and who starts next.
fn remarks(variant: &Variant, game: &Game<AnyRules>) -> Vec<String> {
    let near_miss = game.rules().as_grid(game.position()).and_then(|(grid, position)| grid.near_miss(position, None));
    let next = game.status().winners().map(|winners| {
        let starter = Series::new(game.rules().seats(), 0).after(winners, variant.series_rules()).starter;
        format!("{} starts the next game.", game.side(Seat::from_index(starter)))
    });
    near_miss.into_iter().chain(next).collect()
}

/// Without `first`, any mark may have started, so there may be several readings.
fn judge_rows(variant: &Variant, rows: &str, first: Option<Mark>) -> anyhow::Result<(Option<Game<AnyRules>>, Judgement)> {
    let (mut readings, mut objection) = (Vec::new(), None);
    let openers = first.map_or_else(|| Mark::ALL[..variant.rules().seats()].into(), |first| vec![first]);
    for &opener in &openers {
        let rules = variant.rules_opened_by(opener)?;
        let grid = rules.grid().context("a plugin's positions cannot be typed as rows; give --moves instead")?;
        match grid.positions_from_rows(rows) {
            Ok(positions) => {
                let game = |position: noughts_core::grid::Position| Game::from_position(rules.clone(), variant.draw_rules(), position.into());
                readings.extend(positions.into_iter().map(|position| (opener, game(position))));
            }
            Err(SetupError::Impossible(reason)) => _ = objection.get_or_insert(reason),
            Err(error) => bail!(error),
        }
    }
    let Some((opener, game)) = readings.first() else {
        return Ok((None, Judgement::Impossible { status: "impossible", reason: objection.unwrap_or_default() }));
    };
    let headline = |game: &Game<AnyRules>| game.headline(|seat| game.side(seat));
    let other = readings.iter().find(|(_, other)| headline(other) != headline(game));
    let doubt = match other {
        Some((other_opener, other)) if other_opener != opener => Some(format!(
            "That is if {opener} started, so the turn is ambiguous: if {other_opener} started, {} Say who started with --first.",
            headline(other)
        )),
        Some((_, other)) => {
            let matter = if let Status::Turn(_) = other.status() { "turn" } else { "result" };
            Some(format!("The {matter} is ambiguous, though: the same marks also fit \"{}\" Give --moves to settle it.", headline(other)))
        }
        None => (*opener != openers[0]).then(|| format!("{opener} must have started.")),
    };
    Ok((Some(game.clone()), Judgement::of(game)?.add(doubt.into_iter().chain(remarks(variant, game)))))
}
