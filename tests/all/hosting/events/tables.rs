use serde_json::json;

use super::{Event, join_all};
use crate::hosting::harness::{FIRST_PLAYER_WINS, Server, column, stored_text, wait_until};

const DRAW: &str = "b2 a1 c1 a3 a2 c2 b1 b3 c3";

#[test]
fn a_result_at_a_table_pairs_the_next_game_and_tells_its_players() {
    let server = Server::new();
    let [ada, ben] = join_all(&server, ["Ada", "Ben"]);
    let settings = json!({ "format": "knockout", "decider": "other-rules", "decider_rules": "connect-four" });
    let event = Event::start(&server, settings, &[&ada, &ben]);
    let mut notices =
        ben.events("live").filter(|(name, _)| name == "notices").map(|(_, data)| data["notices"].clone());
    let first = event.table(1);
    assert_eq!(
        (&first.state()["phase"], &first.state()["clock_is_running"]),
        (&json!("playing"), &json!(false))
    );
    first.play(&[&ada, &ben], DRAW);

    let started = |notice: &serde_json::Value| {
        notice["table"] == 2 && notice["kind"] == "started" && notice["tournament"] == 1
    };
    assert!(notices.any(|notices| notices.as_array().unwrap().iter().any(started)));
    assert_eq!(ben.get("tournaments/1/progress").ok()["table"], 2);
    let decider = event.table(1);
    assert_eq!(column(&decider.state()["players"], "name"), json!(["Ben", "Ada"]));
    decider.play(&[&ben, &ada], "a1 b1 a2 b2 a3 b3 a4");
    let state = event.state();
    assert_eq!(
        state["pairings"][0]["games"],
        json!([{ "result": "draw", "game": 1 }, { "result": "0-1", "game": 2 }])
    );
    assert_eq!(state["winners"], json!(["Ben"]));
    assert_eq!(ada.get("tournaments/1/progress").ok()["text"], "You came second of 2.");
}

#[test]
fn nobody_leaves_or_changes_an_events_table() {
    let server = Server::new();
    let [ada, ben] = join_all(&server, ["Ada", "Ben"]);
    let event = Event::start(&server, json!({ "format": "swiss", "rounds": 2, "people": [ada.id] }), &[&ben]);
    let table = event.table(1);
    assert_eq!(table.state()["allowed"]["players"], json!([["accept"], []]));
    assert_eq!(table.state()["allowed"]["host"], json!([]));
    table.act(&ada, json!({ "action": "leave" })).refused("illegal");
    table.act(&server.host, json!({ "action": "rules", "rules": "gomoku" })).refused("illegal");
    table.act(&server.host, json!({ "action": "seat", "player": 0, "place": "open" })).refused("illegal");
    table.accept(&ada);
    ben.delete(&table.route).refused("forbidden");
    server.host.delete(&table.route).refused("illegal");
    table.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    table.propose(&ben, "rematch").refused("illegal");
    // Ada has now agreed to the event's only rules.
    assert_eq!(event.table(1).state()["phase"], "playing");
}

#[test]
fn only_the_host_runs_an_event_and_only_in_their_own_group() {
    let server = Server::new();
    let [ada, ben, cleo] = join_all(&server, ["Ada", "Ben", "Cleo"]);
    ada.post("tournaments", json!({ "name": "Mine", "format": "swiss", "rules": ["classic"] }))
        .refused("forbidden");
    let event = Event::start(&server, json!({ "format": "swiss" }), &[&ada, &ben]);
    cleo.post(&event.route, json!({ "action": "enter", "revision": "other" })).refused("stale");
    let links = server.sandbox.ok(&["group", "new", "other"]);
    let stranger = server.client(&crate::hosting::harness::after(&links, "#host=").unwrap());
    for action in [
        json!({ "action": "add", "names": ["Zed"] }),
        json!({ "action": "withdraw", "person": ben.id }),
        json!({ "action": "seed", "by": "random" }),
        json!({ "action": "pause" }),
        json!({ "action": "finish" }),
        json!({ "action": "result", "pairing": 0, "game": 1, "result": "1-0" }),
        json!({ "action": "forfeit", "pairing": 0, "absent": [1] }),
        json!({ "action": "correct", "pairing": 0, "result": "1-0" }),
        json!({ "action": "replace-projector-link" }),
    ] {
        ada.post(&event.route, action.clone()).refused("forbidden");
        stranger.post(&event.route, action).refused("not-found");
    }
    for route in ["tournaments/1", "tournaments/1/pairings.csv", "rules/tournaments%2F1%2F1"] {
        assert_eq!(ada.get(route).status, 200);
        stranger.get(route).refused("not-found");
    }
    ada.delete(&event.route).refused("forbidden");
    stranger.delete(&event.route).refused("not-found");
    event.act(json!({ "action": "correct", "pairing": 0 })).refused("malformed");
    assert_eq!(ada.get(&event.route).ok()["projector"], json!(null));
    assert_eq!(event.table(1).state()["phase"], "playing");
}

#[test]
fn the_projectors_key_shows_one_event_and_does_nothing_else() {
    let server = Server::new();
    let (ada, ben, friendly) = server.game("classic");
    let event = Event::start(&server, json!({ "format": "swiss" }), &[&ada, &ben]);
    let projector = server.client(event.state()["projector"].as_str().unwrap().split_once('#').unwrap().1);
    let shown = projector.get("projector").ok();
    assert_eq!(
        (&shown["join"]["code"], &shown["tournament"]["projector"]),
        (&json!(server.join_code()), &json!(null))
    );
    assert_eq!(projector.get(&format!("projector/{}", event.table(1).route)).ok()["phase"], "playing");
    projector.get(&format!("projector/{}", friendly.route)).refused("not-found");
    projector.get("group").refused("unknown-secret");
    projector.post(&event.route, json!({ "action": "finish" })).refused("unknown-secret");

    server.host.post("group", json!({ "joining": false })).ok();
    assert_eq!(projector.get("projector").ok()["join"], json!(null));
    projector.get("projector/qr.svg").refused("forbidden");
    event.act(json!({ "action": "replace-projector-link" })).ok();
    projector.get("projector").refused("unknown-secret");
}

#[test]
fn a_result_from_paper_closes_the_table_and_is_taken_once() {
    let server = Server::new();
    let [ada, ben] = join_all(&server, ["Ada", "Ben"]);
    let event = Event::start(&server, json!({ "format": "swiss", "games": 3 }), &[&ada, &ben]);
    let table = event.table(1);
    let seen = table.events(&ada);
    let result = json!({ "action": "result", "pairing": 0, "game": 1, "result": "0-1" });
    assert_eq!(event.act(result.clone()).ok()["pairings"][0]["starts"], 1);
    event.act(result).refused("stale");
    assert_eq!(seen.last().unwrap().0, "closed");
    event.table(1).play(&[&ben, &ada], FIRST_PLAYER_WINS);
    assert_eq!(event.state()["winners"], json!(["Ben"]));
}

#[test]
fn whoever_never_sits_down_forfeits_when_the_grace_is_over() {
    let server = Server::new();
    let [ada, ben] = join_all(&server, ["Ada", "Ben"]);
    let event =
        Event::start(&server, json!({ "format": "swiss", "grace_seconds": 1, "people": [ada.id] }), &[&ben]);
    wait_until(|| event.state()["status"] == "finished");
    let pairing = &event.state()["pairings"][0];
    assert_eq!((&pairing["result"], &pairing["forfeit"]), (&json!("0-1"), &json!(true)));
    wait_until(|| ada.get("tables/1").status == 404);
}

#[test]
fn an_absent_second_player_forfeits_before_any_move_and_so_does_one_who_stops_moving() {
    let server = Server::new();
    let [ada, ben, cleo, dev] = join_all(&server, ["Ada", "Ben", "Cleo", "Dev"]);
    let settings = json!({ "format": "swiss", "rounds": 1, "grace_seconds": 1 });
    let event = Event::start(&server, settings, &[&ada, &ben, &cleo, &dev]);
    // Nobody forfeits during a pause, however slowly this test runs.
    event.act(json!({ "action": "pause" })).ok();
    ada.post(&format!("{}/seen", event.table(1).route), json!({ "step": 1 })).ok();
    event.table(2).play(&[&dev, &ben], "a1 b2");
    event.act(json!({ "action": "resume" })).ok();
    wait_until(|| event.state()["status"] == "finished");
    assert_eq!(column(&event.state()["pairings"], "result"), json!(["1-0", "0-1"]));
}

#[test]
fn withdrawing_is_no_way_out_of_a_game_that_is_under_way() {
    let server = Server::new();
    let [ada, ben] = join_all(&server, ["Ada", "Ben"]);
    let event = Event::start(&server, json!({ "format": "swiss", "rounds": 2 }), &[&ada, &ben]);
    let withdraw = || ben.post(&event.route, json!({ "action": "withdraw", "person": ben.id }));
    event.table(1).play(&[&ada, &ben], "a1 b1");
    withdraw().refused("illegal");
    event.table(1).act(&ben, json!({ "action": "resign" })).ok();
    assert_eq!(column(&withdraw().ok()["standings"], "state"), json!(["waiting", "withdrawn"]));
}

#[test]
fn the_computer_plays_in_the_odd_seat() {
    let server = Server::new();
    let [ada, ben, cleo] = join_all(&server, ["Ada", "Ben", "Cleo"]);
    let event = Event::start(&server, json!({ "format": "swiss", "computer": "easy" }), &[&ada, &ben, &cleo]);
    let table = event.table(2);
    table.try_move(&cleo, "b2").ok();
    table.wait_for(|state| state["moves"].as_array().unwrap().len() == 2);
    table.act(&cleo, json!({ "action": "resign" })).ok();
    let pairing = &event.state()["pairings"][1];
    assert_eq!(
        (&pairing["players"], &pairing["result"]),
        (&json!(["Cleo", "Computer (easy)"]), &json!("0-1"))
    );
}

#[test]
fn erasing_a_player_forfeits_their_game_and_leaves_no_name() {
    let server = Server::new();
    let [ada, ben, cleo] = join_all(&server, ["Ada", "Benedict", "Cleo"]);
    let event = Event::start(&server, json!({ "format": "swiss" }), &[&ada, &ben, &cleo]);
    server.host.delete(&format!("people/{}", ben.id)).ok();
    let state = server.host.get("tournaments/1?all=true").ok();
    assert_eq!(
        (&state["earlier"][0]["players"], &state["earlier"][0]["result"]),
        (&json!(["Ada", "Someone"]), &json!("1-0"))
    );
    assert_eq!(column(&event.table(1).state()["players"], "name"), json!(["Ada", "Cleo"]));
    assert!(!stored_text(&server.sandbox).contains("Benedict"));
}

#[test]
fn each_turn_adds_the_increment() {
    let server = Server::new();
    server.save_preset(json!({ "name": "blitz", "table": { "game_seconds": 60, "increment_seconds": 600 } }));
    let (ada, ben, table) = server.game("blitz");
    let clocks = table.play(&[&ada, &ben], "a1 b2 c3")["clock"]["game_ms"].clone();
    let tens_of_minutes = [0, 1].map(|player| clocks[player].as_u64().unwrap() / 600_000);
    assert_eq!(tens_of_minutes, [2, 1]);
    let rules = server.sandbox.ok(&["rules", "blitz"]).replace("\n  ", " ");
    assert!(
        rules.contains("You have one minute for all your moves, and get ten minutes more after each turn.")
    );
}
