//! Glicko-2 ratings at one family of games. Each game is a rating period for its players.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};

use crate::{Outcome, People, PersonId};

/// A rating with a larger deviation is still a guess.
const PROVISIONAL_DEVIATION: u32 = 110;
/// For each of these without a game, a rating becomes less sure.
const IDLE_PERIOD_SECONDS: u32 = 7 * 24 * 60 * 60;
/// A plot has no room for more.
const MOST_POINTS: usize = 500;

pub(super) struct RatedGame {
    pub(super) id: i64,
    /// In seconds since 1970.
    pub(super) ended: u32,
    pub(super) players: Vec<(PersonId, Outcome)>,
}

/// One person's rating.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "docs/event-routes.md describes each")]
pub struct RatingRow {
    pub person: PersonId,
    pub name: String,
    pub rating: i32,
    pub deviation: u32,
    pub games: usize,
    pub provisional: bool,
}

/// A rating as it was after one game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "docs/event-routes.md describes each")]
pub struct RatingPoint {
    pub game: i64,
    pub ended: String,
    pub rating: i32,
    pub deviation: u32,
}

#[derive(Clone, Copy)]
struct Step {
    game: i64,
    ended: u32,
    after: Glicko2Rating,
}

impl Step {
    fn rating(&self) -> i32 {
        self.after.rating.round() as i32
    }

    fn deviation(&self) -> u32 {
        self.after.deviation.round() as u32
    }
}

/// Each person's rating after each of their games.
#[derive(Default)]
pub(super) struct Ladder(BTreeMap<PersonId, Vec<Step>>);

impl Ladder {
    /// A game for three or four counts as one between each two of its players.
    pub(super) fn add(&mut self, game: &RatedGame) {
        let before: Vec<_> =
            game.players.iter().map(|&(person, _)| self.rating_at(person, game.ended)).collect();
        for (&(person, own), rating) in game.players.iter().zip(&before) {
            let others = game.players.iter().zip(&before).filter(|((other, _), _)| *other != person);
            let results: Vec<_> =
                others.map(|(&(_, theirs), &rating)| (rating, compare(own, theirs))).collect();
            let after = glicko2_rating_period(rating, &results, &Glicko2Config::new());
            self.0.entry(person).or_default().push(Step { game: game.id, ended: game.ended, after });
        }
    }

    /// How many seats have been rated, to tell which family is played most.
    pub(super) fn games(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }

    pub(super) fn rows(&self, people: &People) -> Vec<RatingRow> {
        let mut rows = Vec::new();
        for (&person, steps) in &self.0 {
            let Some(last) = steps.last() else { continue };
            rows.push(RatingRow {
                person,
                name: people.label(person),
                rating: last.rating(),
                deviation: last.deviation(),
                games: steps.len(),
                provisional: last.deviation() > PROVISIONAL_DEVIATION,
            });
        }
        rows.sort_by_key(|row| Reverse(row.rating));
        rows
    }

    /// It is thinned from the newest backwards, so that it ends at the present rating.
    pub(super) fn history(&self, person: PersonId) -> Vec<RatingPoint> {
        let steps = self.0.get(&person).map(Vec::as_slice).unwrap_or_default();
        let stride = steps.len().div_ceil(MOST_POINTS).max(1);
        let point = |step: &Step| {
            let ended = SystemTime::UNIX_EPOCH + Duration::from_secs(step.ended.into());
            let ended = humantime::format_rfc3339_seconds(ended).to_string();
            RatingPoint { game: step.game, ended, rating: step.rating(), deviation: step.deviation() }
        };
        steps.iter().rev().step_by(stride).rev().map(point).collect()
    }

    fn rating_at(&self, person: PersonId, time: u32) -> Glicko2Rating {
        let Some(last) = self.0.get(&person).and_then(|steps| steps.last()) else {
            return Glicko2Rating::new();
        };
        let idle_periods = time.saturating_sub(last.ended) / IDLE_PERIOD_SECONDS;
        (0..idle_periods).fold(last.after, |rating, _| decay_deviation(&rating))
    }
}

/// Two who both won, or both lost, are level.
fn compare(own: Outcome, theirs: Outcome) -> Outcomes {
    let merit = |outcome| match outcome {
        Outcome::Lost => 0,
        Outcome::Drawn => 1,
        Outcome::Won => 2,
    };
    match merit(own).cmp(&merit(theirs)) {
        Ordering::Greater => Outcomes::WIN,
        Ordering::Equal => Outcomes::DRAW,
        Ordering::Less => Outcomes::LOSS,
    }
}
