//! Who has won how often, and against whom.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rusqlite::{Connection, params_from_iter};
use serde::Serialize;

use crate::error::no_such;
use crate::store::{all, first};
use crate::{Error, GameFilter, Group, Outcome, People, PersonId};

/// The results of the games in which every player was a member.
#[derive(Clone, Debug, Serialize)]
pub struct Standings {
    /// The name of every ruleset that the group has played.
    pub rules: Vec<String>,
    /// Best first.
    pub rows: Vec<Standing>,
    /// Each pair that has met, both ways round.
    pub head_to_head: Vec<HeadToHead>,
}

/// A number of games, by outcome.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Tally"))]
#[expect(missing_docs, reason = "the words explain themselves")]
pub struct Score {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// One member's results.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Standing {
    /// The member.
    pub person: PersonId,
    /// Their label.
    pub name: String,
    /// How many games they have played.
    pub played: u32,
    /// How those ended.
    #[serde(flatten)]
    pub score: Score,
    /// One for a win, and a half for a draw.
    pub points: f64,
}

/// One member's results against another. A game that both won, or both lost, is in no count.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HeadToHead {
    /// Whose view it takes.
    pub person: PersonId,
    /// The other member.
    pub opponent: PersonId,
    /// How their games ended.
    #[serde(flatten)]
    pub score: Score,
}

impl Score {
    const NONE: Score = Score { won: 0, drawn: 0, lost: 0 };

    fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Won => self.won += 1,
            Outcome::Drawn => self.drawn += 1,
            Outcome::Lost => self.lost += 1,
        }
    }

    fn half_points(self) -> u32 {
        2 * self.won + self.drawn
    }
}

/// The scores so far.
#[derive(Default)]
struct Totals {
    people: BTreeMap<PersonId, Score>,
    pairs: BTreeMap<(PersonId, PersonId), Score>,
}

impl Totals {
    fn add_game(&mut self, players: &[(PersonId, Outcome)]) {
        for &(person, own) in players {
            self.people.entry(person).or_insert(Score::NONE).add(own);
            for &(opponent, theirs) in players.iter().filter(|(other, _)| *other != person) {
                let score = self.pairs.entry((person, opponent)).or_insert(Score::NONE);
                if own != theirs || own == Outcome::Drawn {
                    score.add(own);
                }
            }
        }
    }

    fn rows(&self, people: &People) -> Vec<Standing> {
        let standing = |(&person, &score): (&PersonId, &Score)| Standing {
            person,
            name: people.label(person),
            played: score.won + score.drawn + score.lost,
            score,
            points: f64::from(score.half_points()) / 2.0,
        };
        let mut rows: Vec<Standing> = self.people.iter().map(standing).collect();
        rows.sort_by_key(|row| (Reverse(row.score.half_points()), row.score.lost, row.person));
        rows
    }

    fn head_to_head(&self) -> Vec<HeadToHead> {
        self.pairs
            .iter()
            .map(|(&(person, opponent), &score)| HeadToHead { person, opponent, score })
            .collect()
    }
}

impl Group {
    /// The standings under the rules with this name, or under all.
    pub fn standings(&self, rules: Option<&str>) -> Result<Standings, Error> {
        let filter = GameFilter { rules: rules.map(String::from), ..GameFilter::default() };
        // The inner query needs only an index, and so reads no game but the newest of each name.
        let played = "SELECT rules_name FROM games
                      WHERE id IN (SELECT max(id) FROM games WHERE group_id = ? GROUP BY key) ORDER BY key";
        self.club.read(|db| {
            let totals = self.totals(db, &filter)?;
            Ok(Standings {
                rules: all(db, played, [self.id], |row| row.get(0))?,
                rows: totals.rows(&People::of(db, self.id)?),
                head_to_head: totals.head_to_head(),
            })
        })
    }

    /// A number that rises whenever any of the group's standings may have changed.
    #[doc(hidden)]
    pub fn standings_version(&self) -> Result<i64, Error> {
        let sql = "SELECT standings_version FROM groups WHERE id = ?";
        self.club.read(|db| first(db, sql, [self.id], |row| row.get(0)))?.ok_or_else(|| no_such("group"))
    }

    fn totals(&self, db: &Connection, filter: &GameFilter) -> Result<Totals, Error> {
        let (condition, values) = filter.to_sql(self.id);
        let mut query = db.prepare_cached(&format!(
            "SELECT id, person, outcome FROM games CROSS JOIN results ON game = id
             WHERE {condition} AND between_members AND NOT void AND person NOT NULL ORDER BY id"
        ))?;
        let mut rows = query.query(params_from_iter(values))?;
        let mut totals = Totals::default();
        let mut players = Vec::new();
        let mut current_game = None;
        while let Some(row) = rows.next()? {
            let game: i64 = row.get(0)?;
            if current_game != Some(game) {
                totals.add_game(&players);
                players.clear();
                current_game = Some(game);
            }
            players.push((row.get(1)?, Outcome::in_column(row, 2)?));
        }
        totals.add_game(&players);
        Ok(totals)
    }
}
