//! What placing a mark and dropping one have in common.

use crate::engine::{Action, Cell, Edit, Engine, Position, Progress, Refusal};
use crate::text::{capital, counted};
use crate::{Mark, Move, Pick};

/// Adds a move for each mark that the player may put on `cell`.
#[inline]
pub(super) fn list_on(engine: &Engine, cell: Cell, moves: &mut Vec<Move>) {
    moves.push(Action::put(cell).into());
    if engine.pieces.choices() > 1 {
        moves.push(Action::Put { cell, piece: 1 }.into());
    }
}

#[inline]
pub(super) fn play(engine: &Engine, edit: &mut Edit, action: Action) -> Progress {
    if let Some(cell) = action.target() {
        let mark = engine.pieces.mark_played(edit.position.turn.side, action);
        edit.set(engine, cell, mark.into());
    }
    Progress::Moved
}

/// The move onto `cell`, with the `letter` that was typed after it.
pub(super) fn read_mark(
    engine: &Engine,
    position: &Position,
    cell: Cell,
    letter: Option<&str>,
) -> Result<Action, Refusal> {
    let own = engine.pieces.mark_of(position.turn.side);
    let typed = letter.map(str::parse::<Mark>);
    if engine.pieces.choices() == 1 {
        let is_own = typed.is_none_or(|mark| mark == Ok(own));
        return if is_own { Ok(Action::put(cell)) } else { Err(Refusal::WrongMark { cell, own }) };
    }
    match typed {
        Some(Ok(Mark::X)) => Ok(Action::Put { cell, piece: 0 }),
        Some(Ok(Mark::O)) => Ok(Action::Put { cell, piece: 1 }),
        _ => Err(Refusal::WhichMark { cell }),
    }
}

pub(super) fn name(engine: &Engine, action: Action) -> String {
    let cell = action.target().map(|cell| engine.topology().name(cell)).unwrap_or_default();
    match engine.pieces.chosen_mark(action) {
        Some(mark) => format!("{cell}={mark}"),
        None => cell,
    }
}

/// Pointing at `cell`, and then at the mark if there is a choice.
pub(super) fn gesture(engine: &Engine, cell: Cell, action: Action) -> Vec<Pick> {
    let mut picks = vec![Pick::Cell(engine.topology().name(cell))];
    if let Some(mark) = engine.pieces.chosen_mark(action) {
        picks.push(Pick::Choice(mark.to_string()));
    }
    picks
}

pub(super) fn instruction(engine: &Engine, position: &Position) -> Option<String> {
    let left = position.placements_left();
    let has_several = left > 1 || engine.turns().stage(position.turn).moves > 1;
    has_several.then(|| format!("{} left this turn.", capital(&counted(left, "mark"))))
}
