//! A game with chance or secrets: its rolls, and what each viewer knows of it.
//!
//! A viewer is a seat, or `None` for a spectator. Once the game is over, everyone knows everything.

use super::Game;
use crate::listing::Listing;
use crate::picture::{Announcement, Picture};
use crate::uncertainty::{Secrecy, Sight, UNSEEN_MOVE};
use crate::{Fault, Move, Rules, Seat, Tally, fingerprint};

/// A picture tells of no more than so many things that have happened.
const MOST_ANNOUNCEMENTS: usize = 4;

/// What is known of a move besides its name.
#[derive(Clone)]
pub(super) struct Note {
    pub(super) is_roll: bool,
    is_roll_for_turn: bool,
    pub(super) secrecy: Secrecy,
    announcement: Option<Announcement>,
}

impl Note {
    pub(super) fn of<R: Rules>(rules: &R, before: &R::Position, made: Move) -> Result<Note, Fault> {
        Ok(Note {
            is_roll: rules.is_roll_next(before),
            is_roll_for_turn: rules
                .as_engine(before)
                .is_some_and(|(engine, before)| engine.awaits_roll_for_turn(before)),
            secrecy: rules.secrecy(before, made)?,
            announcement: rules.announce(before, made)?,
        })
    }

    /// Whether it counts towards the move limit, which must mean the same to everyone.
    pub(super) fn is_counted(&self) -> bool {
        !self.is_roll && self.secrecy != Secrecy::Unnoticed
    }
}

/// What a viewer learned from one move that they noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The move, if they saw it when it was made.
    pub made: Option<Move>,
    /// The [`fingerprint`] of the position after it, as they knew it.
    pub known: u128,
}

impl<R: Rules> Game<R> {
    /// Whether chance makes the next move. [`random_move`](Self::random_move) then draws it fairly.
    #[doc(hidden)]
    pub fn is_roll_next(&self) -> bool {
        self.rules.is_roll_next(&self.position) && self.status().turn().is_some()
    }

    /// When a roll is next, the weight of each outcome in a listing of them.
    #[doc(hidden)]
    pub fn odds_of(&self, listing: &Listing) -> Vec<u32> {
        self.rules.odds(&self.position).into_iter().take(listing.offers.len()).collect()
    }

    /// The seat that chooses the next move. There is none when a roll is next, or the game is over.
    #[doc(hidden)]
    pub fn chooser(&self) -> Option<Seat> {
        self.status().turn().filter(|_| !self.is_roll_next())
    }

    /// Whether a roll is next, or may come later.
    #[doc(hidden)]
    pub fn has_chance(&self) -> bool {
        self.rules.has_chance(&self.position)
    }

    /// Whether some viewers are not shown everything. That lasts until the game is over.
    #[doc(hidden)]
    pub fn has_secrets(&self) -> bool {
        self.rules.has_secrets() && self.status().turn().is_some()
    }

    /// Whether what comes of a move can depend on a roll, or on what its player cannot see.
    #[doc(hidden)]
    pub fn is_uncertain(&self) -> bool {
        self.has_chance() || self.rules.has_secrets()
    }

    /// Whether chance made the move with this index.
    #[doc(hidden)]
    pub fn was_roll(&self, index: usize) -> bool {
        self.notes.get(index).is_some_and(|note| note.is_roll)
    }

    /// Whether chance has made any move.
    #[doc(hidden)]
    pub fn has_rolled(&self) -> bool {
        self.notes.iter().any(|note| note.is_roll)
    }

    /// Whether the move with this index was a roll for who has the next turn.
    pub(crate) fn was_roll_for_turn(&self, index: usize) -> bool {
        self.notes.get(index).is_some_and(|note| note.is_roll_for_turn)
    }

    /// The index of the last move that a seat chose, if any has.
    #[doc(hidden)]
    pub fn last_chosen(&self) -> Option<usize> {
        (0..self.history.len()).rfind(|&index| !self.was_roll(index))
    }

    /// What the players are told of the move with this index, if they see it.
    #[doc(hidden)]
    pub fn announcement(&self, index: usize) -> Option<&Announcement> {
        self.notes.get(index)?.announcement.as_ref()
    }

    /// What a viewer now knows of the move with this index.
    #[doc(hidden)]
    pub fn sight(&self, index: usize, viewer: Option<Seat>) -> Sight {
        if self.is_unsealed(index) { Sight::Seen } else { self.sight_when_made(index, viewer) }
    }

    /// Whether the move with this index was sealed, and has since been shown.
    fn is_unsealed(&self, index: usize) -> bool {
        let Some([note, later @ ..]) = self.notes.get(index..) else { return false };
        note.secrecy == Secrecy::Sealed && later.iter().any(|note| note.secrecy == Secrecy::Open)
    }

    fn sight_when_made(&self, index: usize, viewer: Option<Seat>) -> Sight {
        match self.notes.get(index).filter(|_| self.has_secrets()) {
            Some(note) => note.secrecy.sight(self.history[index].seat, viewer),
            None => Sight::Seen,
        }
    }

    /// The indices of the moves that a viewer knows to have been made.
    fn noticed_by(&self, viewer: Option<Seat>) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.history.len()).filter(move |&index| self.sight(index, viewer) != Sight::Unnoticed)
    }

    /// Who made the last move that everyone noticed, and what they alone were told of it, if anything.
    /// At a shared screen they must read that before they pass it on.
    #[doc(hidden)]
    pub fn discovery(&self) -> Option<(Seat, &str)> {
        let index = self.noticed_by(None).rfind(|&index| !self.was_roll(index))?;
        let told = self.announcement(index).filter(|_| self.sight(index, None) == Sight::Unseen)?;
        Some((self.history[index].seat, &told.text))
    }

    /// The names of the moves so far, as a viewer knows them.
    #[doc(hidden)]
    pub fn moves_seen_by(&self, viewer: Option<Seat>) -> Vec<&str> {
        let name = |index| match self.sight(index, viewer) {
            Sight::Seen => self.history[index].name.as_str(),
            Sight::Unseen | Sight::Unnoticed => UNSEEN_MOVE,
        };
        self.noticed_by(viewer).map(name).collect()
    }

    /// All that a viewer has learned since the start.
    #[doc(hidden)]
    pub fn sightings(&self, viewer: Option<Seat>) -> Result<Vec<Sighting>, Fault> {
        let mut position = self.start.clone();
        let mut sightings = Vec::new();
        for (index, played) in self.history.iter().enumerate() {
            self.rules.play(&mut position, played.made)?;
            let made = match self.sight_when_made(index, viewer) {
                Sight::Seen => Some(played.made),
                Sight::Unseen => None,
                Sight::Unnoticed => continue,
            };
            sightings.push(Sighting { made, known: fingerprint(&self.rules.known_to(&position, viewer)?) });
        }
        Ok(sightings)
    }

    /// What a viewer is shown. [`picture`](Self::picture) is the referee's, and hides nothing.
    #[doc(hidden)]
    pub fn picture_for(&self, viewer: Option<Seat>) -> Result<Picture, Fault> {
        if !self.has_secrets() {
            return self.picture();
        }
        let known = self.rules.known_to(&self.position, viewer)?;
        let last =
            self.noticed_by(viewer).next_back().filter(|&index| self.sight(index, viewer) == Sight::Seen);
        let mut picture = self.rules.picture(&known, last.map(|index| self.history[index].made))?;
        picture.announcements = self.announcements(viewer, |index| self.sight(index, viewer));
        Ok(picture)
    }

    /// The moves that a viewer may be shown. Which moves a seat has can tell what it knows.
    #[doc(hidden)]
    pub fn listing_for(&self, viewer: Option<Seat>) -> Result<Listing, Fault> {
        let is_kept_from_viewer = self.has_secrets() && viewer != self.chooser();
        if self.is_roll_next() || is_kept_from_viewer { Ok(Listing::default()) } else { self.listing() }
    }

    /// What has happened from the reader's last move on. With no reader, that is whoever is to move.
    pub(super) fn announcements(
        &self,
        reader: Option<Seat>,
        sight: impl Fn(usize) -> Sight,
    ) -> Vec<Announcement> {
        let reader = reader.or(self.chooser());
        let mut announcements = Vec::new();
        for (index, note) in self.notes.iter().enumerate().rev() {
            match sight(index) {
                Sight::Seen => announcements.extend(note.announcement.clone()),
                Sight::Unseen => {}
                Sight::Unnoticed => continue,
            }
            let is_readers = !note.is_roll && reader.is_none_or(|seat| seat == self.history[index].seat);
            if is_readers || announcements.len() == MOST_ANNOUNCEMENTS {
                break;
            }
        }
        announcements.reverse();
        announcements
    }

    /// Nobody else is told of an unnoticed move, so after one that passed the turn they would wait for ever.
    pub(super) fn require_same_turn(&self, next: &R::Position) -> Result<(), Fault> {
        if self.rules.status(next) != self.rules.status(&self.position) || self.rules.is_roll_next(next) {
            return Err(Fault::new(
                "`secrecy` calls a move unnoticed that ends the turn or leads to a roll; make it a noticed one",
            ));
        }
        Ok(())
    }

    /// Random games to the move limit, which only a whole game can count where some moves are left out of it.
    pub(super) fn playouts_to_limit(
        &self,
        games: u32,
        random: &mut fastrand::Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        let mut tally = Tally::default();
        for _ in 0..games {
            let mut game = self.clone();
            for _ in 0..self.rules.move_cap() {
                let Some(chosen) = game.random_move(random) else { break };
                if !has_time() {
                    return Ok(None);
                }
                game.play(chosen)?;
            }
            tally.count(game.status(), 1);
        }
        Ok(Some(tally))
    }
}
