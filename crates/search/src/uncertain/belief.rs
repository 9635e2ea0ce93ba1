//! The positions that a seat could be in, given all that it has seen, and how likely each is.
//!
//! They are found by playing the game through again, with every move tried for each that the seat did
//! not see. Where that gives too many, a sample is carried on: a particle filter.

use std::cmp::Ordering;

use fastrand::Rng;
use noughts_core::uncertainty::Sight;
use noughts_core::{Fault, Move, Rules, Sighting, fingerprint};
use rustc_hash::FxHashMap;

use super::strategy::{NO_BLUEPRINT, Strategy};
use super::viewpoint::Viewpoint;
use crate::budget::{Halt, Meter, unless_spent};
use crate::scene::Scene;

/// The bounds on how many positions are carried from one move to the next.
const FEWEST_POSITIONS: usize = 8;
const MOST_POSITIONS: usize = 4000;
/// The search for a position that everyone knew gives up after so many moves with none.
const LONGEST_SECRET: usize = 4;
/// Anyone is taken to stray from the blueprint this often, and then to play at random.
const STRAYING: f64 = 0.25;
/// No more than so many unnoticed moves are looked for in a row.
const MOST_UNNOTICED: usize = 32;

/// Positions, each with a weight.
type Weighted<P> = Vec<(P, f64)>;

pub(super) struct Belief<P> {
    /// Each weight is the sum of its own and all before it.
    positions: Weighted<P>,
    /// How often the engine makes up a position instead, because these are too few to rely on.
    imagined: f64,
}

impl<P: Clone> Belief<P> {
    /// `sightings` are what the scene's seat has seen since `root`. `None` if no position that fits was found.
    pub(super) fn new<R: Rules<Position = P>>(
        scene: &Scene<'_, R>,
        root: &P,
        sightings: &[Sighting],
        blueprint: &Strategy,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Belief<P>>, Fault> {
        let can_imagine = scene.rules.imagine(scene.position, random).is_some();
        let mut filter = Filter::new(scene, blueprint, sightings.len(), meter);
        let mut positions = Vec::new();
        // A sample can lose every position that fits. With no other way to find one, it is drawn afresh.
        while let Some(found) = unless_spent(filter.follow_all(root, sightings, random, meter))? {
            positions = found;
            if !positions.is_empty() || can_imagine || !filter.has_sampled {
                break;
            }
        }
        let mut total = 0.0;
        for (_, weight) in &mut positions {
            total += *weight;
            *weight = total;
        }
        let imagined = match positions.is_empty() {
            true if !can_imagine => return Ok(None),
            true => 1.0,
            false if can_imagine && filter.has_sampled => 0.5,
            false => 0.0,
        };
        Ok(Some(Belief { positions, imagined }))
    }

    pub(super) fn sample<R: Rules<Position = P>>(&self, scene: &Scene<'_, R>, random: &mut Rng) -> P {
        if random.f64() < self.imagined
            && let Some(imagined) = scene.rules.imagine(scene.position, random)
        {
            return imagined;
        }
        let last = self.positions.len() - 1;
        let drawn = random.f64() * self.positions[last].1;
        let index = self.positions.partition_point(|(_, so_far)| *so_far <= drawn);
        self.positions[index.min(last)].0.clone()
    }
}

/// The latest position that the scene's seat was sure of and that held no secret, and the sightings since.
pub(super) fn last_public<'s, R: Rules>(
    scene: &Scene<'_, R>,
    start: &R::Position,
    sightings: &'s [Sighting],
    meter: &mut Meter,
) -> Result<(R::Position, &'s [Sighting]), Fault> {
    let filter = Filter::new(scene, &NO_BLUEPRINT, sightings.len(), meter);
    let mut root = (start.clone(), 0);
    let mut positions = vec![(start.clone(), 1.0)];
    for (&sighting, count) in sightings.iter().zip(1..) {
        if count - root.1 > LONGEST_SECRET || positions.len() > MOST_POSITIONS {
            break;
        }
        let Some(next) = unless_spent(filter.follow(positions, sighting, meter))? else { break };
        positions = next;
        if let [(only, _)] = &positions[..]
            && scene.rules.known_to(only, None)? == *only
        {
            root = (only.clone(), count);
        }
    }
    Ok((root.0, &sightings[root.1..]))
}

struct Filter<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    blueprint: &'a Strategy,
    /// How many positions are carried on.
    width: usize,
    /// How many may be held while they are being found.
    most_held: usize,
    has_sampled: bool,
}

impl<'a, R: Rules> Filter<'a, R> {
    /// One that should get through so many `sightings` within the budget.
    fn new(scene: &'a Scene<'a, R>, blueprint: &'a Strategy, sightings: usize, meter: &Meter) -> Self {
        let cost_of_one = scene.cost_of_move() * (scene.moves.len() * sightings).max(1) as u64;
        let affordable = (meter.positions_left() / cost_of_one).min(MOST_POSITIONS as u64) as usize;
        // A map and a list of them are held at once, and each has room to spare.
        let most_held = meter.memory / 16 / scene.bytes(scene.position);
        Filter { scene, blueprint, width: affordable.max(FEWEST_POSITIONS), most_held, has_sampled: false }
    }

    fn follow_all(
        &mut self,
        root: &R::Position,
        sightings: &[Sighting],
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Weighted<R::Position>, Halt> {
        meter.spend(1)?;
        let mut positions = vec![(root.clone(), 1.0)];
        for &sighting in sightings {
            if positions.len() > self.width {
                positions = thinned(positions, self.width, random);
                self.has_sampled = true;
            }
            positions = self.follow(positions, sighting, meter)?;
        }
        Ok(positions)
    }

    /// The positions that follow from these by any unnoticed moves, and then one that fits the sighting.
    fn follow(
        &self,
        mut positions: Weighted<R::Position>,
        sighting: Sighting,
        meter: &mut Meter,
    ) -> Result<Weighted<R::Position>, Halt> {
        let mut fitting = FxHashMap::default();
        for _ in 0..MOST_UNNOTICED {
            let mut unnoticed = FxHashMap::default();
            for (position, weight) in &positions {
                for (chosen, likelihood) in self.likely_moves(position, sighting, meter)? {
                    let Some((next, is_noticed)) = self.after(position, chosen, sighting, meter)? else {
                        continue;
                    };
                    let found: &mut FxHashMap<_, f64> =
                        if is_noticed { &mut fitting } else { &mut unnoticed };
                    *found.entry(next).or_default() += weight * likelihood;
                }
                if fitting.len() + unnoticed.len() > self.most_held {
                    return Err(Halt::Spent);
                }
            }
            positions = heaviest(Vec::from_iter(unnoticed), self.width);
            if positions.is_empty() {
                break;
            }
        }
        // Scaled, so that no weight dwindles to nothing in a long game.
        let total: f64 = fitting.values().sum();
        Ok(fitting.into_iter().map(|(position, weight)| (position, weight / total)).collect())
    }

    /// The moves that could come next, and how likely each is.
    fn likely_moves(
        &self,
        position: &R::Position,
        sighting: Sighting,
        meter: &mut Meter,
    ) -> Result<Vec<(Move, f64)>, Halt> {
        let rules = self.scene.rules;
        let moves = self.scene.legal(position, meter)?;
        if rules.is_roll_next(position) {
            let odds = rules.odds(position);
            let total: f64 = odds.iter().map(|&weight| f64::from(weight)).sum();
            return Ok(moves
                .into_iter()
                .zip(odds)
                .map(|(roll, weight)| (roll, f64::from(weight) / total))
                .collect());
        }
        let mover = rules.status(position).turn();
        if mover == Some(self.scene.seat) {
            return Ok(Vec::from_iter(sighting.made.filter(|own| moves.contains(own)).map(|own| (own, 1.0))));
        }
        let known = rules.known_to(position, mover)?;
        let viewpoint = Viewpoint::of(rules, &known);
        let habits = self.blueprint.get(viewpoint.key);
        let at_random = 1.0 / moves.len() as f64;
        let likelihood = |chosen| {
            let usual = habits.map_or(at_random, |node| node.frequency(&viewpoint, chosen));
            (1.0 - STRAYING) * usual + STRAYING * at_random
        };
        Ok(moves.iter().map(|&chosen| (chosen, likelihood(chosen))).collect())
    }

    /// The position after a move, and whether the seat noticed it. `None` if that is not what the seat saw.
    fn after(
        &self,
        position: &R::Position,
        chosen: Move,
        sighting: Sighting,
        meter: &mut Meter,
    ) -> Result<Option<(R::Position, bool)>, Halt> {
        let rules = self.scene.rules;
        let viewer = Some(self.scene.seat);
        let mover = rules.status(position).turn().unwrap_or(self.scene.seat);
        meter.spend(1)?;
        let made = match rules.secrecy(position, chosen)?.sight(mover, viewer) {
            Sight::Unnoticed => return Ok(Some((self.scene.after(position, chosen, meter)?, false))),
            Sight::Seen => Some(chosen),
            Sight::Unseen => None,
        };
        if made != sighting.made {
            return Ok(None);
        }
        let next = self.scene.after(position, chosen, meter)?;
        let is_on = rules.status(&next).turn().is_some();
        let fits = is_on && fingerprint(&rules.known_to(&next, viewer)?) == sighting.known;
        Ok(fits.then_some((next, true)))
    }
}

fn heaviest<P>(mut positions: Weighted<P>, most: usize) -> Weighted<P> {
    positions.sort_by(|one, other| other.1.partial_cmp(&one.1).unwrap_or(Ordering::Equal));
    positions.truncate(most);
    positions
}

/// At most so many of the positions, drawn by their weights at even steps: systematic resampling.
fn thinned<P>(mut positions: Weighted<P>, most: usize, random: &mut Rng) -> Weighted<P> {
    random.shuffle(&mut positions);
    let step = positions.iter().map(|(_, weight)| weight).sum::<f64>() / most as f64;
    let mut passed = random.f64();
    positions.retain_mut(|(_, weight)| {
        passed += *weight / step;
        let draws = passed.floor();
        passed -= draws;
        *weight = draws * step;
        draws > 0.0
    });
    positions
}
