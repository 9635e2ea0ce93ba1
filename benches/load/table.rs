//! Two players at a table, making a random move each second.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use crate::client::{Connection, Device};
use crate::server::{Group, Server};

pub(crate) const BETWEEN_MOVES: Duration = Duration::from_secs(1);

/// The little of a table's JSON that is needed here.
#[derive(Default, Deserialize)]
struct State {
    step: u64,
    /// `None` once the game is over.
    turn: Option<usize>,
    offers: Vec<Offer>,
    players: Vec<Player>,
}

#[derive(Deserialize)]
struct Offer {
    name: String,
}

#[derive(Deserialize)]
struct Player {
    by: i64,
}

/// Each player has a stream. They share a connection for their actions, as they would behind a
/// proxy, which keeps 5,000 tables within a common limit of 20,000 open files.
pub(crate) struct Table {
    route: String,
    state: State,
    devices: [Device; 2],
    streams: [Connection; 2],
}

impl Table {
    /// Two new members open a table, and agree to its rules.
    pub(crate) async fn open(server: &Server, group: &Group, rules: &str) -> Result<Table> {
        let devices = [Device::join(server, group).await?, Device::join(server, group).await?];
        let players = devices.each_ref().map(|device| json!({ "person": device.person }));
        let opened = devices[0].post("tables", json!({ "rules": rules, "players": players })).await?;
        let mut table = Table::follow(opened["id"].as_i64().context("no id")?, devices).await?;
        for device in &table.devices {
            let accept = json!({ "action": "accept", "revision": opened["rules"]["revision"] });
            table.state = device.connect().await?.post(device, &table.route, accept).await?;
        }
        Ok(table)
    }

    /// Two players come to a table that an event has opened.
    pub(crate) async fn sit_down(id: i64, devices: [Device; 2], actions: &mut Connection) -> Result<Table> {
        let mut table = Table::follow(id, devices).await?;
        for device in &table.devices {
            table.state =
                actions.post(device, &format!("{}/seen", table.route), json!({ "step": 1 })).await?;
        }
        if table.state.players[0].by != table.devices[0].person {
            table.devices.reverse();
            table.streams.reverse();
        }
        Ok(table)
    }

    async fn follow(id: i64, devices: [Device; 2]) -> Result<Table> {
        let query = format!("table={id}");
        let streams = [devices[0].follow(&query).await?, devices[1].follow(&query).await?];
        Ok(Table { route: format!("tables/{id}"), state: State::default(), devices, streams })
    }

    pub(crate) fn is_over(&self) -> bool {
        self.state.turn.is_none()
    }

    async fn start_again_if_over(&mut self, actions: &mut Connection) -> Result<()> {
        if self.is_over() {
            let rematch = json!({ "action": "propose", "kind": "rematch", "step": self.state.step });
            for device in &self.devices {
                self.state = actions.post(device, &self.route, rematch.clone()).await?;
            }
        }
        Ok(())
    }

    /// Plays game after game from `first_move` on, and returns the delay of each move in `timed`.
    pub(crate) async fn play(
        mut self,
        first_move: Instant,
        timed: Range<Instant>,
        mut random: fastrand::Rng,
    ) -> Result<Vec<Duration>> {
        sleep_until(first_move).await;
        let mut actions = self.devices[0].connect().await?;
        let mut delays = Vec::new();
        for due in (0..).map(|number| first_move + BETWEEN_MOVES * number).take_while(|due| *due < timed.end)
        {
            let delay = self.make_move(due, &mut actions, &mut random).await?;
            delays.extend(timed.contains(&due).then_some(delay));
            self.start_again_if_over(&mut actions).await?;
        }
        // Hanging up is work for the server too, and must not fall on the last moves of other tables.
        sleep_until(timed.end + BETWEEN_MOVES).await;
        Ok(delays)
    }

    /// Returns how long the move took to reach the opponent. That is timed from when it was due, so
    /// a server that falls behind is charged for the backlog.
    pub(crate) async fn make_move(
        &mut self,
        due: Instant,
        actions: &mut Connection,
        random: &mut fastrand::Rng,
    ) -> Result<Duration> {
        let mover = self.state.turn.context("the game is over")?;
        if self.state.offers.is_empty() {
            // With secrets, the last reply was for other eyes.
            self.state = actions.get(&self.devices[mover], &self.route).await?;
        }
        let step = self.state.step;
        let offer = random.choice(&self.state.offers).context("no move")?;
        let action = json!({ "action": "move", "move": offer.name, "step": step });
        sleep_until(due).await;
        let seen = async {
            see(&mut self.streams[1 - mover], step + 1).await?;
            Ok(due.elapsed())
        };
        let (state, delay) = tokio::try_join!(actions.post(&self.devices[mover], &self.route, action), seen)?;
        self.state = state;
        see(&mut self.streams[mover], step + 1).await?;
        Ok(delay)
    }
}

/// Reads events until the table has reached this step. A roll can take it further at once.
async fn see(stream: &mut Connection, step: u64) -> Result<()> {
    while step_of(stream.event().await?).is_none_or(|seen| seen < step) {}
    Ok(())
}

/// `None` if the event is not a table. Parsing all of it would take processor time from the server.
fn step_of(event: &str) -> Option<u64> {
    let (_, rest) = event.rsplit_once("\"step\":")?;
    let (number, _) = rest.split_once([',', '}'])?;
    number.parse().ok()
}
