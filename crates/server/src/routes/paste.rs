//! Reading a game that someone has pasted into the analysis board.

use axum::Json;
use noughts_core::Game;
use noughts_core::text::{capital, counted, excerpt};
use noughts_host::{AnyRules, Collection, Columns, Contents, Import, Record, RefusedMove, follow_moves};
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
            Ok(Contents::Imported(games)) if games.count > 1 || games.first[0].tells_its_game() => {
                self.read_record(&games, visitor)
            }
            Ok(Contents::Imported(_)) => self.read_moves(visitor),
            // Only the rules can tell whether other words are moves, as a plugin's may be.
            Err(error) => match self.read_moves(visitor)? {
                pasted if pasted.moves.is_empty() => Err(error.into()),
                pasted => Ok(pasted),
            },
        }
    }

    fn read_moves(&self, visitor: &Visitor) -> Reply<Pasted> {
        let chosen = self.variant.clone().map(|rules| Subject { rules: Some(rules), ..Subject::default() });
        let subject = chosen.unwrap_or_else(|| self.subject.clone());
        let Studied { variant, game } = subject.open(visitor)?;
        let followed = follow_moves(&game, &variant, &self.text, self.columns.unwrap_or_default())?;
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

    fn read_record(&self, games: &Collection, visitor: &Visitor) -> Reply<Pasted> {
        let too_few = || Refusal::illegal(&format!("This text holds only {}.", counted(games.count, "game")));
        let transcript = games.wanted().ok_or_else(too_few)?;
        let how = Import {
            variant: self.variant.as_deref(),
            columns: self.columns.unwrap_or_default(),
            ..Import::default()
        };
        let imported = transcript.import(&visitor.app.variants.library(&visitor.group), how)?;
        let sitting = &imported.sitting;
        let prefix = if sitting.variant().is_preset() { "" } else { "games/" };
        let damage = transcript.damage.as_ref().or(games.damage.as_ref());
        Ok(Pasted {
            subject: Subject {
                rules: Some(format!("{prefix}{}", imported.variant)),
                set: Some(imported.assignments),
                game: None,
                start: sitting.start().cloned(),
            },
            moves: names_of_moves(sitting.game()),
            names: sitting.players().iter().map(|player| player.name.clone()).collect(),
            result: imported.result.as_deref().map(sentence),
            games: games.count,
            problem: imported.refusal.as_ref().map(refusal_in_words).or(damage.map(damage_in_words)),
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
        let subject = Subject { rules: Some(rules), start: record.start.clone(), ..Subject::default() };
        let Studied { variant, game } = subject.open(visitor)?;
        let moves = Vec::from_iter(record.moves.iter().map(|(name, _)| name.as_str()));
        let followed = follow_moves(&game, &variant, &moves.join(" "), Columns::All)?;
        let differences = record.rules.differences_in_play(variant.frozen());
        let notice =
            format!("the saved rules differ from {} here in {}", variant.name(), differences.join(", "));
        Ok(Pasted {
            subject,
            moves: names_of_moves(&followed.game),
            games: 1,
            problem: followed.refusal.as_ref().map(refusal_in_words).or(damage.map(damage_in_words)),
            notices: Vec::from_iter((!differences.is_empty()).then_some(notice)),
            ..Pasted::default()
        })
    }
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
