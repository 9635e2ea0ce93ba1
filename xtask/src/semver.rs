//! Compares the libraries' public items with the first release's, using cargo-semver-checks.
//!
//! The tool sees items that the frozen program in `tests/fixtures/v1` might miss. It is slow to
//! install and needs the history, so CI does not run it.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The commit that was released as 0.1.0.
const RELEASE: &str = "f7041e0";
/// Those that it had.
const LIBRARIES: [&str; 6] = ["club", "core", "host", "sdk", "search", "server"];

pub(crate) fn check(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo semver-checks --version").quiet().ignore_stderr().read().context(
        "cargo-semver-checks is missing; install it with `cargo install --locked cargo-semver-checks`",
    )?;
    let packages = LIBRARIES.map(|library| format!("--package=noughts-{library}"));
    // Below 1.0, the version numbers would excuse a break, so the kind of release is stated.
    // The features, `fuzzing` and `typescript`, are not stable interfaces.
    cmd!(
        shell,
        "cargo semver-checks --baseline-rev {RELEASE} --release-type minor --default-features {packages...}"
    )
    .run()?;
    Ok(())
}
