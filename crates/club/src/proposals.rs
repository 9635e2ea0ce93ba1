//! Presets that members have put forward, and the host has yet to approve.

use noughts_host::{Frozen, Variant};
use rusqlite::params;

use crate::error::{no_such, require_row};
use crate::presets::preset_key;
use crate::store::{all, count, first, json, run};
use crate::{Caller, Error, Group, PersonId, Revision};

const MOST_EACH: u32 = 10;

/// A preset that is waiting for the host.
#[derive(Clone, Debug)]
pub struct ProposedPreset {
    /// A number that no other proposal has had.
    pub id: i64,
    /// Who proposed it.
    pub author: PersonId,
    /// The resolved rules.
    pub rules: Frozen,
}

impl Group {
    /// Puts a variant forward as the preset with its name, and returns the proposal's id.
    pub fn propose_preset(&self, author: PersonId, variant: &Variant) -> Result<i64, Error> {
        preset_key(variant.name())?;
        let rules = serde_json::to_string(&self.as_revision(variant.frozen())?)?;
        self.club.write(|db| {
            if count(db, "SELECT count(*) FROM proposals WHERE author = ?", [author])? >= MOST_EACH {
                return Err(Error::Limit(format!(
                    "You have {MOST_EACH} proposals waiting. Withdraw one first."
                )));
            }
            self.keep_plugins(db, variant)?;
            let sql = "INSERT INTO proposals (group_id, author, rules) VALUES (?, ?, ?)";
            run(db, sql, params![self.id, author, rules])?;
            Ok(db.last_insert_rowid())
        })
    }

    /// The proposals, oldest first.
    pub fn proposals(&self) -> Result<Vec<ProposedPreset>, Error> {
        let sql = "SELECT id, author, rules FROM proposals WHERE group_id = ? ORDER BY id";
        self.club.read(|db| {
            all(db, sql, [self.id], |row| {
                Ok(ProposedPreset { id: row.get(0)?, author: row.get(1)?, rules: json(row, 2)? })
            })
        })
    }

    /// The proposal with this id.
    pub fn proposal(&self, id: i64) -> Result<ProposedPreset, Error> {
        self.proposals()?.into_iter().find(|proposal| proposal.id == id).ok_or_else(|| no_such("proposal"))
    }

    /// Saves exactly what was proposed.
    pub fn approve_proposal(&self, id: i64) -> Result<Revision, Error> {
        self.club.write(|db| {
            let sql = "DELETE FROM proposals WHERE id = ? AND group_id = ? RETURNING rules";
            let rules = first(db, sql, [id, self.id], |row| json(row, 0))?;
            self.add_revision(db, rules.ok_or_else(|| no_such("proposal"))?)
        })
    }

    /// Turns a proposal down, or withdraws it.
    pub fn drop_proposal(&self, id: i64, caller: Caller) -> Result<(), Error> {
        if ![Caller::Host, Caller::Member(self.proposal(id)?.author)].contains(&caller) {
            return Err(Error::Forbidden("Only its author or the host can remove a proposal.".into()));
        }
        require_row(self.change("DELETE FROM proposals WHERE id = ?", [id])?, "proposal")
    }
}
