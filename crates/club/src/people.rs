//! Members: joining, being recognised, and being forgotten.

use std::collections::{BTreeMap, HashMap, HashSet};

use rusqlite::{Connection, params};
use serde::Serialize;

use crate::error::{no_such, require_row};
use crate::groups::{single_spaced, tidy_name};
use crate::secret::{self, PASS_LENGTH, SECRET_LENGTH};
use crate::store::{all, count, first, run};
use crate::{Club, Error, Group};

const MOST_PEOPLE: u32 = 5000;
/// What past games call a person who has been erased.
pub(crate) const ERASED: &str = "Someone";

/// A number that no other person has had.
pub type PersonId = i64;

/// Whoever holds a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    /// The group's host, who is not a player.
    Host,
    /// This member.
    Member(PersonId),
}

impl Caller {
    /// The member, unless this is the host.
    pub fn person(self) -> Option<PersonId> {
        match self {
            Caller::Host => None,
            Caller::Member(person) => Some(person),
        }
    }
}

/// A member of a group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Person {
    /// Who they are.
    pub id: PersonId,
    /// What they call themselves.
    pub name: String,
    /// Their name, numbered if someone else had it first.
    pub label: String,
}

/// A group's members.
pub struct People(BTreeMap<PersonId, Person>);

impl People {
    pub(crate) fn of(db: &Connection, group: i64) -> Result<People, Error> {
        let sql = "SELECT id, name FROM people WHERE group_id = ? ORDER BY name_order, id";
        let rows = all(db, sql, [group], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?;
        let (mut taken, mut numbers) = (HashSet::new(), HashMap::new());
        let labelled = |(id, name): (PersonId, String)| {
            let mut label = name.clone();
            while !taken.insert(label.to_lowercase()) {
                let number = numbers.entry(name.to_lowercase()).or_insert(1);
                *number += 1;
                label = format!("{name} ({number})");
            }
            (id, Person { id, name, label })
        };
        Ok(People(rows.into_iter().map(labelled).collect()))
    }

    /// Everyone, in the order of joining.
    pub fn iter(&self) -> impl Iterator<Item = &Person> {
        self.0.values()
    }

    /// The member with this id.
    pub fn get(&self, id: PersonId) -> Result<&Person, Error> {
        self.0.get(&id).ok_or_else(|| no_such("person"))
    }

    /// The member with this label, in any letter case.
    pub fn called(&self, label: &str) -> Option<&Person> {
        let wanted = single_spaced(label).to_lowercase();
        self.iter().find(|person| person.label.to_lowercase() == wanted)
    }

    pub(crate) fn label(&self, id: PersonId) -> String {
        self.0.get(&id).map_or(ERASED, |person| &person.label).into()
    }
}

/// A device that has been let in.
pub struct Admission {
    /// The group.
    pub group: Group,
    /// Who it acts for.
    pub person: PersonId,
    /// Its secret, which cannot be read back.
    pub secret: String,
}

/// What a code is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CodeKind {
    /// Joining as someone new.
    Join,
    /// That, if the host opens joining.
    Closed,
    /// Coming back as a member.
    Pass,
}

impl Club {
    /// What a join link, join code or pass is good for, and in which group, without using it.
    #[doc(hidden)]
    pub fn look_up_code(&self, code: &str) -> Result<Option<(Group, CodeKind)>, Error> {
        self.read(|db| {
            if let Some((group, _)) = find_pass(db, code)? {
                return Ok(Some((self.numbered(group), CodeKind::Pass)));
            }
            let kind = |is_open| if is_open { CodeKind::Join } else { CodeKind::Closed };
            Ok(find_door(db, code)?.map(|(group, is_open)| (self.numbered(group), kind(is_open))))
        })
    }

    /// Who holds this secret, and in which group.
    pub fn identify(&self, secret: &str) -> Result<Option<(Group, Caller)>, Error> {
        let sql = "SELECT group_id, id FROM secrets JOIN people ON id = person WHERE hash = ?1
                   UNION ALL SELECT id, NULL FROM groups WHERE host_hash = ?1";
        self.read(|db| {
            first(db, sql, [secret::hash(secret)], |row| {
                let person: Option<PersonId> = row.get(1)?;
                Ok((self.numbered(row.get(0)?), person.map_or(Caller::Host, Caller::Member)))
            })
        })
    }

    /// Lets in a new member by a join link or code, or a known one by a pass. `None` if `code` is neither.
    pub fn join(&self, code: &str, name: &str) -> Result<Option<Admission>, Error> {
        self.write(|db| {
            let door = find_door(db, code)?;
            // People type their pass wherever they find a box, and it must not become their name.
            let pass = find_pass(db, if door.is_some() { name } else { code })?;
            let (group, person) = match (pass, door) {
                (Some((group, person)), _) => {
                    run(db, "DELETE FROM passes WHERE person = ?", [person])?;
                    (group, person)
                }
                (None, Some((group, true))) => (group, add_person(db, group, name)?),
                (None, Some((_, false))) => {
                    return Err(Error::Forbidden("Joining is closed. Ask the host to open it.".into()));
                }
                (None, None) => return Ok(None),
            };
            Ok(Some(Admission { group: self.numbered(group), person, secret: add_secret(db, person)? }))
        })
    }
}

/// The group and the member whose pass this is.
fn find_pass(db: &Connection, code: &str) -> Result<Option<(i64, PersonId)>, Error> {
    let sql =
        "SELECT group_id, id FROM passes JOIN people ON id = person WHERE hash = ? AND expires > unixepoch()";
    first(db, sql, [secret::hash(code)], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// The group whose join link or code this is, and whether joining is open.
fn find_door(db: &Connection, code: &str) -> Result<Option<(i64, bool)>, Error> {
    let sql = "SELECT id, joining FROM groups WHERE ? IN (join_key, join_code)";
    first(db, sql, [secret::tidy(code)], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// Everyone sees a name, so it must not be something that lets them in.
pub(crate) fn require_no_code(db: &Connection, group: i64, name: &str) -> Result<(), Error> {
    let sql = "SELECT (SELECT count(*) FROM passes WHERE hash = ?1) + (SELECT count(*) FROM secrets WHERE hash = ?1)
                    + (SELECT count(*) FROM groups WHERE host_hash = ?1 OR id = ?3 AND ?2 IN (join_key, join_code))";
    if count(db, sql, params![secret::hash(name), secret::tidy(name), group])? > 0 {
        return Err(Error::Refused(
            "That is a code or a pass, and everyone sees a name. Type a name here.".into(),
        ));
    }
    Ok(())
}

pub(crate) fn add_person(db: &Connection, group: i64, name: &str) -> Result<PersonId, Error> {
    if count(db, "SELECT count(*) FROM people WHERE group_id = ?", [group])? >= MOST_PEOPLE {
        return Err(Error::Limit(format!("The group is full, at {MOST_PEOPLE} people. Ask the host.")));
    }
    require_no_code(db, group, name)?;
    let sql = "INSERT INTO people (group_id, name, name_order)
               SELECT ?1, ?2, coalesce(max(name_order), 0) FROM people WHERE group_id = ?1";
    run(db, sql, params![group, tidy_name(name, "A player")?])?;
    Ok(db.last_insert_rowid())
}

fn add_secret(db: &Connection, person: PersonId) -> Result<String, Error> {
    let secret = secret::random(SECRET_LENGTH)?;
    run(db, "INSERT INTO secrets VALUES (?, ?)", params![secret::hash(&secret), person])?;
    Ok(secret)
}

impl Group {
    /// The members.
    pub fn people(&self) -> Result<People, Error> {
        self.club.read(|db| People::of(db, self.id))
    }

    /// Renames a member, in past games too.
    pub fn rename(&self, person: PersonId, name: &str) -> Result<(), Error> {
        let name = tidy_name(name, "A player")?;
        self.change_person(person, |db| {
            require_no_code(db, self.id, &name)?;
            if People::of(db, self.id)?.get(person)?.name.to_lowercase() != name.to_lowercase() {
                // Whoever has the name already keeps it without a number.
                let sql = "UPDATE people SET name_order = (SELECT max(name_order) + 1 FROM people WHERE group_id = ?)
                           WHERE id = ?";
                run(db, sql, [self.id, person])?;
            }
            run(db, "UPDATE people SET name = ? WHERE id = ?", params![name, person]).map(drop)
        })
    }

    /// Lets in a new member on the host's word, even while joining is closed.
    #[doc(hidden)]
    pub fn add_member(&self, name: &str) -> Result<Admission, Error> {
        self.club.write(|db| {
            let person = add_person(db, self.id, name)?;
            Ok(Admission { group: self.clone(), person, secret: add_secret(db, person)? })
        })
    }

    /// Stops a member's pass working, and all their secrets but `kept`.
    #[doc(hidden)]
    pub fn drop_other_secrets(&self, person: PersonId, kept: &str) -> Result<(), Error> {
        self.change_person(person, |db| {
            run(
                db,
                "DELETE FROM secrets WHERE person = ? AND hash != ?",
                params![person, secret::hash(kept)],
            )?;
            run(db, "DELETE FROM passes WHERE person = ?", [person]).map(drop)
        })
    }

    /// A code that lets one more device act for a member. It works once, for a day.
    pub fn issue_pass(&self, person: PersonId) -> Result<String, Error> {
        let code = secret::random(PASS_LENGTH)?;
        let sql = "REPLACE INTO passes VALUES (?, ?, unixepoch('now', '+1 day'))";
        self.change_person(person, |db| run(db, sql, params![person, secret::hash(&code)]))?;
        Ok(secret::in_fours(&code))
    }

    /// A new secret for a member, in place of all their secrets and passes.
    pub fn replace_secret(&self, person: PersonId) -> Result<String, Error> {
        self.change_person(person, |db| {
            run(db, "DELETE FROM secrets WHERE person = ?", [person])?;
            run(db, "DELETE FROM passes WHERE person = ?", [person])?;
            add_secret(db, person)
        })
    }

    /// Erases a member, withdraws them from events and closes the tables that they sit at.
    /// Their opponents' results stand. The files are wiped as for [`erase`](Self::erase).
    pub fn erase_person(&self, person: PersonId) -> Result<(), Error> {
        self.club.erase(|db| {
            self.require_member(db, person)?;
            self.leave_every_tournament(db, person)?;
            self.leave_every_table(db, person)?;
            run(db, "DELETE FROM people WHERE id = ?", [person]).map(drop)
        })
    }

    fn change_person<T>(
        &self,
        person: PersonId,
        change: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.club.write(|db| {
            self.require_member(db, person)?;
            change(db)
        })
    }

    pub(crate) fn require_member(&self, db: &Connection, person: PersonId) -> Result<(), Error> {
        let found =
            count(db, "SELECT count(*) FROM people WHERE id = ? AND group_id = ?", [person, self.id])?;
        require_row(found as usize, "person")
    }
}
