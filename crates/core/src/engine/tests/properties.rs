//! What the parts declare is true of random games under random rules. A proof is only as good as this.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::random_rules::random_settings;
use super::{MORRIS, PENTAGO, after, engine, game};
use crate::engine::position::MarkFlags;
use crate::engine::symmetry::MOST_SYMMETRIES;
use crate::engine::{Action, Cell, Content, Engine, Position, Settings, Verb};
use crate::{Move, Rules, Seats, Status};

const GAMES: u64 = 5000;
const LONGEST_GAME: usize = 40;

fn legal_moves(engine: &Engine, position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    engine.moves(position, &mut moves);
    moves
}

/// One move of a random game.
struct Trial<'a> {
    engine: &'a Engine,
    before: &'a Position,
    played: Move,
    after: &'a Position,
}

/// Calls `check` with every move of many random games.
fn for_each_move(mut check: impl FnMut(&Trial, &mut Rng)) {
    for seed in 0..GAMES {
        let random = &mut Rng::with_seed(seed);
        let Ok(engine) = Engine::new(random_settings(random)) else { continue };
        println!("{:?}", engine.settings());
        let mut position = engine.start().unwrap();
        for _ in 0..LONGEST_GAME {
            let Some(played) = random.choice(legal_moves(&engine, &position)) else { break };
            let before = position.clone();
            engine.play(&mut position, played).unwrap();
            check(&Trial { engine: &engine, before: &before, played, after: &position }, random);
        }
    }
}

impl Trial<'_> {
    fn check_the_board(&self) {
        let Trial { engine, before, after, .. } = *self;
        let properties = engine.properties();
        let cells = || engine.topology().cells();
        let changed: Vec<Cell> = cells().filter(|&cell| before.get(cell) != after.get(cell)).collect();
        if properties.keeps_marks {
            assert!(changed.iter().all(|&cell| before.get(cell).mark().is_none()));
        }
        if properties.keeps_walls {
            assert!(cells().all(|cell| (after.get(cell) == Content::BLOCKED) == engine.lines().walls.contains(&cell)));
        }
        // A secret move may end elsewhere than it was aimed.
        if properties.has_own_marks && !engine.has_secrets() {
            let mover = engine.status(before).turn().unwrap();
            if let Some(cell) = Action::from(self.played).target().filter(|&cell| after.get(cell).is_piece())
            {
                assert_eq!(after.get(cell), engine.mark(before, mover).into());
            }
        }

        let empty: BTreeSet<Cell> = before.board.cells_with(Content::EMPTY).collect();
        let covered: BTreeSet<Cell> =
            empty.iter().filter_map(|&cell| engine.uncovered_by(before, cell)).collect();
        assert!(covered.is_empty() || !properties.fills_in_any_order);
        if properties.only_fills && before.is_past_opening() {
            assert_eq!(changed, Vec::from_iter(Action::from(self.played).target()));
            let targets =
                legal_moves(engine, before).into_iter().filter_map(|legal| Action::from(legal).target());
            assert_eq!(BTreeSet::from_iter(targets), &empty - &covered);
        }
    }

    fn check_the_result(&self) {
        let Trial { engine, before, after, .. } = *self;
        let properties = engine.properties();
        let mover = engine.status(before).turn().unwrap();
        let status = engine.status(after);
        let target = Action::from(self.played).target();
        let made_line = target.is_some_and(|cell| engine.is_in_line(after, cell));
        let is_full = after.board.room() == 0;
        let is_dealing = engine.is_roll_next(before);
        if properties.alternates && before.opening_step == 0 && !is_dealing && status.turn().is_some() {
            assert_eq!((engine.seats(), status), (2, Status::Turn(mover.other())));
        }
        if properties.ends_at_first_line {
            let is_stuck = legal_moves(engine, &Position { end: None, ..after.clone() }).is_empty();
            assert_eq!(status.turn().is_none(), made_line || is_full || is_stuck);
        }
        let Status::Over(winners) = status else { return };
        if properties.line_wins && made_line {
            assert_eq!(winners, Seats::only(mover));
        }
        if properties.full_board_draws && properties.ends_at_first_line && !made_line && is_full {
            assert_eq!(winners, Seats::NONE);
        }
        // An opening with rules of its own can leave a player no move.
        if properties.ends_locally && !is_full && after.opening_step == 0 {
            let losing = engine.settings().line.losing_length.unwrap_or(usize::MAX);
            let is_losing = |cell| engine.lines().runs(after, cell).any(|run| run.length >= losing);
            assert!(made_line || target.is_some_and(is_losing));
        }
    }

    fn check_the_rows(&self) {
        let Trial { engine, after, .. } = *self;
        // Rows do not say who has swapped.
        if !engine.properties().shows_in_rows || after.is_exchanged {
            return;
        }
        let Some(lattice) = engine.topology().lattice() else { return };
        let letter = |cell| after.get(cell).mark().map_or(".".into(), |mark| mark.to_string());
        let letters: Vec<String> = engine.topology().cells().map(letter).collect();
        let boards = letters.chunks(engine.topology().cells_per_board());
        let rows: Vec<String> =
            boards.flat_map(|board| board.chunks(lattice.length(0)).rev().map(|row| row.concat())).collect();
        match engine.positions_from_rows(&rows.join("/")) {
            Ok(readings) => {
                assert!(readings.iter().any(|reading| engine.status(reading) == engine.status(after)))
            }
            // Starting marks can hide a run as well.
            Err(error) => assert!(!engine.settings().opening.marks.is_empty(), "{error}"),
        }
    }
}

#[test]
fn declared_properties_hold() {
    let mut in_normal_play = 0;
    for_each_move(|trial, _| {
        trial.check_the_board();
        trial.check_the_result();
        trial.check_the_rows();
        in_normal_play += usize::from(trial.engine.properties().is_normal_play());
    });
    assert!(in_normal_play > 1000, "{in_normal_play}");
}

/// The position with every board laid out by `map`.
fn image(engine: &Engine, position: &Position, map: &[usize]) -> Position {
    let moved =
        |cell: Cell| Cell::from_index(cell.index() / map.len() * map.len() + map[cell.index() % map.len()]);
    let mut image = position.clone();
    for cell in engine.topology().cells() {
        image.board.replace(engine.topology(), moved(cell), position.get(cell));
    }
    for cell in &mut image.memory.cells {
        *cell = moved(*cell);
    }
    if let Some(MarkFlags { flags, for_each_cell, cells }) = engine.parts.mark_flags {
        for index in 0..cells * for_each_cell {
            let moved_index = map[index / for_each_cell] * for_each_cell + index % for_each_cell;
            image.set_flag(flags, moved_index, position.flag(flags, index));
        }
    }
    image
}

/// Whether a restriction is in force now or after some move. Images are then not merged.
fn meets_restriction(engine: &Engine, position: &Position) -> bool {
    let is_restricted_after = |legal| {
        let mut next = position.clone();
        engine.play(&mut next, legal).unwrap();
        engine.is_restricted(&next)
    };
    let has_any = !engine.parts.restrictions.is_empty();
    has_any
        && (engine.is_restricted(position)
            || legal_moves(engine, position).into_iter().any(is_restricted_after))
}

#[test]
fn a_position_and_its_image_have_the_same_key_and_the_same_futures() {
    let futures = |engine: &Engine, position: &Position| -> BTreeSet<u128> {
        let key_after = |legal| {
            let mut next = position.clone();
            engine.play(&mut next, legal).unwrap();
            engine.key(&next)
        };
        legal_moves(engine, position).into_iter().map(key_after).collect()
    };
    let mut compared = 0;
    for_each_move(|&Trial { engine, after, .. }, random| {
        let Some(map) = random.choice(engine.symmetries().iter().skip(1)) else { return };
        // The search for a least image is only sure to agree where it has tried them all.
        if engine.symmetries().len() < MOST_SYMMETRIES
            && random.u8(..4) == 0
            && !meets_restriction(engine, after)
        {
            let image = image(engine, after, map);
            assert_eq!(engine.key(after), engine.key(&image));
            assert_eq!(futures(engine, after), futures(engine, &image));
            compared += 1;
        }
    });
    assert!(compared > 1000, "{compared}");
}

#[test]
fn a_steps_guesses_are_its_moves_once_each_and_it_knows_when_it_has_none() {
    let mut compared = 0;
    for_each_move(|&Trial { engine, before, .. }, _| {
        assert!(legal_moves(engine, before).len() as u64 <= engine.most_moves(before));
        for step in engine.steps_now(before) {
            let mut listed = Vec::new();
            step.list(engine, before, usize::MAX, &mut listed);
            assert_eq!(step.has_move(engine, before), !listed.is_empty());
            let Some(guesses) = step.guesses(engine, before) else { continue };
            let guessed = (0..guesses).filter_map(|number| step.guess(engine, before, number));
            assert_eq!(Vec::from_iter(guessed.map(Move::from)), listed);
            compared += listed.len();
        }
    });
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn sets_of_cells_find_the_same_lines_as_walking_does() {
    let mut lines = 0;
    for_each_move(|&Trial { engine, after, .. }, _| {
        for (cell, _) in after.board.marks() {
            let is_line = engine.lines().is_in_line(after, cell);
            assert_eq!(is_line, !engine.lines().through(after, cell).is_empty());
            lines += usize::from(is_line);
        }
    });
    assert!(lines > 1000, "{lines}");
}

/// Both paths draw one number for each move, from the moves in the same order.
#[test]
fn a_game_that_is_played_with_sets_is_the_very_game_that_is_played_move_by_move() {
    let [mut with_slides, mut with_mills, mut with_rotations] = [0; 3];
    for_each_move(|&Trial { engine, before, .. }, random| {
        if !before.is_past_opening() || engine.set_games(before).is_none() {
            return;
        }
        let slow = crate::playouts_move_by_move(engine, before, 1, engine.move_cap(), &mut random.clone());
        assert_eq!(engine.playouts(before, 1, random), slow);
        with_slides += usize::from(engine.step_for(Verb::SHIFT).is_some());
        with_mills += usize::from(engine.step_for(Verb::TAKE).is_some());
        with_rotations += usize::from(engine.step_for(Verb::ROTATE).is_some());
    });
    let counts = [with_slides, with_mills, with_rotations];
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}

#[test]
fn a_random_move_can_be_any_legal_move_and_no_other() {
    let mut compared = 0;
    for_each_move(|&Trial { engine, before, .. }, random| {
        let legal = BTreeSet::from_iter(legal_moves(engine, before));
        if legal.len() <= 12 && random.u8(..16) == 0 {
            let draws =
                std::iter::repeat_with(|| engine.random_move(before, random, &mut Vec::new()).unwrap());
            assert_eq!(BTreeSet::from_iter(draws.take(400)), legal);
            compared += 1;
        }
    });
    assert!(compared > 500, "{compared}");
}

#[test]
fn parts_give_up_only_the_symmetries_that_they_break() {
    let count = |change: fn(&mut Settings)| engine(change).symmetries().len();
    assert_eq!(count(|_| {}), 8);
    assert_eq!(count(|settings| settings.board.wrap = true.into()), 72);
    assert_eq!(count(|settings| settings.board.gravity = true), 2);
    assert_eq!(count(|settings| settings.board.blocked = vec!["b2".into()]), 8);
    assert_eq!(count(|settings| settings.board.blocked = vec!["a1".into()]), 2);
    assert_eq!(count(|settings| settings.line.extra = vec![vec!["a1".into(), "b1".into()]]), 1);
    let count = |text: &str| game(text).symmetries().len();
    assert_eq!([PENTAGO, MORRIS].map(count), [8, 8]);
    assert_eq!(count("board.size = [5, 5]; board.shape = 'hexagon'"), 12);
    assert_eq!(count("board.size = [4, 4]; board.shape = 'triangle'"), 6);
    assert_eq!(count("line.directions = ['across']"), 4);
    assert_eq!(count("pieces.supply = 3; pieces.moves = ['step']; pieces.directions = ['forward']"), 2);

    let unlike_boards = engine(|settings| {
        settings.board.count = 2;
        settings.board.blocked = vec!["1:b2".into()];
    });
    let key = |moves| unlike_boards.key(&after(&unlike_boards, moves));
    assert_ne!(key("1:a1"), key("2:a1"));
}
