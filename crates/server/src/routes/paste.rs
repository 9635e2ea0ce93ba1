//! Reading a game that someone has pasted into the analysis board.

use axum::Json;
use noughts_core::text::{capital, counted, excerpt};
use noughts_core::{Game, Seat};
use noughts_host::{
    AnyRules, Columns, Contents, Import, Record, RefusedMove, Sitting, Transcript, follow_moves,
};
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Reply};
use crate::request::Body;
use crate::study::{MOST_MOVES, Studied, Subject};
use crate::visitor::Visitor;

/// What errors call a text that has no file.
const PASTED: &str = "the pasted text";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Paste {
    text: String,
    /// What a bare list of moves is played in.
    subject: Subject,
    /// The name of the rules to judge it by, in place of its own or the subject's.
    variant: Option<String>,
    columns: Option<Columns>,
    /// Which of several games, from 1.
    number: Option<usize>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Pasted {
    subject: Subject,
    /// As far as they could be read and played.
    moves: Vec<String>,
    /// By seat. They may be empty.
    names: Vec<String>,
    result: Option<String>,
    /// How many games the text holds.
    games: usize,
    /// Why the moves stop before the text does.
    problem: Option<String>,
    /// Why the moves may be meant to skip column i.
    doubt_about_columns: Option<String>,
    notices: Vec<String>,
}

pub(super) async fn read(visitor: Visitor, Body(paste): Body<Paste>) -> Reply<Json<Pasted>> {
    let read = move |visitor: &Visitor| {
        let mut pasted = paste.read(visitor)?;
        if pasted.moves.len() > MOST_MOVES {
            pasted.moves.truncate(MOST_MOVES);
            pasted.problem = Some(format!("Only the first {MOST_MOVES} moves can be studied."));
        }
        pasted.notices = pasted.notices.iter().map(|notice| sentence(notice)).collect();
        pasted.doubt_about_columns = pasted.doubt_about_columns.as_deref().map(sentence);
        Ok(Json(pasted))
    };
    visitor.run_heavy(read).await
}

impl Paste {
    fn read(&self, visitor: &Visitor) -> Reply<Pasted> {
        match Contents::read(PASTED, self.text.as_bytes(), self.number.unwrap_or(1)) {
            Ok(Contents::Saved(record, damage)) => self.read_saved(&record, damage.as_ref(), visitor),
            Ok(Contents::Imported(games)) => {
                let too_few =
                    || Refusal::illegal(&format!("This text holds only {}.", counted(games.count, "game")));
                let transcript = games.wanted().ok_or_else(too_few)?;
                let damage = transcript.damage.as_ref().or(games.damage.as_ref());
                let pasted = match transcript.tells_its_game() {
                    true => self.read_record(transcript, visitor)?,
                    // One list is tried as it stands, as `--moves` is, and the rules say what is wrong with it.
                    false if games.count == 1 => {
                        return Ok(self.read_moves(None, visitor)?.about(transcript));
                    }
                    false => self.read_moves(Some(transcript), visitor)?.about(transcript),
                };
                let problem = pasted.problem.or(damage.map(damage_in_words));
                Ok(Pasted { games: games.count, problem, ..pasted })
            }
            // Only the rules can tell whether other words are moves, as a plugin's may be.
            Err(error) => match self.read_moves(None, visitor)? {
                pasted if pasted.moves.is_empty() => Err(error.into()),
                pasted => Ok(pasted),
            },
        }
    }

    /// Plays one game of the text, or else all of it, from the subject.
    fn read_moves(&self, one_game: Option<&Transcript>, visitor: &Visitor) -> Reply<Pasted> {
        let chosen = self.variant.clone().map(|rules| Subject { rules: Some(rules), ..Subject::default() });
        let subject = chosen.unwrap_or_else(|| self.subject.clone());
        let Studied { variant, game } = subject.open(visitor)?;
        let columns = self.columns.unwrap_or_default();
        let followed = match one_game {
            Some(transcript) => transcript.follow_from(&game, &variant, columns)?,
            None => follow_moves(&game, &variant, &self.text, columns)?,
        };
        Ok(Pasted {
            subject,
            moves: names_of_moves(&followed.game),
            games: 1,
            problem: followed.refusal.as_ref().map(refusal_in_words),
            doubt_about_columns: followed.doubt_about_columns,
            notices: followed.notices,
            ..Pasted::default()
        })
    }

    fn read_record(&self, transcript: &Transcript, visitor: &Visitor) -> Reply<Pasted> {
        let variants = &visitor.app.variants;
        let named = self.variant.as_deref();
        let (library, variant) = match named.and_then(|name| name.strip_prefix("games/")) {
            Some(game) => (variants.games(), Some(game)),
            None => (variants.library(&visitor.group), named),
        };
        let how = Import { variant, columns: self.columns.unwrap_or_default(), ..Import::default() };
        let imported = transcript.import(&library, how)?;
        let sitting = &imported.sitting;
        let prefix = if sitting.variant().is_preset() { "" } else { "games/" };
        Ok(Pasted {
            subject: Subject {
                rules: Some(format!("{prefix}{}", imported.variant)),
                set: Some(imported.assignments),
                start: sitting.start().cloned(),
                ..Subject::default()
            },
            moves: names_of_moves(sitting.game()),
            names: names_by_seat(sitting),
            result: imported.result.as_deref().map(sentence),
            games: 1,
            problem: imported.refusal.as_ref().map(refusal_in_words),
            doubt_about_columns: imported.doubt_about_columns,
            notices: [sitting.variant().notices(), &imported.notices].concat(),
        })
    }

    /// A browser may name rules, and not bring plugins of its own. So a saved game is played under
    /// the rules that have its name here.
    fn read_saved(
        &self,
        record: &Record,
        damage: Option<&noughts_host::Error>,
        visitor: &Visitor,
    ) -> Reply<Pasted> {
        let rules = self.variant.clone().unwrap_or_else(|| record.rules.name.clone());
        let mut subject = Subject { rules: Some(rules), ..Subject::default() };
        let variant = subject.open(visitor)?.variant;
        let (sitting, refusal) = Sitting::from_record(variant.clone(), record)?;
        subject.first = Some(sitting.first_mark());
        subject.start = record.start.clone();
        let game = sitting.game();
        let refusal =
            refusal.map(|reason| format!("Move {} is not allowed. {reason}", game.history().len() + 1));
        let differences = record.rules.differences_in_play(variant.frozen());
        let notice =
            format!("the saved rules differ from {} here in {}", variant.name(), differences.join(", "));
        Ok(Pasted {
            subject,
            moves: names_of_moves(game),
            names: names_by_seat(&sitting),
            result: game.stopped().map(|_| sitting.verdict()).transpose()?,
            games: 1,
            problem: refusal.or(damage.map(damage_in_words)),
            notices: Vec::from_iter((!differences.is_empty()).then_some(notice)),
            ..Pasted::default()
        })
    }
}

impl Pasted {
    /// With what the tags of a list say of its game.
    fn about(self, transcript: &Transcript) -> Pasted {
        Pasted {
            names: transcript.names.to_vec(),
            result: transcript.result.as_deref().map(sentence),
            ..self
        }
    }
}

fn names_by_seat(sitting: &Sitting) -> Vec<String> {
    Seat::all(sitting.players().len()).map(|seat| sitting.player(seat).name.clone()).collect()
}

pub(super) fn names_of_moves(game: &Game<AnyRules>) -> Vec<String> {
    game.history().iter().map(|played| played.name.clone()).collect()
}

fn sentence(remark: &str) -> String {
    format!("{}.", capital(remark))
}

fn refusal_in_words(RefusedMove { index, text, reason }: &RefusedMove) -> String {
    format!("Move {index}, {}, is not allowed. {reason}", excerpt(text))
}

fn damage_in_words(damage: &noughts_host::Error) -> String {
    let mistakes = damage.clone().into_diagnostics();
    let Some(mistake) = mistakes.first() else { return String::new() };
    let place = mistake.line_number().map(|line| format!("in line {line}, ")).unwrap_or_default();
    sentence(&format!("{place}{}", mistake.message))
}
