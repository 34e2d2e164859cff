//! `rookery`: the console and the command line. It never links the renderer.

mod cli;
mod console;

use clap::{Parser, Subcommand};
use rookery_host::live::Game;
use rookery_host::{GameArgs, Setup};
use rookery_link::DEFAULT_LINK;
use std::process::ExitCode;

/// An AI sandbox and level lab. With no command, starts a game and opens the console on it.
#[derive(Parser)]
#[command(name = "rookery", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    setup: Setup,
    /// Start the game with no window
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    link: LinkName,
}

#[derive(clap::Args)]
struct LinkName {
    /// The name of the game's link, to tell several games apart
    #[arg(long = "link", value_name = "NAME", default_value = DEFAULT_LINK)]
    name: String,
}

#[derive(Subcommand)]
enum Command {
    /// Open the console on a running game; leaving does not end that game
    Attach(LinkName),
    /// Run a game with no window, for `attach` and `ctl`
    Serve {
        #[command(flatten)]
        game: GameArgs,
        /// Wait at tick 0
        #[arg(long)]
        paused: bool,
    },
    /// Send one console command to a running game and print the reply
    Ctl(cli::ctl::Args),
    /// Play as fast as possible, to a time or the outcome, and print the metrics
    Run(cli::run::Args),
    /// Play a recording again, verify its hashes, and print the metrics
    Replay(cli::replay::Args),
    #[command(flatten)]
    Study(Box<cli::study::Command>),
    /// Validate levels, presets and meshes, and lint levels
    Check(cli::check::Args),
    /// Write NAME.yaml from a commented template
    New {
        #[arg(value_parser = ["level", "kind", "tree"])]
        what: String,
        name: String,
    },
    /// Find flight paths, with the search that enemies use
    Path(cli::path::Args),
    /// Make a texture that tiles, from a recipe or a picture
    Texture(cli::texture::Args),
    /// Print a JSON Schema, for editors
    Schema(cli::schema::Args),
    /// Print a shell's completions for this program
    Completions { shell: clap_complete::Shell },
    /// Print the latest game's log
    Logs {
        /// Keep printing as lines arrive
        #[arg(long, short)]
        follow: bool,
        /// Print a JSON list; with --follow, one JSON object to a line
        #[arg(long)]
        json: bool,
    },
}

fn main() -> ExitCode {
    rookery_host::exit_status(run(Cli::parse()))
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        None => console::start(&cli.setup, cli.headless, &cli.link.name)?,
        Some(Command::Attach(link)) => console::attach(&link.name)?,
        Some(Command::Serve { game, paused }) => serve(game, paused)?,
        Some(Command::Ctl(args)) => cli::ctl::send(args)?,
        Some(Command::Run(args)) => cli::run::play(&args)?,
        Some(Command::Replay(args)) => return cli::replay::verify(&args),
        Some(Command::Study(command)) => return cli::study::run(*command),
        Some(Command::Check(args)) => return cli::check::check(&args),
        Some(Command::New { what, name }) => cli::new::start(&what, &name)?,
        Some(Command::Path(args)) => cli::path::find(&args)?,
        Some(Command::Texture(args)) => cli::texture::make(&args)?,
        Some(Command::Schema(args)) => cli::schema::give(&args)?,
        Some(Command::Completions { shell }) => rookery_host::print_completions::<Cli>(shell)?,
        Some(Command::Logs { follow, json }) => cli::logs::show(follow, json)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn serve(mut args: GameArgs, paused: bool) -> anyhow::Result<()> {
    anyhow::ensure!(args.net.code.is_none() || args.net.host.is_some(), "--code goes with --host");
    let link = args.link.get_or_insert_with(|| DEFAULT_LINK.into()).clone();
    let mut checkpoint = args.checkpoint(false)?;
    checkpoint.settings.paused |= paused;
    let game = Game::without_window(&args, checkpoint)?;
    if !args.managed {
        rookery_host::logging::say(&format!(
            "serving on link `{link}`; `rookery attach --link {link}` opens the console"
        ));
    }
    game.wait();
    Ok(())
}
