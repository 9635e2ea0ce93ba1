//! The Gomocup protocol, by which gomoku boards and tournament managers talk to an engine.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::notation::square_name;
use noughts_core::text::{clean, excerpt};
use noughts_core::{Game, Level, Mark};
use noughts_host::{AnyRules, Library};
use noughts_search::Budget;

const SIDES: std::ops::RangeInclusive<usize> = 5..=100;
/// What the program needs before it has searched anything, with a plugin loaded.
const BASE_MEMORY: usize = 40 << 20;
/// The protocol's numbers for rules, as a variant and what to set on it.
const RULES: [(i64, &str, Option<&str>); 5] = [
    (0, "gomoku", None),
    (1, "gomoku-standard", None),
    (4, "renju", None),
    (8, "caro", None),
    (9, "caro", Some("line.overline=ignored")),
];

pub(crate) enum Reply {
    Nothing,
    Line(String),
    End,
}

/// A stone at `x,y`, counted from 0 at the top left.
#[derive(Clone, Copy)]
struct Stone {
    point: (usize, usize),
    is_ours: bool,
}

pub(crate) struct Brain {
    library: Library,
    random: Rng,
    size: Option<(usize, usize)>,
    stones: Vec<Stone>,
    /// Between `BOARD` and `DONE`: whether all has been well so far.
    reading_board: Option<Result<(), String>>,
    /// The latest value of each `INFO` key that matters. They are judged when a move is asked for.
    info: [(&'static str, String); 5],
}

impl Brain {
    pub(crate) fn new(library: Library, seed: u64) -> Brain {
        let info = [
            ("timeout_turn", "1000"),
            ("timeout_match", ""),
            ("time_left", ""),
            ("max_memory", "0"),
            ("rule", "0"),
        ];
        let info = info.map(|(key, value)| (key, value.into()));
        Brain {
            library,
            random: Rng::with_seed(seed),
            size: None,
            stones: Vec::new(),
            reading_board: None,
            info,
        }
    }

    pub(crate) fn hear(&mut self, line: &str) -> Reply {
        let line = line.trim().to_lowercase();
        let (command, rest) = line
            .split_once(char::is_whitespace)
            .map_or((&*line, ""), |(command, rest)| (command, rest.trim()));
        let done = |()| "OK".to_owned();
        let reply = match (command, self.reading_board.take()) {
            ("end", _) => return Reply::End,
            ("", reading) => {
                self.reading_board = reading;
                return Reply::Nothing;
            }
            ("done", Some(so_far)) => so_far.and_then(|()| self.choose()),
            (_, Some(so_far)) => {
                self.reading_board = Some(so_far.and_then(|()| self.read_stone(&line)));
                return Reply::Nothing;
            }
            ("board", _) => {
                self.stones.clear();
                self.reading_board = Some(Ok(()));
                return Reply::Nothing;
            }
            ("info", _) => {
                let (key, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                self.info
                    .iter_mut()
                    .filter(|(known, _)| *known == key)
                    .for_each(|(_, latest)| *latest = value.trim().into());
                return Reply::Nothing;
            }
            ("start" | "rectstart", _) => self.start(rest).map(done),
            ("restart", _) => self.size().map(|_| self.stones.clear()).map(done),
            ("takeback", _) => self.take_back(rest).map(done),
            ("begin", _) => self.choose(),
            ("turn", _) => self.read_stone(&format!("{rest},2")).and_then(|()| self.choose()),
            ("about", _) => Ok(format!("name=\"noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
            _ => Ok(format!("UNKNOWN there is no command {}", excerpt(command))),
        };
        Reply::Line(reply.unwrap_or_else(|error| format!("ERROR {}", clean(&error))))
    }

    fn size(&self) -> Result<(usize, usize), String> {
        self.size.ok_or_else(|| "send START first".into())
    }

    fn start(&mut self, sides: &str) -> Result<(), String> {
        let size = match numbers(sides).as_deref() {
            Some(&[side]) => Some((side, side)),
            Some(&[width, height]) => Some((width, height)),
            _ => None,
        };
        let size = size.filter(|(width, height)| SIDES.contains(width) && SIDES.contains(height));
        self.size =
            Some(size.ok_or_else(|| format!("each side must be from {} to {}", SIDES.start(), SIDES.end()))?);
        self.stones.clear();
        self.load_plugins();
        Ok(())
    }

    /// Only `START` is off the clock, and the rule may be named after it, so every rule's plugin is
    /// loaded now. One that fails is reported when a move needs it.
    fn load_plugins(&self) {
        for (_, variant, _) in RULES {
            let _ = self.library.load_bundled(variant, &[]);
        }
    }

    fn read_stone(&mut self, text: &str) -> Result<(), String> {
        let (width, height) = self.size()?;
        match numbers(text).as_deref() {
            Some(&[x, y, _]) if x >= width || y >= height => Err(format!("{x},{y} is off the board")),
            Some(&[x, y, _]) if self.stones.iter().any(|stone| stone.point == (x, y)) => {
                Err(format!("{x},{y} is taken"))
            }
            Some(&[x, y, owner @ (1 | 2)]) => {
                self.stones.push(Stone { point: (x, y), is_ours: owner == 1 });
                Ok(())
            }
            _ => Err(format!("cannot read a stone from {}", excerpt(text))),
        }
    }

    fn take_back(&mut self, text: &str) -> Result<(), String> {
        let index =
            self.stones.iter().position(|stone| numbers(text) == Some(vec![stone.point.0, stone.point.1]));
        self.stones.remove(index.ok_or_else(|| format!("there is no stone at {}", excerpt(text)))?);
        Ok(())
    }

    fn number(&self, key: &str) -> Result<Option<i64>, String> {
        let given = self.info.iter().find(|(known, value)| *known == key && !value.is_empty());
        let read = |(_, value): &(_, String)| {
            value.parse().ok().filter(|&number: &i64| number >= 0 || key == "time_left")
        };
        given
            .map(|info| read(info).ok_or_else(|| format!("{key} cannot be {}", excerpt(&info.1))))
            .transpose()
    }

    fn choose(&mut self) -> Result<String, String> {
        let (started, (_, height)) = (Instant::now(), self.size()?);
        let game = self.game()?;
        let mut budget = self.budget()?;
        budget.time = budget.time.map(|time| time.saturating_sub(started.elapsed()));
        let chosen = noughts_search::choose(&game, Level::Hard, &budget, self.random.u64(..))
            .map_err(|fault| fault.to_string())?;
        let spot = chosen
            .and_then(|chosen| game.view().ok()?.locate(&game.name(chosen).ok()?))
            .ok_or("there is no move left")?;
        let (x, y) = (spot.x as usize, height - 1 - spot.y as usize);
        self.stones.push(Stone { point: (x, y), is_ours: true });
        Ok(format!("{x},{y}"))
    }

    fn budget(&self) -> Result<Budget, String> {
        let mut millis = self.number("timeout_turn")?.unwrap_or(0).min(1 << 30);
        let whole_match = self.number("timeout_match")?;
        if let Some(left) = self
            .number("time_left")?
            .or(whole_match.map(|total| total / 4))
            .filter(|_| whole_match != Some(0))
        {
            millis = millis.min(left.max(0) / 16);
        }
        // The manager's clock includes the pipe, so leave it a little.
        let budget = Budget::timed(Duration::from_millis((millis - (millis / 20).min(100)) as u64));
        Ok(match self.number("max_memory")? {
            Some(limit @ 1..) => Budget {
                memory: budget.memory.min((limit as usize).saturating_sub(BASE_MEMORY) / 2),
                ..budget
            },
            _ => budget,
        })
    }

    /// The stones come in no order, so they are set out as starting marks. The first player is X.
    fn game(&self) -> Result<Game<AnyRules>, String> {
        let (width, height) = self.size()?;
        let number = self.number("rule")?.unwrap_or(0);
        let (_, variant, change) = RULES
            .iter()
            .find(|rule| rule.0 == number)
            .ok_or_else(|| format!("rule {number} is not supported"))?;
        let name = |stone: &Stone| square_name(stone.point.0, height - 1 - stone.point.1);
        let (ours, mut theirs): (Vec<Stone>, Vec<Stone>) =
            self.stones.iter().partition(|stone| stone.is_ours);
        let set_out = |crosses: &[Stone], noughts: &[Stone], first| {
            let list = |stones: &[Stone]| format!("{:?}", stones.iter().map(name).collect::<Vec<_>>());
            let marks = format!("opening.marks={{ X = {}, O = {} }}", list(crosses), list(noughts));
            let assignments: Vec<String> = [format!("board.size={width}x{height}"), marks]
                .into_iter()
                .chain(change.map(String::from))
                .collect();
            self.library
                .load_bundled(variant, &assignments)
                .and_then(|variant| variant.game(first))
                .map_err(|error| error.to_string())
        };
        // To leave the second seat on turn, the opponent's latest stone is played as a move.
        if theirs.len() > ours.len()
            && let Some(latest) = theirs.pop()
        {
            let mut game = set_out(&theirs, &ours, Mark::X)?;
            if game.play_named(&name(&latest)).is_ok() && game.status().turn().is_some() {
                return Ok(game);
            }
            theirs.push(latest);
        }
        set_out(&ours, &theirs, Mark::X)
    }
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split([',', ' ', '\t']).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect()
}
