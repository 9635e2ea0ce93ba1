//! What `noughts` alone opens: games to browse, filter and search, then players and house rules.

mod cache;
mod filters;
mod games;
mod house_rules;
mod preview;
mod setup;

use std::sync::Arc;
use std::time::{Duration, Instant};

use noughts_core::Level;
use noughts_core::text::{clean, counted};
use noughts_host::{Library, Player, Sitting};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use self::cache::{Loaded, Request, VariantCache};
use self::filters::Criterion;
use self::games::{GameList, PAGE, Row};
use self::preview::Progress;
use self::setup::Setup;
use super::Exit;
use super::terminal::Input;
use super::theme::{BAD, FAINT, FOCUS, STRONG};
use super::widgets::{Targets, button, rotate};

const LIST_WIDTH: u16 = 26;
/// A narrower screen has short words on its buttons, and its filters on a line of their own.
const NARROW: u16 = 70;
/// The menu keeps to the middle of a screen larger than this.
const LARGEST: (u16, u16) = (120, 40);
/// A load that takes less than this passes without a word.
const SLOW: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Select(usize),
    /// Open the family in this row.
    OpenFamily(usize),
    OpenSelected,
    Filter(Criterion),
    /// Play at once, against the computer at this level or against people.
    PlayAgainst(Option<Level>),
    OpenSetup,
    Change(usize, isize),
    Play,
    Back,
}

const BUTTONS: [(&str, &str, Action); 3] = [
    ("Play the computer", "Computer", Action::PlayAgainst(Some(Level::Beginner))),
    ("Play a friend", "Friend", Action::PlayAgainst(None)),
    ("Players and house rules", "More", Action::OpenSetup),
];

pub(super) struct Menu {
    games: GameList,
    unreadable: usize,
    button: usize,
    /// The second page, when it is open.
    setup: Option<Setup>,
    /// What was asked for, to be done when the game has loaded.
    pending: Option<Action>,
    cache: VariantCache,
    loading_since: Option<Instant>,
    targets: Targets<Action>,
    ascii: bool,
}

impl Menu {
    pub(super) fn new(library: &Library, ascii: bool) -> Menu {
        let (games, errors) = library.list_with_facts();
        Menu {
            games: GameList::new(games),
            unreadable: errors.len(),
            button: 0,
            setup: None,
            pending: None,
            cache: VariantCache::new(library.clone()),
            loading_since: None,
            targets: Targets::default(),
            ascii,
        }
    }

    fn is_on_family(&self) -> bool {
        matches!(self.games.selected(), Some(Row::Family(..)))
    }

    /// The selected game with its house rules, or `None` if there is none or it is loading.
    fn loaded(&mut self) -> Option<Result<Arc<Loaded>, String>> {
        let assignments = self.setup.as_ref().map(Setup::assignments);
        let name = self.games.selected_game()?.listing.name.clone();
        let with_house_rules = assignments.is_some();
        self.cache.get(Request { name, assignments: assignments.unwrap_or_default(), with_house_rules })
    }

    /// Whether a slow load has just ended.
    pub(super) fn finished_loading(&mut self) -> bool {
        if self.games.selected_game().is_some() && self.loaded().is_none() {
            self.loading_since.get_or_insert_with(Instant::now);
            return false;
        }
        self.loading_since.take().is_some_and(|since| since.elapsed() > SLOW)
    }

    /// The series to play, once it has been chosen and has loaded.
    pub(super) fn chosen(&mut self) -> anyhow::Result<Option<Sitting>> {
        let Some(loaded) = self.loaded() else { return Ok(None) };
        let (Some(action), Ok(loaded)) = (self.pending.take(), loaded) else { return Ok(None) };
        let setup = match (action, &self.setup) {
            (Action::PlayAgainst(opponents), _) => &Setup::new(&loaded.variant, opponents),
            (Action::Play, Some(setup)) => setup,
            _ => {
                self.setup = Some(Setup::new(&loaded.variant, Some(Level::Beginner)));
                return Ok(None);
            }
        };
        let player = |&level: &Option<Level>| Player { name: level.map_or("", |_| "Computer").into(), level };
        let players = setup.levels.iter().map(player).collect();
        Ok(Some(Sitting::new(loaded.variant.clone(), players, setup.starter, setup.games())?))
    }

    pub(super) fn handle(&mut self, input: Input) -> Option<Exit> {
        match input {
            Input::Click(at) => self.act(self.targets.at(at)?),
            Input::Key(KeyCode::Esc) => self.act(Action::Back),
            Input::Key(KeyCode::Enter) if self.setup.is_some() => self.act(Action::Play),
            Input::Key(KeyCode::Enter) if self.is_on_family() => self.act(Action::OpenSelected),
            Input::Key(KeyCode::Enter) => self.act(BUTTONS[self.button].2),
            Input::Key(key) | Input::Wheel(key) => {
                self.pending = None;
                match (&mut self.setup, key) {
                    (Some(setup), KeyCode::Up | KeyCode::BackTab) => setup.select(-1),
                    (Some(setup), KeyCode::Down | KeyCode::Tab) => setup.select(1),
                    (Some(setup), KeyCode::Left) => setup.change(None, -1),
                    (Some(setup), KeyCode::Right | KeyCode::Char(' ')) => setup.change(None, 1),
                    (Some(_), _) => {}
                    (None, _) => self.browse(key),
                }
                None
            }
            _ => None,
        }
    }

    fn browse(&mut self, key: KeyCode) {
        match key {
            KeyCode::Up => self.games.move_by(-1),
            KeyCode::Down => self.games.move_by(1),
            KeyCode::PageUp => self.games.move_by(-PAGE),
            KeyCode::PageDown => self.games.move_by(PAGE),
            KeyCode::Home => self.games.select(0),
            KeyCode::End => self.games.select(usize::MAX),
            KeyCode::Right if self.is_on_family() => self.games.open_family(),
            KeyCode::Left | KeyCode::BackTab => self.button = rotate(self.button, -1, BUTTONS.len()),
            KeyCode::Right | KeyCode::Tab => self.button = rotate(self.button, 1, BUTTONS.len()),
            KeyCode::Backspace => self.games.erase_letter(),
            KeyCode::Char(letter) => self.games.type_letter(letter),
            KeyCode::F(number) => {
                if let Some(criterion) = Criterion::ALL.into_iter().find(|one| one.function_key() == number) {
                    self.games.step_filter(criterion);
                }
            }
            _ => {}
        }
    }

    fn act(&mut self, action: Action) -> Option<Exit> {
        self.pending = None;
        match action {
            Action::Select(index) => self.games.select(index),
            Action::OpenFamily(index) => {
                self.games.select(index);
                self.games.open_family();
            }
            Action::OpenSelected => self.games.open_family(),
            Action::Filter(criterion) => self.games.step_filter(criterion),
            Action::Change(row, by) => self.setup.as_mut()?.change(Some(row), by),
            Action::Back if self.setup.is_some() => self.setup = None,
            Action::Back if self.games.is_first_screen() => return Some(Exit::Quit),
            Action::Back => self.games.show_all(),
            Action::PlayAgainst(_) | Action::OpenSetup | Action::Play => {
                self.pending = self.games.selected_game().map(|_| action)
            }
        }
        None
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        self.targets = Targets::default();
        let area = buffer.area.centered(Length(LARGEST.0), Length(LARGEST.1));
        let [top, under_top, middle, buttons, under_buttons, keys] =
            Layout::vertical([Length(1), Length(1), Fill(1), Length(1), Length(1), Length(1)]).areas(area);
        let left_width = if self.setup.is_some() { setup::WIDTH } else { LIST_WIDTH.min(area.width / 2 + 3) };
        let [left, right] = Layout::horizontal([Length(left_width), Fill(1)]).spacing(2).areas(middle);
        let loaded = self.loaded();
        self.draw_preview(buffer, right, loaded.clone());
        let Some(setup) = &mut self.setup else {
            self.draw_search(buffer, top);
            if area.width < NARROW {
                self.draw_filters(buffer, under_top);
                self.draw_mistakes(buffer, under_buttons);
            } else {
                self.draw_filters(buffer, top);
                self.draw_mistakes(buffer, under_top);
            }
            self.games.draw(
                buffer,
                Rect { height: left.height.saturating_sub(1), ..left },
                &mut self.targets,
            );
            return self.draw_buttons(buffer, buttons, keys);
        };
        if let Some(Ok(loaded)) = loaded {
            setup.offer(&loaded.house_rules);
        }
        Line::styled("noughts", STRONG).render(top, buffer);
        setup.draw(buffer, left, &mut self.targets);
        self.targets.row(
            buffer,
            buttons,
            2,
            [(button("Play", true), Action::Play), (button("Back", false), Action::Back)],
        );
        self.draw_keys(buffer, keys, "↑↓ Choose  ←→ Change  Enter Play  ", "Back");
    }

    fn draw_search(&self, buffer: &mut Buffer, area: Rect) {
        let search = match self.games.query() {
            "" => Span::styled("Type to search", FAINT),
            query => Span::styled(format!("Search: {}_", clean(query)), FOCUS),
        };
        Line::from_iter([Span::styled("noughts   ", STRONG), search]).render(area, buffer);
    }

    fn draw_mistakes(&self, buffer: &mut Buffer, area: Rect) {
        if self.unreadable > 0 && self.games.query().is_empty() {
            let note = format!("{} at fault: see `noughts list`", counted(self.unreadable, "file"));
            Line::styled(note, BAD).right_aligned().render(area, buffer);
        }
    }

    fn draw_filters(&mut self, buffer: &mut Buffer, area: Rect) {
        let filters = Criterion::ALL.map(|criterion| {
            let key = Span::styled(format!("F{} ", criterion.function_key()), STRONG);
            let words = match criterion.value(self.games.filter()) {
                Some(value) => Span::styled(value, FOCUS.reversed()),
                None => Span::styled(criterion.label(), FAINT),
            };
            (Line::from_iter([key, words]), Action::Filter(criterion))
        });
        let width = filters.iter().map(|(line, _)| line.width() as u16 + 2).sum::<u16>() - 2;
        let [_, right] = Layout::horizontal([Fill(1), Length(width)]).areas(area);
        self.targets.row(buffer, right, 2, filters);
    }

    fn draw_buttons(&mut self, buffer: &mut Buffer, area: Rect, keys: Rect) {
        if self.is_on_family() {
            self.targets.row(buffer, area, 2, [(button("Show these games", true), Action::OpenSelected)]);
        } else {
            let buttons = BUTTONS.into_iter().enumerate().map(|(index, (long, short, action))| {
                (button(if area.width < NARROW { short } else { long }, index == self.button), action)
            });
            self.targets.row(buffer, area, 2, buttons);
        }
        let leave = if self.games.is_first_screen() { "Quit" } else { "Show all" };
        self.draw_keys(buffer, keys, "↑↓ Game  ←→ Button  Enter Go  ", leave);
    }

    /// `advice` is pairs of a key and a word. Only the way out answers to a click.
    fn draw_keys(&mut self, buffer: &mut Buffer, area: Rect, advice: &str, leave: &str) {
        let styles = [STRONG, FAINT, FAINT].into_iter().cycle();
        let line: Line<'_> =
            advice.split_inclusive(' ').zip(styles).map(|(word, style)| Span::styled(word, style)).collect();
        let [pairs, rest] = Layout::horizontal([Length(line.width() as u16), Fill(1)]).areas(area);
        line.render(pairs, buffer);
        self.targets.keys(buffer, rest, vec![("Esc".into(), leave, Action::Back)]);
    }

    fn draw_preview(&self, buffer: &mut Buffer, area: Rect, loaded: Option<Result<Arc<Loaded>, String>>) {
        let progress = match loaded {
            Some(Ok(loaded)) => Progress::Loaded(loaded),
            Some(Err(error)) => Progress::Failed(error),
            None if self.loading_since.is_some_and(|since| since.elapsed() > SLOW) => Progress::Slow,
            None => Progress::Loading,
        };
        match self.games.selected() {
            Some(Row::Game(game)) => preview::draw_game(buffer, area, game, &progress, self.ascii),
            Some(Row::Family(heading, games)) => preview::draw_family(buffer, area, &heading.title(), games),
            _ => preview::draw_nothing_found(buffer, area),
        }
    }
}
