//! Playing a variant, to find what reading it cannot. For a plugin this is the conformance suite.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::listing::Listing;
use noughts_core::text::list;
use noughts_core::{Fault, Game, Mark, Move, MoveError, Pick, Rules, Tally, View};

use super::any_rules::AnyRules;
use super::loaded::Variant;
use crate::error::{Diagnostic, Error};

const MOST_GAMES: u64 = 200;
/// No new game starts once this many moves have been listed or described.
const EFFORT: usize = 150_000;
/// The time for all the games. Slow rules get fewer, or none.
const PATIENCE: Duration = Duration::from_millis(2600);
/// The time for trying the rules' own way of playing random games.
const PLAYOUT_PATIENCE: Duration = Duration::from_millis(200);
/// After a failure, this long goes into finding a shorter way to it.
const SHRINKING: Duration = Duration::from_millis(150);
/// And this long into finding the move that a plugin broke down on.
const FINDING_THE_MOVE: Duration = Duration::from_secs(1);
/// Moves whose names are read back, in each position inspected.
const SAMPLE: usize = 12;
const IMPURE: &str = "a used instance and a fresh one disagree; keep nothing between calls";

/// What a variant's random games showed.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckReport {
    /// How many were played. One that the clock cut short is not counted, so it can be 0.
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
    while report.games < MOST_GAMES && checker.effort < EFFORT {
        let mut game = variant.game(Mark::X)?;
        match checker.play(&mut game, usize::MAX) {
            Ok(Ending::Reached) => {}
            Ok(Ending::OutOfTime) => break,
            Err(fault) if fault.is_shortage() => return Err(fault.into()),
            Err(complaint) => return Err(checker.shortest_failure(complaint, game).into()),
        }
        report.games += 1;
        report.tally.count(game.status(), 1);
    }
    let started = Instant::now();
    let has_time = &mut || started.elapsed() < PLAYOUT_PATIENCE;
    variant.rules().playouts_in_time(variant.game(Mark::X)?.position(), 2, &mut checker.random, has_time)?;
    Ok(CheckReport { fuel: variant.fuel(), ..report })
}

/// How far a game got.
enum Ending {
    /// To its end, or to the most moves that it may have.
    Reached,
    OutOfTime,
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
        self.started.elapsed() < PATIENCE
    }

    fn play(&mut self, game: &mut Game<AnyRules>, most_moves: usize) -> Result<Ending, Fault> {
        let cap = most_moves.min(game.rules().move_cap() as usize);
        let is_listable = game.require_listable().is_ok();
        let mut fresh = self.fresh_game()?;
        self.compare(game, fresh.as_ref(), "start")?;
        loop {
            if !self.has_time() {
                return Ok(Ending::OutOfTime);
            }
            // Once the effort is spent, the game is only played to its end.
            let count = (is_listable && self.effort < EFFORT).then(|| game.moves().len());
            self.effort += 1 + count.unwrap_or(EFFORT) / if game.rules().lists_every_move() { 32 } else { 4 };
            // Where there are many moves, fewer positions are inspected, so that more games fit.
            let is_sampled = count.is_some_and(|count| self.random.usize(..=count.pow(2)) < 400);
            if is_sampled || game.status().turn().is_none() {
                self.inspect(game)?;
            }
            let Some(chosen) = game.random_move(&mut self.random).filter(|_| game.history().len() < cap)
            else {
                break;
            };
            game.play(chosen)?;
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
            && (fresh.view()? != game.view()? || fresh.history() != game.history())
        {
            return Err(self.complaint("view", IMPURE));
        }
        Ok(Ending::Reached)
    }

    fn inspect(&mut self, game: &Game<AnyRules>) -> Result<(), Fault> {
        let (view, moves) = (game.view()?, game.moves());
        let describe =
            |legal| self.has_time().then(|| game.rules().offer(game.position(), legal)).transpose();
        let listing = match moves.is_empty() {
            true => Listing::default(),
            false => Listing::of(game.rules(), game.position(), describe)?,
        };
        let offers = listing.offers;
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
        // Without every name, there is no telling what `parse` should refuse.
        if moves.is_empty() || listing.is_cut_short {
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
            if !self.has_time() {
                break;
            }
            let cause = match (game.parse(name), by_name.get(&name.to_lowercase())) {
                (Err(MoveError::Fault(fault)), _) => return Err(fault),
                (Ok(parsed), Some(&listed)) if parsed != listed => {
                    format!("`{name}` reads back as another move")
                }
                (Err(MoveError::Illegal(reason)), Some(_)) => {
                    format!("the listed move `{name}` is refused: {reason}")
                }
                (Ok(_), None) if game.rules().engine().is_none() && !self.names.contains(name) => {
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

    /// Nothing enforces that a plugin is pure, so each game is also played on unused instances.
    fn fresh_game(&self) -> Result<Option<Game<AnyRules>>, Fault> {
        if self.variant.plugins().is_empty() {
            return Ok(None);
        }
        self.variant.fresh_game().map(Some).map_err(|error| match error {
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
        let Some(fresh) = fresh else { return Ok(()) };
        let has_same_moves = || used.require_listable().is_err() || fresh.moves() == used.moves();
        if fresh.position() == used.position() && has_same_moves() {
            Ok(())
        } else {
            Err(self.complaint(call, IMPURE))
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
                complaint = found;
                game = shorter;
            }
        }
        let mut moves: Vec<&str> =
            game.history().iter().take(LONGEST_SHOWN).map(|played| &*played.name).collect();
        // A fault while a move is being played leaves that move out of the history.
        let is_fatal = |legal: &Move| game.rules().play(&mut game.position().clone(), *legal).is_err();
        let legal = if game.require_listable().is_ok() { game.moves() } else { Vec::new() };
        let searching = Instant::now();
        let mut tried = legal.iter().take(500).take_while(|_| searching.elapsed() < FINDING_THE_MOVE);
        let fatal = tried.find(|legal| is_fatal(legal)).and_then(|&legal| game.name(legal).ok());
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
