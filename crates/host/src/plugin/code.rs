//! A plugin's program, and what has been noticed of it.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, PoisonError};

use noughts_core::Fault;
use noughts_core::text::{clean, excerpt};
use serde::de::DeserializeOwned;
use wasmtime::component::Component;

use super::options::SandboxOptions;
use super::stand_in::StandIn;
use super::trace::TraceFilter;
use crate::files::PluginFile;

pub(super) const PACKAGE: &str = "noughts:plugin/";
/// Every version of the plugin interface, the newest last.
pub(super) const VERSIONS: [&str; 3] = ["1.0.0", "1.1.0", "1.2.0"];
pub(super) const LONGEST_CAUSE: usize = 1000;
const MOST_UNKNOWN_FIELDS: usize = 8;

/// One interface of the WIT package.
#[derive(Clone, Copy)]
pub(super) struct Interface {
    pub(super) name: &'static str,
    version: &'static str,
}

impl Interface {
    pub(super) const HOST: Interface = Interface { name: "host", version: VERSIONS[0] };
    pub(super) const PLUGIN: Interface = Interface { name: "plugin", version: VERSIONS[0] };
    pub(super) const GAME: Interface = Interface { name: "game", version: VERSIONS[0] };
    pub(super) const PLAYOUTS: Interface = Interface { name: "playouts", version: VERSIONS[0] };
    pub(super) const HOUSE_RULE: Interface = Interface { name: "house-rule", version: VERSIONS[0] };
    pub(super) const BOARD: Interface = Interface { name: "board", version: VERSIONS[1] };
    pub(super) const RULE: Interface = Interface { name: "rule", version: VERSIONS[1] };
    pub(super) const PICTURES: Interface = Interface { name: "pictures", version: VERSIONS[1] };
    pub(super) const CHANCE: Interface = Interface { name: "chance", version: VERSIONS[2] };
    pub(super) const SECRETS: Interface = Interface { name: "secrets", version: VERSIONS[2] };
    /// Those that came after version 1.0.0, and that only a game can export.
    pub(super) const FOR_GAMES: [Interface; 3] = [Interface::PICTURES, Interface::CHANCE, Interface::SECRETS];

    /// What a component calls it.
    pub(super) fn id(self) -> String {
        format!("{PACKAGE}{}@{}", self.name, self.version)
    }
}

/// What answers the calls.
pub(super) enum Program {
    Wasm(Component),
    StandIn(Arc<StandIn>),
}

/// A plugin that can be run, and the limits that it runs under.
pub(crate) struct Code {
    pub(crate) file: Arc<PluginFile>,
    pub(super) program: Program,
    pub(crate) options: SandboxOptions,
    pub(super) trace: TraceFilter,
    /// The most fuel that any one call has used.
    pub(crate) most_fuel: AtomicU64,
    /// The fields of its replies that mean nothing here, each with the call that gave it.
    unknown_fields: Mutex<BTreeSet<(&'static str, String)>>,
}

impl Code {
    pub(super) fn new(
        file: Arc<PluginFile>,
        program: Program,
        options: SandboxOptions,
        trace: TraceFilter,
    ) -> Code {
        Code { file, program, options, trace, most_fuel: AtomicU64::new(0), unknown_fields: Mutex::default() }
    }

    pub(super) fn exports(&self, interface: Interface) -> bool {
        match &self.program {
            Program::Wasm(component) => component.get_export_index(None, interface.id().as_str()).is_some(),
            Program::StandIn(stand_in) => stand_in.exports(interface.name),
        }
    }

    /// Whether it uses nothing that came after version 1.0.0.
    pub(crate) fn has_first_interface(&self) -> bool {
        !self.exports(Interface::RULE) && !Interface::FOR_GAMES.into_iter().any(|newer| self.exports(newer))
    }

    pub(crate) fn fault(&self, call: &str, cause: &str) -> Fault {
        let cause: String = cause.chars().take(LONGEST_CAUSE).collect();
        Fault::new(clean(&format!("the plugin {} failed in `{call}`: {cause}", self.file.label)))
    }

    /// Reads the JSON that `call` returned.
    pub(super) fn read_json<T: DeserializeOwned>(&self, call: &'static str, json: &str) -> Result<T, String> {
        self.noting_unknown_fields(call, |unknown| read_json(json, unknown))
    }

    /// A later version may add fields, so those that `read` does not know are only noted, for `check`.
    /// A stand-in is being tested by its author, who is told at once.
    pub(super) fn noting_unknown_fields<T>(
        &self,
        call: &'static str,
        read: impl FnOnce(&mut dyn FnMut(String)) -> Result<T, String>,
    ) -> Result<T, String> {
        let reply = read(&mut |field| {
            let mut fields = self.unknown_fields.lock().unwrap_or_else(PoisonError::into_inner);
            if fields.len() < MOST_UNKNOWN_FIELDS {
                fields.insert((call, excerpt(&field)));
            }
        })?;
        if let Program::StandIn(_) = self.program
            && let Some((_, field)) = self.unknown_fields().first()
        {
            return Err(format!("it sends `{field}`, and there is no such field; check its spelling"));
        }
        Ok(reply)
    }

    /// Each field of its replies so far that was passed over, with the call that gave it.
    pub(crate) fn unknown_fields(&self) -> Vec<(&'static str, String)> {
        self.unknown_fields.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

/// `unknown` is given the dotted path of each field that `T` does not have.
pub(super) fn read_json<T: DeserializeOwned>(
    json: &str,
    unknown: &mut dyn FnMut(String),
) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let mut track = serde_path_to_error::Track::new();
    let tracked = serde_path_to_error::Deserializer::new(&mut reader, &mut track);
    let value = serde_ignored::deserialize(tracked, |path| unknown(path.to_string().replace("?.", "")));
    let whole = value.and_then(|value| reader.end().map(|()| value));
    whole.map_err(|cause| malformed(&track.path(), &cause))
}

/// Why a reply could not be read, and in which of its fields.
pub(super) fn malformed(field: &serde_path_to_error::Path, cause: &serde_json::Error) -> String {
    // Broken JSON has a line and a column, and its fields mean little.
    let is_in_a_field = cause.is_data() && field.iter().next().is_some();
    let place = if is_in_a_field { format!(" at `{}`", excerpt(&field.to_string())) } else { String::new() };
    format!("its reply is malformed{place}: {cause}")
}
