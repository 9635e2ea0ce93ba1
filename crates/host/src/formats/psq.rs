//! Piskvork's `.psq`: a header, a line `x,y,ms` for each move, then perhaps names and more.
//!
//! Gomocup's judge adds a last line, such as `1,Renju`, with the result and the league.

use noughts_core::text::{clean, excerpt};

use super::size::Size;
use super::text::Text;
use super::transcript::{Colour, Score, Transcript};
use crate::error::Error;
use crate::files::lines;

const HEADER: &str = "piskvorky";
/// How the name of each league begins, and its rules.
const LEAGUES: [(&str, &str); 5] = [
    ("freestyle", "gomoku"),
    ("fastgame", "gomoku"),
    ("standard", "gomoku-standard"),
    ("renju", "renju"),
    ("caro", "caro"),
];
/// This league needed exactly five in 2023, and a file does not give its year.
const CHANGEABLE_LEAGUE: &str = "caro";

pub(super) fn has_header(text: &str) -> bool {
    text.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

/// Reads a `.psq` file.
pub fn read_psq(name: &str, bytes: &[u8]) -> Result<Transcript, Error> {
    let text = Text::new(name, bytes)?;
    let mut lines = lines(text.content(), 0).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let (at, header) = lines.next().unwrap_or_default();
    let size = size(header.trim_start()).ok_or_else(|| {
        text.mistake(
            at,
            "this .psq file does not give its board's size",
            "begin it with `Piskvorky 15x15, 11:11, 0`",
        )
    })?;
    let mut transcript = Transcript { size: Some(size), ..Transcript::default() };

    let mut timed = true;
    let mut instant_moves = 0;
    while let Some((at, line)) = lines.next_if(|(_, line)| point(line).is_some()) {
        let number = transcript.moves.len() + 1;
        // `7,12,40` cut short can read as `7,1`, which is another cell.
        let has_time = line.matches(',').count() == 2;
        let could_go_on = point(line).is_some_and(|(_, y)| y.saturating_mul(10) <= size.1);
        if timed && !has_time && could_go_on && !line.ends_with('\n') {
            transcript.damage = Some(text.damage(at, &format!("this game is cut off in move {number}")));
            return Ok(transcript);
        }
        timed = has_time;
        let is_instant = line.split(',').nth(2).is_some_and(|time| time.trim() == "0");
        instant_moves += usize::from(is_instant && instant_moves + 1 == number);
        match point(line).and_then(|(x, y)| size.cell(x.checked_sub(1)?, y.checked_sub(1)?)) {
            Some(cell) => transcript.moves.push((cell, None)),
            None => {
                let message = format!("move {number} is off the {size} board, whose cells count from 1");
                transcript.damage = Some(text.damage(at, &message));
                return Ok(transcript);
            }
        }
    }

    let trailer: Vec<(usize, &str)> = lines.collect();
    if let Some(&(at, line)) = trailer.first()
        && (is_broken_move(line) || trailer.iter().any(|(_, later)| point(later).is_some()))
    {
        let number = transcript.moves.len() + 1;
        let message =
            format!("move {number} should be two numbers such as `8,8`, not `{}`", excerpt(line.trim()));
        transcript.damage = Some(text.damage(at, &message));
        return Ok(transcript);
    }
    let trailer =
        trailer.into_iter().map(|(_, line)| line.trim()).filter(|line| line.parse::<i64>().is_err());
    let mut names = Vec::new();
    for line in trailer {
        match line.split_once(',').and_then(|(result, league)| Some((result.trim().parse().ok()?, league))) {
            Some((result, league)) => {
                add_league(&mut transcript, league.trim());
                add_result(&mut transcript, result, instant_moves, name);
            }
            None => names.push(clean(line)),
        }
    }
    transcript.names = names.try_into().unwrap_or_default();
    // The header ends with which of the two started.
    if header.split(',').nth(2).is_some_and(|starter| starter.trim() == "1") {
        transcript.names.reverse();
    }
    Ok(transcript)
}

fn add_league(transcript: &mut Transcript, league: &str) {
    let name = league.to_lowercase();
    transcript.may_need_exact_line = name.starts_with(CHANGEABLE_LEAGUE);
    match LEAGUES.iter().find(|(start, _)| name.starts_with(start)) {
        Some((_, variant)) => transcript.rules = Some((*variant).into()),
        None => {
            transcript.notices.push(format!("the rules of its league, `{}`, are unknown", excerpt(league)))
        }
    }
}

/// `result` is 0 for a draw, or the winning engine. Engine 1 is whichever moved first after the
/// opening that the judge set out, whose moves took no time.
fn add_result(transcript: &mut Transcript, result: i64, instant_moves: usize, file_name: &str) {
    let first_engine = if instant_moves.is_multiple_of(2) { Colour::Black } else { Colour::White };
    let by_times = match result {
        0 => return transcript.result = Some(Score::Drawn.in_words()),
        1 => first_engine,
        2 => first_engine.other(),
        _ => return,
    };
    // An engine's move can take no time too, so anything else that tells the winner comes first.
    transcript.is_winner_guessed = true;
    transcript.result = Some(match winner_in_name(file_name) {
        Some(winner) => Score::Won(winner).in_words(),
        None => format!("{}, going by which moves took no time", Score::Won(by_times).in_words()),
    });
}

/// The judge names a file with four numbers: its opening, its two engines, and the colour that won.
fn winner_in_name(file_name: &str) -> Option<Colour> {
    let stem = std::path::Path::new(file_name).file_stem()?.to_str()?;
    let numbers: Option<Vec<u32>> =
        stem.rsplit('-').next()?.split('_').map(|part| part.parse().ok()).collect();
    match numbers?[..] {
        [_, _, _, 1] => Some(Colour::Black),
        [_, _, _, 2] => Some(Colour::White),
        _ => None,
    }
}

fn size(header: &str) -> Option<Size> {
    let size = has_header(header).then(|| header[HEADER.len()..].split(',').next())??;
    let (width, height) = size.split_once(['x', 'X', '×'])?;
    Size::parse(width, height)
}

/// The column and row of `x,y` or `x,y,ms`.
fn point(line: &str) -> Option<(usize, usize)> {
    let mut fields = line.split(',').map(str::trim);
    let point = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let is_time = fields.next().is_none_or(|time| time.is_empty() || time.parse::<i64>().is_ok());
    (is_time && fields.next().is_none()).then_some(point)
}

/// Whether a line that is no move was meant as one, and is not a name, a number or `1,Renju`.
fn is_broken_move(line: &str) -> bool {
    match line.split_once([',', ';']) {
        Some((column, rest)) => {
            let is_word = rest.trim().starts_with(char::is_alphabetic) && !rest.contains(',');
            column.trim().parse::<i64>().is_ok() && !is_word || rest.split(',').count() == 2
        }
        None => !line.ends_with('\n') && line.trim().parse::<usize>().is_ok_and(|column| column > 0),
    }
}
