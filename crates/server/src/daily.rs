//! A group's puzzle of the day. It follows from the date and the group's games, so nothing is stored.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

use noughts_club::{Error, GameFilter};
use noughts_core::{Fault, Game, fingerprint};
use noughts_host::{AnyRules, Sitting};
use noughts_search::Budget;
use noughts_search::puzzles::{self, Order, Puzzle};
use tokio::sync::OnceCell;

use crate::refusal::{Refusal, Reply};
use crate::study::Subject;
use crate::threads::lock;
use crate::visitor::Visitor;

/// Of so many of the newest games, so many are searched.
const RECENT_GAMES: u32 = 200;
const GAMES_SEARCHED: usize = 12;
const TIMES_USUAL: u32 = 4;
/// The share of the time for the group's own games.
const OWN_GAMES_SHARE: f64 = 0.75;
/// For a group whose games hold no puzzle.
const USUAL_RULES: &str = "games/classic";
/// A win in one turn is taken only if no game has a deeper one.
const WANTED_DEPTH: u32 = 2;

#[derive(Clone)]
pub(crate) struct Daily {
    pub(crate) subject: Subject,
    pub(crate) puzzle: Puzzle,
    /// What the player to move is called.
    pub(crate) side: String,
}

/// Filled by the first to ask, while the rest wait.
type Slot = Arc<OnceCell<Daily>>;

struct Kept {
    date: String,
    /// Of the standings, which rises with each game.
    version: i64,
    slot: Slot,
}

/// By the id of the group.
#[derive(Default)]
pub(crate) struct DailyPuzzles(Mutex<HashMap<i64, Kept>>);

impl DailyPuzzles {
    /// A puzzle from a game stands all day. Any other gives way as soon as a game has one.
    fn slot(&self, group: i64, date: &str, version: i64) -> Slot {
        let mut groups = lock(&self.0);
        groups.retain(|_, kept| kept.date == date);
        let fresh = || Kept { date: date.into(), version, slot: Slot::default() };
        let kept = groups.entry(group).or_insert_with(fresh);
        let is_made_up = |daily: &Daily| daily.subject.game.is_none();
        if version > kept.version && kept.slot.get().is_some_and(is_made_up) {
            *kept = fresh();
        }
        kept.slot.clone()
    }
}

/// Such as `2026-03-14`, in UTC.
pub(crate) fn today() -> String {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    now.split('T').next().unwrap_or_default().into()
}

pub(crate) async fn puzzle_of(date: &str, visitor: &Visitor) -> Reply<Daily> {
    let version = visitor.run(|visitor| Ok(visitor.group.standings_version()?)).await?;
    let slot = visitor.app.daily_puzzles.slot(visitor.group.id(), date, version);
    slot.get_or_try_init(|| find(date.into(), visitor)).await.cloned()
}

async fn find(date: String, visitor: &Visitor) -> Reply<Daily> {
    let seed = fingerprint(&(&date, visitor.group.id())) as u64;
    let usual = Subject { rules: Some(USUAL_RULES.into()), ..Subject::default() };
    let subject = usual.clone();
    let load =
        move |visitor: &Visitor| Ok((games_to_search(&date, seed, visitor)?, subject.open(visitor)?.game));
    let (games, usual_start) = visitor.run_heavy(load).await?;
    let search = move |budget: &Budget, _| {
        let started = Instant::now();
        let until = |share: f64| {
            let time = budget.time.map(|time| time.mul_f64(share).saturating_sub(started.elapsed()));
            Budget { time, ..budget.clone() }
        };
        if let Some(own) = best_of_games(&games, || until(OWN_GAMES_SHARE)) {
            return Ok(Some(own));
        }
        let order = Order { count: 1, depth: Some(WANTED_DEPTH) };
        let made = puzzles::make(&usual_start, order, &until(1.0), seed)?.pop();
        made.map(|puzzle| daily(usual, &usual_start, puzzle)).transpose()
    };
    let found = visitor.app.searches.run(visitor.time_to_think(TIMES_USUAL), search).await?;
    found.ok_or_else(|| Refusal::limit("The computer is too busy to find a puzzle. Wait a moment."))
}

/// Those from before the day come first, shuffled, and then the day's own in the order in which
/// they ended. So a new game changes nothing that comes before it.
fn games_to_search(date: &str, seed: u64, visitor: &Visitor) -> Result<Vec<(i64, Game<AnyRules>)>, Error> {
    let Visitor { app, group, .. } = visitor;
    let mut recent = group.games(&GameFilter::default(), RECENT_GAMES)?;
    recent.retain(|past| !past.void);
    recent.sort_by_cached_key(|past| match past.ended.starts_with(date) {
        false => (false, fingerprint(&(seed, past.id))),
        true => (true, past.id as u128),
    });
    let open = |id| {
        let (_, record) = group.game(id)?;
        let (sitting, _) = Sitting::from_record(app.variants.thawed(group, &record.rules)?, &record)?;
        Ok::<_, Error>((id, sitting.game().clone()))
    };
    // One game that no longer loads must not keep the puzzle from the rest.
    Ok(recent.iter().take(GAMES_SEARCHED).filter_map(|past| open(past.id).ok()).collect())
}

fn best_of_games(games: &[(i64, Game<AnyRules>)], budget: impl Fn() -> Budget) -> Option<Daily> {
    let mut shallow = None;
    for (id, game) in games {
        let subject = Subject { game: Some(*id), ..Subject::default() };
        // Nor must one whose rules break down, or are too large to search.
        let Ok(Some(puzzle)) = puzzles::within_game(game, &budget()) else { continue };
        let Ok(found) = game.rewound(0).and_then(|start| daily(subject, &start, puzzle)) else { continue };
        if found.puzzle.depth >= WANTED_DEPTH {
            return Some(found);
        }
        shallow = shallow.or(Some(found));
    }
    shallow
}

fn daily(subject: Subject, start: &Game<AnyRules>, puzzle: Puzzle) -> Result<Daily, Fault> {
    let side = puzzle.side(start)?;
    Ok(Daily { subject, puzzle, side })
}
