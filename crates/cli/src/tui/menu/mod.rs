//! What `noughts` alone opens: a searchable list of games, then players and house rules.

mod cache;
mod house_rules;
mod setup;

use std::sync::Arc;
use std::time::{Duration, Instant};

use noughts_core::text::{capital, clean, counted};
use noughts_core::{Level, Rules};
use noughts_host::{Library, Listing, Origin, Player, Sitting, plain_name};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, ListState, Paragraph, StatefulWidget, Widget};

use self::cache::{Loaded, Request, VariantCache};
use self::setup::Setup;
use super::Exit;
use super::board::{self, Camera, Overlay, Plan};
use super::terminal::Input;
use super::theme::{BAD, FAINT, FOCUS, PLAIN, STRONG};
use super::widgets::{Targets, button, rotate, wrapped};

const LIST_WIDTH: u16 = 22;
/// The menu keeps to the middle of a screen larger than this.
const LARGEST: (u16, u16) = (120, 40);
/// A load that takes less than this passes without a word.
const SLOW: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Select(usize),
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
    listings: Vec<Listing>,
    unreadable: usize,
    query: String,
    list: ListState,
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
        let (mut listings, errors) = library.list();
        // Where names clash, only the first can be loaded.
        let mut seen = std::collections::HashSet::new();
        listings.retain(|listing| seen.insert(plain_name(&listing.name)));
        listings.iter_mut().for_each(|listing| listing.title = capital(&listing.title));
        listings.sort_by_cached_key(|listing| {
            (
                listing.name != crate::session::DEFAULT_VARIANT,
                listing.origin == Origin::Bundled,
                plain_name(&listing.title),
            )
        });
        Menu {
            listings,
            unreadable: errors.len(),
            query: String::new(),
            list: ListState::default().with_selected(Some(0)),
            button: 0,
            setup: None,
            pending: None,
            cache: VariantCache::new(library.clone()),
            loading_since: None,
            targets: Targets::default(),
            ascii,
        }
    }

    /// The games that the search finds: by name first, then by what is said about them.
    fn found(&self) -> Vec<&Listing> {
        let wanted = plain_name(&self.query);
        let rank = |listing: &Listing| {
            let names = || {
                [&listing.name, &listing.title]
                    .into_iter()
                    .chain(&listing.aliases)
                    .map(|name| plain_name(name))
            };
            let tests = [
                wanted.is_empty() || names().any(|name| name == wanted),
                names().any(|name| name.contains(&wanted)),
                plain_name(&listing.summary).contains(&wanted),
            ];
            tests.iter().position(|&passed| passed)
        };
        let mut found: Vec<_> = self.listings.iter().filter(|listing| rank(listing).is_some()).collect();
        found.sort_by_cached_key(|listing| rank(listing));
        found
    }

    fn selected(&self) -> Option<&Listing> {
        self.found().get(self.list.selected()?).copied()
    }

    /// The selected game with its house rules, or `None` if there is none or it is loading.
    fn loaded(&mut self) -> Option<Result<Arc<Loaded>, String>> {
        let assignments = self.setup.as_ref().map(Setup::assignments);
        let name = self.selected()?.name.clone();
        let with_house_rules = assignments.is_some();
        self.cache.get(Request { name, assignments: assignments.unwrap_or_default(), with_house_rules })
    }

    /// Whether a slow load has just ended.
    pub(super) fn finished_loading(&mut self) -> bool {
        if self.selected().is_some() && self.loaded().is_none() {
            self.loading_since.get_or_insert_with(Instant::now);
            return false;
        }
        self.loading_since.take().is_some_and(|since| since.elapsed() > SLOW)
    }

    /// The series to play, once it has been chosen and has loaded.
    pub(super) fn chosen(&mut self) -> anyhow::Result<Option<Sitting>> {
        let Some(loaded) = self.loaded() else { return Ok(None) };
        let (Some(action), Ok(loaded)) = (self.pending.take(), loaded) else { return Ok(None) };
        let seats = loaded.variant.rules().seats();
        let setup = match (action, &self.setup) {
            (Action::PlayAgainst(opponents), _) => &Setup::new(seats, opponents),
            (Action::Play, Some(setup)) => setup,
            _ => {
                self.setup = Some(Setup::new(seats, Some(Level::Beginner)));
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
        let at = self.list.selected().unwrap_or(0);
        let last = self.found().len().saturating_sub(1);
        let to = match key {
            KeyCode::Up => at.saturating_sub(1),
            KeyCode::Down => at + 1,
            KeyCode::PageUp => at.saturating_sub(10),
            KeyCode::PageDown => at + 10,
            KeyCode::Home => 0,
            KeyCode::End => last,
            KeyCode::Left | KeyCode::BackTab | KeyCode::Right | KeyCode::Tab => {
                let by = if matches!(key, KeyCode::Left | KeyCode::BackTab) { -1 } else { 1 };
                self.button = rotate(self.button, by, BUTTONS.len());
                at
            }
            KeyCode::Backspace => self.query.pop().map_or(at, |_| 0),
            KeyCode::Char(letter) if self.query.len() < 40 => {
                self.query.push(letter);
                0
            }
            _ => at,
        };
        self.list.select(Some(to.min(last)));
    }

    fn act(&mut self, action: Action) -> Option<Exit> {
        self.pending = None;
        match action {
            Action::Select(index) => self.list.select(Some(index)),
            Action::Change(row, by) => self.setup.as_mut()?.change(Some(row), by),
            Action::Back if self.setup.is_some() => self.setup = None,
            Action::Back if self.query.is_empty() => return Some(Exit::Quit),
            Action::Back => {
                self.query.clear();
                self.list.select(Some(0));
            }
            Action::PlayAgainst(_) | Action::OpenSetup | Action::Play => {
                self.pending = self.selected().map(|_| action)
            }
        }
        None
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        self.targets = Targets::default();
        let area = buffer.area.centered(Length(LARGEST.0), Length(LARGEST.1));
        let [top, _, middle, buttons, _, keys] =
            Layout::vertical([Length(1), Length(1), Fill(1), Length(1), Length(1), Length(1)]).areas(area);
        let left_width = if self.setup.is_some() { setup::WIDTH } else { LIST_WIDTH };
        let [left, right] = Layout::horizontal([Length(left_width), Fill(1)]).spacing(2).areas(middle);
        let loaded = self.loaded();
        self.draw_preview(buffer, right, loaded.clone());
        let Some(setup) = &mut self.setup else {
            self.draw_search(buffer, top);
            self.draw_list(buffer, Rect { height: left.height.saturating_sub(1), ..left });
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
        let search = match self.query.as_str() {
            "" => Span::styled("Type to search", FAINT),
            query => Span::styled(format!("Search: {}_", clean(query)), FOCUS),
        };
        Line::from_iter([Span::styled("noughts   ", STRONG), search]).render(area, buffer);
        if self.unreadable > 0 && self.query.is_empty() {
            let note = format!("{} with mistakes: see `noughts list`", counted(self.unreadable, "file"));
            Line::styled(note, BAD).right_aligned().render(area, buffer);
        }
    }

    fn draw_list(&mut self, buffer: &mut Buffer, area: Rect) {
        let item = |listing: &Listing| {
            let origin = match listing.origin {
                Origin::Preset => " preset",
                Origin::User(_) => " yours",
                Origin::Bundled => "",
            };
            Line::from_iter([Span::raw(clean(&listing.title)), Span::styled(origin, FAINT)])
        };
        let list: List<'_> = self.found().into_iter().map(item).collect();
        let count = list.len();
        let page = Rect { height: area.height.saturating_sub(1), ..area };
        let list = list.highlight_symbol("► ").highlight_style(FOCUS).scroll_padding(1);
        StatefulWidget::render(list, page, buffer, &mut self.list);
        for (row, index) in page.rows().zip(self.list.offset()..count) {
            self.targets.add(row, Action::Select(index));
        }
        let next = self.list.offset() + usize::from(page.height);
        if next < count {
            let more = Line::styled(format!("  ↓ {} more", count - next), FAINT);
            self.targets.row(
                buffer,
                Rect { y: page.bottom(), ..area },
                0,
                [(more, Action::Select(count.min(next + 9) - 1))],
            );
        }
    }

    fn draw_buttons(&mut self, buffer: &mut Buffer, area: Rect, keys: Rect) {
        let buttons = BUTTONS.into_iter().enumerate().map(|(index, (long, short, action))| {
            (button(if area.width < 70 { short } else { long }, index == self.button), action)
        });
        self.targets.row(buffer, area, 2, buttons);
        let leave = if self.query.is_empty() { "Quit" } else { "Show all" };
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
        let Some(listing) = self.selected() else {
            return Paragraph::new(wrapped("No game matches. Esc shows them all.", area.width, FAINT))
                .render(area, buffer);
        };
        let mut text =
            [wrapped(&listing.title, area.width, STRONG), wrapped(&listing.summary, area.width, PLAIN)]
                .concat();
        match &loaded {
            Some(Ok(loaded)) => text
                .extend(loaded.variant.notices().iter().flat_map(|notice| wrapped(notice, area.width, BAD))),
            Some(Err(error)) => text.extend(wrapped(&format!("\n{error}"), area.width, BAD)),
            None if self.loading_since.is_some_and(|since| since.elapsed() > SLOW) => {
                text.extend(wrapped(
                    "\nLoading… A large plugin is slow only the first time.",
                    area.width,
                    FAINT,
                ));
            }
            None => {}
        }
        let [words, picture, _] =
            Layout::vertical([Length(text.len().max(3) as u16), Fill(1), Length(1)]).areas(area);
        Paragraph::new(text).render(words, buffer);
        if let Some(Ok(loaded)) = loaded.filter(|_| picture.width >= 16 && picture.height >= 6) {
            let mut camera = Camera::on(loaded.picture.last_move().unwrap_or_default());
            let plan = Plan::new(&loaded.picture, picture, &mut camera);
            board::draw(buffer, &loaded.picture, &plan, &Overlay::default(), self.ascii);
        }
    }
}
