//! A saved game: a TOML file with one move to a line, last, so that a damaged one still gives
//! every move before the damage.

use std::sync::Arc;
use std::time::Duration;

use noughts_core::text::{clean, excerpt};
use noughts_core::{MoveError, Seat, Series, Stop};
use serde::{Deserialize, Serialize};

use crate::error::{Diagnostic, Error, Place, Source};
use crate::files::{decode, require_size};
use crate::{Frozen, Player, Sitting, Variant};

const FORMAT: i64 = 1;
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
    /// The moves, each with the milliseconds that it took.
    #[serde(skip)]
    pub moves: Vec<(String, u64)>,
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
}

#[derive(Deserialize)]
struct Tail {
    #[serde(default)]
    moves: toml::map::Map<String, toml::Value>,
    end: Option<End>,
}

impl Sitting {
    /// The game as it is stored.
    pub fn record(&self) -> Record {
        let (winners, stop) = (self.game.status().winners(), self.game.stopped());
        let end = End {
            resigned: if let Some(Stop::Resigned(seat)) = stop { Some(seat) } else { None },
            out_of_time: if let Some(Stop::OutOfTime(seat)) = stop { Some(seat) } else { None },
            agreed: stop == Some(Stop::Agreed),
            winners: winners.unwrap_or_default().iter().collect(),
            status: winners
                .map_or("playing", |winners| if winners.is_empty() { "draw" } else { "won" })
                .into(),
        };
        let moves = self.game.history().iter().zip(&self.spent);
        Record {
            format: FORMAT,
            started: self.started.clone(),
            games: self.games,
            players: self.players.clone(),
            series: self.series.clone(),
            rules: self.variant.frozen().clone(),
            moves: moves.map(|(played, spent)| (played.name.clone(), spent.as_millis() as u64)).collect(),
            end: Some(end),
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
        for (name, millis) in &record.moves {
            if let Err(refusal) = sitting.play(name, Duration::from_millis(*millis)) {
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
    /// The text of the file.
    pub fn to_text(&self) -> String {
        let mut text = format!(
            "# A game of noughts. See it with `noughts replay`.\n{}",
            toml::to_string(self).unwrap_or_default()
        );
        text += "\n# Each move, and the milliseconds that it took.\n[moves]\n";
        for ((name, millis), number) in self.moves.iter().zip(1..) {
            text += &format!("{number} = [{}, {millis}]\n", toml::Value::from(name.as_str()));
        }
        text + &self
            .end
            .as_ref()
            .map(|end| format!("\n[end]\n{}", toml::to_string(end).unwrap_or_default()))
            .unwrap_or_default()
    }

    /// Reads the file called `name`. If it is damaged among the moves, the record holds those
    /// before the damage, and the second value says where that is.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<(Record, Option<Error>), Error> {
        require_size(name, bytes.len(), LARGEST_RECORD)?;
        let source = Arc::new(Source { name: name.into(), text: decode(bytes) });
        let text = &source.text;
        let place = |at: usize| Place { source: source.clone(), span: at..at };
        let place_of = |error: &toml::de::Error, offset: usize| {
            place(offset + error.span().map_or(0, |span| span.start))
        };
        let tail_start = text.find("\n[moves]").map_or(text.len(), |at| at + 1);
        let mut record =
            Record::parse_head(&text[..tail_start]).map_err(|(mistake, at)| mistake.at(at.map(place)))?;

        let kept = "the moves before this place are kept";
        let mut damage = None;
        let mut tail_text = &text[tail_start..];
        // Each failure cuts the text at the broken line; a cut can expose one more, as in a bare `[end]`.
        let tail = (0..4).find_map(|_| match toml::from_str::<Tail>(tail_text) {
            Ok(tail) => Some(tail),
            Err(error) => {
                let broken = place_of(&error, tail_start);
                tail_text = &tail_text[..broken
                    .line()
                    .start
                    .saturating_sub(tail_start)
                    .min(tail_text.trim_end().rfind('\n').unwrap_or(0))];
                damage.get_or_insert(
                    Diagnostic::new(format!("this saved game is damaged: {}", error.message()), kept)
                        .at(broken),
                );
                None
            }
        });
        let Tail { moves, end } = tail.unwrap_or(Tail { moves: Default::default(), end: None });
        record.end = end;
        for ((number, entry), expected) in moves.into_iter().zip(1..) {
            match entry.try_into::<(String, u32)>() {
                Ok((name, millis)) if number == expected.to_string() => {
                    record.moves.push((name, millis.into()))
                }
                _ => {
                    let at =
                        tail_text.find(&format!("\n{number} ")).map_or(tail_start, |at| tail_start + at + 1);
                    let message = format!(
                        "this saved game is damaged: move {expected} should stand here, not `{}`",
                        excerpt(&number)
                    );
                    (damage, record.end) = (Some(Diagnostic::new(message, kept).at(place(at))), None);
                    break;
                }
            }
        }
        let cut_off = || Diagnostic::new("this saved game is cut off", kept).at(place(text.trim_end().len()));
        let damage = damage.or_else(|| record.end.is_none().then(cut_off));
        Ok((record, damage.map(Error::from)))
    }

    fn parse_head(text: &str) -> Result<Record, (Box<Diagnostic>, Option<usize>)> {
        #[derive(Deserialize)]
        struct Version {
            format: i64,
        }
        if let Some(format) =
            toml::from_str(text).ok().map(|version: Version| version.format).filter(|&format| format > FORMAT)
        {
            let message = format!(
                "this saved game is in format {format}, and this noughts reads up to format {FORMAT}"
            );
            return Err((Diagnostic::new(message, "upgrade noughts").into(), text.find("format")));
        }
        toml::from_str(text).map_err(|error| {
            let message =
                format!("this is not a saved game, or it is damaged before its moves: {}", error.message());
            (
                Diagnostic::new(message, "repair this line, or use another copy of the file").into(),
                Some(error.span().map_or(0, |span| span.start)),
            )
        })
    }
}
