//! Games as people bring them from other programs. Every file here is made up.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// The first player wins with the last of these.
const WON: &str = "h8 h9 i8 i9 j8 a1 k8 a3 g8";
const NUMBERED: &str = "1. h8 h9 2. i8 i9\n3. j8 a1 4. k8 a3 5. g8\n";
const PENTE_ORG: &str = "[Game \"Speed Pente\"]\n[Player 1 Name \"Zoë\"]\n[Player 2 Name \"Ben\"]\n[Result \"1-0\"]\n\n\
    1. K10 K11 2. J10 J11 3. H10 T19 4.\nG10 A3 5. L10 1-0\n";
const PLAYOK: &str = "[Black \"Zoë\"]\n[White \"Ben\"]\n[Result \"0-1\"]\n[GameType \"61,15\"]\n\n\
    1. h8 h9 2. i8 black 3. i9 j8 4. a1 k8 5. a3 g8 0-1\n";
const RIF: &str = "<?xml version=\"1.0\"?>\n<database>\n<games>\n\
    <game id=\"1\" rule=\"1\" black=\"4\" white=\"5\" bresult=\"1\">\n<move>h8 h9 i8 i9\nj8 a1 k8 a3 g8</move><info>a2 &amp; b2</info></game>\n\
    <game id=\"2\" rule=\"40\" black=\"5\" white=\"4\" bresult=\"0.5\"><move/></game>\n</games>\n\
    <rules><rule id=\"1\" category=\"1\"/><rule id=\"40\" category=\"2\"/></rules>\n\
    <players><player id=\"4\" name=\"Zo&#235;\"/><player id=\"5\" name=\"Ben\" surname=\"O&apos;Dea\"/></players>\n</database>\n";
const LITTLE_GOLEM: &str =
    "(;FF[4]EV[null]PB[Zoë]PW[Ben];B[j10];W[j9l11];B[i10k10];W[a1a3];B[l10m10];W[a5a7];B[n10s19])\n";
const RENLIB_HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

fn replay(contents: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("game", contents);
    sandbox.json(&[&["replay", "game"], flags].concat())
}

/// Standard output and standard error, in one line.
fn said(contents: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("game", contents);
    let outcome = sandbox.run(&[&["replay", "game", "--time", "1ms"], flags].concat());
    Vec::from_iter(format!("{} {}", outcome.out, outcome.err).split_whitespace()).join(" ")
}

fn moves(game: &Value) -> String {
    Vec::from_iter(game["moves"].as_array().unwrap().iter().map(|name| name.as_str().unwrap())).join(" ")
}

#[test]
fn each_text_form_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let pente = "j10 j11 i10 i11 h10 s19 g10 a3 k10";
    let connect6 = "j10 j9 l11 i10 k10 a1 a3 l10 m10 a5 a7 n10";
    for (text, variant, expected) in [
        (NUMBERED, "Gomoku", WON),
        (PENTE_ORG, "Pente", pente),
        (PLAYOK, "Gomoku standard", WON),
        (RIF, "Renju", WON),
        (LITTLE_GOLEM, "Connect6", connect6),
    ] {
        let utf16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
        let savings: [Vec<u8>; 8] = [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}\n  {}", text.trim_end()).into(),
            text.replace('\n', " \t\n\n").into(),
            text.to_uppercase().into(),
            text.chars().map(|letter| letter as u8).collect(),
            utf16.collect(),
        ];
        for (index, saved) in savings.iter().enumerate() {
            sandbox.write("game", saved);
            let game = sandbox.json(&["replay", "game"]);
            let read = (moves(&game), &game["variant"], &game["winners"], &game["damage"]);
            assert_eq!(
                read,
                (expected.into(), &json!(variant), &json!([1]), &Value::Null),
                "{variant} {index}"
            );
        }
    }
}

#[test]
fn a_list_of_moves_may_be_written_in_any_of_those_ways() {
    let sandbox = Sandbox::new();
    let shown = |variant, list| sandbox.ok(&["show", variant, "--moves", list]);
    for (variant, plain, written) in [
        ("connect-four", "d d e c", "4453"),
        ("connect-four", "d d e c", "1. 4 4 2. 53"),
        ("gomoku", "h8 i9 j10", "H8i9j10"),
        ("gomoku", "h8 i9 j10", "H8, I9; J10."),
        ("gomoku", "h8 i9 j10", "1.h8! {the centre; of course} 1...i9?! 2) j10 *"),
        ("gomoku", WON, NUMBERED),
        ("gomoku-standard", WON, PLAYOK),
        ("gomoku-swap2", "h8 h9 i8 side=X i9 j8 a1 k8 a3 g8", PLAYOK),
        ("pente", "j10 j11 i10 i11 h10 s19 g10 a3 k10", PENTE_ORG),
        ("five-in-a-row", "0,0 -1,2 1,0", "1. 0,0 -1,2 2. 1,0 1-0"),
        ("pentago", "c3 a1=cw", "1. c3 a1=cw"),
    ] {
        assert_eq!(shown(variant, written), shown(variant, plain), "{written}");
    }
    // Where a column's number can have two digits, digits are not taken apart.
    let wide = sandbox.json(&["referee", "connect-four", "--set", "board.size=12x6", "--moves", "12"]);
    assert_eq!(wide["turn"], 2);
    let full = sandbox.json(&["referee", "connect-four", "--moves", "44444445"]);
    assert_eq!((&full["index"], &full["move"]), (&json!(7), &json!("4")));
    assert_eq!(moves(&sandbox.json(&["replay", "4453"])), "d1 d2 e1 c1");
}

#[test]
fn columns_that_skip_i_are_read_when_that_is_said_and_doubted_when_it_seems_so() {
    let sandbox = Sandbox::new();
    let skipping = ["show", "pente", "--moves", "K10 H9 J9 T1", "--columns", "no-i"];
    assert_eq!(sandbox.ok(&skipping), sandbox.ok(&["show", "pente", "--moves", "j10 h9 i9 s1"]));
    let with_i = sandbox.json(&["referee", "pente", "--moves", "k10 i9", "--columns", "no-i"]);
    assert_eq!(
        (&with_i["index"], &with_i["reason"]),
        (&json!(2), &json!("These columns skip i, so there is no i9."))
    );
    let typed =
        sandbox.run_with_input(&["play", "pente", "--players", "human,human", "--columns", "no-i"], "k10\n");
    assert_eq!((typed.code, moves(&sandbox.json(&["replay"]))), (0, "j10".into()));

    for (variant, list, is_doubted) in [
        ("pente", "K10 L9", true),
        ("pente", "j10 t9", true),
        ("pente", "k10 i9", false),
        ("pente", "j10 k10", false),
        ("gomoku", "k10 l9", false),
    ] {
        let outcome = sandbox.run(&["referee", variant, "--moves", list]);
        assert_eq!(outcome.err.contains("--columns no-i"), is_doubted, "{variant} {list}");
    }
    assert!(said("1. K10 L9", &["--variant", "pente"]).contains("--columns no-i"));
    assert_eq!(moves(&replay("K10L9", &["--variant", "pente", "--columns", "no-i"])), "j10 k9");
    assert!(!said(PENTE_ORG, &[]).contains("--columns"));
}

#[test]
fn names_and_results_follow_the_colours_that_the_players_ended_with() {
    let swapped = said(PLAYOK, &[]);
    assert!(
        swapped.contains("Ben (X) against Zoë (O)") && swapped.contains("record: Black won"),
        "{swapped}"
    );
    let kept = PLAYOK.replace("black 3.", "white 3. --");
    assert!(said(&kept, &[]).contains("Zoë (X) against Ben (O)"));
    assert!(said(PLAYOK, &["--variant", "gomoku-swap2"]).contains("Ben (X) wins"));
    assert!(said(RIF, &[]).contains("Zoë (X) against Ben O'Dea (O)"));
    let second = replay(RIF, &["--game", "2"]);
    assert_eq!((&second["variant"], &second["result"]), (&json!("Gomoku standard"), &json!("it was a draw")));
}

#[test]
fn a_file_may_hold_more_games_than_can_be_listed() {
    let many = NUMBERED.replace("5. g8", "1/2-1/2").repeat(10_500) + PENTE_ORG;
    assert_eq!(replay(&many, &["--game", "10501"])["variant"], "Pente");
    assert!(said(&many, &[]).contains("holds 10501 games"));
    assert!(said(&many, &["--game", "10502"]).contains("holds only 10501 games"));
}

#[test]
fn a_renlib_library_has_a_game_for_each_of_its_lines() {
    // The root; h8, with a comment whose padding looks like a node; h9, which has a sibling; i9, with a label; a15.
    let nodes = b"\x00\x00\x78\x08ab\x00\x78\x68\x80\x69\x41\x00\x01A\x00\x01\x40";
    let library = [RENLIB_HEADER, nodes].concat();
    let first = replay(&library, &[]);
    assert_eq!(
        (moves(&first), &first["variant"], &first["damage"]),
        ("h8 h9 i9".into(), &json!("Renju"), &Value::Null)
    );
    assert_eq!(moves(&replay(&library, &["--game", "2"])), "h8 a15");
    // One position is saved with no root and no leaf.
    assert_eq!(moves(&replay([RENLIB_HEADER, b"\x78\x00\xef\x00"].concat(), &[])), "h8 o1");

    let sandbox = Sandbox::new();
    // Its bytes happen to be text.
    sandbox.write("Problem.POS", b"\x03pa\x00");
    assert_eq!(moves(&sandbox.json(&["replay", "Problem.POS"])), "h8 h9 a15");
}

#[test]
fn damage_names_its_place_and_spares_the_moves_before_it() {
    let cut_library = [RENLIB_HEADER, b"\x78\x00\x68\x00\x69\x08ab"].concat();
    for (contents, kept, place) in [
        (&b"1. h8 h9\n2. i8 oops 3. j8"[..], "h8 h9 i8", "game:2:7"),
        (b"[Black \"Zo\"]\n1. h8 {never closed", "h8", "game:2:7"),
        (b"[Black \"Zo\"]\n[White Ben]\n1. h8", "h8", "game:2:1"),
        (b"1. h8 h9 3. i8 i9", "h8 h9", "game:1:10"),
        (b"1... h9 2. i8", "", "game:1:1"),
        (b"[Black \"Zo\"]\n1. h8 h9 2. -- i8", "h8 h9", "game:2:13"),
        (b"<database><game>\n<move>h8&#32;h9 &foo; i9</move></game></database>", "h8 h9", "game:2:"),
        (b"<database><game>\n<move>h8 h9 ?? i9</move></game></database>", "h8 h9", "game:2:13"),
        (b"<database><game>\n<move>h8 h9 i1", "h8 h9", "game:2:15"),
        (b"(;GM[4]SZ[19];B[jj];W[tt])", "j10", "game:1:22"),
        (&cut_library, "h8 h9", "at byte 24"),
    ] {
        let game = replay(contents, &[]);
        assert!(moves(&game) == kept && game["damage"].as_str().unwrap().contains(place), "{game}");
    }
    for endless in [
        "1. ".to_owned() + &"a1".repeat(100_001),
        "1. ".to_owned() + &"4".repeat(100_001),
        "a1".repeat(100_001),
    ] {
        assert!(said(endless, &[]).contains("more than the limit of 100000 moves"));
    }
    let too_large = " ".repeat((16 << 20) + 1);
    assert!(said(too_large, &[]).contains("larger than the limit of 16 MiB"));
}

#[test]
fn renju_from_other_editors_is_read_and_go_is_mentioned() {
    let stones = ";B[hh];W[hg];B[ih]";
    let go_editor = format!("(;GM[1]FF[4]SZ[15]KM[6.5]RU[Japanese]{stones})");
    for text in [&go_editor, &format!("(;GM[5]AP[ZJRenju]{stones};)")] {
        let game = replay(text, &[]);
        assert_eq!((moves(&game), &game["variant"]), ("h8 h9 i8".into(), &json!("Renju")));
    }
    assert!(said(&go_editor, &[]).contains("not played as Go"));
    assert!(said("(;GM[3];B[aa])", &[]).contains("a game of another kind"));
}

#[test]
fn names_in_sgf_are_read_whatever_their_encoding_and_whatever_it_claims() {
    // 五子棋世界锦标赛冠军, in GB2312.
    let name = b"\xce\xe5\xd7\xd3\xc6\xe5\xca\xc0\xbd\xe7\xbd\xf5\xb1\xea\xc8\xfc\xb9\xda\xbe\xfc";
    for claim in ["", "CA[UTF-8]", "CA[gb2312]"] {
        let text = [b"(;GM[4]", claim.as_bytes(), b"PB[", name, b"];B[hh])"].concat();
        assert!(said(text, &[]).contains("五子棋世界锦标赛冠军"), "{claim}");
    }
    assert!(said(b"(;GM[4]PB[J\xfcrgen M\xfcller];B[hh])", &[]).contains("Jürgen Müller"));
    assert!(said("(;GM[4]CA[gb2312]PB[Zoë];B[hh])", &[]).contains("Zoë"));
}

#[test]
fn black_is_the_restricted_colour_even_when_white_moves_first() {
    let fork = "[fh][gh][hf][hg]";
    let whites = replay(format!("(;GM[4]RU[Renju]AW{fork}AB[aa][ac][ae][ag][ai];W[hh])"), &[]);
    assert_eq!((&whites["status"], &whites["turn"]), (&json!("playing"), &json!(2)));
    let blacks = replay(format!("(;GM[4]RU[Renju]AB{fork}AW[aa][ac][ae];W[oo];B[hh])"), &[]);
    assert_eq!((&blacks["status"], &blacks["index"]), (&json!("illegal"), &json!(2)));

    let may_fork = |rest: &str| {
        let game = replay(format!("(;GM[4]RU[Renju]AB{fork}AW[aa][ac][ae]{rest})"), &[]);
        game["legal"].as_array().unwrap().contains(&json!("h8"))
    };
    assert_eq!(["", "PL[B]", "PL[W]", ";B[tt]"].map(may_fork), [false, false, true, true]);
    let written = said(format!("(;GM[4]RU[Renju]PW[Ben]AB{fork};W[oo])"), &["--sgf", "-"]);
    assert!(written.contains("PW[Ben]PL[W]AB[fh][gh][hf][hg] ;W[oo]"), "{written}");
}

/// A game of Gomocup's, whose first `instant` moves took no time.
fn psq(moves: &str, instant: usize, ending: &str) -> String {
    let line = |(index, name): (usize, &str)| {
        let (column, row) = (name.as_bytes()[0] - b'a' + 1, 16 - name[1..].parse::<u8>().unwrap());
        format!("{column},{row},{}\r\n", if index < instant { 0 } else { 40 })
    };
    format!(
        "Piskvorky 15x15, 11:11, 0\r\n{}{ending}",
        moves.split(' ').enumerate().map(line).collect::<String>()
    )
}

#[test]
fn a_gomocup_game_has_its_leagues_rules_and_its_result_by_colour() {
    let result = |moves, instant, ending| {
        replay(psq(moves, instant, &format!("A\r\nB\r\n-1\r\n{ending}")), &[])["result"].clone()
    };
    // The first engine is whichever moves after the opening.
    assert_eq!(result("h8 h9 i8 i9", 3, "1,Renju"), "White won, going by which moves took no time");
    assert_eq!(result("h8 h9 i8 i9", 2, "1,Freestyle15_2"), "Black won, going by which moves took no time");
    assert_eq!(result(WON, 4, "2,Standard1"), "Black won");
    assert_eq!(result("h8 h9", 0, "0,Caro"), "it was a draw");
    assert_eq!(replay(psq(WON, 0, "-1\r\n1,Standard"), &[])["variant"], "Gomoku standard");

    let sandbox = Sandbox::new();
    sandbox.write("3_1_7_2.psq", psq("h8 h9", 2, "A\r\nB\r\n-1\r\n1,Renju"));
    assert_eq!(sandbox.json(&["replay", "3_1_7_2.psq"])["result"], "White won");
    let second_started = psq("h8", 0, "Ada\r\nBen\r\n0\r\n").replace("11:11, 0", "11:11, 1");
    assert!(said(second_started, &[]).contains("Ben (X) against Ada (O)"));
}

#[test]
fn a_foul_loses_and_a_six_that_did_not_count_is_pointed_out() {
    let foul = psq("f8 a15 g8 a13 h10 a11 h9 a9 h8", 0, "-1\r\n");
    assert_eq!(
        replay(&foul, &["--variant", "renju"])["result"],
        "White won: Black's last move, h8, is a foul"
    );
    assert_eq!(replay(&foul, &[])["result"], Value::Null);

    let six = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8";
    let played_on = psq(&format!("{six} o1"), 0, "-1\r\n2,Caro");
    assert_eq!(replay(&played_on, &[])["status"], "playing");
    for text in [played_on, psq(six, 0, "-1\r\n2,Caro")] {
        assert!(said(text, &["--variant", "caro"]).contains("set line.overline=ignored"));
    }
    assert!(!said(psq(WON, 0, "-1\r\n1,Caro"), &[]).contains("overline"));
}

#[test]
fn sgf_that_cannot_hold_the_rules_says_so_when_written_and_when_read() {
    let sandbox = Sandbox::new();
    sandbox.write("friday.toml", "board.size = '4x4'");
    let export = |rules: &[&str]| {
        sandbox.run_with_input(&[&["play", "--players", "human,human"], rules].concat(), "a1\n");
        sandbox.run(&["replay", "--sgf", "game.sgf"]).err
    };
    assert!(!export(&["renju", "--set", "board.size=9x9"]).contains("warning"));
    assert!(export(&["gomoku", "--set", "line.length=4"]).contains("changes line.length of Gomoku"));
    assert!(!std::fs::read_to_string(sandbox.path("game.sgf")).unwrap().contains("Freestyle"));
    assert!(sandbox.run(&["replay", "game.sgf", "--json"]).err.contains("gomoku stands in"));

    assert!(export(&["friday.toml"]).contains("means nothing elsewhere"));
    let unread = sandbox.run(&["replay", "game.sgf"]).err;
    assert!(unread.contains("`friday`, are unknown") && !unread.contains("--set"), "{unread}");
    assert_eq!(moves(&sandbox.json(&["replay", "game.sgf", "--variant", "friday.toml"])), "a1");
}

#[test]
fn nothing_that_is_out_of_place_is_passed_over_in_silence() {
    let sandbox = Sandbox::new();
    for (list, index) in [
        ("a1 ? b2", 2),
        ("a1 [x] b2", 2),
        ("a1 b2 1-0 c3", 3),
        ("a1 -- b2", 2),
        ("a1 b1 c1 black", 4),
        ("* a1", 1),
        ("2. a1", 1),
    ] {
        assert_eq!(sandbox.json(&["referee", "classic", "--moves", list])["index"], index, "{list}");
    }
    for (text, notice) in [
        ("1. h8 h9 2. i8 3. j8 j9", "`2.` has more or fewer moves"),
        ("1. h8 h9 2. i8\n\n1. h7 g7", "holds two games"),
        ("[Result \"1-0\"]\n1. h8 0-1", "differs from the tag's"),
        ("[Site \"PlayOK\"]\n[GameType \"40,8\"]\n1. f5 d6", "other games too"),
        ("(;FF[4]SZ[19]RU[Japanese];B[dd])", "may be another"),
        ("(;FF[4]SZ[11]EV[hex.mc];B[f6];W[g7])", "may be another"),
    ] {
        assert!(said(text, &[]).contains(notice), "{text}");
    }
    assert_eq!(moves(&replay("1. h8; h9 2. i8 ? ; not g7\n2... i9", &[])), "h8 h9 i8 i9");
    let unanswered = "[Black \"Zoë\"]\n[White \"Ben\"]\n1. h8 h9 2. i8 black";
    assert!(said(unanswered, &[]).contains("Ben (X) against Zoë (O)"));
}

#[test]
fn sgf_is_found_whatever_stands_around_it_and_may_set_up_a_line() {
    let sandbox = Sandbox::new();
    let sgf = "(;GM[4]AB[aa:ea]PL[W];W[hh])";
    for (name, text) in [
        ("game.pos", sgf.to_owned()),
        ("page", format!("<?xml?><p>{sgf}</p>")),
        ("mail", format!("1. e4\n{sgf}")),
    ] {
        sandbox.write(name, text);
        assert_eq!(moves(&sandbox.json(&["replay", name])), "h8", "{name}");
    }
}
