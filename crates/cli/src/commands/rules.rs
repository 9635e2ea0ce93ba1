use crate::Context;
use crate::flags::VariantArgs;
use crate::output::rules_text;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts rules diagonals-off --html > sheet.html")]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// A few short sentences to read aloud to a small child
    #[arg(long)]
    easy: bool,
    /// Print Markdown
    #[arg(long, group = "form")]
    markdown: bool,
    /// Print a sheet for the printer, with pictures of lines and empty boards for pencil play
    #[arg(long, group = "form")]
    html: bool,
    /// Print JSON
    #[arg(long, group = "form")]
    json: bool,
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let variant = args.variant.load(context)?;
    let rules = if args.easy { variant.explain_simply() } else { variant.explain() };
    let text = match args {
        Args { html: true, .. } => noughts_host::sheet(&variant)?,
        Args { markdown: true, .. } => rules.to_markdown(),
        Args { json: true, .. } => serde_json::to_string(&rules)?,
        _ => rules_text(&rules),
    };
    say!("{}", text.trim_end());
    Ok(())
}
