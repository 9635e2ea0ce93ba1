//! Crashes, a database that says no, and plugins that misbehave.

use std::time::Duration;

use serde_json::json;

use super::harness::{FIRST_PLAYER_WINS, Server, Table, at_once, column, database, wait_until};
use crate::support::{Sandbox, plugin_with};

/// A server with a preset called `unruly`, whose plugin does this on its second move.
fn with_unruly_plugin(misbehaviour: &str, flags: &[&str]) -> Server {
    let sandbox = Sandbox::new();
    let body = format!("(if (i32.eq (local.get $count) (i32.const 2)) (then {misbehaviour}))");
    sandbox.write("unruly.wasm", plugin_with("play", &body));
    sandbox.ok(&["preset", "save", "unruly", "--from", "unruly.wasm"]);
    Server::start(sandbox, flags)
}

#[test]
fn after_a_kill_every_game_resumes_with_every_acknowledged_move() {
    let mut server = Server::new();
    let (ada, ben, finished) = server.game("classic");
    finished.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    let rules = ["classic", "ultimate", "renju", "five-in-a-row"];
    let tables = rules.map(|rules| Table::start(rules, &[&ada, &ben]));
    let step = |table: &Table| {
        let state = table.state();
        table
            .try_move(
                [&ada, &ben][usize::from(state["turn"] == 1)],
                state["offers"][0]["name"].as_str().unwrap(),
            )
            .ok()
    };
    let acknowledged = at_once(tables.len(), |index| [(); 5].map(|()| step(&tables[index]))[4].clone());
    let link = server.join_key();
    server.kill();
    server.start_again();
    for (table, before) in tables.iter().zip(acknowledged) {
        let after = table.state();
        assert_eq!(
            (&after["moves"], &after["view"], &after["step"]),
            (&before["moves"], &before["view"], &before["step"])
        );
        step(table);
    }
    assert_eq!((server.join_key(), &finished.state()["winners"]), (link, &json!([0])));
    assert_eq!(ada.get("standings").ok()["rows"][0]["played"], 1);
}

#[test]
fn a_move_that_cannot_be_stored_is_refused_and_not_made() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.play(&[&ada, &ben], "a1 b1 a2 b2");
    let db = database(&server.sandbox);
    db.execute_batch(
        "CREATE TRIGGER full BEFORE INSERT ON results BEGIN SELECT raise(FAIL, 'disk full'); END",
    )
    .unwrap();
    assert!(table.try_move(&ada, "a3").refused("not-stored").starts_with("Nothing was changed"));
    assert_eq!((&table.state()["phase"], &ada.get("games").ok()["games"]), (&json!("playing"), &json!([])));
    db.execute_batch("DROP TRIGGER full").unwrap();
    assert_eq!(table.try_move(&ada, "a3").ok()["winners"], json!([0]));
}

#[test]
fn clocks_pause_while_the_server_is_down() {
    let mut server = Server::new();
    server.save_preset(json!({ "name": "timed", "table": { "move_seconds": 6 } }));
    let (_, _, table) = server.game("timed");
    let (db, sql) = (database(&server.sandbox), "SELECT state ->> '$.elapsed.secs' > 0 FROM tables");
    wait_until(|| db.query_row(sql, [], |row| row.get(0)).unwrap());
    server.kill();
    std::thread::sleep(Duration::from_secs(4));
    server.start_again();
    let state = table.state();
    assert_eq!(state["phase"], "playing");
    assert!((1900..6000).contains(&state["elapsed_ms"].as_u64().unwrap()), "{}", state["elapsed_ms"]);
}

#[test]
fn a_backup_made_while_serving_restores_games_and_secrets() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.play(&[&ada, &ben], "a1 b2");
    server.sandbox.ok(&["group", "backup", "copy.sqlite"]);
    assert_eq!(server.sandbox.run(&["group", "backup", "copy.sqlite"]).code, 2);

    let elsewhere = Sandbox::new();
    elsewhere.write("home/groups.sqlite", std::fs::read(server.sandbox.path("copy.sqlite")).unwrap());
    let restored = Server::start(elsewhere, &[]);
    assert_eq!(restored.client(&ada.secret).get(&table.route).ok()["moves"], json!(["a1", "b2"]));
}

#[test]
fn a_database_from_a_later_version_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["preset", "save", "friday"]);
    database(&sandbox).pragma_update(None, "user_version", 99).unwrap();
    let outcome = sandbox.run(&["preset", "save", "monday"]);
    assert!(
        outcome.code == 2 && outcome.err.contains("in format 99") && outcome.err.contains("upgrade"),
        "{outcome:?}"
    );
    assert_eq!(database(&sandbox).query_row("SELECT count(*) FROM revisions", [], |row| row.get(0)), Ok(1));
}

#[test]
fn a_second_server_on_the_same_data_is_refused() {
    let server = Server::new();
    let outcome = server.sandbox.run(&["serve", "--listen", "127.0.0.1:0"]);
    assert!(outcome.code == 2 && outcome.err.contains("another `noughts serve`"), "{outcome:?}");
}

#[test]
fn a_damaged_table_stops_no_other_and_the_host_can_close_it() {
    let mut server = Server::new();
    let (ada, ben, damaged) = server.game("classic");
    let sound = Table::start("classic", &[&ada, &ben]);
    server.kill();
    database(&server.sandbox).execute("UPDATE tables SET record = 'rubbish' WHERE id = 1", []).unwrap();
    server.start_again();
    sound.try_move(&ada, "a1").ok();
    server.host.delete(&damaged.route).ok();
    assert_eq!(column(&ada.get("group").ok()["tables"], "id"), json!([2]));
    assert!(server.kill().contains("table 1 cannot be resumed"));
}

#[test]
fn a_trap_in_one_game_is_no_result_and_other_games_on_that_plugin_go_on() {
    let server = with_unruly_plugin("unreachable", &[]);
    let (ada, ben, table) = server.game("unruly");
    let other = Table::start("unruly", &[&ada, &ben]);
    table.try_move(&ada, "a1").ok();
    assert!(table.try_move(&ben, "a1").refused("fault").contains("failed in `play`"));
    assert_eq!((&table.state()["moves"], &table.state()["phase"]), (&json!(["a1"]), &json!("playing")));
    other.try_move(&ada, "a1").ok();
}

#[test]
fn a_looping_plugin_gets_an_error_and_the_computer_says_why_it_is_stuck() {
    let server = with_unruly_plugin("(loop (br 0))", &[]);
    let ada = server.join("Ada");
    let table = Table::against_computer("unruly", &ada, "easy");
    table.try_move(&ada, "a1").ok();
    let state = table.wait_for(|state| !state["fault"].is_null());
    assert!(state["fault"].as_str().unwrap().contains("endless loop"), "{state}");
    assert_eq!(state["phase"], "playing");
    assert!(state["allowed"]["players"][0].as_array().unwrap().contains(&json!("retry")), "{state}");
}

#[test]
fn a_looping_plugin_delays_no_other_table() {
    // With this much fuel the loops outlast the test, so the other game can end only by overtaking them.
    let mut server = with_unruly_plugin("(loop (br 0))", &["--fuel", "1000000000000000"]);
    let (ada, ben, sound) = server.game("classic");
    let stuck = [(); 3].map(|()| Table::against_computer("unruly", &ada, "easy"));
    for table in &stuck {
        table.try_move(&ada, "a1").ok();
    }
    assert_eq!(sound.play(&[&ada, &ben], FIRST_PLAYER_WINS)["phase"], "over");
    assert!(stuck.iter().map(Table::state).all(|state| state["turn"] == 1 && state["fault"].is_null()));
    assert_eq!(server.kill(), "");
}

#[test]
fn an_open_page_hears_that_the_computer_is_stuck_and_its_clock_stands_still() {
    let server = with_unruly_plugin("unreachable", &[]);
    server.save_preset(json!({ "name": "timed", "extends": "unruly", "table": { "move_seconds": 3 } }));
    let ada = server.join("Ada");
    let table = Table::against_computer("timed", &ada, "easy");
    let moved = table.try_move(&ada, "a1").ok();
    let stuck = table.wait_for(|state| !state["fault"].is_null());
    assert!(stuck["version"].as_u64() > moved["version"].as_u64(), "a page ignores a version that it has");

    std::thread::sleep(Duration::from_millis(3200));
    assert_eq!(table.state()["elapsed_ms"], stuck["elapsed_ms"]);
    let retried = table.act(&ada, json!({ "action": "retry" })).ok();
    assert_eq!((&retried["phase"], &retried["fault"]), (&json!("playing"), &json!(null)));
    assert!(retried["version"].as_u64() > stuck["version"].as_u64());
}
