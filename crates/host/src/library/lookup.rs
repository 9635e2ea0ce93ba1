//! From a name to a preset or a file.

use std::path::{Path, PathBuf};

use noughts_core::text::{excerpt, list};
use serde_json::Value;

use super::{Library, Location, Reach};
use crate::Frozen;
use crate::error::{Error, nearest};
use crate::ruleset::resolve::{Resolver, is_path, path_refused};

/// A name with its letter case, accents, spaces and punctuation gone. Names match if these do.
pub fn plain_name(name: &str) -> String {
    deunicode::deunicode(name)
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// Where a variant comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A group's preset.
    Preset,
    /// This file in the user's folder.
    User(PathBuf),
    /// It is built into the program.
    Bundled,
}

/// One entry of [`Library::list`].
#[derive(Clone, Debug)]
pub struct Listing {
    /// What to ask for.
    pub name: String,
    /// The name as its author wrote it.
    pub title: String,
    /// One sentence. It may be empty.
    pub summary: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// Where it comes from.
    pub origin: Origin,
    /// Whether any plugin is involved.
    pub uses_plugins: bool,
}

pub(crate) enum Found {
    Preset(Box<Frozen>),
    File(Location),
}

/// A variant, and the names that it answers to: its file's, its own, then its aliases.
struct Candidate {
    found: Found,
    names: Vec<String>,
}

impl Candidate {
    fn label(&self) -> String {
        match &self.found {
            Found::Preset(frozen) => format!("the preset {}", excerpt(&frozen.name)),
            Found::File(location) => location.label(),
        }
    }

    fn is(&self, other: Option<&Location>) -> bool {
        matches!((&self.found, other), (Found::File(location), Some(other)) if location.is_same_file(other))
    }

    /// Lower is better: presets, the user's, then bundled; and within each, the most direct name.
    fn rank(&self, wanted: &str) -> Option<(u8, usize)> {
        let tier = match self.found {
            Found::Preset(_) => 0,
            Found::File(Location::Disk(_)) => 1,
            Found::File(Location::Bundled(_)) => 2,
        };
        Some((tier, self.names.iter().position(|name| plain_name(name) == wanted)?))
    }
}

impl Library {
    /// The user's files with this extension, then the bundled ones.
    pub(super) fn files(&self, extension: &str, reach: &Reach) -> Vec<Location> {
        let folder =
            std::fs::read_dir(self.home.rulesets()).ok().filter(|_| !matches!(reach, Reach::Bundled));
        let mut paths: Vec<PathBuf> =
            folder.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.is_file());
        paths.sort();
        let all =
            paths.into_iter().map(Location::Disk).chain(self.bundled.iter().copied().map(Location::Bundled));
        all.filter(|location| location.has_extension(extension) && !location.stem().starts_with('.'))
            .collect()
    }

    fn candidates(&self, reach: &Reach) -> Result<Vec<Candidate>, Error> {
        let presets = self.presets.as_ref().filter(|_| !matches!(reach, Reach::Bundled));
        let presets = presets.map(|presets| presets.all()).transpose()?.unwrap_or_default();
        let preset = |frozen: Frozen| Candidate {
            names: vec![frozen.name.clone(); 2],
            found: Found::Preset(frozen.into()),
        };
        let file = |location: Location| {
            let file = location.parse().unwrap_or_default();
            let aliases = file.get("aliases").and_then(|entry| entry.value.as_array()).into_iter().flatten();
            let mut names =
                vec![location.stem(), file.text("name").map_or_else(|| location.stem(), String::from)];
            names.extend(aliases.filter_map(Value::as_str).map(String::from));
            Candidate { found: Found::File(location), names }
        };
        Ok(presets.into_iter().map(preset).chain(self.files("toml", reach).into_iter().map(file)).collect())
    }

    /// `asking` is the file that names `wanted`. It may extend a variant that it hides.
    pub(crate) fn find(
        &self,
        wanted: &str,
        reach: &Reach,
        asking: Option<&Location>,
        notices: &mut Vec<String>,
    ) -> Result<Found, Error> {
        if is_path(wanted) {
            return self.follow(wanted, reach).map(Found::File);
        }
        let plain = plain_name(wanted);
        let (mut matches, others): (Vec<Candidate>, Vec<Candidate>) = self
            .candidates(reach)?
            .into_iter()
            .partition(|candidate| !plain.is_empty() && candidate.rank(&plain).is_some());
        if matches.len() > 1 {
            matches.retain(|candidate| !candidate.is(asking));
        }
        matches.sort_by_key(|candidate| candidate.rank(&plain));
        if let [chosen, hidden @ ..] = &matches[..]
            && !hidden.is_empty()
        {
            let hidden = list(hidden.iter().map(Candidate::label), "and");
            notices.push(format!(
                "the name `{}` clashes: using {}, which hides {hidden}",
                excerpt(wanted),
                chosen.label()
            ));
        }
        let chosen = matches.into_iter().next().ok_or_else(|| {
            let file = format!("{wanted}.toml");
            if self.follow(&file, reach).is_ok() && matches!(reach, Reach::Paths(_)) {
                return not_found(
                    "variant",
                    wanted,
                    [].into_iter(),
                    &format!("for the file, write `{}`", excerpt(&file)),
                );
            }
            let names = others.iter().flat_map(|candidate| &candidate.names).map(String::as_str);
            not_found("variant", wanted, names, "`noughts list` shows them all")
        })?;
        Ok(chosen.found)
    }

    pub(crate) fn find_plugin(&self, wanted: &str, reach: &Reach) -> Result<Location, Error> {
        if is_path(wanted) {
            return self.follow(wanted, reach);
        }
        let files = self.files("wasm", reach);
        let names: Vec<String> = files.iter().map(Location::stem).collect();
        match names.iter().position(|name| plain_name(name) == plain_name(wanted)) {
            Some(index) => Ok(files[index].clone()),
            None => Err(not_found(
                "plugin",
                wanted,
                names.iter().map(String::as_str),
                "install it, or give the path of its .wasm file",
            )),
        }
    }

    fn follow(&self, path: &str, reach: &Reach) -> Result<Location, Error> {
        match reach {
            Reach::Names => Err(path_refused(path)),
            Reach::Bundled => {
                let file = self.bundled.iter().find(|(bundled, _)| *bundled == Path::new(path));
                file.copied().map(Location::Bundled).ok_or_else(|| path_refused(path))
            }
            Reach::Paths(folder) => {
                let path = folder.join(path);
                match path.try_exists() {
                    Ok(true) => Ok(Location::Disk(path)),
                    Ok(false) => Err(Error::io("read", &path, "there is no such file")),
                    Err(cause) => Err(Error::io("read", &path, cause)),
                }
            }
        }
    }

    /// Every loadable variant, and an error for each file that is not. No plugin is loaded.
    pub fn list(&self) -> (Vec<Listing>, Vec<Error>) {
        let (mut listings, mut errors) = (Vec::new(), Vec::new());
        let candidates = self.candidates(&Reach::Names).or_else(|error| {
            errors.push(error);
            self.without_presets().candidates(&Reach::Names)
        });
        for candidate in candidates.unwrap_or_default() {
            match self.listing(candidate) {
                Ok(listing) => listings.push(listing),
                Err(error) => errors.push(error),
            }
        }
        (listings, errors)
    }

    fn listing(&self, Candidate { found, mut names }: Candidate) -> Result<Listing, Error> {
        let (origin, summary, uses_plugins) = match found {
            Found::Preset(frozen) => (
                Origin::Preset,
                frozen.summary().into(),
                frozen.plugin.is_some() || !frozen.house_rules.is_empty(),
            ),
            Found::File(location) => {
                let origin = if let Location::Disk(path) = &location {
                    Origin::User(path.clone())
                } else {
                    Origin::Bundled
                };
                let mut resolver = Resolver::new(self);
                let draft = resolver.located(location)?;
                if !draft.involves_plugins() {
                    self.finish(&draft, resolver)?;
                } else if !resolver.mistakes.is_empty() {
                    return Err(Error::Invalid(resolver.mistakes));
                }
                (origin, draft.value("summary").as_str().unwrap_or_default().into(), draft.involves_plugins())
            }
        };
        let (stem, title) = (names.remove(0), names.remove(0));
        let name = if plain_name(&title).contains(&plain_name(&stem)) { stem } else { title.clone() };
        Ok(Listing { name, title, summary, aliases: names, origin, uses_plugins })
    }

    /// The names of the bundled and installed house rules. To spare loading any, a plugin counts
    /// as one unless the ruleset of the same name plays it as a whole game.
    pub fn house_rule_names(&self) -> Vec<String> {
        let rulesets = self.files("toml", &Reach::Names);
        let plays_whole = |ruleset: &Location| ruleset.parse().is_ok_and(|file| file.get("plugin").is_some());
        let is_game =
            |name: &String| rulesets.iter().any(|ruleset| ruleset.stem() == *name && plays_whole(ruleset));
        self.files("wasm", &Reach::Names).iter().map(Location::stem).filter(|name| !is_game(name)).collect()
    }
}

fn not_found<'a>(what: &str, wanted: &str, names: impl Iterator<Item = &'a str>, advice: &str) -> Error {
    let remedy =
        nearest(wanted, names).map_or_else(|| advice.into(), |meant| format!("did you mean `{meant}`?"));
    Error::Unavailable(format!("there is no {what} called `{}`; {remedy}", excerpt(wanted)))
}
