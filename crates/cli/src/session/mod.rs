//! What both terminal front ends drive: a match, with a real clock, a saved file, and the
//! computer's searches. The match decides what is allowed.

mod viewing;

use std::time::{Duration, Instant};

use fastrand::Rng;
use noughts_core::matches::{Action, ActionKind, ComputerDraws, Event, Match, Policy, Question, Refusal};
use noughts_core::text::capital;
use noughts_core::{Fault, Game, Level, MoveError, Rules, Seats, fingerprint};
use noughts_host::{AnyRules, Columns, SaveFile, Sitting};
use noughts_search::{Budget, Computer, Hint, MoveValue, Value};

use crate::computer::computer_with_notices;
use crate::context::Context;
use crate::flags::{ColumnArgs, ThinkingArgs};
use crate::job::Job;

/// The game that is played, offered and extended when none is named.
pub(crate) const DEFAULT_VARIANT: &str = "classic";

#[derive(Clone, Default, PartialEq, clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) thinking: ThinkingArgs,
    #[command(flatten)]
    pub(crate) columns: ColumnArgs,
    /// Draw the full-screen game with ASCII alone
    #[arg(long)]
    pub(crate) ascii: bool,
    /// Count finished games in the group's standings
    #[arg(long)]
    pub(crate) count: bool,
}

/// What came of an action, or why nothing did.
pub(crate) type Applied = Result<Vec<Event>, Refusal>;

pub(crate) struct ValuedMove {
    pub(crate) solved: MoveValue,
    /// In a game with rolls, its exact share of the points.
    pub(crate) share: Option<f64>,
}

pub(crate) struct Session {
    sitting: Sitting,
    context: Context,
    pub(crate) options: Options,
    save: SaveFile,
    computer: Computer<AnyRules>,
    random: Rng,
    /// Each roll follows from this and its place in the series, so an undo brings the same roll again.
    dice_seed: u64,
    /// Of several people in a game with secrets, the one who has the screen to themselves.
    uncovered_for: Option<usize>,
    move_started: Instant,
    saving_fails: bool,
    warning: Option<String>,
}

impl Session {
    /// `save` is the file that a resumed game came from.
    pub(crate) fn new(
        context: &Context,
        mut sitting: Sitting,
        save: Option<SaveFile>,
        options: Options,
    ) -> Result<Session, Fault> {
        let policy = Policy { computer_draws: ComputerDraws::WhenProved, reopens_games: !options.count };
        sitting.as_match_mut().set_policy(policy);
        let (computer, mut notices) = computer_with_notices(&context.library, sitting.variant());
        let is_set_up = save.is_none() && (sitting.start().is_some() || !sitting.game().history().is_empty());
        let mut session = Session {
            computer,
            save: save.unwrap_or_else(|| SaveFile::new(&context.library)),
            random: Rng::with_seed(options.thinking.seed()),
            dice_seed: options.thinking.seed(),
            uncovered_for: None,
            context: context.clone(),
            move_started: Instant::now(),
            saving_fails: false,
            warning: notices.pop(),
            sitting,
            options,
        };
        let has_rolled = session.roll()?;
        if is_set_up || (has_rolled && session.has_moves()) {
            session.save_game();
        }
        if session.options.columns.columns != Columns::All {
            session.add_warning(
                "The moves that you type skip i, but the board does not: type j for its i, and k for its j.",
            );
        }
        Ok(session)
    }

    /// Makes every roll that is due, and says whether there was any.
    fn roll(&mut self) -> Result<bool, Fault> {
        let game = (self.dice_seed, self.as_match().games_played());
        self.sitting.as_match_mut().roll(|index| Rng::with_seed(fingerprint(&(game, index)) as u64))
    }

    /// Whether anyone has moved in this game.
    pub(crate) fn has_moves(&self) -> bool {
        self.game().last_chosen().is_some()
    }

    /// Adds to what [`take_warning`](Self::take_warning) will give.
    pub(crate) fn add_warning(&mut self, text: &str) {
        self.warning = Some(match self.warning.take() {
            Some(earlier) => format!("{earlier} {text}"),
            None => text.to_owned(),
        });
    }

    pub(crate) fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    pub(crate) fn as_match(&self) -> &Match<AnyRules> {
        self.sitting.as_match()
    }

    pub(crate) fn game(&self) -> &Game<AnyRules> {
        self.sitting.game()
    }

    /// The players at the keyboard.
    pub(crate) fn people(&self) -> Vec<usize> {
        self.as_match().people()
    }

    /// What to call a player in this game, such as `Ada (X)`.
    pub(crate) fn name(&self, player: usize) -> String {
        self.sitting.name(self.sitting.series().seat(player))
    }

    /// The person at the keyboard who would do this now, or why none of them can.
    pub(crate) fn check(&self, kind: ActionKind) -> Result<usize, Refusal> {
        self.as_match().check(&self.people(), kind)
    }

    /// Whether this game is about to start under a preset, to which everyone must agree. Show
    /// the rules, ask once, and call [`start_clock`](Self::start_clock) on a yes.
    pub(crate) fn needs_agreement(&self) -> bool {
        let is_new = !self.has_moves() && self.sitting.series().finished == 0;
        is_new && self.people().len() > 1 && self.sitting.variant().is_preset()
    }

    pub(crate) fn start_clock(&mut self) {
        self.move_started = Instant::now();
    }

    /// How long the player to move has left, if there is a clock.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.as_match().time_left(self.move_started.elapsed())
    }

    /// Ends the game if the player to move is out of time, and says whether it did.
    pub(crate) fn check_clock(&mut self) -> bool {
        let ran_out = self.sitting.check_clock(self.move_started.elapsed());
        if ran_out {
            self.follow(&[Event::GameEnded]);
        }
        ran_out
    }

    /// Acts for these players now, and saves the game if that changes it.
    pub(crate) fn apply(&mut self, who: &[usize], action: Action) -> Applied {
        let mut events = self.sitting.apply(who, action, self.move_started.elapsed())?;
        let rolled = self.roll();
        if rolled == Ok(true) && self.as_match().is_over() {
            events.push(Event::GameEnded);
        }
        self.follow(&events);
        rolled?;
        Ok(events)
    }

    /// Plays a person's move.
    pub(crate) fn play(&mut self, text: &str) -> Applied {
        self.apply(&self.people(), Action::Move(text.into()))
    }

    /// The same for a move that was typed, and so is lettered as `--columns` says.
    pub(crate) fn play_typed(&mut self, text: &str) -> Applied {
        let name = self.options.columns.columns.to_ours(text).map_err(MoveError::Illegal)?;
        self.play(&name)
    }

    /// Plays the move that came from [`think`](Self::think).
    pub(crate) fn play_for_computer(&mut self, name: &str) -> Applied {
        self.apply(&self.as_match().computers(), Action::Move(name.into()))
    }

    /// Takes back a person's last move, and the computer's reply. At one keyboard, nobody is asked.
    pub(crate) fn undo(&mut self) -> Applied {
        self.apply(&self.people(), Action::Propose(Question::Takeback))
    }

    pub(crate) fn redo(&mut self) -> Applied {
        self.apply(&self.people(), Action::Redo)
    }

    /// Offers a draw for the person to move. The others then answer one by one.
    pub(crate) fn offer_draw(&mut self) -> Applied {
        let player = self.check(ActionKind::Move)?;
        self.apply(&[player], Action::Propose(Question::Draw))
    }

    pub(crate) fn next_game(&mut self) -> Applied {
        self.apply(&self.as_match().players(), Action::Propose(Question::Rematch))
    }

    /// Gives the answer that came from [`consider_draw`](Self::consider_draw).
    pub(crate) fn answer_for_computer(&mut self, answer: Action) -> Applied {
        self.apply(&self.as_match().computers(), answer)
    }

    /// What to say if these events are a no to a draw.
    pub(crate) fn declined_draw(&self, events: &[Event]) -> Option<String> {
        let [Event::Declined { by, .. }] = events else { return None };
        if self.people().contains(by) {
            return Some("No draw, so play goes on.".into());
        }
        Some(Refusal::ComputerPlaysOn.to_string())
    }

    /// Something that the players should be told once, such as that saving failed.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// The name of the computer's move, if it is the computer's turn.
    pub(crate) fn think(&mut self) -> Option<Job<String>> {
        let level = self.as_match().computer_to_move()?;
        let game = self.game().clone();
        let seed = self.random.u64(..);
        let computer = self.computer.clone();
        let usual = self.options.thinking.budget().time;
        let time = usual.map(|usual| self.as_match().time_to_search(usual, self.move_started.elapsed()));
        let budget = self.budget();
        Some(Job::start(Budget { time: time.or(budget.time), ..budget }, move |budget| {
            let chosen = computer.choose(&game, level, budget, seed)?;
            game.name(chosen.ok_or_else(|| Fault::new("the computer found no move"))?)
        }))
    }

    /// How much longer the computer must keep back the move that came from [`think`](Self::think).
    pub(crate) fn time_to_wait(&self, name: &str) -> Duration {
        let usual = self.options.thinking.budget().time.unwrap_or_default();
        self.as_match().time_to_wait(name, usual, self.move_started.elapsed())
    }

    /// The computer's answer to a draw, if one is waiting for it.
    pub(crate) fn consider_draw(&self) -> Option<Job<Action>> {
        if !self.as_match().awaits_computer() {
            return None;
        }
        let state = self.as_match().clone();
        Some(Job::start(self.budget(), move |budget| {
            Ok(state.computer_answer(proved_winners(state.game(), budget)?))
        }))
    }

    /// A hint, or why there can be none.
    pub(crate) fn hint(&self) -> Result<Job<Option<Hint>>, String> {
        let game = self.game_for_advice()?;
        // Asking must not change the computer's later moves in a seeded game.
        let seed = self.random.clone().u64(..);
        let computer = self.computer.clone();
        Ok(Job::start(self.budget(), move |budget| computer.hint(&game, Level::Hard, budget, seed)))
    }

    /// The value of each move, or why it may not be shown.
    pub(crate) fn values(&self) -> Result<Job<Vec<ValuedMove>>, String> {
        let game = self.game_for_advice()?;
        if game.has_secrets() {
            return Err("In a game with secrets, no move has a value that can be worked out.".into());
        }
        Ok(Job::start(self.budget(), move |budget| {
            let answer = Computer::new(None).solve_with_chances(&game, true, budget)?;
            let mut shares = answer.chances_of_moves.iter().map(|chances| chances.share());
            Ok(answer
                .solution
                .moves
                .into_iter()
                .map(|solved| ValuedMove { solved, share: shares.next() })
                .collect())
        }))
    }

    fn game_for_advice(&self) -> Result<Game<AnyRules>, String> {
        self.check(ActionKind::Hint).map_err(|refusal| refusal.to_string())?;
        match self.game().require_listable() {
            Ok(()) => Ok(self.game().clone()),
            Err(too_many) => Err(format!("{}.", capital(&too_many.to_string()))),
        }
    }

    fn budget(&self) -> Budget {
        let budget = self.options.thinking.budget();
        let share_of_clock = self.as_match().thinking_time(self.move_started.elapsed());
        let time = [budget.time, share_of_clock].into_iter().flatten().min();
        Budget { time, ..budget }
    }

    /// Keeps the clock, the saved file and the standings in step with the match.
    fn follow(&mut self, events: &[Event]) {
        self.cover_if_passed_on();
        if !events.iter().any(Event::changes_game) {
            return;
        }
        if events.iter().any(Event::restarts_clock) {
            self.start_clock();
        }
        if events.contains(&Event::GameBegan) {
            // A game is first saved when something happens in it.
            self.save = SaveFile::new(&self.context.library);
            return;
        }
        self.save_game();
        if events.contains(&Event::GameEnded) {
            self.count_game();
        }
    }

    fn save_game(&mut self) {
        let saved = self.save.save(&self.sitting);
        if let Err(error) = &saved
            && !self.saving_fails
        {
            self.warning = Some(format!("This game cannot be saved ({error}). You can play on."));
        }
        self.saving_fails = saved.is_err();
    }

    fn count_game(&mut self) {
        if !self.options.count || self.as_match().is_capped() {
            return;
        }
        if let Err(error) = crate::group::count_game(&self.context, &self.sitting) {
            self.warning = Some(format!("This game could not be counted: {error:#}"));
        }
    }
}

/// The seats that win with best play, if that can be proved.
fn proved_winners(game: &Game<AnyRules>, budget: &Budget) -> Result<Option<Seats>, Fault> {
    let Some(mover) = game.status().turn() else { return Ok(None) };
    Ok(match noughts_search::solve(game, budget)?.value {
        Value::Win => Some(Seats::only(mover)),
        Value::Loss => Some(Seats::all_but(mover, game.rules().seats())),
        Value::Draw => Some(Seats::NONE),
        Value::Unknown => None,
    })
}
