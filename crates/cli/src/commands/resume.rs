use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, bail};
use noughts_core::MoveError;
use noughts_core::text::{clean, counted, list};
use noughts_host::{LARGEST_RECORD, Record, SaveFile, SavedGame, Sitting, read_limited, write_atomically};

use super::play::{FrontArgs, continue_sitting};
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts resume\n  noughts resume --list")]
pub(crate) struct Args {
    /// A saved game [default: the unfinished one that was played last]
    file: Option<PathBuf>,
    /// List the saved games, the one played last first
    #[arg(long, conflicts_with = "file")]
    list: bool,
    #[command(flatten)]
    front: FrontArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> anyhow::Result<Answer> {
    if args.list {
        let games = saved_games(context);
        if games.is_empty() {
            warn!("There are no saved games yet.");
        }
        games
            .iter()
            .for_each(|game| say!("{}\n  {}", clean(&game.path.display().to_string()), describe(game)));
        return Ok(Answer::Yes);
    }
    let (path, save) = match args.file {
        Some(path) => {
            let save = claim(&path, context)?;
            let busy =
                || format!("{} is being played in another window; leave that game first", path.display());
            let save = save.with_context(busy)?;
            (path, save)
        }
        None => latest(context)?,
    };
    let sitting = open(&path, &save, context)?;
    if sitting.game().status().turn().is_some() {
        warn!("Carrying on with {}.", path.display());
        return continue_sitting(context, sitting, Some(save), &[], args.front);
    }
    if let Some(result) = sitting.series_result() {
        bail!(
            "there is nothing left to play. {result} See this game with `noughts replay {}`",
            path.display()
        );
    }
    warn!("That game is over, so this is the next one. Score: {}.", sitting.score());
    // `save` lives on, so that no other `resume` starts the same game while this one has no move.
    continue_sitting(context, sitting.next_game()?, None, &[], args.front)
}

/// The saved games, the one played last first.
pub(super) fn saved_games(context: &Context) -> Vec<SavedGame> {
    let (games, errors) = context.library.saved_games();
    errors.iter().for_each(|error| warn!("warning: {error}"));
    games
}

fn describe(SavedGame { record, goes_on, .. }: &SavedGame) -> String {
    let names =
        record.players.iter().map(|player| if player.name.is_empty() { "someone" } else { &player.name });
    let state = match (record.is_over(), goes_on) {
        (false, _) => "unfinished",
        (true, true) => "finished, and its series goes on",
        (true, false) => "finished",
    };
    let (rules, moves) = (&record.rules.name, counted(record.moves.len(), "move"));
    clean(&format!("{rules}, {}: {moves}, {state}", list(names, "and")))
}

/// The last game that goes on and that nobody is playing.
fn latest(context: &Context) -> anyhow::Result<(PathBuf, SaveFile)> {
    let waiting: Vec<SavedGame> = saved_games(context).into_iter().filter(|game| game.goes_on).collect();
    for game in &waiting {
        if let Some(save) = claim(&game.path, context)? {
            return Ok((game.path.clone(), save));
        }
    }
    match waiting[..] {
        [] => bail!("there is no unfinished game; start one with `noughts play`"),
        _ => bail!("every unfinished game is being played in another window; leave one first"),
    }
}

/// Where the rest of the game will be saved, or `None` if someone is playing it.
fn claim(path: &Path, context: &Context) -> anyhow::Result<Option<SaveFile>> {
    SaveFile::reopen(&context.library, path).or_else(|error| {
        if !path.is_file() {
            bail!(error);
        }
        warn!("warning: {error}; the game will be saved in a new file");
        Ok(Some(SaveFile::new(&context.library)))
    })
}

/// As much of the game as can be played through.
fn open(path: &Path, save: &SaveFile, context: &Context) -> anyhow::Result<Sitting> {
    let bytes = read_limited(path, LARGEST_RECORD)?;
    let (record, damage) = Record::parse(&path.display().to_string(), &bytes)?;
    let variant = context.library.thaw(&record.rules)?;
    crate::output::warn_of(variant.notices());
    let (sitting, refusal) = Sitting::from_record(Arc::new(variant), &record)?;
    let problem = match (refusal, damage) {
        (Some(MoveError::Fault(fault)), _) => bail!(fault),
        (Some(reason), _) => format!("move {} is not allowed. {reason}", sitting.game().history().len() + 1),
        (None, Some(damage)) => damage.to_string(),
        (None, None) => return Ok(sitting),
    };
    warn!("warning: {problem}");
    // The next save would write over whatever could not be used.
    if save.path().is_some() {
        let mut copy = path.with_added_extension("damaged");
        while copy.exists() && !std::fs::read(&copy).is_ok_and(|kept| kept == bytes) {
            copy.add_extension("damaged");
        }
        write_atomically(&copy, &bytes)?;
        warn!("The file as it was is kept as {}.", copy.display());
    }
    Ok(sitting)
}
