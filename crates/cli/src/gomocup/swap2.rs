//! The Swap2 opening. One player places three stones. The other takes a colour, or places two more
//! and leaves the choice to the first. White moves next.

use std::time::Instant;

use noughts_search::Budget;

use super::Brain;
use super::playing::{Playing, no_move_left};
use super::stones::Point;

const OPENING: &str = "opening.protocol=swap2";
const TAKE_BLACK: &str = "side=X";
const TAKE_WHITE: &str = "side=O";

/// What we do with our turn of the opening.
pub(super) enum Decision {
    /// These stones are added, and the opponent chooses.
    Place(Vec<Point>),
    TakeBlack,
    TakeWhite,
}

impl Brain {
    /// The answer to `SWAP2BOARD`: some stones, `SWAP` for Black, or White's next move.
    pub(super) fn swap2_reply(&mut self) -> Result<String, String> {
        let started = Instant::now();
        // Taking White leaves a move to find.
        let share = if self.stones()?.all.is_empty() { 1.0 } else { 0.5 };
        match self.decide_swap2(share)? {
            Decision::Place(points) => Ok(Vec::from_iter(points.iter().map(Point::to_string)).join(" ")),
            Decision::TakeBlack => Ok("SWAP".into()),
            Decision::TakeWhite => {
                let playing = self.playing()?;
                let name = self.best_move(&playing, self.budget_left(started)?)?;
                self.play_ours(playing, &name)
            }
        }
    }

    /// Takes our turn after the stones so far, in this share of a move's time.
    pub(super) fn decide_swap2(&mut self, share: f64) -> Result<Decision, String> {
        let started = Instant::now();
        let mut playing = self.opening_so_far()?;
        let seat = playing.game.status().turn();
        let mut placed = Vec::new();
        // Our turn has three stones, or a choice, or two stones.
        let mut steps_left: u32 = if playing.game.history().is_empty() { 3 } else { 1 };
        while playing.game.status().turn() == seat {
            let left = self.budget_left(started)?;
            let time = left.time.map(|time| time.mul_f64(share) / steps_left.max(1));
            steps_left = steps_left.saturating_sub(1);
            let name = self.best_move(&playing, Budget { time, ..left })?;
            if name == TAKE_BLACK || name == TAKE_WHITE {
                self.stones_mut()?.take_colour(name == TAKE_BLACK);
                self.may_be_reversed = false;
                return Ok(if name == TAKE_BLACK { Decision::TakeBlack } else { Decision::TakeWhite });
            }
            playing.game.play_named(&name).map_err(|error| error.to_string())?;
            let stones = self.stones_mut()?;
            let point = stones.point(&name).ok_or_else(no_move_left)?;
            stones.add_in_turn(&point.to_string())?;
            placed.push(point);
        }
        // If a `TURN` follows, the opponent has taken White.
        self.stones_mut()?.take_colour(true);
        Ok(Decision::Place(placed))
    }

    fn opening_so_far(&mut self) -> Result<Playing, String> {
        let stones = self.stones()?;
        let squares = Vec::from_iter(stones.all.iter().map(|stone| stones.square(stone.point)));
        if ![0, 3, 5].contains(&squares.len()) {
            return Err(format!("a Swap2 opening has 0, 3 or 5 stones, not {}", squares.len()));
        }
        let mut playing = self.set_out(&[], &[], Some(OPENING))?;
        squares
            .iter()
            .try_for_each(|square| playing.game.play_named(square))
            .map_err(|error| error.to_string())?;
        Ok(playing)
    }
}
