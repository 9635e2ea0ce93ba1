use noughts_core::listing::TooManyMoves;
use noughts_core::{Fault, MoveError};

use crate::trouble::Trouble;

/// Why the club did not do what was asked. Whatever the kind, nothing has changed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It is not this caller's to do.
    #[error("{0}")]
    Forbidden(String),
    /// The group has no such thing.
    #[error("{0}")]
    NotFound(String),
    /// The caller acted on a table that has since moved on.
    #[error("The table has changed since you last saw it. Look again.")]
    Stale,
    /// The rules, or the way things stand, say no.
    #[error("{0}")]
    Refused(String),
    /// There are as many as there may be.
    #[error("{0}")]
    Limit(String),
    /// The rules could not be loaded, or broke down.
    #[error(transparent)]
    Rules(#[from] noughts_host::Error),
    /// The database could not be read or written.
    #[error("{0}")]
    Storage(String),
}

impl Error {
    pub(crate) fn storage(cause: impl std::fmt::Display) -> Error {
        Error::Storage(format!("the group database cannot be used: {cause}"))
    }
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Error {
        Error::storage(Trouble::from(cause))
    }
}

impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Error {
        Error::storage(format_args!("an entry is damaged ({cause})"))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error::Rules(fault.into())
    }
}

impl From<TooManyMoves> for Error {
    fn from(refusal: TooManyMoves) -> Error {
        Error::Limit(format!("{refusal}."))
    }
}

impl From<noughts_tournament::Refusal> for Error {
    fn from(refusal: noughts_tournament::Refusal) -> Error {
        match refusal {
            noughts_tournament::Refusal::Stale => Error::Stale,
            noughts_tournament::Refusal::Refused(reason) => Error::Refused(reason),
        }
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Error {
        match error {
            MoveError::Illegal(reason) => Error::Refused(reason),
            MoveError::Fault(fault) => fault.into(),
        }
    }
}

/// The error for a table or a person that was looked up or changed, and is not there.
pub(crate) fn no_such(thing: &str) -> Error {
    Error::NotFound(format!("There is no such {thing} in this group."))
}

/// Turns the number of rows that a statement changed into an error if there were none.
pub(crate) fn require_row(changed: usize, thing: &str) -> Result<(), Error> {
    if changed == 0 { Err(no_such(thing)) } else { Ok(()) }
}
