//! The task that has charge of one table. It does one thing at a time, so no two actions cross.
//!
//! A clock judges each action at the moment that it arrived, so the time that it spends in a
//! queue costs its player nothing.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use noughts_club::{Caller, Club, Error, Table};
use noughts_core::Fault;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::Hall;
use super::live::{Inbox, LiveTables, Request};
use super::notices::Notices;
use super::snapshot::Snapshot;
use super::tournaments::FailedTables;
use super::weight::{self, SizeTracker, Weight};
use super::writer::Writer;
use crate::news::News;
use crate::pool::WorkPool;
use crate::refusal::Reply;
use crate::search_pool::SearchPool;
use crate::threads::blocking;
use crate::variants::VariantCache;

/// How often a running clock is stored, and so the most that a crash can give back.
const CLOCK_STORED_EVERY: Duration = Duration::from_secs(2);

/// What the tasks of all tables share.
pub(super) struct Services {
    pub(super) club: Club,
    pub(super) writer: Writer,
    pub(super) tables: LiveTables,
    pub(super) failed_tables: FailedTables,
    pub(super) notices: Notices,
    /// For heavy changes to tables, which should not wait behind the server's other heavy work.
    pub(super) pool: WorkPool,
    pub(super) variants: Arc<VariantCache>,
    pub(super) searches: Arc<SearchPool>,
    pub(super) news: Arc<News>,
    /// The longest that the computer may think about a move.
    pub(super) think_time: Duration,
}

/// The computer's move, and the moment at which it was chosen.
type Choice = Reply<(String, Instant)>;

/// The computer's search for a move at this step. Dropping it stops the search.
type Search = (u64, BoxFuture<'static, Choice>);

pub(super) struct TableTask {
    services: Arc<Services>,
    snapshots: watch::Sender<Arc<Snapshot>>,
    search: Option<Search>,
    sizes: SizeTracker,
    clock_stored: Instant,
    /// After the database refuses, the clock is not tried again until this time.
    retry_at: Instant,
}

impl TableTask {
    pub(super) fn new(services: Arc<Services>, snapshots: watch::Sender<Arc<Snapshot>>) -> TableTask {
        let now = Instant::now();
        TableTask {
            services,
            snapshots,
            search: None,
            sizes: SizeTracker::default(),
            clock_stored: now,
            retry_at: now,
        }
    }

    pub(super) async fn run(mut self, mut inbox: Inbox) {
        self.services.notices.update(None, Some(&self.now().table));
        loop {
            self.sizes.note(&self.now());
            self.start_or_stop_search();
            let deadline = self.next_clock_check();
            tokio::select! {
                // A move that is waiting may have come in time, so the timer comes last.
                biased;
                (step, choice) = search_result(&mut self.search) => self.play_for_computer(step, choice).await,
                request = inbox.recv() => match request {
                    Some((request, arrived)) => self.answer(request, arrived).await,
                    None => break,
                },
                () = timer(deadline) => self.check_clock().await,
            }
        }
        self.services.notices.update(Some(&self.now().table), None);
    }

    fn now(&self) -> Arc<Snapshot> {
        self.snapshots.borrow().clone()
    }

    async fn answer(&mut self, request: Request, arrived: Instant) {
        let services = self.services.clone();
        let now = self.now();
        // Whoever asked may have gone away. What they asked for stands all the same.
        match request {
            Request::Act { caller, action, hold_clock, reply } => {
                let weight = self.sizes.of_action(&now, &action);
                let acted = self.commit_in_time(weight, arrived, move |table, elapsed| {
                    let holding = hold_clock.then(|| table.holding_clock_for(caller)).flatten();
                    let table = holding.as_ref().unwrap_or(table);
                    table.act(caller, action, elapsed, |name| services.variants.named(table.group(), name))
                });
                let _ = reply.send(acted.await.map(|()| self.now()));
            }
            Request::Seen { caller, step, reply } => {
                let see = move |table: &Table, elapsed| table.seen_by(caller, step, elapsed);
                let seen = self.commit_in_time(self.sizes.of_step(&now), arrived, see).await;
                let _ = reply.send(seen.map(|()| self.now()));
            }
            Request::Close(person, reply) => {
                let closed = blocking(move || {
                    now.table.close(person)?;
                    services.tables.remove(now.table.id());
                    services.news.tables_changed(now.table.group());
                    Ok(())
                });
                let _ = reply.send(closed.await);
            }
            Request::Rename(people) if !now.table.has_names_from(&people) => {
                let rename = move |table: &Table, elapsed| table.renamed(&people, elapsed);
                let _ = self.commit(weight::of_replaying(&now), arrived, rename).await;
            }
            Request::Rename(_) => {}
        }
    }

    /// Makes a change, stores it, and only then shows it. If any part fails, the table is as it was.
    async fn commit(
        &mut self,
        weight: Weight,
        moment: Instant,
        change: impl FnOnce(&Table, Duration) -> Result<Table, Error> + Send + 'static,
    ) -> Reply<()> {
        let before = self.now();
        let after = self.work(weight, move || {
            let mut after =
                Snapshot::of(change(&before.table, before.elapsed_at(moment))?)?.following(&before);
            if after.table.public_step() == before.table.public_step() && !before.table.awaits_roll() {
                // The same player is to move, and their clock has run all the while.
                after = after.running_from(moment);
            }
            let change = after.table.change_from(&before.table)?;
            Ok((Arc::new(after), change))
        });
        let (after, change) = after.await?;
        self.services.writer.store(after.clone(), change).await?;
        let before = self.snapshots.send_replace(after.clone());
        if !after.table.is_listed_as(&before.table) {
            self.services.news.tables_changed(after.table.group());
        }
        self.services.notices.update(Some(&before.table), Some(&after.table));
        self.clock_stored = Instant::now();
        if let Some(link) = after.table.tournament().filter(|_| after.table.phase() != before.table.phase()) {
            let hall = Hall(self.services.clone());
            let tournament = after.table.group().tournament(link.id);
            // Whoever moved need not wait for the next round's tables.
            tokio::task::spawn_blocking(move || hall.follow_game(&tournament));
        }
        Ok(())
    }

    /// As [`commit`](Self::commit), but a clock that has run out comes first.
    async fn commit_in_time(
        &mut self,
        weight: Weight,
        moment: Instant,
        change: impl FnOnce(&Table, Duration) -> Result<Table, Error> + Send + 'static,
    ) -> Reply<()> {
        if self.now().is_out_of_time_at(moment) {
            self.commit(weight, moment, Table::after_waiting).await?;
        }
        self.commit(weight, moment, change).await
    }

    /// Heavy work takes its turn in the tables' pool, as the opener's.
    fn work<T: Send + 'static, W: FnOnce() -> Reply<T> + Send + 'static>(
        &self,
        weight: Weight,
        work: W,
    ) -> impl Future<Output = Reply<T>> + use<T, W> {
        let services = self.services.clone();
        let now = self.now();
        let opener = (now.table.group().id(), now.table.opener().map_or(Caller::Host, Caller::Member));
        async move {
            match weight {
                Weight::Trivial => work(),
                Weight::Light => blocking(work).await,
                Weight::Heavy => services.pool.run(opener, work).await,
            }
        }
    }

    /// When the table next needs attention: a roll is due, or the clock runs out or is due to be stored.
    fn next_clock_check(&self) -> Option<Instant> {
        let now = self.now();
        if now.table.awaits_roll() {
            return Some(self.retry_at);
        }
        if !now.is_clock_running() {
            return None;
        }
        let moment = Instant::now();
        let runs_out = moment + now.time_left_at(moment)?;
        let store_is_due = self.clock_stored + CLOCK_STORED_EVERY;
        Some(runs_out.min(store_is_due).max(self.retry_at))
    }

    async fn check_clock(&mut self) {
        let now = self.now();
        let moment = Instant::now();
        let stored = if now.is_out_of_time_at(moment) || now.table.awaits_roll() {
            self.commit(self.sizes.of_step(&now), moment, Table::after_waiting).await
        } else {
            Self::store_clock(&self.services, now, moment).await
        };
        self.clock_stored = Instant::now();
        if stored.is_err() {
            self.retry_at = Instant::now() + CLOCK_STORED_EVERY;
        }
    }

    async fn store_clock(services: &Services, now: Arc<Snapshot>, moment: Instant) -> Reply<()> {
        let change = now.table.change_of_clock(now.elapsed_at(moment))?;
        services.writer.store(now, change).await
    }

    /// Starts the computer thinking if it is to move, and stops it if the game has moved on.
    fn start_or_stop_search(&mut self) {
        let services = self.services.clone();
        let now = self.now();
        self.search.take_if(|(step, _)| *step != now.table.step());
        if self.search.is_some() || now.is_stuck() {
            return;
        }
        let Some(level) = now.table.computer_to_move() else { return };
        let usual = services.think_time;
        let time = now.table.sitting().as_match().time_to_search(usual, now.elapsed_at(Instant::now()));
        let step = now.table.step();
        let search = async move {
            let computers = services.searches.computers.clone();
            let choose = move |budget: &_, seed| {
                let game = now.table.sitting().game();
                let chosen = computers.choose(&now.table, level, budget, seed)?;
                let name = game.name(chosen.ok_or_else(|| Fault::new("the computer found no move"))?)?;
                let found = Instant::now();
                let wait = now.table.sitting().as_match().time_to_wait(&name, usual, now.elapsed_at(found));
                Ok((name, found + wait))
            };
            let (name, moment) = services.searches.run(time, choose).await?;
            if moment > Instant::now() {
                sleep_until(moment).await;
            }
            Ok((name, moment))
        };
        self.search = Some((step, Box::pin(search)));
    }

    async fn play_for_computer(&mut self, step: u64, choice: Choice) {
        self.search = None;
        let played = match choice {
            Ok((name, moment)) => {
                let play = move |table: &Table, elapsed| table.after_computer(&name, step, elapsed);
                self.commit_in_time(self.sizes.of_step(&self.now()), moment, play).await
            }
            Err(refusal) => Err(refusal),
        };
        if let Err(refusal) = played
            && self.now().table.step() == step
        {
            self.show_fault(refusal.body.error).await;
        }
    }

    /// Shows why the computer is stuck, as a new version of the table, with its move's time given back.
    async fn show_fault(&mut self, fault: String) {
        let before = self.now();
        let shown = blocking(move || {
            let stuck = before.table.after_waiting(Duration::ZERO)?;
            // The fault may be the database's, and it is shown all the same.
            let _ = stuck.store(&before.table);
            Ok(before.stuck(stuck, fault))
        });
        if let Ok(snapshot) = shown.await {
            self.snapshots.send_replace(Arc::new(snapshot));
        }
    }
}

async fn search_result(search: &mut Option<Search>) -> (u64, Choice) {
    match search {
        Some((step, search)) => (*step, search.await),
        None => pending().await,
    }
}

async fn timer(deadline: Option<Instant>) {
    match deadline {
        Some(time) => sleep_until(time).await,
        None => pending().await,
    }
}
