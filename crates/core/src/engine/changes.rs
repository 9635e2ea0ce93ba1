//! What a move did to the pieces. Play keeps no record of it: a picture finds it by playing the move again.

use super::{Action, Cell, Content, Edit, Engine, Position, Progress};
use crate::picture::{Motion, Picture};
use crate::text::list;

/// One thing that a step or an effect did.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Moved {
        from: Cell,
        to: Cell,
    },
    /// A neighbour of the mark that was played gave way.
    Pushed {
        from: Cell,
        to: Cell,
    },
    /// A house rule took away what was under it.
    Fell {
        from: Cell,
        to: Cell,
    },
    Entered {
        from: Cell,
        to: Cell,
    },
    Removed {
        cell: Cell,
        content: Content,
        how: Removal,
    },
    Flipped {
        cell: Cell,
    },
    /// A house rule put another mark in its place.
    Replaced {
        cell: Cell,
    },
    Turned {
        from: Cell,
        to: Cell,
        clockwise: bool,
    },
}

impl Change {
    /// The first cell that it is about.
    fn origin(self) -> Cell {
        match self {
            Change::Removed { cell, .. } | Change::Flipped { cell } | Change::Replaced { cell } => cell,
            Change::Moved { from, .. }
            | Change::Pushed { from, .. }
            | Change::Fell { from, .. }
            | Change::Entered { from, .. }
            | Change::Turned { from, .. } => from,
        }
    }

    /// Where the mark on `cell` fell to, if this is its fall.
    fn fall_from(self, cell: Cell) -> Option<Cell> {
        match self {
            Change::Fell { from, to } if from == cell => Some(to),
            _ => None,
        }
    }
}

/// How a piece left the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Removal {
    Captured,
    PushedOff,
    /// By a house rule with moves of its own, but later than the move that led to it.
    Cleared,
    /// In a way that the move's name or the rules make plain.
    Quietly,
}

impl Engine {
    /// Adds to the picture of `after` what `action` did to `before`. `earlier` is the step before it
    /// in the same turn.
    pub(crate) fn draw_changes(
        &self,
        picture: &mut Picture,
        [before, after]: [&Position; 2],
        action: Action,
        earlier: Option<Action>,
    ) {
        let went_elsewhere = |cell| before.get(cell) == after.get(cell);
        if self.parts.interceptor.is_some() && action.target().is_some_and(went_elsewhere) {
            // Playing its step again would show what never happened.
            return;
        }
        let changes = self.changes([before, after], action);
        let mut sentences = self.changes_in_words(before, &changes);
        picture.motions = changes.iter().filter_map(|&change| self.motion(before, change)).collect();
        if let Some((sentence, cells)) = self.house.tell(self, before, action) {
            sentences.push(sentence);
            for cell in cells {
                picture.contents_mut(self.topology().place(cell)).last = true;
            }
        } else if let Some(cell) = action.target() {
            if let Some(landing) = changes.iter().find_map(|change| change.fall_from(cell)) {
                picture.contents_mut(self.topology().place(cell)).last = false;
                picture.contents_mut(self.topology().place(landing)).last = true;
            }
        } else {
            let touched = changes.iter().rev().find_map(|change| match *change {
                Change::Entered { to: cell, .. } | Change::Removed { cell, .. } => Some(cell),
                _ => None,
            });
            if let Some(cell) = touched {
                picture.contents_mut(self.topology().place(cell)).last = true;
            }
            // A step that fills no cell must not hide where the turn's piece went.
            if let Some(cell) = earlier.and_then(Action::target) {
                let place = picture
                    .motions
                    .iter()
                    .fold(self.topology().place(cell), |place, motion| motion.carry(place));
                picture.contents_mut(place).last = true;
            }
        }
        if !picture.status.is_empty() {
            sentences.push(std::mem::take(&mut picture.status));
        }
        picture.status = sentences.join(" ");
    }

    /// What the step, the effects and the house rules did.
    fn changes(&self, [before, after]: [&Position; 2], action: Action) -> Vec<Change> {
        let mut changes = Vec::new();
        let mut replayed = before.clone();
        let mut edit = Edit::new(&mut replayed, Some(&mut changes));
        if let Some(step) = self.step_for(action.verb())
            && step.play(self, &mut edit, action) == Progress::Moved
        {
            self.follow(&mut edit, action);
        }
        // Plugins are slow, so they are asked again only if they have changed the board. One that
        // fails this time leaves the picture right, but for its motions.
        if !self.house.is_empty()
            && edit.position.board.bytes() != after.board.bytes()
            && self.house.play_added(self, &mut edit, action).is_ok()
        {
            self.house.finish_move(self, &mut edit, action).ok();
        }
        drop(edit);
        changes
    }

    fn motion(&self, before: &Position, change: Change) -> Option<Motion> {
        let place = |cell| self.topology().place(cell);
        Some(match change {
            Change::Moved { from, to } | Change::Pushed { from, to } | Change::Fell { from, to } => {
                Motion::Moved { from: place(from), to: place(to) }
            }
            Change::Entered { from, to } => Motion::Entered { from: place(from), to: place(to) },
            Change::Removed { cell, content, .. } => {
                Motion::Removed { at: place(cell), piece: self.pieces_in(before, content).pop()? }
            }
            Change::Flipped { cell } | Change::Replaced { cell } => Motion::Flipped { at: place(cell) },
            Change::Turned { from, to, clockwise } => {
                Motion::Turned { from: place(from), to: place(to), clockwise }
            }
        })
    }

    /// What a reader could miss by looking only at the board.
    fn changes_in_words(&self, before: &Position, changes: &[Change]) -> Vec<String> {
        /// With more cells than this, they are only counted.
        const MOST_NAMED: usize = 8;
        let name = |cell| self.topology().name(cell);
        let [mut captured, mut flipped, mut pushed, mut cleared] = [const { Vec::new() }; 4];
        let mut in_order = Vec::from(changes);
        in_order.sort_by_key(|change| change.origin());
        for change in in_order {
            match change {
                Change::Removed { cell, how: Removal::Captured, .. } => captured.push(name(cell)),
                Change::Removed { cell, how: Removal::PushedOff, .. } => {
                    pushed.push(format!("{} off the board", name(cell)))
                }
                Change::Pushed { from, to } => pushed.push(format!("{} to {}", name(from), name(to))),
                Change::Flipped { cell } => flipped.push(name(cell)),
                Change::Removed { cell, how: Removal::Cleared, .. } => cleared.push(name(cell)),
                _ => {}
            }
        }
        let mover = self.side_name(before, before.turn.side);
        let sentence = |(verb, cells): (&str, Vec<String>)| match cells.len() {
            0 => None,
            1..=MOST_NAMED => Some(format!("{mover} {verb} {}.", list(cells, "and"))),
            count => Some(format!("{mover} {verb} {count} marks.")),
        };
        let took = if self.settings().effects.captures.is_some() { "captured" } else { "took" };
        let clearing = match cleared.len() {
            0 => None,
            1 => Some(format!("The mark on {} was cleared away.", cleared[0])),
            2..=MOST_NAMED => Some(format!("The marks on {} were cleared away.", list(cleared, "and"))),
            count => Some(format!("{count} marks were cleared away.")),
        };
        let by_mover = [(took, captured), ("flipped", flipped), ("pushed", pushed)];
        by_mover.into_iter().filter_map(sentence).chain(clearing).collect()
    }
}
