//! Monte Carlo tree search, for any rules. Positions are judged by a network if the game has been
//! learned, and otherwise by random games. The part of the tree that a game goes on into is kept.

mod guided;
mod playouts;
mod tree;

use std::cmp::Reverse;

use fastrand::Rng;
use noughts_core::{Fault, Move, Rules};

use self::guided::Guided;
pub(crate) use self::guided::Trust;
use self::playouts::Playouts;
pub(crate) use self::playouts::shares_in;
pub(crate) use self::tree::{KeptTree, shares_of};
use self::tree::{Node, Tree};
use crate::budget::{Meter, unless_spent};
use crate::estimate::{Estimate, Support, sort_by_support};
use crate::network::{Judge, Shares};
use crate::scene::Scene;

/// The scene's moves that were searched, the best first.
pub(crate) fn search<R: Rules>(
    scene: &Scene<'_, R>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Vec<Estimate>, Fault> {
    Ok(search_in_detail(scene, Trust::for_play(scene), random, meter)?.0)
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
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<(Vec<Estimate>, Vec<Finding>), Fault> {
    let mut tree = Tree::new(scene, meter.memory);
    if let Some(kept) = scene.memory.tree.take().filter(|_| !scene.depends_on_history()) {
        unless_spent(tree.inherit(&kept, &mut meter.share(0.5)))?;
    }
    let judge = Judge::new(scene);
    let is_guided = judge.is_some();
    unless_spent(match judge {
        Some(judge) => Guided::new(&mut tree, judge, trust).grow(random, meter),
        None => Playouts::new(&mut tree).grow(random, meter),
    })?;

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

fn support(node: &Node, favour: f64) -> Support {
    match node.proved.filter(|winners| !winners.is_empty()) {
        Some(winners) if winners.contains(node.mover) => Support::ProvedWin { visits: Reverse(node.visits) },
        Some(_) => Support::ProvedLoss { visits: node.visits },
        None => Support::Visits(favour),
    }
}
