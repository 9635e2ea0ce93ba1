//! A game from another program, and how it is played through under our rules.

use std::sync::Arc;
use std::time::Duration;

use noughts_core::{MoveError, Rules, Seat};

use super::size::Size;
use crate::error::Error;
use crate::library::Library;
use crate::sitting::{Player, Sitting};

/// The variant of a game whose file names none.
pub(super) const USUAL_VARIANT: &str = "gomoku";

/// A side, as other programs call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Usually the first to move.
    Black,
    /// Usually the second.
    White,
}

/// A game as another program wrote it down. No rules have judged it yet.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub(super) size: Option<Size>,
    /// What the file calls its rules, as a variant's name if we know one.
    pub rules: Option<String>,
    /// Black's name and White's. They may be empty.
    pub names: [String; 2],
    /// The cells that are filled before the first move.
    pub setup: Vec<(String, Colour)>,
    /// The moves in our notation, each with its side if the file gives one.
    pub moves: Vec<(String, Option<Colour>)>,
    /// How the file says that the game ended. The position may not show it.
    pub result: Option<String>,
    /// What a reader should know about how the file was understood.
    pub notices: Vec<String>,
    /// Why the moves stop before the file does.
    pub damage: Option<Error>,
}

impl Transcript {
    /// Plays the game through on the file's board, under `variant` or else the file's own rules.
    /// If a move is refused, the game stops before it, and the second value says why.
    pub fn play(
        &self,
        library: &Library,
        variant: Option<&str>,
        assignments: &[String],
    ) -> Result<(Sitting, Option<MoveError>), Error> {
        let first = self.moves.first().and_then(|(_, colour)| *colour).unwrap_or(Colour::Black);
        let assignments = [&self.assignments(first), assignments].concat();
        let variant = match (variant, &self.rules) {
            (Some(variant), _) => library.load(variant, &assignments)?,
            (None, Some(rules)) if library.load_bundled(rules, &[]).is_ok() => {
                library.load_bundled(rules, &assignments)?
            }
            (None, Some(rules)) if library.load_by_name(rules, &[]).is_ok() => {
                library.load_by_name(rules, &assignments)?
            }
            (None, rules) => {
                let usual = library.load_bundled(USUAL_VARIANT, &assignments)?;
                let unknown = rules.iter().map(|rules| {
                    format!("the rules `{rules}` are unknown, so {USUAL_VARIANT} stands in; --variant chooses others")
                });
                let notices = usual.notices().iter().cloned().chain(unknown).collect();
                usual.with_notices(notices)
            }
        };
        let mut names = self.names.clone();
        names.rotate_left(first as usize);
        let names = names.into_iter().chain(std::iter::repeat(String::new())).take(variant.rules().seats());
        let players = names.map(|name| Player { name, level: None }).collect();
        let mut sitting = Sitting::new(Arc::new(variant), players, 0, None)?;
        // The file does not say when it was played, and today would be wrong.
        sitting.started.clear();
        let refusal = self.moves.iter().try_for_each(|(name, colour)| {
            if let (Some(colour), Some(turn)) = (colour, sitting.game().status().turn())
                && (*colour == first) != (turn == Seat::FIRST)
            {
                let reason = format!("The file gives this move to {colour:?}, whose turn it is not.");
                return Err(MoveError::Illegal(reason));
            }
            sitting.play(name, Duration::ZERO)
        });
        Ok((sitting, refusal.err()))
    }

    /// The board and the marks on it, as ruleset keys. Whoever moves first is X.
    fn assignments(&self, first: Colour) -> Vec<String> {
        let cells = |of_first: bool| -> Vec<&String> {
            let own = self.setup.iter().filter(|(_, colour)| (*colour == first) == of_first);
            own.map(|(cell, _)| cell).collect()
        };
        let size = self.size.map(|Size(width, height)| format!("board.size={width}x{height}"));
        let marks = (!self.setup.is_empty())
            .then(|| format!("opening.marks={{ X = {:?}, O = {:?} }}", cells(true), cells(false)));
        size.into_iter().chain(marks).collect()
    }
}
