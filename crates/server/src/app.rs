//! What every request shares.

use std::sync::Arc;

use noughts_club::{Club, Group, Ratings, Standings};
use noughts_host::Library;
use tokio::sync::{Semaphore, watch};

use crate::address::PublicUrl;
use crate::daily::DailyPuzzles;
use crate::hall::Hall;
use crate::idempotency::RecentReplies;
use crate::known_secrets::KnownSecrets;
use crate::limits::{Limits, RateLimits};
use crate::news::News;
use crate::pool::WorkPool;
use crate::results_cache::ResultsCache;
use crate::search_pool::SearchPool;
use crate::variants::VariantCache;

const LOOKUPS_AT_ONCE: usize = 4;

pub(crate) struct App {
    pub(crate) club: Club,
    pub(crate) variants: Arc<VariantCache>,
    pub(crate) hall: Hall,
    pub(crate) searches: Arc<SearchPool>,
    /// For whatever loads, draws or replays rules, or reads all of a group's games.
    pub(crate) pool: WorkPool,
    pub(crate) standings: ResultsCache<Standings>,
    pub(crate) ratings: ResultsCache<Ratings>,
    pub(crate) daily_puzzles: DailyPuzzles,
    pub(crate) limits: Limits,
    pub(crate) rate_limits: RateLimits,
    /// Permits for looking up codes and cookies. Without them, each request of a burst would open a database
    /// connection of its own, and so make the burst worse.
    pub(crate) lookups: Semaphore,
    pub(crate) known_secrets: KnownSecrets,
    pub(crate) url: PublicUrl,
    /// Whether a proxy on this machine may say whose requests it passes on.
    pub(crate) is_proxied: bool,
    /// Signalled whenever a secret may have stopped working, so that open streams check theirs.
    pub(crate) revocations: watch::Sender<()>,
    pub(crate) news: Arc<News>,
    pub(crate) recent_replies: RecentReplies,
}

impl App {
    pub(crate) fn new(library: Library, club: Club, url: PublicUrl, is_proxied: bool, limits: Limits) -> App {
        let searches = Arc::new(SearchPool::new(&limits, library.clone()));
        let variants = Arc::new(VariantCache::new(library));
        let news = Arc::new(News::default());
        App {
            hall: Hall::new(
                club.clone(),
                variants.clone(),
                searches.clone(),
                news.clone(),
                limits.think_time,
            ),
            pool: WorkPool::default(),
            standings: ResultsCache::new(),
            ratings: ResultsCache::new(),
            daily_puzzles: DailyPuzzles::default(),
            rate_limits: RateLimits::default(),
            lookups: Semaphore::new(LOOKUPS_AT_ONCE),
            known_secrets: KnownSecrets::default(),
            revocations: watch::Sender::new(()),
            recent_replies: RecentReplies::default(),
            club,
            variants,
            searches,
            news,
            limits,
            url,
            is_proxied,
        }
    }

    /// Tells a group's pages that its lists may have changed.
    pub(crate) fn announce(&self, group: &Group) {
        self.news.group_changed(group);
    }
}
