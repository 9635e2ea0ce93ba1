//! Trying marks in normal play, where the most that a house rule does is to forbid a cell.

use super::interface::Powers;
use super::{HouseRules, Stacked};
use crate::engine::{Action, Cell, Content, Engine, Position};
use crate::{Fault, Seat};

/// A board on which marks are put and taken back with no rule being run, until one is asked about a cell.
#[derive(Clone)]
pub struct Trial<'a> {
    engine: &'a Engine,
    position: Position,
}

impl Stacked {
    /// Whether its answers depend on the board alone, and it does nothing but give them.
    fn only_forbids(&self) -> bool {
        let declared = &self.declared;
        Powers { forbid: false, ..declared.powers } == Powers::default()
            && declared.moves.is_empty()
            && declared.is_forgetful
    }
}

impl HouseRules {
    /// Whether no rule can change or end the game on this move, unless the move makes a line.
    pub(crate) fn all_ignore(&self, engine: &Engine, position: &Position, action: Action) -> bool {
        self.rules.iter().enumerate().all(|(index, stacked)| {
            let declared = &stacked.declared;
            let can_react = declared.edits() || declared.powers.decide;
            let fires = |played| declared.reacts_to.fires(engine.lines(), position, played);
            !can_react
                || self.as_seen_by(index, engine, position, action).is_some_and(|played| !fires(played))
        })
    }

    /// Whether any rule has the power to forbid.
    pub(crate) fn can_forbid(&self) -> bool {
        self.rules.iter().any(|stacked| stacked.declared.powers.forbid)
    }
}

impl Engine {
    /// A trial from `position`, if this is normal play but for cells that house rules forbid.
    pub fn trial(&self, position: &Position) -> Option<Trial<'_>> {
        let suits =
            self.shared.properties.is_normal_play() && self.house.rules.iter().all(Stacked::only_forbids);
        suits.then(|| Trial { engine: self, position: position.clone() })
    }
}

impl Trial<'_> {
    /// Puts the mark of `side` on `cell`, or with `None` empties it.
    #[inline]
    pub fn set(&mut self, cell: Cell, side: Option<Seat>) {
        let content = side.map_or(Content::EMPTY, |side| self.engine.pieces.mark_of(side).into());
        self.position.board.replace(self.engine.topology(), cell, content);
    }

    fn forbidding(&self, side: Seat) -> impl Iterator<Item = &Stacked> {
        let rules = self.engine.house.rules.iter();
        rules.filter(move |stacked| stacked.declared.powers.forbid && stacked.declared.forbids.concerns(side))
    }

    /// Whether any cell can ever be forbidden to `side`.
    pub fn restricts(&self, side: Seat) -> bool {
        self.forbidding(side).next().is_some()
    }

    /// Whether `side` may always make a run of exactly the line's length.
    pub fn spares_exact_lines(&self, side: Seat) -> bool {
        self.forbidding(side).all(|stacked| stacked.declared.forbids.spares_exact_lines())
    }

    /// Whether `side` would be refused the empty `cell`, if it were their turn.
    pub fn forbids(&mut self, side: Seat, cell: Cell) -> Result<bool, Fault> {
        self.position.turn.side = side;
        self.engine.house.forbids(self.engine, &self.position, Action::put(cell))
    }
}
