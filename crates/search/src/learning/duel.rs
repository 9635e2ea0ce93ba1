//! A match between two sets of weights, at equal time.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Rules, Seat, Status};

use super::Weights;
use super::self_play::{longest_game, random_opening};
use crate::budget::{Budget, Halt, Meter, on_each_thread, unless_spent};
use crate::memory::{Kept, Memory};
use crate::opponent::choose_in;
use crate::strongest::estimate;

/// The random moves before each round.
const OPENING: RangeInclusive<usize> = 2..=5;
/// Up to so many openings are tried, each with a search of this size, for one that is this near to level.
const OPENINGS_TRIED: usize = 20;
const JUDGING_POSITIONS: u64 = 4000;
const NEARLY_LEVEL: f64 = 0.08;
/// With fewer games decided than this, a lead says nothing.
const FEWEST_DECIDED: u32 = 8;

/// A match from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The games that they won.
    pub won: u32,
    /// Those that nobody won, or that were given up as endless.
    pub drawn: u32,
    /// Those that someone else won.
    pub lost: u32,
    /// How many play.
    pub seats: usize,
}

impl Score {
    /// How many games were finished.
    pub fn games(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// Their share, with a half for as good as the others. Of several seats, a win counts for more.
    pub fn share(&self) -> f64 {
        let others = self.seats.saturating_sub(1) as f64;
        let points = f64::from(self.won) * others + f64::from(self.drawn) * others / self.seats as f64;
        let conceded = f64::from(self.lost) + f64::from(self.drawn) * others / self.seats as f64;
        if self.games() == 0 { 0.5 } else { points / (points + conceded) }
    }

    /// Whether enough games were won or lost for a lead to mean anything.
    pub fn is_telling(&self) -> bool {
        self.won + self.lost >= FEWEST_DECIDED
    }

    /// Whether they did better by more than chance usually gives: one standard deviation.
    pub fn is_better(&self) -> bool {
        let others = self.seats.saturating_sub(1) as f64;
        let lead = f64::from(self.won) * others - f64::from(self.lost);
        self.is_telling() && lead > (f64::from(self.won + self.lost) * others).sqrt()
    }
}

/// Plays `hard` with the first of the `weights` against `hard` with the second, until the budget is
/// spent or there are `most_games`. Each opening is played from every seat, or not counted.
pub fn duel<R: Rules>(
    start: &Game<R>,
    weights: [Option<&Weights>; 2],
    time_a_move: Duration,
    most_games: u32,
    budget: &Budget,
    seed: u64,
) -> Result<Score, Fault> {
    let seats = start.rules().seats();
    let score = Kept::default();
    let rounds = AtomicU64::new(0);
    let each_move =
        Budget { memory: budget.memory / 2 / budget.threads.max(1), ..Budget::timed(time_a_move) };
    let play_rounds = |meter: &mut Meter| loop {
        let round = rounds.fetch_add(1, Relaxed);
        if round * seats as u64 >= most_games.into() {
            return Ok(());
        }
        let random = &mut Rng::with_seed(seed.wrapping_add(round));
        let opened = level_opening(start, random, meter)?;
        let mut results = Vec::new();
        for seat in Seat::all(seats) {
            results.push((seat, play_out(opened.clone(), seat, weights, &each_move, random, meter)?));
        }
        let score: &mut Score = &mut score.lock();
        for (seat, status) in results {
            match status.winners().filter(|winners| !winners.is_empty()) {
                Some(winners) if winners.contains(seat) => score.won += 1,
                Some(_) => score.lost += 1,
                None => score.drawn += 1,
            }
        }
    };
    let meter = Meter::new(budget);
    on_each_thread(budget.threads, &|_| unless_spent(play_rounds(&mut meter.share(1.0))))?;
    Ok(Score { seats, ..score.take() })
}

/// A random opening that the untrained player thinks fair. From any other, the same seat would win both games.
fn level_opening<R: Rules>(start: &Game<R>, random: &mut Rng, meter: &mut Meter) -> Result<Game<R>, Halt> {
    let memory = Memory::default();
    let level = 1.0 / start.rules().seats() as f64;
    let mut fairest = (f64::MAX, start.clone());
    for _ in 0..OPENINGS_TRIED {
        let opened = random_opening(start, random.usize(OPENING), random, meter)?;
        if opened.status().turn().is_none() {
            continue;
        }
        let judging = &mut meter.capped(JUDGING_POSITIONS);
        let estimates = with_scene!(&opened, &memory, |scene| estimate(scene, 1, random, judging))?;
        let lead = estimates.first().map_or(1.0, |best| (best.share - level).abs());
        if lead < fairest.0 {
            fairest = (lead, opened);
        }
        if lead < NEARLY_LEVEL {
            break;
        }
    }
    Ok(fairest.1)
}

/// The first of the `weights` plays `seat`.
fn play_out<R: Rules>(
    mut game: Game<R>,
    seat: Seat,
    weights: [Option<&Weights>; 2],
    each_move: &Budget,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Status, Halt> {
    let longest = longest_game(&game);
    let memories = weights.map(|weights| Memory::new(weights.cloned()));
    while let Some(mover) = game.status().turn().filter(|_| game.history().len() < longest) {
        meter.look()?;
        let memory = &memories[usize::from(mover != seat)];
        let thinking = &mut Meter::new(each_move);
        game.play(
            with_scene!(&game, memory, |scene| choose_in(scene, Level::Hard, 1, random, thinking))?.chosen,
        )?;
    }
    Ok(game.status())
}
