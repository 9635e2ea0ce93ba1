//! Presets that members have put forward, and what the host decided.

use noughts_core::text::clean;
use noughts_host::{Frozen, Variant};
use rusqlite::types::{FromSql, FromSqlResult, ValueRef};
use rusqlite::{Connection, Row, params};
use serde::Serialize;

use crate::error::no_such;
use crate::presets::{newest, preset_key};
use crate::store::{all, count, first, json, run};
use crate::{Caller, Error, Group, PersonId, Revision};

/// How many of one member's proposals may be waiting.
const MOST_EACH: u32 = 10;
/// How many of one member's are kept once they are decided.
const MOST_DECIDED_EACH: u32 = 20;
const LONGEST_NOTE: usize = 500;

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

/// What has become of a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the words explain themselves")]
pub enum ProposalStatus {
    Waiting,
    Approved,
    TurnedDown,
    SentBack,
    Withdrawn,
}

impl ProposalStatus {
    fn word(self) -> &'static str {
        match self {
            ProposalStatus::Waiting => "waiting",
            ProposalStatus::Approved => "approved",
            ProposalStatus::TurnedDown => "turned-down",
            ProposalStatus::SentBack => "sent-back",
            ProposalStatus::Withdrawn => "withdrawn",
        }
    }
}

impl FromSql for ProposalStatus {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<ProposalStatus> {
        // The schema allows no other word.
        Ok(match value.as_str()? {
            "waiting" => ProposalStatus::Waiting,
            "approved" => ProposalStatus::Approved,
            "turned-down" => ProposalStatus::TurnedDown,
            "sent-back" => ProposalStatus::SentBack,
            _ => ProposalStatus::Withdrawn,
        })
    }
}

/// A proposal, waiting or decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProposalRecord {
    /// What was proposed.
    pub proposed: ProposedPreset,
    /// The preset that it changes, as it was when this was proposed.
    pub ancestor: Option<Frozen>,
    /// What has become of it.
    pub status: ProposalStatus,
    /// What the host said on sending it back.
    pub note: String,
}

const COLUMNS: &str = "id, author, rules, coalesce(ancestor, 'null'), status, note";

fn read_record(row: &Row<'_>) -> rusqlite::Result<ProposalRecord> {
    let proposed = ProposedPreset { id: row.get(0)?, author: row.get(1)?, rules: json(row, 2)? };
    Ok(ProposalRecord { proposed, ancestor: json(row, 3)?, status: row.get(4)?, note: row.get(5)? })
}

impl Group {
    /// Puts a variant forward as the preset with its name, and returns the proposal's id.
    pub fn propose_preset(&self, author: PersonId, variant: &Variant) -> Result<i64, Error> {
        self.propose_over(author, variant, None)
    }

    /// As [`propose_preset`](Self::propose_preset), with a `base` as for [`save_over`](Self::save_over).
    #[doc(hidden)]
    pub fn propose_over(
        &self,
        author: PersonId,
        variant: &Variant,
        base: Option<&str>,
    ) -> Result<i64, Error> {
        preset_key(variant.name())?;
        let rules = serde_json::to_string(&self.as_revision(variant.frozen())?)?;
        self.club.write(|db| {
            let sql = "SELECT count(*) FROM proposals WHERE author = ? AND status = 'waiting'";
            if count(db, sql, [author])? >= MOST_EACH {
                return Err(Error::Limit(format!(
                    "You have {MOST_EACH} proposals waiting. Withdraw one first."
                )));
            }
            self.require_base(db, variant.name(), base)?;
            self.keep_plugins(db, variant)?;
            let ancestor = newest(db, self.id, variant.name())?;
            let ancestor = ancestor.map(|revision| serde_json::to_string(&revision.rules)).transpose()?;
            let sql = "INSERT INTO proposals (group_id, author, rules, ancestor) VALUES (?, ?, ?, ?)";
            run(db, sql, params![self.id, author, rules, ancestor])?;
            Ok(db.last_insert_rowid())
        })
    }

    /// The proposals that are waiting, oldest first.
    pub fn proposals(&self) -> Result<Vec<ProposedPreset>, Error> {
        let sql =
            format!("SELECT {COLUMNS} FROM proposals WHERE group_id = ? AND status = 'waiting' ORDER BY id");
        self.club.read(|db| all(db, &sql, [self.id], |row| Ok(read_record(row)?.proposed)))
    }

    /// The waiting proposal with this id.
    pub fn proposal(&self, id: i64) -> Result<ProposedPreset, Error> {
        self.proposals()?.into_iter().find(|proposal| proposal.id == id).ok_or_else(|| no_such("proposal"))
    }

    /// The proposal with this id, waiting or decided.
    #[doc(hidden)]
    pub fn proposal_record(&self, id: i64) -> Result<ProposalRecord, Error> {
        let sql = format!("SELECT {COLUMNS} FROM proposals WHERE id = ? AND group_id = ?");
        self.club.read(|db| first(db, &sql, [id, self.id], read_record))?.ok_or_else(|| no_such("proposal"))
    }

    /// A member's proposals that the host has decided, and they have not read.
    #[doc(hidden)]
    pub fn unread_decisions(&self, author: PersonId) -> Result<Vec<ProposalRecord>, Error> {
        let sql = format!("SELECT {COLUMNS} FROM proposals WHERE author = ? AND is_unread ORDER BY id");
        self.club.read(|db| all(db, &sql, [author], read_record))
    }

    /// Notes that a member knows what became of a proposal of theirs.
    #[doc(hidden)]
    pub fn mark_decision_read(&self, id: i64, author: PersonId) -> Result<(), Error> {
        self.change("UPDATE proposals SET is_unread = 0 WHERE id = ? AND author = ?", [id, author]).map(drop)
    }

    /// Saves exactly what was proposed.
    pub fn approve_proposal(&self, id: i64) -> Result<Revision, Error> {
        self.club.write(|db| {
            let rules = self.decide(db, id, ProposalStatus::Approved, "")?;
            self.add_revision(db, rules)
        })
    }

    /// Approves a proposal by saving `merged`, with a `base` as for [`save_over`](Self::save_over).
    #[doc(hidden)]
    pub fn approve_merged(&self, id: i64, merged: &Variant, base: &str) -> Result<Revision, Error> {
        self.club.write(|db| {
            self.decide(db, id, ProposalStatus::Approved, "")?;
            self.require_base(db, merged.name(), Some(base))?;
            self.keep_plugins(db, merged)?;
            self.add_revision(db, merged.frozen().clone())
        })
    }

    /// Returns a proposal to its author, to change.
    #[doc(hidden)]
    pub fn send_back(&self, id: i64, note: &str) -> Result<(), Error> {
        if note.chars().count() > LONGEST_NOTE {
            return Err(Error::Refused(format!("Keep the note to {LONGEST_NOTE} letters.")));
        }
        self.club.write(|db| self.decide(db, id, ProposalStatus::SentBack, &clean(note.trim())).map(drop))
    }

    /// Turns a proposal down, or withdraws it.
    pub fn drop_proposal(&self, id: i64, caller: Caller) -> Result<(), Error> {
        let author = self.proposal(id)?.author;
        let status = match caller {
            Caller::Host => ProposalStatus::TurnedDown,
            Caller::Member(person) if person == author => ProposalStatus::Withdrawn,
            Caller::Member(_) => {
                return Err(Error::Forbidden("Only its author or the host can remove a proposal.".into()));
            }
        };
        self.club.write(|db| self.decide(db, id, status, "").map(drop))
    }

    /// Ends a proposal's wait, and returns its rules.
    fn decide(&self, db: &Connection, id: i64, status: ProposalStatus, note: &str) -> Result<Frozen, Error> {
        let sql = "UPDATE proposals SET status = ?, note = ?, is_unread = ?
                   WHERE id = ? AND group_id = ? AND status = 'waiting' RETURNING author, rules";
        let values = params![status.word(), note, status != ProposalStatus::Withdrawn, id, self.id];
        let decided = first(db, sql, values, |row| Ok((row.get::<_, PersonId>(0)?, json(row, 1)?)))?;
        let (author, rules) = decided.ok_or_else(|| no_such("proposal"))?;
        let sql = "DELETE FROM proposals WHERE id IN (
                       SELECT id FROM proposals WHERE author = ? AND status != 'waiting'
                       ORDER BY id = ? DESC, is_unread DESC, id DESC LIMIT -1 OFFSET ?)";
        run(db, sql, params![author, id, MOST_DECIDED_EACH])?;
        Ok(rules)
    }
}
