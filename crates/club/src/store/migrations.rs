//! Each version of the schema, as a step from the one before. A released step is never edited.

use noughts_core::Seat;
use noughts_host::Record;
use rusqlite::{Connection, Transaction, params};
use rusqlite_migration::{HookResult, M, Migrations};

use crate::trouble::Trouble;

fn steps() -> Vec<M<'static>> {
    vec![
        M::up(include_str!("../../migrations/1.sql")),
        M::up_with_hook(include_str!("../../migrations/2.sql"), mark_computers),
        M::up(include_str!("../../migrations/3.sql")),
        M::up(include_str!("../../migrations/4.sql")),
    ]
}

/// Whether the database needs no migration. One from a later version is refused.
pub(super) fn is_current(db: &Connection) -> Result<bool, Trouble> {
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let known = steps().len() as u32;
    if version > known {
        let refusal =
            format!("it is in format {version}, and this noughts reads up to {known}; upgrade noughts");
        return Err(Trouble::Other(refusal));
    }
    Ok(version == known)
}

/// All the steps are one transaction, so a crash leaves the old version, whole.
pub(super) fn migrate(db: &mut Connection) -> Result<(), Trouble> {
    Migrations::new(steps()).to_latest(db).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => Trouble::Other(other.to_string()),
    })
}

/// A guest can take a computer's name, so only the record says which was which.
fn mark_computers(db: &Transaction<'_>) -> HookResult {
    let mut games = db
        .prepare("SELECT id, record FROM games WHERE id IN (SELECT game FROM results WHERE name NOT NULL)")?;
    let mut mark = db.prepare("UPDATE results SET is_computer = 1 WHERE game = ? AND seat = ?")?;
    let mut rows = games.query([])?;
    while let Some(row) = rows.next()? {
        let (id, text): (i64, String) = row.try_into()?;
        // One damaged record must not keep the whole database from opening.
        let Ok((record, _)) = Record::parse("a stored game", text.as_bytes()) else { continue };
        for seat in Seat::all(record.series.wins.len().min(noughts_core::MAX_SEATS)) {
            if record.players.get(record.series.player(seat)).is_some_and(|player| player.level.is_some()) {
                mark.execute(params![id, u8::from(seat)])?;
            }
        }
    }
    Ok(())
}
