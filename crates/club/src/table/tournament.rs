//! What is different about an event's table: the event seats it, and it plays one game.

use noughts_host::Record;
use rusqlite::Connection;

use super::state::{Chair, State};
use super::{Action, Phase, Place, ProposalKind, Table, TableId};
use crate::store::timestamp;
use crate::{Error, Group, TableTournament, revision_of};

/// A place that an event has filled.
pub(crate) struct Reservation {
    pub(crate) place: Place,
    /// They agreed to the rules on entering.
    pub(crate) has_agreed: bool,
}

impl Group {
    /// Opens a table for the game in `unplayed`. The first place starts it.
    pub(crate) fn open_tournament_table(
        &self,
        db: &Connection,
        link: TableTournament,
        unplayed: &Record,
        reservations: Vec<Reservation>,
    ) -> Result<TableId, Error> {
        let chairs: Vec<Chair> = reservations.into_iter().map(Chair::reserved).collect();
        let mut state = State::new(chairs);
        state.revision = revision_of(&unplayed.rules);
        state.tournament = Some(link);
        if state.chairs.iter().all(|chair| chair.accepted) {
            state.phase = Phase::Playing;
            state.step = 1;
        }
        let mut record = unplayed.clone();
        record.started = timestamp();
        for (player, chair) in record.players.iter_mut().zip(&state.chairs) {
            player.level = chair.level();
        }
        self.insert_table(db, None, &record.rules.name, &state, &record.to_text())
    }
}

impl Table {
    /// The event's game that it is for, if it is for one.
    #[doc(hidden)]
    pub fn tournament(&self) -> Option<&TableTournament> {
        self.state.tournament.as_ref()
    }

    /// The players who have not sat down.
    #[doc(hidden)]
    pub fn absentees(&self) -> Vec<usize> {
        self.state.absentees()
    }

    /// Refuses whatever would change who plays what at an event's table.
    pub(super) fn require_allowed_in_tournament(&self, action: &Action) -> Result<(), Error> {
        let refusal = match action {
            _ if self.tournament().is_none() => return Ok(()),
            Action::Sit { .. } | Action::Seat { .. } => "The event decides who plays here.",
            Action::Leave => "This game is part of an event. To leave it, withdraw on the event's page.",
            Action::Rules { .. } => "This game is part of an event, whose rules cannot be changed.",
            Action::Propose { kind: ProposalKind::Rematch, .. } => "The event decides who plays next.",
            _ => return Ok(()),
        };
        Err(Error::Refused(refusal.into()))
    }

    /// Tells the table's event of a change, within the transaction that stores it. `game` is the id
    /// of the game that has just ended, if one has.
    pub(super) fn inform_tournament(
        &self,
        db: &Connection,
        before: Phase,
        game: Option<i64>,
    ) -> Result<(), Error> {
        let Some(link) = self.tournament() else { return Ok(()) };
        let tournament = self.group.tournament(link.id);
        match game {
            Some(game) => tournament.note_end(db, self, game),
            None if before == Phase::Agreeing && self.phase() == Phase::Playing => {
                tournament.note_start(db, self)
            }
            None => Ok(()),
        }
    }
}
