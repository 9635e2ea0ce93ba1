//! Presets at the command line.

use serde_json::json;

use super::harness::{Server, at_once, column, database};
use crate::support::{Sandbox, repository};

const DIAGONAL: &str = "a1 b1 b2 c1 c3";

fn status(sandbox: &Sandbox, variant: &str, moves: &str) -> String {
    sandbox.json(&["referee", variant, "--moves", moves])["status"].as_str().unwrap().into()
}

#[test]
fn a_presets_name_works_wherever_a_variants_does_in_its_own_group() {
    let sandbox = Sandbox::new();
    let saved =
        sandbox.ok(&["preset", "save", "friday", "--from", "classic", "--set", "line.diagonals=false"]);
    assert_eq!(saved, "Saved friday, revision 1.\n");
    assert_eq!(status(&sandbox, "Friday", DIAGONAL), "playing");
    assert_eq!(sandbox.run(&["rules", "friday", "--group", "office"]).code, 2);
    let sheet = sandbox.ok(&["preset", "tonight", "friday"]);
    assert!(sheet.starts_with("Our rules for tonight: friday\n\nWhat is different\n"), "{sheet}");
}

#[test]
fn editing_makes_a_revision_that_is_still_explained_against_the_usual_game() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["preset", "save", "friday", "--set", "line.diagonals=false", "--set", "summary=Ours"]);
    sandbox.ok(&["preset", "save", "friday", "--set", "board.size=4x4"]);
    assert_eq!(sandbox.ok(&["preset", "save", "friday"]), "friday is unchanged, at revision 2.\n");
    assert_eq!(sandbox.ok(&["preset", "diff", "friday"]), "board.size: [3,3] -> [4,4]\n");
    assert_eq!(sandbox.ok(&["preset", "diff", "classic", "friday@1"]), "line.diagonals: true -> false\n");
    let shown = sandbox.json(&["preset", "show", "friday"]);
    assert_eq!((column(&shown["revisions"], "number"), &shown["summary"]), (json!([1, 2]), &json!("Ours")));
    assert_eq!(shown["rules"]["base"]["name"], sandbox.json(&["rules", "classic"])["name"]);
}

#[test]
fn a_preset_from_a_file_says_what_that_file_changes() {
    let sandbox = Sandbox::new();
    sandbox.write("friday.toml", "summary = \"Ours.\"\nextends = \"classic\"\nline.diagonals = false\n");
    sandbox.ok(&["preset", "save", "friday", "--from", "friday.toml"]);
    assert_eq!(sandbox.ok(&["rules", "friday"]), sandbox.ok(&["rules", "friday.toml"]));
}

#[test]
fn a_preset_outlives_its_files_and_travels_with_its_plugins() {
    let (ours, theirs) = (Sandbox::new(), Sandbox::new());
    let plugin =
        ours.write("rule.wasm", std::fs::read(repository("tests/fixtures/plugins/elbow-room.wasm")).unwrap());
    let ruleset = ours.write("roomy.toml", "house_rules = [\"rule.wasm\"]\n[board]\nsize = [5, 5]\n");
    ours.ok(&["preset", "save", "roomy", "--from", "roomy.toml"]);
    [plugin, ruleset].iter().for_each(|file| std::fs::remove_file(file).unwrap());

    theirs.write("roomy.preset", ours.ok(&["preset", "export", "roomy"]));
    theirs.ok(&["preset", "import", "roomy.preset"]);
    for sandbox in [&ours, &theirs] {
        assert_eq!(
            [status(sandbox, "roomy", "a1 e5 a2"), status(sandbox, "roomy", "a1 e5 a3")],
            ["illegal", "playing"]
        );
    }
    assert_eq!(
        ours.json(&["preset", "list"])[0]["revision"],
        theirs.json(&["preset", "list"])[0]["revision"]
    );
}

#[test]
fn an_import_replaces_none_of_ours_unasked() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["preset", "save", "friday", "--from", "misere", "--group", "office"]);
    sandbox.ok(&["preset", "export", "friday", "theirs.preset", "--group", "office"]);
    sandbox.ok(&["preset", "save", "friday"]);
    let outcome = sandbox.run(&["preset", "import", "theirs.preset"]);
    assert!(outcome.code == 2 && outcome.err.contains("--as"), "{outcome:?}");
    sandbox.ok(&["preset", "import", "theirs.preset", "--as", "office friday"]);
    assert_eq!(column(&sandbox.json(&["preset", "list"]), "number"), json!([1, 1]));
}

#[test]
fn bad_rules_or_a_bad_name_save_nothing() {
    let sandbox = Sandbox::new();
    for args in [["big", "--set", "line.length=9"], ["a/b", "--from", "classic"], ["?!", "--from", "classic"]]
    {
        assert_eq!(sandbox.run(&[&["preset", "save"], &args[..]].concat()).code, 2);
    }
    assert_eq!(sandbox.json(&["preset", "list"]), json!([]));
}

#[test]
fn commands_that_start_at_once_on_a_new_machine_all_save() {
    let sandbox = Sandbox::new();
    at_once(6, |index| sandbox.ok(&["preset", "save", &format!("preset {index}")]));
    assert_eq!(sandbox.json(&["preset", "list"]).as_array().unwrap().len(), 6);
}

#[test]
fn playing_makes_no_database_and_a_damaged_one_stops_no_bundled_game() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["list"]);
    sandbox.ok(&["preset", "list"]);
    assert!(!sandbox.home().join("groups.sqlite").exists());
    sandbox.write("home/groups.sqlite", "This is no database. ".repeat(100));
    let outcome = sandbox.run(&["referee", "classic", "--moves", DIAGONAL]);
    assert_eq!((outcome.code, outcome.err.matches("presets are left out").count()), (0, 1), "{outcome:?}");
}

#[test]
fn a_new_preset_cannot_be_named_as_a_revision_is_and_an_old_one_is_still_found() {
    let server = Server::new();
    let outcome = server.sandbox.run(&["preset", "save", "fri@2"]);
    assert!(outcome.code == 2 && outcome.err.contains("means revision 2 of `fri`"), "{outcome:?}");
    server.host.post("presets", json!({ "ruleset": { "name": "fri@2" } })).refused("illegal");

    // The first release stored such names, under the same key as this one.
    server.sandbox.ok(&["preset", "save", "fri#2"]);
    let rename = "UPDATE revisions SET rules = replace(rules, 'fri#2', 'fri@2')";
    database(&server.sandbox).execute(rename, []).unwrap();
    server.sandbox.ok(&["preset", "save", "fri@2", "--set", "line.diagonals=false"]);
    assert_eq!(server.sandbox.json(&["preset", "show", "fri@2"])["number"], 2);
    assert_eq!(server.sandbox.json(&["preset", "show", "fri@2@1"])["number"], 1);
    assert!(server.sandbox.ok(&["preset", "export", "fri@2"]).contains("fri@2"));
}
