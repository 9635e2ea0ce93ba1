//! Every key of the ruleset language, once. The checker, the schema, the form and the starting file
//! all follow from this table. The defaults are in `defaults.rs`.

mod board;
mod file;
mod line;
mod pieces;
mod play;
mod table;
mod uncertainty;

use std::collections::HashMap;
use std::sync::LazyLock;

use super::key::group;
pub(crate) use super::key::{Key, NoneMeans, Scope};
use super::kind::Kind;

/// The newest version of the ruleset language.
pub(crate) const FORMAT: i64 = 1;

pub(crate) static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let groups = [
        group("", Scope::File, file::file()),
        group("", Scope::About, file::summary()),
        group("", Scope::Plugins, file::plugins()),
        group("Board", Scope::Grid, board::board()),
        group("Line", Scope::Grid, line::line()),
        group("Players", Scope::Grid, pieces::players()),
        group("Turn", Scope::Grid, play::turn()),
        group("Pieces", Scope::Grid, pieces::pieces()),
        group("Effects", Scope::Grid, pieces::effects()),
        group("Chance", Scope::Grid, uncertainty::chance()),
        group("Hidden marks", Scope::Grid, uncertainty::hidden()),
        group("Opening", Scope::Grid, play::opening()),
        group("End", Scope::Grid, play::end()),
        group("End", Scope::Table, table::end()),
        group("Series", Scope::Table, table::series()),
        group("Table", Scope::Table, table::table()),
        group("Table", Scope::Look, table::look()),
        group("About", Scope::About, file::about()),
        #[cfg(test)]
        group("Trial", Scope::Table, super::trial_keys::keys()),
    ];
    groups.into_iter().flatten().collect()
});

pub(crate) fn key(name: &str) -> Option<&'static Key> {
    static BY_NAME: LazyLock<HashMap<&str, &Key>> =
        LazyLock::new(|| KEYS.iter().map(|key| (key.name, key)).collect());
    BY_NAME.get(name).copied()
}

/// A list of squares, ranges and regions.
fn squares() -> Kind {
    Kind::list(Kind::Square)
}
