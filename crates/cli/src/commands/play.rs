use std::io::IsTerminal;
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use fastrand::Rng;
use noughts_core::text::{counted, excerpt};
use noughts_core::{Level, Mark, Rules};
use noughts_host::{Player, SaveFile, Sitting, Start};
use serde_json::Value;

use super::board::{Board, Reading, likeliest, note_on_likeliest, read_board};
use super::position::refuse_with_no_mover;
use super::referee::Judgement;
use crate::flags::{SetArgs, StartArgs};
use crate::output::notes_on_reading;
use crate::session::{DEFAULT_VARIANT, Options, Session};
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts play gomoku --players human:Ada,cpu:medium --games 3 --first toss\n  noughts play connect-four --moves 4453"
)]
pub(crate) struct Args {
    /// A name, an alias, or the path of a .toml or .wasm file
    #[arg(default_value = DEFAULT_VARIANT)]
    variant: String,
    #[command(flatten)]
    set: SetArgs,
    /// Who plays X, then O: human, human:NAME, cpu or cpu:LEVEL [default: human,cpu:easy]
    #[arg(long, value_delimiter = ',', value_parser = parse_player)]
    players: Vec<Player>,
    /// The players' names, in the same order
    #[arg(long, value_delimiter = ',')]
    names: Vec<String>,
    /// Who is X: a name, a place in --players, or "toss"
    #[arg(long, value_name = "WHO")]
    x: Option<String>,
    /// Who starts: a mark, a name, a place in --players, or "toss"
    #[arg(long, value_name = "WHO")]
    first: Option<String>,
    /// Play a series of this many games
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    front: FrontArgs,
}

/// Which front end to use, and how.
#[derive(clap::Args)]
pub(crate) struct FrontArgs {
    /// Play line by line, as is done without a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(args: Args, context: &Context) -> anyhow::Result<Answer> {
    let variant = Arc::new(args.set.load(&args.variant, context)?);
    let seats = variant.rules().seats();
    let mut players = args.players;
    if players.is_empty() {
        players = default_players(seats, args.names.len());
    }
    ensure!(
        players.len() == seats && args.names.len() <= seats,
        "{} is for {}; list that many with --players",
        variant.name(),
        counted(seats, "player")
    );
    // Computers get their letters now, so that --x and --first can name one.
    let as_listed = players.clone();
    for (index, player) in players.iter_mut().enumerate() {
        if let Some(name) = args.names.get(index) {
            player.name = name.trim().into();
        } else if player.level.is_some() {
            player.name = Player::distinct_name(&as_listed, index);
        }
    }

    let mut coin = Rng::with_seed(args.front.options.thinking.seed());
    let x = match &args.x {
        Some(who) => find_player(who, &players, &mut coin)?,
        None => 0,
    };
    let starter = args.first.as_ref().map(|who| find_starter(who, &players, x, &mut coin)).transpose()?;
    players.rotate_left(x);
    let seat = |starter| Sitting::new(variant.clone(), players.clone(), starter, args.games);
    let mut sitting = seat(starter.unwrap_or(0))?;

    let mut printed_notes = Vec::new();
    if let Some(rows) = &args.start.board {
        // Unless someone has been told to start, the rows say who did.
        let is_opener_free = starter.is_none() && variant.series_rules().keep_marks;
        let first = (!is_opener_free).then(|| sitting.first_mark());
        let Reading { opener, game } = match read_board(&variant, rows, first)? {
            Board::Possible(readings) => {
                printed_notes.extend(note_on_likeliest(&readings, first));
                likeliest(readings, first)
            }
            Board::Impossible(reason) => return Judgement::impossible(reason).print(false),
        };
        let Some(turn) = game.status().turn() else { return refuse_with_no_mover(&game, false, Value::Null) };
        if is_opener_free {
            sitting = seat(opener.index())?;
        }
        sitting.start_from(game, Some(Start::Rows { board: rows.clone(), turn }));
    } else if args.start.moves.is_some() {
        let followed =
            args.start.follow_moves(&variant, sitting.first_mark(), args.front.options.columns.columns)?;
        if let Some(refusal) = followed.refusal {
            return Judgement::refused(refusal).print(false);
        } else if followed.game.status().turn().is_none() {
            return refuse_with_no_mover(&followed.game, false, Value::Null);
        }
        printed_notes = notes_on_reading(followed.doubt_about_columns.as_deref(), &followed.notices);
        sitting.start_from(followed.game, None);
    }
    continue_sitting(context, sitting, None, &printed_notes, args.front)
}

/// Hands a new or resumed game to a front end. `save` is the file that a resumed one came from.
/// The full screen hides what has been printed, so it repeats `printed_notes`.
pub(crate) fn continue_sitting(
    context: &Context,
    sitting: Sitting,
    save: Option<SaveFile>,
    printed_notes: &[String],
    front: FrontArgs,
) -> anyhow::Result<Answer> {
    if front.options.count
        && sitting.players().iter().any(|player| player.name.is_empty() || player.level.is_some())
    {
        warn!(
            "warning: standings count only games in which everyone is a named person, as in --players human:Ada,human:Ben"
        );
    }
    if sitting.players().iter().any(|player| player.level.is_some()) {
        let listable = sitting.game().require_listable();
        listable.map_err(|refusal| anyhow::anyhow!("{refusal}, or play with --players human,human"))?;
    }
    let mut session = Session::new(context, sitting, save, front.options)?;
    if front.plain || !has_screen() {
        crate::plain::play(session)?
    } else {
        printed_notes.iter().for_each(|note| session.add_warning(note));
        crate::tui::play(session)?
    }
    Ok(Answer::Yes)
}

/// Whether there is a terminal that a full-screen front end can use.
pub(crate) fn has_screen() -> bool {
    std::io::stdin().is_terminal()
        && std::io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn person(name: &str) -> Player {
    Player { name: name.trim().into(), level: None }
}

fn computer(level: Level) -> Player {
    Player { name: "Computer".into(), level: Some(level) }
}

/// A person for each name, or one if there is no name, against the computer.
fn default_players(seats: usize, names: usize) -> Vec<Player> {
    let people = names.max(1);
    (0..seats).map(|index| if index < people { person("") } else { computer(Level::Easy) }).collect()
}

fn parse_player(text: &str) -> Result<Player, String> {
    let (kind, detail) = text.split_once(':').map_or((text, None), |(kind, detail)| (kind, Some(detail)));
    match kind.trim().to_lowercase().as_str() {
        "human" => Ok(person(detail.unwrap_or_default())),
        "cpu" => Ok(computer(detail.map_or(Ok(Level::Easy), str::parse)?)),
        _ => Err("a player is human, human:NAME, cpu or cpu:LEVEL".into()),
    }
}

/// The starter's number in the order of marks, where `players[x]` is X.
fn find_starter(who: &str, players: &[Player], x: usize, coin: &mut Rng) -> anyhow::Result<usize> {
    let seats = players.len();
    if let Ok(mark) = who.parse::<Mark>()
        && mark.index() < seats
    {
        return Ok(mark.index());
    }
    let listed = find_player(who, players, coin)?;
    Ok((listed + seats - x) % seats)
}

fn find_player(who: &str, players: &[Player], coin: &mut Rng) -> anyhow::Result<usize> {
    let by_name = players.iter().position(|player| player.name.to_lowercase() == who.to_lowercase());
    let by_place =
        who.parse::<usize>().ok().filter(|place| (1..=players.len()).contains(place)).map(|place| place - 1);
    let by_toss = || who.eq_ignore_ascii_case("toss").then(|| coin.usize(..players.len()));
    by_name.or(by_place).or_else(by_toss).with_context(|| {
        format!(
            "no player is called `{}`; give a name, a number from 1 to {}, or \"toss\"",
            excerpt(who),
            players.len()
        )
    })
}
