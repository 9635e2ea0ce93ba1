use noughts_club::{RatingPoint, RatingRow};
use noughts_core::text::{clean, list};

use crate::output::print_table;
use crate::{Context, group};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A family of games. Without it, the one that the group has played most
    family: Option<String>,
    /// Show this member's rating after each game
    #[arg(long)]
    person: Option<String>,
    /// Hide ratings from members, or show them again
    #[arg(long, value_parser = ["hidden", "shown"])]
    set: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let group = group::existing(context)?;
    let person = args.person.as_deref().map(|label| group::member(&group, label)).transpose()?;
    let ratings = group.ratings(&context.library)?;
    let report = ratings.report(args.family.as_deref(), person.as_ref().map(|person| person.id))?;
    if let Some(state) = &args.set {
        group.show_ratings(state == "shown")?;
    }
    if args.json {
        say!("{}", serde_json::to_string(&report)?);
        return Ok(());
    }
    match &report.family {
        None => say!("Nobody has a rating yet. A game between members gives them one."),
        Some(family) => {
            say!("{family}");
            if person.is_some() {
                print_history(&report.history)
            } else {
                print_rows(&report.rows)
            }
            let others: Vec<_> = report.families.iter().filter(|other| *other != family).collect();
            if !others.is_empty() {
                say!("{}", clean(&format!("\nThere are also ratings at {}.", list(others, "and"))));
            }
        }
    }
    if !group.shows_ratings()? {
        say!("Ratings are hidden from members.");
    }
    Ok(())
}

fn print_rows(rows: &[RatingRow]) {
    let cells = |row: &RatingRow| {
        let doubt = if row.provisional { "?" } else { "" };
        [row.name.clone(), format!("{}{doubt}", row.rating), row.deviation.to_string(), row.games.to_string()]
    };
    print_table(["Name", "Rating", "Deviation", "Games"], rows.iter().map(cells));
}

fn print_history(history: &[RatingPoint]) {
    let cells = |point: &RatingPoint| {
        [point.game.to_string(), point.ended.clone(), point.rating.to_string(), point.deviation.to_string()]
    };
    print_table(["Game", "Ended", "Rating", "Deviation"], history.iter().map(cells));
}
