//! The programs that test and build a project, and how to get those that are missing.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context as _, bail, ensure};
use clap::ValueEnum;

use super::{Kind, Language, RESERVED_NAMES, WASM_TARGET};

const VENV_PROGRAMS: &str = if cfg!(windows) { r".venv\Scripts\" } else { ".venv/bin/" };
const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };
const GET_RUST: &str = "curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh";
const GET_PYTHON: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => "winget install Python.Python.3.13",
    (_, true) => "brew install python",
    _ => "sudo apt install python3 python3-venv",
};
const GET_NODE: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => "winget install OpenJS.NodeJS.LTS",
    (_, true) => "brew install node",
    _ => "sudo apt install nodejs npm",
};

impl Language {
    /// What to run once in a new project, to get the tools that build it.
    pub(super) fn set_up_commands(self) -> Vec<String> {
        match self {
            Language::Rust => vec![format!("rustup target add {WASM_TARGET}")],
            Language::Python => {
                vec![
                    format!("{PYTHON} -m venv .venv"),
                    format!("{VENV_PROGRAMS}pip install -r requirements.txt"),
                ]
            }
            Language::Js => vec!["npm install".into()],
        }
    }

    /// What runs a project's own tests, which need no build.
    pub(super) fn test_command(self) -> Vec<&'static str> {
        match self {
            Language::Rust => vec!["cargo", "test"],
            Language::Python => vec![PYTHON, "-m", "unittest"],
            Language::Js => vec!["node", "--test"],
        }
    }
}

/// A project that is on disk.
pub(crate) struct Project {
    pub(crate) folder: PathBuf,
    pub(crate) language: Language,
}

impl Project {
    pub(crate) fn open(folder: &Path) -> anyhow::Result<Project> {
        let mut languages = Language::value_variants().iter();
        let Some(&language) = languages.find(|language| folder.join(language.rules_file()).is_file()) else {
            bail!(
                "{} is not a plugin project: it has no src/lib.rs, rules.py or rules.js. Name the project's folder, \
                 or start one with `noughts new plugin NAME`",
                folder.display()
            );
        };
        Ok(Project { folder: std::path::absolute(folder)?, language })
    }

    /// The names of the files that play its plugin.
    pub(crate) fn rulesets(&self) -> anyhow::Result<Vec<String>> {
        let entries =
            self.folder.read_dir().with_context(|| format!("cannot read {}", self.folder.display()))?;
        let is_ruleset = |name: &String| {
            let stem = name.strip_suffix(".toml").map(str::to_lowercase);
            stem.is_some_and(|stem| !stem.starts_with('.') && !RESERVED_NAMES.contains(&stem.as_str()))
        };
        let mut names = Vec::from_iter(
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).filter(is_ruleset),
        );
        names.sort();
        ensure!(
            !names.is_empty(),
            "{} has no ruleset to check the plugin with; add a .toml file that names it",
            self.folder.display()
        );
        Ok(names)
    }

    pub(crate) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        // Standard output is kept for the answer.
        command.current_dir(&self.folder).stdin(Stdio::null()).stdout(std::io::stderr());
        command
    }

    pub(crate) fn tests(&self) -> anyhow::Result<Command> {
        let words = self.language.test_command();
        let mut command = self.command(words[0]);
        command.args(&words[1..]).env("NOUGHTS", std::env::current_exe()?);
        Ok(command)
    }

    /// The command that builds it. Fails if a tool for that is missing.
    pub(crate) fn builder(&self) -> anyhow::Result<Command> {
        match self.language {
            Language::Rust => self.rust_builder(),
            Language::Python => self.python_builder(),
            Language::Js => self.js_builder(),
        }
    }

    fn rust_builder(&self) -> anyhow::Result<Command> {
        require(self.has_program("cargo"), "cargo", GET_RUST)?;
        let mut rustc = self.command(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        let library =
            rustc.args(["--print", "target-libdir", "--target", WASM_TARGET]).stdout(Stdio::piped()).output();
        let has_target =
            library.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir());
        self.require_set_up(has_target, "Rust's target for wasm")?;
        let mut command = self.command("cargo");
        // The ruleset looks in `target`, wherever the user's cargo usually builds.
        command.args(["build", "--release", "--target", WASM_TARGET, "--target-dir", "target"]);
        Ok(command)
    }

    fn python_builder(&self) -> anyhow::Result<Command> {
        const TOOL: &str = "componentize-py";
        let own = self.folder.join(format!("{VENV_PROGRAMS}{TOOL}"));
        let found = [own, TOOL.into()].into_iter().find(|tool| self.has_program(tool));
        require(found.is_some() || self.has_program(PYTHON), "Python", GET_PYTHON)?;
        self.require_set_up(found.is_some(), TOOL)?;
        let mut command = self.command(found.unwrap_or_default());
        command.args(["-d", "noughts.wit", "-w", &self.python_world()]);
        command.args(["componentize", "--stub-wasi", "glue", "-o", &self.wasm_file()?]);
        Ok(command)
    }

    /// A plugin exports only the optional interfaces that it uses, and each mix of them has its world.
    fn python_world(&self) -> String {
        if self.folder.join("house_rule.py").is_file() {
            return format!("{}-plugin", Kind::HouseRule.name());
        }
        let plain = format!("{}-plugin", Kind::Game.name());
        let exports = self.python_exports();
        let mut optional = vec!["chance", "secrets"];
        optional.retain(|name| exports.iter().any(|export| export == name));
        if optional.is_empty() { plain } else { format!("{plain}-with-{}", optional.join("-and-")) }
    }

    /// The interfaces that the rules use. There are none if they do not load, which the build then reports.
    fn python_exports(&self) -> Vec<String> {
        // The rules may import packages that only the project's own Python has.
        let own = self.folder.join(format!("{VENV_PROGRAMS}python"));
        let python = if self.has_program(&own) { own } else { PYTHON.into() };
        let mut command = self.command(python);
        // The list gets the last line to itself, whatever the rules print as they load.
        command.args(["-B", "-c", "import calls; print(); print(*calls.EXPORTS)"]);
        let output = command.stdout(Stdio::piped()).stderr(Stdio::null()).output();
        let printed = output.map(|output| output.stdout).unwrap_or_default();
        let printed = String::from_utf8_lossy(&printed);
        let last_line = printed.lines().last().unwrap_or_default();
        last_line.split_whitespace().map(String::from).collect()
    }

    fn js_builder(&self) -> anyhow::Result<Command> {
        require(self.has_program("node"), "Node.js", GET_NODE)?;
        let tool = "node_modules/@bytecodealliance/componentize-js";
        self.require_set_up(
            self.folder.ancestors().any(|folder| folder.join(tool).is_dir()),
            "componentize-js",
        )?;
        let mut command = self.command("node");
        command.arg("build.js");
        Ok(command)
    }

    /// `NAME.wasm`, where `NAME.toml` is the ruleset that names that file.
    fn wasm_file(&self) -> anyhow::Result<String> {
        let named_by = |ruleset: String| {
            let wasm = format!("{}.wasm", ruleset.strip_suffix(".toml")?);
            std::fs::read(self.folder.join(&ruleset))
                .ok()
                .filter(|text| noughts_host::decode(text).contains(&wasm))?;
            Some(wasm)
        };
        let found = self.rulesets()?.into_iter().find_map(named_by);
        found.context(
            "no ruleset here says what to call the plugin; have some NAME.toml name the file NAME.wasm",
        )
    }

    fn has_program(&self, program: impl AsRef<std::ffi::OsStr>) -> bool {
        let asked =
            self.command(program).arg("--version").stdout(Stdio::null()).stderr(Stdio::null()).status();
        asked.is_ok_and(|status| status.success())
    }

    fn require_set_up(&self, is_there: bool, tool: &str) -> anyhow::Result<()> {
        require(is_there, tool, &self.language.set_up_commands().join(" && "))
    }
}

fn require(is_there: bool, tool: &str, remedy: &str) -> anyhow::Result<()> {
    ensure!(
        is_there,
        "this project needs {tool}, which is missing. To install it, run this in the project's folder:\n\n    {remedy}"
    );
    Ok(())
}
