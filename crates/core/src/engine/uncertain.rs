//! The course of a game that has chance or secrets, and what it answers about them.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::interlude::action_for;
use super::{Action, Bans, Edit, Engine, Moment, Part, Position, Sequel, Verb};
use crate::picture::Announcement;
use crate::uncertainty::draw_weighted;
use crate::{Fault, Move, Seat, Secrecy};

/// Stands between a placement and the board. A game has at most one.
pub(crate) trait Interceptor: Part {
    fn intercept(&self, engine: &Engine, edit: &mut Edit, action: Action) -> Sequel;

    /// What those who see the placement are told of it, before it is played.
    fn announce_placement(
        &self,
        _engine: &Engine,
        _position: &Position,
        _action: Action,
    ) -> Option<Announcement> {
        None
    }
}

/// Keeps something from some of the players.
pub(crate) trait Secret: Part {
    /// Takes out of the position whatever a side, or with none a spectator, does not know.
    fn conceal(&self, engine: &Engine, position: &mut Position, viewer: Option<Seat>);

    /// Who sees a move that is about to be played.
    fn secrecy(&self, engine: &Engine, position: &Position, action: Action) -> Secrecy;

    /// Puts back at random, into what a side knows, something that it may not have seen.
    fn imagine(&self, engine: &Engine, known: &mut Position, viewer: Seat, random: &mut Rng);
}

impl Engine {
    /// As [`act_knowing`](Self::act_knowing), where the move may be an interlude's, or be intercepted.
    pub(super) fn act_uncertainly(
        &self,
        position: &mut Position,
        action: Action,
        bans: Bans,
    ) -> Result<(), Fault> {
        let mut edit = Edit::new(position, None);
        let sequel = match (self.interlude_of(action), &self.parts.interceptor) {
            (Some((interlude, choice)), _) => interlude.play(self, &mut edit, choice),
            (None, Some(interceptor)) if action.verb() == Verb::PUT => {
                interceptor.intercept(self, &mut edit, action)
            }
            (None, _) => Sequel::Make(action),
        };
        if sequel != Sequel::Again {
            edit.position.turn.interlude = None;
        }
        match sequel {
            Sequel::Again => Ok(()),
            Sequel::After(moment) => self.go_on(edit.position, moment.next(), bans),
            Sequel::Undecided => {
                self.begin_interlude(edit.position, Moment::WithinMove..=Moment::WithinMove);
                Ok(())
            }
            Sequel::Make(action) => self.make_move(edit.position, action, bans),
            Sequel::UsedUp => {
                edit.position.yet_to_open = edit.position.yet_to_open.without(edit.position.turn.side);
                self.judge_changes(edit.position, &edit.changed, true);
                self.end_move(edit.position, bans)
            }
        }
    }

    /// Goes on to the first interlude from `moment` on that takes place, or else to the move.
    #[inline]
    pub(crate) fn go_on(&self, position: &mut Position, moment: Moment, bans: Bans) -> Result<(), Fault> {
        if self.parts.interludes.is_empty() {
            return self.begin_move(position, bans);
        }
        if self.begin_interlude(position, moment..=Moment::BeforeMove) {
            return Ok(());
        }
        let before = position.turn;
        self.begin_move(position, bans)?;
        // What had no move was skipped, and what comes in its place has interludes of its own.
        if position.end.is_none() && position.turn != before {
            self.begin_interlude(position, Moment::since(before, position.turn)..=Moment::BeforeMove);
        }
        Ok(())
    }

    /// False if none of those moments has one now.
    fn begin_interlude(&self, position: &mut Position, moments: RangeInclusive<Moment>) -> bool {
        for (interlude, index) in self.parts.interludes.iter().zip(0..) {
            if moments.contains(&interlude.moment()) && interlude.begin(self, position) {
                position.turn.interlude = Some(index);
                if let Some(house) = &mut position.house {
                    house.forget_moves();
                }
                return true;
            }
        }
        false
    }

    pub(super) fn has_rolls_ahead(&self, position: &Position) -> bool {
        let comes_in_play = |index: usize| {
            let interlude = &self.parts.interludes[index];
            interlude.is_roll() && interlude.moment() > Moment::BeforeGame
        };
        self.awaits_roll(position) || (0..self.parts.interludes.len()).any(comes_in_play)
    }

    #[inline]
    pub(super) fn awaits_roll(&self, position: &Position) -> bool {
        self.interlude(position).is_some_and(|interlude| interlude.is_roll())
    }

    /// Whether the last turn is over, and a roll says who has the next.
    pub(crate) fn awaits_roll_for_turn(&self, position: &Position) -> bool {
        let interlude = self.interlude(position);
        interlude.is_some_and(|interlude| interlude.is_roll() && interlude.moment() == Moment::BeforeTurn)
    }

    /// The weight of each outcome of the roll that is next.
    pub(super) fn weights(&self, position: &Position) -> Vec<u32> {
        let Some(interlude) = self.interlude(position).filter(|interlude| interlude.is_roll()) else {
            return Vec::new();
        };
        interlude.choices(self, position).into_iter().map(|choice| interlude.weight(choice)).collect()
    }

    /// One of the choices in the interlude that is on, drawn by its weight.
    pub(super) fn draw_choice(&self, position: &Position, random: &mut Rng) -> Option<Move> {
        let interlude = self.interlude(position)?;
        let choice = interlude.guess(self, position, random).or_else(|| {
            let choices = interlude.choices(self, position);
            let weights = choices.iter().map(|&choice| interlude.weight(choice));
            Some(choices[draw_weighted(weights, random)?])
        })?;
        Some(action_for(position, choice).into())
    }

    pub(super) fn concealed(&self, position: &Position, viewer: Option<Seat>) -> Position {
        let side = viewer.map(|seat| position.exchange(seat));
        let mut known = position.clone();
        for secret in &self.parts.secrets {
            secret.conceal(self, &mut known, side);
        }
        known
    }

    /// Moves are listed, read and refused in this position alone, so none of that can give a secret away.
    #[inline]
    pub(super) fn as_mover_sees<'a>(&self, position: &'a Position) -> Cow<'a, Position> {
        if self.parts.secrets.is_empty() {
            return Cow::Borrowed(position);
        }
        Cow::Owned(self.concealed(position, Some(position.exchange(position.turn.side))))
    }

    pub(super) fn secrecy_of(&self, position: &Position, action: Action) -> Secrecy {
        let mut secrecies = self.parts.secrets.iter().map(|secret| secret.secrecy(self, position, action));
        secrecies.find(|&secrecy| secrecy != Secrecy::Open).unwrap_or(Secrecy::Open)
    }

    /// A position that the seat to move could take for the true one, given only what it knows.
    pub(super) fn imagined(&self, known: &Position, random: &mut Rng) -> Position {
        let mut imagined = known.clone();
        for secret in &self.parts.secrets {
            secret.imagine(self, &mut imagined, known.turn.side, random);
        }
        imagined
    }

    pub(super) fn announcement(&self, position: &Position, action: Action) -> Option<Announcement> {
        let announcement = match (self.interlude_of(action), &self.parts.interceptor) {
            (Some((interlude, choice)), _) => interlude.announce(self, position, choice),
            (None, Some(interceptor)) if action.verb() == Verb::PUT => {
                interceptor.announce_placement(self, position, action)
            }
            (None, _) => None,
        }?;
        Some(Announcement { text: self.topology().layout().in_own_words(announcement.text), ..announcement })
    }

    /// Makes the first side that has a move the one to move. False, with nothing changed, if none has.
    pub(super) fn turn_to_first_with_a_move(&self, position: &mut Position) -> bool {
        let next = position.turn.side;
        for side in Seat::all(self.pieces.sides) {
            position.turn.side = side;
            if self.has_ruleset_move(position) {
                return true;
            }
        }
        position.turn.side = next;
        false
    }
}
