//! A game from another program, and how it is played through under our rules.

use std::sync::Arc;
use std::time::Duration;

use noughts_core::{MoveError, Rules, Seat};

use super::size::Size;
use crate::error::Error;
use crate::library::Library;
use crate::ruleset::board_assignments;
use crate::sitting::{Player, Sitting};
use crate::variant::Variant;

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
        let assignments = [&self.board(first), assignments].concat();
        let variant = match variant {
            Some(variant) => library.load(variant, &assignments)?,
            None => self.load_own_rules(library, &assignments)?,
        };
        let players = self.players(first, variant.rules().seats());
        let mut sitting = Sitting::new(Arc::new(variant), players, 0, None)?;
        // The file does not say when it was played, and today would be wrong.
        sitting.started.clear();
        let refusal = self.play_moves(&mut sitting, first).err();
        Ok((sitting, refusal))
    }

    /// The board and the marks on it, as ruleset keys. Whoever moves first is X.
    fn board(&self, first: Colour) -> Vec<String> {
        let mut crosses = Vec::new();
        let mut noughts = Vec::new();
        for (cell, colour) in &self.setup {
            let side = if *colour == first { &mut crosses } else { &mut noughts };
            side.push(cell.clone());
        }
        let size = self.size.map(|Size(width, height)| (width, height));
        board_assignments(size, &crosses, &noughts)
    }

    /// A bundled variant comes first, since that is what another program means by the name.
    fn load_own_rules(&self, library: &Library, assignments: &[String]) -> Result<Variant, Error> {
        let Some(rules) = &self.rules else { return library.load_bundled(USUAL_VARIANT, assignments) };
        if library.load_bundled(rules, &[]).is_ok() {
            return library.load_bundled(rules, assignments);
        }
        if library.load_by_name(rules, &[]).is_ok() {
            return library.load_by_name(rules, assignments);
        }
        let usual = library.load_bundled(USUAL_VARIANT, assignments)?;
        let mut notices = usual.notices().to_vec();
        notices.push(format!(
            "the rules `{rules}` are unknown, so {USUAL_VARIANT} stands in; --variant chooses others"
        ));
        Ok(usual.with_notices(notices))
    }

    /// In seat order. Any seat after the second has no name.
    fn players(&self, first: Colour, seats: usize) -> Vec<Player> {
        let mut names = self.names.to_vec();
        if first == Colour::White {
            names.reverse();
        }
        names.resize(seats, String::new());
        names.into_iter().map(|name| Player { name, level: None }).collect()
    }

    fn play_moves(&self, sitting: &mut Sitting, first: Colour) -> Result<(), MoveError> {
        for (name, colour) in &self.moves {
            if let Some(colour) = colour
                && let Some(turn) = sitting.game().status().turn()
                && (*colour == first) != (turn == Seat::FIRST)
            {
                let reason = format!("The file gives this move to {colour:?}, whose turn it is not.");
                return Err(MoveError::Illegal(reason));
            }
            sitting.play(name, Duration::ZERO)?;
        }
        Ok(())
    }
}
