//! A group's presets, people, agreements, events and results, in SQLite.
//!
//! A [`Club`] is the one database of a machine, which the server and any number of commands may
//! have open at once. Each [`Group`] sees only its own part of it. A [`Table`] is the referee of
//! one series: who sits where, who has agreed, and whose move it is. Nothing here knows HTTP.

mod bundle;
mod error;
mod games;
mod groups;
mod people;
mod presets;
mod proposals;
mod ratings;
mod secret;
mod spreadsheet;
mod standings;
mod store;
mod table;
mod tournaments;
mod trouble;

pub use bundle::{Bundle, LARGEST_BUNDLE};
pub use error::Error;
pub use games::{GameFilter, Outcome, PastGame, PastPlayer};
#[doc(hidden)]
pub use groups::LONGEST_NAME;
pub use groups::{DEFAULT_GROUP, Group, GroupInfo};
#[doc(hidden)]
pub use people::CodeKind;
pub use people::{Admission, Caller, People, Person, PersonId};
#[doc(hidden)]
pub use presets::RevisionSummary;
pub use presets::{Revision, revision_of};
pub use proposals::ProposedPreset;
#[doc(hidden)]
pub use proposals::{ProposalRecord, ProposalStatus};
#[doc(hidden)]
pub use ratings::{RatingPoint, RatingRow, Ratings, RatingsReport};
pub use secret::is_guessable;
#[doc(hidden)]
pub use spreadsheet::{Csv, CsvStyle};
pub use standings::{HeadToHead, Score, Standing, Standings};
pub use store::Club;
pub use table::{
    Action, Occupant, Phase, Place, Proposal, ProposalKind, StoredTable, Table, TableId, TableSummary,
};
#[doc(hidden)]
pub use table::{Declined, Permission, Permissions, TableChange};
#[doc(hidden)]
pub use tournaments::{
    ListedTournament, Newcomers, PairingReport, PairingResult, ProgressReport, Rounds, Seeding,
    StoredTournament, TableTournament, TournamentAction, TournamentId, TournamentPlan, TournamentReport,
};
