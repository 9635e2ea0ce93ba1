//! Rules from the form, and saving over a preset without losing anything.

use serde_json::{Value, json};

use super::harness::{Server, at_once, column};

fn form(start: &str, name: &str, keys: Value) -> Value {
    json!({ "form": { "start": start, "name": name, "keys": keys, "house_rules": [] } })
}

fn server_with_friday() -> Server {
    let server = Server::new();
    server.save_preset(json!({ "name": "Friday", "extends": "classic", "board": { "size": [4, 4] } }));
    server
}

fn edit_of_friday(mut changes: Value) -> Value {
    changes["name"] = json!("Friday");
    changes["extends"] = json!("Friday");
    json!({ "ruleset": changes })
}

#[test]
fn a_base_revision_lets_one_of_several_savers_through_and_no_base_lets_all() {
    let server = server_with_friday();
    let base = server.host.get("rules/friday").ok()["revision"].clone();
    let save = |name: &str, limit: usize, base: &Value| {
        server.host.post(
            "presets",
            json!({ "ruleset": { "name": name, "end": { "move_limit": limit } }, "base": base }),
        )
    };
    save("friday!", 9, &json!("")).refused("stale");
    save("Monday", 9, &base).refused("stale");
    let mut statuses = at_once(4, |index| save("Friday", 10 + index, &base).status);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
    assert_eq!(save("Friday", 20, &Value::Null).ok()["saved"]["number"], 3);

    let restore =
        |base: &Value| server.host.post("presets/friday/restore", json!({ "number": 1, "base": base }));
    restore(&base).refused("stale");
    server.join("Ada").post("presets/friday/restore", json!({ "number": 1 })).refused("forbidden");
    assert_eq!(restore(&Value::Null).ok()["saved"]["revision"], base);
    assert_eq!(column(&server.host.get("presets/friday").ok()["revisions"], "number"), json!([4, 3, 2, 1]));
}

#[test]
fn a_stale_proposal_is_merged_unless_that_would_undo_something_or_make_no_game() {
    let server = server_with_friday();
    let (host, ada) = (&server.host, server.join("Ada"));
    for changes in [
        json!({ "line": { "length": 4 } }),
        json!({ "end": { "move_limit": 9 } }),
        json!({ "pieces": { "limit": 3 } }),
    ] {
        ada.post("presets", edit_of_friday(changes)).ok();
    }
    let later = host.post(
        "presets",
        edit_of_friday(json!({ "end": { "move_limit": 12 }, "board": { "gravity": true } })),
    );
    let approval = json!({ "base": later.ok()["saved"]["revision"] });
    let merging = |id| host.get(&format!("proposals/{id}/review")).ok()["comparison"]["merging"].clone();
    assert_eq!(merging(1), json!({ "kind": "merged" }));
    assert_eq!(merging(2), json!({ "kind": "conflict", "fields": ["Move limit"] }));
    assert_eq!(merging(3), json!({ "kind": "clash" }));
    host.post("proposals/2/approve", approval.clone()).refused("stale");
    host.post("proposals/3/approve", approval.clone()).refused("stale");
    host.post("proposals/1/approve", json!({ "base": "" })).refused("stale");
    host.post("proposals/1/approve", json!({ "base": 2 })).refused("malformed");
    host.post("proposals/1/approve", approval).ok();
    let keys = json!({ "board.size": [4, 4], "board.gravity": true, "line.length": 4, "end.move_limit": 12 });
    assert_eq!(host.get("rules/friday").ok()["keys"], keys);

    // Without a base, it is saved exactly as it was proposed.
    host.post("proposals/3/approve", json!({})).ok();
    assert_eq!(host.get("rules/friday").ok()["keys"], json!({ "board.size": [4, 4], "pieces.limit": 3 }));
    ada.post("proposals/2/send-back", json!({})).refused("forbidden");
    host.post("proposals/2/send-back", json!({ "note": "Too short." })).ok();
    ada.post("proposals/1/read", json!({})).ok();
    let group = ada.get("group").ok();
    assert_eq!(
        (column(&group["decisions"], "status"), &group["proposals"]),
        (json!(["sent-back", "approved"]), &json!([]))
    );
    ada.get("proposals/2").refused("not-found");
    ada.post("tables", json!({ "rules": "proposals/2" })).refused("invalid");
}

#[test]
fn a_form_that_is_left_as_it_was_gives_the_same_game() {
    let server = Server::new();
    let names = column(&server.host.get("variants").ok()["variants"], "name");
    for name in names.as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
        let rules = server.host.get(&format!("rules/games%2F{name}")).ok();
        let chosen = |plugin: &Value| {
            let options = plugin["options"].as_object().into_iter().flatten();
            let keys: Value =
                options.map(|(name, value)| (format!("options.{name}"), value.clone())).collect();
            json!({ "name": plugin["name"], "keys": keys })
        };
        let mut draft = form(&format!("games/{name}"), "ours", rules["keys"].clone());
        draft["form"]["house_rules"] = rules["house_rules"].as_array().unwrap().iter().map(chosen).collect();
        let same = server.host.post("preview", draft).ok();
        for part in ["keys", "plugin", "house_rules", "view"] {
            assert_eq!(same[part], rules[part], "{part} of {name}");
        }
    }
}

#[test]
fn no_mistake_in_a_form_speaks_toml() {
    let server = Server::new();
    let groups = server.host.get("form").ok()["groups"].clone();
    let fields: Vec<&Value> =
        groups.as_array().unwrap().iter().flat_map(|group| group["fields"].as_array().unwrap()).collect();
    let values_for = |field: &Value| match field["input"]["type"].as_str().unwrap() {
        "switch" => json!([true, false]),
        "number" => json!(["0", "2", "3", "5", "lots", "99999999", null]),
        "numbers" => json!([["1", "2"], ["0"], ["two"]]),
        "choice" => column(&field["input"]["choices"], "value"),
        "size" => json!(["unbounded", ["2", "2"], ["5", "", "5"], [], ["300", "300"], ["9", "9"]]),
        "squares" => json!([["a1"], ["z9"]]),
        "shapes" => json!([[["a1", "z9"]]]),
        "marks" => json!([{ "Z": ["a1"] }, { "X": ["a1", "a2", "a3"] }]),
        _ => json!([null]),
    };
    let mut random = fastrand::Rng::with_seed(7);
    let mut complaints = std::collections::BTreeSet::new();
    for _ in 0..250 {
        let mut draft = form("games/classic", "ours", json!({}));
        for field in random.choose_multiple(&fields, 7) {
            let value = random.choice(values_for(field).as_array().unwrap()).unwrap().clone();
            draft["form"]["keys"][field["key"].as_str().unwrap()] = value;
        }
        let plugin = random.choice(["renju", "pente", "caro", "", "", ""]).unwrap();
        if !plugin.is_empty() {
            draft["form"]["house_rules"] = json!([{ "name": plugin, "keys": {} }]);
        }
        for mistake in
            server.host.post("preview", draft).json()["diagnostics"].as_array().into_iter().flatten()
        {
            complaints.insert(format!(
                "{} {}",
                mistake["message"].as_str().unwrap(),
                mistake["help"].as_str().unwrap()
            ));
        }
    }
    assert!(complaints.len() > 30, "{complaints:#?}");
    let keys = || fields.iter().map(|field| field["key"].as_str().unwrap()).filter(|key| key.contains('.'));
    let speaks_toml =
        |text: &&String| text.contains(['`', '=', '[', '_']) || keys().any(|key| text.contains(key));
    assert_eq!(complaints.iter().filter(speaks_toml).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_script_that_saves_a_game_with_no_first_move_is_warned() {
    let server = Server::new();
    let ruleset = json!({ "name": "stuck", "board": { "size": [3], "blocked": ["a1", "b1", "c1"] } });
    let reply = server.host.post("presets", json!({ "ruleset": ruleset })).ok();
    assert!(reply["warning"].as_str().unwrap().contains("over before anyone has moved"), "{reply}");
    let flags = ["preset", "save", "stuck", "--set", "line.length=2"];
    let printed = server.sandbox.command(&flags).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&printed).contains("over before anyone has moved"));
}
