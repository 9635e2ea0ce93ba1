//! Moves as text: their names, and why one is refused.

use super::Grid;
use super::geometry::{BadCell, Cell};
use super::position::{Action, Content, Position, Swap};
use super::spec::{AtLimit, Marks};
use crate::notation::{column_name, parse_column, parse_square};
use crate::text::{excerpt, list};
use crate::{Mark, Offer, Pick};

pub(super) const BANNED: &str = "The game may not open there.";

impl Grid {
    pub(super) fn action_name(&self, action: Action) -> String {
        let name = |cell| self.geometry().name(cell);
        match (action, self.chosen_mark(action)) {
            (Action::Swap, _) => "swap".into(),
            (Action::Shift(from, to), _) => format!("{}-{}", name(from), name(to)),
            (Action::Place(cell) | Action::PlaceO(cell), Some(mark)) => format!("{}={mark}", name(cell)),
            (Action::Place(cell) | Action::PlaceO(cell), None) => name(cell),
        }
    }

    /// The mark of a placement, where the player has to say which.
    fn chosen_mark(&self, action: Action) -> Option<Mark> {
        match action {
            Action::Place(_) if self.spec.players.marks == Marks::Choice => Some(Mark::X),
            Action::PlaceO(_) => Some(Mark::O),
            _ => None,
        }
    }

    pub(super) fn describe(&self, position: &Position, action: Action) -> Offer {
        let pick = |cell| Pick::Cell(self.geometry().name(cell));
        let gestures = match action {
            Action::Swap => vec![vec![Pick::Choice("swap".into())]],
            Action::Shift(from, to) => vec![vec![pick(from), pick(to)]],
            Action::Place(cell) | Action::PlaceO(cell) => {
                let choice = self.chosen_mark(action).map(|mark| Pick::Choice(mark.to_string()));
                // Under gravity, pointing at any cell or mark of a column drops the mark in.
                let cells = [cell].into_iter().chain(self.rest_of_column(position, cell));
                cells.map(|cell| [pick(cell)].into_iter().chain(choice.clone()).collect()).collect()
            }
        };
        Offer { name: self.action_name(action), gestures }
    }

    pub(super) fn read_move(&self, position: &Position, text: &str) -> Result<Action, String> {
        let text: String = text.split_whitespace().collect();
        if text.eq_ignore_ascii_case("swap") {
            return match position.swap {
                Swap::Offered => Ok(Action::Swap),
                _ if self.spec.opening.swap => {
                    Err("Only the second player's first move can be a swap.".into())
                }
                _ => Err("There is no swapping in this game. Pick an empty square.".into()),
            };
        }
        let action = match text.split_once('-').filter(|_| !self.geometry().is_unbounded()) {
            Some((from, to)) if !from.is_empty() => self.read_shift(position, from, to)?,
            _ => self.read_placement(position, &text)?,
        };
        if action.target().is_some_and(|cell| self.is_banned(position, cell)) {
            return Err(format!("{BANNED} Pick another square for the first move."));
        }
        match position.house.as_ref().and_then(|house| house.ban(action.into())) {
            Some(reason) => Err(reason.into()),
            None => Ok(action),
        }
    }

    fn read_placement(&self, position: &Position, text: &str) -> Result<Action, String> {
        let (place, letter) =
            text.split_once('=').map_or((text, None), |(place, letter)| (place, Some(letter)));
        let cell = match self.read_column(place)? {
            Some(foot) => self.landing(position, foot).ok_or_else(|| {
                let column =
                    self.geometry().prefix_text(foot) + &column_name(self.geometry().coordinates(foot)[0]);
                format!("Column {column} is full. Pick another column.")
            })?,
            None => self.read_cell(place)?,
        };
        let name = self.geometry().name(cell);
        let own = self.mark_of_side(position.turn.side);
        if self.must_shift(position) {
            return Err(format!(
                "All your marks are on the board. Move one, like {}.",
                self.example_move(position)
            ));
        }
        self.require_empty(position, cell)?;
        if let Some(landing) = self.spec.board.gravity.then(|| self.landing(position, cell)).flatten()
            && landing != cell
        {
            let landing = self.geometry().name(landing);
            return Err(format!(
                "A mark on {name} would fall to {landing}. Play {landing}, or pick another column."
            ));
        }
        match (self.spec.players.marks, letter.map(str::parse::<Mark>)) {
            (Marks::Choice, Some(Ok(Mark::X))) => Ok(Action::Place(cell)),
            (Marks::Choice, Some(Ok(Mark::O))) => Ok(Action::PlaceO(cell)),
            (Marks::Choice, _) => Err(format!("Say which mark: {name}=X or {name}=O.")),
            (_, Some(letter)) if letter != Ok(own) => {
                Err(format!("You play {own} in this game. Just say {name}."))
            }
            _ => Ok(Action::Place(cell)),
        }
    }

    fn read_shift(&self, position: &Position, from: &str, to: &str) -> Result<Action, String> {
        let (from, to) = (self.read_cell(from)?, self.read_cell(to)?);
        let own = self.mark_of_side(position.turn.side);
        let [from_name, to_name] = [from, to].map(|cell| self.geometry().name(cell));
        if !self.must_shift(position) {
            let can_move_later = self.spec.pieces.limit.is_some() && self.spec.pieces.then != AtLimit::Vanish;
            let why = if can_move_later {
                "You still have a mark to put down"
            } else {
                "Marks do not move in this game"
            };
            return Err(format!("{why}. Pick an empty square."));
        }
        if position.get(from) != own.into() {
            return Err(format!(
                "{from_name} does not have {}. Move one of your own marks.",
                own.with_article()
            ));
        }
        self.require_empty(position, to)?;
        let mut slides = self.slides(position, from);
        if self.spec.pieces.then == AtLimit::Slide && !slides.contains(&to) {
            slides.retain(|cell| position.get(*cell) == Content::EMPTY);
            let remedy = match self.names(&slides) {
                names if names.is_empty() => "Move another mark.".into(),
                names => format!("It can go to {}.", list(names, "or")),
            };
            return Err(format!(
                "A mark slides one step along a line, so {from_name} cannot reach {to_name}. {remedy}"
            ));
        }
        Ok(Action::Shift(from, to))
    }

    fn require_empty(&self, position: &Position, cell: Cell) -> Result<(), String> {
        let name = self.geometry().name(cell);
        match position.get(cell).mark() {
            _ if self.is_closed(position, cell) => {
                Err(format!("Board {} is closed. Play on an open board.", self.geometry().board_of(cell) + 1))
            }
            Some(mark) => Err(format!("{name} already has {}. Pick an empty square.", mark.with_article())),
            None if position.get(cell) == Content::BLOCKED => {
                Err(format!("{name} is blocked. Pick an empty square."))
            }
            None => Ok(()),
        }
    }

    fn read_cell(&self, text: &str) -> Result<Cell, String> {
        let geometry = self.geometry();
        let is_on_a_layer =
            |(x, y): (i64, i64)| x < geometry.length(0) as i64 && (0..geometry.length(1) as i64).contains(&y);
        geometry.parse(text).map_err(|bad| match bad {
            BadCell::OffBoard => {
                format!("{} is off the board. Pick a square from {}.", excerpt(text), geometry.extent())
            }
            BadCell::Unreadable
                if parse_square(text).is_some_and(is_on_a_layer) && geometry.example().contains(':') =>
            {
                let parts = Vec::from_iter(geometry.prefix(Cell::from_index(0)));
                let (text, prefix) = (excerpt(text), "1:".repeat(parts.len()));
                format!(
                    "Say which {} {text} is on, like {prefix}{text}.",
                    list(parts.iter().map(|part| part.0), "and")
                )
            }
            BadCell::Unreadable => {
                format!("\"{}\" is not a square. Name one like {}.", excerpt(text), geometry.example())
            }
        })
    }

    /// With gravity on a flat board, the foot of the column that a lone letter or number names.
    fn read_column(&self, text: &str) -> Result<Option<Cell>, String> {
        let geometry = self.geometry();
        let (prefix, label) = text.split_at(text.rfind(':').map_or(0, |colon| colon + 1));
        let column = match label.parse::<usize>() {
            _ if !self.spec.board.gravity || geometry.axes().len() != 2 => return Ok(None),
            Ok(number) => number.checked_sub(1),
            Err(_) if label.len() <= 2 && parse_column(label).is_some() => parse_column(label),
            Err(_) => return Ok(None),
        };
        match column.filter(|&column| column < geometry.length(0)) {
            Some(column) => self.read_cell(&format!("{prefix}{}1", column_name(column))).map(Some),
            None => Err(format!(
                "There is no column {}. Pick one from a to {}.",
                excerpt(label),
                geometry.last_column()
            )),
        }
    }

    fn example_move(&self, position: &Position) -> String {
        let mut moves = Vec::new();
        self.first_moves(position, 1, &mut moves);
        moves.first().map(|&legal| self.action_name(legal.into())).unwrap_or_default()
    }
}
