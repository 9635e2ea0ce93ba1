//! Plays random games natively, to compare with `noughts bench ultimate`, which plays them in wasm.
//!
//! `cargo run --release --example native_playouts [SECONDS]`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use noughts_sdk::{Table, play_out};

// The plugin is only a `cdylib`, since adding an `rlib` would turn link-time optimisation off.
#[path = "../src/lib.rs"]
mod ultimate;

const BATCH: u32 = 1000;
const LONGEST_GAME: u32 = 81;

fn main() -> Result<(), Box<dyn Error>> {
    let seconds = std::env::args().nth(1).map_or(Ok(1.0), |text| text.parse::<f64>());
    let seconds = seconds.map_err(|_| "give a number of seconds, such as 0.5")?;
    let table = Table::<ultimate::Ultimate>::after("");
    let started = Instant::now();
    let mut playouts = 0;
    while started.elapsed().as_secs_f64() < seconds {
        black_box(play_out(&table.game, &table.state, BATCH, LONGEST_GAME, playouts));
        playouts += u64::from(BATCH);
    }
    println!(r#"{{"playouts":{playouts},"seconds":{}}}"#, started.elapsed().as_secs_f64());
    Ok(())
}
