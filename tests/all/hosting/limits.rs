//! What the server refuses, and whom it does not hold up.

use std::io::{Read, Write};
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use super::harness::{FIRST_PLAYER_WINS, Server, Table, at_once, column, database};
use crate::large::at_piece_limit;
use crate::support::{Sandbox, peak_megabytes};

#[test]
fn a_request_past_the_size_limit_is_refused() {
    let server = Server::new();
    let draft = |size: usize| json!({ "toml": "#".repeat(size) });
    server.host.post("preview", draft(60_000)).ok();
    assert_eq!(
        server.host.post("preview", draft(66_000)).refused("too-large"),
        "The request is larger than the limit of 64 KiB."
    );
    server.ask_to_join(&server.join_key(), &"a".repeat(61)).refused("illegal");
}

#[test]
fn one_members_flood_is_refused_and_the_others_are_not() {
    let server = Server::new();
    let (ada, ben) = (server.join("Ada"), server.join("Ben"));
    let mut socket = server.socket();
    let request =
        format!("GET /api/tables/1 HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {}\r\n", ada.secret);
    let flood = format!("{request}\r\n").repeat(2000) + &request + "connection: close\r\n\r\n";
    let (mut writer, mut answers) = (socket.try_clone().unwrap(), String::new());
    std::thread::scope(|scope| {
        scope.spawn(|| writer.write_all(flood.as_bytes()).unwrap());
        socket.read_to_string(&mut answers).unwrap();
    });
    assert!(answers.contains("That is too many requests"));
    ben.get("group").ok();
}

#[test]
fn a_class_of_thirty_behind_one_address_is_not_throttled() {
    let server = Server::new();
    let class = at_once(30, |pupil| {
        assert_eq!(server.client("").send("GET", "/", &[], "").status, 200);
        server.ask_to_join("TYPO-TYPO", "Sam").refused("forbidden");
        server.join_with(&server.join_code(), &format!("Pupil {pupil}"))
    });
    at_once(15, |pair| {
        let players = [&class[2 * pair], &class[2 * pair + 1]];
        let table = Table::start("classic", &players);
        let _streams = players.map(|player| (table.events(player), player.events("events")));
        table.play(&players, FIRST_PLAYER_WINS);
    });
    assert_eq!(server.host.get("standings").ok()["rows"].as_array().unwrap().len(), 30);
}

#[test]
fn connections_past_the_limit_are_told_so_until_one_closes() {
    let server = Server::start(Sandbox::new(), &["--max-connections", "3"]);
    let held = [(); 3].map(|()| server.socket());
    assert!(server.host.get("group").refused("limit").contains("connections"));
    drop(held);
    assert!((0..1000).any(|_| server.host.get("group").status == 200));
}

#[test]
fn tables_are_limited_for_each_member_and_in_all() {
    let server = Server::start(Sandbox::new(), &["--max-tables", "21"]);
    let (ada, ben, plan) = (server.join("Ada"), server.join("Ben"), json!({ "rules": "classic" }));
    let tables = [(); 20].map(|()| Table::open(&ada, "classic", json!([])));
    assert_eq!(
        ada.post("tables", plan.clone()).refused("limit"),
        "You have 20 tables open. Close one first."
    );
    ben.post("tables", plan.clone()).ok();
    assert!(ben.post("tables", plan.clone()).refused("limit").contains("limit of 21 tables"));
    ada.delete(&tables[0].route).ok();
    ben.post("tables", plan).ok();
}

#[test]
fn computer_time_is_rationed_and_computers_cannot_be_left_to_play_each_other() {
    let server = Server::start(Sandbox::new(), &["--think-time", "10ms"]);
    let (ada, _, table) = server.game("classic");
    let hints = at_once(40, |_| ada.post(&format!("{}/hint", table.route), json!({})).status);
    assert!(hints.contains(&200) && hints.contains(&429), "{hints:?}");
    let players = json!([{ "computer": "hard" }, { "computer": "hard" }]);
    ada.post("tables", json!({ "rules": "vanishing", "players": players })).refused("illegal");
}

#[test]
fn a_thinking_computer_delays_no_other_table_nor_its_own() {
    let server = Server::start(Sandbox::new(), &["--think-time", "1h"]);
    let (ada, ben, people) = server.game("classic");
    let thinking = [(); 3].map(|()| Table::against_computer("ultimate", &ada, "hard"));
    for table in &thinking {
        table.try_move(&ada, "e5").ok();
    }
    assert_eq!(people.play(&[&ada, &ben], FIRST_PLAYER_WINS)["phase"], "over");
    for table in &thinking {
        assert_eq!(table.state()["turn"], 1);
        assert_eq!(table.act(&ada, json!({ "action": "resign" })).ok()["winners"], json!([1]));
    }
}

#[test]
fn a_client_that_stops_reading_delays_nobody() {
    let server = Server::new();
    server.save_preset(json!({ "name": "vast", "board": { "size": [30, 30] }, "line": { "length": 5 } }));
    let (ada, ben, table) = server.game("vast");
    let mut stalled = server.socket();
    let secret = server.join("Cy").secret;
    write!(
        stalled,
        "GET /api/{}/events HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {secret}\r\n\r\n",
        table.route
    )
    .unwrap();
    // Each state lists 900 moves, so these come to more than the sockets between can hold.
    for player in [&ada, &ben, &server.host].into_iter().cycle().take(300) {
        assert_eq!(player.post(&table.route, json!({ "action": "retry" })).status, 200);
    }
    let mut seen = table.events(&ben);
    table.try_move(&ada, "a1").ok();
    assert!(seen.any(|(_, state)| state["moves"] == json!(["a1"])));
}

#[test]
fn finished_tables_do_not_count_against_a_member_and_the_newest_are_kept() {
    let server = Server::new();
    let ada = server.join("Ada");
    let finished = [(); 23].map(|()| {
        let table = Table::against_computer("classic", &ada, "easy");
        table.act(&ada, json!({ "action": "resign" })).ok();
        table
    });
    ada.get(&finished[1].route).refused("not-found");
    assert_eq!(finished[2].propose(&ada, "rematch").ok()["phase"], "playing");
    assert_eq!(ada.get("games").ok()["games"].as_array().unwrap().len(), 23);
}

#[test]
fn on_a_full_server_a_finished_table_gives_way_once_there_has_been_time_for_a_rematch() {
    let server = Server::start(Sandbox::new(), &["--max-tables", "2"]);
    let (ada, ben, _running) = server.game("classic");
    let plan = json!({ "rules": "classic" });
    Table::start("classic", &[&ada, &ben]).play(&[&ada, &ben], FIRST_PLAYER_WINS);
    ben.post("tables", plan.clone()).refused("limit");
    // Its own opener need not wait.
    Table::start("classic", &[&ada, &ben]).play(&[&ada, &ben], FIRST_PLAYER_WINS);

    database(&server.sandbox).execute("UPDATE tables SET touched = touched - 11 * 60", []).unwrap();
    ben.post("tables", plan.clone()).ok();
    assert_eq!(column(&ada.get("group").ok()["tables"], "id"), json!([4, 1]));
    ben.post("tables", plan).refused("limit");
}

#[test]
fn a_move_that_came_in_time_stands_however_long_it_queues() {
    let server = Server::new();
    server.save_preset(json!({ "name": "quick", "table": { "move_seconds": 4 } }));
    let (ada, ben, table) = server.game("quick");
    let the_move = json!({ "action": "move", "move": "a1", "step": table.state()["step"] });
    let writer = database(&server.sandbox);
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    let played = std::thread::scope(|scope| {
        // Each of these holds up the table for two seconds, waiting for the database.
        for _ in 0..3 {
            scope.spawn(|| ben.post(&table.route, json!({ "action": "retry" })));
        }
        sleep(Duration::from_millis(500));
        let played = scope.spawn(|| ada.post(&table.route, the_move));
        sleep(Duration::from_secs(4));
        writer.execute_batch("COMMIT").unwrap();
        played.join().unwrap()
    });
    assert_eq!(played.ok()["moves"], json!(["a1"]));
}

#[test]
fn rules_with_millions_of_moves_are_kept_and_shown_but_get_no_table_and_no_search() {
    let server = Server::new();
    let draft = json!({ "toml": format!("name = 'fly'\n{}", at_piece_limit(200, 100, "fly")) });
    server.host.post("presets", draft.clone()).ok();
    let (ada, _, table) = server.game("classic");
    ada.post("preview", draft.clone()).ok();
    table.act(&ada, json!({ "action": "resign" })).ok();
    for refusal in [
        ada.post("fairness", draft),
        ada.post("tables", json!({ "rules": "fly" })),
        table.act(&ada, json!({ "action": "rules", "rules": "fly" })),
    ] {
        assert!(refusal.refused("limit").contains("up to 3990000 moves"));
    }
}

#[test]
fn a_stored_table_with_millions_of_moves_goes_on() {
    let mut server = Server::new();
    server
        .host
        .post("presets", json!({ "toml": format!("name = 'fly'\n{}", at_piece_limit(200, 100, "slide")) }))
        .ok();
    let (ada, _, table) = server.game("fly");
    server.kill();
    // The first release would open such a table.
    database(&server.sandbox)
        .execute("UPDATE tables SET record = replace(record, 'slide', 'fly')", [])
        .unwrap();
    server.start_again();
    ada.post(&format!("{}/hint", table.route), json!({})).refused("limit");
    let state = table.try_move(&ada, "gp1-gr200").ok();
    assert_eq!((state["offers"].as_array().unwrap().len(), &state["more_offers"]), (100_000, &json!(true)));
    assert!(table.events(&ada).next().unwrap().1["offers"] == state["offers"]);
}

#[cfg(target_os = "linux")]
#[test]
fn forty_large_previews_at_once_take_the_memory_of_a_few() {
    let server = Server::new();
    let members = [(); 8].map(|()| server.join("Sam"));
    let draft = json!({ "toml": "board.size = [1, 1, 200, 200]" });
    at_once(40, |index| {
        assert_eq!(members[index % members.len()].post("preview", draft.clone()).status, 200)
    });
    let peak = peak_megabytes(server.process_id()).unwrap();
    assert!(peak < 400, "{peak} MB");
}
