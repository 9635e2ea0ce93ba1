//! One run of training: stages that each end in a checkpoint and a short match, and then the match
//! that decides whether the weights are kept.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use noughts_core::{Game, Mark};
use noughts_host::{AnyRules, Variant, WeightsFiles};
use noughts_search::{Budget, Score, Trainer, Weights, duel};

use crate::learned::Learned;
use crate::progress::Progress;

const STAGES: u32 = 8;
/// A stage is split if it would be longer, since a crash loses all that is not in a checkpoint.
const LONGEST_STAGE: Duration = Duration::from_secs(600);
/// The shares of the time for the last match, and for those of all the stages together.
const MATCH_SHARE: f64 = 0.08;
const CURVE_SHARE: f64 = 0.04;
/// After Ctrl-C, the last match is no longer than this.
const HURRIED_MATCH: Duration = Duration::from_secs(10);
/// A match is planned as so many moves, within these limits on each, and stops at so many games.
const MOVES_A_MATCH: u32 = 5000;
const SHORTEST_MOVE: Duration = Duration::from_millis(2);
const LONGEST_MOVE: Duration = Duration::from_millis(20);
const MOST_GAMES: u32 = 400;

pub(crate) struct Plan {
    pub(crate) time: Duration,
    pub(crate) is_fresh: bool,
    pub(crate) threads: usize,
    pub(crate) memory: usize,
    pub(crate) seed: u64,
}

/// A point of the learning curve.
pub(crate) struct Point {
    pub(crate) time: Duration,
    pub(crate) games: u64,
    pub(crate) error: Option<f64>,
    /// Against the untrained player.
    pub(crate) score: Score,
}

pub(crate) struct Report {
    pub(crate) curve: Vec<Point>,
    pub(crate) against_untrained: Score,
    /// If there were weights in use, and these beat the untrained player.
    pub(crate) against_previous: Option<Score>,
    pub(crate) is_kept: bool,
    /// The weights if they are kept, and otherwise the checkpoint.
    pub(crate) file: PathBuf,
}

struct Run<'a> {
    plan: &'a Plan,
    game: Game<AnyRules>,
    files: WeightsFiles,
    progress: Progress,
    started: Instant,
}

/// `show` is given each point of the curve as it comes.
pub(crate) fn train(
    variant: &Variant,
    plan: &Plan,
    files: WeightsFiles,
    learned: &Learned,
    show: impl FnMut(&Point),
) -> anyhow::Result<Report> {
    let started = Instant::now();
    let game = variant.game(Mark::X)?;
    let known = learned.starting_point(plan.is_fresh).map(|found| &found.weights);
    let mut trainer = Trainer::new(&game, known, plan.seed)?;
    let progress = Progress::start(plan.time)?;
    match &learned.checkpoint {
        Some(old) if plan.is_fresh => {
            files.write(&files.checkpoint().with_added_extension("old"), &old.weights.to_bytes())?
        }
        Some(_) => {}
        // A folder that cannot be written should be found out now, and not after the first stage.
        None => files.write(&files.checkpoint(), &trainer.weights().to_bytes())?,
    }

    let run = Run { plan, game, files, progress, started };
    let curve = run.learn(&mut trainer, show)?;
    run.judge(&trainer.weights(), learned.in_use.as_ref().map(|found| &found.weights), curve)
}

impl Run<'_> {
    /// Ctrl-C cancels it.
    fn budget(&self, time: Duration, doing: &'static str) -> Budget {
        let budget = Budget { threads: self.plan.threads, memory: self.plan.memory, ..Budget::timed(time) };
        self.progress.follow(Arc::clone(&budget.control), doing);
        budget
    }

    fn learn(
        &self,
        trainer: &mut Trainer<AnyRules>,
        mut show: impl FnMut(&Point),
    ) -> anyhow::Result<Vec<Point>> {
        let learning_time = self.plan.time.mul_f64(1.0 - MATCH_SHARE);
        let stages = STAGES.max(learning_time.div_duration_f64(LONGEST_STAGE).ceil() as u32);
        let match_time = self.plan.time.mul_f64(CURVE_SHARE) / stages;
        let mut curve = Vec::new();
        for stage in 1..=stages {
            let time = (learning_time / stages * stage).saturating_sub(self.started.elapsed() + match_time);
            let progress = || self.started.elapsed().div_duration_f64(learning_time);
            let learned = trainer.learn(&self.budget(time, "learning (Ctrl-C stops and saves)"), progress);
            // What was learned before a plugin broke down is still worth keeping.
            let weights = trainer.weights();
            self.files.write(&self.files.checkpoint(), &weights.to_bytes())?;
            learned?;

            let match_time = if self.progress.is_interrupted() { Duration::ZERO } else { match_time };
            let score =
                self.play([Some(&weights), None], match_time, "trying it out (Ctrl-C stops and saves)")?;
            let point =
                Point { time: self.started.elapsed(), games: trainer.games(), error: trainer.error(), score };
            self.progress.suspend(|| show(&point));
            curve.push(point);
            if self.progress.is_interrupted() {
                break;
            }
        }
        Ok(curve)
    }

    fn judge(
        &self,
        weights: &Weights,
        previous: Option<&Weights>,
        curve: Vec<Point>,
    ) -> anyhow::Result<Report> {
        let mut time = self.plan.time.mul_f64(MATCH_SHARE);
        if self.progress.take_interruption() {
            time = time.min(HURRIED_MATCH);
            self.progress.end_in(time);
        }
        // It is the harder match that needs the games.
        let first_time = if previous.is_some() { time / 4 } else { time };
        let doing = "playing the last match (Ctrl-C cuts it short)";
        let against_untrained = self.play([Some(weights), None], first_time, doing)?;
        let mut against_previous = None;
        if previous.is_some() && against_untrained.is_better() {
            let rest = if self.progress.is_interrupted() { Duration::ZERO } else { time - first_time };
            against_previous = Some(self.play([Some(weights), previous], rest, doing)?);
        }

        let is_kept = against_untrained.is_better() && against_previous.is_none_or(|score| score.is_better());
        let file = if is_kept { self.files.trained() } else { self.files.checkpoint() };
        if is_kept {
            self.files.write(&file, &weights.to_bytes())?;
            // One that cannot be removed only holds the same weights again.
            _ = std::fs::remove_file(self.files.checkpoint());
        }
        Ok(Report { curve, against_untrained, against_previous, is_kept, file })
    }

    fn play(
        &self,
        weights: [Option<&Weights>; 2],
        time: Duration,
        doing: &'static str,
    ) -> anyhow::Result<Score> {
        let time_a_move =
            (time * self.plan.threads as u32 / MOVES_A_MATCH).clamp(SHORTEST_MOVE, LONGEST_MOVE);
        Ok(duel(&self.game, weights, time_a_move, MOST_GAMES, &self.budget(time, doing), self.plan.seed)?)
    }
}
