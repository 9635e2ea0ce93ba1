//! Agreeing and playing.

use serde_json::{Value, json};

use super::harness::{FIRST_PLAYER_WINS, Server, Table, at_once, column};

#[test]
fn a_game_starts_only_when_everyone_has_accepted_and_any_change_asks_again() {
    let server = Server::new();
    let (ada, ben) = (server.join("Ada"), server.join("Ben"));
    let table = Table::open(&ada, "classic", json!([{ "person": ada.id }]));
    let first_revision = table.accept(&ada)["rules"]["revision"].clone();
    assert_eq!(table.act(&ben, json!({ "action": "sit", "player": 1 })).ok()["phase"], "agreeing");
    assert_eq!(
        table.try_move(&ada, "a1").refused("illegal"),
        "The game starts when everyone has agreed to the rules."
    );

    let changed = table.act(&ben, json!({ "action": "rules", "rules": "misere" })).ok();
    assert_eq!(column(&changed["players"], "accepted"), json!([false, false]));
    table.act(&ada, json!({ "action": "accept", "revision": first_revision })).refused("stale");
    assert_eq!(table.accept(&ben)["phase"], "agreeing");
    assert_eq!(table.accept(&ada)["phase"], "playing");
    table.act(&ben, json!({ "action": "rules", "rules": "classic" })).refused("illegal");
}

#[test]
fn editing_or_removing_a_preset_changes_no_table_and_no_past_game() {
    let mut server = Server::new();
    server.sandbox.ok(&["preset", "save", "friday", "--set", "line.diagonals=false"]);
    let (ada, ben, table) = server.game("friday");
    server.sandbox.ok(&["preset", "save", "friday", "--set", "line.diagonals=true"]);
    server.kill();
    server.start_again();
    assert_eq!(table.play(&[&ada, &ben], "a1 b1 b2 c1 c3")["phase"], "playing");
    assert_eq!(table.play(&[&ben, &ada], "a3 a2 b3 c2")["winners"], json!([0]));
    server.sandbox.ok(&["preset", "remove", "friday"]);
    assert_eq!(ada.get("games/1?at=5").ok()["headline"], "Ben (O) to move.");
    assert_eq!(ada.get("games/1").ok()["headline"], "Ada (X) wins.");
}

#[test]
fn a_proposal_outlasts_a_restart_and_a_new_name_and_repeated_answers_do_no_harm() {
    let mut server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.play(&[&ada, &ben], "b2 a1");
    table.act(&ben, json!({ "action": "decline" })).ok();
    table.agree(&ben, "takeback").refused("stale");
    table.propose(&ada, "takeback").ok();
    server.kill();
    server.start_again();
    ada.post(&format!("people/{}", ada.id), json!({ "name": "Adele" })).ok();
    table.wait_for(|state| state["players"][0]["name"] == "Adele");
    assert_eq!(table.agree(&ada, "takeback").ok()["proposal"]["agreed"], json!([0]));
    assert_eq!(table.agree(&ben, "takeback").ok()["moves"], json!([]));
}

#[test]
fn a_member_proposes_a_preset_and_the_host_approves_it_and_picks_it_for_tonight() {
    let server = Server::new();
    let ada = server.join("Ada");
    let draft = json!({ "ruleset": { "name": "Big", "extends": "classic", "board": { "size": [4, 4] } } });
    assert_eq!(ada.post("preview", draft.clone()).ok()["view"]["grids"][0]["width"], 4);
    assert!(ada.post("fairness", draft.clone()).ok()["games"].as_u64().unwrap() > 0);
    let id = ada.post("presets", draft).ok()["proposed"].clone();
    assert_eq!(ada.get("group").ok()["presets"], json!([]));

    server.host.post(&format!("proposals/{id}/approve"), json!({})).ok();
    server.host.post("group", json!({ "tonight": "big" })).ok();
    let group = ada.get("group").ok();
    assert_eq!((&group["tonight"], &group["proposals"]), (&json!("Big"), &json!([])));
    assert!(ada.get("rules/big/sheet").text.contains("Everything else follows the usual rules"));
}

#[test]
fn a_mistake_in_a_draft_names_its_key() {
    let server = Server::new();
    let answer = server.host.post("preview", json!({ "ruleset": { "line": { "length": 5 } } }));
    answer.refused("invalid");
    assert_eq!(answer.json()["diagnostics"][0]["key"], "line.length");
}

#[test]
fn every_bundled_variant_can_be_played_from_its_offers() {
    let server = Server::new();
    for name in column(&server.host.get("variants").ok()["variants"], "name").as_array().unwrap() {
        let name = name.as_str().unwrap();
        // One member would make more requests than a person is allowed.
        let ada = server.join(name);
        let seats = ada.get(&format!("rules/{name}")).ok()["seats"].as_u64().unwrap();
        let table = Table::open(
            &ada,
            name,
            (0..seats).map(|seat| json!({ "guest": format!("Guest {seat}") })).collect(),
        );
        let started = table.accept(&ada);
        let offer = &started["offers"][0]["name"];
        let moved = table.try_move(&ada, offer.as_str().unwrap()).ok();
        let rolls_before = started["moves"].as_array().unwrap().len();
        // The next guest is not shown a move that was made in secret.
        let shown = if started["has_secrets"] == true { &json!("?") } else { offer };
        assert_eq!(&moved["moves"][rolls_before], shown, "{name}");
        let has_chance = started["rules"]["has_chance"] == true;
        assert!(has_chance || moved["moves"] == json!([shown]), "{name}");
        ada.delete(&table.route).ok();
    }
}

#[test]
fn a_spectator_sees_each_move_and_the_table_close() {
    let server = Server::new();
    let (ada, _, table) = server.game("classic");
    let mut seen = table.events(&server.join("Cy"));
    assert_eq!(seen.next().unwrap().1["moves"], json!([]));
    table.try_move(&ada, "b2").ok();
    assert_eq!(seen.next().unwrap().1["moves"], json!(["b2"]));
    server.host.delete(&table.route).ok();
    assert_eq!(seen.map(|(name, _)| name).collect::<Vec<_>>(), ["closed"]);
    assert_eq!(ada.get("games").ok()["games"], json!([]));
}

#[test]
fn a_takeback_removes_the_slip_and_the_reply_and_restores_the_clocks() {
    let server = Server::new();
    server.save_preset(json!({ "name": "timed", "table": { "game_seconds": 600 } }));
    let (ada, ben, table) = server.game("timed");
    assert_ne!(table.play(&[&ada, &ben], "a1 b2")["clock"]["game_ms"], json!([600_000, 600_000]));
    assert_eq!(table.propose(&ada, "takeback").ok()["moves"], json!(["a1", "b2"]));
    let state = table.agree(&ben, "takeback").ok();
    assert_eq!((&state["moves"], &state["turn"]), (&json!([]), &json!(0)));
    assert_eq!(state["clock"]["game_ms"], json!([600_000, 600_000]));
}

#[test]
fn rules_without_takebacks_or_hints_refuse_both() {
    let server = Server::new();
    server.save_preset(json!({ "name": "strict", "table": { "takebacks": false, "hints": false } }));
    let (ada, ben, table) = server.game("strict");
    table.play(&[&ada, &ben], "a1 b2");
    assert_eq!(table.propose(&ada, "takeback").refused("illegal"), "These rules allow no takebacks.");
    ada.post(&format!("{}/hint", table.route), json!({})).refused("illegal");
}

#[test]
fn a_draw_needs_both_players_and_a_resignation_only_one() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.propose(&ada, "draw").ok();
    assert_eq!(table.agree(&ada, "draw").ok()["phase"], "playing");
    table.act(&ben, json!({ "action": "decline" })).ok();
    table.agree(&ben, "draw").refused("stale");
    table.propose(&ben, "draw").ok();
    assert_eq!(table.agree(&ada, "draw").ok()["winners"], json!([]));

    let table = Table::start("classic", &[&ada, &ben]);
    assert_eq!(table.act(&ben, json!({ "action": "resign" })).ok()["winners"], json!([0]));
}

#[test]
fn when_both_ask_for_a_rematch_at_once_there_is_exactly_one_new_game() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    let step = table.play(&[&ada, &ben], FIRST_PLAYER_WINS)["step"].as_u64().unwrap();
    let ask = json!({ "action": "propose", "kind": "rematch", "step": step });
    at_once(6, |index| table.act([&ada, &ben][index % 2], ask.clone()));
    let state = table.state();
    assert_eq!(
        (&state["step"], &state["phase"], &state["proposal"]),
        (&json!(step + 1), &json!("playing"), &Value::Null)
    );
    assert_eq!((&state["headline"], &state["series"]["wins"]), (&json!("Ben (O) to move."), &json!([1, 0])));
}

#[test]
fn a_rematch_follows_the_presets_choice_of_starter() {
    let server = Server::new();
    server.save_preset(json!({ "name": "champion", "series": { "first": "winner" } }));
    let (ada, ben, table) = server.game("champion");
    table.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    table.propose(&ben, "rematch").ok();
    assert_eq!(table.agree(&ada, "rematch").ok()["headline"], "Ada (X) to move.");
}

#[test]
fn a_refresh_keeps_the_seat_the_result_and_the_rematch_offer() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    table.propose(&ada, "rematch").ok();
    let (_, state) = table.events(&server.client(&ben.secret)).next().unwrap();
    assert_eq!((&state["players"][1]["by"], &state["winners"]), (&json!(ben.id), &json!([0])));
    assert_eq!(state["proposal"], json!({ "kind": "rematch", "from": 0, "agreed": [0] }));
}

#[test]
fn whoever_runs_out_of_time_loses() {
    let server = Server::new();
    server.save_preset(json!({ "name": "blitz", "table": { "move_seconds": 1 } }));
    let (ada, _, table) = server.game("blitz");
    assert_eq!(table.wait_for(|state| state["phase"] == "over")["headline"], "Ben (O) wins.");
    table.try_move(&ada, "a1").refused("illegal");
}

#[test]
fn the_computer_replies_and_grants_a_takeback() {
    let server = Server::new();
    let ada = server.join("Ada");
    let table = Table::against_computer("classic", &ada, "hard");
    table.try_move(&ada, "a1").ok();
    assert_eq!(table.wait_for(|state| state["turn"] == 0)["moves"], json!(["a1", "b2"]));
    let hint = ada.post(&format!("{}/hint", table.route), json!({})).ok();
    assert!(column(&table.state()["offers"], "name").as_array().unwrap().contains(&hint["move"]));
    assert_eq!(table.propose(&ada, "takeback").ok()["moves"], json!([]));
}

#[test]
fn a_table_has_a_picture_and_a_view_but_the_pages_stream_has_only_the_picture() {
    let server = Server::new();
    let (ada, _, table) = server.game("classic");
    let state = table.play(&[&ada], "b3");
    assert_eq!(state["view"]["cells"]["b3"]["pieces"][0]["text"], "X");
    let filled = &state["picture"]["contents"][0];
    assert_eq!(filled["places"], json!([[0, 1, 2]]));
    assert_eq!(filled["shows"]["pieces"][0]["figure"], "cross");

    let streamed = |route: &str| ada.events(route).find(|(name, _)| name == "table").unwrap().1;
    assert_eq!(streamed("tables/1/events")["view"], state["view"]);
    let on_the_page = streamed("live?table=1");
    assert_eq!(on_the_page["picture"], state["picture"]);
    assert_eq!(on_the_page.get("view"), None);
}
