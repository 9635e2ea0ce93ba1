//! Loading frozen rules, and keeping the plugins that they need.

use std::sync::Arc;

use noughts_core::text::{clean, excerpt};

use super::{Library, Location, Reach};
use crate::error::Error;
use crate::files::write_atomically;
use crate::plugin::PluginFile;
use crate::ruleset::build::build;
use crate::ruleset::draft::{Draft, PluginSource, PluginUse};
use crate::ruleset::file::{Entry, unknown_key};
use crate::ruleset::keys::key;
use crate::{Frozen, PluginStamp, Variant};

impl Library {
    /// Loads rules as they were frozen. Where a plugin's bytes are not on this machine, the
    /// installed version stands in, and [`Variant::notices`] says so.
    pub fn thaw(&self, frozen: &Frozen) -> Result<Variant, Error> {
        let mut notices = Vec::new();
        let draft = self.thaw_draft(frozen, &mut notices)?;
        Ok(build(self, &draft, Vec::new())?.with_notices(notices))
    }

    /// Keeps the bytes of a variant's plugins under their digests, for saved games to find.
    pub fn keep_plugins(&self, variant: &Variant) -> Result<(), Error> {
        for (digest, bytes) in variant.plugin_files() {
            let path = self.home.kept_plugin(digest);
            if !path.metadata().is_ok_and(|kept| kept.len() == bytes.len() as u64) {
                write_atomically(&path, bytes)?;
            }
        }
        Ok(())
    }

    pub(crate) fn thaw_draft(&self, frozen: &Frozen, notices: &mut Vec<String>) -> Result<Draft, Error> {
        let mut draft = Draft { name: clean(&frozen.name), ..Draft::default() };
        for (name, value) in &frozen.keys {
            let key = key(name).ok_or_else(|| unknown_key(name, false))?;
            draft.set(
                Entry { key: name.clone(), value: value.clone(), place: None }
                    .checked(key)
                    .map_err(|mistake| *mistake)?,
            );
        }
        draft.plugin = frozen.plugin.as_ref().map(|stamp| self.thaw_plugin(stamp, notices)).transpose()?;
        draft.house_rules = frozen
            .house_rules
            .iter()
            .map(|stamp| self.thaw_plugin(stamp, notices))
            .collect::<Result<_, _>>()?;
        let base = frozen.base.as_ref().map(|base| Frozen { base: None, ..Frozen::clone(base) });
        draft.base = base.and_then(|base| self.thaw_draft(&base, &mut Vec::new()).ok()).map(Box::new);
        Ok(draft)
    }

    fn thaw_plugin(&self, stamp: &PluginStamp, notices: &mut Vec<String>) -> Result<PluginUse, Error> {
        let described = format!("the plugin {} {}", excerpt(&stamp.name), excerpt(&stamp.version));
        let is_exact = |file: &Arc<PluginFile>| file.digest == stamp.sha256;
        let kept =
            || Location::Disk(self.home.kept_plugin(&stamp.sha256)).read_plugin().ok().filter(is_exact);
        let in_presets = || {
            let bytes = self.presets.as_ref()?.plugin(&stamp.sha256).ok()??;
            Some(Arc::new(PluginFile::new(excerpt(&stamp.name), bytes.into()))).filter(is_exact)
        };
        let file = match self.sandbox.loaded(&stamp.sha256).or_else(kept).or_else(in_presets) {
            Some(file) => file,
            None => {
                let missing =
                    format!("{described} is not on this machine; install it with `noughts install`");
                let installed = self
                    .find_plugin(&stamp.name, &Reach::Names)
                    .map_err(|_| Error::Unavailable(missing))?
                    .read_plugin()?;
                if !is_exact(&installed) {
                    notices.push(format!("{described} is not on this machine, so the installed version stands in; its rules may differ"));
                }
                installed
            }
        };
        let option = |(name, value): (&String, &serde_json::Value)| Entry {
            key: format!("options.{name}"),
            value: value.clone(),
            place: None,
        };
        Ok(PluginUse {
            source: PluginSource::Loaded(file),
            options: stamp.options.iter().map(option).collect(),
            place: None,
        })
    }
}
