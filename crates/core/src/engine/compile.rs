//! The one place where settings become checked rules.

use std::sync::{Arc, OnceLock};

use super::builder::{Builder, Mechanism};
use super::house::HouseRules;
use super::{Engine, Problem, Settings, Shared, effects, goals, lines, pieces, steps, topology};

/// Every mechanism, in the order in which the rules speak of them. Each can use what those before
/// it have added.
pub(crate) const MECHANISMS: &[Mechanism] = &[
    topology::size::MECHANISM,
    topology::wrap::MECHANISM,
    steps::drop::MECHANISM,
    steps::place::MECHANISM,
    topology::blocked::MECHANISM,
    pieces::marks::MECHANISM,
    steps::turns::MECHANISM,
    pieces::limit::MECHANISM,
    effects::vanish::MECHANISM,
    steps::slide::MECHANISM,
    steps::fly::MECHANISM,
    lines::straight::MECHANISM,
    lines::extra::MECHANISM,
    goals::line::MECHANISM,
    goals::last_board::MECHANISM,
    goals::score::MECHANISM,
    goals::losing_run::MECHANISM,
    goals::full_board::MECHANISM,
    goals::no_move::MECHANISM,
    pieces::starting::MECHANISM,
    steps::opening_ban::MECHANISM,
    steps::swap::MECHANISM,
];

impl Engine {
    /// Checks the settings, and reports every mistake that it can find.
    pub fn new(settings: Settings) -> Result<Engine, Vec<Problem>> {
        Engine::from_mechanisms(settings, MECHANISMS)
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
        let clashes = mechanisms.iter().flat_map(|mechanism| mechanism.clashes);
        problems.extend(clashes.filter_map(|clash| clash.problem(&settings)));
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
        let properties = parts.all.iter().fold(turns.properties(), |all, part| all.and(part.properties()));
        let shared = Shared { settings, lines, turns, stakes, properties, symmetries: OnceLock::new() };
        Ok(Engine {
            shared: Arc::new(shared),
            parts: Arc::new(parts),
            pieces,
            house: HouseRules::default(),
            properties,
        })
    }
}
