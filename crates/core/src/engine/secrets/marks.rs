//! Players see only their own marks, and those that they bump into: `hidden.marks` and `hidden.bump`.

use fastrand::Rng;
use smallvec::SmallVec;

use super::NEED_AN_OPEN_BOARD;
use crate::engine::features::{
    COSTLY_BUMP, DIE, DISTURBANCES, HIDDEN_DROPS, HIDDEN_MARKS, MISSES, NOT_FLAT, PROTOCOL, STUCK_PASSES,
    SWAP_RULE,
};
use crate::engine::position::{Flags, MarkFlags};
use crate::engine::settings::Bump;
use crate::engine::{
    Action, Builder, Cell, Clash, Content, Drawing, Edit, Engine, Interceptor, Mechanism, Need, Part,
    PerSide, Position, Properties, Secret, Sequel, Symmetry, Topic, Verb, Words,
};
use crate::picture::Announcement;
use crate::text::list;
use crate::{Seat, Seats, Secrecy};

const WHY: &str = "that rule would give hidden marks away, or needs players who can see them";
/// An imagined mark is given up after so many cells on which it would have made a line.
const TRIES: usize = 8;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add)
    .with_needs(&[Need(
        &[COSTLY_BUMP],
        &[HIDDEN_MARKS],
        "set hidden.marks = true, or hidden.bump = \"again\"",
    )])
    .with_clashes(&[
        Clash(&[HIDDEN_MARKS], NEED_AN_OPEN_BOARD, WHY),
        Clash(&[HIDDEN_MARKS], DISTURBANCES, WHY),
        Clash(&[HIDDEN_MARKS], &[SWAP_RULE, PROTOCOL, DIE, MISSES, STUCK_PASSES], WHY),
        Clash(&[HIDDEN_DROPS], &[NOT_FLAT], "a hidden mark is dropped by naming a column of a flat board"),
    ]);

fn add(builder: &mut Builder) {
    let hidden = &builder.settings.hidden;
    if !hidden.marks {
        return builder.leave_out("Everyone sees every mark.");
    }
    let viewers = builder.pieces.sides + 1;
    let bump = hidden.bump;
    let cells = builder.topology.cell_count();
    let unseen = builder.add_flags(cells * viewers);
    builder.parts.mark_flags = Some(MarkFlags { flags: unseen, for_each_cell: viewers, cells });
    let marks = HiddenMarks { bump, viewers, unseen, moves_made: builder.add_counter_for_each_side() };
    let marks = builder.share(marks);
    builder.parts.secrets.push(marks.clone());
    builder.parts.interceptor = Some(marks);
}

struct HiddenMarks {
    bump: Bump,
    /// The sides, and last the spectators.
    viewers: usize,
    /// For each cell and viewer, whether it holds a mark that they have not seen. Starting marks are seen by all.
    unseen: Flags,
    /// How many moves each side has used up. Everyone knows that.
    moves_made: PerSide,
}

/// What comes of a try at a cell.
struct Attempt {
    /// The hidden marks that it meets: one, or under gravity those of a column.
    met: SmallVec<[Cell; 4]>,
    /// Where the mark comes to rest. With none, it is a bump.
    landing: Option<Cell>,
}

impl HiddenMarks {
    fn flag(&self, cell: Cell, viewer: Option<Seat>) -> usize {
        cell.index() * self.viewers + viewer.map_or(self.viewers - 1, Seat::index)
    }

    fn is_unseen(&self, position: &Position, cell: Cell, viewer: Option<Seat>) -> bool {
        position.flag(self.unseen, self.flag(cell, viewer))
    }

    fn set_unseen(&self, position: &mut Position, cell: Cell, viewer: Option<Seat>, is_unseen: bool) {
        position.set_flag(self.unseen, self.flag(cell, viewer), is_unseen);
    }

    fn hide_from_all_but(&self, engine: &Engine, position: &mut Position, cell: Cell, owner: Seat) {
        self.set_unseen(position, cell, None, true);
        for side in Seat::all(engine.pieces.sides) {
            self.set_unseen(position, cell, Some(side), side != owner);
        }
    }

    fn attempt(&self, engine: &Engine, position: &Position, action: Action) -> Attempt {
        let mut attempt = Attempt { met: SmallVec::new(), landing: action.target() };
        if attempt.landing.is_none_or(|cell| position.get(cell) == Content::EMPTY) {
            return attempt;
        }
        let known = engine.as_mover_sees(position);
        while let Some(cell) = attempt.landing.filter(|&cell| position.get(cell) != Content::EMPTY) {
            attempt.met.push(cell);
            attempt.landing = engine.uncovered_by(&known, cell);
        }
        attempt
    }

    /// Adds a mark of `side` where it makes no line, if it finds such a cell and leaves another empty.
    fn imagine_mark(&self, engine: &Engine, position: &mut Position, side: Seat, random: &mut Rng) {
        let Some(step) = engine.step_for(Verb::PUT).filter(|_| position.board.room() > 1) else { return };
        let mut moves = Vec::new();
        step.list(engine, position, usize::MAX, &mut moves);
        let mark = engine.pieces.mark_of(side);
        let mut cells = (0..TRIES).filter_map(|_| Action::from(*random.choice(&moves)?).target());
        if let Some(cell) = cells.find(|&cell| !engine.would_be_in_line(position, cell, mark)) {
            engine.put(position, cell, mark.into());
            self.hide_from_all_but(engine, position, cell, side);
        }
    }
}

impl Part for HiddenMarks {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let (sequel, simply) = match self.bump {
            Bump::Again => ("you try again", "try again"),
            Bump::LosesTurn => ("that uses up your move", "miss your turn"),
        };
        words.state(
            "Marks are hidden until the game ends. You see only your own, and those that you have met.",
        );
        words.simply(Topic::Start, "You cannot see anyone else's marks.");
        if engine.settings().board.gravity {
            words.state(format!(
                "You meet every mark that yours lands on top of. If the column turns out to be full, you see all \
                 of it, and {sequel}. Nobody else is told of that."
            ));
            words.simply(Topic::Extras, format!("If a column is full, you see it, and {simply}."));
        } else {
            words.state(format!(
                "If the square that you pick has a hidden mark, you bump into it: you see that mark, and {sequel}. \
                 Nobody else is told of a bump."
            ));
            words.simply(Topic::Extras, format!("If you bump into a mark, you see it, and {simply}."));
        }
    }

    fn properties(&self) -> Properties {
        Properties { alternates: false, ..Properties::MARKS_STAY }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    /// A dropped mark may have landed higher than it was aimed.
    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let Some(aimed) = drawing.last.filter(|_| engine.settings().board.gravity) else { return };
        let columns = engine.topology().lattice().map_or(1, |lattice| lattice.length(0));
        let mut column =
            (aimed.index()..engine.topology().cell_count()).step_by(columns).map(Cell::from_index);
        if let Some(top) = column.rfind(|&cell| self.is_unseen(position, cell, None)) {
            drawing.contents(aimed).last = false;
            drawing.contents(top).last = true;
        }
    }
}

impl Interceptor for HiddenMarks {
    fn intercept(&self, engine: &Engine, edit: &mut Edit, action: Action) -> Sequel {
        let position = &mut *edit.position;
        let side = position.turn.side;
        let Attempt { met, landing } = self.attempt(engine, position, action);
        for cell in met {
            self.set_unseen(position, cell, Some(side), false);
        }
        if landing.is_none() && self.bump == Bump::Again {
            return Sequel::Again;
        }
        *position.counter_mut(self.moves_made.of(side)) += 1;
        let Some(cell) = landing else { return Sequel::UsedUp };
        self.hide_from_all_but(engine, position, cell, side);
        Sequel::Make(Action::put(cell))
    }

    fn announce_placement(
        &self,
        engine: &Engine,
        position: &Position,
        action: Action,
    ) -> Option<Announcement> {
        let Attempt { met, landing } = self.attempt(engine, position, action);
        let mover = engine.side_name(position, position.turn.side);
        let cells = list(engine.topology().names(&met), "and");
        let text = match (&met[..], landing) {
            ([], _) => return None,
            (_, Some(_)) => format!("{mover} landed on top of {cells}."),
            _ if engine.settings().board.gravity => {
                format!("{mover} found the column full, with {cells} taken.")
            }
            (&[cell, ..], None) => {
                format!("{mover} bumped into {} on {cells}.", position.get(cell).mark()?.with_article())
            }
        };
        Some(Announcement::in_words(text))
    }
}

impl Secret for HiddenMarks {
    fn conceal(&self, engine: &Engine, position: &mut Position, viewer: Option<Seat>) {
        for cell in engine.topology().cells() {
            if !self.is_unseen(position, cell, None) {
                continue;
            }
            if self.is_unseen(position, cell, viewer) {
                engine.put(position, cell, Content::EMPTY);
                self.set_unseen(position, cell, None, false);
            }
            // Nobody knows which marks the others have met.
            for side in Seat::all(engine.pieces.sides) {
                self.set_unseen(position, cell, Some(side), false);
            }
        }
    }

    fn secrecy(&self, engine: &Engine, position: &Position, action: Action) -> Secrecy {
        if action.verb() != Verb::PUT {
            return Secrecy::Open;
        }
        if self.bump == Bump::Again && self.attempt(engine, position, action).landing.is_none() {
            return Secrecy::Unnoticed;
        }
        Secrecy::SeenBy(Seats::only(position.exchange(position.turn.side)))
    }

    fn imagine(&self, engine: &Engine, known: &mut Position, viewer: Seat, random: &mut Rng) {
        let mut unaccounted = Vec::from_iter(
            Seat::all(engine.pieces.sides).map(|side| known.counter(self.moves_made.of(side))),
        );
        for (cell, mark) in Vec::from_iter(known.board.marks()) {
            if let Some(owner) = engine.pieces.owner_of(mark).filter(|_| self.is_unseen(known, cell, None)) {
                unaccounted[owner.index()] -= 1;
                self.hide_from_all_but(engine, known, cell, owner);
                self.set_unseen(known, cell, Some(viewer), false);
            }
        }
        for side in Seat::all(engine.pieces.sides).filter(|&side| side != viewer) {
            for _ in 0..unaccounted[side.index()] {
                self.imagine_mark(engine, known, side, random);
            }
        }
    }
}
