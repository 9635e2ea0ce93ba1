//! The engine against the naive referee, on random mixes of all the keys and on the bundled games.

use std::collections::BTreeMap;

use fastrand::Rng;
use noughts_core::picture::{Picture, Piece};
use noughts_core::{Game, Mark, Rules, Seat};
use noughts_host::{AnyRules, Library, Variant};
use serde_json::Value;

use super::mixes::{Mix, STEPS, how_many, load, random_rulesets, uncertain_rulesets};
use super::naive::{Referee, Rulebook};
use super::{bundled_names, schema_keys};
use crate::support::Sandbox;

const LONGEST_GAME: usize = 90;
/// Each key, and each word that a key can have, must change the course of a game in this many mixes.
const FAIR_SHARE: usize = 5;
const MORE_GAMES: usize = 6;

/// Plays one random game on both, and shows `inspect` each position with the story so far.
pub(super) fn play_both(
    mix: &Mix,
    random: &mut Rng,
    inspect: impl FnMut(&Game<AnyRules>, &Referee<'_>, &str),
) -> Vec<String> {
    play_variant(&mix.variant, &mix.rulebook, &mix.toml, random, inspect)
}

fn play_variant(
    variant: &Variant,
    rulebook: &Rulebook,
    title: &str,
    random: &mut Rng,
    mut inspect: impl FnMut(&Game<AnyRules>, &Referee<'_>, &str),
) -> Vec<String> {
    let mut game = variant.game(Mark::X).unwrap();
    let mut referee = Referee::new(rulebook);
    let mut story = format!("\n{title}\nmoves:");
    for _ in 0..LONGEST_GAME {
        inspect(&game, &referee, &story);
        let Some(name) = random.choice(referee.legal()) else { break };
        story += &format!(" {name}");
        game.play_named(&name).unwrap_or_else(|refusal| panic!("{refusal}{story}"));
        referee.play(&name);
    }
    game.history().iter().map(|played| played.name.clone()).collect()
}

/// A piece as the naive referee writes it.
fn text_of(piece: &Piece) -> String {
    if piece.size == 0 || piece.seat.is_none() {
        return piece.text.clone();
    }
    let size = if piece.tiny { "T" } else { ["S", "M", "L"][usize::from(piece.size) - 1] };
    format!("{}{size}", ["X", "O", "Y", "Z"][usize::from(piece.colour.unwrap())])
}

/// The pieces that the picture shows on each cell, the largest last.
fn pictured_board(picture: &Picture) -> BTreeMap<String, Vec<String>> {
    let mut board = BTreeMap::new();
    for (&place, contents) in &picture.contents {
        let mut pieces = Vec::from_iter(contents.pieces.iter().filter(|piece| !piece.tentative));
        if pieces.iter().any(|piece| piece.nested) {
            pieces.reverse();
        }
        if !pieces.is_empty() {
            board.insert(picture.name(place).unwrap(), pieces.into_iter().map(text_of).collect());
        }
    }
    board
}

pub(super) fn assert_agreement(game: &Game<AnyRules>, referee: &Referee<'_>, story: &str) {
    let mut names = Vec::from_iter(game.moves().into_iter().map(|legal| game.name(legal).unwrap()));
    let odds = game.rules().odds(game.position());
    let odds = BTreeMap::from_iter(names.iter().cloned().zip(odds));
    names.sort();
    let winners = game.status().winners().map(|seats| seats.iter().map(Seat::index).collect());
    assert_eq!(pictured_board(&game.picture().unwrap()), referee.board(), "board{story}");
    assert_eq!(winners, referee.winners(), "winners{story}");
    assert_eq!(game.chooser().map(Seat::index), referee.to_move(), "turn{story}");
    assert_eq!(names, referee.legal(), "legal moves{story}");
    assert_eq!(odds, referee.odds(), "odds{story}");
    if game.has_secrets() {
        for viewer in Seat::all(game.rules().seats()).map(Some).chain([None]) {
            let seen = pictured_board(&game.picture_for(viewer).unwrap());
            assert_eq!(seen, referee.board_seen_by(viewer.map(Seat::index)), "as {viewer:?} sees it{story}");
        }
    }
}

/// The key, and a label for each field and each word in its value.
fn labels(key: &str, value: &Value) -> Vec<String> {
    let within = match value {
        Value::String(text) => text.split(" or ").map(|word| format!("{key} = {word}")).collect(),
        Value::Array(items) => items.iter().flat_map(|item| labels(key, item)).collect(),
        Value::Object(fields) => {
            fields.iter().flat_map(|(field, value)| labels(&format!("{key}.{field}"), value)).collect()
        }
        _ => Vec::new(),
    };
    let tables = key.match_indices('.').map(|(end, _)| key[..end].into());
    tables.chain([key.into()]).chain(within).collect()
}

/// The label of each field and word that the schema allows within a key, less the defaults.
fn schema_labels(key: &str, schema: &Value) -> Vec<String> {
    let list = |name: &str| schema[name].as_array().into_iter().flatten();
    let words = list("enum").filter(|&word| word != "none" && *word != schema["default"]);
    let mut found = vec![key.to_owned()];
    found.extend(words.filter_map(Value::as_str).map(|word| format!("{key} = {word}")));
    found.extend(list("anyOf").chain(schema.get("items")).flat_map(|inner| schema_labels(key, inner)));
    for (field, inner) in schema["properties"].as_object().into_iter().flatten() {
        found.extend(schema_labels(&format!("{key}.{field}"), inner));
    }
    found.retain(|label| *label != format!("{key} = {}", schema["default"].as_str().unwrap_or_default()));
    found
}

/// Whether any of these games would go otherwise without one key, or could not be played at all.
fn matters(library: &Library, mix: &Mix, key: &str, mut games: impl Iterator<Item = Vec<String>>) -> bool {
    let mut fewer = mix.keys.clone();
    fewer.remove(key);
    if load(library, &fewer).is_none() {
        return true;
    }
    let other_rules = Rulebook::new(&fewer);
    let differ = |referees: &[Referee<'_>; 2]| {
        let [one, other] =
            referees.each_ref().map(|each| (each.legal(), each.to_move(), each.winners(), each.board()));
        one != other
    };
    games.any(|moves| {
        let mut referees = [Referee::new(&mix.rulebook), Referee::new(&other_rules)];
        differ(&referees)
            || moves.iter().any(|name| {
                referees.iter_mut().for_each(|referee| referee.play(name));
                differ(&referees)
            })
    })
}

#[test]
fn the_engine_and_the_naive_referee_agree_at_every_move() {
    let library = Sandbox::new().library();
    let mut random = Rng::with_seed(1);
    let mut games_short: BTreeMap<String, usize> = BTreeMap::new();
    for (key, schema) in schema_keys() {
        if schema["x-scope"] == "grid" || key.starts_with("end.") {
            games_short.extend(schema_labels(&key, &schema).into_iter().map(|label| (label, FAIR_SHARE)));
        }
    }
    games_short
        .extend(STEPS.iter().chain(&["give"]).map(|step| (format!("turn.steps = {step}"), FAIR_SHARE)));
    assert!(games_short.len() > 100, "{games_short:?}");

    // Any change to the mixing moves the rare cases about, so it goes on until each has had its share.
    let least = how_many(2500);
    let uncertain = uncertain_rulesets(&library, 1).take(least / 3);
    for (played, mix) in uncertain.chain(random_rulesets(&library, 1).take(3 * least)).enumerate() {
        if played >= least + least / 3 && games_short.values().all(|&short| short == 0) {
            break;
        }
        let moves = play_both(&mix, &mut random, assert_agreement);
        for (key, value) in &mix.keys {
            let mut wanted = labels(key, value);
            wanted.retain(|label| games_short.get(label).is_some_and(|&short| short > 0));
            wanted.sort();
            wanted.dedup();
            // A rule for a rare case gets more games in which to meet it.
            let more_games = (0..MORE_GAMES).map(|_| play_both(&mix, &mut random, assert_agreement));
            let games = [moves.clone()].into_iter().chain(more_games);
            if !wanted.is_empty() && matters(&library, &mix, key, games) {
                wanted.iter().for_each(|label| *games_short.get_mut(label).unwrap() -= 1);
            }
        }
    }
    games_short.retain(|_, short| *short > 0);
    assert!(games_short.is_empty(), "these mattered in too few games: {games_short:?}");
}

#[test]
fn every_bundled_game_with_no_plugin_plays_as_the_naive_referee_says() {
    let library = Sandbox::new().library();
    let mut random = Rng::with_seed(8);
    let mut played = 0;
    for name in bundled_names() {
        let variant = library.load(&name, &[]).unwrap();
        let frozen = variant.frozen();
        if frozen.plugin.is_none() && frozen.house_rules.is_empty() {
            let rulebook = Rulebook::new(&frozen.keys);
            for _ in 0..how_many(200).div_ceil(100) {
                play_variant(&variant, &rulebook, &name, &mut random, assert_agreement);
            }
            played += 1;
        }
    }
    assert!(played > 20, "{played}");
}
