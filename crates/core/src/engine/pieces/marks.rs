//! Who plays, and with which marks: `players.count` and `players.marks`.

use crate::MAX_SEATS;
use crate::engine::settings::Marks;
use crate::engine::{
    Builder, Engine, Feature, Mechanism, Part, Problem, Properties, Settings, Symmetry, Topic, Words,
};
use crate::text::{capital, counted, list};

pub(crate) const CROWD: Feature = Feature {
    key: "players.count",
    words: "more than two players (`players.count`)",
    is_used: |settings| settings.players.count > 2,
};

pub(crate) const COMMON_MARKS: Feature = Feature {
    key: "players.marks",
    words: "shared or chosen marks (`players.marks`)",
    is_used: |settings| settings.players.marks != Marks::Own,
};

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
        words.simply(Topic::Start, "We take turns.");
        match self.marks {
            Marks::Own => {
                words.state(format!("{players} take turns, as {}.", list(engine.pieces.in_play(), "and")));
                words.simply(Topic::Move, "Put your mark in an empty square.");
            }
            Marks::Shared => {
                words.state(format!("{players} take turns, and everyone plays X."));
                words.simply(Topic::Move, "Put an X in an empty square. We all play X.");
            }
            Marks::Choice => {
                words.state(format!("{players} take turns, and choose X or O on every move."));
                words.simply(Topic::Move, "Put an X or an O in an empty square. You choose!");
            }
        }
    }

    fn properties(&self) -> Properties {
        Properties { has_own_marks: self.marks == Marks::Own, ..Properties::CLASSIC }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}
