//! A table as everyone at it sees it, worked out once for all of them.

use std::time::{Duration, Instant};

use noughts_club::{Occupant, PersonId, Phase, Proposal, Table, TableId};
use noughts_core::{Fault, Offer, Seat, View};
use serde::Serialize;

pub(crate) struct Snapshot {
    pub(crate) table: Table,
    /// A [`Shown`], which has everything but the time.
    json: String,
    taken: Instant,
}

impl Snapshot {
    /// Asks the rules what to draw, so it blocks. `fault` is why the computer could not move.
    pub(crate) fn of(table: Table, fault: Option<&str>) -> Result<Snapshot, Fault> {
        let json = serde_json::to_string(&Shown::of(&table, fault)?);
        Ok(Snapshot {
            json: json.map_err(|cause| Fault::new(cause.to_string()))?,
            table,
            taken: Instant::now(),
        })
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
        let unclosed = &self.json[..self.json.len() - 1];
        format!("{unclosed},\"elapsed_ms\":{}}}", self.elapsed().as_millis())
    }
}

/// `Table` in `docs/routes.md`.
#[derive(Serialize)]
struct Shown<'a> {
    id: TableId,
    version: u64,
    step: u64,
    phase: Phase,
    opener: Option<PersonId>,
    rules: Terms<'a>,
    players: Vec<Occupant>,
    sides: Vec<Side>,
    view: View,
    headline: String,
    turn: Option<usize>,
    winners: Option<Vec<usize>>,
    offers: Vec<Offer>,
    moves: Vec<&'a str>,
    proposal: Option<&'a Proposal>,
    clock: Option<Clock>,
    series: SeriesScore,
    fault: Option<&'a str>,
}

#[derive(Serialize)]
struct Terms<'a> {
    name: &'a str,
    revision: &'a str,
    takebacks: bool,
    hints: bool,
}

#[derive(Serialize)]
struct Side {
    seat: Seat,
    side: String,
}

#[derive(Serialize)]
struct Clock {
    allowed_ms: Option<u128>,
    game_ms: Option<Vec<u128>>,
}

#[derive(Serialize)]
struct SeriesScore {
    wins: Vec<u32>,
    draws: u32,
    score: String,
    result: Option<String>,
}

impl<'a> Shown<'a> {
    fn of(table: &'a Table, fault: Option<&'a str>) -> Result<Shown<'a>, Fault> {
        let (sitting, game) = (table.sitting(), table.sitting().game());
        let (series, standing, allowed) =
            (sitting.series(), sitting.standing(), sitting.variant().table_rules());
        let seats = (0..sitting.players().len()).map(|player| series.seat(player));
        let winners = game.status().winners().filter(|_| table.phase() == Phase::Over);
        let (headline, offers) = match table.phase() {
            Phase::Agreeing => ("The game starts when everyone has agreed.".into(), Vec::new()),
            Phase::Playing | Phase::Over => (sitting.headline(), game.offers()?),
        };
        Ok(Shown {
            id: table.id(),
            version: table.version(),
            step: table.step(),
            phase: table.phase(),
            opener: table.opener(),
            rules: Terms {
                name: sitting.variant().name(),
                revision: table.revision(),
                takebacks: allowed.takebacks,
                hints: allowed.hints,
            },
            players: table.occupants(),
            sides: seats.clone().map(|seat| Side { seat, side: game.side(seat) }).collect(),
            view: game.view()?,
            headline,
            turn: table.turn(),
            winners: winners.map(|winners| winners.iter().map(|seat| series.player(seat)).collect()),
            offers,
            moves: game.history().iter().map(|played| played.name.as_str()).collect(),
            proposal: table.proposal(),
            clock: allowed.move_time.or(allowed.game_time).map(|_| Clock {
                allowed_ms: table.time_allowed().map(|time| time.as_millis()),
                game_ms: seats.map(|seat| Some(sitting.game_clock(seat)?.as_millis())).collect(),
            }),
            series: SeriesScore {
                wins: standing.wins,
                draws: standing.draws,
                score: sitting.score(),
                result: sitting.series_result(),
            },
            fault,
        })
    }
}
