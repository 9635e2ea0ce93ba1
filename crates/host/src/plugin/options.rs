//! The limits that plugins run under, and what is reported of them.

use std::time::Duration;

/// Limits on plugins. Only the person who runs the program sets these, never a ruleset.
#[derive(Clone)]
pub struct SandboxOptions {
    /// Fuel for one call: about one unit for each instruction.
    pub fuel: u64,
    /// Bytes of memory for one instance.
    pub memory: usize,
    /// Whether to report every call and log line.
    pub trace: bool,
    /// Where events go.
    pub report: fn(PluginEvent<'_>),
}

impl Default for SandboxOptions {
    fn default() -> SandboxOptions {
        SandboxOptions { fuel: 200_000_000, memory: 128 << 20, trace: false, report: |_| {} }
    }
}

/// Something to tell the person who runs the program.
#[derive(Clone, Copy, Debug)]
pub enum PluginEvent<'a> {
    /// This file has been compiling for this long.
    Compiling(&'a str, Duration),
    /// A line of the trace.
    Trace(&'a str),
}
