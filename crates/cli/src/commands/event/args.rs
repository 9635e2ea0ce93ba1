//! The subcommands of `event`, and their flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use noughts_club::{Newcomers, Seeding, TournamentPlan};
use noughts_core::Level;
use noughts_tournament::{Decider, Format, GameResult, Settings};

const FORMATS: [(&str, Format); 4] = [
    ("round-robin", Format::RoundRobin),
    ("swiss", Format::Swiss),
    ("knockout", Format::Knockout),
    ("arena", Format::Arena),
];
const DECIDERS: [(&str, Decider); 3] = [
    ("more-games", Decider::MoreGames),
    ("other-rules", Decider::OtherRules),
    ("second-player", Decider::SecondPlayer),
];
const RESULTS: [(&str, GameResult); 3] =
    [("1-0", GameResult::FirstWon), ("0-1", GameResult::SecondWon), ("draw", GameResult::Draw)];
const SEEDINGS: [(&str, Seeding); 2] = [("rating", Seeding::Rating), ("random", Seeding::Random)];

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts event new cup --format swiss --rules connect-four --players Ada,Ben,Cleo"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(super) command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    pub(super) json: bool,
}

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make an event. A running server offers it at once
    #[command(
        after_help = "Example:\n  noughts event new cup --format swiss --rules connect-four --players Ada,Ben,Cleo"
    )]
    New(New),
    /// List the group's events
    #[command(after_help = "Example:\n  noughts event list")]
    List,
    /// Show the pairings and the standings
    #[command(after_help = "Example:\n  noughts event show cup --csv standings > cup.csv")]
    Show(Show),
    /// Enter players, even late, or bring them back. New names become members
    #[command(after_help = "Example:\n  noughts event add cup Dev,Esme")]
    Add {
        name: String,
        #[arg(required = true, value_delimiter = ',')]
        players: Vec<String>,
    },
    /// Take a player out. They forfeit the pairing that they are in
    #[command(after_help = "Example:\n  noughts event withdraw cup Ben")]
    Withdraw { name: String, player: String },
    /// Put the players in order, before the start. Otherwise they are seeded as they entered
    #[command(after_help = "Example:\n  noughts event seed cup --by rating")]
    Seed {
        name: String,
        /// The best seeds, in order
        #[arg(value_delimiter = ',', required_unless_present = "by", conflicts_with = "by")]
        players: Vec<String>,
        /// Seed them all this way
        #[arg(long, value_parser = one_of(&SEEDINGS))]
        by: Option<Seeding>,
    },
    /// Pair the first round. Each later one is paired when the last result is in
    #[command(after_help = "Example:\n  noughts event start cup")]
    Start { name: String },
    /// Enter the result of a game that was played on paper, in the current round
    #[command(after_help = "Example:\n  noughts event result cup 2 1-0")]
    Result {
        name: String,
        board: u32,
        /// 1-0 is a win for the player who is listed first
        #[arg(value_parser = one_of(&RESULTS))]
        result: GameResult,
    },
    /// End a pairing against one of its players, or both
    #[command(after_help = "Example:\n  noughts event forfeit cup Ben")]
    Forfeit {
        name: String,
        #[arg(required = true, value_delimiter = ',')]
        players: Vec<String>,
    },
    /// Replace the result of a pairing
    #[command(after_help = "Example:\n  noughts event correct cup 2 draw --round 1")]
    Correct {
        name: String,
        board: u32,
        #[arg(value_parser = one_of(&RESULTS))]
        result: GameResult,
        /// The round that it was in, if not the current one
        #[arg(long)]
        round: Option<u32>,
    },
    /// Clear a pairing of the current round, so that it is played again
    #[command(after_help = "Example:\n  noughts event replay cup 2")]
    Replay { name: String, board: u32 },
    /// Hold back new pairings. Games that have been paired go on
    #[command(after_help = "Example:\n  noughts event pause cup")]
    Pause { name: String },
    /// Carry on after a pause
    #[command(after_help = "Example:\n  noughts event resume cup")]
    Resume { name: String },
    /// End the event now, with a fair ranking
    #[command(after_help = "Example:\n  noughts event finish cup")]
    Finish { name: String },
    /// Print the link that shows the event to a room
    #[command(after_help = "Example:\n  noughts event projector cup")]
    Projector {
        name: String,
        /// Issue a new one. The old one stops working
        #[arg(long)]
        replace: bool,
    },
    /// Remove an event for good. Its games stay in the group's results
    #[command(after_help = "Example:\n  noughts event remove cup --yes")]
    Remove {
        name: String,
        /// Go ahead
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Args)]
pub(super) struct New {
    name: String,
    /// How players are paired
    #[arg(long, value_parser = one_of(&FORMATS))]
    format: Format,
    /// A preset, a variant or a file. Repeat it for different rules in each round
    #[arg(long, required = true, value_name = "VARIANT")]
    rules: Vec<String>,
    /// The players, best seed first. New names become members
    #[arg(long, value_delimiter = ',', value_name = "A,B,…")]
    players: Vec<String>,
    /// How many rounds a Swiss or a round robin has
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// How long an arena lasts [default: 20]
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
    /// The most games in a pairing [default: 1]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// What settles a level pairing in a knockout [default: more-games]
    #[arg(long, value_parser = one_of(&DECIDERS))]
    decider: Option<Decider>,
    /// The rules that a knockout's deciding games are played under
    #[arg(long, value_name = "VARIANT")]
    decider_rules: Option<String>,
    /// Have the computer fill an odd seat, at this level
    #[arg(long, value_name = "LEVEL")]
    computer: Option<Level>,
    /// Whoever has not sat down after this long forfeits. 0s is never [default: 1m in an arena]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    grace: Option<Duration>,
    /// Open no tables, because every game is played on paper
    #[arg(long)]
    paper: bool,
    /// Let only the host enter people
    #[arg(long)]
    closed: bool,
}

impl New {
    pub(super) fn into_plan(self) -> TournamentPlan {
        let settings = Settings {
            format: self.format,
            rounds: self.rounds,
            minutes: self.minutes,
            games: self.games,
            decider: self.decider.or(self.decider_rules.as_ref().map(|_| Decider::OtherRules)),
            computer: self.computer,
            grace_seconds: self.grace.map(|grace| grace.as_secs_f64().ceil() as u32),
            paper: Some(self.paper),
            closed: Some(self.closed),
        };
        let players = Newcomers { people: None, names: Some(self.players) };
        TournamentPlan {
            name: self.name,
            rules: self.rules,
            decider_rules: self.decider_rules,
            settings,
            players,
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Show {
    pub(super) name: String,
    /// Show the pairings of every round
    #[arg(long)]
    pub(super) all: bool,
    /// Print one table as CSV
    #[arg(long, value_name = "TABLE", num_args = 0..=1, default_missing_value = "standings", conflicts_with = "json")]
    pub(super) csv: Option<CsvTable>,
    /// The same for a spreadsheet, marked as UTF-8
    #[arg(long, value_name = "TABLE", num_args = 0..=1, default_missing_value = "standings", conflicts_with_all = ["json", "csv"])]
    pub(super) excel: Option<CsvTable>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum CsvTable {
    Standings,
    Pairings,
}

/// Reads one of these words, and lists them in the help.
fn one_of<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let value_of = |typed: String| {
        let choice = choices.iter().find(|(word, _)| *word == typed);
        choice.map(|&(_, value)| value).ok_or("it is none of the choices")
    };
    PossibleValuesParser::new(choices.iter().map(|&(word, _)| word)).try_map(value_of)
}
