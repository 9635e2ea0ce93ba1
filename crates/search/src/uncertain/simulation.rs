//! Playing many games to their ends, with rolls drawn by their odds, and learning from each.
//!
//! It is Monte Carlo tree search over what each seat knows (Cowling, Powley and Whitehouse, 2012).
//! Nothing that it finds is a proof.

use std::borrow::Cow;

use fastrand::Rng;
use noughts_core::{Fault, Move, Rules, Seat, Seats, Secrecy, Status, random_move};

use super::strategy::{NO_BLUEPRINT, Node, Strategy};
use super::viewpoint::Viewpoint;
use crate::budget::{Halt, Meter, unless_spent};
use crate::heat;
use crate::mcts::shares_of;
use crate::scene::Scene;

/// A game is cut off after this many moves, and counts as level.
const LONGEST_GAME: usize = 400;
/// With more moves than this, only the hottest few are searched.
const MOST_UNRANKED: usize = 32;
const HOTTEST: usize = 12;
const AMONG_THE_HOTTEST: Exploring = Exploring { by_heat: 2.0, evenly: 0.2 };
const AMONG_ALL: Exploring = Exploring { by_heat: 0.7, evenly: 0.3 };
/// A blueprint is followed only where it has had so many games.
const ENOUGH_VISITS: f64 = 30.0;
/// In self-play, this is how often a seat seeks its best move. Otherwise it plays as it usually has,
/// which draws its play towards a mixture that cannot be exploited (Heinrich and Silver, 2015).
const SEEKING: f64 = 0.7;

/// How much exploring a position's moves share out in each way.
struct Exploring {
    by_heat: f64,
    evenly: f64,
}

pub(super) struct Simulation<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    /// The other seats play by this, wherever it knows enough.
    blueprint: &'a Strategy,
    strategy: Strategy,
    is_self_play: bool,
    /// The key, the option and the seat of each choice in this game that is to be learned from.
    path: Vec<(u128, usize, Seat)>,
    scratch: Vec<Move>,
    games: f64,
    /// The sum of the shares of the scene's seat.
    reward: f64,
}

impl<'a, R: Rules> Simulation<'a, R> {
    /// Looks for the best moves of the scene's seat.
    pub(super) fn of_best_play(scene: &'a Scene<'a, R>, blueprint: &'a Strategy, memory: usize) -> Self {
        let strategy = Strategy::new(memory);
        Simulation {
            scene,
            blueprint,
            strategy,
            is_self_play: false,
            path: Vec::new(),
            scratch: Vec::new(),
            games: 0.0,
            reward: 0.0,
        }
    }

    /// Looks for a sound mixture of moves, for every seat.
    pub(super) fn of_self_play(scene: &'a Scene<'a, R>, memory: usize) -> Self {
        Simulation { is_self_play: true, ..Simulation::of_best_play(scene, &NO_BLUEPRINT, memory) }
    }

    pub(super) fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// That of the scene's seat, if any game was finished.
    pub(super) fn mean_share(&self) -> Option<f64> {
        (self.games > 0.0).then(|| self.reward / self.games)
    }

    /// Plays games until the budget is spent, each from a position that `start` gives.
    pub(super) fn run(
        &mut self,
        mut start: impl FnMut(&mut Rng) -> R::Position,
        moves_left: Option<u32>,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), Fault> {
        let seats = self.scene.rules.seats();
        while let Some(winners) = unless_spent(self.play_game(start(random), moves_left, random, meter))? {
            let shares = shares_of(winners, seats);
            self.games += 1.0;
            self.reward += f64::from(shares[self.scene.seat.index()]);
            for &(key, index, seat) in &self.path {
                self.strategy.count(key, index, shares[seat.index()].into());
            }
        }
        Ok(())
    }

    fn play_game(
        &mut self,
        mut position: R::Position,
        mut moves_left: Option<u32>,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Seats, Halt> {
        let rules = self.scene.rules;
        meter.spend(1)?;
        self.path.clear();
        // Each seat adds one position to the strategy, and plays on from there at random.
        let mut is_improvising = [false; noughts_core::MAX_SEATS];
        for _ in 0..LONGEST_GAME {
            let seat = match rules.status(&position) {
                Status::Over(winners) => return Ok(winners),
                Status::Turn(_) if moves_left == Some(0) && !rules.is_roll_next(&position) => break,
                Status::Turn(seat) => seat,
            };
            let is_roll = rules.is_roll_next(&position);
            let mut chosen = None;
            if !is_roll && !is_improvising[seat.index()] {
                let (choice, is_new) = self.choose(&position, seat, random, meter)?;
                chosen = choice;
                is_improvising[seat.index()] = is_new;
            }
            let Some(chosen) = chosen.or_else(|| random_move(rules, &position, random, &mut self.scratch))
            else {
                break;
            };
            if let Some(left) = &mut moves_left {
                *left -= u32::from(!is_roll && rules.secrecy(&position, chosen)? != Secrecy::Unnoticed);
            }
            self.scene.play(&mut position, chosen, meter)?;
        }
        Ok(Seats::NONE)
    }

    /// The seat's move, unless there is no room to learn about it; and whether the position is new.
    fn choose(
        &mut self,
        position: &R::Position,
        seat: Seat,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(Option<Move>, bool), Halt> {
        let known = self.known_to(seat, position)?;
        let viewpoint = Viewpoint::of(self.scene.rules, &known);
        let key = viewpoint.key;
        let is_trusted = |node: &&Node| seat != self.scene.seat && node.visits() >= ENOUGH_VISITS;
        if let Some(node) = self.blueprint.get(key).filter(is_trusted) {
            let usual = node.options()[node.as_usual(random)].filed;
            return Ok((Some(viewpoint.to_actual(usual, random)), false));
        }
        let is_new = self.strategy.get(key).is_none();
        if is_new {
            let mut moves = self.scene.legal(position, meter)?;
            meter.spend(moves.len() as u64 / 4)?;
            viewpoint.remove_alike(&mut moves);
            self.strategy.add(&viewpoint, self.with_priors(&known, moves, random));
        }
        let Some(node) = self.strategy.get(key) else { return Ok((None, true)) };
        let seeks = !self.is_self_play || is_new || random.f64() < SEEKING;
        let index = if seeks { node.most_appealing() } else { node.as_usual(random) };
        self.path.push((key, index, seat));
        Ok((Some(viewpoint.to_actual(node.options()[index].filed, random)), is_new))
    }

    fn known_to<'p>(&self, seat: Seat, position: &'p R::Position) -> Result<Cow<'p, R::Position>, Fault> {
        let rules = self.scene.rules;
        if rules.has_secrets() {
            rules.known_to(position, Some(seat)).map(Cow::Owned)
        } else {
            Ok(Cow::Borrowed(position))
        }
    }

    /// The moves that are worth searching, each with its part of the exploring.
    fn with_priors(&self, known: &R::Position, mut moves: Vec<Move>, random: &mut Rng) -> Vec<(Move, f64)> {
        random.shuffle(&mut moves);
        let Some(heats) = heat::of_moves(self.scene.rules, known, &moves) else {
            let prior = 1.0 / moves.len() as f64;
            return moves.into_iter().map(|chosen| (chosen, prior)).collect();
        };
        let mut ranked =
            Vec::from_iter(moves.into_iter().zip(heats.iter().map(|heat| f64::from(heat.total()))));
        let exploring = if ranked.len() > MOST_UNRANKED {
            ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
            ranked.truncate(HOTTEST);
            AMONG_THE_HOTTEST
        } else {
            AMONG_ALL
        };
        let total: f64 = ranked.iter().map(|(_, heat)| heat).sum();
        let part_of_heat = |heat: f64| if total > 0.0 { heat / total } else { 0.0 };
        let even_part = exploring.evenly / ranked.len() as f64;
        ranked
            .into_iter()
            .map(|(chosen, heat)| (chosen, exploring.by_heat * part_of_heat(heat) + even_part))
            .collect()
    }
}
