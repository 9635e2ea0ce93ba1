//! Where things are kept, and how files are read and written. It knows nothing of what they mean.

mod home;
mod io;
mod location;
mod plugin_file;

pub use self::home::Home;
pub use self::io::{decode, read_limited, write_atomically};
pub(crate) use self::io::{decode_as, decode_strictly, lines, require_size};
pub use self::location::BundledFile;
pub(crate) use self::location::Location;
pub(crate) use self::plugin_file::PluginFile;
pub use self::plugin_file::{LARGEST_PLUGIN, sha256};
