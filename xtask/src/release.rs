//! Checking that the program works away from this checkout.

use std::env::consts::EXE_SUFFIX;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARIES: [&str; 7] = ["club", "core", "host", "sdk", "search", "server", "tournament"];

pub(crate) fn package(shell: &Shell) -> Result<()> {
    let (target, scratch) = (target_folder(shell), shell.create_temp_dir()?);
    let unpacked = scratch.path();
    // Verifying each crate apart would build wasmtime once for each; the install below covers all.
    cmd!(shell, "cargo package --workspace --exclude xtask --no-verify --allow-dirty --quiet").run()?;
    let names = LIBRARIES.map(|library| format!("noughts-{library}"));
    for name in names.iter().map(String::as_str).chain(["noughts"]) {
        let archive = target.join(format!("package/{name}-{VERSION}.crate"));
        // The archive's dates are fixed, so without -m cargo would reuse its build of an earlier package.
        cmd!(shell, "tar -xzmf {archive} -C {unpacked}").quiet().run()?;
    }
    let patch = |name: &String| {
        format!("patch.crates-io.{name}.path='{}'", unpacked.join(format!("{name}-{VERSION}")).display())
    };
    // Only our files are on trial here, so they are not optimised. The dependencies keep their usual
    // profile, and are then the ones that the tests have built.
    let unoptimised = |name: &String| format!("profile.dev.package.{name}.opt-level=0");
    let mut settings = vec!["profile.dev.opt-level=0".to_owned()];
    settings.extend(names.iter().map(unoptimised));
    settings.extend(names.iter().map(patch));
    let settings = settings.into_iter().flat_map(|setting| ["--config".into(), setting]);
    let (source, root) = (unpacked.join(format!("noughts-{VERSION}")), unpacked.join("installed"));
    cmd!(shell, "cargo install --locked --debug --quiet --path {source} --root {root} --target-dir {target} {settings...}").run()?;
    try_out(&root.join(format!("bin/noughts{EXE_SUFFIX}")))
}

pub(crate) fn dist(shell: &Shell) -> Result<()> {
    // With the C library linked in, the binary runs on older Linux systems than the one that built it.
    let standalone = cfg!(target_os = "linux").then_some("-Ctarget-feature=+crt-static");
    cmd!(
        shell,
        "cargo rustc --release --locked --package noughts --bin noughts -- -Cstrip=symbols {standalone...}"
    )
    .run()?;
    let [built, binary] =
        ["release", "dist"].map(|folder| target_folder(shell).join(format!("{folder}/noughts{EXE_SUFFIX}")));
    shell.create_dir(target_folder(shell).join("dist"))?;
    shell.copy_file(built, &binary)?;
    try_out(&binary)?;
    println!("{} ({} MB)", binary.display(), binary.metadata()?.len() / 1_000_000);
    Ok(())
}

fn target_folder(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into()))
}

/// From an empty folder: plays each kind of variant, scaffolds a plugin and fetches the page.
fn try_out(noughts: &Path) -> Result<()> {
    let shell = Shell::new()?;
    let empty = shell.create_temp_dir()?;
    shell.change_dir(empty.path());
    shell.set_var("NOUGHTS_HOME", empty.path().join("home"));
    for variant in ["classic", "ultimate", "caro"] {
        let game = cmd!(shell, "{noughts} play {variant} --players cpu,cpu --seed 1").read()?;
        ensure!(game.contains("Score:"), "{variant} did not finish:\n{game}");
    }
    cmd!(shell, "{noughts} new plugin trial --kind game --lang rust").read()?;
    ensure!(shell.path_exists("trial/Cargo.toml"), "the scaffold has no manifest");

    let mut server = Command::from(cmd!(shell, "{noughts} serve --listen 127.0.0.1:0"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut output = BufReader::new(server.stdout.take().context("the server has no output")?);
    let page = fetch_page(&mut output);
    server.kill()?;
    server.wait()?;
    ensure!(page?.contains("</html>"), "the server has no page");
    println!("The binary plays, scaffolds and serves from an empty folder.");
    Ok(())
}

fn fetch_page(output: &mut impl BufRead) -> Result<String> {
    let address = |line: String| Some(line.split_once("http://")?.1.split(['/', ' ']).next()?.to_owned());
    let address =
        output.lines().map_while(Result::ok).find_map(address).context("the server printed no address")?;
    let (mut connection, mut page) = (TcpStream::connect(&address)?, String::new());
    write!(connection, "GET / HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")?;
    connection.read_to_string(&mut page)?;
    Ok(page)
}
