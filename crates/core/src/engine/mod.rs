//! The engine: every variant that a TOML ruleset can state, with house rules on top.
//!
//! [`Settings`] compile to parts: a topology, pieces, steps, effects and goals. Each mechanism is
//! one file, which holds its behaviour, checks and sentences, and gives its refusals as data. The
//! files at this level list the mechanisms, run their parts, and put refusals into words.
//! `docs/architecture.md` walks through adding a mechanism.
//!
//! ```
//! use noughts_core::Rules;
//! use noughts_core::engine::{Engine, Refusal, Settings};
//!
//! let classic = Engine::new(Settings::default()).expect("the defaults are valid");
//! assert!(classic.properties().is_normal_play());
//!
//! let mut position = classic.start()?;
//! let centre = classic.read_move(&position, "b2").expect("the board is empty");
//! classic.play(&mut position, centre.into())?;
//!
//! let refusal = classic.read_move(&position, "b2").unwrap_err();
//! assert!(matches!(refusal, Refusal::Taken { .. }));
//! assert_eq!(refusal.in_words(&classic), "b2 already has an X. Pick an empty square.");
//! # Ok::<(), noughts_core::Fault>(())
//! ```

mod action;
mod board;
mod builder;
mod cell_lists;
mod cell_set;
mod chance;
mod changes;
mod combinations;
mod compile;
mod drawing;
mod edit;
mod effects;
mod fast;
mod features;
mod goals;
pub mod house;
mod interlude;
mod legal;
mod lines;
mod on_squares;
mod orientation;
mod part;
mod pieces;
mod play;
mod position;
mod problem;
mod properties;
mod reading;
mod refusal;
mod regions;
mod rows;
mod rules;
mod searching;
mod secrets;
pub(crate) mod settings;
mod steps;
mod symmetry;
#[cfg(test)]
mod tests;
mod topology;
mod uncertain;
mod words;

use std::sync::{Arc, OnceLock};

pub use self::action::Action;
use self::action::{Verb, Verbs};
pub use self::board::Content;
use self::builder::{Builder, Mechanism, Parts};
use self::cell_set::CellSet;
pub use self::chance::deal::{MOST_DEALT_BLOCKS, MOST_DEALT_MARKS};
pub use self::chance::miss::MOST_MISS_PERCENT;
use self::changes::{Change, Removal};
use self::combinations::{Clash, Need};
use self::drawing::Drawing;
use self::edit::Edit;
use self::effects::Effect;
use self::fast::plan::{Plan, SetGames};
pub use self::goals::Aim;
use self::goals::{Finding, Goal, Stakes};
pub(crate) use self::house::interface as house_rules;
use self::house::{Bans, Gist, HouseRules, PlayKind};
use self::interlude::{Interlude, Moment, Sequel};
pub use self::lines::found::Line;
pub use self::lines::illustrations::Illustration;
use self::lines::matcher::Matcher;
pub use self::lines::straight::MAX_LINE;
pub use self::lines::{LineTable, Lines};
pub use self::orientation::Orientation;
use self::part::Part;
use self::pieces::Pieces;
use self::pieces::set::{Hand, PieceSet};
pub use self::position::Position;
use self::position::{Counter, PerSide};
pub use self::problem::Problem;
pub use self::properties::Properties;
use self::reading::Written;
pub use self::refusal::Refusal;
pub use self::rows::SetupError;
pub use self::searching::{Impartial, PieceBits, QuietMoves};
pub use self::secrets::bids::MOST_CHIPS;
pub use self::settings::Settings;
use self::steps::order::Turns;
pub(crate) use self::steps::order::without_repeats;
pub use self::steps::swap::SWAP;
use self::steps::{Progress, Restriction, Step};
use self::symmetry::{Symmetries, Symmetry};
pub use self::topology::size::{MAX_BOARDS, MAX_CELLS};
pub use self::topology::{Cell, Direction, Topology};
use self::uncertain::{Interceptor, Secret};
pub use self::words::Sentence;
use self::words::{Topic, Words};
use crate::{Mark, Seat};

/// A ruleset, checked and compiled. A copy shares its parts and tables.
#[derive(Clone)]
pub struct Engine {
    shared: Arc<Shared>,
    parts: Arc<Parts>,
    pieces: Pieces,
    house: HouseRules,
    /// Those of the parts and the house rules together.
    properties: Properties,
}

/// What stays the same whoever starts, and whatever the house rules are.
struct Shared {
    settings: Settings,
    lines: Lines,
    turns: Turns,
    stakes: Stakes,
    /// Those of the parts alone.
    properties: Properties,
    /// Those of the parts that act on most moves.
    usual_properties: Properties,
    symmetries: OnceLock<Symmetries>,
    set_games: OnceLock<Option<SetGames>>,
}

impl Engine {
    /// The same rules, with `first` moving first.
    pub fn starting_with(self, first: Mark) -> Engine {
        Engine { pieces: self.pieces.starting_with(first), ..self }
    }

    /// The same rules with released house rules stacked on them, in order. The board must be bounded.
    pub fn with_house_rules(self, rules: Vec<Arc<dyn house_rules::HouseRule>>) -> Engine {
        self.stacked_with(rules.into_iter().map(house::from_first_interface).collect())
    }

    /// The same for any house rules, or why the moves that they add could not be told apart.
    pub fn with_rules(self, rules: Vec<Arc<dyn house::Rule>>) -> Result<Engine, String> {
        let engine = self.stacked_with(rules);
        let clash = engine.house.clash_of_moves(&engine).or_else(|| engine.house.clash_with_replies(&engine));
        clash.map_or(Ok(engine), Err)
    }

    /// Whether a house rule has moves of its own.
    pub(crate) fn has_added_moves(&self) -> bool {
        self.house.adds_moves()
    }

    fn stacked_with(self, rules: Vec<Arc<dyn house::Rule>>) -> Engine {
        let house = HouseRules::new(rules);
        let properties = self.shared.properties.and(house.properties());
        Engine { house, properties, ..self }
    }

    /// How to make the moves that the house rule with this index adds, as sentences.
    pub fn notation_of_rule(&self, index: usize) -> Vec<String> {
        self.house.notation(self, index)
    }

    /// Whether any house rule is stacked on these rules.
    pub fn has_house_rules(&self) -> bool {
        !self.house.is_empty()
    }

    /// What a shortcut may assume.
    #[inline]
    pub fn properties(&self) -> Properties {
        self.properties
    }

    /// What would hold with no house rules and no captures: enough to propose a move, and never to prove one.
    #[inline]
    pub fn ruleset_properties(&self) -> Properties {
        self.shared.usual_properties
    }

    /// The cells, and the steps between them.
    #[inline]
    pub fn topology(&self) -> &Topology {
        self.shared.lines.topology()
    }

    /// What counts as a line.
    #[inline]
    pub fn lines(&self) -> &Lines {
        &self.shared.lines
    }

    /// What a player wants from lines.
    pub fn aim(&self) -> Aim {
        self.shared.stakes.aim
    }

    /// What to write over pictures of lines, such as "Lines that win". `None` if they do nothing.
    pub fn lines_caption(&self) -> Option<&'static str> {
        self.shared.stakes.caption
    }

    /// The mark that `seat` usually puts down.
    pub fn mark(&self, position: &Position, seat: Seat) -> Mark {
        self.pieces.mark_of(position.exchange(seat))
    }

    /// How many moves a turn has, once the opening is over.
    pub fn moves_in_a_turn(&self) -> usize {
        self.turns().usual_moves()
    }

    /// The keys that it was compiled from.
    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    /// What the settings allow, but their author can hardly have meant.
    pub fn warnings(&self) -> &[String] {
        &self.parts.warnings
    }

    #[inline]
    fn turns(&self) -> &Turns {
        &self.shared.turns
    }
}
