//! renju.net's database, which is XML: lists of rules and of players, and games that refer to both by number.

use std::collections::HashMap;

use noughts_core::text::{clean, excerpt};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::collection::Collection;
use super::move_string::{split_cells, why_cells_stop};
use super::size::Size;
use super::text::Text;
use super::transcript::{Colour, Score, Transcript};
use crate::error::Error;

const SIZE: Size = Size(15, 15);
const RENJU: &str = "renju";
const GOMOKU: &str = "gomoku-standard";
const GOMOKU_CATEGORY: &str = "2";
/// The rules of that category, for an excerpt that lacks the list of rules.
const GOMOKU_RULES: [&str; 4] = ["7", "11", "15", "28"];

pub(super) fn read(text: &Text, games: &mut Collection) -> Result<(), Error> {
    let mut database = Database { text, players: HashMap::new(), categories: HashMap::new(), open: None };
    if let Err((at, cause)) = database.read(games) {
        games.damage = Some(text.damage(at, &format!("this XML is damaged: {cause}")));
        // The last move before the damage may be part of another.
        if let Some(mut game) = database.open.take() {
            game.moves.truncate(game.moves.rfind(char::is_whitespace).unwrap_or(0));
            games.add(|| game.transcript(text));
        }
    }
    if games.count == 0 {
        let no_games =
            || text.mistake(0, "there is no game in this XML file", "give a database from renju.net");
        return Err(games.damage.take().unwrap_or_else(no_games));
    }
    // The lists may come after the games, so until now those have held numbers.
    games.kept_mut().for_each(|game| database.look_up_numbers(game));
    Ok(())
}

struct Database<'a> {
    text: &'a Text,
    /// Each player's name, and each rule's category, by number.
    players: HashMap<String, String>,
    categories: HashMap<String, String>,
    open: Option<OpenGame<'a>>,
}

/// A game whose closing tag is yet to come.
struct OpenGame<'a> {
    tag: BytesStart<'a>,
    moves: String,
    /// The offset of its moves.
    at: usize,
    is_in_moves: bool,
}

impl<'a> Database<'a> {
    fn read(&mut self, games: &mut Collection) -> Result<(), (usize, String)> {
        let text = self.text;
        let mut reader = Reader::from_str(text.content());
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let mut depth = 0_usize;
        loop {
            let at = reader.buffer_position() as usize;
            let event = reader
                .read_event()
                .map_err(|cause| (reader.error_position() as usize, excerpt(&cause.to_string())))?;
            match event {
                Event::Start(tag) => {
                    depth += 1;
                    self.open(tag, reader.buffer_position() as usize);
                }
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    self.open.iter_mut().for_each(|game| game.is_in_moves = false);
                    if let Some(game) = self.open.take_if(|_| tag.name().0.eq_ignore_ascii_case("game")) {
                        games.add(|| game.transcript(text));
                    }
                }
                Event::Text(words) => self.add_moves(&words),
                Event::CData(words) => self.add_moves(&words),
                Event::GeneralRef(entity) => {
                    let letter = entity.resolve_char_ref().ok().flatten();
                    self.add_moves(&letter.map_or_else(|| format!("&{};", &*entity), String::from));
                }
                Event::Eof if depth > 0 => return Err((at, "it is cut off".into())),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn open(&mut self, tag: BytesStart<'a>, content_at: usize) {
        match tag.name().0.to_ascii_lowercase().as_str() {
            "game" => {
                self.open = Some(OpenGame { tag, moves: String::new(), at: content_at, is_in_moves: false })
            }
            "move" => {
                if let Some(game) = &mut self.open {
                    game.is_in_moves = true;
                    game.at = content_at;
                }
            }
            "player" => {
                let name = format!("{} {}", attribute(&tag, "name"), attribute(&tag, "surname"));
                self.players.insert(attribute(&tag, "id"), name.trim().into());
            }
            "rule" => drop(self.categories.insert(attribute(&tag, "id"), attribute(&tag, "category"))),
            _ => {}
        }
    }

    fn add_moves(&mut self, words: &str) {
        if let Some(game) = self.open.as_mut().filter(|game| game.is_in_moves) {
            game.moves.push_str(words);
        }
    }

    fn look_up_numbers(&self, game: &mut Transcript) {
        for name in &mut game.names {
            *name = self.players.get(name).cloned().unwrap_or_default();
        }
        let rule = game.rules.take().unwrap_or_default();
        let is_gomoku = match self.categories.get(&rule) {
            Some(category) => category == GOMOKU_CATEGORY,
            None => GOMOKU_RULES.contains(&rule.as_str()),
        };
        game.rules = Some(if is_gomoku { GOMOKU } else { RENJU }.into());
    }
}

impl OpenGame<'_> {
    /// Its names and rules are still numbers. Those of the players are for the colours that they ended with.
    fn transcript(&self, text: &Text) -> Transcript {
        let score = match attribute(&self.tag, "bresult").as_str() {
            "1" => Some(Score::Won(Colour::Black)),
            "0" => Some(Score::Won(Colour::White)),
            "0.5" => Some(Score::Drawn),
            _ => None,
        };
        let (cells, rest) = split_cells(&self.moves);
        let at = self.at + self.moves.len() - rest.len();
        Transcript {
            size: Some(SIZE),
            rules: Some(attribute(&self.tag, "rule")),
            names: ["black", "white"].map(|colour| attribute(&self.tag, colour)),
            result: score.map(Score::in_words),
            damage: why_cells_stop(cells.len(), rest).map(|cause| text.damage(at, &cause)),
            moves: cells.into_iter().map(|cell| (cell, None)).collect(),
            ..Transcript::default()
        }
    }
}

/// It is empty if it is missing.
fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let mut attributes = tag.attributes();
    let found = attributes.with_checks(false).flatten().find(|each| each.key.0.eq_ignore_ascii_case(name));
    let Some(found) = found else { return String::new() };
    // An entity that XML does not have is left as it is.
    clean(found.normalized_value(XmlVersion::Implicit1_0).as_deref().unwrap_or(&found.value).trim())
}
