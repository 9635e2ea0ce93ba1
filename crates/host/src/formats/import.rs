//! Playing a transcript through under our rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use noughts_core::engine::{Engine, Refusal};
use noughts_core::{Game, Mark, MoveError, Rules, Seat};

use super::columns::Columns;
use super::move_list::{Followed, RefusedMove, WrittenMove};
use super::size::Size;
use super::transcript::{Colour, Score, Transcript, USUAL_VARIANT};
use crate::error::{Diagnostic, Error};
use crate::library::Library;
use crate::ruleset::board_assignments;
use crate::sitting::{Player, Sitting};
use crate::start::Start;
use crate::variant::{AnyRules, Variant};

/// The variant of a list of bare column numbers.
const DIGITS_VARIANT: &str = "connect-four";
const EXACT_LINE: &str = "line.overline=ignored";

/// How to play a transcript through.
#[derive(Clone, Copy, Default)]
pub struct Import<'a> {
    /// The rules to judge it by, in place of the file's own.
    pub variant: Option<&'a str>,
    /// Whether `variant` and `assignments` may name files.
    pub may_name_paths: bool,
    /// Changes to the rules, as `KEY=VALUE`.
    pub assignments: &'a [String],
    /// The lettering of typed moves, where the file does not show it.
    pub columns: Columns,
}

/// A transcript, as far as the rules allow it.
#[non_exhaustive]
pub struct Imported {
    /// The game, and its players.
    pub sitting: Sitting,
    /// The name by which its variant was loaded.
    pub variant: String,
    /// The file's own rules are unknown, so that variant only stands in.
    pub is_stand_in: bool,
    /// What was set on that variant.
    pub assignments: Vec<String>,
    /// The move at which it stops.
    pub refusal: Option<RefusedMove>,
    /// How it ended, if the file says or shows that.
    pub result: Option<String>,
    /// Why the moves may be meant to skip column i.
    pub doubt_about_columns: Option<String>,
    /// Anything else that the reader should know.
    pub notices: Vec<String>,
}

/// Rules, and how to load them again.
struct Loaded {
    variant: Arc<Variant>,
    name: String,
    is_stand_in: bool,
    assignments: Vec<String>,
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
        let how = Import { variant, may_name_paths: true, assignments, columns: Columns::All };
        let Imported { sitting, refusal, .. } = self.import(library, how)?;
        Ok((sitting, refusal.map(|refusal| MoveError::Illegal(refusal.reason))))
    }

    /// Whether the file says anything of its rules or its board.
    #[doc(hidden)]
    pub fn tells_its_game(&self) -> bool {
        self.rules.is_some() || self.size.is_some()
    }

    /// As [`play`](Self::play), with all that there is to say about it.
    #[doc(hidden)]
    pub fn import(&self, library: &Library, how: Import<'_>) -> Result<Imported, Error> {
        let mut imported = self.import_under(self.load(library, how)?, how.columns)?;
        let is_won = imported.sitting.game().status().winners().is_some_and(|winners| !winners.is_empty());
        let plays_on = imported.refusal.is_some();
        if !is_won || !(plays_on || self.may_need_exact_line) {
            return Ok(imported);
        }
        // The game may have been played with no win for a longer line.
        let assignments = [how.assignments, &[EXACT_LINE.to_owned()]].concat();
        let Ok(exact) = self.load(library, Import { assignments: &assignments, ..how }) else {
            return Ok(imported);
        };
        let mut exact = self.import_under(exact, how.columns)?;
        let length = imported.sitting.game().history().len();
        if exact.sitting.game().rewound(length)?.status().turn().is_none() {
            return Ok(imported);
        }
        let overline = format!("move {length} makes a line that is longer than it need be");
        if plays_on && self.may_need_exact_line && how.variant.is_none() {
            exact.notices.push(format!("{overline} and play goes on, so only an exact line wins this game"));
            return Ok(exact);
        }
        imported.notices.push(format!(
            "{overline}. Some events, such as Gomocup's Caro league of 2023, do not count that; for those, set {EXACT_LINE}"
        ));
        Ok(imported)
    }

    fn first_colour(&self) -> Colour {
        self.moves.first().and_then(|(_, colour)| *colour).or(self.to_move).unwrap_or(Colour::Black)
    }

    /// Black's cells, and White's.
    fn set_up_cells(&self) -> [Vec<String>; 2] {
        let of = |wanted| self.setup.iter().filter(move |(_, colour)| *colour == wanted);
        [Colour::Black, Colour::White].map(|colour| of(colour).map(|(cell, _)| cell.clone()).collect())
    }

    fn load(&self, library: &Library, how: Import<'_>) -> Result<Loaded, Error> {
        let (name, is_bundled, notice) = match how.variant {
            Some(name) => (name, false, None),
            None => self.own_rules(library),
        };
        let load = |assignments: &[String]| match how.variant {
            _ if is_bundled => library.load_bundled(name, assignments),
            Some(_) if how.may_name_paths => library.load(name, assignments),
            _ => library.load_by_name(name, assignments),
        };
        let [black, white] = self.set_up_cells();
        let board = board_assignments(self.size.map(|Size(width, height)| (width, height)), &black, &white);
        let assignments = [&board, how.assignments].concat();
        let variant = load(&assignments).map_err(|error| match load(how.assignments) {
            // The mistake is in what the file asks for, which nobody typed.
            Ok(_) if !board.is_empty() => self.misfit(name, notice.as_deref(), error),
            _ => error,
        })?;
        let is_stand_in = notice.is_some();
        let notices = variant.notices().iter().cloned().chain(notice).collect();
        Ok(Loaded {
            variant: Arc::new(variant.with_notices(notices)),
            name: name.into(),
            is_stand_in,
            assignments,
        })
    }

    /// The variant's name, whether it is the bundled one, and a notice if it only stands in. A
    /// bundled variant comes first, since that is what another program means by the name.
    fn own_rules(&self, library: &Library) -> (&str, bool, Option<String>) {
        let is_digits = |(word, _): &WrittenMove| word.bytes().all(|byte| byte.is_ascii_digit());
        match self.rules.as_deref() {
            None if !self.moves.is_empty() && self.moves.iter().all(is_digits) => {
                (DIGITS_VARIANT, true, None)
            }
            None => (USUAL_VARIANT, true, None),
            Some(rules) if library.load_bundled(rules, &[]).is_ok() => (rules, true, None),
            Some(rules) if library.load_by_name(rules, &[]).is_ok() => (rules, false, None),
            Some(rules) => {
                let notice = format!("the rules `{rules}` are unknown, so {USUAL_VARIANT} stands in");
                (USUAL_VARIANT, true, Some(notice))
            }
        }
    }

    fn misfit(&self, variant: &str, notice: Option<&str>, error: Error) -> Error {
        let Error::Invalid(mistakes) = error else { return error };
        let cause = mistakes.first().map_or("", |mistake| &mistake.message);
        let rules = match (notice, &self.rules) {
            (Some(_), Some(rules)) => {
                format!("the file's rules, `{rules}`, are unknown, and its board does not suit")
            }
            _ => "the file's board does not suit".into(),
        };
        Diagnostic::new(
            format!("{rules} {variant}: {cause}"),
            "give the rules that it was played by with --variant",
        )
        .into()
    }

    fn import_under(&self, loaded: Loaded, columns: Columns) -> Result<Imported, Error> {
        let Loaded { variant, name, is_stand_in, assignments } = loaded;
        let start = self.start(&variant);
        let moves = self.moves_under(&variant);
        let Followed { game, mut refusal, doubt_about_columns, mut notices } =
            self.follow(&variant.game_from(Mark::X, start.as_ref())?, &moves, columns)?;
        if let Some(spare) = refusal.take_if(|refused| is_rest_of_last_turn(&game, &moves, refused.index)) {
            notices.push(format!("the game is won before {}, the last mark of its last turn", spare.text));
        }
        let foul = refusal.as_ref().filter(|refused| refused.index == moves.len());
        let result = foul.and_then(|refused| self.foul_in_words(&game, refused)).or(self.result_of(&game));

        let mut sitting = Sitting::new(variant.clone(), self.players(&variant), 0, None)?;
        // The file does not say when it was played, and today would be wrong.
        sitting.started.clear();
        sitting.start_from(game, start);
        Ok(Imported {
            sitting,
            variant: name,
            is_stand_in,
            assignments,
            refusal,
            result,
            doubt_about_columns,
            notices,
        })
    }

    /// Black is X, and has whatever the rules give the first side, even where White is to move.
    fn start(&self, variant: &Variant) -> Option<Start> {
        let [black, white] = self.set_up_cells();
        let marks = BTreeMap::from([(Mark::X, black), (Mark::O, white)]);
        let has_two_colours = |engine: &Engine| {
            engine.marks_to_set_up().len() == 2 && engine.ruleset_properties().has_own_marks
        };
        let is_for_stones = variant.rules().engine().is_some_and(has_two_colours);
        (self.first_colour() == Colour::White && is_for_stones)
            .then_some(Start::Marks { marks, side: Seat::SECOND })
    }

    fn colour_of(&self, seat: Seat) -> Colour {
        if seat == Seat::FIRST { self.first_colour() } else { self.first_colour().other() }
    }

    /// In seat order. Any seat after the second has no name.
    fn players(&self, variant: &Variant) -> Vec<Player> {
        let mut names = self.names.to_vec();
        // Where the pick is a move, the seats are those that the players sat down in.
        let has_swapped = self.has_sides_to_pick(variant) && self.has_swapped();
        if self.first_colour() == Colour::White || has_swapped {
            names.reverse();
        }
        names.resize(variant.rules().seats(), String::new());
        names.into_iter().map(|name| Player { name, level: None }).collect()
    }

    fn result_of(&self, game: &Game<AnyRules>) -> Option<String> {
        match game.status().winners().and_then(|winners| winners.iter().next()) {
            Some(winner) if self.is_winner_guessed => Some(Score::Won(self.colour_of(winner)).in_words()),
            _ => self.result.clone(),
        }
    }

    /// We refuse a move that a house rule forbids. Elsewhere it is played, and loses.
    fn foul_in_words(&self, game: &Game<AnyRules>, refused: &RefusedMove) -> Option<String> {
        let fouler = self.colour_of(game.status().turn().filter(|_| game.rules().seats() == 2)?);
        let (engine, position) = game.rules().as_engine(game.position())?;
        let is_foul = matches!(engine.read_move(position, &refused.text), Err(Refusal::HouseRule { .. }));
        // A foul that nobody claims costs nothing, and the file knows best.
        let went_unpunished =
            self.result.as_ref().is_some_and(|result| result.starts_with(&Score::Won(fouler).in_words()));
        (is_foul && !went_unpunished)
            .then(|| format!("{:?} won: {fouler:?}'s last move, {}, is a foul", fouler.other(), refused.text))
    }
}

/// Whether the move with this number is the last, and is the second mark of a turn whose first has won.
fn is_rest_of_last_turn(game: &Game<AnyRules>, moves: &[WrittenMove], number: usize) -> bool {
    let is_same_turn = matches!(moves, [.., (_, Some(earlier)), (_, Some(last))] if earlier == last);
    let has_long_turns = game.rules().engine().is_some_and(|engine| engine.moves_in_a_turn() > 1);
    number == moves.len() && is_same_turn && has_long_turns && game.status().turn().is_none()
}
