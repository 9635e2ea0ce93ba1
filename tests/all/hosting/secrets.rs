//! Games with secrets: each caller is sent only what their seat may see.

use std::collections::HashMap;

use fastrand::Rng;
use noughts_core::{Game, Mark, Seat};
use noughts_host::AnyRules;
use serde_json::{Value, json};

use super::harness::{Answer, Client, Server, Table, after, database};
use crate::support::Sandbox;

const PAIRS_A_VIEWER: usize = 3;
const EVERYONE: [Option<Seat>; 3] = [Some(Seat::FIRST), Some(Seat::SECOND), None];

/// A group with two players, a spectator and a projector, and one event's game on.
struct Room {
    server: Server,
    players: [Client; 2],
    spectator: Client,
    projector: Client,
    table: Table,
}

impl Room {
    fn open(ruleset: &Value) -> Room {
        let server = Server::start(Sandbox::new(), &["--think-time", "5ms"]);
        server.save_preset(ruleset.clone());
        let players = [server.join("Ada"), server.join("Ben")];
        let spectator = server.join("Cleo");
        let plan = json!({ "name": "Cup", "rules": ["Ours"], "format": "knockout" });
        let planned = server.host.post("tournaments", plan).ok();
        for player in &players {
            player.post("tournaments/1", json!({ "action": "enter", "revision": planned["revision"] })).ok();
        }
        let started = server.host.post("tournaments/1", json!({ "action": "start" })).ok();
        let projector = server.client(&after(started["projector"].as_str().unwrap(), "#").unwrap());
        let table = Table::with_id(&spectator, &started["pairings"][0]["table"]);
        for player in &players {
            player.post(&format!("{}/seen", table.route), json!({ "step": 1 })).ok();
        }
        Room { server, players, spectator, projector, table }
    }

    /// Those who see the game as this viewer does.
    fn audience(&self, viewer: Option<Seat>) -> Vec<&Client> {
        match viewer {
            Some(seat) => vec![&self.players[seat.index()]],
            None => vec![&self.spectator, &self.server.host],
        }
    }

    /// Plays the game, and gives all that the viewer is sent meanwhile and can ask for afterwards.
    fn transcript(&self, game: &Game<AnyRules>, viewer: Option<Seat>) -> Vec<Value> {
        let mut sent = Vec::new();
        let mut stream = self.table.events(self.audience(viewer)[0]);
        for played in game.history() {
            let reply = try_move(&self.table, &self.players[played.seat.index()], &played.name).ok();
            sent.extend((viewer == Some(played.seat)).then_some(reply));
        }
        let route = &self.table.route;
        for client in self.audience(viewer) {
            for route in [
                route,
                "group",
                "tournaments/1",
                "tournaments/1/progress",
                "games",
                "games/1",
                "games/1/record",
            ] {
                sent.push(whole(client.get(route)));
            }
            let live = format!("live?once=true&table=1&also={},{}", self.players[0].id, self.players[1].id);
            let mut events = Vec::from_iter(client.events(&live).filter(|(name, _)| name != "changed"));
            events.sort_by_key(|(name, data)| (name.clone(), data["person"].as_i64()));
            sent.push(json!(events));
            for refused in ["zz9", "a9", "a1-a2", "bid=99", "b2=Q"] {
                let answer = try_move(&self.table, client, refused);
                assert_ne!(answer.status, 200, "{refused} was played");
                sent.push(whole(answer));
            }
            sent.push(whole(
                self.table.act(client, json!({ "action": "propose", "kind": "takeback", "step": 0 })),
            ));
            sent.push(whole(client.post("study/position", json!({ "game": 1 }))));
            // The server seeds its own hints, so the search's tests compare those.
            sent.push(client.post(&format!("{route}/hint"), json!({})).status.into());
        }
        if viewer.is_none() {
            sent.push(whole(self.projector.get("projector/tables/1")));
        }
        // A stream may skip versions, but must send none twice.
        let last = self.audience(viewer)[0].get(route).ok()["version"].as_u64().unwrap();
        let mut versions = Vec::new();
        while versions.last() != Some(&last) {
            versions.push(stream.next().unwrap().1["version"].as_u64().unwrap());
        }
        assert!(versions.is_sorted_by(|one, next| one < next), "{versions:?}");
        sent.into_iter().map(without_times_and_links).collect()
    }
}

fn try_move(table: &Table, client: &Client, name: &str) -> Answer {
    let step = client.get(&table.route).ok()["step"].clone();
    table.act(client, json!({ "action": "move", "move": name, "step": step }))
}

fn whole(answer: Answer) -> Value {
    json!([answer.status, serde_json::from_str(&answer.text).unwrap_or(Value::String(answer.text))])
}

/// These differ between any two servers.
fn without_times_and_links(value: Value) -> Value {
    const DIFFERING: [&str; 8] =
        ["elapsed_ms", "idle_seconds", "created", "saved", "started", "join", "projector", "stamp"];
    match value {
        Value::Array(items) => items.into_iter().map(without_times_and_links).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(name, _)| !DIFFERING.contains(&name.as_str()));
            kept.map(|(name, field)| (name, without_times_and_links(field))).collect()
        }
        other => other,
    }
}

/// Two different games, neither over, in which the viewer has made the same moves, seen the same marks
/// after each, and had the turn come and go alike.
fn twins(start: &Game<AnyRules>, viewer: Option<Seat>, random: &mut Rng) -> [Game<AnyRules>; 2] {
    // At some lengths nothing is secret, such as when all bids are in.
    (0..20).find_map(|_| twins_of_length(start, viewer, random.usize(2..=6), random)).unwrap()
}

fn twins_of_length(
    start: &Game<AnyRules>,
    viewer: Option<Seat>,
    length: usize,
    random: &mut Rng,
) -> Option<[Game<AnyRules>; 2]> {
    let mut by_experience = HashMap::new();
    for _ in 0..1000 {
        let mut game = start.clone();
        let mut experience = Vec::new();
        while experience.len() < length
            && let Some(chosen) = game.random_move(random)
        {
            let mover = game.chooser();
            let name = game.name(chosen).unwrap();
            let is_bid = name.starts_with("bid=");
            let own = (mover == viewer).then_some(name);
            game.play(chosen).unwrap();
            let picture = game.picture_for(viewer).unwrap();
            let is_others_bump = own.is_none() && !is_bid && game.chooser() == mover;
            if !is_others_bump {
                experience.push(format!("{own:?} {:?} {picture:?}", game.chooser()));
            }
        }
        if game.has_secrets() {
            let twin: &Game<AnyRules> = by_experience.entry(experience).or_insert_with(|| game.clone());
            if twin.history() != game.history() {
                return Some([twin.clone(), game]);
            }
        }
    }
    None
}

fn assert_twins_get_identical_replies(ruleset: &Value, viewers: &[Option<Seat>], seed: u64) -> usize {
    let random = &mut Rng::with_seed(seed);
    let text = toml::to_string(ruleset).unwrap();
    let variant = Sandbox::new().library().load_text("ours", text.as_bytes()).unwrap();
    let start = variant.game(Mark::X).unwrap();
    let mut with_unlike_lengths = 0;
    for &viewer in viewers {
        for _ in 0..PAIRS_A_VIEWER {
            let games = twins(&start, viewer, random);
            let names =
                games.each_ref().map(|game| Vec::from_iter(game.history().iter().map(|played| &played.name)));
            let [one, other] = games.each_ref().map(|game| Room::open(ruleset).transcript(game, viewer));
            assert_eq!(one.len(), other.len());
            for (one, other) in one.iter().zip(&other) {
                assert_eq!(one, other, "{viewer:?} can tell these apart: {names:?}");
            }
            with_unlike_lengths += usize::from(names[0].len() != names[1].len());
        }
    }
    with_unlike_lengths
}

#[test]
fn phantom_games_that_a_viewer_cannot_tell_apart_get_identical_replies_on_every_route() {
    let with_unlike_bumps =
        assert_twins_get_identical_replies(&json!({ "name": "Ours", "extends": "phantom" }), &EVERYONE, 1);
    assert!(with_unlike_bumps > 0);
}

#[test]
fn so_do_games_in_which_marks_fall_and_a_bump_costs_the_turn() {
    let ruleset = json!({ "name": "Ours", "extends": "phantom-abrupt", "board": { "gravity": true } });
    assert_twins_get_identical_replies(&ruleset, &EVERYONE, 2);
}

#[test]
fn so_do_games_in_which_the_first_seat_has_sealed_a_pick_or_a_bid() {
    for order in ["together", "bids"] {
        let ruleset = json!({ "name": "Ours", "turn": { "order": order } });
        assert_twins_get_identical_replies(&ruleset, &[Some(Seat::SECOND), None], 3);
    }
}

#[test]
fn a_refused_bid_says_nothing_of_the_sealed_one() {
    let server = Server::new();
    let (ada, ben) = (server.join("Ada"), server.join("Ben"));
    let seen = |bid: &str| {
        let table = Table::start("bidding", &[&ada, &ben]);
        assert_eq!(try_move(&table, &ada, bid).ok()["moves"], json!([bid]));
        let mut replies =
            [&ben, &server.host].map(|client| without_times_and_links(client.get(&table.route).ok()));
        replies.iter_mut().for_each(|reply| reply["id"] = Value::Null);
        (replies, try_move(&table, &ben, "bid=9").text)
    };
    let for_none = seen("bid=0");
    assert_eq!(for_none.0[0]["moves"], json!(["?"]));
    for bid in ["bid=1", "bid=8"] {
        assert_eq!(seen(bid), for_none);
    }
}

#[test]
fn a_sealed_bid_is_listed_once_both_are_in_and_a_hidden_mark_is_not() {
    let server = Server::new();
    server.save_preset(json!({ "name": "Both", "extends": "bidding", "hidden": { "marks": true } }));
    let (ada, ben, table) = server.game("Both");
    for (player, name) in [(&ada, "bid=3"), (&ben, "bid=1"), (&ada, "b2"), (&ada, "bid=2")] {
        try_move(&table, player, name).ok();
    }
    for client in [&ben, &server.host] {
        assert_eq!(client.get(&table.route).ok()["moves"], json!(["bid=3", "bid=1", "?", "?"]));
    }
    assert_eq!(ada.get(&table.route).ok()["moves"], json!(["bid=3", "bid=1", "b2", "bid=2"]));
}

#[test]
fn a_bump_moves_no_clock_count_or_proposal_that_others_see_and_outlives_a_restart() {
    let mut server = Server::new();
    let clock = json!({ "game_seconds": 600, "increment_seconds": 5 });
    server.save_preset(json!({ "name": "Timed", "extends": "phantom", "table": clock }));
    let (ada, ben, table) = server.game("Timed");
    try_move(&table, &ada, "b2").ok();
    table.propose(&ada, "draw").ok();
    database(&server.sandbox).execute("UPDATE tables SET touched = 5", []).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(50));
    let before = ada.get(&table.route).ok();

    let bumped = try_move(&table, &ben, "b2").ok();
    assert_eq!(bumped["moves"], json!(["?", "b2"]));
    assert_eq!(bumped["picture"]["announcements"], json!([{ "text": "O bumped into an X on b2." }]));
    let now = ada.get(&table.route).ok();
    assert!(now["elapsed_ms"].as_u64() >= before["elapsed_ms"].as_u64());
    assert_eq!(without_times_and_links(now), without_times_and_links(before.clone()));
    let touched: i64 =
        database(&server.sandbox).query_row("SELECT touched FROM tables", [], |row| row.get(0)).unwrap();
    assert_eq!(touched, 5);

    server.kill();
    server.start_again();
    for (player, shown) in [(&ada, &before), (&ben, &bumped)] {
        let resumed = player.get(&table.route).ok();
        for part in ["step", "version", "moves", "picture", "offers", "proposal"] {
            assert_eq!(resumed[part], shown[part], "{part}");
        }
    }
    // What Ada sends at the step that she knows of is not stale.
    let over = table.act(&ada, json!({ "action": "resign", "step": before["step"] })).ok();
    assert_eq!((&over["moves"], &over["has_secrets"]), (&json!(["b2", "b2"]), &json!(false)));
}

#[test]
fn the_host_has_no_way_in_until_the_game_is_over_and_then_everyone_sees_everything() {
    let server = Server::new();
    let (ada, ben, table) = server.game("phantom");
    for (player, name) in [(&ada, "a1"), (&ben, "a1"), (&ben, "b1"), (&ada, "b2"), (&ben, "c1")] {
        try_move(&table, player, name).ok();
    }
    let public = server.host.get(&table.route).ok();
    assert_eq!(public["moves"], json!(["?", "?", "?", "?"]));
    assert_eq!((&public["picture"]["contents"], &public["offers"]), (&json!([]), &json!([])));
    assert!(table.propose(&ada, "takeback").refused("illegal").contains("no takebacks"));
    for way_in in ["pass", "secret"] {
        server.host.post(&format!("people/{}/{way_in}", ada.id), json!({})).refused("forbidden");
    }
    ada.post(&format!("people/{}/pass", ada.id), json!({})).ok();

    try_move(&table, &ada, "c3").ok();
    let all = json!(["a1", "a1", "b1", "b2", "c1", "c3"]);
    for client in [&ada, &ben, &server.host] {
        assert_eq!(client.get(&table.route).ok()["moves"], all);
    }
    assert_eq!(ben.get("games/1").ok()["moves"], all);
    server.host.post(&format!("people/{}/pass", ada.id), json!({})).ok();
}

#[test]
fn one_device_is_shown_the_view_of_whoever_is_to_move_and_the_computer_keeps_its_marks_hidden() {
    let server = Server::start(Sandbox::new(), &["--think-time", "20ms"]);
    let ada = server.join("Ada");
    let shared = Table::open(&ada, "phantom", json!([{ "person": ada.id }, { "guest": "Gran" }]));
    shared.accept(&ada);
    let passed = shared.try_move(&ada, "b2").ok();
    assert_eq!((&passed["viewer"], &passed["moves"]), (&json!(1), &json!(["?"])));

    let alone = Table::against_computer("phantom", &ada, "hard");
    alone.try_move(&ada, "b2").ok();
    let answered = alone.wait_for(|state| state["turn"] == 0);
    assert_eq!(answered["moves"], json!(["b2", "?"]));
    assert_eq!(answered["offers"].as_array().unwrap().len(), 8);
}

#[test]
fn a_bump_does_not_clear_the_note_of_a_declined_draw() {
    let server = Server::new();
    let (ada, ben, table) = server.game("phantom");
    try_move(&table, &ada, "b2").ok();
    table.propose(&ben, "draw").ok();
    let before = table.act(&ada, json!({ "action": "decline" })).ok();
    try_move(&table, &ben, "b2").ok();
    assert_eq!(without_times_and_links(ada.get(&table.route).ok()), without_times_and_links(before));
}
