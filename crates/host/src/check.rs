//! Playing a variant, to find what reading it cannot. For a plugin this is the conformance suite.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::text::list;
use noughts_core::{Fault, Game, Mark, Move, MoveError, Pick, Rules, Tally, View, fingerprint};

use crate::error::{Diagnostic, Error};
use crate::{AnyRules, Variant};

const MOST_GAMES: u64 = 200;
/// No new game starts once this many moves have been listed or described.
const EFFORT: usize = 150_000;
/// A slow plugin gets fewer games.
const PATIENCE: Duration = Duration::from_secs(3);
/// After a failure, this long goes into finding a shorter way to it.
const SHRINKING: Duration = Duration::from_millis(150);
/// Moves whose names are read back, in each position inspected.
const SAMPLE: usize = 12;

/// What a variant's random games showed.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckReport {
    /// How many were played.
    pub games: u64,
    /// How they ended.
    pub tally: Tally,
    /// With plugins: the most fuel that one call used, and the limit.
    pub fuel: Option<(u64, u64)>,
}

/// Plays seeded random games. A failure comes with a short list of moves that reproduces it.
pub fn check(variant: &Variant) -> Result<CheckReport, Error> {
    let mut checker = Checker {
        variant,
        random: Rng::with_seed(0),
        names: BTreeSet::new(),
        effort: 0,
        started: Instant::now(),
    };
    let mut report = CheckReport::default();
    while report.games == 0 || (report.games < MOST_GAMES && checker.has_time()) {
        let mut game = variant.game(Mark::X)?;
        if let Err(complaint) = checker.play(&mut game, usize::MAX) {
            return Err(checker.shortest_failure(complaint, game).into());
        }
        report.games += 1;
        report.tally.count(game.status(), 1);
    }
    variant.rules().playouts(variant.game(Mark::X)?.position(), 2, &mut checker.random)?;
    Ok(CheckReport { fuel: variant.fuel(), ..report })
}

struct Checker<'a> {
    variant: &'a Variant,
    random: Rng,
    /// Names that were legal somewhere, to try where they are not.
    names: BTreeSet<String>,
    effort: usize,
    started: Instant,
}

impl Checker<'_> {
    fn has_time(&self) -> bool {
        self.effort < EFFORT && self.started.elapsed() < PATIENCE
    }

    fn play(&mut self, game: &mut Game<AnyRules>, most_moves: usize) -> Result<(), Fault> {
        let cap = most_moves.min(game.rules().move_cap() as usize);
        let mut seen = Vec::new();
        loop {
            let moves = game.moves();
            self.effort += 1 + moves.len() / if game.rules().lists_every_move() { 32 } else { 4 };
            // Where there are many moves, fewer positions are inspected, so that more games fit.
            if moves.is_empty() || (self.has_time() && self.random.usize(..moves.len().pow(2)) < 400) {
                self.inspect(game)?;
            }
            seen.push(fingerprint(&(game.position(), &moves)));
            match self.random.choice(moves) {
                // The grid engine cannot fail to end, so a very long game of it may be left unfinished.
                Some(_) if game.rules().grid().is_some() && self.started.elapsed() > PATIENCE => break,
                Some(chosen) if game.history().len() < cap => game.play(chosen)?,
                _ => break,
            }
        }
        if game.rules().grid().is_none()
            && game.history().len() < most_moves
            && game.status().turn().is_some()
        {
            let advice = "a game must end; if it can go round, declare `can_repeat`, and keep counters out of the state";
            return Err(
                self.complaint("play", &format!("a random game had not ended after {cap} moves: {advice}"))
            );
        }
        self.compare_with_fresh(game, &seen)
    }

    fn inspect(&mut self, game: &Game<AnyRules>) -> Result<(), Fault> {
        let (view, moves, offers) = (game.view()?, game.moves(), game.offers()?);
        self.effort += moves.len() + view.cells.len() / 4;
        let mut by_name: HashMap<String, Move> = HashMap::new();
        for (offer, &legal) in offers.iter().zip(&moves) {
            if by_name.insert(offer.name.to_lowercase(), legal).is_some() {
                return Err(
                    self.complaint("describe", &format!("two moves are both called `{}`", offer.name))
                );
            }
        }
        self.inspect_gestures(&view, &offers)?;
        if moves.is_empty() {
            return Ok(());
        }
        let legal = self.random.choose_multiple(offers.iter().map(|offer| offer.name.clone()), SAMPLE);
        let elsewhere = self.random.choose_multiple(self.names.iter().take(500).cloned(), SAMPLE / 3);
        for name in legal
            .iter()
            .map(String::as_str)
            .chain(elsewhere.iter().map(String::as_str))
            .chain(["", "zz99", "é?"])
        {
            let cause = match (game.parse(name), by_name.get(&name.to_lowercase())) {
                (Err(MoveError::Fault(fault)), _) => return Err(fault),
                (Ok(parsed), Some(&listed)) if parsed != listed => {
                    format!("`{name}` reads back as another move")
                }
                (Err(MoveError::Illegal(reason)), Some(_)) => {
                    format!("the listed move `{name}` is refused: {reason}")
                }
                (Ok(_), None) if game.rules().grid().is_none() && !self.names.contains(name) => {
                    format!("it accepts `{name}`, which names no move")
                }
                (Ok(parsed), None) if game.rules().lists_every_move() && !moves.contains(&parsed) => {
                    format!("it accepts the unlisted move `{name}`")
                }
                _ => continue,
            };
            return Err(self.complaint("parse", &cause));
        }
        self.names.extend(legal);
        Ok(())
    }

    fn inspect_gestures(&self, view: &View, offers: &[noughts_core::Offer]) -> Result<(), Fault> {
        let mut gestures: HashMap<&[Pick], &str> = HashMap::new();
        for offer in offers {
            let is_outside = |pick: &&Pick| matches!(pick, Pick::Cell(name) if view.locate(name).is_none());
            if let Some(Pick::Cell(name)) = offer.gestures.iter().flatten().find(is_outside) {
                return Err(self.complaint(
                    "describe",
                    &format!("`{}` picks the cell `{name}`, which is out of range", offer.name),
                ));
            }
            if offer.gestures.is_empty() {
                return Err(self.complaint(
                    "describe",
                    &format!("`{}` has no gesture, so nobody could click it", offer.name),
                ));
            }
            gestures.extend(offer.gestures.iter().map(|picks| (&picks[..], &*offer.name)));
        }
        for offer in offers {
            let beginnings =
                offer.gestures.iter().flat_map(|picks| (1..=picks.len()).map(|length| &picks[..length]));
            if let Some(other) =
                beginnings.filter_map(|picks| gestures.get(picks)).find(|other| **other != offer.name)
            {
                return Err(self.complaint(
                    "describe",
                    &format!("the clicks for `{}` would make `{other}` first", offer.name),
                ));
            }
        }
        Ok(())
    }

    /// Nothing enforces that a plugin is pure, so the game is played again on unused instances.
    fn compare_with_fresh(&self, used: &Game<AnyRules>, seen: &[u128]) -> Result<(), Fault> {
        if self.variant.plugins().is_empty() {
            return Ok(());
        }
        let mut fresh = self.variant.fresh_game().map_err(|error| Fault::new(error.to_string()))?;
        let differs = |call| {
            self.complaint(call, "a used instance and a fresh one disagree; keep nothing between calls")
        };
        for (index, &expected) in seen.iter().enumerate() {
            if fingerprint(&(fresh.position(), fresh.moves())) != expected {
                return Err(differs(if index == 0 { "start" } else { "play" }));
            }
            used.history().get(index).map(|played| fresh.play(played.made)).transpose()?;
        }
        if fresh.view()? == used.view()? && fresh.history() == used.history() {
            Ok(())
        } else {
            Err(differs("view"))
        }
    }

    fn complaint(&self, call: &str, cause: &str) -> Fault {
        match self.variant.plugins() {
            [] => Fault::new(format!("the rules failed in `{call}`: {cause}")),
            [only] => only.plugin.code.fault(call, cause),
            several => {
                let names = list(several.iter().map(|chosen| &chosen.plugin.about.name), "or");
                Fault::new(format!("the plugin {names} failed in `{call}`: {cause}"))
            }
        }
    }

    fn shortest_failure(&mut self, mut complaint: Fault, mut game: Game<AnyRules>) -> Diagnostic {
        const LONGEST_SHOWN: usize = 60;
        let started = Instant::now();
        while started.elapsed() < SHRINKING
            && self.started.elapsed() < 2 * SHRINKING
            && !game.history().is_empty()
        {
            let Ok(mut shorter) = self.variant.game(Mark::X) else { break };
            self.effort = 0;
            if let Err(found) = self.play(&mut shorter, game.history().len() - 1) {
                (complaint, game) = (found, shorter);
            }
        }
        let mut moves: Vec<&str> =
            game.history().iter().take(LONGEST_SHOWN).map(|played| &*played.name).collect();
        // A fault while a move is being played leaves that move out of the history.
        let is_fatal = |legal: &Move| game.rules().play(&mut game.position().clone(), *legal).is_err();
        let fatal = game
            .moves()
            .iter()
            .take(500)
            .find(|legal| is_fatal(legal))
            .and_then(|&legal| game.name(legal).ok());
        moves.extend(fatal.as_deref().filter(|_| game.history().len() <= LONGEST_SHOWN));
        let help = match game.history().len() {
            _ if moves.is_empty() => "it happens in the starting position; --trace shows the calls".into(),
            ..=LONGEST_SHOWN => {
                format!("to reproduce it, run `noughts referee` with --moves \"{}\"", moves.join(" "))
            }
            length => format!("it happens after {length} moves, which begin \"{}\"", moves.join(" ")),
        };
        Diagnostic::new(complaint.to_string(), help)
    }
}
