//! The board against a fresh one, and proofs against minimax, under a rule that forbids cells at random.

use std::sync::Arc;

use fastrand::Rng;
use noughts_core::engine::house::{Declaration, Notes, Play, Rule, Scene as RuleScene};
use noughts_core::engine::{Engine, Line, Position};
use noughts_core::grid::{Effect, Judgement, Objection};
use noughts_core::{Fault, Game, Seat, fingerprint};
use serde_json::json;

use super::field::Field;
use super::forcing::{Attacks, Forcing};
use super::model::{Model, Nearness, Sample, Student, share_of_score};
use super::outlook::Threat;
use crate::budget::unless_spent;
use crate::memory::Memory;
use crate::scene::Scene;
use crate::testing::{engine, random_game, unlimited, wins_within};

/// Forbids one move in five, by a hash of the whole board, so that any move can change any ban.
struct Fickle(Declaration);

impl Fickle {
    fn over(rules: Engine, trigger: serde_json::Value) -> Engine {
        let mut declaration = Declaration::default();
        declaration.powers.forbid = true;
        declaration.is_forgetful = true;
        declaration.forbids = serde_json::from_value(trigger).unwrap();
        rules.with_rules(vec![Arc::new(Fickle(declaration))]).unwrap()
    }
}

impl Rule for Fickle {
    fn declaration(&self) -> &Declaration {
        &self.0
    }

    fn set_up(&self, _: &Position) -> Result<Effect, Fault> {
        Ok(Effect::default())
    }

    fn forbid(&self, scene: RuleScene, candidates: &[Play]) -> Result<Vec<Objection>, Fault> {
        let is_banned = |&index: &usize| {
            fingerprint(&(scene.position.bytes(), candidates[index].gist.cell)).is_multiple_of(5)
        };
        Ok((0..candidates.len())
            .filter(is_banned)
            .map(|index| Objection { index, reason: "No.".into() })
            .collect())
    }

    fn after_move(&self, _: RuleScene, _: Play) -> Result<Effect, Fault> {
        Ok(Effect::default())
    }

    fn judge(&self, _: RuleScene, _: Play, _: &[Line]) -> Result<Judgement, Fault> {
        Ok(Judgement::default())
    }

    fn notes(&self, _: RuleScene, _: Option<Seat>) -> Result<Notes, Fault> {
        Ok(Notes::default())
    }
}

fn scene<'a>(game: &'a Game<Engine>, memory: &'a Memory) -> Scene<'a, Engine> {
    Scene::new(game, memory, game.rules(), game.position()).unwrap()
}

#[test]
fn a_board_that_has_been_played_on_is_as_a_fresh_one_and_knows_every_line() {
    let mut random = Rng::with_seed(1);
    let model = Model::new(&Student::new(2, None, &mut random).tables()).unwrap();
    for keys in [
        json!({ "board": { "size": [9, 9], "blocked": ["e5"] }, "line": { "length": 5 } }),
        json!({ "board": { "size": [9, 7] }, "line": { "length": 4, "overline": "ignored" } }),
        json!({ "board": { "size": [6, 5], "wrap": true }, "line": { "length": 4 } }),
        json!({ "board": { "size": [7, 7], "tiling": "hex" }, "line": { "length": 4 } }),
        json!({ "board": { "size": [4, 4, 4] }, "line": { "length": 4 } }),
    ] {
        let whole = random_game(engine(keys.clone()), 30, &mut random);
        let memory = Memory::default();
        let mut game = whole.rewound(0).unwrap();
        let start = game.clone();
        let start = scene(&start, &memory);
        let field = Field::new(&start, start.position).unwrap();
        let mut board = field.referee().unwrap().board;
        for played in whole.history() {
            board.play(board.empty_cells().last().unwrap());
            model.judge(&mut board);
            board.undo();
            board.play(field.cell_of(played.made).unwrap());
            game.play(played.made).unwrap();

            let now = scene(&game, &memory);
            let mut fresh = Field::new(&now, now.position).unwrap().referee().unwrap().board;
            assert!(board.outlooks().eq(fresh.outlooks()) && board.hash == fresh.hash, "{keys}");
            assert_eq!(model.judge(&mut board).score, model.judge(&mut fresh).score, "{keys}");
            assert!(model.is_portable_on(&mut board), "{keys}");
            let wins = |&cell: &usize| {
                let mut next = game.clone();
                next.play(field.as_move(cell)).unwrap();
                next.status().winners().is_some_and(|winners| !winners.is_empty())
            };
            assert!(
                board.cells_with(board.mover, Threat::Line).into_iter().eq(board.empty_cells().filter(wins)),
                "{keys}"
            );
        }
    }
}

#[test]
fn every_win_by_threats_that_is_proved_is_true_and_no_win_in_two_is_missed() {
    let mut random = Rng::with_seed(2);
    let mut long_wins = [0; 4];
    for round in 0..1200 {
        let overline = random.choice(["counts", "ignored"]);
        let rules =
            engine(json!({ "board": { "size": [6, 5] }, "line": { "length": 4, "overline": overline } }));
        let rules = match round % 4 {
            0 => rules,
            1 => Fickle::over(rules, json!({})),
            2 => Fickle::over(rules, json!({ "seats": [1] })),
            _ => Fickle::over(rules, json!({ "no_exact_line": true })),
        };
        let game = random_game(rules, random.usize(6..20), &mut random);
        let Some(seat) = game.status().turn() else { continue };
        let memory = Memory::default();
        let scene = scene(&game, &memory);
        let field = Field::new(&scene, scene.position).unwrap();
        assert!(field.is_exact());
        let mut referee = field.referee().unwrap();
        let attacks = *random.choice(&[Attacks::Fours, Attacks::Threes, Attacks::Quiet]).unwrap();
        let proof = Forcing::new(&mut referee, Model::handmade(), &mut Default::default(), attacks)
            .prove(&mut unlimited());
        let story = format!("round {round}: {:?}", game.history());
        match unless_spent(proof).unwrap().flatten() {
            // Minimax can look no further, and the rest of a longer proof is a position of its own.
            Some((cell, moves)) if moves <= 5 || scene.moves.len() <= 14 => {
                let mut next = game.clone();
                next.play(field.as_move(cell)).unwrap();
                assert!(scene.moves.contains(&field.as_move(cell)), "{story}");
                assert!(wins_within(game.rules(), next.position(), seat, moves - 1), "{story}");
                long_wins[round % 4] += usize::from(moves > 3);
            }
            Some(_) => {}
            None => assert!(!wins_within(game.rules(), game.position(), seat, 3), "{story}"),
        }
    }
    assert!(long_wins.iter().all(|&times| times > 3), "{long_wins:?}");
}

#[test]
fn a_model_comes_to_give_the_shares_and_the_moves_that_its_student_was_shown() {
    let mut random = Rng::with_seed(3);
    let mut lessons = Vec::new();
    for number in 0..12 {
        let rules = engine(json!({ "board": { "size": [9, 9] }, "line": { "length": 5 } }));
        let game = random_game(rules, 8 + number, &mut random);
        let memory = Memory::default();
        let scene = scene(&game, &memory);
        let board = Field::new(&scene, scene.position).unwrap().referee().unwrap().board;
        let cells = Vec::from_iter(board.lively(&mut Vec::new()).iter().map(|each| usize::from(each.cell)));
        let best = *random.choice(&cells).unwrap();
        lessons.push((Sample::new(&board, &cells, Some(best)), 0.2 + 0.6 * random.f32(), board, best));
    }
    let mut student = Student::new(2, None, &mut random);
    for step in 0..400 {
        lessons.iter().for_each(|(sample, share, ..)| _ = student.study(sample, *share));
        student.parameters().iter_mut().for_each(|table| table.step(0.003 * (1.0 - step as f32 / 400.0)));
    }

    let model = Model::new(&student.tables()).unwrap();
    for (_, share, mut board, best) in lessons {
        let judgement = model.judge(&mut board);
        assert!(
            (share_of_score(judgement.score) - f64::from(share)).abs() < 0.05,
            "{} for {share}",
            judgement.score
        );
        let mut ranked = Vec::new();
        model.rank(&board, &judgement, board.lively(&mut Vec::new()), &mut Nearness::default(), &mut ranked);
        // Cells with the same outlooks cannot be told apart.
        let appeal = ranked.iter().find(|each| each.cell() == best).unwrap().appeal();
        assert_eq!(appeal, ranked.iter().max().unwrap().appeal());
    }
}
