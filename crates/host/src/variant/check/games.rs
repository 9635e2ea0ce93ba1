//! Seeded random games, each played a second time on plugins that are fresh and are asked everything.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::{Fault, Game, Mark, Rules};

use super::mirrors::MirrorWatch;
use super::secrets::SecretsWatch;
use super::{CheckReport, USUAL_EFFORT, failure, is_before};
use crate::error::{Diagnostic, Error};
use crate::plugin::Trust;
use crate::variant::{AnyRules, Variant};

/// The time for trying the rules' own way of playing random games.
const PLAYOUT_PATIENCE: Duration = Duration::from_millis(200);
/// After a failure, this long goes into finding a shorter way to it.
const SHRINKING: Duration = Duration::from_millis(150);
const IMPURE: &str = "a used instance and a fresh one disagree; keep nothing between calls";
const MISDECLARED: &str = "it answers otherwise when it is asked about every move, so what it says that it depends on is too narrow";

/// When to stop.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) games: u64,
    /// In moves that are listed or described.
    pub(super) effort: usize,
    pub(super) deadline: Option<Instant>,
    pub(super) seed: u64,
}

pub(super) fn play_games(variant: &Variant, quota: Quota) -> Result<CheckReport, Error> {
    let mut checker = Checker {
        variant,
        quota,
        random: Rng::with_seed(quota.seed),
        names: BTreeSet::new(),
        effort: 0,
        tried: None,
        mirrors: MirrorWatch::default(),
        secrets: SecretsWatch::default(),
        started: Instant::now(),
    };
    let mut report = CheckReport::default();
    while report.games < quota.games && checker.effort < quota.effort {
        let mut game = variant.game(Mark::X)?;
        match checker.play(&mut game, usize::MAX) {
            Ok(Ending::Reached) => {}
            Ok(Ending::OutOfTime) => break,
            Err(fault) if fault.is_shortage() => return Err(fault.into()),
            Err(fault) => return Err(checker.shortest_failure(fault, game).into()),
        }
        report.games += 1;
        report.tally.count(game.status(), 1);
    }
    let started = Instant::now();
    // Each edge value of an option comes here too, so the time is short when the quota is.
    let patience = PLAYOUT_PATIENCE.min(checker.started.elapsed());
    let has_time = &mut || started.elapsed() < patience;
    variant.rules().playouts_in_time(variant.game(Mark::X)?.position(), 2, &mut checker.random, has_time)?;
    Ok(report)
}

/// How far a game got.
enum Ending {
    /// To its end, or to the most moves that it may have.
    Reached,
    OutOfTime,
}

pub(super) struct Checker<'a> {
    pub(super) variant: &'a Variant,
    quota: Quota,
    pub(super) random: Rng,
    /// Names that were legal somewhere, to try where they are not.
    pub(super) names: BTreeSet<String>,
    pub(super) effort: usize,
    /// The text that is being read or played, and so is not in the game's history yet.
    pub(super) tried: Option<String>,
    mirrors: MirrorWatch,
    secrets: SecretsWatch,
    started: Instant,
}

impl Checker<'_> {
    pub(super) fn has_time(&self) -> bool {
        is_before(self.quota.deadline)
    }

    pub(super) fn complaint(&self, call: &str, cause: &str) -> Fault {
        failure::complaint(self.variant, call, cause)
    }

    fn play(&mut self, game: &mut Game<AnyRules>, most_moves: usize) -> Result<Ending, Fault> {
        self.tried = None;
        let cap = most_moves.min(game.rules().move_cap() as usize);
        let is_listable = game.require_listable().is_ok();
        let mut fresh = self.fresh_game(Trust::Verified)?;
        self.compare(game, fresh.as_ref(), "start")?;
        loop {
            if !self.has_time() {
                return Ok(Ending::OutOfTime);
            }
            // Once the effort is spent, the game is only played to its end.
            let count = (is_listable && self.effort < self.quota.effort).then(|| game.moves().len());
            let moves_an_effort = if game.rules().lists_every_move() { 32 } else { 4 };
            self.effort = self.effort.saturating_add(1 + count.unwrap_or(USUAL_EFFORT) / moves_an_effort);
            // Where there are many moves, fewer positions are inspected, so that more games fit.
            let is_sampled = count.is_some_and(|count| self.random.usize(..=count.pow(2)) < 400);
            if is_sampled || game.status().turn().is_none() {
                self.inspect(game)?;
            }
            let Some(chosen) = game.random_move(&mut self.random).filter(|_| game.history().len() < cap)
            else {
                break;
            };
            self.tried = Some(game.name(chosen)?);
            if let Some(cause) = self.mirrors.watch(game, chosen)? {
                return Err(self.complaint("view", &cause));
            }
            if is_listable && let Some((call, cause)) = self.secrets.watch(game, chosen)? {
                return Err(self.complaint(call, cause));
            }
            game.play(chosen)?;
            self.tried = None;
            fresh.as_mut().map(|fresh| fresh.play(chosen)).transpose()?;
            self.compare(game, fresh.as_ref(), "play")?;
        }
        if game.rules().engine().is_none()
            && game.history().len() < most_moves
            && game.status().turn().is_some()
        {
            let advice = "a game must end; if it can go round, declare `can_repeat`, and keep counters out of the state";
            return Err(
                self.complaint("play", &format!("a random game had not ended after {cap} moves: {advice}"))
            );
        }
        if let Some(fresh) = fresh
            && (fresh.picture()? != game.picture()? || fresh.history() != game.history())
        {
            return Err(self.complaint("view", IMPURE));
        }
        Ok(Ending::Reached)
    }

    /// Nothing enforces that a plugin is pure, or that it declares all that it does. `None` with no plugins.
    fn fresh_game(&self, trust: Trust) -> Result<Option<Game<AnyRules>>, Fault> {
        if self.variant.plugins().is_empty() {
            return Ok(None);
        }
        self.variant.fresh_game(trust).map(Some).map_err(|error| match error {
            Error::Unavailable(cause) => Fault::shortage(cause),
            other => Fault::new(other.to_string()),
        })
    }

    fn compare(
        &self,
        used: &Game<AnyRules>,
        fresh: Option<&Game<AnyRules>>,
        call: &str,
    ) -> Result<(), Fault> {
        let Some(fresh) = fresh.filter(|fresh| !are_alike(used, fresh)) else { return Ok(()) };
        // A third game tells whether it is being fresh that matters, or being asked everything.
        let mut trusted = self.fresh_game(Trust::AsDeclared)?;
        for played in used.history() {
            trusted.as_mut().map(|trusted| trusted.play(played.made)).transpose()?;
        }
        let has_depends =
            self.variant.plugins().iter().any(|chosen| !chosen.plugin.code.has_first_interface());
        if fresh.rules().engine().is_some()
            && has_depends
            && trusted.is_some_and(|trusted| are_alike(used, &trusted))
        {
            return Err(self.complaint("configure", MISDECLARED));
        }
        Err(self.complaint(call, IMPURE))
    }

    fn shortest_failure(&mut self, mut fault: Fault, mut game: Game<AnyRules>) -> Diagnostic {
        let mut tried = self.tried.take();
        let started = Instant::now();
        while started.elapsed() < SHRINKING
            && self.started.elapsed() < 2 * SHRINKING
            && !game.history().is_empty()
        {
            let Ok(mut shorter) = self.variant.game(Mark::X) else { break };
            self.effort = 0;
            if let Err(found) = self.play(&mut shorter, game.history().len() - 1) {
                fault = found;
                game = shorter;
                tried = self.tried.take();
            }
        }
        let moves = Vec::from_iter(game.history().iter().map(|played| &*played.name));
        failure::diagnosis(self.variant, &fault, &moves, tried.as_deref())
    }
}

fn are_alike(one: &Game<AnyRules>, other: &Game<AnyRules>) -> bool {
    one.position() == other.position() && (one.require_listable().is_err() || one.moves() == other.moves())
}
