//! Ranking the players. Nothing is stored for it, so a correction reaches every figure.

use std::cmp::Reverse;

use serde::Serialize;

use crate::tie_breaks::Encounter;
use crate::{EntrantId, Format, Pairing, PairingOutcome, Status, TieBreak, Tournament};

/// What an entrant is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "EntrantState"))]
#[serde(rename_all = "lowercase")]
pub enum Activity {
    /// They have a game due.
    Playing,
    /// They have none.
    Waiting,
    /// They have left.
    Withdrawn,
    /// They have lost in a knockout.
    Out,
}

/// One line of the table. It counts pairings, and not the games within them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TournamentScore"))]
pub struct Standing {
    /// Whose it is.
    #[serde(skip)]
    pub entrant: EntrantId,
    /// Counts from 1. Players whom nothing separates share it.
    pub rank: usize,
    /// One for a win, and a half for a draw.
    pub points: f64,
    /// Without byes.
    pub played: usize,
    /// Of those.
    pub won: usize,
    /// Of those.
    pub drawn: usize,
    /// Of those.
    pub lost: usize,
    /// The value of each of the format's [`TieBreak`]s.
    pub tie_breaks: Vec<f64>,
    /// What they are doing.
    pub state: Activity,
}

/// In half points.
pub(crate) const WIN: u32 = 2;
pub(crate) const DRAW: u32 = 1;
const LOSS: u32 = 0;

/// What each player of a pairing scores, where a bye is worth `bye`.
pub(crate) fn half_points(outcome: PairingOutcome, bye: u32) -> [u32; 2] {
    match outcome {
        PairingOutcome::FirstWon => [WIN, LOSS],
        PairingOutcome::SecondWon => [LOSS, WIN],
        PairingOutcome::Draw | PairingOutcome::Unfinished => [DRAW, DRAW],
        PairingOutcome::Bye => [bye, LOSS],
        PairingOutcome::BothLost | PairingOutcome::Cancelled => [LOSS, LOSS],
    }
}

impl Tournament {
    /// Everyone but the computer, best first. Those who share a rank are in the order of their seeds.
    pub fn standings(&self) -> Vec<Standing> {
        let encounters = self.encounters();
        let total = |own: &Vec<Encounter>| own.iter().map(|encounter| encounter.half_points).sum();
        let scores: Vec<u32> = encounters.iter().map(total).collect();
        let exits = self.exits();
        let states = self.states(&exits);

        let mut rows = Vec::new();
        for entrant in (0..self.entrants.len()).filter(|&id| !self.entrants[id].is_computer) {
            let own = &encounters[entrant];
            let tie_breaks = TieBreak::of(self.settings.format).iter();
            let quarters: Vec<u64> = tie_breaks.map(|each| each.quarters(entrant, own, &scores)).collect();
            let merit = match self.settings.format {
                Format::Knockout => exits[entrant].unwrap_or(u32::MAX),
                _ => scores[entrant],
            };
            let count = |half_points| {
                own.iter().filter(|each| each.opponent.is_some() && each.half_points == half_points).count()
            };
            let standing = Standing {
                entrant,
                rank: 0,
                points: f64::from(scores[entrant]) / 2.0,
                played: count(WIN) + count(DRAW) + count(LOSS),
                won: count(WIN),
                drawn: count(DRAW),
                lost: count(LOSS),
                tie_breaks: quarters.iter().map(|&quarters| quarters as f64 / 4.0).collect(),
                state: states[entrant],
            };
            rows.push((Reverse((merit, quarters)), standing));
        }
        ranked(rows)
    }

    /// Who has won, once the event is over, unless it ended before anything was decided.
    pub fn winners(&self) -> Vec<EntrantId> {
        let is_decided = |pairing: &Pairing| {
            pairing.second.is_some() && pairing.outcome() != Some(PairingOutcome::Cancelled)
        };
        if self.status != Status::Finished || !self.pairings.iter().any(is_decided) {
            return Vec::new();
        }
        let exits = self.exits();
        let has_won = |row: &&Standing| match self.settings.format {
            // Someone who leaves after winning the final goes out in a round that is never played.
            Format::Knockout => exits[row.entrant].is_none_or(|round| Some(round) > self.rounds()),
            _ => row.points > 0.0,
        };
        self.standings().iter().filter(|row| row.rank == 1).filter(has_won).map(|row| row.entrant).collect()
    }

    /// For each pairing that has ended, the points that each of its players has from it.
    pub fn points_by_pairing(&self) -> Vec<Option<[f64; 2]>> {
        let bye = self.half_points_for_a_bye();
        let points = |outcome| half_points(outcome, bye).map(|halves| f64::from(halves) / 2.0);
        self.pairings.iter().map(|pairing| pairing.outcome().map(points)).collect()
    }

    /// For each entrant, their pairings that count.
    fn encounters(&self) -> Vec<Vec<Encounter>> {
        let bye = self.half_points_for_a_bye();
        let mut encounters = vec![Vec::new(); self.entrants.len()];
        for pairing in &self.pairings {
            let Some(outcome) = pairing.outcome().filter(|&outcome| outcome != PairingOutcome::Cancelled)
            else {
                continue;
            };
            let opponents = [pairing.second, Some(pairing.first)];
            for ((player, opponent), half_points) in
                pairing.players().zip(opponents).zip(half_points(outcome, bye))
            {
                let is_with_computer = opponent.is_some_and(|opponent| self.entrants[opponent].is_computer);
                encounters[player].push(Encounter { opponent, is_with_computer, half_points });
            }
        }
        encounters
    }

    /// In a round robin, a bye is only a rest. But if it ends before everyone has had as many games,
    /// those who rested have lost a chance to score, and are given a draw for it.
    pub(crate) fn half_points_for_a_bye(&self) -> u32 {
        if self.settings.format != Format::RoundRobin {
            return WIN;
        }
        let mut games = vec![0; self.entrants.len()];
        let contested = self.pairings.iter().filter(|pairing| pairing.second.is_some());
        for pairing in contested.filter(|pairing| pairing.outcome() != Some(PairingOutcome::Cancelled)) {
            pairing.players().for_each(|player| games[player] += 1);
        }
        let is_uneven = games.iter().min() != games.iter().max();
        if self.status == Status::Finished && is_uneven { DRAW } else { LOSS }
    }

    /// For each entrant, the round in which they went out of a knockout.
    fn exits(&self) -> Vec<Option<u32>> {
        let mut exits = vec![None; self.entrants.len()];
        if self.settings.format != Format::Knockout {
            return exits;
        }
        for pairing in &self.pairings {
            let is_decided = pairing.outcome().is_some_and(|outcome| outcome != PairingOutcome::Cancelled);
            for player in pairing.players() {
                let has_lost = is_decided && pairing.winner() != Some(player);
                // Someone who wins and then leaves goes out in the next round.
                let by_leaving = (!self.entrants[player].is_in()).then_some(pairing.round + 1);
                exits[player] = if has_lost { Some(pairing.round) } else { by_leaving };
            }
        }
        exits
    }

    fn states(&self, exits: &[Option<u32>]) -> Vec<Activity> {
        let mut states = Vec::new();
        for (entrant, exit) in self.entrants.iter().zip(exits) {
            states.push(match exit {
                _ if !entrant.is_in() => Activity::Withdrawn,
                Some(_) => Activity::Out,
                None => Activity::Waiting,
            });
        }
        for player in self.open_pairings().flat_map(|pairing| pairing.players()) {
            states[player] = Activity::Playing;
        }
        states
    }
}

/// Sorts rows by their keys, and gives those with equal keys one rank.
fn ranked<Key: Ord>(mut rows: Vec<(Key, Standing)>) -> Vec<Standing> {
    rows.sort_by(|(one, _), (other, _)| one.cmp(other));
    let mut standings = Vec::new();
    for level in rows.chunk_by(|(one, _), (other, _)| one == other) {
        let rank = standings.len() + 1;
        standings.extend(level.iter().map(|(_, standing)| Standing { rank, ..standing.clone() }));
    }
    standings
}
