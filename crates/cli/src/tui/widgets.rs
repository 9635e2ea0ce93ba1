//! Small parts that every screen uses: buttons, wrapped text and dialogs.

use noughts_core::text::clean;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use super::theme::{FAINT, FOCUS, STRONG};

/// A line that starts with this is wrapped as an item of a list.
pub(super) const BULLET: &str = "- ";

/// The places on the last frame that answer to a click.
pub(super) struct Targets<A>(Vec<(Rect, A)>);

impl<A> Default for Targets<A> {
    fn default() -> Self {
        Targets(Vec::new())
    }
}

impl<A: Clone> Targets<A> {
    pub(super) fn add(&mut self, area: Rect, action: A) {
        self.0.push((area, action));
    }

    pub(super) fn at(&self, pointer: Position) -> Option<A> {
        self.0.iter().rfind(|(area, _)| area.contains(pointer)).map(|(_, action)| action.clone())
    }

    /// Draws items from the left of `area`, `gap` apart, and returns the room that is left.
    pub(super) fn row(
        &mut self,
        buffer: &mut Buffer,
        mut area: Rect,
        gap: u16,
        items: impl IntoIterator<Item = (Line<'static>, A)>,
    ) -> Rect {
        for (line, action) in items {
            let place = Rect { width: area.width.min(line.width() as u16), height: 1, ..area };
            line.render(place, buffer);
            self.add(place, action);
            let used = (place.width + gap).min(area.width);
            area = Rect { x: area.x + used, width: area.width - used, ..area };
        }
        area
    }

    /// A row of keys and what they do. Where it is too long, only the keys that fit are shown,
    /// and the last, which is the way out.
    pub(super) fn keys(&mut self, buffer: &mut Buffer, area: Rect, keys: Vec<(String, &str, A)>) {
        let item = |(key, what, action): (String, &str, A)| {
            (Line::from_iter([Span::styled(key, STRONG), Span::styled(format!(" {what}"), FAINT)]), action)
        };
        let mut items: Vec<_> = keys.into_iter().map(item).collect();
        while items.len() > 2
            && items.iter().map(|(line, _)| line.width() + 2).sum::<usize>() > usize::from(area.width) + 2
        {
            items.remove(items.len() - 2);
        }
        self.row(buffer, area, 2, items);
    }
}

/// A button. The one that Enter would press has arrows as well as colour.
pub(super) fn button(label: &str, has_focus: bool) -> Line<'static> {
    match has_focus {
        true => Span::styled(format!("► {label} ◄"), FOCUS.reversed()).into(),
        false => Span::styled(format!("[ {label} ]"), STRONG).into(),
    }
}

/// Text as lines of at most `width`, with nothing in it that could steer the terminal.
pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let options =
        textwrap::Options::new(width.max(1).into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let fill = |line: &str| -> Vec<Line<'static>> {
        let options = options.clone().subsequent_indent(if line.starts_with(BULLET) { "  " } else { "" });
        textwrap::wrap(&clean(line), options)
            .into_iter()
            .map(|part| Line::styled(part.into_owned(), style))
            .collect()
    };
    text.lines().flat_map(fill).collect()
}

/// The index that is `by` away from `index`, going round `count` items.
pub(super) fn rotate(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// Draws a box over the middle of the screen, keeps `scroll` within its text, and returns the line
/// at its foot, for buttons.
pub(super) fn dialog(
    buffer: &mut Buffer,
    title: &str,
    text: Vec<Line<'_>>,
    width: u16,
    scroll: &mut u16,
) -> Rect {
    let lines = u16::try_from(text.len()).unwrap_or(u16::MAX);
    let area =
        buffer.area.centered(Constraint::Length(width + 4), Constraint::Length(lines.saturating_add(4)));
    let mut block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let inner = block.inner(area);
    let page = Rect { height: inner.height.saturating_sub(2), ..inner };
    let hidden = lines.saturating_sub(page.height);
    *scroll = hidden.min(*scroll);
    if hidden > 0 {
        let more = if *scroll < hidden { " ↓ more " } else { " ↑ back " };
        block = block.title_bottom(Line::styled(more, FOCUS).right_aligned());
    }
    Clear.render(area, buffer);
    block.title(Span::styled(format!(" {} ", clean(title)), STRONG)).render(area, buffer);
    Paragraph::new(text).scroll((*scroll, 0)).render(page, buffer);
    Rect { y: inner.bottom().saturating_sub(1), height: 1, ..inner }
}
