//! Write a rule plugin for noughts.
//!
//! Implement [`Game`] and call [`export_game!`] for a whole game, or implement [`rule::Rule`] and
//! call [`export_rule!`] for a house rule. Built for `wasm32-unknown-unknown`, the crate is a
//! plugin. Built natively, the same rules run under `cargo test`, where `Referee` plays them with
//! the real engine.
//!
//! A game with dice also implements [`Chance`], and one with hidden information [`Secrets`].
//!
//! [`HouseRule`] and [`Board`] are for house rules of plugin interface 1.0.0, which know only grids.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod abilities;
mod about;
mod board;
mod chance;
mod codec;
mod game;
mod grid;
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub mod guest;
mod house_rule;
mod layout;
pub mod logging;
#[cfg(not(target_family = "wasm"))]
mod referee;
pub mod rule;
mod seat;
mod secrets;
mod settings;
mod table;
mod token;
mod view;

pub use about::About;
pub use board::{Board, Cell, Content, Direction, Mark};
pub use chance::Chance;
pub use game::{Game, Pick, Status, Tally, play_out};
pub use grid::{Grid, LINES_3X3};
pub use house_rule::{HouseRule, Placement, Power, Turn, Verdict};
pub use layout::{Layout, Point};
#[cfg(not(target_family = "wasm"))]
pub use referee::{Referee, Ruling};
pub use seat::Seat;
pub use secrets::{Secret, Secrets};
pub use settings::Settings;
pub use table::Table;
pub use token::Token;
pub use view::{CellView, Piece, View, cell_name};

/// Writes a line that `noughts --trace` shows. Natively, it goes to standard error.
pub fn log(text: &str) {
    #[cfg(target_family = "wasm")]
    guest::log(text);
    #[cfg(not(target_family = "wasm"))]
    eprintln!("{text}");
}

/// Makes a type that implements [`Game`] this crate's plugin.
///
/// If it also implements [`Chance`] or [`Secrets`], list them after it, as in
/// `export_game!(Poker, Chance, Secrets)`. It does not compile if one is left out.
#[macro_export]
macro_rules! export_game {
    ($game:ty $(, $ability:ident)* $(,)?) => {
        $crate::export_plugin!($game, $crate::Game, game);
        $(
            #[cfg(target_family = "wasm")]
            const _: () = {
                type Exported = $crate::guest::game::Exports<$game>;
                $crate::export_ability!(Exported, $ability);
            };
        )*
        const _: () = {
            use $crate::abilities::Lacking as _;
            $crate::abilities::require_listed(
                $crate::abilities::Probe::<$game>::HAS_CHANCE,
                $crate::abilities::Probe::<$game>::HAS_SECRETS,
                &[$($crate::abilities::Ability::$ability),*],
            );
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_ability {
    ($exports:ident, Chance) => {
        $crate::guest::chance::export_chance_world!($exports with_types_in $crate::guest::chance);
    };
    ($exports:ident, Secrets) => {
        $crate::guest::secrets::export_secrets_world!($exports with_types_in $crate::guest::secrets);
    };
}

/// Makes a type that implements [`rule::Rule`] this crate's plugin.
#[macro_export]
macro_rules! export_rule {
    ($rule:ty) => {
        $crate::export_plugin!($rule, $crate::rule::Rule, rule);
    };
}

/// Makes a type that implements [`HouseRule`] this crate's plugin.
#[macro_export]
macro_rules! export_house_rule {
    ($rule:ty) => {
        $crate::export_plugin!($rule, $crate::HouseRule, house_rule);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_plugin {
    ($rules:ty, $kind:path, $world:ident) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            type Exported = $crate::guest::$world::Exports<$rules>;
    $crate::guest::$world::export!(Exported with_types_in $crate::guest::$world);
        };
        // Natively nothing is exported; this keeps the rules from counting as dead code.
        const _: fn() -> $crate::About = <$rules as $kind>::about;
    };
}

/// This crate's own files, which `noughts new plugin` copies into a new project.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = {
    macro_rules! sources {
        ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../", $path)))),*] };
    }
    sources![
        "Cargo.toml",
        "wit/noughts.wit",
        "wit-1.1/noughts.wit",
        "wit-1.2/noughts.wit",
        "src/abilities.rs",
        "src/about.rs",
        "src/board.rs",
        "src/chance.rs",
        "src/codec.rs",
        "src/game.rs",
        "src/grid.rs",
        "src/guest/chance.rs",
        "src/guest/game.rs",
        "src/guest/house_rule.rs",
        "src/guest/mod.rs",
        "src/guest/rule.rs",
        "src/guest/secrets.rs",
        "src/house_rule.rs",
        "src/layout.rs",
        "src/lib.rs",
        "src/logging.rs",
        "src/referee/channel.rs",
        "src/referee/mod.rs",
        "src/referee/plugins.rs",
        "src/rule/board.rs",
        "src/rule/calls.rs",
        "src/rule/depends.rs",
        "src/rule/host.rs",
        "src/rule/mod.rs",
        "src/rule/moves.rs",
        "src/rule/notes.rs",
        "src/rule/wire.rs",
        "src/seat.rs",
        "src/secrets.rs",
        "src/settings.rs",
        "src/table.rs",
        "src/token.rs",
        "src/view.rs",
    ]
};

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    fn files_in(folder: &Path) -> Vec<PathBuf> {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn the_scaffold_gets_every_source_file() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let present = ["src", "wit", "wit-1.1", "wit-1.2"].map(|folder| files_in(&root.join(folder)));
        let listed: BTreeSet<PathBuf> = super::SOURCES.iter().map(|(path, _)| root.join(path)).collect();
        assert_eq!(listed, present.into_iter().flatten().chain([root.join("Cargo.toml")]).collect());
    }
}
