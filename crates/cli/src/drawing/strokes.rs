//! Straight lines as characters, for the paths and outlines of a board in a terminal.

/// Which way the line through a character runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slant {
    Level,
    Upright,
    Rising,
    Falling,
}

/// The column, row and slant of each character between two points. Rows count downward.
///
/// A sloping line gets one character in each row, since a run of them would look like hatching.
pub(crate) fn stroke(from: [f64; 2], to: [f64; 2]) -> Vec<(i64, i64, Slant)> {
    let ([upper_x, upper_y], [lower_x, lower_y]) = if from[1] <= to[1] { (from, to) } else { (to, from) };
    let across = lower_x - upper_x;
    let down = lower_y - upper_y;
    if down < 0.25 {
        let columns = whole(upper_x.min(lower_x))..=whole(upper_x.max(lower_x));
        return columns.map(|x| (x, whole(upper_y), Slant::Level)).collect();
    }
    let slant = match across {
        ..-0.5 => Slant::Rising,
        0.5.. => Slant::Falling,
        _ => Slant::Upright,
    };
    let rows = upper_y.ceil() as i64..=whole(lower_y);
    rows.map(|y| (whole(upper_x + across * (y as f64 - upper_y) / down + nudge(slant)), y, slant)).collect()
}

/// Rounds down, though a whole number may have come out a little short.
fn whole(value: f64) -> i64 {
    (value + 0.001).floor() as i64
}

/// An upright line keeps to the column of the cells that it joins. A sloping one takes the nearest.
fn nudge(slant: Slant) -> f64 {
    if slant == Slant::Upright { 0.0 } else { 0.5 }
}
