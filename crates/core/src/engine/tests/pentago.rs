//! A mechanism that the engine has never heard of: after each placement, a quarter of the board
//! turns. It shows that a new step needs one file, and gets the cautious answer everywhere.

use super::after;
use crate::engine::compile::MECHANISMS;
use crate::engine::steps::turns::Stage;
use crate::engine::{
    Action, Builder, Cell, Edit, Engine, Mechanism, Part, Position, Progress, Properties, Refusal, Settings,
    Step, Verb, Words, Written,
};
use crate::{Move, Rules, Seat, Seats, Status, perft};

const VERB: u8 = 1;
const NAMES: [&str; 8] = ["sw<", "sw>", "se<", "se>", "nw<", "nw>", "ne<", "ne>"];
/// The cells round the centre of the first quarter, anticlockwise.
const RING: [usize; 8] = [0, 1, 2, 8, 14, 13, 12, 6];
/// The first cell of each quarter.
const CORNERS: [usize; 4] = [0, 3, 18, 21];

fn add(builder: &mut Builder) {
    builder.turns.stages = vec![
        Stage { moves: 1, only: Some(Verb::PUT), ends_turn: false },
        Stage { moves: 1, only: Some(Verb::other(VERB)), ends_turn: true },
    ];
    builder.turns.repeat_from = 0;
    builder.add_step(Rotate);
}

struct Rotate;

fn rotation(number: usize) -> Action {
    Action::Other { verb: VERB, detail: number as u32 }
}

fn number_of(action: Action) -> usize {
    (0..NAMES.len()).find(|&number| rotation(number) == action).unwrap()
}

impl Part for Rotate {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        words.state("Then turn a quarter of the board.");
    }
}

impl Step for Rotate {
    fn verb(&self) -> Verb {
        Verb::other(VERB)
    }

    fn list(&self, _engine: &Engine, _position: &Position, _enough: usize, moves: &mut Vec<Move>) {
        moves.extend((0..NAMES.len()).map(|number| Move::from(rotation(number))));
    }

    fn play(&self, engine: &Engine, edit: &mut Edit, action: Action) -> Progress {
        let number = number_of(action);
        let cells = RING.map(|cell| Cell::from_index(CORNERS[number / 2] + cell));
        let mut contents = cells.map(|cell| edit.position.get(cell));
        contents.rotate_right(if number.is_multiple_of(2) { 2 } else { 6 });
        for (cell, content) in cells.into_iter().zip(contents) {
            edit.set(engine, cell, content);
        }
        Progress::Moved
    }

    fn read(
        &self,
        _engine: &Engine,
        _position: &Position,
        written: Written,
    ) -> Option<Result<Action, Refusal>> {
        NAMES.iter().position(|name| written.is(name)).map(|number| Ok(rotation(number)))
    }

    fn name(&self, _engine: &Engine, action: Action) -> String {
        NAMES[number_of(action)].into()
    }

    fn most_moves(&self, _engine: &Engine, _position: &Position) -> u64 {
        NAMES.len() as u64
    }
}

/// Pentago, with these marks on the board at the start.
fn pentago(crosses: &str, noughts: &str) -> Engine {
    let mut settings = Settings::default();
    settings.board.size = vec![6, 6];
    settings.line.length = 5;
    for (mark, cells) in [(crate::Mark::X, crosses), (crate::Mark::O, noughts)] {
        settings.opening.marks.insert(mark, cells.split_whitespace().map(String::from).collect());
    }
    Engine::from_mechanisms(settings, &[MECHANISMS, &[Mechanism::new(add)]].concat()).unwrap()
}

#[test]
fn a_turn_has_a_placement_and_then_a_rotation() {
    let engine = pentago("", "");
    assert_eq!(perft(&engine, &engine.start().unwrap(), 4).unwrap(), [36, 36 * 8, 288 * 35, 10080 * 8]);
    assert_eq!(engine.status(&after(&engine, "a1")), Status::Turn(Seat::FIRST));
    assert_eq!(engine.status(&after(&engine, "a1 sw<")), Status::Turn(Seat::SECOND));
    assert!(engine.sentences().iter().any(|sentence| sentence.text == "Then turn a quarter of the board."));

    let refusal = engine.read_move(&after(&engine, "a1"), "b1").unwrap_err();
    assert_eq!(refusal.in_words(&engine), "That move does not come now. Play one like sw<.");
}

#[test]
fn lines_are_judged_wherever_cells_changed_and_belong_to_their_marks() {
    let engine = pentago("", "a1 a2 a3 d1 e1");
    let position = after(&engine, "f6 sw<");
    assert_eq!(engine.status(&position), Status::Over(Seats::only(Seat::SECOND)));
    let picture = engine.picture(&position, None).unwrap();
    assert_eq!(picture.status, "O made five in a row: a1, b1, c1, d1 and e1.");
}

#[test]
fn a_line_for_each_player_at_once_is_a_draw() {
    let engine = pentago("b1 b2 b3 d2 e2", "a1 a2 a3 d1 e1");
    assert_eq!(engine.status(&after(&engine, "f6 sw<")), Status::Over(Seats::NONE));
}

#[test]
fn a_part_that_declares_nothing_leaves_no_shortcut() {
    let engine = pentago("", "");
    assert_eq!(engine.properties(), Properties::default());
    assert!(engine.symmetries().is_empty() && engine.can_repeat() && !engine.ends_at_first_full_line());
}
