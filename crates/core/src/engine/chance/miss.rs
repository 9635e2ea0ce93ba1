//! A placement may miss, like a thrown beanbag: `chance.miss_percent`.

use crate::engine::features::{GIVE, MISSES, PROTOCOL, UNBOUNDED};
use crate::engine::{
    Action, Builder, Cell, Clash, Counter, Edit, Engine, Interceptor, Interlude, Mechanism, Moment, Part,
    Position, Problem, Properties, Sequel, Topic, Words,
};
use crate::picture::Announcement;

/// With more misses than this, a game would hardly get anywhere.
pub const MOST_MISS_PERCENT: u32 = 90;
const HIT: usize = 0;
const MISS: usize = 1;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[
    Clash(&[MISSES], &[UNBOUNDED], "marks can miss only on a board with edges"),
    Clash(&[MISSES], &[GIVE, PROTOCOL], "that rule needs every piece to land"),
]);

fn add(builder: &mut Builder) {
    let Some(percent) = builder.settings.chance.miss_percent.filter(|&percent| percent > 0) else {
        return builder.leave_out("No mark misses.");
    };
    if percent > MOST_MISS_PERCENT {
        let message = format!("at most {MOST_MISS_PERCENT} marks in a hundred can miss");
        return builder.report(Problem::new(&["chance.miss_percent"], message, "use a lower number"));
    }
    let cell = builder.add_counter();
    let piece = builder.add_counter();
    let misses = builder.share(Misses { percent, cell, piece });
    builder.parts.interceptor = Some(misses.clone());
    builder.parts.add_interlude(misses);
}

struct Misses {
    percent: u32,
    /// The placement that is in the air. Both are 0 at other times.
    cell: Counter,
    piece: Counter,
}

impl Misses {
    fn target(&self, position: &Position) -> Cell {
        Cell::from_index(position.counter(self.cell) as usize)
    }
}

impl Part for Misses {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        words.state(format!(
            "Each mark has a {} % chance of missing. It then does not land, and the move is lost.",
            self.percent
        ));
        words.simply(Topic::Extras, "Sometimes a mark misses, and does not land.");
    }

    /// After two misses, the position has come round again.
    fn properties(&self) -> Properties {
        Properties { alternates: false, ..Properties::LEAST }
    }
}

impl Interceptor for Misses {
    fn intercept(&self, _engine: &Engine, edit: &mut Edit, action: Action) -> Sequel {
        let Action::Put { cell, piece } = action else { return Sequel::Make(action) };
        *edit.position.counter_mut(self.cell) = cell.index() as u32;
        *edit.position.counter_mut(self.piece) = piece.into();
        Sequel::Undecided
    }
}

impl Interlude for Misses {
    fn moment(&self) -> Moment {
        Moment::WithinMove
    }

    fn begin(&self, _engine: &Engine, _position: &mut Position) -> bool {
        true
    }

    fn choices(&self, _engine: &Engine, _position: &Position) -> Vec<usize> {
        vec![HIT, MISS]
    }

    fn most_choices(&self, _engine: &Engine) -> usize {
        2
    }

    fn weight(&self, choice: usize) -> u32 {
        if choice == MISS { self.percent } else { 100 - self.percent }
    }

    fn play(&self, _engine: &Engine, edit: &mut Edit, choice: usize) -> Sequel {
        let cell = self.target(edit.position);
        let piece = edit.position.counter(self.piece) as u8;
        *edit.position.counter_mut(self.cell) = 0;
        *edit.position.counter_mut(self.piece) = 0;
        if choice == MISS { Sequel::UsedUp } else { Sequel::Make(Action::Put { cell, piece }) }
    }

    fn label(&self, _engine: &Engine, choice: usize) -> String {
        if choice == MISS { "miss" } else { "hit" }.into()
    }

    fn instruction(&self, engine: &Engine, position: &Position) -> String {
        format!("A die says whether the mark lands on {}.", engine.topology().name(self.target(position)))
    }

    fn announce(&self, engine: &Engine, position: &Position, choice: usize) -> Option<Announcement> {
        let thrower = engine.side_name(position, position.turn.side);
        let verb = if choice == MISS { "missed" } else { "landed on" };
        let text = format!("{thrower} {verb} {}.", engine.topology().name(self.target(position)));
        Some(Announcement::of_die(text, self.label(engine, choice)))
    }
}
