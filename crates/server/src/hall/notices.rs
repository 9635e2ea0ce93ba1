//! What a member should be told of a table, whichever page they are on.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use noughts_club::{Occupant, PersonId, Phase, ProposalKind, Table, TableId, TournamentId};
use noughts_core::text::list;
use serde::Serialize;
use tokio::sync::watch;

use crate::threads::lock;

/// Each member's notices, by table. A move concerns its players, and not the whole group.
#[derive(Default)]
pub(crate) struct Notices(Mutex<HashMap<PersonId, watch::Sender<BTreeMap<TableId, Notice>>>>);

impl Notices {
    pub(crate) fn subscribe(&self, person: PersonId) -> watch::Receiver<BTreeMap<TableId, Notice>> {
        lock(&self.0).entry(person).or_default().subscribe()
    }

    /// Follows a table from one state to the next. There is none before it opens, or after it closes.
    pub(super) fn update(&self, before: Option<&Table>, after: Option<&Table>) {
        let Some(id) = before.or(after).map(Table::id) else { return };
        let mut people: Vec<PersonId> = before.into_iter().chain(after).flat_map(Table::members).collect();
        people.sort_unstable();
        people.dedup();
        for person in people {
            self.set(person, id, after.and_then(|after| notice_for(person, after)));
        }
    }

    fn set(&self, person: PersonId, table: TableId, notice: Option<Notice>) {
        lock(&self.0).entry(person).or_default().send_if_modified(|notices| {
            let earlier = match notice.clone() {
                Some(notice) => notices.insert(table, notice),
                None => notices.remove(&table),
            };
            earlier != notice
        });
    }
}

#[derive(Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Notice {
    table: TableId,
    /// The event that the table is part of.
    tournament: Option<TournamentId>,
    kind: NoticeKind,
    /// With `table` and `text`, tells this notice from an earlier one.
    number: u64,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum NoticeKind {
    /// Others are waiting for them to accept the rules.
    Invitation,
    /// They have accepted, and every place is filled.
    Starting,
    /// A game has begun that they have not seen.
    Started,
    Turn,
    /// A game has ended without their seeing it.
    Ended,
    /// A proposal awaits their answer.
    Question,
    /// Their own proposal was declined.
    Declined,
}

fn wish(kind: ProposalKind) -> &'static str {
    match kind {
        ProposalKind::Takeback => "to take a move back",
        ProposalKind::Draw => "to call it a draw",
        ProposalKind::Rematch => "to play again",
    }
}

/// The most pressing thing that `person` should know of this table.
fn notice_for(person: PersonId, table: &Table) -> Option<Notice> {
    let players = table.occupants();
    let is_own = |player: usize| players[player].by == Some(person);
    let own = (0..players.len()).find(|&player| is_own(player))?;
    let is_rival = |player: &&Occupant| player.by.is_some_and(|by| by != person);
    let rivals = list(players.iter().filter(is_rival).map(|player| &player.name), "and");
    let rules = table.sitting().variant().name();
    let tournament = table.tournament().map(|link| link.id);
    let notice = |kind, number, text| Some(Notice { table: table.id(), tournament, kind, number, text });

    if let Some(asked) = table.proposal().filter(|asked| !asked.agreed.contains(&own)) {
        let text = format!("{} would like {}.", players[asked.from].name, wish(asked.kind));
        return notice(NoticeKind::Question, table.public_step(), text);
    }
    if let Some(declined) = table.declined().filter(|declined| is_own(declined.from)) {
        let refusal = format!("{} does not want {}.", players[declined.by].name, wish(declined.kind));
        return match table.turn().filter(|&player| is_own(player)) {
            Some(_) => notice(NoticeKind::Turn, table.public_step(), format!("{refusal} It is your turn.")),
            None => notice(NoticeKind::Declined, declined.version, refusal),
        };
    }
    // A game that keeps nobody waiting, and has no clock, can be left for as long as they like.
    let limits = table.sitting().variant().table_rules();
    if rivals.is_empty() && tournament.is_none() && limits.move_time.or(limits.game_time).is_none() {
        return None;
    }
    let game = if rivals.is_empty() { rules.into() } else { format!("{rules} with {rivals}") };
    let step = table.public_step();
    match table.phase() {
        Phase::Agreeing if rivals.is_empty() && tournament.is_none() => None,
        Phase::Agreeing if !players[own].accepted && table.opener() == Some(person) => {
            notice(NoticeKind::Invitation, step, format!("Agree to the rules of {game}."))
        }
        Phase::Agreeing if !players[own].accepted => {
            notice(NoticeKind::Invitation, step, format!("You are invited to play {game}."))
        }
        Phase::Agreeing if players.iter().all(|player| player.kind != "open") => {
            notice(NoticeKind::Starting, step, format!("{game} is about to start."))
        }
        Phase::Playing if table.has_yet_to_see(own) => {
            notice(NoticeKind::Started, step, format!("{game} has started."))
        }
        Phase::Playing if table.turn().is_some_and(is_own) => {
            notice(NoticeKind::Turn, step, format!("Your turn in {game}."))
        }
        Phase::Over if table.has_yet_to_see(own) => {
            notice(NoticeKind::Ended, step, format!("{game} is over. {}", table.sitting().headline()))
        }
        _ => None,
    }
}
