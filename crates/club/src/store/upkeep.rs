//! Looking after the file: getting changes onto the disk, wiping what was erased, and copying it.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::connect::{PATIENCE, connect, log_path, private_file, uri};
use super::{Club, first, lock, run};
use crate::Error;
use crate::trouble::Trouble;

const BETWEEN_TRIES: Duration = Duration::from_millis(10);
/// In pages. At 50,000, whoever writes next has to copy the log themselves.
const LONGEST_LOG: i64 = 10_000;
/// Each has only to copy what was written during the one before.
const COPIES_BESIDE_WRITERS: usize = 2;

/// Copies what it can from the log to the database, and returns the length of the log.
fn checkpoint(db: &Connection) -> Result<i64, Error> {
    Ok(db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.get(1))?)
}

impl Club {
    /// Makes the changes so far outlive a power cut too, and seldom holds up a writer.
    pub fn flush(&self) -> Result<(), Error> {
        if self.0.unwritable.is_some() {
            return Ok(());
        }
        // A checkpoint syncs the log only if it can copy from it, which any reader can prevent.
        let log = File::options().write(true).open(log_path(&self.0.path));
        log.and_then(|log| log.sync_data()).map_err(Error::storage)?;
        self.read(|db| if checkpoint(db)? > LONGEST_LOG { self.empty_log(db) } else { Ok(()) })
    }

    /// The log starts afresh only once it has all been copied to the database, which never happens
    /// while changes keep coming. So they are held up, after there is little left to copy.
    fn empty_log(&self, db: &Connection) -> Result<(), Error> {
        for _ in 0..COPIES_BESIDE_WRITERS {
            checkpoint(db)?;
        }
        let _no_writing = lock(&self.0.main);
        checkpoint(db).map(drop)
    }

    /// Makes a change that erases something, and then wipes that from the files if it can.
    pub(crate) fn erase(&self, change: impl FnOnce(&Connection) -> Result<(), Error>) -> Result<(), Error> {
        self.write(|db| {
            change(db)?;
            run(db, "REPLACE INTO settings VALUES ('unwiped', hex(randomblob(8)))", [])
        })?;
        let started = Instant::now();
        // The change stands whatever happens now, so a failure is left for the next try to report.
        while matches!(self.wipe_erased(), Ok(false)) && started.elapsed() < PATIENCE {
            std::thread::sleep(BETWEEN_TRIES);
        }
        Ok(())
    }

    /// Wipes whatever has been erased from the files, and says whether it is all gone. It is not
    /// while another program is in the middle of reading the database as it was.
    #[doc(hidden)]
    pub fn wipe_erased(&self) -> Result<bool, Error> {
        let sql = "SELECT value FROM settings WHERE name = 'unwiped'";
        let Some(erasure) = self.read(|db| first(db, sql, [], |row| row.get::<_, String>(0)))? else {
            return Ok(true);
        };
        self.require_writable()?;
        // While SQLite waits for a reader it keeps writers out, so this connection never waits.
        let db = connect(&self.0.path).map_err(Error::storage)?;
        db.busy_timeout(Duration::ZERO)?;
        let is_busy: bool = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if is_busy {
            return Ok(false);
        }
        // A later erasure has left another value, and still needs wiping.
        let sql = "DELETE FROM settings WHERE name = 'unwiped' AND value = ?";
        self.write(|db| run(db, sql, [erasure]))?;
        Ok(true)
    }

    /// Copies the whole database to a new file, even while it is in use.
    pub fn back_up(&self, to: &Path) -> Result<(), Error> {
        let failed = |cause: &dyn std::fmt::Display| {
            Error::Storage(format!("cannot back up to {}: {cause}", to.display()))
        };
        // SQLite gives some relative names, such as `:memory:`, a meaning of its own.
        let path = std::path::absolute(to).map_err(|cause| failed(&cause))?;
        let file = private_file().create_new(true).open(&path).map_err(|cause| failed(&cause))?;
        let copied = self.read(|db| {
            db.execute("VACUUM INTO ?", [uri(&path)]).map_err(|cause| failed(&Trouble::from(cause)))?;
            file.sync_all().map_err(|cause| failed(&cause))
        });
        if copied.is_err() {
            let _ = fs::remove_file(&path);
        }
        copied
    }
}
