//! Telling open streams that something they follow may have changed.

use std::collections::HashMap;
use std::sync::Mutex;

use noughts_club::{Group, PersonId};
use tokio::sync::watch;

use crate::app::lock;

#[derive(Default)]
pub(crate) struct News {
    /// For a group's lists and standings.
    groups: Channels,
    /// For the tables at which a member plays. A move concerns them, and not the whole group.
    people: Channels,
}

impl News {
    pub(crate) fn of_group(&self, group: &Group) -> watch::Receiver<u32> {
        self.groups.subscribe(group.id())
    }

    pub(crate) fn of_person(&self, person: PersonId) -> watch::Receiver<u32> {
        self.people.subscribe(person)
    }

    pub(crate) fn tell_group(&self, group: &Group) {
        self.groups.notify(group.id());
    }

    pub(crate) fn tell_person(&self, person: PersonId) {
        self.people.notify(person);
    }
}

/// By id, a stamp that changes with each piece of news.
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
