//! Finding variants by name or path, and loading them.

mod install;
mod location;
mod lookup;
mod thaw;

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

pub use self::location::BundledFile;
pub(crate) use self::location::{Location, Reach};
pub(crate) use self::lookup::Found;
pub use self::lookup::{Listing, Origin, plain_name};
use crate::error::Error;
use crate::files::{Home, decode_strictly, require_size};
use crate::plugin::{PluginKind, Sandbox, SandboxOptions};
use crate::ruleset::build::build;
use crate::ruleset::draft::{Draft, PluginSource, PluginUse};
use crate::ruleset::file::{Entry, RulesetFile};
use crate::ruleset::resolve::Resolver;
use crate::{Frozen, Variant};

/// A group's presets, which come first when a name is looked up.
pub trait Presets: Send + Sync {
    /// The newest revision of every preset.
    fn all(&self) -> Result<Vec<Frozen>, Error>;

    /// The bytes of a plugin that some revision uses.
    fn plugin(&self, sha256: &str) -> Result<Option<Vec<u8>>, Error>;
}

/// Every variant that can be loaded: presets, the user's rulesets and the bundled ones.
#[derive(Clone)]
pub struct Library {
    home: Home,
    bundled: Arc<[BundledFile]>,
    presets: Option<Arc<dyn Presets>>,
    pub(crate) sandbox: Arc<Sandbox>,
}

impl Library {
    /// A library with no presets. It does no work until it is asked for something.
    pub fn new(
        home: Home,
        bundled: impl IntoIterator<Item = BundledFile>,
        options: SandboxOptions,
    ) -> Library {
        let sandbox = Arc::new(Sandbox::new(home.clone(), options));
        Library { home, bundled: bundled.into_iter().collect(), presets: None, sandbox }
    }

    /// The same library, seeing these presets in place of any others.
    pub fn with_presets(&self, presets: Arc<dyn Presets>) -> Library {
        Library { presets: Some(presets), ..self.clone() }
    }

    /// The same library, with no preset to hide a variant.
    #[doc(hidden)]
    pub fn without_presets(&self) -> Library {
        Library { presets: None, ..self.clone() }
    }

    /// Whether any variant answers to this name.
    #[doc(hidden)]
    pub fn has(&self, name: &str) -> bool {
        self.find(name, &Reach::Names, None, &mut Vec::new()).is_ok()
    }

    /// Where the user's data is kept.
    pub fn home(&self) -> &Home {
        &self.home
    }

    /// Loads a variant by name or path, and applies `KEY=VALUE` assignments to it.
    pub fn load(&self, variant: &str, assignments: &[String]) -> Result<Variant, Error> {
        self.load_within(variant, assignments, &Reach::Paths(PathBuf::new()))
    }

    /// As [`load`](Self::load), for someone who may not name a path.
    pub fn load_by_name(&self, variant: &str, assignments: &[String]) -> Result<Variant, Error> {
        self.load_within(variant, assignments, &Reach::Names)
    }

    /// As [`load`](Self::load), among the bundled variants alone, whatever hides them.
    pub fn load_bundled(&self, variant: &str, assignments: &[String]) -> Result<Variant, Error> {
        self.load_within(variant, assignments, &Reach::Bundled)
    }

    /// Loads the text of a ruleset, called `name` unless it names itself. It may name no path.
    pub fn load_text(&self, name: &str, text: &[u8]) -> Result<Variant, Error> {
        require_size(name, text.len(), location::LARGEST_RULESET)?;
        let mut resolver = Resolver::new(self);
        let draft = resolver.file(RulesetFile::parse(decode_strictly(name, text)?), name, &Reach::Names);
        self.finish(&draft, resolver)
    }

    /// Loads a new variant called `name` that extends `parent`, a name or a path, with assignments.
    pub fn derive(&self, name: &str, parent: &str, assignments: &[String]) -> Result<Variant, Error> {
        let (mut resolver, reach) = (Resolver::new(self), Reach::Paths(PathBuf::new()));
        let mut draft =
            Draft { name: noughts_core::text::clean(name), ..resolver.variant(parent, &reach)?.inherited() };
        resolver.assign(&mut draft, assignments, &reach);
        self.finish(&draft, resolver)
    }

    fn load_within(&self, variant: &str, assignments: &[String], reach: &Reach) -> Result<Variant, Error> {
        let mut resolver = Resolver::new(self);
        let mut draft = resolver.variant(variant, reach)?;
        resolver.assign(&mut draft, assignments, reach);
        self.finish(&draft, resolver)
    }

    pub(crate) fn finish(&self, draft: &Draft, mut resolver: Resolver<'_>) -> Result<Variant, Error> {
        if resolver.incomplete {
            return Err(Error::Invalid(resolver.mistakes));
        }
        if draft.value("pieces.then") != "vanish" && draft.get("pieces.limit").is_none() {
            resolver.notices.push("`pieces.then` does nothing until `pieces.limit` is set".into());
        }
        Ok(build(self, draft, resolver.mistakes)?.with_notices(resolver.notices))
    }

    /// A ruleset for a bare plugin. A house rule goes on the classic game if it will, and
    /// otherwise on five in a row.
    pub(crate) fn draft_around_plugin(&self, location: &Location) -> Result<Draft, Error> {
        let file = location.read_plugin()?;
        let plugin = self.sandbox.load(&file)?;
        let entry = |key: &str, value| Entry { key: key.into(), value, place: None };
        let used = PluginUse { source: PluginSource::Loaded(file), options: Vec::new(), place: None };
        let entries = vec![entry("summary", json!(plugin.about.summary))];
        let mut draft = Draft { name: plugin.about.name.clone(), entries, ..Draft::default() };
        match plugin.kind() {
            PluginKind::Game => draft.plugin = Some(used),
            PluginKind::HouseRule => {
                draft.house_rules.push(used);
                if let Err(Error::Invalid(_)) = build(self, &draft, Vec::new()) {
                    draft
                        .entries
                        .extend([entry("board.size", json!([15, 15])), entry("line.length", json!(5))]);
                }
            }
        }
        Ok(draft)
    }
}
