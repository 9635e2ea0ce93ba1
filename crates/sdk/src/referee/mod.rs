//! Testing a sequence of moves with the real engine, and no build.

mod channel;
mod plugins;

use std::process::Command;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};

use self::channel::Channel;
use self::plugins::{AsGame, AsRule, Interface, Plugin};
use crate::rule::Rule;
use crate::{Chance, Game, Seat, Secrets};

/// Has `noughts referee` judge moves, with the rules that this test is compiled with in place of the
/// plugin of the same name. It runs the program that `NOUGHTS` names, or else the `noughts` on the path.
///
/// ```no_run
/// # use noughts_sdk::{Referee, rule::Rule};
/// # fn test<ElbowRoom: Rule>() {
/// let ruling = Referee::with_rule::<ElbowRoom>("elbow-room.toml").after("b2 e5 c3");
/// assert_eq!(ruling.status, "illegal");
/// # }
/// ```
pub struct Referee {
    arguments: Vec<String>,
    plugin: fn() -> Box<dyn Plugin>,
    optional: Vec<Interface>,
}

/// What `noughts referee --json` says.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Ruling {
    /// `playing`, `won`, `draw` or `illegal`.
    pub status: String,
    /// The seat to move, while the game is on and no roll is next.
    pub turn: Option<Seat>,
    /// Whether a roll is next. Then `legal` has its outcomes.
    pub chance: bool,
    /// The seats that have won.
    pub winners: Vec<Seat>,
    /// The names of the legal moves.
    pub legal: Vec<String>,
    /// How the game stands, or why a move is illegal.
    pub reason: String,
    /// The number of the illegal move, from 1.
    pub index: Option<usize>,
}

impl Referee {
    /// `variant` is a ruleset that names the rule, by its path or its name.
    pub fn with_rule<R: Rule>(variant: &str) -> Referee {
        Referee::new(variant, || Box::new(AsRule::<R>::default()))
    }

    /// The same for a whole game.
    pub fn with_game<G: Game>(variant: &str) -> Referee {
        Referee::new(variant, || Box::new(AsGame::<G>::default()))
    }

    fn new(variant: &str, plugin: fn() -> Box<dyn Plugin>) -> Referee {
        Referee { arguments: vec![variant.into()], plugin, optional: Vec::new() }
    }

    /// Follows [`Referee::with_game`] for a game with rolls. Their outcomes go among the moves, by name.
    pub fn with_chance<G: Chance>(mut self) -> Referee {
        self.optional.push(Interface::chance::<G>());
        self
    }

    /// Follows [`Referee::with_game`] for a game with secrets. A move is then judged from what the mover knows.
    pub fn with_secrets<G: Secrets>(mut self) -> Referee {
        self.optional.push(Interface::secrets::<G>());
        self
    }

    /// Changes a key as `--set` does, as in `options.pairs=3`.
    pub fn set(mut self, assignment: &str) -> Referee {
        self.arguments.extend(["--set".into(), assignment.into()]);
        self
    }

    /// Judges moves that have spaces between them.
    ///
    /// # Panics
    ///
    /// If noughts cannot be run, cannot load the rules, or finds a fault in them.
    #[track_caller]
    pub fn after(&self, moves: &str) -> Ruling {
        let mut command = Command::new(std::env::var_os("NOUGHTS").unwrap_or("noughts".into()));
        command.args(["referee", "--stand-in", "--json", "--moves", moves]).args(&self.arguments);
        let channel = Rc::new(Channel::open(command));
        let mut plugin = (self.plugin)();
        let mut exports = plugin.exports().to_vec();
        exports.extend(self.optional.iter().map(|interface| interface.name));
        channel.send(&json!({ "exports": exports }));
        loop {
            let mut message = channel.receive();
            let Value::String(call) = message["call"].take() else {
                return serde_json::from_value(message).expect("the referee's JSON");
            };
            let instance = message["instance"].as_u64().unwrap_or_default();
            let arguments = message["arguments"].take();
            let reply = match self.optional.iter().find(|interface| interface.calls.contains(&call.as_str()))
            {
                Some(interface) => (interface.answer)(plugin.rules(instance), &call, &arguments),
                None => plugin.answer(instance, &call, arguments, &channel),
            };
            channel.send(&json!({ "reply": reply }));
        }
    }
}
