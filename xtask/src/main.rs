//! The project's chores: `cargo xtask CHORE`.

mod plugins;
mod release;
mod semver;

use std::path::Path;

use anyhow::{Result, bail};
use xshell::Shell;

const USAGE: &str = "\
usage: cargo xtask CHORE

  plugins          rebuild the plugins and write them into the tree
  plugins --check  build the plugins, and fail if the ones in the tree are stale
  package          package every crate, install from the packages alone, and try the result
  semver           compare the libraries' public items with the first release's
  dist             build a stripped binary that needs no Rust, in target/dist";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the project"));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["plugins"] => plugins::rebuild(&shell),
        ["plugins", "--check"] => plugins::check(&shell),
        ["package"] => release::package(&shell),
        ["semver"] => semver::check(&shell),
        ["dist"] => release::dist(&shell),
        _ => bail!(USAGE),
    }
}
