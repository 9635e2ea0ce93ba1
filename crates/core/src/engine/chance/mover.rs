//! A coin or a die picks who moves: `turn.order = "random"`.

use crate::engine::features::{GIVE, OPENING_BAN, OTHER_ORDER, PROTOCOL, REPLY, SWAP_RULE};
use crate::engine::settings::Order;
use crate::engine::{
    Builder, Clash, Edit, Engine, Interlude, Mechanism, Moment, Part, Position, Properties, Sequel, Symmetry,
    Topic, Words,
};
use crate::picture::Announcement;
use crate::{Pick, Rules, Seat};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[Clash(
    &[OTHER_ORDER],
    &[OPENING_BAN, SWAP_RULE, PROTOCOL, REPLY, GIVE],
    "that rule needs players who take turns",
)]);

fn add(builder: &mut Builder) {
    if builder.settings.turn.order == Order::Random {
        builder.add_interlude(RandomMover);
    }
}

/// Its choices are the seats, by index.
struct RandomMover;

fn is_coin(engine: &Engine) -> bool {
    engine.pieces.sides == 2
}

fn picker(engine: &Engine) -> &'static str {
    if is_coin(engine) { "coin" } else { "die" }
}

impl Part for RandomMover {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let picker = picker(engine);
        words.state(format!(
            "Before each turn, a fair {picker} picks whose it is. So one player may get several turns running."
        ));
        words.simply(Topic::Start, format!("A {picker} picks who goes each time."));
    }

    fn properties(&self) -> Properties {
        Properties { alternates: false, ..Properties::MARKS_STAY }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Interlude for RandomMover {
    fn moment(&self) -> Moment {
        Moment::BeforeTurn
    }

    fn begin(&self, engine: &Engine, position: &mut Position) -> bool {
        engine.turn_to_first_with_a_move(position)
    }

    fn choices(&self, engine: &Engine, _position: &Position) -> Vec<usize> {
        (0..engine.pieces.sides).collect()
    }

    fn most_choices(&self, engine: &Engine) -> usize {
        engine.pieces.sides
    }

    fn play(&self, _engine: &Engine, edit: &mut Edit, choice: usize) -> Sequel {
        edit.position.turn.side = edit.position.exchange(Seat::from_index(choice));
        Sequel::After(self.moment())
    }

    fn label(&self, _engine: &Engine, choice: usize) -> String {
        Seat::from_index(choice).to_string()
    }

    fn pick(&self, engine: &Engine, position: &Position, choice: usize) -> Pick {
        Pick::Choice(engine.side(position, Seat::from_index(choice)))
    }

    fn instruction(&self, engine: &Engine, _position: &Position) -> String {
        format!("A {} picks who moves.", picker(engine))
    }

    fn announce(&self, engine: &Engine, position: &Position, choice: usize) -> Option<Announcement> {
        let seat = Seat::from_index(choice);
        let mover = engine.side(position, seat);
        let text = format!("The {} picks {mover}.", picker(engine));
        let face =
            if engine.pieces.are_own() { engine.mark(position, seat).to_string() } else { seat.to_string() };
        Some(Announcement { text, face: Some(face), is_coin: is_coin(engine) })
    }
}
