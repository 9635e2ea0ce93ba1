//! The keys of `docs/more-keys.md`: how they are read, stored and passed on. What they do is the referee's.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::{schema_keys, wider_fixtures};
use crate::support::{Sandbox, repository};

/// Each frozen saved game, with its moves and its winners.
const SAVED: [(&str, &str, &[u8]); 6] = [
    ("paths", "d1 d2 b1 c3 a3 b3 c1 a1 a3-a2 a1-a3 xa2 d2-d3 a3-a2 a2-a1 a1-a3 d3-d2 d2-d3", &[]),
    ("hexagons", "d3 c2 d2 c3 b2 b1 b3 a2 c1 a3 b4 c4 d4 a1 c5 d5", &[2]),
    ("letters", "c3=O a2=T d1=O a1=O b1=T c2=O d2=T b2=O b3=T", &[1]),
    ("traits", "give=SDH c1 give=TLF c3 give=TDF a1 give=SDF b3 give=TDH b2", &[2]),
    ("covers", "c2=L a1=L a2=L b2=M a3=M c1=S c3=M c3=L", &[2]),
    ("opening", "h9 a2 c5 side=X e7", &[]),
];

/// A file's keys by their dotted names, exactly as they are written.
fn written_keys(path: &Path) -> Map<String, Value> {
    let file: Value = toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let written = |key: String| {
        let value = file.pointer(&format!("/{}", key.replace('.', "/")))?;
        Some((key, value.clone()))
    };
    schema_keys().into_keys().filter_map(written).collect()
}

fn keys_of(sandbox: &Sandbox, variant: &str, assignments: &[String]) -> Map<String, Value> {
    let variant = sandbox.library().load(variant, assignments).unwrap_or_else(|error| panic!("{error}"));
    variant.frozen().keys.clone()
}

/// The fixtures are in the canonical spelling, which is what saved games and presets hold.
#[test]
fn each_key_is_stored_as_it_always_was_whether_from_a_file_or_from_set() {
    let sandbox = Sandbox::new();
    for path in wider_fixtures() {
        let written = written_keys(&path);
        assert_eq!(keys_of(&sandbox, path.to_str().unwrap(), &[]), written);
        let assign = |(key, value)| format!("{key}={}", toml::Value::try_from(value).unwrap());
        let empty = sandbox.write("empty.toml", "");
        let assignments: Vec<String> = written.iter().map(assign).collect();
        assert_eq!(keys_of(&sandbox, empty.to_str().unwrap(), &assignments), written);
    }
}

#[test]
fn each_key_survives_being_written_out_and_being_offered_in_a_starting_file() {
    let sandbox = Sandbox::new();
    let library = sandbox.library();
    for path in wider_fixtures() {
        let rules = library.load(path.to_str().unwrap(), &[]).unwrap().frozen().clone();
        assert_eq!(library.load_text("copy", rules.to_toml().as_bytes()).unwrap().frozen(), &rules);
        let starting_file = rules.starting_file("ours", "parent.toml");
        for (key, value) in rules.keys.iter().filter(|(key, _)| !key.starts_with("about.")) {
            let line = format!(
                "\n# {} = {}\n",
                key.split_once('.').unwrap().1,
                toml::Value::try_from(value).unwrap()
            );
            assert!(starting_file.contains(&line), "{line} is not in\n{starting_file}");
        }
    }
}

#[test]
fn a_beginners_starting_file_has_only_the_common_keys() {
    let text =
        Sandbox::new().library().load("classic", &[]).unwrap().frozen().starting_file("ours", "classic");
    assert!(
        text.lines().count() < 110 && text.contains("# length = 3") && !text.contains("by_seat"),
        "{text}"
    );
}

#[test]
fn each_key_survives_a_preset_and_its_export_and_a_saved_game() {
    let ours = Sandbox::new();
    for (index, path) in wider_fixtures().iter().enumerate() {
        let (theirs, name) = (Sandbox::new(), format!("preset{index}"));
        ours.ok(&["preset", "save", &name, "--from", path.to_str().unwrap()]);
        theirs.write("sent.preset", ours.ok(&["preset", "export", &name]));
        theirs.ok(&["preset", "import", "sent.preset"]);
        let first = theirs.json(&["referee", &name])["legal"][0].as_str().unwrap().to_owned();
        let play = ["play", &name, "--players", "human,human"];
        match theirs.json(&["referee", &name])["chance"] == true {
            // Nobody can type a roll's outcome into a game.
            true => theirs.run_with_input(&[&play[..], &["--moves", &first]].concat(), "y\n"),
            false => theirs.run_with_input(&play, format!("y\n{first}\n")),
        };

        assert_eq!(theirs.library().saved_games().0[0].record.rules.keys, written_keys(path));
        let replayed = theirs.json(&["replay"]);
        let moves: Vec<String> = serde_json::from_value(replayed["moves"].clone()).unwrap();
        assert_eq!(moves[0], first);
        let refereed = theirs.json(&["referee", path.to_str().unwrap(), "--moves", &moves.join(" ")]);
        assert_eq!(replayed["legal"], refereed["legal"]);
    }
}

/// These files are never regenerated: people have others like them.
#[test]
fn saved_games_that_use_them_still_open() {
    let sandbox = Sandbox::new();
    for (name, moves, winners) in SAVED {
        let path = repository(&format!("tests/fixtures/wider/{name}.noughts"));
        let game = sandbox.json(&["replay", path.to_str().unwrap()]);
        assert_eq!(game["moves"], json!(moves.split(' ').collect::<Vec<_>>()), "{name}");
        assert_eq!(game["winners"], json!(winners), "{name}");
    }
}

#[test]
fn other_spellings_come_to_the_same() {
    let sandbox = Sandbox::new();
    let board = sandbox.write("board.toml", "board.size = '9x9'\neffects.captures = 2\npieces.supply = 9");
    for (assignment, key, value) in [
        ("board.boxes=3x3", "board.boxes", json!([3, 3])),
        ("board.boxes=none", "board.boxes", Value::Null),
        ("opening.banned=Centre 5x5, a1 .. a3 b1", "opening.banned", json!(["centre 5x5", "a1..a3", "b1"])),
        ("turn.where.in=centre 3x3", "turn.where", json!([{ "in": ["centre 3x3"] }])),
        ("turn.steps=[Place or Pass, take]", "turn.steps", json!(["place or pass", "take"])),
        ("line.shapes=xx/xx", "line.shapes", json!(["XX/XX"])),
        (
            "line.runs={ length = 2, result = 'Lose', when = 'always' }",
            "line.runs",
            json!([{ "length": 2, "result": "lose" }]),
        ),
        ("pieces.moves=step, slide far", "pieces.moves", json!(["step", "slide-far"])),
        ("effects.captures=2,3", "effects.captures", json!([2, 3])),
        ("end.wins_at={ captured = 5 }", "end.wins_at.captured", json!(5)),
        ("end.wins_at.captured=5", "end.wins_at.captured", json!(5)),
    ] {
        let keys = keys_of(&sandbox, board.to_str().unwrap(), &[assignment.into()]);
        assert_eq!(keys.get(key).unwrap_or(&Value::Null), &value, "{assignment}");
    }
}

#[test]
fn a_key_that_nothing_uses_gets_a_warning() {
    let library = Sandbox::new().library();
    let notices = |text: &str| library.load_text("ours", text.as_bytes()).unwrap().notices().to_vec();
    for (idle, user) in [
        ("line.protects = 'never'", "turn.steps = ['place or take']"),
        ("line.protects = 'never'", "turn.steps = ['place|take']"),
        ("line.protects = 'never'", "line.result = 'take'"),
        ("pieces.stack = 'nest'", "pieces.sizes = 2"),
        ("pieces.directions = ['across']", "effects.pushes = true"),
        ("pieces.directions = ['across']", "pieces.moves = ['step']\npieces.supply = 3"),
    ] {
        let warning = format!("`{}` does nothing until", idle.split(' ').next().unwrap());
        assert!(notices(idle).concat().starts_with(&warning), "{idle}");
        assert_eq!(notices(&format!("{idle}\n{user}")), [""; 0]);
    }
}

#[test]
fn a_goal_out_of_reach_and_a_path_that_skips_a_point_get_a_warning() {
    let library = Sandbox::new().library();
    let notices = |text: String| library.load_text("ours", text.as_bytes()).unwrap().notices().concat();
    let captures = "effects.captures = [1]\npieces.supply = 4\nend.wins_at.captured";
    for (key, too_much, just_right, warning) in [
        ("pieces.supply", "2", "3", "nobody can get 3 in a row"),
        ("end.wins_at.on_board", "10", "9", "at most 9"),
        ("pieces.supply = 4\nend.wins_at.on_board", "5", "4", "at most 4"),
        (captures, "5", "4", "at most 4"),
        ("board.paths", "['a1..e5', 'a2 e4']", "['a1..e5', 'a2 c3 e4']", "a2 to e4 is drawn through c3"),
    ] {
        assert!(notices(format!("{key} = {too_much}")).contains(warning), "{key}");
        assert_eq!(notices(format!("{key} = {just_right}")), "");
    }
    for name in super::bundled_names() {
        assert_eq!(library.load(&name, &[]).unwrap().notices(), [""; 0], "{name}");
    }
}

#[test]
fn a_mistake_in_sizes_is_told_once_and_with_the_right_article() {
    let sandbox = Sandbox::new();
    let told = |text: &str| sandbox.run(&["check", sandbox.write("ours.toml", text).to_str().unwrap()]).err;
    assert!(told("board = { size = '8x8', boxes = '3x3' }").contains("do not fill an 8×8 board"));
    assert!(told("board.size = '11x11'\nline.length = 12").contains("fit on an 11×11 board"));
    let shapes = told("board.size = '200x200'\nline.shapes = ['XXX/X..', 'XX./.XX', 'XXX/.X.']");
    assert_eq!(shapes.matches("too many places").count(), 1, "{shapes}");
}

#[test]
fn traits_can_be_spelt_the_american_way() {
    let keys = keys_of(&Sandbox::new(), "quarto", &["pieces.traits=Color, shape".into()]);
    assert_eq!(keys["pieces.traits"], json!(["colour", "shape"]));
}

#[test]
fn house_rules_combine_with_limits_on_placing_and_with_openings() {
    let sandbox = Sandbox::new();
    for assignment in ["opening.protocol=pro", "turn.where={ placements = [1], in = ['centre'] }"] {
        assert_eq!(sandbox.json(&["referee", "renju", "--set", assignment])["legal"], json!(["h8"]));
    }
}

#[test]
fn a_shape_with_a_space_after_every_square_is_refused() {
    let sandbox = Sandbox::new();
    let check = |rows: &str| sandbox.run(&["check", "classic", "--set", &format!("board.shape={rows}")]);
    let spaced = check(r#"[". . .", ". # .", ". . ."]"#);
    assert!(spaced.code == 1 && spaced.err.contains("take out the spaces"), "{spaced:?}");
    assert_eq!(check(r#"["...", ". .", "..."]"#).code, 0);
}

#[test]
fn check_warns_of_a_game_that_is_over_before_it_starts() {
    let outcome =
        Sandbox::new().run(&["check", "classic", "--set", r#"board.blocked=["a1..a3", "b1..b3", "c1..c3"]"#]);
    assert!(outcome.err.contains("The game is over before anyone has moved."), "{outcome:?}");
}

#[test]
fn the_rules_say_that_an_empty_hand_ends_a_game_whose_turns_start_by_placing() {
    let sandbox = Sandbox::new();
    let rules = |steps: &str| {
        let keys = "pieces.supply = 3\npieces.moves = [\"step\"]";
        sandbox.write("short.toml", format!("{keys}\nturn.steps = {steps}\n"));
        Vec::from_iter(sandbox.run(&["rules", "short.toml"]).out.split_whitespace()).join(" ")
    };
    let ending = "If a player has nothing left to put down, it is a draw";
    assert!(rules(r#"["place", "move"]"#).contains(ending));
    assert!(!rules(r#"["place or move"]"#).contains(ending));
}
