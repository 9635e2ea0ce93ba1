//! During a game and after it: moves, resignation, and what needs everyone's consent.

use noughts_core::Stop;
use serde::{Deserialize, Serialize};

use super::{Phase, Proposal, ProposalKind, Table};
use crate::{Caller, Error};

/// A proposal that someone said no to, or answered with a move.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Declined {
    /// What was asked.
    pub kind: ProposalKind,
    /// The player who asked.
    pub from: usize,
    /// The player who would not.
    pub by: usize,
    /// The table's version once they had.
    pub version: u64,
}

impl Table {
    /// The last proposal that was declined, until whoever made it next acts or the game ends.
    #[doc(hidden)]
    pub fn declined(&self) -> Option<Declined> {
        self.state.declined
    }

    /// Refuses anyone but the member who acts for the player to move.
    pub fn require_turn(&self, caller: Caller) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        self.require_phase(Phase::Playing)?;
        if self.turn().is_some_and(|player| players.contains(&player)) {
            return Ok(());
        }
        Err(Error::Forbidden(format!("It is not your turn. {}", self.sitting.headline())))
    }

    pub(super) fn play_for(&mut self, caller: Caller, name: &str) -> Result<(), Error> {
        self.require_turn(caller)?;
        self.decline(caller)?;
        self.play(name)
    }

    pub(super) fn play(&mut self, name: &str) -> Result<(), Error> {
        self.sitting.play(name, self.state.elapsed)?;
        self.advance();
        Ok(())
    }

    pub(super) fn resign(&mut self, caller: Caller) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        self.require_phase(Phase::Playing)?;
        self.sitting.stop(Stop::Resigned(self.sitting.series().seat(self.resigner(&players))));
        self.advance();
        Ok(())
    }

    /// Of the players that one member acts for, it is the one to move who resigns.
    pub(super) fn resigner(&self, players: &[usize]) -> usize {
        self.turn().filter(|player| players.contains(player)).unwrap_or(players[0])
    }

    pub(super) fn propose(&mut self, caller: Caller, kind: ProposalKind) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        self.require_phase(if kind == ProposalKind::Rematch { Phase::Over } else { Phase::Playing })?;
        let is_computer = |&player: &usize| self.state.chairs[player].level().is_some();
        let computers: Vec<usize> = (0..self.state.chairs.len()).filter(is_computer).collect();
        let from = self.last_to_move(&players).unwrap_or(players[0]);
        match kind {
            ProposalKind::Draw if !computers.is_empty() => {
                return Err(Error::Refused("The computer would rather play on.".into()));
            }
            // Nobody is asked for a takeback that the rules would then refuse.
            ProposalKind::Takeback => self.sitting.clone().take_back(self.sitting.series().seat(from))?,
            _ => {}
        }
        // Two who want a draw want the same thing. Two who want a takeback do not.
        let is_asked =
            |asked: &Proposal| asked.kind == kind && (kind != ProposalKind::Takeback || asked.from == from);
        if !self.proposal().is_some_and(is_asked) {
            self.state.declined = None;
            self.state.proposal = Some(Proposal { kind, from, agreed: computers });
        }
        self.agree(caller, kind)
    }

    pub(super) fn agree(&mut self, caller: Caller, kind: ProposalKind) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        let proposal = self.state.proposal.as_mut().filter(|asked| asked.kind == kind).ok_or(Error::Stale)?;
        proposal.agreed.extend(players);
        proposal.agreed.sort_unstable();
        proposal.agreed.dedup();
        if proposal.agreed.len() < self.state.chairs.len() {
            return Ok(());
        }
        match kind {
            ProposalKind::Takeback => self.sitting.take_back(self.sitting.series().seat(proposal.from))?,
            ProposalKind::Draw => self.sitting.stop(Stop::Agreed),
            ProposalKind::Rematch => self.sitting = self.sitting.next_game()?,
        }
        self.advance();
        Ok(())
    }

    pub(super) fn decline(&mut self, caller: Caller) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        let proposal = self.state.proposal.take();
        // To withdraw one's own proposal is not to decline it.
        if let Some(Proposal { kind, from, .. }) = proposal.filter(|asked| !players.contains(&asked.from)) {
            self.state.declined = Some(Declined { kind, from, by: players[0], version: self.version() });
        }
        Ok(())
    }

    pub(super) fn forget_declined_of(&mut self, caller: Caller) {
        let players = self.players_of(caller).unwrap_or_default();
        self.state.declined.take_if(|declined| players.contains(&declined.from));
    }

    pub(super) fn last_to_move(&self, players: &[usize]) -> Option<usize> {
        let movers =
            self.sitting.game().history().iter().map(|played| self.sitting.series().player(played.seat));
        movers.rev().find(|mover| players.contains(mover))
    }
}
