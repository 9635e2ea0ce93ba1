//! The line-by-line front end, for pipes and screen readers.

use std::io::{BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use noughts_core::text::capital;
use noughts_core::{MoveError, Seat, Stop};

use crate::commands::rules::as_text;
use crate::drawing::draw_position;
use crate::output;
use crate::session::Session;

const HELP: &str = "Type a move, or: moves, hint, undo, redo, rules, draw, resign, quit.";
/// Computers that only ever draw would never finish a series that is played to a number of wins.
const MOST_AUTOMATIC_GAMES: u32 = 100;
const LONGEST_LINE: u64 = 4096;

/// Plays the series. `games` is its length, where that was asked for.
pub(crate) fn play(session: Session, games: Option<u32>) -> anyhow::Result<()> {
    let mut front = Plain { session, input: read_lines(), is_typed: std::io::stdin().is_terminal() };
    match front.play_series(games) {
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

struct Plain {
    session: Session,
    input: Receiver<String>,
    is_typed: bool,
}

impl Plain {
    fn play_series(&mut self, games: Option<u32>) -> Result<(), Exit> {
        let is_automatic = self.session.people().is_empty();
        say!("{}", self.session.sitting().variant().name());
        if self.session.needs_agreement() {
            say!("\n{}", as_text(&self.session.sitting().variant().explain()));
            if !self.confirm("Does everyone agree to these rules?")? {
                return Ok(());
            }
            self.session.start_clock();
        }
        if !is_automatic {
            say!("{HELP}");
        }
        let mut unfinished = 0;
        loop {
            self.play_game()?;
            unfinished += u32::from(self.session.is_capped());
            let sitting = self.session.sitting();
            say!(
                "Score: {}{}.",
                sitting.score(),
                if unfinished > 0 { format!(", {unfinished} unfinished") } else { String::new() }
            );
            if let Some(result) = sitting.series_result() {
                say!("{result}");
                return Ok(());
            }
            let goes_on = match sitting.has_set_length() {
                true => {
                    !is_automatic
                        || sitting.standing().finished + unfinished < games.unwrap_or(MOST_AUTOMATIC_GAMES)
                }
                false => !is_automatic && self.confirm("Play again?")?,
            };
            if !goes_on {
                return Ok(());
            }
            self.session.next_game()?;
            say!(
                "\nGame {}. {} starts.",
                self.session.sitting().series().finished + unfinished + 1,
                self.session.sitting().name(Seat::FIRST)
            );
        }
    }

    fn play_game(&mut self) -> Result<(), Exit> {
        loop {
            if let Some(warning) = self.session.take_warning() {
                warn!("warning: {warning}");
            }
            let view = self.session.game().view()?;
            say!("\n{}", draw_position(self.session.game(), &view));
            let Some(seat) = self.session.game().status().turn() else {
                say!("{}", self.session.sitting().verdict()?);
                return Ok(());
            };
            if self.session.is_capped() {
                say!("The game is unfinished after {} moves.", self.session.game().history().len());
                return Ok(());
            }
            match self.session.think() {
                Some(job) => {
                    let (mover, name) = (self.session.sitting().name(seat), job.wait()?);
                    if !self.session.check_clock() {
                        self.session.play(&name)?;
                        say!("{mover} plays {name}.");
                    }
                }
                None => self.take_turn(seat, &view.status)?,
            }
        }
    }

    /// Asks until something changes the game.
    fn take_turn(&mut self, seat: Seat, status: &str) -> Result<(), Exit> {
        if !status.is_empty() {
            say!("{status}");
        }
        loop {
            let time_left = self.session.time_left();
            let clock =
                time_left.map(|left| format!(" ({} s left)", left.as_secs_f64().ceil())).unwrap_or_default();
            let line =
                self.ask(&format!("{} to move{clock}:", self.session.sitting().name(seat)), time_left)?;
            if self.session.check_clock() {
                return Ok(());
            }
            let outcome = match line.to_lowercase().as_str() {
                "" => continue,
                // A plugin may name a move like a command; then the move is meant.
                _ if self.session.game().parse(&line).is_ok() => self.session.play(&line),
                "quit" | "exit" => return Err(Exit::Quit),
                "help" | "?" => Err(MoveError::Illegal(HELP.into())),
                "undo" => self.session.undo(),
                "redo" => self.session.redo(),
                "resign" => {
                    self.session.stop(Stop::Resigned(seat));
                    Ok(())
                }
                "draw" => self.offer_draw(seat)?,
                word @ ("moves" | "hint" | "rules" | "easy rules") => {
                    Err(MoveError::Illegal(self.look_up(word)?))
                }
                _ => self.session.play(&line),
            };
            match outcome {
                Ok(()) => return Ok(()),
                Err(MoveError::Illegal(reply)) => say!("{reply}"),
                Err(MoveError::Fault(fault)) => return Err(fault.into()),
            }
        }
    }

    fn look_up(&self, word: &str) -> Result<String, Exit> {
        let variant = self.session.sitting().variant();
        Ok(match word {
            "rules" => as_text(&variant.explain()),
            "easy rules" => as_text(&variant.explain_simply()),
            "moves" => {
                let listing = self.session.game().listing()?;
                let names: Vec<&str> = listing.offers.iter().map(|offer| offer.name.as_str()).collect();
                let mut text = output::wrapped("", &names.join(" "));
                if listing.is_cut_short {
                    text += &format!("\n{}.", capital(&output::cut_short(&listing)));
                }
                text
            }
            _ => match self.session.hint() {
                Ok(job) => {
                    job.wait()?.map(|hint| format!("Try {}. {}", hint.name, hint.reason)).unwrap_or_default()
                }
                Err(refusal) => refusal,
            },
        })
    }

    fn offer_draw(&mut self, offering: Seat) -> Result<Result<(), MoveError>, Exit> {
        if !self.session.computers_accept_draw().wait()? {
            return Ok(Err(MoveError::Illegal("The computer would rather play on.".into())));
        }
        for seat in self.session.people().into_iter().filter(|&seat| seat != offering) {
            if !self.confirm(&format!("{}, do you agree to a draw?", self.session.sitting().name(seat)))? {
                return Ok(Err(MoveError::Illegal("No draw, so play goes on.".into())));
            }
        }
        self.session.stop(Stop::Agreed);
        Ok(Ok(()))
    }

    fn confirm(&self, question: &str) -> Result<bool, Exit> {
        loop {
            match self.ask(&format!("{question} (y/n)"), None)?.to_lowercase().as_str() {
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                "quit" | "exit" => return Err(Exit::Quit),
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
