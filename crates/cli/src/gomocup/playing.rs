//! From the stones to a game, and from a search to a move.

use std::collections::BTreeMap;
use std::time::Instant;

use noughts_core::{Game, Level, Mark, Seat};
use noughts_host::{AnyRules, Start, Variant, board_assignments};
use noughts_search::{Budget, Computer};

use super::Brain;
use super::info::RULES;
use super::stones::Stone;
use crate::computer::computer_with_notices;

/// A game, and the computer that is playing it.
#[derive(Clone)]
pub(super) struct Playing {
    pub(super) game: Game<AnyRules>,
    pub(super) computer: Computer<AnyRules>,
}

/// The game after our last move, and what it was made from.
pub(super) struct LastMove {
    playing: Playing,
    stones: Vec<Stone>,
    rule: i64,
}

impl Brain {
    /// Only `START` is off the clock, and the rule may be named after it, so every rule's plugin is
    /// loaded now. One that fails is reported when a move needs it.
    pub(super) fn load_plugins(&self) {
        for rule in RULES {
            let _ = self.library.load_bundled(rule.variant, &[]);
        }
    }

    /// Makes our move, and returns it as `x,y`.
    pub(super) fn choose(&mut self) -> Result<String, String> {
        let started = Instant::now();
        let playing = self.playing()?;
        let name = self.best_move(&playing, self.budget_left(started)?)?;
        self.play_ours(playing, &name)
    }

    /// The budget for a move that was asked for at `started`.
    pub(super) fn budget_left(&self, started: Instant) -> Result<Budget, String> {
        let budget = self.info.budget()?;
        Ok(Budget { time: budget.time.map(|time| time.saturating_sub(started.elapsed())), ..budget })
    }

    pub(super) fn best_move(&mut self, playing: &Playing, budget: Budget) -> Result<String, String> {
        let choose = |Playing { game, computer }, budget: &Budget, seed| {
            computer.choose(&game, Level::Hard, budget, seed)?.map(|chosen| game.name(chosen)).transpose()
        };
        self.search(playing, budget, choose)?.ok_or_else(no_move_left)
    }

    /// Puts our stone on the square called `name`, and returns it as `x,y`.
    pub(super) fn play_ours(&mut self, mut playing: Playing, name: &str) -> Result<String, String> {
        let rule = self.info.rule()?.number;
        let stones = self.stones_mut()?;
        let point = stones.point(name).ok_or_else(no_move_left)?;
        stones.all.push(Stone { point, is_ours: true });
        let stones = stones.all.clone();
        self.may_be_reversed = false;
        self.last_move = playing.game.play_named(name).ok().map(|()| LastMove { playing, stones, rule });
        Ok(point.to_string())
    }

    /// The game in which we are to move.
    pub(super) fn playing(&mut self) -> Result<Playing, String> {
        self.carry_on().map_or_else(|| self.game(), Ok)
    }

    /// The same game as at our last move, if all that has happened since is the opponent's reply.
    /// The computer then builds on its last search.
    fn carry_on(&mut self) -> Option<Playing> {
        let LastMove { mut playing, stones, rule } = self.last_move.take()?;
        let now = self.stones.as_ref()?;
        let (latest, earlier) = now.all.split_last()?;
        if earlier != stones || latest.is_ours || self.info.rule().ok()?.number != rule {
            return None;
        }
        playing.game.play_named(&now.square(latest.point)).ok()?;
        playing.game.status().turn().map(|_| playing)
    }

    /// The stones come in no order, so they are set out as starting marks. The first player is X.
    fn game(&mut self) -> Result<Playing, String> {
        let ours = self.stones()?.squares(true);
        let theirs = self.stones()?.squares(false);
        // To leave the second seat on turn, the opponent's latest stone is played as a move.
        if theirs.len() > ours.len()
            && let Some((latest, earlier)) = theirs.split_last()
        {
            let mut playing = self.set_out(earlier, &ours, None)?;
            match playing.game.play_named(latest) {
                Ok(()) if playing.game.status().turn().is_some() => return Ok(playing),
                Ok(()) => {}
                // It is a foul, which must not leave us with Black's bans.
                Err(_) => {
                    let marks = BTreeMap::from([(Mark::X, theirs), (Mark::O, ours)]);
                    let start = Start::Marks { marks, side: Seat::SECOND };
                    let game = self.variant(&[], &[], None)?.game_from(Mark::X, Some(&start));
                    return Ok(Playing { game: game.map_err(|error| error.to_string())?, ..playing });
                }
            }
        }
        self.set_out(&ours, &theirs, None)
    }

    /// A game with these marks on the board and X to move, under the rule and any `assignment`.
    pub(super) fn set_out(
        &mut self,
        crosses: &[String],
        noughts: &[String],
        assignment: Option<&str>,
    ) -> Result<Playing, String> {
        let variant = self.variant(crosses, noughts, assignment)?;
        let (computer, notices) = computer_with_notices(&self.library, &variant);
        self.notices.extend(notices);
        Ok(Playing { game: variant.game(Mark::X).map_err(|error| error.to_string())?, computer })
    }

    fn variant(
        &self,
        crosses: &[String],
        noughts: &[String],
        assignment: Option<&str>,
    ) -> Result<Variant, String> {
        let stones = self.stones()?;
        let rule = self.info.rule()?;
        let mut assignments = board_assignments(Some((stones.width, stones.height)), crosses, noughts);
        assignments.extend(rule.assignment.into_iter().chain(assignment).map(String::from));
        self.library.load_bundled(rule.variant, &assignments).map_err(|error| error.to_string())
    }
}

pub(super) fn no_move_left() -> String {
    "there is no move left".into()
}
