//! Solving puzzles in the terminal, line by line, against a defender.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use noughts_core::{Game, MoveError};
use noughts_host::{AnyRules, Columns, Variant};
use noughts_search::Budget;
use noughts_search::puzzles::{Progress, Puzzle, judge_attempt};

use crate::drawing::draw_game;
use crate::output::{self, rules_text, wrapped};

const HELP: &str = "Type a move, or: moves, rules, answer, skip, quit.";
/// A move is judged in far less, but for a deep puzzle on a slow machine.
const JUDGING_TIME: Duration = Duration::from_secs(30);

/// How someone leaves a puzzle.
enum Ending {
    Solved { is_first_try: bool },
    GivenUp,
    Quit,
}

pub(crate) fn solve_in_turn(
    variant: &Variant,
    start: &Game<AnyRules>,
    puzzles: &[Puzzle],
    columns: Columns,
) -> anyhow::Result<()> {
    let terminal = Terminal { variant, columns, input: crate::plain::read_lines() };
    say!("{}\n{HELP}", variant.name());
    let mut solved = 0;
    let mut first_tries = 0;
    for (puzzle, number) in puzzles.iter().zip(1..) {
        say!("\nPuzzle {number} of {}. {}", puzzles.len(), puzzle.task(&puzzle.side(start)?));
        match terminal.solve(puzzle, puzzle.game(start)?)? {
            Ending::Solved { is_first_try } => {
                solved += 1;
                first_tries += usize::from(is_first_try);
            }
            Ending::GivenUp => {}
            Ending::Quit => break,
        }
    }
    say!("\nYou solved {solved} of {}, {first_tries} at the first try.", puzzles.len());
    Ok(())
}

struct Terminal<'a> {
    variant: &'a Variant,
    columns: Columns,
    input: Receiver<String>,
}

impl Terminal<'_> {
    fn solve(&self, puzzle: &Puzzle, mut game: Game<AnyRules>) -> anyhow::Result<Ending> {
        let last_move = puzzle.moves.len() + puzzle.line.len();
        let mut is_first_try = true;
        show(&game)?;
        while let Some(seat) = game.status().turn() {
            output::write(format_args!("{} to move: ", game.side(seat)));
            let Ok(line) = self.input.recv() else { return Ok(Ending::Quit) };
            let mut tried = game.clone();
            let played = self
                .columns
                .to_ours(&line)
                .map_err(MoveError::Illegal)
                .and_then(|name| tried.play_named(&name));
            match (played, line.to_lowercase().as_str()) {
                // A plugin may name a move like a command; then the move is meant.
                (Ok(()), _) => {}
                (Err(MoveError::Fault(fault)), _) => return Err(fault.into()),
                (_, "quit" | "exit") => return Ok(Ending::Quit),
                (_, "skip") => return Ok(Ending::GivenUp),
                (_, "answer") => {
                    say!("{}", wrapped("", &format!("From the start, the answer is {}", puzzle.solution())));
                    return Ok(Ending::GivenUp);
                }
                (Err(MoveError::Illegal(reason)), word) => {
                    say!("{}", self.reply(word, &game)?.unwrap_or(reason));
                    continue;
                }
            }
            let plies_left = last_move.saturating_sub(tried.history().len()) as u32;
            let attempt = judge_attempt(&tried, plies_left, &Budget::timed(JUDGING_TIME))?;
            say!("{}", wrapped("", &attempt.text));
            match attempt.progress {
                Progress::Solved | Progress::Right => {
                    attempt.replies.iter().try_for_each(|reply| tried.play_named(reply))?;
                    game = tried;
                    show(&game)?;
                }
                Progress::Wrong => {
                    is_first_try = false;
                    say!("That is taken back. Try another move.");
                }
                Progress::Unsure => {}
            }
        }
        Ok(Ending::Solved { is_first_try })
    }

    /// The answer to a command that changes nothing, if `word` is one.
    fn reply(&self, word: &str, game: &Game<AnyRules>) -> anyhow::Result<Option<String>> {
        Ok(match word {
            "" | "help" | "hint" | "?" => Some(HELP.into()),
            "rules" => Some(rules_text(&self.variant.explain())),
            "moves" => Some(output::list_of_moves(&game.listing()?)),
            _ => None,
        })
    }
}

fn show(game: &Game<AnyRules>) -> anyhow::Result<()> {
    say!("\n{}", draw_game(game)?);
    let status = game.picture()?.status;
    if !status.is_empty() {
        say!("{}", wrapped("", &status));
    }
    Ok(())
}
