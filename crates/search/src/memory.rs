//! What the computer keeps from one move of a game to the next.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::learning::Weights;
use crate::{mcts, network, solver, threats};

/// All of it belongs to one set of rules.
#[derive(Default)]
pub(crate) struct Memory {
    pub(crate) weights: Option<Weights>,
    pub(crate) proofs: Kept<Option<solver::Table>>,
    pub(crate) tree: Kept<Option<mcts::KeptTree>>,
    pub(crate) inputs: OnceLock<Option<Arc<network::Inputs>>>,
    pub(crate) neighbours: OnceLock<Arc<threats::Neighbours>>,
    pub(crate) scores: Kept<Option<Arc<threats::ScoreTable>>>,
    pub(crate) guide: Kept<threats::Guide>,
}

impl Memory {
    pub(crate) fn new(weights: Option<Weights>) -> Memory {
        Memory { weights, ..Memory::default() }
    }

    /// Keeps only what follows from the rules and the weights.
    pub(crate) fn forget_searches(&self) {
        self.proofs.take();
        self.tree.take();
        self.scores.take();
        self.guide.take();
    }
}

/// Something that a search takes out and puts back. If it is missing, the search starts afresh.
#[derive(Default)]
pub(crate) struct Kept<T>(Mutex<T>);

impl<T: Default> Kept<T> {
    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn take(&self) -> T {
        std::mem::take(&mut self.lock())
    }

    pub(crate) fn put(&self, value: T) {
        *self.lock() = value;
    }
}
