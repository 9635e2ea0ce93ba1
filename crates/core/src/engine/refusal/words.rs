//! Each refusal in words.

use super::Refusal;
use crate::engine::topology::lattice_names;
use crate::engine::{Action, Cell, Engine};
use crate::notation::column_name;
use crate::text::{capital, excerpt, list, number};

/// A longer list of choices is cut short.
const MOST_LISTED: usize = 12;
const PICK_EMPTY: &str = "Pick an empty square.";

impl Refusal {
    /// The cause and the remedy, in sentences that a child can act on.
    pub fn in_words(&self, engine: &Engine) -> String {
        let words = match self.cause_and_remedy(engine) {
            (cause, remedy) if remedy.is_empty() => cause,
            (cause, remedy) => format!("{cause} {remedy}"),
        };
        engine.topology().layout().in_own_words(words)
    }

    pub(crate) fn cause(&self, engine: &Engine) -> String {
        engine.topology().layout().in_own_words(self.cause_and_remedy(engine).0)
    }

    /// The remedy is empty where the cause says it all.
    fn cause_and_remedy(&self, engine: &Engine) -> (String, String) {
        let topology = engine.topology();
        let name = |cell: &Cell| topology.name(*cell);
        let any_of = |cells: &[Cell]| match cells.len() {
            ..=MOST_LISTED => list(topology.names(cells), "or"),
            _ => format!("{} and others", topology.names(&cells[..MOST_LISTED]).join(", ")),
        };
        let can_go_to = |cells: &[Cell]| {
            if cells.is_empty() {
                "Move another mark.".into()
            } else {
                format!("It can go to {}.", any_of(cells))
            }
        };
        let instead = |example: &Option<Action>| {
            example.and_then(|action| suggestion(engine, action)).unwrap_or_default()
        };
        match self {
            Refusal::NotACell { text } => (
                format!("\"{}\" is not a square.", excerpt(text)),
                format!("Name one like {}.", topology.layout().example()),
            ),
            Refusal::OffBoard { text } => {
                let text = excerpt(text);
                // A name can also fall in a gap in the middle of a board that is no rectangle.
                let can_have_gaps = topology.lattice().is_none() && !topology.is_unbounded();
                let cause = match can_have_gaps {
                    true => format!("There is no square at {text}."),
                    false => format!("{text} is off the board."),
                };
                (cause, format!("Pick a square from {}.", topology.layout().extent()))
            }
            Refusal::WhichLayer { text } => {
                let text = excerpt(text);
                let numbered = topology.lattice().map(lattice_names::prefix_words).unwrap_or_default();
                let prefix = "1:".repeat(numbered.len());
                (
                    format!("Say which {} {text} is on, like {prefix}{text}.", list(numbered, "and")),
                    String::new(),
                )
            }
            Refusal::Taken { cell, mark } => {
                (format!("{} already has {}.", name(cell), mark.with_article()), PICK_EMPTY.into())
            }
            Refusal::Occupied { cell } => (format!("{} already has a piece.", name(cell)), PICK_EMPTY.into()),
            Refusal::Blocked { cell } => (format!("{} is blocked.", name(cell)), PICK_EMPTY.into()),
            Refusal::BoardClosed { cell } => (
                format!("Board {} is closed.", topology.board_of(*cell) + 1),
                "Play on an open board.".into(),
            ),
            Refusal::WhichMark { cell } => {
                (format!("Say which mark: {0}=X or {0}=O.", name(cell)), String::new())
            }
            Refusal::WrongMark { cell, own } => {
                (format!("You play {own} in this game."), format!("Just say {}.", name(cell)))
            }
            Refusal::NoSuchColumn { text, columns } => (
                format!("There is no column {}.", excerpt(text)),
                format!("Pick one from a to {}.", column_name(columns - 1)),
            ),
            Refusal::ColumnFull { column } => {
                (format!("Column {column} is full."), "Pick another column.".into())
            }
            Refusal::WouldFall { cell, landing } => (
                format!("A mark on {} would fall to {}.", name(cell), name(landing)),
                format!("Play {}, or pick another column.", name(landing)),
            ),
            Refusal::NoneInHand { example } => {
                let example = example.and_then(|action| engine.action_name(action).ok());
                (
                    "All your marks are on the board.".into(),
                    example.map(|name| format!("Move one, like {name}.")).unwrap_or_default(),
                )
            }
            Refusal::SupplyUsedUp { example } => {
                ("You have nothing left to put down.".into(), instead(example))
            }
            Refusal::StillInHand => ("You still have a mark to put down.".into(), PICK_EMPTY.into()),
            Refusal::MarksDoNotMove => ("Marks do not move in this game.".into(), PICK_EMPTY.into()),
            Refusal::NotYours { cell, own } => (
                format!("{} does not have {}.", name(cell), own.with_article()),
                "Move one of your own marks.".into(),
            ),
            Refusal::OutOfReach { from, to, reachable } => (
                format!("A mark slides one step along a line, so {} cannot reach {}.", name(from), name(to)),
                can_go_to(reachable),
            ),
            Refusal::CannotReach { from, to, reachable } => {
                (format!("The mark on {} cannot reach {}.", name(from), name(to)), can_go_to(reachable))
            }
            Refusal::Frozen { cell } => (
                format!("The mark on {} is in a line, so it has to stay.", name(cell)),
                "Move another mark.".into(),
            ),
            Refusal::NoSwapRule => ("There is no swapping in this game.".into(), PICK_EMPTY.into()),
            Refusal::NoPassing => ("There is no passing in this game.".into(), "Make a move.".into()),
            Refusal::TooLateToSwap => {
                ("Only the second player's first move can be a swap.".into(), String::new())
            }
            Refusal::BannedOpening => {
                ("The game may not open there.".into(), "Pick another square for the first move.".into())
            }
            Refusal::NotNow { example } => ("You cannot do that now.".into(), instead(example)),
            Refusal::HouseRule { reason } => (reason.clone(), String::new()),

            Refusal::WhichPiece { cell, in_hand } => {
                let moves =
                    in_hand.iter().take(MOST_LISTED / 3).map(|label| format!("{}={label}", name(cell)));
                (format!("Say which piece, as in {}.", list(moves, "or")), String::new())
            }
            Refusal::NotInHand { label, in_hand } => (
                format!("You cannot put down {label} now."),
                format!("You can play {}.", list(in_hand, "or")),
            ),
            Refusal::NoSuchPiece { text, example } => {
                (format!("\"{}\" is not a piece.", excerpt(text)), instead(example))
            }
            Refusal::PieceUsed { label, example } => {
                (format!("{label} has been played already."), instead(example))
            }
            Refusal::TooSmall { cell } => (
                format!("Only a larger piece can cover the one on {}.", name(cell)),
                "Pick another piece, or another square.".into(),
            ),
            Refusal::SizeTaken { cell } => (
                format!("{} already has a piece of that size.", name(cell)),
                "Pick another size, or another square.".into(),
            ),
            Refusal::NoCoveringFromHand { count } => (
                format!(
                    "A piece from your hand may cover only one of {} opposing pieces in a row.",
                    number(*count)
                ),
                PICK_EMPTY.into(),
            ),

            Refusal::CannotPop { cell } => (
                format!("{} is not one of your marks in the bottom row.", name(cell)),
                "Only those can be popped out.".into(),
            ),
            Refusal::NotOnEdge { cell } => (
                format!("{} is not on the edge.", name(cell)),
                "Take a square from the edge of the board.".into(),
            ),
            Refusal::OpponentsSquare { cell } => (
                format!("{} has an opposing mark.", name(cell)),
                "Take a square that is empty or yours.".into(),
            ),
            Refusal::NotAnEnd { taken, entries } => (
                format!("{} must go back in at another end of its row or column.", name(taken)),
                format!("Push it in at {}.", any_of(entries)),
            ),
            Refusal::NothingToTake { cell, example } => {
                (format!("{} has no opposing mark.", name(cell)), instead(example))
            }
            Refusal::Protected { cell } => (
                format!("The mark on {} is in a line, so it is safe.", name(cell)),
                "Take one that is not in a line.".into(),
            ),

            Refusal::CannotSlideIn { cell } => (
                format!("No mark can slide in from a side and stop on {}.", name(cell)),
                "Pick a square where one would stop.".into(),
            ),
            Refusal::SentElsewhere { corners: [from, to] } => (
                "The last mark sent you to another box.".into(),
                format!("Play in the box from {} to {}.", name(from), name(to)),
            ),
            Refusal::IllegalRun { cell, length } => (
                format!(
                    "A mark on {} would make {} in a row, which is not allowed now.",
                    name(cell),
                    number(*length)
                ),
                "Pick another move.".into(),
            ),
            Refusal::MustGo { place } => (format!("This mark must go {place}."), String::new()),

            Refusal::AgainstTheDie { place } => {
                ("That is not where the die says.".into(), format!("Play {place}."))
            }
            Refusal::RollIsNext { example } => {
                let example = example.and_then(|action| engine.action_name(action).ok());
                (
                    "A roll is next, and that is not one of its outcomes.".into(),
                    example.map(|name| format!("Give one like {name}.")).unwrap_or_default(),
                )
            }
            Refusal::HowManyChips { most: 0 } => ("You have no chips to bid.".into(), "Say bid=0.".into()),
            Refusal::HowManyChips { most } => {
                ("It is time to bid.".into(), format!("Say how many chips, from bid=0 to bid={most}."))
            }

            Refusal::WhichSide => ("Say which side: side=X or side=O.".into(), String::new()),
            Refusal::HowManyOffers { least, most } if least == most => {
                (format!("There must be {} offers.", number(*most)), format!("Say offers={most}."))
            }
            Refusal::HowManyOffers { least, most } => {
                (format!("Say how many, from offers={least} to offers={most}."), String::new())
            }
            Refusal::OfferedAlready { cell, twin } if cell == twin => {
                (format!("{} is on offer already.", name(cell)), "Offer another square.".into())
            }
            Refusal::OfferedAlready { cell, twin } => (
                format!("{} gives the same position as {}, turned or mirrored.", name(cell), name(twin)),
                "Offer another square.".into(),
            ),
            Refusal::NotOffered { offers } => {
                ("That square was not offered.".into(), format!("Choose {}.", any_of(offers)))
            }
        }
    }
}

/// Such as "Give one box a quarter turn, like a1=cw."
fn suggestion(engine: &Engine, example: Action) -> Option<String> {
    let step = engine.step_that_makes(example).ok()?;
    Some(format!("{}, like {}.", capital(&step.task(engine)), step.name(engine, example)))
}
