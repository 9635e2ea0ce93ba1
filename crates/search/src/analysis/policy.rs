//! Which game to play next, in each stage of an analysis.

use super::ranking::Ranking;
use super::tallies::{Tallies, Task};

/// Before anything else is measured, every design's shares are brought within this of the truth.
const PRECISE: f64 = 0.05;
/// No share is called precise from fewer games than this.
const FEWEST_GAMES: u64 = 100;
/// The most games: of one design, of one among several, and for each other figure.
const MOST_GAMES: u64 = 1000;
const MOST_GAMES_TO_RANK: u64 = 10_000;
const MOST_GAMES_A_FIGURE: u64 = 400;

/// Picks a design and its next game, or says that it wants no more.
pub(super) type Policy = fn(&[Tallies]) -> Option<(usize, Task)>;

/// Of the designs that are `wanted`, the one whose shares are least sure.
fn least_sure(all: &[Tallies], wanted: impl Fn(usize) -> bool) -> Option<(usize, Task)> {
    // Games that have begun will narrow a margin, which falls with the root of their number.
    let margin = |index: &usize| {
        let Tallies { results, begun, .. } = &all[*index];
        results.margin() * ((results.games() + 1) as f64 / (begun + 1) as f64).sqrt()
    };
    let designs = (0..all.len()).filter(|&index| wanted(index));
    Some((designs.max_by(|one, other| margin(one).total_cmp(&margin(other)))?, Task::Balance))
}

fn is_imprecise(tallies: &Tallies) -> bool {
    tallies.begun < FEWEST_GAMES || tallies.results.margin() > PRECISE
}

pub(super) fn until_precise(all: &[Tallies]) -> Option<(usize, Task)> {
    least_sure(all, |index| is_imprecise(&all[index]))
}

pub(super) fn until_enough(all: &[Tallies]) -> Option<(usize, Task)> {
    least_sure(all, |index| all[index].begun < MOST_GAMES)
}

pub(super) fn until_ranked(all: &[Tallies]) -> Option<(usize, Task)> {
    let ranking = Ranking::of(all.iter().map(|tallies| &tallies.results));
    let is_wanted = |index| ranking.could_change(index) && all[index].begun < MOST_GAMES_TO_RANK;
    until_precise(all).or_else(|| least_sure(all, is_wanted))
}

/// The openings of a design, however many, get as many games in all as its tests of skill.
pub(super) fn openings_and_skill(all: &[Tallies]) -> Option<(usize, Task)> {
    let mut wishes = Vec::new();
    for (design, tallies) in all.iter().enumerate() {
        let openings = tallies.openings.iter().enumerate();
        let openings = openings.filter_map(|(index, sample)| Some((Task::Opening(index), (*sample)?.begun)));
        let skill =
            tallies.skill.iter().enumerate().map(|(index, (_, sample))| (Task::Skill(index), sample.begun));
        for tasks in [Vec::from_iter(openings), Vec::from_iter(skill)] {
            let total: u64 = tasks.iter().map(|(_, begun)| begun).sum();
            let neediest = tasks.into_iter().min_by_key(|&(_, begun)| begun);
            let unfinished = neediest.filter(|&(_, begun)| begun < MOST_GAMES_A_FIGURE);
            wishes.extend(unfinished.map(|(task, _)| (total, design, task)));
        }
    }
    wishes.into_iter().min_by_key(|&(total, ..)| total).map(|(_, design, task)| (design, task))
}

pub(super) fn swap_games(all: &[Tallies]) -> Option<(usize, Task)> {
    let begun =
        all.iter().enumerate().filter_map(|(design, tallies)| Some((tallies.swap.as_ref()?.1.begun, design)));
    begun.filter(|&(begun, _)| begun < MOST_GAMES_A_FIGURE).min().map(|(_, design)| (design, Task::Swap))
}
