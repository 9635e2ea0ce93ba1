//! How long a large Swiss takes to pair each round.

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::client::Device;
use crate::server::Server;

/// For each round, the time from the request that pairs it to the reply, by when its tables are open.
pub(crate) async fn time_rounds(server: &Server, rules: &str, players: u32) -> Result<Vec<Duration>> {
    let host = Device::with_secret(server, &server.new_group("swiss")?.host_secret);
    let names: Vec<String> = (0..players).map(|number| format!("Player {number}")).collect();
    let plan = json!({ "name": "Swiss", "format": "swiss", "rules": [rules], "names": names });
    let mut event = host.post("tournaments", plan).await?;
    let route = format!("tournaments/{}", event["id"]);
    let mut random = fastrand::Rng::with_seed(1);
    let mut pacing = tokio::time::interval(Duration::from_millis(20));
    let mut actions = vec![json!({ "action": "start" })];
    let mut times = Vec::new();
    while event["round"] != event["rounds"] {
        let mut last_time = Duration::ZERO;
        for action in actions {
            // The host is held to a rate of requests, like anyone else.
            pacing.tick().await;
            let sent = Instant::now();
            event = host.post(&route, action).await?;
            last_time = sent.elapsed();
        }
        times.push(last_time);
        let pairings = event["pairings"].as_array().context("no pairings")?;
        let result_of = |pairing: &Value| {
            let result = random.choice(["1-0", "0-1", "draw"]);
            json!({ "action": "result", "pairing": pairing["id"], "game": 1, "result": result })
        };
        actions = pairings.iter().filter(|pairing| pairing["result"].is_null()).map(result_of).collect();
    }
    Ok(times)
}
