use serde_json::{Value, json};

use super::{Event, join_all};
use crate::hosting::compatibility::copy_of;
use crate::hosting::harness::{Client, FIRST_PLAYER_WINS, Server, Table, column};

fn beats(winner: &Client, loser: &Client, rules: &str) {
    Table::start(rules, &[winner, loser]).act(loser, json!({ "action": "resign" })).ok();
}

fn ratings(client: &Client) -> Value {
    let rows = client.get("ratings").ok()["rows"].clone();
    rows.as_array().unwrap().iter().map(|row| json!([row["name"], row["rating"]])).collect()
}

#[test]
fn ratings_are_worked_out_again_when_a_game_is_voided_or_a_person_erased() {
    let server = Server::new();
    let [ada, ben, cleo] = join_all(&server, ["Ada", "Ben", "Cleo"]);
    beats(&ada, &ben, "classic");
    // Glicko-2's values for one game between two newcomers.
    assert_eq!(ratings(&ada), json!([["Ada", 1662], ["Ben", 1338]]));
    beats(&cleo, &ada, "classic");
    let with_both = ratings(&ada);
    assert!(with_both[0][1].as_i64() > Some(1662), "beating a winner is worth more");
    let history = ada.get(&format!("ratings?person={}", ada.id)).ok()["history"].clone();
    assert_eq!(column(&history, "rating"), json!([1662, with_both[1][1]]));

    let without_the_first = json!([["Cleo", 1662], ["Ada", 1338]]);
    server.host.post("games/1", json!({ "void": true })).ok();
    assert_eq!(ratings(&ada), without_the_first);
    server.sandbox.ok(&["group", "void", "1", "--undo"]);
    assert_eq!(ratings(&ada), with_both);
    server.host.delete(&format!("people/{}", ben.id)).ok();
    assert_eq!(ratings(&ada), without_the_first);
}

#[test]
fn each_family_has_its_own_ratings_which_can_seed_an_event() {
    let server = Server::new();
    server.save_preset(json!({ "name": "friday", "extends": "gomoku", "line": { "length": 4 } }));
    let [ada, ben, cleo] = join_all(&server, ["Ada", "Ben", "Cleo"]);
    Table::start("classic", &[&ada, &ben]).play(&[&ada, &ben], FIRST_PLAYER_WINS);
    beats(&cleo, &ben, "friday");
    beats(&cleo, &ben, "renju");
    Table::against_computer("connect-four", &ada, "easy").act(&ada, json!({ "action": "resign" })).ok();
    let report = server.sandbox.json(&["group", "ratings"]);
    assert_eq!(report["families"], json!(["Five in a row", "Noughts and crosses"]));
    assert_eq!(column(&report["rows"], "games"), json!([2, 2]));

    let event =
        Event::plan(&server, json!({ "format": "knockout", "rules": ["gomoku"] }), &[&ada, &ben, &cleo]);
    let seeded = event.act(json!({ "action": "seed", "by": "rating" })).ok();
    assert_eq!(column(&seeded["standings"], "name"), json!(["Cleo", "Ben", "Ada"]));
}

#[test]
fn a_game_that_the_host_overrules_or_has_replayed_is_not_rated() {
    let server = Server::new();
    let [ada, ben] = join_all(&server, ["Ada", "Ben"]);
    let event = Event::start(&server, json!({ "format": "swiss" }), &[&ada, &ben]);
    event.table(1).play(&[&ada, &ben], FIRST_PLAYER_WINS);
    let rated_after = |result: Value| {
        event.act(json!({ "action": "correct", "pairing": 0, "result": result })).ok();
        ratings(&ada).as_array().unwrap().len()
    };
    assert_eq!([json!("0-1"), json!("1-0"), json!(null)].map(rated_after), [0, 2, 0]);
}

#[test]
fn hidden_ratings_are_for_the_host_alone() {
    let server = Server::new();
    let [ada, ben] = join_all(&server, ["Ada", "Ben"]);
    beats(&ada, &ben, "classic");
    server.host.post("group", json!({ "ratings": false })).ok();
    ada.post("group", json!({ "ratings": true })).refused("forbidden");
    ada.get("ratings").refused("forbidden");
    assert_eq!(ada.get("group").ok()["ratings"], false);
    assert_eq!(ratings(&server.host)[0], json!(["Ada", 1662]));
    server.sandbox.ok(&["group", "ratings", "--set", "shown"]);
    ada.get("ratings").ok();
}

#[test]
fn the_first_releases_games_are_rated_in_todays_families_and_its_group_can_hold_an_event() {
    let sandbox = copy_of("v1/groups.sqlite");
    let report = sandbox.json(&["group", "ratings"]);
    assert_eq!(
        (&report["family"], &report["rows"][0]["rating"]),
        (&json!("Noughts and crosses"), &json!(1662))
    );
    sandbox.ok(&["event", "new", "cup", "--format", "swiss", "--rules", "friday", "--players", "Ada,Ben"]);
    assert_eq!(sandbox.json(&["event", "start", "cup"])["pairings"][0]["people"], json!([1, 2]));
}
