//! The full-screen front end: a menu, and the game.

mod board;
mod game;
mod menu;
mod picker;
mod terminal;
mod theme;
mod widgets;

use self::game::Screen;
use self::menu::Menu;
use self::terminal::{Input, Terminal};
use self::theme::Theme;
use crate::context::Context;
use crate::session::{Options, Session};

/// How a screen was left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Back,
    Quit,
}

/// Lets people choose games and play them, until they leave.
pub(crate) fn menu(context: &Context, options: Options) -> anyhow::Result<()> {
    let mut menu = Menu::new(&context.library, options.ascii);
    let mut terminal = Terminal::take(Theme::from_environment(options.ascii))?;
    loop {
        terminal.draw(|buffer| menu.draw(buffer))?;
        let input = terminal.input()?;
        if input == Some(Input::Quit) || input.is_some_and(|input| menu.handle(input).is_some()) {
            return Ok(());
        }
        if menu.finished_loading() {
            // A slow plugin reports its progress on standard error.
            terminal.forget_screen()?;
        }
        if let Some(sitting) = menu.chosen()? {
            let mut screen = Screen::new(Session::new(context, sitting, None, options.clone())?)?;
            if run(&mut terminal, &mut screen)? == Exit::Quit {
                return Ok(());
            }
        }
    }
}

/// Plays a series, then leaves its result on the ordinary screen.
pub(crate) fn play(session: Session) -> anyhow::Result<()> {
    let theme = Theme::from_environment(session.options.ascii);
    let mut screen = Screen::new(session)?;
    run(&mut Terminal::take(theme)?, &mut screen)?;
    screen.farewell().iter().for_each(|line| say!("{line}"));
    Ok(())
}

fn run(terminal: &mut Terminal, screen: &mut Screen) -> anyhow::Result<Exit> {
    loop {
        terminal.draw(|buffer| screen.draw(buffer))?;
        // Everything typed so far is dealt with before the computer's move can land, so that
        // nothing pressed during its turn is taken for a reply.
        let mut input = terminal.input()?;
        while let Some(next) = input {
            if let Some(exit) = screen.handle(next)? {
                return Ok(exit);
            }
            input = terminal.waiting_input()?;
        }
        screen.tick()?;
    }
}
