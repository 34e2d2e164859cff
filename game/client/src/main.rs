//! `rookery-game`: the window. It draws frames and sends input; the simulation has its own thread.

mod audio;
mod camera;
mod canvas;
mod controls;
mod display;
mod headset;
mod live;
mod scene;
mod screenshot;

use anyhow::{bail, ensure};
use bevy::prelude::*;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use rookery_content::profile;
use rookery_content::tuning::PlayerSide;
use rookery_front::headset::Script;
use rookery_front::{Opening, Profile};
use rookery_host::live::Game;
use rookery_host::net::{Meeting, Ticket};
use rookery_host::{GameArgs, Setup};
use std::process::ExitCode;

/// What the title is shown over.
const TITLE_LEVEL: &str = "outpost";

const INVADER: &str = "invader";

/// The 3D game. With no LEVEL and no set-up it opens on its title. It listens for a console only with --link.
#[derive(Parser)]
#[command(name = "rookery-game", version)]
struct Cli {
    #[command(flatten)]
    game: GameArgs,
    /// Join the match at this address, which takes its --code; with a LEVEL, only if it plays that
    #[arg(long, value_name = "ADDRESS", requires = "code")]
    #[arg(conflicts_with_all = ["host", "preset", "set", "spawn", "seed", "bot", "screenshot"])]
    join: Option<String>,
    /// With --join, what the others see you as
    #[arg(long, value_name = "NAME", requires = "join")]
    name: Option<String>,
    #[command(flatten)]
    headset: headset::Args,
    #[command(flatten)]
    screenshot: screenshot::Args,
    /// The window's size in pixels, in place of what the options say
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    size: Option<UVec2>,
    /// Print a shell's completions for this program, and exit
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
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
    } else if has_any(&["level", "preset", "seed", "side", "host", "join", "vr"]) {
        Opening::Level
    } else {
        Opening::Title
    }
}

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let names_a_level = matches.value_source("level") == Some(ValueSource::CommandLine);
    rookery_host::exit_status(run(cli, opening(&matches), names_a_level))
}

impl Cli {
    /// The level and the side are then the match's, and this game waits at its title.
    fn take_ticket(&mut self, names_a_level: bool) -> anyhow::Result<Option<Ticket>> {
        let setup = &mut self.game.setup;
        let code = self.game.net.code.clone();
        let Some((address, code)) = self.join.take().zip(code.clone()) else {
            ensure!(code.is_none() || self.game.net.host.is_some(), "--code goes with --host or --join");
            return Ok(None);
        };
        let level = names_a_level.then(|| setup.place.source()).transpose()?;
        let side = setup
            .side
            .as_ref()
            .map(|side| if side == INVADER { PlayerSide::Invader } else { PlayerSide::Helicopters });
        *setup = Setup::of(TITLE_LEVEL.into());
        Ok(Some(Ticket { address, code, name: self.name.take().unwrap_or_default(), side, level }))
    }
}

fn level_with_an_invader() -> anyhow::Result<String> {
    rookery_modes::level_with_sides()
        .ok_or_else(|| anyhow::anyhow!("no shipped level has an invader; name one that has"))
}

fn run(mut cli: Cli, opening: Opening, names_a_level: bool) -> anyhow::Result<ExitCode> {
    if let Some(shell) = cli.completions {
        return Ok(rookery_host::print_completions::<Cli>(shell).map(|()| ExitCode::SUCCESS)?);
    }
    let setup = &mut cli.game.setup;
    if cli.headset.vr {
        ensure!(
            setup.side.get_or_insert(INVADER.into()) == INVADER,
            "a headset plays the invader; leave out --side"
        );
    }
    if !names_a_level && (cli.headset.vr || opening == Opening::Title) {
        setup.place.level = if cli.headset.vr { level_with_an_invader()? } else { TITLE_LEVEL.into() };
    }
    let ticket = cli.take_ticket(names_a_level)?;
    let script = cli
        .headset
        .poses
        .as_deref()
        .map(|path| profile::read(rookery_modes::vocabulary(), path))
        .transpose()?
        .map(Script);
    let mut checkpoint = cli.game.checkpoint(true)?;
    let screenshot = cli.screenshot.plan()?;
    let opening =
        if checkpoint.recording.is_some() && opening == Opening::Level { Opening::Trial } else { opening };
    let mut app = display::open(screenshot.is_none(), cli.headset.vr && script.is_none())?;
    checkpoint.settings.paused |= screenshot.is_some();
    let (game, window) = Game::with_window(&cli.game, checkpoint)?;
    if let Some(ticket) = ticket {
        rookery_host::logging::say(&format!("joining {}", ticket.address));
        if let Err(why) = window.meet(Meeting::Join(ticket)).recv()? {
            game.stop();
            bail!(why);
        }
    }

    // A screenshot is the same on every machine, whatever its options.
    let profile = if screenshot.is_some() { Profile::default() } else { Profile::of_the_user() };
    live::install(&mut app, window, cli.game.link.is_some(), profile, opening)?;
    display::install(&mut app, cli.size);
    app.configure_sets(Update, (Phase::Receive, Phase::Control, Phase::Aim, Phase::Draw).chain())
        .add_plugins((canvas::plugin, camera::plugin, scene::plugin, controls::plugin));
    if cli.headset.vr {
        headset::install(&mut app, script);
    }
    match screenshot {
        Some(plan) => app.add_plugins(plan),
        None => app.add_plugins(audio::plugin),
    };
    let exit = app.run();
    game.stop();
    Ok(if exit.is_success() { ExitCode::SUCCESS } else { rookery_host::BAD_INPUT.into() })
}
