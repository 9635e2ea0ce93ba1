//! How much anyone may ask of the server.
//!
//! Whatever can be is counted for each member, and not for each address, because a whole class
//! may share one.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use noughts_club::{Caller, TournamentId};

use crate::refusal::{Refusal, Reply};
use crate::threads::lock;

/// The largest request body, in bytes.
pub(crate) const LARGEST_BODY: usize = 64 << 10;
/// How long a request's headers may take to arrive, and then its body.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);
pub(crate) const CONNECTIONS_FROM_ONE_ADDRESS: usize = 1024;
pub(crate) const STREAMS_FOR_ONE_CALLER: usize = 64;

/// The limits that the person who runs the server can set.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Open tables, over all groups.
    pub tables: u32,
    /// Open connections.
    pub connections: usize,
    /// The time for one move of the computer, or one hint.
    pub think_time: Duration,
    /// Bytes for all searches together.
    pub search_memory: usize,
}

/// A caller, and the id of their group.
pub(crate) type CallerKey = (i64, Caller);

pub(crate) struct RateLimits {
    pub(crate) by_address: Rate<IpAddr>,
    pub(crate) by_caller: Rate<CallerKey>,
    pub(crate) by_projector: Rate<TournamentId>,
    pub(crate) joins: Rate<IpAddr>,
    pub(crate) guesses: Rate<IpAddr>,
    pub(crate) searches: Rate<CallerKey>,
    /// The analysis board asks about each position that someone stops at.
    pub(crate) studies: Rate<CallerKey>,
    pub(crate) connections: Quota<IpAddr>,
    pub(crate) streams: Quota<CallerKey>,
}

impl Default for RateLimits {
    fn default() -> RateLimits {
        let too_many_requests = "That is too many requests. Wait a moment.";
        let too_many_joins = "Too many people have joined from here. Wait a minute.";
        let too_many_guesses = "Too many wrong codes. Wait a minute, or use the join link.";
        let too_many_searches = "The computer needs a rest. Wait a moment.";
        RateLimits {
            by_address: Rate::new(10_000, Duration::from_micros(200), too_many_requests),
            by_caller: Rate::new(300, Duration::from_millis(20), too_many_requests),
            by_projector: Rate::new(600, Duration::from_millis(5), too_many_requests),
            joins: Rate::new(500, Duration::from_secs(1), too_many_joins),
            guesses: Rate::new(60, Duration::from_secs(5), too_many_guesses),
            searches: Rate::new(20, Duration::from_secs(2), too_many_searches),
            studies: Rate::new(60, Duration::from_secs(1), too_many_searches),
            connections: Quota::default(),
            streams: Quota::default(),
        }
    }
}

impl RateLimits {
    pub(crate) fn forget_idle(&self) {
        self.by_address.forget_idle();
        self.by_caller.forget_idle();
        self.by_projector.forget_idle();
        self.joins.forget_idle();
        self.guesses.forget_idle();
        self.searches.forget_idle();
        self.studies.forget_idle();
    }
}

/// Allows each key a burst, and then one more at each interval.
pub(crate) struct Rate<K> {
    burst: u32,
    interval: Duration,
    refusal: &'static str,
    /// When each key will have its whole burst again.
    restored: Mutex<HashMap<K, Instant>>,
}

impl<K: Eq + Hash> Rate<K> {
    fn new(burst: u32, interval: Duration, refusal: &'static str) -> Rate<K> {
        Rate { burst, interval, refusal, restored: Mutex::default() }
    }

    pub(crate) fn take(&self, key: K) -> Reply<()> {
        self.take_at(key, Instant::now())
    }

    fn take_at(&self, key: K, now: Instant) -> Reply<()> {
        let mut restored = lock(&self.restored);
        let restored = restored.entry(key).or_insert(now);
        let later = now.max(*restored) + self.interval;
        if later > now + self.interval * self.burst {
            return Err(Refusal::limit(self.refusal));
        }
        *restored = later;
        Ok(())
    }

    pub(crate) fn give_back(&self, key: K) {
        lock(&self.restored).entry(key).and_modify(|restored| *restored -= self.interval);
    }

    fn forget_idle(&self) {
        let now = Instant::now();
        lock(&self.restored).retain(|_, restored| *restored > now);
    }
}

/// Counts what each key has open.
pub(crate) struct Quota<K>(Arc<Mutex<HashMap<K, usize>>>);

/// One of a [`Quota`], until it is dropped.
pub(crate) struct Share<K: Eq + Hash>(Quota<K>, K);

impl<K> Default for Quota<K> {
    fn default() -> Quota<K> {
        Quota(Arc::default())
    }
}

impl<K: Copy + Eq + Hash> Quota<K> {
    pub(crate) fn take(&self, key: K, most: usize) -> Option<Share<K>> {
        let mut counts = lock(&self.0);
        let count = counts.entry(key).or_default();
        if *count >= most {
            return None;
        }
        *count += 1;
        Some(Share(Quota(self.0.clone()), key))
    }
}

impl<K: Eq + Hash> Drop for Share<K> {
    fn drop(&mut self) {
        let Share(Quota(counts), key) = self;
        let mut counts = lock(counts);
        match counts.get_mut(key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_allows_its_burst_and_then_one_each_interval() {
        let rate = Rate::new(3, Duration::from_secs(10), "no");
        let start = Instant::now();
        let allowed = |key, seconds| {
            (0..9).filter(|_| rate.take_at(key, start + Duration::from_secs(seconds)).is_ok()).count()
        };
        assert_eq!(
            [allowed('a', 0), allowed('b', 0), allowed('a', 9), allowed('a', 10), allowed('a', 999)],
            [3, 3, 0, 1, 3]
        );
    }

    #[test]
    fn a_share_returns_to_its_quota_when_dropped() {
        let quota = Quota::default();
        let first = quota.take('a', 2);
        let _second = quota.take('a', 2);
        assert!(quota.take('a', 2).is_none());
        drop(first);
        assert!(quota.take('a', 2).is_some());
    }
}
