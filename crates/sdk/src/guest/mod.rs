//! Connects the traits to the WIT worlds. Only the export macros use it.

pub mod game;
pub mod house_rule;

use std::any::Any;
use std::cell::OnceCell;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use game::noughts::plugin::host::log;

thread_local! {
    // A static cannot be generic over the author's type, hence `Any`.
    static CONFIGURED: OnceCell<&'static dyn Any> = const { OnceCell::new() };
}

fn store<T: 'static>(rules: T) {
    CONFIGURED.with(|cell| _ = cell.set(Box::leak(Box::new(rules))));
}

fn configured<T: 'static>() -> &'static T {
    let rules = CONFIGURED.with(|cell| cell.get().copied());
    rules.and_then(|rules| rules.downcast_ref()).expect("`configure` comes first")
}

/// A trap carries no text, so a panic's message goes out through the log before it.
fn forward_panics() {
    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| format!("The settings cannot be read: {error}."))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data serialises")
}

fn to_bytes(state: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(state, Vec::with_capacity(128)).expect("the state must serialise")
}

fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the state must read back as it was written")
}
