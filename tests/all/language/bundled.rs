//! The bundled games as a collection: each is its own game, with its own names and its credit.

use std::collections::BTreeMap;

use noughts_core::{Game, Mark};
use noughts_host::AnyRules;

use super::bundled_names;
use crate::support::{Sandbox, repository};

const FAMILIES: [&str; 10] = [
    "noughts and crosses",
    "bigger boards",
    "five in a row",
    "drop games",
    "moving marks",
    "morris",
    "push and turn",
    "special pieces",
    "cubes and hexagons",
    "dice and secrets",
];

/// Enough for rules that differ only now and then, as gomoku's and caro's do.
const GAMES_TO_TELL_APART: u64 = 300;
const LONGEST_GAME: usize = 300;

fn file(name: &str) -> toml::Table {
    std::fs::read_to_string(repository(&format!("rulesets/{name}.toml"))).unwrap().parse().unwrap()
}

/// Whether `other` accepts each move of a random game of `game`, and judges it alike.
fn follows(mut game: Game<AnyRules>, mut other: Game<AnyRules>, seed: u64) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..LONGEST_GAME {
        let Some(chosen) = game.random_move(&mut random) else { break };
        let name = game.name(chosen).unwrap();
        game.play(chosen).unwrap();
        if other.play_named(&name).is_err() || other.status() != game.status() {
            return false;
        }
    }
    true
}

/// Play is compared, not keys, since different keys can say the same thing.
#[test]
fn no_two_bundled_games_have_the_same_rules() {
    let library = Sandbox::new().library();
    let start = |name: &str| library.load(name, &[]).unwrap().game(Mark::X).unwrap();
    let games: Vec<_> = bundled_names().into_iter().map(|name| (start(&name), name)).collect();
    for (index, (first, first_name)) in games.iter().enumerate() {
        for (second, second_name) in &games[..index] {
            let are_alike = (0..GAMES_TO_TELL_APART).all(|seed| {
                follows(first.clone(), second.clone(), seed) && follows(second.clone(), first.clone(), seed)
            });
            assert!(!are_alike, "{first_name} should be an alias of {second_name}");
        }
    }
}

#[test]
fn every_name_and_alias_leads_to_its_own_game() {
    let library = Sandbox::new().library();
    let mut owners = BTreeMap::new();
    for name in bundled_names() {
        let file = file(&name);
        let aliases = file.get("aliases").and_then(toml::Value::as_array).into_iter().flatten();
        for other_name in aliases.chain([&file["name"]]).map(|value| value.as_str().unwrap()) {
            assert_eq!(
                library.load(other_name, &[]).unwrap().name(),
                library.load(&name, &[]).unwrap().name()
            );
            assert_eq!(owners.insert(other_name.to_lowercase(), name.clone()), None, "{other_name}");
        }
    }
}

#[test]
fn every_bundled_game_says_whom_it_suits_and_has_a_source_for_its_credit() {
    for name in bundled_names() {
        let file = file(&name);
        let about = file["about"].as_table().unwrap();
        assert!(FAMILIES.contains(&about["family"].as_str().unwrap()), "{name}");
        assert!(["ages", "minutes", "tips"].iter().all(|key| about.contains_key(*key)), "{name}");
        assert!(about.contains_key("source") || !about.contains_key("author"), "{name}");
    }
}
