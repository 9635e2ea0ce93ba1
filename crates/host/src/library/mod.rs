//! Finding variants by name or path, loading them, and installing them.
//!
//! A name becomes a file or a preset (`lookup`), that becomes a draft (`extends`, `thaw`), and a
//! draft becomes a variant (`build`).

mod build;
pub mod catalogue;
mod extends;
mod facts;
mod install;
mod listing;
mod load;
mod lookup;
mod options;
mod parsed;
mod sources;
mod thaw;
mod upgrade;
mod versions;
mod weights;

pub(crate) use self::extends::{MOST_HOUSE_RULES, Resolver};
pub use self::install::{Breakage, Installation, Removal};
pub use self::listing::{Listing, Origin};
pub(crate) use self::lookup::Reach;
pub use self::lookup::plain_name;
pub use self::sources::{Library, Presets};
pub use self::upgrade::{PluginChange, Upgrade};
pub use self::weights::WeightsFiles;
