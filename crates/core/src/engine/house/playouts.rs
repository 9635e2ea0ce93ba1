//! Random games under house rules. A rule is asked only about the move that was picked, and a
//! placement that concerns no rule and makes no line is played with no call at all.

use fastrand::Rng;

use super::rule::{Gist, Play, PlayKind};
use super::{Bans, HouseRules};
use crate::engine::{Action, Cell, Content, Engine, Position};
use crate::{Fault, Move, Rules, Tally};

/// Once this many picks in a row are forbidden, the rules are asked about every move after all.
const MOST_PICKS: usize = 16;

struct RandomGames<'a> {
    engine: &'a Engine,
    house: &'a HouseRules,
    random: &'a mut Rng,
    has_time: &'a mut dyn FnMut() -> bool,
    scratch: Vec<Move>,
    /// Past the opening, a move is one's own mark on any empty cell, and only a line ends the game early.
    only_fills: bool,
    /// While only cells are filled, those that are empty, with the last one drawn at the end. It is
    /// cleared after any move that could have changed others.
    empty: Vec<Cell>,
}

/// Why a game was given up.
enum Stopped {
    OutOfTime,
    Fault(Fault),
}

impl From<Fault> for Stopped {
    fn from(fault: Fault) -> Stopped {
        Stopped::Fault(fault)
    }
}

impl HouseRules {
    /// Whether a rule's answer about one move is the same with no other beside it.
    pub(crate) fn can_be_asked_singly(&self) -> bool {
        self.rules
            .iter()
            .all(|stacked| !(stacked.declared.is_first_interface && stacked.declared.powers.forbid))
    }

    /// `None` as soon as `has_time` says no.
    pub(crate) fn random_games(
        &self,
        engine: &Engine,
        from: &Position,
        games: u32,
        random: &mut Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        let ruleset = engine.shared.properties;
        let only_fills = ruleset.only_fills
            && ruleset.ends_at_first_line
            && ruleset.fills_in_any_order
            && engine.most_choices() == 1
            && engine.parts.matcher.is_none()
            && !self.adds_moves();
        let mut player = RandomGames {
            engine,
            house: self,
            random,
            has_time,
            scratch: Vec::new(),
            only_fills,
            empty: Vec::new(),
        };
        let mut tally = Tally::default();
        for _ in 0..games {
            let mut position = from.clone();
            match player.play_to_the_end(&mut position) {
                Ok(()) => tally.count(engine.status(&position), 1),
                Err(Stopped::OutOfTime) => return Ok(None),
                Err(Stopped::Fault(fault)) => return Err(fault),
            }
        }
        Ok(Some(tally))
    }

    /// Whether any rule must be told of a placement that makes no line.
    #[inline]
    fn reacts_to(&self, engine: &Engine, position: &Position, played: Play) -> bool {
        self.rules.iter().map(|stacked| &stacked.declared).any(|declared| {
            (declared.follows_moves() || declared.powers.decide)
                && declared.reacts_to.fires(engine.lines(), position, played)
        })
    }
}

impl RandomGames<'_> {
    fn play_to_the_end(&mut self, position: &mut Position) -> Result<(), Stopped> {
        self.empty.clear();
        for _ in 0..self.engine.move_cap() {
            let Some(action) = self.pick(position)? else { return Ok(()) };
            if self.play_quietly(position, action) {
                self.empty.pop();
            } else {
                self.empty.clear();
                self.spend()?;
                self.engine.act_knowing(position, action, Bans::Unknown)?;
            }
        }
        // The last move may have left no move that is allowed.
        self.pick(position).map(drop)
    }

    fn spend(&mut self) -> Result<(), Stopped> {
        if (self.has_time)() { Ok(()) } else { Err(Stopped::OutOfTime) }
    }

    /// A move that no rule forbids, each as likely as any other. `None` if the game is over.
    #[inline]
    fn pick(&mut self, position: &mut Position) -> Result<Option<Action>, Stopped> {
        if position.end.is_some() {
            return Ok(None);
        }
        for _ in 0..MOST_PICKS {
            let Some(drawn) = self.draw(position) else { break };
            if !self.house.must_be_asked(self.engine, position, drawn) {
                return Ok(Some(drawn));
            }
            self.spend()?;
            if !self.house.forbids(self.engine, position, drawn)? {
                return Ok(Some(drawn));
            }
        }
        self.empty.clear();
        self.engine.begin_move(position, Bans::Known)?;
        Ok(self.engine.random_move(position, self.random, &mut self.scratch).map(Action::from))
    }

    /// A move, which may yet be forbidden.
    #[inline]
    fn draw(&mut self, position: &Position) -> Option<Action> {
        if !self.is_filling(position) {
            self.empty.clear();
            return self.engine.random_move(position, self.random, &mut self.scratch).map(Action::from);
        }
        if self.empty.is_empty() {
            list_empty_cells(position, &mut self.empty);
        }
        let last = self.empty.len().checked_sub(1)?;
        self.empty.swap(self.random.u32(..=last as u32) as usize, last);
        Some(Action::put(self.empty[last]))
    }

    #[inline]
    fn is_filling(&self, position: &Position) -> bool {
        self.only_fills && position.is_past_opening() && !self.engine.is_restricted(position)
    }

    /// Makes the move, unless it could do more than fill a cell and pass the turn on.
    #[inline]
    fn play_quietly(&mut self, position: &mut Position, action: Action) -> bool {
        let engine = self.engine;
        let Some(cell) = action.target().filter(|_| self.is_filling(position) && position.board.room() > 1)
        else {
            return false;
        };
        let side = position.turn.side;
        let mark = engine.pieces.mark_of(side);
        let played = Play { side, mark, gist: Gist::new(PlayKind::Place, None, Some(cell)) };
        position.board.replace(engine.topology(), cell, mark.into());
        if engine.lines().has_line_at(position, cell) || self.house.reacts_to(engine, position, played) {
            position.board.replace(engine.topology(), cell, Content::EMPTY);
            return false;
        }
        position.turn = engine.turns().after(position.turn);
        if let Some(house) = &mut position.house {
            house.forget_moves();
        }
        true
    }
}

/// Every cell is written and only an empty one is kept, since a branch on each would be guessed wrong.
fn list_empty_cells(position: &Position, empty: &mut Vec<Cell>) {
    let bytes = position.board.bytes();
    empty.resize(bytes.len(), Cell::from_index(0));
    let mut count = 0;
    for (index, &byte) in bytes.iter().enumerate() {
        empty[count] = Cell::from_index(index);
        count += usize::from(Content(byte) == Content::EMPTY);
    }
    empty.truncate(count);
}
