//! The rules in plain English, written from the same [`Spec`](super::Spec) that the engine plays.

use super::Grid;
use super::geometry::{Cell, is_diagonal};
use super::spec::{AtLimit, FullBoard, LineResult, Marks, Overline};
use crate::text::{capital, counted, list, number};

/// A sentence or two about one part of the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// The words.
    pub text: String,
    /// It goes without saying, unless it differs from the rules that these extend.
    pub implied: bool,
}

impl Sentence {
    /// A sentence that is always said.
    pub fn stated(text: impl Into<String>) -> Sentence {
        Sentence { text: text.into(), implied: false }
    }

    /// `stated` if there is anything to state, and otherwise what is `implied`.
    pub fn either(stated: Option<String>, implied: &str) -> Sentence {
        stated.map_or_else(|| Sentence { text: implied.into(), implied: true }, Sentence::stated)
    }
}

impl Grid {
    /// The full rules, without those that house rules add.
    pub fn sentences(&self) -> Vec<Sentence> {
        let parts = [
            self.board_sentences(),
            self.turn_sentences(),
            self.line_sentences(),
            self.result_sentences(),
            self.opening_sentences(),
        ];
        parts.into_iter().flatten().chain(self.naming_sentence()).collect()
    }

    /// How to read the names of squares, if the rules use any.
    fn naming_sentence(&self) -> Option<Sentence> {
        let layout = &self.layout;
        let has_squares =
            !layout.blocked.is_empty() || !layout.banned.is_empty() || !layout.opening.is_empty();
        if !has_squares && layout.shapes.is_empty() {
            return None;
        }
        if self.geometry().is_unbounded() {
            return Some(Sentence::stated("Squares are named by their steps right and up from 0,0."));
        }
        let prefix = list(self.geometry().prefix(Cell::from_index(0)).map(|part| part.0), "and");
        let prefix = if prefix.is_empty() { prefix } else { format!(" Numbers in front give the {prefix}.") };
        Some(Sentence::stated(format!(
            "Squares are named by column and row, from a1 at the bottom left.{prefix}"
        )))
    }

    fn cell_list<'a>(&self, cells: impl IntoIterator<Item = &'a Cell>, conjunction: &str) -> Option<String> {
        Some(list(cells.into_iter().map(|&cell| self.geometry().name(cell)), conjunction))
            .filter(|text| !text.is_empty())
    }

    fn board_sentences(&self) -> Vec<Sentence> {
        let board = &self.spec.board;
        let shape = match board.size[..] {
            [] => "a plane of squares with no edges".into(),
            [cells] => format!("a row of {cells} squares"),
            [columns, rows] if columns == rows => format!("a grid of {} squares", board.size_text()),
            [columns, rows] => {
                format!("a grid of {} and {}", counted(columns, "column"), counted(rows, "row"))
            }
            [columns, rows, layers] => {
                format!("a stack of {}, each {columns}×{rows}", counted(layers, "layer"))
            }
            [columns, rows, layers, blocks, ..] => {
                format!("{} of {}, each {columns}×{rows}", counted(blocks, "block"), counted(layers, "layer"))
            }
        };
        let floor = [
            "free square furthest to the left",
            "lowest free square of its column",
            "lowest layer in which its square is free",
            "first block in which its square is free",
        ];
        let floor = floor[board.size.len().saturating_sub(1)];
        vec![
            Sentence::stated(match board.count {
                1 => format!("The board is {shape}."),
                count => format!("There are {} side by side, each {shape}.", counted(count, "board")),
            }),
            Sentence::either(
                board.wrap.then(|| {
                    "The edges join up: a line can run off one side and carry on from the opposite side."
                        .into()
                }),
                "Lines stop at the edges.",
            ),
            Sentence::either(
                board.gravity.then(|| format!("Marks fall: each lands in the {floor}.")),
                "Marks do not fall.",
            ),
            Sentence::either(
                self.cell_list(&self.layout.blocked, "or")
                    .map(|cells| format!("Nobody may play on {cells}. A blocked square breaks a line.")),
                "No square is blocked.",
            ),
        ]
    }

    fn turn_sentences(&self) -> Vec<Sentence> {
        let spec = &self.spec;
        let placements = match &spec.turn.placements[..] {
            [1] => "On your turn, put one mark on an empty square.".into(),
            [each] => format!(
                "On your turn, put down {}, one at a time, on empty squares.",
                counted((*each).into(), "mark")
            ),
            [early @ .., later] => format!(
                "The first {} {}. In every turn after that, put down {}, one at a time, on empty squares.",
                if early.len() == 1 {
                    "turn has".into()
                } else {
                    format!("{} turns have", number(early.len()))
                },
                list(early.iter().map(|&marks| counted(marks.into(), "mark")), "and then"),
                counted((*later).into(), "mark"),
            ),
            [] => String::new(),
        };
        let limit = spec.pieces.limit.map(|limit| {
            let then = match spec.pieces.then {
                AtLimit::Vanish => {
                    "When you put down one more, your oldest mark vanishes before lines are judged"
                }
                AtLimit::Slide => {
                    "Once all are down, slide one a step along a line to an empty square. If you cannot, you lose"
                }
                AtLimit::Fly => "Once all are down, move one to any empty square",
            };
            format!("You may have only {} on the board. {then}.", counted(limit, "mark"))
        });
        let players = capital(&counted(spec.players.count, "player"));
        vec![
            Sentence::stated(match spec.players.marks {
                Marks::Own => format!("{players} take turns, as {}.", list(spec.marks_in_play(), "and")),
                Marks::Shared => format!("{players} take turns, and everyone plays X."),
                Marks::Choice => format!("{players} take turns, and choose X or O on every move."),
            }),
            Sentence::stated(placements),
            Sentence::either(limit, "Marks stay on the board, and there is no limit to them."),
        ]
    }

    fn has_diagonals(&self) -> bool {
        self.geometry().directions().iter().any(|&direction| is_diagonal(direction))
    }

    fn line_sentences(&self) -> Vec<Sentence> {
        let (spec, line) = (&self.spec, &self.spec.line);
        let length = number(line.length);
        let marks = if spec.players.marks == Marks::Own { "of your marks" } else { "equal marks" };
        let ways = match (spec.board.size.len(), self.has_diagonals()) {
            (1, _) => "Lines run along the row.",
            (0 | 2, true) => "Lines run across, down or diagonally.",
            (0 | 2, false) => "Lines run only across or down: diagonals do not count.",
            (_, true) => "Lines run across, down, through the layers, or along any diagonal.",
            (_, false) => {
                "Lines run only across, down or straight through the layers: diagonals do not count."
            }
        };
        let overline = match line.overline {
            Overline::Counts if line.result == LineResult::Score => {
                format!("In a longer run, every {length} in a row is a line.")
            }
            Overline::Counts => "A longer run counts too.".into(),
            Overline::Ignored => {
                format!("A line must be exactly {length} long: a longer run is allowed, but does not count.")
            }
        };
        let shapes = self.shapes_in_words();
        vec![
            Sentence::stated(format!("A line is {length} {marks} in a row, with no gaps.")),
            Sentence::stated(ways),
            Sentence { text: overline, implied: self.geometry().longest_run() <= line.length },
            Sentence::either(
                (!shapes.is_empty())
                    .then(|| format!("These sets of squares also count as a line: {shapes}.")),
                "Only straight lines count.",
            ),
        ]
    }

    fn shapes_in_words(&self) -> String {
        /// A ruleset has no room to name more, but on 64 boards each name counts 64 times.
        const MOST_NAMED: usize = 60_000;
        let mut named = 0;
        let mut texts = Vec::new();
        for shape in self.layout.shapes.all() {
            let cells = shape.to_vec();
            named += cells.len();
            if named > MOST_NAMED {
                texts.push("and so on, as the ruleset lists them".into());
                break;
            }
            texts.extend(self.cell_list(&cells, "and"));
        }
        texts.join("; ")
    }

    fn result_sentences(&self) -> Vec<Sentence> {
        let (spec, line) = (&self.spec, &self.spec.line);
        let loses = if spec.players.count > 2 { "loses, and everyone else wins" } else { "loses" };
        let (closing, deciding) = match spec.board.count {
            1 => ("", "a line"),
            _ => ("A line closes its board. ", "a line on the last board with room left"),
        };
        let outcome = match line.result {
            LineResult::Win => format!("Whoever makes {deciding} wins."),
            LineResult::Lose => format!("Whoever makes {deciding} {loses}."),
            LineResult::FirstWins => format!("If anyone makes {deciding}, the first player wins."),
            LineResult::Score => "Each new line scores a point for whoever makes it. Play goes on to a \
                                  full board, and the most points wins."
                .into(),
        };
        let losing = line.losing_length.map(|losing| {
            let lengths = match line.length - losing {
                ..=2 => list((losing..line.length).map(number), "or"),
                _ => format!("{} to {}", number(losing), number(line.length - 1)),
            };
            format!("Unless the same move makes a line, whoever makes {lengths} in a row {loses}.")
        });
        let full_board = match spec.end.full_board {
            FullBoard::Draw => "it is a draw: a cat's game",
            FullBoard::FirstWins => "the first player wins",
            FullBoard::SecondWins => "the second player wins",
        };
        let undecided = match line.result {
            LineResult::Score => "the board is full and the points are level",
            _ if spec.board.count > 1 => "the last square is filled without making a line",
            _ => "the board fills up first",
        };
        let sentences = [
            Sentence::stated(format!("{closing}{outcome}")),
            Sentence::either(losing, "A shorter run does no harm."),
        ];
        let full_board =
            self.can_end_full().then(|| Sentence::stated(format!("If {undecided}, {full_board}.")));
        sentences.into_iter().chain(full_board).collect()
    }

    /// False where the board is sure never to fill without a deciding line.
    fn can_end_full(&self) -> bool {
        let (spec, layout) = (&self.spec, &self.layout);
        let squares = self.geometry().cell_count() - layout.blocked.len().min(self.geometry().cell_count());
        let has_enough_marks = spec.pieces.limit.is_none_or(|limit| limit * spec.players.count >= squares);
        let must_make_a_line = spec.players.marks == Marks::Shared
            && spec.line.overline == Overline::Counts
            && spec.line.result != LineResult::Score
            && spec.line.length <= self.geometry().longest_run()
            && layout.blocked.is_empty()
            && layout.opening.is_empty()
            && !self.has_house_rules();
        !self.geometry().is_unbounded() && has_enough_marks && !must_make_a_line
    }

    fn opening_sentences(&self) -> Vec<Sentence> {
        let starting = self.spec.marks_in_play().iter().filter_map(|&mark| {
            let cells = self.layout.opening.iter().filter(|(_, other)| *other == mark).map(|(cell, _)| cell);
            Some(format!("{mark} on {}", self.cell_list(cells, "and")?))
        });
        let starting = starting.collect::<Vec<_>>().join(", and ");
        let swap = "Instead of a first move, the second player may swap: they take over the first player's \
                    marks and role, and the first player moves next.";
        vec![
            Sentence::either(
                (!starting.is_empty()).then(|| format!("The game starts with {starting}.")),
                "The board starts empty.",
            ),
            Sentence::either(
                self.cell_list(&self.layout.banned, "or")
                    .map(|cells| format!("The first move may not be {cells}.")),
                "The first move may go anywhere.",
            ),
            Sentence::either(self.spec.opening.swap.then(|| swap.into()), "There is no swapping of sides."),
        ]
    }

    /// A few short sentences to read aloud to a small child.
    pub fn easy_sentences(&self) -> Vec<String> {
        let (spec, line) = (&self.spec, &self.spec.line);
        let row = format!("{} in a row", number(line.length));
        let place = if spec.board.count > 1 { " on the last board" } else { "" };
        let when = |condition: bool, text: &str| condition.then(|| text.to_owned());
        let each_turn = spec.turn.placements.last().copied().unwrap_or(1);
        let sentences = [
            Some("We take turns.".into()),
            when(!self.layout.opening.is_empty(), "Some marks are on the board already."),
            Some(match spec.players.marks {
                Marks::Own => "Put your mark in an empty square.".into(),
                Marks::Shared => "Put an X in an empty square. We all play X.".into(),
                Marks::Choice => "Put an X or an O in an empty square. You choose!".into(),
            }),
            (each_turn > 1).then(|| format!("You get {} each turn.", counted(each_turn.into(), "mark"))),
            when(spec.board.gravity, "Your mark falls to the bottom."),
            when(!self.layout.blocked.is_empty(), "Stay off the blocked squares."),
            self.cell_list(&self.layout.banned, "or").map(|cells| format!("No starting on {cells}.")),
            spec.pieces.limit.map(|limit| {
                let then = match spec.pieces.then {
                    AtLimit::Vanish => "your oldest one goes away",
                    AtLimit::Slide => "you slide one to the next square",
                    AtLimit::Fly => "you move one",
                };
                format!("You have only {}. Then {then}.", counted(limit, "mark"))
            }),
            Some(match line.result {
                LineResult::Win => format!("Get {row}{place} to win!"),
                LineResult::Lose => format!("Do not make {row}{place}, or you lose!"),
                LineResult::FirstWins => format!("If anyone makes {row}{place}, the first player wins!"),
                LineResult::Score => format!("Every {row} is a point. Get the most points!"),
            }),
            when(spec.board.count > 1, "When a board has a row on it, that board is finished."),
            line.losing_length.map(|losing| format!("But just {} in a row loses.", number(losing))),
            when(line.overline == Overline::Ignored, "Too many in a row does not count."),
            when(spec.board.size.len() != 1 && line.diagonals, "A row can go across, down or slanting."),
            when(
                spec.board.size.len() != 1 && !line.diagonals,
                "A row goes across or down. Slanting does not count.",
            ),
            when(spec.board.size.len() > 2, "A row can go through the layers, too."),
            when(spec.board.wrap, "A row can go off one side and come back on the other."),
            when(!self.layout.shapes.is_empty(), "Some special shapes count, too."),
            when(spec.opening.swap, "If the second player likes the first move, they may swap sides."),
            match spec.end.full_board {
                _ if !self.can_end_full() || line.result == LineResult::Score => None,
                FullBoard::Draw => None,
                FullBoard::FirstWins => Some("If the board fills up, the first player wins.".into()),
                FullBoard::SecondWins => Some("If the board fills up, the second player wins.".into()),
            },
        ];
        sentences.into_iter().flatten().collect()
    }

    /// One line in each direction in which there is one, then the extra shapes, for pictures.
    pub fn example_lines(&self) -> Vec<Vec<String>> {
        self.example_runs().chain(self.example_shapes()).collect()
    }

    /// One line in each direction in which there is one.
    #[doc(hidden)]
    pub fn example_runs(&self) -> impl Iterator<Item = Vec<String>> {
        let geometry = self.geometry();
        let length = self.spec.line.length as i64;
        let example = move |&direction| {
            let mut starts = geometry.cells().chain(Cell::at(0, 0).filter(|_| geometry.is_unbounded()));
            starts.find_map(|start| {
                // The far end rules out most starts.
                geometry.offset(start, direction, length - 1)?;
                let step = |steps| {
                    let cell = geometry.offset(start, direction, steps)?;
                    let has_come_round = steps > 0 && cell == start;
                    (!has_come_round && !self.layout.blocked.contains(&cell)).then_some(cell)
                };
                (0..length).map(step).collect::<Option<Vec<Cell>>>()
            })
        };
        geometry.directions().iter().filter_map(example).map(|line| self.names(&line))
    }

    /// The extra shapes.
    #[doc(hidden)]
    pub fn example_shapes(&self) -> impl Iterator<Item = Vec<String>> {
        self.layout.shapes.all().map(|shape| self.names(&shape.to_vec()))
    }
}
