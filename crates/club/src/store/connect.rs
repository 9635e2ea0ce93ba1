//! Connecting to the file: to write, or where that cannot be done, to read.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::migrations::{is_current, migrate};
use crate::trouble::Trouble;

/// How long to wait for another program to finish with the database.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);
/// SQLite's way of reading files without locking them.
const WITHOUT_LOCKS: &str = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };

/// The database holds join links and people's names, so it is for its owner alone.
pub(super) fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    options.append(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// The write-ahead log, which has the newest changes.
pub(super) fn log_path(path: &Path) -> PathBuf {
    beside(path, "-wal")
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// SQLite takes any name that begins with `file:` for a URI, so every path is given as one.
pub(super) fn uri(path: &Path) -> String {
    format!("file:{}", percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC))
}

pub(super) fn connect(path: &Path) -> Result<Connection, Trouble> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(uri(path), flags)?;
    // SQLite would go on, and leave read-only files beside it that block every later write.
    if db.is_readonly(MAIN_DB)? {
        return Err(Trouble::ReadOnly);
    }
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(64);
    // Otherwise SQLite plans some statements afresh for each value that is bound to them.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    // On macOS, a plain fsync leaves the data in the drive's own cache.
    db.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 50000;
         PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;",
    )?;
    Ok(db)
}

/// A connection to the database, brought up to date.
pub(super) fn for_writing(path: &Path) -> Result<Connection, Trouble> {
    let mut db = connect(path)?;
    let is_current = is_current(&db)?;
    db.pragma_update(None, "journal_mode", "WAL")?;
    if !is_current {
        migrate(&mut db)?;
    }
    Ok(db)
}

/// A connection that writes nothing to the disk. An older version is migrated in memory.
pub(super) fn for_reading(path: &Path) -> Result<Connection, Trouble> {
    let shared = beside(path, "-shm").exists().then(|| shared_reader(path).ok()).flatten();
    let db = shared.map_or_else(|| lone_reader(path), Ok)?;
    if is_current(&db)? {
        return Ok(db);
    }
    let mut copy = Connection::open_in_memory()?;
    Backup::new(&db, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    copy.execute_batch("PRAGMA temp_store = MEMORY")?;
    migrate(&mut copy)?;
    Ok(copy)
}

fn shared_reader(path: &Path) -> rusqlite::Result<Connection> {
    reader(path, "mode=ro", "NORMAL")
}

/// Programs share the database through a file beside it. Where there is none to use, none is
/// writing, so it is safe to read without.
fn lone_reader(path: &Path) -> rusqlite::Result<Connection> {
    let has_log = log_path(path).metadata().is_ok_and(|log| log.len() > 0);
    reader(path, if has_log { WITHOUT_LOCKS } else { "immutable=1" }, "EXCLUSIVE")
}

fn reader(path: &Path, option: &str, locking_mode: &str) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(format!("{}?{option}", uri(path)), flags)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.busy_timeout(PATIENCE)?;
    db.pragma_update(None, "locking_mode", locking_mode)?;
    // Opening reads nothing, so only a query shows whether this works. There is no room to sort on disk.
    db.execute_batch("PRAGMA temp_store = MEMORY")?;
    db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
    Ok(db)
}
