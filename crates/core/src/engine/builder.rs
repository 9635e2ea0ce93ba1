//! What a mechanism is, and what it can add to a game while that is being put together.

use std::sync::Arc;

use super::part::Absent;
use super::position::{Flags, MarkFlags};
use super::topology::size;
use super::{
    Clash, Counter, Effect, Goal, Interceptor, Interlude, Lines, Matcher, Need, Part, PerSide, PieceSet,
    Pieces, Problem, Refusal, Restriction, Secret, Settings, Stakes, Step, Topology, Turns, Verb,
};

/// One thing that a ruleset can ask for. It reads its own keys, and adds the parts that they call for.
#[derive(Clone, Copy)]
pub(crate) struct Mechanism {
    /// Finds values so far out of range that nothing can be built from them.
    pub(crate) check_limits: fn(&Settings, &mut Vec<Problem>),
    pub(crate) needs: &'static [Need],
    pub(crate) clashes: &'static [Clash],
    /// Makes any other checks too. It is called whether or not the ruleset uses the mechanism.
    pub(crate) add: fn(&mut Builder),
}

impl Mechanism {
    pub(crate) const fn new(add: fn(&mut Builder)) -> Mechanism {
        Mechanism { check_limits: |_, _| {}, needs: &[], clashes: &[], add }
    }

    pub(crate) const fn with_limits(self, check_limits: fn(&Settings, &mut Vec<Problem>)) -> Mechanism {
        Mechanism { check_limits, ..self }
    }

    pub(crate) const fn with_needs(self, needs: &'static [Need]) -> Mechanism {
        Mechanism { needs, ..self }
    }

    pub(crate) const fn with_clashes(self, clashes: &'static [Clash]) -> Mechanism {
        Mechanism { clashes, ..self }
    }
}

/// The parts of a game, each also listed under what it does in play.
#[derive(Default)]
pub(crate) struct Parts {
    pub(crate) all: Vec<Arc<dyn Part>>,
    pub(crate) steps: Vec<(Verb, Arc<dyn Step>)>,
    pub(crate) restrictions: Vec<Arc<dyn Restriction>>,
    pub(crate) effects: Vec<Arc<dyn Effect>>,
    pub(crate) goals: Vec<Arc<dyn Goal>>,
    /// In the order of their moments.
    pub(crate) interludes: Vec<Arc<dyn Interlude>>,
    pub(crate) interceptor: Option<Arc<dyn Interceptor>>,
    pub(crate) secrets: Vec<Arc<dyn Secret>>,
    pub(crate) mark_flags: Option<MarkFlags>,
    /// The pieces, where they are more than marks.
    pub(crate) piece_set: Option<Arc<dyn PieceSet>>,
    /// What finds the lines, where they are more than equal marks.
    pub(crate) matcher: Option<Matcher>,
    /// Moves of other games that people try in this one, and what they are told.
    pub(crate) missing_moves: Vec<(&'static str, Refusal)>,
    /// Guessing a random move is quicker than listing them all, even on a small board.
    pub(crate) are_slow_to_list: bool,
    /// How many numbers a position keeps for them.
    pub(crate) counters: usize,
    /// What the rules allow, but their author can hardly have meant.
    pub(crate) warnings: Vec<String>,
}

impl Parts {
    pub(crate) fn add_interlude(&mut self, interlude: Arc<dyn Interlude>) {
        self.interludes.push(interlude);
        self.interludes.sort_by_key(|interlude| interlude.moment());
    }

    /// Whether every move is a step's, and is made just as it was chosen.
    #[inline]
    pub(crate) fn are_certain(&self) -> bool {
        self.interludes.is_empty() && self.interceptor.is_none()
    }
}

/// A game that is being put together.
pub(crate) struct Builder<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) topology: Topology,
    pub(crate) lines: Lines,
    pub(crate) pieces: Pieces,
    pub(crate) turns: Turns,
    pub(crate) stakes: Stakes,
    pub(crate) parts: Parts,
    pub(crate) problems: Vec<Problem>,
    /// How many cells the ranges and regions that have been read stand for.
    pub(crate) cells_in_regions: usize,
    /// The same for the shapes, in all their places.
    pub(crate) cells_in_shapes: usize,
}

impl<'a> Builder<'a> {
    /// `settings` must be within the limits.
    pub(crate) fn new(settings: &'a Settings) -> Builder<'a> {
        Builder::on(settings, size::lay_out(settings))
    }

    /// The same, for settings whose board has been laid out already.
    pub(crate) fn on(settings: &'a Settings, topology: Topology) -> Builder<'a> {
        Builder {
            settings,
            lines: Lines::new(settings, topology.clone()),
            topology,
            pieces: Pieces::new(settings),
            turns: Turns::new(settings),
            stakes: Stakes::default(),
            parts: Parts::default(),
            problems: Vec::new(),
            cells_in_regions: 0,
            cells_in_shapes: 0,
        }
    }

    /// Adds a part that does nothing once play has begun.
    pub(crate) fn add_part(&mut self, part: impl Part + 'static) {
        self.share(part);
    }

    /// Notes that a mechanism is not used, with the sentence that says so.
    pub(crate) fn leave_out(&mut self, sentence: &'static str) {
        self.add_part(Absent(sentence));
    }

    pub(crate) fn add_step(&mut self, step: impl Step + 'static) {
        let step = self.share(step);
        self.parts.are_slow_to_list |= step.is_slow_to_list();
        self.parts.steps.push((step.verb(), step));
    }

    pub(crate) fn has_step(&self, verb: Verb) -> bool {
        self.parts.steps.iter().any(|(other, _)| *other == verb)
    }

    pub(crate) fn add_restriction(&mut self, restriction: impl Restriction + 'static) {
        let restriction = self.share(restriction);
        self.parts.restrictions.push(restriction);
    }

    /// Effects follow a step in the order in which they were added.
    pub(crate) fn add_effect(&mut self, effect: impl Effect + 'static) {
        let effect = self.share(effect);
        self.parts.effects.push(effect);
    }

    /// Where two goals are met at once, the one that was added first decides.
    pub(crate) fn add_goal(&mut self, goal: impl Goal + 'static) {
        let goal = self.share(goal);
        self.parts.goals.push(goal);
    }

    pub(crate) fn add_interlude(&mut self, interlude: impl Interlude + 'static) {
        let interlude = self.share(interlude);
        self.parts.add_interlude(interlude);
    }

    /// So many flags that every position keeps. They start unset.
    pub(crate) fn add_flags(&mut self, count: usize) -> Flags {
        let flags = Flags(self.parts.counters);
        self.parts.counters += count.div_ceil(Flags::IN_A_COUNTER);
        flags
    }

    /// A number that every position keeps. It starts at 0.
    pub(crate) fn add_counter(&mut self) -> Counter {
        self.parts.counters += 1;
        Counter(self.parts.counters - 1)
    }

    /// One such number for each side.
    pub(crate) fn add_counter_for_each_side(&mut self) -> PerSide {
        self.parts.counters += self.pieces.sides;
        PerSide(self.parts.counters - self.pieces.sides)
    }

    pub(crate) fn set_pieces(&mut self, pieces: impl PieceSet + 'static) {
        self.parts.are_slow_to_list |= pieces.is_chosen();
        self.parts.piece_set = Some(self.share(pieces));
    }

    pub(crate) fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.parts.warnings.push(warning);
    }

    /// Adds a part that has several roles. The caller lists it under each.
    pub(crate) fn share<P: Part + 'static>(&mut self, part: P) -> Arc<P> {
        let part = Arc::new(part);
        self.parts.all.push(part.clone());
        part
    }
}
