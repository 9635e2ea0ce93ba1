//! A match of one variant, between players who have names. The match itself decides everything.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use noughts_core::matches::{Action, Event, Match, NewGame, Refusal, Terms};
use noughts_core::text::{clean, counted, list};
use noughts_core::{Fault, Game, Level, Mark, MoveError, Rules, Seat, Series, Stop};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::start::Start;
use crate::{AnyRules, Variant};

/// A person, or the computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// What to call them. If it is empty, they go by their side.
    pub name: String,
    /// How well the computer plays, if this is the computer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
}

impl Player {
    /// The name of one of `players`, with a letter after it if another has the same: `Computer B`.
    #[doc(hidden)]
    pub fn distinct_name(players: &[Player], player: usize) -> String {
        let name = &players[player].name;
        let namesakes = |among: &[Player]| among.iter().filter(|other| other.name == *name).count();
        if namesakes(players) == 1 {
            return name.clone();
        }
        format!("{name} {}", letter(namesakes(&players[..player])))
    }
}

/// A series of games of one variant, and the game that is on now.
#[derive(Clone)]
pub struct Sitting {
    variant: Arc<Variant>,
    players: Vec<Player>,
    /// When this game began, in RFC 3339 form.
    pub(crate) started: String,
    /// Where it began, if that was set up.
    start: Option<Start>,
    state: Match<AnyRules>,
}

impl Sitting {
    /// A new series. `players` come in the order of their marks, and `starter` indexes them.
    /// With `games`, the series ends after that many.
    pub fn new(
        variant: Arc<Variant>,
        players: Vec<Player>,
        starter: usize,
        games: Option<u32>,
    ) -> Result<Sitting, Error> {
        let series = Series::new(players.len(), starter);
        Sitting::continuing(variant, players, series, games)
    }

    pub(crate) fn continuing(
        variant: Arc<Variant>,
        mut players: Vec<Player>,
        series: Series,
        games: Option<u32>,
    ) -> Result<Sitting, Error> {
        let seats = variant.rules().seats();
        if players.len() != seats || series.wins.len() != seats || series.starter >= seats {
            return Err(Error::Unavailable(format!(
                "{} is for {}, not {}",
                variant.name(),
                counted(seats, "player"),
                players.len()
            )));
        }
        for player in &mut players {
            player.name = clean(&player.name);
        }
        let levels = players.iter().map(|player| player.level).collect();
        let state = Match::new(terms(&variant, games), levels, series, games_of(variant.clone()))?;
        Ok(Sitting { variant, players, started: timestamp(), start: None, state })
    }

    /// The mark that opens this game.
    #[doc(hidden)]
    pub fn first_mark(&self) -> Mark {
        self.series().first_mark(self.variant.series_rules())
    }

    /// Replaces the game that is about to begin. `game` is of this variant and
    /// [`first_mark`](Self::first_mark), began at `start`, and may have moves already.
    #[doc(hidden)]
    pub fn start_from(&mut self, game: Game<AnyRules>, start: Option<Start>) {
        self.state.start_from(game);
        self.start = start;
    }

    /// Where this game began, if that was set up.
    #[doc(hidden)]
    pub fn start(&self) -> Option<&Start> {
        self.start.as_ref()
    }

    /// The match, which says who can do what.
    #[doc(hidden)]
    pub fn as_match(&self) -> &Match<AnyRules> {
        &self.state
    }

    /// The match, for its policy and its clocks. Actions go through [`apply`](Self::apply).
    #[doc(hidden)]
    pub fn as_match_mut(&mut self) -> &mut Match<AnyRules> {
        &mut self.state
    }

    /// [`Match::apply`], which also notes when a new game begins.
    #[doc(hidden)]
    pub fn apply(&mut self, who: &[usize], action: Action, elapsed: Duration) -> Result<Vec<Event>, Refusal> {
        let events = self.state.apply(who, action, elapsed)?;
        if events.contains(&Event::GameBegan) {
            self.started = timestamp();
            self.start = None;
        }
        Ok(events)
    }

    /// The variant being played.
    pub fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    /// The game that is on, or has just ended.
    pub fn game(&self) -> &Game<AnyRules> {
        self.state.game()
    }

    /// The players, in the order of their marks.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The score before this game, and who has which seat in it.
    pub fn series(&self) -> &Series {
        self.state.series()
    }

    /// Who has `seat` in this game.
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[self.series().player(seat)]
    }

    /// Plays the move that `text` names, which took `spent` to choose.
    pub fn play(&mut self, text: &str, spent: Duration) -> Result<(), MoveError> {
        Ok(self.state.play(text, spent)?)
    }

    /// Ends the game by resignation, agreement or the clock.
    pub fn stop(&mut self, stop: Stop) {
        self.state.stop(stop);
    }

    /// What `seat` has left of the time for the whole game, not counting the move in progress.
    pub fn game_clock(&self, seat: Seat) -> Option<Duration> {
        self.state.game_clock(seat)
    }

    /// How long the move in progress may take in all, if there is a clock and the game is on.
    pub fn time_allowed(&self) -> Option<Duration> {
        self.state.time_allowed()
    }

    /// Ends the game if the move in progress, now `elapsed` old, has run out of time.
    pub fn check_clock(&mut self, elapsed: Duration) -> bool {
        self.state.check_clock(elapsed)
    }

    /// Takes back the last move of `seat`, and every move since.
    pub fn take_back(&mut self, seat: Seat) -> Result<(), MoveError> {
        let is_seated = seat.index() < self.players.len();
        let player = is_seated.then(|| self.series().player(seat));
        self.state.take_back(player.as_slice())?;
        Ok(())
    }

    /// Takes back the last move that a person made, and the computer's replies.
    pub fn undo(&mut self) -> Result<(), MoveError> {
        self.state.take_back(&self.state.people())?;
        Ok(())
    }

    /// Plays again what the last takeback removed.
    pub fn redo(&mut self) -> Result<(), MoveError> {
        self.state.redo()?;
        Ok(())
    }

    /// The series with this game counted, if it has ended.
    pub fn standing(&self) -> Series {
        self.state.standing()
    }

    /// The number of games that the series was set to last.
    pub fn games(&self) -> Option<u32> {
        self.state.terms().games
    }

    /// Whether the series has a set length, so that the next game starts without asking.
    pub fn has_set_length(&self) -> bool {
        self.state.has_set_length()
    }

    /// The next game. An unfinished one counts for nobody, and after a finished series a new one begins.
    pub fn next_game(&self) -> Result<Sitting, Error> {
        let series = self.state.next_series();
        Sitting::continuing(self.variant.clone(), self.players.clone(), series, self.games())
    }

    /// What to call whoever has `seat`, such as `Ada (X)`.
    pub fn name(&self, seat: Seat) -> String {
        self.name_on_side(seat, &self.game().side(seat))
    }

    /// For each move, what its mover was called at the time.
    #[doc(hidden)]
    pub fn names_of_movers(&self) -> Result<Vec<String>, Fault> {
        let moves = self.game().history().iter().zip(self.game().sides_played()?);
        Ok(moves.map(|(played, side)| self.name_on_side(played.seat, &side)).collect())
    }

    fn name_on_side(&self, seat: Seat, side: &str) -> String {
        match self.player(seat).name.as_str() {
            "" => side.into(),
            name => format!("{name} ({side})"),
        }
    }

    /// What to call a player from game to game.
    pub fn player_name(&self, player: usize) -> String {
        if !self.players[player].name.is_empty() {
            return Player::distinct_name(&self.players, player);
        }
        let side = self.game().side(self.series().seat(player));
        let keeps_side = self.variant.series_rules().keep_marks && side == Mark::ALL[player].to_string();
        if keeps_side { side } else { format!("Player {}", letter(player)) }
    }

    /// Whose turn it is or who won, by name.
    pub fn headline(&self) -> String {
        self.game().headline(|seat| self.name(seat))
    }

    /// How the game stands and why, by name.
    pub fn verdict(&self) -> Result<String, Fault> {
        self.game().verdict_by_name(|seat| self.name(seat))
    }

    /// The running score, such as `Ada 2, Ben 1, 1 draw`.
    pub fn score(&self) -> String {
        let standing = self.standing();
        let mut parts = Vec::new();
        for (player, wins) in standing.wins.iter().enumerate() {
            parts.push(format!("{} {wins}", self.player_name(player)));
        }
        match standing.draws {
            0 => {}
            1 => parts.push("1 draw".into()),
            draws => parts.push(format!("{draws} draws")),
        }
        parts.join(", ")
    }

    /// How the series ended, once it has reached its set length.
    pub fn series_result(&self) -> Option<String> {
        let winners = self.state.series_winners()?;
        let names = list(winners.iter().map(|&player| self.player_name(player)), "and");
        Some(match winners.len() {
            1 => format!("{names} wins the series."),
            _ => format!("The series is tied between {names}."),
        })
    }
}

fn terms(variant: &Variant, games: Option<u32>) -> Terms {
    let table = variant.table_rules();
    Terms {
        series: variant.series_rules(),
        games,
        takebacks: table.takebacks,
        hints: table.hints,
        move_time: table.move_time,
        game_time: table.game_time,
        increment: variant.increment().unwrap_or_default(),
    }
}

fn games_of(variant: Arc<Variant>) -> NewGame<AnyRules> {
    // A fault that is a shortage turns back into `Unavailable` on its way out of the match.
    let as_fault = |error| match error {
        Error::Fault(fault) => fault,
        Error::Unavailable(reason) => Fault::shortage(reason),
        Error::Invalid(_) => Fault::new(error.to_string()),
    };
    Arc::new(move |first| variant.game(first).map_err(as_fault))
}

fn timestamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

/// `A` for 0, `B` for 1, and so on.
fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}
