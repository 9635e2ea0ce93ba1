//! Games with chance: nobody can choose, foresee or repeat a roll.

use serde_json::{Value, json};

use super::harness::{Client, Server, Table};

fn mover<'a>(state: &Value, players: [&'a Client; 2]) -> &'a Client {
    players[state["turn"].as_u64().unwrap() as usize]
}

/// Ada and Ben join, and open a table whose game begins with a deal.
fn table_before_a_deal(server: &Server) -> (Client, Client, Table) {
    let (ada, ben) = (server.join("Ada"), server.join("Ben"));
    let table =
        Table::open(&ada, "gomoku-random-blocks", json!([{ "person": ada.id }, { "person": ben.id }]));
    (ada, ben, table)
}

fn first_offer(state: &Value) -> &str {
    state["offers"][0]["name"].as_str().unwrap()
}

#[test]
fn nothing_is_rolled_until_all_have_agreed_and_no_player_can_name_an_outcome() {
    let server = Server::new();
    let (ada, ben, table) = table_before_a_deal(&server);
    assert_eq!(table.accept(&ada)["moves"], json!([]));
    let dealt = table.accept(&ben);
    assert_eq!((dealt["moves"].as_array().unwrap().len(), &dealt["turn"]), (12, &json!(0)));
    table.try_move(&ada, "block=a1").refused("illegal");
    // The deal came before any move, so a takeback leaves it as it is.
    table.try_move(&ada, first_offer(&dealt)).ok();
    table.propose(&ada, "takeback").ok();
    assert_eq!(table.agree(&ben, "takeback").ok()["moves"], dealt["moves"]);
}

#[test]
fn a_roll_stands_through_a_takeback_a_retry_a_repeated_request_and_a_crash() {
    let mut server = Server::new();
    let (ada, ben, table) = server.game("dice-three");
    let start = table.state();
    let request = json!({ "action": "move", "move": first_offer(&start), "step": start["step"] });
    let rolled = ada.post(&table.route, request.clone()).ok();
    assert_eq!(rolled["moves"].as_array().unwrap().len(), 3);
    let face = rolled["moves"][2].as_str().unwrap().strip_prefix("roll=").unwrap();
    assert_eq!(rolled["picture"]["announcements"].as_array().unwrap().last().unwrap()["face"], face);

    assert!(!rolled["allowed"]["players"][0].as_array().unwrap().contains(&json!("takeback")));
    assert!(table.propose(&ada, "takeback").refused("illegal").contains("roll cannot be taken back"));
    ada.post(&table.route, request).refused("stale");
    table.try_move(&ben, "roll=1").refused("illegal");
    for client in [&ben, &server.host] {
        assert_eq!(table.act(client, json!({ "action": "retry" })).ok()["moves"], rolled["moves"]);
    }
    server.kill();
    server.start_again();
    assert_eq!(table.state()["moves"], rolled["moves"]);
}

#[test]
fn a_member_cannot_be_rid_of_a_deal_by_closing_the_table_before_the_other_has_looked() {
    let server = Server::new();
    let (ada, ben, table) = table_before_a_deal(&server);
    let revision = table.state()["rules"]["revision"].clone();
    table.act(&ada, json!({ "action": "accept", "revision": revision, "hold_clock": true })).ok();
    assert_eq!(table.accept(&ben)["clock_is_running"], false);
    ben.delete(&table.route).refused("forbidden");
    server.host.delete(&table.route).ok();
}

#[test]
fn the_servers_coin_is_fair_and_two_servers_roll_differently() {
    const GAMES: usize = 25;
    let tosses = |server: Server| {
        let (ada, ben, table) = server.game("random-turn");
        let mut tosses = Vec::new();
        for _ in 0..GAMES {
            let mut state = table.state();
            while state["phase"] == "playing" {
                let request = json!({ "action": "move", "move": first_offer(&state), "step": state["step"] });
                state = mover(&state, [&ada, &ben]).post(&table.route, request).ok();
            }
            let moves = state["moves"].as_array().unwrap();
            tosses.extend(moves.iter().step_by(2).map(|roll| roll == "roll=1"));
            table.propose(&ada, "rematch").ok();
            table.agree(&ben, "rematch").ok();
        }
        tosses
    };
    let [one, other] = [Server::new(), Server::new()].map(tosses);
    assert_ne!(one[..64], other[..64]);
    // These rolls have no seed. A fair coin is this far out less than once in a hundred million runs.
    let all = [one, other].concat();
    let heads = all.iter().filter(|&&is_heads| is_heads).count() as f64;
    assert!((2.0 * heads - all.len() as f64).abs() < 6.0 * (all.len() as f64).sqrt(), "{all:?}");
}

#[test]
fn the_analysis_board_takes_a_rolls_outcomes_and_gives_exact_shares_but_no_puzzles() {
    let server = Server::new();
    let ada = server.join("Ada");
    let before = ada.post("study/position", json!({ "rules": "random-turn" })).ok();
    assert_eq!(
        (&before["turn"], &before["chance"], &before["odds"]),
        (&Value::Null, &json!(true), &json!([1, 1]))
    );
    let moves = ["roll=1", "b2", "roll=2", "a1", "roll=1"];
    let best = &ada.post("study/values", json!({ "rules": "random-turn", "moves": moves })).ok()["moves"][0];
    assert_eq!((&best["value"], &best["is_exact"]), (&json!("unknown"), &json!(true)));
    for rules in ["random-turn", "phantom"] {
        assert!(ada.post("puzzles", json!({ "rules": rules })).refused("invalid").contains("sure win"));
    }
    let attempt =
        json!({ "rules": "classic", "set": ["chance.blocked=1"], "moves": ["block=a1", "b2"], "plies": 2 });
    assert!(ada.post("puzzles/attempt", attempt).refused("invalid").contains("sure win"));
}
