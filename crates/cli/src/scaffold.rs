//! `noughts new plugin`: writes a project that builds and plays as it stands.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail, ensure};
use include_dir::{Dir, DirEntry, include_dir};

/// A project is the union of `common`, `KIND`, `LANGUAGE/common` and `LANGUAGE/KIND`.
static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/crates/cli/templates");

const MAX_NAME_LENGTH: usize = 40;

/// The project's ruleset is NAME.toml, and a tool would take these for its own settings.
const RESERVED_NAMES: [&str; 7] =
    ["cargo", "clippy", "mypy", "pyproject", "ruff", "rust-toolchain", "rustfmt"];

const VENV_PROGRAMS: &str = if cfg!(windows) { r".venv\Scripts\" } else { ".venv/bin/" };
const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

/// What a plugin supplies.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Kind {
    /// All the rules of a game
    Game,
    /// A change that stacks on any grid ruleset
    HouseRule,
}

/// What a plugin is written in.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Language {
    /// Small and fast; needs cargo
    Rust,
    /// Needs Python 3.11 or later
    Python,
    /// JavaScript; needs Node.js 20 or later
    Js,
}

/// Writes a project in `./NAME`, and returns the commands to run next.
pub(crate) fn new_plugin(name: &str, kind: Kind, language: Language) -> anyhow::Result<String> {
    check_name(name)?;
    let project = Project { name, kind, language };
    project.write(Path::new(name))?;
    let commands = project.commands().map(|command| format!("    {command}\n")).collect::<String>();
    let rules = project.rules_file();
    Ok(format!("Created {name}. Its rules are in {name}/{rules}. Next:\n\n    cd {name}\n{commands}"))
}

fn check_name(name: &str) -> anyhow::Result<()> {
    let allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    ensure!(
        name.starts_with(|letter: char| letter.is_ascii_lowercase())
            && name.chars().all(allowed)
            && name.len() <= MAX_NAME_LENGTH,
        "{name:?} cannot name a plugin: start with a small letter and use up to {MAX_NAME_LENGTH} small \
         letters, digits, hyphens and underscores, as in elbow-room"
    );
    ensure!(
        !RESERVED_NAMES.contains(&name),
        "{name:?} cannot name a plugin, because build tools would take {name}.toml for their own settings: \
         pick another name"
    );
    Ok(())
}

struct Project<'a> {
    name: &'a str,
    kind: Kind,
    language: Language,
}

impl Project<'_> {
    fn write(&self, folder: &Path) -> anyhow::Result<()> {
        // Making the folder is also the test that it is new, so nothing can be overwritten.
        match fs::create_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!("{} already exists: pick another name, or move it out of the way", folder.display())
            }
            made => made.with_context(|| format!("cannot create {}", folder.display()))?,
        }
        // Half a project would be in the way of the next try.
        self.write_files(folder).inspect_err(|_| drop(fs::remove_dir_all(folder)))
    }

    fn write_files(&self, folder: &Path) -> anyhow::Result<()> {
        for (path, text) in self.files() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, text))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn files(&self) -> Vec<(PathBuf, String)> {
        let (kind, language) = (self.kind_name(), self.language_name());
        let mut files = Vec::new();
        for layer in ["common", kind, &format!("{language}/common"), &format!("{language}/{kind}")] {
            let mut entries: Vec<_> = TEMPLATES.get_dir(layer).into_iter().flat_map(Dir::entries).collect();
            while let Some(entry) = entries.pop() {
                match entry {
                    DirEntry::Dir(folder) => entries.extend(folder.entries()),
                    DirEntry::File(file) => {
                        let path = file.path().strip_prefix(layer).unwrap_or(file.path()).to_string_lossy();
                        let path = path.trim_end_matches(".tmpl").replace("NAME", self.name);
                        files.push((path.into(), self.fill(&String::from_utf8_lossy(file.contents()))));
                    }
                }
            }
        }
        // The project carries its own SDK, so it depends on nothing of ours from a registry.
        files.extend(noughts_sdk::SOURCES.iter().filter_map(|&(path, text)| match self.language {
            Language::Rust => Some((Path::new("sdk").join(path), text.into())),
            Language::Python | Language::Js => Some((path.strip_prefix("wit/")?.into(), text.into())),
        }));
        files
    }

    fn fill(&self, template: &str) -> String {
        let values = [
            ("{{name}}", self.name),
            ("{{crate}}", &self.crate_name()),
            ("{{kind}}", self.kind_name()),
            ("{{rules}}", self.rules_file()),
            ("{{wasm}}", &self.wasm_file()),
            ("{{commands}}", &self.commands().collect::<Vec<_>>().join("\n")),
        ];
        values.iter().fold(template.into(), |text, (placeholder, value)| text.replace(placeholder, value))
    }

    /// Install the tools, test, build, check, play.
    fn commands(&self) -> impl Iterator<Item = String> {
        let (name, kind) = (self.name, self.kind_name());
        let build: Vec<String> = match self.language {
            Language::Rust => vec![
                "rustup target add wasm32-unknown-unknown".into(),
                "cargo test".into(),
                // The ruleset looks in `target`, wherever the user's cargo usually builds.
                "cargo build --release --target wasm32-unknown-unknown --target-dir target".into(),
            ],
            Language::Python => vec![
                format!("{PYTHON} -m venv .venv"),
                format!("{VENV_PROGRAMS}pip install -r requirements.txt"),
                format!("{VENV_PROGRAMS}python -m unittest"),
                format!(
                    "{VENV_PROGRAMS}componentize-py -d noughts.wit -w {kind}-plugin componentize --stub-wasi \
                     glue -o {name}.wasm"
                ),
            ],
            Language::Js => vec!["npm install".into(), "npm test".into(), "npm run build".into()],
        };
        build.into_iter().chain(["check", "play"].map(|command| format!("noughts {command} {name}.toml")))
    }

    fn wasm_file(&self) -> String {
        match self.language {
            Language::Rust => format!("target/wasm32-unknown-unknown/release/{}.wasm", self.crate_name()),
            Language::Python | Language::Js => format!("{}.wasm", self.name),
        }
    }

    fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    fn rules_file(&self) -> &'static str {
        match self.language {
            Language::Rust => "src/lib.rs",
            Language::Python => "rules.py",
            Language::Js => "rules.js",
        }
    }

    fn kind_name(&self) -> &'static str {
        match self.kind {
            Kind::Game => "game",
            Kind::HouseRule => "house-rule",
        }
    }

    fn language_name(&self) -> &'static str {
        match self.language {
            Language::Rust => "rust",
            Language::Python => "python",
            Language::Js => "js",
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn every_project_has_its_rules_a_ruleset_and_the_interface_with_no_blank_left() {
        for &kind in Kind::value_variants() {
            for &language in Language::value_variants() {
                let project = Project { name: "my-game", kind, language };
                let files = project.files();
                for wanted in [project.rules_file(), "my-game.toml", "noughts.wit", "README.md", ".gitignore"]
                {
                    assert_eq!(
                        files
                            .iter()
                            .filter(|(path, _)| path.ends_with(wanted) && !path.starts_with("sdk/src"))
                            .count(),
                        1,
                        "{wanted}"
                    );
                }
                for (path, text) in files {
                    let mut after_braces = text.split("{{").skip(1);
                    assert!(!after_braces.any(|rest| rest.starts_with(char::is_alphabetic)), "{path:?}");
                }
            }
        }
    }

    #[test]
    fn an_existing_folder_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let project = Project { name: "mine", kind: Kind::Game, language: Language::Js };
        assert!(project.write(folder.path()).unwrap_err().to_string().contains("already exists"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_name_must_suit_a_folder_a_crate_and_a_ruleset() {
        for name in
            ["", "../up", "a/b", "3d", "-x", "Big", "two words", "é", "a\"b", "cargo", &"a".repeat(41)]
        {
            assert!(check_name(name).is_err(), "{name}");
        }
        for name in ["x", "elbow-room", "four_by_4"] {
            assert!(check_name(name).is_ok(), "{name}");
        }
    }
}
