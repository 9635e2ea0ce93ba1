//! Seeded random rulesets that mix all the keys.
//!
//! A mix starts as a board. Changes are then drawn at random, and each is kept if the ruleset still
//! loads, so any keys that the loader accepts together can meet.

mod boards;
mod draft;
mod endings;
mod lines;
mod pieces;
mod turns;
mod uncertainty;

use fastrand::Rng;
use noughts_core::Mark;
use noughts_host::{Library, Variant};
use serde_json::{Map, Value};

use self::draft::Draft;
pub(crate) use self::turns::STEPS;
use super::naive::Rulebook;

/// Values by dotted name.
pub(crate) type Keys = Map<String, Value>;
/// Sets a key at random, and any that it needs.
type Change = fn(&mut Draft);

const MOST_CHANGES: usize = 10;

/// A random ruleset that loads.
pub(crate) struct Mix {
    pub(crate) keys: Keys,
    pub(crate) toml: String,
    pub(crate) variant: Variant,
    /// The same rules, for the naive referee.
    pub(crate) rulebook: Rulebook,
}

/// An endless supply of rulesets with no chance or secrets, the same for the same seed.
pub(crate) fn random_rulesets(library: &Library, seed: u64) -> impl Iterator<Item = Mix> {
    let mut random = Rng::with_seed(seed);
    std::iter::repeat_with(move || random_mix(library, &mut random, 0)).flatten()
}

/// The same, of rulesets that have those.
pub(crate) fn uncertain_rulesets(library: &Library, seed: u64) -> impl Iterator<Item = Mix> {
    let mut random = Rng::with_seed(seed);
    let mixes = std::iter::repeat_with(move || {
        let uncertain_changes = random.usize(1..=3);
        random_mix(library, &mut random, uncertain_changes)
    });
    mixes.flatten().filter(|mix| mix.variant.game(Mark::X).unwrap().is_uncertain())
}

/// So many rulesets with no chance or secrets, and then a third as many that have those.
pub(crate) fn rulesets_of_both_kinds(
    library: &Library,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = Mix> {
    random_rulesets(library, seed).take(count).chain(uncertain_rulesets(library, seed).take(count / 3))
}

fn random_mix(library: &Library, random: &mut Rng, uncertain_changes: usize) -> Option<Mix> {
    let changes =
        [boards::CHANGES, lines::CHANGES, pieces::CHANGES, turns::CHANGES, endings::CHANGES].concat();
    let mut keys = boards::random_board(random);
    let mut variant = load(library, &keys)?;
    let cells = Rulebook::new(&keys).cell_names();
    // These come first, since so many other keys would rule them out.
    for index in 0..uncertain_changes + random.usize(1..=MOST_CHANGES) {
        let changes = if index < uncertain_changes { uncertainty::CHANGES } else { &changes };
        let mut draft = Draft { keys: keys.clone(), cells: cells.clone(), random: random.fork() };
        random.choice(changes)?(&mut draft);
        if let Some(loaded) = load(library, &draft.keys) {
            keys = draft.keys;
            variant = loaded;
        }
    }
    Some(Mix { toml: to_toml(&keys), rulebook: Rulebook::new(&keys), keys, variant })
}

pub(crate) fn load(library: &Library, keys: &Keys) -> Option<Variant> {
    library.load_text("mix", to_toml(keys).as_bytes()).ok()
}

pub(crate) fn to_toml(keys: &Keys) -> String {
    keys.iter().map(|(key, value)| format!("{key} = {}\n", toml::Value::try_from(value).unwrap())).collect()
}

/// How many rulesets to try. Set `NOUGHTS_MIXES` for a longer hunt.
pub(crate) fn how_many(usually: usize) -> usize {
    std::env::var("NOUGHTS_MIXES").map_or(usually, |count| count.parse().unwrap())
}
