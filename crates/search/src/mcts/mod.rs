//! Monte Carlo tree search, which needs nothing but the rules. It also proves what it can: a move
//! that wins ends the search there, and one that loses is not tried again, as in the MCTS-Solver of
//! Winands, Björnsson and Saito (2008).

use std::cmp::Reverse;
use std::ops::Range;
use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::{Fault, MAX_SEATS, Move, Rules, Seat, Seats, Status, Tally};

use crate::bitboard::Bits;
use crate::budget::{Halt, Meter, unless_spent};
use crate::estimate::{Estimate, Support, sort_by_support};
use crate::scene::Scene;

const EXPLORATION: f32 = 1.6;
/// Where lines rank the moves, only this many are searched.
const WIDTH: usize = 24;
/// The share of a position's priors that is spread evenly over its moves.
const EVEN_PRIOR: f32 = 0.2;
/// Keeps the priors of cold moves from adding up to 0.
const LEAST_HEAT: f32 = 1e-9;
/// Random games for each new position, where they are cheap.
const BATCH: u32 = 4;
/// With more moves than this, a batch could run far past the budget.
const MOST_BATCHED_MOVES: usize = 1000;
/// Rules that take longer than this over a game are played a move at a time, against the clock.
const SLOW_GAME: Duration = Duration::from_millis(2);
/// Such a game is cut off after this many moves, and counts as level.
const SLOW_GAME_MOVES: u32 = 120;

struct Node {
    chosen: Move,
    prior: f32,
    visits: u32,
    /// The total share of the seat that made the move.
    reward: f64,
    mover: Seat,
    /// The winners with best play, once that is known.
    proved: Option<Seats>,
    children: Range<u32>,
    has_every_move: bool,
}

impl Node {
    fn new(chosen: Move, mover: Seat, prior: f32) -> Node {
        Node {
            chosen,
            prior,
            visits: 0,
            reward: 0.0,
            mover,
            proved: None,
            children: 0..0,
            has_every_move: false,
        }
    }

    fn support(&self) -> Support {
        match self.proved.filter(|winners| !winners.is_empty()) {
            Some(winners) if winners.contains(self.mover) => {
                Support::ProvedWin { visits: Reverse(self.visits) }
            }
            Some(_) => Support::ProvedLoss { visits: self.visits },
            None => Support::Visits(f64::from(self.visits) + f64::from(self.prior)),
        }
    }
}

struct Tree<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    nodes: Vec<Node>,
    most_nodes: usize,
    batches: bool,
    /// Cells must wait for others to be filled, as under gravity.
    has_columns: bool,
    /// For careful random games, where marks fall.
    bits: Option<Bits>,
    moves: Vec<Move>,
}

/// The scene's moves that were searched, the best first.
pub(crate) fn search<R: Rules>(
    scene: &Scene<'_, R>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Vec<Estimate>, Fault> {
    let root = Node { visits: 1, ..Node::new(Move(0), scene.seat, 1.0) };
    // A list that grows can take twice its length.
    let most_nodes = meter.memory / 2 / size_of::<Node>();
    let in_columns = scene.engine().filter(|(engine, _)| !engine.ruleset_properties().fills_in_any_order);
    let mut tree = Tree {
        scene,
        nodes: vec![root],
        most_nodes,
        batches: false,
        has_columns: in_columns.is_some(),
        bits: in_columns.and_then(|(engine, position)| Bits::new(engine, position)),
        moves: Vec::new(),
    };
    unless_spent(tree.grow(random, meter))?;

    let estimate = |node: &Node| {
        let share = match node.proved {
            Some(winners) => tree.shares(winners)[scene.seat.index()],
            None => node.reward / f64::from(node.visits.max(1)),
        };
        Estimate { chosen: node.chosen, share, support: node.support() }
    };
    let mut estimates: Vec<Estimate> = tree.children(0).iter().map(estimate).collect();
    sort_by_support(&mut estimates);
    Ok(estimates)
}

impl<R: Rules> Tree<'_, R> {
    fn children(&self, node: usize) -> &[Node] {
        let Range { start, end } = self.nodes[node].children;
        &self.nodes[start as usize..end as usize]
    }

    fn grow(&mut self, random: &mut Rng, meter: &mut Meter) -> Result<(), Halt> {
        let scene = self.scene;
        self.expand(0, scene.position, 0, random, meter)?;
        let started = Instant::now();
        self.play_slowly(scene.position.clone(), 0, random, meter)?;
        // A plugin plays its own batches. The engine's are quick unless it calls one, or has no edges.
        let has_shortcut = scene.engine().is_none() || (!scene.is_opaque && scene.rules.lists_every_move());
        self.batches = has_shortcut
            && scene.moves.len() <= MOST_BATCHED_MOVES
            && scene.moves_left.is_none()
            && (!meter.is_timed() || started.elapsed() < SLOW_GAME);

        let mut path = Vec::new();
        while self.nodes[0].proved.is_none() {
            let mut position = scene.position.clone();
            path.clear();
            path.push(0);
            let shares = loop {
                let index = path[path.len() - 1];
                let depth = path.len() as u32 - 1;
                let node = &self.nodes[index];
                if node.proved.is_none()
                    && node.children.is_empty()
                    && node.visits > 1
                    && self.nodes.len() < self.most_nodes
                {
                    self.expand(index, &position, depth, random, meter)?;
                }
                if let Some(winners) = self.nodes[index].proved {
                    break self.shares(winners);
                }
                let Some(next) = self.select(index) else {
                    break self.play_out(position, depth, random, meter)?;
                };
                scene.play(&mut position, self.nodes[next].chosen, meter)?;
                self.nodes[next].proved =
                    self.nodes[next].proved.or(scene.status_at(&position, depth + 1).winners());
                path.push(next);
            };
            let mut is_proved = true;
            for &index in path.iter().rev() {
                if is_proved && self.nodes[index].proved.is_none() {
                    self.nodes[index].proved = self.proof(index);
                }
                let node = &mut self.nodes[index];
                node.visits += 1;
                node.reward += shares[node.mover.index()];
                is_proved = node.proved.is_some();
            }
        }
        Ok(())
    }

    fn expand(
        &mut self,
        index: usize,
        position: &R::Position,
        depth: u32,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let scene = self.scene;
        let Status::Turn(mover) = scene.rules.status(position) else { return Ok(()) };
        let moves = scene.legal(position, meter)?;
        meter.spend(moves.len() as u64)?;
        let ranked = self.likeliest(position, &moves, random);
        let total: f32 = ranked.iter().map(|(_, weight)| weight).sum();
        let start = self.nodes.len() as u32;
        let count = ranked.len();
        for (chosen, weight) in ranked {
            let prior = (1.0 - EVEN_PRIOR) * weight / total + EVEN_PRIOR / count as f32;
            self.nodes.push(Node::new(chosen, mover, prior));
        }
        self.nodes[index].children = start..start + count as u32;
        self.nodes[index].has_every_move = count == moves.len() && scene.rules.lists_every_move();
        if count <= 2 * WIDTH && !scene.is_opaque {
            for child in start as usize..self.nodes.len() {
                let after = scene.after(position, self.nodes[child].chosen, meter)?;
                self.nodes[child].proved = scene.status_at(&after, depth + 1).winners();
            }
            self.nodes[index].proved = self.proof(index);
        }
        Ok(())
    }

    /// The moves that are worth searching, each with a weight. Equal ones come in a random order.
    fn likeliest(&self, position: &R::Position, moves: &[Move], random: &mut Rng) -> Vec<(Move, f32)> {
        // Under gravity a cell's lines say little, since what matters is the cell that it uncovers.
        let heats = if self.has_columns { None } else { self.scene.heats_at(position, moves) };
        let weight = |index: usize| heats.as_ref().map_or(1.0, |heats| heats[index].total() + LEAST_HEAT);
        let mut ranked: Vec<(Move, f32)> =
            (0..moves.len()).map(|index| (moves[index], weight(index))).collect();
        random.shuffle(&mut ranked);
        if heats.is_some() {
            ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
            if moves.len() > 2 * WIDTH {
                ranked.truncate(WIDTH);
            }
        }
        ranked
    }

    fn proof(&self, index: usize) -> Option<Seats> {
        let children = self.children(index);
        let mover = children.first()?.mover;
        if children.iter().any(|child| child.proved == Some(Seats::only(mover))) {
            return Some(Seats::only(mover));
        }
        let share = |winners: &Seats| self.shares(*winners)[mover.index()];
        let is_complete =
            self.nodes[index].has_every_move && children.iter().all(|child| child.proved.is_some());
        children
            .iter()
            .filter_map(|child| child.proved.filter(|_| is_complete))
            .max_by(|one, other| share(one).total_cmp(&share(other)))
    }

    fn select(&self, index: usize) -> Option<usize> {
        let curiosity = EXPLORATION * (self.nodes[index].visits as f32).sqrt();
        let appeal = |child: &Node| match child.proved {
            Some(winners) if !winners.is_empty() && !winners.contains(child.mover) => -1.0,
            // One imagined level game keeps an untried move from looking perfect or hopeless.
            _ => (child.reward as f32 + 0.5 + curiosity * child.prior) / (child.visits + 1) as f32,
        };
        let ranked = self.children(index).iter().map(appeal).enumerate();
        let (best, _) = ranked.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some(self.nodes[index].children.start as usize + best)
    }

    fn play_out(
        &mut self,
        position: R::Position,
        depth: u32,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<[f64; MAX_SEATS], Halt> {
        if !self.batches {
            return self.play_slowly(position, depth, random, meter);
        }
        let rules = self.scene.rules;
        let Tally { wins, draws, unfinished } =
            match (&self.bits, rules.as_engine(&position), rules.status(&position)) {
                (Some(bits), Some((engine, position)), Status::Turn(mover)) if position.is_past_opening() => {
                    bits.careful_playouts(engine, position, mover, BATCH, random)
                }
                _ => {
                    let has_time = &mut || !meter.is_over();
                    rules.playouts_in_time(&position, BATCH, random, has_time)?.ok_or(Halt::Spent)?
                }
            };
        meter.spend(u64::from(BATCH) * (4 + self.scene.moves.len() as u64 / 8))?;
        let level = (draws + unfinished) as f64 / self.scene.rules.seats() as f64;
        Ok(wins.map(|wins| (wins as f64 + level) / f64::from(BATCH)))
    }

    fn play_slowly(
        &mut self,
        mut position: R::Position,
        depth: u32,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<[f64; MAX_SEATS], Halt> {
        for depth in depth..depth + SLOW_GAME_MOVES {
            if let Status::Over(winners) = self.scene.status_at(&position, depth) {
                return Ok(self.shares(winners));
            }
            self.scene.rules.moves(&position, &mut self.moves);
            meter.spend(self.moves.len() as u64 / 8)?;
            self.scene.play(&mut position, self.moves[random.usize(..self.moves.len())], meter)?;
        }
        Ok(self.shares(Seats::NONE))
    }

    fn shares(&self, winners: Seats) -> [f64; MAX_SEATS] {
        let level = 1.0 / self.scene.rules.seats() as f64;
        std::array::from_fn(|seat| {
            if winners.is_empty() {
                level
            } else {
                f64::from(u8::from(winners.contains(Seat::from_index(seat))))
            }
        })
    }
}
