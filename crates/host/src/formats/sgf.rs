//! What SGF's properties mean in a game of five in a row.

use std::borrow::Cow;

use noughts_core::text::{clean, excerpt};

use super::sgf_syntax::{MainLine, Property, main_line, next_game};
use super::size::Size;
use super::text::Text;
use super::transcript::{Colour, Transcript, USUAL_VARIANT};
use crate::error::Error;
use crate::library::plain_name;
use crate::saves::LARGEST_RECORD;

/// The letters that name columns and rows.
pub(super) const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const USUAL_SIZE: Size = Size(15, 15);
const MOST_GAMES: usize = 10_000;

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
    let text = Text::new(name, &in_declared_encoding(bytes))?;
    let (mut games, mut next) = (Vec::new(), next_game(text.content(), 0));
    while let Some(start) = next {
        if games.len() == MOST_GAMES {
            return Err(text.mistake(
                start,
                &format!("this file has more than {MOST_GAMES} games"),
                "split it",
            ));
        }
        let line = main_line(text.content(), start);
        next = match line.end {
            Ok(end) => next_game(text.content(), end),
            Err((at, _)) if text.content()[at..].contains(']') => next_root(text.content(), at),
            Err(_) => None,
        };
        match transcript(&text, &line) {
            Ok(game) => games.push(game),
            Err(error) if games.is_empty() && next.is_none() => {
                return Err(error);
            }
            // One bad game does not hide the others.
            Err(error) => games.push(Transcript { damage: Some(error), ..Transcript::default() }),
        }
    }
    if games.is_empty() {
        return Err(text.mistake(0, "there is no game in this SGF file", "a game begins with `(;GM[4]`"));
    }
    Ok(games)
}

/// After damage the brackets cannot be trusted, so only a game's own first properties mark one.
fn next_root(text: &str, damage: usize) -> Option<usize> {
    let mut starts = std::iter::successors(next_game(text, damage), |&at| next_game(text, at + 1));
    starts.find(|&at| {
        let first = text[at + 1..].trim_start().trim_start_matches(';').trim_start();
        at > damage && ["GM[", "FF[", "CA[", "SZ[", "AP["].iter().any(|root| first.starts_with(root))
    })
}

/// In some encodings that `CA` names, half of a character can look like `]` or `\`.
fn in_declared_encoding(bytes: &[u8]) -> Cow<'_, [u8]> {
    let declared = || {
        let label = &bytes[bytes.windows(3).position(|start| start == b"CA[")? + 3..];
        encoding_rs::Encoding::for_label_no_replacement(label.split(|&byte| byte == b']').next()?)
    };
    match declared().filter(|_| bytes.len() <= LARGEST_RECORD && str::from_utf8(bytes).is_err()) {
        Some(encoding) => encoding.output_encoding().decode(bytes).0.into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

fn transcript(text: &Text, line: &MainLine) -> Result<Transcript, Error> {
    let find = |name: &str| line.properties.iter().find(|property| property.name == name);
    let words = |name: &str| {
        find(name).map(|property| clean(property.value.trim())).filter(|words| !words.is_empty())
    };
    if let Some(game) = find("GM").filter(|game| game.value.trim() != "4") {
        let message = format!("this is a game of another kind, GM[{}]", excerpt(&game.value));
        return Err(text.mistake(game.at, &message, "noughts reads GM[4], which is gomoku and renju"));
    }
    let size = find("SZ").map_or(Ok(USUAL_SIZE), |Property { value, at, .. }| {
        let (width, height) = value.split_once(':').unwrap_or((value, value));
        Size::parse(width, height).filter(|size| size.0.max(size.1) <= LETTERS.len()).ok_or_else(|| {
            text.mistake(*at, "this is not a board's size", "write SZ[15] or SZ[15:12], up to 52 each way")
        })
    })?;
    let mut game = Transcript {
        size: Some(size),
        rules: words("RU").map(|rules| variant_name(&rules)),
        names: ["PB", "PW"].map(|name| words(name).unwrap_or_default()),
        result: words("RE").and_then(|result| result_in_words(&result)),
        notices: Vec::from_iter(
            line.has_variations.then(|| "only the main line is shown, with no variations".into()),
        ),
        ..Transcript::default()
    };
    let placed = line.properties.iter().try_for_each(|property| {
        place(&mut game, size, property).map_err(|message| text.damage(property.at, &message))
    });
    game.damage = placed.err().or(line.end.err().map(|(at, message)| text.damage(at, message)));
    Ok(game)
}

/// Adds what a property puts on the board, if anything.
fn place(game: &mut Transcript, size: Size, Property { name, value, .. }: &Property) -> Result<(), String> {
    let colour = if name.ends_with('B') { Colour::Black } else { Colour::White };
    let number = game.moves.len() + 1;
    let off_board = || format!("`{}` is no point on the {size} board", excerpt(value));
    match name.as_str() {
        "B" | "W" if value.trim().is_empty() => {
            Err(format!("move {number} is a pass, which noughts does not have"))
        }
        "B" | "W" => {
            let cell = point(value).and_then(|(column, row)| size.cell(column, row));
            game.moves.push((cell.ok_or_else(|| format!("move {number}: {}", off_board()))?, Some(colour)));
            Ok(())
        }
        "AB" | "AW" if game.moves.is_empty() => {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let ((left, top), (right, bottom)) = point(from).zip(point(to)).ok_or_else(off_board)?;
            for (column, row) in
                (left..=right).flat_map(|column| (top..=bottom).map(move |row| (column, row)))
            {
                game.setup.push((size.cell(column, row).ok_or_else(off_board)?, colour));
            }
            if game.setup.len() > size.0 * size.1 {
                game.setup.clear();
                return Err("more marks are set up than the board has cells".into());
            }
            Ok(())
        }
        "AB" | "AW" | "AE" => {
            Err(format!("the board is edited before move {number}, which noughts cannot follow"))
        }
        _ => Ok(()),
    }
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
        "0" | "draw" => return Some("it was a draw".into()),
        _ => return None,
    };
    Some(match result.split('+').nth(1) {
        Some("r" | "resign") => format!("{winner} won: {loser} resigned"),
        Some("t" | "time") => format!("{winner} won: {loser} ran out of time"),
        _ => format!("{winner} won"),
    })
}
