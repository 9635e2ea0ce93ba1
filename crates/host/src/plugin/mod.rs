//! Running WebAssembly plugins, and trusting nothing that they say.

mod address_space;
mod cache;
mod game;
mod house_rule;
mod instance;
mod loaded;
mod options;
mod pool;
mod reply;
mod sandbox;
mod shortage;

pub(crate) use self::game::{PluginGame, PluginPosition};
pub(crate) use self::house_rule::PluginRule;
pub(crate) use self::loaded::{Chosen, Plugin, PluginKind};
pub use self::options::{PluginEvent, SandboxOptions};
pub(crate) use self::reply::Words;
#[cfg(feature = "fuzzing")]
pub use self::reply::read_plugin_replies;
pub(crate) use self::sandbox::Sandbox;
