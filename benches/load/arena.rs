//! An arena's players, who go wherever their notices send them, and its projector.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout_at};

use crate::client::{Connection, Device};
use crate::server::Server;
use crate::table::{BETWEEN_MOVES, Table};

pub(crate) struct Arena {
    route: String,
    host: Device,
    projector: Device,
    /// Each with the stream of their notices.
    players: Vec<(Device, Connection)>,
}

impl Arena {
    pub(crate) async fn plan(server: &Server, rules: &str, players: u32) -> Result<Arena> {
        let group = server.new_group("arena")?;
        let host = Device::with_secret(server, &group.host_secret);
        let plan = json!({ "name": "Arena", "format": "arena", "rules": [rules], "minutes": 600 });
        let event = host.post("tournaments", plan).await?;
        let (_, key) =
            event["projector"].as_str().and_then(|link| link.split_once('#')).context("no link")?;
        let route = format!("tournaments/{}", event["id"]);
        let mut arena =
            Arena { route, host, projector: Device::with_secret(server, key), players: Vec::new() };
        for _ in 0..players {
            let device = Device::join(server, &group).await?;
            device.post(&arena.route, json!({ "action": "enter", "revision": event["revision"] })).await?;
            let notices = device.follow("").await?;
            arena.players.push((device, notices));
        }
        Ok(arena)
    }

    /// Starts it while the other tables are in play, and returns the delays of each game's moves.
    pub(crate) async fn play(
        self,
        start: Instant,
        end: Instant,
        mut random: fastrand::Rng,
    ) -> Result<Vec<Vec<Duration>>> {
        let (arrivals, mut arrived) = mpsc::unbounded_channel();
        let mut background = JoinSet::new();
        for (device, notices) in self.players {
            background.spawn(follow_notices(device, notices, arrivals.clone()));
        }
        sleep_until(start).await;
        self.host.post(&self.route, json!({ "action": "start" })).await?;
        background.spawn(project(self.projector));

        let mut waiting: HashMap<i64, Device> = HashMap::new();
        let mut games = JoinSet::new();
        while let Ok(Some((table, device))) = timeout_at(end, arrived.recv()).await {
            match waiting.remove(&table) {
                Some(other) => drop(games.spawn(play_game(
                    self.route.clone(),
                    table,
                    [other, device],
                    end,
                    random.fork(),
                ))),
                None => drop(waiting.insert(table, device)),
            }
        }
        // These end only if something has gone wrong.
        if let Some(failure) = background.try_join_next() {
            failure??;
        }
        games.join_all().await.into_iter().collect()
    }
}

async fn follow_notices(
    device: Device,
    mut notices: Connection,
    arrivals: mpsc::UnboundedSender<(i64, Device)>,
) -> Result<()> {
    let mut last_table = 0;
    loop {
        let event = notices.event().await?;
        if !event.contains("\"started\"") {
            continue;
        }
        let event: Value = serde_json::from_str(event)?;
        let tables =
            event["notices"].as_array().into_iter().flatten().filter_map(|notice| notice["table"].as_i64());
        if let Some(table) = tables.max().filter(|&table| table > last_table) {
            last_table = table;
            arrivals.send((table, device.clone())).ok().context("the arena is over")?;
        }
    }
}

async fn project(projector: Device) -> Result<()> {
    let mut connection = projector.connect().await?;
    let mut timer = tokio::time::interval(Duration::from_secs(1));
    loop {
        timer.tick().await;
        connection.get::<IgnoredAny>(&projector, "projector").await?;
    }
}

async fn play_game(
    event: String,
    id: i64,
    devices: [Device; 2],
    end: Instant,
    mut random: fastrand::Rng,
) -> Result<Vec<Duration>> {
    // People take different times to look up.
    let mut due = Instant::now() + BETWEEN_MOVES.mul_f64(random.f64());
    sleep_until(due).await;
    let mut actions = devices[0].connect().await?;
    let mut table = Table::sit_down(id, devices.clone(), &mut actions).await?;
    let mut delays = Vec::new();
    while !table.is_over() && due + BETWEEN_MOVES < end {
        due += BETWEEN_MOVES;
        delays.push(table.make_move(due, &mut actions, &mut random).await?);
    }
    for device in devices.iter().filter(|_| table.is_over()) {
        actions.get::<IgnoredAny>(device, &format!("{event}/progress")).await?;
    }
    Ok(delays)
}
