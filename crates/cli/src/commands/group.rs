use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use noughts_club::{Club, CsvStyle, GameFilter, Group, Outcome};
use noughts_core::text::{clean, excerpt};
use serde_json::{Value, json};

use super::ratings;
use crate::group::{self, member, url};
use crate::output::print_table;
use crate::{Answer, Context};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts group standings --group class-3 --csv > standings.csv")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List this machine's groups
    #[command(after_help = "Example:\n  noughts group list")]
    List(Form),
    /// Start a group, and print its links. A running server serves it at once
    #[command(after_help = "Example:\n  noughts group new class-3")]
    New { name: String },
    /// Issue a new host link. The old one stops working
    #[command(after_help = "Example:\n  noughts group host-link")]
    HostLink,
    /// Print the join link and code
    #[command(after_help = "Example:\n  noughts group join-link --replace")]
    JoinLink {
        /// Issue new ones. The old ones stop working, and members stay
        #[arg(long)]
        replace: bool,
    },
    /// Open or close joining
    #[command(after_help = "Example:\n  noughts group joining closed")]
    Joining {
        #[arg(value_parser = ["open", "closed"])]
        state: String,
    },
    /// List the members
    #[command(after_help = "Example:\n  noughts group people")]
    People(Form),
    /// Issue a pass that lets a member in on another device
    #[command(after_help = "Example:\n  noughts group pass Ada")]
    Pass { person: String },
    /// Rename a member, in past games too
    #[command(after_help = "Example:\n  noughts group rename 'Ada (2)' 'Ada B'")]
    Rename { person: String, name: String },
    /// Show who has won how often
    #[command(after_help = "Example:\n  noughts group standings friday")]
    Standings(Results),
    /// Show ratings, or hide them from members
    #[command(after_help = "Example:\n  noughts group ratings 'five in a row' --person Ada")]
    Ratings(ratings::Args),
    /// List the finished games
    #[command(after_help = "Example:\n  noughts group games --csv > games.csv")]
    Games {
        #[command(flatten)]
        results: Results,
        /// Only this member's games
        #[arg(long)]
        person: Option<String>,
    },
    /// Print a finished game as a file for `noughts replay`
    #[command(after_help = "Example:\n  noughts group record 12 > game.toml")]
    Record { game: i64 },
    /// Strike a game from the standings
    #[command(after_help = "Example:\n  noughts group void 12")]
    Void {
        game: i64,
        /// Count it again
        #[arg(long)]
        undo: bool,
    },
    /// Copy every group to a new file, even while the server runs
    #[command(after_help = "Example:\n  noughts group backup groups-backup.sqlite")]
    Backup { file: PathBuf },
    /// Erase a member, or the whole group, for good
    #[command(after_help = "Example:\n  noughts group erase --person Ada --yes")]
    Erase {
        /// Erase only this member. Their opponents' results stand
        #[arg(long)]
        person: Option<String>,
        /// Go ahead
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Args)]
struct Form {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct Results {
    /// Only the games under this preset or variant
    rules: Option<String>,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print CSV for a spreadsheet: marked as UTF-8, and for games with each player's kind and whether it counted
    #[arg(long, conflicts_with = "json")]
    excel: bool,
    #[command(flatten)]
    form: Form,
}

impl Results {
    fn csv_style(&self) -> Option<CsvStyle> {
        if self.excel { Some(CsvStyle::Excel) } else { self.csv.then_some(CsvStyle::Plain) }
    }
}

pub(crate) fn run(args: Args, context: &Context) -> anyhow::Result<Answer> {
    let group = || group::existing(context);
    match args.command {
        Command::List(form) => list(&form, context)?,
        Command::New { name } => {
            let club = Club::create(context.library.home())?;
            ensure!(club.group(&name).is_err(), "there is already a group called `{}`", excerpt(&name));
            let group = club.found_group(&name)?;
            print_join_link(&group, context)?;
            issue_host_link(&group, context)?;
        }
        Command::HostLink => issue_host_link(&group()?, context)?,
        Command::JoinLink { replace } => {
            if replace {
                group()?.replace_join_code()?;
            }
            print_join_link(&group()?, context)?;
        }
        Command::Joining { state } => group()?.set_joining(state == "open")?,
        Command::People(Form { json: true }) => {
            say!("{}", json!(group()?.people()?.iter().collect::<Vec<_>>()))
        }
        Command::People(_) => group()?.people()?.iter().for_each(|person| say!("{}", person.label)),
        Command::Pass { person } => {
            let code = group()?.issue_pass(member(&group()?, &person)?.id)?;
            say!(
                "Pass link: {}\nPass code: {code}\nIt works once, for a day.",
                url(context)?.pass_link(&code)
            );
        }
        Command::Rename { person, name } => group()?.rename(member(&group()?, &person)?.id, &name)?,
        Command::Standings(results) => standings(&group()?, &results)?,
        Command::Ratings(args) => ratings::run(&args, context)?,
        Command::Games { results, person } => games(&group()?, &results, person.as_deref())?,
        Command::Record { game } => say!("{}", group()?.game(game)?.1.to_text().trim_end()),
        Command::Void { game, undo } => group()?.set_void(game, !undo)?,
        Command::Backup { file } => {
            group::club(context)?.back_up(&file)?;
            let original = Club::path(context.library.home());
            say!("{}", clean(&format!("Copied {} to {}.", original.display(), file.display())));
        }
        Command::Erase { person, yes } => erase(context, person.as_deref(), yes)?,
    }
    Ok(Answer::Yes)
}

fn print_join_link(group: &Group, context: &Context) -> anyhow::Result<()> {
    let info = group.info()?;
    say!("Join link: {}\nJoin code: {}", url(context)?.join_link(&info.join_key), info.join_code);
    Ok(())
}

fn issue_host_link(group: &Group, context: &Context) -> anyhow::Result<()> {
    say!("Host link: {}", url(context)?.host_link(&group.replace_host_secret()?));
    Ok(())
}

fn list(form: &Form, context: &Context) -> anyhow::Result<()> {
    let club = Club::open(context.library.home())?;
    let unwiped = "warning: what was erased is not yet wiped from the database's files";
    match club.as_ref().map(Club::wipe_erased) {
        Some(Ok(false)) => warn!("{unwiped}, because another program is reading them"),
        Some(Err(error)) => warn!("{unwiped}: {error}"),
        Some(Ok(true)) | None => {}
    }
    let mut rows = Vec::new();
    for group in club.map(|club| club.groups()).transpose()?.unwrap_or_default() {
        rows.push((group.info()?.name, group.people()?.iter().count(), group.presets()?.len()));
    }
    if form.json {
        let entry = |(name, people, presets)| json!({ "name": name, "people": people, "presets": presets });
        say!("{}", rows.into_iter().map(entry).collect::<Value>());
    } else {
        let row =
            |(name, people, presets): (String, usize, usize)| [name, people.to_string(), presets.to_string()];
        print_table(["Group", "People", "Presets"], rows.into_iter().map(row));
    }
    Ok(())
}

fn standings(group: &Group, results: &Results) -> anyhow::Result<()> {
    let standings = group.standings(results.rules.as_deref())?;
    if let Some(rules) = results.rules.as_ref().filter(|_| standings.rows.is_empty()) {
        warn!("warning: no game of `{rules}` counts yet; `noughts group games` shows what was played");
    }
    if let Some(style) = results.csv_style() {
        say!("{}", standings.to_csv(style)?.trim_end());
    } else if results.form.json {
        say!("{}", serde_json::to_string(&standings)?);
    } else {
        let rows = standings.rows.into_iter().map(|row| {
            let [played, won, drawn, lost] =
                [row.played, row.score.won, row.score.drawn, row.score.lost].map(|games| games.to_string());
            [row.name, row.points.to_string(), played, won, drawn, lost]
        });
        print_table(["Name", "Points", "Played", "Won", "Drawn", "Lost"], rows);
    }
    Ok(())
}

fn games(group: &Group, results: &Results, person: Option<&str>) -> anyhow::Result<()> {
    let person = person.map(|label| member(group, label)).transpose()?.map(|person| person.id);
    let filter = GameFilter { rules: results.rules.clone(), person, before: None };
    if let Some(style) = results.csv_style() {
        say!("{}", group.games_csv_in(style, &filter)?.trim_end());
    } else if results.form.json {
        say!("{}", serde_json::to_string(&group.games(&filter, u32::MAX)?)?);
    } else {
        let rows = group.games(&filter, u32::MAX)?.into_iter().rev().map(|game| {
            let players = game.players.iter().map(|player| match player.result {
                Outcome::Lost => player.name.clone(),
                result => format!("{} ({})", player.name, result.word()),
            });
            let players = players.collect::<Vec<_>>().join(", ") + if game.void { "; void" } else { "" };
            [game.id.to_string(), game.ended, game.rules, players]
        });
        print_table(["Game", "Ended", "Rules", "Players"], rows);
    }
    Ok(())
}

fn erase(context: &Context, person: Option<&str>, yes: bool) -> anyhow::Result<()> {
    let club = group::club(context)?;
    let group = club.group(group::name(context))?;
    let person = person.map(|label| member(&group, label)).transpose()?;
    let what = match &person {
        Some(person) => person.label.clone(),
        None => format!("the group {}, with its people, presets and games", group.info()?.name),
    };
    ensure!(yes, "this would erase {what}, for good; add --yes to go ahead");
    person.map_or_else(|| group.erase(), |person| group.erase_person(person.id))?;
    let unfinished = format!("{what} is removed, but not yet wiped from the database's files");
    ensure!(
        club.wipe_erased().context(unfinished.clone())?,
        "{unfinished}, because another program is reading them; close it, and then run `noughts group list`, \
         which finishes the job"
    );
    say!("Erased {what}.");
    Ok(())
}
