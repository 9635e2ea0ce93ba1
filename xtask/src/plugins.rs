//! Builds the plugins, which are committed so that playing and testing need no wasm toolchain.
//!
//! Compilers differ in the bytes that they write, so staleness is judged by digests of the sources.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
/// Less inlining plays as fast, and leaves less to compile when a plugin is first loaded.
const LESS_CODE: [&str; 2] = ["-Cllvm-args=-inline-threshold=45", "-Cllvm-args=-unroll-threshold=0"];
const SOURCE_FOLDERS: [&str; 2] = ["crates/sdk", "plugins"];
const DIGESTS: &str = "rulesets/plugins/sources.sha256";

/// The folder that holds the packages, and where their modules go.
const DESTINATIONS: [(&str, &str); 2] =
    [("plugins", "rulesets/plugins"), ("plugins/examples", "tests/fixtures/plugins")];

struct Module {
    built: PathBuf,
    committed: String,
}

pub(crate) fn rebuild(shell: &Shell) -> Result<()> {
    fetch(shell, None)?;
    let digests = digests(shell)?;
    for module in build(shell)? {
        let bytes = shell.read_binary_file(&module.built)?;
        shell.write_file(&module.committed, &bytes)?;
        println!("{:>4} KB  {}", bytes.len() / 1000, module.committed);
    }
    Ok(shell.write_file(DIGESTS, digests)?)
}

pub(crate) fn check(shell: &Shell) -> Result<()> {
    let (recorded, current) = (shell.read_file(DIGESTS)?, digests(shell)?);
    let (recorded, current): (BTreeSet<_>, _) = (recorded.lines().collect(), current.lines().collect());
    let changed: BTreeSet<&str> =
        recorded.symmetric_difference(&current).filter_map(|line| Some(line.split_once("  ")?.1)).collect();
    ensure!(
        changed.is_empty(),
        "the built plugins are older than {}; run `cargo xtask plugins`",
        Vec::from_iter(changed).join(", ")
    );
    fetch(shell, Some("--locked"))?;
    for Module { committed, .. } in build(shell)? {
        ensure!(shell.path_exists(&committed), "{committed} is missing; run `cargo xtask plugins`");
    }
    println!("The built plugins are current.");
    Ok(())
}

/// Settles the lock file before it is digested, and the dependencies' folders before they are hidden.
fn fetch(shell: &Shell, locked: Option<&str>) -> Result<()> {
    Ok(cmd!(shell, "cargo fetch --manifest-path plugins/Cargo.toml {locked...}").quiet().run()?)
}

fn build(shell: &Shell) -> Result<Vec<Module>> {
    let rustc = env::var("WASM_RUSTC").or_else(|_| env::var("RUSTC")).unwrap_or_else(|_| "rustc".into());
    let target_dir = shell.current_dir().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    cmd!(shell, "cargo build --manifest-path plugins/Cargo.toml --release --target {TARGET}")
        .env("RUSTC", &rustc)
        .env("CARGO_TARGET_DIR", &target_dir)
        .env(
            "CARGO_ENCODED_RUSTFLAGS",
            [flags_that_hide_paths(shell, &rustc)?, LESS_CODE.map(String::from).into()].concat().join("\x1f"),
        )
        .quiet()
        .run()
        .with_context(|| {
            format!(
                "the plugins did not build; if the target is missing, run `rustup target add {TARGET}` \
                 or set WASM_RUSTC to a compiler that has it"
            )
        })?;

    let mut modules = Vec::new();
    for (packages, destination) in DESTINATIONS {
        for package in shell.read_dir(packages)?.iter().filter(|path| path.join("Cargo.toml").exists()) {
            let file = format!("{}.wasm", package.file_name().unwrap_or_default().display());
            let built = target_dir.join(TARGET).join("release").join(file.replace('-', "_"));
            ensure!(
                built.exists(),
                "{} was not built; name the package after its folder and list it in plugins/Cargo.toml",
                package.display()
            );
            modules.push(Module { built, committed: format!("{destination}/{file}") });
        }
    }
    Ok(modules)
}

/// Panic messages name source files, which must not give away this machine's folders.
fn flags_that_hide_paths(shell: &Shell, rustc: &str) -> Result<Vec<String>> {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home =
        cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo"))).context("set CARGO_HOME")?;
    let mut folders = vec![shell.current_dir(), cmd!(shell, "{rustc} --print sysroot").read()?.into()];
    // Vendored dependencies leave no registry folder.
    folders.extend(shell.read_dir(cargo_home.join("registry/src")).unwrap_or_default());
    Ok(folders.iter().map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect())
}

/// A line for each source file, as `sha256sum` writes it.
fn digests(shell: &Shell) -> Result<String> {
    let mut files = BTreeSet::new();
    for folder in SOURCE_FOLDERS {
        find_sources(shell, folder, &mut files)?;
    }
    let line = |file: &String| {
        // Git may have checked the file out with CRLF.
        let text = shell.read_file(file)?.replace("\r\n", "\n");
        Ok(format!("{:x}  {file}\n", Sha256::digest(text)))
    };
    files.iter().map(line).collect()
}

fn find_sources(shell: &Shell, folder: &str, files: &mut BTreeSet<String>) -> Result<()> {
    for path in shell.read_dir(folder)? {
        let relative = format!("{folder}/{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() && !path.ends_with("target") {
            find_sources(shell, &relative, files)?;
        } else if is_source(&path) {
            files.insert(relative);
        }
    }
    Ok(())
}

/// Tests leave no trace in a module, so a change to them calls for no rebuild.
fn is_source(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("rs" | "toml" | "wit" | "lock")) && !path.ends_with("tests.rs")
}
