//! Games of the computer against itself, and what they teach.
//!
//! Each position's target blends its own search with those that followed, and in the end with the
//! result, as in TD(λ) (Sutton, 1988).

use fastrand::Rng;
use noughts_core::engine::Action;
use noughts_core::{Game, Move, Rules, Seat, Seats, Status};

use super::course::Course;
use super::weights::Kind;
use crate::budget::{Halt, Meter};
use crate::mcts::{self, Trust, shares_of};
use crate::memory::Memory;
use crate::network::{self, Inputs, Reading, Shares, blend};
use crate::scene::Scene;
use crate::threats::{self, model};

/// The size of each search by threats.
const THREAT_POSITIONS: u64 = 1600;
/// The size of each search with a network, for each legal move, and its limits.
const POSITIONS_A_MOVE: u64 = 24;
const NETWORK_POSITIONS: [u64; 2] = [250, 1200];
/// A plugin's searches are this many times smaller, so that there are still enough games.
const PLUGIN_THRIFT: u64 = 3;
/// A move that is not played is an example if it was visited this often.
const LEAST_VISITS: u32 = 3;
/// How much of a target comes from the positions that followed.
const LOOKING_AHEAD: f32 = 0.7;
/// Each move takes a target this far towards a draw, so that a quicker win is worth more.
const IMPATIENCE: f32 = 0.004;
/// A game that can repeat is given up after this many moves more than it has cells, at what the last search made of it.
const LONGEST_GAME: usize = 200;
/// A game opens with up to this many random moves.
const LONGEST_OPENING: usize = 8;
/// An opening that is further than this from level is seldom played out.
const LOPSIDED: f32 = 0.25;
const LOPSIDED_PLAYED: f32 = 0.1;
/// With more moves than this, a random one is made near the marks.
const LARGE_BOARD: usize = 100;

pub(super) enum Sample {
    Threats(model::Sample),
    Network(Reading),
}

/// A position, and the shares that it should be given, counted from the mover.
pub(super) struct Example {
    pub(super) sample: Sample,
    pub(super) target: Shares,
}

impl Example {
    fn new(sample: Sample, mut shares: Shares, mover: Seat, seats: usize) -> Example {
        shares[..seats].rotate_left(mover.index());
        Example { sample, target: shares }
    }

    pub(super) fn bytes(&self) -> usize {
        /// What the allocator adds to the lists of one sample.
        const OVERHEAD: usize = 40;
        let held = match &self.sample {
            Sample::Threats(sample) => sample.bytes(),
            Sample::Network(reading) => reading.bytes(),
        };
        2 * size_of::<Example>() + OVERHEAD + held
    }
}

/// One move of a game.
struct Step {
    chosen: Move,
    mover: Seat,
    /// By the search, for each seat.
    shares: Shares,
    /// The move is not the one that the search liked, so what follows says nothing of this position.
    is_astray: bool,
    is_decided: bool,
    sample: Option<Sample>,
}

/// Plays one game from `start`, and adds what it teaches to `examples`.
pub(super) fn play_game<R: Rules>(
    start: &Game<R>,
    course: &Course,
    kind: Kind,
    memory: &Memory,
    examples: &mut Vec<Example>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let seats = start.rules().seats();
    let mut game = random_opening(start, random.usize(1..=LONGEST_OPENING), random, meter)?;
    let mut steps: Vec<Step> = Vec::new();
    let mut later = loop {
        if let Status::Over(winners) = game.status() {
            break shares_of(winners, seats);
        }
        let step = with_scene!(&game, memory, |scene| match kind {
            Kind::Threats => think_by_threats(scene, random, meter),
            Kind::Network => think_with_network(scene, course, examples, random, meter),
        })?;
        // A search that the clock cut short teaches nothing.
        meter.look()?;
        let lead = (step.shares[0] - 1.0 / seats as f32).abs();
        if steps.is_empty() && kind == Kind::Threats && lead > LOPSIDED && random.f32() > LOPSIDED_PLAYED {
            return Ok(());
        }
        game.play(step.chosen)?;
        let shares = step.shares;
        let is_last = step.is_decided || steps.len() == longest_game(start);
        steps.push(step);
        if is_last {
            break shares;
        }
    };
    for step in steps.into_iter().rev() {
        later = blend(step.shares, later, if step.is_astray { 0.0 } else { LOOKING_AHEAD });
        examples.extend(step.sample.map(|sample| Example::new(sample, later, step.mover, seats)));
        later = blend(later, shares_of(Seats::NONE, seats), IMPATIENCE);
    }
    Ok(())
}

/// Plays one game at random, and values each of its positions by more random games. That teaches a
/// new network the plain things far sooner than searches that rest on its own guesses.
pub(super) fn warm_up<R: Rules>(
    start: &Game<R>,
    course: &Course,
    inputs: &Inputs,
    examples: &mut Vec<Example>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let rules = start.rules();
    let mut position = start.position().clone();
    let mut moves = Vec::new();
    for _ in 0..longest_game(start) {
        let Status::Turn(mover) = rules.status(&position) else { break };
        let tally = rules
            .playouts_in_time(&position, course.playouts, random, &mut || !meter.is_over())?
            .ok_or(Halt::Spent)?;
        let mut reading = Reading::default();
        inputs.read(rules, &position, mover, &mut reading);
        let shares = mcts::shares_in(&tally, course.playouts, rules.seats());
        examples.push(Example::new(Sample::Network(reading), shares, mover, rules.seats()));
        rules.moves(&position, &mut moves);
        meter.look()?;
        rules.play(&mut position, moves[random.usize(..moves.len())])?;
    }
    Ok(())
}

/// The most moves for a game of training, or of a match. There is always time to fill the board.
pub(super) fn longest_game<R: Rules>(start: &Game<R>) -> usize {
    let rules = start.rules();
    if rules.can_repeat() || !rules.lists_every_move() {
        LONGEST_GAME
            + rules.as_engine(start.position()).map_or(0, |(engine, _)| engine.topology().cell_count())
    } else {
        rules.move_cap() as usize
    }
}

impl Step {
    /// A random move, which teaches nothing.
    fn at_random<R: Rules>(scene: &Scene<'_, R>, random: &mut Rng) -> Step {
        Step {
            chosen: scene.moves[random.usize(..scene.moves.len())],
            mover: scene.seat,
            shares: shares_of(Seats::NONE, scene.rules.seats()),
            is_astray: true,
            is_decided: false,
            sample: None,
        }
    }
}

fn think_by_threats<R: Rules>(scene: &Scene<'_, R>, random: &mut Rng, meter: &Meter) -> Result<Step, Halt> {
    let mut step = Step::at_random(scene, random);
    if let Some(lesson) = threats::lesson(scene, random, &mut meter.capped(THREAT_POSITIONS))? {
        step.chosen = lesson.chosen;
        step.shares[scene.seat.index()] = lesson.share as f32;
        step.shares[scene.seat.other().index()] = 1.0 - lesson.share as f32;
        step.is_astray = false;
        step.is_decided = lesson.is_decided;
        step.sample = lesson.sample.map(Sample::Threats);
    }
    Ok(step)
}

/// The moves that are searched and not played are examples too. They show what to avoid.
fn think_with_network<R: Rules>(
    scene: &Scene<'_, R>,
    course: &Course,
    examples: &mut Vec<Example>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Step, Halt> {
    let mut step = Step::at_random(scene, random);
    let moves = scene.moves.len() as u64;
    let [fewest, most] = NETWORK_POSITIONS;
    let mut positions = (POSITIONS_A_MOVE * moves).clamp(fewest, most).max(2 * moves) * scene.cost_of_move();
    if scene.is_opaque {
        positions /= PLUGIN_THRIFT;
    }
    let (estimates, findings) =
        mcts::search_in_detail(scene, Trust::WHOLE, 1, random, &mut meter.capped(positions))?;
    let Some((best, inputs)) = estimates.first().zip(network::inputs(scene)) else { return Ok(step) };
    if random.f32() > course.random_moves {
        let blurred = estimates.iter().map(|each| (each, each.share as f32 + course.blur * random.f32()));
        let liked = blurred.max_by(|one, other| one.1.total_cmp(&other.1));
        step.chosen = liked.map_or(best.chosen, |(each, _)| each.chosen);
        step.is_astray = false;
    }
    let sample = |position: &R::Position, mover: Seat| {
        let mut reading = Reading::default();
        inputs.read(scene.rules, position, mover, &mut reading);
        Sample::Network(reading)
    };
    step.sample = Some(sample(scene.position, scene.seat));
    for finding in findings {
        if finding.chosen == best.chosen {
            step.shares = finding.shares;
        }
        if finding.chosen != step.chosen && finding.visits >= LEAST_VISITS {
            let child = scene.after(scene.position, finding.chosen, meter)?;
            if let Status::Turn(next) = scene.status_at(&child, 1) {
                examples.push(Example::new(sample(&child, next), finding.shares, next, scene.rules.seats()));
            }
        }
    }
    Ok(step)
}

/// The game after about so many random moves, and past any opening that has rules of its own.
pub(super) fn random_opening<R: Rules>(
    start: &Game<R>,
    moves: usize,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Game<R>, Halt> {
    let is_in_opening = |game: &Game<R>| {
        game.rules().as_engine(game.position()).is_some_and(|(_, position)| !position.is_past_opening())
    };
    let mut game = start.clone();
    for played in 0..LONGEST_GAME {
        meter.look()?;
        let Some(chosen) = likely_move(&game, random).filter(|_| played < moves || is_in_opening(&game))
        else {
            break;
        };
        game.play(chosen)?;
    }
    Ok(game)
}

/// A random move. On a large board it is usually within a few steps of the last one.
fn likely_move<R: Rules>(game: &Game<R>, random: &mut Rng) -> Option<Move> {
    let moves = game.moves();
    let engine = game.rules().as_engine(game.position()).filter(|_| moves.len() > LARGE_BOARD);
    let last = game.history().last().and_then(|last| Action::from(last.made).target());
    let near = engine.zip(last).and_then(|((engine, _), mut cell)| {
        let topology = engine.topology();
        for _ in 0..random.usize(1..=4) {
            let direction = random.choice(0..topology.directions().len())?;
            cell = topology.step(cell, direction, random.bool()).unwrap_or(cell);
        }
        let fills_it = moves.iter().filter(|&&legal| Action::from(legal).target() == Some(cell));
        random.choice(Vec::from_iter(fills_it)).copied()
    });
    near.or_else(|| random.choice(moves))
}
