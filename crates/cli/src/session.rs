//! The game code that both terminal front ends drive: a sitting, its clock, its saved file, and
//! the computer's thinking.

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::text::capital;
use noughts_core::{Fault, Game, Level, MoveError, Rules, Seat, Stop};
use noughts_host::{AnyRules, SaveFile, Sitting};
use noughts_search::{Budget, Hint, MoveValue, Value};

use crate::Context;
use crate::flags::ThinkingArgs;
use crate::job::Job;

#[derive(Clone, Default, PartialEq, clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) thinking: ThinkingArgs,
    /// Draw the full-screen game with ASCII alone
    #[arg(long)]
    pub(crate) ascii: bool,
    /// Count finished games in the group's standings
    #[arg(long)]
    pub(crate) count: bool,
}

pub(crate) struct Session {
    sitting: Sitting,
    context: Context,
    pub(crate) options: Options,
    save: SaveFile,
    random: Rng,
    move_started: Instant,
    saving_fails: bool,
    counted: bool,
    warning: Option<String>,
}

impl Session {
    /// `save` is the file that a resumed game came from.
    pub(crate) fn new(
        context: &Context,
        sitting: Sitting,
        save: Option<SaveFile>,
        options: Options,
    ) -> Session {
        Session {
            save: save.unwrap_or_else(|| SaveFile::new(&context.library)),
            random: Rng::with_seed(options.thinking.seed()),
            counted: sitting.game().status().turn().is_none(),
            context: context.clone(),
            move_started: Instant::now(),
            saving_fails: false,
            warning: None,
            sitting,
            options,
        }
    }

    pub(crate) fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    pub(crate) fn game(&self) -> &Game<AnyRules> {
        self.sitting.game()
    }

    /// The seats of the people at the keyboard.
    pub(crate) fn people(&self) -> Vec<Seat> {
        Seat::all(self.game().rules().seats())
            .filter(|&seat| self.sitting.player(seat).level.is_none())
            .collect()
    }

    /// Whether this game is about to start under a preset, to which everyone must agree. Show
    /// the rules, ask once, and call [`start_clock`](Self::start_clock) on a yes.
    pub(crate) fn needs_agreement(&self) -> bool {
        let is_new = self.game().history().is_empty() && self.sitting.series().finished == 0;
        is_new && self.people().len() > 1 && self.sitting.variant().is_preset()
    }

    pub(crate) fn start_clock(&mut self) {
        self.move_started = Instant::now();
    }

    /// How long the player to move has left, if there is a clock.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.sitting.time_allowed()?.saturating_sub(self.move_started.elapsed()))
    }

    /// Ends the game if the player to move is out of time, and says whether it did.
    pub(crate) fn check_clock(&mut self) -> bool {
        let ran_out = self.sitting.check_clock(self.move_started.elapsed());
        if ran_out {
            self.changed();
        }
        ran_out
    }

    pub(crate) fn play(&mut self, text: &str) -> Result<(), MoveError> {
        self.check_clock();
        self.sitting.play(text, self.move_started.elapsed()).inspect(|()| self.changed())
    }

    /// Takes back a person's last move, and the computer's reply.
    pub(crate) fn undo(&mut self) -> Result<(), MoveError> {
        if self.options.count && self.counted {
            return Err(MoveError::Illegal("This game has been counted, so it cannot be taken back.".into()));
        }
        self.sitting.undo().inspect(|()| self.changed())
    }

    pub(crate) fn redo(&mut self) -> Result<(), MoveError> {
        self.sitting.redo().inspect(|()| self.changed())
    }

    /// Ends the game by resignation or agreement.
    pub(crate) fn stop(&mut self, stop: Stop) {
        self.sitting.stop(stop);
        self.changed();
    }

    /// Starts the next game of the series.
    pub(crate) fn next_game(&mut self) -> anyhow::Result<()> {
        self.sitting = self.sitting.next_game()?;
        self.save = SaveFile::new(&self.context.library);
        self.counted = false;
        self.start_clock();
        Ok(())
    }

    /// Something that the players should be told once, such as that saving failed.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Whether computers have played each other for so long that the game counts as unfinished.
    pub(crate) fn is_capped(&self) -> bool {
        let game = self.game();
        self.people().is_empty()
            && game.status().turn().is_some()
            && game.history().len() >= game.rules().move_cap() as usize
    }

    /// The name of the computer's move, if it is the computer's turn.
    pub(crate) fn think(&mut self) -> Option<Job<String>> {
        let level = self.sitting.player(self.game().status().turn()?).level.filter(|_| !self.is_capped())?;
        let (game, seed) = (self.game().clone(), self.random.u64(..));
        Some(Job::start(self.budget(), move |budget| {
            let chosen = noughts_search::choose(&game, level, budget, seed)?;
            game.name(chosen.ok_or_else(|| Fault::new("the computer found no move"))?)
        }))
    }

    /// A hint, or why there can be none.
    pub(crate) fn hint(&self) -> Result<Job<Option<Hint>>, String> {
        // Asking must not change the computer's later moves in a seeded game.
        let (game, seed) = (self.game_for_advice()?, self.random.clone().u64(..));
        Ok(Job::start(self.budget(), move |budget| noughts_search::hint(&game, Level::Hard, budget, seed)))
    }

    /// The value of each move, or why it may not be shown.
    pub(crate) fn values(&self) -> Result<Job<Vec<MoveValue>>, String> {
        let game = self.game_for_advice()?;
        Ok(Job::start(self.budget(), move |budget| Ok(noughts_search::solve_all(&game, budget)?.moves)))
    }

    /// Whether the computers accept a draw from the player to move: only if they can prove that
    /// they would not win. With no computer at the table, true.
    pub(crate) fn computers_accept_draw(&self) -> Job<bool> {
        let (game, unopposed) = (self.game().clone(), self.people().len() == self.game().rules().seats());
        Job::start(self.budget(), move |budget| {
            Ok(unopposed || matches!(noughts_search::solve(&game, budget)?.value, Value::Win | Value::Draw))
        })
    }

    fn game_for_advice(&self) -> Result<Game<AnyRules>, String> {
        match self.game().status().turn() {
            _ if !self.sitting.variant().table_rules().hints => Err("These rules allow no hints.".into()),
            None => Err("The game is over.".into()),
            Some(_) => match self.game().require_listable() {
                Ok(()) => Ok(self.game().clone()),
                Err(refusal) => Err(format!("{}.", capital(&refusal.to_string()))),
            },
        }
    }

    /// On a clock, the computer keeps most of its time in hand.
    fn budget(&self) -> Budget {
        let budget = self.options.thinking.budget();
        match self.time_left().map(|left| left / 8) {
            Some(share) => Budget { time: Some(budget.time.map_or(share, |time| time.min(share))), ..budget },
            None => budget,
        }
    }

    fn changed(&mut self) {
        self.start_clock();
        let saved = self.save.save(&self.sitting);
        if let (Err(error), false) = (&saved, self.saving_fails) {
            self.warning = Some(format!("This game cannot be saved ({error}). You can play on."));
        }
        self.saving_fails = saved.is_err();
        if self.options.count && !self.counted && self.game().status().turn().is_none() {
            self.counted = true;
            if let Err(error) = crate::group::count_game(&self.context, &self.sitting) {
                self.warning = Some(format!("This game could not be counted: {error:#}"));
            }
        }
    }
}
