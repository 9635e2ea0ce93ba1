//! Finished games.

use std::collections::HashSet;

use noughts_core::Seat;
use noughts_core::text::excerpt;
use noughts_host::{Record, Sitting, plain_name};
use rusqlite::types::Value;
use rusqlite::{Connection, Row, params, params_from_iter};
use serde::{Deserialize, Serialize};

use crate::error::{no_such, require_row};
use crate::people::{ERASED, add_person};
use crate::store::{all, first, json, run, timestamp};
use crate::{Error, Group, People, PersonId, revision_of};

/// How a game ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the words explain themselves")]
pub enum Outcome {
    Won,
    Drawn,
    Lost,
}

impl Outcome {
    /// The outcome in a word.
    pub fn word(self) -> &'static str {
        ["won", "drawn", "lost"][self as usize]
    }

    pub(crate) fn in_column(row: &Row<'_>, column: usize) -> rusqlite::Result<Outcome> {
        // The schema allows no fourth word.
        Ok(match row.get_ref(column)?.as_str()? {
            "won" => Outcome::Won,
            "drawn" => Outcome::Drawn,
            _ => Outcome::Lost,
        })
    }
}

/// A finished game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PastGame {
    /// A number that no other game has had.
    pub id: i64,
    /// The name of its rules.
    pub rules: String,
    /// Their digest.
    pub revision: String,
    /// When it ended.
    pub ended: String,
    /// How many moves it took.
    pub moves: u32,
    /// Whether the host has struck it from the standings.
    pub void: bool,
    /// By seat.
    pub players: Vec<PastPlayer>,
}

/// One seat of a finished game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PastPlayer {
    /// The member, if it was one who is still in the group.
    pub person: Option<PersonId>,
    /// What they are called now.
    pub name: String,
    /// Their seat.
    pub seat: Seat,
    /// How it ended for them.
    pub result: Outcome,
}

/// Which games to list. The default is all of them.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct GameFilter {
    /// Only those under rules with this name.
    pub rules: Option<String>,
    /// Only this member's.
    pub person: Option<PersonId>,
    /// Only those older than the game with this id.
    pub before: Option<i64>,
}

impl GameFilter {
    /// A condition on `games`, and its values. Each filter gets the wording that can use its index.
    pub(crate) fn to_sql(&self, group: i64) -> (String, Vec<Value>) {
        let mut condition = "group_id = ? AND id < ?".to_owned();
        let mut values = vec![group.into(), self.before.unwrap_or(i64::MAX).into()];
        if let Some(rules) = &self.rules {
            condition += " AND key = ?";
            values.push(plain_name(rules).into());
        }
        if let Some(person) = self.person {
            condition += " AND id IN (SELECT game FROM results WHERE person = ?)";
            values.push(person.into());
        }
        (condition, values)
    }
}

/// What a seat of a past game is called now, from its `person` and `name` in `results`.
pub(crate) fn past_name(people: &People, person: Option<PersonId>, name: Option<String>) -> String {
    person.map(|person| people.label(person)).or(name).unwrap_or_else(|| ERASED.into())
}

/// The text of a game's record, without the players' names.
pub(crate) fn nameless_record(sitting: &Sitting) -> String {
    without_names(sitting.record()).to_text()
}

pub(crate) fn without_names(mut record: Record) -> Record {
    record.players.iter_mut().for_each(|player| player.name.clear());
    record
}

pub(crate) fn parse_record(text: &str) -> Result<Record, Error> {
    match Record::parse("a stored game", text.as_bytes()) {
        Ok((record, None)) => Ok(record),
        Ok((_, Some(damage))) | Err(damage) => Err(Error::storage(damage)),
    }
}

impl Group {
    /// Counts a game that was played away from the server. Players are matched to members by
    /// name, and a new name becomes a member. Computers and the nameless are nobody's.
    pub fn count_game(&self, sitting: &Sitting) -> Result<(), Error> {
        self.club.write(|db| {
            let mut members = Vec::new();
            for player in sitting.players() {
                let member = match People::of(db, self.id)?.called(&player.name) {
                    _ if player.level.is_some() || player.name.trim().is_empty() => None,
                    Some(person) => Some(person.id),
                    None => Some(add_person(db, self.id, &player.name)?),
                };
                if member.is_some() && members.contains(&member) {
                    let name = excerpt(&player.name);
                    return Err(Error::Refused(format!(
                        "two players are called {name}; name them differently"
                    )));
                }
                members.push(member);
            }
            self.keep_plugins(db, sitting.variant())?;
            self.add_game(db, sitting, &nameless_record(sitting), &members).map(drop)
        })
    }

    /// Returns the game's id. `members` says who each of the sitting's players is.
    pub(crate) fn add_game(
        &self,
        db: &Connection,
        sitting: &Sitting,
        nameless_record: &str,
        members: &[Option<PersonId>],
    ) -> Result<i64, Error> {
        let game = sitting.game();
        let variant = sitting.variant();
        let winners = game.status().winners().ok_or_else(|| Error::Refused("the game is not over".into()))?;
        let sql =
            "INSERT INTO games (group_id, key, rules_name, revision, ended, moves, between_members, record)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let values = params![
            self.id,
            plain_name(variant.name()),
            variant.name(),
            revision_of(variant.frozen()),
            timestamp(),
            game.history().len() as u32,
            members.iter().all(Option::is_some),
            nameless_record,
        ];
        run(db, sql, values)?;
        let id = db.last_insert_rowid();
        for (player, member) in members.iter().enumerate() {
            let seat = sitting.series().seat(player);
            let outcome = match (winners.is_empty(), winners.contains(seat)) {
                (true, _) => Outcome::Drawn,
                (_, true) => Outcome::Won,
                (_, false) => Outcome::Lost,
            };
            let name = member.is_none().then(|| sitting.player_name(player));
            let is_computer = sitting.players()[player].level.is_some();
            let values = params![id, u8::from(seat), member, name, outcome.word(), is_computer];
            run(db, "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", values)?;
        }
        Ok(id)
    }

    /// At most `most` finished games, newest first.
    pub fn games(&self, filter: &GameFilter, most: u32) -> Result<Vec<PastGame>, Error> {
        let (condition, values) = filter.to_sql(self.id);
        let sql = format!(
            "SELECT id, rules_name, revision, ended, moves, void,
                 (SELECT json_group_array(json_array(seat, person, name, outcome)) FROM results WHERE game = id)
             FROM games WHERE {condition} ORDER BY id DESC LIMIT ?"
        );
        let values = params_from_iter(values.into_iter().chain([most.into()]));
        let people = self.people()?;
        let player = |(seat, person, name, result): (Seat, Option<PersonId>, Option<String>, Outcome)| {
            PastPlayer { person, name: past_name(&people, person, name), seat, result }
        };
        self.club.read(|db| {
            all(db, &sql, values, |row| {
                Ok(PastGame {
                    id: row.get(0)?,
                    rules: row.get(1)?,
                    revision: row.get(2)?,
                    ended: row.get(3)?,
                    moves: row.get(4)?,
                    void: row.get(5)?,
                    players: json::<Vec<_>>(row, 6)?.into_iter().map(player).collect(),
                })
            })
        })
    }

    /// Those of these finished games in which every seat was a member's, as it must be to count.
    #[doc(hidden)]
    pub fn those_between_members(&self, games: &[i64]) -> Result<HashSet<i64>, Error> {
        // CROSS JOIN makes SQLite look each game up by its id, and not read all of the group's.
        let sql = "SELECT games.id FROM json_each(?) AS wanted CROSS JOIN games ON games.id = wanted.value
                   WHERE group_id = ? AND between_members";
        let wanted = serde_json::to_string(games)?;
        let found = self.club.read(|db| all(db, sql, params![wanted, self.id], |row| row.get(0)))?;
        Ok(found.into_iter().collect())
    }

    /// One finished game, and its record under the players' present names.
    pub fn game(&self, id: i64) -> Result<(PastGame, Record), Error> {
        let sql = "SELECT record FROM games WHERE id = ? AND group_id = ?";
        let text = self.club.read(|db| first(db, sql, [id, self.id], |row| row.get::<_, String>(0)))?;
        let filter = GameFilter { before: Some(id.saturating_add(1)), ..GameFilter::default() };
        let (text, game) = text.zip(self.games(&filter, 1)?.pop()).ok_or_else(|| no_such("game"))?;
        let mut record = parse_record(&text)?;
        for past in &game.players {
            if let Some(player) = record.players.get_mut(record.series.player(past.seat)) {
                player.name.clone_from(&past.name);
            }
        }
        Ok((game, record))
    }

    /// Strikes a game from the standings, or puts it back.
    pub fn set_void(&self, id: i64, void: bool) -> Result<(), Error> {
        let sql = "UPDATE games SET void = ? WHERE id = ? AND group_id = ?";
        require_row(self.change(sql, params![void, id, self.id])?, "game")
    }
}
