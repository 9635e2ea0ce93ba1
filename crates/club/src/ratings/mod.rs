//! Ratings, for each family of games.
//!
//! None is stored. They are worked out from the games that count, oldest first, so voiding a game
//! or erasing a person changes every rating that came after.

mod families;
mod ladder;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use noughts_core::text::{excerpt, list};
use noughts_host::{Frozen, Library, plain_name};
use rusqlite::{Connection, params};
use serde::Serialize;

use self::families::Families;
use self::ladder::{Ladder, RatedGame};
pub use self::ladder::{RatingPoint, RatingRow};
use crate::error::no_such;
use crate::games::parse_record;
use crate::store::first;
use crate::{Error, Group, Outcome, People, PersonId};

/// All of a group's ratings.
pub struct Ratings {
    people: People,
    /// By the name of the family, the most played first.
    ladders: Vec<(String, Ladder)>,
}

/// The ratings at one family of games.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Ratings"))]
pub struct RatingsReport {
    /// Those that have rated games.
    pub families: Vec<String>,
    /// The one that this is of, unless there is none.
    pub family: Option<String>,
    /// Best first.
    pub rows: Vec<RatingRow>,
    /// Of one person, oldest first.
    pub history: Vec<RatingPoint>,
}

impl Ratings {
    /// Of the family with this name, or else of the most played, with the history of `person`.
    pub fn report(&self, family: Option<&str>, person: Option<PersonId>) -> Result<RatingsReport, Error> {
        let families: Vec<String> = self.ladders.iter().map(|(name, _)| name.clone()).collect();
        let found = family.map_or(self.ladders.first(), |family| self.find(family));
        let Some((name, ladder)) = found else {
            if let Some(family) = family.filter(|_| !families.is_empty()) {
                let others = list(&families, "or");
                return Err(Error::NotFound(format!(
                    "nobody has a rating at `{}`; try {others}",
                    excerpt(family)
                )));
            }
            return Ok(RatingsReport { families, family: None, rows: Vec::new(), history: Vec::new() });
        };
        let history = person.map(|person| ladder.history(person)).unwrap_or_default();
        Ok(RatingsReport { families, family: Some(name.clone()), rows: ladder.rows(&self.people), history })
    }

    fn find(&self, family: &str) -> Option<&(String, Ladder)> {
        self.ladders.iter().find(|(name, _)| plain_name(name) == plain_name(family))
    }
}

impl Group {
    /// The ratings as they stand. `library` says which games are of one family.
    #[doc(hidden)]
    pub fn ratings(&self, library: &Library) -> Result<Ratings, Error> {
        self.club.read(|db| {
            let mut ladders = Vec::from_iter(self.ladders(db, &Families::new(library))?);
            ladders.sort_by_key(|(_, ladder)| Reverse(ladder.games()));
            Ok(Ratings { people: People::of(db, self.id)?, ladders })
        })
    }

    /// Whether members may see ratings.
    #[doc(hidden)]
    pub fn shows_ratings(&self) -> Result<bool, Error> {
        let sql = "SELECT shows_ratings FROM groups WHERE id = ?";
        self.club.read(|db| first(db, sql, [self.id], |row| row.get(0)))?.ok_or_else(|| no_such("group"))
    }

    /// Shows ratings to members, or hides them.
    #[doc(hidden)]
    pub fn show_ratings(&self, shows: bool) -> Result<(), Error> {
        self.change("UPDATE groups SET shows_ratings = ? WHERE id = ?", params![shows, self.id]).map(drop)
    }

    /// Those who have a rating at the family of these rules, best first.
    pub(crate) fn best_at(&self, rules: &Frozen, library: &Library) -> Result<Vec<PersonId>, Error> {
        let ratings = self.ratings(library)?;
        let rows =
            ratings.find(&Families::new(library).of(rules)).map(|(_, ladder)| ladder.rows(&ratings.people));
        Ok(rows.into_iter().flatten().map(|row| row.person).collect())
    }

    fn ladders(&self, db: &Connection, families: &Families<'_>) -> Result<BTreeMap<String, Ladder>, Error> {
        let mut family_by_revision: HashMap<String, String> = HashMap::new();
        let mut ladders: BTreeMap<String, Ladder> = BTreeMap::new();
        for (revision, game) in self.rated_games(db)? {
            if !family_by_revision.contains_key(&revision) {
                let sql = "SELECT record FROM games WHERE id = ?";
                let text: String = first(db, sql, [game.id], |row| row.get(0))?.unwrap_or_default();
                // One damaged record must not take everyone's ratings away.
                let Ok(record) = parse_record(&text) else { continue };
                family_by_revision.insert(revision.clone(), families.of(&record.rules));
            }
            ladders.entry(family_by_revision[&revision].clone()).or_default().add(&game);
        }
        Ok(ladders)
    }

    /// The games that count and still have two players, oldest first, each with the revision of its rules.
    fn rated_games(&self, db: &Connection) -> Result<Vec<(String, RatedGame)>, Error> {
        let mut query = db.prepare_cached(
            "SELECT id, revision, unixepoch(ended), person, outcome FROM games CROSS JOIN results ON game = id
             WHERE group_id = ? AND between_members AND NOT void AND person NOT NULL ORDER BY id",
        )?;
        let mut rows = query.query([self.id])?;
        let mut games: Vec<(String, RatedGame)> = Vec::new();
        while let Some(row) = rows.next()? {
            let id = row.get(0)?;
            let player = (row.get(3)?, Outcome::in_column(row, 4)?);
            match games.last_mut().filter(|(_, game)| game.id == id) {
                Some((_, game)) => game.players.push(player),
                None => {
                    games.push((row.get(1)?, RatedGame { id, ended: row.get(2)?, players: vec![player] }))
                }
            }
        }
        games.retain(|(_, game)| game.players.len() > 1);
        Ok(games)
    }
}
