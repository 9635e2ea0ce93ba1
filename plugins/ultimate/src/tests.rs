use noughts_sdk::play_out;

use super::*;

type Table = noughts_sdk::Table<Ultimate>;

/// O wins the centre board, and X is sent to the bottom right one.
const O_TAKES_THE_CENTRE: &str = "e5 d4 b2 e4 e2 f4";

/// Finished games, each picking its moves by a different stride through the legal ones.
fn finished_games() -> impl Iterator<Item = Table> {
    (1..300).map(|stride| {
        let mut table = Table::after("");
        for turn in 1.. {
            let legal = table.legal();
            if legal.is_empty() {
                break;
            }
            table.play(&legal[turn * stride % 307 % legal.len()]).unwrap();
        }
        table
    })
}

#[test]
fn the_move_sequences_have_the_known_counts() {
    assert_eq!(Table::after("").perft(7), [81, 720, 6336, 55080, 473256, 4020960, 33782544]);
}

#[test]
fn a_square_sends_the_opponent_to_the_matching_board() {
    let table = Table::after("f6");
    assert_eq!(table.legal(), ["g7", "h7", "i7", "g8", "h8", "i8", "g9", "h9", "i9"]);
    let view = table.view();
    assert_eq!(view["status"], "Play on the top right board, g7 to i9.");
    assert_eq!(view["cells"]["f6"]["last"], true);
    assert_eq!(view["cells"]["a1"]["closed"], true);
    assert_eq!(view["cells"]["h8"]["closed"], false);
}

#[test]
fn three_in_a_row_claims_a_small_board() {
    let claim = &Table::after(O_TAKES_THE_CENTRE).view()["claims"][0];
    assert_eq!([&claim["from"], &claim["to"], &claim["piece"]["text"]], ["d4", "f6", "O"]);
}

#[test]
fn being_sent_to_a_won_board_frees_the_move() {
    let table = Table::after(&format!("{O_TAKES_THE_CENTRE} h2"));
    assert_eq!(table.legal().len(), 81 - 9 - 3);
    assert_eq!(table.refusal("d6"), "The centre board is finished. Pick a board that is still open.");
}

#[test]
fn each_mistake_has_its_own_refusal() {
    let table = Table::after("e5");
    assert_eq!(table.refusal("E5"), "e5 already has an X. Pick an empty square.");
    assert_eq!(table.refusal("a1"), "a1 is on another board. Play on the centre board, d4 to f6.");
    assert_eq!(table.refusal("j1"), "j1 is off the board. Pick a square from a1 to i9.");
    assert!(table.refusal("ee").contains("is not a square"));
}

#[test]
fn nine_closed_boards_with_no_big_line_are_a_draw_though_squares_are_empty() {
    let mut draws_with_empty_squares = 0;
    for table in finished_games().filter(|table| table.view()["lines"][0].is_null()) {
        assert_eq!(table.status(), Status::Draw);
        assert!((0..9).all(|board| !table.state.is_open(board)));
        assert_eq!(table.refusal("a1"), "The game is over. Start a new one to play on.");
        draws_with_empty_squares += usize::from((0..81).any(|i| table.state.owner(i / 9, i % 9).is_none()));
    }
    assert!(draws_with_empty_squares > 0);
}

#[test]
fn three_boards_in_a_row_win_and_a_drawn_board_counts_for_nobody() {
    let mut drawn_boards = 0;
    for table in finished_games() {
        let has_row =
            |seat| LINES_3X3.iter().any(|line| line.map(|b| table.state.winner(b)) == [Some(seat); 3]);
        let expected = Seat::BOTH.into_iter().find(|&seat| has_row(seat)).map_or(Status::Draw, Status::Won);
        assert_eq!(table.status(), expected);
        drawn_boards +=
            (0..9).filter(|&b| !table.state.is_open(b) && table.state.winner(b).is_none()).count();
    }
    assert!(drawn_boards > 0);
}

#[test]
fn a_batch_of_random_games_accounts_for_every_game() {
    let Table { game, state, .. } = Table::after("");
    let tally = play_out(&game, &state, 1000, 81, 1);
    assert_eq!(tally.wins[0] + tally.wins[1] + tally.draws, 1000);
    assert!(tally.wins[0].min(tally.wins[1]).min(tally.draws) > 150, "{tally:?}");
    assert_eq!(play_out(&game, &state, 10, 5, 1).unfinished, 10);
}

#[test]
fn random_games_are_well_formed() {
    Table::after("").audit(10);
}
