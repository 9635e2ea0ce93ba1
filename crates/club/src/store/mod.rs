//! The database file, shared between threads.

mod connect;
mod migrations;
mod sql;
mod upkeep;

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use noughts_host::Home;
use rusqlite::{Connection, TransactionBehavior};

use self::connect::{connect, for_reading, for_writing, private_file};
pub(crate) use self::sql::{all, count, first, json, run, timestamp};
use crate::Error;
use crate::tournaments::TournamentCache;
use crate::trouble::Trouble;

const MOST_IDLE_READERS: usize = 8;
/// Two programs can race to set up a file. The loser finds it ready this much later.
const SET_UP_BY_ANOTHER: Duration = Duration::from_millis(100);

/// Every group on this machine. Clones share their connections.
#[derive(Clone)]
pub struct Club(Arc<Connections>);

struct Connections {
    path: PathBuf,
    /// The one that writes. Where nothing can be written, it is the only one, and reads.
    main: Mutex<Connection>,
    /// Reading has connections of its own, so that a long query holds up no move.
    idle_readers: Mutex<Vec<Connection>>,
    /// Why nothing can be written, if that was so when the file was opened. It is kept as text,
    /// since holding SQLite's error would stop a `Club` being `UnwindSafe`.
    unwritable: Option<String>,
    tournaments: TournamentCache,
}

impl Club {
    /// Where the database is kept.
    pub fn path(home: &Home) -> PathBuf {
        home.data().join("groups.sqlite")
    }

    /// Opens the database, making it if there is none.
    pub fn create(home: &Home) -> Result<Club, Error> {
        let path = Club::path(home);
        if !path.exists() {
            let made = fs::create_dir_all(home.data()).and_then(|()| private_file().create(true).open(&path));
            made.map_err(|cause| Error::Storage(format!("cannot make {}: {cause}", path.display())))?;
        }
        Club::at(path)
    }

    /// Opens the database, if there is one. On a full disk or in a read-only folder, it can
    /// still be read.
    pub fn open(home: &Home) -> Result<Option<Club>, Error> {
        Some(Club::path(home)).filter(|path| path.exists()).map(Club::at).transpose()
    }

    fn at(path: PathBuf) -> Result<Club, Error> {
        let failed = |trouble: Trouble| Error::Storage(format!("cannot open {}: {trouble}", path.display()));
        let again = |_| {
            std::thread::sleep(SET_UP_BY_ANOTHER);
            for_writing(&path)
        };
        let (main, unwritable) = match for_writing(&path).or_else(again) {
            Ok(writer) => (writer, None),
            Err(trouble) if trouble.may_allow_reading() => {
                (for_reading(&path).map_err(failed)?, Some(trouble.to_string()))
            }
            Err(trouble) => return Err(failed(trouble)),
        };
        let connections = Connections {
            path,
            main: Mutex::new(main),
            idle_readers: Mutex::default(),
            unwritable,
            tournaments: TournamentCache::default(),
        };
        let club = Club(Arc::new(connections));
        // Whoever erased was told if this was left undone, so here it is only tried again.
        let _ = club.wipe_erased();
        Ok(club)
    }

    pub(crate) fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        if self.0.unwritable.is_some() {
            return query(&lock(&self.0.main));
        }
        let idle = lock(&self.0.idle_readers).pop();
        let reader = idle.map_or_else(|| connect(&self.0.path), Ok).map_err(Error::storage)?;
        let answer = query(&reader);
        let mut idle = lock(&self.0.idle_readers);
        if idle.len() < MOST_IDLE_READERS {
            idle.push(reader);
        }
        answer
    }

    /// Reads between two changes, and so never behind one that is being made. Writers wait for it.
    pub(crate) fn read_latest<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut main = lock(&self.0.main);
        let transaction = main.transaction()?;
        query(&transaction)
    }

    pub(crate) fn tournament_cache(&self) -> &TournamentCache {
        &self.0.tournaments
    }

    /// Makes all of a change or none. Once this returns, the change outlives a power cut.
    pub(crate) fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        self.commit("FULL", change)
    }

    /// As [`write`](Self::write), for play, which cannot wait for the disk. The change outlives the
    /// program at once, and a power cut after the next [`flush`](Self::flush).
    pub(crate) fn write_quickly<T>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.commit("NORMAL", change)
    }

    fn commit<T>(
        &self,
        synchronous: &str,
        change: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.require_writable()?;
        let mut writer = lock(&self.0.main);
        writer.pragma_update(None, "synchronous", synchronous)?;
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let answer = change(&transaction)?;
        transaction.commit()?;
        Ok(answer)
    }

    fn require_writable(&self) -> Result<(), Error> {
        match &self.0.unwritable {
            Some(trouble) => {
                Err(Error::Storage(format!("cannot write to {}: {trouble}", self.0.path.display())))
            }
            None => Ok(()),
        }
    }

    /// A number that changes whenever another process has written.
    pub fn outside_version(&self) -> Result<i64, Error> {
        Ok(lock(&self.0.main).pragma_query_value(None, "data_version", |row| row.get(0))?)
    }

    /// The same, unless that would mean waiting for a change that is being made.
    #[doc(hidden)]
    pub fn outside_version_if_idle(&self) -> Option<i64> {
        let main = self.0.main.try_lock().ok()?;
        first(&main, "PRAGMA data_version", [], |row| row.get(0)).ok()?
    }

    /// The address that the server last gave out, for the links that commands print.
    pub fn address(&self) -> Result<Option<String>, Error> {
        self.read(|db| first(db, "SELECT value FROM settings WHERE name = 'address'", [], |row| row.get(0)))
    }

    /// Remembers the server's address.
    pub fn set_address(&self, url: &str) -> Result<(), Error> {
        self.write(|db| run(db, "REPLACE INTO settings VALUES ('address', ?)", [url]).map(drop))
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
