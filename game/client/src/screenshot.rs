//! `--screenshot FILE --at SECONDS`: play to that tick, wait until it is drawn, save it and exit.

use crate::Phase;
use crate::live::{Live, Renderer};
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use rookery_content::picture::Picture;
use rookery_link::command::MAX_STEP;
use std::path::PathBuf;

/// Frames drawn of the moment before it is saved, so that the camera and the HUD have settled.
const SETTLING_FRAMES: u32 = 20;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Save one moment as a PNG file, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// The moment to save, in seconds of play
    #[arg(long, value_name = "SECONDS", requires = "screenshot", default_value_t = 0.0)]
    at: f32,
}

/// While this resource exists, nobody is at the controls and nobody stands in.
#[derive(Resource, Clone)]
pub struct Plan {
    file: PathBuf,
    tick: u64,
}

impl Args {
    pub fn plan(self) -> anyhow::Result<Option<Plan>> {
        let Some(file) = self.screenshot else { return Ok(None) };
        let most = rookery_sim::seconds(MAX_STEP);
        anyhow::ensure!((0.0..=most).contains(&self.at), "--at takes seconds from 0 to {most}");
        let is_png = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        anyhow::ensure!(is_png, "{}: a screenshot is a PNG; end its name with .png", file.display());
        Picture::require_savable(&file)?;
        Ok(Some(Plan { file, tick: rookery_sim::ticks(self.at) }))
    }
}

impl Plugin for Plan {
    fn build(&self, app: &mut App) {
        app.world().resource::<Live>().host.command(format!("step {}", self.tick));
        app.insert_resource(self.clone()).add_systems(Update, take_when_settled.in_set(Phase::Draw));
    }
}

fn take_when_settled(
    mut commands: Commands,
    plan: Res<Plan>,
    live: Res<Live>,
    renderer: Res<Renderer>,
    mut settled: Local<u32>,
) {
    if live.picture.frame.tick >= plan.tick && renderer.is_ready() {
        *settled += 1;
        if *settled == SETTLING_FRAMES {
            commands.spawn(Screenshot::primary_window()).observe(save);
        }
    }
}

fn save(captured: On<ScreenshotCaptured>, plan: Res<Plan>, mut exit: MessageWriter<AppExit>) {
    let write = || {
        let image = captured.image.clone().try_into_dynamic()?.to_rgb32f();
        let pixels = image.pixels().map(|pixel| pixel.0.into()).collect();
        if let Some(kept) = (Picture { size: image.dimensions().into(), pixels }).save(&plan.file)? {
            warn!("the old {} is kept as {}", plan.file.display(), kept.display());
        }
        anyhow::Ok(())
    };
    let saved = write().inspect_err(|error| error!("cannot save {}: {error}", plan.file.display()));
    exit.write(if saved.is_ok() { AppExit::Success } else { AppExit::error() });
}
