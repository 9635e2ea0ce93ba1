//! Finding rulesets, reading them as people save them, and inheritance.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// The keys of a variant that are not at their default.
fn keys(sandbox: &Sandbox, variant: &str, assignments: &[&str]) -> Value {
    let assignments: Vec<String> = assignments.iter().map(|&text| text.into()).collect();
    let path = sandbox.path(variant);
    let variant = if path.exists() { path.to_str().unwrap() } else { variant };
    let loaded = sandbox.library().load(variant, &assignments).unwrap_or_else(|error| panic!("{error}"));
    loaded.frozen().keys.clone().into()
}

fn title(sandbox: &Sandbox, variant: &str) -> Value {
    sandbox.json(&["rules", variant])["name"].clone()
}

const CLEAN: &str = "name = \"Café night\"\n[board]\nsize = [4, 4]\nwrap = true\nblocked = [\"b2\"]\n\
                     [line]\nlength = 4\nresult = \"first-wins\"\n[opening]\nmarks = { O = [\"a1\"] }\n";

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let typed = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n\n\t"),
        ("name", "\u{feff}name"),
        ("[4, 4]", "\"4 × 4\""),
        ("[4, 4]", "\"4X4\""),
        ("[4, 4]", "'4 by 4'"),
        ("true", "True"),
        ("true", "TRUE"),
        ("true", "\"true\""),
        ("= 4", "= \"4\""),
        ("first-wins", "First Wins"),
        ("[\"b2\"]", "\"B2\""),
        ("O = [\"a1\"]", "o = [\" A1 \"]"),
    ];
    let saved = typed.iter().map(|(from, to)| CLEAN.replace(from, to).into_bytes());
    let sandbox = Sandbox::new();
    sandbox.write("clean.toml", CLEAN);
    let clean = sandbox.ok(&["rules", "clean.toml"]);
    assert!(clean.starts_with("Café night\n") && clean.contains("4×4"), "{clean}");
    for bytes in saved.chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        sandbox.write("saved.toml", &bytes);
        assert_eq!(sandbox.ok(&["rules", "saved.toml"]), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn paths_may_have_accents_and_spaces_and_start_from_the_file_that_names_them() {
    let sandbox = Sandbox::new();
    sandbox.write("Mes règles/Søndag aften.TOML", "extends = '../jeux de base/grand carré.toml'");
    sandbox.write("jeux de base/grand carré.toml", "name = 'Grand'\nboard.size = '5x5'");
    assert_eq!(title(&sandbox, "Mes règles/Søndag aften.TOML"), "Søndag aften");
    assert_eq!(sandbox.json(&["perft", "Mes règles/Søndag aften.TOML", "1"])["nodes"], json!([25]));
}

#[test]
fn an_empty_file_is_the_classic_game_under_the_name_of_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", "");
    assert_eq!(title(&sandbox, "plain.toml"), "plain");
    assert_eq!(sandbox.json(&["perft", "plain.toml", "3"])["nodes"], json!([9, 72, 504]));
}

#[test]
fn tables_merge_lists_replace_and_none_unsets() {
    let sandbox = Sandbox::new();
    let parent = "summary = 'Mine'\nabout.ages = 9\nboard = { wrap = true, blocked = ['a1', 'a2'] }\n\
                  pieces.limit = 3\nopening.marks.X = ['c1']\nend.move_limit = 9";
    sandbox.write("parent.toml", parent);
    let child =
        "extends = 'parent.toml'\nboard.blocked = ['b2']\npieces.limit = 'None'\nopening.marks.O = ['c2']";
    sandbox.write("child.toml", child);
    let expected = json!({
        "board.wrap": true,
        "board.blocked": ["b2"],
        "opening.marks": { "X": ["c1"], "O": ["c2"] },
        "end.move_limit": 9,
    });
    assert_eq!(keys(&sandbox, "child.toml", &[]), expected);
}

#[test]
fn house_rules_append_and_an_empty_list_clears_them() {
    let library = Sandbox::new().library();
    let rules = |text: &str| -> Vec<String> {
        let variant = library.load_text("mine", text.as_bytes()).unwrap();
        variant.frozen().house_rules.iter().map(|rule| rule.name.clone()).collect()
    };
    assert_eq!(rules("extends = 'pente'\nhouse_rules = ['caro']"), ["pente", "caro"]);
    assert_eq!(rules("extends = 'pente'\nhouse_rules = []"), [""; 0]);
}

#[test]
fn set_takes_values_with_or_without_quotes_and_the_last_one_stands() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", "");
    let assignments = [
        "board.size=9x9",
        "board.size=[4,4]",
        "board.blocked=a1,b1",
        "opening.banned=[b2, c3]",
        "line.result=LOSE",
        "line.overline=\"ignored\"",
        "turn.placements=1,2",
        "summary=42",
    ];
    let expected = json!({
        "summary": "42",
        "board.size": [4, 4],
        "board.blocked": ["a1", "b1"],
        "line.overline": "ignored",
        "line.result": "lose",
        "turn.placements": [1, 2],
        "opening.banned": ["b2", "c3"],
    });
    assert_eq!(keys(&sandbox, "plain.toml", &assignments), expected);
}

#[test]
fn names_and_aliases_match_whatever_their_case_accents_and_punctuation() {
    let sandbox = Sandbox::new();
    sandbox.write("home/rulesets/mine.toml", "name = 'Crème brûlée'\naliases = ['крестики']");
    for (asked, name) in [
        ("Tic Tac Toe", "Classic"),
        ("x's and o's", "Classic"),
        ("CONNECT_4", "Connect four"),
        ("misère", "Misère"),
        ("mine", "Crème brûlée"),
        ("creme-brulee", "Crème brûlée"),
        ("Крестики", "Crème brûlée"),
    ] {
        let outcome = sandbox.run(&["rules", asked]);
        assert_eq!((outcome.out.lines().next(), outcome.err.as_str()), (Some(name), ""), "{asked}");
    }
}

#[test]
fn a_preset_hides_your_ruleset_which_hides_a_bundled_one_and_each_clash_is_reported() {
    let sandbox = Sandbox::new();
    let squares = |variant| {
        let outcome = sandbox.run(&["perft", variant, "1", "--json"]);
        (outcome.out.parse::<Value>().unwrap()["nodes"][0].as_u64().unwrap(), outcome.err)
    };
    sandbox.write("home/rulesets/classic.toml", "extends = 'classic'\nboard.size = '4x4'");
    let (count, warning) = squares("classic");
    assert_eq!(count, 16);
    assert!(warning.contains("clashes") && warning.contains("hides bundled classic.toml"), "{warning}");
    assert_eq!(squares("misere"), (9, String::new()), "bundled files see only bundled names");

    sandbox.ok(&["preset", "save", "classic", "--from", "torus", "--set", "board.size=5x5"]);
    let (count, warning) = squares("classic");
    assert_eq!(count, 25);
    assert!(warning.contains("using the preset classic, which hides"), "{warning}");
}

#[test]
fn one_broken_file_does_not_stop_the_list_or_other_games() {
    let sandbox = Sandbox::new();
    sandbox.write("home/rulesets/broken.toml", "length: 4");
    sandbox.write("home/rulesets/binary.toml", [0xff, 0, 0xfe, 1]);
    sandbox.write("home/rulesets/notes.txt", "not a ruleset");
    sandbox.write("home/rulesets/sound.toml", "summary = 'Fine.'\nextends = 'caro'");
    let outcome = sandbox.run(&["list", "--json"]);
    assert_eq!(outcome.code, 0);
    assert!(
        outcome.err.contains("broken.toml:1:7") && outcome.err.contains("binary.toml"),
        "{}",
        outcome.err
    );
    let listed: Vec<Value> = serde_json::from_str(&outcome.out).unwrap();
    let brief = |entry: &Value| json!([entry["name"], entry["summary"], entry["source"]]);
    assert_eq!(brief(&listed[0]), json!(["sound", "Fine.", "wasm"]));
    assert_eq!(listed.len(), 1 + super::bundled_names().len());
    assert_eq!(sandbox.run(&["rules", "classic"]).err, "");
}

#[test]
fn a_new_ruleset_plays_as_its_parent_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "ruleset", "Café night", "--from", "connect-four"]);
    let written = std::fs::read_to_string(sandbox.path("Café night.toml")).unwrap();
    assert_eq!(sandbox.json(&["perft", "Café night.toml", "2"])["nodes"], json!([7, 49]));
    assert_eq!(sandbox.run(&["new", "ruleset", "Café night"]).code, 2);
    assert_eq!(std::fs::read_to_string(sandbox.path("Café night.toml")).unwrap(), written);
}

#[test]
fn any_one_line_of_a_new_ruleset_can_be_switched_on() {
    let sandbox = Sandbox::new();
    let library = sandbox.library();
    for parent in ["classic", "connect-four", "cube", "five-in-a-row", "notakto-3", "sos"] {
        sandbox.ok(&["new", "ruleset", &format!("my-{parent}"), "--from", parent]);
        let text = std::fs::read_to_string(sandbox.path(&format!("my-{parent}.toml"))).unwrap();
        let switches: Vec<&str> =
            text.lines().filter(|line| line.starts_with("# ") && line.contains(" = ")).collect();
        assert!(switches.len() > 10, "{text}");
        for line in switches {
            let edited = text.replace(&format!("\n{line}\n"), &format!("\n{}\n", &line[2..]));
            let Err(error) = library.load_text("edited", edited.as_bytes()) else { continue };
            // Examples are written for the classic board; elsewhere the error must point at the line.
            assert_ne!(parent, "classic", "{error}");
            assert!(
                error.to_string().contains(&line[2..]) && error.to_string().contains("help: "),
                "{error}"
            );
        }
    }
}
