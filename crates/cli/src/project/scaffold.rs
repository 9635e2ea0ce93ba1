//! `noughts new plugin`: writes a project that builds and plays as it stands.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail, ensure};
use include_dir::{Dir, DirEntry, include_dir};

use super::{Kind, Language, RESERVED_NAMES, WASM_TARGET};

/// A project is the union of `common`, `KIND`, `LANGUAGE/common` and `LANGUAGE/KIND`.
static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/crates/cli/templates");

const MAX_NAME_LENGTH: usize = 40;

/// Writes a project in `./NAME`, and returns the commands to run next.
pub(crate) fn new_plugin(name: &str, kind: Kind, language: Language) -> anyhow::Result<String> {
    check_name(name)?;
    let project = Project { name, kind, language };
    project.write(Path::new(name))?;
    let commands = project.commands().map(|command| format!("    {command}\n")).collect::<String>();
    let rules = language.rules_file();
    Ok(format!("Created {name}. Its rules are in {name}/{rules}. Next:\n\n    cd {name}\n{commands}"))
}

/// One file suits every tool, so the earlier versions stand inside the latest's, as packages of their own.
fn every_version_of_the_wit() -> String {
    let source = |wanted: &str| {
        noughts_sdk::SOURCES.iter().find(|(path, _)| *path == wanted).map_or("", |(_, text)| text)
    };
    let mut wit = source("wit-1.2/noughts.wit").to_owned();
    for (path, version) in [("wit-1.1/noughts.wit", "1.1.0"), ("wit/noughts.wit", "1.0.0")] {
        let heading = format!("package noughts:plugin@{version}");
        let opened = source(path).replace(&format!("{heading};"), &format!("{heading} {{"));
        wit.push_str(&format!("\n{opened}}}\n"));
    }
    wit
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
        let kind = self.kind.name();
        let language = self.language.name();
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
        match self.language {
            Language::Rust => {
                files.extend(
                    noughts_sdk::SOURCES
                        .iter()
                        .map(|&(path, text)| (Path::new("sdk").join(path), text.into())),
                );
            }
            Language::Python | Language::Js => files.push(("noughts.wit".into(), every_version_of_the_wit())),
        }
        files
    }

    fn fill(&self, template: &str) -> String {
        let values = [
            ("{{name}}", self.name),
            ("{{crate}}", &self.crate_name()),
            ("{{kind}}", self.kind.name()),
            ("{{rules}}", self.language.rules_file()),
            ("{{wasm}}", &self.wasm_file()),
            ("{{commands}}", &self.commands().collect::<Vec<_>>().join("\n")),
        ];
        values.iter().fold(template.into(), |text, (placeholder, value)| text.replace(placeholder, value))
    }

    /// Install the tools, test, build and check, play.
    fn commands(&self) -> impl Iterator<Item = String> {
        let test = self.language.test_command().join(" ");
        let rest = [test, "noughts build".into(), format!("noughts play {}.toml", self.name)];
        self.language.set_up_commands().into_iter().chain(rest)
    }

    fn wasm_file(&self) -> String {
        match self.language {
            Language::Rust => format!("target/{WASM_TARGET}/release/{}.wasm", self.crate_name()),
            Language::Python | Language::Js => format!("{}.wasm", self.name),
        }
    }

    fn crate_name(&self) -> String {
        self.name.replace('-', "_")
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
                for wanted in
                    [language.rules_file(), "my-game.toml", "noughts.wit", "README.md", ".gitignore"]
                {
                    assert_eq!(
                        files
                            .iter()
                            .filter(|(path, _)| path.ends_with(wanted)
                                && !path.starts_with("sdk/src")
                                && !path.starts_with("sdk/wit")
                                && !path.starts_with("sdk/wit-1.1"))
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
