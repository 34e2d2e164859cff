//! Opens the window, or says why it cannot, and keeps it as the options have it.

use crate::Phase;
use crate::live::Player;
use anyhow::{anyhow, ensure};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{Backends, WgpuSettings};
use bevy::window::{PresentMode, WindowMode};
use rookery_content::profile::Display;
use std::panic;

const WAY_OUT: &str = "`rookery --headless` needs no window";

pub fn open(has_sound: bool, seeks_a_headset: bool) -> anyhow::Result<App> {
    ensure!(rookery_host::has_display(), "there is no display; {WAY_OUT}");
    let build = || {
        let primary_window = Some(Window { title: "Rookery".into(), ..default() });
        // OpenXR's library brings OpenGL in, which cannot draw this.
        let settings = WgpuSettings { backends: Some(Backends::PRIMARY), ..default() };
        if seeks_a_headset {
            // With no headset, OpenXR's library falls back on OpenGL too. So this looks for a better driver first.
            bevy::tasks::block_on(bevy::render::renderer::initialize_renderer(
                Backends::PRIMARY,
                None,
                &settings,
            ));
        }
        let plugins = DefaultPlugins.set(RenderPlugin { render_creation: settings.into(), ..default() });
        let plugins = if seeks_a_headset { crate::headset::with_openxr(plugins) } else { plugins }
            .set(WindowPlugin { primary_window, ..default() })
            .set(ImagePlugin::default_nearest())
            // The host owns the log, panics and signals.
            .disable::<bevy::log::LogPlugin>()
            .disable::<bevy::app::PanicHandlerPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins(if has_sound { plugins } else { plugins.disable::<bevy::audio::AudioPlugin>() });
        app
    };
    // Bevy reports a missing display or GPU only by panicking.
    without_stderr(|| panic::catch_unwind(build)).map_err(|panic| {
        match rookery_host::panic_text(&*panic).unwrap_or_default() {
            cause if cause.contains("find a GPU") => {
                anyhow!("there is no usable GPU or Vulkan driver; {WAY_OUT}")
            }
            cause if cause.contains("event loop") => anyhow!("the display cannot be opened; {WAY_OUT}"),
            cause => {
                anyhow!("the window cannot open ({}); {WAY_OUT}", cause.lines().next().unwrap_or_default())
            }
        }
    })
}

/// Sound and graphics drivers print pages about each device that they do not find.
#[cfg(unix)]
fn without_stderr<T>(work: impl FnOnce() -> T) -> T {
    let stderr = rustix::io::dup(std::io::stderr()).ok();
    let void = std::fs::File::create("/dev/null").ok().filter(|_| stderr.is_some());
    void.map(rustix::stdio::dup2_stderr);
    let result = work();
    stderr.map(rustix::stdio::dup2_stderr);
    result
}

#[cfg(not(unix))]
fn without_stderr<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub fn install(app: &mut App, size: Option<UVec2>) {
    let world = app.world_mut();
    if let Some(size) = &size {
        world.resource_mut::<Player>().open_at(size.x, size.y);
    }
    let paces_itself = world.contains_resource::<bevy_mod_openxr::resources::OxrInstance>();
    let fit = move |window: &mut Window, display: &Display| {
        // A headset sets the rate of frames, and a monitor's must not cap it.
        fit(window, &Display { vsync: display.vsync && !paces_itself, ..display.clone() })
    };
    let mut shown = world.resource::<Player>().options().display.clone();
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        fit(&mut window, &shown);
    }
    let follow = move |player: Res<Player>, mut window: Single<&mut Window>| {
        if shown != player.options().display {
            shown = player.options().display.clone();
            fit(&mut window, &shown);
        }
    };
    app.add_systems(Update, follow.in_set(Phase::Aim));
}

fn fit(window: &mut Window, display: &Display) {
    window.present_mode = if display.vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync };
    if display.fullscreen {
        window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    } else {
        window.mode = WindowMode::Windowed;
        window.resolution.set_physical_resolution(display.width, display.height);
    }
}
