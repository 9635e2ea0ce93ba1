//! The engine against the naive referee, on random mixes of all the keys.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use noughts_core::engine::SetupError;
use noughts_core::{Game, Mark, MoveError, Rules, Seat, Tally, playouts_move_by_move};
use noughts_host::AnyRules;

use super::mixes::{Mix, random_rulesets};
use super::naive::Referee;
use crate::support::Sandbox;

const LONGEST_GAME: usize = 90;

/// How many rulesets to try. Set `NOUGHTS_MIXES` for a longer hunt.
fn mixes(usually: usize) -> usize {
    std::env::var("NOUGHTS_MIXES").map_or(usually, |count| count.parse().unwrap())
}

/// Plays one random game on both, and shows `inspect` each position with the story so far.
fn play_both(mix: &Mix, random: &mut Rng, mut inspect: impl FnMut(&Game<AnyRules>, &Referee<'_>, &str)) {
    let (mut game, mut referee) = (mix.variant.game(Mark::X).unwrap(), Referee::new(&mix.keys));
    let mut story = format!("\n{}moves:", mix.toml);
    for _ in 0..LONGEST_GAME {
        inspect(&game, &referee, &story);
        let Some((name, action)) = random.choice(referee.legal()) else { return };
        story += &format!(" {name}");
        game.play_named(&name).unwrap_or_else(|refusal| panic!("{refusal}{story}"));
        referee.play(action);
    }
}

#[test]
fn the_engine_and_the_naive_referee_agree_at_every_move() {
    let (library, mut random) = (Sandbox::new().library(), Rng::with_seed(1));
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for mix in random_rulesets(&library, 1).take(mixes(1200)) {
        play_both(&mix, &mut random, |game, referee, story| {
            let mut names: Vec<_> = game.offers().unwrap().into_iter().map(|offer| offer.name).collect();
            names.sort();
            let winners = game.status().winners().map(|seats| seats.iter().map(Seat::index).collect());
            assert_eq!(winners, referee.winners(), "winners{story}");
            assert_eq!(game.status().turn().map(Seat::index), referee.to_move(), "turn{story}");
            assert_eq!(names, Vec::from_iter(referee.legal().into_keys()), "legal moves{story}");
        });
        for (key, value) in &mix.variant.frozen().keys {
            *uses.entry(key.clone()).or_default() += 1;
            if value.is_string() {
                *uses.entry(format!("{key} = {value}")).or_default() += 1;
            }
        }
    }
    // 22 keys and 11 words other than the defaults. Refusals must not have thinned any of them out.
    assert_eq!(uses.len(), 22 + 11, "{uses:?}");
    assert!(uses.values().all(|&times| times >= 20), "{uses:?}");
}

#[test]
fn every_unlisted_move_is_refused_with_a_sentence() {
    let (library, mut random, mut picker) = (Sandbox::new().library(), Rng::with_seed(2), Rng::with_seed(3));
    for mix in random_rulesets(&library, 2).take(300) {
        let (keys, cells) = (&mix.keys, mix.keys.cells());
        play_both(&mix, &mut random, |game, referee, story| {
            let legal = referee.legal();
            let [from, to] = [(); 2].map(|()| *picker.choice(&cells).unwrap());
            // With no edges, an empty cell far from the marks is legal and not listed.
            let is_far = keys.unbounded() && referee.is_empty(to) && referee.to_move().is_some();
            let (from, to) = (keys.name(from), keys.name(to));
            let mut tries = vec![format!("{from}-{to}"), format!("{to}=Q"), "swap".into(), "zz99".into()];
            tries.extend([String::new(), "-".into(), "é".into()]);
            tries.extend((!is_far).then_some(to));
            for text in tries.iter().filter(|text| !legal.contains_key(*text)) {
                match game.parse(text) {
                    Err(MoveError::Illegal(why)) => {
                        assert!(why.ends_with('.') && why.split(' ').count() > 3, "{text}: {why}{story}")
                    }
                    other => panic!("{text} gave {other:?}{story}"),
                }
            }
        });
    }
}

#[test]
fn fast_random_games_end_as_often_each_way_as_slow_ones() {
    const GAMES: u32 = 500;
    let outcomes = |tally: Tally| tally.wins.into_iter().chain([tally.draws, tally.unfinished]);
    let (library, mut random) = (Sandbox::new().library(), Rng::with_seed(4));
    let finite = random_rulesets(&library, 4).filter(|mix| !mix.keys.unbounded() && mix.keys.limit.is_none());
    for mix in finite.take(200) {
        let mut game = mix.variant.game(Mark::X).unwrap();
        for _ in 0..random.u32(..4) {
            random.choice(game.moves()).into_iter().for_each(|chosen| game.play(chosen).unwrap());
        }
        let (rules, from) = (game.rules(), game.position());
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
        .filter(|mix| !mix.keys.unbounded() && mix.keys.cells().len() <= 30)
        .take(mixes(600))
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
    for (index, mix) in random_rulesets(&library, 6).take(300).enumerate() {
        for text in [mix.variant.explain(), mix.variant.explain_simply()] {
            let sentences: Vec<_> = text.sections.iter().flat_map(|section| &section.sentences).collect();
            assert_eq!(BTreeSet::from_iter(&sentences).len(), sentences.len(), "{sentences:?}");
            for sentence in sentences {
                let is_whole = sentence.starts_with(char::is_uppercase) && sentence.ends_with(['.', '!']);
                assert!(is_whole && !sentence.contains("  "), "{sentence}\n{}", mix.toml);
            }
        }
        if index % 30 == 0 {
            noughts_host::check(&mix.variant).unwrap_or_else(|error| panic!("{error}\n{}", mix.toml));
        }
    }
}
