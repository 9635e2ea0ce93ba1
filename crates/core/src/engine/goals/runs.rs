//! A result for each length of run: `line.runs`. Illegal runs are among the steps.

use super::loses_in_words;
use crate::Seats;
use crate::engine::features::{NOT_ONE_BOARD, PIECE_SETS, RUNS};
use crate::engine::settings::{RunResult, RunSettings, When};
use crate::engine::{
    Builder, Clash, Drawing, Engine, Finding, Goal, MAX_LINE, Mechanism, Part, Position, Problem, Properties,
    Symmetry, Topic, Words,
};
use crate::text::number;

const KEY: &str = "line.runs";
const MOST_RUNS: usize = 16;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[
    Clash(&[RUNS], NOT_ONE_BOARD, "runs are judged on one board with edges"),
    Clash(&[RUNS], PIECE_SETS, "a run is of equal marks"),
]);

fn add(builder: &mut Builder) {
    let runs = &builder.settings.line.runs;
    if runs.len() > MOST_RUNS {
        builder.report(Problem::new(
            &[KEY],
            format!("`{KEY}` can have at most {MOST_RUNS} entries"),
            "use `or_more` for the longest",
        ));
    }
    if runs.iter().any(|run| !(1..=MAX_LINE).contains(&run.length)) {
        builder.report(Problem::new(
            &[KEY],
            format!("a run has 1 to {MAX_LINE} marks"),
            "use a length in that range",
        ));
    }
    if runs.iter().any(|run| run.unless_winning && run.result != RunResult::Illegal) {
        builder.report(Problem::new(
            &[KEY],
            "`unless_winning` is for a run that is illegal",
            "take it out: a line always comes before a run",
        ));
    }
    let deciding = Vec::from_iter(runs.iter().copied().filter(|run| run.result != RunResult::Illegal));
    if !deciding.is_empty() {
        builder.add_goal(DecidingRuns { runs: deciding });
    }
}

impl RunSettings {
    /// Whether it is about a run of this length, made by a move that was or was not a placement.
    #[inline]
    pub(crate) fn covers(&self, length: usize, by_placing: bool) -> bool {
        let is_this_move = self.when == When::Always || (self.when == When::Placing) == by_placing;
        is_this_move && self.covers_length(length)
    }

    #[inline]
    fn covers_length(&self, length: usize) -> bool {
        length == self.length || (self.or_more && length > self.length)
    }

    pub(crate) fn in_words(&self) -> String {
        let length = number(self.length);
        if self.or_more { format!("{length} or more in a row") } else { format!("exactly {length} in a row") }
    }
}

struct DecidingRuns {
    runs: Vec<RunSettings>,
}

impl Part for DecidingRuns {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        for run in &self.runs {
            let how = match run.when {
                When::Always => "",
                When::Placing => " by putting down a mark",
                When::Moving => " by moving",
            };
            let (result, simply) = if run.result == RunResult::Win {
                ("wins", "wins, too")
            } else {
                (loses_in_words(engine), "loses")
            };
            words.state(format!(
                "Unless the same move makes a line, whoever makes {}{how} {result}.",
                run.in_words()
            ));
            words.simply(Topic::Goal, format!("Making {}{how} {simply}.", run.in_words()));
        }
    }

    fn properties(&self) -> Properties {
        Properties::MARKS_STAY
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Goal for DecidingRuns {
    fn kind_of_ending(&self) -> &'static str {
        "a run"
    }

    fn after_move(&self, engine: &Engine, position: &mut Position, findings: &[Finding]) -> Option<Seats> {
        if !Finding::all_makers(findings).is_empty() {
            return None;
        }
        self.runs.iter().find_map(|run| {
            let maker = engine
                .maker_of_run(position, findings, |length, finding| run.covers(length, finding.by_placing))?;
            Some(if run.result == RunResult::Win {
                Seats::only(maker)
            } else {
                Seats::all_but(maker, engine.pieces.sides)
            })
        })
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let lines = engine.lines();
        let cells = drawing.last.into_iter().chain(position.board.marks().map(|(cell, _)| cell));
        for cell in cells.filter(|&cell| position.get(cell).is_piece()) {
            let side = engine.side_behind(position, cell);
            let wins = position.end.is_some_and(|end| end.winners.contains(side));
            let explains = |length| {
                self.runs
                    .iter()
                    .any(|run| run.covers_length(length) && (run.result == RunResult::Win) == wins)
            };
            let Some(run) = lines.runs(position, cell).find(|run| explains(run.length)) else { continue };
            let result = if wins { "wins" } else { "loses" };
            return engine.draw_deciding_run(position, drawing, lines.cells_of(run), result);
        }
    }
}
