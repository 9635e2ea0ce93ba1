//! One file for each command. A command parses its flags, calls a library and prints.

mod analyze;
mod board;
mod brain;
mod build;
mod chances;
mod check;
mod event;
mod group;
mod hint;
mod install;
mod list;
mod measure;
mod new;
mod play;
mod position;
mod preset;
mod puzzles;
mod ratings;
pub(crate) mod referee;
mod replay;
mod resume;
mod rules;
mod serve;
mod show;
mod solve;
mod train;

use clap::{CommandFactory, Parser};

use crate::context::{Context, GlobalArgs};
use crate::session::Options;

/// Play, write, solve and host tic-tac-toe and its many relatives.
#[derive(Parser)]
#[command(
    name = "noughts",
    version,
    after_help = "With no command, choose a game from a list.\n\nExample:\n  noughts play connect-four"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) menu: Options,
    #[command(flatten)]
    pub(crate) global: GlobalArgs,
}

/// How a command that could be carried out ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    Yes,
    /// An illegal move, or a file that was read and rejected.
    No,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play a game, or a series
    Play(play::Args),
    /// Carry on with a saved game
    Resume(resume::Args),
    /// Step through a saved game, with the coach's review
    Replay(replay::Args),
    /// List the games by family, or those that suit some players
    List(list::Args),
    /// Explain a variant's rules
    Rules(rules::Args),
    /// Draw a position, as text or as SVG
    Show(show::Args),
    /// Judge a list of moves, or a position
    Referee(referee::Args),
    /// Suggest a move, and say why
    Hint(hint::Args),
    /// Prove a position won, lost or drawn
    Solve(solve::Args),
    /// Make puzzles, to solve here or to print
    Puzzles(puzzles::Args),
    /// Find out whether a variant makes a good game, or which of several is best
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Have the computer learn a variant, by playing it against itself
    Train(train::Args),
    /// Start a ruleset or a plugin of your own
    #[command(subcommand, after_help = "Example:\n  noughts new ruleset friday --from gomoku")]
    New(new::New),
    /// Build a plugin's project, and check it
    Build(build::Args),
    /// Validate rulesets or plugins, then play them to find what reading cannot
    Check(check::Args),
    /// Check a ruleset or plugin, then add it to your own
    Install(install::InstallArgs),
    /// Remove one of your rulesets or plugins
    Remove(install::RemoveArgs),
    /// Print a JSON Schema of the ruleset language, for editors
    #[command(after_help = "Example:\n  noughts schema > noughts.schema.json")]
    Schema,
    /// Keep a group's own ways to play
    Preset(preset::Args),
    /// Host games for a group, in any browser
    Serve(serve::Args),
    /// Look after groups, their people and their results
    Group(group::Args),
    /// Run a tournament for a group
    Event(event::Args),
    /// Count the move sequences of each length
    Perft(measure::PerftArgs),
    /// Time random games on one thread
    Bench(measure::BenchArgs),
    /// Speak the Gomocup protocol on standard input and output
    Brain(brain::Args),
    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  noughts completions bash >> ~/.bashrc")]
    Completions { shell: clap_complete::Shell },
}

pub(crate) fn run(command: Option<Command>, menu: Options, context: &Context) -> anyhow::Result<Answer> {
    anyhow::ensure!(
        command.is_none() || menu == Default::default(),
        "that option belongs after the command's name"
    );
    match command {
        None if play::has_screen() => crate::tui::menu(context, menu)?,
        None => say!("{}", Cli::command().render_help()),
        Some(Command::Schema) => say!("{:#}", noughts_host::schema()),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "noughts", &mut script);
            say!("{}", String::from_utf8_lossy(&script));
        }
        Some(Command::Play(args)) => return play::run(args, context),
        Some(Command::Resume(args)) => return resume::run(args, context),
        Some(Command::Replay(args)) => return replay::run(args, context),
        Some(Command::List(args)) => list::run(&args, context)?,
        Some(Command::Rules(args)) => rules::run(&args, context)?,
        Some(Command::Show(args)) => return show::run(&args, context),
        Some(Command::Referee(args)) => return referee::run(&args, context),
        Some(Command::Hint(args)) => return hint::run(&args, context),
        Some(Command::Solve(args)) => return solve::run(&args, context),
        Some(Command::Puzzles(args)) => return puzzles::run(&args, context),
        Some(Command::Analyze(args)) => analyze::run(&args, context)?,
        Some(Command::Train(args)) => train::run(&args, context)?,
        Some(Command::New(what)) => new::run(what, context)?,
        Some(Command::Build(args)) => return build::run(&args, context),
        Some(Command::Check(args)) => return check::run(&args, context),
        Some(Command::Install(args)) => return install::install(&args, context),
        Some(Command::Remove(args)) => return install::remove(&args, context),
        Some(Command::Preset(args)) => return preset::run(args, context),
        Some(Command::Serve(args)) => return serve::run(args, context),
        Some(Command::Group(args)) => return group::run(args, context),
        Some(Command::Event(args)) => event::run(args, context)?,
        Some(Command::Perft(args)) => measure::perft(&args, context)?,
        Some(Command::Bench(args)) => measure::bench(&args, context)?,
        Some(Command::Brain(args)) => brain::run(&args, context),
    }
    Ok(Answer::Yes)
}
