//! Who has won how often, and against whom.

use noughts_host::plain_name;
use rusqlite::{Row, params};
use serde::Serialize;

use crate::store::all;
use crate::{Error, Group, PersonId};

/// The results of the games between members.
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
#[expect(missing_docs, reason = "the words explain themselves")]
pub struct Score {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// One member's results.
#[derive(Clone, Debug, Serialize)]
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

/// One member's results against another. Two who both won, or both lost, drew with each other.
#[derive(Clone, Debug, Serialize)]
pub struct HeadToHead {
    /// Whose view it takes.
    pub person: PersonId,
    /// The other member.
    pub opponent: PersonId,
    /// How their games ended.
    #[serde(flatten)]
    pub score: Score,
}

const COUNTED: &str = "group_id = ?1 AND (?2 IS NULL OR key = ?2) AND between_members AND NOT void";

fn read_score(row: &Row<'_>) -> rusqlite::Result<Score> {
    Ok(Score { won: row.get(0)?, drawn: row.get(1)?, lost: row.get(2)? })
}

impl Group {
    /// The standings under the rules with this name, or under all.
    pub fn standings(&self, rules: Option<&str>) -> Result<Standings, Error> {
        let (people, key) = (self.people()?, rules.map(plain_name));
        let played = "SELECT rules_name, max(id) FROM games WHERE group_id = ? GROUP BY key ORDER BY key";
        let totals = format!(
            "SELECT sum(outcome = 'won') AS won, sum(outcome = 'drawn') AS drawn, sum(outcome = 'lost') AS lost, person
             FROM games JOIN results ON game = id WHERE {COUNTED} AND person NOT NULL
             GROUP BY person ORDER BY 2 * won + drawn DESC, lost, person"
        );
        let pairs = format!(
            "SELECT sum(own.outcome = 'won' AND other.outcome = 'lost'), sum(own.outcome = other.outcome),
                 sum(own.outcome = 'lost' AND other.outcome = 'won'), own.person, other.person
             FROM games JOIN results own ON own.game = id JOIN results other ON other.game = id
             WHERE {COUNTED} AND own.person != other.person GROUP BY own.person, other.person"
        );
        let standing = |row: &Row<'_>| {
            let (score, person) = (read_score(row)?, row.get(3)?);
            let points = f64::from(score.won) + f64::from(score.drawn) / 2.0;
            let played = score.won + score.drawn + score.lost;
            Ok(Standing { person, name: people.label(person), played, score, points })
        };
        let pair = |row: &Row<'_>| {
            Ok(HeadToHead { score: read_score(row)?, person: row.get(3)?, opponent: row.get(4)? })
        };
        self.club.read(|db| {
            Ok(Standings {
                rules: all(db, played, [self.id], |row| row.get(0))?,
                rows: all(db, &totals, params![self.id, key], standing)?,
                head_to_head: all(db, &pairs, params![self.id, key], pair)?,
            })
        })
    }
}
