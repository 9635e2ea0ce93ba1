//! Plugins' replies from arbitrary bytes, through the checks that real ones meet. For the fuzzer alone.

use std::sync::{Arc, Mutex};

use arbitrary::{Arbitrary, Unstructured};
use noughts_core::engine::house::{BoardCopy, Declaration, Notes, Offered, Play, Rule, Scene};
use noughts_core::engine::{Engine, Line, Position};
use noughts_core::grid::{Effect, Judgement, Objection, Powers};
use noughts_core::picture::Picture;
use noughts_core::{Fault, Mark, Seat};

use super::about::About;
use super::code::read_json;
use super::game::{self, LastBoard, Players, SentPicture, read_view};
use super::questions::{Asker, Priced, offer_all};
use super::reply::{Configured, Words};
use super::rule::{Declared, Replies, SentNotes, Trust};
use super::wire::{Crosses, Given, Limits, read_bans};

const ALL_POWERS: Powers =
    Powers { set_up: true, forbid: true, edit: true, another_turn: true, veto: true, decide: true };

/// Reads `json` as each of the replies that a plugin can send, and gives the pictures that it makes.
pub fn read_plugin_replies(json: &str) -> Vec<Picture> {
    let players = Players { seats: 2, first: Mark::O };
    drop(About::read(json, &mut drop));
    drop(read_json(json, &mut drop).and_then(|said: Configured| Words::read(&said.rules, &said.easy)));
    drop(read_json(json, &mut drop).and_then(|said: Declared| said.read(ALL_POWERS, Trust::AsDeclared)));
    let view = read_json(json, &mut drop).and_then(|view| read_view(view, players));
    let picture =
        read_json(json, &mut drop).and_then(|sent: SentPicture| sent.read(players, &LastBoard::default()));
    view.iter().map(Picture::from_view).chain(picture.map(|(picture, _)| picture)).collect()
}

/// Reads `bytes` as a game's binary replies, and stacks on `ruleset` a house rule whose replies and
/// questions are taken from them. `configured` and `notes` are its JSON.
pub fn play_with_replies(ruleset: &Engine, configured: &str, notes: &str, bytes: &[u8]) -> Option<Engine> {
    let mut source = Source(bytes.into());
    drop(source.next().and_then(|position| game::wire::read_position(position, 2)));
    drop(source.next().and_then(game::wire::read_offer));
    drop(source.next().and_then(|(tally, games)| game::wire::read_tally(tally, games, 2)));
    drop(source.next().and_then(|odds: Vec<u32>| game::uncertain::check_odds(&odds, 2)));
    for chooser in [None, Some(Seat::from_index(1))] {
        drop(source.next().and_then(|secret| game::uncertain::read_secret(&secret, chooser, 2)));
    }

    let declared: Declared = read_json(configured, &mut drop).ok()?;
    let (declaration, _) = declared.read(ALL_POWERS, Trust::AsDeclared).ok()?;
    let replies = Replies { limits: Limits::of(ruleset), powers: ALL_POWERS, declaration };
    let rule = Scripted {
        replies,
        notes: notes.into(),
        state: Mutex::new((Source(bytes.into()), BoardCopy::new(ruleset))),
    };
    ruleset.clone().with_rules(vec![Arc::new(rule)]).ok()
}

/// The bytes that are not used up yet.
struct Source(Vec<u8>);

impl Source {
    fn next<T: for<'a> Arbitrary<'a>>(&mut self) -> Result<T, String> {
        let mut bytes = Unstructured::new(&self.0);
        let value = bytes.arbitrary().map_err(|cause| cause.to_string());
        self.0 = bytes.take_rest().into();
        value
    }
}

struct Scripted {
    replies: Replies,
    notes: String,
    state: Mutex<(Source, BoardCopy)>,
}

impl Scripted {
    fn reply<R: for<'a> Arbitrary<'a>, T>(
        &self,
        position: &Position,
        read: impl FnOnce(R) -> Result<T, String>,
    ) -> Result<T, Fault> {
        let (source, board) = &mut *self.state.lock().map_err(|_| Fault::new("an earlier call panicked"))?;
        board.catch_up(position);
        offer_all(&mut Curious { source, board });
        source.next().and_then(read).map_err(Fault::new)
    }
}

/// Asks each question, if the bytes say so.
struct Curious<'a> {
    source: &'a mut Source,
    board: &'a mut BoardCopy,
}

impl Asker for Curious<'_> {
    fn offer<P: Given, R: Crosses>(
        &mut self,
        _name: &'static str,
        answer: fn(&mut BoardCopy, P) -> Priced<R>,
    ) {
        let json: Option<String> = self.source.next().unwrap_or_default();
        if let Some(arguments) = json.and_then(|json| serde_json::from_str(&json).ok()) {
            drop(answer(self.board, arguments));
        }
    }
}

impl Rule for Scripted {
    fn declaration(&self) -> &Declaration {
        &self.replies.declaration
    }

    fn set_up(&self, position: &Position) -> Result<Effect, Fault> {
        self.reply(position, |effect| self.replies.set_up(effect))
    }

    fn moves(&self, scene: Scene, _side: Seat) -> Result<Vec<Offered>, Fault> {
        self.reply(scene.position, |offers| self.replies.offers(offers))
    }

    fn play(&self, scene: Scene, _played: Play) -> Result<Effect, Fault> {
        self.reply(scene.position, |effect| self.replies.play(effect))
    }

    fn forbid(&self, scene: Scene, candidates: &[Play]) -> Result<Vec<Objection>, Fault> {
        self.reply(scene.position, |objections| read_bans(objections, candidates.len(), ALL_POWERS))
    }

    fn after_move(&self, scene: Scene, _played: Play) -> Result<Effect, Fault> {
        self.reply(scene.position, |effect| self.replies.after_move(effect))
    }

    fn judge(&self, scene: Scene, _played: Play, lines: &[Line]) -> Result<Judgement, Fault> {
        self.reply(scene.position, |judgement| {
            self.replies.limits.judgement(judgement, lines.len(), ALL_POWERS)
        })
    }

    fn notes(&self, _scene: Scene, _turn: Option<Seat>) -> Result<Notes, Fault> {
        read_json(&self.notes, &mut drop)
            .and_then(|notes: SentNotes| notes.read(self.replies.limits))
            .map_err(Fault::new)
    }
}
