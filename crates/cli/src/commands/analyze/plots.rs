//! The report's plots, as SVG whose colours come from the page's style.

use maud::{Markup, html};
use noughts_search::Interval;

/// A plot's size, and the room for its labels.
const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 150.0;
const MARGIN: f64 = 34.0;
const ROW_HEIGHT: f64 = 34.0;
/// A longer series is drawn as the means of its stretches.
const MOST_COLUMNS: usize = 60;

/// One bar of [`shares`].
pub(super) struct Bar {
    pub(super) label: String,
    pub(super) share: Interval,
    /// Which of the page's colours it has.
    pub(super) colour: usize,
}

/// A bar from 0 to 100 % for each share, with its interval as a whisker.
pub(super) fn shares(title: &str, bars: &[Bar]) -> Markup {
    let height = ROW_HEIGHT * bars.len() as f64 + ROW_HEIGHT / 2.0;
    let x = |share: f64| round(MARGIN / 2.0 + share * (WIDTH - MARGIN - 4.0));
    let drawing = html! {
        @for tick in [0.0, 0.25, 0.5, 0.75, 1.0] {
            line.grid x1=(x(tick)) x2=(x(tick)) y1="0" y2=(height - 14.0) {}
            text.tick x=(x(tick)) y=(height - 2.0) text-anchor="middle" { (100.0 * tick) " %" }
        }
        @for (row, Bar { label, share, colour }) in bars.iter().enumerate() {
            @let top = ROW_HEIGHT * row as f64;
            text x=(x(0.0) + 3.0) y=(top + 13.0) { (label) ": " (format!("{:.0} %", 100.0 * share.middle)) }
            rect class={ "colour-" (colour) } x=(x(0.0)) y=(top + 17.0) width=(round(x(share.middle) - x(0.0))) height="12" {}
            line.whisker x1=(x(share.low)) x2=(x(share.high)) y1=(top + 23.0) y2=(top + 23.0) {}
        }
    };
    figure(title, height, &drawing)
}

/// A column for each value. They stand for the numbers of moves from `first` on.
pub(super) fn columns(title: &str, first: usize, values: &[f64]) -> Markup {
    let stretch = values.len().div_ceil(MOST_COLUMNS).max(1);
    let means =
        Vec::from_iter(values.chunks(stretch).map(|chunk| chunk.iter().sum::<f64>() / chunk.len() as f64));
    let tallest = means.iter().copied().fold(1.0, f64::max).ceil();
    let floor = HEIGHT - 16.0;
    let step = (WIDTH - MARGIN) / means.len().max(1) as f64;
    let middle = |column: usize| round(MARGIN + step * (column as f64 + 0.5));
    let labelled = (0..means.len()).step_by(means.len().div_ceil(8).max(1));
    let drawing = html! {
        @for (y, value) in [(10.0, tallest), (floor, 0.0)] {
            line.grid x1=(MARGIN) x2=(WIDTH) y1=(y) y2=(y) {}
            text.tick x=(MARGIN - 4.0) y=(y + 3.0) text-anchor="end" { (value) }
        }
        @for (column, mean) in means.iter().enumerate() {
            @let height = round(mean / tallest * (floor - 10.0));
            rect.colour-0 x=(round(middle(column) - 0.4 * step)) y=(round(floor - height)) width=(round(0.8 * step)) height=(height) {}
        }
        @for column in labelled {
            text.tick x=(middle(column)) y=(HEIGHT - 2.0) text-anchor="middle" { (first + column * stretch) }
        }
    };
    figure(title, HEIGHT, &drawing)
}

fn figure(title: &str, height: f64, drawing: &Markup) -> Markup {
    html! {
        figure {
            figcaption { (title) }
            svg.plot role="img" aria-label=(title) viewBox={ "0 0 " (WIDTH) " " (height) } { (drawing) }
        }
    }
}

fn round(length: f64) -> f64 {
    (10.0 * length).round() / 10.0
}
