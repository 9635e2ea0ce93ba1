use noughts_core::listing::Listing;
use noughts_core::text::excerpt;
use noughts_core::{Fault, Game, Mark, Rules, Seat, Series};
use noughts_host::{AnyRules, Followed, RefusedMove, Variant};
use serde::Serialize;

use super::board::{Board, doubt, read_board};
use crate::drawing::draw_game;
use crate::flags::PositionArgs;
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts referee classic --moves \"a1 b2 a2\"\n  noughts referee classic --board \"XO./.X./..O\" --first O"
)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// For a plugin's own tests: have the program on standard input and output answer for that plugin
    #[arg(long, requires = "json")]
    stand_in: bool,
}

/// The referee's answer, in the shape of its JSON.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Judgement {
    Legal {
        status: &'static str,
        turn: Option<Seat>,
        /// A roll is next, and `legal` has its outcomes.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        chance: bool,
        /// Their weights.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        odds: Vec<u32>,
        winners: Vec<Seat>,
        legal: Vec<String>,
        /// There are more legal moves than the limit on listing lets `legal` hold.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        more: bool,
        reason: String,
    },
    Illegal {
        status: &'static str,
        index: usize,
        #[serde(rename = "move")]
        text: String,
        reason: String,
    },
    Impossible {
        status: &'static str,
        reason: String,
    },
}

impl Judgement {
    /// Only JSON lists the legal moves, which can take far longer than judging.
    pub(crate) fn of(game: &Game<AnyRules>, is_json: bool) -> Result<Judgement, Fault> {
        let status = game.status();
        let listing = if is_json { game.listing()? } else { Listing::default() };
        if listing.is_cut_short {
            warn!("warning: {}", crate::output::cut_short(&listing));
        }
        Ok(Judgement::Legal {
            status: status.word(),
            turn: game.chooser(),
            chance: game.is_roll_next(),
            odds: game.odds_of(&listing),
            winners: status.winners().unwrap_or_default().iter().collect(),
            legal: listing.offers.into_iter().map(|offer| offer.name).collect(),
            more: listing.is_cut_short,
            reason: game.verdict()?,
        })
    }

    pub(crate) fn refused(RefusedMove { index, text, reason }: RefusedMove) -> Judgement {
        Judgement::Illegal { status: "illegal", index, text, reason }
    }

    pub(super) fn impossible(reason: String) -> Judgement {
        Judgement::Impossible { status: "impossible", reason }
    }

    fn add(mut self, remarks: impl IntoIterator<Item = String>) -> Judgement {
        let (Judgement::Legal { reason, .. }
        | Judgement::Illegal { reason, .. }
        | Judgement::Impossible { reason, .. }) = &mut self;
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
            Judgement::Illegal { index, text, reason, .. } => {
                say!("Move {index}, {}, is not allowed. {reason}", excerpt(text))
            }
            Judgement::Impossible { reason, .. } => say!("This position is impossible. {reason}"),
        }
        Ok(if let Judgement::Legal { .. } = self { Answer::Yes } else { Answer::No })
    }
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<Answer> {
    let wanted = &args.position.variant;
    let variant = match args.stand_in {
        true => context.library.load_with_stand_in(&wanted.variant, &wanted.set.assignments)?,
        false => wanted.load(context)?,
    };
    let (game, judgement) = match &args.position.start.board {
        Some(rows) => judge_rows(&variant, rows, args.position.first, args.json)?,
        None => match args.position.follow_moves(&variant)? {
            Followed { game, refusal: Some(refusal), .. } => (Some(game), Judgement::refused(refusal)),
            Followed { game, .. } => {
                let judgement = Judgement::of(&game, args.json)?.add(remarks(&variant, &game));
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
    near_miss(game).into_iter().chain(next_starter(variant, game)).collect()
}

fn near_miss(game: &Game<AnyRules>) -> Option<String> {
    let (engine, position) = game.rules().as_engine(game.position())?;
    engine.lines().near_miss(position, None)
}

fn next_starter(variant: &Variant, game: &Game<AnyRules>) -> Option<String> {
    if !variant.has_starter() {
        return None;
    }
    let rules = variant.series_rules();
    let starter = Series::new(game.rules().seats(), 0).after(game.status().winners()?, rules).starter;
    Some(match game.side(Seat::from_index(starter)) {
        side if !rules.keep_marks && side != "X" && side.parse::<Mark>().is_ok() => {
            format!("Whoever played {side} starts the next game, as X.")
        }
        side => format!("{side} starts the next game."),
    })
}

fn judge_rows(
    variant: &Variant,
    rows: &str,
    first: Option<Mark>,
    is_json: bool,
) -> anyhow::Result<(Option<Game<AnyRules>>, Judgement)> {
    let readings = match read_board(variant, rows, first)? {
        Board::Possible(readings) => readings,
        Board::Impossible(reason) => return Ok((None, Judgement::impossible(reason))),
    };
    let game = &readings[0].game;
    let next = next_starter(variant, game);
    let is_certain = readings.iter().all(|other| next_starter(variant, &other.game) == next);
    let next = next.map(|next| {
        if is_certain { next } else { "Who starts the next game depends on who started this one.".into() }
    });
    let remarks = [doubt(&readings, first), near_miss(game), next].into_iter().flatten();
    Ok((Some(game.clone()), Judgement::of(game, is_json)?.add(remarks)))
}
