//! A die picks the square, row or column of each placement: `chance.picks`.

use crate::Pick;
use crate::engine::features::{DIE, DIE_FOR_A_LINE, NO_RECTANGLE, PROTOCOL, UNBOUNDED};
use crate::engine::settings::Picks;
use crate::engine::{
    Action, Builder, Cell, Clash, Counter, Drawing, Edit, Effect, Engine, Interlude, Mechanism, Moment, Part,
    Position, Properties, Refusal, Restriction, Sequel, Topic, Verb, Words,
};
use crate::notation::column_name;
use crate::picture::Announcement;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[
    Clash(&[DIE], &[UNBOUNDED], "a die cannot pick among endless squares"),
    Clash(&[DIE_FOR_A_LINE], NO_RECTANGLE, "only one flat rectangle has rows and columns to pick"),
    Clash(&[DIE], &[PROTOCOL], "the opening says where its marks go"),
]);

fn add(builder: &mut Builder) {
    let Some(picks) = builder.settings.chance.picks else {
        return builder.leave_out("No die says where to play.");
    };
    let columns = builder.topology.lattice().map_or(1, |lattice| lattice.length(0));
    let rolled = builder.add_counter();
    let die = builder.share(Die { picks, columns, rolled });
    builder.parts.restrictions.push(die.clone());
    builder.parts.effects.push(die.clone());
    builder.parts.add_interlude(die);
}

/// Its choices are the indices of cells, rows or columns.
struct Die {
    picks: Picks,
    columns: usize,
    /// The outcome for this move, plus 1. It is 0 if there is none.
    rolled: Counter,
}

impl Die {
    fn outcome(&self, position: &Position) -> Option<usize> {
        (position.counter(self.rolled) as usize).checked_sub(1)
    }

    /// The outcome that allows `cell`.
    fn face_of(&self, cell: Cell) -> usize {
        match self.picks {
            Picks::Square => cell.index(),
            Picks::Row => cell.index() / self.columns,
            Picks::Column => cell.index() % self.columns,
        }
    }

    fn noun(&self) -> &'static str {
        match self.picks {
            Picks::Square => "square",
            Picks::Row => "row",
            Picks::Column => "column",
        }
    }

    /// Such as "in column b".
    fn place(&self, engine: &Engine, choice: usize) -> String {
        match self.picks {
            Picks::Square => format!("on {}", self.label(engine, choice)),
            Picks::Row => format!("in row {}", choice + 1),
            Picks::Column => format!("in column {}", column_name(choice)),
        }
    }
}

impl Part for Die {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        let noun = self.noun();
        let numbering = match self.picks {
            Picks::Square => "",
            Picks::Row => ", counting from the bottom",
            Picks::Column => ", counting from the left",
        };
        words.state(format!(
            "Before each mark is put down, a die picks its {noun}{numbering}. Every {noun} in which it could go \
             is as likely as any other."
        ));
        words.simply(Topic::Where, format!("The die shows which {noun} to use."));
    }

    fn properties(&self) -> Properties {
        Properties { alternates: false, ..Properties::MARKS_STAY }
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        if self.applies(position) && position.end.is_none() && position.turn.interlude.is_none() {
            drawing.shade_barred_cells(engine, position, self);
        }
    }
}

impl Interlude for Die {
    fn moment(&self) -> Moment {
        Moment::BeforeMove
    }

    fn begin(&self, engine: &Engine, position: &mut Position) -> bool {
        let is_placing = engine.turns().verbs(position.turn).contains(Verb::PUT);
        is_placing
            && engine.step_for(Verb::PUT).is_some_and(|step| engine.has_unrestricted_move(step, position))
    }

    fn choices(&self, engine: &Engine, position: &Position) -> Vec<usize> {
        let mut moves = Vec::new();
        if let Some(step) = engine.step_for(Verb::PUT) {
            step.list(engine, position, usize::MAX, &mut moves);
        }
        let allowed =
            moves.into_iter().map(Action::from).filter(|&action| engine.is_unrestricted(position, action));
        let mut faces = Vec::from_iter(allowed.filter_map(Action::target).map(|cell| self.face_of(cell)));
        faces.sort_unstable();
        faces.dedup();
        faces
    }

    fn most_choices(&self, engine: &Engine) -> usize {
        engine.topology().cell_count()
    }

    fn play(&self, _engine: &Engine, edit: &mut Edit, choice: usize) -> Sequel {
        *edit.position.counter_mut(self.rolled) = choice as u32 + 1;
        Sequel::After(self.moment())
    }

    fn label(&self, engine: &Engine, choice: usize) -> String {
        match self.picks {
            Picks::Square => engine.topology().name(Cell::from_index(choice)),
            Picks::Row | Picks::Column => (choice + 1).to_string(),
        }
    }

    fn read_label(&self, engine: &Engine, _position: &Position, label: &str) -> Option<usize> {
        match self.picks {
            Picks::Square => engine.read_cell(label).ok().map(Cell::index),
            Picks::Row | Picks::Column => label.parse::<usize>().ok()?.checked_sub(1),
        }
    }

    fn pick(&self, engine: &Engine, _position: &Position, choice: usize) -> Pick {
        let label = self.label(engine, choice);
        if self.picks == Picks::Square { Pick::Cell(label) } else { Pick::Choice(label) }
    }

    fn instruction(&self, engine: &Engine, position: &Position) -> String {
        format!("A die picks the {} for {}.", self.noun(), engine.side_name(position, position.turn.side))
    }

    fn announce(&self, engine: &Engine, position: &Position, choice: usize) -> Option<Announcement> {
        let roller = engine.side_name(position, position.turn.side);
        let face = self.label(engine, choice);
        let text = match self.picks {
            Picks::Square => format!("{roller} rolled {face}."),
            Picks::Row => format!("{roller} rolled {face}: row {face}."),
            Picks::Column => format!("{roller} rolled {face}: column {}.", column_name(choice)),
        };
        Some(Announcement::of_die(text, face))
    }
}

impl Restriction for Die {
    fn applies(&self, position: &Position) -> bool {
        self.outcome(position).is_some()
    }

    fn refusal(&self, engine: &Engine, position: &Position, action: Action) -> Option<Refusal> {
        let outcome = self.outcome(position).filter(|_| self.forbids(engine, position, action))?;
        Some(Refusal::AgainstTheDie { place: self.place(engine, outcome) })
    }

    fn forbids(&self, _engine: &Engine, position: &Position, action: Action) -> bool {
        let Action::Put { cell, .. } = action else { return false };
        self.outcome(position).is_some_and(|outcome| self.face_of(cell) != outcome)
    }
}

impl Effect for Die {
    fn follow(&self, _engine: &Engine, _edit: &mut Edit, _action: Action) {}

    fn finish_move(&self, position: &mut Position) {
        *position.counter_mut(self.rolled) = 0;
    }
}
