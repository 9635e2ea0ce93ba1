//! A table as everyone at it sees it, worked out once for all of them.

use std::time::{Duration, Instant};

use noughts_club::{Phase, Table};
use noughts_core::{Fault, Seat};
use serde_json::{Value, json};

pub(crate) struct Snapshot {
    pub(crate) table: Table,
    /// The members of the JSON object, all but the time.
    members: String,
    taken: Instant,
}

impl Snapshot {
    /// Asks the rules what to draw, so it blocks. `fault` is why the computer could not move.
    pub(crate) fn of(table: Table, fault: Option<&str>) -> Result<Snapshot, Fault> {
        let (sitting, game) = (table.sitting(), table.sitting().game());
        let (series, standing, allowed) =
            (sitting.series(), sitting.standing(), sitting.variant().table_rules());
        let seats: Vec<Seat> = (0..sitting.players().len()).map(|player| series.seat(player)).collect();
        let side = |&seat: &Seat| json!({ "seat": seat, "side": game.side(seat) });
        let winners = game.status().winners().filter(|_| table.phase() == Phase::Over);
        let (headline, offers) = match table.phase() {
            Phase::Agreeing => ("The game starts when everyone has agreed.".into(), Vec::new()),
            Phase::Playing | Phase::Over => (sitting.headline(), game.offers()?),
        };
        let state = json!({
            "id": table.id(),
            "version": table.version(),
            "step": table.step(),
            "phase": table.phase(),
            "opener": table.opener(),
            "rules": {
                "name": sitting.variant().name(),
                "revision": table.revision(),
                "takebacks": allowed.takebacks,
                "hints": allowed.hints,
            },
            "players": table.occupants(),
            "sides": seats.iter().map(side).collect::<Value>(),
            "view": game.view()?,
            "headline": headline,
            "turn": table.turn(),
            "winners": winners.map(|winners| winners.iter().map(|seat| series.player(seat)).collect::<Value>()),
            "offers": offers,
            "moves": game.history().iter().map(|played| played.name.as_str()).collect::<Value>(),
            "proposal": table.proposal(),
            "clock": allowed.move_time.or(allowed.game_time).map(|_| clock(&table, &seats)),
            "series": {
                "wins": standing.wins,
                "draws": standing.draws,
                "score": sitting.score(),
                "result": sitting.series_result(),
            },
            "fault": fault,
        });
        let object = state.to_string();
        Ok(Snapshot { table, members: object[1..object.len() - 1].into(), taken: Instant::now() })
    }

    /// The same, with the time since it was taken left off the clock.
    pub(super) fn restarted(self) -> Snapshot {
        Snapshot { taken: Instant::now(), ..self }
    }

    /// How long the move in progress has taken by now.
    pub(super) fn elapsed(&self) -> Duration {
        self.table.turn().map_or(Duration::ZERO, |_| self.table.elapsed() + self.taken.elapsed())
    }

    pub(crate) fn to_json(&self) -> String {
        format!("{{{},\"elapsed_ms\":{}}}", self.members, self.elapsed().as_millis())
    }
}

fn clock(table: &Table, seats: &[Seat]) -> Value {
    let millis = |time: Duration| time.as_millis() as u64;
    let whole_game = seats.iter().map(|&seat| table.sitting().game_clock(seat).map(millis));
    json!({ "allowed_ms": table.time_allowed().map(millis), "game_ms": whole_game.collect::<Option<Vec<_>>>() })
}
