//! The database file: opening, migrating, sharing between threads, and copying.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use noughts_host::Home;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::Error;

/// One for each version of the schema. A released one is never edited.
const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("../migrations/1.sql"))];
/// How long to wait for another process to finish writing.
const PATIENCE: Duration = Duration::from_secs(2);
const MOST_IDLE_READERS: usize = 8;

/// Every group on this machine. Clones share their connections.
#[derive(Clone)]
pub struct Club(Arc<Connections>);

struct Connections {
    path: PathBuf,
    writer: Mutex<Connection>,
    /// Reading has connections of its own, so that a long query holds up no move.
    idle_readers: Mutex<Vec<Connection>>,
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

    /// Opens the database, if there is one.
    pub fn open(home: &Home) -> Result<Option<Club>, Error> {
        Some(Club::path(home)).filter(|path| path.exists()).map(Club::at).transpose()
    }

    fn at(path: PathBuf) -> Result<Club, Error> {
        // Two processes can race to set up a new file. The loser finds it ready a moment later.
        let again = |_| {
            std::thread::sleep(Duration::from_millis(100));
            migrated(&path)
        };
        let writer = migrated(&path)
            .or_else(again)
            .map_err(|cause| Error::Storage(format!("cannot open {}: {cause}", path.display())))?;
        Ok(Club(Arc::new(Connections { path, writer: Mutex::new(writer), idle_readers: Mutex::default() })))
    }

    pub(crate) fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        let idle = lock(&self.0.idle_readers).pop();
        let reader = idle.map_or_else(|| connect(&self.0.path), Ok)?;
        let answer = query(&reader);
        let mut idle = lock(&self.0.idle_readers);
        if idle.len() < MOST_IDLE_READERS {
            idle.push(reader);
        }
        answer
    }

    /// Makes all of a change or none. Once this returns, the change outlives the process.
    pub(crate) fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        let mut writer = lock(&self.0.writer);
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let answer = change(&transaction)?;
        transaction.commit()?;
        Ok(answer)
    }

    /// Makes the changes so far outlive a power cut too, without holding up writers.
    pub fn flush(&self) -> Result<(), Error> {
        self.read(|db| Ok(db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?))
    }

    /// Empties the write-ahead log, where erased rows would otherwise linger.
    pub(crate) fn scrub(&self) -> Result<(), Error> {
        let (sql, started) = ("PRAGMA wal_checkpoint(TRUNCATE)", Instant::now());
        let is_busy = || lock(&self.0.writer).query_row(sql, [], |row| row.get::<_, bool>(0));
        // SQLite does not wait for a flush that is under way.
        while is_busy()? && started.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }

    /// A number that changes whenever another process has written.
    pub fn outside_version(&self) -> Result<i64, Error> {
        Ok(lock(&self.0.writer).pragma_query_value(None, "data_version", |row| row.get(0))?)
    }

    /// Copies the whole database to a new file, even while it is in use.
    pub fn back_up(&self, to: &Path) -> Result<(), Error> {
        let failed = |cause: &dyn std::fmt::Display| {
            Error::Storage(format!("cannot back up to {}: {cause}", to.display()))
        };
        private_file().create_new(true).open(to).map_err(|cause| failed(&cause))?;
        let copied = self.read(|db| Ok(db.execute("VACUUM INTO ?", [to.to_string_lossy()])?));
        copied.map(drop).map_err(|cause| {
            let _ = fs::remove_file(to);
            failed(&cause)
        })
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The database holds join links and people's names, so it is for its owner alone.
fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    options.append(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(64);
    db.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
         PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 10000;",
    )?;
    Ok(db)
}

fn migrated(path: &Path) -> Result<Connection, String> {
    let damaged = |cause: rusqlite::Error| format!("{cause}; if it is damaged, put a backup in its place");
    let mut db = connect(path).map_err(damaged)?;
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(damaged)?;
    if version as usize > MIGRATIONS.len() {
        let known = MIGRATIONS.len();
        return Err(format!(
            "it is in format {version}, and this noughts reads up to {known}; upgrade noughts"
        ));
    }
    db.pragma_update(None, "journal_mode", "WAL").map_err(damaged)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut db).map_err(|cause| cause.to_string())?;
    Ok(db)
}

/// Runs a statement, and returns how many rows it changed.
pub(crate) fn run(db: &Connection, sql: &str, params: impl Params) -> Result<usize, Error> {
    Ok(db.prepare_cached(sql)?.execute(params)?)
}

pub(crate) fn all<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> Result<Vec<T>, Error> {
    Ok(db.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
}

pub(crate) fn first<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
) -> Result<Option<T>, Error> {
    Ok(db.prepare_cached(sql)?.query_row(params, read).optional()?)
}

/// Runs a `SELECT count(*)`.
pub(crate) fn count(db: &Connection, sql: &str, params: impl Params) -> Result<u32, Error> {
    Ok(first(db, sql, params, |row| row.get(0))?.unwrap_or(0))
}

/// Reads a column that holds JSON.
pub(crate) fn json<T: serde::de::DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?).map_err(|cause| {
        rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, cause.into())
    })
}

pub(crate) fn timestamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}
