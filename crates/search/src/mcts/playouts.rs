//! Growing the tree by random games, which needs nothing but the rules.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::{Move, Rules, Seats, Status, Tally};

use super::table::hash_of;
use super::tree::{Node, Tree, WIDTH};
use crate::bitboard::Bits;
use crate::budget::{Halt, Meter};
use crate::network::Shares;
use crate::scene::Scene;

const EXPLORATION: f32 = 1.6;
/// The share of a position's priors that is spread evenly over its moves.
const EVEN_PRIOR: f32 = 0.2;
/// Random games for each new position, where they are cheap.
const BATCH: u32 = 4;
/// With more moves than this, a batch could run far past the budget.
const MOST_BATCHED_MOVES: usize = 1000;
/// Rules that take longer than this over a game are played a move at a time, against the clock.
const SLOW_GAME: Duration = Duration::from_millis(2);
/// Such a game is cut off after this many moves, and counts as level.
const SLOW_GAME_MOVES: u32 = 120;

pub(super) struct Playouts<'t, 'a, R: Rules> {
    tree: &'t mut Tree<'a, R>,
    batches: bool,
    /// Cells must wait for others to be filled, as under gravity.
    has_columns: bool,
    /// For careful random games, where marks fall.
    bits: Option<Bits>,
    moves: Vec<Move>,
}

impl<'t, 'a, R: Rules> Playouts<'t, 'a, R> {
    pub(super) fn new(tree: &'t mut Tree<'a, R>) -> Self {
        let in_columns =
            tree.scene.engine().filter(|(engine, _)| !engine.ruleset_properties().fills_in_any_order);
        Playouts {
            tree,
            batches: false,
            has_columns: in_columns.is_some(),
            bits: in_columns.and_then(|(engine, position)| Bits::new(engine, position)),
            moves: Vec::new(),
        }
    }

    pub(super) fn grow(&mut self, random: &mut Rng, meter: &mut Meter) -> Result<(), Halt> {
        let scene = self.tree.scene;
        if self.tree.children(0).is_empty() {
            self.expand(0, scene.position, 0, random, meter)?;
        }
        let started = Instant::now();
        self.play_slowly(scene.position.clone(), 0, random, meter)?;
        // A plugin plays its own batches. The engine's are quick unless it calls one, or has no edges.
        let has_shortcut = scene.engine().is_none() || (!scene.is_opaque && scene.rules.lists_every_move());
        self.batches = has_shortcut
            && scene.moves.len() <= MOST_BATCHED_MOVES
            && scene.moves_left.is_none()
            && (!meter.is_timed() || started.elapsed() < SLOW_GAME);

        let mut path = Vec::new();
        while self.tree.nodes[0].proved.is_none() {
            path.clear();
            let shares = self.descend(&mut path, random, meter)?;
            self.tree.back_up(&path, shares);
        }
        Ok(())
    }

    /// Follows the most appealing moves, noting their nodes in `path`, and plays on at random.
    fn descend(
        &mut self,
        path: &mut Vec<usize>,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Shares, Halt> {
        let scene = self.tree.scene;
        path.push(0);
        while let Some(next) = self.select(path[path.len() - 1]) {
            path.push(next);
        }
        meter.spend(1)?;
        let mut leaf = path[path.len() - 1];
        if let Some(winners) = self.tree.nodes[leaf].proved {
            return Ok(self.tree.shares(winners));
        }
        let mut position = self.tree.position_after(path, meter)?;
        if self.tree.nodes[leaf].visits > 1 && self.tree.has_room() {
            self.expand(leaf, &position, path.len() as u32 - 1, random, meter)?;
            self.tree.keep(leaf, &position);
            if let Some(next) = self.select(leaf) {
                leaf = next;
                path.push(leaf);
                scene.play(&mut position, self.tree.nodes[leaf].chosen, meter)?;
            }
        }
        let depth = path.len() as u32 - 1;
        let node = &mut self.tree.nodes[leaf];
        node.proved = node.proved.or(scene.status_at(&position, depth).winners());
        match node.proved {
            Some(winners) => Ok(self.tree.shares(winners)),
            None => {
                node.hash = hash_of(&position, node.mover);
                self.play_out(position, depth, random, meter)
            }
        }
    }

    fn select(&self, index: usize) -> Option<usize> {
        let node = Some(&self.tree.nodes[index]).filter(|node| node.proved.is_none())?;
        let curiosity = EXPLORATION * (node.visits as f32).sqrt();
        // One imagined level game keeps an untried move from looking perfect or hopeless.
        self.tree.select(index, |child| {
            (child.reward as f32 + 0.5 + curiosity * child.prior) / (child.visits + 1) as f32
        })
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
        let mut moves = scene.legal(position, meter)?;
        meter.spend(moves.len() as u64)?;
        // Under gravity a cell's lines say little, since what matters is the cell that it uncovers.
        let hottest = if self.has_columns { None } else { tree.hottest(position, &moves, 2 * WIDTH, random) };
        let ranked = hottest.unwrap_or_else(|| {
            random.shuffle(&mut moves);
            moves.iter().map(|&chosen| (chosen, 1.0)).collect()
        });
        let total: f32 = ranked.iter().map(|(_, weight)| weight).sum();
        let start = tree.nodes.len();
        for &(chosen, weight) in &ranked {
            let prior = (1.0 - EVEN_PRIOR) * weight / total + EVEN_PRIOR / ranked.len() as f32;
            tree.nodes.push(Node { prior, ..Node::new(chosen, mover) });
        }
        tree.adopt(index, start, moves.len());
        if ranked.len() <= 2 * WIDTH && !scene.is_opaque {
            for child in &mut tree.nodes[start..] {
                let after = scene.after(position, child.chosen, meter)?;
                child.proved = scene.status_at(&after, depth + 1).winners();
            }
            tree.nodes[index].proved = tree.proof(index);
        }
        Ok(())
    }

    fn play_out(
        &mut self,
        position: R::Position,
        depth: u32,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Shares, Halt> {
        if !self.batches {
            return self.play_slowly(position, depth, random, meter);
        }
        let scene = self.tree.scene;
        let rules = scene.rules;
        match (&self.bits, rules.as_engine(&position), rules.status(&position)) {
            (Some(bits), Some((engine, position)), Status::Turn(mover)) if position.is_past_opening() => {
                let tally = bits.careful_playouts(engine, position, mover, BATCH, random);
                meter.spend(cost_of(scene, BATCH))?;
                Ok(shares_in(&tally, BATCH, rules.seats()))
            }
            _ => random_games(scene, &position, BATCH, random, meter),
        }
    }

    fn play_slowly(
        &mut self,
        mut position: R::Position,
        depth: u32,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Shares, Halt> {
        let scene = self.tree.scene;
        for depth in depth..depth + SLOW_GAME_MOVES {
            if let Status::Over(winners) = scene.status_at(&position, depth) {
                return Ok(self.tree.shares(winners));
            }
            scene.rules.moves(&position, &mut self.moves);
            meter.spend(self.moves.len() as u64 / 8)?;
            scene.play(&mut position, self.moves[random.usize(..self.moves.len())], meter)?;
        }
        Ok(self.tree.shares(Seats::NONE))
    }
}

/// Each seat's share of so many random `games` from a position.
pub(super) fn random_games<R: Rules>(
    scene: &Scene<'_, R>,
    position: &R::Position,
    games: u32,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Shares, Halt> {
    let has_time = &mut || !meter.is_over();
    let tally = scene.rules.playouts_in_time(position, games, random, has_time)?.ok_or(Halt::Spent)?;
    meter.spend(cost_of(scene, games))?;
    Ok(shares_in(&tally, games, scene.rules.seats()))
}

/// The positions that so many random games count as.
fn cost_of<R: Rules>(scene: &Scene<'_, R>, games: u32) -> u64 {
    u64::from(games) * (4 + scene.moves.len() as u64 / 8)
}

/// Each seat's share of so many `games`.
pub(crate) fn shares_in(tally: &Tally, games: u32, seats: usize) -> Shares {
    let level = (tally.draws + tally.unfinished) as f32 / seats as f32;
    tally.wins.map(|wins| (wins as f32 + level) / games as f32)
}
