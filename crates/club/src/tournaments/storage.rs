//! Reading and writing an event.
//!
//! An arena has thousands of pairings and many results a second, so an event is kept in memory
//! between changes, and only what has changed is written.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use noughts_tournament::Tournament;
use rusqlite::{Connection, params};

use super::rules::TournamentRules;
use super::{StoredTournament, TournamentId};
use crate::Error;
use crate::error::no_such;
use crate::store::{all, first, json, lock, run};

const MOST_CACHED: usize = 64;

/// An event as it was at one stamp.
#[derive(Clone)]
pub(super) struct Loaded {
    stamp: String,
    pub(super) name: String,
    pub(super) rules: Arc<TournamentRules>,
    pub(super) tournament: Arc<Tournament>,
}

/// A copy counts only while the database has its stamp. So one that another program has outdated,
/// or whose change was rolled back, is never used.
#[derive(Default)]
pub(crate) struct TournamentCache(Mutex<HashMap<TournamentId, Loaded>>);

impl TournamentCache {
    fn take(&self, id: TournamentId, stamp: &str) -> Option<Loaded> {
        lock(&self.0).remove(&id).filter(|loaded| loaded.stamp == stamp)
    }

    fn put(&self, id: TournamentId, loaded: Loaded) {
        let mut cached = lock(&self.0);
        if cached.len() >= MOST_CACHED
            && let Some(&oldest) = cached.keys().min()
        {
            cached.remove(&oldest);
        }
        cached.insert(id, loaded);
    }
}

impl StoredTournament {
    pub(super) fn load(&self, db: &Connection) -> Result<Loaded, Error> {
        let loaded = self.take(db)?;
        self.group.club.tournament_cache().put(self.id, loaded.clone());
        Ok(loaded)
    }

    /// Makes a change within the caller's transaction, with the tables that follow from it, and says
    /// whether anything is different.
    pub(super) fn change(
        &self,
        db: &Connection,
        change: impl FnOnce(&mut Tournament) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let mut loaded = self.take(db)?;
        let tournament = Arc::make_mut(&mut loaded.tournament);
        let state_before = serde_json::to_string(tournament)?;
        let outcome = change(tournament);
        let changed = tournament.take_changed();
        let state = serde_json::to_string(tournament)?;
        if state == state_before && changed.is_empty() {
            self.group.club.tournament_cache().put(self.id, loaded);
            return outcome.map(|()| false);
        }
        outcome?;

        for &id in &changed {
            let pairing = serde_json::to_string(&loaded.tournament.pairings()[id])?;
            run(db, "REPLACE INTO pairings VALUES (?, ?, ?)", params![self.id, id as i64, pairing])?;
            self.renew_table(db, &loaded, id)?;
        }
        if state != state_before {
            let sql = "UPDATE tournaments SET state = ?1, status = ?1 ->> 'status' WHERE id = ?2";
            run(db, sql, params![state, self.id])?;
        }
        let sql = "UPDATE tournaments SET stamp = hex(randomblob(8)) WHERE id = ? RETURNING stamp";
        loaded.stamp = first(db, sql, [self.id], |row| row.get(0))?.ok_or_else(|| no_such("event"))?;
        self.group.club.tournament_cache().put(self.id, loaded);
        Ok(true)
    }

    /// The event, out of the cache if it is there.
    fn take(&self, db: &Connection) -> Result<Loaded, Error> {
        let sql = "SELECT stamp FROM tournaments WHERE id = ? AND group_id = ?";
        let stamp: Option<String> = first(db, sql, [self.id, self.group.id], |row| row.get(0))?;
        let stamp = stamp.ok_or_else(|| no_such("event"))?;
        match self.group.club.tournament_cache().take(self.id, &stamp) {
            Some(loaded) => Ok(loaded),
            None => self.read(db, stamp),
        }
    }

    fn read(&self, db: &Connection, stamp: String) -> Result<Loaded, Error> {
        let sql = "SELECT name, state, games FROM tournaments WHERE id = ?";
        let row = first(db, sql, [self.id], |row| Ok((row.get(0)?, json(row, 1)?, row.get(2)?)))?;
        let (name, tournament, games): (String, Tournament, String) = row.ok_or_else(|| no_such("event"))?;
        let rules = TournamentRules::parse(&games, tournament.settings())?;
        let sql = "SELECT state FROM pairings WHERE tournament = ? ORDER BY number";
        let pairings = all(db, sql, [self.id], |row| json(row, 0))?;
        let tournament = tournament.with_pairings(pairings);
        let tournament = tournament.ok_or_else(|| Error::storage("an event's pairings are damaged"))?;
        Ok(Loaded { stamp, name, rules: Arc::new(rules), tournament: Arc::new(tournament) })
    }
}
