//! Takes over the terminal, and gives it back after any exit.

use std::io::{self, Stdout, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::Duration;

use anyhow::Context;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Position;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::theme::Theme;

/// How long to wait for input before looking at clocks and background work.
const TICK: Duration = Duration::from_millis(40);
/// The least that a game can be played in: columns and rows.
const SMALLEST: (u16, u16) = (40, 16);

static TAKEN: AtomicBool = AtomicBool::new(false);

/// What the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Key(KeyCode),
    /// A letter with Ctrl held.
    Control(char),
    Click(Position),
    Hover(Position),
    /// The wheel, as the arrow key that goes the same way.
    Wheel(KeyCode),
    /// Ctrl-C, or a signal to end.
    Quit,
}

pub(super) struct Terminal {
    inner: ratatui::Terminal<CrosstermBackend<Stdout>>,
    theme: Theme,
    told_to_end: Arc<AtomicBool>,
}

impl Terminal {
    pub(super) fn take(theme: Theme) -> anyhow::Result<Terminal> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        let told_to_end = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, told_to_end.clone())?;
        }
        let terminal =
            Terminal { inner: ratatui::Terminal::new(CrosstermBackend::new(stdout()))?, theme, told_to_end };
        TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()
            .and_then(|()| {
                execute!(
                    stdout(),
                    EnterAlternateScreen,
                    ratatui::crossterm::terminal::Clear(ratatui::crossterm::terminal::ClearType::All),
                    event::EnableMouseCapture
                )
            })
            .context("this terminal cannot show the full screen; use --plain")?;
        Ok(terminal)
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        require_taken()?;
        let theme = self.theme;
        let frame = self.inner.draw(|frame| {
            let (area, (columns, rows)) = (frame.area(), SMALLEST);
            if area.width < columns || area.height < rows {
                let advice = format!("Make this window bigger: at least {columns} by {rows}.");
                Paragraph::new(advice).wrap(Wrap { trim: true }).render(area, frame.buffer_mut());
            } else {
                paint(frame.buffer_mut());
            }
            theme.restrict(frame.buffer_mut());
        });
        frame.map(drop)
    }

    /// Makes the next frame replace everything, after something else may have written here.
    pub(super) fn forget_screen(&mut self) -> io::Result<()> {
        let size = self.inner.size()?;
        self.inner.resize(size.into())
    }

    /// The next input, if any comes within a tick.
    pub(super) fn input(&mut self) -> io::Result<Option<Input>> {
        self.input_within(TICK)
    }

    /// The next input, if it has already come.
    pub(super) fn waiting_input(&mut self) -> io::Result<Option<Input>> {
        self.input_within(Duration::ZERO)
    }

    fn input_within(&mut self, mut patience: Duration) -> io::Result<Option<Input>> {
        require_taken()?;
        if self.told_to_end.load(Ordering::Relaxed) {
            return Ok(Some(Input::Quit));
        }
        let mut input = None;
        while input.is_none() && event::poll(std::mem::take(&mut patience))? {
            input = translate(&event::read()?);
        }
        if input == Some(Input::Control('l')) {
            self.forget_screen()?;
        }
        Ok(input)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// After a panic on another thread, the terminal has been given back.
fn require_taken() -> io::Result<()> {
    if TAKEN.load(Ordering::SeqCst) { Ok(()) } else { Err(io::Error::other("stopped by the fault above")) }
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone, there is nobody to tell.
        let _ = execute!(stdout(), event::DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

fn translate(event: &Event) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => Some(match key.code {
            // AltGr arrives as Ctrl and Alt together, and types a character.
            KeyCode::Char(letter) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                match letter.to_ascii_lowercase() {
                    'c' => Input::Quit,
                    'h' => Input::Key(KeyCode::Backspace),
                    'j' => Input::Key(KeyCode::Enter),
                    letter => Input::Control(letter),
                }
            }
            code => Input::Key(code),
        }),
        Event::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(at)),
                MouseEventKind::Moved => Some(Input::Hover(at)),
                MouseEventKind::ScrollUp => Some(Input::Wheel(KeyCode::Up)),
                MouseEventKind::ScrollDown => Some(Input::Wheel(KeyCode::Down)),
                MouseEventKind::ScrollLeft => Some(Input::Wheel(KeyCode::Left)),
                MouseEventKind::ScrollRight => Some(Input::Wheel(KeyCode::Right)),
                _ => None,
            }
        }
        _ => None,
    }
}
