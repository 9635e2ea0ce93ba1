//! Telling when this machine has run short, which is never a plugin's fault.

use noughts_core::Fault;
use noughts_core::text::clean;

/// The fault to report if `error` is the system's refusal of memory.
pub(super) fn shortage(error: &wasmtime::Error, label: &str) -> Option<Fault> {
    is_from_the_system(error).then(|| {
        Fault::shortage(clean(&format!(
            "noughts could not get the memory to run the plugin {label} ({error:#}); the plugin is not at \
             fault, so close other programs, raise `ulimit -v`, or lower --plugin-memory"
        )))
    })
}

/// A plugin can make no system call, so any that fails is one of ours.
pub(super) fn is_from_the_system(error: &wasmtime::Error) -> bool {
    #[cfg(unix)]
    if error.is::<rustix::io::Errno>() {
        return true;
    }
    error.is::<std::io::Error>() || error.is::<wasmtime::OutOfMemory>()
}
