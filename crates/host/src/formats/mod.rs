//! Other programs' files: `.psq`, SGF and move strings. The readers are pure functions of bytes.

mod game_file;
mod move_string;
mod psq;
mod sgf;
mod sgf_syntax;
mod sgf_writer;
mod size;
#[cfg(test)]
mod tests;
mod text;
mod transcript;

pub use self::game_file::GameFile;
pub use self::move_string::read_move_string;
pub use self::psq::read_psq;
pub use self::sgf::read_sgf;
pub use self::sgf_writer::write_sgf;
pub use self::transcript::{Colour, Transcript};
