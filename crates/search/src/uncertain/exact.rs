//! The exact chances in a game for two with rolls and no secrets: expectimax over all its positions.
//!
//! Each side plays for the best balance of wins over losses, and of moves that are equal in that, for
//! the most wins. Positions can come round again, so values are passed back until they settle. That
//! is done from above and from below, and an answer is given only where the two meet (interval
//! iteration: Haddad and Monmege, 2014). So it does not depend on how endless play would be scored.

use std::collections::VecDeque;
use std::ops::Range;

use fastrand::Rng;
use noughts_core::{Move, Rules, Seat, Seats, Status, random_move};
use rustc_hash::FxHashMap;

use super::Appraisal;
use crate::Value;
use crate::budget::{Halt, Meter};
use crate::scene::Scene;

/// Values that differ by less than this are equal, but for rounding.
const EQUAL: f64 = 1e-10;
/// Values have settled once none changes by more than this.
const SETTLED: f64 = 1e-15;
/// Chances are given to so many parts in one.
const PRECISION: f64 = 1e9;
/// A node, with its entry in the map and the spare room of both.
const BYTES_A_NODE: usize = 256;
const BYTES_AN_EDGE: usize = 2 * size_of::<Edge>();
/// Passing values back through so many nodes costs as much as one position.
const NODES_A_POSITION: usize = 64;
/// With more than e to this power ways to finish a game, a move is not worth waiting for the attempt.
const HOPELESS_LOG_SIZE: f64 = 45.0;

/// How likely each result is for one seat, with best play. The three add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chances {
    /// Of winning.
    pub win: f64,
    /// Of a draw.
    pub draw: f64,
    /// Of losing.
    pub loss: f64,
}

impl Chances {
    /// The expected share of the game, where a draw is a half.
    pub fn share(self) -> f64 {
        self.win + self.draw / 2.0
    }

    /// Such as "62.5 % to win, 12.5 % to draw and 25 % to lose".
    pub fn in_words(self) -> String {
        let [win, draw, loss] = [self.win, self.draw, self.loss].map(percent);
        format!("{win} % to win, {draw} % to draw and {loss} % to lose")
    }
}

/// A chance in per cent, to one decimal. Only what is sure is 0 or 100.
pub(crate) fn percent(chance: f64) -> String {
    match (1000.0 * chance).round() / 10.0 {
        0.0 if chance > 0.0 => "under 0.1".into(),
        100.0 if chance < 1.0 => "over 99.9".into(),
        rounded => rounded.to_string(),
    }
}

/// Why a game has no exact chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsolved {
    /// It has more than two players, or moves without end.
    Unsuitable,
    /// There was no time to go through all its positions.
    OutOfTime,
    /// They do not fit in the memory.
    OutOfMemory,
    /// They would depend on positions that come round again with no roll between.
    Repeats,
}

/// What a position is worth to one seat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Worth {
    pub(crate) chances: Chances,
    /// Unknown unless the result is the same whatever is rolled.
    pub(crate) value: Value,
    /// For a sure win or loss, the most steps to the end.
    pub(crate) plies: Option<u32>,
}

impl Worth {
    pub(super) const WON_AT_ONCE: Worth =
        Worth { chances: Chances { win: 1.0, draw: 0.0, loss: 0.0 }, value: Value::Win, plies: Some(1) };
}

/// A position and each of its moves, for the seat whose turn or roll it is.
pub(crate) struct Solved {
    pub(crate) worth: Worth,
    pub(crate) moves: Vec<(Move, Worth)>,
}

impl Solved {
    /// The moves, the best first. Equal ones come in any order.
    pub(crate) fn ranked(&self, random: &mut Rng) -> Vec<Appraisal> {
        let mut moves = self.moves.clone();
        random.shuffle(&mut moves);
        let merit = |Worth { chances, value, plies }: &Worth| {
            let plies = i64::from(plies.unwrap_or(0));
            let steps = |chance: f64| (chance * PRECISION).round() as i64;
            let haste = if *value == Value::Win { -plies } else { plies };
            (
                steps(chances.win) - steps(chances.loss),
                *value == Value::Win,
                *value != Value::Loss,
                steps(chances.win),
                haste,
            )
        };
        moves.sort_by_key(|(_, worth)| std::cmp::Reverse(merit(worth)));
        let appraisal = |(chosen, worth): (Move, Worth)| Appraisal {
            chosen,
            share: worth.chances.share(),
            exact: Some(worth),
        };
        moves.into_iter().map(appraisal).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Choice(Seat),
    Roll,
    Over,
}

struct Edge {
    to: u32,
    /// Of a roll's outcome.
    weight: u32,
}

struct Node {
    kind: Kind,
    edges: Range<usize>,
    /// The first seat's chance of winning less that of losing, if endless play lost and if it won.
    balance: [f64; 2],
    /// The chance that somebody wins.
    decisive: f64,
    /// The seat that wins whatever is rolled, and in at most how many steps.
    sure_win: Option<(Seat, u32)>,
}

impl Node {
    fn new(status: Status, is_roll: bool) -> Node {
        let (kind, winner) = match status {
            Status::Turn(_) if is_roll => (Kind::Roll, None),
            Status::Turn(seat) => (Kind::Choice(seat), None),
            Status::Over(winners) => (Kind::Over, Seat::all(2).find(|&seat| winners == Seats::only(seat))),
        };
        let balance = if kind == Kind::Over { [winner.map_or(0.0, sign_of); 2] } else { [-1.0, 1.0] };
        let decisive = if winner.is_some() { 1.0 } else { 0.0 };
        Node { kind, edges: 0..0, balance, decisive, sure_win: winner.map(|seat| (seat, 0)) }
    }

    /// `steps_before` lead to this position, and count in the length of a win.
    fn worth(&self, seat: Seat, steps_before: u32) -> Worth {
        let balance = sign_of(seat) * self.balance[0];
        let value = match self.sure_win {
            Some((winner, _)) if winner == seat => Value::Win,
            Some(_) => Value::Loss,
            None if self.decisive == 0.0 => Value::Draw,
            None => Value::Unknown,
        };
        // What is not sure is never rounded up to 1.
        let most_parts = if value == Value::Unknown { PRECISION - 1.0 } else { PRECISION };
        let rounded = |chance: f64| (chance * PRECISION).round().clamp(0.0, most_parts).abs() / PRECISION;
        let chances = Chances {
            win: rounded((self.decisive + balance) / 2.0),
            draw: rounded(1.0 - self.decisive),
            loss: rounded((self.decisive - balance) / 2.0),
        };
        Worth { chances, value, plies: self.sure_win.map(|(_, steps)| steps + steps_before) }
    }
}

fn sign_of(seat: Seat) -> f64 {
    if seat == Seat::FIRST { 1.0 } else { -1.0 }
}

/// Every position that can be reached, the scene's first.
struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

/// As [`solve`], unless one random game shows that there is no hope (Knuth, 1975).
pub(super) fn solve_if_small<R: Rules>(
    scene: &Scene<'_, R>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Solved>, Halt> {
    let mut position = scene.position.clone();
    let mut log_size = 0.0;
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(chosen) = random_move(scene.rules, &position, random, &mut Vec::new()) {
        // Going round again adds no positions.
        if !seen.insert(scene.rules.key(&position)) {
            break;
        }
        log_size += (scene.legal(&position, meter)?.len() as f64).ln();
        if log_size > HOPELESS_LOG_SIZE {
            return Ok(None);
        }
        scene.play(&mut position, chosen, meter)?;
    }
    Ok(solve(scene, meter)?.ok())
}

pub(super) fn solve<R: Rules>(
    scene: &Scene<'_, R>,
    meter: &mut Meter,
) -> Result<Result<Solved, Unsolved>, Halt> {
    if scene.rules.seats() != 2 || !scene.rules.lists_every_move() {
        return Ok(Err(Unsolved::Unsuitable));
    }
    let mut graph = match Graph::explore(scene, meter)? {
        Ok(graph) => graph,
        Err(why) => return Ok(Err(why)),
    };
    graph.settle(Graph::pass_back_balance, meter)?;
    if graph.nodes.iter().any(|node| node.balance[1] - node.balance[0] > EQUAL) {
        return Ok(Err(Unsolved::Repeats));
    }
    graph.settle(Graph::pass_back_decisive, meter)?;
    graph.settle(Graph::pass_back_sure_win, meter)?;
    let worths = graph.children(0).map(|(child, _)| child.worth(scene.seat, 1));
    let moves = scene.moves.iter().copied().zip(worths).collect();
    Ok(Ok(Solved { worth: graph.nodes[0].worth(scene.seat, 0), moves }))
}

impl Graph {
    fn explore<R: Rules>(scene: &Scene<'_, R>, meter: &mut Meter) -> Result<Result<Graph, Unsolved>, Halt> {
        let rules = scene.rules;
        let root = Node::new(rules.status(scene.position), rules.is_roll_next(scene.position));
        let mut graph = Graph { nodes: vec![root], edges: Vec::new() };
        let mut indices = FxHashMap::from_iter([((scene.key(scene.position), scene.moves_left), 0)]);
        let mut waiting = VecDeque::from([(0, scene.position.clone(), scene.moves_left)]);
        while let Some((index, position, moves_left)) = waiting.pop_front() {
            let is_roll = graph.nodes[index].kind == Kind::Roll;
            let moves_left = moves_left.map(|left| left - u32::from(!is_roll));
            let mut odds = rules.odds(&position).into_iter();
            let first_edge = graph.edges.len();
            for chosen in scene.legal(&position, meter)? {
                let next = scene.after(&position, chosen, meter)?;
                if !is_roll && scene.status(&next) != rules.status(&next) {
                    // Whether that is a draw depends on the way there.
                    return Ok(Err(Unsolved::Repeats));
                }
                let to = *indices.entry((scene.key(&next), moves_left)).or_insert(graph.nodes.len());
                graph.edges.push(Edge { to: to as u32, weight: odds.next().unwrap_or(0) });
                if to < graph.nodes.len() {
                    continue;
                }
                let status = match rules.status(&next) {
                    Status::Turn(_) if moves_left == Some(0) && !rules.is_roll_next(&next) => {
                        Status::Over(Seats::NONE)
                    }
                    status => status,
                };
                graph.nodes.push(Node::new(status, rules.is_roll_next(&next)));
                if status.turn().is_some() {
                    waiting.push_back((to, next, moves_left));
                }
                let in_graph = graph.nodes.len() * BYTES_A_NODE + graph.edges.len() * BYTES_AN_EDGE;
                if in_graph + 2 * waiting.len() * scene.bytes(&position) > meter.memory {
                    return Ok(Err(Unsolved::OutOfMemory));
                }
            }
            graph.nodes[index].edges = first_edge..graph.edges.len();
        }
        Ok(Ok(graph))
    }

    fn children(&self, index: usize) -> impl Iterator<Item = (&Node, f64)> + Clone {
        let edges = self.edges[self.nodes[index].edges.clone()].iter();
        edges.map(|edge| (&self.nodes[edge.to as usize], f64::from(edge.weight)))
    }

    /// Updates every node, the latest first, until `pass_back` says of all that they have not changed.
    fn settle(&mut self, pass_back: fn(&mut Graph, usize) -> bool, meter: &mut Meter) -> Result<(), Halt> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in (0..self.nodes.len()).rev() {
                if self.nodes[index].kind != Kind::Over {
                    has_changed |= pass_back(self, index);
                }
                meter.spend((index % NODES_A_POSITION == 0).into())?;
            }
        }
        Ok(())
    }

    fn mean(&self, index: usize, value: impl Fn(&Node) -> f64) -> f64 {
        let sum: f64 = self.children(index).map(|(child, weight)| weight * value(child)).sum();
        sum / self.children(index).map(|(_, weight)| weight).sum::<f64>()
    }

    fn pass_back_balance(&mut self, index: usize) -> bool {
        let balance = [0, 1].map(|bound| match self.nodes[index].kind {
            Kind::Choice(seat) => {
                let own = self.children(index).map(|(child, _)| sign_of(seat) * child.balance[bound]);
                sign_of(seat) * own.fold(-1.0, f64::max)
            }
            Kind::Roll | Kind::Over => self.mean(index, |child| child.balance[bound]),
        });
        let before = std::mem::replace(&mut self.nodes[index].balance, balance);
        balance[0] - before[0] > SETTLED || before[1] - balance[1] > SETTLED
    }

    /// At the same balance, more wins for one side are more for the other too. So both pick alike.
    fn pass_back_decisive(&mut self, index: usize) -> bool {
        let node = &self.nodes[index];
        let decisive = if node.kind == Kind::Roll {
            self.mean(index, |child| child.decisive)
        } else {
            let best =
                self.children(index).filter(|(child, _)| (child.balance[0] - node.balance[0]).abs() <= EQUAL);
            best.map(|(child, _)| child.decisive).fold(0.0, f64::max)
        };
        let before = std::mem::replace(&mut self.nodes[index].decisive, decisive);
        decisive - before > SETTLED || (before == 0.0 && decisive > 0.0)
    }

    fn pass_back_sure_win(&mut self, index: usize) -> bool {
        let win_for = |seat: Seat| {
            let won_in =
                |child: &Node| child.sure_win.filter(|&(winner, _)| winner == seat).map(|(_, steps)| steps);
            let mut lengths = self.children(index).map(|(child, _)| won_in(child));
            let steps = match self.nodes[index].kind == Kind::Choice(seat) {
                true => lengths.flatten().min(),
                false => lengths.try_fold(0, |longest, steps| Some(steps?.max(longest))),
            };
            Some((seat, steps? + 1))
        };
        let sure_win = Seat::all(2).find_map(win_for);
        std::mem::replace(&mut self.nodes[index].sure_win, sure_win) != sure_win
    }
}
