//! The server is killed again and again while games are ending and rounds are being paired.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Event, join_all};
use crate::hosting::harness::{Client, Server, database, wait_until};

/// What the players were told, and so must never be lost.
#[derive(Default)]
struct Acknowledged {
    /// The table of each game, by its pairing and its number in that.
    tables: Mutex<HashMap<(u64, u64), Value>>,
    ended: Mutex<HashSet<(u64, u64)>>,
    moves: AtomicUsize,
}

/// One move, if the server is up and it is this player's turn.
fn try_to_move(player: &Client, random: &mut fastrand::Rng, acknowledged: &Acknowledged) -> Option<()> {
    let id = player.try_ask("GET", "tournaments/1/progress", Value::Null)?["table"].clone();
    let route = format!("tables/{}", id.as_i64()?);
    let table = player.try_ask("GET", &route, Value::Null)?;
    let game = (table["tournament"]["pairing"].as_u64()?, table["tournament"]["game"].as_u64()?);
    let earlier = acknowledged.tables.lock().unwrap().insert(game, id.clone());
    assert!(earlier.is_none_or(|earlier| earlier == id), "{game:?} has had two tables");
    if table["players"][table["turn"].as_u64()? as usize]["by"] != player.id {
        return None;
    }
    let name = &random.choice(table["offers"].as_array()?)?["name"];
    let after =
        player.try_ask("POST", &route, json!({ "action": "move", "move": name, "step": table["step"] }))?;
    if after["phase"] == "over" {
        assert!(acknowledged.ended.lock().unwrap().insert(game), "{game:?} ended twice");
    }
    acknowledged.moves.fetch_add(1, SeqCst);
    Some(())
}

/// With the server dead: each open pairing has its table, each game is in its pairing, and an event
/// that has not finished has a game to go on with.
fn check_database(server: &Server) {
    let db = database(&server.sandbox);
    let count = |sql: &str| db.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    let open = count("SELECT count(*) FROM pairings WHERE state ->> 'ending' IS NULL");
    assert_eq!(open, count("SELECT count(*) FROM tables WHERE state ->> 'phase' != 'over'"));
    assert_eq!(open, count("SELECT count(pairing) FROM tournament_tables"));
    assert_eq!(open > 0, count("SELECT status = 'playing' FROM tournaments") == 1);
    assert_eq!(
        count("SELECT count(*) FROM games"),
        count("SELECT count(*) FROM pairings, json_each(state, '$.games')")
    );
}

/// Plays until the event finishes or the server has been killed `most_kills` times. Returns the
/// pairings, and how often it was killed.
fn play_through_crashes(settings: Value, most_kills: usize) -> (Vec<Value>, usize) {
    let mut server = Server::new();
    let players = join_all(&server, ["Ada", "Ben", "Cleo", "Dev", "Esme", "Finn", "Gus"]);
    let event = Event::start(&server, settings, &players.each_ref());
    let acknowledged = Acknowledged::default();
    let is_done = AtomicBool::new(false);
    let mut kills = 0;
    std::thread::scope(|scope| {
        for player in &players {
            let (acknowledged, is_done) = (&acknowledged, &is_done);
            let mut random = fastrand::Rng::with_seed(player.id as u64);
            scope.spawn(move || {
                while !is_done.load(SeqCst) {
                    try_to_move(player, &mut random, acknowledged);
                    std::thread::sleep(Duration::from_millis(5));
                }
            });
        }
        let _stop_players = SetOnDrop(&is_done);
        let mut random = fastrand::Rng::with_seed(1);
        while kills < most_kills && event.state()["status"] == "playing" {
            let target = acknowledged.moves.load(SeqCst) + 1;
            wait_until(|| acknowledged.moves.load(SeqCst) >= target || event.state()["status"] != "playing");
            std::thread::sleep(Duration::from_micros(random.u64(..5000)));
            assert_eq!(server.kill(), "");
            kills += 1;
            check_database(&server);
            server.start_again();
        }
    });

    let state = server.host.get("tournaments/1?all=true").ok();
    let pairings =
        [&state["earlier"], &state["pairings"]].map(|list| list.as_array().unwrap().clone()).concat();
    for &(id, number) in acknowledged.ended.lock().unwrap().iter() {
        let pairing = pairings.iter().find(|pairing| pairing["id"] == id).unwrap();
        assert!(pairing["games"][number as usize - 1].is_object(), "a result was lost: {pairing}");
    }
    (pairings, kills)
}

/// A failed assertion must stop the players too, or the test would hang.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

fn different_pairs(pairings: &[Value]) -> usize {
    let as_bits = |pairing: &Value| {
        pairing["people"].as_array().unwrap().iter().map(|id| 1 << id.as_u64().unwrap()).sum()
    };
    pairings.iter().map(as_bits).collect::<HashSet<u64>>().len()
}

#[test]
fn a_swiss_of_short_series_goes_on_to_its_end() {
    let (pairings, kills) = play_through_crashes(json!({ "format": "swiss", "games": 2 }), usize::MAX);
    assert_eq!((pairings.len(), different_pairs(&pairings)), (12, 12));
    assert!(kills > 5, "only {kills} kills");
}

#[test]
fn a_knockout_goes_on_to_its_end() {
    let (pairings, kills) = play_through_crashes(json!({ "format": "knockout" }), usize::MAX);
    assert_eq!((pairings.len(), different_pairs(&pairings)), (7, 7));
    assert!(kills > 2, "only {kills} kills");
}

#[test]
fn an_arena_goes_on_pairing() {
    let (pairings, _) = play_through_crashes(json!({ "format": "arena" }), 50);
    assert!(pairings.len() > 4);
}
