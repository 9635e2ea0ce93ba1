//! The screen on which a game is played. This file keeps it in step with the session.

mod advice;
mod dialog;
mod draw;
mod input;
mod panel;
mod prompt;
mod tray;

use std::time::{Duration, Instant};

use noughts_core::listing::Listing;
use noughts_core::matches::{Action, ActionKind, Event, Refusal};
use noughts_core::picture::{Picture, Piece, Place};
use noughts_core::{MoveError, Pick};
use ratatui::style::Style;

use self::advice::Advice;
use self::dialog::Dialog;
use self::tray::Tray;
use super::board::{Camera, Plan};
use super::picker::Picker;
use super::theme::{BAD, GOOD, STRONG};
use super::widgets::Targets;
use crate::job::Job;
use crate::session::{Applied, Session};

/// The computer waits this long, so that a child sees their own mark land before the reply.
const PAUSE: Duration = Duration::from_millis(700);
/// On a clock, politeness must not cost the game, so the time left has room for this many pauses.
const PAUSES_IN_A_CLOCK: u32 = 50;
const TOO_MANY_MOVES: &str = "There are too many moves to offer them all. Type the name of yours.";

/// What a key or a button asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Command {
    Help,
    Rules,
    Hint,
    Values,
    Undo,
    Redo,
    OfferDraw,
    /// This player's yes to a draw.
    AcceptDraw(usize),
    DeclineDraw(usize),
    AskToResign,
    Resign(usize),
    NextGame,
    AskToLeave,
    Leave,
    AgreeToRules,
    /// The last player has read what came of their move.
    PassOn,
    /// The next player has the screen to themselves.
    Uncover,
    CloseDialog,
    /// One of the buttons that a move needs.
    Choose(String),
}

enum Computer {
    Idle,
    Thinking(Job<String>),
    Pausing(String),
    ConsideringDraw(Job<Action>),
}

pub(super) struct Screen {
    session: Session,
    picture: Picture,
    changed_at: Instant,
    computer: Computer,
    advice: Advice,

    picker: Picker,
    /// The cells to point out before anything is picked.
    pieces_to_take: Vec<String>,
    typed: String,
    cursor: Place,
    /// The button that Enter would press. With none, Enter picks the cell under the cursor.
    button: Option<usize>,
    dialog: Option<Dialog>,
    /// The answer to the last thing that the player did.
    message: Option<(String, Style)>,
    /// Such as that saving failed. The session says it only once, so it stays.
    warning: Option<String>,

    camera: Camera,
    plan: Option<Plan>,
    tray: Option<Tray>,
    /// Every piece that has been in the pool in this game. Each keeps its slot in the tray.
    slots: Vec<Piece>,
    targets: Targets<Command>,
}

impl Screen {
    pub(super) fn new(session: Session) -> anyhow::Result<Screen> {
        let notices = session.sitting().variant().notices().join(" ");
        let mut screen = Screen {
            dialog: session.needs_agreement().then(|| Dialog::agreement(session.sitting().variant())),
            session,
            picture: Picture::default(),
            changed_at: Instant::now(),
            computer: Computer::Idle,
            advice: Advice::default(),
            picker: Picker::default(),
            pieces_to_take: Vec::new(),
            typed: String::new(),
            cursor: Place::default(),
            button: None,
            message: None,
            warning: None,
            camera: Camera::default(),
            plan: None,
            tray: None,
            slots: Vec::new(),
            targets: Targets::default(),
        };
        screen.begin()?;
        if !notices.is_empty() {
            screen.message = Some((notices, BAD));
        }
        Ok(screen)
    }

    /// Shows a game for the first time, with the cursor on its last move, or where a first can start.
    fn begin(&mut self) -> anyhow::Result<()> {
        self.slots.clear();
        self.refresh()?;
        self.cursor = self.picture.last_move().or_else(|| self.picture.middle(0)).unwrap_or_default();
        let can_be_picked = self.cursor_name().is_some_and(|name| self.picker.accepts(&Pick::Cell(name)));
        if !self.session.has_moves() && !can_be_picked {
            self.go_to_an_open_cell();
        }
        self.camera = Camera::on(self.cursor);
        Ok(())
    }

    /// Catches up with a change to the game, dropping any work on the position before it.
    fn refresh(&mut self) -> anyhow::Result<()> {
        self.picture = self.session.picture()?;
        let is_offered = self.is_persons_turn() && !self.session.is_covered();
        let listing = if is_offered { self.session.game().listing()? } else { Listing::default() };
        self.message = listing.is_cut_short.then(|| (TOO_MANY_MOVES.into(), BAD));
        if self.session.is_covered() {
            self.message = Some(("The board is covered.".into(), STRONG));
        }
        self.picker = Picker::new(listing.offers);
        self.give_slots_to_new_pieces();
        self.pieces_to_take = self.find_pieces_to_take();
        self.computer = Computer::Idle;
        self.advice.forget();
        self.changed_at = Instant::now();
        self.warning = self.session.take_warning().or(self.warning.take());
        self.dialog.take_if(|dialog| dialog.is_about_the_position());
        self.camera.focus = self.picture.last_move().unwrap_or(self.cursor);
        self.leave_closed_cell();
        self.focus_buttons_if_needed();
        Ok(())
    }

    /// Shows the next player their own view. Where the last one left the cursor would give their move away.
    fn uncover(&mut self) -> anyhow::Result<()> {
        self.session.uncover();
        self.typed.clear();
        self.begin()
    }

    /// The pieces that one pick would remove, if the move can be nothing else.
    fn find_pieces_to_take(&self) -> Vec<String> {
        let cells = self.picker.single_cells();
        let is_settled = |piece: &Piece| !piece.tentative;
        let filled = self.picture.names_where(|contents| contents.pieces.last().is_some_and(is_settled));
        if cells.iter().all(|cell| filled.binary_search(cell).is_ok()) { cells } else { Vec::new() }
    }

    /// Where the rules send a player to one part of the board, the cursor goes there too.
    fn leave_closed_cell(&mut self) {
        if self.picture.contents(self.cursor).closed {
            self.go_to_an_open_cell();
        }
    }

    fn go_to_an_open_cell(&mut self) {
        let names = self.picker.cells();
        let places = self.picture.find_all(&names);
        let open: Vec<Place> = names.iter().filter_map(|name| places.get(name.as_str()).copied()).collect();
        self.cursor = open.get(open.len() / 2).copied().unwrap_or(self.cursor);
    }

    fn focus_buttons_if_needed(&mut self) {
        self.button = (self.is_over() || self.only_buttons_remain()).then_some(0);
    }

    fn only_buttons_remain(&self) -> bool {
        self.picker.cells().is_empty() && !self.picker.choices().is_empty()
    }

    fn cursor_name(&self) -> Option<String> {
        self.picture.name(self.cursor)
    }

    fn is_persons_turn(&self) -> bool {
        self.session.check(ActionKind::Move).is_ok()
    }

    fn is_computers_turn(&self) -> bool {
        self.session.as_match().computer_to_move().is_some()
    }

    fn is_over(&self) -> bool {
        self.session.as_match().is_over()
    }

    /// What can be chosen next, with pieces in the order of the pool or the reserve.
    fn choices(&self) -> Vec<String> {
        let mut choices = self.picker.choices();
        let mover = self.session.game().status().turn();
        let reserves = self.picture.reserves.iter().filter(|reserve| Some(reserve.seat) == mover);
        let pieces = reserves.flat_map(|reserve| &reserve.pieces).chain(&self.picture.pool);
        choices.sort_by_cached_key(|label| {
            pieces.clone().position(|piece| piece.choice.as_ref() == Some(label))
        });
        choices
    }

    /// The buttons under the board. After a game they come late, so that a key meant for the
    /// board does not sweep the result away.
    fn buttons(&self) -> Vec<(String, Command)> {
        if !self.is_over() {
            return self.choices().into_iter().map(|label| (label.clone(), Command::Choose(label))).collect();
        }
        if self.changed_at.elapsed() < PAUSE {
            return Vec::new();
        }
        let goes_on = self.session.as_match().has_games_left();
        vec![
            (if goes_on { "Next game" } else { "Play again" }.into(), Command::NextGame),
            ("Leave".into(), Command::Leave),
        ]
    }

    /// Shows what came of an action, or why nothing did.
    fn settle(&mut self, applied: Applied) -> anyhow::Result<()> {
        match applied {
            Ok(events) if events.contains(&Event::GameBegan) => {
                self.typed.clear();
                self.begin()?;
            }
            Ok(events) if events.iter().any(Event::changes_game) => {
                self.refresh()?;
                if let Some(text) = self.session.discovery(&events) {
                    self.dialog = Some(Dialog::discovery(text));
                }
            }
            Ok(events) => {
                if self.session.is_covered() {
                    self.refresh()?;
                }
                self.message = self.session.declined_draw(&events).map(|text| (text, STRONG));
                self.ask_about_draw();
            }
            Err(Refusal::Rules(MoveError::Fault(fault))) => return Err(fault.into()),
            Err(refusal) => self.message = Some((refusal.to_string(), BAD)),
        }
        Ok(())
    }

    /// Puts an offer of a draw to whoever is next to answer it: the computer, and then each person.
    fn ask_about_draw(&mut self) {
        let state = self.session.as_match();
        let Some(proposal) = state.proposal() else { return };
        if let Some(job) = self.session.consider_draw() {
            self.computer = Computer::ConsideringDraw(job);
        } else if let Some(&asked) = state.yet_to_agree().first() {
            let offering = self.session.name(proposal.from);
            self.dialog = Some(Dialog::draw_offer(&offering, asked, &self.session.name(asked)));
        }
    }

    /// Lets time pass: clocks run down, and the computer's work comes in.
    pub(super) fn tick(&mut self) -> anyhow::Result<()> {
        if self.dialog.as_ref().is_some_and(Dialog::holds_up_the_game) {
            self.session.start_clock();
            return Ok(());
        }
        if self.session.check_clock() {
            self.refresh()?;
        }
        if self.dialog.is_none()
            && let Some(player) = self.session.awaited_player()
            // A key that was meant for the last player's board must not uncover the next one's.
            && self.changed_at.elapsed() >= PAUSE
        {
            self.dialog = Some(Dialog::pass_to(&self.session.name(player)));
        }
        if self.is_persons_turn()
            && !self.session.is_covered()
            && let Some(hint) = self.advice.poll(&self.session)?
        {
            let first = self.picker.offer(&hint.name).and_then(|offer| offer.gestures.first());
            self.advice.hinted = super::picker::cells(first.into_iter().flatten());
            if let Some([Pick::Choice(label)]) = first.map(Vec::as_slice) {
                self.button = self.choices().iter().position(|choice| choice == label).or(self.button);
            }
            if let Some(place) = self.picture.find_all(self.advice.hinted.first()).into_values().next() {
                self.cursor = place;
                self.camera.focus = place;
            }
            self.message = Some((format!("Try {}. {}", hint.name, hint.reason), GOOD));
        }
        self.let_computer_play()
    }

    fn let_computer_play(&mut self) -> anyhow::Result<()> {
        let pause = self.session.time_left().map_or(PAUSE, |left| PAUSE.min(left / PAUSES_IN_A_CLOCK));
        match &self.computer {
            Computer::Idle => self.start_thinking(),
            Computer::Thinking(job) => match job.poll(Duration::ZERO).transpose()? {
                Some(name) if self.session.hides_move(&name) => self.play_unnoticed(&name)?,
                Some(name) => self.computer = Computer::Pausing(name),
                None => {}
            },
            Computer::Pausing(name)
                if self.changed_at.elapsed() >= pause && self.session.time_to_wait(name).is_zero() =>
            {
                let applied = self.session.play_for_computer(name);
                self.settle(applied)?;
            }
            Computer::Pausing(_) => {}
            Computer::ConsideringDraw(job) => {
                if let Some(answer) = job.poll(Duration::ZERO) {
                    self.computer = Computer::Idle;
                    let applied = self.session.answer_for_computer(answer?);
                    self.settle(applied)?;
                }
            }
        }
        Ok(())
    }

    fn start_thinking(&mut self) {
        self.computer = self.session.think().map_or(Computer::Idle, Computer::Thinking);
    }

    /// Plays at once and thinks again, since a pause or any change on the screen would give the move away.
    fn play_unnoticed(&mut self, name: &str) -> anyhow::Result<()> {
        let applied = self.session.play_for_computer(name);
        if !matches!(applied.as_deref(), Ok([Event::MovedUnnoticed { .. }])) {
            // It came too late, for one.
            return self.settle(applied);
        }
        self.start_thinking();
        Ok(())
    }

    /// What is worth keeping on the ordinary screen.
    pub(super) fn farewell(&self) -> Vec<String> {
        let sitting = self.session.sitting();
        let result = self.session.game().status().winners().map(|_| sitting.headline());
        let score = (sitting.standing().finished > 0).then(|| format!("Score: {}.", sitting.score()));
        [result, score, sitting.series_result(), self.how_to_resume()].into_iter().flatten().collect()
    }

    /// Said only of a game that is under way, and has been saved without trouble.
    fn how_to_resume(&self) -> Option<String> {
        let is_saved = self.warning.is_none() && !self.is_over() && self.session.has_moves();
        is_saved.then(|| "The game is saved. `noughts resume` carries on with it.".into())
    }
}
