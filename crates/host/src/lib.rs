//! Finds and loads variants: TOML rulesets, sandboxed plugins, and the games saved with them.
//!
//! A [`Library`] turns a name or a path into a [`Variant`], whose [`AnyRules`] play the game. A
//! [`Sitting`] seats people at it, and a [`Record`] stores what they played.

mod any_rules;
mod check;
mod error;
mod explain;
mod files;
#[doc(hidden)]
pub mod form;
mod formats;
mod library;
mod picture;
mod plugin;
mod record;
mod ruleset;
mod saves;
mod sitting;
mod variant;

pub use any_rules::{AnyPosition, AnyRules};
pub use check::{CheckReport, check};
pub use error::{Diagnostic, Error};
pub use explain::{RulesText, Section};
pub use files::{Home, decode, read_limited, write_atomically};
pub use formats::{Colour, GameFile, Transcript, read_move_string, read_psq, read_sgf, write_sgf};
pub use library::{BundledFile, Library, Listing, Origin, Presets, plain_name};
#[doc(hidden)]
pub use picture::move_numbers;
pub use picture::{SHEET_STYLE, sheet, svg};
#[cfg(feature = "fuzzing")]
pub use plugin::read_plugin_replies;
pub use plugin::{LARGEST_PLUGIN, PluginEvent, SandboxOptions, sha256};
pub use record::{End, LARGEST_RECORD, Record};
pub use ruleset::frozen::{Frozen, PluginStamp};
pub use ruleset::keys::schema;
pub use saves::{SaveFile, SavedGame};
pub use sitting::{Player, Sitting};
pub use variant::{TableRules, Variant};
