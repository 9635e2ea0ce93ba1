//! People at a table, playing a series. Every front end drives this.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use noughts_core::text::{clean, counted, list};
use noughts_core::{Fault, Game, Level, MoveError, Rules, Seat, Series, Stop};
use serde::{Deserialize, Serialize};

use crate::error::Error;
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

/// A series of games of one variant, and the game that is on now.
#[derive(Clone)]
pub struct Sitting {
    pub(crate) variant: Arc<Variant>,
    pub(crate) players: Vec<Player>,
    pub(crate) series: Series,
    pub(crate) games: Option<u32>,
    pub(crate) started: String,
    pub(crate) game: Game<AnyRules>,
    /// The time that each move took. The clocks follow from it, so a takeback restores them.
    pub(crate) spent: Vec<Duration>,
    /// For each takeback, the moves that it removed, newest takeback last.
    undone: Vec<Vec<(String, Duration)>>,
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
        players.iter_mut().for_each(|player| player.name = clean(&player.name));
        let game = variant.game(series.first_mark(variant.series_rules()))?;
        let started = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        Ok(Sitting { variant, players, series, games, started, game, spent: Vec::new(), undone: Vec::new() })
    }

    /// The variant being played.
    pub fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    /// The game that is on, or has just ended.
    pub fn game(&self) -> &Game<AnyRules> {
        &self.game
    }

    /// The players, in the order of their marks.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The score before this game, and who has which seat in it.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// Who has `seat` in this game.
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[self.series.player(seat)]
    }

    /// What to call whoever has `seat`, such as `Ada (X)`.
    pub fn name(&self, seat: Seat) -> String {
        match (self.player(seat).name.as_str(), self.game.side(seat)) {
            ("", side) => side,
            (name, side) => format!("{name} ({side})"),
        }
    }

    /// Whose turn it is or who won, by name.
    pub fn headline(&self) -> String {
        self.game.headline(|seat| self.name(seat))
    }

    /// Plays the move that `text` names, which took `spent` to choose.
    pub fn play(&mut self, text: &str, spent: Duration) -> Result<(), MoveError> {
        self.game.play_named(text)?;
        self.spent.push(spent);
        self.undone.clear();
        Ok(())
    }

    /// Ends the game by resignation, agreement or the clock.
    pub fn stop(&mut self, stop: Stop) {
        self.game.stop(stop);
    }

    /// What `seat` has left of the time for the whole game, not counting the move in progress.
    pub fn game_clock(&self, seat: Seat) -> Option<Duration> {
        let own = self.game.history().iter().zip(&self.spent).filter(|(played, _)| played.seat == seat);
        Some(self.variant.table_rules().game_time?.saturating_sub(own.map(|(_, spent)| *spent).sum()))
    }

    /// How long the move in progress may take in all, if there is a clock and the game is on.
    pub fn time_allowed(&self) -> Option<Duration> {
        let seat = self.game.status().turn()?;
        self.game_clock(seat).into_iter().chain(self.variant.table_rules().move_time).min()
    }

    /// Ends the game if the move in progress, now `elapsed` old, has run out of time.
    pub fn check_clock(&mut self, elapsed: Duration) -> bool {
        let late = self
            .game
            .status()
            .turn()
            .filter(|_| self.time_allowed().is_some_and(|allowed| elapsed >= allowed));
        late.inspect(|&seat| self.stop(Stop::OutOfTime(seat))).is_some()
    }

    /// Takes back the last move of `seat`, and every move since.
    pub fn take_back(&mut self, seat: Seat) -> Result<(), MoveError> {
        self.take_back_to(self.game.history().iter().rposition(|played| played.seat == seat))
    }

    /// Takes back the last move that a person made, and the computer's replies.
    pub fn undo(&mut self) -> Result<(), MoveError> {
        self.take_back_to(
            self.game.history().iter().rposition(|played| self.player(played.seat).level.is_none()),
        )
    }

    fn take_back_to(&mut self, length: Option<usize>) -> Result<(), MoveError> {
        let refusal = |reason: &str| Err(MoveError::Illegal(reason.into()));
        let length = match length {
            _ if !self.variant.table_rules().takebacks => return refusal("These rules allow no takebacks."),
            _ if self.game.stopped().is_some() => {
                return refusal("The game is over, and that cannot be taken back.");
            }
            None => return refusal("There is no move to take back."),
            Some(length) => length,
        };
        let earlier = self.game.rewound(length)?;
        let names = self.game.history()[length..].iter().map(|played| played.name.clone());
        self.undone.push(names.zip(self.spent.split_off(length)).collect());
        self.game = earlier;
        Ok(())
    }

    /// Plays again what the last takeback removed.
    pub fn redo(&mut self) -> Result<(), MoveError> {
        let moves =
            self.undone.pop().ok_or_else(|| MoveError::Illegal("There is no move to play again.".into()))?;
        for (name, spent) in moves {
            self.game.play_named(&name)?;
            self.spent.push(spent);
        }
        Ok(())
    }

    /// The series with this game counted, if it has ended.
    pub fn standing(&self) -> Series {
        match self.game.status().winners() {
            Some(winners) => self.series.after(winners, self.variant.series_rules()),
            None => self.series.clone(),
        }
    }

    /// What to call a player from game to game.
    pub fn player_name(&self, player: usize) -> String {
        let keeps_side = self.variant.series_rules().keep_marks
            && self.game.side(self.series.seat(player)) == noughts_core::Mark::ALL[player].to_string();
        match self.players[player].name.as_str() {
            "" if keeps_side => self.game.side(self.series.seat(player)),
            "" => format!("Player {}", char::from(b'A' + player as u8)),
            name if self.players.iter().filter(|other| other.name == name).count() > 1 => {
                format!("{name} {}", char::from(b'A' + player as u8))
            }
            name => name.into(),
        }
    }

    /// The running score, such as `Ada 2, Ben 1, 1 draw`.
    pub fn score(&self) -> String {
        let standing = self.standing();
        let mut parts: Vec<String> = standing
            .wins
            .iter()
            .enumerate()
            .map(|(player, wins)| format!("{} {wins}", self.player_name(player)))
            .collect();
        parts.extend(
            (standing.draws > 0)
                .then(|| format!("{} draw{}", standing.draws, if standing.draws == 1 { "" } else { "s" })),
        );
        parts.join(", ")
    }

    /// The number of games that the series was set to last.
    pub fn games(&self) -> Option<u32> {
        self.games
    }

    /// Whether the series has a set length, so that the next game starts without asking.
    pub fn has_set_length(&self) -> bool {
        self.games.is_some() || self.variant.series_rules().first_to.is_some()
    }

    /// How the series ended, once it has reached its set length.
    pub fn series_result(&self) -> Option<String> {
        let standing = self.standing();
        let mut leaders = standing.champions(self.variant.series_rules());
        if leaders.is_empty() {
            self.games.filter(|&games| standing.finished >= games)?;
            leaders.extend(
                (0..self.players.len())
                    .filter(|&player| standing.wins.iter().all(|&wins| wins <= standing.wins[player])),
            );
        }
        Some(match leaders[..] {
            [winner] => format!("{} wins the series.", self.player_name(winner)),
            _ => format!(
                "The series is tied between {}.",
                list(leaders.iter().map(|&player| self.player_name(player)), "and")
            ),
        })
    }

    /// The next game. An unfinished one counts for nobody, and after a finished series a new one begins.
    pub fn next_game(&self) -> Result<Sitting, Error> {
        let mut series = self.standing();
        if self.series_result().is_some() {
            series = Series::new(self.players.len(), series.starter);
        }
        Sitting::continuing(self.variant.clone(), self.players.clone(), series, self.games)
    }

    /// How the game stands and why, by name.
    pub fn verdict(&self) -> Result<String, Fault> {
        Ok(format!("{} {}", self.headline(), self.game.view()?.status).trim_end().into())
    }
}
