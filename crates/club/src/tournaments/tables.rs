//! The tables of an event: one for each game that is due, and its result on the way back.

use std::collections::HashMap;
use std::time::Duration;

use noughts_tournament::{Format, GameResult, PairingId, PlayedGame};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::storage::Loaded;
use super::{StoredTournament, TournamentId, now};
use crate::store::{all, count, first, json, run};
use crate::table::Reservation;
use crate::{Club, Error, Group, Place, Table, TableId};

/// Which game of which event a table is for.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableTournament {
    /// The event.
    pub id: TournamentId,
    name: String,
    /// An arena has no rounds.
    round: Option<u32>,
    board: u32,
    /// The id of the pairing.
    pub pairing: PairingId,
    /// Counts from 1 within the pairing.
    game: usize,
}

impl TableTournament {
    /// The player of the pairing who is this player of the table, where whoever starts comes first.
    pub(super) fn in_pairing(&self, player: usize) -> usize {
        (player + self.game - 1) % 2
    }
}

impl Club {
    /// Closes the tables of events whose games ended this long ago, and returns each with its group.
    #[doc(hidden)]
    pub fn close_finished_tournament_tables(&self, idle: Duration) -> Result<Vec<(Group, TableId)>, Error> {
        let sql = "SELECT group_id, id FROM tournament_tables CROSS JOIN tables ON id = table_id
                   WHERE pairing IS NULL AND touched < unixepoch() - ?";
        let tables: Vec<(Group, TableId)> = self.read(|db| {
            all(db, sql, [idle.as_secs_f64()], |row| Ok((self.numbered(row.get(0)?), row.get(1)?)))
        })?;
        if !tables.is_empty() {
            self.write_quickly(|db| {
                tables
                    .iter()
                    .try_for_each(|&(_, id)| run(db, "DELETE FROM tables WHERE id = ?", [id]).map(drop))
            })?;
        }
        Ok(tables)
    }
}

impl Group {
    /// Each open table that is an event's.
    #[doc(hidden)]
    pub fn tournament_tables(&self) -> Result<HashMap<TableId, TableTournament>, Error> {
        let sql = "SELECT id, state -> 'tournament' FROM tournament_tables CROSS JOIN tables ON id = table_id
                   WHERE group_id = ?";
        let rows = self.club.read(|db| all(db, sql, [self.id], |row| Ok((row.get(0)?, json(row, 1)?))))?;
        Ok(rows.into_iter().collect())
    }

    /// Refuses to close a table whose game an event is waiting for.
    pub(crate) fn require_no_game_due(&self, db: &Connection, table: TableId) -> Result<(), Error> {
        let sql = "SELECT count(*) FROM tournament_tables CROSS JOIN tables ON id = table_id
                   WHERE id = ? AND group_id = ? AND pairing NOT NULL";
        if count(db, sql, [table, self.id])? > 0 {
            let refusal = "An event is waiting for this game. The host can give it a result, or a forfeit.";
            return Err(Error::Refused(refusal.into()));
        }
        Ok(())
    }
}

impl StoredTournament {
    /// The tables whose games are due.
    pub fn due_tables(&self) -> Result<Vec<TableId>, Error> {
        let sql = "SELECT table_id FROM tournament_tables WHERE tournament = ? AND pairing NOT NULL";
        self.group.club.read(|db| all(db, sql, [self.id], |row| row.get(0)))
    }

    /// Forfeits these players of a table, unless it has changed since it was like this.
    pub fn forfeit_at(&self, table: &Table, players: &[usize]) -> Result<(), Error> {
        let Some(link) = table.tournament() else { return Ok(()) };
        let mut is_absent = [false; 2];
        for &player in players {
            is_absent[link.in_pairing(player)] = true;
        }
        self.group.club.write_quickly(|db| {
            let sql = "SELECT state ->> 'version' FROM tables WHERE id = ?";
            let version: Option<i64> = first(db, sql, [table.id()], |row| row.get(0))?;
            if version == Some(table.version() as i64) {
                self.change(db, |tournament| Ok(tournament.forfeit(link.pairing, is_absent, now())?))?;
            }
            Ok(())
        })
    }

    /// Follows a table whose players have accepted its rules. If the event has no others, they
    /// need not be asked again.
    pub(crate) fn note_start(&self, db: &Connection, table: &Table) -> Result<(), Error> {
        if self.load(db)?.rules.all().len() == 1 {
            self.change(db, |tournament| {
                table.members().for_each(|person| tournament.note_agreement(person));
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Follows a table whose game has ended, and is stored as `game`.
    pub(crate) fn note_end(&self, db: &Connection, table: &Table, game: i64) -> Result<(), Error> {
        let Some(link) = table.tournament() else { return Ok(()) };
        let winners = table.sitting().game().status().winners().unwrap_or_default();
        let series = table.sitting().series();
        let winners: Vec<usize> = winners.iter().map(|seat| link.in_pairing(series.player(seat))).collect();
        let result = match winners[..] {
            [0] => GameResult::FirstWon,
            [1] => GameResult::SecondWon,
            _ => GameResult::Draw,
        };
        // The table stays for a while, for its players to look at.
        run(db, "UPDATE tournament_tables SET pairing = NULL WHERE table_id = ?", [table.id()])?;
        let played = PlayedGame { result, game: Some(game) };
        self.change(db, |tournament| Ok(tournament.record(link.pairing, link.game, played, now())?))?;
        Ok(())
    }

    /// Closes the table of a pairing that has changed, and opens one if a game is now due.
    pub(super) fn renew_table(&self, db: &Connection, loaded: &Loaded, id: PairingId) -> Result<(), Error> {
        let sql = "DELETE FROM tables
                   WHERE id IN (SELECT table_id FROM tournament_tables WHERE tournament = ? AND pairing = ?)";
        run(db, sql, params![self.id, id as i64])?;

        let settings = loaded.tournament.settings();
        let pairing = &loaded.tournament.pairings()[id];
        let Some(due) = pairing.due_game(settings).filter(|_| !settings.is_on_paper()) else { return Ok(()) };
        let rules = loaded.rules.of_game(pairing.round, due.has_other_rules);
        let mut reservations = Vec::new();
        for player in pairing.players() {
            let entrant = &loaded.tournament.entrants()[player];
            let place = entrant.person.map(Place::Person).or(settings.computer.map(Place::Computer));
            let place =
                place.ok_or_else(|| Error::storage("an event has paired someone who is not in it"))?;
            reservations.push(Reservation { place, has_agreed: entrant.has_agreed });
        }
        reservations.rotate_left(due.starter);
        let link = TableTournament {
            id: self.id,
            name: loaded.name.clone(),
            round: (settings.format != Format::Arena).then_some(pairing.round),
            board: pairing.board,
            pairing: id,
            game: due.number,
        };
        let table = self.group.open_tournament_table(db, link, &rules.record, reservations)?;
        run(db, "INSERT INTO tournament_tables VALUES (?, ?, ?)", params![table, self.id, id as i64])?;
        Ok(())
    }
}
