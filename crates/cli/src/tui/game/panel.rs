//! The words beside the board: who plays, how things stand, and the moves so far.

use std::time::Duration;

use noughts_core::picture::{Contents, Piece};
use noughts_core::text::{capital, list};
use noughts_core::{Mark, Rules, Seat, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::Screen;
use crate::tui::board;
use crate::tui::theme::{self, BAD, FAINT, PLAIN, STRONG};
use crate::tui::widgets::wrapped;

/// The most cells that a note names.
const MOST_NAMED: usize = 4;
/// The scores never crowd out so many lines of the news.
const LEAST_NEWS_LINES: usize = 3;

type Lines = Vec<Line<'static>>;

impl Screen {
    pub(super) fn draw_panel(&self, buffer: &mut Buffer, area: Rect, is_below: bool) {
        let (mut lines, area) = if is_below && area.width >= 60 {
            let [left, right] = Layout::horizontal([Fill(1), Fill(1)]).spacing(2).areas(area);
            Paragraph::new(self.news(left.width)).render(left, buffer);
            (self.standing(right.width).concat(), right)
        } else {
            (self.standing_and_news(area), area)
        };
        lines.extend(self.moves(area.width, usize::from(area.height).saturating_sub(lines.len())));
        Paragraph::new(lines).render(area, buffer);
    }

    /// Where there is not room for both, what has just happened matters most, and then the scores.
    fn standing_and_news(&self, area: Rect) -> Lines {
        let blank = || vec![Line::default()];
        let [players, scores, rest] = self.standing(area.width);
        let mut news = self.news(area.width);
        let needed = players.len() + scores.len() + rest.len() + news.len();
        if needed < area.height.into() {
            return [players, scores, rest, blank(), news, blank()].concat();
        }
        let room_for_news = usize::from(area.height).saturating_sub(scores.len());
        news.truncate(room_for_news.max(LEAST_NEWS_LINES));
        [news, scores, blank(), players, rest, blank()].concat()
    }

    /// A seat's colour: that of its mark, or of any piece that it owns.
    fn style_of(&self, seat: Seat) -> Style {
        let mark = self.session.game().side(seat).parse::<Mark>().ok().map(|mark| mark.index() as u8);
        let on_board = self.picture.contents.values().flat_map(|cell| &cell.pieces);
        let mut pieces = self.picture.reserves.iter().flat_map(|reserve| &reserve.pieces).chain(on_board);
        theme::mark(mark.or_else(|| pieces.find(|piece| piece.seat == Some(seat))?.colour))
    }

    /// How things stand, in three parts that a short screen may show in another order.
    fn standing(&self, width: u16) -> [Lines; 3] {
        [self.title_and_players(width), self.scores(width), self.pool_and_series(width)]
    }

    fn title_and_players(&self, width: u16) -> Lines {
        let sitting = self.session.sitting();
        let number = sitting.series().finished + 1;
        let mut title = capital(sitting.variant().name());
        match sitting.games() {
            Some(games) => title += &format!(", game {number} of {games}"),
            None if number > 1 => title += &format!(", game {number}"),
            None => {}
        }
        let mut lines = wrapped(&title, width, STRONG);
        lines
            .extend(Seat::all(self.session.game().rules().seats()).flat_map(|seat| self.player(seat, width)));
        lines
    }

    fn scores(&self, width: u16) -> Lines {
        let scores: Vec<String> =
            self.picture.scores.iter().map(|score| format!("{}: {}", score.label, score.value)).collect();
        let separator = if scores.join("   ").len() > width.into() { "\n" } else { "   " };
        wrapped(&scores.join(separator), width, PLAIN)
    }

    fn pool_and_series(&self, width: u16) -> Lines {
        let sitting = self.session.sitting();
        let mut lines = Lines::new();
        if self.tray.is_none() && !self.picture.pool.is_empty() {
            let pool: Vec<String> = self.picture.pool.iter().map(board::label).collect();
            lines.extend(wrapped(&format!("Left: {}", pool.join(" ")), width, FAINT));
        }
        if sitting.has_set_length() || sitting.standing().finished > 0 {
            let target = sitting.variant().series_rules().first_to.map(|wins| format!(" (first to {wins})"));
            lines.extend(wrapped(
                &format!("Series: {}{}", sitting.score(), target.unwrap_or_default()),
                width,
                PLAIN,
            ));
        }
        lines
    }

    /// A player's name, level, clock and pieces in reserve.
    fn player(&self, seat: Seat, width: u16) -> Lines {
        let sitting = self.session.sitting();
        let is_to_move = self.session.game().status().turn() == Some(seat);
        let clock =
            if is_to_move { self.session.time_left() } else { sitting.as_match().game_clock_shown(seat) };
        let mut line = Line::from(if is_to_move { "► " } else { "  " });
        line.extend(clock.map(|left| Span::raw(format!("{} ", minutes_and_seconds(left)))));
        line.push_span(Span::styled(sitting.name(seat), self.style_of(seat)));
        line.extend(self.stone_of(seat).map(|stone| Span::styled(format!(" {stone}"), self.style_of(seat))));
        line.extend(sitting.player(seat).level.map(|level| Span::styled(format!(" {level}"), FAINT)));
        let reserves = self.picture.reserves.iter().filter(|reserve| reserve.seat == seat);
        let heaps = reserves.flat_map(|reserve| reserve.heaps());
        let mut reserve: Line<'_> = heaps.map(|(piece, count)| self.heap(piece, count)).collect();
        if reserve.spans.is_empty() {
            return vec![line];
        }
        reserve.spans.insert(0, Span::styled("  has", FAINT));
        if line.width() + reserve.width() > width.into() {
            return vec![line, reserve];
        }
        line.extend(reserve.spans);
        vec![line]
    }

    /// The stone or disc that stands for a seat's mark, if any does.
    fn stone_of(&self, seat: Seat) -> Option<&'static str> {
        self.stone(&Piece::of_mark(self.session.game().side(seat).parse().ok()?, None))
    }

    fn stone(&self, piece: &Piece) -> Option<&'static str> {
        board::stone(piece, board::look_of(&self.picture, self.session.options.ascii))
    }

    /// So many pieces that are alike, after a space.
    fn heap(&self, piece: &Piece, count: usize) -> Span<'static> {
        let label = self.stone(piece).map_or_else(|| board::label(piece), String::from);
        let text = match count {
            1 if piece.is_block() => format!(" {label} {}", board::block_top(piece)),
            1 => format!(" {label}"),
            _ => format!(" {label}×{count}"),
        };
        Span::styled(text, theme::piece(piece))
    }

    /// Whose turn it is or who won, and whatever needs saying about it.
    fn news(&self, width: u16) -> Lines {
        let game = self.session.game();
        let sitting = self.session.sitting();
        let headline = match game.status() {
            _ if self.session.as_match().is_capped() => {
                (format!("The game is unfinished after {} moves.", game.history().len()), STRONG)
            }
            Status::Turn(seat) if self.is_computers_turn() => {
                (format!("{} is thinking…", sitting.name(seat)), self.style_of(seat))
            }
            Status::Turn(seat) => (sitting.headline(), self.style_of(seat)),
            Status::Over(winners) => {
                let style = winners.iter().next().map_or(STRONG, |seat| self.style_of(seat));
                (sitting.headline(), style.reversed())
            }
        };
        let announcements = self.picture.announcements.iter().map(|announcement| match &announcement.face {
            Some(face) if announcement.is_coin => (format!("({face}) {}", announcement.text), STRONG),
            Some(face) => (format!("[{face}] {}", announcement.text), STRONG),
            None => (announcement.text.clone(), STRONG),
        });
        let parts = [
            sitting.series_result().map(|result| (result, STRONG)),
            self.draw_offer_note().map(|note| (note, STRONG)),
            self.message.clone(),
            self.warning.clone().map(|warning| (warning, BAD)),
            self.advice.note().map(|note| (note.into(), PLAIN)),
            Some((self.picture.status.clone(), if self.is_computers_turn() { FAINT } else { PLAIN })),
            self.forbidden_note().map(|note| (note, PLAIN)),
            self.cells_where(|cell| cell.visible().iter().any(|piece| piece.fading))
                .map(|cells| (format!("~ Next to vanish: {cells}."), PLAIN)),
        ];
        let markers = self.picture.markers();
        let key =
            markers.iter().map(|marker| (format!("{} {}.", marker.sign, capital(&marker.meaning)), PLAIN));
        [headline]
            .into_iter()
            .chain(announcements)
            .chain(parts.into_iter().flatten())
            .chain(key)
            .flat_map(|(text, style)| wrapped(&text, width, style))
            .collect()
    }

    /// At one keyboard, a draw is the only proposal that waits for an answer.
    fn draw_offer_note(&self) -> Option<String> {
        let state = self.session.as_match();
        let offer = format!("{} offers a draw.", self.session.name(state.proposal()?.from));
        Some(if state.awaits_computer() { offer + " The computer is thinking it over…" } else { offer })
    }

    /// Why the cell under the cursor is forbidden, or else the first that is.
    fn forbidden_note(&self) -> Option<String> {
        let under_cursor = self.picture.contents(self.cursor);
        let mut cells = [under_cursor].into_iter().chain(self.picture.contents.values());
        let reason = cells.find_map(|cell| cell.forbidden.as_ref())?;
        let cells = self.cells_where(|cell| cell.forbidden.as_ref() == Some(reason))?;
        Some(if reason.starts_with(&cells) { format!("! {reason}") } else { format!("! {cells}: {reason}") })
    }

    fn cells_where(&self, test: impl Fn(&Contents) -> bool) -> Option<String> {
        let mut names = self.picture.names_where(test);
        if names.len() > MOST_NAMED {
            let rest = names.split_off(MOST_NAMED - 1);
            names.push(format!("{} more", rest.len()));
        }
        (!names.is_empty()).then(|| list(names, "and"))
    }

    /// The latest moves that fit in `height` lines.
    fn moves(&self, width: u16, height: usize) -> Lines {
        let styles: Vec<Style> = Seat::all(self.session.game().rules().seats())
            .map(|seat| self.style_of(seat).not_bold())
            .collect();
        let mut lines = Lines::new();
        for ((name, mover), number) in self.session.moves_shown().into_iter().zip(1..) {
            let entry = [
                Span::styled(format!("{number}."), FAINT),
                Span::styled(format!(" {name}  "), mover.map_or(FAINT, |seat| styles[seat.index()])),
            ];
            let needed = entry.iter().map(Span::width).sum::<usize>() - 2;
            match lines.last_mut().filter(|line| line.width() + needed <= width.into()) {
                Some(line) => line.extend(entry),
                None => lines.push(Line::from_iter(entry)),
            }
        }
        lines.split_off(lines.len().saturating_sub(height))
    }
}

fn minutes_and_seconds(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
