//! Games in which what comes of a move depends on a roll, or on what its player cannot see.
//!
//! No other search may be given such a position, since each would take a roll for a choice, and see
//! every secret. Once the last roll is behind it, a game with no secrets is theirs again.

pub(crate) mod advice;
mod belief;
mod exact;
mod simulation;
mod strategy;
#[cfg(test)]
mod tests;
mod viewpoint;

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Move, Rules, Sighting};

use self::belief::Belief;
pub use self::exact::{Chances, Unsolved};
pub(crate) use self::exact::{Solved, Worth, percent};
use self::simulation::Simulation;
use self::strategy::{NO_BLUEPRINT, Strategy};
use self::viewpoint::Viewpoint;
use crate::budget::{Halt, Meter, unless_spent};
use crate::memory::Memory;
use crate::opponent::GLANCE;
use crate::scene::{Scene, is_sole_winner};

/// Each stage's share of the budget that is left when it begins.
const SOLVING_SHARE: f64 = 0.7;
const FINDING_ROOT_SHARE: f64 = 0.1;
const BLUEPRINT_SHARE: f64 = 0.55;
const BELIEF_SHARE: f64 = 0.4;
/// From further back than so many moves, a blueprint would hardly reach the present.
const DEEPEST_BLUEPRINT: usize = 16;
/// A move that the blueprint never makes still has this much weight.
const LEAST_HABIT: f64 = 0.02;

/// How a level falls short of the best move.
struct Skill {
    /// The size of its search.
    positions: u64,
    /// A move whose share is lower by this much is e times less likely to be picked.
    temperature: f64,
}

impl Skill {
    fn of(level: Level) -> Skill {
        match level {
            Level::Beginner => Skill { positions: 300, temperature: 0.5 },
            Level::Easy => Skill { positions: 1500, temperature: 0.1 },
            Level::Medium => Skill { positions: 15_000, temperature: 0.03 },
            Level::Hard => Skill { positions: u64::MAX, temperature: 0.015 },
        }
    }
}

/// What a search makes of one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Appraisal {
    pub(crate) chosen: Move,
    /// The mover's expected share of the game, from 0 to 1.
    pub(crate) share: f64,
    /// If the share was worked out, and not estimated.
    pub(crate) exact: Option<Worth>,
}

/// The move that `level` plays. If a roll is next, it is an outcome drawn by the odds.
pub(crate) fn choose<R: Rules>(
    game: &Game<R>,
    level: Level,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Option<Move>, Fault> {
    if game.is_roll_next() {
        return Ok(game.random_move(random));
    }
    game.require_listable()?;
    if let [only] = game.moves()[..] {
        return Ok(Some(only));
    }
    Ok(Some(appraise(game, level, random, meter)?[0].chosen))
}

/// Some of the moves of the seat that is to choose, and at least one. The first is the one that `level` plays.
pub(crate) fn appraise<R: Rules>(
    game: &Game<R>,
    level: Level,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Vec<Appraisal>, Fault> {
    let memory = Memory::default();
    let skill = Skill::of(level);
    let meter = &meter.capped(skill.positions);
    let seat = game.chooser();
    // The true position goes no further than this. Only what the seat knows does.
    let known = game.rules().known_to(game.position(), seat)?;
    let scene = &Scene::of_uncertain(game, &memory, &known)?;
    if game.has_secrets() {
        return with_secrets(scene, game.start(), &game.sightings(seat)?, &skill, random, meter);
    }
    if level == Level::Hard
        && let Some(solved) =
            unless_spent(exact::solve_if_small(scene, random, &mut meter.share(SOLVING_SHARE)))?.flatten()
    {
        return Ok(solved.ranked(random));
    }
    let simulation = simulate_in_the_open(scene, random, meter)?;
    let mut appraisals = pick(scene, simulation.strategy(), &NO_BLUEPRINT, &skill, random);
    if level != Level::Beginner
        && let Some(chosen) = unless_spent(win_at_once(scene, &mut meter.at_least(GLANCE)))?.flatten()
    {
        appraisals.retain(|other| other.chosen != chosen);
        appraisals.insert(0, Appraisal { chosen, share: 1.0, exact: Some(Worth::WON_AT_ONCE) });
    }
    Ok(appraisals)
}

/// The exact chances in a game that is on, is for two, and has no secrets.
fn solve<R: Rules>(game: &Game<R>, meter: &mut Meter) -> Result<Result<Solved, Unsolved>, Fault> {
    let memory = Memory::default();
    let scene = Scene::of_uncertain(game, &memory, game.position())?;
    Ok(unless_spent(exact::solve(&scene, meter))?.unwrap_or(Err(Unsolved::OutOfTime)))
}

/// When a roll is next, the share of the seat that it is for. `None` if there was no time to tell.
pub(crate) fn share_before_roll<R: Rules>(
    game: &Game<R>,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Option<f64>, Fault> {
    let memory = Memory::default();
    let scene = &Scene::of_uncertain(game, &memory, game.position())?;
    if let Some(solved) =
        unless_spent(exact::solve_if_small(scene, random, &mut meter.share(SOLVING_SHARE)))?.flatten()
    {
        return Ok(Some(solved.worth.chances.share()));
    }
    Ok(simulate_in_the_open(scene, random, meter)?.mean_share())
}

fn win_at_once<R: Rules>(scene: &Scene<'_, R>, meter: &mut Meter) -> Result<Option<Move>, Halt> {
    for &chosen in &scene.moves {
        if is_sole_winner(scene.rules.status(&scene.after(scene.position, chosen, meter)?), scene.seat) {
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

/// Searches a game that has no secrets.
fn simulate_in_the_open<'a, R: Rules>(
    scene: &'a Scene<'a, R>,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Simulation<'a, R>, Fault> {
    let mut simulation = Simulation::of_best_play(scene, &NO_BLUEPRINT, meter.memory);
    simulation.run(|_| scene.position.clone(), scene.moves_left, random, &mut meter.share(1.0))?;
    Ok(simulation)
}

/// First the computer plays itself from the last position that everyone knew, with each seat seeing
/// only what it would. That *blueprint* says how others are likely to have played, and so which
/// positions are likely now. Then it looks for its best moves in those.
fn with_secrets<R: Rules>(
    scene: &Scene<'_, R>,
    start: &R::Position,
    sightings: &[Sighting],
    skill: &Skill,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Vec<Appraisal>, Fault> {
    // Untimed shares are of the whole, since each stage counts its own positions.
    let rest = |so_far: f64| if meter.is_timed() { 1.0 } else { 1.0 - so_far };
    let (root, since) = belief::last_public(scene, start, sightings, &mut meter.share(FINDING_ROOT_SHARE))?;

    let mut self_play = Simulation::of_self_play(scene, meter.memory / 3);
    if since.len() <= DEEPEST_BLUEPRINT {
        let moves_left = scene.moves_left.map(|left| left + since.len() as u32);
        self_play.run(|_| root.clone(), moves_left, random, &mut meter.share(BLUEPRINT_SHARE))?;
    }
    let blueprint = self_play.strategy();

    let believing = &mut meter.share(BELIEF_SHARE * rest(BLUEPRINT_SHARE));
    let belief = Belief::new(scene, &root, since, blueprint, random, believing)?;
    let mut best_play = Simulation::of_best_play(scene, blueprint, meter.memory / 3);
    let Some(belief) = belief else { return Ok(pick(scene, best_play.strategy(), blueprint, skill, random)) };
    let searching = &mut meter.share(rest(BLUEPRINT_SHARE));
    best_play.run(|random| belief.sample(scene, random), scene.moves_left, random, searching)?;

    let mut appraisals = pick(scene, best_play.strategy(), blueprint, skill, random);
    let glance = &mut meter.at_least(GLANCE);
    if let Some(index) = unless_spent(likely_win(scene, &belief, &appraisals, random, glance))?.flatten() {
        appraisals[..=index].rotate_right(1);
    }
    Ok(appraisals)
}

/// The index of a move that is about as good as the first, and usually wins on the spot. Against
/// someone who cannot see it coming, putting off a win costs little, but looks like a blunder.
fn likely_win<R: Rules>(
    scene: &Scene<'_, R>,
    belief: &Belief<R::Position>,
    appraisals: &[Appraisal],
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<usize>, Halt> {
    const SAMPLES: usize = 8;
    const NEARLY_AS_GOOD: f64 = 0.05;
    let positions = [(); SAMPLES].map(|()| belief.sample(scene, random));
    let least_share = appraisals[0].share - NEARLY_AS_GOOD;
    for (index, appraisal) in appraisals.iter().enumerate().filter(|(_, other)| other.share >= least_share) {
        let mut wins = 0;
        for position in &positions {
            let after = scene.after(position, appraisal.chosen, meter)?;
            wins += usize::from(is_sole_winner(scene.rules.status(&after), scene.seat));
        }
        if 2 * wins > SAMPLES {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// The moves that were tried, the best first, but for one that is drawn from among the good ones.
/// Always to play the very best would be to give oneself away.
fn pick<R: Rules>(
    scene: &Scene<'_, R>,
    strategy: &Strategy,
    blueprint: &Strategy,
    skill: &Skill,
    random: &mut Rng,
) -> Vec<Appraisal> {
    let viewpoint = Viewpoint::of(scene.rules, scene.position);
    let node = strategy.get(viewpoint.key);
    let tried = |&chosen: &Move| Some((chosen, node?.option(&viewpoint, chosen)?));
    let mut options = Vec::from_iter(scene.moves.iter().filter_map(tried));
    if options.is_empty() {
        let chosen = scene.moves[random.usize(..scene.moves.len())];
        return vec![Appraisal { chosen, share: 1.0 / scene.rules.seats() as f64, exact: None }];
    }
    options.sort_by(|one, other| other.1.cautious_share().total_cmp(&one.1.cautious_share()));
    let best = options[0].1.cautious_share();
    let habits = blueprint.get(viewpoint.key);
    let weights = options.iter().map(|&(chosen, option)| {
        let habit = habits.map_or(1.0, |node| node.frequency(&viewpoint, chosen) + LEAST_HABIT);
        habit * ((option.cautious_share() - best) / skill.temperature).exp()
    });
    let drawn = strategy::draw(weights, random);
    options[..=drawn].rotate_right(1);
    options.iter().map(|&(chosen, option)| Appraisal { chosen, share: option.share(), exact: None }).collect()
}
