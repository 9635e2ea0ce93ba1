use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use noughts_core::picture::Picture;
use noughts_core::{Game, Pick, Rules, Seat};
use noughts_host::AnyRules;
use noughts_search::{Analysis, Budget, Interval, SelfPlay, Value};
use serde_json::json;

use crate::Context;
use crate::drawing::draw;
use crate::flags::{VariantArgs, parse_time};
use crate::output::wrapped;
use crate::progress::with_progress;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts analyze classic --set board.size=4x4 --svg openings.svg")]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How long to take in all
    #[arg(long, value_parser = parse_time, default_value = "10s")]
    time: Duration,
    /// Repeat the same games
    #[arg(long)]
    seed: Option<u64>,
    /// Also write the map of the opening moves to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let variant = args.variant.load(context)?;
    let game = variant.game(Default::default())?;
    let computer = context.computer(&variant);
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let budget = Budget::timed(args.time);
    let analysis = with_progress(&budget, || computer.analyze(&game, &budget, seed))?;
    let is_drawn = args.svg.is_some() || !args.json;
    let picture = if is_drawn { game.picture()? } else { Picture::default() };
    let labels = if is_drawn { opening_labels(&game, &analysis, args.time / 4)? } else { BTreeMap::new() };
    let labels = picture.by_place(&labels);
    if let Some(path) = &args.svg {
        crate::files::export(&noughts_host::svg_of_picture(&picture, &labels), path)?;
    }
    if args.json {
        say!("{}", as_json(&analysis, game.rules().seats()));
        return Ok(());
    }

    say!("{}\n", variant.name());
    let plies = analysis.plies.map(|plies| format!(" in {plies} moves")).unwrap_or_default();
    match analysis.value {
        Value::Win => say!("Solved: with best play, the first player wins{plies}."),
        Value::Loss => say!("Solved: with best play, the second player wins{plies}."),
        Value::Draw => say!("Solved: with best play, it is a draw."),
        Value::Unknown => say!("Not solved, so what follows is an estimate."),
    }
    if analysis.self_play.games > 0 {
        print_self_play(&game, &analysis.self_play);
    } else {
        say!(
            "The time ran out before the computer had finished a game against itself. Give it a longer --time."
        );
    }
    let key = "Opening moves. W, D and L are a proved win, draw and loss for whoever starts; a number is their estimated share, \
               in per cent. Where a square has several moves, it shows the best.";
    say!("\n{}\n\n{}", wrapped("", key), draw(&picture, &labels));
    Ok(())
}

fn print_self_play(game: &Game<AnyRules>, play: &SelfPlay) {
    say!("\nIn {} quick games of the computer against itself (with 95 % intervals):", play.games);
    let row = |label: String, count: u64| {
        let Interval { middle, low, high } = play.share(count);
        say!("  {label:24}{:5.1} %   ({:.0} to {:.0})", 100.0 * middle, 100.0 * low, 100.0 * high);
    };
    for seat in Seat::all(game.rules().seats()) {
        row(format!("seat {seat} ({}) wins", game.side(seat)), play.tally.wins[seat.index()]);
    }
    row("draws".into(), play.tally.draws);
    row("unfinished".into(), play.tally.unfinished);
    let Interval { middle, low, high } = play.length();
    say!("  {:24}{middle:5.1}     ({low:.1} to {high:.1})", "moves a game");
    let wins = play.tally.wins[..game.rules().seats()].iter().map(|&wins| play.share(wins));
    let lowest_high = wins.clone().map(|share| share.high).fold(1.0, f64::min);
    match wins.zip(1..).find(|(share, _)| share.low > lowest_high + 0.1) {
        _ if play.share(play.tally.draws).low > 0.7 => {
            say!("Careful players will nearly always draw. A shorter line or a bigger board gives more wins.")
        }
        Some((_, 1)) => say!(
            "Seat 1 wins these games far more often. Banning the best openings, or the swap rule, may even it out."
        ),
        Some((_, seat)) => say!(
            "Seat {seat} wins these games far more often. Taking turns to start evens that out over a series."
        ),
        None => say!("These games show no clear advantage for any seat. A longer --time plays more of them."),
    }
}

/// For each cell that an opening move ends on, how the best such move does. A plugin can be slow
/// to say where its moves go, so the best come first, and the rest only within `time`.
fn opening_labels(
    game: &Game<AnyRules>,
    analysis: &Analysis,
    time: Duration,
) -> anyhow::Result<BTreeMap<String, String>> {
    const SHORTEST_TIME: Duration = Duration::from_millis(25);
    let started = Instant::now();
    let mut openings: Vec<_> = analysis.openings.iter().collect();
    openings.sort_by(|one, other| one.share.total_cmp(&other.share));
    let mut labels = BTreeMap::new();
    for opening in openings.into_iter().rev().take_while(|_| started.elapsed() < time.max(SHORTEST_TIME)) {
        let label = match opening.value {
            Value::Win => "W".into(),
            Value::Draw => "D".into(),
            Value::Loss => "L".into(),
            Value::Unknown => format!("{:.0}", (100.0 * opening.share).min(99.0)),
        };
        let offer = game.rules().offer(game.position(), game.parse(&opening.name)?)?;
        for pick in offer.gestures.into_iter().next().unwrap_or_default() {
            if let Pick::Cell(cell) = pick {
                labels.entry(cell).or_insert_with(|| label.clone());
            }
        }
    }
    Ok(labels)
}

fn as_json(
    Analysis { value, plies, self_play: play, openings }: &Analysis,
    seats: usize,
) -> serde_json::Value {
    let interval = |Interval { middle, low, high }| json!({ "mean": middle, "low": low, "high": high });
    let openings = openings.iter().map(
        |opening| json!({ "move": opening.name, "value": opening.value.to_string(), "share": opening.share }),
    );
    json!({
        "value": value.to_string(),
        "plies": plies,
        "games": play.games,
        "wins": play.tally.wins[..seats].iter().map(|&wins| interval(play.share(wins))).collect::<Vec<_>>(),
        "draws": interval(play.share(play.tally.draws)),
        "unfinished": interval(play.share(play.tally.unfinished)),
        "length": interval(play.length()),
        "openings": openings.collect::<Vec<_>>(),
    })
}
