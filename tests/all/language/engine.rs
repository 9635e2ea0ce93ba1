//! What must hold for any rules that the engine plays, on random mixes of all the keys.

use std::collections::BTreeSet;

use fastrand::Rng;
use noughts_core::engine::SetupError;
use noughts_core::{Mark, MoveError, Pick, Rules, Tally, playouts_move_by_move};

use super::agreement::play_both;
use super::mixes::{how_many, random_rulesets, rulesets_of_both_kinds};
use crate::support::Sandbox;

/// Moves of every form, most of which are not legal.
fn moves_to_try(cells: &[String], random: &mut Rng) -> Vec<String> {
    let [from, to] = [(); 2].map(|()| random.choice(cells).unwrap());
    let ending = random.choice(["pop", "cw", "ccw", "offer", "N", "L", "TD", "Q"]).unwrap();
    let words =
        ["swap", "pass", "give=TDRF", "give=", "side=O", "offers=3", "offers=10", "zz99", "", "-", "é"];
    let mut tries = vec![to.clone(), format!("{from}-{to}"), format!("x{to}"), format!("{to}={ending}")];
    tries.extend(random.choose_multiple(words, 3).into_iter().map(String::from));
    tries
}

#[test]
fn every_unlisted_move_is_refused_with_a_sentence() {
    let library = Sandbox::new().library();
    let mut random = Rng::with_seed(2);
    let mut picker = Rng::with_seed(3);
    for mix in rulesets_of_both_kinds(&library, 2, how_many(600)) {
        let cells = mix.rulebook.cell_names();
        play_both(&mix, &mut random, |game, referee, story| {
            let legal = referee.legal();
            for text in moves_to_try(&cells, &mut picker).iter().filter(|text| !legal.contains(text)) {
                match game.parse(text) {
                    Err(MoveError::Illegal(why)) => {
                        assert!(why.ends_with('.') && why.split(' ').count() > 3, "{text}: {why}{story}")
                    }
                    Ok(read) => {
                        // With no edges, an empty cell far from the marks is legal and not listed.
                        let is_far = mix.rulebook.is_unbounded() && !referee.board().contains_key(text);
                        // A move may be typed in short, or in full, where that leaves no doubt.
                        let name = game.name(read).unwrap();
                        let is_another_spelling = legal.contains(&name) && is_spelling_of(text, &name);
                        assert!(is_far || is_another_spelling, "{text} was read as {name}{story}");
                    }
                    Err(fault) => panic!("{text} gave {fault}{story}"),
                }
            }
        });
    }
}

/// Whether two names differ only by a part before or after the square, or by which square names a box.
fn is_spelling_of(text: &str, name: &str) -> bool {
    let square = |name: &str| name.split('=').next().unwrap().to_owned();
    let one_has_an_ending = text.contains('=') != name.contains('=');
    let turn_alike = ["=cw", "=ccw"].iter().any(|way| text.ends_with(way) && name.ends_with(way));
    let is_its_column = text.trim_end_matches(char::is_numeric) == name;
    turn_alike
        || is_its_column
        || name == format!("x{text}")
        || (one_has_an_ending && square(text) == square(name))
}

#[test]
fn every_position_can_be_drawn_and_every_move_typed_and_clicked() {
    let library = Sandbox::new().library();
    let mut random = Rng::with_seed(7);
    for mix in rulesets_of_both_kinds(&library, 7, how_many(500)) {
        let cells = mix.rulebook.cell_names();
        play_both(&mix, &mut random, |game, _, story| {
            game.view().unwrap();
            let verdict = game.verdict().unwrap();
            assert!(verdict.ends_with(['.', '!']) && !verdict.contains("  "), "{verdict}{story}");

            let mut gestures = Vec::new();
            for (legal, offer) in game.moves().into_iter().zip(game.offers().unwrap()) {
                assert_eq!(game.parse(&offer.name), Ok(legal), "{}{story}", offer.name);
                assert!(!offer.gestures.is_empty(), "{} has no gesture{story}", offer.name);
                for picks in offer.gestures {
                    let is_on_board =
                        |pick: &Pick| !matches!(pick, Pick::Cell(name) if !cells.contains(name));
                    assert!(mix.rulebook.is_unbounded() || picks.iter().all(is_on_board), "{picks:?}{story}");
                    gestures.push(Vec::from_iter(picks.iter().map(|pick| format!("{pick:?}"))));
                }
            }
            // In order, a gesture comes right before one that starts with it.
            gestures.sort();
            for pair in gestures.windows(2) {
                assert!(!pair[1].starts_with(&pair[0]), "{pair:?}{story}");
            }
        });
    }
}

#[test]
fn fast_random_games_end_as_often_each_way_as_slow_ones() {
    const GAMES: u32 = 400;
    let outcomes = |tally: Tally| tally.wins.into_iter().chain([tally.draws, tally.unfinished]);
    let (library, mut random) = (Sandbox::new().library(), Rng::with_seed(4));
    let bounded = random_rulesets(&library, 4).filter(|mix| !mix.rulebook.is_unbounded());
    for mix in bounded.take(how_many(300)) {
        let mut game = mix.variant.game(Mark::X).unwrap();
        for _ in 0..random.u32(..4) {
            random.choice(game.moves()).into_iter().for_each(|chosen| game.play(chosen).unwrap());
        }
        let (rules, from) = (game.rules(), game.position());
        let has_endless_games = rules.playouts(from, 8, &mut random).unwrap().unfinished > 0;
        if has_endless_games {
            continue;
        }
        let fast = rules.playouts(from, GAMES, &mut random).unwrap();
        let slow = playouts_move_by_move(rules, from, GAMES, rules.move_cap(), &mut random).unwrap();
        for (one, other) in outcomes(fast).zip(outcomes(slow)) {
            let share = (one + other) as f64 / f64::from(2 * GAMES);
            let deviation = (f64::from(2 * GAMES) * share * (1.0 - share)).sqrt();
            let context = format!("{fast:?} and {slow:?} after {:?}\n{}", game.history(), mix.toml);
            assert!(one.abs_diff(other) as f64 <= 4.5 * deviation, "{context}");
        }
    }
}

#[test]
fn no_position_from_a_real_game_is_called_impossible_when_typed_as_rows() {
    let (library, mut random) = (Sandbox::new().library(), Rng::with_seed(5));
    let mut judged = 0;
    for mix in random_rulesets(&library, 5)
        .filter(|mix| !mix.rulebook.is_unbounded() && mix.rulebook.cell_names().len() <= 30)
        .take(how_many(1900))
    {
        play_both(&mix, &mut random, |game, referee, story| {
            let (engine, position) = game.rules().as_engine(game.position()).unwrap();
            let has_swapped = story.rsplit('\n').next().unwrap().contains("swap");
            let rows = referee.rows();
            match engine.positions_from_rows(&rows) {
                Err(SetupError::Unreadable(why)) if why.contains("Give the moves") => {}
                Err(why) => panic!("{rows}: {why}{story}"),
                Ok(readings) => {
                    let statuses: Vec<_> = readings.iter().map(|reading| engine.status(reading)).collect();
                    assert!(
                        has_swapped || statuses.contains(&engine.status(position)),
                        "{rows}: {statuses:?}{story}"
                    );
                    judged += 1;
                }
            }
        });
    }
    assert!(judged > 2000, "{judged}");
}

#[test]
fn every_ruleset_has_rules_in_whole_sentences_and_passes_the_check() {
    let library = Sandbox::new().library();
    for (index, mix) in rulesets_of_both_kinds(&library, 6, how_many(600)).enumerate() {
        for text in [mix.variant.explain(), mix.variant.explain_simply()] {
            let sentences: Vec<_> = text.sections.iter().flat_map(|section| &section.sentences).collect();
            assert_eq!(BTreeSet::from_iter(&sentences).len(), sentences.len(), "{sentences:?}");
            for sentence in sentences {
                let is_whole = sentence.starts_with(char::is_uppercase) && sentence.ends_with(['.', '!']);
                assert!(is_whole && !sentence.contains("  "), "{sentence}\n{}", mix.toml);
            }
        }
        if index % 60 == 0 {
            noughts_host::check(&mix.variant).unwrap_or_else(|error| panic!("{error}\n{}", mix.toml));
        }
    }
}
