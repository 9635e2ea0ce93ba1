//! What the computer has already learned about a variant.

use std::path::PathBuf;

use noughts_host::WeightsFiles;
use noughts_search::Weights;

use crate::output::warn_of;

/// Weights, and where they were found.
pub(crate) struct Found {
    pub(crate) weights: Weights,
    /// `None` for bundled ones.
    pub(crate) file: Option<PathBuf>,
}

pub(crate) struct Learned {
    pub(crate) in_use: Option<Found>,
    pub(crate) checkpoint: Option<Found>,
}

impl Learned {
    /// Warns of any file that cannot be used.
    pub(crate) fn read(files: &mut WeightsFiles) -> Learned {
        let [own, checkpoint] = [files.trained(), files.checkpoint()].map(|file| {
            let weights = files.read(&file, Weights::from_bytes)?;
            Some(Found { weights, file: Some(file) })
        });
        warn_of(&files.notices);
        let bundled = || files.bundled(Weights::from_bytes, Weights::fit_any_size);
        let in_use = own.or_else(|| Some(Found { weights: bundled()?, file: None }));
        Learned { in_use, checkpoint }
    }

    /// What training goes on from. A checkpoint from before the first game has nothing to give.
    pub(crate) fn starting_point(&self, is_fresh: bool) -> Option<&Found> {
        let checkpoint = self.checkpoint.as_ref().filter(|found| found.weights.games() > 0);
        checkpoint.or(self.in_use.as_ref()).filter(|_| !is_fresh)
    }
}
