//! Puzzles: positions with one winning move, found in games and proved by the solver.
//!
//! Every proof plays the moves through the rules, so it holds for any variant. With more than two
//! seats, the win holds whatever all the others do.

mod attempt;
mod making;
mod proving;
#[cfg(test)]
mod tests;

use noughts_core::text::number;
use noughts_core::{Fault, Game, Played, Rules, Seat};

pub use self::attempt::{Attempt, Progress, judge_attempt};
pub use self::making::{Order, make, within_game};

/// The most turns in which a puzzle can be asked to win.
pub const DEEPEST: u32 = 10;

/// Why a game with rolls ahead, or with secrets, has none.
pub const NEED_CERTAINTY: &str = "puzzles need a sure win, so a game with chance or secrets has none";

/// A position in which exactly one move wins soonest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The moves that lead to it.
    pub moves: Vec<String>,
    /// The answer, and then the game to its end against the longest defence.
    pub line: Vec<String>,
    /// The winner's turns in that line.
    pub depth: u32,
    /// Every other move is proved not to win at all, and not only to fail to win so soon.
    pub is_only_win: bool,
    /// How many moves there are to choose from.
    pub choices: usize,
}

impl Puzzle {
    /// The winning move.
    pub fn answer(&self) -> &str {
        &self.line[0]
    }

    /// The moves to the end of the game, the answer included.
    pub fn plies(&self) -> u32 {
        self.line.len() as u32
    }

    /// The game at the puzzle's position. `start` is where its moves begin.
    pub fn game<R: Rules>(&self, start: &Game<R>) -> Result<Game<R>, Fault> {
        let mut game = start.rewound(0)?;
        for name in &self.moves {
            game.play_named(name)
                .map_err(|error| Fault::new(format!("a puzzle's move was refused: {error}")))?;
        }
        Ok(game)
    }

    /// What the player to move is called.
    pub fn side<R: Rules>(&self, start: &Game<R>) -> Result<String, Fault> {
        let game = self.game(start)?;
        Ok(game.side(game.status().turn().unwrap_or(Seat::FIRST)))
    }

    /// The answer and what follows, in words.
    pub fn solution(&self) -> String {
        match &self.line[1..] {
            [] => format!("{}.", self.answer()),
            rest => format!("{}. Against the best defence, play goes on {}.", self.answer(), rest.join(", ")),
        }
    }

    /// What to ask of the player called `side`.
    pub fn task(&self, side: &str) -> String {
        match self.depth {
            1 => format!("{side} to play, and win."),
            depth => format!("{side} to play, and win in {} turns.", number(depth as usize)),
        }
    }
}

/// The most moves that anyone has made in one turn.
fn longest_turn(history: &[Played]) -> u32 {
    let turns = history.chunk_by(|one, next| one.seat == next.seat);
    turns.map(<[_]>::len).max().unwrap_or(1) as u32
}
