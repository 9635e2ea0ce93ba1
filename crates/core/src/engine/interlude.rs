//! Interludes: the rolls and bids that come between the moves of a turn.
//!
//! While one is on, its choices are the only moves. One step makes them all, and hands each to the
//! interlude whose it is.

use fastrand::Rng;

use super::position::Turn;
use super::{
    Action, Builder, Edit, Engine, Mechanism, Part, Position, Progress, Properties, Refusal, Step, Symmetry,
    Verb, Words, Written,
};
use crate::picture::Announcement;
use crate::{Move, Pick};

/// A move holds its choice in so many bits, and the index of its interlude above them.
const CHOICE_BITS: usize = 24;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add);

fn add(builder: &mut Builder) {
    if !builder.parts.interludes.is_empty() {
        builder.add_step(InterludeStep);
    }
}

/// When an interlude comes, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Moment {
    BeforeGame,
    BeforeTurn,
    BeforeMove,
    /// The move has been chosen, and not yet made.
    WithinMove,
}

impl Moment {
    /// The moment at which play stands, having gone on from one point of a turn to another.
    #[inline]
    pub(crate) fn since(before: Turn, now: Turn) -> Moment {
        if now.side == before.side { Moment::BeforeMove } else { Moment::BeforeTurn }
    }

    pub(crate) fn next(self) -> Moment {
        match self {
            Moment::BeforeGame => Moment::BeforeTurn,
            Moment::BeforeTurn => Moment::BeforeMove,
            Moment::BeforeMove | Moment::WithinMove => Moment::WithinMove,
        }
    }
}

/// What follows a choice in an interlude, or a placement that was [intercepted](super::Interceptor).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequel {
    /// There is another such choice to make.
    Again,
    /// The interlude of this moment is over.
    After(Moment),
    /// The interlude within the move begins.
    Undecided,
    /// This move is made as usual.
    Make(Action),
    /// The move is used up. Any cells that were edited are judged.
    UsedUp,
}

/// A roll, or a choice that is no part of a turn. Each numbers its choices as it likes.
pub(crate) trait Interlude: Part {
    fn moment(&self) -> Moment;

    /// Whether chance chooses. If not, the side to move does.
    fn is_roll(&self) -> bool {
        true
    }

    /// Says whether it takes place now, and if so prepares the position. It then has a choice.
    fn begin(&self, engine: &Engine, position: &mut Position) -> bool;

    fn choices(&self, engine: &Engine, position: &Position) -> Vec<usize>;

    /// No position has more choices than this.
    fn most_choices(&self, engine: &Engine) -> usize;

    fn allows(&self, engine: &Engine, position: &Position, choice: usize) -> bool {
        self.choices(engine, position).contains(&choice)
    }

    /// How likely an outcome is, beside the others.
    fn weight(&self, _choice: usize) -> u32 {
        1
    }

    /// An outcome drawn with no list, where that is quicker. It may fail to find one.
    fn guess(&self, _engine: &Engine, _position: &Position, _random: &mut Rng) -> Option<usize> {
        None
    }

    fn play(&self, engine: &Engine, edit: &mut Edit, choice: usize) -> Sequel;

    /// What stands before the equals sign in the name of a choice.
    fn word(&self, _engine: &Engine, _choice: usize) -> &'static str {
        "roll"
    }

    /// What stands after it.
    fn label(&self, engine: &Engine, choice: usize) -> String;

    /// The choice that has this label, whether or not it is allowed.
    fn read_label(&self, engine: &Engine, position: &Position, label: &str) -> Option<usize> {
        let has_label = |&choice: &usize| self.label(engine, choice).eq_ignore_ascii_case(label);
        self.choices(engine, position).into_iter().find(has_label)
    }

    /// How to make a choice with a pointer.
    fn pick(&self, engine: &Engine, _position: &Position, choice: usize) -> Pick {
        Pick::Choice(self.label(engine, choice))
    }

    /// What is about to happen.
    fn instruction(&self, engine: &Engine, position: &Position) -> String;

    /// Why some text is none of its choices.
    fn refusal(&self, engine: &Engine, position: &Position) -> Refusal {
        Refusal::RollIsNext { example: engine.example_move(position) }
    }

    /// What the players are told of a choice that is about to be played.
    fn announce(&self, _engine: &Engine, _position: &Position, _choice: usize) -> Option<Announcement> {
        None
    }
}

impl Engine {
    /// The interlude that is on.
    #[inline]
    pub(crate) fn interlude(&self, position: &Position) -> Option<&dyn Interlude> {
        Some(&*self.parts.interludes[usize::from(position.turn.interlude?)])
    }

    /// The interlude that a move is of, and its choice.
    pub(crate) fn interlude_of(&self, action: Action) -> Option<(&dyn Interlude, usize)> {
        let detail = (action.verb() == Verb::INTERLUDE).then(|| action.detail())?;
        let interlude = self.parts.interludes.get(detail >> CHOICE_BITS)?;
        Some((&**interlude, detail & ((1 << CHOICE_BITS) - 1)))
    }
}

/// The move for a choice in the interlude that is on.
pub(crate) fn action_for(position: &Position, choice: usize) -> Action {
    let index = usize::from(position.turn.interlude.unwrap_or_default());
    Verb::INTERLUDE.with(index << CHOICE_BITS | choice)
}

struct InterludeStep;

/// Each interlude speaks for itself.
impl Part for InterludeStep {
    fn explain(&self, _engine: &Engine, _words: &mut Words) {}

    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Step for InterludeStep {
    fn verb(&self) -> Verb {
        Verb::INTERLUDE
    }

    fn list(&self, engine: &Engine, position: &Position, _enough: usize, moves: &mut Vec<Move>) {
        let Some(interlude) = engine.interlude(position) else { return };
        let choices = interlude.choices(engine, position);
        moves.extend(choices.into_iter().map(|choice| Move::from(action_for(position, choice))));
    }

    /// The engine has the interlude play it, since more can follow from that than from a step.
    fn play(&self, _engine: &Engine, _edit: &mut Edit, _action: Action) -> Progress {
        Progress::SameMove
    }

    fn read(
        &self,
        engine: &Engine,
        position: &Position,
        written: Written,
    ) -> Option<Result<Action, Refusal>> {
        let (word, label) = match written {
            Written::Word { word, choice: Some(label) } => (Some(word), label),
            Written::Word { word, choice: None } => (None, word),
            Written::Path { .. } => (None, ""),
        };
        let Some(interlude) = engine.interlude(position) else {
            let is_word_of =
                |other: &dyn Interlude| word.is_some_and(|word| has_word(engine, other, 0, word));
            let is_out_of_turn = engine.parts.interludes.iter().any(|other| is_word_of(&**other));
            return is_out_of_turn.then(|| Err(Refusal::NotNow { example: engine.example_move(position) }));
        };
        let is_meant = |&choice: &usize| match word {
            Some(word) => has_word(engine, interlude, choice, word),
            // A bare square is far more likely to be a move that comes too soon than an outcome.
            None => !interlude.is_roll(),
        };
        let choice = interlude.read_label(engine, position, label).filter(is_meant);
        Some(match choice.filter(|&choice| interlude.allows(engine, position, choice)) {
            Some(choice) => Ok(action_for(position, choice)),
            None => Err(interlude.refusal(engine, position)),
        })
    }

    fn name(&self, engine: &Engine, action: Action) -> String {
        let Some((interlude, choice)) = engine.interlude_of(action) else { return String::new() };
        format!("{}={}", interlude.word(engine, choice), interlude.label(engine, choice))
    }

    fn gestures(&self, engine: &Engine, position: &Position, action: Action) -> Vec<Vec<Pick>> {
        let Some((interlude, choice)) = engine.interlude_of(action) else { return Vec::new() };
        vec![vec![interlude.pick(engine, position, choice)]]
    }

    fn most_moves(&self, engine: &Engine, _position: &Position) -> u64 {
        let counts = engine.parts.interludes.iter().map(|interlude| interlude.most_choices(engine));
        counts.max().unwrap_or(0) as u64
    }

    fn is_exclusive(&self) -> bool {
        true
    }
}

fn has_word(engine: &Engine, interlude: &dyn Interlude, choice: usize, word: &str) -> bool {
    interlude.word(engine, choice).eq_ignore_ascii_case(word)
}
