//! Events: at the command line, on a server, and through crashes.

mod commands;
mod crashes;
mod ratings;
mod tables;
mod uncertain;

use serde_json::{Value, json};

use super::harness::{Answer, Client, Server, Table};

/// An event on a server, as its host sees it.
struct Event {
    route: String,
    host: Client,
}

impl Event {
    /// `settings` are added to a plan for classic. Each of `players` enters.
    fn plan(server: &Server, settings: Value, players: &[&Client]) -> Event {
        let mut plan = json!({ "name": "Cup", "rules": ["classic"] });
        plan.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        let planned = server.host.post("tournaments", plan).ok();
        let event = Event { route: format!("tournaments/{}", planned["id"]), host: server.host.clone() };
        for player in players {
            player.post(&event.route, json!({ "action": "enter", "revision": planned["revision"] })).ok();
        }
        event
    }

    fn start(server: &Server, settings: Value, players: &[&Client]) -> Event {
        let event = Event::plan(server, settings, players);
        event.act(json!({ "action": "start" })).ok();
        event
    }

    fn state(&self) -> Value {
        self.host.get(&self.route).ok()
    }

    fn act(&self, action: Value) -> Answer {
        self.host.post(&self.route, action)
    }

    /// The table on a board of this round, counted from 1.
    fn table(&self, board: usize) -> Table {
        Table::with_id(&self.host, &self.state()["pairings"][board - 1]["table"])
    }
}

fn join_all<const N: usize>(server: &Server, names: [&str; N]) -> [Client; N] {
    names.map(|name| server.join(name))
}
