//! Growing the tree with a network. Every move of a new position is judged, and the best judgement is
//! passed up beside the mean, as in the implicit minimax of Lanctot and others (2014).
//!
//! A network sees less in a plugin's numbers than in a board. There random games do half of the
//! judging, as they did for Silver and others (2016).

use fastrand::Rng;
use noughts_core::{Move, Rules, Status};

use super::playouts::random_games;
use super::table::hash_of;
use super::tree::{Node, Tree};
use crate::budget::{Halt, Meter};
use crate::network::{Judge, blend};
use crate::scene::{Scene, is_sole_winner};

/// A move's share is raised by this for each time that it has been visited e times as often.
const TRUST_IN_VISITS: f32 = 0.03;
/// With more moves than this, lines pick those that are judged.
const MOST_JUDGED: usize = 100;

/// The random games for each visit, where they help to judge.
const GAMES: u32 = 4;

/// How far the network is trusted.
#[derive(Clone, Copy)]
pub(crate) struct Trust {
    exploration: f32,
    /// How much the end of a move's best line counts, beside the mean of all its lines.
    in_best: f32,
    /// How much of each visit's result comes from random games.
    in_games: f32,
    /// The moves of a position are judged once it has been visited more often than this.
    visits_to_expand: u32,
}

pub(super) struct Guided<'t, 'a, R: Rules> {
    tree: &'t mut Tree<'a, R>,
    judge: Judge<'a>,
    trust: Trust,
    moves: Vec<Move>,
}

impl Trust {
    pub(crate) const WHOLE: Trust =
        Trust { exploration: 0.25, in_best: 0.6, in_games: 0.0, visits_to_expand: 0 };
    const PARTIAL: Trust = Trust { exploration: 0.17, in_best: 0.2, in_games: 0.5, visits_to_expand: 2 };

    pub(super) fn for_play<R: Rules>(scene: &Scene<'_, R>) -> Trust {
        // Random games know nothing of a move limit.
        if scene.is_finite_plugin_game() && scene.moves_left.is_none() {
            Trust::PARTIAL
        } else {
            Trust::WHOLE
        }
    }

    /// The mover's share after a move.
    #[inline]
    pub(super) fn share(self, node: &Node) -> f32 {
        let mean = node.reward as f32 / node.visits as f32;
        mean + self.in_best * (node.outlook[node.mover.index()] - mean)
    }

    /// What the move to play is chosen by.
    pub(super) fn merit(self, node: &Node) -> f32 {
        self.share(node) + TRUST_IN_VISITS * (node.visits as f32).ln()
    }
}

impl<'t, 'a, R: Rules> Guided<'t, 'a, R> {
    pub(super) fn new(tree: &'t mut Tree<'a, R>, judge: Judge<'a>, trust: Trust) -> Self {
        Guided { tree, judge, trust, moves: Vec::new() }
    }

    pub(super) fn grow(&mut self, random: &mut Rng, meter: &mut Meter) -> Result<(), Halt> {
        let mut path = Vec::new();
        while self.tree.nodes[0].proved.is_none() {
            if !self.tree.has_room() && !self.tree.prune() {
                break;
            }
            let mut leaf = 0;
            path.clear();
            path.push(leaf);
            while let Some(next) = self.select(leaf) {
                leaf = next;
                path.push(leaf);
            }
            meter.spend(path.len() as u64)?;
            let mut played = None;
            if self.tree.nodes[leaf].proved.is_none() {
                let position = self.tree.position_after(&path, meter)?;
                if leaf == 0 || self.tree.nodes[leaf].visits > self.trust.visits_to_expand {
                    self.expand(leaf, &position, path.len() as u32 - 1, random, meter)?;
                }
                self.tree.keep(leaf, &position);
                if self.trust.in_games > 0.0 {
                    played = Some(random_games(self.tree.scene, &position, GAMES, random, meter)?);
                }
            }
            for &index in path.iter().rev() {
                self.look_ahead(index);
            }
            let judged = self.tree.nodes[leaf].outlook;
            let shares = played.map_or(judged, |played| blend(judged, played, self.trust.in_games));
            self.tree.back_up(&path, shares);
        }
        Ok(())
    }

    #[inline]
    fn select(&self, index: usize) -> Option<usize> {
        let node = &self.tree.nodes[index];
        if node.proved.is_some() {
            return None;
        }
        let doubt = (node.visits as f32).ln();
        let trust = self.trust;
        self.tree.select(index, |child| {
            trust.share(child) + trust.exploration * (doubt / child.visits as f32).sqrt()
        })
    }

    /// Takes a node's outlook from its best child.
    #[inline]
    fn look_ahead(&mut self, index: usize) {
        if let Some(best) = self.tree.select(index, |child| child.outlook[child.mover.index()]) {
            self.tree.nodes[index].outlook = self.tree.nodes[best].outlook;
        }
    }

    fn expand(
        &mut self,
        index: usize,
        position: &R::Position,
        depth: u32,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let tree = &mut *self.tree;
        let scene = tree.scene;
        let Status::Turn(mover) = scene.rules.status(position) else { return Ok(()) };
        scene.list(position, &mut self.moves, meter)?;
        let legal_moves = self.moves.len();
        if legal_moves > MOST_JUDGED
            && let Some(hottest) = tree.hottest(position, &self.moves, MOST_JUDGED, random)
        {
            self.moves = hottest.into_iter().map(|(chosen, _)| chosen).collect();
        }
        // So that of equal moves, such as mirror images, any may be played.
        if index == 0 {
            random.shuffle(&mut self.moves);
        }
        let start = tree.nodes.len();
        for &chosen in &self.moves {
            let child = scene.after(position, chosen, meter)?;
            let status = scene.status_at(&child, depth + 1);
            let hash = status.turn().and_then(|_| hash_of(&child, mover));
            let mut node = Node { hash, proved: status.winners(), ..Node::new(chosen, mover) };
            if !tree.table.recall(&mut node) {
                node.outlook = match status {
                    Status::Turn(next) => self.judge.shares(scene.rules, &child, next),
                    Status::Over(winners) => tree.shares(winners),
                };
                node.visits = 1;
                node.reward = node.outlook[mover.index()].into();
            }
            tree.nodes.push(node);
            if is_sole_winner(status, mover) {
                break;
            }
        }
        tree.adopt(index, start, legal_moves);
        Ok(())
    }
}
