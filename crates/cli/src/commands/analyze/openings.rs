//! The map of the opening moves.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use noughts_core::picture::{Picture, Place};
use noughts_core::{Pick, Rules};
use noughts_search::Value;
use noughts_search::analysis::{ENOUGH_GAMES, OpeningResult};

use super::Assessed;
use crate::drawing::draw;

const SHORTEST_TIME: Duration = Duration::from_millis(25);

/// For each cell that an opening move ends on, how the best such move does.
pub(super) struct Map {
    picture: Picture,
    labels: BTreeMap<Place, String>,
    /// The widest margin of any number on it.
    margin: Option<f64>,
}

impl Map {
    /// A plugin can be slow to say where its moves go, so the best come first, and the rest only within `time`.
    pub(super) fn of(Assessed { design, report, .. }: &Assessed, time: Duration) -> anyhow::Result<Map> {
        let game = &design.game;
        let started = Instant::now();
        let is_known =
            |opening: &&OpeningResult| opening.value != Value::Unknown || opening.games >= ENOUGH_GAMES;
        let mut openings = Vec::from_iter(report.openings.iter().filter(is_known));
        openings.sort_by(|one, other| other.share.middle.total_cmp(&one.share.middle));
        let mut labels = BTreeMap::new();
        for opening in openings.iter().take_while(|_| started.elapsed() < time.max(SHORTEST_TIME)) {
            let label = match opening.value {
                Value::Win => "W".into(),
                Value::Draw => "D".into(),
                Value::Loss => "L".into(),
                Value::Unknown => format!("{:.0}", (100.0 * opening.share.middle).min(99.0)),
            };
            let offer = game.rules().offer(game.position(), game.parse(&opening.name)?)?;
            for pick in offer.gestures.into_iter().next().unwrap_or_default() {
                if let Pick::Cell(cell) = pick {
                    labels.entry(cell).or_insert_with(|| label.clone());
                }
            }
        }
        let measured = openings.iter().filter(|opening| opening.value == Value::Unknown);
        let margin = measured.map(|opening| opening.share.margin()).reduce(f64::max);
        let picture = game.picture()?;
        Ok(Map { labels: picture.by_place(&labels), picture, margin })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// What its labels mean, or why there are none.
    pub(super) fn key(&self) -> String {
        if self.is_empty() {
            return format!(
                "There is no map of the opening moves: none on the board was proved, or played in {ENOUGH_GAMES} games."
            );
        }
        let mut key =
            "Opening moves. W, D and L are a proved win, draw and loss for whoever starts.".to_owned();
        if let Some(margin) = self.margin {
            key += &format!(
                " A number is their share of the points, in per cent, to within {:.0}.",
                (100.0 * margin).ceil()
            );
        }
        key + " A square with several moves shows the best, and one with too few games shows nothing."
    }

    pub(super) fn text(&self) -> String {
        draw(&self.picture, &self.labels)
    }

    pub(super) fn svg(&self) -> String {
        noughts_host::svg_of_picture(&self.picture, &self.labels)
    }
}
