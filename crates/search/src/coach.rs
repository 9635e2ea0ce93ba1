//! Hints: a move, and a reason that a child can follow. Each reason is checked before it is given.

use fastrand::Rng;
use noughts_core::engine::{Action, Engine, Position};
use noughts_core::text::counted;
use noughts_core::{Fault, Game, Level, Move, Pick, Rules, Seat, Status};

use crate::budget::{Budget, Halt, Meter, on_large_stack, unless_spent};
use crate::heat;
use crate::memory::Memory;
use crate::opponent::{Choice, GLANCE, choose_in};
use crate::scene::Scene;
use crate::tactics::{Flaw, Tactics};
use crate::uncertain::advice;

/// With more moves than this, being in the most lines says too little to be a reason.
const MOST_COMPARED: usize = 100;
/// The rest of the budget is for finding the reason.
const CHOOSING_SHARE: f64 = 0.97;

/// A suggested move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The move.
    pub name: String,
    /// Why, in a child's words.
    pub reason: String,
}

/// The move that `level` would play, and why. `None` if the game is over, or a roll is next.
pub fn hint<R: Rules>(
    game: &Game<R>,
    level: Level,
    budget: &Budget,
    seed: u64,
) -> Result<Option<Hint>, Fault> {
    hint_with(game, &Memory::default(), level, budget, seed)
}

pub(crate) fn hint_with<R: Rules>(
    game: &Game<R>,
    memory: &Memory,
    level: Level,
    budget: &Budget,
    seed: u64,
) -> Result<Option<Hint>, Fault> {
    if game.chooser().is_none() {
        return Ok(None);
    }
    let meter = Meter::new(budget);
    if game.is_uncertain() {
        return on_large_stack(|| advice::hint(game, level, &mut Rng::with_seed(seed), &meter)).map(Some);
    }
    on_large_stack(|| {
        with_scene!(game, memory, |scene| {
            let choice = choose_in(
                scene,
                level,
                budget.threads,
                &mut Rng::with_seed(seed),
                &mut meter.share(CHOOSING_SHARE),
            )?;
            explain(scene, choice, level, &meter).map(Some)
        })
    })
}

/// A move that has been chosen, and why.
pub(crate) fn explain<R: Rules>(
    scene: &Scene<'_, R>,
    choice: Choice,
    level: Level,
    meter: &Meter,
) -> Result<Hint, Fault> {
    let reason = unless_spent(tactical_reason(scene, choice.chosen, &mut meter.at_least(GLANCE)))?.flatten();
    Ok(Hint {
        name: scene.rules.move_name(scene.position, choice.chosen)?,
        reason: reason.unwrap_or_else(|| quiet_reason(scene, choice, level)),
    })
}

fn tactical_reason<R: Rules>(
    scene: &Scene<'_, R>,
    chosen: Move,
    meter: &mut Meter,
) -> Result<Option<String>, Halt> {
    let seat = scene.seat;
    let mut tactics = Tactics::new(scene);
    let child = scene.after(scene.position, chosen, meter)?;
    let next = match scene.status_at(&child, 1) {
        Status::Over(winners) if winners.contains(seat) => return Ok(Some("This wins!".into())),
        _ if scene.moves.len() == 1 && scene.rules.lists_every_move() => {
            return Ok(Some("This is the only move.".into()));
        }
        Status::Turn(next) if next == seat && tactics.winning_move(&child, 1, meter)?.is_some() => {
            return Ok(Some("This wins, if you finish it off in the same turn.".into()));
        }
        status => status.turn().filter(|&next| next != seat),
    };
    if let Some(flaw) = tactics.flaw(chosen, meter)? {
        let warning =
            if flaw == Flaw::Loses { "this loses" } else { "the other player can win straight after this" };
        return Ok(Some(format!("This is what I would play, but {warning}.")));
    }

    // A second safe move is enough to show that this one is not forced.
    let mut flaws = Vec::new();
    let mut safe_moves = 0;
    for &other in scene.moves.iter().filter(|&&other| other != chosen) {
        let flaw = tactics.flaw(other, meter)?;
        flaws.push(flaw.map(|flaw| (other, flaw)));
        safe_moves += usize::from(flaw.is_none());
        if safe_moves > 2 {
            break;
        }
    }
    let opponent =
        next.map(|next| scene.rules.side(scene.position, next)).unwrap_or_else(|| "the other player".into());
    let is_forced = flaws.iter().all(Option::is_some);
    if let Some(&(other, Flaw::Allows(threat))) =
        flaws.iter().flatten().find(|(_, flaw)| *flaw != Flaw::Loses)
    {
        let ignored = scene.after(scene.position, other, meter)?;
        if is_forced
            && last_cell(scene.rules, &ignored, threat)? == last_cell(scene.rules, scene.position, chosen)?
        {
            return Ok(Some(format!("Block here, or {opponent} wins.")));
        }
    }
    if next.is_some() && wins_after_every_reply(scene, &child, meter)? {
        return Ok(Some(
            match scene
                .rules
                .as_engine(&child)
                .is_some_and(|(engine, child)| threats(engine, child, seat) > 1)
            {
                true => format!("This makes two threats at once, and {opponent} can block only one."),
                false => format!("Whatever {opponent} does after this, you can win on your next turn."),
            },
        ));
    }
    if !is_forced || !scene.rules.lists_every_move() {
        return Ok(None);
    }
    Ok(Some(if flaws.iter().flatten().any(|(_, flaw)| *flaw != Flaw::Loses) {
        format!("Anything else lets {opponent} win.")
    } else if all_others_make_lines(scene, chosen, meter)? {
        "Anything else completes a line, and that loses.".into()
    } else {
        "Anything else loses at once.".into()
    }))
}

/// Whether every move but `chosen` completes a line, in a game where that is not what one wants.
fn all_others_make_lines<R: Rules>(
    scene: &Scene<'_, R>,
    chosen: Move,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    if scene.is_opaque {
        return Ok(false);
    }
    for &other in scene.moves.iter().filter(|&&other| other != chosen) {
        let after = scene.after(scene.position, other, meter)?;
        let Some((engine, after)) = scene.rules.as_engine(&after) else { return Ok(false) };
        let makes_line = Action::from(other).target().is_some_and(|cell| engine.is_in_line(after, cell));
        if !makes_line || heat::wants_lines(engine) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn wins_after_every_reply<R: Rules>(
    scene: &Scene<'_, R>,
    position: &R::Position,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    let mut tactics = Tactics::new(scene);
    for reply in scene.legal(position, meter)? {
        let replied = scene.after(position, reply, meter)?;
        if scene.status_at(&replied, 2) != Status::Turn(scene.seat)
            || tactics.winning_move(&replied, 2, meter)?.is_none()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// In normal play, the cells that could be played now and would complete a line for `seat`.
fn threats(engine: &Engine, position: &Position, seat: Seat) -> usize {
    if !engine.ruleset_properties().is_normal_play() {
        return 0;
    }
    let mut moves = Vec::new();
    engine.moves(position, &mut moves);
    // Each try copies the board, so on a large one only the cells near a mark are tried.
    let near = heat::near_marks(engine, position, moves.len());
    let cells = moves.into_iter().filter_map(|legal| Action::from(legal).target());
    let tried = cells.filter(|cell| near.as_ref().is_none_or(|near| near.contains(cell)));
    tried.filter(|&cell| engine.lines().would_make_line(position, cell, engine.mark(position, seat))).count()
}

fn last_cell<R: Rules>(rules: &R, position: &R::Position, legal: Move) -> Result<Option<Pick>, Fault> {
    let picks = rules.offer(position, legal)?.gestures.into_iter().next().unwrap_or_default();
    Ok(picks.into_iter().rfind(|pick| matches!(pick, Pick::Cell(_))))
}

fn quiet_reason<R: Rules>(scene: &Scene<'_, R>, Choice { chosen, outcome }: Choice, level: Level) -> String {
    match outcome.map(|outcome| (outcome.winner, outcome.plies)) {
        // The win is proved, and its length is not.
        Some((Some(winner), 0)) if winner == scene.seat => "This wins by force.".into(),
        Some((Some(winner), plies)) if winner == scene.seat => {
            format!(
                "This wins by force: with it, the game has at most {} left.",
                counted(plies as usize, "move")
            )
        }
        Some((Some(_), _)) => {
            "The other player can win from here, but this makes them work hardest for it.".into()
        }
        _ if is_in_most_lines(scene, chosen) => {
            "Of the squares that you can play, this square is in the most lines.".into()
        }
        Some((None, _)) => "With this you need not lose, and the other player may still slip.".into(),
        None if level == Level::Hard => "This looks strongest, though it is not certain.".into(),
        None => "This is worth a try.".into(),
    }
}

/// Whether no other legal move is in more lines, some are in fewer, and lines are what one wants.
fn is_in_most_lines<R: Rules>(scene: &Scene<'_, R>, chosen: Move) -> bool {
    let Some((engine, position)) = scene.engine() else { return false };
    if !heat::wants_lines(engine) || scene.moves.len() > MOST_COMPARED {
        return false;
    }
    let Some(table) = engine.lines().quick_table() else { return false };
    let lines_through = |cell| table.count_unblocked_through(cell, position);
    let lines = |legal: Move| Action::from(legal).target().map_or(0, lines_through);
    let counts = || scene.moves.iter().map(|&legal| lines(legal));
    counts().max() == Some(lines(chosen)) && counts().min() < Some(lines(chosen))
}
