//! The Gomocup protocol, by which gomoku boards and tournament managers talk to an engine.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::notation::square_name;
use noughts_core::text::{clean, excerpt};
use noughts_core::{Game, Level, Mark};
use noughts_host::{AnyRules, Library, board_assignments};
use noughts_search::{Budget, Computer};

use crate::computer::computer_with_notices;

const SIDES: std::ops::RangeInclusive<usize> = 5..=100;
/// What the program needs before it has searched anything, with a plugin loaded.
const BASE_MEMORY: usize = 40 << 20;
/// A longer time for a move is cut to this many milliseconds.
const LONGEST_TURN: i64 = 1 << 30;
/// The time that is left is shared out as if this many moves were to come.
const MOVES_TO_COME: i64 = 16;
/// The `INFO` keys that matter. Any other is ignored.
const INFO_KEYS: [&str; 5] = ["timeout_turn", "timeout_match", "time_left", "max_memory", "rule"];

/// One of the protocol's numbers for rules, as a variant and what to set on it.
struct Rule {
    number: i64,
    variant: &'static str,
    assignment: Option<&'static str>,
}

const RULES: [Rule; 5] = [
    Rule { number: 0, variant: "gomoku", assignment: None },
    Rule { number: 1, variant: "gomoku-standard", assignment: None },
    Rule { number: 4, variant: "renju", assignment: None },
    Rule { number: 8, variant: "caro", assignment: None },
    Rule { number: 9, variant: "caro", assignment: Some("line.overline=ignored") },
];

pub(crate) enum Reply {
    Nothing,
    Line(String),
    End,
}

/// A stone at `x,y`, counted from 0 at the top left.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stone {
    x: usize,
    y: usize,
    is_ours: bool,
}

/// A game, and the computer that is playing it.
struct Playing {
    game: Game<AnyRules>,
    computer: Computer<AnyRules>,
}

/// The game after our last move, and what it was made from.
struct LastMove {
    playing: Playing,
    stones: Vec<Stone>,
    rule: Option<i64>,
}

pub(crate) struct Brain {
    last_move: Option<LastMove>,
    /// Warnings that have yet to be shown. They are no part of the protocol.
    pub(crate) notices: Vec<String>,
    library: Library,
    random: Rng,
    size: Option<(usize, usize)>,
    stones: Vec<Stone>,
    /// Between `BOARD` and `DONE`: whether all has been well so far.
    reading_board: Option<Result<(), String>>,
    /// The latest value of each of `INFO_KEYS`. They are judged when a move is asked for.
    info: HashMap<String, String>,
}

impl Brain {
    pub(crate) fn new(library: Library, seed: u64) -> Brain {
        Brain {
            last_move: None,
            notices: Vec::new(),
            library,
            random: Rng::with_seed(seed),
            size: None,
            stones: Vec::new(),
            reading_board: None,
            info: HashMap::from([("timeout_turn".into(), "1000".into())]),
        }
    }

    pub(crate) fn hear(&mut self, line: &str) -> Reply {
        let line = line.trim().to_lowercase();
        let (command, rest) = first_word(&line);
        let answer = match command {
            "end" => return Reply::End,
            "" => return Reply::Nothing,
            _ => match self.reading_board.take() {
                Some(so_far) if command == "done" => so_far.and_then(|()| self.choose()).map(Some),
                Some(so_far) => {
                    self.reading_board = Some(so_far.and_then(|()| self.read_stone(&line)));
                    Ok(None)
                }
                None => self.obey(command, rest),
            },
        };
        match answer {
            Ok(Some(line)) => Reply::Line(line),
            Ok(None) => Reply::Nothing,
            Err(error) => Reply::Line(format!("ERROR {}", clean(&error))),
        }
    }

    /// Carries out a command, and returns its answer if it has one.
    fn obey(&mut self, command: &str, rest: &str) -> Result<Option<String>, String> {
        let answer = match command {
            "board" => {
                self.stones.clear();
                self.reading_board = Some(Ok(()));
                return Ok(None);
            }
            "info" => {
                let (key, value) = first_word(rest);
                if INFO_KEYS.contains(&key) {
                    self.info.insert(key.into(), value.into());
                }
                return Ok(None);
            }
            "start" | "rectstart" => {
                self.start(rest)?;
                "OK".into()
            }
            "restart" => {
                self.size()?;
                self.stones.clear();
                "OK".into()
            }
            "takeback" => {
                self.take_back(rest)?;
                "OK".into()
            }
            "begin" => self.choose()?,
            "turn" => {
                self.read_stone(&format!("{rest},2"))?;
                self.choose()?
            }
            "about" => format!("name=\"noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION")),
            _ => format!("UNKNOWN there is no command {}", excerpt(command)),
        };
        Ok(Some(answer))
    }

    fn size(&self) -> Result<(usize, usize), String> {
        self.size.ok_or_else(|| "send START first".into())
    }

    fn start(&mut self, sides: &str) -> Result<(), String> {
        let fits = |side: usize| SIDES.contains(&side);
        let size = match numbers(sides).as_deref() {
            Some(&[side]) if fits(side) => (side, side),
            Some(&[width, height]) if fits(width) && fits(height) => (width, height),
            _ => return Err(format!("each side must be from {} to {}", SIDES.start(), SIDES.end())),
        };
        self.size = Some(size);
        self.last_move = None;
        self.stones.clear();
        self.load_plugins();
        Ok(())
    }

    /// Only `START` is off the clock, and the rule may be named after it, so every rule's plugin is
    /// loaded now. One that fails is reported when a move needs it.
    fn load_plugins(&self) {
        for rule in RULES {
            let _ = self.library.load_bundled(rule.variant, &[]);
        }
    }

    fn stone_at(&self, x: usize, y: usize) -> Option<usize> {
        self.stones.iter().position(|stone| stone.x == x && stone.y == y)
    }

    /// Adds the stone `x,y,owner`. Owner 1 is us, and 2 the opponent.
    fn read_stone(&mut self, text: &str) -> Result<(), String> {
        let (width, height) = self.size()?;
        match numbers(text).as_deref() {
            Some(&[x, y, _]) if x >= width || y >= height => Err(format!("{x},{y} is off the board")),
            Some(&[x, y, _]) if self.stone_at(x, y).is_some() => Err(format!("{x},{y} is taken")),
            Some(&[x, y, owner @ (1 | 2)]) => {
                self.stones.push(Stone { x, y, is_ours: owner == 1 });
                Ok(())
            }
            _ => Err(format!("cannot read a stone from {}", excerpt(text))),
        }
    }

    fn take_back(&mut self, text: &str) -> Result<(), String> {
        let index = match numbers(text).as_deref() {
            Some(&[x, y]) => self.stone_at(x, y),
            _ => None,
        };
        let index = index.ok_or_else(|| format!("there is no stone at {}", excerpt(text)))?;
        self.stones.remove(index);
        Ok(())
    }

    /// The value of an `INFO` key, if it has one. Only the time left can be negative.
    fn number(&self, key: &str) -> Result<Option<i64>, String> {
        let Some(text) = self.info.get(key).filter(|text| !text.is_empty()) else { return Ok(None) };
        match text.parse::<i64>() {
            Ok(number) if number >= 0 || key == "time_left" => Ok(Some(number)),
            _ => Err(format!("{key} cannot be {}", excerpt(text))),
        }
    }

    /// Makes our move, and returns it as `x,y`.
    fn choose(&mut self) -> Result<String, String> {
        let started = Instant::now();
        let (_, height) = self.size()?;
        let Playing { mut game, computer } = self.carry_on().map_or_else(|| self.game(), Ok)?;
        let mut budget = self.budget()?;
        budget.time = budget.time.map(|time| time.saturating_sub(started.elapsed()));
        let chosen = computer
            .choose(&game, Level::Hard, &budget, self.random.u64(..))
            .map_err(|fault| fault.to_string())?;
        let spot = chosen
            .and_then(|chosen| game.view().ok()?.locate(&game.name(chosen).ok()?))
            .ok_or("there is no move left")?;
        let x = spot.x as usize;
        let y = height - 1 - spot.y as usize;
        self.stones.push(Stone { x, y, is_ours: true });
        if chosen.is_some_and(|chosen| game.play(chosen).is_ok()) {
            let playing = Playing { game, computer };
            self.last_move =
                Some(LastMove { playing, stones: self.stones.clone(), rule: self.number("rule")? });
        }
        Ok(format!("{x},{y}"))
    }

    /// The same game as at our last move, if all that has happened since is the opponent's reply.
    /// The computer then builds on its last search.
    fn carry_on(&mut self) -> Option<Playing> {
        let LastMove { mut playing, stones, rule } = self.last_move.take()?;
        let (latest, earlier) = self.stones.split_last()?;
        if earlier != stones || latest.is_ours || self.number("rule") != Ok(rule) {
            return None;
        }
        playing.game.play_named(self.squares(false).ok()?.last()?).ok()?;
        playing.game.status().turn().map(|_| playing)
    }

    fn budget(&self) -> Result<Budget, String> {
        let mut millis = self.number("timeout_turn")?.unwrap_or(0).min(LONGEST_TURN);
        if let Some(left) = self.time_left()? {
            millis = millis.min(left.max(0) / MOVES_TO_COME);
        }
        // The manager's clock includes the pipe, so leave it a little.
        let margin = (millis / 20).min(100);
        let mut budget = Budget::timed(Duration::from_millis((millis - margin) as u64));
        if let Some(limit @ 1..) = self.number("max_memory")? {
            let spare = (limit as usize).saturating_sub(BASE_MEMORY);
            budget.memory = budget.memory.min(spare / 2);
        }
        Ok(budget)
    }

    /// The milliseconds left for the whole game, if it has a limit. A manager that does not say is
    /// taken to have left a quarter.
    fn time_left(&self) -> Result<Option<i64>, String> {
        let whole_match = self.number("timeout_match")?;
        let left = self.number("time_left")?;
        Ok(match whole_match {
            Some(0) => None,
            Some(total) => Some(left.unwrap_or(total / 4)),
            None => left,
        })
    }

    /// The stones come in no order, so they are set out as starting marks. The first player is X.
    fn game(&mut self) -> Result<Playing, String> {
        let ours = self.squares(true)?;
        let theirs = self.squares(false)?;
        // To leave the second seat on turn, the opponent's latest stone is played as a move.
        if theirs.len() > ours.len()
            && let Some((latest, earlier)) = theirs.split_last()
        {
            let mut playing = self.set_out(earlier, &ours)?;
            if playing.game.play_named(latest).is_ok() && playing.game.status().turn().is_some() {
                return Ok(playing);
            }
        }
        self.set_out(&ours, &theirs)
    }

    /// The names of the squares that one side has, oldest first.
    fn squares(&self, is_ours: bool) -> Result<Vec<String>, String> {
        let (_, height) = self.size()?;
        let stones = self.stones.iter().filter(|stone| stone.is_ours == is_ours);
        Ok(stones.map(|stone| square_name(stone.x, height - 1 - stone.y)).collect())
    }

    /// A game with these marks on the board, and X to move.
    fn set_out(&mut self, crosses: &[String], noughts: &[String]) -> Result<Playing, String> {
        let number = self.number("rule")?.unwrap_or(0);
        let rule = RULES.iter().find(|rule| rule.number == number);
        let rule = rule.ok_or_else(|| format!("rule {number} is not supported"))?;
        let mut assignments = board_assignments(self.size, crosses, noughts);
        assignments.extend(rule.assignment.map(String::from));
        let variant =
            self.library.load_bundled(rule.variant, &assignments).map_err(|error| error.to_string())?;
        let (computer, notices) = computer_with_notices(&self.library, &variant);
        self.notices.extend(notices);
        Ok(Playing { game: variant.game(Mark::X).map_err(|error| error.to_string())?, computer })
    }
}

/// A line's first word, and the rest.
fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim())
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split([',', ' ', '\t']).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect()
}
