use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, bail, ensure};
use noughts_core::text::{clean, counted, excerpt, list};
use noughts_core::{Fault, Game, MoveError, Rules, Seat};
use noughts_host::{
    AnyRules, GameFile, LARGEST_RECORD, Record, Sitting, Transcript, read_limited, read_move_string,
    write_sgf,
};
use noughts_search::Review;
use serde::Serialize;

use super::referee::Judgement;
use super::show::svg_of_game;
use crate::drawing::draw_game;
use crate::flags::{Refusal, SetArgs, ThinkingArgs};
use crate::output::{self, wrapped};
use crate::{Answer, Context};

const KEYS: &str = "Enter: next move, b: back, a number: that move, e: the end, q: quit";

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts replay\n  noughts replay final.psq --variant renju --numbers --svg final.svg"
)]
pub(crate) struct Args {
    /// A saved game, a .psq or SGF file, or moves such as h8i9j10 [default: the game played last]
    file: Option<PathBuf>,
    /// The rules to judge the moves by [default: the file's own, or gomoku]
    #[arg(long)]
    variant: Option<String>,
    #[command(flatten)]
    set: SetArgs,
    /// Which game of an SGF file that holds several
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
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

/// A game from a file, as far as it could be read and played.
struct Opened {
    sitting: Sitting,
    refusal: Option<Refusal>,
    damage: Option<String>,
    /// The result according to another program.
    result: Option<String>,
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
    let (path, file) = read(args.file.clone(), context)?;
    let Opened { sitting, refusal, damage, result } = match file {
        GameFile::Saved(record, damage) => open_saved(&record, damage, &args, context)?,
        GameFile::Imported(games) => open_imported(&games, &args, context)?,
    };
    crate::output::warn_of(sitting.variant().notices());
    let length = sitting.game().history().len();
    let at = args.at.unwrap_or(length);

    damage.iter().for_each(|damage| warn!("error: {damage}"));
    if let Some(Refusal { index, text, reason }) = &refusal {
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
            export(&write_sgf(&sitting)?, target, &path)?;
        }
        if let Some(target) = &args.svg {
            export(&svg_of_game(&game, args.numbers)?, target, &path)?;
        }
    } else {
        let names = Seat::all(game.rules().seats()).map(|seat| sitting.name(seat));
        say!("{}: {}, {}.", sitting.variant().name(), list(names, "against"), counted(length, "move"));
        let review = context.computer(sitting.variant()).review(sitting.game(), &args.thinking.budget())?;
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

fn read(path: Option<PathBuf>, context: &Context) -> anyhow::Result<(PathBuf, GameFile)> {
    let latest = || Some(super::resume::saved_games(context).into_iter().next()?.path);
    let path = path.or_else(latest).context("there are no saved games yet; name a file, or play one")?;
    let name = path.display().to_string();
    let typed = read_move_string(&name, name.as_bytes()).ok();
    // A lone word such as `game1` is more likely a missing file than a game of one move.
    let file = match typed.filter(|game| game.moves.len() > 1 && !name.contains('.') && !path.exists()) {
        Some(game) => GameFile::Imported(vec![game]),
        None => GameFile::parse(&name, &read_limited(&path, LARGEST_RECORD)?)?,
    };
    Ok((path, file))
}

fn open_saved(
    record: &Record,
    damage: Option<noughts_host::Error>,
    args: &Args,
    context: &Context,
) -> anyhow::Result<Opened> {
    ensure!(args.game.is_none_or(|game| game.get() == 1), "this file holds only one game; leave out --game");
    let variant = match (&args.variant, &args.set.assignments[..]) {
        (Some(variant), assignments) => context.library.load(variant, assignments)?,
        (None, []) => context.library.thaw(&record.rules)?,
        (None, _) => {
            bail!("a saved game keeps its own rules; to judge it by others, give --variant with --set")
        }
    };
    let (sitting, error) = Sitting::from_record(Arc::new(variant), record)?;
    let refusal = refusal(&sitting, error, &record.moves)?;
    Ok(Opened { sitting, refusal, damage: damage.map(|damage| damage.to_string()), result: None })
}

fn open_imported(games: &[Transcript], args: &Args, context: &Context) -> anyhow::Result<Opened> {
    if args.game.is_none() && games.len() > 1 {
        warn!(
            "This file holds {}. The first is shown; choose another with --game.",
            counted(games.len(), "game")
        );
        for (game, number) in games.iter().zip(1..) {
            let names = game.names.iter().map(|name| if name.is_empty() { "someone" } else { name });
            warn!("{number:>4}. {}, {}", list(names, "against"), counted(game.moves.len(), "move"));
        }
    }
    let game = games.get(args.game.map_or(1, usize::from) - 1);
    let game = game.with_context(|| format!("this file holds only {}", counted(games.len(), "game")))?;
    game.notices.iter().filter(|_| args.variant.is_none()).for_each(|notice| warn!("note: {notice}"));
    let (sitting, error) = game.play(&context.library, args.variant.as_deref(), &args.set.assignments)?;
    let refusal = refusal(&sitting, error, &game.moves)?;
    let damage = game.damage.as_ref().map(ToString::to_string);
    Ok(Opened { sitting, refusal, damage, result: game.result.clone() })
}

/// `error` belongs to the first of `moves` that was not played.
fn refusal<T>(
    sitting: &Sitting,
    error: Option<MoveError>,
    moves: &[(String, T)],
) -> Result<Option<Refusal>, Fault> {
    let played = sitting.game().history().len();
    match error {
        None => Ok(None),
        Some(MoveError::Fault(fault)) => Err(fault),
        Some(MoveError::Illegal(reason)) => {
            Ok(Some(Refusal { index: played + 1, text: clean(&moves[played].0), reason }))
        }
    }
}

/// The game after `moves` moves. At its end, that includes any resignation.
fn game_at(sitting: &Sitting, moves: usize) -> Result<Game<AnyRules>, Fault> {
    let game = sitting.game();
    if moves == game.history().len() { Ok(game.clone()) } else { game.rewound(moves) }
}

fn export(text: &str, target: &Path, source: &Path) -> anyhow::Result<()> {
    let is_source =
        target.canonicalize().is_ok_and(|target| source.canonicalize().is_ok_and(|source| source == target));
    ensure!(!is_source, "{} is the game itself; write to another file", target.display());
    crate::files::export(text, target)
}

/// A game with the coach's review, for a person to read.
struct Show<'a> {
    sitting: &'a Sitting,
    movers: Vec<String>,
    review: Review,
    result: Option<String>,
}

impl Show<'_> {
    fn length(&self) -> usize {
        self.sitting.game().history().len()
    }

    /// A move, counted from 1, and what the coach says about it.
    fn one_move(&self, number: usize) {
        let played = &self.sitting.game().history()[number - 1];
        say!("{number:>3}. {} plays {}.", self.movers[number - 1], played.name);
        for note in self.review.notes.iter().filter(|note| note.index + 1 == number) {
            say!("{}", wrapped("     ", &note.text));
        }
    }

    fn position(&self, moves: usize) -> Result<(), Fault> {
        let game = game_at(self.sitting, moves)?;
        say!("\n{}", draw_game(&game)?);
        say!("{}", wrapped("", &game.verdict_by_name(|seat| self.sitting.name(seat))?));
        if moves == self.length() {
            self.result.iter().for_each(|result| say!("The file says that {result}."));
            say!("{}", wrapped("Coach: ", &self.review.summary));
        }
        Ok(())
    }

    fn step_through(&self) -> Result<(), Fault> {
        let input = crate::plain::read_lines();
        let mut at = 0;
        say!("{KEYS}.");
        self.position(at)?;
        loop {
            let is_last = at == self.length();
            output::write(format_args!(
                "[{at}/{}]{} ",
                self.length(),
                if is_last { " Enter to leave:" } else { "" }
            ));
            let Ok(line) = input.recv() else {
                say!();
                return Ok(());
            };
            at = match (line.to_lowercase().as_str(), line.parse::<usize>()) {
                ("q" | "quit", _) => return Ok(()),
                ("", _) if is_last => return Ok(()),
                ("" | "n", _) => at + 1,
                ("b" | "back", _) => at.saturating_sub(1),
                ("e" | "end", _) => self.length(),
                (_, Ok(number)) => number,
                _ => {
                    say!("{KEYS}.");
                    continue;
                }
            }
            .min(self.length());
            if at > 0 {
                say!();
                self.one_move(at);
            }
            self.position(at)?;
        }
    }
}
