//! What went wrong with the database, and what to do about it. Only damage calls for a backup:
//! putting one in place of a healthy file loses whatever came after it.

use rusqlite::ErrorCode;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error("the disk is full; nothing stored is lost, so free some space")]
    Full,
    #[error(
        "the file or its folder is read-only, or closed to you; nothing stored is lost, so make both writable"
    )]
    ReadOnly,
    #[error("the disk refused ({0}); see that it has space and can be written to")]
    Disk(rusqlite::Error),
    #[error("another program is writing to it; wait for that to finish")]
    Busy,
    #[error("it is damaged ({0}); keep a copy of it, and put a backup in its place")]
    Damaged(rusqlite::Error),
    #[error("{0}")]
    Other(String),
}

impl Trouble {
    /// Whether the file may be sound, and only writing is out of the question.
    pub(crate) fn may_allow_reading(&self) -> bool {
        matches!(self, Trouble::Full | Trouble::ReadOnly | Trouble::Disk(_))
    }
}

impl From<rusqlite::Error> for Trouble {
    fn from(cause: rusqlite::Error) -> Trouble {
        match cause.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Trouble::Full,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => Trouble::ReadOnly,
            Some(ErrorCode::SystemIoFailure | ErrorCode::CannotOpen) => Trouble::Disk(cause),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Trouble::Busy,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Trouble::Damaged(cause),
            _ => Trouble::Other(cause.to_string()),
        }
    }
}
