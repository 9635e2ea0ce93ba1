//! Finds and loads variants: TOML rulesets, sandboxed plugins, and the games saved with them.
//!
//! A [`Library`] turns a name or a path into a [`Variant`], whose [`AnyRules`] play the game. A
//! [`Sitting`] seats people at it, and a [`Record`] stores what they played.

// Each module imports only from those above it.
mod error;

mod files;

mod ruleset;

mod plugin;

mod variant;

mod library;
mod picture;
mod start;

mod sitting;

#[doc(hidden)]
pub mod form;
mod saves;

mod formats;

pub use error::{Diagnostic, Error};
pub use files::{BundledFile, Home, LARGEST_PLUGIN, decode, read_limited, sha256, write_atomically};
#[doc(hidden)]
pub use formats::{
    Collection, Columns, Contents, Followed, Import, Imported, LARGEST_FILE, RefusedMove, export_sgf,
    follow_moves,
};
pub use formats::{Colour, GameFile, Transcript, read_move_string, read_psq, read_sgf, write_sgf};
#[doc(hidden)]
pub use library::{Breakage, Installation, PluginChange, Removal, Upgrade, WeightsFiles, catalogue};
pub use library::{Library, Listing, Origin, Presets, plain_name};
#[doc(hidden)]
pub use picture::{Exercise, html_page, move_numbers, svg_of_picture, worksheet};
pub use picture::{SHEET_STYLE, sheet, svg};
#[doc(hidden)]
pub use plugin::TraceFilter;
pub use plugin::{PluginEvent, SandboxOptions};
#[cfg(feature = "fuzzing")]
pub use plugin::{play_with_replies, read_plugin_replies};
#[doc(hidden)]
pub use ruleset::board_assignments;
pub use ruleset::frozen::{Frozen, PluginStamp};
pub use ruleset::schema;
pub use saves::{End, LARGEST_RECORD, Record, SaveFile, SavedGame};
pub use sitting::{Player, Sitting};
#[doc(hidden)]
pub use start::Start;
pub use variant::{AnyPosition, AnyRules, CheckReport, RulesText, Section, TableRules, Variant, check};
#[doc(hidden)]
pub use variant::{CheckOptions, Checked, check_with};
