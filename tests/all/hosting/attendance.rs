//! What a table tells each person: what they may do, what concerns them, and whether their clock runs.

use std::time::Duration;

use serde_json::{Value, json};

use super::harness::{Client, Server, Table, after, column};

/// The request for a permission, if it is one that `act` takes as it is.
fn request_for(permission: &str, state: &Value, random: &mut fastrand::Rng) -> Option<Value> {
    let offers = state["offers"].as_array().unwrap();
    let asked = state["proposal"]["kind"].as_str().unwrap_or("draw");
    Some(match permission {
        "accept" => json!({ "action": "accept", "revision": state["rules"]["revision"] }),
        "move" => json!({ "action": "move", "move": random.choice(offers)?["name"] }),
        "takeback" | "draw" | "rematch" => json!({ "action": "propose", "kind": permission }),
        "agree" => json!({ "action": "agree", "kind": asked }),
        "decline" | "resign" => json!({ "action": permission }),
        _ => return None,
    })
}

#[test]
fn whatever_a_table_allows_it_accepts() {
    let server = Server::new();
    server
        .save_preset(json!({ "name": "crowd", "extends": "three-player", "turn": { "placements": [1, 2] } }));
    let (ada, ben) = (server.join("Ada"), server.join("Ben"));
    let table =
        Table::open(&ada, "crowd", json!([{ "person": ada.id }, { "person": ben.id }, { "guest": "Gran" }]));
    let mut random = fastrand::Rng::with_seed(12);
    let mut done = std::collections::BTreeSet::new();
    let mut state = table.state();
    for _ in 0..250 {
        let player = random.usize(..3);
        let allowed = state["allowed"]["players"][player].as_array().unwrap();
        let permission = random.choice(allowed).map_or("", |permission| permission.as_str().unwrap());
        let Some(mut request) = request_for(permission, &state, &mut random) else { continue };
        if permission == "resign" && random.u8(..4) > 0 {
            continue;
        }
        request["step"] = state["step"].clone();
        done.insert(permission.to_owned());
        let after = table.act([&ada, &ben, &ada][player], request).ok();
        match permission {
            "takeback" => assert_eq!(after["proposal"]["from"], player),
            "resign" => assert!(!after["winners"].as_array().unwrap().contains(&json!(player))),
            _ => {}
        }
        state = after;
    }
    let all = ["accept", "agree", "decline", "draw", "move", "rematch", "resign", "takeback"];
    assert_eq!(Vec::from_iter(done), all);
}

#[test]
fn a_table_says_who_may_do_what() {
    let server = Server::new();
    let (ada, ben) = (server.join("Ada"), server.join("Ben"));
    let table = Table::open(&ada, "connect6", json!([{ "person": ada.id }]));
    let allowed = table.state()["allowed"].clone();
    assert_eq!(allowed["players"], json!([["leave", "rules", "accept", "close"], []]));
    assert_eq!(
        (&allowed["opener"], &allowed["others"]),
        (&json!(["seat", "rules", "close"]), &json!(["sit"]))
    );

    table.act(&ben, json!({ "action": "sit", "player": 1 })).ok();
    table.accept(&ada);
    table.accept(&ben);
    let allowed = table.play(&[&ada, &ben], "j10 k10")["allowed"].clone();
    let players = json!([["resign", "takeback", "draw"], ["move", "hint", "resign", "takeback", "draw"]]);
    assert_eq!((&allowed["players"], &allowed["takeback_moves"]), (&players, &json!([2, 1])));
    assert_eq!((&allowed["opener"], &allowed["host"]), (&json!([]), &json!(["close"])));
}

/// A game of one second a move, in which Ada has asked for her clock to be held.
fn quick_game(server: &Server) -> (Client, Client, Table) {
    server.save_preset(json!({ "name": "quick", "table": { "move_seconds": 1, "game_seconds": 60 } }));
    let (ada, ben) = (server.join("Ada"), server.join("Ben"));
    let table = Table::open(&ada, "quick", json!([{ "person": ada.id }, { "person": ben.id }]));
    let revision = table.state()["rules"]["revision"].clone();
    table.act(&ada, json!({ "action": "accept", "revision": revision, "hold_clock": true })).ok();
    table.accept(&ben);
    (ada, ben, table)
}

#[test]
fn a_clock_is_held_through_a_restart_and_in_each_new_game_until_the_board_is_seen() {
    let mut server = Server::new();
    let (ada, ben, table) = quick_game(&server);
    server.kill();
    server.start_again();
    std::thread::sleep(Duration::from_millis(1300));
    let state = table.state();
    assert_eq!(
        [&state["phase"], &state["elapsed_ms"], &state["clock_is_running"]],
        [&json!("playing"), &json!(0), &json!(false)]
    );

    let seen = format!("{}/seen", table.route);
    ada.post(&seen, json!({ "step": 0 })).refused("stale");
    assert_eq!(ada.post(&seen, json!({ "step": state["step"] })).ok()["clock_is_running"], true);
    let clock = table.wait_for(|state| state["phase"] == "over")["clock"].clone();
    assert_eq!((&clock["out_of_time"], &clock["game_ms"]), (&json!(0), &json!([59_000, 60_000])));

    // Ben never asked, so his clock starts at once, as a released program expects.
    table.propose(&ada, "rematch").ok();
    let state = table.agree(&ben, "rematch").ok();
    assert_eq!((&state["turn"], &state["clock_is_running"]), (&json!(1), &json!(true)));
    assert_eq!(state["allowed"]["players"][0][0], "seen");
}

#[test]
fn whoever_is_kept_waiting_by_a_held_clock_may_close_the_table() {
    let server = Server::new();
    let (ada, ben, table) = quick_game(&server);
    ada.delete(&table.route).refused("forbidden");
    ben.delete(&table.route).ok();
}

#[test]
fn one_stream_has_the_group_a_table_and_the_callers_own_notices() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    let mut names: Vec<String> = ben.events("live?table=1&once=true").map(|(name, _)| name).collect();
    names.sort();
    assert_eq!(names, ["changed", "notices", "table"]);
    let stamp = |route| ben.events(route).find(|(name, _)| name == "changed").unwrap().1;
    let before = [stamp("live"), stamp("live?quiet=true")];
    Table::open(&ada, "classic", json!([]));
    assert_eq!([stamp("live") == before[0], stamp("live?quiet=true") == before[1]], [false, true]);
    server.join("Cy");
    assert_ne!(stamp("live?quiet=true"), before[1]);
    assert!(ben.events("live?table=99&once=true").any(|(name, _)| name == "closed"));

    let mut notices = ben
        .events("live")
        .filter(|(name, _)| name == "notices")
        .map(|(_, list)| column(&list["notices"], "kind"));
    assert_eq!(notices.next().unwrap(), json!([]));
    table.try_move(&ada, "a1").ok();
    assert_eq!(notices.next().unwrap(), json!(["turn"]));
    table.propose(&ada, "draw").ok();
    assert_eq!(notices.next().unwrap(), json!(["question"]));
    let declined = table.try_move(&ben, "b2").ok()["declined"].clone();
    assert_eq!(
        [&declined["kind"], &declined["from"], &declined["by"]],
        [&json!("draw"), &json!(0), &json!(1)]
    );
    assert_eq!(notices.next().unwrap(), json!([]));
    assert_eq!(table.try_move(&ada, "c3").ok()["declined"], Value::Null);
    assert_eq!(notices.next().unwrap(), json!(["turn"]));
    server.host.delete(&table.route).ok();
    assert_eq!(notices.next().unwrap(), json!([]));
}

#[test]
fn a_hint_starts_a_held_clock() {
    let server = Server::new();
    let (ada, _, table) = quick_game(&server);
    ada.post(&format!("{}/hint", table.route), json!({})).ok();
    assert_eq!(table.wait_for(|state| state["phase"] == "over")["clock"]["out_of_time"], 0);
}

#[test]
fn notices_can_be_had_for_others_in_the_group_and_for_nobody_else() {
    let server = Server::new();
    let (ada, ben, _) = server.game("classic");
    server.sandbox.ok(&["group", "new", "other"]);
    let link = server.sandbox.ok(&["group", "join-link", "--group", "other"]);
    let zed = server.join_with(&after(&link, "#join=").unwrap(), "Zed");
    let people_heard_of = |client: &Client| {
        let events = client.events(&format!("live?once=true&also={}", ada.id));
        events.filter(|(name, _)| name == "notices").count()
    };
    assert_eq!([people_heard_of(&ben), people_heard_of(&zed)], [2, 1]);
}
