//! A group's events. `noughts_tournament` decides who plays whom; this stores it, and gives each
//! game a table.
//!
//! Every change is one transaction, with the pairings that follow from it and their tables. So
//! after a crash there is nothing to repair.

mod actions;
mod report;
mod rules;
mod spreadsheet;
mod storage;
mod tables;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use noughts_core::text::excerpt;
use noughts_host::{Frozen, Variant, plain_name};
use noughts_tournament::{Format, Seconds, Settings, Status, Tournament};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

pub use self::actions::{Newcomers, Seeding, TournamentAction};
pub use self::report::{PairingReport, PairingResult, ProgressReport, Rounds, TournamentReport};
use self::rules::TournamentRules;
pub(crate) use self::storage::TournamentCache;
pub use self::tables::TableTournament;
use crate::error::{no_such, require_row};
use crate::groups::{key_of, tidy_name};
use crate::secret::{self, SECRET_LENGTH};
use crate::store::{all, count, first, json, run};
use crate::{Club, Error, Group, PersonId};

/// An event's tables are never refused, so this is what bounds them.
const MOST_UNFINISHED: u32 = 20;

/// A number that no other event has had.
pub type TournamentId = i64;

/// What a new event is to be.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TournamentPlan {
    /// What it is called.
    pub name: String,
    /// The names of the rules for each round, which are used over and over.
    pub rules: Vec<String>,
    /// The name of the rules that settle a level pairing in a knockout.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub decider_rules: Option<String>,
    /// How it is run.
    #[serde(flatten)]
    pub settings: Settings,
    /// Who is in it from the first.
    #[serde(flatten)]
    pub players: Newcomers,
}

/// An entry in the list of a group's events.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ListedTournament {
    /// Which it is.
    pub id: TournamentId,
    /// What it is called.
    pub name: String,
    /// How players are paired.
    pub format: Format,
    /// How far it has got.
    pub status: Status,
    /// How many people are or were in it.
    pub players: usize,
    /// Whether the person who asked is in it.
    pub entered: bool,
}

/// One of a group's events.
#[derive(Clone)]
pub struct StoredTournament {
    group: Group,
    id: TournamentId,
}

fn now() -> Seconds {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

impl Club {
    /// The events of every group that have started and not finished.
    #[doc(hidden)]
    pub fn running_tournaments(&self) -> Result<Vec<StoredTournament>, Error> {
        let sql = "SELECT group_id, id FROM tournaments WHERE status = 'playing'";
        self.read(|db| all(db, sql, [], |row| Ok(self.numbered(row.get(0)?).tournament(row.get(1)?))))
    }

    /// The event whose projector link has this key.
    #[doc(hidden)]
    pub fn projected_tournament(&self, key: &str) -> Result<Option<StoredTournament>, Error> {
        let sql = "SELECT group_id, id FROM tournaments WHERE projector_key = ?";
        let key = secret::tidy(key);
        self.read(|db| first(db, sql, [key], |row| Ok(self.numbered(row.get(0)?).tournament(row.get(1)?))))
    }
}

impl Group {
    /// The event with this id. If the group has none, whatever is asked of it is refused.
    #[doc(hidden)]
    pub fn tournament(&self, id: TournamentId) -> StoredTournament {
        StoredTournament { group: self.clone(), id }
    }

    /// The event with this name.
    #[doc(hidden)]
    pub fn tournament_called(&self, name: &str) -> Result<StoredTournament, Error> {
        let sql = "SELECT id FROM tournaments WHERE group_id = ? AND key = ?";
        let id = self.club.read(|db| first(db, sql, params![self.id, plain_name(name)], |row| row.get(0)))?;
        let missing =
            || format!("there is no event called `{}`; `noughts event list` shows them all", excerpt(name));
        id.map(|id| self.tournament(id)).ok_or_else(|| Error::NotFound(missing()))
    }

    /// Every event that is not finished, and at most so many that are. The newest is first.
    #[doc(hidden)]
    pub fn tournaments(
        &self,
        asker: Option<PersonId>,
        most_finished: u32,
    ) -> Result<Vec<ListedTournament>, Error> {
        let sql = "SELECT id, name, state FROM tournaments WHERE group_id = ?1 AND (status != 'finished' OR id IN (
                       SELECT id FROM tournaments WHERE group_id = ?1 AND status = 'finished' ORDER BY id DESC LIMIT ?2))
                   ORDER BY id DESC";
        self.club.read(|db| {
            all(db, sql, params![self.id, most_finished], |row| {
                let tournament: Tournament = json(row, 2)?;
                let entrants = tournament.entrants();
                let own = asker.and_then(|person| tournament.entrant_of(person));
                Ok(ListedTournament {
                    id: row.get(0)?,
                    name: row.get(1)?,
                    format: tournament.settings().format,
                    status: tournament.status(),
                    players: entrants.iter().filter(|entrant| !entrant.is_computer).count(),
                    entered: own.is_some_and(|own| entrants[own].is_in()),
                })
            })
        })
    }

    /// Makes an event, and freezes its rules as `load` gives them.
    #[doc(hidden)]
    pub fn plan_tournament(
        &self,
        plan: TournamentPlan,
        load: impl Fn(&str) -> Result<Arc<Variant>, Error>,
    ) -> Result<StoredTournament, Error> {
        let name = tidy_name(&plan.name, "An event")?;
        let key = key_of(&name, "An event")?;
        let mut tournament = Tournament::new(plan.settings.clone())?;
        let variants = rules::load_all(&plan, load)?;
        let games = TournamentRules::unplayed_games(&variants)?;
        let projector_key = secret::random(SECRET_LENGTH)?;
        self.club.write(|db| {
            self.require_room_for(db, &name, &key)?;
            tournament.add(&plan.players.as_members(db, self)?, now())?;
            for variant in &variants {
                self.keep_plugins(db, variant)?;
            }
            let sql =
                "INSERT INTO tournaments VALUES (NULL, ?, ?, ?, ?, hex(randomblob(8)), 'planned', ?, ?)";
            run(
                db,
                sql,
                params![self.id, key, name, projector_key, serde_json::to_string(&tournament)?, games],
            )?;
            Ok(self.tournament(db.last_insert_rowid()))
        })
    }

    fn require_room_for(&self, db: &Connection, name: &str, key: &str) -> Result<(), Error> {
        let sql = "SELECT count(*) FROM tournaments WHERE group_id = ? AND key = ?";
        if count(db, sql, params![self.id, key])? > 0 {
            return Err(Error::Refused(format!(
                "There is already an event called {name}. Pick another name."
            )));
        }
        let sql = "SELECT count(*) FROM tournaments WHERE group_id = ? AND status != 'finished'";
        if count(db, sql, [self.id])? >= MOST_UNFINISHED {
            let refusal =
                format!("The group has {MOST_UNFINISHED} unfinished events. Finish or remove one first.");
            return Err(Error::Limit(refusal));
        }
        Ok(())
    }

    /// Takes a person who is being erased out of every event.
    pub(crate) fn leave_every_tournament(&self, db: &Connection, person: PersonId) -> Result<(), Error> {
        let sql = "SELECT id FROM tournaments WHERE group_id = ?1 AND ?2 IN (
                       SELECT value ->> 'person' FROM json_each(state, '$.entrants')
                       UNION ALL SELECT value FROM json_each(state, '$.barred'))";
        for id in all(db, sql, [self.id, person], |row| row.get(0))? {
            self.tournament(id).change(db, |tournament| {
                tournament.forget(person, now());
                Ok(())
            })?;
        }
        Ok(())
    }
}

impl StoredTournament {
    /// Which it is.
    pub fn id(&self) -> TournamentId {
        self.id
    }

    /// Whose it is.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// The event as it stands.
    pub fn state(&self) -> Result<Arc<Tournament>, Error> {
        Ok(self.group.club.read_latest(|db| self.load(db))?.tournament)
    }

    /// One of its rulesets, counted from 1. The decider's comes last.
    pub fn rules(&self, number: usize) -> Result<Frozen, Error> {
        let loaded = self.group.club.read_latest(|db| self.load(db))?;
        let rules = loaded.rules.all().get(number.wrapping_sub(1)).ok_or_else(|| no_such("ruleset"))?;
        Ok(rules.record.rules.clone())
    }

    /// The key in its projector link.
    pub fn projector_key(&self) -> Result<String, Error> {
        let sql = "SELECT projector_key FROM tournaments WHERE id = ? AND group_id = ?";
        let key = self.group.club.read(|db| first(db, sql, [self.id, self.group.id], |row| row.get(0)))?;
        key.ok_or_else(|| no_such("event"))
    }

    /// How long a player may keep a table waiting, if that is to cost them the pairing now.
    pub fn grace(&self) -> Result<Option<Duration>, Error> {
        Ok(self.state()?.grace(now()).map(Duration::from_secs))
    }

    /// Makes whatever pairings the passing of time has made due, and says whether anything changed.
    pub fn advance(&self) -> Result<bool, Error> {
        if !self.state()?.runs_on_time() {
            return Ok(false);
        }
        self.group.club.write_quickly(|db| {
            self.change(db, |tournament| {
                tournament.advance(now());
                Ok(())
            })
        })
    }

    /// Removes it, and closes its tables. Its finished games stay in the group's results.
    pub fn remove(&self) -> Result<(), Error> {
        self.group.club.write(|db| {
            let sql = "DELETE FROM tables
                       WHERE group_id = ? AND id IN (SELECT table_id FROM tournament_tables WHERE tournament = ?)";
            run(db, sql, [self.group.id, self.id])?;
            let sql = "DELETE FROM tournaments WHERE group_id = ? AND id = ?";
            require_row(run(db, sql, [self.group.id, self.id])?, "event")
        })
    }
}
