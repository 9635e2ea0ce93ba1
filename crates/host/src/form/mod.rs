//! Rulesets for someone who has never seen TOML: as the fields of a form, with mistakes and
//! differences in the form's own words.

mod changes;
mod edit;
mod fields;
mod layout;
#[cfg(test)]
mod tests;
mod wording;

pub use self::changes::{Change, Merged, changes, merge};
pub use self::edit::{ChosenPlugin, Edit};
pub use self::fields::{Alternative, Choice, Field, Input};
pub use self::layout::{FieldGroup, Form, PluginForm};
