//! The menu's second page: who plays, and by which house rules.

use std::collections::BTreeMap;

use noughts_core::{Level, Mark, Rules};
use noughts_host::Variant;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Action;
use super::house_rules::HouseRule;
use crate::tui::theme::{FAINT, FOCUS, STRONG};
use crate::tui::widgets::{Targets, rotate};

/// The lengths of series on offer. `None` is as many games as people like.
const LENGTHS: [Option<u32>; 5] = [None, Some(1), Some(3), Some(5), Some(7)];
const LABEL_WIDTH: usize = 27;
/// The columns that the page needs.
pub(super) const WIDTH: u16 = 52;

#[derive(Clone, Copy)]
enum Row {
    Player(usize),
    Starter,
    Length,
    HouseRule(usize),
}

/// The choices for one series.
pub(super) struct Setup {
    /// Each player's level, in the order of their marks. A person has none.
    pub(super) levels: Vec<Option<Level>>,
    pub(super) starter: usize,
    /// Whether anyone starts. If not, there is no row for choosing who.
    has_starter: bool,
    length: usize,
    house_rules: Vec<HouseRule>,
    /// For each key that was changed, its first value and its value now.
    changes: BTreeMap<&'static str, (String, String)>,
    row: usize,
}

impl Setup {
    /// A person against `opponents` in every other seat.
    pub(super) fn new(variant: &Variant, opponents: Option<Level>) -> Setup {
        let players = 0..variant.rules().seats();
        Setup {
            levels: players.map(|player| opponents.filter(|_| player > 0)).collect(),
            starter: 0,
            has_starter: variant.has_starter(),
            length: 0,
            house_rules: Vec::new(),
            changes: BTreeMap::new(),
            row: 0,
        }
    }

    pub(super) fn games(&self) -> Option<u32> {
        LENGTHS[self.length]
    }

    pub(super) fn assignments(&self) -> Vec<String> {
        let changed = self.changes.iter().filter(|(_, (first, now))| first != now);
        changed.map(|(key, (_, now))| format!("{key}={now}")).collect()
    }

    /// Shows these house rules, keeping the same one selected though others come and go.
    pub(super) fn offer(&mut self, house_rules: &[HouseRule]) {
        let fixed = self.rows().len() - self.house_rules.len();
        let selected = self.row.checked_sub(fixed).and_then(|index| self.house_rules.get(index));
        let place =
            selected.and_then(|selected| house_rules.iter().position(|rule| rule.key == selected.key));
        self.house_rules = house_rules.to_vec();
        self.row = place.map_or(self.row.min(self.rows().len() - 1), |place| fixed + place);
    }

    fn rows(&self) -> Vec<Row> {
        let players = (0..self.levels.len()).map(Row::Player);
        players
            .chain(self.has_starter.then_some(Row::Starter))
            .chain([Row::Length])
            .chain((0..self.house_rules.len()).map(Row::HouseRule))
            .collect()
    }

    pub(super) fn select(&mut self, by: isize) {
        self.row = rotate(self.row, by, self.rows().len());
    }

    /// Steps the value in a row, or in the selected one.
    pub(super) fn change(&mut self, row: Option<usize>, by: isize) {
        let rows = self.rows();
        self.row = row.filter(|&row| row < rows.len()).unwrap_or(self.row);
        match rows[self.row] {
            Row::Player(player) => {
                let kinds: Vec<Option<Level>> = [None].into_iter().chain(Level::ALL.map(Some)).collect();
                let now = kinds.iter().position(|&kind| kind == self.levels[player]).unwrap_or(0);
                self.levels[player] = kinds[rotate(now, by, kinds.len())];
            }
            Row::Starter => self.starter = rotate(self.starter, by, self.levels.len()),
            Row::Length => self.length = rotate(self.length, by, LENGTHS.len()),
            Row::HouseRule(index) => {
                let rule = &mut self.house_rules[index];
                let before = rule.values[rule.current].clone();
                rule.current = rotate(rule.current, by, rule.values.len());
                self.changes.entry(rule.key).or_insert((before, String::new())).1 =
                    rule.values[rule.current].clone();
            }
        }
    }

    /// A row's label, and its value between arrows or as a tick.
    fn describe(&self, row: Row) -> (String, String) {
        let (label, value) = match row {
            Row::Player(player) => (
                format!("Who plays {}", Mark::ALL[player]),
                self.levels[player].map_or("a person".into(), |level| format!("computer, {level}")),
            ),
            Row::Starter => ("Who starts".into(), Mark::ALL[self.starter].to_string()),
            Row::Length => {
                ("Games".into(), self.games().map_or("as many as we like".into(), |games| games.to_string()))
            }
            Row::HouseRule(index) => {
                let rule = &self.house_rules[index];
                match rule.tick() {
                    Some(ticked) => return (rule.label.into(), if ticked { "[x]" } else { "[ ]" }.into()),
                    None => (rule.label.into(), rule.value_in_words().into()),
                }
            }
        };
        (label, format!("◄ {value} ►"))
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect, targets: &mut Targets<Action>) {
        let mut lines: Vec<(Line<'_>, Option<usize>)> = vec![(Line::styled("Players", FAINT), None)];
        for (index, row) in self.rows().into_iter().enumerate() {
            if matches!(row, Row::HouseRule(0)) {
                lines.extend([(Line::default(), None), (Line::styled("House rules", FAINT), None)]);
            }
            let (label, value) = self.describe(row);
            let line = match index == self.row {
                true => Line::styled(format!("› {label:LABEL_WIDTH$}{value}"), FOCUS),
                false => Line::from_iter([
                    Span::raw(format!("  {label:LABEL_WIDTH$}")),
                    Span::styled(value, STRONG),
                ]),
            };
            lines.push((line, Some(index)));
        }
        let selected = lines.iter().position(|(_, index)| *index == Some(self.row)).unwrap_or(0);
        let scrolled = (selected + 1).saturating_sub(area.height.into());
        for (place, (line, index)) in area.rows().zip(lines.into_iter().skip(scrolled)) {
            line.render(place, buffer);
            if let Some(index) = index {
                targets.add(place, Action::Change(index, 1));
                let left_arrow = Rect { x: place.x + LABEL_WIDTH as u16 + 1, width: 3, ..place };
                targets.add(left_arrow, Action::Change(index, -1));
            }
        }
    }
}
