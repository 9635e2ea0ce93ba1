//! The one place where settings become checked rules.

use std::sync::{Arc, OnceLock};

use super::builder::{Builder, Mechanism};
use super::house::HouseRules;
use super::{
    Engine, Part, Problem, Properties, Settings, Shared, chance, effects, goals, interlude, lines, pieces,
    secrets, steps, topology,
};

/// Every mechanism, in the order in which the rules speak of them. Each can use what those before
/// it have added.
pub(crate) const MECHANISMS: &[Mechanism] = &[
    topology::size::MECHANISM,
    topology::tiles::MECHANISM,
    topology::paths::MECHANISM,
    topology::boxes::MECHANISM,
    topology::wrap::MECHANISM,
    steps::drop::MECHANISM,
    steps::place::MECHANISM,
    topology::blocked::MECHANISM,
    pieces::marks::MECHANISM,
    pieces::letters::MECHANISM,
    pieces::traits::MECHANISM,
    pieces::sizes::MECHANISM,
    pieces::neutral::MECHANISM,
    pieces::supply::MECHANISM,
    chance::mover::MECHANISM,
    secrets::bids::MECHANISM,
    steps::turns::MECHANISM,
    secrets::together::MECHANISM,
    secrets::marks::MECHANISM,
    chance::die::MECHANISM,
    chance::miss::MECHANISM,
    steps::stack::MECHANISM,
    pieces::limit::MECHANISM,
    effects::vanish::MECHANISM,
    steps::slide::MECHANISM,
    steps::fly::MECHANISM,
    steps::moving::MECHANISM,
    steps::pop::MECHANISM,
    steps::insert::MECHANISM,
    steps::rotate::MECHANISM,
    steps::pass::MECHANISM,
    steps::slide_in::MECHANISM,
    steps::sending::MECHANISM,
    effects::flank::MECHANISM,
    effects::push::MECHANISM,
    lines::straight::MECHANISM,
    lines::extra::MECHANISM,
    lines::drawn_shapes::MECHANISM,
    lines::recipes::MECHANISM,
    lines::leaving::MECHANISM,
    goals::line::MECHANISM,
    goals::last_board::MECHANISM,
    goals::score::MECHANISM,
    goals::mill::MECHANISM,
    steps::take::MECHANISM,
    goals::again::MECHANISM,
    goals::wins_at::MECHANISM,
    goals::reply::MECHANISM,
    goals::ties::MECHANISM,
    goals::losing_run::MECHANISM,
    goals::runs::MECHANISM,
    steps::illegal_runs::MECHANISM,
    goals::loses_at::MECHANISM,
    goals::full_board::MECHANISM,
    goals::no_move::MECHANISM,
    pieces::starting::MECHANISM,
    chance::deal::MECHANISM,
    steps::placing_rules::MECHANISM,
    steps::opening_ban::MECHANISM,
    steps::swap::MECHANISM,
    steps::protocol::MECHANISM,
    interlude::MECHANISM,
];

/// So many of the first mechanisms say what the cells are.
const BOARD_MECHANISMS: usize = 4;

impl Engine {
    /// Checks the settings, and reports every mistake that it can find.
    pub fn new(settings: Settings) -> Result<Engine, Vec<Problem>> {
        Engine::from_mechanisms(settings, MECHANISMS)
    }

    /// Only the board of these settings, for a game whose rules are elsewhere. It cannot be played.
    pub fn of_board(settings: Settings) -> Result<Engine, Vec<Problem>> {
        Engine::from_mechanisms(settings, &MECHANISMS[..BOARD_MECHANISMS])
    }

    pub(crate) fn from_mechanisms(
        settings: Settings,
        mechanisms: &[Mechanism],
    ) -> Result<Engine, Vec<Problem>> {
        let mut problems = Vec::new();
        for mechanism in mechanisms {
            (mechanism.check_limits)(&settings, &mut problems);
        }
        let is_within_limits = problems.is_empty();
        for mechanism in mechanisms {
            problems.extend(mechanism.needs.iter().flat_map(|need| need.problems(&settings)));
            problems.extend(mechanism.clashes.iter().flat_map(|clash| clash.problems(&settings)));
        }
        if !is_within_limits {
            return Err(problems);
        }

        let mut builder = Builder::new(&settings);
        for mechanism in mechanisms {
            (mechanism.add)(&mut builder);
        }
        problems.append(&mut builder.problems);
        if !problems.is_empty() {
            return Err(problems);
        }

        let Builder { lines, pieces, turns, stakes, parts, .. } = builder;
        let together = |all: Properties, part: &Arc<dyn Part>| all.and(part.properties());
        let properties = parts.all.iter().fold(turns.properties(), together);
        let usual_properties =
            parts.all.iter().filter(|part| !part.is_occasional()).fold(turns.properties(), together);
        let shared = Shared {
            settings,
            lines,
            turns,
            stakes,
            properties,
            usual_properties,
            symmetries: OnceLock::new(),
            set_games: OnceLock::new(),
        };
        Ok(Engine {
            shared: Arc::new(shared),
            parts: Arc::new(parts),
            pieces,
            house: HouseRules::default(),
            properties,
        })
    }
}
