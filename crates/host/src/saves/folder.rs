//! The folder of saved games: a file for each game, written by one program at a time.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::record::{LARGEST_RECORD, Record};
use crate::error::Error;
use crate::files::{read_limited, write_atomically};
use crate::library::Library;
use crate::sitting::Sitting;

const EXTENSION: &str = "noughts";
/// A file's name is cut to this, however long the variant's is.
const LONGEST_STEM: usize = 60;

/// Where one game is saved. Nobody else writes to that file while this lives.
pub struct SaveFile {
    library: Library,
    claim: Option<Claim>,
    plugins_kept: bool,
}

impl SaveFile {
    /// A file for a new game. It gets its name at the first save.
    pub fn new(library: &Library) -> SaveFile {
        SaveFile { library: library.clone(), claim: None, plugins_kept: false }
    }

    /// Takes over an existing file, unless its game is being played elsewhere. Read it only
    /// afterwards, or the other game's last moves may be missed.
    pub fn reopen(library: &Library, path: &Path) -> Result<Option<SaveFile>, Error> {
        let real = fs::canonicalize(path).map_err(|cause| Error::io("read", path, cause))?;
        let claim = Claim::take(real).map_err(|cause| Error::io("write beside", path, cause))?;
        Ok(claim.map(|claim| SaveFile { claim: Some(claim), ..SaveFile::new(library) }))
    }

    /// Stores the game as it stands. After a failure, the next call tries everything again.
    pub fn save(&mut self, sitting: &Sitting) -> Result<(), Error> {
        let record = sitting.record();
        // The moves are worth saving even if the plugins cannot be.
        let kept = if self.plugins_kept { Ok(()) } else { self.library.keep_plugins(sitting.variant()) };
        self.plugins_kept = kept.is_ok();
        let claim = match &self.claim {
            Some(claim) => claim,
            None => {
                let folder = self.library.games_folder();
                let claim = Claim::fresh(&folder, &stem(&record));
                self.claim.insert(claim.map_err(|cause| Error::io("write in", &folder, cause))?)
            }
        };
        write_atomically(&claim.path, record.to_text().as_bytes()).and(kept)
    }

    /// The file, once it has a name.
    pub fn path(&self) -> Option<&Path> {
        self.claim.as_ref().map(|claim| claim.path.as_path())
    }
}

/// Such as `2026-03-14-183005-connect-four`.
fn stem(record: &Record) -> String {
    let title = format!("{} {}", record.started.replace([':', 'Z'], "").replace('T', " "), record.rules.name);
    let title = deunicode::deunicode(&title).to_ascii_lowercase();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(LONGEST_STEM).collect()
}

/// The sole right to write a file. Each save replaces the file, so the lock is on another beside
/// it. The system lets go of a lock when its program dies, however that happens.
struct Claim {
    path: PathBuf,
    lock: File,
}

impl Claim {
    fn lock_path(path: &Path) -> PathBuf {
        path.with_file_name(OsString::from_iter([
            ".".as_ref(),
            path.file_name().unwrap_or_default(),
            ".lock".as_ref(),
        ]))
    }

    /// `None` if someone else has it.
    fn take(path: PathBuf) -> io::Result<Option<Claim>> {
        let lock = File::options().append(true).read(true).create(true).open(Claim::lock_path(&path))?;
        match lock.try_lock() {
            Ok(()) if lock.metadata()?.len() == 0 => Ok(Some(Claim { path, lock })),
            Ok(()) | Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    }

    /// A name in `folder` that no game has yet.
    fn fresh(folder: &Path, stem: &str) -> io::Result<Claim> {
        fs::create_dir_all(folder)?;
        let mut path = folder.join(format!("{stem}.{EXTENSION}"));
        let mut number = 1;
        loop {
            // A game can take the name, save and end between the first look and the lock.
            if !path.try_exists()?
                && let Some(claim) = Claim::take(path)?
                && !claim.path.try_exists()?
            {
                return Ok(claim);
            }
            number += 1;
            path = folder.join(format!("{stem}-{number}.{EXTENSION}"));
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Whoever opened the lock just before it was removed could still lock it, and so could the
        // maker of a new one. The byte tells the first that theirs is worthless.
        if fs::remove_file(Claim::lock_path(&self.path)).is_ok() {
            let _ = self.lock.write_all(b"-");
        }
    }
}

/// One entry of [`Library::saved_games`].
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// Its file.
    pub path: PathBuf,
    /// As much of it as could be read.
    pub record: Record,
    /// The game is unfinished, or is the last so far of an unfinished series.
    pub goes_on: bool,
}

impl Library {
    fn games_folder(&self) -> PathBuf {
        self.home().data().join("games")
    }

    /// The saved games, the one played last first, and an error for each file that is unreadable.
    pub fn saved_games(&self) -> (Vec<SavedGame>, Vec<Error>) {
        let entries = fs::read_dir(self.games_folder()).into_iter().flatten().flatten();
        let paths = entries.map(|entry| entry.path());
        let (mut games, mut errors) = (Vec::new(), Vec::new());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION)) {
            let bytes = read_limited(&path, LARGEST_RECORD);
            match bytes.and_then(|bytes| Record::parse(&path.display().to_string(), &bytes)) {
                Ok((record, _)) => games.push(SavedGame { goes_on: !record.is_over(), path, record }),
                Err(error) => errors.push(error),
            }
        }
        games.sort_by_cached_key(|game| {
            let played =
                game.path.metadata().and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
            Reverse((played, game.record.started.clone(), game.record.series.finished))
        });
        mark_unfinished_series(&mut games);
        (games, errors)
    }
}

/// Pairs each game that calls for another with the game that followed it. The rest still wait.
fn mark_unfinished_series(games: &mut [SavedGame]) {
    let mut sequels: Vec<Record> =
        games.iter().map(|game| &game.record).filter(|record| record.series.finished > 0).cloned().collect();
    for game in games.iter_mut().filter(|game| game.record.next_score().is_some()) {
        match sequels.iter().position(|sequel| sequel.follows(&game.record)) {
            Some(index) => drop(sequels.remove(index)),
            None => game.goes_on = true,
        }
    }
}
