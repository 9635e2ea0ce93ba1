//! From a file, or from moves typed in place of one, to a game.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, bail, ensure};
use noughts_core::MoveError;
use noughts_core::text::{clean, counted, list};
use noughts_host::{Collection, Contents, Import, LARGEST_FILE, Record, RefusedMove, Sitting, read_limited};

use super::Args;
use crate::Context;
use crate::commands::resume::saved_games;

/// A game from a file, as far as it could be read and played.
pub(super) struct Opened {
    pub(super) path: PathBuf,
    pub(super) sitting: Sitting,
    pub(super) refusal: Option<RefusedMove>,
    pub(super) damage: Option<String>,
    /// The result according to another program.
    pub(super) result: Option<String>,
}

pub(super) fn open(args: &Args, context: &Context) -> anyhow::Result<Opened> {
    let latest = || Some(saved_games(context).into_iter().next()?.path);
    let path = args
        .file
        .clone()
        .or_else(latest)
        .context("there are no saved games yet; name a file, or play one")?;
    let name = path.display().to_string();
    let wanted = args.game.map_or(1, usize::from);
    let contents = match typed_moves(&name, wanted).filter(|_| !path.exists()) {
        Some(typed) => typed,
        None => Contents::read(&name, &read_limited(&path, LARGEST_FILE)?, wanted)?,
    };
    match contents {
        Contents::Saved(record, damage) => open_saved(path, &record, damage, args, context),
        Contents::Imported(games) => open_imported(path, &games, args, context),
    }
}

/// The argument itself as a game, if it looks more like that than like a missing file, as `game1` or `h8.txt` would.
fn typed_moves(argument: &str, wanted: usize) -> Option<Contents> {
    let Ok(Contents::Imported(games)) = Contents::read("the moves", argument.as_bytes(), wanted) else {
        return None;
    };
    let is_digits = argument.len() > 1 && argument.bytes().all(|byte| byte.is_ascii_digit());
    let is_numbered = argument.contains(". ");
    let has_moves = games.first[0].moves.len() > 1 && (is_numbered || !argument.contains('.'));
    (has_moves || is_digits).then_some(Contents::Imported(games))
}

fn open_saved(
    path: PathBuf,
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
    crate::output::warn_of(variant.notices());
    let (sitting, error) = Sitting::from_record(Arc::new(variant), record)?;
    let played = sitting.game().history().len();
    let refusal = match error {
        None => None,
        Some(MoveError::Fault(fault)) => bail!(fault),
        Some(MoveError::Illegal(reason)) => {
            Some(RefusedMove { index: played + 1, text: clean(&record.moves[played].0), reason })
        }
    };
    Ok(Opened { path, sitting, refusal, damage: damage.map(|damage| damage.to_string()), result: None })
}

fn open_imported(
    path: PathBuf,
    games: &Collection,
    args: &Args,
    context: &Context,
) -> anyhow::Result<Opened> {
    if args.game.is_none() && games.count > 1 {
        print_contents(games);
    }
    let game = games.wanted().with_context(|| match &games.damage {
        None => format!("this file holds only {}", counted(games.count, "game")),
        Some(damage) => format!("only {} could be read, since {damage}", counted(games.count, "game")),
    })?;
    let how = Import {
        variant: args.variant.as_deref(),
        may_name_paths: true,
        assignments: &args.set.assignments,
        columns: args.columns.columns,
    };
    let imported = game.import(&context.library, how)?;
    crate::output::warn_of(imported.sitting.variant().notices());
    if imported.is_stand_in {
        warn!("note: --variant chooses other rules");
    }
    crate::output::note_reading(imported.doubt_about_columns.as_deref(), &imported.notices);
    let damage = game.damage.as_ref().or(games.damage.as_ref()).map(ToString::to_string);
    Ok(Opened { path, sitting: imported.sitting, refusal: imported.refusal, damage, result: imported.result })
}

fn print_contents(games: &Collection) {
    warn!(
        "This file holds {}. The first is shown; choose another with --game.",
        counted(games.count, "game")
    );
    for (game, number) in games.first.iter().zip(1..) {
        let length = counted(game.moves.len(), "move");
        if game.names.iter().all(String::is_empty) {
            // The lines of a library begin alike, and differ in their ends.
            let end = game.moves[game.moves.len().saturating_sub(3)..].iter().map(|(name, _)| name.as_str());
            warn!("{number:>4}. {length}, ending {}", Vec::from_iter(end).join(" "));
        } else {
            let names = game.names.iter().map(|name| if name.is_empty() { "someone" } else { name });
            warn!("{number:>4}. {}, {length}", list(names, "against"));
        }
    }
    if games.count > games.first.len() {
        warn!("      and {} more", games.count - games.first.len());
    }
}
