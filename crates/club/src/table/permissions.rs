//! What each person can do at a table now, so that a front end offers that and guesses nothing.

use noughts_core::matches::{ActionKind, Question};
use serde::Serialize;

use super::{Phase, Place, Table};
use crate::Caller;

/// Something that can be done at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/routes.md describes each")]
pub enum Permission {
    Sit,
    Leave,
    Seat,
    Rules,
    Accept,
    Seen,
    Move,
    Hint,
    Resign,
    Takeback,
    Draw,
    Rematch,
    Agree,
    Decline,
    Retry,
    Close,
}

/// What can be done at a table, and by whom.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Permissions {
    /// For each player, through the member who acts for them.
    pub players: Vec<Vec<Permission>>,
    /// For each player, how many moves their takeback would remove.
    pub takeback_moves: Vec<usize>,
    /// For the member who opened the table, besides anything else.
    pub opener: Vec<Permission>,
    /// For the host.
    pub host: Vec<Permission>,
    /// For any member who has no place here.
    pub others: Vec<Permission>,
}

/// The event decides these at its tables.
const NOT_IN_A_TOURNAMENT: [Permission; 5] =
    [Permission::Leave, Permission::Seat, Permission::Rules, Permission::Rematch, Permission::Close];

fn those_that_hold<const N: usize>(conditions: [(Permission, bool); N]) -> Vec<Permission> {
    conditions.into_iter().filter(|(_, holds)| *holds).map(|(permission, _)| permission).collect()
}

impl Table {
    /// What each person can do now. `is_stuck` if the computer failed to move.
    #[doc(hidden)]
    pub fn permissions(&self, is_stuck: bool) -> Permissions {
        let players = 0..self.state.chairs.len();
        let running = |may_close, may_retry| {
            those_that_hold([
                (Permission::Seat, self.phase() == Phase::Agreeing),
                (Permission::Rules, self.phase() != Phase::Playing),
                (Permission::Retry, may_retry),
                (Permission::Close, may_close),
            ])
        };
        let opener = self.opener.map(|opener| running(self.may_close(opener), false));
        let mut permissions = Permissions {
            players: players.clone().map(|player| self.permissions_of(player, is_stuck)).collect(),
            takeback_moves: players.map(|player| self.sitting.as_match().takeback_moves(player)).collect(),
            opener: opener.unwrap_or_default(),
            host: running(true, is_stuck),
            others: those_that_hold([(Permission::Sit, self.has_free_place())]),
        };
        if self.tournament().is_some() {
            for list in permissions.players.iter_mut().chain([&mut permissions.host]) {
                list.retain(|permission| !NOT_IN_A_TOURNAMENT.contains(permission));
            }
        }
        permissions
    }

    fn permissions_of(&self, player: usize, is_stuck: bool) -> Vec<Permission> {
        let chairs = &self.state.chairs;
        let Some(member) = chairs[player].by else { return Vec::new() };
        let own = self.players_of(Caller::Member(member)).unwrap_or_default();
        let is_agreeing = self.phase() == Phase::Agreeing;
        let is_seated = chairs.iter().any(|chair| chair.person() == Some(member));

        // Of the players that one member acts for, the match says which would do each thing.
        let actor = |kind| self.started_match()?.check(&own, kind).ok();
        let is_allowed = |kind| actor(kind).is_some();
        let is_theirs = |kind| actor(kind) == Some(player);
        // While a question is open, only its answers are listed.
        let asked = self.proposal().map(|proposal| proposal.kind.question());
        let may_ask = asked.is_none();
        those_that_hold([
            (Permission::Sit, !is_seated && self.has_free_place()),
            (Permission::Leave, is_agreeing),
            (Permission::Rules, self.phase() != Phase::Playing),
            (Permission::Accept, is_agreeing && !chairs[player].accepted),
            (Permission::Seen, self.has_yet_to_see(player)),
            (Permission::Move, is_theirs(ActionKind::Move)),
            (Permission::Hint, is_theirs(ActionKind::Hint)),
            (Permission::Resign, is_theirs(ActionKind::Resign)),
            (Permission::Takeback, may_ask && is_theirs(ActionKind::Propose(Question::Takeback))),
            (Permission::Draw, may_ask && is_allowed(ActionKind::Propose(Question::Draw))),
            (Permission::Rematch, may_ask && is_allowed(ActionKind::Propose(Question::Rematch))),
            (Permission::Agree, asked.is_some_and(|question| is_allowed(ActionKind::Agree(question)))),
            (Permission::Decline, is_allowed(ActionKind::Decline)),
            (Permission::Retry, is_stuck),
            (Permission::Close, self.may_close(member)),
        ])
    }

    fn has_free_place(&self) -> bool {
        self.state.chairs.iter().any(|chair| chair.place == Place::Open)
    }
}
