//! Telling which format a file of games is in.

use super::collection::Collection;
use super::move_string::read_move_string;
use super::psq::{self, read_psq};
use super::text::Text;
use super::transcript::Transcript;
use super::{renlib, rif, sgf, sgf_syntax, tagged};
use crate::error::{Diagnostic, Error};
use crate::files::require_size;
use crate::saves::{BANNER, LARGEST_RECORD, Record};

/// The largest file of any format, in bytes. Only a database or a library may be larger than [`LARGEST_RECORD`].
pub const LARGEST_FILE: usize = 128 << 20;

/// A database's first tag is within so many bytes.
const DATABASE_START: usize = 64 << 10;

/// What a file of games holds.
#[derive(Clone, Debug)]
pub enum GameFile {
    /// A game that noughts saved, and the damage to it, if any.
    Saved(Box<Record>, Option<Error>),
    /// One or more games from another program.
    Imported(Vec<Transcript>),
}

impl GameFile {
    /// Reads the file called `name`. Its content decides the format, or failing that its name.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<GameFile, Error> {
        Ok(match read(name, bytes, Collection::keeping_all())? {
            Contents::Saved(record, damage) => GameFile::Saved(record, damage),
            Contents::Imported(games) => GameFile::Imported(games.into_all(name)?),
        })
    }
}

/// As [`GameFile`], for a file of any number of games, of which one is wanted.
#[derive(Clone, Debug)]
pub enum Contents {
    /// A game that noughts saved, and the damage to it, if any.
    Saved(Box<Record>, Option<Error>),
    /// At least one game from another program.
    Imported(Box<Collection>),
}

impl Contents {
    /// `wanted` counts from 1.
    pub fn read(name: &str, bytes: &[u8], wanted: usize) -> Result<Contents, Error> {
        read(name, bytes, Collection::keeping(wanted))
    }
}

fn read(name: &str, bytes: &[u8], mut games: Collection) -> Result<Contents, Error> {
    require_size(name, bytes.len(), LARGEST_FILE)?;
    let is_named = |extension: &str| name.to_ascii_lowercase().ends_with(extension);
    let empty = || Diagnostic::new(format!("{name} is empty"), "use another copy of the file");
    if bytes.is_empty() {
        return Err(empty().into());
    } else if renlib::is_library(bytes) {
        renlib::read_library(name, bytes, &mut games)?;
        return Ok(Contents::Imported(games.into()));
    } else if is_named(".pos") && renlib::is_position(bytes) {
        games.add(|| renlib::read_position(name, bytes));
        return Ok(Contents::Imported(games.into()));
    }

    let text = Text::of_any_size(name, bytes);
    let content = text.content().trim_start();
    if is_database(content) {
        rif::read(&text, &mut games)?;
        return Ok(Contents::Imported(games.into()));
    }
    require_size(name, bytes.len(), LARGEST_RECORD)?;
    let is_ours = |line: &str| line.starts_with(BANNER) || line.replace(' ', "").starts_with("format=");
    if content.is_empty() {
        return Err(empty().into());
    } else if psq::has_header(content) {
        let game = read_psq(name, bytes)?;
        games.add(|| game);
    } else if !content.starts_with('(') && content.lines().any(is_ours) || is_named(".noughts") {
        return Record::parse(name, bytes).map(|(record, damage)| Contents::Saved(record.into(), damage));
    } else if sgf_syntax::next_game(content, 0).is_some() {
        sgf::read(name, bytes, &mut games)?;
    } else if tagged::is_marked_list(content) {
        tagged::read(&text, &mut games);
    } else if is_named(".sgf") {
        sgf::read(name, bytes, &mut games)?;
    } else if is_named(".psq") {
        let game = read_psq(name, bytes)?;
        games.add(|| game);
    } else if is_named(".pos") && !tagged::is_bare_list(content) {
        games.add(|| renlib::read_position(name, bytes));
    } else {
        read_bare_moves(name, bytes, &text, &mut games)?;
    }
    Ok(Contents::Imported(games.into()))
}

/// A web page with a game of SGF in it begins with a tag too.
fn is_database(content: &str) -> bool {
    let start = content[..content.floor_char_boundary(DATABASE_START)].to_ascii_lowercase();
    start.starts_with('<') && ["<database", "<game"].iter().any(|tag| start.contains(tag))
}

fn read_bare_moves(name: &str, bytes: &[u8], text: &Text, games: &mut Collection) -> Result<(), Error> {
    match read_move_string(name, bytes) {
        Ok(game) if game.damage.is_none() => games.add(|| game),
        _ if tagged::is_bare_list(text.content()) => tagged::read(text, games),
        Ok(damaged) => games.add(|| damaged),
        Err(_) => {
            let at = text.content().len() - text.content().trim_start().len();
            let help = "give a saved game, a list of moves, or a .psq, SGF, pente.org, PlayOK, renju.net or RenLib file";
            return Err(text.mistake(at, "this is not a game that noughts can read", help));
        }
    }
    Ok(())
}
