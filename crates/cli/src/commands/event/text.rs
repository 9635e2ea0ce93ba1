//! An event, for reading in a terminal.

use std::time::Duration;

use noughts_club::{ListedTournament, PairingReport, PairingResult, TournamentReport};
use noughts_core::text::{clean, list};
use noughts_tournament::{Activity, Format, Status};

use crate::output::{print_table, wrapped};

pub(super) fn print_list(events: &[ListedTournament]) {
    if events.is_empty() {
        return say!("There are no events yet. `noughts event new` makes one.");
    }
    let cells = |event: &ListedTournament| {
        [
            event.name.clone(),
            event.format.name().into(),
            event.status.word().into(),
            event.players.to_string(),
        ]
    };
    print_table(["Event", "Format", "Status", "Players"], events.iter().map(cells));
}

/// `earlier` are pairings to show before the current ones.
pub(super) fn print_event(report: &TournamentReport, earlier: &[PairingReport]) {
    let rules = list(report.rules.iter().map(|rules| &rules.name), "and");
    say!("{}", clean(&format!("{}: {} at {rules}", report.name, report.format.name())));
    say!("{}", stage(report));
    if report.status == Status::Planned {
        say!("\n{}\n", wrapped("", &report.terms.join(" ")));
        let seeds = (1..).zip(&report.standings).map(|(seed, row)| [format!("{seed}"), row.name.clone()]);
        return print_table(["Seed", "Name"], seeds);
    }
    let pairings: Vec<&PairingReport> = earlier.iter().chain(&report.pairings).collect();
    for round in pairings.chunk_by(|one, other| one.round == other.round) {
        say!();
        if report.format != Format::Arena {
            say!("{}", clean(&format!("Round {}: {}", round[0].round, round[0].rules)));
        }
        let cells = |pairing: &&PairingReport| {
            let second = pairing.players.get(1).cloned().unwrap_or_default();
            [pairing.board.to_string(), pairing.players[0].clone(), second, result(pairing)]
        };
        print_table(["Board", "First", "Second", "Result"], round.iter().map(cells));
    }
    say!();
    print_standings(report);
}

/// What a ruling has made of a pairing, which may have left the current round with it.
pub(super) fn print_ruling(pairing: &PairingReport) {
    let players = pairing.players.join(" v ");
    let result = Some(result(pairing)).filter(|text| !text.is_empty()).unwrap_or("to be played again".into());
    say!("{}\n", clean(&format!("Round {}, board {}, {players}: {result}.", pairing.round, pairing.board)));
}

fn stage(report: &TournamentReport) -> String {
    let paused = if report.paused { " It is paused." } else { "" };
    match (report.status, report.seconds_left) {
        (Status::Planned, _) => "It has not started. `noughts event start` pairs the first round.".into(),
        (Status::Playing, Some(0)) => "The time is up. It ends with the games that are on.".into(),
        (Status::Playing, Some(seconds)) => {
            format!("{} left.{paused}", humantime::format_duration(Duration::from_secs(seconds)))
        }
        (Status::Playing, None) => {
            format!("Round {} of {}.{paused}", report.round, report.rounds.unwrap_or(0))
        }
        (Status::Finished, _) if report.winners.is_empty() => "It is over.".into(),
        (Status::Finished, _) => wrapped("", &format!("It is over. {} won.", list(&report.winners, "and"))),
    }
}

fn result(pairing: &PairingReport) -> String {
    match (pairing.result, pairing.starts) {
        (Some(result), _) if pairing.forfeit => format!("{} by forfeit", result.0),
        (Some(PairingResult("unfinished")), _) => "unfinished, so a draw".into(),
        (Some(PairingResult("cancelled")), _) => "not counted".into(),
        (Some(PairingResult("bye")), _) if pairing.points == Some(vec![0.5]) => {
            "bye, for half a point".into()
        }
        (Some(result), _) => result.0.into(),
        (None, Some(starter)) if !pairing.games.is_empty() => {
            format!("game {} is due, and {} starts", pairing.games.len() + 1, pairing.players[starter])
        }
        (None, _) => String::new(),
    }
}

fn print_standings(report: &TournamentReport) {
    let tie_breaks = report.tie_breaks.iter().map(|tie_break| tie_break.name);
    let heading = ["Rank", "Name", "Points", "Played"].into_iter().chain(tie_breaks);
    let mut rows = Vec::new();
    for row in &report.standings {
        let score = &row.score;
        let mut cells = vec![
            score.rank.to_string(),
            row.name.clone(),
            score.points.to_string(),
            score.played.to_string(),
        ];
        cells.extend(score.tie_breaks.iter().map(f64::to_string));
        match score.state {
            Activity::Withdrawn => cells.push("withdrawn".into()),
            Activity::Out => cells.push("out".into()),
            Activity::Playing | Activity::Waiting => {}
        }
        rows.push(cells);
    }
    print_table(heading, rows);
}
