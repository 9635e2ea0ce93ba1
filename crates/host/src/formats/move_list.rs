//! Playing a list of moves, however it was written.

use noughts_core::notation::split_moves;
use noughts_core::text::{capital, clean};
use noughts_core::{Fault, Game, MoveError, Rules, Seat};

use super::columns::{self, Columns};
use super::transcript::{Colour, Transcript};
use super::{scanner, tagged};
use crate::library::plain_name;
use crate::variant::{AnyRules, Variant};

/// With more columns than this, some column's number has two digits.
const MOST_DIGIT_COLUMNS: usize = 9;

/// A move of a list that was not played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RefusedMove {
    /// Its place in the list, from 1.
    pub index: usize,
    /// As it was written.
    pub text: String,
    /// Why.
    pub reason: String,
}

/// A game, as far as a list of moves could take it.
#[non_exhaustive]
pub struct Followed {
    /// After the last move that was legal.
    pub game: Game<AnyRules>,
    /// The move that was not.
    pub refusal: Option<RefusedMove>,
    /// Why the moves may be meant to skip column i.
    pub doubt_about_columns: Option<String>,
    /// Anything else that the reader should know.
    pub notices: Vec<String>,
}

/// Plays the moves of `text` in a game of `variant`. They may be run together, numbered or tagged.
pub fn follow_moves(
    start: &Game<AnyRules>,
    variant: &Variant,
    text: &str,
    columns: Columns,
) -> Result<Followed, Fault> {
    // A plugin may give its moves any names, so a list that is legal as it stands is never reinterpreted.
    let words = split_moves(text, !start.rules().lists_every_move());
    let as_typed = Vec::from_iter(words.into_iter().map(|word| (word.to_owned(), None)));
    let followed = follow(start, &as_typed, columns, columns == Columns::All)?;
    let mut games = scanner::games(text);
    let Some(written) = games.next().filter(|_| followed.refusal.is_some()) else { return Ok(followed) };

    let transcript = tagged::transcript(&written);
    let mut followed = transcript.follow_from(start, variant, columns)?;
    let next_game = games.next();
    let stray = next_game.as_ref().filter(|next| !next.is_marked);
    let stray = stray.map(|next| (next.at, "it stands after the end of the game".to_owned()));
    if let Some((at, cause)) = written.damage.or(stray).filter(|_| followed.refusal.is_none()) {
        let index = followed.game.history().len() - start.history().len() + 1;
        let text = clean(text[at..].split_whitespace().next().unwrap_or_default());
        followed.refusal = Some(RefusedMove { index, text, reason: format!("{}.", capital(&cause)) });
    }
    if let Some(rules) = transcript.rules.filter(|rules| plain_name(rules) != plain_name(variant.name())) {
        followed.notices.push(format!("the tags say that this is a game of {rules}, not {}", variant.name()));
    }
    if next_game.is_some_and(|next| next.is_marked) {
        followed.notices.push("another game follows this one, and was not read".into());
    }
    Ok(followed)
}

/// A move as it was written, and who the file says made it.
pub(super) type WrittenMove = (String, Option<Colour>);

impl Transcript {
    /// Plays its moves from `start`, whatever it says of its own rules.
    #[doc(hidden)]
    pub fn follow_from(
        &self,
        start: &Game<AnyRules>,
        variant: &Variant,
        columns: Columns,
    ) -> Result<Followed, Fault> {
        self.follow(start, &self.moves_under(variant), columns)
    }

    /// The moves one by one, where that depends on the rules.
    pub(super) fn moves_under(&self, variant: &Variant) -> Vec<WrittenMove> {
        let mut moves = self.moves.clone();
        if !self.is_typed {
            return moves;
        }
        if let Some((index, colour)) = self.picked_colour.filter(|_| self.has_sides_to_pick(variant)) {
            let pick = if colour == Colour::Black { "side=X" } else { "side=O" };
            moves.insert(index.min(moves.len()), (pick.into(), None));
        }
        let rules = variant.rules();
        let width = rules.engine().and_then(|engine| engine.topology().flat_size()).map(|[width, _]| width);
        let has_digit_columns = variant.frozen().value("board.gravity") == true
            && width.is_some_and(|width| width <= MOST_DIGIT_COLUMNS);
        let mut apart = Vec::new();
        for part in moves.iter().flat_map(|(word, _)| split_moves(word, !rules.lists_every_move())) {
            match has_digit_columns && part.bytes().all(|byte| byte.is_ascii_digit()) {
                true => apart.extend(part.chars().map(|digit| (digit.to_string(), None))),
                false => apart.push((part.to_owned(), None)),
            }
        }
        apart
    }

    /// Whether the file's pick of a colour is a move under these rules. Otherwise only the marks count.
    pub(super) fn has_sides_to_pick(&self, variant: &Variant) -> bool {
        self.picked_colour.is_some() && variant.frozen().value("opening.protocol") == "swap2"
    }

    /// Plays `moves`, which are this transcript's. `columns` holds where the file does not say.
    pub(super) fn follow(
        &self,
        start: &Game<AnyRules>,
        moves: &[WrittenMove],
        columns: Columns,
    ) -> Result<Followed, Fault> {
        let may_doubt = self.is_typed && self.columns.is_none() && columns == Columns::All;
        let columns = if self.is_typed { self.columns.unwrap_or(columns) } else { Columns::All };
        let mut followed = follow(start, moves, columns, may_doubt)?;
        followed.notices.clone_from(&self.notices);
        // Where turns vary in length, so may the numbers' shares.
        let alternates = start.rules().engine().is_some_and(|engine| engine.ruleset_properties().alternates);
        if let Some(number) = self.uneven_number.filter(|_| alternates) {
            followed.notices.push(format!(
                "`{number}.` has more or fewer moves than `1.` has. If one is missing, the later ones are given to the wrong side"
            ));
        }
        Ok(followed)
    }
}

fn follow(
    start: &Game<AnyRules>,
    moves: &[WrittenMove],
    columns: Columns,
    may_doubt: bool,
) -> Result<Followed, Fault> {
    let names = moves.iter().map(|(name, _)| name.as_str());
    let doubt_about_columns = columns::doubt_about(names, start.rules()).filter(|_| may_doubt);
    let mut followed =
        Followed { game: start.clone(), refusal: None, doubt_about_columns, notices: Vec::new() };
    let first_colour = moves.first().and_then(|&(_, colour)| colour);
    for ((text, colour), index) in moves.iter().zip(1..) {
        let turn = followed.game.status().turn();
        let played = match (colour, turn) {
            (Some(colour), Some(turn)) if (Some(*colour) == first_colour) != (turn == Seat::FIRST) => Err(
                MoveError::Illegal(format!("The file gives this move to {colour:?}, whose turn it is not.")),
            ),
            _ => match columns.to_ours(text) {
                Ok(name) => followed.game.play_named(&name),
                Err(reason) => Err(MoveError::Illegal(reason)),
            },
        };
        match played {
            Ok(()) => {}
            Err(MoveError::Fault(fault)) => return Err(fault),
            Err(MoveError::Illegal(reason)) => {
                followed.refusal = Some(RefusedMove { index, text: clean(text), reason });
                break;
            }
        }
    }
    Ok(followed)
}
