//! `puzzles`: positions with one winning move, to solve here or to print.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use noughts_core::text::counted;
use noughts_core::{Game, Mark};
use noughts_host::{AnyRules, Exercise, worksheet};
use noughts_search::Budget;
use noughts_search::puzzles::{self, DEEPEST, Order, Puzzle};
use serde::Serialize;

use crate::drawing::draw_game;
use crate::flags::{ColumnArgs, VariantArgs, parse_time};
use crate::output::wrapped;
use crate::progress::with_progress;
use crate::{Answer, Context};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts puzzles connect-four --depth 2\n  noughts puzzles classic --count 12 --html worksheet.html"
)]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    /// The player's turn on which each is won [default: a mix of 1, 2 and 3]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=i64::from(DEEPEST)))]
    depth: Option<u32>,
    /// The longest to look for them [default: 10s]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Make the same puzzles again. Without --time, the search is a fixed size, so they repeat exactly
    #[arg(long)]
    seed: Option<u64>,
    /// Solve them against a defender, as is done on a terminal
    #[arg(long, group = "form")]
    play: bool,
    /// Print them, with the answers last, as is done without a terminal
    #[arg(long, group = "form")]
    print: bool,
    /// Write a worksheet with answers; - or no path is standard output
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = "-", group = "form")]
    #[arg(value_parser = crate::files::parse_report_path)]
    html: Option<PathBuf>,
    /// Print JSON
    #[arg(long, group = "form")]
    json: bool,
    #[command(flatten)]
    columns: ColumnArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzles: Vec<JsonPuzzle<'a>>,
}

#[derive(Serialize)]
struct JsonPuzzle<'a> {
    moves: &'a [String],
    answer: &'a str,
    plies: u32,
    depth: u32,
    line: &'a [String],
    only_win: bool,
}

impl JsonPuzzle<'_> {
    fn of(puzzle: &Puzzle) -> JsonPuzzle<'_> {
        JsonPuzzle {
            moves: &puzzle.moves,
            answer: puzzle.answer(),
            plies: puzzle.plies(),
            depth: puzzle.depth,
            line: &puzzle.line,
            only_win: puzzle.is_only_win,
        }
    }
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<Answer> {
    let variant = args.variant.load(context)?;
    let start = variant.game(Mark::X)?;
    anyhow::ensure!(
        !start.is_uncertain(),
        "{}; try `noughts analyze`",
        noughts_search::puzzles::NEED_CERTAINTY
    );
    let found = find(&start, args)?;
    let is_at_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    if args.json {
        say!("{}", serde_json::to_string(&Json { puzzles: found.iter().map(JsonPuzzle::of).collect() })?);
    } else if found.is_empty() {
        // The warning has said all.
    } else if let Some(path) = &args.html {
        let exercises =
            found.iter().map(|puzzle| exercise(&start, puzzle)).collect::<anyhow::Result<Vec<_>>>()?;
        crate::files::export(&(worksheet(&variant, &exercises) + "\n"), path)?;
    } else if args.play || (is_at_terminal && !args.print) {
        crate::solving::solve_in_turn(&variant, &start, &found, args.columns.columns)?;
    } else {
        print(variant.name(), &start, &found)?;
    }
    Ok(if found.is_empty() { Answer::No } else { Answer::Yes })
}

fn find(start: &Game<AnyRules>, args: &Args) -> anyhow::Result<Vec<Puzzle>> {
    let order = Order { count: args.count.into(), depth: args.depth };
    let time = args.time.or(args.seed.is_none().then_some(USUAL_TIME));
    let budget = Budget { time, ..Budget::timed(USUAL_TIME) };
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let found = with_progress(&budget, || puzzles::make(start, order, &budget, seed))?;
    if found.len() < order.count {
        let only = if found.is_empty() { "" } else { "only " };
        warn!(
            "warning: found {only}{}. This game may have no more, or they may need a longer --time or a smaller --depth",
            counted(found.len(), "puzzle")
        );
    }
    Ok(found)
}

fn exercise(start: &Game<AnyRules>, puzzle: &Puzzle) -> anyhow::Result<Exercise> {
    let task = puzzle.task(&puzzle.side(start)?);
    Ok(Exercise::new(&task, &puzzle.game(start)?.picture()?, puzzle.solution()))
}

fn print(name: &str, start: &Game<AnyRules>, found: &[Puzzle]) -> anyhow::Result<()> {
    say!("{name}");
    for (puzzle, number) in found.iter().zip(1..) {
        let task = puzzle.task(&puzzle.side(start)?);
        let game = puzzle.game(start)?;
        let picture = game.picture()?;
        say!("\n{}", wrapped(&format!("{number}. "), &format!("{task} {}", picture.status)));
        say!("\n{}", draw_game(&game)?);
    }
    say!("Answers");
    for (puzzle, number) in found.iter().zip(1..) {
        say!("{}", wrapped(&format!("{number}. "), &puzzle.solution()));
    }
    Ok(())
}
