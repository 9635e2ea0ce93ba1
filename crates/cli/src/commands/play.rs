use std::io::IsTerminal;
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use fastrand::Rng;
use noughts_core::text::{counted, excerpt};
use noughts_core::{Level, Mark, Rules};
use noughts_host::{Player, SaveFile, Sitting};

use crate::flags::SetArgs;
use crate::session::{Options, Session};
use crate::{Answer, Context};

/// The game that is played, offered and extended when none is named.
pub(crate) const DEFAULT_VARIANT: &str = "classic";

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts play gomoku --players human:Ada,cpu:medium --games 3 --first toss"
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
        let is_named = |seat| seat == 0 || seat < args.names.len();
        players =
            (0..seats).map(|seat| if is_named(seat) { person("") } else { computer(Level::Easy) }).collect();
    }
    let (name, count) = (variant.name(), counted(seats, "player"));
    ensure!(
        players.len() == seats && args.names.len() <= seats,
        "{name} is for {count}; list that many with --players"
    );
    tell_computers_apart(&mut players);
    players.iter_mut().zip(&args.names).for_each(|(player, name)| player.name = name.trim().into());

    let mut coin = Rng::with_seed(args.front.options.thinking.seed());
    let x = args.x.map_or(Ok(0), |who| find_player(&who, &players, &mut coin))?;
    let by_mark = |who: &str| who.parse::<Mark>().ok().map(Mark::index).filter(|&index| index < seats);
    let starter = match &args.first {
        None => 0,
        Some(who) => by_mark(who).map_or_else(
            || find_player(who, &players, &mut coin).map(|index| (index + seats - x) % seats),
            Ok,
        )?,
    };
    players.rotate_left(x);
    continue_sitting(context, Sitting::new(variant, players, starter, args.games)?, None, args.front)
}

/// Hands a new or resumed game to a front end. `save` is the file that a resumed one came from.
pub(crate) fn continue_sitting(
    context: &Context,
    sitting: Sitting,
    save: Option<SaveFile>,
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
    let games = sitting.games();
    let session = Session::new(context, sitting, save, front.options);
    if front.plain || !has_screen() {
        crate::plain::play(session, games)?
    } else {
        crate::tui::play(context, session)?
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

fn tell_computers_apart(players: &mut [Player]) {
    if players.iter().filter(|player| player.level.is_some()).count() > 1 {
        let computers = players.iter_mut().filter(|player| player.level.is_some());
        computers.zip('A'..).for_each(|(player, letter)| player.name += &format!(" {letter}"));
    }
}

fn parse_player(text: &str) -> Result<Player, String> {
    let (kind, detail) = text.split_once(':').map_or((text, None), |(kind, detail)| (kind, Some(detail)));
    match kind.trim().to_lowercase().as_str() {
        "human" => Ok(person(detail.unwrap_or_default())),
        "cpu" => Ok(computer(detail.map_or(Ok(Level::Easy), str::parse)?)),
        _ => Err("a player is human, human:NAME, cpu or cpu:LEVEL".into()),
    }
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
