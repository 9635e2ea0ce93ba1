//! Standings, past games, and the host's powers over them.

use serde_json::json;

use super::harness::{FIRST_PLAYER_WINS, Server, Table, column};

#[test]
fn standings_are_kept_for_the_group_for_each_preset_and_head_to_head() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    table.propose(&ada, "rematch").ok();
    table.agree(&ben, "rematch").ok();
    table.play(&[&ben, &ada], "b2 a1 a3 c1 b1 b3 c2 a2 c3");
    Table::start("misere", &[&ben, &ada]).play(&[&ben, &ada], FIRST_PLAYER_WINS);
    Table::against_computer("classic", &ben, "easy").act(&ben, json!({ "action": "resign" })).ok();

    let heading = "name,played,won,drawn,lost,points\n";
    assert_eq!(ben.get("standings.csv").text, format!("{heading}Ada,3,2,1,0,2.5\nBen,3,0,1,2,0.5\n"));
    assert_eq!(
        ben.get("standings.csv?rules=misere").text,
        format!("{heading}Ada,1,1,0,0,1\nBen,1,0,0,1,0\n")
    );
    let expected = json!({ "person": ada.id, "opponent": ben.id, "won": 2, "drawn": 1, "lost": 0 });
    assert_eq!(ben.get("standings").ok()["head_to_head"][0], expected);
    assert_eq!(
        column(&ben.get(&format!("games?person={}&before=3", ada.id)).ok()["games"], "id"),
        json!([2, 1])
    );

    server.host.post("games/1", json!({ "void": true })).ok();
    assert_eq!(column(&server.sandbox.json(&["group", "standings"])["rows"], "points"), json!([1.5, 0.5]));
    server.sandbox.write("game.toml", ada.get("games/2/record").text);
    assert_eq!(server.sandbox.json(&["replay", "game.toml"])["status"], "draw");
}

#[test]
fn two_people_may_have_one_name_and_a_rename_reaches_tables_and_past_games() {
    let server = Server::new();
    let (first, second) = (server.join("Sam"), server.join(" sam "));
    let table = Table::start("classic", &[&second, &first]);
    assert_eq!(table.play(&[&second, &first], FIRST_PLAYER_WINS)["headline"], "sam (2) (X) wins.");
    server.sandbox.ok(&["group", "rename", "Sam (2)", "Samira"]);
    table.wait_for(|state| state["headline"] == "Samira (X) wins.");
    assert_eq!(first.get("games/1").ok()["headline"], "Samira (X) wins.");
}

#[test]
fn an_erased_person_leaves_no_trace_and_their_opponents_results_stand() {
    let server = Server::new();
    let (ada, leaver) = (server.join("Ada"), server.join("Zebedee"));
    let table = Table::start("classic", &[&ada, &leaver]);
    table.play(&[&ada, &leaver], FIRST_PLAYER_WINS);
    assert!(server.stored_text().contains("Zebedee"));
    server.host.delete(&format!("people/{}", leaver.id)).ok();

    leaver.get("group").refused("unknown-secret");
    ada.get(&table.route).refused("not-found");
    assert_eq!(column(&ada.get("games/1").ok()["game"]["players"], "name"), json!(["Ada", "Someone"]));
    assert_eq!(column(&ada.get("standings").ok()["rows"], "won"), json!([1]));
    assert!(!server.stored_text().contains("Zebedee"));
}

#[test]
fn erasing_a_group_needs_a_yes_and_spares_the_others() {
    let server = Server::new();
    let (ada, _, table) = server.game("classic");
    server.sandbox.ok(&["preset", "save", "theirs", "--group", "next-door"]);
    let seen = table.events(&ada);
    assert_eq!(server.sandbox.run(&["group", "erase"]).code, 2);
    ada.get("group").ok();
    server.sandbox.ok(&["group", "erase", "--yes"]);
    ada.get("group").refused("unknown-secret");
    assert_eq!(seen.filter(|(name, _)| name == "table").count(), 1);
    assert_eq!(
        server.sandbox.json(&["group", "list"]),
        json!([{ "name": "next-door", "people": 0, "presets": 1 }])
    );
}

#[test]
fn a_game_at_the_terminal_counts_for_the_members_with_those_names() {
    let server = Server::new();
    let ada = server.join("Ada");
    let mut news = ada.events("events");
    news.next();
    let play = ["play", "classic", "--players", "human:ada,human:Gran", "--count"];
    let outcome = server.sandbox.run_with_input(&play, FIRST_PLAYER_WINS.replace(' ', "\n") + "\n");
    assert_eq!(outcome.code, 0, "{outcome:?}");
    assert_eq!(news.next().unwrap().0, "changed");
    let rows = ada.get("standings").ok()["rows"].clone();
    assert_eq!((column(&rows, "name"), &rows[0]["person"]), (json!(["Ada", "Gran"]), &json!(ada.id)));
}
