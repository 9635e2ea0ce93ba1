//! Other programs' files, and lists of moves as people paste them. The readers are pure functions
//! of bytes, and give a [`Transcript`]; `import.rs` then plays it under our rules.

mod collection;
mod columns;
mod game_file;
mod import;
mod move_list;
mod move_string;
mod move_text;
mod numbering;
mod psq;
mod renlib;
mod rif;
mod scanner;
mod sgf;
mod sgf_syntax;
mod sgf_writer;
mod size;
mod tagged;
#[cfg(test)]
mod tests;
mod text;
mod transcript;

pub use self::collection::Collection;
pub use self::columns::Columns;
pub use self::game_file::{Contents, GameFile, LARGEST_FILE};
pub use self::import::{Import, Imported};
pub use self::move_list::{Followed, RefusedMove, follow_moves};
pub use self::move_string::read_move_string;
pub use self::psq::read_psq;
pub use self::sgf::read_sgf;
pub use self::sgf_writer::{export_sgf, write_sgf};
pub use self::transcript::{Colour, Transcript};
