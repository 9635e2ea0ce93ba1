//! The model of a game that has not been learned, which is also where learning starts.

use std::sync::LazyLock;

use super::{DANGERS, LANE_SCALE, LANES, Model, POOLING, TABLES};
use crate::threats::outlook::{OUTLOOKS, Outlook, Threat};

/// What a cell is worth to a player: so much for the shape in each direction, and more for a threat.
const SHAPE_VALUES: [f32; 14] =
    [0.0, 0.0, 1.0, 3.0, 10.0, 12.0, 14.0, 16.0, 60.0, 68.0, 64.0, 300.0, 300.0, 300.0];
const THREAT_VALUES: [f32; 10] = [0.0, 12.0, 0.0, 40.0, 220.0, 0.0, 60.0, 300.0, 300.0, 300.0];
/// The mover's chances count for more, because they come first.
const INITIATIVE: f32 = 1.25;
/// The lead at which a player's odds of winning are e to 1.
const TELLING_LEAD: f32 = 400.0;
/// A cell's appeal is the root of its worth to each player, times these.
const APPEALS: [f32; 2] = [0.45, 0.35];

impl Model {
    pub(crate) fn handmade() -> &'static Model {
        static MODEL: LazyLock<Model> =
            LazyLock::new(|| Model::new(&tables()).expect("the tables have the right sizes"));
        &MODEL
    }
}

/// The first two lanes add up each player's worth. The first two hidden numbers are the mover's lead,
/// and how far they are behind.
pub(super) fn tables() -> [Vec<f32>; TABLES.len()] {
    let mut tables = TABLES.map(|(rows, width)| vec![0.0; rows * width]);
    let [lanes, appeals, _, hidden, output, _] = &mut tables;
    for (number, shapes) in Outlook::all_shapes().enumerate() {
        let threat = Threat::of(shapes);
        let worth = THREAT_VALUES[threat as usize]
            + shapes.iter().map(|&shape| SHAPE_VALUES[shape as usize]).sum::<f32>();
        for player in 0..2 {
            let row = player * OUTLOOKS + number;
            // A four with nothing behind it only uses up a threat.
            let urge = if player == 0 && threat == Threat::Four { worth / 4.0 } else { worth };
            lanes[row * LANES + player] = worth / LANE_SCALE;
            appeals[row * DANGERS..][..DANGERS].fill(APPEALS[player] * urge.sqrt());
        }
    }
    let unit = LANE_SCALE / POOLING / TELLING_LEAD;
    for (place, sign) in [1.0, -1.0].into_iter().enumerate() {
        hidden[place] = sign * unit * INITIATIVE;
        hidden[LANES + place] = -sign * unit;
        output[place] = sign;
    }
    tables
}
