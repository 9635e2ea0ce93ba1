//! The cheapest way to pair a set of players, by Edmonds' blossom algorithm.

use integer_blossom::min_weight_perfect_matching;

use crate::EntrantId;

/// With more players than this, the solver's buffers are worth giving back.
const LARGE: usize = 128;

/// How bad a pair is. Over a whole round, any amount of a later field is better than one of an earlier.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// Meeting again, or sitting out again.
    pub(crate) repeats: u32,
    pub(crate) unfairness: u32,
    /// How far it is from what the format would like.
    pub(crate) mismatch: u32,
}

pub(crate) struct Matching {
    /// In the order of the players that were given, within each pair and by their first members.
    pub(crate) pairs: Vec<(EntrantId, EntrantId)>,
    pub(crate) left_over: Option<EntrantId>,
}

/// Pairs all of `players`, but one if they are odd, at the least cost in all.
pub(crate) fn cheapest(
    players: &[EntrantId],
    cost_of_pair: impl Fn(EntrantId, EntrantId) -> Cost,
    cost_of_sitting_out: impl Fn(EntrantId) -> Cost,
) -> Matching {
    // An odd field gets a last, empty place. Whoever is paired with it sits out.
    let places = players.len().next_multiple_of(2);
    let mut costs = vec![Cost::default(); places * places];
    for (row, &player) in players.iter().enumerate() {
        for column in row + 1..places {
            costs[row * places + column] = match players.get(column) {
                Some(&opponent) => cost_of_pair(player, opponent),
                None => cost_of_sitting_out(player),
            };
        }
    }
    let mates = solve(&as_numbers(&costs, places / 2), places);

    let mut matching = Matching { pairs: Vec::new(), left_over: None };
    for (place, &player) in players.iter().enumerate().filter(|&(place, _)| mates[place] > place) {
        match players.get(mates[place]) {
            Some(&opponent) => matching.pairs.push((player, opponent)),
            None => matching.left_over = Some(player),
        }
    }
    matching
}

/// Scales each field past the most that the later ones can add up to over so many pairs.
fn as_numbers(costs: &[Cost], pairs: usize) -> Vec<i64> {
    let scale_above = |field: fn(&Cost) -> u32| {
        let largest = costs.iter().map(field).max().unwrap_or(0);
        i64::from(largest) * pairs as i64 + 1
    };
    let unfairness_scale = scale_above(|cost| cost.mismatch);
    let repeat_scale = unfairness_scale * scale_above(|cost| cost.unfairness);
    let number = |cost: &Cost| {
        let repeats = i64::from(cost.repeats) * repeat_scale;
        let unfairness = i64::from(cost.unfairness) * unfairness_scale;
        repeats + unfairness + i64::from(cost.mismatch)
    };
    costs.iter().map(number).collect()
}

fn solve(costs: &[i64], places: usize) -> Vec<usize> {
    let solve = || min_weight_perfect_matching(costs, places);
    if places <= LARGE {
        return solve();
    }
    // The solver keeps its buffers, 16 MB for 500 players, for as long as its thread lives.
    std::thread::scope(|scope| scope.spawn(solve).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
