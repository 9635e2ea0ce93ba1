//! Exact chances, as `solve` and `analyze` give them in JSON.

use serde::Serialize;

#[derive(Serialize)]
pub(super) struct JsonChances {
    win: f64,
    draw: f64,
    loss: f64,
}

impl From<noughts_search::Chances> for JsonChances {
    fn from(chances: noughts_search::Chances) -> JsonChances {
        JsonChances { win: chances.win, draw: chances.draw, loss: chances.loss }
    }
}
