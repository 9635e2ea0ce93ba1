//! A rule or a game, answering calls that come as JSON.

use std::any::Any;
use std::collections::HashMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::channel::Channel;
use crate::codec::{from_bytes, from_number, to_bytes, to_json, to_number};
use crate::game::{configure, legal_moves, parse, picture};
use crate::rule::Rule;
use crate::rule::calls::{self, Running};
use crate::{Chance, Game, Pick, Secrets, Status};

pub(super) trait Plugin {
    fn exports(&self) -> &'static [&'static str];

    /// Each `instance` is configured before it gets any other call but `about`.
    fn answer(&mut self, instance: u64, call: &str, arguments: Value, channel: &Rc<Channel>) -> Value;

    /// The author's rules, once `instance` has been configured.
    fn rules(&self, instance: u64) -> &dyn Any;
}

/// An optional interface of a game. The [`Referee`](super::Referee) is not generic, hence `Any`.
pub(super) struct Interface {
    pub(super) name: &'static str,
    pub(super) calls: [&'static str; 2],
    pub(super) answer: fn(game: &dyn Any, call: &str, arguments: &Value) -> Value,
}

impl Interface {
    pub(super) fn chance<G: Chance>() -> Interface {
        Interface { name: "chance", calls: ["odds", "tell"], answer: answer_chance::<G> }
    }

    pub(super) fn secrets<G: Secrets>() -> Interface {
        Interface { name: "secrets", calls: ["known", "secrecy"], answer: answer_secrets::<G> }
    }
}

fn answer_chance<G: Chance>(game: &dyn Any, call: &str, arguments: &Value) -> Value {
    let game: &G = game.downcast_ref().expect("`with_chance` must name the same game as `with_game`");
    let state = from_bytes(&argument::<Vec<u8>>(arguments, 0));
    if call == "odds" {
        return json!(game.odds(&state));
    }
    let outcome = from_number(argument(arguments, 1));
    json!(game.tell(&state, outcome).unwrap_or_default())
}

fn answer_secrets<G: Secrets>(game: &dyn Any, call: &str, arguments: &Value) -> Value {
    let game: &G = game.downcast_ref().expect("`with_secrets` must name the same game as `with_game`");
    let state = from_bytes(&argument::<Vec<u8>>(arguments, 0));
    if call == "known" {
        let known = game.known(&state, argument(arguments, 1));
        return json!(to_bytes(&known));
    }
    match game.secrecy(&state, from_number(argument(arguments, 1))) {
        Some(secret) => json!({ "witnesses": secret.witnesses, "noticed": secret.is_noticed }),
        None => Value::Null,
    }
}

fn argument<T: DeserializeOwned>(arguments: &Value, index: usize) -> T {
    T::deserialize(&arguments[index]).expect("an argument of the interface's type")
}

/// Keeps what `configure` made, and gives its reply.
fn keep<T>(instances: &mut HashMap<u64, T>, instance: u64, configured: Result<(T, String), String>) -> Value {
    json!(configured.map(|(rules, reply)| {
        instances.insert(instance, rules);
        reply
    }))
}

pub(super) struct AsRule<R>(HashMap<u64, Running<R>>);

impl<R> Default for AsRule<R> {
    fn default() -> Self {
        AsRule(HashMap::new())
    }
}

impl<R: Rule> Plugin for AsRule<R> {
    fn exports(&self) -> &'static [&'static str] {
        &["plugin", "rule"]
    }

    fn rules(&self, instance: u64) -> &dyn Any {
        &self.0[&instance]
    }

    fn answer(&mut self, instance: u64, call: &str, arguments: Value, channel: &Rc<Channel>) -> Value {
        let Some(rule) = self.0.get_mut(&instance) else {
            if call == "about" {
                return calls::about::<R>().into();
            }
            let configured =
                Running::configure(&argument::<String>(&arguments, 0), Box::new(channel.clone()));
            return keep(&mut self.0, instance, configured);
        };
        let scene = argument(&arguments, 0);
        match call {
            "set-up" => json!(rule.set_up(scene)),
            "moves" => json!(rule.moves(scene, argument(&arguments, 1))),
            "refusal" => json!(rule.refusal(scene, argument(&arguments, 1))),
            "play" => json!(rule.play(scene, argument(&arguments, 1))),
            "forbid" => json!(rule.forbid(scene, argument(&arguments, 1))),
            "after-move" => json!(rule.after_move(scene, argument(&arguments, 1))),
            "judge" => json!(rule.judge(scene, argument(&arguments, 1), argument(&arguments, 2))),
            "notes" => json!(rule.notes(scene, argument(&arguments, 1))),
            _ => panic!("this SDK does not know the call `{call}`"),
        }
    }
}

pub(super) struct AsGame<G>(HashMap<u64, G>);

impl<G> Default for AsGame<G> {
    fn default() -> Self {
        AsGame(HashMap::new())
    }
}

impl<G: Game> Plugin for AsGame<G> {
    fn exports(&self) -> &'static [&'static str] {
        &["plugin", "game", "pictures"]
    }

    fn rules(&self, instance: u64) -> &dyn Any {
        &self.0[&instance]
    }

    fn answer(&mut self, instance: u64, call: &str, arguments: Value, _: &Rc<Channel>) -> Value {
        let Some(game) = self.0.get(&instance) else {
            if call == "about" {
                return to_json(&G::about()).into();
            }
            return keep(&mut self.0, instance, configure(&argument::<String>(&arguments, 0)));
        };
        if call == "start" {
            return position(game, &game.start());
        }
        let bytes: Vec<u8> = argument(&arguments, 0);
        let mut state = from_bytes(&bytes);
        match call {
            "play" => {
                game.play(&mut state, from_number(argument(&arguments, 1)));
                position(game, &state)
            }
            "describe" => offer(game, &state, from_number(argument(&arguments, 1))),
            "parse" => json!(parse(game, &state, &argument::<String>(&arguments, 1)).map(to_number)),
            "picture" => picture(game, &bytes, argument(&arguments, 1), argument(&arguments, 2)).into(),
            _ => panic!("this SDK does not know the call `{call}`"),
        }
    }
}

fn position<G: Game>(game: &G, state: &G::State) -> Value {
    let status = match game.status(state) {
        Status::Turn(seat) => json!({ "tag": "turn", "val": seat }),
        over => json!({ "tag": "over", "val": Vec::from_iter(over.winners()) }),
    };
    let moves = Vec::from_iter(legal_moves(game, state).into_iter().map(to_number));
    json!({ "state": to_bytes(state), "status": status, "moves": moves })
}

fn offer<G: Game>(game: &G, state: &G::State, legal: G::Move) -> Value {
    let pick = |pick| match pick {
        Pick::Cell(name) => json!({ "tag": "cell", "val": name }),
        Pick::Choice(label) => json!({ "tag": "choice", "val": label }),
    };
    let gestures =
        game.gestures(state, legal).into_iter().map(|picks| picks.into_iter().map(pick).collect::<Value>());
    json!({ "name": game.name(state, legal), "gestures": gestures.collect::<Value>() })
}
