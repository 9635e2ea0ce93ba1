//! What SGF's properties mean in a game of five in a row.

use encoding_rs::{Encoding, UTF_8};
use noughts_core::text::{clean, excerpt};

use super::collection::Collection;
use super::move_string::split_cells;
use super::sgf_syntax::{MainLine, Property, main_line, next_game};
use super::size::Size;
use super::text::Text;
use super::transcript::{Colour, MOST_MOVES, Score, Transcript, USUAL_VARIANT, too_many_moves};
use crate::error::Error;
use crate::files::require_size;
use crate::library::plain_name;
use crate::saves::LARGEST_RECORD;

/// The letters that name columns and rows.
pub(super) const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const USUAL_SIZE: Size = Size(15, 15);
const GO_SIZE: Size = Size(19, 19);
/// What Go's editors write in `RU`, whatever is played.
const GO_RULES: [&str; 6] = ["japanese", "chinese", "korean", "aga", "goe", "nz"];
const RENJU: &str = "renju";
const CONNECT6: &str = "connect6";
/// On a board no larger than Go's, this is a pass.
const OLD_PASS: &str = "tt";

/// Our variants, and what `RU` holds for each in other programs' files. We write the first.
/// The later ones for renju are tournament openings, after which play is the same.
pub(super) const RULE_NAMES: [(&str, &[&str]); 4] = [
    (USUAL_VARIANT, &["Freestyle", "Gomoku", "0"]),
    ("gomoku-standard", &["Standard", "1"]),
    ("renju", &["Renju", "4", "RIF", "Soosyrv", "Soosyrv-8", "Taraguchi", "Taraguchi-10", "Yamaguchi"]),
    ("caro", &["Caro", "8"]),
];

/// Reads every game of an SGF file: at least one. Only the main line of each is kept.
pub fn read_sgf(name: &str, bytes: &[u8]) -> Result<Vec<Transcript>, Error> {
    let mut games = Collection::keeping_all();
    read(name, bytes, &mut games)?;
    games.into_all(name)
}

pub(super) fn read(name: &str, bytes: &[u8], games: &mut Collection) -> Result<(), Error> {
    require_size(name, bytes.len(), LARGEST_RECORD)?;
    let text = match declared_encoding(bytes) {
        Some(encoding) => Text::in_encoding(name, bytes, encoding),
        None => Text::new(name, bytes)?,
    };
    let mut next = next_game(text.content(), 0);
    while let Some(start) = next {
        let line = main_line(text.content(), start);
        next = match line.end {
            Ok(end) => next_game(text.content(), end),
            Err((at, _)) if text.content()[at..].contains(']') => next_root(text.content(), at),
            Err(_) => None,
        };
        if games.count == 0 && next.is_none() {
            let only = transcript(&text, &line)?;
            games.add(|| only);
        } else {
            // One bad game does not hide the others.
            let damaged = |error| Transcript { damage: Some(error), ..Transcript::default() };
            games.add(|| transcript(&text, &line).unwrap_or_else(damaged));
        }
    }
    if games.count == 0 {
        return Err(text.mistake(0, "there is no game in this SGF file", "a game begins with `(;GM[4]`"));
    }
    Ok(())
}

/// After damage the brackets cannot be trusted, so only a game's own first properties mark one.
fn next_root(text: &str, damage: usize) -> Option<usize> {
    let mut starts = std::iter::successors(next_game(text, damage), |&at| next_game(text, at + 1));
    starts.find(|&at| {
        let first = text[at + 1..].trim_start().trim_start_matches(';').trim_start();
        at > damage && ["GM[", "FF[", "CA[", "SZ[", "AP["].iter().any(|root| first.starts_with(root))
    })
}

/// The encoding that `CA` names. Editors keep that property when they convert a file to UTF-8 or
/// from it, so it is believed only between the others.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let label = &bytes[bytes.windows(3).position(|start| start == b"CA[")? + 3..];
    let encoding = Encoding::for_label_no_replacement(label.split(|&byte| byte == b']').next()?)?;
    Some(encoding.output_encoding()).filter(|&encoding| encoding != UTF_8 && str::from_utf8(bytes).is_err())
}

impl MainLine {
    fn find(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    fn words(&self, name: &str) -> Option<String> {
        self.find(name).map(|property| clean(property.value.trim())).filter(|words| !words.is_empty())
    }

    /// The points of each move that writes them as `j10`, as Little Golem does.
    fn named_moves(&self) -> impl Iterator<Item = Vec<String>> {
        let moves = self.properties.iter().filter(|property| property.name == "B" || property.name == "W");
        moves.map(|property| split_cells(&property.value).0).filter(|cells| !cells.is_empty())
    }

    /// Little Golem gives neither a game's kind nor its size, and its events do not always name the game.
    fn is_connect6(&self) -> bool {
        let is_named = self.words("EV").is_some_and(|event| event.to_lowercase().contains(CONNECT6));
        is_named && self.named_moves().next().is_some() || self.named_moves().any(|cells| cells.len() == 2)
    }

    fn has_go_rules(&self) -> bool {
        self.words("RU").is_some_and(|rules| GO_RULES.contains(&rules.to_lowercase().as_str()))
    }
}

/// The size and rules of a game that states neither, and anything to say about them.
fn defaults(text: &Text, line: &MainLine) -> Result<(Size, Option<&'static str>, Option<String>), Error> {
    let Some(kind) = line.find("GM") else {
        if line.is_connect6() {
            return Ok((GO_SIZE, Some(CONNECT6), None));
        }
        let is_doubtful = line.has_go_rules() || line.named_moves().next().is_some();
        let notice = "the file does not say which game this is, and looks as if it may be another";
        return Ok((USUAL_SIZE, None, is_doubtful.then(|| notice.into())));
    };
    match kind.value.trim() {
        "4" => Ok((USUAL_SIZE, None, None)),
        "5" => Ok((USUAL_SIZE, Some(RENJU), None)),
        "1" => {
            let notice =
                "the file says that this is Go, as a Go editor does of renju; it is not played as Go";
            Ok((GO_SIZE, Some(RENJU), Some(notice.into())))
        }
        other => {
            let message = format!("this is a game of another kind, GM[{}]", excerpt(other));
            Err(text.mistake(
                kind.at,
                &message,
                "noughts reads GM[4], and renju that is marked GM[1] or GM[5]",
            ))
        }
    }
}

fn transcript(text: &Text, line: &MainLine) -> Result<Transcript, Error> {
    let (usual_size, usual_rules, notice) = defaults(text, line)?;
    let size = line.find("SZ").map_or(Ok(usual_size), |Property { value, at, .. }| {
        let (width, height) = value.split_once(':').unwrap_or((value, value));
        Size::parse(width, height).filter(|size| size.0.max(size.1) <= LETTERS.len()).ok_or_else(|| {
            text.mistake(*at, "this is not a board's size", "write SZ[15] or SZ[15:12], up to 52 each way")
        })
    })?;
    let rules = line.words("RU").filter(|_| !line.has_go_rules());
    let variations = line.has_variations.then(|| "only the main line is shown, with no variations".into());
    let mut game = Transcript {
        size: Some(size),
        rules: rules.map(|rules| variant_name(&rules)).or(usual_rules.map(String::from)),
        names: ["PB", "PW"].map(|name| line.words(name).unwrap_or_default()),
        result: line.words("RE").and_then(|result| result_in_words(&result)),
        notices: notice.into_iter().chain(variations).collect(),
        ..Transcript::default()
    };
    let placed = line.properties.iter().try_for_each(|property| {
        apply(&mut game, size, property).map_err(|message| text.damage(property.at, &message))
    });
    game.damage = placed.err().or(line.end.err().map(|(at, message)| text.damage(at, message)));
    Ok(game)
}

/// Adds what a property does to the game, if anything.
fn apply(game: &mut Transcript, size: Size, Property { name, value, .. }: &Property) -> Result<(), String> {
    let colour = if name.ends_with('B') { Colour::Black } else { Colour::White };
    match name.as_str() {
        "B" | "W" => add_move(game, size, colour, value.trim()),
        "AB" | "AW" if game.moves.is_empty() => set_up(game, size, colour, value),
        "AB" | "AW" | "AE" => Err(format!(
            "the board is edited before move {}, which noughts cannot follow",
            game.moves.len() + 1
        )),
        "PL" if game.moves.is_empty() => {
            let is_white = ["w", "2"].contains(&value.trim().to_ascii_lowercase().as_str());
            game.to_move = Some(if is_white { Colour::White } else { Colour::Black });
            Ok(())
        }
        _ => Ok(()),
    }
}

fn add_move(game: &mut Transcript, size: Size, colour: Colour, value: &str) -> Result<(), String> {
    let number = game.moves.len() + 1;
    let is_pass = value.is_empty() || value == OLD_PASS && size.0.max(size.1) <= GO_SIZE.0;
    if number > MOST_MOVES {
        return Err(too_many_moves());
    } else if is_pass && game.moves.is_empty() {
        // This is how some editors hand the first move to the other side.
        game.to_move = Some(colour.other());
    } else if is_pass {
        return Err(format!("move {number} is a pass, which noughts does not have"));
    } else if value.eq_ignore_ascii_case("resign") {
        game.result = Some(format!("{}: {colour:?} resigned", Score::Won(colour.other()).in_words()));
    } else {
        let by_letters = point(value).and_then(|(column, row)| size.cell(column, row));
        let cells = by_letters.map(|cell| vec![cell]).or_else(|| named_cells(value));
        let cells = cells.ok_or_else(|| format!("move {number}: {}", off_board(value, size)))?;
        game.moves.extend(cells.into_iter().map(|cell| (cell, Some(colour))));
    }
    Ok(())
}

/// The cells of `j10` or `j9l11`.
fn named_cells(value: &str) -> Option<Vec<String>> {
    let (cells, rest) = split_cells(value);
    (rest.is_empty() && !cells.is_empty()).then_some(cells)
}

/// `value` is a point, or two corners of a rectangle.
fn set_up(game: &mut Transcript, size: Size, colour: Colour, value: &str) -> Result<(), String> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let ((left, top), (right, bottom)) = point(from).zip(point(to)).ok_or_else(|| off_board(value, size))?;
    for (column, row) in (left..=right).flat_map(|column| (top..=bottom).map(move |row| (column, row))) {
        game.setup.push((size.cell(column, row).ok_or_else(|| off_board(value, size))?, colour));
    }
    if game.setup.len() > size.0 * size.1 {
        game.setup.clear();
        return Err("more marks are set up than the board has cells".into());
    }
    Ok(())
}

fn off_board(value: &str, size: Size) -> String {
    format!("`{}` is no point on the {size} board", excerpt(value))
}

fn point(value: &str) -> Option<(usize, usize)> {
    let mut places = value.trim().chars().map(|letter| LETTERS.find(letter));
    let point = (places.next()??, places.next()??);
    places.next().is_none().then_some(point)
}

fn variant_name(rules: &str) -> String {
    let rules = excerpt(rules);
    let is_meant = |names: &[&str]| names.iter().any(|name| plain_name(name) == plain_name(&rules));
    RULE_NAMES
        .iter()
        .find(|(_, names)| is_meant(names))
        .map_or(rules.clone(), |(variant, _)| (*variant).into())
}

fn result_in_words(result: &str) -> Option<String> {
    let result = result.to_ascii_lowercase();
    let (winner, loser) = match result.split('+').next()? {
        "b" => ("Black", "White"),
        "w" => ("White", "Black"),
        "0" | "draw" => return Some(Score::Drawn.in_words()),
        _ => return None,
    };
    Some(match result.split('+').nth(1) {
        Some("r" | "resign") => format!("{winner} won: {loser} resigned"),
        Some("t" | "time") => format!("{winner} won: {loser} ran out of time"),
        _ => format!("{winner} won"),
    })
}
