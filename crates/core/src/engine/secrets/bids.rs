//! Sealed bids decide who moves, as in Richman's bidding games: `turn.order = "bids"` and `turn.chips`.

use std::cmp::Ordering;

use fastrand::Rng;

use crate::engine::features::{BIDS, CHIPS, CROWD};
use crate::engine::settings::Order;
use crate::engine::{
    Action, Builder, Clash, Counter, Drawing, Edit, Engine, Interlude, Mechanism, Moment, Need, Part,
    PerSide, Position, Problem, Properties, Refusal, Secret, Sequel, Symmetry, Topic, Words,
};
use crate::picture::{Announcement, Score};
use crate::text::counted;
use crate::{Seat, Secrecy};

/// The most chips that a player starts with.
pub const MOST_CHIPS: u32 = 50;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add)
    .with_needs(&[Need(&[CHIPS], &[BIDS], "set turn.order = \"bids\"")])
    .with_clashes(&[Clash(&[BIDS], &[CROWD], "a bid is paid to the one other player")]);

fn add(builder: &mut Builder) {
    let turn = &builder.settings.turn;
    if turn.order != Order::Bids {
        return;
    }
    if !(1..=MOST_CHIPS).contains(&turn.chips) {
        let message = format!("each player starts with 1 to {MOST_CHIPS} chips");
        return builder.report(Problem::new(&["turn.chips"], message, "use a number in that range"));
    }
    let bids = Bids {
        chips_each: turn.chips,
        chips: builder.add_counter_for_each_side(),
        sealed: builder.add_counter(),
        wins_ties: builder.add_counter(),
    };
    let bids = builder.share(bids);
    builder.parts.secrets.push(bids.clone());
    builder.parts.add_interlude(bids);
}

/// The first side bids in secret, and then the second side's bid opens both. A choice is a number of chips.
struct Bids {
    chips_each: u32,
    chips: PerSide,
    /// The first side's bid, plus 1. It is 0 if there is none, or none that the viewer knows.
    sealed: Counter,
    /// The index of the side that did not move last.
    wins_ties: Counter,
}

impl Bids {
    fn chips_of(&self, position: &Position, side: Seat) -> u32 {
        position.counter(self.chips.of(side))
    }

    fn tie_winner(&self, position: &Position) -> Seat {
        Seat::from_index(position.counter(self.wins_ties) as usize)
    }

    /// Both bids, by side, and the side that has won.
    fn open(&self, position: &Position, second_bid: usize) -> ([u32; 2], Seat) {
        let bids = [position.counter(self.sealed).saturating_sub(1), second_bid as u32];
        let winner = match bids[0].cmp(&bids[1]) {
            Ordering::Greater => Seat::FIRST,
            Ordering::Less => Seat::SECOND,
            Ordering::Equal => self.tie_winner(position),
        };
        (bids, winner)
    }
}

impl Part for Bids {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        words.state(format!(
            "Each player starts with {}. Before each turn, both bid some of theirs in secret, or none. The higher \
             bidder pays that bid to the other, and takes the turn.",
            counted(self.chips_each as usize, "chip")
        ));
        words.state(
            "Equal bids go to whoever did not have the last turn, and at the start to the first player.",
        );
        words.simply(
            Topic::Start,
            "Both bid chips in secret. The higher bid pays the other player, and goes.",
        );
    }

    fn properties(&self) -> Properties {
        Properties { alternates: false, ..Properties::MARKS_STAY }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn set_up(&self, _engine: &Engine, position: &mut Position) {
        for side in Seat::all(2) {
            *position.counter_mut(self.chips.of(side)) = self.chips_each;
        }
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        for side in Seat::all(2) {
            let label = format!("{}'s chips", engine.side_name(position, side));
            drawing.picture.scores.push(Score { label, value: self.chips_of(position, side).to_string() });
        }
        if let Some(bid) = position.counter(self.sealed).checked_sub(1) {
            drawing.say(format!("{} has bid {bid}.", engine.side_name(position, Seat::FIRST)));
        }
    }
}

impl Interlude for Bids {
    fn moment(&self) -> Moment {
        Moment::BeforeTurn
    }

    fn is_roll(&self) -> bool {
        false
    }

    fn begin(&self, engine: &Engine, position: &mut Position) -> bool {
        let has_move = engine.turn_to_first_with_a_move(position);
        if has_move {
            position.turn.side = Seat::FIRST;
        }
        has_move
    }

    fn choices(&self, _engine: &Engine, position: &Position) -> Vec<usize> {
        (0..=self.chips_of(position, position.turn.side) as usize).collect()
    }

    fn most_choices(&self, _engine: &Engine) -> usize {
        2 * self.chips_each as usize + 1
    }

    fn play(&self, _engine: &Engine, edit: &mut Edit, choice: usize) -> Sequel {
        let position = &mut *edit.position;
        if position.turn.side == Seat::FIRST {
            *position.counter_mut(self.sealed) = choice as u32 + 1;
            position.turn.side = Seat::SECOND;
            return Sequel::Again;
        }
        let (bids, winner) = self.open(position, choice);
        *position.counter_mut(self.chips.of(winner)) -= bids[winner.index()];
        *position.counter_mut(self.chips.of(winner.other())) += bids[winner.index()];
        *position.counter_mut(self.sealed) = 0;
        *position.counter_mut(self.wins_ties) = winner.other().index() as u32;
        position.turn.side = winner;
        Sequel::After(self.moment())
    }

    fn word(&self, _engine: &Engine, _choice: usize) -> &'static str {
        "bid"
    }

    fn label(&self, _engine: &Engine, choice: usize) -> String {
        choice.to_string()
    }

    fn instruction(&self, engine: &Engine, position: &Position) -> String {
        let tie_winner = engine.side_name(position, self.tie_winner(position));
        format!("Bid chips in secret for the next turn. Equal bids go to {tie_winner}.")
    }

    fn refusal(&self, _engine: &Engine, position: &Position) -> Refusal {
        Refusal::HowManyChips { most: self.chips_of(position, position.turn.side) }
    }

    fn announce(&self, engine: &Engine, position: &Position, choice: usize) -> Option<Announcement> {
        if position.turn.side == Seat::FIRST {
            return None;
        }
        let ([first_bid, second_bid], winner) = self.open(position, choice);
        let [first, second, winner] =
            [Seat::FIRST, Seat::SECOND, winner].map(|side| engine.side_name(position, side));
        let text =
            format!("{first} bid {first_bid} and {second} bid {second_bid}, so {winner} won the turn.");
        Some(Announcement::in_words(text))
    }
}

impl Secret for Bids {
    fn conceal(&self, _engine: &Engine, position: &mut Position, viewer: Option<Seat>) {
        if viewer != Some(Seat::FIRST) {
            *position.counter_mut(self.sealed) = 0;
        }
    }

    fn secrecy(&self, engine: &Engine, position: &Position, action: Action) -> Secrecy {
        let is_bid = engine.interlude_of(action).is_some_and(|(interlude, _)| !interlude.is_roll());
        if is_bid && position.turn.side == Seat::FIRST {
            return Secrecy::Sealed;
        }
        Secrecy::Open
    }

    fn imagine(&self, engine: &Engine, known: &mut Position, viewer: Seat, random: &mut Rng) {
        if viewer == Seat::SECOND && engine.interlude(known).is_some_and(|interlude| !interlude.is_roll()) {
            *known.counter_mut(self.sealed) = random.u32(..=self.chips_of(known, Seat::FIRST)) + 1;
        }
    }
}
