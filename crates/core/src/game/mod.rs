mod uncertain;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::uncertain::Note;
pub use self::uncertain::Sighting;
use crate::listing::{self, Listing, TooManyMoves};
use crate::picture::Picture;
use crate::rules::random_move;
use crate::text::{self, counted};
use crate::uncertainty::{Secrecy, Sight};
use crate::{
    Fault, Move, MoveError, Offer, Rules, Seat, Seats, Status, Tally, View, fingerprint,
    playouts_move_by_move_in_time,
};

/// The draws that depend on a game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRules {
    /// The same position this often is a draw.
    pub repetitions: Option<u32>,
    /// A draw after this many moves.
    pub move_limit: Option<u32>,
}

impl Default for DrawRules {
    fn default() -> DrawRules {
        DrawRules { repetitions: Some(3), move_limit: None }
    }
}

/// An ending that comes from the table and not from the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// This seat gave up.
    Resigned(Seat),
    /// This seat's clock ran out.
    OutOfTime(Seat),
    /// Everyone agreed to a draw.
    Agreed,
}

/// A move that has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The move.
    pub made: Move,
    /// Its name.
    pub name: String,
    /// Who made it.
    pub seat: Seat,
}

/// One game: a position and how it came about.
pub struct Game<R: Rules> {
    rules: Arc<R>,
    draw_rules: DrawRules,
    start: R::Position,
    position: R::Position,
    /// The index of the move that a picture shows as the last, and the position before it.
    previous: Option<(usize, R::Position)>,
    history: Vec<Played>,
    /// One for each move, if the game began with chance or secrets. Otherwise none.
    notes: Vec<Note>,
    /// The moves that count towards the move limit.
    counted_moves: u32,
    times_seen: FxHashMap<u128, u32>,
    repeated: bool,
    stop: Option<Stop>,
}

impl<R: Rules> Clone for Game<R> {
    fn clone(&self) -> Self {
        Game {
            rules: self.rules.clone(),
            start: self.start.clone(),
            position: self.position.clone(),
            previous: self.previous.clone(),
            history: self.history.clone(),
            notes: self.notes.clone(),
            times_seen: self.times_seen.clone(),
            ..*self
        }
    }
}

impl<R: Rules> Game<R> {
    /// A game at its start.
    pub fn new(rules: Arc<R>, draw_rules: DrawRules) -> Result<Self, Fault> {
        let start = rules.start()?;
        Ok(Game::from_position(rules, draw_rules, start))
    }

    /// A game that starts from a position that was set up.
    pub fn from_position(rules: Arc<R>, draw_rules: DrawRules, start: R::Position) -> Self {
        let times_seen = FxHashMap::from_iter([(fingerprint(&start), 1)]);
        let position = start.clone();
        Game {
            rules,
            draw_rules,
            start,
            position,
            previous: None,
            history: Vec::new(),
            notes: Vec::new(),
            counted_moves: 0,
            times_seen,
            repeated: false,
            stop: None,
        }
    }

    /// The rules being played.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The rules, as the game's copies share them.
    #[doc(hidden)]
    pub fn shared_rules(&self) -> &Arc<R> {
        &self.rules
    }

    /// The position before the first move.
    #[doc(hidden)]
    pub fn start(&self) -> &R::Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// The moves so far.
    pub fn history(&self) -> &[Played] {
        &self.history
    }

    /// How the table ended the game, if it did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stop
    }

    /// Who moves next, or how the game ended.
    pub fn status(&self) -> Status {
        match (self.rules.status(&self.position), self.stop) {
            (over @ Status::Over(_), _) => over,
            (_, Some(Stop::Resigned(loser) | Stop::OutOfTime(loser))) => {
                Status::Over(Seats::all_but(loser, self.rules.seats()))
            }
            (_, Some(Stop::Agreed)) => Status::Over(Seats::NONE),
            _ if self.repeated || self.is_at_move_limit() => Status::Over(Seats::NONE),
            (turn, None) => turn,
        }
    }

    /// The last move may yet have a roll to come, which says what it does.
    fn is_at_move_limit(&self) -> bool {
        self.moves_left() == Some(0) && !self.rules.is_roll_next(&self.position)
    }

    /// The moves that remain before the move limit.
    pub fn moves_left(&self) -> Option<u32> {
        self.draw_rules.move_limit.map(|limit| limit.saturating_sub(self.counted_moves))
    }

    /// The [`fingerprint`]s of the positions that would draw the game by coming round once more.
    pub fn drawn_if_repeated(&self) -> impl Iterator<Item = u128> {
        let fatal = |times: u32| self.draw_rules.repetitions.is_some_and(|most| times + 1 >= most);
        self.times_seen.iter().filter(move |&(_, &times)| fatal(times)).map(|(&position, _)| position)
    }

    /// The legal moves.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.status().turn().is_some() {
            self.rules.moves(&self.position, &mut moves);
        }
        moves
    }

    /// The legal moves, with their names and gestures.
    pub fn offers(&self) -> Result<Vec<Offer>, Fault> {
        self.moves().into_iter().map(|legal| self.rules.offer(&self.position, legal)).collect()
    }

    /// As [`offers`](Self::offers), but within the limits on listing.
    #[doc(hidden)]
    pub fn listing(&self) -> Result<Listing, Fault> {
        match self.status() {
            Status::Turn(_) => self.rules.listing(&self.position),
            Status::Over(_) => Ok(Listing::default()),
        }
    }

    /// Refuses a game that has, or can come to have, too many moves to list.
    #[doc(hidden)]
    pub fn require_listable(&self) -> Result<(), TooManyMoves> {
        listing::require_listable(&*self.rules, &self.position)
    }

    /// A legal move, each as likely as any other, however many there are. A roll goes by its odds.
    #[doc(hidden)]
    pub fn random_move(&self, random: &mut fastrand::Rng) -> Option<Move> {
        self.status().turn()?;
        random_move(&*self.rules, &self.position, random, &mut Vec::new())
    }

    /// The name of a legal move.
    pub fn name(&self, legal: Move) -> Result<String, Fault> {
        self.rules.move_name(&self.position, legal)
    }

    /// What to call a seat: its mark, where it has one of its own.
    pub fn side(&self, seat: Seat) -> String {
        self.rules.side(&self.position, seat)
    }

    /// For each move, the [`side`](Self::side) of its mover at the time. Sides can change hands.
    #[doc(hidden)]
    pub fn sides_played(&self) -> Result<Vec<String>, Fault> {
        let mut position = self.start.clone();
        let mut sides = Vec::new();
        for played in &self.history {
            sides.push(self.rules.side(&position, played.seat));
            self.rules.play(&mut position, played.made)?;
        }
        Ok(sides)
    }

    /// The legal move that `text` names.
    pub fn parse(&self, text: &str) -> Result<Move, MoveError> {
        match self.status() {
            Status::Turn(_) => self.rules.parse(&self.position, text.trim()),
            Status::Over(_) => {
                Err(MoveError::Illegal(format!("The game is already over. {}", self.verdict()?)))
            }
        }
    }

    /// Plays the move that `text` names. On any error the game is as it was.
    pub fn play_named(&mut self, text: &str) -> Result<(), MoveError> {
        Ok(self.play(self.parse(text)?)?)
    }

    /// Plays a legal move. On a fault the game is as it was.
    pub fn play(&mut self, made: Move) -> Result<(), Fault> {
        let Status::Turn(seat) = self.status() else { return Ok(()) };
        let name = self.name(made)?;
        self.advance(Played { made, name, seat })
    }

    fn advance(&mut self, played: Played) -> Result<(), Fault> {
        let mut next = self.position.clone();
        self.rules.play(&mut next, played.made)?;
        let needs_note = self.rules.has_chance(&self.start) || self.rules.has_secrets();
        let note = needs_note.then(|| Note::of(&*self.rules, &self.position, played.made)).transpose()?;
        if note.as_ref().is_some_and(|note| note.secrecy == Secrecy::Unnoticed) {
            self.require_same_turn(&next)?;
        }
        if note.as_ref().is_some_and(|note| note.is_roll) {
            // What chance brings round again is nobody's stalling.
            self.times_seen.clear();
        }
        self.counted_moves += u32::from(note.as_ref().is_none_or(Note::is_counted));
        self.notes.extend(note);
        let times = self.times_seen.entry(fingerprint(&next)).or_default();
        *times += 1;
        self.repeated = self.draw_rules.repetitions.is_some_and(|most| *times >= most);
        let before = std::mem::replace(&mut self.position, next);
        // A roll or a bid between two moves must not hide where the first of them went.
        if !self.rules.as_engine(&before).is_some_and(|(_, before)| before.is_in_interlude()) {
            self.previous = Some((self.history.len(), before));
        }
        self.history.push(played);
        Ok(())
    }

    /// Plays `games` uniformly random games from here, to the move limit if there is one.
    pub fn playouts(&self, games: u32, random: &mut fastrand::Rng) -> Result<Tally, Fault> {
        Ok(self.playouts_in_time(games, random, &mut || true)?.unwrap_or_default())
    }

    /// As [`playouts`](Self::playouts), but `None` as soon as `has_time` says no.
    #[doc(hidden)]
    pub fn playouts_in_time(
        &self,
        games: u32,
        random: &mut fastrand::Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        let Some(left) = self.moves_left() else {
            return self.rules.playouts_in_time(&self.position, games, random, has_time);
        };
        if self.is_uncertain() {
            return self.playouts_to_limit(games, random, has_time);
        }
        let cap = left.min(self.rules.move_cap());
        let played =
            playouts_move_by_move_in_time(&*self.rules, &self.position, games, cap, random, has_time)?;
        let Some(mut tally) = played else { return Ok(None) };
        if cap == left {
            tally.draws += std::mem::take(&mut tally.unfinished);
        }
        Ok(Some(tally))
    }

    /// Ends a game that is still on.
    pub fn stop(&mut self, stop: Stop) {
        if self.status().turn().is_some() {
            self.stop = Some(stop);
        }
    }

    /// The game as it stood after its first `moves` moves.
    pub fn rewound(&self, moves: usize) -> Result<Self, Fault> {
        let mut earlier = Game::from_position(self.rules.clone(), self.draw_rules, self.start.clone());
        self.history.iter().take(moves).try_for_each(|played| earlier.advance(played.clone()))?;
        Ok(earlier)
    }

    /// What to draw.
    pub fn view(&self) -> Result<View, Fault> {
        let last = self.previous.as_ref().map(|&(index, _)| self.history[index].made);
        let mut view = self.rules.view(&self.position, last)?;
        if let Some(cause) = self.ending_off_the_board() {
            view.status = cause;
        }
        Ok(view)
    }

    /// What the front ends draw, with nothing hidden.
    #[doc(hidden)]
    pub fn picture(&self) -> Result<Picture, Fault> {
        let mut picture = match &self.previous {
            Some((index, before)) => self.picture_after(*index, before)?,
            None => self.rules.picture(&self.position, None)?,
        };
        picture.announcements = self.announcements(None, |_| Sight::Seen);
        if let Some(cause) = self.ending_off_the_board() {
            picture.status = cause;
        }
        Ok(picture)
    }

    /// The position now, showing what the move with this index did to the one `before` it.
    fn picture_after(&self, index: usize, before: &R::Position) -> Result<Picture, Fault> {
        let last = self.history[index].made;
        let mut picture = self.rules.picture_after(before, last, &self.position)?;
        if let (Some((engine, before)), Some((_, after))) =
            (self.rules.as_engine(before), self.rules.as_engine(&self.position))
        {
            let earlier = match &self.history[..=index] {
                [.., earlier, last] if earlier.seat == last.seat => Some(earlier.made.into()),
                _ => None,
            };
            engine.draw_changes(&mut picture, [before, after], last.into(), earlier);
        }
        Ok(picture)
    }

    fn ending_off_the_board(&self) -> Option<String> {
        self.rules.status(&self.position).turn()?;
        self.status().winners()?;
        Some(match self.stop {
            Some(Stop::Resigned(seat)) => format!("{} resigned.", self.side(seat)),
            Some(Stop::OutOfTime(seat)) => format!("{} ran out of time.", self.side(seat)),
            Some(Stop::Agreed) => "The players agreed to a draw.".into(),
            None if self.repeated => {
                let times = self.draw_rules.repetitions? as usize;
                format!("The same position has come up {}.", counted(times, "time"))
            }
            None => format!("The limit of {} is reached.", counted(self.counted_moves as usize, "move")),
        })
    }

    /// Whose turn it is or who won, in one sentence, calling each seat by `name`.
    pub fn headline(&self, name: impl Fn(Seat) -> String) -> String {
        match self.status() {
            Status::Turn(_) if self.is_roll_next() => "A roll is next.".into(),
            Status::Turn(seat) => format!("{} to move.", name(seat)),
            Status::Over(Seats::NONE) => "It is a draw.".into(),
            Status::Over(winners) => {
                let verb = if winners.iter().count() == 1 { "wins" } else { "win" };
                format!("{} {verb}.", text::list(winners.iter().map(name), "and"))
            }
        }
    }

    /// How the game stands and why, calling each seat by its side.
    pub fn verdict(&self) -> Result<String, Fault> {
        self.verdict_by_name(|seat| self.side(seat))
    }

    /// How the game stands and why, calling each seat by `name`.
    #[doc(hidden)]
    pub fn verdict_by_name(&self, name: impl Fn(Seat) -> String) -> Result<String, Fault> {
        let verdict = format!("{} {}", self.headline(name), self.picture()?.status);
        Ok(verdict.trim_end().into())
    }
}
