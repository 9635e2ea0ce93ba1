//! An event in words: how it works, and where a player stands.

use std::time::Duration;

use noughts_core::text::{counted, length_of_time, ordinal};

use crate::pairing::MOST_DECIDING_GAMES;
use crate::settings::SILENCE_IN_GRACES;
use crate::standings::DRAW;
use crate::{Activity, Decider, EntrantId, Format, PairingOutcome, Seconds, Standing, Status, Tournament};

/// What to tell one person.
#[derive(Clone, Debug)]
pub struct Progress {
    /// Their line of the table, if they have entered.
    pub standing: Option<Standing>,
    /// How many lines the table has.
    pub field: usize,
    /// Where they stand.
    pub text: String,
    /// What happens next.
    pub next: String,
}

impl Tournament {
    /// How the event works, in sentences.
    pub fn terms(&self) -> Vec<String> {
        let settings = &self.settings;
        let mut terms = self.terms_of_format();
        if settings.games_in_a_pairing() > 1 {
            let games = settings.games_in_a_pairing();
            terms.push(format!("Each pairing is the best of {games} games. You take turns to start."));
        }
        let to_meet_everyone = self.entrants.len().next_multiple_of(2).saturating_sub(1) as u32;
        if self.entrants.len() > 1 && settings.rounds > Some(to_meet_everyone) {
            terms.push("With so few players for so many rounds, some will meet twice.".into());
        }
        terms.extend(settings.tie_decider().map(decider_in_words));
        if let Some(level) = settings.computer {
            terms.push(format!(
                "If the numbers are odd, the computer ({level}) fills the seat. That game counts."
            ));
        }
        if let Some(seconds) = settings.grace() {
            terms.push(format!("Whoever has not sat down after {} forfeits.", time_in_words(seconds)));
            let silence = time_in_words(seconds * SILENCE_IN_GRACES);
            terms.push(format!("In a game with no clock, so does someone who makes no move for {silence}."));
        }
        if settings.is_on_paper() {
            terms.push("The games are played on paper. Tell the host your result.".into());
        }
        if self.was_cut_short {
            terms.push(self.early_finish_in_words().into());
        }
        if self.half_points_for_a_bye() == DRAW {
            terms.push("Some had more games than others, so a bye is worth half a point.".into());
        }
        terms
    }

    fn terms_of_format(&self) -> Vec<String> {
        let rounds = counted(self.rounds().unwrap_or(0) as usize, "round");
        let scoring = "A win is a point, and a draw is half.";
        match self.settings.format {
            Format::RoundRobin if self.settings.rounds.is_some() => {
                vec![format!("Everyone meets each of the others in turn, for {rounds}."), scoring.into()]
            }
            Format::RoundRobin => vec!["Everyone meets everyone once.".into(), scoring.into()],
            Format::Swiss => vec![
                format!("Everyone plays {rounds}, each against someone with about as many points."),
                format!("{scoring} A bye is a point."),
            ],
            Format::Knockout => {
                vec!["Whoever loses is out. The best seeds meet last, and have any byes.".into()]
            }
            Format::Arena => vec![
                format!(
                    "For {}, you get a new opponent whenever one is free. Games that have begun by then still count.",
                    time_in_words(self.settings.arena_minutes() * 60)
                ),
                scoring.into(),
            ],
        }
    }

    fn early_finish_in_words(&self) -> &'static str {
        match self.settings.format {
            Format::Swiss => {
                "It was finished early. In its last round, a bye or an unfinished game is a draw. \
                 A round with no result does not count."
            }
            Format::RoundRobin => {
                "It was finished early. An unfinished game is a draw. A round with no result does not count."
            }
            Format::Knockout => "It was finished early. Those who were still in share first place.",
            Format::Arena => "It was finished early. Unfinished games do not count.",
        }
    }

    /// Where a person stands, and what happens next.
    pub fn progress(&self, person: i64, now: Seconds) -> Progress {
        let standings = self.standings();
        let entrant = self.entrant_of(person);
        let standing = standings.iter().find(|row| Some(row.entrant) == entrant).cloned();
        let (text, next) = match &standing {
            None => ("You are not in this event.".into(), String::new()),
            Some(own) => (self.place_in_words(own, &standings), self.next_in_words(own, now)),
        };
        Progress { standing, field: standings.len(), text, next }
    }

    fn place_in_words(&self, own: &Standing, standings: &[Standing]) -> String {
        let level = standings.iter().filter(|row| row.rank == own.rank).count();
        let joint = if level > 1 { "joint " } else { "" };
        let place = format!("{joint}{} of {}", ordinal(own.rank), standings.len());
        let points = points_in_words(own.points);
        match (self.status, self.settings.format) {
            (Status::Planned, _) => {
                format!("You are in, with {} so far.", counted(standings.len(), "player"))
            }
            (Status::Playing, Format::Knockout) if own.rank == 1 => {
                format!("You are one of the last {level}.")
            }
            (_, Format::Knockout) => format!("You came {place}."),
            (Status::Playing, _) => format!("You are {place}, with {points}."),
            (Status::Finished, _) => format!("You came {place}, with {points}."),
        }
    }

    fn next_in_words(&self, own: &Standing, now: Seconds) -> String {
        let open = self.open_pairings().count();
        let others =
            format!("{} {} finished", counted(open, "more board"), if open == 1 { "has" } else { "have" });
        let is_last_round = self.rounds() == Some(self.round) || self.seconds_left(now) == Some(0);
        let bye = if self.has_bye(own.entrant) { "You have a bye in this round. " } else { "" };
        match (self.status, own.state) {
            (Status::Planned, _) => "The host will start the event.".into(),
            (Status::Finished, _) => "The event is over.".into(),
            (_, Activity::Withdrawn) => "You are not being paired, until you come back in.".into(),
            (_, Activity::Out) => "You are out. You can watch the rest.".into(),
            (_, Activity::Playing) => self.game_in_words(own.entrant),
            _ if self.is_paused() => format!("{bye}The host has paused the event."),
            _ if is_last_round => format!("{bye}The event ends when {others}."),
            _ if self.settings.format == Format::Arena => {
                "You will play as soon as an opponent is free.".into()
            }
            _ => format!("{bye}Round {} begins when {others}.", self.round + 1),
        }
    }

    fn game_in_words(&self, entrant: EntrantId) -> String {
        let Some(id) = self.open_pairing_of(entrant) else { return String::new() };
        let board = self.pairings[id].board;
        match self.pairings[id].games.len() {
            0 => format!("Your game is on board {board}."),
            played if played >= self.settings.games_in_a_pairing() as usize => {
                format!("You are level, so you play a decider on board {board}.")
            }
            played => format!("Game {} of your pairing is on board {board}.", played + 1),
        }
    }

    fn has_bye(&self, entrant: EntrantId) -> bool {
        self.current_round()
            .any(|(_, pairing)| pairing.has(entrant) && pairing.outcome() == Some(PairingOutcome::Bye))
    }
}

fn decider_in_words(decider: Decider) -> String {
    let last_resort =
        format!("After {MOST_DECIDING_GAMES} more draws, whoever went second at first goes through.");
    match decider {
        Decider::MoreGames => format!("If you are level, you play on until one wins. {last_resort}"),
        Decider::OtherRules => {
            format!("If you are level, you play on under the decider's rules until one wins. {last_resort}")
        }
        Decider::SecondPlayer => {
            "If you are level, whoever went second in the first game goes through.".into()
        }
    }
}

fn time_in_words(seconds: u32) -> String {
    length_of_time(Duration::from_secs(seconds.into()))
}

fn points_in_words(points: f64) -> String {
    match (points as usize, points.fract() > 0.0) {
        (0, true) => "half a point".into(),
        (whole, true) => format!("{whole}½ points"),
        (whole, false) => counted(whole, "point"),
    }
}
