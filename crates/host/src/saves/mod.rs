//! Saved games: the record of a sitting, and the folder that records are kept in.

mod folder;
mod record;

pub use self::folder::{SaveFile, SavedGame};
pub(crate) use self::record::BANNER;
pub use self::record::{End, LARGEST_RECORD, Record};
