//! Puzzles: making some, defending one, printing them, and the puzzle of the day.

use axum::Json;
use axum::http::StatusCode;
use axum::response::Html;
use noughts_club::PastGame;
use noughts_core::text::capital;
use noughts_host::{Exercise, worksheet};
use noughts_search::puzzles::{self, DEEPEST, Order, Progress};
use serde::{Deserialize, Serialize};

use crate::daily;
use crate::refusal::{Refusal, Reply};
use crate::request::Body;
use crate::study::{Studied, StudiedPosition, Subject, after_moves};
use crate::visitor::Visitor;

const USUAL_COUNT: usize = 6;
const MOST_PUZZLES: usize = 24;
const TIMES_USUAL_FOR_MAKING: u32 = 4;
const TIMES_USUAL_FOR_DEFENDING: u32 = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Puzzle {
    moves: Vec<String>,
    answer: String,
    plies: u32,
    depth: u32,
    line: Vec<String>,
    only_win: bool,
    task: String,
    solution: String,
}

impl Puzzle {
    /// `side` is what the player to move is called.
    fn of(puzzle: puzzles::Puzzle, side: &str) -> Puzzle {
        Puzzle {
            answer: puzzle.answer().into(),
            plies: puzzle.plies(),
            depth: puzzle.depth,
            only_win: puzzle.is_only_win,
            task: puzzle.task(side),
            solution: puzzle.solution(),
            moves: puzzle.moves,
            line: puzzle.line,
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct PuzzleOrder {
    #[serde(flatten)]
    subject: Subject,
    count: Option<usize>,
    depth: Option<u32>,
    seed: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Puzzles {
    puzzles: Vec<Puzzle>,
}

fn require_few(count: usize) -> Reply<()> {
    let refusal = || Refusal::limit(format!("Ask for at most {MOST_PUZZLES} puzzles at a time."));
    (count <= MOST_PUZZLES).then_some(()).ok_or_else(refusal)
}

fn too_uncertain() -> Refusal {
    let reason = format!("{}.", capital(puzzles::NEED_CERTAINTY));
    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", reason)
}

pub(super) async fn make(visitor: Visitor, Body(wish): Body<PuzzleOrder>) -> Reply<Json<Puzzles>> {
    let order = Order { count: wish.count.unwrap_or(USUAL_COUNT), depth: wish.depth };
    require_few(order.count)?;
    if order.depth.is_some_and(|depth| !(1..=DEEPEST).contains(&depth)) {
        return Err(Refusal::malformed(format!("`depth` must be from 1 to {DEEPEST}.")));
    }
    let make = move |_: &Visitor, Studied { game, .. }, budget: &_, seed| {
        if game.is_uncertain() {
            return Ok(None);
        }
        let made = puzzles::make(&game, order, budget, wish.seed.unwrap_or(seed))?;
        let shown = made.into_iter().map(|puzzle| puzzle.side(&game).map(|side| Puzzle::of(puzzle, &side)));
        shown.collect::<Result<_, _>>().map(Some)
    };
    let start = StudiedPosition { subject: wish.subject, moves: Vec::new() };
    let puzzles =
        visitor.think_about(start, TIMES_USUAL_FOR_MAKING, make).await?.ok_or_else(too_uncertain)?;
    Ok(Json(Puzzles { puzzles }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleTry {
    /// Its last move is the one that is tried.
    #[serde(flatten)]
    position: StudiedPosition,
    /// The moves after that one within which the game must be won.
    plies: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleReply {
    #[cfg_attr(test, ts(type = r#""solved" | "right" | "wrong" | "unsure""#))]
    progress: &'static str,
    replies: Vec<String>,
    text: String,
}

pub(super) async fn attempt(visitor: Visitor, Body(tried): Body<PuzzleTry>) -> Reply<Json<PuzzleReply>> {
    if tried.position.moves.is_empty() {
        return Err(Refusal::malformed("`moves` must end with the move to try."));
    }
    let plies = tried.plies;
    let judge = move |_: &Visitor, Studied { game, .. }, budget: &_, _| {
        // A deal may be over by now, but such rules have no puzzles.
        if game.is_uncertain() || game.has_rolled() {
            return Ok(None);
        }
        puzzles::judge_attempt(&game, plies, budget).map(Some)
    };
    let attempt = visitor
        .think_about(tried.position, TIMES_USUAL_FOR_DEFENDING, judge)
        .await?
        .ok_or_else(too_uncertain)?;
    let progress = match attempt.progress {
        Progress::Solved => "solved",
        Progress::Right => "right",
        Progress::Wrong => "wrong",
        Progress::Unsure => "unsure",
    };
    Ok(Json(PuzzleReply { progress, replies: attempt.replies, text: attempt.text }))
}

#[derive(Deserialize)]
pub(super) struct SheetOrder {
    #[serde(flatten)]
    subject: Subject,
    puzzles: Vec<PrintedPuzzle>,
}

#[derive(Deserialize)]
struct PrintedPuzzle {
    moves: Vec<String>,
    task: String,
    solution: String,
}

pub(super) async fn sheet(visitor: Visitor, Body(order): Body<SheetOrder>) -> Reply<Html<String>> {
    require_few(order.puzzles.len())?;
    let draw = move |visitor: &Visitor| {
        let Studied { variant, game } = order.subject.open(visitor)?;
        let mut exercises = Vec::new();
        for PrintedPuzzle { moves, task, solution } in order.puzzles {
            let picture = after_moves(game.clone(), &moves)?.picture()?;
            exercises.push(Exercise::new(&task, &picture, solution));
        }
        Ok(Html(worksheet(&variant, &exercises)))
    };
    visitor.run_heavy(draw).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DailyPuzzle {
    date: String,
    subject: Subject,
    /// The group's game that it comes from.
    from: Option<PastGame>,
    puzzle: Puzzle,
}

pub(super) async fn today(visitor: Visitor) -> Reply<Json<DailyPuzzle>> {
    visitor.require_free_to_study()?;
    let date = daily::today();
    let daily = daily::puzzle_of(&date, &visitor).await?;
    let daily::Daily { subject, puzzle, side } = daily;
    // Names are read afresh, since people can be renamed or erased.
    let game = subject.game;
    let from = visitor.run(move |visitor| Ok(game.map(|id| visitor.group.game(id)).transpose()?)).await?;
    Ok(Json(DailyPuzzle {
        date,
        subject,
        from: from.map(|(past, _)| past),
        puzzle: Puzzle::of(puzzle, &side),
    }))
}
