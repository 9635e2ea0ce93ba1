//! The task that has charge of one table. It does one thing at a time, so no two actions cross.
//!
//! A clock judges each action at the moment that it arrived, so the time that it spends in a
//! queue costs its player nothing.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use noughts_club::{Action, Caller, Error, People, PersonId, Phase, Table};
use noughts_core::Fault;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep_until};

use super::Snapshot;
use crate::app::{App, blocking};
use crate::refusal::Reply;

/// How often a running clock is stored, and so the most that a crash can give back.
const CLOCK_STORED_EVERY: Duration = Duration::from_secs(2);

pub(super) enum Request {
    Act { caller: Caller, action: Action, hold_clock: bool, reply: oneshot::Sender<Reply<Arc<Snapshot>>> },
    Seen { caller: Caller, step: u64, reply: oneshot::Sender<Reply<Arc<Snapshot>>> },
    Close(PersonId, oneshot::Sender<Reply<()>>),
    Rename(Arc<People>),
}

/// Whether a change to a table can take much time or memory.
#[derive(Clone, Copy)]
enum Weight {
    Light,
    Heavy,
}

impl Weight {
    fn of(snapshot: &Snapshot) -> Weight {
        if snapshot.is_large() { Weight::Heavy } else { Weight::Light }
    }
}

/// The computer's move, and the moment at which it was chosen.
type Choice = Reply<(String, Instant)>;

/// The computer's search for a move at this step. Dropping it stops the search.
type Thought = (u64, BoxFuture<'static, Choice>);

pub(super) struct Keeper {
    app: Arc<App>,
    snapshots: watch::Sender<Arc<Snapshot>>,
    thought: Option<Thought>,
    clock_stored: Instant,
    /// After the database refuses, the clock is left alone until this time.
    resting_until: Instant,
}

impl Keeper {
    pub(super) fn new(app: Arc<App>, snapshots: watch::Sender<Arc<Snapshot>>) -> Keeper {
        let now = Instant::now();
        Keeper { app, snapshots, thought: None, clock_stored: now, resting_until: now }
    }

    pub(super) async fn run(mut self, mut inbox: mpsc::Receiver<(Request, Instant)>) {
        self.app.notices.update(None, Some(&self.now().table));
        loop {
            self.prompt_computer();
            let alarm = self.alarm();
            tokio::select! {
                // A move that is waiting may have come in time, so the alarm is heard last.
                biased;
                (step, choice) = conclusion(&mut self.thought) => self.play_for_computer(step, choice).await,
                request = inbox.recv() => match request {
                    Some((request, arrived)) => self.answer(request, arrived).await,
                    None => break,
                },
                () = ringing(alarm) => self.attend_to_clock().await,
            }
        }
        self.app.notices.update(Some(&self.now().table), None);
    }

    fn now(&self) -> Arc<Snapshot> {
        self.snapshots.borrow().clone()
    }

    async fn answer(&mut self, request: Request, arrived: Instant) {
        let (app, now) = (self.app.clone(), self.now());
        // Whoever asked may have gone away. What they asked for stands all the same.
        match request {
            Request::Act { caller, action, hold_clock, reply } => {
                // Between games, an action can load rules or start a game, whose size is not yet known.
                let is_playing = now.table.phase() == Phase::Playing;
                let weight = if is_playing { Weight::of(&now) } else { Weight::Heavy };
                let acted = self.commit_in_time(weight, arrived, move |table, elapsed| {
                    let holding = hold_clock.then(|| table.holding_clock_for(caller)).flatten();
                    let table = holding.as_ref().unwrap_or(table);
                    table.act(caller, action, elapsed, |name| app.shelf.named(table.group(), name))
                });
                let _ = reply.send(acted.await.map(|()| self.now()));
            }
            Request::Seen { caller, step, reply } => {
                let see = move |table: &Table, elapsed| table.seen_by(caller, step, elapsed);
                let seen = self.commit_in_time(Weight::of(&now), arrived, see).await;
                let _ = reply.send(seen.map(|()| self.now()));
            }
            Request::Close(person, reply) => {
                let closed = blocking(move || {
                    now.table.close(person)?;
                    app.hall.remove(now.table.id());
                    app.news.tables_changed(now.table.group());
                    Ok(())
                });
                let _ = reply.send(closed.await);
            }
            Request::Rename(people) if !now.table.has_names_from(&people) => {
                let rename = move |table: &Table, elapsed| table.renamed(&people, elapsed);
                let _ = self.commit(Weight::of(&now), arrived, rename).await;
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
            let mut after = Snapshot::of(change(&before.table, before.elapsed_at(moment))?)?;
            if after.table.step() == before.table.step() {
                // The same player is to move, and their clock has run all the while.
                after = after.running_from(moment);
            }
            after.table.store(&before.table)?;
            Ok(Arc::new(after))
        });
        let after = after.await?;
        let before = self.snapshots.send_replace(after.clone());
        if !after.table.is_listed_as(&before.table) {
            self.app.news.tables_changed(after.table.group());
        }
        self.app.notices.update(Some(&before.table), Some(&after.table));
        self.clock_stored = Instant::now();
        Ok(())
    }

    /// As [`commit`](Self::commit), but a clock that has run out comes first.
    async fn commit_in_time(
        &mut self,
        weight: Weight,
        moment: Instant,
        change: impl FnOnce(&Table, Duration) -> Result<Table, Error> + Send + 'static,
    ) -> Reply<()> {
        if self.now().time_left_at(moment) == Some(Duration::ZERO) {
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
        let (app, now) = (self.app.clone(), self.now());
        let opener = (now.table.group().id(), now.table.opener().map_or(Caller::Host, Caller::Member));
        async move {
            match weight {
                Weight::Light => blocking(work).await,
                Weight::Heavy => app.table_pool.run(opener, work).await,
            }
        }
    }

    fn time_left(&self) -> Option<Duration> {
        self.now().time_left_at(Instant::now())
    }

    fn alarm(&self) -> Option<Instant> {
        let runs_out = Instant::now() + self.time_left().filter(|_| self.now().is_clock_running())?;
        Some(runs_out.min(self.clock_stored + CLOCK_STORED_EVERY).max(self.resting_until))
    }

    async fn attend_to_clock(&mut self) {
        let (now, moment) = (self.now(), Instant::now());
        let stored = if now.time_left_at(moment) == Some(Duration::ZERO) {
            self.commit(Weight::of(&now), moment, Table::after_waiting).await
        } else {
            blocking(move || Ok(now.table.store_clock(now.elapsed_at(moment))?)).await
        };
        self.clock_stored = Instant::now();
        if stored.is_err() {
            self.resting_until = Instant::now() + CLOCK_STORED_EVERY;
        }
    }

    /// Starts the computer thinking if it is to move, and stops it if the game has moved on.
    fn prompt_computer(&mut self) {
        let (app, now) = (self.app.clone(), self.now());
        self.thought.take_if(|(step, _)| *step != now.table.step());
        let Some(level) = now.table.computer_to_move().filter(|_| self.thought.is_none() && !now.is_stuck())
        else {
            return;
        };
        let time = self.time_left().map_or(Duration::MAX, |left| left / 10).min(app.limits.think_time);
        let step = now.table.step();
        let search = async move {
            let choose = move |budget: &_, seed| {
                let game = now.table.sitting().game();
                let chosen = noughts_search::choose(game, level, budget, seed)?;
                let name = game.name(chosen.ok_or_else(|| Fault::new("the computer found no move"))?)?;
                Ok((name, Instant::now()))
            };
            app.thinkers.think(time, choose).await
        };
        self.thought = Some((step, Box::pin(search)));
    }

    async fn play_for_computer(&mut self, step: u64, choice: Choice) {
        self.thought = None;
        let played = match choice {
            Ok((name, moment)) => {
                let play = move |table: &Table, elapsed| table.after_computer(&name, step, elapsed);
                self.commit_in_time(Weight::of(&self.now()), moment, play).await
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

async fn conclusion(thought: &mut Option<Thought>) -> (u64, Choice) {
    match thought {
        Some((step, search)) => (*step, search.await),
        None => pending().await,
    }
}

async fn ringing(alarm: Option<Instant>) {
    match alarm {
        Some(time) => sleep_until(time).await,
        None => pending().await,
    }
}
