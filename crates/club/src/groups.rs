//! Groups, and the keys to their doors.

use noughts_core::text::{clean, excerpt, list};
use noughts_host::plain_name;
use rusqlite::params;
use unicode_width::UnicodeWidthChar;

use crate::error::no_such;
use crate::secret::{self, JOIN_CODE_LENGTH, SECRET_LENGTH};
use crate::store::{all, first, run};
use crate::{Club, Error};

/// The group that is meant when none is named.
pub const DEFAULT_GROUP: &str = "default";
/// The most characters in the name of a group, a person or a preset.
pub const LONGEST_NAME: usize = 60;

/// One group's part of the [`Club`]. Nothing reached through it belongs to another group.
#[derive(Clone)]
pub struct Group {
    pub(crate) club: Club,
    pub(crate) id: i64,
}

/// A group's settings.
#[derive(Clone, Debug)]
pub struct GroupInfo {
    /// What it is called.
    pub name: String,
    /// The key in the join link.
    pub join_key: String,
    /// The code to type in place of the link.
    pub join_code: String,
    /// Whether new people may join.
    pub joining: bool,
    /// Whether a host's secret has been issued.
    pub has_host: bool,
}

/// Plain text on one line, with single spaces.
pub(crate) fn single_spaced(name: &str) -> String {
    clean(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name as it is stored. `what` says whose it is.
pub(crate) fn tidy_name(name: &str, what: &str) -> Result<String, Error> {
    let name = single_spaced(name);
    match name.chars().count() {
        _ if !name.chars().any(is_visible) => Err(Error::Refused(format!("{what} needs a name."))),
        ..=LONGEST_NAME => Ok(name),
        _ => Err(Error::Refused(format!("{what} needs a name of at most {LONGEST_NAME} letters."))),
    }
}

fn is_visible(letter: char) -> bool {
    /// These take up room, and draw nothing in it.
    const BLANKS: [char; 3] = [' ', '\u{115f}', '\u{2800}'];
    letter.width().is_some_and(|width| width > 0) && !BLANKS.contains(&letter)
}

/// What a group or a preset is looked up by.
pub(crate) fn key_of(name: &str, what: &str) -> Result<String, Error> {
    Some(plain_name(&tidy_name(name, what)?))
        .filter(|key| !key.is_empty())
        .ok_or_else(|| Error::Refused(format!("{what} needs a name with a letter or a digit in it.")))
}

impl Club {
    /// Every group, oldest first.
    pub fn groups(&self) -> Result<Vec<Group>, Error> {
        self.read(|db| all(db, "SELECT id FROM groups ORDER BY id", [], |row| Ok(self.numbered(row.get(0)?))))
    }

    /// The group with this name.
    pub fn group(&self, name: &str) -> Result<Group, Error> {
        let sql = "SELECT id FROM groups WHERE key = ?";
        if let Some(id) = self.read(|db| first(db, sql, [plain_name(name)], |row| row.get(0)))? {
            return Ok(self.numbered(id));
        }
        let names = self.read(|db| all(db, "SELECT name FROM groups", [], |row| row.get::<_, String>(0)))?;
        let remedy = if names.is_empty() {
            "`noughts serve` or `noughts preset save` starts one".into()
        } else {
            format!("pass --group with {}", list(names, "or"))
        };
        Err(Error::NotFound(format!("there is no group called `{}`; {remedy}", excerpt(name))))
    }

    /// The group with this name, which is founded if there is none.
    pub fn found_group(&self, name: &str) -> Result<Group, Error> {
        let (key, tidy) = (key_of(name, "A group")?, tidy_name(name, "A group")?);
        let values = [key, tidy, secret::random(SECRET_LENGTH)?, secret::random(JOIN_CODE_LENGTH)?];
        let sql = "INSERT INTO groups (key, name, join_key, join_code) VALUES (?, ?, ?, ?)
                   ON CONFLICT (key) DO NOTHING";
        self.write(|db| run(db, sql, values))?;
        self.group(name)
    }

    pub(crate) fn numbered(&self, id: i64) -> Group {
        Group { club: self.clone(), id }
    }
}

impl Group {
    /// A number that no other group has had.
    pub fn id(&self) -> i64 {
        self.id
    }

    /// The group's settings.
    pub fn info(&self) -> Result<GroupInfo, Error> {
        let sql = "SELECT name, join_key, join_code, joining, host_hash NOT NULL FROM groups WHERE id = ?";
        let read = |row: &rusqlite::Row<'_>| {
            Ok(GroupInfo {
                name: row.get(0)?,
                join_key: row.get(1)?,
                join_code: secret::in_fours(&row.get::<_, String>(2)?),
                joining: row.get(3)?,
                has_host: row.get(4)?,
            })
        };
        self.club.read(|db| first(db, sql, [self.id], read))?.ok_or_else(|| no_such("group"))
    }

    /// Opens or closes joining. Members stay either way.
    pub fn set_joining(&self, open: bool) -> Result<(), Error> {
        self.change("UPDATE groups SET joining = ? WHERE id = ?", params![open, self.id]).map(drop)
    }

    /// Replaces the join link and the join code.
    pub fn replace_join_code(&self) -> Result<(), Error> {
        let (key, code) = (secret::random(SECRET_LENGTH)?, secret::random(JOIN_CODE_LENGTH)?);
        self.change("UPDATE groups SET join_key = ?, join_code = ? WHERE id = ?", params![key, code, self.id])
            .map(drop)
    }

    /// Issues the host's secret, in place of any other. It cannot be read back.
    pub fn replace_host_secret(&self) -> Result<String, Error> {
        let secret = secret::random(SECRET_LENGTH)?;
        self.change("UPDATE groups SET host_hash = ? WHERE id = ?", params![secret::hash(&secret), self.id])?;
        Ok(secret)
    }

    /// Erases the group and all that it has. While another program is reading the database, it
    /// stays in the files, until the database is next opened after that.
    pub fn erase(&self) -> Result<(), Error> {
        self.club.erase(|db| {
            // Games go first, or each result would be rewritten as its player went.
            run(db, "DELETE FROM games WHERE group_id = ?", [self.id])?;
            run(db, "DELETE FROM groups WHERE id = ?", [self.id]).map(drop)
        })
    }

    /// Runs one statement, and returns how many rows it changed.
    pub(crate) fn change(&self, sql: &str, params: impl rusqlite::Params) -> Result<usize, Error> {
        self.club.write(|db| run(db, sql, params))
    }
}
