//! What the results say about a game's balance.

use noughts_core::Seat;
use noughts_core::text::{counted, ordinal};

use super::results::Results;
use super::statistics::{Z, sign_test};

/// From fewer games than this, a share could be out by more than 18 points.
pub const ENOUGH_GAMES: u64 = 30;
/// An advantage is reported if equal seats would show one so large less often than this.
const SIGNIFICANCE: f64 = 0.05;
/// Where the exact chances are equal, a lead is nearly always luck, so it takes more to show one.
const SIGNIFICANCE_AGAINST_PROOF: f64 = 0.001;
/// A game is called even once no seat can lead another by more than this share of the games.
const EVEN_GAP: f64 = 0.15;
/// A real lead of less than this is slight.
const SLIGHT_GAP: f64 = 0.1;
/// Games usually go one way if surely more than this share of them do.
const USUALLY: f64 = 0.7;

/// The balance of a game, between the players that tried it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The shares mean nothing.
    TooFew,
    /// Most games are drawn.
    Drawn,
    /// Most games are drawn, or never end.
    Endless,
    /// This seat wins more often than another, by more than chance.
    Favours(Seat),
    /// No seat has much of a lead, and there were games enough to see one.
    Even,
    /// A large lead is neither shown nor ruled out.
    Unclear,
}

impl Verdict {
    /// Its name in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Verdict::TooFew => "too-few",
            Verdict::Drawn => "drawn",
            Verdict::Endless => "endless",
            Verdict::Favours(_) => "favours",
            Verdict::Even => "even",
            Verdict::Unclear => "unclear",
        }
    }

    /// The seat with the advantage.
    pub fn favoured(self) -> Option<Seat> {
        if let Verdict::Favours(seat) = self { Some(seat) } else { None }
    }
}

/// The seats that won most and least.
struct Gap {
    leader: Seat,
    most: u64,
    fewest: u64,
    games: f64,
}

impl Gap {
    fn share(&self) -> f64 {
        (self.most - self.fewest) as f64 / self.games
    }

    /// The upper end of its 95 % interval. Each game adds 1, 0 or -1 to the lead.
    fn largest_share(&self) -> f64 {
        let variance = (self.most + self.fewest) as f64 / self.games - self.share().powi(2);
        self.share() + Z * (variance / self.games).sqrt()
    }
}

impl Results {
    fn gap(&self) -> Gap {
        let wins = |seat: &Seat| self.self_play.tally.wins[seat.index()];
        let leader = Seat::all(self.seats).max_by_key(wins).unwrap_or(Seat::FIRST);
        let fewest = Seat::all(self.seats).map(|seat| wins(&seat)).min().unwrap_or(0);
        Gap { leader, most: wins(&leader), fewest, games: self.games().max(1) as f64 }
    }

    /// The chance that equal seats would differ as much as the best and the worst here. Those two are
    /// picked from every pair, which Bonferroni's correction allows for.
    pub fn p_value(&self) -> f64 {
        let Gap { most, fewest, .. } = self.gap();
        let pairs = self.seats * (self.seats - 1) / 2;
        (sign_test(most, fewest) * pairs as f64).min(1.0)
    }

    /// Whether the shares mean nothing.
    pub fn are_too_few(&self) -> bool {
        self.games() < ENOUGH_GAMES
    }

    /// The seat that wins most, if that is by more than chance.
    pub(super) fn leader(&self) -> Option<Seat> {
        let significance = if self.has_equal_chances { SIGNIFICANCE_AGAINST_PROOF } else { SIGNIFICANCE };
        (self.p_value() < significance).then(|| self.gap().leader)
    }

    /// What the games show.
    pub fn verdict(&self) -> Verdict {
        let tally = self.self_play.tally;
        if self.are_too_few() {
            Verdict::TooFew
        } else if self.self_play.share(tally.draws + tally.unfinished).low > USUALLY {
            if tally.draws >= tally.unfinished { Verdict::Drawn } else { Verdict::Endless }
        } else if let Some(leader) = self.leader() {
            Verdict::Favours(leader)
        } else if self.gap().largest_share() <= EVEN_GAP {
            Verdict::Even
        } else {
            Verdict::Unclear
        }
    }

    /// The verdict, as a sentence.
    pub fn verdict_in_words(&self) -> String {
        let gap = self.gap();
        let largest_lead = (100.0 * gap.largest_share()).min(100.0).ceil();
        match self.verdict() {
            Verdict::TooFew if self.games() == 0 => {
                "The time ran out before the computer had finished a game against itself.".into()
            }
            Verdict::TooFew => {
                format!(
                    "Too few games to say: the computer finished only {}.",
                    counted(self.games() as usize, "game")
                )
            }
            Verdict::Drawn => match self.leader().map(|seat| ordinal(seat.index() + 1)) {
                None => "These players usually draw.".into(),
                Some(leader) => {
                    format!("These players usually draw. When they do not, the {leader} wins most.")
                }
            },
            Verdict::Endless => "These players' games seldom come to an end.".into(),
            Verdict::Favours(seat) => {
                let size = if gap.share() < SLIGHT_GAP { "slight" } else { "clear" };
                format!(
                    "Between these players, the {} to move has a {size} advantage.",
                    ordinal(seat.index() + 1)
                )
            }
            Verdict::Even => {
                format!(
                    "Between these players it is even: nobody leads another by more than {largest_lead} points."
                )
            }
            Verdict::Unclear => {
                format!(
                    "It is too soon to say: no lead is shown, but one could be as large as {largest_lead} points."
                )
            }
        }
    }
}
