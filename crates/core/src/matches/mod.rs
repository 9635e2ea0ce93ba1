//! A match: a series of games between the same players, with their clocks and proposals.
//!
//! It is a pure state machine. It reads no clock, stores nothing and starts no thread. A front end
//! tells it who did what and when with [`Match::apply`], and asks it what to offer with
//! [`Match::check`]. Both go by the same test, so they cannot disagree.
//!
//! Players are numbered from 0, as in a [`Series`]. `who` is always a list of them, because one
//! keyboard or one phone can act for several. `elapsed` is the age of the move in progress.
//!
//! Whose turn it is comes from the rules after every move, so a seat may move several times running.
//! When a roll is next nobody can move, until the front end calls [`Match::roll`].

mod action;
mod clock;
mod computer;
mod proposal;
mod rolling;
mod score;
mod takeback;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub use self::action::{Action, ActionKind, Event, Refusal};
pub use self::clock::Attendance;
pub use self::computer::ComputerDraws;
pub use self::proposal::{Proposal, Question};
use crate::uncertainty::Sight;
use crate::{Fault, Game, Level, Mark, Rules, Series, SeriesRules, Stop};

/// What the players have agreed to play by, besides the rules of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// How one game follows another.
    pub series: SeriesRules,
    /// The series ends after this many games.
    pub games: Option<u32>,
    /// Moves may be taken back.
    pub takebacks: bool,
    /// Players may ask for hints.
    pub hints: bool,
    /// The time for each move.
    pub move_time: Option<Duration>,
    /// The time for all of a player's moves in one game.
    pub game_time: Option<Duration>,
    /// What is added to that after each of their turns.
    pub increment: Duration,
}

/// What a front end may decide for itself. The default is the server's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policy {
    /// When the computer agrees to a draw.
    pub computer_draws: ComputerDraws,
    /// The move that ended a game may be taken back, and so may a roll. That is wrong where results are counted.
    pub reopens_games: bool,
}

/// Makes a game that this mark opens.
pub type NewGame<R> = Arc<dyn Fn(Mark) -> Result<Game<R>, Fault> + Send + Sync>;

/// A series of games, and the game that is on now.
pub struct Match<R: Rules> {
    terms: Terms,
    policy: Policy,
    /// How well each player plays, if they are the computer.
    levels: Vec<Option<Level>>,
    new_game: NewGame<R>,
    /// The score before this game.
    series: Series,
    /// How many games before this one were given up as unfinished. The score leaves them out.
    unfinished_before: u32,
    game: Game<R>,
    /// The time that each move took. The clocks follow from it, so a takeback restores them.
    spent: Vec<Duration>,
    /// For each takeback, the moves that it removed and their times. The newest is last.
    undone: Vec<Vec<(String, Duration)>>,
    proposal: Option<Proposal>,
    attendance: Vec<Attendance>,
}

impl<R: Rules> Clone for Match<R> {
    fn clone(&self) -> Self {
        Match {
            terms: self.terms,
            policy: self.policy,
            levels: self.levels.clone(),
            new_game: self.new_game.clone(),
            series: self.series.clone(),
            unfinished_before: self.unfinished_before,
            game: self.game.clone(),
            spent: self.spent.clone(),
            undone: self.undone.clone(),
            proposal: self.proposal.clone(),
            attendance: self.attendance.clone(),
        }
    }
}

impl<R: Rules> Match<R> {
    /// A match at the start of the game that follows the score in `series`. There must be as many
    /// `levels`, and players in `series`, as the game has seats.
    pub fn new(
        terms: Terms,
        levels: Vec<Option<Level>>,
        series: Series,
        new_game: NewGame<R>,
    ) -> Result<Self, Fault> {
        Ok(Match {
            game: new_game(series.first_mark(terms.series))?,
            attendance: vec![Attendance::default(); levels.len()],
            policy: Policy::default(),
            unfinished_before: 0,
            spent: Vec::new(),
            undone: Vec::new(),
            proposal: None,
            terms,
            levels,
            series,
            new_game,
        })
    }

    /// Replaces the game that is about to begin with one that was set up. Later games begin as usual.
    pub fn start_from(&mut self, game: Game<R>) {
        self.spent = vec![Duration::ZERO; game.history().len()];
        self.game = game;
    }

    /// Replaces the default policy.
    pub fn set_policy(&mut self, policy: Policy) {
        self.policy = policy;
    }

    /// What the players have agreed to play by.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// The game that is on, or has just ended.
    pub fn game(&self) -> &Game<R> {
        &self.game
    }

    /// Every player.
    pub fn players(&self) -> Vec<usize> {
        (0..self.levels.len()).collect()
    }

    /// The player to move, while the game is on.
    pub fn turn(&self) -> Option<usize> {
        if self.is_capped() {
            return None;
        }
        let seat = self.game.status().turn()?;
        Some(self.series.player(seat))
    }

    /// Whether the game has ended, or has been [given up as unfinished](Self::is_capped).
    pub fn is_over(&self) -> bool {
        self.turn().is_none()
    }

    /// The one of `who` in whose name this would be done now, or why it cannot be.
    pub fn check(&self, who: &[usize], kind: ActionKind) -> Result<usize, Refusal> {
        self.require_players(who)?;
        match kind {
            ActionKind::Move => self.mover_among(who),
            ActionKind::Hint if !self.terms.hints => Err(Refusal::NoHints),
            ActionKind::Hint => self.mover_among(who),
            ActionKind::Resign => self.resigner_among(who),
            ActionKind::Redo => self.check_redo(who),
            ActionKind::Propose(question) => self.check_proposal(who, question),
            ActionKind::Agree(question) => self.check_agreement(who, question),
            ActionKind::Decline if self.proposal.is_none() => Err(Refusal::NotProposed),
            ActionKind::Decline => Ok(who[0]),
        }
    }

    /// Everything that `who` can do now.
    pub fn allowed(&self, who: &[usize]) -> Vec<ActionKind> {
        ActionKind::ALL.into_iter().filter(|&kind| self.check(who, kind).is_ok()).collect()
    }

    /// Carries out an action, and says what came of it. After a refusal, nothing has changed.
    ///
    /// A clock that has run out comes first: the game is lost on time, and the action is dropped.
    pub fn apply(&mut self, who: &[usize], action: Action, elapsed: Duration) -> Result<Vec<Event>, Refusal> {
        self.require_players(who)?;
        if self.check_clock(elapsed) {
            return Ok(vec![Event::GameEnded]);
        }
        let player = self.check(who, action.kind())?;
        let was_over = self.is_over();
        let mut events = match action {
            Action::Move(name) => self.play_for(who, player, &name, elapsed)?,
            Action::Resign => {
                self.stop(Stop::Resigned(self.series.seat(player)));
                Vec::new()
            }
            Action::Redo => vec![self.redo()?],
            Action::Propose(question) => self.propose(who, player, question)?,
            Action::Agree(_) => self.agree(who)?,
            Action::Decline => self.decline(who).into_iter().collect(),
        };
        self.mark_present(who);
        if self.is_over() && !was_over {
            events.push(Event::GameEnded);
        }
        if events.contains(&Event::GameBegan) || events.contains(&Event::GameEnded) {
            self.await_players();
        }
        Ok(events)
    }

    /// Plays a move that took `spent`, whoever's turn it is and whatever the clock says. This is how
    /// a stored game is played through.
    pub fn play(&mut self, name: &str, spent: Duration) -> Result<(), Refusal> {
        self.game.play_named(name)?;
        self.spent.push(spent);
        self.undone.clear();
        self.proposal = None;
        Ok(())
    }

    /// Ends a game that is still on, and asks nobody.
    pub fn stop(&mut self, stop: Stop) {
        self.game.stop(stop);
        self.proposal = None;
    }

    fn play_for(
        &mut self,
        who: &[usize],
        player: usize,
        name: &str,
        elapsed: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        // A person who moves has said no to what was asked. The computer has only moved.
        let answer = if self.is_computer(player) { None } else { self.event_of_declining(who) };
        let proposal = self.proposal.clone();
        let index = self.game.history().len();
        self.play(name, self.time_charged(elapsed))?;
        if self.game.sight(index, None) == Sight::Unnoticed {
            // A lapsed proposal or a restarted clock would tell the others.
            self.proposal = proposal;
            self.spent[index] = Duration::ZERO;
            return Ok(vec![Event::MovedUnnoticed { player }]);
        }
        let mut events = Vec::from_iter(answer);
        events.push(Event::Moved { player });
        Ok(events)
    }

    fn require_players(&self, who: &[usize]) -> Result<(), Refusal> {
        let are_players = !who.is_empty() && who.iter().all(|&player| player < self.levels.len());
        if are_players { Ok(()) } else { Err(Refusal::NotPlaying) }
    }

    fn mover_among(&self, who: &[usize]) -> Result<usize, Refusal> {
        let mover = self.turn().ok_or(Refusal::GameOver)?;
        if self.game.is_roll_next() {
            return Err(Refusal::RollIsNext);
        }
        if who.contains(&mover) { Ok(mover) } else { Err(Refusal::NotYourTurn) }
    }

    /// Of several players, it is the one to move who resigns.
    fn resigner_among(&self, who: &[usize]) -> Result<usize, Refusal> {
        let mover = self.turn().ok_or(Refusal::GameOver)?;
        Ok(if who.contains(&mover) { mover } else { who[0] })
    }
}
