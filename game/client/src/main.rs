//! `rookery-game`: the window. It draws frames and sends input; the simulation has its own thread.

mod audio;
mod camera;
mod canvas;
mod controls;
mod display;
mod live;
mod scene;
mod screenshot;

use bevy::prelude::*;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use rookery_front::{Opening, Profile};
use rookery_host::GameArgs;
use rookery_host::live::Game;
use std::process::ExitCode;

/// What the title is shown over.
const TITLE_LEVEL: &str = "outpost";

/// The 3D game. With no LEVEL and no set-up it opens on its title. It listens for a console only with --link.
#[derive(Parser)]
#[command(name = "rookery-game", version)]
struct Cli {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    screenshot: screenshot::Args,
    /// The window's size in pixels, in place of what the options say
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    size: Option<UVec2>,
}

/// The order of a drawn frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Receive,
    Control,
    Aim,
    Draw,
}

fn window_size(text: &str) -> Result<UVec2, &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| (64..=8192).contains(side));
    let size = text.split_once('x').and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or("write it as 1280x720, with each side from 64 to 8192")
}

fn opening(matches: &ArgMatches) -> Opening {
    let has_any = |names: &[&str]| {
        names.iter().any(|name| matches.value_source(name) == Some(ValueSource::CommandLine))
    };
    if has_any(&["screenshot"]) {
        Opening::Screenshot
    } else if has_any(&["set", "spawn", "bot", "link", "managed", "scale", "up"]) {
        Opening::Trial
    } else if has_any(&["level", "preset", "seed", "side"]) {
        Opening::Level
    } else {
        Opening::Title
    }
}

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    rookery_host::exit_status(run(cli, opening(&matches)))
}

fn run(mut cli: Cli, opening: Opening) -> anyhow::Result<ExitCode> {
    if opening == Opening::Title {
        cli.game.setup.place.level = TITLE_LEVEL.into();
    }
    let mut checkpoint = cli.game.checkpoint(true)?;
    let screenshot = cli.screenshot.plan()?;
    let opening =
        if checkpoint.recording.is_some() && opening == Opening::Level { Opening::Trial } else { opening };
    let mut app = display::open(screenshot.is_none())?;
    checkpoint.settings.paused |= screenshot.is_some();
    let (game, window) = Game::with_window(&cli.game, checkpoint)?;

    // A screenshot is the same on every machine, whatever its options.
    let profile = if screenshot.is_some() { Profile::default() } else { Profile::of_the_user() };
    live::install(&mut app, window, cli.game.link.is_some(), profile, opening)?;
    display::install(&mut app, cli.size);
    app.configure_sets(Update, (Phase::Receive, Phase::Control, Phase::Aim, Phase::Draw).chain())
        .add_plugins((canvas::plugin, camera::plugin, scene::plugin, controls::plugin));
    match screenshot {
        Some(plan) => app.add_plugins(plan),
        None => app.add_plugins(audio::plugin),
    };
    let exit = app.run();
    game.stop();
    Ok(if exit.is_success() { ExitCode::SUCCESS } else { rookery_host::BAD_INPUT.into() })
}
