//! Who plays, and with which marks: `players.count` and `players.marks`.

use crate::MAX_SEATS;
use crate::engine::settings::{Marks, Order};
use crate::engine::{
    Builder, Engine, Mechanism, Part, Problem, Properties, Settings, Symmetry, Topic, Words,
};
use crate::text::{capital, counted, list};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_limits(check_limits);

fn check_limits(settings: &Settings, problems: &mut Vec<Problem>) {
    if !(2..=MAX_SEATS).contains(&settings.players.count) {
        let message = format!("a game has 2 to {MAX_SEATS} players");
        problems.push(Problem::new(&["players.count"], message, "use a count in that range"));
    }
}

fn add(builder: &mut Builder) {
    let players = &builder.settings.players;
    builder.add_part(Players { count: players.count, marks: players.marks });
}

struct Players {
    count: usize,
    marks: Marks,
}

impl Part for Players {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let players = capital(&counted(self.count, "player"));
        let take_turns = engine.settings().turn.order == Order::Alternate;
        if take_turns {
            words.simply(Topic::Start, "We take turns.");
        }
        let play = if take_turns { "take turns" } else { "take part" };
        words.state(match self.marks {
            Marks::Own if !engine.pieces.are_own() => format!("{players} {play}."),
            Marks::Own => format!("{players} {play}, as {}.", list(engine.pieces.in_play(), "and")),
            Marks::Shared => format!("{players} {play}, and everyone plays X."),
            Marks::Choice => format!("{players} {play}, and choose X or O on every move."),
        });
    }

    fn properties(&self) -> Properties {
        Properties { has_own_marks: self.marks == Marks::Own, ..Properties::CLASSIC }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}
