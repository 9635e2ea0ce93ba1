//! The Gomocup protocol, by which gomoku boards and tournament managers talk to an engine.

mod info;
mod playing;
mod searching;
mod stones;
mod swap2;
mod yixin;

use std::sync::Arc;

use fastrand::Rng;
use noughts_core::text::{clean, excerpt};
use noughts_host::Library;

use self::info::Info;
use self::playing::LastMove;
pub(crate) use self::searching::Interruptions;
use self::stones::{Stones, numbers};

const SIDES: std::ops::RangeInclusive<usize> = 5..=100;

pub(crate) enum Reply {
    /// There may be none.
    Lines(Vec<String>),
    End,
}

/// The lines of a reply, or what is wrong.
type Answer = Result<Vec<String>, String>;

/// What the next line belongs to.
enum Expecting {
    Command,
    /// Stones, up to `DONE`. The result says whether all has been well so far.
    Stones(Purpose, Result<(), String>),
    /// Any points of a command that has been answered already, and their `DONE`.
    IgnoredPoints,
    /// One line of such a command, whatever it says.
    IgnoredLine,
}

/// What a list of stones is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Move,
    Swap2,
    /// It only sets the position.
    Position,
}

pub(crate) struct Brain {
    /// Warnings that have yet to be shown. They are no part of the protocol.
    pub(crate) notices: Vec<String>,
    /// For whoever reads ahead to fill in.
    pub(crate) interruptions: Arc<Interruptions>,
    library: Library,
    random: Rng,
    info: Info,
    /// There are none until `START`.
    stones: Option<Stones>,
    last_move: Option<LastMove>,
    expecting: Expecting,
    /// The stones came from `YXBOARD`, whose owners go by who is to move, and that may be the opponent.
    may_be_reversed: bool,
}

impl Brain {
    pub(crate) fn new(library: Library, seed: u64) -> Brain {
        Brain {
            notices: Vec::new(),
            interruptions: Arc::default(),
            library,
            random: Rng::with_seed(seed),
            info: Info::default(),
            stones: None,
            last_move: None,
            expecting: Expecting::Command,
            may_be_reversed: false,
        }
    }

    pub(crate) fn hear(&mut self, line: &str) -> Reply {
        let line = line.trim().to_lowercase();
        let (command, rest) = first_word(&line);
        self.interruptions.note_hearing(&line);
        match command {
            "end" => return Reply::End,
            "" => return Reply::Lines(Vec::new()),
            _ => {}
        }
        let answer = match std::mem::replace(&mut self.expecting, Expecting::Command) {
            Expecting::Stones(purpose, so_far) if command == "done" => {
                so_far.and_then(|()| self.answer(purpose))
            }
            Expecting::Stones(purpose, so_far) => {
                self.expecting =
                    Expecting::Stones(purpose, so_far.and_then(|()| self.add_stone(purpose, &line)));
                Ok(Vec::new())
            }
            Expecting::IgnoredPoints if line.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                self.expecting = Expecting::IgnoredPoints;
                Ok(Vec::new())
            }
            Expecting::IgnoredPoints if command == "done" => Ok(Vec::new()),
            Expecting::IgnoredLine => Ok(Vec::new()),
            Expecting::Command | Expecting::IgnoredPoints => self.obey(command, rest),
        };
        Reply::Lines(answer.unwrap_or_else(|error| vec![format!("ERROR {}", clean(&error))]))
    }

    fn obey(&mut self, command: &str, rest: &str) -> Answer {
        let line = match command {
            "board" => return self.expect_stones(Purpose::Move),
            "swap2board" => return self.expect_stones(Purpose::Swap2),
            "info" => {
                let (key, value) = first_word(rest);
                self.info.set(key, value);
                return Ok(Vec::new());
            }
            "start" | "rectstart" => {
                self.start(rest)?;
                "OK".into()
            }
            "restart" => {
                self.stones_mut()?.clear();
                "OK".into()
            }
            "takeback" => {
                self.stones_mut()?.take_back(rest)?;
                "OK".into()
            }
            "begin" => self.choose()?,
            "turn" => {
                self.settle_owners()?;
                self.stones_mut()?.add_with_owner(&format!("{rest},2"))?;
                self.choose()?
            }
            "about" => format!("name=\"noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION")),
            _ if command.starts_with("yx") => return self.obey_yixin(command, rest),
            _ => return self.unknown(command),
        };
        Ok(vec![line])
    }

    /// The command may have more lines, and a manager that got a reply to each would fall out of step.
    fn unknown(&mut self, command: &str) -> Answer {
        self.expecting = Expecting::IgnoredPoints;
        Ok(vec![format!("UNKNOWN there is no command {}", excerpt(command))])
    }

    fn expect_stones(&mut self, purpose: Purpose) -> Answer {
        self.may_be_reversed = purpose == Purpose::Position;
        self.expecting = Expecting::Stones(purpose, self.stones_mut().map(Stones::clear));
        Ok(Vec::new())
    }

    fn add_stone(&mut self, purpose: Purpose, line: &str) -> Result<(), String> {
        let stones = self.stones_mut()?;
        if purpose == Purpose::Swap2 { stones.add_in_turn(line) } else { stones.add_with_owner(line) }
    }

    fn answer(&mut self, purpose: Purpose) -> Answer {
        match purpose {
            Purpose::Move => Ok(vec![self.choose()?]),
            Purpose::Swap2 => Ok(vec![self.swap2_reply()?]),
            Purpose::Position => Ok(Vec::new()),
        }
    }

    fn stones(&self) -> Result<&Stones, String> {
        self.stones.as_ref().ok_or_else(not_started)
    }

    fn stones_mut(&mut self) -> Result<&mut Stones, String> {
        self.stones.as_mut().ok_or_else(not_started)
    }

    fn start(&mut self, sides: &str) -> Result<(), String> {
        let fits = |side: usize| SIDES.contains(&side);
        let (width, height) = match numbers(sides).as_deref() {
            Some(&[side]) if fits(side) => (side, side),
            // Yixin-Board gives each point's row first, so to us its board lies on its side.
            Some(&[width, height]) if fits(width) && fits(height) && self.info.is_yixin => (height, width),
            Some(&[width, height]) if fits(width) && fits(height) => (width, height),
            _ => return Err(format!("each side must be from {} to {}", SIDES.start(), SIDES.end())),
        };
        self.stones = Some(Stones::new(width, height));
        self.last_move = None;
        self.may_be_reversed = false;
        self.load_plugins();
        Ok(())
    }
}

fn not_started() -> String {
    "send START first".into()
}

/// A line's first word, and the rest.
fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim())
}
