use noughts_host::{Listing, Origin};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::Context;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts list --json")]
pub(crate) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, context: &Context) {
    let (listings, errors) = context.library.list();
    errors.iter().for_each(|error| warn!("warning: a ruleset is left out: {error}\n"));
    if args.json {
        say!("{}", listings.iter().map(as_json).collect::<Value>());
        return;
    }
    let width = listings.iter().map(|listing| listing.name.width()).max().unwrap_or(0).min(24);
    let heading = |listing: &Listing| match &listing.origin {
        Origin::Preset => "Presets".to_owned(),
        Origin::User(_) => format!("Yours, in {}", context.library.home().rulesets().display()),
        Origin::Bundled => "Bundled".to_owned(),
    };
    for (index, group) in listings.chunk_by(|one, other| heading(one) == heading(other)).enumerate() {
        say!("{}{}", if index == 0 { "" } else { "\n" }, heading(&group[0]));
        for listing in group {
            let name =
                format!("  {}{}", listing.name, " ".repeat(width.saturating_sub(listing.name.width())));
            say!(
                "{}",
                crate::output::wrapped(&format!("{name}  {}  ", source(listing)), &listing.summary)
                    .trim_end()
            );
        }
    }
}

fn source(listing: &Listing) -> &'static str {
    if listing.uses_plugins { "wasm" } else { "toml" }
}

fn as_json(listing: &Listing) -> Value {
    let (origin, path) = match &listing.origin {
        Origin::Preset => ("preset", None),
        Origin::User(path) => ("user", Some(path.to_string_lossy())),
        Origin::Bundled => ("bundled", None),
    };
    json!({
        "name": listing.name,
        "summary": listing.summary,
        "source": source(listing),
        "title": listing.title,
        "aliases": listing.aliases,
        "origin": origin,
        "path": path,
    })
}
