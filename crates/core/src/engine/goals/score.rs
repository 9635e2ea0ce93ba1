//! Each line is a point, and play goes on to a full board: `line.result = "score"`.

use std::collections::BTreeSet;

use crate::engine::features::{DISTURBANCES, SCORING, SEVERAL_BOARDS, UNBOUNDED};
use crate::engine::lines::sorted;
use crate::engine::settings::LineResult;
use crate::engine::{
    Aim, Builder, Cell, Clash, Counter, Drawing, Engine, Finding, Goal, Lines, Mechanism, Part, Position,
    Properties, Symmetry, Topic, Words,
};
use crate::picture::Score;
use crate::{Rules, Seat, Seats};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[
    Clash(&[SCORING], &[SEVERAL_BOARDS], "a line cannot both close its board and let play go on"),
    Clash(&[SCORING], &[UNBOUNDED], "the board would never fill"),
    Clash(&[SCORING], DISTURBANCES, "the same line could be made, and score, again and again"),
]);

fn add(builder: &mut Builder) {
    if builder.settings.line.result != LineResult::Score {
        return;
    }
    builder.stakes.aim = Aim::Points;
    builder.stakes.caption = Some("Lines that score");
    let points = Seat::all(builder.pieces.sides).map(|_| builder.add_counter()).collect();
    let shows_in_rows = builder.pieces.are_own() && builder.lines.counts_overlines();
    builder.add_goal(Scoring { points, shows_in_rows });
}

struct Scoring {
    /// For each side.
    points: Vec<Counter>,
    /// The board shows who made each line, and none has grown too long to count.
    shows_in_rows: bool,
}

impl Scoring {
    /// Gives a point for each set of cells, of the lines that count through each finding's cell.
    fn award(
        &self,
        engine: &Engine,
        position: &mut Position,
        findings: &[Finding],
        lines_through: impl Fn(&Position, Cell) -> Vec<Vec<Cell>>,
    ) {
        let mut sets = BTreeSet::new();
        for &Finding { cell, .. } in findings.iter().filter(|finding| finding.is_line()) {
            if engine.parts.matcher.is_some() {
                // A matcher gives each set of cells by itself.
                let lines = engine.lines_of_move(position, Some(cell));
                sets.extend(lines.into_iter().map(|line| (line.side, sorted(line.cells))));
                continue;
            }
            let side = engine.side_behind(position, cell);
            let scored = scoring_sets(engine.lines(), position, cell, lines_through(position, cell));
            sets.extend(scored.into_iter().map(|set| (side, set)));
        }
        for (side, _) in sets {
            *position.counter_mut(self.points[side.index()]) += 1;
        }
    }
}

/// The sets of cells through `cell` that score, given the lines that count. A long run has several.
fn scoring_sets(
    lines: &Lines,
    position: &Position,
    cell: Cell,
    mut counted: Vec<Vec<Cell>>,
) -> Vec<Vec<Cell>> {
    let mut sets = Vec::new();
    for run in lines.runs(position, cell).filter(|run| lines.is_line(run.length)) {
        let mut cells = lines.cells_of(run);
        let Some(found) = counted.iter().position(|line| *line == cells) else { continue };
        counted.swap_remove(found);
        if run.is_ring {
            cells.extend_from_within(..lines.length() - 1);
        }
        let windows = cells.windows(lines.length()).filter(|window| window.contains(&cell));
        sets.extend(windows.map(|window| sorted(window.into())));
    }
    // The rest are shapes.
    sets.extend(counted.into_iter().filter(|shape| shape.contains(&cell)).map(sorted));
    sets
}

impl Part for Scoring {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let end = if engine.settings().pieces.supply.is_some() {
            "until the board is full or the pieces run out"
        } else {
            "to a full board"
        };
        words.state(format!(
            "Each new line scores a point for whoever makes it. Play goes on {end}, and the most points wins."
        ));
        words.simply(
            Topic::Goal,
            format!(
                "Each time you make {}, you get a point. Get the most points!",
                engine.lines().in_brief().trim_end_matches(',')
            ),
        );
    }

    fn properties(&self) -> Properties {
        Properties {
            ends_at_first_line: false,
            line_wins: false,
            full_board_draws: false,
            shows_in_rows: self.shows_in_rows,
            ..Properties::CLASSIC
        }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        for seat in Seat::all(self.points.len()) {
            let points = position.counter(self.points[position.exchange(seat).index()]);
            drawing
                .picture
                .scores
                .push(Score { label: engine.side(position, seat), value: points.to_string() });
        }
    }
}

impl Goal for Scoring {
    fn kind_of_ending(&self) -> &'static str {
        "points"
    }

    fn after_move(&self, engine: &Engine, position: &mut Position, findings: &[Finding]) -> Option<Seats> {
        if findings.iter().any(|finding| finding.is_line()) {
            self.award(engine, position, findings, |position, cell| match &position.house {
                Some(house) => house.lines.iter().map(|line| line.cells.clone()).collect(),
                None => engine.lines().through(position, cell),
            });
        }
        None
    }

    /// Level points are left to the rule for a full board.
    fn with_no_move(&self, engine: &Engine, position: &Position) -> Option<Seats> {
        let points = |side: Seat| position.counter(self.points[side.index()]);
        let sides = Seat::all(self.points.len());
        let most = sides.clone().map(points).max()?;
        let is_level = sides.clone().all(|side| points(side) == most);
        let is_over_for_all = engine.is_played_out(position) || engine.turns().skips_stuck_sides;
        (is_over_for_all && !is_level).then(|| sides.filter(|&side| points(side) == most).collect())
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let cause = if position.board.room() == 0 {
            "The board is full"
        } else if engine.is_played_out(position) {
            "There is nothing left to put down"
        } else {
            "Nobody has a move left"
        };
        drawing.say(format!("{cause}, and the most points wins."));
        drawing.say_near_miss(engine, position);
    }

    fn recount(&self, engine: &Engine, position: &mut Position, in_lines: &[Finding]) {
        for &points in &self.points {
            *position.counter_mut(points) = 0;
        }
        self.award(engine, position, in_lines, |position, cell| engine.lines().through(position, cell));
    }
}
