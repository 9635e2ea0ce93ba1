//! The full-screen front end, driven through a pseudo-terminal with keys and the mouse.
#![cfg(unix)]

mod harness;

use self::harness::{DOWN, ENTER, ESCAPE, LEFT, RIGHT, Terminal, UP, control};
use crate::support::Sandbox;

#[test]
fn a_game_can_be_played_with_arrows_mouse_and_typing() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "classic", "");
    terminal.press(&[ENTER]).see("1. b2").press(&[UP, " "]).see("2. b3");
    terminal.click_square("b2").see("b2 already has an X");
    terminal.click_square("a1").see("3. a1").press(&["A3", ENTER]).see("4. a3");
    terminal.click_square("c3").see("X wins.").see("Series: X 1, O 0");
    terminal.click("Play again").see("game 2").see("O to move.");
    terminal.press(&[ESCAPE]).ends_cleanly();
    terminal.see("Score: X 1, O 0.");
}

#[test]
fn the_menu_starts_classic_against_a_beginner_in_one_click() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "");
    insta::assert_snapshot!("menu", terminal.see("╭").text());
    terminal.click("Play the computer").see("Computer (O) beginner").see("X to move.");
    terminal.press(&[ESCAPE]).see("Type to search").press(&[ESCAPE]).ends_cleanly();
}

#[test]
fn the_menu_opens_a_family_by_key_or_click_and_goes_back_to_it() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "");
    terminal.click("Drop games").see_no("Start here").see("Score four");
    terminal.press(&[ESCAPE]).see("► Drop games").see("Show these games");
    terminal.press(&[UP, ENTER]).see_no("Start here").see("Gomoku").see("Play the computer");
    terminal.press(&[ENTER]).see("to move.");
}

#[test]
fn the_menu_filters_by_key_or_click_and_finds_other_names() {
    const F3: &str = "\x1bOR";
    let sandbox = Sandbox::new();
    sandbox.write("home/rulesets/triplets.toml", "players.count = 3\nabout.ages = 5");
    let mut terminal = Terminal::start(&sandbox, "");
    terminal
        .click("F2 Players")
        .click("F2 2 players")
        .see("F2 3 players")
        .see("► Triplets")
        .see_no("Classic");
    terminal.press(&[F3]).see("F3 Age 4").see_no("Triplets");
    terminal.press(&[F3]).see("F3 Age 5").see("► Triplets");
    terminal.press(&[ESCAPE]).see("Start here").see("F2 Players");
    terminal.press(&["connect 4"]).see("► Connect four");
}

#[test]
fn the_menu_searches_and_sets_players_and_house_rules() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "");
    terminal.see("Type to search").press(&["zzz"]).see("No game matches");
    terminal.press(&[ESCAPE, "mis"]).see("► Mis").press(&[LEFT, ENTER]).see("Diagonals count");
    terminal.press(&[DOWN, LEFT, DOWN, RIGHT]).see_no("computer,").see("◄ O ►");
    terminal.click("Diagonals count").see("› Diagonals count            [ ]");
    terminal.click("Board size").see("◄ 4x4 ►").click("Play ◄").see("O to move.");
    terminal.play("b2 a4 c3 b1 d4").see("X to move.").see("diagonal");
}

#[test]
fn a_change_in_the_menu_can_be_undone_though_the_games_own_value_is_unusual() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "");
    terminal.see("Type to search").press(&["treblecross", LEFT, ENTER]).see("Board size");
    let own_size = terminal.text().lines().find(|row| row.contains("Board size")).unwrap().to_owned();
    let own_size = own_size.split(['◄', '►']).nth(1).unwrap();
    terminal.click("Board size").see("◄ 3x3 ►").see("› Board size");
    terminal.press(&[LEFT]).see(&format!("◄{own_size}►"));
}

#[test]
fn the_menu_offers_no_choice_that_would_make_no_difference() {
    let sandbox = Sandbox::new();
    for (search, offered, left_out) in
        [("phantom", "Who starts", "Takebacks"), ("random turn", "Takebacks", "Who starts")]
    {
        let mut terminal = Terminal::start(&sandbox, "");
        terminal.see("Type to search").press(&[search, LEFT, ENTER]).see("Hints allowed");
        let text = terminal.text();
        assert!(text.contains(offered) && !text.contains(left_out), "{text}");
    }
}

#[test]
fn the_menu_offers_only_house_rules_that_load() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "");
    terminal.see("Type to search").press(&["quantum", LEFT, ENTER]).see("Hints allowed");
    assert!(!terminal.text().contains("Board size"));
    terminal.press(&[ESCAPE]).see("Search: quantum").press(&[ESCAPE, "nine men's morris", ENTER]);
    terminal.see("Nine men's morris").see("Hints allowed");
    assert!(!terminal.text().contains("Board size"));
}

#[test]
fn keys_pressed_on_the_computers_turn_play_nothing_and_undo_takes_back_its_reply() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --players human,cpu:hard --seed 1");
    terminal.see("X to move.").press(&["a1", ENTER, "c1", ENTER, UP, ENTER]).see("Wait for the computer");
    terminal.see("2. b2").see("X to move.");
    assert!(!terminal.text().contains("3. "));
    terminal.press(&[&control('u')]).see_no("1. a1").see("X to move.");
    terminal.click("Redo").see("1. a1  2. b2");
}

#[test]
fn the_screen_answers_while_the_computer_thinks() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::start(&sandbox, "play ultimate --players cpu:hard,human --time 1h --threads 1");
    terminal.see("is thinking").press(&["?"]).see("Ctrl-R");
    terminal.press(&[ESCAPE, &control('r')]).see("How to play");
    terminal.press(&[&control('c')]).ends_cleanly();
}

#[test]
fn resigning_asks_first_and_enter_says_no() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "classic", "b2");
    terminal
        .press(&[&control('g')])
        .see("Does O give up")
        .press(&[ENTER])
        .see_no("give up")
        .see("O to move.");
    terminal.press(&["resign", ENTER]).click("Yes, resign").see("X wins.").see("O resigned.");
}

#[test]
fn a_draw_needs_a_yes_from_each_other_person_and_enter_says_no() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::start(&sandbox, "play three-player --players human:Ada,human:Ben,human:Cy --first Ben");
    terminal.see("Ben (O) to move.").press(&[&control('d')]).see("Ben (O) offers a draw. Does Ada (X)");
    terminal.press(&["y"]).see("Does Cy (Y)").press(&[ENTER]).see("No draw, so play goes on.");
    terminal.click("^D Draw").see("Does Ada (X)").click("Yes, a draw").see("Does Cy (Y)").press(&["y"]);
    terminal.see("It is a draw.").see("Series: Ada 0").see_no("^D Draw");
    assert!(sandbox.ok(&["replay"]).contains("The players agreed to a draw."));
}

#[test]
fn the_computer_agrees_to_a_draw_only_if_it_would_not_win() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --players human,cpu:hard --seed 1");
    terminal
        .see("X to move.")
        .press(&["a1", ENTER])
        .see("2. b2")
        .press(&["draw", ENTER])
        .see("It is a draw.");

    // Nothing can be proved of an empty gomoku board.
    let mut terminal = Terminal::start(&sandbox, "play gomoku --time 100ms");
    terminal.see("X to move.").press(&[&control('d')]).see("would rather").press(&["h8", ENTER]).see("1. h8");
}

#[test]
fn an_offer_of_a_draw_lapses_when_the_clock_runs_out() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play --players human,human --set table.move_seconds=3");
    terminal.see("X to move.").press(&[&control('d')]).see("Does O agree?");
    terminal.see("X ran out of time.").see_no("offers a draw");
}

#[test]
fn the_keys_along_the_bottom_are_those_that_apply() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "classic --set table.hints=false", "");
    assert_eq!(terminal.rows()[23], "? Help  ^R Rules  ^G Resign  ^D Draw  Esc Leave");
    terminal.play("b2").click("^U Undo").see("^Y Redo").see_no("^U Undo");
}

#[test]
fn a_hint_and_the_values_show_the_win() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "classic", "a1 a2 b1 b2");
    terminal.press(&[&control('o')]).see("W1").see("L2");
    terminal.press(&[&control('t')]).see("Try c1.").press(&[ENTER]).see("X wins.");
}

#[test]
fn a_move_of_several_steps_can_be_clicked_or_keyed() {
    let sandbox = Sandbox::new();
    Terminal::game(&sandbox, "quantum", "").click_square("b2").click_square("a1").see("1. a1+b2");
    let mut numerical = Terminal::game(&sandbox, "numerical", "");
    numerical.click_square("a1").click("[ 7 ]").see("1. a1=7");
    numerical.press(&[UP, ENTER, RIGHT, ENTER]).see("2. a2=4").press(&[UP, ENTER, "9"]).see("3. a3=9");
    let mut gobblers = Terminal::game(&sandbox, "gobblers", "");
    gobblers.click("[ small ]").click_square("a1").see("1. a1=S");
    gobblers.press(&["\t\t\t", ENTER, ENTER]).see("2. a1=L");
    gobblers.click("[ medium ]").click_square("a1").see("A medium piece cannot");
    gobblers.click_square("c3").see("3. c3=M").click_square("a1").click_square("b2").see("4. a1-b2");
}

#[test]
fn a_box_is_turned_a_disc_popped_and_a_mark_pushed_in_by_clicks() {
    let sandbox = Sandbox::new();
    let mut pentago = Terminal::game(&sandbox, "pentago", "a1");
    pentago.click_square("f5").click("Anticlockwise").see("2. d4=ccw").see("↺");
    let mut pop_out = Terminal::game(&sandbox, "pop-out", "d1 d2");
    pop_out.press(&[DOWN, ENTER]).click("► Pop out ◄").see("3. d1=pop");
    Terminal::game(&sandbox, "quixo", "").click_square("c5").click_square("c1").see("1. c5-c1");
}

#[test]
fn the_marks_that_a_mill_can_take_are_pointed_out() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "nine-mens-morris", "a1 b2 d1 d2 g1");
    terminal.click("+O+").see("6. xb2").see_no("+O+");
}

#[test]
fn any_of_sixteen_pieces_can_be_given_by_mouse_or_by_keys() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "quarto", "");
    terminal.press(&[DOWN, RIGHT]).see("TLRH: tall light round hollow.").press(&[ENTER]).see("1. give=TLRH");
    terminal.click_square("a1").see("Choose a piece").click("SLQH").see("Place SLQH");
    terminal.click_square("b1").see("Choose a piece");
    // With no room beside the board, they are buttons under it.
    terminal.resize(40, 16).click("[ SLQF ]").see("Place SLQF");
}

#[test]
fn a_piece_keeps_its_place_in_the_tray_when_others_have_gone() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "quarto", "");
    let line_with_last = |text: String| text.lines().find(|line| line.contains("SLQH")).unwrap().to_owned();
    let before = line_with_last(terminal.see("SLQH").text());
    terminal.click("TLRH").see("Place TLRH").click_square("a1").see("Choose a piece");
    assert_eq!(line_with_last(terminal.text()), before);
    // Straight down from TDRH is now a gap.
    terminal.press(&[RIGHT, DOWN]).see("TLRF: tall light round filled.");
}

#[test]
fn the_cursor_starts_where_a_move_can() {
    let sandbox = Sandbox::new();
    Terminal::game(&sandbox, "quixo", "").press(&[ENTER]).see("and now pick a square marked +");
}

#[test]
fn buttons_that_need_a_second_row_can_be_clicked() {
    let sandbox = Sandbox::new();
    Terminal::game(&sandbox, "renju-soosyrv", "h8 h9 j10 side=O g7").click("[ Offer 8 ]").see("offers=8");
}

#[test]
fn an_unbounded_board_takes_any_square_and_points_to_marks_out_of_sight() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "five-in-a-row", "0,0 -40,1");
    terminal.press(&[&LEFT.repeat(5), ENTER]).see("3. -45,1");
    insta::assert_snapshot!("unbounded", terminal.text());
}

#[test]
fn a_clock_runs_out_while_nobody_types() {
    Terminal::start(&Sandbox::new(), "play --players human,human --set table.move_seconds=1")
        .see("X ran out of time.");
}

#[test]
fn when_saving_fails_the_screen_says_so_and_play_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("home", "a file, where the folder should be");
    Terminal::game(&sandbox, "classic", "b2 a1").see("cannot be saved").see("X to move.");
}

#[test]
fn a_preset_is_played_only_once_everyone_agrees() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["preset", "save", "friday", "--set", "line.diagonals=false"]);
    let mut terminal = Terminal::start(&sandbox, "");
    terminal.see("Friday preset").click("Friday preset").click("Play a friend").see("Does everyone agree");
    terminal.press(&["a1"]).click("[ No ]").see("Type to search");
    terminal.click("Play a friend").click("Yes, we all agree").play("b2");
}

#[test]
fn the_game_survives_resizing() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "gomoku", "h8");
    terminal.resize(20, 5).see("Make this window");
    terminal.resize(40, 16).see("O to move.").press(&["a1", ENTER]).see("X to move.");
    terminal.resize(150, 50).see("┼").see("1. h8  2. a1").click_square("o15").see("3. o15");
}

#[test]
fn no_color_and_ascii_are_honoured() {
    let sandbox = Sandbox::new();
    assert!(Terminal::game(&sandbox, "classic", "b2").has_colour());
    let mut terminal = Terminal::with_no_color(&sandbox, "play --ascii --players human:Zoë,human", "1");
    terminal.see("to move.").play("b2 a1");
    assert!(!terminal.has_colour());
    insta::assert_snapshot!("ascii", terminal.text());
    assert!(terminal.press(&["?"]).see("Ctrl-R").text().is_ascii());
}

#[test]
fn the_terminal_is_restored_after_a_signal_and_the_game_resumes() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "classic", "b2 a1");
    let id = terminal.child.process_id().unwrap();
    assert!(std::process::Command::new("sh").args(["-c", &format!("kill {id}")]).status().unwrap().success());
    terminal.ends_cleanly();
    Terminal::start(&sandbox, "resume").see("1. b2  2. a1").see("X to move.");
}

#[test]
fn each_kind_of_board_is_drawn_as_before() {
    let sandbox = Sandbox::new();
    for (name, variant, moves) in [
        ("small", "classic", "b2 a1 c1"),
        ("won", "classic", "a1 b1 b2 c1 c3"),
        ("layers", "qubic", "1:a1 1:b1 2:b2 1:c1 3:c3 2:a4 4:d4"),
        ("four_axes", "classic --set board.size=3x3x3x3", "1:1:a1 2:3:b2"),
        ("boards", "notakto-3", "1:a1 1:a2 1:a3 2:b2"),
        ("gravity", "connect-four", "d1 d2 c1"),
        ("big", "connect6", "j10 a1 s19"),
        ("scrolling", "gomoku --set board.size=40x40", "a1 an40 t20"),
        ("forbidden", "renju", "g8 a1 i8 a3 h7 a5 h9 a7"),
        ("blocked_and_vanishing", "vanishing --set board.blocked=['b2']", "a1 a2 b1 c1 c2"),
        ("row", "treblecross", "a1 f1"),
        ("sub_boards", "ultimate", "e4 e2 e6 e8 e5 a1"),
        ("tentative", "quantum", "a1+b2 b2+c3 b2+a3"),
        ("sizes", "gobblers", "a1=S b2=M c3=L"),
        ("numbers", "numerical", "a1=7 b2=4"),
        ("scoring", "sos", "a1=S b1=O c1=S"),
        ("hexagons", "yavalath", "e5 f5 a1 i9"),
        ("paths", "twelve-mens-morris", "a1 b2 d1 d2 g1 xb2"),
        ("wheel", "shisima", "d1-d4"),
        ("blocks", "quarto", "give=TDRH a1 give=SLQF"),
        ("four_sizes", "gobblet", "a1=L a2=L b1=M b2=M c1=S c2=S d3=T"),
        ("pushed", "gekitai", "a1 c2 b2"),
        ("nested", "otrio --set players.count=2", "b2=L b2=S b2=M a1=M"),
        ("gaps", "classic --set board.shape=[\"#..#\",\"....\",\".#..\",\"#...\"]", "b1"),
    ] {
        let mut terminal = Terminal::game(&sandbox, variant, moves);
        if terminal.text().contains("wins.") {
            terminal.see("Play again");
        }
        insta::assert_snapshot!(name, terminal.text());
    }
}

#[test]
fn a_roll_is_shown_as_a_die_and_stands_in_the_list_of_moves() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "dice-three", "");
    let text = terminal.see("X rolled").text();
    let face = text.split_once("X rolled ").unwrap().1.chars().next().unwrap();
    terminal.see(&format!("[{face}] X rolled")).see(&format!("1. roll={face}"));
    terminal.press(&[ENTER]).see("O rolled").see("3. roll=");
}

#[test]
fn between_two_people_with_hidden_marks_the_board_is_covered() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "phantom", "");
    terminal.see("It is the turn of X").press(&[ENTER]).see_no("Pass the keyboard");
    terminal.press(&["a3", ENTER]).see("It is the turn of O");
    assert!(!terminal.text().contains("a3") && !terminal.text().contains('┼'), "{}", terminal.text());
    terminal.press(&[ENTER]).see("1. ?");
    // The cursor is back in the middle, and not where X left it.
    terminal.press(&[ENTER]).see("It is the turn of X").press(&[ENTER]).see("1. a3").see("2. ?");
    terminal.press(&[ENTER]).see("X bumped into an O on b2.");
}

#[test]
fn a_bump_that_costs_the_turn_is_told_before_the_keyboard_is_passed() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "phantom-abrupt", "");
    terminal.see("It is the turn of X").press(&[ENTER]).see_no("Pass the keyboard");
    terminal.press(&["a3", ENTER]).see("It is the turn of O").press(&[ENTER]).see("1. ?");
    terminal.press(&["a3", ENTER]).see("O bumped into an X on a3.");
    terminal.press(&[ENTER]).see("It is the turn of X").see_no("bumped");
}

#[test]
fn the_smallest_screen_shows_the_chips_that_there_are_to_bid() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "bidding", "");
    for (player, typed) in [("X", "bid=3"), ("O", "bid=5")] {
        terminal.see(&format!("It is the turn of {player}")).press(&[ENTER]).see_no("Pass the keyboard");
        terminal.press(&[typed, ENTER]);
    }
    terminal.see("X bid 3 and O bid 5").press(&["b1", ENTER]);
    terminal.see("It is the turn of X").press(&[ENTER]).see_no("Pass the keyboard").see("1. bid=3");
    terminal.resize(40, 16).see_no("1. bid=3").see("X's chips: 13").see("O's chips: 3");
}
