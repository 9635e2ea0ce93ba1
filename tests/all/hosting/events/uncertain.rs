//! Events, and the presets that they are played by, with dice and secrets.

use serde_json::{Value, json};

use super::{Event, join_all};
use crate::hosting::harness::{Client, Server, Table};

const GAMES: [&str; 7] = [
    "bidding",
    "dice-three",
    "gomoku-random-blocks",
    "phantom",
    "phantom-abrupt",
    "phantom-connect-four",
    "random-turn",
];

/// Each player takes the first move that they themselves are offered, until the game is over.
fn play_out(table: &Table, players: [&Client; 2]) -> Value {
    // Nobody has to ask for the first roll.
    let mut state = table.wait_for(|state| !state["turn"].is_null());
    while let Some(turn) = state["turn"].as_u64() {
        let person = &state["players"][turn as usize]["by"];
        let mover = players.into_iter().find(|player| *person == player.id).unwrap();
        let own = mover.get(&table.route).ok();
        let request = json!({ "action": "move", "move": own["offers"][0]["name"], "step": own["step"] });
        state = mover.post(&table.route, request).ok();
    }
    state
}

#[test]
fn a_preset_of_each_bundled_game_is_played_in_an_event_and_replays_in_full() {
    let server = Server::new();
    let [ada, ben] = join_all(&server, ["Ada", "Ben"]);
    for game in GAMES {
        let preset = format!("our {game}");
        server.save_preset(json!({ "name": preset, "extends": game, "table": { "hints": false } }));
        let settings = json!({ "name": game, "rules": [preset], "format": "round-robin" });
        let event = Event::start(&server, settings, &[&ada, &ben]);
        let end = play_out(&event.table(1), [&ada, &ben]);
        assert_eq!(end["phase"], "over", "{game}");
        assert!(!end["moves"].as_array().unwrap().contains(&json!("?")), "{game}: {}", end["moves"]);

        let finished = event.state();
        assert_eq!(finished["status"], "finished", "{game}");
        let id = &finished["pairings"][0]["games"][0]["game"];
        let replay = ben.get(&format!("games/{id}")).ok();
        assert_eq!(replay["moves"], end["moves"], "{game}");
    }
}
