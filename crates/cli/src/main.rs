//! The `noughts` command: flags and glue, and the two terminal front ends.

#[macro_use]
mod output;

mod allocator;
mod commands;
mod computer;
mod context;
mod drawing;
mod files;
mod flags;
mod gomocup;
mod group;
mod job;
mod learned;
mod plain;
mod presets;
mod progress;
mod project;
mod session;
mod solving;
mod training;
mod tui;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::{Answer, Cli, Command};
use crate::context::Context;

fn main() -> ExitCode {
    // Gomocup managers find a brain by its file's name, and pass it no arguments.
    let program = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let is_brain =
        program.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"));
    let cli = if is_brain { Cli::parse_from(["noughts", "brain"]) } else { Cli::parse() };
    // A server would only have to ask for it again at the next request.
    if !matches!(cli.command, Some(Command::Serve(_))) {
        allocator::return_freed_memory_at_once();
    }
    match Context::new(cli.global).and_then(|context| commands::run(cli.command, cli.menu, &context)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) => {
            warn!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
