//! Everyone moves at the same time: `turn.order = "together"`.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::NEED_AN_OPEN_BOARD;
use crate::engine::features::{
    DIE, DISTURBANCES, GRAVITY, HIDDEN_MARKS, LOSING_RUN, MISSES, PLACEMENTS, RUNS, TIE_RULE, TOGETHER,
    WINS_AT_ON_BOARD,
};
use crate::engine::settings::Order;
use crate::engine::{
    Action, Builder, Cell, Clash, Content, Drawing, Edit, Engine, Interceptor, Mechanism, Part, PerSide,
    Position, Properties, Secret, Sequel, Topic, Verb, Words,
};
use crate::picture::{Announcement, Piece};
use crate::text::list;
use crate::{Seat, Secrecy};

const WHY: &str = "each player picks one empty square of one board, and the marks land and stay there";

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[
    Clash(&[TOGETHER], NEED_AN_OPEN_BOARD, WHY),
    Clash(&[TOGETHER], DISTURBANCES, WHY),
    Clash(&[TOGETHER], &[GRAVITY, PLACEMENTS, DIE, MISSES, HIDDEN_MARKS], WHY),
    Clash(&[TOGETHER], &[TIE_RULE, LOSING_RUN, RUNS, WINS_AT_ON_BOARD], "that rule needs a single mover"),
]);

fn add(builder: &mut Builder) {
    if builder.settings.turn.order == Order::Together {
        let sealed = builder.add_counter_for_each_side();
        let together = builder.share(Together { sealed });
        builder.parts.secrets.push(together.clone());
        builder.parts.interceptor = Some(together);
    }
}

/// The sides pick in secret, one after another, and the last pick opens them all.
struct Together {
    /// The index of each side's cell, plus 1. It is 0 if there is none, or none that the viewer knows.
    sealed: PerSide,
}

impl Together {
    fn pick_of(&self, position: &Position, side: Seat) -> Option<Cell> {
        (position.counter(self.sealed.of(side)) as usize).checked_sub(1).map(Cell::from_index)
    }

    /// Every side's pick, if `action` is the last that is needed.
    fn all_picks(&self, engine: &Engine, position: &Position, action: Action) -> Option<Vec<(Seat, Cell)>> {
        let pick =
            |side| if side == position.turn.side { action.target() } else { self.pick_of(position, side) };
        Seat::all(engine.pieces.sides).map(|side| Some((side, pick(side)?))).collect()
    }
}

fn is_contested(picks: &[(Seat, Cell)], cell: Cell) -> bool {
    picks.iter().filter(|&&(_, picked)| picked == cell).count() > 1
}

impl Part for Together {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        words.state(
            "Everyone moves at the same time: each picks a square in secret, and then the marks land together. \
             A square that was picked more than once gets no mark, and is blocked.",
        );
        words.simply(Topic::Start, "Everyone picks a square in secret, at the same time.");
        words.simply(Topic::Extras, "If you pick the same square, nobody gets it.");
    }

    fn properties(&self) -> Properties {
        Properties { alternates: false, keeps_walls: false, ..Properties::MARKS_STAY }
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        for side in Seat::all(engine.pieces.sides) {
            if let Some(cell) = self.pick_of(position, side) {
                let piece = engine.piece(position, engine.pieces.mark_of(side));
                drawing.contents(cell).pieces.push(Piece { tentative: true, ..piece });
            }
        }
        if position.end.is_none() {
            drawing.say("Everyone picks in secret.");
        }
    }
}

impl Interceptor for Together {
    fn intercept(&self, engine: &Engine, edit: &mut Edit, action: Action) -> Sequel {
        let Some(picks) = self.all_picks(engine, edit.position, action) else {
            let sealed = self.sealed.of(edit.position.turn.side);
            *edit.position.counter_mut(sealed) = action.target().map_or(0, |cell| cell.index() as u32 + 1);
            return Sequel::UsedUp;
        };
        for &(side, cell) in &picks {
            let mark = engine.pieces.mark_of(side);
            edit.set(engine, cell, if is_contested(&picks, cell) { Content::BLOCKED } else { mark.into() });
            *edit.position.counter_mut(self.sealed.of(side)) = 0;
        }
        Sequel::UsedUp
    }

    fn announce_placement(
        &self,
        engine: &Engine,
        position: &Position,
        action: Action,
    ) -> Option<Announcement> {
        let picks = self.all_picks(engine, position, action)?;
        let name = |cell| engine.topology().name(cell);
        let tell = |&(side, cell): &(Seat, Cell)| {
            format!("{} picked {}", engine.side_name(position, side), name(cell))
        };
        let picked = list(picks.iter().map(tell), "and");
        let cells = picks.iter().map(|&(_, cell)| cell);
        let contested = BTreeSet::from_iter(cells.filter(|&cell| is_contested(&picks, cell)));
        if contested.is_empty() {
            return Some(Announcement::in_words(format!("{picked}.")));
        }
        let blocked = list(contested.into_iter().map(name), "and");
        Some(Announcement::in_words(format!("{picked}, which blocks {blocked}.")))
    }
}

impl Secret for Together {
    fn conceal(&self, engine: &Engine, position: &mut Position, viewer: Option<Seat>) {
        for side in Seat::all(engine.pieces.sides).filter(|&side| Some(side) != viewer) {
            *position.counter_mut(self.sealed.of(side)) = 0;
        }
    }

    fn secrecy(&self, engine: &Engine, position: &Position, action: Action) -> Secrecy {
        if action.verb() == Verb::PUT && self.all_picks(engine, position, action).is_none() {
            return Secrecy::Sealed;
        }
        Secrecy::Open
    }

    fn imagine(&self, _engine: &Engine, known: &mut Position, viewer: Seat, random: &mut Rng) {
        let empty = Vec::from_iter(known.board.cells_with(Content::EMPTY));
        for earlier in Seat::all(viewer.index()) {
            *known.counter_mut(self.sealed.of(earlier)) =
                random.choice(&empty).map_or(0, |cell| cell.index() as u32 + 1);
        }
    }
}
