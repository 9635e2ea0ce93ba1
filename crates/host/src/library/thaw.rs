//! Loading frozen rules, and keeping the plugins that they need.

use std::sync::Arc;

use noughts_core::text::{clean, excerpt};

use super::lookup::Reach;
use super::sources::Library;
use crate::error::Error;
use crate::files::{Location, PluginFile, write_atomically};
use crate::ruleset::draft::{Draft, PluginSource, PluginUse};
use crate::ruleset::entry::Entry;
use crate::ruleset::frozen::{Frozen, PluginStamp};
use crate::ruleset::keys::key;
use crate::ruleset::names::unknown_key;
use crate::variant::Variant;

impl Library {
    /// Loads rules as they were frozen. Where a plugin's bytes are not on this machine, the
    /// installed version stands in, and [`Variant::notices`] says so.
    pub fn thaw(&self, frozen: &Frozen) -> Result<Variant, Error> {
        let mut notices = Vec::new();
        let draft = self.thaw_draft(frozen, &mut notices)?;
        let variant = self.build(&draft, Vec::new())?;
        Ok(variant.with_notices(notices))
    }

    /// Keeps the bytes of a variant's plugins under their digests, for saved games to find.
    pub fn keep_plugins(&self, variant: &Variant) -> Result<(), Error> {
        for (digest, bytes) in variant.plugin_files() {
            let path = self.home.kept_plugin(digest);
            let is_kept = path.metadata().is_ok_and(|kept| kept.len() == bytes.len() as u64);
            if !is_kept {
                write_atomically(&path, bytes)?;
            }
        }
        Ok(())
    }

    pub(crate) fn thaw_draft(&self, frozen: &Frozen, notices: &mut Vec<String>) -> Result<Draft, Error> {
        let mut draft = Draft { name: clean(&frozen.name), ..Draft::default() };
        for (name, value) in &frozen.keys {
            let key = key(name).ok_or_else(|| unknown_key(name))?;
            let entry = Entry::new(name, value.clone()).checked(key).map_err(Error::Invalid)?;
            draft.set(entry);
        }
        if let Some(stamp) = &frozen.plugin {
            draft.plugin = Some(self.thaw_plugin(stamp, notices)?);
        }
        for stamp in &frozen.house_rules {
            draft.house_rules.push(self.thaw_plugin(stamp, notices)?);
        }
        if let Some(base) = &frozen.base {
            // The base only says what differs, so the rules load without it.
            let base = Frozen { base: None, ..Frozen::clone(base) };
            draft.base = self.thaw_draft(&base, &mut Vec::new()).ok().map(Box::new);
        }
        Ok(draft)
    }

    fn thaw_plugin(&self, stamp: &PluginStamp, notices: &mut Vec<String>) -> Result<PluginUse, Error> {
        let file = match self.exact_plugin(stamp) {
            Some(file) => file,
            None => self.installed_plugin(stamp, notices)?,
        };
        let options = Entry::options(&stamp.options, |_| None);
        Ok(PluginUse { source: PluginSource::Loaded(file), options, place: None })
    }

    /// The very bytes that were stamped: already loaded, kept for a saved game, or in a preset.
    fn exact_plugin(&self, stamp: &PluginStamp) -> Option<Arc<PluginFile>> {
        let is_exact = |file: &Arc<PluginFile>| file.digest == stamp.sha256;
        let kept = || {
            let location = Location::Disk(self.home.kept_plugin(&stamp.sha256));
            PluginFile::read(&location).ok().filter(is_exact)
        };
        let in_presets = || {
            let bytes = self.presets.as_ref()?.plugin(&stamp.sha256).ok().flatten()?;
            Some(PluginFile::new(excerpt(&stamp.name), bytes.into())).filter(is_exact)
        };
        self.sandbox.loaded(&stamp.sha256).or_else(kept).or_else(in_presets)
    }

    /// The bundled or installed plugin of the same name, with a notice if its bytes differ.
    fn installed_plugin(
        &self,
        stamp: &PluginStamp,
        notices: &mut Vec<String>,
    ) -> Result<Arc<PluginFile>, Error> {
        let missing =
            format!("the plugin {} {} is not on this machine", excerpt(&stamp.name), excerpt(&stamp.version));
        let Ok(location) = self.find_plugin(&stamp.name, &Reach::Names) else {
            return Err(Error::Unavailable(format!("{missing}; install it with `noughts install`")));
        };
        let file = PluginFile::read(&location)?;
        if file.digest != stamp.sha256 {
            notices.push(format!("{missing}, so the installed version stands in; its rules may differ"));
        }
        Ok(file)
    }
}
