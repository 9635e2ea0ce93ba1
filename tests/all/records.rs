//! Saved games, other programs' games, and pictures.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::Arc;
use std::time::Duration;

use noughts_core::{Rules, Seat, Stop};
use noughts_host::{Player, Record, SHEET_STYLE, SaveFile, Sitting, sheet};
use serde_json::json;

use crate::support::{Sandbox, repository};

const PEOPLE: [&str; 2] = ["--players", "human:Ada,human:Ben"];
const X_WINS: &str = "a1 b1 a2 b2 a3";

fn lines(moves: &str) -> String {
    moves.replace(' ', "\n") + "\n"
}

/// Plays some moves and leaves. Returns the saved game.
fn play(sandbox: &Sandbox, args: &[&str], moves: &str) -> String {
    let outcome = sandbox.run_with_input(&[&["play"], &PEOPLE[..], args].concat(), lines(moves));
    assert_eq!(outcome.code, 0, "{outcome:?}");
    sandbox.library().saved_games().0[0].path.to_str().unwrap().into()
}

/// The moves of every saved game, sorted.
fn saved(sandbox: &Sandbox) -> Vec<String> {
    let names = |record: Record| record.moves.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" ");
    let mut games: Vec<String> =
        sandbox.library().saved_games().0.into_iter().map(|game| names(game.record)).collect();
    games.sort();
    games
}

fn sitting(sandbox: &Sandbox, variant: &str) -> Sitting {
    let variant = Arc::new(sandbox.library().load(variant, &[]).unwrap());
    let players =
        vec![Player { name: "A \"quoted\" [moves] name".into(), level: None }; variant.rules().seats()];
    Sitting::new(variant, players, 1, Some(3)).unwrap()
}

/// A game that is waiting for a move.
struct Running {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Running {
    fn start(sandbox: &Sandbox, args: &[&str]) -> Running {
        let mut command = sandbox.command(args);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut running = Running { out: BufReader::new(child.stdout.take().unwrap()), child };
        running.await_prompt();
        running
    }

    fn await_prompt(&mut self) {
        let mut lines = (&mut self.out).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.ends_with("to move:")), "the game ended early");
    }

    fn play(&mut self, moves: &str) {
        for name in moves.split(' ') {
            writeln!(self.child.stdin.as_mut().unwrap(), "{name}").unwrap();
            self.await_prompt();
        }
    }
}

/// As `kill -9`.
impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn series_of_three(sandbox: &Sandbox) -> Running {
    Running::start(sandbox, &[&["play", "--games", "3"], &PEOPLE[..]].concat())
}

#[test]
fn a_killed_game_resumes_with_its_series() {
    let sandbox = Sandbox::new();
    series_of_three(&sandbox).play(&format!("{X_WINS} c1 a1 c2"));

    let outcome = sandbox.run_with_input(&["resume"], lines(&format!("a2 c3 {X_WINS}")));
    for expected in ["Ada (X) to move", "Score: Ada 1, Ben 1.", "Game 3.", "Ada wins the series."] {
        assert!(outcome.out.contains(expected), "no {expected}: {outcome:?}");
    }
    assert_eq!(saved(&sandbox), [X_WINS, X_WINS, "c1 a1 c2 a2 c3"]);
    let again = sandbox.run(&["resume"]);
    assert!(again.code == 2 && again.err.contains("there is no unfinished game"), "{again:?}");
}

#[test]
fn a_series_killed_between_games_resumes_with_the_next() {
    let sandbox = Sandbox::new();
    series_of_three(&sandbox).play(X_WINS);
    assert!(
        sandbox
            .ok(&["resume", "--list"])
            .contains("Ada and Ben: five moves, finished, and its series goes on")
    );

    let outcome = sandbox.run_with_input(&["resume"], lines(X_WINS));
    assert!(outcome.out.contains("Ben (O) wins.") && outcome.out.contains("Ada 1, Ben 1."), "{outcome:?}");
    assert_eq!(sandbox.ok(&["resume", "--list"]).matches("its series goes on").count(), 1);
}

#[test]
fn two_games_at_once_do_not_overwrite_each_other() {
    let sandbox = Sandbox::new();
    // Clones began in the same second, so all of them want the same name.
    let start = sitting(&sandbox, "classic");
    let cells = ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2"];
    std::thread::scope(|scope| {
        for cell in cells {
            let (mut sitting, mut file) = (start.clone(), SaveFile::new(&sandbox.library()));
            scope.spawn(move || {
                file.save(&sitting).unwrap();
                sitting.play(cell, Duration::ZERO).unwrap();
                file.save(&sitting).unwrap();
            });
        }
    });
    assert_eq!(saved(&sandbox), cells);
    assert_eq!(fs::read_dir(sandbox.home().join("games")).unwrap().count(), cells.len(), "no litter");
}

#[test]
fn a_game_can_be_resumed_in_only_one_window() {
    let sandbox = Sandbox::new();
    play(&sandbox, &[], "c3");
    let newer = play(&sandbox, &[], "a1");
    let mut first = Running::start(&sandbox, &["resume", &newer]);
    first.play("b2");

    let refused = sandbox.run_with_input(&["resume", &newer], "c1\n");
    assert!(refused.code == 2 && refused.err.contains("is being played in another window"), "{refused:?}");
    assert_eq!(sandbox.run_with_input(&["resume"], "c2\n").code, 0);
    assert_eq!(saved(&sandbox), ["a1 b2", "c3 c2"]);
}

#[test]
fn when_saving_fails_the_game_goes_on_and_is_saved_as_soon_as_it_can_be() {
    let sandbox = Sandbox::new();
    let obstacle = sandbox.write("home/games", "not a folder");
    let outcome = sandbox.run_with_input(&[&["play"], &PEOPLE[..]].concat(), lines(X_WINS));
    assert!(outcome.code == 0 && outcome.out.contains("Ada (X) wins."), "{outcome:?}");
    assert_eq!(outcome.err.matches("cannot be saved").count(), 1, "{outcome:?}");

    let mut game = series_of_three(&sandbox);
    game.play("a1");
    fs::remove_file(obstacle).unwrap();
    game.play("b2");
    assert_eq!(saved(&sandbox), ["a1 b2"]);
}

#[test]
fn editing_or_deleting_a_ruleset_changes_no_old_game() {
    let sandbox = Sandbox::new();
    let ruleset = sandbox.write("home/rulesets/friday.toml", "line.diagonals = false");
    let file = play(&sandbox, &["friday"], "a1 b1 b2 c1 c3");
    let before = sandbox.json(&["replay", &file]);
    assert_eq!(before["status"], "playing");

    fs::write(&ruleset, "line.diagonals = true").unwrap();
    assert_eq!(sandbox.json(&["replay", &file]), before);
    assert_eq!(sandbox.json(&["replay", &file, "--variant", "friday"])["status"], "won");
    fs::remove_file(ruleset).unwrap();
    assert_eq!(sandbox.json(&["replay", &file]), before);
}

/// A game under a house rule that leaves X five moves of the usual seven, and that rule's file.
fn elbow_room(sandbox: &Sandbox) -> (String, PathBuf) {
    let bytes = fs::read(repository("tests/fixtures/plugins/elbow-room.wasm")).unwrap();
    let plugin = sandbox.write("home/rulesets/elbow-room.wasm", bytes);
    (play(sandbox, &["--set", "house_rules=[\"elbow-room\"]"], "a1 b2"), plugin)
}

#[test]
fn upgrading_or_removing_a_plugin_changes_no_old_game() {
    let sandbox = Sandbox::new();
    let (file, plugin) = elbow_room(&sandbox);
    let before = sandbox.run(&["replay", &file, "--json"]);
    assert_eq!(sandbox.json(&["replay", &file])["legal"].as_array().unwrap().len(), 5);

    fs::copy(repository("rulesets/plugins/caro.wasm"), &plugin).unwrap();
    let upgraded = sandbox.run(&["replay", &file, "--json"]);
    fs::remove_file(plugin).unwrap();
    for after in [upgraded, sandbox.run(&["replay", &file, "--json"])] {
        assert_eq!((&after.out, after.err.as_str()), (&before.out, ""));
    }
}

#[test]
fn without_a_plugins_bytes_the_installed_version_stands_in_and_that_is_said() {
    let sandbox = Sandbox::new();
    let (file, plugin) = elbow_room(&sandbox);
    let before = sandbox.ok(&["replay", &file, "--json"]);
    fs::remove_dir_all(sandbox.home().join("kept-plugins")).unwrap();
    // An empty custom section changes the digest and nothing else.
    fs::write(&plugin, [&fs::read(&plugin).unwrap()[..], b"\0\x02\x01x"].concat()).unwrap();

    let outcome = sandbox.run(&["replay", &file, "--json"]);
    assert_eq!(outcome.out, before);
    assert!(
        outcome.err.contains("elbow-room 1.0.0 is not on this machine, so the installed version"),
        "{outcome:?}"
    );
    fs::remove_file(plugin).unwrap();
    let outcome = sandbox.run(&["replay", &file]);
    assert!(outcome.code == 2 && outcome.err.contains("install it with `noughts install`"), "{outcome:?}");
}

#[test]
fn every_bundled_variant_is_saved_read_back_and_printed() {
    let sandbox = Sandbox::new();
    let (library, mut random) = (sandbox.library(), fastrand::Rng::with_seed(1));
    for listing in library.list().0 {
        let mut played = sitting(&sandbox, &listing.name);
        for millis in [0, 1, 250, 61_000] {
            let offer = random.choice(played.game().offers().unwrap());
            offer.iter().for_each(|offer| played.play(&offer.name, Duration::from_millis(millis)).unwrap());
        }
        played.stop(Stop::Resigned(Seat::SECOND));
        let (record, damage) = Record::parse("game", played.record().to_text().as_bytes()).unwrap();
        let (read, refusal) =
            Sitting::from_record(Arc::new(library.thaw(&record.rules).unwrap()), &record).unwrap();
        assert!(damage.is_none() && refusal.is_none(), "{}", listing.name);
        assert_eq!((read.record(), read.game().view()), (played.record(), played.game().view()));

        let page = sheet(played.variant()).unwrap();
        assert!(page.contains(&format!("<style>{SHEET_STYLE}</style>")) && page.contains("<svg"));
        assert_eq!((page.matches("<style").count(), page.matches(" style=").count()), (1, 0));
    }
}

#[test]
fn a_record_cut_at_any_byte_keeps_the_moves_before_the_cut() {
    let text =
        fs::read_to_string(repository("tests/fixtures/v1/friday.noughts")).unwrap().replace("\r\n", "\n");
    let whole = Record::parse("game", text.as_bytes()).unwrap().0;
    let (first_move, status) = (text.find("[moves]").unwrap() + 7, text.find("status = ").unwrap());
    for length in 0..text.len() {
        match Record::parse("game", &text.as_bytes()[..length]) {
            Err(error) => {
                assert!(length < first_move && error.to_string().contains("game"), "{length}: {error}")
            }
            Ok((record, damage)) => {
                let is_whole_move = |line: &&str| line.starts_with(char::is_numeric) && line.ends_with(']');
                let complete = text[first_move..length].lines().filter(is_whole_move).count();
                assert_eq!(
                    (&record.moves[..], &record.rules),
                    (&whole.moves[..complete], &whole.rules),
                    "{length}"
                );
                assert!(length > status || damage.unwrap().to_string().contains("--> game:"), "{length}");
            }
        }
    }
}

#[test]
fn a_damaged_record_names_the_place_and_resuming_it_loses_nothing() {
    let sandbox = Sandbox::new();
    let file = play(&sandbox, &[], "a1 b1 a2 b2");
    let text = fs::read_to_string(&file).unwrap().replace("3 = [\"a2\"", "3 = [\"\"\"a2");
    fs::write(&file, &text).unwrap();
    let line = text.lines().position(|line| line.starts_with("3 = ")).unwrap() + 1;

    let outcome = sandbox.run(&["replay", &file]);
    assert!(outcome.code == 1 && outcome.err.contains(&format!(".noughts:{line}:1")), "{outcome:?}");
    assert!(outcome.out.contains("2. Ben (O) plays b1."), "{outcome:?}");
    assert_eq!(sandbox.run_with_input(&["resume"], "c3\n").code, 0);
    assert_eq!(saved(&sandbox), ["a1 b1 c3"]);
    assert_eq!(fs::read_to_string(file + ".damaged").unwrap(), text);
}

#[test]
fn a_record_from_a_later_version_is_refused_with_advice() {
    let error = Record::parse("game", b"format = 3\nshape = \"new\"\n").unwrap_err().to_string();
    assert!(error.contains("is in format 3") && error.contains("upgrade noughts"), "{error}");
}

fn fixture(name: &str) -> String {
    repository("tests/fixtures").join(name).to_str().unwrap().into()
}

/// These files are never regenerated: people have others like them.
#[test]
fn games_saved_in_format_1_still_open() {
    let sandbox = Sandbox::new();
    let friday = sandbox.json(&["replay", &fixture("v1/friday.noughts")]);
    assert_eq!((&friday["status"], &friday["winners"]), (&json!("won"), &json!([2])));
    assert_eq!(friday["moves"], json!(["a1", "b1", "b2", "c1", "c3"]));

    for kept in fs::read_dir(fixture("v1/kept-plugins")).unwrap().map(Result::unwrap) {
        let name = Path::new("home/kept-plugins").join(kept.file_name());
        sandbox.write(name.to_str().unwrap(), fs::read(kept.path()).unwrap());
    }
    let with_plugin = sandbox.json(&["replay", &fixture("v1/elbow-room.noughts")]);
    assert_eq!(with_plugin["legal"], json!(["c1", "c2", "a3", "b3", "c3"]));
}

#[test]
fn a_psq_game_is_played_on_its_own_board_under_the_chosen_rules() {
    let (sandbox, file) = (Sandbox::new(), fixture("games/overline.psq"));
    let free = sandbox.json(&["replay", &file]);
    assert_eq!((&free["winners"], &free["moves"][0]), (&json!([1]), &json!("o20")));
    assert_eq!(sandbox.json(&["replay", &file, "--variant", "gomoku-standard"])["turn"], 2);
    let renju = sandbox.json(&["replay", &file, "--variant", "renju"]);
    assert_eq!(
        (&renju["status"], &renju["index"], &renju["move"]),
        (&json!("illegal"), &json!(11), &json!("r20"))
    );
}

#[test]
fn each_game_of_an_sgf_file_has_its_own_rules_and_board() {
    let (sandbox, file) = (Sandbox::new(), fixture("games/evening.sgf"));
    let first = sandbox.json(&["replay", &file]);
    assert_eq!((&first["moves"], &first["status"]), (&json!(["h8", "i9", "i7"]), &json!("playing")));
    assert_eq!((&first["variant"], &first["result"]), (&json!("Renju"), &json!("Black won: White resigned")));
    // White starts, against marks that were set up.
    assert_eq!(sandbox.json(&["replay", &file, "--game", "2"])["winners"], json!([2]));
    assert!(sandbox.run(&["replay", &file]).err.contains("2. Cy against Di, two moves"));
    assert_eq!(sandbox.run(&["replay", &file, "--game", "3"]).code, 2);
}

#[test]
fn an_sgf_move_out_of_turn_is_not_given_to_the_other_side() {
    let sandbox = Sandbox::new();
    sandbox.write("twice.sgf", "(;GM[4];B[hh];B[ii])");
    assert_eq!(sandbox.json(&["replay", "twice.sgf"])["index"], 2);
}

#[test]
fn a_game_written_as_sgf_reads_back_the_same() {
    let sandbox = Sandbox::new();
    let args =
        ["gomoku", "--set", "board.size=9x7", "--set", "opening.marks={O=[\"e4\"]}", "--names", "A]\\,B"];
    let file = play(&sandbox, &args, "a1 i7 b1 i6 c1 i5 d1 i4 e1");
    sandbox.ok(&["replay", &file, "--sgf", "game.sgf"]);
    let mut expected = sandbox.json(&["replay", &file]);
    expected["result"] = json!("Black won");
    assert_eq!(sandbox.json(&["replay", "game.sgf"]), expected);
    let text = fs::read_to_string(sandbox.path("game.sgf")).unwrap();
    assert!(
        text.contains("SZ[9:7]") && text.contains("PB[A\\]\\\\]PW[B]RE[B+]AW[ed]\n;B[ag];W[ia]"),
        "{text}"
    );

    let outcome = sandbox.run(&["replay", &play(&sandbox, &["cube"], "1:a1"), "--sgf", "-"]);
    assert!(outcome.code == 2 && outcome.err.contains("not one flat grid"), "{outcome:?}");
    assert_eq!(sandbox.run(&["replay", &file, "--sgf", &file]).code, 2);
}

#[test]
fn replay_shows_the_coachs_review_of_the_last_game() {
    let sandbox = Sandbox::new();
    play(&sandbox, &[], X_WINS);
    let out = sandbox.ok(&["replay", "--seed", "1"]);
    let (_, after_mistake) = out.split_once("2. Ben (O) plays b1.").unwrap();
    assert!(after_mistake.split_once("3. Ada").unwrap().0.contains("b2"), "{out}");
}

#[test]
fn a_numbered_picture_shows_the_position_that_was_asked_for() {
    let sandbox = Sandbox::new();
    let args = ["replay", "h8i9j10", "--at", "2", "--svg", "-"];
    let (plain, numbered) = (sandbox.ok(&args), sandbox.ok(&[&args[..], &["--numbers"]].concat()));
    let added = |text: &str| numbered.matches(text).count() - plain.matches(text).count();
    assert_eq!([added(">1<"), added(">2<"), added(">3<")], [1, 1, 0]);
    assert_eq!(sandbox.run(&["replay", "h8i9j10", "--at", "4"]).code, 2);
}

#[test]
fn a_mark_keeps_its_number_through_a_swap_and_gets_a_new_one_when_it_moves() {
    let numbers = |variant: &str, settings: &[&str], moves: &str| {
        let settings = Vec::from_iter(settings.iter().map(|setting| setting.to_string()));
        let mut game =
            Sandbox::new().library().load(variant, &settings).unwrap().game(Default::default()).unwrap();
        moves.split(' ').for_each(|name| game.play_named(name).unwrap());
        let numbers = noughts_host::move_numbers(&game).unwrap();
        Vec::from_iter(numbers.iter().map(|(cell, number)| format!("{cell}={number}"))).join(" ")
    };
    assert_eq!(numbers("classic", &["opening.swap=true"], "a1 swap b2"), "a1=1 b2=3");
    assert_eq!(numbers("classic", &["pieces.limit=1", "pieces.then=fly"], "a1 b2 a1-c3"), "b2=2 c3=3");
    assert_eq!(numbers("classic", &["pieces.limit=1"], "a1 b2 c3"), "b2=2 c3=3");
    assert_eq!(numbers("ultimate", &[], "e5 d4"), "d4=2 e5=1");
}

#[test]
fn an_authors_text_stays_text_on_the_sheet() {
    let text = b"name = '<script>'\nsummary = '</p><img src=x>'\nline.result = 'lose'";
    let page = sheet(&Sandbox::new().library().load_text("odd", text).unwrap()).unwrap();
    assert!(!page.contains("<script") && !page.contains("<img") && page.contains("&lt;script&gt;"));
    assert!(page.contains("Lines that lose"));
}
