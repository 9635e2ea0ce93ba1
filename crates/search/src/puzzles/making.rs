//! Finding puzzles: in careless games that the computer plays for the purpose, or in a real one.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Rules};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Puzzle;
use super::proving::puzzle_at;
use crate::budget::{Budget, Halt, Meter, on_large_stack, unless_spent};
use crate::memory::Memory;
use crate::opponent::choose_in;

/// The size of a search for puzzles that has no time limit.
const FIXED_POSITIONS: u64 = 40_000_000;
/// What a move of a careless game is counted as.
const POSITIONS_A_MOVE: u64 = 1000;
/// The turns that puzzles take, when no number is asked for.
const USUAL_DEPTHS: RangeInclusive<u32> = 1..=3;
/// After so many games in a row with nothing new, there is probably nothing left to find.
const FRUITLESS_GAMES: u32 = 400;
/// The share of the budget that is divided among the depths. The rest makes up the number with the easiest to find.
const DEPTHS_SHARE: f64 = 0.75;
/// After this share of a depth's budget, a puzzle will do that has not the fuller proof.
const CHOOSY_SHARE: f64 = 0.4;
const LONGEST_GAME: usize = 300;
/// Wins are near the end of a game, so only so many of its last positions are examined.
const LAST_POSITIONS: usize = 16;
/// For variety, so many moves are made at random where there are few enough for that to look like play.
const RANDOM_SHARE: f64 = 0.15;
const FEW_MOVES: usize = 32;

/// Which puzzles are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// How many.
    pub count: usize,
    /// The turns in which each is won. With none, they are a mix.
    pub depth: Option<u32>,
}

/// Puzzles that follow from `start`, the easiest first. There are fewer than were ordered if the
/// budget runs out, or the game has no more. No two are mirror images.
pub fn make<R: Rules>(
    start: &Game<R>,
    order: Order,
    budget: &Budget,
    seed: u64,
) -> Result<Vec<Puzzle>, Fault> {
    start.require_listable()?;
    if start.is_uncertain() {
        return Ok(Vec::new());
    }
    let mut meter = Meter::for_long_work(budget, FIXED_POSITIONS);
    // The players and the examiner each have tables.
    meter.memory /= 2;
    let depths = order.depth.map_or(USUAL_DEPTHS, |depth| depth..=depth);
    let mut collection = Collection {
        count: order.count,
        depths,
        found: Vec::new(),
        seen: FxHashSet::default(),
        fruitless: FxHashMap::default(),
        memory: Memory::default(),
    };
    on_large_stack(|| collection.fill(start, &mut Rng::with_seed(seed), &meter))?;
    Ok(collection.into_best())
}

/// The best puzzle among the last positions of a game: the deepest, and of those the latest.
pub fn within_game<R: Rules>(game: &Game<R>, budget: &Budget) -> Result<Option<Puzzle>, Fault> {
    game.require_listable()?;
    if game.rewound(0)?.is_uncertain() {
        return Ok(None);
    }
    let mut meter = Meter::for_long_work(budget, FIXED_POSITIONS);
    let memory = Memory::default();
    let mut found = Vec::new();
    let mut examine = || {
        for position in last_positions(game, &mut meter)?.iter().rev() {
            found.extend(puzzle_at(position, &USUAL_DEPTHS, &memory, &mut meter)?);
        }
        Ok(())
    };
    on_large_stack(|| unless_spent(examine()))?;
    Ok(found.into_iter().min_by_key(|puzzle| Reverse(puzzle.depth)))
}

struct Collection {
    count: usize,
    depths: RangeInclusive<u32>,
    found: Vec<Puzzle>,
    /// The key of each position that has been examined, and the depth that was looked for.
    seen: FxHashSet<(u128, u32)>,
    /// For each depth, how many games in a row have given nothing.
    fruitless: FxHashMap<u32, u32>,
    memory: Memory,
}

impl Collection {
    fn fill<R: Rules>(&mut self, start: &Game<R>, random: &mut Rng, meter: &Meter) -> Result<(), Fault> {
        let depths = self.depths.clone();
        let quota = self.count.div_ceil(depths.clone().count());
        let for_depths = meter.share(DEPTHS_SHARE);
        for (index, depth) in depths.clone().enumerate() {
            let stage = for_depths.share(meter.part_for(index, depths.clone().count()));
            let of_depth = |found: &[Puzzle]| found.iter().filter(|each| each.depth == depth).count();
            let only_wins = |found: &[Puzzle]| {
                found.iter().filter(|each| each.depth == depth && each.is_only_win).count()
            };
            self.search(start, depth, |found| only_wins(found) >= quota, random, stage.share(CHOOSY_SHARE))?;
            self.search(start, depth, |found| of_depth(found) >= quota, random, stage.share(1.0))?;
        }
        let count = self.count;
        let mut by_yield = Vec::from_iter(depths);
        by_yield.sort_by_key(|&depth| Reverse(self.found.iter().filter(|each| each.depth == depth).count()));
        for depth in by_yield {
            self.search(start, depth, |found| found.len() >= count, random, meter.share(1.0))?;
        }
        Ok(())
    }

    /// Adds puzzles of one depth until there are enough, or seem to be no more.
    fn search<R: Rules>(
        &mut self,
        start: &Game<R>,
        depth: u32,
        is_enough: impl Fn(&[Puzzle]) -> bool,
        random: &mut Rng,
        mut meter: Meter,
    ) -> Result<(), Fault> {
        while !is_enough(&self.found) && self.fruitless.get(&depth) < Some(&FRUITLESS_GAMES) {
            let Some(puzzle) = unless_spent(self.puzzle_of_new_game(start, depth, random, &mut meter))?
            else {
                break;
            };
            let fruitless = self.fruitless.entry(depth).or_default();
            *fruitless = if puzzle.is_some() { 0 } else { *fruitless + 1 };
            self.found.extend(puzzle);
        }
        Ok(())
    }

    /// One game gives at most one puzzle, since its positions are much alike.
    fn puzzle_of_new_game<R: Rules>(
        &mut self,
        start: &Game<R>,
        depth: u32,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Puzzle>, Halt> {
        let game = careless_game(start, random, meter)?;
        for position in last_positions(&game, meter)?.iter().rev() {
            if self.seen.insert((game.rules().key(position.position()), depth))
                && let Some(puzzle) = puzzle_at(position, &(depth..=depth), &self.memory, meter)?
            {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    /// As many of each depth as of the others, as far as there are any, and those with the fuller proof first.
    fn into_best(mut self) -> Vec<Puzzle> {
        self.found.sort_by_key(|puzzle| !puzzle.is_only_win);
        let mut taken_of_depth = vec![0; *self.depths.end() as usize + 1];
        let mut ranked = Vec::new();
        for puzzle in self.found {
            let place = &mut taken_of_depth[puzzle.depth as usize];
            *place += 1;
            ranked.push((*place, puzzle));
        }
        ranked.sort_by_key(|(place, puzzle)| (*place, puzzle.depth));
        let mut best = Vec::from_iter(ranked.into_iter().take(self.count).map(|(_, puzzle)| puzzle));
        best.sort_by_key(|puzzle| (puzzle.depth, puzzle.choices));
        best
    }
}

/// A game between players who build lines, and miss wins.
fn careless_game<R: Rules>(start: &Game<R>, random: &mut Rng, meter: &mut Meter) -> Result<Game<R>, Halt> {
    let level = [Level::Beginner, Level::Easy, Level::Medium, Level::Medium][random.usize(..4)];
    let memory = Memory::default();
    let mut game = start.clone();
    while game.status().turn().is_some() && game.history().len() < start.history().len() + LONGEST_GAME {
        meter.spend(POSITIONS_A_MOVE)?;
        let thinking = &mut meter.capped(POSITIONS_A_MOVE);
        let chosen = with_scene!(&game, &memory, |scene| {
            match scene.moves.len() <= FEW_MOVES && random.f64() < RANDOM_SHARE {
                true => scene.moves[random.usize(..scene.moves.len())],
                false => choose_in(scene, level, 1, random, thinking)?.chosen,
            }
        });
        game.play(chosen)?;
    }
    Ok(game)
}

/// The game before each of its last moves, and after them all if it is still on.
fn last_positions<R: Rules>(game: &Game<R>, meter: &mut Meter) -> Result<Vec<Game<R>>, Halt> {
    let first = game.history().len().saturating_sub(LAST_POSITIONS);
    let mut earlier = game.rewound(0)?;
    let mut positions = Vec::new();
    for (index, played) in game.history().iter().enumerate() {
        meter.spend(1)?;
        if index >= first {
            positions.push(earlier.clone());
        }
        earlier.play(played.made)?;
    }
    if earlier.status().turn().is_some() {
        positions.push(earlier);
    }
    Ok(positions)
}
