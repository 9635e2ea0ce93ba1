//! Telling open streams that a group or an event has changed.

use std::collections::HashMap;
use std::sync::Mutex;

use noughts_club::{Group, TournamentId};
use tokio::sync::watch;

use crate::threads::lock;

/// In a busy group the tables change all the time, so a page that lists none can do without that news.
#[derive(Default)]
pub(crate) struct News {
    everything: Channels,
    all_but_tables: Channels,
    tournaments: Channels,
}

impl News {
    pub(crate) fn subscribe(&self, group: &Group, wants_tables: bool) -> watch::Receiver<u32> {
        let channels = if wants_tables { &self.everything } else { &self.all_but_tables };
        channels.subscribe(group.id())
    }

    /// The list of tables has changed, and perhaps the results with it.
    pub(crate) fn tables_changed(&self, group: &Group) {
        self.everything.notify(group.id());
    }

    pub(crate) fn subscribe_to_tournament(&self, id: TournamentId) -> watch::Receiver<u32> {
        self.tournaments.subscribe(id)
    }

    pub(crate) fn tournament_changed(&self, id: TournamentId) {
        self.tournaments.notify(id);
    }

    /// Another program may have changed any event, and a new name shows in all of them.
    pub(crate) fn any_tournament_changed(&self) {
        let ids: Vec<TournamentId> = lock(&self.tournaments.0).keys().copied().collect();
        ids.into_iter().for_each(|id| self.tournaments.notify(id));
    }

    pub(crate) fn group_changed(&self, group: &Group) {
        self.everything.notify(group.id());
        self.all_but_tables.notify(group.id());
    }
}

/// By the id of the group or the event, a stamp that changes with each piece of news.
#[derive(Default)]
struct Channels(Mutex<HashMap<i64, watch::Sender<u32>>>);

impl Channels {
    fn subscribe(&self, id: i64) -> watch::Receiver<u32> {
        // A random start keeps a stamp from before a restart from passing for the present one.
        lock(&self.0).entry(id).or_insert_with(|| watch::Sender::new(fastrand::u32(..))).subscribe()
    }

    fn notify(&self, id: i64) {
        if let Some(channel) = lock(&self.0).get(&id) {
            channel.send_modify(|stamp| *stamp = stamp.wrapping_add(1));
        }
    }
}
