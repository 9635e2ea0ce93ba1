//! A saved game: a TOML file with one move to a line, last, so that a damaged one still gives
//! every move before the damage.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use noughts_core::text::clean;
use noughts_core::{MoveError, Seat, Series, Stop};
use serde::{Deserialize, Serialize};

use crate::error::{Diagnostic, Error, Place, Source};
use crate::files::{decode, lines, require_size};
use crate::ruleset::frozen::Frozen;
use crate::sitting::{Player, Sitting};
use crate::start::Start;
use crate::variant::Variant;

/// The latest format. It adds `start`, and a game with none is still written in the first.
const FORMAT: i64 = 2;
const FIRST_FORMAT: i64 = 1;
/// How every saved game begins.
pub(crate) const BANNER: &str = "# A game of noughts.";
/// The largest saved game, in bytes.
pub const LARGEST_RECORD: usize = 16 << 20;

/// Everything about one game of a series, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    format: i64,
    /// When the game began, in RFC 3339 form.
    pub started: String,
    /// The length of the series, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub games: Option<u32>,
    /// The players, in the order of their marks.
    pub players: Vec<Player>,
    /// The score before this game.
    pub series: Series,
    /// The rules as they were when it was played.
    pub rules: Frozen,
    /// Where the game began, if that was set up.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    /// The moves, each with the milliseconds that it took.
    #[serde(skip)]
    pub moves: Vec<(String, u32)>,
    /// How the game stands. `None` if the file was cut off before it.
    #[serde(skip)]
    pub end: Option<End>,
}

/// The last section of a record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    /// The seat that resigned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Seat>,
    /// The seat that ran out of time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_of_time: Option<Seat>,
    /// The players agreed to a draw.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub agreed: bool,
    /// The winning seats, for readers: loading works them out from the moves.
    #[serde(default)]
    pub winners: Vec<Seat>,
    /// `playing`, `won` or `draw`.
    pub status: String,
    /// The score with this game counted, if a series of set length has games to come.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<Series>,
}

#[derive(Serialize, Deserialize)]
struct Tail {
    end: End,
}

fn moves_text(moves: &[(String, u32)], end: Option<End>) -> String {
    let mut text = "\n# Each move, and the milliseconds that it took.\n[moves]\n".to_owned();
    for ((name, millis), number) in moves.iter().zip(1..) {
        text += &format!("{number} = [{}, {millis}]\n", toml::Value::from(name.as_str()));
    }
    if let Some(end) = end {
        text += &format!("\n{}", toml_of(&Tail { end }));
    }
    text
}

impl Sitting {
    /// The game as it is stored.
    pub fn record(&self) -> Record {
        Record {
            format: if self.start().is_some() { FORMAT } else { FIRST_FORMAT },
            started: self.started.clone(),
            games: self.games(),
            players: self.players().to_vec(),
            series: self.series().clone(),
            rules: self.variant().frozen().clone(),
            start: self.start().cloned(),
            moves: self.timed_moves(),
            end: Some(self.end()),
        }
    }

    /// What follows [`Record::head_text`] in the text of its record.
    #[doc(hidden)]
    pub fn moves_text(&self) -> String {
        moves_text(&self.timed_moves(), Some(self.end()))
    }

    fn timed_moves(&self) -> Vec<(String, u32)> {
        let millis = |spent: &Duration| spent.as_millis().try_into().unwrap_or(u32::MAX);
        let moves = self.game().history().iter().zip(self.as_match().spent());
        moves.map(|(played, spent)| (played.name.clone(), millis(spent))).collect()
    }

    fn end(&self) -> End {
        let (winners, stop) = (self.game().status().winners(), self.game().stopped());
        End {
            resigned: if let Some(Stop::Resigned(seat)) = stop { Some(seat) } else { None },
            out_of_time: if let Some(Stop::OutOfTime(seat)) = stop { Some(seat) } else { None },
            agreed: stop == Some(Stop::Agreed),
            winners: winners.unwrap_or_default().iter().collect(),
            status: self.game().status().word().into(),
            next: (winners.is_some() && self.has_set_length() && self.series_result().is_none())
                .then(|| self.standing()),
        }
    }

    /// Plays a record through. `variant` is its rules, from [`Library::thaw`](crate::Library::thaw).
    /// If a move is refused, the game stops before it, and the second value says why.
    pub fn from_record(
        variant: Arc<Variant>,
        record: &Record,
    ) -> Result<(Sitting, Option<MoveError>), Error> {
        let mut sitting =
            Sitting::continuing(variant, record.players.clone(), record.series.clone(), record.games)?;
        sitting.started = clean(&record.started);
        if record.start.is_some() {
            let game = sitting.variant().game_from(sitting.first_mark(), record.start.as_ref())?;
            sitting.start_from(game, record.start.clone());
        }
        for (name, millis) in &record.moves {
            if let Err(refusal) = sitting.play(name, Duration::from_millis((*millis).into())) {
                return Ok((sitting, Some(refusal)));
            }
        }
        let end = record.end.clone().unwrap_or_default();
        let seated = |seat: Option<Seat>| seat.filter(|seat| seat.index() < record.players.len());
        let stops = [
            seated(end.resigned).map(Stop::Resigned),
            seated(end.out_of_time).map(Stop::OutOfTime),
            end.agreed.then_some(Stop::Agreed),
        ];
        stops.into_iter().flatten().for_each(|stop| sitting.stop(stop));
        Ok((sitting, None))
    }
}

impl Record {
    /// Whether the file says that the game has ended.
    pub fn is_over(&self) -> bool {
        self.end.as_ref().is_some_and(|end| end.status != "playing")
    }

    /// The score with which the next game of the series begins, if one is due.
    pub(crate) fn next_score(&self) -> Option<&Series> {
        self.end.as_ref()?.next.as_ref()
    }

    /// Whether this could be the game after `earlier` in its series.
    pub(crate) fn follows(&self, earlier: &Record) -> bool {
        earlier.next_score() == Some(&self.series)
            && self.started >= earlier.started
            && (&self.players, &self.rules.name, self.games)
                == (&earlier.players, &earlier.rules.name, earlier.games)
    }

    /// The text of the file.
    pub fn to_text(&self) -> String {
        self.head_text() + &moves_text(&self.moves, self.end.clone())
    }

    /// The text as far as the moves.
    #[doc(hidden)]
    pub fn head_text(&self) -> String {
        format!("{BANNER} See it with `noughts replay`.\n{}", toml_of(self))
    }

    /// Reads the file called `name`. If it is damaged among the moves, the record holds those
    /// before the damage, and the second value says where that is.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<(Record, Option<Error>), Error> {
        require_size(name, bytes.len(), LARGEST_RECORD)?;
        let source = Arc::new(Source { name: name.into(), text: decode(bytes) });
        let text = source.text.as_str();
        let placed = |Mistake { message, help, at }| {
            Error::from(Diagnostic::new(message, help).at(Place { source: source.clone(), span: at..at }))
        };
        // The last such line, since a text of several lines among the rules could hold one too.
        let heading = lines(text, 0).filter(|(_, line)| is_heading(line, "moves")).last();
        let mut record = parse_head(&text[..heading.map_or(text.len(), |(at, _)| at)]).map_err(placed)?;
        let Some((at, line)) = heading else {
            let message = "this saved game is cut off before its moves".into();
            return Err(placed(Mistake {
                message,
                help: "use another copy of the file",
                at: text.trim_end().len(),
            }));
        };
        let damage = record.parse_moves(text, at + line.len()).err().map(placed);
        Ok((record, damage))
    }

    /// Reads each line by itself, so that no damage reaches back to an earlier move.
    fn parse_moves(&mut self, text: &str, from: usize) -> Result<(), Mistake> {
        let damage = |what: String, at| Mistake {
            message: format!("this saved game is {what}"),
            help: "the moves before this place are kept",
            at,
        };
        for (at, line) in lines(text, from) {
            if is_heading(line, "end") {
                let tail: Tail = toml::from_str(&text[at..])
                    .map_err(|error| damage(format!("damaged: {}", error.message()), at + offset(&error)))?;
                self.end = Some(tail.end);
                return Ok(());
            }
            let number = (self.moves.len() + 1).to_string();
            let entries = toml::from_str::<BTreeMap<String, (String, u32)>>(line);
            match entries.map(|mut entries| entries.pop_first()) {
                Ok(None) => {}
                Ok(Some((key, entry))) if key == number => self.moves.push(entry),
                _ if !line.ends_with('\n') => break,
                _ => return Err(damage(format!("damaged: move {number} should stand here"), at)),
            }
        }
        Err(damage("cut off".into(), text.trim_end().len()))
    }
}

/// What is wrong at an offset in the file.
struct Mistake {
    message: String,
    help: &'static str,
    at: usize,
}

fn parse_head(text: &str) -> Result<Record, Mistake> {
    #[derive(Deserialize)]
    struct Version {
        format: toml::Spanned<i64>,
    }
    if let Ok(Version { format }) = toml::from_str(text)
        && *format.get_ref() > FORMAT
    {
        let at = format.span().start;
        let format = format.into_inner();
        let message =
            format!("this saved game is in format {format}, and this noughts reads up to format {FORMAT}");
        return Err(Mistake { message, help: "upgrade noughts", at });
    }
    toml::from_str(text).map_err(|error| Mistake {
        message: format!("this is not a saved game, or it is damaged before its moves: {}", error.message()),
        help: "repair the file, or use another copy of it",
        at: offset(&error),
    })
}

fn offset(error: &toml::de::Error) -> usize {
    error.span().map_or(0, |span| span.start)
}

fn is_heading(line: &str, name: &str) -> bool {
    let inside = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    inside.is_some_and(|(inside, _)| inside.trim() == name)
}

fn toml_of(value: &impl Serialize) -> String {
    toml::to_string(value).expect("rules come from TOML, and the rest is numbers and text")
}
