use super::*;

const PSQ: &str = "Piskvorky 20x12, 11:11, 0\r\n1,1,0\r\n20,12,250\r\n9,10,31\r\nAda\r\nBen\r\n-1\r\n";
const SGF: &str = "(;GM[4]SZ[20]PB[A\\]a]C[not ;B[aa\\] (;];B[aa];W[tt]B[it](;W[bb];B[cc])(;W[dd]))";

fn games(text: impl AsRef<[u8]>) -> Vec<Transcript> {
    match GameFile::parse("game", text.as_ref()) {
        Ok(GameFile::Imported(games)) => games,
        other => panic!("{other:?}"),
    }
}

fn moves(game: &Transcript) -> String {
    game.moves.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ")
}

/// The moves that are kept, and the place of the damage.
fn salvage(text: &str) -> (String, String) {
    let game = games(text).remove(0);
    let message = game.damage.as_ref().expect("damage is reported").to_string();
    (moves(&game), message.split("--> game:").nth(1).unwrap().lines().next().unwrap().into())
}

#[test]
fn psq_counts_from_one_at_the_top_left() {
    let game = games(PSQ).remove(0);
    assert_eq!(moves(&game), "a12 t1 i3");
    assert_eq!(game.names, ["Ada", "Ben"]);
    assert!(game.damage.is_none());
}

#[test]
fn psq_needs_no_times_and_no_trailer() {
    for ending in ["", "\n", "\n-1", "\n0\n", "\n1,Renju"] {
        let game = games(format!("Piskvorky 5x5, 1:1, 0\n1,1\n2,5{ending}")).remove(0);
        assert_eq!((moves(&game).as_str(), game.damage.is_none()), ("a5 b1", true), "{ending:?}");
    }
}

#[test]
fn sgf_keeps_the_main_line_and_tt_is_a_corner() {
    let game = games(SGF).remove(0);
    assert_eq!(moves(&game), "a20 t1 i1 b19 c18");
    assert_eq!(game.names[0], "A]a");
    assert!(game.damage.is_none());
}

#[test]
fn sgf_is_read_in_the_encoding_that_it_declares() {
    // In Shift JIS the second byte of this name is a backslash.
    let game = games(b"(;GM[4]CA[Shift_JIS]PB[\x95\x5c];B[hh])").remove(0);
    assert_eq!((game.names[0].as_str(), moves(&game).as_str()), ("表", "h8"));
}

#[test]
fn a_bad_sgf_game_does_not_hide_the_next() {
    let all = games("(;GM[3];B[aa])\n(;GM[4];B[aa]??(;W[bb]))\n(;GM[4]SZ[3:2];B[cb])");
    let read: Vec<_> = all.iter().map(|game| (moves(game), game.damage.is_some())).collect();
    assert_eq!(read, [("".into(), true), ("a15".into(), true), ("c1".into(), false)]);
}

#[test]
fn deeply_nested_sgf_does_not_exhaust_the_stack() {
    let text = format!("(;GM[4];B[hh]{}{})", "(;".repeat(500_000), ")".repeat(500_000));
    assert_eq!(moves(&games(text)[0]), "h8");
}

#[test]
fn a_move_string_needs_no_separators() {
    assert_eq!(moves(&games("h8I9j10 aa1,\r\nb2\n")[0]), "h8 i9 j10 aa1 b2");
}

#[test]
fn damage_has_a_place_and_spares_the_moves_before_it() {
    for (text, kept, place) in [
        ("Piskvorky 5x5\n1,1,0\n2,x,0\n3,3,0\n", "a5", "3:1"),
        ("Piskvorky 5x5\n1,1,0\n???\n3,3,0\n", "a5", "3:1"),
        ("Piskvorky 5x5\n1,1,0\n0,3,0\n", "a5", "3:1"),
        ("Piskvorky 5x5\n1,1,0\n3,6,0\n", "a5", "3:1"),
        ("Piskvorky 15x15\n1,1,0\n3,1", "a15", "3:1"),
        ("(;GM[4];B[hh]\n;W[hz])", "h8", "2:3"),
        ("(;GM[4];B[hh];W[])", "h8", "1:16"),
        ("(;GM[4];B[hh];W[h", "h8", "1:16"),
        ("(;GM[4];B[hh];AE[hh])", "h8", "1:17"),
        ("(;GM[4];B[hh];W[aa]", "h8 a15", "1:20"),
        ("h8i9?j10", "h8 i9", "1:5"),
    ] {
        assert_eq!(salvage(text), (kept.into(), place.into()), "{text}");
    }
}

#[test]
fn a_file_cut_at_any_byte_gives_only_moves_that_were_played() {
    for text in [PSQ, SGF] {
        let whole = games(text).remove(0).moves;
        let mut most = 0;
        for length in 0..=text.len() {
            if let Ok(GameFile::Imported(cut)) = GameFile::parse("game", &text.as_bytes()[..length]) {
                assert!(whole.starts_with(&cut[0].moves), "{}", &text[..length]);
                most = most.max(cut[0].moves.len());
            }
        }
        assert_eq!(most, whole.len());
    }
}
