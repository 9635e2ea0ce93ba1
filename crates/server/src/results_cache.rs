//! Standings and ratings, worked out once for each change however many pages ask.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use noughts_host::plain_name;
use tokio::sync::OnceCell;

use crate::refusal::Reply;
use crate::threads::lock;

/// Any name can be asked for, so only this many results are kept for one group.
const MOST_KEPT: usize = 64;

/// Filled by the first to ask, while the rest wait.
type Slot<T> = Arc<OnceCell<Arc<T>>>;

/// By the id of the group.
pub(crate) struct ResultsCache<T>(Mutex<HashMap<i64, Kept<T>>>);

struct Kept<T> {
    version: i64,
    by_rules: HashMap<Option<String>, Slot<T>>,
}

impl<T> ResultsCache<T> {
    pub(crate) fn new() -> ResultsCache<T> {
        ResultsCache(Mutex::default())
    }

    /// Results at least as new as `version`, from `compute` if nobody has asked for them yet.
    pub(crate) async fn get(
        &self,
        group: i64,
        version: i64,
        rules: Option<&str>,
        compute: impl Future<Output = Reply<T>>,
    ) -> Reply<Arc<T>> {
        let slot = self.slot(group, version, rules.map(plain_name));
        slot.get_or_try_init(|| async { compute.await.map(Arc::new) }).await.cloned()
    }

    fn slot(&self, group: i64, version: i64, rules: Option<String>) -> Slot<T> {
        let mut groups = lock(&self.0);
        let kept = groups.entry(group).or_insert_with(|| Kept { version, by_rules: HashMap::new() });
        if version > kept.version || kept.by_rules.len() > MOST_KEPT {
            kept.version = kept.version.max(version);
            kept.by_rules.clear();
        }
        kept.by_rules.entry(rules).or_default().clone()
    }

    /// Lets go of the results of groups that have been erased.
    pub(crate) fn keep_only(&self, groups: &[i64]) {
        lock(&self.0).retain(|group, _| groups.contains(group));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[tokio::test]
    async fn standings_are_computed_once_for_each_change_and_each_name() {
        let cache = ResultsCache::new();
        let computed = AtomicUsize::new(0);
        let compute = || async {
            computed.fetch_add(1, SeqCst);
            tokio::task::yield_now().await;
            Ok(())
        };
        let mut counts = Vec::new();
        for (version, rules) in
            [(1, None), (1, None), (1, Some("Friday")), (1, Some("friday!")), (2, None), (1, None)]
        {
            let pages = (0..30).map(|_| cache.get(7, version, rules, compute()));
            futures_util::future::try_join_all(pages).await.unwrap();
            counts.push(computed.load(SeqCst));
        }
        assert_eq!(counts, [1, 1, 2, 2, 3, 3]);
    }
}
