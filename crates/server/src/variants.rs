//! Loading rules for a browser, which may name no path. Everything here blocks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use noughts_club::{Error, Group, revision_of};
use noughts_host::{Frozen, Library, Variant};

use crate::threads::lock;

/// The variants that are in use, so that a thousand tables of one game share one copy of it.
pub(crate) struct VariantCache {
    library: Library,
    by_revision: Mutex<HashMap<String, Weak<Variant>>>,
}

impl VariantCache {
    pub(crate) fn new(library: Library) -> VariantCache {
        VariantCache { library, by_revision: Mutex::default() }
    }

    /// The library as one group sees it.
    pub(crate) fn library(&self, group: &Group) -> Library {
        self.library.with_presets(Arc::new(group.clone()))
    }

    /// The bundled and installed variants, with no preset to hide any.
    pub(crate) fn games(&self) -> Library {
        self.library.without_presets()
    }

    /// `games/NAME` is the bundled or installed variant, even if a preset has its name.
    pub(crate) fn named(&self, group: &Group, name: &str) -> Result<Arc<Variant>, Error> {
        self.changed(group, name, &[])
    }

    /// As [`named`](Self::named), with `KEY=VALUE` assignments.
    pub(crate) fn changed(
        &self,
        group: &Group,
        name: &str,
        assignments: &[String],
    ) -> Result<Arc<Variant>, Error> {
        let variant = match name.strip_prefix("games/") {
            Some(name) => self.games().load_by_name(name, assignments)?,
            None => self.library(group).load_by_name(name, assignments)?,
        };
        Ok(self.share(variant))
    }

    pub(crate) fn thawed(&self, group: &Group, rules: &Frozen) -> Result<Arc<Variant>, Error> {
        let revision = revision_of(rules);
        let in_use = lock(&self.by_revision).get(&revision).and_then(Weak::upgrade);
        in_use.map_or_else(|| Ok(self.share(self.library(group).thaw(rules)?)), Ok)
    }

    fn share(&self, variant: Variant) -> Arc<Variant> {
        let revision = revision_of(variant.frozen());
        let mut by_revision = lock(&self.by_revision);
        if let Some(in_use) = by_revision.get(&revision).and_then(Weak::upgrade) {
            return in_use;
        }
        let variant = Arc::new(variant);
        by_revision.retain(|_, kept| kept.strong_count() > 0);
        by_revision.insert(revision, Arc::downgrade(&variant));
        variant
    }
}
