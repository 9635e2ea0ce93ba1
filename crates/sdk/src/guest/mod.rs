//! Connects the traits to the WIT worlds. Only the export macros use it.

pub mod chance;
pub mod game;
pub mod house_rule;
pub mod rule;
pub mod secrets;

use std::any::Any;
use std::cell::OnceCell;

pub(crate) use game::noughts::plugin1_0_0::host::log;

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
