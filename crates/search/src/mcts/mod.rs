//! Monte Carlo tree search, for any rules. Positions are judged by a network if the game has been
//! learned, and otherwise by random games. The part of the tree that a game goes on into is kept.

mod guided;
mod playouts;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Reverse;

use fastrand::Rng;
use noughts_core::{Fault, Move, Rules, Seats};
use rustc_hash::FxHashMap;

use self::guided::Guided;
pub(crate) use self::guided::Trust;
use self::playouts::Playouts;
pub(crate) use self::playouts::shares_in;
use self::table::VisitTable;
pub(crate) use self::tree::{KeptTree, shares_of};
use self::tree::{Node, Tree};
use crate::budget::{Halt, Meter, unless_spent, with_helpers};
use crate::estimate::{Estimate, Support, sort_by_support};
use crate::memory::Kept;
use crate::network::{Judge, Shares};
use crate::scene::Scene;

/// The table's share of the memory.
const TABLE_SHARE: f64 = 0.125;

/// The scene's moves that were searched, the best first. Each thread grows a tree, and they share a table.
pub(crate) fn search<R: Rules>(
    scene: &Scene<'_, R>,
    threads: usize,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Vec<Estimate>, Fault> {
    Ok(search_in_detail(scene, Trust::for_play(scene), threads, random, meter)?.0)
}

/// What a search with a network has found about one move.
pub(crate) struct Finding {
    pub(crate) chosen: Move,
    /// Every seat's share at the end of its best line.
    pub(crate) shares: Shares,
    pub(crate) visits: u32,
}

/// As [`search`], with more about each move.
pub(crate) fn search_in_detail<R: Rules>(
    scene: &Scene<'_, R>,
    trust: Trust,
    threads: usize,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<(Vec<Estimate>, Vec<Finding>), Fault> {
    let table_memory = (meter.memory as f64 * TABLE_SHARE) as usize;
    let table = VisitTable::new(threads, table_memory, meter);
    let tree_memory = (meter.memory - table_memory) / threads.max(1);
    let mut tree = Tree::new(scene, &table, tree_memory);
    if let Some(kept) = scene.memory.tree.take().filter(|_| !scene.depends_on_history()) {
        unless_spent(tree.inherit(&kept, &mut meter.share(0.5)))?;
    }
    let seed = random.get_seed();
    let proved_by_helpers: Kept<FxHashMap<Move, Seats>> = Kept::default();
    let help = |helper: usize, meter: &mut Meter| {
        let random = &mut Rng::with_seed(seed.wrapping_add(helper as u64));
        let mut tree = Tree::new(scene, &table, tree_memory);
        let grown = grow(&mut tree, trust, random, meter);
        proved_by_helpers.lock().extend(tree.proved_moves());
        grown
    };
    let work = |meter: &mut Meter| unless_spent(grow(&mut tree, trust, random, meter));
    with_helpers(threads.saturating_sub(1), meter, &help, work)?;
    tree.catch_up(&proved_by_helpers.take());

    let is_guided = Judge::new(scene).is_some();
    let estimate = |node: &Node| {
        let (share, favour) = match is_guided {
            true => (trust.share(node).into(), trust.merit(node).into()),
            false => {
                (node.reward / f64::from(node.visits.max(1)), f64::from(node.visits) + f64::from(node.prior))
            }
        };
        let share = node.proved.map_or(share, |winners| tree.shares(winners)[scene.seat.index()].into());
        Estimate { support: support(node, favour), ..Estimate::new(node.chosen, share) }
    };
    let mut estimates = Vec::from_iter(tree.children(0).iter().map(estimate));
    sort_by_support(&mut estimates);
    let finding = |node: &Node| Finding { chosen: node.chosen, shares: node.outlook, visits: node.visits };
    let findings = tree.children(0).iter().map(finding).collect();
    if !scene.depends_on_history() {
        scene.memory.tree.put(Some(tree.into_kept()));
    }
    Ok((estimates, findings))
}

fn grow<R: Rules>(
    tree: &mut Tree<'_, R>,
    trust: Trust,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<(), Halt> {
    match Judge::new(tree.scene) {
        Some(judge) => Guided::new(tree, judge, trust).grow(random, meter),
        None => Playouts::new(tree).grow(random, meter),
    }
}

fn support(node: &Node, favour: f64) -> Support {
    match node.proved.filter(|winners| !winners.is_empty()) {
        Some(winners) if winners.contains(node.mover) => Support::ProvedWin { visits: Reverse(node.visits) },
        Some(_) => Support::ProvedLoss { visits: node.visits },
        None => Support::Visits(favour),
    }
}
