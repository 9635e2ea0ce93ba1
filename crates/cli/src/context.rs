//! What every command starts from.

use include_dir::{Dir, include_dir};
use noughts_host::{AnyRules, BundledFile, Home, Library, PluginEvent, SandboxOptions, TraceFilter, Variant};
use noughts_search::Computer;

use crate::computer::computer_with_notices;

static RULESETS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/rulesets");

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub(crate) struct GlobalArgs {
    /// The group whose presets and results to use
    #[arg(long, global = true, value_name = "NAME")]
    group: Option<String>,
    /// Show each call to a plugin, and its log. WHAT is a list with commas: `values` adds arguments and
    /// replies, `quiet` leaves out routine calls, and `log` or the names of calls show only those
    #[arg(long, global = true, value_name = "WHAT", num_args = 0..=1, require_equals = true, default_missing_value = "calls")]
    trace: Option<String>,
    /// Fuel for one call to a plugin: about one unit an instruction
    #[arg(long, global = true, value_name = "UNITS", default_value_t = SandboxOptions::default().fuel)]
    fuel: u64,
    /// Memory for one instance of a plugin
    #[arg(long, global = true, value_name = "MIB", default_value_t = (SandboxOptions::default().memory >> 20) as u16)]
    plugin_memory: u16,
}

#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) library: Library,
    /// The group named with `--group`.
    pub(crate) group: Option<String>,
    /// The flags that say how plugins are run, to pass on to another noughts.
    pub(crate) plugin_flags: Vec<String>,
}

impl Context {
    pub(crate) fn new(args: GlobalArgs) -> anyhow::Result<Context> {
        let memory = usize::from(args.plugin_memory).saturating_mul(1 << 20);
        let options = SandboxOptions { fuel: args.fuel, memory, trace: args.trace.is_some(), report };
        let mut library = Library::new(Home::locate()?, bundled_files(), options);
        let mut plugin_flags =
            vec![format!("--fuel={}", args.fuel), format!("--plugin-memory={}", args.plugin_memory)];
        if let Some(trace) = &args.trace {
            let filter: TraceFilter =
                trace.parse().map_err(|cause| anyhow::anyhow!("in --trace, {cause}"))?;
            library = library.with_trace(filter);
            plugin_flags.push(format!("--trace={trace}"));
        }
        Ok(Context {
            library: crate::presets::with_presets(library, args.group.as_deref()),
            group: args.group,
            plugin_flags,
        })
    }

    /// The computer, with what it has learned about a variant. Any trouble with that is printed.
    pub(crate) fn computer(&self, variant: &Variant) -> Computer<AnyRules> {
        let (computer, notices) = computer_with_notices(&self.library, variant);
        crate::output::warn_of(&notices);
        computer
    }
}

fn bundled_files() -> impl Iterator<Item = BundledFile> {
    let files = RULESETS.files().chain(RULESETS.dirs().flat_map(Dir::files));
    files.map(|file| (file.path(), file.contents()))
}

fn report(event: PluginEvent<'_>) {
    match event {
        PluginEvent::Trace(line) => warn!("trace: {line}"),
        // A full-screen front end shows its own progress, and a stray line would garble it.
        PluginEvent::Compiling(..)
            if ratatui::crossterm::terminal::is_raw_mode_enabled().unwrap_or(false) => {}
        PluginEvent::Compiling(file, elapsed) if elapsed.as_secs() % 5 == 1 => {
            warn!("Compiling {file}, which is needed only once ({} s so far)...", elapsed.as_secs());
        }
        PluginEvent::Compiling(..) => {}
    }
}
