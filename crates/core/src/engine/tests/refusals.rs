//! Each reason for refusing a move comes as data. The words are tested with the command line.

use super::{after, engine};
use crate::Mark;
use crate::engine::settings::{AtLimit, Marks};
use crate::engine::{Action, Cell, Engine, Refusal};

#[track_caller]
fn refusal(engine: &Engine, moves: &str, tried: &str) -> Refusal {
    engine.read_move(&after(engine, moves), tried).unwrap_err()
}

const fn cell(index: usize) -> Cell {
    Cell::from_index(index)
}

#[test]
fn placing() {
    let game = engine(|settings| {
        settings.board.blocked = vec!["a1".into()];
        settings.opening.banned = vec!["b2".into()];
    });
    assert_eq!(refusal(&game, "", "hello"), Refusal::NotACell { text: "hello".into() });
    assert_eq!(refusal(&game, "", "d1"), Refusal::OffBoard { text: "d1".into() });
    assert_eq!(refusal(&game, "", "a1"), Refusal::Blocked { cell: cell(0) });
    assert_eq!(refusal(&game, "", "b2"), Refusal::BannedOpening);
    assert_eq!(refusal(&game, "b1", "b1"), Refusal::Taken { cell: cell(1), mark: Mark::X });
    assert_eq!(refusal(&game, "b1", "c1=X"), Refusal::WrongMark { cell: cell(2), own: Mark::O });
    assert_eq!(refusal(&game, "b1", "b1-c1"), Refusal::MarksDoNotMove);
    assert_eq!(refusal(&game, "b1", "swap"), Refusal::NoSwapRule);

    let wild = engine(|settings| settings.players.marks = Marks::Choice);
    assert_eq!(refusal(&wild, "", "a1"), Refusal::WhichMark { cell: cell(0) });
    let pie = engine(|settings| settings.opening.swap = true);
    assert_eq!(refusal(&pie, "a1 b1", "swap"), Refusal::TooLateToSwap);
}

#[test]
fn on_several_boards() {
    let game = engine(|settings| settings.board.count = 2);
    assert_eq!(refusal(&game, "", "a1"), Refusal::WhichLayer { text: "a1".into() });
    assert_eq!(refusal(&game, "1:a1 2:a1 1:b1 2:b1 1:c1", "1:a2"), Refusal::BoardClosed { cell: cell(3) });
}

#[test]
fn dropping() {
    let game = engine(|settings| settings.board.gravity = true);
    assert_eq!(refusal(&game, "", "4"), Refusal::NoSuchColumn { text: "4".into(), columns: 3 });
    assert_eq!(refusal(&game, "b", "b3"), Refusal::WouldFall { cell: cell(7), landing: cell(4) });
    assert_eq!(refusal(&game, "b b b", "b"), Refusal::ColumnFull { column: "b".into() });
}

#[test]
fn sliding() {
    let game = engine(|settings| {
        settings.pieces.limit = Some(1);
        settings.pieces.then = AtLimit::Slide;
    });
    assert_eq!(refusal(&game, "a1", "a1-b1"), Refusal::StillInHand);
    let example = Some(Action::Shift { from: cell(0), to: cell(1) });
    assert_eq!(refusal(&game, "a1 b2", "c3"), Refusal::NoneInHand { example });
    assert_eq!(refusal(&game, "a1 b2", "b2-c3"), Refusal::NotYours { cell: cell(4), own: Mark::X });
    let too_far = Refusal::OutOfReach { from: cell(0), to: cell(8), reachable: vec![cell(1), cell(3)] };
    assert_eq!(refusal(&game, "a1 b2", "a1-c3"), too_far);
}
