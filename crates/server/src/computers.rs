//! The computer at each table, with its weights, and what it remembers from its last move.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::{Arc, Mutex};

use noughts_club::{Table, TableId};
use noughts_core::{Fault, Level, Move};
use noughts_host::{AnyRules, Library, Variant};
use noughts_search::{Budget, Computer, Weights};

use crate::threads::lock;

pub(crate) struct Computers {
    library: Library,
    /// Those that have moved lately, the latest last. Each may hold the memory of one search.
    resting: Mutex<VecDeque<Resting>>,
}

struct Resting {
    table: TableId,
    rules: Arc<AnyRules>,
    computer: Computer<AnyRules>,
}

impl Computers {
    pub(crate) fn new(library: Library) -> Computers {
        Computers { library, resting: Mutex::default() }
    }

    /// One that remembers nothing. This reads a file.
    pub(crate) fn fresh(&self, variant: &Variant) -> Computer<AnyRules> {
        let mut files = self.library.weights_files(variant);
        let weights = files.best(Weights::from_bytes, Weights::fit_any_size);
        for notice in files.notices {
            // There is nowhere left to report a failure to report.
            _ = writeln!(std::io::stderr(), "warning: {}", noughts_core::text::clean(&notice));
        }
        Computer::new(weights)
    }

    /// The move of the computer at a table. Only `hard` has weights and a memory.
    pub(crate) fn choose(
        &self,
        table: &Table,
        level: Level,
        budget: &Budget,
        seed: u64,
    ) -> Result<Option<Move>, Fault> {
        let game = table.sitting().game();
        if level != Level::Hard {
            return noughts_search::choose(game, level, budget, seed);
        }
        let computer = self.wake(table).unwrap_or_else(|| self.fresh(table.sitting().variant()));
        let chosen = computer.choose(game, level, budget, seed)?;
        lock(&self.resting).push_back(Resting {
            table: table.id(),
            rules: game.shared_rules().clone(),
            computer,
        });
        Ok(chosen)
    }

    /// The computer that last moved at this table, if it is still there and the rules are the same.
    fn wake(&self, table: &Table) -> Option<Computer<AnyRules>> {
        let mut resting = lock(&self.resting);
        let index = resting.iter().position(|each| each.table == table.id())?;
        let woken = resting.remove(index)?;
        Arc::ptr_eq(&woken.rules, table.sitting().game().shared_rules()).then_some(woken.computer)
    }

    /// Frees those that have rested longest, until there are at most so many.
    pub(crate) fn keep_at_most(&self, most: usize) {
        let mut resting = lock(&self.resting);
        let excess = resting.len().saturating_sub(most);
        let freed = Vec::from_iter(resting.drain(..excess));
        // Freeing large tables takes a while, and nobody need wait for it.
        drop(resting);
        drop(freed);
    }
}
