//! What simulated games have shown of the moves in each position, as its mover knows that position.

use fastrand::Rng;
use noughts_core::Move;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::viewpoint::Viewpoint;

const EXPLORATION: f64 = 1.6;
/// A share that rests on one game is taken to be too high by this much, and on more games by less.
const CAUTION: f64 = 0.3;
/// A node's entry in the map, with its share of the spare room.
const BYTES_A_NODE: usize = 160;

/// Stands where nothing is known of how others play.
pub(super) static NO_BLUEPRINT: Strategy = Strategy::new(0);

pub(super) struct Strategy {
    nodes: FxHashMap<u128, Node>,
    bytes_left: usize,
}

pub(super) struct Node {
    options: Vec<Candidate>,
    visits: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The move, as the node's [`Viewpoint`] files it.
    pub(super) filed: Move,
    /// Its part of the exploring, before anything is known.
    prior: f64,
    visits: f64,
    /// The sum of the mover's shares.
    reward: f64,
}

impl Candidate {
    /// One imagined level game keeps an untried move from looking perfect or hopeless.
    pub(super) fn share(&self) -> f64 {
        (self.reward + 0.5) / (self.visits + 1.0)
    }

    pub(super) fn cautious_share(&self) -> f64 {
        self.share() - CAUTION / (self.visits + 1.0).sqrt()
    }
}

impl Strategy {
    pub(super) const fn new(memory: usize) -> Strategy {
        Strategy { nodes: FxHashMap::with_hasher(FxBuildHasher), bytes_left: memory }
    }

    pub(super) fn get(&self, key: u128) -> Option<&Node> {
        self.nodes.get(&key)
    }

    /// Adds a node for these moves and their priors, if there is room.
    pub(super) fn add(&mut self, viewpoint: &Viewpoint<'_>, moves: Vec<(Move, f64)>) {
        let bytes = BYTES_A_NODE + moves.len() * size_of::<Candidate>();
        let Some(bytes_left) = self.bytes_left.checked_sub(bytes) else { return };
        self.bytes_left = bytes_left;
        let untried = |(chosen, prior)| Candidate {
            filed: viewpoint.to_filed(chosen),
            prior,
            visits: 0.0,
            reward: 0.0,
        };
        let options = moves.into_iter().map(untried).collect();
        self.nodes.insert(viewpoint.key, Node { options, visits: 0.0 });
    }

    /// Counts a game in which the option with this index brought its mover `share`.
    pub(super) fn count(&mut self, key: u128, index: usize, share: f64) {
        if let Some(node) = self.nodes.get_mut(&key) {
            node.visits += 1.0;
            node.options[index].visits += 1.0;
            node.options[index].reward += share;
        }
    }
}

impl Node {
    pub(super) fn options(&self) -> &[Candidate] {
        &self.options
    }

    pub(super) fn visits(&self) -> f64 {
        self.visits
    }

    pub(super) fn option(&self, viewpoint: &Viewpoint<'_>, chosen: Move) -> Option<&Candidate> {
        let filed = viewpoint.to_filed(chosen);
        self.options.iter().find(|option| option.filed == filed)
    }

    /// The part of its games in which this move was made. Moves that are filed alike share theirs.
    pub(super) fn frequency(&self, viewpoint: &Viewpoint<'_>, chosen: Move) -> f64 {
        let visits = self.option(viewpoint, chosen).map_or(0.0, |option| option.visits);
        visits / viewpoint.count_alike(chosen) as f64 / self.visits.max(1.0)
    }

    /// The index of the option that has done best, or has been tried too little to tell (Rosin, 2011).
    pub(super) fn most_appealing(&self) -> usize {
        let curiosity = EXPLORATION * (self.visits + 1.0).sqrt();
        let appeal = |option: &Candidate| option.share() + curiosity * option.prior / (option.visits + 1.0);
        let appeals = self.options.iter().map(appeal).enumerate();
        appeals.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(index, _)| index)
    }

    /// The index of an option, each as likely as it has been frequent.
    pub(super) fn as_usual(&self, random: &mut Rng) -> usize {
        draw(self.options.iter().map(|option| option.visits), random)
    }
}

/// The index of one of `weights`, each as likely as it is heavy. If none has any weight, it is the first.
pub(super) fn draw(weights: impl Iterator<Item = f64> + Clone, random: &mut Rng) -> usize {
    let mut left = random.f64() * weights.clone().sum::<f64>();
    let reached = weights.into_iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    reached.unwrap_or(0)
}
