//! An event as it is shown, with people's present names. The routes and `event show --json` send these.

use std::collections::HashMap;

use noughts_tournament::{
    EntrantId, Format, Pairing, PairingId, PairingOutcome, PlayedGame, Standing, Status, TieBreak,
};
use serde::Serialize;

use super::storage::Loaded;
use super::{StoredTournament, TournamentId, now};
use crate::people::ERASED;
use crate::store::{all, first, json};
use crate::table::{State, computer_name};
use crate::{Error, People, PersonId, TableId};

/// How many of an arena's finished pairings are shown beside those in play.
const RECENT_IN_AN_ARENA: usize = 20;

/// Which pairings a report has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounds {
    /// Those of this round, and the rest of a knockout's bracket.
    Current,
    /// Every one.
    All,
}

/// An event.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Tournament"))]
#[expect(missing_docs, reason = "docs/event-routes.md describes each")]
pub struct TournamentReport {
    pub id: TournamentId,
    pub name: String,
    pub format: Format,
    pub status: Status,
    pub paused: bool,
    pub round: u32,
    pub rounds: Option<u32>,
    pub seconds_left: Option<u64>,
    pub games: u32,
    pub paper: bool,
    pub open: bool,
    pub rules: Vec<RulesReport>,
    pub revision: String,
    pub terms: Vec<String>,
    pub tie_breaks: Vec<TieBreakReport>,
    pub pairings: Vec<PairingReport>,
    pub earlier: Vec<PairingReport>,
    pub standings: Vec<StandingReport>,
    pub winners: Vec<String>,
    /// It is for whoever knows the server's address, and that the reader is the host, to fill in.
    pub projector: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TournamentRules"))]
pub struct RulesReport {
    pub name: String,
    reference: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TieBreak"))]
pub struct TieBreakReport {
    pub name: &'static str,
    pub explanation: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TournamentStanding"))]
pub struct StandingReport {
    pub name: String,
    person: Option<PersonId>,
    seed: usize,
    agreed: bool,
    #[serde(flatten)]
    pub score: Standing,
}

/// A pairing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Pairing"))]
#[expect(missing_docs, reason = "docs/event-routes.md describes each")]
pub struct PairingReport {
    pub id: PairingId,
    pub round: u32,
    pub board: u32,
    pub rules: String,
    pub players: Vec<String>,
    pub people: Vec<Option<PersonId>>,
    pub result: Option<PairingResult>,
    pub points: Option<Vec<f64>>,
    pub forfeit: bool,
    pub games: Vec<PlayedGame>,
    pub starts: Option<usize>,
    #[serde(flatten)]
    table: DueTable,
}

/// How a pairing ended, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = r#""1-0" | "0-1" | "draw" | "0-0" | "bye" | "unfinished" | "cancelled""#)
)]
pub struct PairingResult(pub &'static str);

impl PairingResult {
    fn of(pairing: &Pairing) -> Option<PairingResult> {
        Some(PairingResult(match pairing.outcome()? {
            PairingOutcome::FirstWon => "1-0",
            PairingOutcome::SecondWon => "0-1",
            PairingOutcome::Draw => "draw",
            PairingOutcome::BothLost => "0-0",
            PairingOutcome::Bye => "bye",
            PairingOutcome::Unfinished if pairing.second.is_none() => "bye",
            PairingOutcome::Unfinished => "unfinished",
            PairingOutcome::Cancelled => "cancelled",
        }))
    }
}

/// Where a pairing's game is being played, if it is.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DueTable {
    table: Option<TableId>,
    absent: Vec<usize>,
    idle_seconds: u32,
}

/// Where one person stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Progress"))]
pub struct ProgressReport {
    name: String,
    status: Status,
    rank: Option<usize>,
    of: usize,
    points: f64,
    table: Option<TableId>,
    text: String,
    next: String,
}

impl StoredTournament {
    /// The event as it stands.
    pub fn report(&self, rounds: Rounds) -> Result<TournamentReport, Error> {
        let loaded = self.group.club.read_latest(|db| self.load(db))?;
        let people = self.group.people()?;
        let points = loaded.tournament.points_by_pairing();
        Ok(Reporter { id: self.id, loaded, people, points, tables: self.tables_by_pairing()? }.report(rounds))
    }

    /// Where a person stands, and what they are to do next.
    pub fn progress(&self, person: PersonId) -> Result<ProgressReport, Error> {
        let Loaded { name, tournament, .. } = self.group.club.read_latest(|db| self.load(db))?;
        let progress = tournament.progress(person, now());
        let pairing = tournament.entrant_of(person).and_then(|entrant| tournament.open_pairing_of(entrant));
        let sql = "SELECT table_id FROM tournament_tables WHERE tournament = ? AND pairing = ?";
        let values = (self.id, pairing.map(|id| id as i64));
        Ok(ProgressReport {
            name,
            status: tournament.status(),
            rank: progress.standing.as_ref().map(|own| own.rank),
            of: progress.field,
            points: progress.standing.map_or(0.0, |own| own.points),
            table: self.group.club.read(|db| first(db, sql, values, |row| row.get(0)))?,
            text: progress.text,
            next: progress.next,
        })
    }

    fn tables_by_pairing(&self) -> Result<HashMap<PairingId, DueTable>, Error> {
        let sql = "SELECT id, state, max(0, unixepoch() - touched)
                   FROM tournament_tables CROSS JOIN tables ON id = table_id
                   WHERE tournament = ? AND pairing NOT NULL";
        let rows: Vec<(TableId, State, u32)> = self
            .group
            .club
            .read(|db| all(db, sql, [self.id], |row| Ok((row.get(0)?, json(row, 1)?, row.get(2)?))))?;
        let mut tables = HashMap::new();
        for (id, state, idle_seconds) in rows {
            let Some(link) = state.tournament() else { continue };
            let mut absent: Vec<usize> =
                state.absentees().into_iter().map(|player| link.in_pairing(player)).collect();
            absent.sort_unstable();
            tables.insert(link.pairing, DueTable { table: Some(id), absent, idle_seconds });
        }
        Ok(tables)
    }
}

struct Reporter {
    id: TournamentId,
    loaded: Loaded,
    people: People,
    /// By pairing.
    points: Vec<Option<[f64; 2]>>,
    tables: HashMap<PairingId, DueTable>,
}

impl Reporter {
    fn report(&self, rounds: Rounds) -> TournamentReport {
        let Loaded { name, rules, tournament, .. } = &self.loaded;
        let settings = tournament.settings();
        let (current, mut earlier) = self.current_and_earlier();
        if rounds == Rounds::Current && settings.format != Format::Knockout {
            earlier.clear();
        }
        let standings: Vec<_> =
            tournament.standings().into_iter().map(|score| self.standing(score)).collect();
        let numbered_rules = (1..).zip(rules.all()).map(|(number, rules)| RulesReport {
            name: rules.record.rules.name.clone(),
            reference: format!("tournaments/{}/{number}", self.id),
        });
        let tie_breaks = TieBreak::of(settings.format).iter();
        TournamentReport {
            id: self.id,
            name: name.clone(),
            format: settings.format,
            status: tournament.status(),
            paused: tournament.is_paused(),
            round: tournament.round(),
            rounds: tournament.rounds(),
            seconds_left: tournament.seconds_left(now()),
            games: settings.games_in_a_pairing(),
            paper: settings.is_on_paper(),
            open: tournament.is_open_to_entries(),
            rules: numbered_rules.collect(),
            revision: rules.revision(),
            terms: tournament.terms(),
            tie_breaks: tie_breaks
                .map(|each| TieBreakReport { name: each.name(), explanation: each.explanation() })
                .collect(),
            pairings: self.pairings(current),
            earlier: self.pairings(earlier),
            winners: tournament.winners().into_iter().map(|winner| self.name(winner)).collect(),
            standings,
            projector: None,
        }
    }

    fn current_and_earlier(&self) -> (Vec<PairingId>, Vec<PairingId>) {
        let tournament = &self.loaded.tournament;
        let pairings = tournament.pairings();
        let mut ids: Vec<PairingId> = (0..pairings.len()).collect();
        if tournament.settings().format != Format::Arena {
            return ids.into_iter().partition(|&id| pairings[id].round == tournament.round());
        }
        let open = ids.iter().filter(|&&id| pairings[id].is_open()).count();
        ids.sort_by_key(|&id| pairings[id].ending.map_or(u64::MAX, |ending| ending.time));
        let current = ids.split_off(ids.len().saturating_sub(open + RECENT_IN_AN_ARENA));
        (current, ids)
    }

    fn pairings(&self, ids: Vec<PairingId>) -> Vec<PairingReport> {
        let pairings = self.loaded.tournament.pairings();
        let mut reports: Vec<_> = ids.into_iter().map(|id| self.pairing(id, &pairings[id])).collect();
        reports.sort_by_key(|report| (report.round, report.board));
        reports
    }

    fn pairing(&self, id: PairingId, pairing: &Pairing) -> PairingReport {
        let Loaded { rules, tournament, .. } = &self.loaded;
        let due = pairing.due_game(tournament.settings());
        let rules = rules.of_game(pairing.round, due.is_some_and(|due| due.has_other_rules));
        PairingReport {
            id,
            round: pairing.round,
            board: pairing.board,
            rules: rules.record.rules.name.clone(),
            players: pairing.players().map(|player| self.name(player)).collect(),
            people: pairing.players().map(|player| tournament.entrants()[player].person).collect(),
            result: PairingResult::of(pairing),
            points: self.points[id].map(|points| points[..pairing.players().count()].to_vec()),
            forfeit: pairing.is_forfeit(),
            games: pairing.games.clone(),
            starts: due.map(|due| due.starter),
            table: due.and_then(|_| self.tables.get(&id)).cloned().unwrap_or_default(),
        }
    }

    fn standing(&self, score: Standing) -> StandingReport {
        let entrant = &self.loaded.tournament.entrants()[score.entrant];
        StandingReport {
            name: self.name(score.entrant),
            person: entrant.person,
            seed: score.entrant + 1,
            agreed: entrant.has_agreed,
            score,
        }
    }

    fn name(&self, id: EntrantId) -> String {
        let tournament = &self.loaded.tournament;
        let entrant = &tournament.entrants()[id];
        match (entrant.person, tournament.settings().computer) {
            (Some(person), _) => self.people.label(person),
            (None, Some(level)) if entrant.is_computer => computer_name(level),
            (None, _) => ERASED.into(),
        }
    }
}
