//! A table as it is shown, worked out once for everyone who sees the same. Nothing else sends a live game.

use std::time::Duration;

use axum::body::Bytes;
use noughts_club::{
    Caller, Declined, Occupant, Permissions, PersonId, Phase, Proposal, Table, TableId, TableTournament,
};
use noughts_core::listing::Listing;
use noughts_core::picture::Picture;
use noughts_core::{Fault, Game, Offer, Rules, Seat};
use noughts_host::{AnyRules, Sitting};
use serde::Serialize;
use tokio::time::Instant;

/// A table whose snapshot has more bytes than this is heavy work to change.
const LARGE: usize = 128 << 10;
/// Room for a small game's JSON, so that it is not copied again and again as it grows.
const USUAL_JSON: usize = 2 << 10;

/// Who a table is sent to.
#[derive(Clone, Copy)]
pub(crate) enum Reader {
    /// It may want the `view` as well as the `picture`.
    AnyProgram,
    /// It draws only the `picture`.
    Page,
}

/// What one viewer is shown, as JSON.
#[derive(Clone)]
struct Written {
    /// A [`Shown`] without its closing brace, since the fields of a [`Moment`] follow.
    json: Bytes,
    /// The field `view` with a comma before it, or nothing if no view describes the game.
    view_json: Bytes,
}

impl Written {
    fn for_viewer(table: &Table, viewer: Option<usize>) -> Result<Written, Fault> {
        let shown = Shown::of(table, viewer)?;
        let mut json = to_json(&shown)?;
        json.pop();
        let view_json = match shown.picture.to_view() {
            Some(view) => [b",\"view\":".as_slice(), &to_json(&view)?].concat(),
            None => Vec::new(),
        };
        Ok(Written { json: json.into(), view_json: view_json.into() })
    }

    fn size(&self) -> usize {
        self.json.len() + self.view_json.len()
    }
}

pub(crate) struct Snapshot {
    pub(crate) table: Table,
    /// For spectators, and for everyone if the game has no secrets.
    public: Written,
    /// For each player, while it has.
    private: Vec<Written>,
    /// The moment at which the table's own count of the time was right.
    taken: Instant,
    phase_began: Instant,
    /// Why the computer could not move. It waits to be asked again.
    fault: Option<String>,
    allowed: Permissions,
}

impl Snapshot {
    /// Asks the rules what to draw, so it blocks.
    pub(crate) fn of(table: Table) -> Result<Snapshot, Fault> {
        let viewers = if table.has_secrets() { table.sitting().players().len() } else { 0 };
        let private = (0..viewers).map(|player| Written::for_viewer(&table, Some(player)));
        Ok(Snapshot {
            public: Written::for_viewer(&table, None)?,
            private: private.collect::<Result<_, _>>()?,
            allowed: table.permissions(false),
            table,
            taken: Instant::now(),
            phase_began: Instant::now(),
            fault: None,
        })
    }

    /// The same game at a later version of its table, with the computer stuck. The rules may be
    /// what is broken, so they are asked nothing.
    pub(super) fn stuck(&self, table: Table, fault: String) -> Snapshot {
        let allowed = table.permissions(true);
        Snapshot {
            table,
            public: self.public.clone(),
            private: self.private.clone(),
            allowed,
            phase_began: self.phase_began,
            taken: Instant::now(),
            fault: Some(fault),
        }
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.fault.is_some()
    }

    /// The same, with its clock running from `moment`.
    pub(super) fn running_from(self, moment: Instant) -> Snapshot {
        Snapshot { taken: moment, ..self }
    }

    /// The same, as what follows `before`.
    pub(super) fn following(self, before: &Snapshot) -> Snapshot {
        let is_same_phase = self.table.phase() == before.table.phase();
        if is_same_phase { Snapshot { phase_began: before.phase_began, ..self } } else { self }
    }

    /// How long the table had been in its phase at `moment`, while the server was running.
    pub(super) fn time_in_phase_at(&self, moment: Instant) -> Duration {
        moment.saturating_duration_since(self.phase_began)
    }

    /// A broken computer is not a slow one, and nor is someone who has not seen the board.
    pub(super) fn is_clock_running(&self) -> bool {
        self.table.turn().is_some() && !self.is_stuck() && !self.table.is_clock_held()
    }

    /// How long the move in progress had taken at `moment`.
    pub(super) fn elapsed_at(&self, moment: Instant) -> Duration {
        match self.table.turn() {
            None => Duration::ZERO,
            Some(_) if !self.is_clock_running() => self.table.elapsed(),
            Some(_) => self.table.elapsed() + moment.saturating_duration_since(self.taken),
        }
    }

    /// What was left for the move at `moment`, if a clock is running.
    pub(super) fn time_left_at(&self, moment: Instant) -> Option<Duration> {
        self.table.turn()?;
        self.table.sitting().as_match().time_left(self.elapsed_at(moment))
    }

    pub(super) fn is_out_of_time_at(&self, moment: Instant) -> bool {
        self.time_left_at(moment) == Some(Duration::ZERO)
    }

    /// The bytes of its JSON.
    pub(super) fn size(&self) -> usize {
        self.public.size() + self.private.iter().map(Written::size).sum::<usize>()
    }

    pub(super) fn is_large(&self) -> bool {
        self.size() > LARGE
    }

    /// The table as `caller` may see it, as JSON between two texts, in pieces to send. All who are sent
    /// the same large table share one copy of it.
    pub(crate) fn json_between(
        &self,
        before: &'static str,
        after: &str,
        reader: Reader,
        caller: Caller,
    ) -> Vec<Bytes> {
        let written = self.table.viewer(caller).map_or(&self.public, |player| &self.private[player]);
        let moment = Moment {
            step: self.table.step_for(caller),
            version: self.table.version_for(caller),
            fault: self.fault.as_deref(),
            elapsed_ms: self.elapsed_at(Instant::now()).as_millis() as u64,
            clock_is_running: self.is_clock_running(),
            allowed: &self.allowed,
        };
        let mut end = serde_json::to_vec(&moment).expect("it has only text, numbers and lists");
        // Its fields go on from those before, so a comma takes the place of its opening brace.
        end[0] = b',';
        end.extend(after.as_bytes());
        let view_json = match reader {
            Reader::AnyProgram => written.view_json.clone(),
            Reader::Page => Bytes::new(),
        };
        let pieces = [before.into(), written.json.clone(), view_json, end.into()];
        if self.is_large() { pieces.into() } else { vec![pieces.concat().into()] }
    }
}

fn to_json(value: &impl Serialize) -> Result<Vec<u8>, Fault> {
    let mut json = Vec::with_capacity(USUAL_JSON);
    serde_json::to_writer(&mut json, value).map_err(|cause| Fault::new(cause.to_string()))?;
    Ok(json)
}

/// The shape of what [`Snapshot::json_between`] writes for the page.
#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(rename = "Table")]
#[expect(dead_code, reason = "it is only described")]
pub(crate) struct TableJson {
    #[ts(flatten)]
    shown: Shown<'static>,
    #[ts(flatten)]
    moment: Moment<'static>,
}

/// The part of a table's JSON that is written each time it is sent. It asks the rules nothing.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Moment<'a> {
    step: u64,
    version: u64,
    fault: Option<&'a str>,
    elapsed_ms: u64,
    clock_is_running: bool,
    allowed: &'a Permissions,
}

/// The part that is written once for each change.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Shown<'a> {
    id: TableId,
    phase: Phase,
    opener: Option<PersonId>,
    rules: Terms<'a>,
    players: Vec<Occupant>,
    sides: Vec<Side>,
    has_secrets: bool,
    /// The player through whose eyes the game is shown.
    viewer: Option<usize>,
    discovery: Option<Discovery<'a>>,
    picture: Picture,
    headline: String,
    turn: Option<usize>,
    winners: Option<Vec<usize>>,
    offers: Vec<Offer>,
    more_offers: bool,
    moves: Vec<&'a str>,
    proposal: Option<&'a Proposal>,
    declined: Option<Declined>,
    clock: Option<Clock>,
    series: SeriesScore,
    tournament: Option<&'a TableTournament>,
}

/// What the last mover alone was told of their move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Discovery<'a> {
    player: usize,
    text: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Terms<'a> {
    name: &'a str,
    revision: &'a str,
    takebacks: bool,
    hints: bool,
    has_chance: bool,
    has_secrets: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Side {
    seat: Seat,
    side: String,
}

impl Side {
    /// Of each player in the game that is on.
    pub(crate) fn all(sitting: &Sitting) -> Vec<Side> {
        let seats = (0..sitting.players().len()).map(|player| sitting.series().seat(player));
        Side::of_seats(sitting.game(), seats)
    }

    pub(crate) fn of_seats(game: &Game<AnyRules>, seats: impl Iterator<Item = Seat>) -> Vec<Side> {
        seats.map(|seat| Side { seat, side: game.side(seat) }).collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Clock {
    allowed_ms: Option<u128>,
    game_ms: Option<Vec<u128>>,
    /// The player who lost on time.
    out_of_time: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeriesScore {
    wins: Vec<u32>,
    draws: u32,
    score: String,
    result: Option<String>,
}

impl<'a> Shown<'a> {
    fn of(table: &'a Table, viewer: Option<usize>) -> Result<Shown<'a>, Fault> {
        let sitting = table.sitting();
        let game = sitting.game();
        let series = sitting.series();
        let standing = sitting.standing();
        let allowed = sitting.variant().table_rules();
        let seats = (0..sitting.players().len()).map(|player| series.seat(player));
        let winners = game.status().winners().filter(|_| table.phase() == Phase::Over);
        let seat = viewer.map(|player| series.seat(player));
        let (headline, listing) = match table.phase() {
            Phase::Agreeing => ("The game starts when everyone has agreed.".into(), Listing::default()),
            Phase::Playing | Phase::Over => (sitting.headline(), game.listing_for(seat)?),
        };
        Ok(Shown {
            id: table.id(),
            phase: table.phase(),
            opener: table.opener(),
            rules: Terms {
                name: sitting.variant().name(),
                revision: table.revision(),
                takebacks: allowed.takebacks,
                hints: allowed.hints,
                has_chance: game.rules().has_chance(game.start()),
                has_secrets: game.rules().has_secrets(),
            },
            players: table.occupants(),
            sides: Side::all(sitting),
            has_secrets: table.has_secrets(),
            viewer,
            discovery: viewer
                .and_then(|viewer| table.discovery_for(viewer))
                .map(|(player, text)| Discovery { player, text }),
            picture: game.picture_for(seat)?,
            headline,
            turn: table.turn(),
            winners: winners.map(|winners| winners.iter().map(|seat| series.player(seat)).collect()),
            offers: listing.offers,
            more_offers: listing.is_cut_short,
            moves: game.moves_seen_by(seat),
            proposal: table.proposal(),
            declined: table.declined(),
            clock: allowed.move_time.or(allowed.game_time).map(|_| Clock {
                allowed_ms: table.time_allowed().map(|time| time.as_millis()),
                game_ms: seats
                    .map(|seat| Some(sitting.as_match().game_clock_shown(seat)?.as_millis()))
                    .collect(),
                out_of_time: sitting.as_match().out_of_time(),
            }),
            series: SeriesScore {
                wins: standing.wins,
                draws: standing.draws,
                score: sitting.score(),
                result: sitting.series_result(),
            },
            tournament: table.tournament(),
        })
    }
}
