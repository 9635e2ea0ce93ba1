//! Running an event from the command line, as its host.

mod args;
mod text;

use std::sync::Arc;

use anyhow::{Context as _, bail, ensure};
use noughts_club::{Caller, CsvStyle, Newcomers, PersonId, Rounds, StoredTournament, TournamentAction};
use noughts_core::text::excerpt;
use noughts_tournament::{GameResult, PairingId, Status, Tournament};
use serde::Serialize;

pub(crate) use self::args::Args;
use self::args::{Command, CsvTable, New, Show};
use crate::{Context, group, output};

pub(crate) fn run(Args { command, json }: Args, context: &Context) -> anyhow::Result<()> {
    let find = |name: &str| find(name, context);
    let (event, action) = match command {
        Command::New(new) => return show_current(&make(new, context)?, json),
        Command::List => return list(context, json),
        Command::Show(args) => return show(&find(&args.name)?, &args, json),
        Command::Projector { name, replace } => return projector(&find(&name)?, replace, json, context),
        Command::Remove { name, yes } => return remove(&find(&name)?, yes, json),
        Command::Start { name } => (find(&name)?, TournamentAction::Start),
        Command::Pause { name } => (find(&name)?, TournamentAction::Pause),
        Command::Resume { name } => (find(&name)?, TournamentAction::Resume),
        Command::Finish { name } => (find(&name)?, TournamentAction::Finish),
        Command::Add { name, players } => {
            (find(&name)?, TournamentAction::Add(Newcomers { people: None, names: Some(players) }))
        }
        Command::Withdraw { name, player } => {
            let event = find(&name)?;
            let person = group::member(event.group(), &player)?.id;
            (event, TournamentAction::Withdraw { person })
        }
        Command::Seed { name, players, by } => {
            let event = find(&name)?;
            let order = by.is_none().then(|| members(&event, &players)).transpose()?;
            (event, TournamentAction::Seed { order, by })
        }
        Command::Result { name, board, result } => {
            let event = find(&name)?;
            let action = enter_result(&*event.state()?, board, result)?;
            (event, action)
        }
        Command::Forfeit { name, players } => {
            let event = find(&name)?;
            let action = forfeit(&event, &players)?;
            (event, action)
        }
        Command::Correct { name, board, result, round } => {
            let event = find(&name)?;
            let action = correct(&*event.state()?, round, board, result)?;
            (event, action)
        }
        Command::Replay { name, board } => {
            let event = find(&name)?;
            let pairing = pairing_on(&*event.state()?, None, board)?;
            (event, TournamentAction::Correct { pairing, result: None })
        }
    };
    let ruled_on = action.pairing();
    match event.act(Caller::Host, action, &context.library) {
        Err(noughts_club::Error::Stale) => {
            bail!("that pairing has just had a result; see `noughts event show`")
        }
        outcome => outcome?,
    }
    if let Some(id) = ruled_on.filter(|_| !json) {
        let report = event.report(Rounds::All)?;
        report
            .earlier
            .iter()
            .chain(&report.pairings)
            .filter(|pairing| pairing.id == id)
            .for_each(text::print_ruling);
    }
    show_current(&event, json)
}

fn find(name: &str, context: &Context) -> anyhow::Result<StoredTournament> {
    let event = group::existing(context)?.tournament_called(name)?;
    // With no server, nothing else keeps an arena's time. A database that cannot be written is still shown.
    let _ = event.advance();
    Ok(event)
}

fn make(new: New, context: &Context) -> anyhow::Result<StoredTournament> {
    let load = |name: &str| {
        let variant = context.library.load(name, &[])?;
        output::warn_of(variant.notices());
        Ok(Arc::new(variant))
    };
    Ok(group::existing_or_default(context)?.plan_tournament(new.into_plan(), load)?)
}

fn members(event: &StoredTournament, labels: &[String]) -> anyhow::Result<Vec<PersonId>> {
    labels.iter().map(|label| Ok(group::member(event.group(), label)?.id)).collect()
}

fn pairing_on(tournament: &Tournament, round: Option<u32>, board: u32) -> anyhow::Result<PairingId> {
    ensure!(
        tournament.status() != Status::Planned,
        "the event has not started; `noughts event start` pairs it"
    );
    let round = round.unwrap_or(tournament.round());
    let missing =
        || format!("round {round} has no board {board}; `noughts event show --all` lists the boards");
    tournament.find_pairing(round, board).with_context(missing)
}

fn enter_result(tournament: &Tournament, board: u32, result: GameResult) -> anyhow::Result<TournamentAction> {
    let id = pairing_on(tournament, None, board)?;
    let pairing = &tournament.pairings()[id];
    let is_decided = !pairing.is_open() && pairing.second.is_some();
    ensure!(!is_decided, "board {board} has a result already; `noughts event correct` replaces it");
    Ok(TournamentAction::Result { pairing: id, game: pairing.games.len() + 1, result })
}

/// The last result of a round pairs the next, so a board with nothing to correct is likely a slip.
fn correct(
    tournament: &Tournament,
    round: Option<u32>,
    board: u32,
    result: GameResult,
) -> anyhow::Result<TournamentAction> {
    let id = pairing_on(tournament, round, board)?;
    let pairing = &tournament.pairings()[id];
    ensure!(
        !pairing.is_open() || !pairing.games.is_empty(),
        "board {board} of round {} has no result yet; enter one with `noughts event result`, or give an earlier --round",
        pairing.round
    );
    Ok(TournamentAction::Correct { pairing: id, result: Some(result) })
}

fn forfeit(event: &StoredTournament, labels: &[String]) -> anyhow::Result<TournamentAction> {
    let tournament = event.state()?;
    let mut pairings = Vec::new();
    let mut absent = Vec::new();
    for label in labels {
        let person = group::member(event.group(), label)?;
        let entrant = tournament
            .entrant_of(person.id)
            .with_context(|| format!("{} is not in this event", person.label))?;
        let id = tournament
            .pairings()
            .iter()
            .rposition(|pairing| pairing.has(entrant) && pairing.can_be_forfeited());
        let id = id.with_context(|| format!("{} has no game due, and so none to forfeit", person.label))?;
        pairings.push(id);
        absent.push(usize::from(tournament.pairings()[id].first != entrant));
    }
    pairings.dedup();
    let [pairing] = pairings[..] else {
        bail!("those players are on different boards; forfeit one board at a time")
    };
    Ok(TournamentAction::Forfeit { pairing, absent })
}

fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    say!("{}", serde_json::to_string(value)?);
    Ok(())
}

fn show_current(event: &StoredTournament, json: bool) -> anyhow::Result<()> {
    let report = event.report(Rounds::Current)?;
    if json {
        return print_json(&report);
    }
    text::print_event(&report, &[]);
    Ok(())
}

fn show(event: &StoredTournament, args: &Show, json: bool) -> anyhow::Result<()> {
    let style = if args.excel.is_some() { CsvStyle::Excel } else { CsvStyle::Plain };
    match args.csv.or(args.excel) {
        Some(CsvTable::Standings) => {
            say!("{}", event.report(Rounds::Current)?.standings_csv(style)?.trim_end())
        }
        Some(CsvTable::Pairings) => say!("{}", event.report(Rounds::All)?.pairings_csv(style)?.trim_end()),
        None if !args.all => show_current(event, json)?,
        None if json => print_json(&event.report(Rounds::All)?)?,
        None => {
            let report = event.report(Rounds::All)?;
            text::print_event(&report, &report.earlier);
        }
    }
    Ok(())
}

fn list(context: &Context, json: bool) -> anyhow::Result<()> {
    let group =
        if context.group.is_some() { Some(group::existing(context)?) } else { group::if_any(context)? };
    let events = group.map(|group| group.tournaments(None, u32::MAX)).transpose()?.unwrap_or_default();
    if json {
        return print_json(&events);
    }
    text::print_list(&events);
    Ok(())
}

#[derive(Serialize)]
struct ProjectorLink {
    link: String,
}

fn projector(event: &StoredTournament, replace: bool, json: bool, context: &Context) -> anyhow::Result<()> {
    if replace {
        event.act(Caller::Host, TournamentAction::ReplaceProjectorLink, &context.library)?;
    }
    let link = group::url(context)?.projector_link(&event.projector_key()?);
    if json {
        return print_json(&ProjectorLink { link });
    }
    say!("Projector link: {link}");
    Ok(())
}

#[derive(Serialize)]
struct Removal {
    removed: String,
}

fn remove(event: &StoredTournament, yes: bool, json: bool) -> anyhow::Result<()> {
    let name = event.report(Rounds::Current)?.name;
    ensure!(yes, "this would remove `{}` and its standings, for good; add --yes to go ahead", excerpt(&name));
    event.remove()?;
    if json {
        return print_json(&Removal { removed: name });
    }
    say!("Removed {name}.");
    Ok(())
}
