//! Blocked squares and starting marks that are dealt at random: `chance.blocked` and `chance.marks`.

use fastrand::Rng;

use crate::engine::features::{
    DEALT_BLOCKS, DEALT_MARKS, INSERT, LETTERS, OVERFLOW, POP, PROTOCOL, ROTATE, SIZES, TRAITS, UNBOUNDED,
};
use crate::engine::steps::drop;
use crate::engine::{
    Builder, Cell, Clash, Content, Counter, Edit, Engine, Interlude, Mechanism, Moment, Part, Position,
    Problem, Properties, Sequel, Symmetry, Topic, Words,
};
use crate::text::{capital, counted};
use crate::{Mark, Pick, Seat};

/// The most blocked squares in a deal.
pub const MOST_DEALT_BLOCKS: usize = 200;
/// The most marks that each player is dealt.
pub const MOST_DEALT_MARKS: usize = 20;
/// If so many cells drawn at random will not do, few are left, and they are listed.
const TRIES: usize = 64;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[
    Clash(&[DEALT_BLOCKS, DEALT_MARKS], &[UNBOUNDED], "there is no fair way to pick among endless squares"),
    Clash(&[DEALT_BLOCKS, DEALT_MARKS], &[PROTOCOL], "that opening needs an empty board"),
    Clash(&[DEALT_BLOCKS], &[POP, OVERFLOW, INSERT, ROTATE], "blocked squares stay where they are"),
    Clash(&[DEALT_MARKS], &[LETTERS, TRAITS, SIZES], "only plain marks can be dealt"),
]);

fn add(builder: &mut Builder) {
    let chance = &builder.settings.chance;
    let blocks = chance.blocked.unwrap_or(0);
    let marks_each = chance.marks.unwrap_or(0);
    if blocks == 0 && marks_each == 0 {
        return builder.leave_out("Nothing is dealt at random.");
    }
    check_counts(builder, blocks, marks_each);
    let dealt = builder.add_counter();
    builder.add_interlude(Deal { blocks, marks_each, dealt });
}

fn check_counts(builder: &mut Builder, blocks: usize, marks_each: usize) {
    for (key, count, most) in
        [("chance.blocked", blocks, MOST_DEALT_BLOCKS), ("chance.marks", marks_each, MOST_DEALT_MARKS)]
    {
        if count > most {
            return builder.report(Problem::new(
                &[key],
                format!("`{key}` can be at most {most}"),
                "deal fewer",
            ));
        }
    }
    let settings = builder.settings;
    let at_start = |names: &Vec<String>| builder.topology.boards() * names.len();
    let most_at_start = settings.opening.marks.values().map(at_start).max().unwrap_or(0);
    let filled = builder.lines.walls.len() + settings.opening.marks.values().map(at_start).sum::<usize>();
    let room = builder.topology.cell_count().saturating_sub(filled);
    let in_all = blocks + marks_each * builder.pieces.sides;
    if in_all >= room && !builder.topology.is_unbounded() {
        let message = format!("dealing on {} leaves no room to play", counted(in_all, "square"));
        let help = format!("deal fewer than {room} in all, or use a larger board");
        builder.report(Problem::new(&["chance.blocked", "chance.marks", "board.size"], message, help));
    }
    for (key, most) in [("pieces.limit", settings.pieces.limit), ("pieces.supply", settings.pieces.supply)] {
        if let Some(most) = most.filter(|&most| marks_each > 0 && marks_each + most_at_start > most) {
            let message = format!("`chance.marks` gives a player more than the `{key}` of {most}");
            builder.report(Problem::new(&["chance.marks", key], message, "deal fewer marks"));
        }
    }
}

/// The blocks come first, and then a mark for each side in turn.
struct Deal {
    blocks: usize,
    marks_each: usize,
    /// How many have been dealt.
    dealt: Counter,
}

/// A choice is the index of a cell, and for a mark the board's number of cells more.
fn cell_of(engine: &Engine, choice: usize) -> Cell {
    Cell::from_index(choice % engine.topology().cell_count())
}

impl Deal {
    /// The mark that is dealt next, unless a block is.
    fn next_mark(&self, engine: &Engine, position: &Position) -> Option<Mark> {
        let marks_dealt = (position.counter(self.dealt) as usize).checked_sub(self.blocks)?;
        Some(engine.pieces.mark_of(Seat::from_index(marks_dealt % engine.pieces.sides)))
    }

    fn choice_for(&self, engine: &Engine, position: &Position, cell: Cell) -> usize {
        let is_mark = self.next_mark(engine, position).is_some();
        cell.index() + if is_mark { engine.topology().cell_count() } else { 0 }
    }

    /// The deal stops short if the next mark could only make a line.
    fn goes_on(&self, engine: &Engine, position: &Position) -> bool {
        let in_all = self.blocks + self.marks_each * engine.pieces.sides;
        let is_allowed = |cell: Cell| self.allows(engine, position, cell.index());
        (position.counter(self.dealt) as usize) < in_all && engine.topology().cells().any(is_allowed)
    }
}

impl Part for Deal {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        if self.blocks > 0 {
            let verb = if self.blocks == 1 { "is" } else { "are" };
            words.state(format!(
                "Before the game, {} {verb} picked at random and blocked. A blocked square breaks a line.",
                counted(self.blocks, "square")
            ));
            words.simply(Topic::Where, "Stay off the blocked squares.");
        }
        if self.marks_each > 0 {
            words.state(format!(
                "Each player starts with {} on the board, dealt at random but never so as to make a line.",
                counted(self.marks_each, "mark")
            ));
            words.simply(Topic::Start, "Some marks are on the board already.");
        }
    }

    fn properties(&self) -> Properties {
        Properties { keeps_walls: self.blocks == 0, shows_in_rows: false, ..Properties::CLASSIC }
    }

    /// A key that is blind to symmetries sees only marks.
    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        self.blocks == 0
    }
}

impl Interlude for Deal {
    fn moment(&self) -> Moment {
        Moment::BeforeGame
    }

    fn begin(&self, engine: &Engine, position: &mut Position) -> bool {
        self.goes_on(engine, position)
    }

    fn choices(&self, engine: &Engine, position: &Position) -> Vec<usize> {
        let choices = engine.topology().cells().map(|cell| self.choice_for(engine, position, cell));
        choices.filter(|&choice| self.allows(engine, position, choice)).collect()
    }

    fn most_choices(&self, engine: &Engine) -> usize {
        engine.topology().cell_count()
    }

    fn allows(&self, engine: &Engine, position: &Position, choice: usize) -> bool {
        let cell = cell_of(engine, choice);
        let suits_mark =
            |mark| drop::would_rest(engine, position, cell) && !engine.would_be_in_line(position, cell, mark);
        engine.is_open(position, cell) && self.next_mark(engine, position).is_none_or(suits_mark)
    }

    fn guess(&self, engine: &Engine, position: &Position, random: &mut Rng) -> Option<usize> {
        let cells = (0..TRIES).map(|_| Cell::from_index(random.usize(..engine.topology().cell_count())));
        let mut choices = cells.map(|cell| self.choice_for(engine, position, cell));
        choices.find(|&choice| self.allows(engine, position, choice))
    }

    fn play(&self, engine: &Engine, edit: &mut Edit, choice: usize) -> Sequel {
        let content = self.next_mark(engine, edit.position).map_or(Content::BLOCKED, Content::from);
        engine.put(edit.position, cell_of(engine, choice), content);
        *edit.position.counter_mut(self.dealt) += 1;
        if self.goes_on(engine, edit.position) { Sequel::Again } else { Sequel::After(self.moment()) }
    }

    fn word(&self, engine: &Engine, choice: usize) -> &'static str {
        if choice < engine.topology().cell_count() { "block" } else { "deal" }
    }

    fn label(&self, engine: &Engine, choice: usize) -> String {
        engine.topology().name(cell_of(engine, choice))
    }

    fn read_label(&self, engine: &Engine, position: &Position, label: &str) -> Option<usize> {
        Some(self.choice_for(engine, position, engine.read_cell(label).ok()?))
    }

    fn pick(&self, engine: &Engine, _position: &Position, choice: usize) -> Pick {
        Pick::Cell(self.label(engine, choice))
    }

    fn instruction(&self, engine: &Engine, position: &Position) -> String {
        match self.next_mark(engine, position) {
            Some(mark) => format!("{} is dealt at random.", capital(&mark.with_article())),
            None => "A square is blocked at random.".into(),
        }
    }
}
