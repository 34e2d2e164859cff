//! `rookery-game`: the window. It draws frames and sends input; the simulation has its own thread.

mod camera;
mod canvas;
mod controls;
mod hud;
mod live;
mod scene;
mod screenshot;

use bevy::prelude::*;
use bevy::window::WindowResolution;
use clap::Parser;
use rookery_host::GameArgs;
use rookery_host::live::Game;
use std::process::ExitCode;

/// The 3D game. It listens for a console only with --link.
#[derive(Parser)]
#[command(name = "rookery-game", version)]
struct Cli {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    screenshot: screenshot::Args,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = window_size)]
    size: UVec2,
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

fn main() -> ExitCode {
    rookery_host::exit_status(run(Cli::parse()))
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let mut checkpoint = cli.game.checkpoint(true)?;
    let screenshot = cli.screenshot.plan()?;
    anyhow::ensure!(
        rookery_host::has_display(),
        "there is no display for a window; `rookery --headless` needs none"
    );
    checkpoint.settings.paused |= screenshot.is_some();
    let (game, window) = Game::with_window(&cli.game, checkpoint)?;

    let primary_window = Some(Window {
        title: "Rookery".into(),
        resolution: WindowResolution::new(cli.size.x, cli.size.y),
        ..default()
    });
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window, ..default() })
        .set(ImagePlugin::default_nearest())
        // The host owns the log, panics and signals, and nothing makes a sound.
        .disable::<bevy::log::LogPlugin>()
        .disable::<bevy::app::PanicHandlerPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
        .disable::<bevy::audio::AudioPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins)
        .insert_resource(live::Live::new(window, cli.game.link.is_some())?)
        .configure_sets(Update, (Phase::Receive, Phase::Control, Phase::Aim, Phase::Draw).chain())
        .add_plugins((
            live::plugin,
            canvas::plugin,
            camera::plugin,
            scene::plugin,
            hud::plugin,
            controls::plugin,
        ));
    if let Some(plan) = screenshot {
        app.add_plugins(plan);
    }
    let exit = app.run();
    game.stop();
    Ok(if exit.is_success() { ExitCode::SUCCESS } else { rookery_host::BAD_INPUT.into() })
}
