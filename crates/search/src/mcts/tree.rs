//! The tree, and what it proves: a move that wins ends the search there, and one that loses is not
//! tried again, as in the MCTS-Solver of Winands, Björnsson and Saito (2008).

use std::num::NonZeroU64;
use std::ops::Range;

use fastrand::Rng;
use noughts_core::{Move, Rules, Seat, Seats};
use rustc_hash::FxHashMap;

use super::table::VisitTable;
use crate::budget::{Halt, Meter};
use crate::network::Shares;
use crate::scene::Scene;

/// Where lines rank many moves, only this many are searched.
pub(super) const WIDTH: usize = 24;
/// Keeps the weights of cold moves from adding up to 0.
const LEAST_HEAT: f32 = 1e-9;
/// Copying this many nodes costs as much as one position.
const NODES_A_POSITION: usize = 8;
/// Counting stops here, which takes hours.
const MOST_VISITS: u32 = u32::MAX - 1;

#[derive(Clone)]
pub(super) struct Node {
    pub(super) chosen: Move,
    pub(super) mover: Seat,
    /// For the table, once the position has been seen and if the game goes on.
    pub(super) hash: Option<NonZeroU64>,
    pub(super) prior: f32,
    pub(super) visits: u32,
    /// The total share of the seat that made the move.
    pub(super) reward: f64,
    /// With a network, the shares at the end of the best line.
    pub(super) outlook: Shares,
    /// The winners with best play, once that is known.
    pub(super) proved: Option<Seats>,
    pub(super) children: Range<u32>,
    pub(super) has_every_move: bool,
}

impl Node {
    pub(super) fn new(chosen: Move, mover: Seat) -> Node {
        Node {
            chosen,
            mover,
            hash: None,
            prior: 0.0,
            visits: 0,
            reward: 0.0,
            outlook: Shares::default(),
            proved: None,
            children: 0..0,
            has_every_move: false,
        }
    }

    #[inline]
    pub(super) fn add_visit(&mut self, share: f32) {
        if self.visits < MOST_VISITS {
            self.visits += 1;
            self.reward += f64::from(share);
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        self.proved.is_some_and(|winners| !winners.is_empty() && !winners.contains(self.mover))
    }
}

/// A tree that has been searched, and where in which game its root is.
pub(crate) struct KeptTree {
    start: u128,
    history: Vec<Move>,
    nodes: Vec<Node>,
}

pub(super) struct Tree<'a, R: Rules> {
    pub(super) scene: &'a Scene<'a, R>,
    pub(super) table: &'a VisitTable,
    /// The root comes first.
    pub(super) nodes: Vec<Node>,
    most_nodes: usize,
    /// The positions of some nodes, and the bytes that are left for more.
    positions: FxHashMap<usize, R::Position>,
    room_for_positions: usize,
}

impl<'a, R: Rules> Tree<'a, R> {
    /// A tree of just the root.
    pub(super) fn new(scene: &'a Scene<'a, R>, table: &'a VisitTable, memory: usize) -> Self {
        let root = Node { visits: 1, ..Node::new(Move(0), scene.seat) };
        let room_for_positions = memory / 4;
        // A list that grows can take twice its length.
        let most_nodes = (memory - room_for_positions) / 2 / size_of::<Node>();
        Tree {
            scene,
            table,
            nodes: vec![root],
            most_nodes,
            positions: FxHashMap::default(),
            room_for_positions,
        }
    }

    /// Takes over what an earlier search of this game found below the scene's position.
    pub(super) fn inherit(&mut self, kept: &KeptTree, meter: &mut Meter) -> Result<(), Halt> {
        let Some(root) = self.place_in(kept).filter(|root| !root.children.is_empty()) else { return Ok(()) };
        let mut nodes = vec![root.clone()];
        let mut next = 0;
        while next < nodes.len() {
            let children = children_in(&kept.nodes, &nodes[next]);
            // The old tree is still held, and the new one needs room to grow.
            if nodes.len() + children.len() > self.most_nodes / 2 {
                return Ok(());
            }
            meter.spend(u64::from(next.is_multiple_of(NODES_A_POSITION)))?;
            nodes[next].children = nodes.len() as u32..(nodes.len() + children.len()) as u32;
            nodes.extend_from_slice(children);
            next += 1;
        }
        self.nodes = nodes;
        Ok(())
    }

    fn place_in<'k>(&self, kept: &'k KeptTree) -> Option<&'k Node> {
        let (earlier, since) = self.scene.history.split_at_checked(kept.history.len())?;
        let is_same_game =
            kept.start == self.scene.start && earlier.iter().map(|played| &played.made).eq(&kept.history);
        let root = kept.nodes.first().filter(|_| is_same_game)?;
        since.iter().try_fold(root, |node, played| {
            children_in(&kept.nodes, node).iter().find(|child| child.chosen == played.made)
        })
    }

    /// The root's moves whose winners are proved.
    pub(super) fn proved_moves(&self) -> impl Iterator<Item = (Move, Seats)> {
        self.children(0).iter().filter_map(|child| Some((child.chosen, child.proved?)))
    }

    /// Gives the root's moves what other threads have found about them.
    pub(super) fn catch_up(&mut self, proved: &FxHashMap<Move, Seats>) {
        let children = self.nodes[0].children.clone();
        for child in &mut self.nodes[children.start as usize..children.end as usize] {
            self.table.recall(child);
            child.proved = child.proved.or(proved.get(&child.chosen).copied());
        }
    }

    pub(super) fn into_kept(self) -> KeptTree {
        let history = self.scene.history.iter().map(|played| played.made).collect();
        KeptTree { start: self.scene.start, history, nodes: self.nodes }
    }

    #[inline]
    pub(super) fn children(&self, node: usize) -> &[Node] {
        children_in(&self.nodes, &self.nodes[node])
    }

    /// The position at the end of a `path` of nodes from the root.
    pub(super) fn position_after(&self, path: &[usize], meter: &mut Meter) -> Result<R::Position, Halt> {
        let scene = self.scene;
        let nearest =
            path.iter().enumerate().rev().find_map(|(depth, node)| Some((depth, self.positions.get(node)?)));
        let (depth, known) = nearest.unwrap_or((0, scene.position));
        let mut position = known.clone();
        for &node in &path[depth + 1..] {
            scene.play(&mut position, self.nodes[node].chosen, meter)?;
        }
        Ok(position)
    }

    /// A plugin's moves are slow enough for the positions on the way to be worth their memory.
    pub(super) fn keep(&mut self, node: usize, position: &R::Position) {
        let scene = self.scene;
        if !scene.is_opaque || self.positions.contains_key(&node) {
            return;
        }
        // The map can have as much spare room as it has entries.
        let bytes = scene.bytes(position) + size_of::<R::Position>();
        if let Some(room) = self.room_for_positions.checked_sub(bytes) {
            self.room_for_positions = room;
            self.positions.insert(node, position.clone());
        }
    }

    /// There is always room for the root's own moves.
    pub(super) fn has_room(&self) -> bool {
        self.nodes.len() < self.most_nodes.max(2)
    }

    /// Keeps only the root and its moves, and says whether that makes room. What was found below them
    /// comes back from the table as the tree grows again.
    pub(super) fn prune(&mut self) -> bool {
        self.nodes.truncate(self.nodes[0].children.end as usize);
        for child in &mut self.nodes[1..] {
            child.children = 0..0;
        }
        // The nodes' numbers will be used again.
        for (_, position) in self.positions.drain() {
            self.room_for_positions += self.scene.bytes(&position) + size_of::<R::Position>();
        }
        self.has_room()
    }

    /// The nodes from `start` on become the children of `parent`, which has so many legal moves.
    pub(super) fn adopt(&mut self, parent: usize, start: usize, legal_moves: usize) {
        let end = self.nodes.len();
        let node = &mut self.nodes[parent];
        node.children = start as u32..end as u32;
        node.has_every_move = end - start == legal_moves && self.scene.rules.lists_every_move();
    }

    /// The child of `node` that appeals most. A lost move appeals least.
    #[inline]
    pub(super) fn select(&self, node: usize, appeal: impl Fn(&Node) -> f32) -> Option<usize> {
        let appeals =
            self.children(node).iter().map(|child| if child.is_lost() { -1.0 } else { appeal(child) });
        let (best, _) = appeals.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some(self.nodes[node].children.start as usize + best)
    }

    /// The winners with best play, if the children of `node` show them.
    pub(super) fn proof(&self, node: usize) -> Option<Seats> {
        let children = self.children(node);
        let mover = children.first()?.mover;
        if children.iter().any(|child| child.proved == Some(Seats::only(mover))) {
            return Some(Seats::only(mover));
        }
        let share = |winners: &Seats| self.shares(*winners)[mover.index()];
        let is_complete =
            self.nodes[node].has_every_move && children.iter().all(|child| child.proved.is_some());
        children
            .iter()
            .filter_map(|child| child.proved.filter(|_| is_complete))
            .max_by(|one, other| share(one).total_cmp(&share(other)))
    }

    /// Counts a visit that came to `shares` along `path`, and passes any proof up it.
    pub(super) fn back_up(&mut self, path: &[usize], shares: Shares) {
        let mut is_proved = true;
        for &index in path.iter().rev() {
            if is_proved && self.nodes[index].proved.is_none() {
                self.nodes[index].proved = self.proof(index);
            }
            let node = &mut self.nodes[index];
            self.table.add_visit(node, shares[node.mover.index()]);
            is_proved = node.proved.is_some();
        }
    }

    pub(super) fn shares(&self, winners: Seats) -> Shares {
        shares_of(winners, self.scene.rules.seats())
    }

    /// The moves, hottest first, each with its heat. Equal ones come in a random order. Of more than
    /// `most`, only [`WIDTH`] are kept. `None` if lines say nothing under these rules.
    pub(super) fn hottest(
        &self,
        position: &R::Position,
        moves: &[Move],
        most: usize,
        random: &mut Rng,
    ) -> Option<Vec<(Move, f32)>> {
        let heats = self.scene.heats_at(position, moves)?;
        let mut ranked = Vec::from_iter(
            moves.iter().zip(&*heats).map(|(&chosen, heat)| (chosen, heat.total() + LEAST_HEAT)),
        );
        random.shuffle(&mut ranked);
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        if moves.len() > most {
            ranked.truncate(WIDTH);
        }
        Some(ranked)
    }
}

#[inline]
fn children_in<'a>(nodes: &'a [Node], node: &Node) -> &'a [Node] {
    &nodes[node.children.start as usize..node.children.end as usize]
}

/// Each winner has the whole of a game, and a draw is split evenly.
pub(crate) fn shares_of(winners: Seats, seats: usize) -> Shares {
    std::array::from_fn(|seat| match winners.is_empty() {
        true if seat < seats => 1.0 / seats as f32,
        _ => f32::from(winners.contains(Seat::from_index(seat))),
    })
}
