//! One test for each rule.

use super::*;
use crate::matches::Action::{Agree, Decline, Propose, Redo, Resign};
use crate::matches::Question::{Draw, Rematch, Takeback};
use crate::matches::{ActionKind, Attendance, ComputerDraws, Policy};
use crate::{Mark, Seat, Stop};

const ONE_KEYBOARD: Policy = Policy { computer_draws: ComputerDraws::WhenProved, reopens_games: true };
const WAITED_FOR: Attendance = Attendance { holds_clock: true, is_absent: false };

fn two_people() -> Match<Toy> {
    start(TERMS, &[PERSON, PERSON])
}

fn on_clocks(move_seconds: u32, game_seconds: u32) -> Match<Toy> {
    let move_time = Some(move_seconds * SECOND);
    let game_time = Some(game_seconds * SECOND);
    start(Terms { move_time, game_time, ..TERMS }, &[PERSON, PERSON])
}

#[test]
fn only_the_player_to_move_moves_and_a_turn_may_have_several_steps() {
    let mut game = two_people();
    assert_eq!(game.act(&[1], move_named("pass")), Err(Refusal::NotYourTurn));
    assert_eq!(game.act(&[0], move_named("again")), Ok(vec![Event::Moved { player: 0 }]));
    assert_eq!(game.act(&[0, 1], move_named("pass")), Ok(vec![Event::Moved { player: 0 }]));
    assert_eq!(game.act(&[1], move_named("win")), Ok(vec![Event::Moved { player: 1 }, Event::GameEnded]));
    assert_eq!(game.act(&[0], move_named("pass")), Err(Refusal::GameOver));
}

#[test]
fn a_turn_of_several_steps_earns_one_increment_which_a_takeback_removes() {
    let terms = Terms { game_time: Some(60 * SECOND), increment: 5 * SECOND, ..TERMS };
    let mut game = start(terms, &[PERSON, PERSON]);
    game.play("again", SECOND).unwrap();
    assert_eq!(game.time_allowed(), Some(59 * SECOND));
    game.play("pass", SECOND).unwrap();
    assert_eq!(game.game_clock(Seat::FIRST), Some(63 * SECOND));
    assert_eq!(game.game_clock(Seat::SECOND), Some(60 * SECOND));
    game.take_back(&[0]).unwrap();
    assert!(game.game_clock(Seat::FIRST) <= Some(60 * SECOND));
}

#[test]
fn nobody_but_a_player_acts() {
    assert_eq!(two_people().act(&[], Resign), Err(Refusal::NotPlaying));
    assert_eq!(two_people().act(&[0, 2], Resign), Err(Refusal::NotPlaying));
}

#[test]
fn each_player_is_offered_what_is_theirs_to_do() {
    let game = two_people().after("pass");
    let draw = ActionKind::Propose(Draw);
    assert_eq!(game.allowed(&[0]), [ActionKind::Resign, ActionKind::Propose(Takeback), draw]);
    assert_eq!(game.allowed(&[1]), [ActionKind::Move, ActionKind::Hint, ActionKind::Resign, draw]);
    assert_eq!(game.after("win").allowed(&[0]), [ActionKind::Propose(Rematch)]);
}

#[test]
fn the_terms_can_forbid_hints_and_takebacks() {
    let game = start(Terms { hints: false, takebacks: false, ..TERMS }, &[PERSON, PERSON]).after("again");
    assert_eq!(game.check(&[0], ActionKind::Hint), Err(Refusal::NoHints));
    assert_eq!(game.check(&[0], ActionKind::Propose(Takeback)), Err(Refusal::NoTakebacks));
}

#[test]
fn anyone_may_resign_and_of_several_it_is_the_one_to_move() {
    for (who, loser) in [(&[0][..], Seat::FIRST), (&[0, 1], Seat::SECOND)] {
        let mut game = two_people().after("pass");
        assert_eq!(game.act(who, Resign), Ok(vec![Event::GameEnded]));
        assert_eq!(game.game().stopped(), Some(Stop::Resigned(loser)));
    }
}

#[test]
fn a_draw_needs_everyone_and_to_ask_for_it_too_is_to_agree() {
    let mut game = start(TERMS, &[PERSON; 3]);
    assert_eq!(game.act(&[1], Agree(Draw)), Err(Refusal::NotProposed));
    assert_eq!(game.act(&[0], Propose(Draw)), Ok(vec![Event::Proposed { question: Draw, from: 0 }]));
    assert_eq!(game.act(&[0], Agree(Draw)), Err(Refusal::AlreadyAgreed));
    assert_eq!(game.act(&[2], Propose(Draw)), Ok(vec![Event::Agreed]));
    assert_eq!(game.yet_to_agree(), [1]);
    assert_eq!(game.act(&[1], Agree(Draw)), Ok(vec![Event::Agreed, Event::GameEnded]));
    assert_eq!(game.game().stopped(), Some(Stop::Agreed));
}

#[test]
fn a_proposal_is_declined_withdrawn_or_answered_with_a_move() {
    let mut asked = two_people();
    asked.act(&[1], Propose(Draw)).unwrap();
    let declined = Event::Declined { question: Draw, from: 1, by: 0 };
    assert_eq!(asked.clone().act(&[0], Decline), Ok(vec![declined]));
    assert_eq!(asked.clone().act(&[1], Decline), Ok(vec![Event::Withdrawn]));
    assert_eq!(asked.act(&[0], move_named("pass")), Ok(vec![declined, Event::Moved { player: 0 }]));
    assert_eq!(asked.proposal(), None);
}

#[test]
fn a_takeback_removes_the_proposers_last_move_and_all_since() {
    let mut game = two_people().after("pass again pass");
    assert_eq!([game.takeback_moves(0), game.takeback_moves(1)], [3, 1]);
    game.act(&[1], Propose(Takeback)).unwrap();
    // This is a different takeback, so it does not agree to the first.
    assert_eq!(game.act(&[0], Propose(Takeback)), Ok(vec![Event::Proposed { question: Takeback, from: 0 }]));
    assert_eq!(game.act(&[1], Agree(Takeback)), Ok(vec![Event::Agreed, Event::TookBack { moves: 3 }]));
    assert_eq!(game.act(&[0], Propose(Takeback)), Err(Refusal::NothingToTakeBack));
}

#[test]
fn what_was_taken_back_can_be_played_again_until_someone_moves() {
    let mut game = on_clocks(10, 60).after("pass pass");
    game.act(&[0, 1], Propose(Takeback)).unwrap();
    assert_eq!(game.game_clock(Seat::SECOND), Some(60 * SECOND));
    assert_eq!(game.clone().after("again").act(&[0, 1], Redo), Err(Refusal::NothingToRedo));
    assert_eq!(game.act(&[1], Redo), Err(Refusal::NeedsEveryone));
    assert_eq!(game.act(&[0, 1], Redo), Ok(vec![Event::Redid { moves: 1 }]));
    assert_eq!(game.game_clock(Seat::SECOND), Some(59 * SECOND));
}

#[test]
fn the_policy_can_reopen_a_game_that_ended_on_the_board_and_no_other() {
    let mut won = two_people().after("win");
    assert_eq!(won.act(&[0, 1], Propose(Takeback)), Err(Refusal::ResultStands));
    won.set_policy(ONE_KEYBOARD);
    won.act(&[0, 1], Propose(Takeback)).unwrap();
    assert_eq!(won.turn(), Some(0));

    let mut resigned = won.after("pass");
    resigned.act(&[1], Resign).unwrap();
    assert_eq!(resigned.act(&[0, 1], Propose(Takeback)), Err(Refusal::ResultStands));
}

#[test]
fn the_computer_agrees_to_takebacks_and_rematches_but_by_default_never_to_a_draw() {
    let mut game = start(TERMS, &[PERSON, COMPUTER]).after("pass pass");
    assert_eq!(game.act(&[0], Propose(Draw)), Err(Refusal::ComputerPlaysOn));
    assert!(game.act(&[0], Propose(Takeback)).unwrap().contains(&Event::TookBack { moves: 2 }));
    let mut game = game.after("win");
    assert!(game.act(&[0], Propose(Rematch)).unwrap().contains(&Event::GameBegan));
    assert_eq!(game.computer_to_move(), COMPUTER);
}

#[test]
fn under_the_other_policy_it_takes_a_draw_once_it_is_proved_that_it_would_not_win() {
    // In the second game the computer, which is player 1, has the first seat.
    let mut game = start(TERMS, &[PERSON, COMPUTER]).after("tie");
    game.set_policy(ONE_KEYBOARD);
    game.act(&[0], Propose(Rematch)).unwrap();
    game.act(&[0], Propose(Draw)).unwrap();
    assert!(game.awaits_computer());
    assert_eq!(game.computer_answer(None), Decline);
    assert_eq!(game.computer_answer(Some(Seats::only(Seat::FIRST))), Decline);
    assert_eq!(game.computer_answer(Some(Seats::only(Seat::SECOND))), Agree(Draw));
    assert_eq!(game.computer_answer(Some(Seats::NONE)), Agree(Draw));
}

#[test]
fn the_computers_move_ends_a_proposal_without_declining_it() {
    let mut game = start(TERMS, &[PERSON, COMPUTER, PERSON]).after("pass");
    game.act(&[0], Propose(Takeback)).unwrap();
    assert_eq!(game.act(&[1], move_named("pass")), Ok(vec![Event::Moved { player: 1 }]));
    assert_eq!(game.proposal(), None);
}

#[test]
fn a_search_takes_a_tenth_of_what_is_left() {
    assert_eq!(on_clocks(30, 60).thinking_time(10 * SECOND), Some(2 * SECOND));
    assert_eq!(two_people().thinking_time(SECOND), None);
}

#[test]
fn computers_alone_stop_at_the_cap_and_that_game_counts_for_nobody() {
    let moves = "pass ".repeat(MOVE_CAP as usize);
    assert!(!start(TERMS, &[PERSON, COMPUTER]).after(&moves).is_over());
    let mut game = start(Terms { move_time: Some(5 * SECOND), ..TERMS }, &[COMPUTER; 2]).after(&moves);
    assert!(game.is_capped());
    assert!(!game.check_clock(60 * SECOND));
    game.act(&[0, 1], Propose(Rematch)).unwrap();
    assert_eq!(game.series(), &Series::new(2, 0));
}

#[test]
fn a_move_may_take_the_lesser_of_the_two_times() {
    let mut game = on_clocks(10, 15);
    assert_eq!(game.time_left(3 * SECOND), Some(7 * SECOND));
    game.apply(&[0], move_named("again"), 9 * SECOND).unwrap();
    assert_eq!(game.time_allowed(), Some(6 * SECOND));
    assert!(!game.check_clock(5 * SECOND));
    assert!(game.check_clock(6 * SECOND));
    assert_eq!(game.out_of_time(), Some(0));
    assert_eq!(game.game_clock_shown(Seat::FIRST), Some(Duration::ZERO));
    assert_eq!(game.game_clock_shown(Seat::SECOND), Some(15 * SECOND));
}

#[test]
fn an_action_that_comes_too_late_is_dropped() {
    let mut game = on_clocks(10, 60);
    assert_eq!(game.apply(&[0], move_named("win"), 10 * SECOND), Ok(vec![Event::GameEnded]));
    assert_eq!(game.game().stopped(), Some(Stop::OutOfTime(Seat::FIRST)));
    assert_eq!(game.game_clock_shown(Seat::FIRST), Some(50 * SECOND));
}

#[test]
fn a_held_clock_waits_in_each_game_until_its_player_is_there() {
    let mut game = on_clocks(10, 60);
    game.set_attendance(1, WAITED_FOR);
    game.await_players();
    assert!(!game.is_clock_held());
    let mut game = game.after("pass");
    assert!(!game.check_clock(99 * SECOND));
    game.apply(&[1], move_named("again"), 99 * SECOND).unwrap();
    assert_eq!(game.game_clock(Seat::SECOND), Some(60 * SECOND));
    assert!(!game.is_clock_held());

    game.act(&[0], Resign).unwrap();
    assert!(game.attendance()[1].is_absent);
    game.act(&[0, 1], Propose(Rematch)).unwrap();
    assert!(game.is_clock_held());
    game.mark_present(&[1]);
    assert!(game.check_clock(10 * SECOND));
}

#[test]
fn a_series_ends_at_its_length_and_a_new_one_follows() {
    let mut game = start(Terms { games: Some(2), ..TERMS }, &[PERSON, PERSON]);
    assert_eq!(game.act(&[0], Propose(Rematch)), Err(Refusal::GameOn));
    let mut game = game.after("win");
    assert_eq!(game.series_winners(), None);
    game.act(&[0, 1], Propose(Rematch)).unwrap();
    assert_eq!(game.clone().after("tie").series_winners(), Some(vec![0]));
    let mut game = game.after("win");
    assert_eq!(game.series_winners(), Some(vec![0, 1]));
    game.act(&[0, 1], Propose(Rematch)).unwrap();
    assert_eq!(game.series(), &Series::new(2, 0));
}

#[test]
fn a_series_can_run_to_a_number_of_wins() {
    let series = SeriesRules { first_to: Some(1), ..TERMS.series };
    let game = start(Terms { series, ..TERMS }, &[PERSON, PERSON]);
    assert_eq!(game.clone().after("tie").series_winners(), None);
    assert_eq!(game.after("pass win").series_winners(), Some(vec![1]));
}

#[test]
fn an_unfinished_game_uses_up_one_of_the_computers_games() {
    let endless = "pass ".repeat(MOVE_CAP as usize);
    let mut game = start(Terms { games: Some(2), ..TERMS }, &[COMPUTER; 2]).after(&endless);
    assert!(game.has_games_left());
    game.act(&[0, 1], Propose(Rematch)).unwrap();
    let game = game.after("win");
    assert_eq!(game.unfinished_games(), 1);
    assert_eq!(game.games_played(), 2);
    assert!(!game.has_games_left());
}

#[test]
fn endless_draws_stop_a_series_between_computers_but_not_one_with_a_person() {
    let series = SeriesRules { first_to: Some(1), ..TERMS.series };
    for (levels, has_games_left) in [([COMPUTER; 2], false), ([PERSON, COMPUTER], true)] {
        let mut game = start(Terms { series, ..TERMS }, &levels).after("tie");
        while game.games_played() < 100 {
            assert!(game.has_games_left());
            game.act(&[0, 1], Propose(Rematch)).unwrap();
            game = game.after("tie");
        }
        assert_eq!(game.has_games_left(), has_games_left);
    }
    assert!(!two_people().after("tie").has_games_left());
}

#[test]
fn a_next_game_that_cannot_start_leaves_the_last_as_it_was() {
    let only_x_starts: NewGame<Toy> = Arc::new(|mark| match mark {
        Mark::X => toy_games(2)(mark),
        _ => Err(Fault::new("broken")),
    });
    let mut game = Match::new(TERMS, vec![PERSON; 2], Series::new(2, 0), only_x_starts).unwrap().after("win");
    game.act(&[0], Propose(Rematch)).unwrap();
    let before = game.state();
    assert_eq!(game.act(&[1], Agree(Rematch)), Err(Fault::new("broken").into()));
    assert_eq!(game.state(), before);
}
