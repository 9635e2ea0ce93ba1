//! House rules: changes that stack on any bounded ruleset.
//!
//! They are no parts, because they can break down, and because each has its say at several points
//! of a move. Each rule sees what those before it left, so the last one has the last word.

mod bans;
pub(crate) mod interface;
mod judging;
mod known_bans;
mod own_moves;
mod playouts;
mod questions;
mod released;
mod rule;
mod state;
mod trial;
mod trigger;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use self::interface::Powers;
use self::known_bans::KnownBans;
pub use self::own_moves::{MOST_ADDED, MOST_KINDS, MoveKind, Offered};
pub use self::questions::{Answer, BoardCopy};
pub use self::released::from_first_interface;
pub use self::rule::{Declaration, Gist, Notes, Play, PlayKind, Rule, Scene};
pub(crate) use self::state::HouseState;
pub use self::trial::Trial;
pub use self::trigger::Trigger;
use super::{Action, Cell, Drawing, Edit, Engine, Position, Properties, Removal};
use crate::{Fault, Rules};

/// Whether a position is to know which of its moves are forbidden.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bans {
    Known,
    /// It lists them with the rest, so whoever picks a move must ask about it.
    Unknown,
}

/// A game's house rules, in order.
#[derive(Clone, Default)]
pub(crate) struct HouseRules {
    rules: Arc<[Stacked]>,
}

struct Stacked {
    rule: Arc<dyn Rule>,
    /// A copy, since it is read at every move.
    declared: Declaration,
    known_bans: Option<Mutex<KnownBans>>,
}

impl HouseRules {
    pub(crate) fn new(rules: Vec<Arc<dyn Rule>>) -> HouseRules {
        let stacked = |rule: Arc<dyn Rule>| {
            let declared = rule.declaration().clone();
            let known_bans = declared.forbids_within.map(|reach| Mutex::new(KnownBans::new(reach)));
            Stacked { rule, declared, known_bans }
        };
        HouseRules { rules: rules.into_iter().map(stacked).collect() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Nothing is assumed but what the rules lack the power to change.
    pub(crate) fn properties(&self) -> Properties {
        let of_rule = |declared: &Declaration| {
            let powers = declared.powers;
            let edits = declared.edits();
            Properties {
                keeps_marks: !edits,
                keeps_walls: !edits && !powers.set_up,
                shows_in_rows: !edits && Powers { forbid: false, ..powers } == Powers::default(),
                ..Properties::default()
            }
        };
        self.rules.iter().fold(Properties::CLASSIC, |all, stacked| all.and(of_rule(&stacked.declared)))
    }

    pub(crate) fn set_up(&self, engine: &Engine, position: &mut Position) -> Result<(), Fault> {
        for stacked in self.rules.iter() {
            let effect = stacked.rule.set_up(position)?;
            if stacked.declared.is_first_interface {
                effect.edits.iter().for_each(|&(cell, content)| engine.put(position, cell, content));
            } else {
                let mut edit = Edit::new(position, None);
                judging::edit_and_settle(engine, &mut edit, &effect.edits, Removal::Quietly);
            }
            position.house.get_or_insert_default().memories.push(effect.memory);
        }
        Ok(())
    }

    /// Asks the rules which moves they add now, and which they forbid.
    pub(crate) fn begin_move(
        &self,
        engine: &Engine,
        position: &mut Position,
        bans: Bans,
    ) -> Result<(), Fault> {
        let added = self.list_added(engine, position)?;
        let house = position.house.get_or_insert_default();
        house.forget_moves();
        house.added = added;
        if bans == Bans::Known {
            position.house.get_or_insert_default().bans = self.bans(engine, position)?;
        }
        Ok(())
    }

    /// What the rule with this index is shown.
    #[inline]
    fn scene<'a>(&self, position: &'a Position, rule: usize) -> Scene<'a> {
        let memory = position.house.as_ref().map_or(&[][..], |house| &house.memories[rule]);
        Scene { position, memory }
    }

    /// A move as the rule with this index sees it. `None` for the choices of an opening, which no rule is told of.
    #[inline]
    fn as_seen_by(&self, rule: usize, engine: &Engine, position: &Position, action: Action) -> Option<Play> {
        let gist = match (action, self.added(action)) {
            (Action::Put { cell, .. }, _) => Gist::new(PlayKind::Place, None, Some(cell)),
            (Action::Shift { from, to }, _) => Gist::new(PlayKind::Move, Some(from), Some(to)),
            (_, Some(added)) if added.owner == rule => added.gist(),
            (_, Some(added)) => Gist { kind: PlayKind::Added, choice: 0, ..added.gist() },
            (_, None) => engine.step_for(action.verb())?.gist(action)?,
        };
        let side = position.turn.side;
        Some(Play { side, mark: engine.pieces.mark_played(side, action), gist })
    }

    /// Adds the rules' notes, and marks the empty cells that their bans leave no way to fill.
    pub(crate) fn draw(
        &self,
        engine: &Engine,
        position: &Position,
        drawing: &mut Drawing,
    ) -> Result<(), Fault> {
        let Some(house) = &position.house else { return Ok(()) };
        let turn = position.end.is_none().then_some(position.turn.side);
        for (index, stacked) in self.rules.iter().enumerate() {
            let notes = stacked.rule.notes(self.scene(position, index), turn)?;
            drawing.picture.scores.extend(notes.scores);
            for (cell, marker) in notes.markers {
                drawing.contents(cell).marker = Some(marker);
            }
            for cells in notes.lines {
                drawing.strike_through(&cells);
            }
            if !notes.status.is_empty() {
                drawing.say(notes.status);
            }
        }
        if house.bans.is_empty() || position.end.is_some() {
            return Ok(());
        }
        // A house rule may forbid one move to a cell, and allow another.
        let mut moves = Vec::new();
        engine.moves(position, &mut moves);
        let open: FxHashSet<Cell> = moves.iter().filter_map(|&legal| Action::from(legal).target()).collect();
        for (banned, reason) in &house.bans {
            if let Some(cell) = Action::from(*banned).target().filter(|cell| !open.contains(cell)) {
                drawing.contents(cell).forbidden = Some(reason.clone());
            }
        }
        Ok(())
    }
}
