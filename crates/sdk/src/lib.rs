//! Write a rule plugin for noughts.
//!
//! Implement [`Game`] and call [`export_game!`] for a whole game, or implement [`HouseRule`] and
//! call [`export_house_rule!`] for a change to any grid ruleset. Built for
//! `wasm32-unknown-unknown`, the crate is a plugin; built natively, the same rules run under
//! `cargo test`, with [`Table`] and [`Board::from_rows`] to set the scene.

#![warn(missing_docs)]

mod about;
mod board;
mod game;
mod grid;
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub mod guest;
mod house_rule;
mod seat;
mod settings;
mod table;
mod view;

pub use about::About;
pub use board::{Board, Cell, Content, Direction, Mark};
pub use game::{Game, Pick, Status, Tally, play_out};
pub use grid::{Grid, LINES_3X3};
pub use house_rule::{HouseRule, Placement, Power, Turn, Verdict};
pub use seat::Seat;
pub use settings::Settings;
pub use table::Table;
pub use view::{CellView, Piece, View, cell_name};

/// Writes a line that `noughts --trace` shows. Natively, it goes to standard error.
pub fn log(text: &str) {
    #[cfg(target_family = "wasm")]
    guest::log(text);
    #[cfg(not(target_family = "wasm"))]
    eprintln!("{text}");
}

/// Makes a type that implements [`Game`] this crate's plugin.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        $crate::export_plugin!($game, Game, game);
    };
}

/// Makes a type that implements [`HouseRule`] this crate's plugin.
#[macro_export]
macro_rules! export_house_rule {
    ($rule:ty) => {
        $crate::export_plugin!($rule, HouseRule, house_rule);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_plugin {
    ($rules:ty, $kind:ident, $world:ident) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            type Exported = $crate::guest::$world::Exports<$rules>;
    $crate::guest::$world::export!(Exported with_types_in $crate::guest::$world);
        };
        // Natively nothing is exported; this keeps the rules from counting as dead code.
        const _: fn() -> $crate::About = <$rules as $crate::$kind>::about;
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
        "src/lib.rs",
        "src/about.rs",
        "src/board.rs",
        "src/game.rs",
        "src/grid.rs",
        "src/guest/mod.rs",
        "src/guest/game.rs",
        "src/guest/house_rule.rs",
        "src/house_rule.rs",
        "src/seat.rs",
        "src/settings.rs",
        "src/table.rs",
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
        let present =
            [files_in(&root.join("src")), files_in(&root.join("wit")), vec![root.join("Cargo.toml")]];
        let listed: BTreeSet<PathBuf> = super::SOURCES.iter().map(|(path, _)| root.join(path)).collect();
        assert_eq!(listed, present.into_iter().flatten().collect());
    }
}
