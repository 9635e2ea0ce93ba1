//! What the host and the players can do to an event, and who may do which.

use std::collections::{HashMap, HashSet};

use noughts_host::Library;
use noughts_tournament::{GameResult, PairingId, PlayedGame, Presence, Tournament};
use rusqlite::{Connection, params};
use serde::Deserialize;

use super::{StoredTournament, now};
use crate::groups::single_spaced;
use crate::people::add_person;
use crate::secret::{self, SECRET_LENGTH};
use crate::store::{count, run};
use crate::{Caller, Error, Group, People, PersonId};

/// People whom the host enters, best seed first.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Newcomers {
    /// Members.
    pub people: Option<Vec<PersonId>>,
    /// Each is the member with that label, or else becomes one.
    pub names: Option<Vec<String>>,
}

/// A way of putting the players in order.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Seeding {
    /// By their rating at the first round's family of games. Those with none come last.
    Rating,
    /// By lot.
    Random,
}

/// What can be done to an event.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "docs/event-routes.md describes each")]
pub enum TournamentAction {
    Enter {
        revision: String,
    },
    Withdraw {
        person: PersonId,
    },
    Add(Newcomers),
    Seed {
        #[cfg_attr(feature = "typescript", ts(optional))]
        order: Option<Vec<PersonId>>,
        #[cfg_attr(feature = "typescript", ts(optional))]
        by: Option<Seeding>,
    },
    Start,
    Pause,
    Resume,
    Finish,
    Result {
        pairing: PairingId,
        game: usize,
        result: GameResult,
    },
    Forfeit {
        pairing: PairingId,
        absent: Vec<usize>,
    },
    Correct {
        pairing: PairingId,
        // Without this a result that was left out would be read as null, and clear the pairing.
        #[serde(deserialize_with = "Option::deserialize")]
        result: Option<GameResult>,
    },
    ReplaceProjectorLink,
}

impl TournamentAction {
    /// The pairing that it rules on, if it does.
    pub fn pairing(&self) -> Option<PairingId> {
        match *self {
            Self::Result { pairing, .. } | Self::Forfeit { pairing, .. } | Self::Correct { pairing, .. } => {
                Some(pairing)
            }
            _ => None,
        }
    }
}

impl Newcomers {
    /// Their ids, once each new name has been made a member.
    pub(super) fn as_members(&self, db: &Connection, group: &Group) -> Result<Vec<PersonId>, Error> {
        let members = People::of(db, group.id)?;
        let mut ids = Vec::new();
        for &id in self.people.iter().flatten() {
            ids.push(members.get(id)?.id);
        }
        let by_label: HashMap<String, PersonId> =
            members.iter().map(|person| (person.label.to_lowercase(), person.id)).collect();
        let mut seen = HashSet::new();
        for name in
            self.names.iter().flatten().map(|name| single_spaced(name)).filter(|name| !name.is_empty())
        {
            let label = name.to_lowercase();
            ids.push(by_label.get(&label).map_or_else(|| add_person(db, group.id, &name), |&id| Ok(id))?);
            if !seen.insert(label) {
                let remedy = "If they are two people, add an initial to one.";
                return Err(Error::Refused(format!("{name} is listed twice. {remedy}")));
            }
        }
        Ok(ids)
    }
}

impl StoredTournament {
    /// Carries out an action, with all that follows from it. `library` says which games are of one family.
    pub fn act(&self, caller: Caller, action: TournamentAction, library: &Library) -> Result<(), Error> {
        require_entitled(caller, &action)?;
        // Ratings take long to work out, so the order is settled before anyone is kept waiting.
        let seeds = match &action {
            TournamentAction::Seed { order, by } => self.seeds(order.as_deref(), *by, library)?,
            _ => Vec::new(),
        };
        self.group.club.write(|db| {
            let revision = self.load(db)?.rules.revision();
            let context = ActionContext { db, event: self, caller, revision, seeds };
            self.change(db, |tournament| context.apply(action, tournament)).map(drop)
        })
    }

    fn seeds(
        &self,
        order: Option<&[PersonId]>,
        by: Option<Seeding>,
        library: &Library,
    ) -> Result<Vec<PersonId>, Error> {
        let tournament = self.state()?;
        let people = tournament.entrants().iter().filter_map(|entrant| entrant.person);
        match (order, by) {
            (Some(order), None) => Ok(order.to_vec()),
            (None, Some(Seeding::Rating)) => {
                let best_first = self.group.best_at(&self.rules(1)?, library)?;
                Ok(best_first.into_iter().filter(|&person| tournament.entrant_of(person).is_some()).collect())
            }
            (None, Some(Seeding::Random)) => {
                let lots = people.map(|person| Ok((secret::random(SECRET_LENGTH)?, person)));
                let mut lots = lots.collect::<Result<Vec<_>, Error>>()?;
                lots.sort();
                Ok(lots.into_iter().map(|(_, person)| person).collect())
            }
            _ => Err(Error::Refused("Give either an order of players, or a way to seed them.".into())),
        }
    }
}

fn require_entitled(caller: Caller, action: &TournamentAction) -> Result<(), Error> {
    match (caller, action) {
        (Caller::Host, _) | (_, TournamentAction::Enter { .. }) => Ok(()),
        (Caller::Member(own), TournamentAction::Withdraw { person }) if own == *person => Ok(()),
        _ => Err(Error::Forbidden("Only the host can do that.".into())),
    }
}

/// What an action needs besides the event itself.
struct ActionContext<'a> {
    db: &'a Connection,
    event: &'a StoredTournament,
    caller: Caller,
    revision: String,
    seeds: Vec<PersonId>,
}

impl ActionContext<'_> {
    fn apply(&self, action: TournamentAction, tournament: &mut Tournament) -> Result<(), Error> {
        let now = now();
        match action {
            TournamentAction::Enter { revision } => {
                tournament.enter(self.agreeing_member(&revision)?, now)?
            }
            TournamentAction::Withdraw { person } if self.caller == Caller::Host => {
                tournament.withdraw(person, Presence::Removed, now)?;
            }
            TournamentAction::Withdraw { person } => {
                self.require_no_game_under_way(tournament, person)?;
                tournament.withdraw(person, Presence::Withdrawn, now)?;
            }
            TournamentAction::Add(newcomers) => {
                tournament.add(&newcomers.as_members(self.db, &self.event.group)?, now)?
            }
            TournamentAction::Seed { .. } => tournament.seed(&self.seeds)?,
            TournamentAction::Start => tournament.start(now)?,
            TournamentAction::Pause => tournament.pause(now)?,
            TournamentAction::Resume => tournament.resume(now)?,
            TournamentAction::Finish => tournament.finish(now)?,
            TournamentAction::Result { pairing, game, result } => {
                tournament.record(pairing, game, PlayedGame { result, game: None }, now)?;
            }
            TournamentAction::Forfeit { pairing, absent } => {
                tournament.forfeit(pairing, [0, 1].map(|player| absent.contains(&player)), now)?;
            }
            TournamentAction::Correct { pairing, result } => self.correct(tournament, pairing, result)?,
            TournamentAction::ReplaceProjectorLink => {
                let sql = "UPDATE tournaments SET projector_key = ? WHERE id = ?";
                run(self.db, sql, params![secret::random(SECRET_LENGTH)?, self.event.id])?;
            }
        }
        Ok(())
    }

    /// Games that the host has overruled, or has had played again, count for nobody's rating.
    fn correct(
        &self,
        tournament: &mut Tournament,
        id: PairingId,
        result: Option<GameResult>,
    ) -> Result<(), Error> {
        let games = tournament.pairings().get(id).map(|pairing| pairing.games.clone()).unwrap_or_default();
        let was_overruled = tournament.is_overruled(id);
        match result {
            Some(result) => tournament.correct(id, result, now())?,
            None => tournament.replay(id)?,
        }
        let is_void = result.is_none() || tournament.is_overruled(id);
        if is_void != was_overruled {
            for game in games.iter().filter_map(|played| played.game) {
                run(self.db, "UPDATE games SET void = ? WHERE id = ?", params![is_void, game])?;
            }
        }
        Ok(())
    }

    /// A forfeit is not rated, so it must be no way out of a game that is going badly.
    fn require_no_game_under_way(&self, tournament: &Tournament, person: PersonId) -> Result<(), Error> {
        let pairing = tournament.entrant_of(person).and_then(|entrant| tournament.open_pairing_of(entrant));
        // A game starts at step 1, and each move adds one.
        let sql = "SELECT count(*) FROM tournament_tables CROSS JOIN tables ON id = table_id
                   WHERE tournament = ? AND pairing = ? AND state ->> 'step' > 2";
        if count(self.db, sql, params![self.event.id, pairing.map(|id| id as i64)])? > 0 {
            return Err(Error::Refused("Your game is on. Finish it or resign, and then withdraw.".into()));
        }
        Ok(())
    }

    fn agreeing_member(&self, revision: &str) -> Result<PersonId, Error> {
        let Some(person) = self.caller.person() else {
            return Err(Error::Refused("The host's link is not a player. Join the group to play.".into()));
        };
        self.event.group.require_member(self.db, person)?;
        if revision == self.revision { Ok(person) } else { Err(Error::Stale) }
    }
}
