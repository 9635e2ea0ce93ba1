//! Where each cell of a view goes on the screen, at the largest size that fits.

use noughts_core::View;
use noughts_core::view::{GridView, Spot};
use ratatui::layout::{Margin, Position, Rect};

/// Columns between boards that stand side by side.
const GAP: u16 = 2;
/// Cells kept in sight beyond the focus, where a board scrolls.
const LOOK_AHEAD: i64 = 2;

/// How cells are spaced along one axis, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spacing {
    pub(super) size: u16,
    /// From one cell to the next: more than `size` leaves room for a rule, and less shares an edge.
    pub(super) pitch: u16,
}

impl Spacing {
    /// The room that must be added for a rule between sub-boards.
    fn seam(self) -> u16 {
        self.size + 1 - self.pitch
    }

    fn extent(self, cells: u32, per_box: Option<u32>) -> u32 {
        let steps = cells.saturating_sub(1);
        let seams = per_box.and_then(|per_box| steps.checked_div(per_box)).unwrap_or(0);
        steps * u32::from(self.pitch) + u32::from(self.size) + seams * u32::from(self.seam())
    }

    /// How many cells surely fit in `room`.
    fn capacity(self, room: u16, cells: u32, per_box: Option<u32>) -> u32 {
        // A window that starts inside a sub-board may cross one more seam.
        let spare = if per_box.is_some() { self.seam().into() } else { 0 };
        let fits =
            |&count: &u32| self.extent(count, per_box) + if count < cells { spare } else { 0 } <= room.into();
        (1..=cells.min(room.into())).rev().find(fits).unwrap_or(1)
    }

    fn tracks(self, cells: impl Iterator<Item = i64>, per_box: Option<u32>, start: u16) -> Vec<Track> {
        let box_of = |cell: i64| per_box.and_then(|per_box| cell.checked_div_euclid(per_box.into()));
        let mut tracks: Vec<Track> = Vec::new();
        for cell in cells {
            let starts_box = tracks.last().is_some_and(|before| box_of(before.cell) != box_of(cell));
            let step = self.pitch + if starts_box { self.seam() } else { 0 };
            tracks.push(Track {
                cell,
                at: tracks.last().map_or(start, |before| before.at + step),
                starts_box,
            });
        }
        tracks
    }
}

/// A size of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    pub(super) across: Spacing,
    pub(super) down: Spacing,
    /// The side of a large mark, in dots of half a character.
    pub(super) mark: u16,
}

impl Scale {
    const DOTS: Scale = Scale::dots(3);
    const TIGHT: Scale = Scale::dots(2);
    const LARGEST_FIRST: [Scale; 7] = [
        Scale::ruled(16, 7, 12),
        Scale::ruled(12, 5, 8),
        Scale::ruled(7, 3, 5),
        Scale::ruled(6, 2, 4),
        Scale::ruled(3, 1, 0),
        Scale::DOTS,
        Scale::TIGHT,
    ];

    const fn ruled(width: u16, height: u16, mark: u16) -> Scale {
        let across = Spacing { size: width, pitch: width + 1 };
        Scale { across, down: Spacing { size: height, pitch: height + 1 }, mark }
    }

    const fn dots(pitch: u16) -> Scale {
        Scale { across: Spacing { size: 3, pitch }, down: Spacing { size: 1, pitch: 1 }, mark: 0 }
    }

    pub(super) fn is_ruled(self) -> bool {
        self.down.pitch > self.down.size
    }
}

/// A column or a row that is on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    pub(super) cell: i64,
    pub(super) at: u16,
    pub(super) starts_box: bool,
}

/// The visible part of one grid.
#[derive(Clone, Debug)]
pub(super) struct Pane {
    pub(super) grid: usize,
    pub(super) frame: Rect,
    /// From left to right.
    pub(super) columns: Vec<Track>,
    /// From top to bottom.
    pub(super) rows: Vec<Track>,
    pub(super) has_row_labels: bool,
}

/// Which part of a board too big for the screen is shown.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tui) struct Camera {
    /// The cell that must be in sight.
    pub(in crate::tui) focus: Spot,
    /// The lowest column and row in sight.
    corner: [Option<i64>; 2],
}

impl Camera {
    pub(in crate::tui) fn on(focus: Spot) -> Camera {
        Camera { focus, corner: [None; 2] }
    }

    /// The `count` cells in sight along `axis`, after moving as little as will show the focus.
    fn follow(&mut self, axis: usize, count: u32, length: Option<u32>) -> std::ops::Range<i64> {
        let (focus, count) = ([self.focus.x, self.focus.y][axis], i64::from(count));
        let margin = LOOK_AHEAD.min((count - 1) / 2);
        let near = self.corner[axis]
            .filter(|first| (first - LOOK_AHEAD..first + count + LOOK_AHEAD).contains(&focus));
        let first = near.unwrap_or(focus - count / 2).clamp(focus + margin + 1 - count, focus - margin);
        let first = length.map_or(first, |length| first.min(i64::from(length) - count).max(0));
        self.corner[axis] = Some(first);
        first..first + count
    }
}

/// How well a view fits an area. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tui) struct Fit {
    whole: bool,
    /// The layers of each block stand in one row.
    in_order: bool,
    cell_area: u16,
}

impl Fit {
    /// Whether every cell is in sight.
    pub(in crate::tui) fn is_whole(self) -> bool {
        self.whole
    }
}

/// The size that every grid is given, and how many stand in a row.
struct Shelves {
    scale: Scale,
    per_row: usize,
    fit: Fit,
}

/// What the grids of a view need, whatever the scale.
struct Needs {
    columns: u32,
    rows: u32,
    boxes: [Option<u32>; 2],
    label_width: u16,
    title_height: u16,
    grids: usize,
}

impl Needs {
    fn of(view: &View, focus: Spot) -> Needs {
        let most = |length: fn(&GridView) -> u32| {
            let endless = u32::from(u16::MAX);
            let lengths = view.grids.iter().map(|grid| if grid.unbounded { endless } else { length(grid) });
            lengths.max().unwrap_or(1).clamp(1, endless)
        };
        let rows = most(|grid| grid.height);
        let label_width = match view.grids.iter().any(|grid| grid.unbounded) {
            true => (focus.y.abs() + 50).to_string().len() + 1,
            false => rows.to_string().len(),
        };
        let boxes = view.grids.iter().find_map(|grid| grid.boxes);
        Needs {
            columns: most(|grid| grid.width),
            rows,
            boxes: [0, 1].map(|axis| boxes.map(|boxes| boxes[axis])),
            label_width: label_width as u16,
            title_height: view.grids.iter().any(|grid| !grid.title.is_empty()).into(),
            grids: view.grids.len().max(1),
        }
    }

    /// The characters around the cells: frame, labels and title.
    fn trim(&self) -> (u16, u16) {
        (self.label_width + 2, self.title_height + 3)
    }

    /// How many whole grids fit across and down.
    fn capacity(&self, scale: Scale, area: Rect) -> (usize, usize) {
        let width = scale.across.extent(self.columns, self.boxes[0]) + u32::from(2 + GAP);
        let height = scale.down.extent(self.rows, self.boxes[1]) + u32::from(self.trim().1);
        let room = u32::from((area.width + GAP).saturating_sub(self.label_width));
        ((room / width) as usize, (u32::from(area.height) / height) as usize)
    }

    fn shelves(&self, view: &View, area: Rect) -> Shelves {
        let natural = natural_row(view);
        let shelve = |scale: Scale| {
            let (across, down) = self.capacity(scale, area);
            let in_order = across >= natural && natural * down >= self.grids;
            let rows = self.grids.div_ceil(across.max(1));
            let per_row = if in_order { natural } else { self.grids.div_ceil(rows) };
            let fit = Fit { whole: true, in_order, cell_area: scale.across.pitch * scale.down.pitch };
            (across * down >= self.grids).then_some(Shelves { scale, per_row, fit })
        };
        let whole = Scale::LARGEST_FIRST.into_iter().filter_map(shelve).max_by_key(|shelves| shelves.fit);
        whole.unwrap_or_else(|| {
            let scale = if self.grids > 1 { Scale::TIGHT } else { Scale::DOTS };
            let per_row = self.capacity(scale, area).0.clamp(1, self.grids);
            Shelves { scale, per_row, fit: Fit { whole: false, in_order: false, cell_area: 0 } }
        })
    }
}

/// How many grids belong in a row: those whose prefixes differ only in the last part.
fn natural_row(view: &View) -> usize {
    fn outer(grid: &GridView) -> Option<&str> {
        grid.prefix.trim_end_matches(':').rsplit_once(':').map(|(outer, _)| outer)
    }
    view.grids.chunk_by(|a, b| outer(a) == outer(b)).next().map_or(1, <[GridView]>::len)
}

/// A view, laid out.
#[derive(Clone, Debug)]
pub(in crate::tui) struct Plan {
    pub(super) scale: Scale,
    pub(super) panes: Vec<Pane>,
    pub(super) area: Rect,
    per_row: usize,
}

impl Plan {
    pub(in crate::tui) fn fit(view: &View, area: Rect) -> Fit {
        Needs::of(view, Spot::default()).shelves(view, area).fit
    }

    pub(in crate::tui) fn new(view: &View, area: Rect, camera: &mut Camera) -> Plan {
        let needs = Needs::of(view, camera.focus);
        let Shelves { scale, per_row, fit } = needs.shelves(view, area);
        let (trim_width, trim_height) = needs.trim();
        // Where some grids are left out, the last line says so.
        let height = area.height.saturating_sub((!fit.whole && needs.grids > 1).into());
        let columns =
            scale.across.capacity(area.width.saturating_sub(trim_width), needs.columns, needs.boxes[0]);
        let rows = scale.down.capacity(height.saturating_sub(trim_height), needs.rows, needs.boxes[1]);
        let bounded = view.grids.iter().all(|grid| !grid.unbounded);
        let columns = camera.follow(0, columns, bounded.then_some(needs.columns));
        let rows = camera.follow(1, rows, bounded.then_some(needs.rows));
        let span =
            |tracks: Vec<Track>, spacing: Spacing| tracks.last().map_or(0, |last| last.at) + spacing.size + 2;
        let slot_width = span(scale.across.tracks(columns.clone(), needs.boxes[0], 0), scale.across);
        let frame_height = span(scale.down.tracks(rows.clone().rev(), needs.boxes[1], 0), scale.down);
        let slot_height = frame_height + needs.title_height + 1;

        let per_page = per_row * usize::from(height / slot_height).max(1);
        let first = camera.focus.grid.min(needs.grids - 1) / per_page * per_page;
        let shown = per_page.min(needs.grids - first);
        let used_width = needs.label_width + per_row as u16 * (slot_width + GAP) - GAP;
        let used_height = shown.div_ceil(per_row) as u16 * slot_height;
        let left = area.x + area.width.saturating_sub(used_width) / 2 + needs.label_width;
        let top = area.y + height.saturating_sub(used_height) / 2 + needs.title_height;

        let pane = |(place, (grid, shape)): (usize, (usize, &GridView))| {
            let within = |length: u32| move |cell: &i64| shape.unbounded || *cell < length.into();
            let x = left + (place % per_row) as u16 * (slot_width + GAP);
            let y = top + (place / per_row) as u16 * slot_height;
            let columns =
                scale.across.tracks(columns.clone().filter(within(shape.width)), needs.boxes[0], x + 1);
            let mut rows = scale.down.tracks(rows.clone().rev(), needs.boxes[1], y + 1);
            rows.retain(|row| within(shape.height)(&row.cell));
            let corner = Position::new(x, rows.first()?.at - 1);
            let width = columns.last()?.at + scale.across.size + 1 - x;
            let frame = Rect::new(corner.x, corner.y, width, y + frame_height - corner.y);
            Some(Pane { grid, frame, columns, rows, has_row_labels: place % per_row == 0 })
        };
        let panes =
            view.grids.iter().enumerate().skip(first).take(shown).enumerate().filter_map(pane).collect();
        Plan { scale, panes, area, per_row }
    }

    /// Every cell in sight, and where it is.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Spot, Rect)> {
        self.panes.iter().flat_map(move |pane| {
            pane.rows.iter().flat_map(move |row| {
                pane.columns.iter().map(move |column| {
                    let spot = Spot { grid: pane.grid, x: column.cell, y: row.cell };
                    (spot, Rect::new(column.at, row.at, self.scale.across.size, self.scale.down.size))
                })
            })
        })
    }

    pub(in crate::tui) fn shows(&self, spot: Spot) -> bool {
        self.cells().any(|(shown, _)| shown == spot)
    }

    /// The cell under the pointer. A rule counts with the cell before it, so no click is lost.
    pub(in crate::tui) fn spot_at(&self, pointer: Position) -> Option<Spot> {
        let pane = self.panes.iter().find(|pane| pane.frame.inner(Margin::new(1, 1)).contains(pointer))?;
        let track =
            |tracks: &[Track], at: u16| tracks.iter().rfind(|track| track.at <= at).map(|track| track.cell);
        Some(Spot { grid: pane.grid, x: track(&pane.columns, pointer.x)?, y: track(&pane.rows, pointer.y)? })
    }

    /// One step from `from`, crossing into the grid that is drawn on that side. `None` at an edge.
    pub(in crate::tui) fn step(&self, view: &View, from: Spot, right: i64, up: i64) -> Option<Spot> {
        let to = Spot { x: from.x + right, y: from.y + up, ..from };
        let here = view.grids.get(from.grid)?;
        if here.unbounded || view.window(from.grid, 0).contains(to.x, to.y) {
            return Some(to);
        }
        let grid = from.grid.checked_add_signed((right - up * self.per_row as i64) as isize)?;
        let shape = view.grids.get(grid)?;
        let enter = |at: i64, direction: i64, length: u32| match direction {
            0 => at.clamp(0, i64::from(length.max(1)) - 1),
            1.. => 0,
            _ => i64::from(length.max(1)) - 1,
        };
        Some(Spot { grid, x: enter(from.x, right, shape.width), y: enter(from.y, up, shape.height) })
    }
}
