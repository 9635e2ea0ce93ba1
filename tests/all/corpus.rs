//! Games that the first release played, replayed step by step on today's engine. The format is in
//! `tests/fixtures/v1/corpus/README.md`.

pub(crate) mod digest;
mod file;

use noughts_core::{Game, Mark};
use noughts_host::{AnyRules, Library, Variant};

use self::file::{Ruleset, Step};
use crate::support::{Sandbox, repository};

/// The plugins of the first release, under the names that the corpus knows them by.
const FROZEN_PLUGINS: [(&str, &str); 3] = [
    ("frozen-game", "game.wasm"),
    ("frozen-rule", "house-rule.wasm"),
    (
        "frozen-elbow-room",
        "kept-plugins/3f93bf2edb2a003cfbbb37f5da226f6f8168298a8900f060b85122149e7bc6af.wasm",
    ),
];

/// One change to the engine can spoil every game, and the first few say enough.
const MOST_SHOWN: usize = 10;

#[test]
fn bundled_variants_play_as_released() {
    assert_replays("bundled.txt", 30);
}

#[test]
fn mixes_of_keys_play_as_released() {
    assert_replays("mixes.txt", 400);
}

#[test]
fn mixes_with_plugins_play_as_released() {
    assert_replays("plugin-mixes.txt", 140);
}

#[test]
fn a_difference_is_reported_with_its_ruleset_move_and_column() {
    let sandbox = Sandbox::new();
    let library = sandbox.library();
    let text = read("bundled.txt");
    for (index, column) in digest::COLUMNS.iter().enumerate() {
        let mut classic = file::parse(&text).into_iter().find(|ruleset| ruleset.name == "classic").unwrap();
        classic.games[0].steps[3].columns[index] = "spoilt";
        let found = differences(&library, &classic);
        assert_eq!(found.len(), 1, "{found:?}");
        assert!(found[0].starts_with("classic, "), "{}", found[0]);
        assert!(found[0].contains("after 3 moves"), "{}", found[0]);
        assert!(found[0].contains(&format!("{column}: was spoilt")), "{}", found[0]);
    }
}

fn read(name: &str) -> String {
    std::fs::read_to_string(repository("tests/fixtures/v1/corpus").join(name)).unwrap()
}

fn assert_replays(name: &str, ruleset_count: usize) {
    let sandbox = Sandbox::new();
    for (plugin, path) in FROZEN_PLUGINS {
        let bytes = std::fs::read(repository("tests/fixtures/v1").join(path)).unwrap();
        sandbox.write(&format!("home/rulesets/{plugin}.wasm"), bytes);
    }
    let library = sandbox.library();
    let text = read(name);
    let rulesets = file::parse(&text);
    assert_eq!(rulesets.len(), ruleset_count, "{name} is not whole");

    let found: Vec<String> = rulesets.iter().flat_map(|ruleset| differences(&library, ruleset)).collect();
    let shown = found[..found.len().min(MOST_SHOWN)].join("\n\n");
    assert!(found.is_empty(), "{} differences from {name}, among them:\n\n{shown}", found.len());
}

/// The first difference in each game of a ruleset, in words.
fn differences(library: &Library, ruleset: &Ruleset<'_>) -> Vec<String> {
    let report = |problem: String| format!("{}, {problem}\n{}", ruleset.name, ruleset.toml);
    let loaded = if ruleset.toml.is_empty() {
        library.load_bundled(ruleset.name, &[])
    } else {
        library.load_text(ruleset.name, ruleset.toml.as_bytes())
    };
    let variant = match loaded {
        Ok(variant) => variant,
        Err(error) => return vec![report(format!("which no longer loads: {error}"))],
    };
    let mut problems = Vec::new();
    let terms = digest::terms(&variant);
    if terms != ruleset.terms {
        problems.push(format!("terms: were {}, are {terms}", ruleset.terms));
    }
    for game in &ruleset.games {
        problems.extend(replay(&variant, game.first, &game.steps).err());
    }
    problems.into_iter().map(report).collect()
}

fn replay(variant: &Variant, first: Mark, steps: &[Step<'_>]) -> Result<(), String> {
    let mut game = variant.game(first).map_err(|error| format!("{first} cannot start: {error}"))?;
    for (count, step) in steps.iter().enumerate() {
        take_step(&mut game, step).map_err(|problem| {
            let moves: Vec<&str> = steps[..=count].iter().filter_map(|step| step.played).collect();
            let moves = moves.join(" ");
            format!(
                "line {}, after {count} moves (--first {first} --moves \"{moves}\")\n{problem}",
                step.line
            )
        })?;
    }
    Ok(())
}

fn take_step(game: &mut Game<AnyRules>, step: &Step<'_>) -> Result<(), String> {
    if let Some(name) = step.played {
        game.play_named(name).map_err(|error| format!("the move is refused: {error}"))?;
        let stored = &game.history().last().unwrap().name;
        if stored != name {
            return Err(format!("the move is now called {stored}"));
        }
    }
    let columns = digest::columns(game).map_err(|fault| format!("the rules broke down: {fault}"))?;
    let mut problems = Vec::new();
    for ((column, then), now) in digest::COLUMNS.iter().zip(&step.columns).zip(&columns) {
        if now.short != *then {
            problems.push(format!("{column}: was {then}, is {}, from {}", now.short, now.full));
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n")) }
}
