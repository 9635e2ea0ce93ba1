//! The line-by-line front end, for pipes and screen readers.

use std::io::{BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use noughts_core::matches::{Action, ActionKind, Question, Refusal};
use noughts_core::uncertainty::Sight;
use noughts_core::{MoveError, Seat};

use crate::drawing::draw_position;
use crate::output::{self, rules_text};
use crate::session::{Applied, Session};

const LONGEST_LINE: u64 = 4096;

pub(crate) fn play(session: Session) -> anyhow::Result<()> {
    let mut front = Plain { session, input: read_lines(), is_typed: std::io::stdin().is_terminal() };
    match front.play_series() {
        Ok(()) | Err(Exit::Quit) => Ok(()),
        Err(Exit::Failed(error)) => Err(error),
    }
}

enum Exit {
    Quit,
    Failed(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Exit {
    fn from(error: E) -> Exit {
        Exit::Failed(error.into())
    }
}

/// What came of a line that a player typed.
enum Response {
    GameChanged,
    /// The game is as it was, and this is the answer.
    Reply(String),
}

struct Plain {
    session: Session,
    input: Receiver<String>,
    is_typed: bool,
}

impl Plain {
    fn play_series(&mut self) -> Result<(), Exit> {
        say!("{}", self.session.sitting().variant().name());
        if self.session.needs_agreement() {
            say!("\n{}", rules_text(&self.session.sitting().variant().explain()));
            if !self.confirm("Does everyone agree to these rules?")? {
                return Ok(());
            }
            self.session.start_clock();
        }
        if !self.session.people().is_empty() {
            say!("{}", self.help());
        }
        loop {
            self.play_game()?;
            let sitting = self.session.sitting();
            match sitting.as_match().unfinished_games() {
                0 => say!("Score: {}.", sitting.score()),
                unfinished => say!("Score: {}, {unfinished} unfinished.", sitting.score()),
            }
            if let Some(result) = sitting.series_result() {
                say!("{result}");
                return Ok(());
            }
            let played = sitting.as_match().games_played();
            if !self.plays_on()? {
                return Ok(());
            }
            self.session.next_game()?;
            let sitting = self.session.sitting();
            if sitting.variant().has_starter() {
                say!("\nGame {}. {} starts.", played + 1, sitting.name(Seat::FIRST));
            } else {
                say!("\nGame {}.", played + 1);
            }
        }
    }

    /// Whether to start another game. People are asked, unless the series calls for one.
    fn plays_on(&self) -> Result<bool, Exit> {
        if self.session.as_match().has_games_left() {
            return Ok(true);
        }
        Ok(!self.session.people().is_empty() && self.confirm("Play again?")?)
    }

    fn play_game(&mut self) -> Result<(), Exit> {
        loop {
            if let Some(warning) = self.session.take_warning() {
                warn!("warning: {warning}");
            }
            self.wait_for_player()?;
            self.announce_latest();
            let picture = self.session.picture()?;
            say!("\n{}", draw_position(self.session.game(), &picture));
            if self.session.as_match().is_capped() {
                say!("The game is unfinished after {} moves.", self.session.game().history().len());
                return Ok(());
            }
            let Some(player) = self.session.as_match().turn() else {
                say!("{}", self.session.sitting().verdict()?);
                return Ok(());
            };
            if self.session.as_match().computer_to_move().is_some() {
                self.play_for_computer(player)?;
            } else if self.session.is_passed_around() {
                self.take_turn(player, &picture.all_in_words())?;
            } else {
                self.take_turn(player, &picture.status)?;
            }
        }
    }

    /// Between two people who have secrets, clears the screen until the next is alone with it.
    fn wait_for_player(&mut self) -> Result<(), Exit> {
        if self.session.is_covered() && self.is_typed {
            output::clear_screen();
        }
        if let Some(player) = self.session.awaited_player().filter(|_| self.is_typed) {
            let prompt = format!("{}, press Enter when nobody else is looking.", self.session.name(player));
            if matches!(self.ask(&prompt, self.session.time_left())?.to_lowercase().as_str(), "quit" | "exit")
            {
                return Err(Exit::Quit);
            }
            self.session.check_clock();
        }
        self.session.uncover();
        Ok(())
    }

    /// Tells of the last move and the rolls since. People who pass the keyboard are each told on their own turn instead.
    fn announce_latest(&self) {
        if self.session.is_passed_around() {
            return;
        }
        let game = self.session.game();
        let latest = game.last_chosen().unwrap_or(0)..game.history().len();
        let seen = latest.filter(|&index| self.session.sight(index) == Sight::Seen);
        for announcement in seen.filter_map(|index| game.announcement(index)) {
            say!("{}", announcement.text);
        }
    }

    /// Plays until the computer has made a move that can be noticed.
    fn play_for_computer(&mut self, player: usize) -> Result<(), Exit> {
        // A swap changes what the player is called.
        let mover = self.session.name(player);
        while let Some(job) = self.session.think() {
            let name = job.wait()?;
            std::thread::sleep(self.session.time_to_wait(&name));
            let index = self.session.game().history().len();
            self.session.play_for_computer(&name)?;
            // A move that came too late was not made.
            if index == self.session.game().history().len() {
                break;
            }
            match self.session.sight(index) {
                Sight::Seen => say!("{mover} plays {name}."),
                Sight::Unseen => say!("{mover} has moved, in secret."),
                Sight::Unnoticed => continue,
            }
            break;
        }
        Ok(())
    }

    /// Asks until something changes the game.
    fn take_turn(&mut self, player: usize, status: &str) -> Result<(), Exit> {
        if !status.is_empty() {
            say!("{status}");
        }
        loop {
            let time_left = self.session.time_left();
            let clock = match time_left {
                Some(left) => format!(" ({} s left)", left.as_secs_f64().ceil()),
                None => String::new(),
            };
            let line = self.ask(&format!("{} to move{clock}:", self.session.name(player)), time_left)?;
            if self.session.check_clock() {
                return Ok(());
            }
            if line.is_empty() {
                continue;
            }
            match self.respond(player, &line)? {
                Response::GameChanged => return Ok(()),
                Response::Reply(reply) => say!("{reply}"),
            }
        }
    }

    fn respond(&mut self, player: usize, line: &str) -> Result<Response, Exit> {
        let variant = self.session.sitting().variant();
        let applied = match line.to_lowercase().as_str() {
            // A plugin may name a move like a command; then the move is meant.
            _ if self.session.game().parse(line).is_ok() => self.session.play_typed(line),
            "quit" | "exit" => return Err(Exit::Quit),
            "help" | "?" => return Ok(Response::Reply(self.help())),
            "rules" => return Ok(Response::Reply(rules_text(&variant.explain()))),
            "easy rules" => return Ok(Response::Reply(rules_text(&variant.explain_simply()))),
            "moves" => return Ok(Response::Reply(output::list_of_moves(&self.session.game().listing()?))),
            "hint" => return self.hint().map(Response::Reply),
            "undo" => self.session.undo(),
            "redo" => self.session.redo(),
            "resign" => self.session.apply(&[player], Action::Resign),
            "draw" => self.offer_draw()?,
            _ => self.session.play_typed(line),
        };
        match applied {
            // The turn has passed on, or the screen was covered for the others to answer.
            Ok(events) if self.session.is_covered() => {
                if let Some(text) = self.session.discovery(&events).filter(|_| self.is_typed) {
                    let prompt = format!("{text} Press Enter, and pass the keyboard.");
                    self.ask(&prompt, self.session.time_left())?;
                }
                Ok(Response::GameChanged)
            }
            Ok(events) => {
                Ok(self.session.declined_draw(&events).map_or(Response::GameChanged, Response::Reply))
            }
            Err(Refusal::Rules(MoveError::Fault(fault))) => Err(fault.into()),
            Err(refusal) => Ok(Response::Reply(refusal.to_string())),
        }
    }

    /// Names every command but those that the rules forbid throughout.
    fn help(&self) -> String {
        let mut commands = vec!["moves"];
        if self.session.check(ActionKind::Hint) != Err(Refusal::NoHints) {
            commands.push("hint");
        }
        if self.session.check(ActionKind::Propose(Question::Takeback)) != Err(Refusal::NoTakebacks) {
            commands.extend(["undo", "redo"]);
        }
        commands.extend(["rules", "draw", "resign", "quit"]);
        format!("Type a move, or: {}.", commands.join(", "))
    }

    fn hint(&self) -> Result<String, Exit> {
        let hint = match self.session.hint() {
            Ok(job) => job.wait()?,
            Err(refusal) => return Ok(refusal),
        };
        Ok(hint.map(|hint| format!("Try {}. {}", hint.name, hint.reason)).unwrap_or_default())
    }

    /// Asks the computer and then each person, until the offer is settled. Returns how it was.
    fn offer_draw(&mut self) -> Result<Applied, Exit> {
        let mut applied = self.session.offer_draw();
        if self.session.is_covered() && self.is_typed {
            output::clear_screen();
        }
        if let Some(job) = self.session.consider_draw() {
            applied = self.session.answer_for_computer(job.wait()?);
        }
        while let Some(&asked) = self.session.as_match().yet_to_agree().first() {
            let question = format!("{}, do you agree to a draw?", self.session.name(asked));
            let agrees = self.confirm_in_time(&question, || self.session.time_left())?;
            let answer = if agrees { Action::Agree(Question::Draw) } else { Action::Decline };
            applied = self.session.apply(&[asked], answer);
        }
        Ok(applied)
    }

    fn confirm(&self, question: &str) -> Result<bool, Exit> {
        self.confirm_in_time(question, || None)
    }

    /// If `time_left` runs out while nobody answers, that is a no.
    fn confirm_in_time(
        &self,
        question: &str,
        time_left: impl Fn() -> Option<Duration>,
    ) -> Result<bool, Exit> {
        loop {
            match self.ask(&format!("{question} (y/n)"), time_left())?.to_lowercase().as_str() {
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                "quit" | "exit" => return Err(Exit::Quit),
                _ if time_left() == Some(Duration::ZERO) => return Ok(false),
                _ => say!("Type y for yes, or n for no."),
            }
        }
    }

    /// The next line, or an empty one when `patience` runs out.
    fn ask(&self, prompt: &str, patience: Option<Duration>) -> Result<String, Exit> {
        output::write(format_args!("{prompt}{}", if self.is_typed { ' ' } else { '\n' }));
        let line = self.input.recv_timeout(patience.unwrap_or(Duration::MAX));
        if self.is_typed && line.is_err() {
            say!();
        }
        match line {
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Ok(String::new()),
            Err(RecvTimeoutError::Disconnected) => Err(Exit::Quit),
        }
    }
}

/// Standard input, read on a thread of its own so that a clock can run out while nobody types.
pub(crate) fn read_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut input = std::io::stdin().lock();
        loop {
            let mut line = Vec::new();
            let Ok(1..) = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) else { return };
            if !line.ends_with(b"\n") && line.len() as u64 == LONGEST_LINE {
                _ = input.skip_until(b'\n');
            }
            if sender.send(noughts_host::decode(&line).trim().to_owned()).is_err() {
                return;
            }
        }
    });
    lines
}
