//! The running game as the window's systems see it: the latest picture, placed between two ticks.

use crate::Phase;
use anyhow::Context;
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{MainWorld, RenderApp};
use bevy::winit::{UpdateMode, WinitSettings};
use rookery_content::Tuning;
use rookery_content::tuning::Player;
use rookery_host::live::{Picture, Window};
use rookery_sim::view::{BodyView, Hud};
use rookery_sim::{DT, Id};
use rookery_space::Geometry;
use std::time::Duration;

/// The time between frames of a paused game whose window is not in use.
const PAUSED_FRAME: Duration = Duration::from_millis(120);
const FRAME_RATE_PERIOD: f32 = 0.5;
/// One pipeline's end can start another, so a single idle frame proves nothing.
const IDLE_FRAMES_TO_BE_READY: u32 = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Renderer>()
        .add_systems(Update, (receive, report_frame_rate, rest_while_paused).in_set(Phase::Receive));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(ExtractSchedule, note_pipelines);
    }
}

#[derive(Resource)]
pub struct Live {
    pub host: Window,
    pub has_link: bool,
    pub picture: Picture,
    /// The frame's bodies, moved back towards the earlier frame to where they are drawn.
    pub bodies: Vec<BodyView>,
    /// How far the drawn moment is behind the frame, in seconds of play.
    pub lag: f32,
    /// As the frame has it.
    pub geometry: Geometry,
}

/// Whether shaders have finished compiling. Until they have, frames are blank.
#[derive(Resource, Default)]
pub struct Renderer {
    idle_frames: u32,
}

impl Renderer {
    pub fn is_ready(&self) -> bool {
        self.idle_frames >= IDLE_FRAMES_TO_BE_READY
    }
}

impl Live {
    pub fn new(host: Window, has_link: bool) -> anyhow::Result<Self> {
        let picture = host.picture().context("the game ended before its window opened")?;
        let (geometry, bodies) = (picture.stack.level().shape.clone(), picture.frame.bodies.clone());
        Ok(Self { host, has_link, picture, bodies, lag: 0.0, geometry })
    }

    pub fn tuning(&self) -> &Tuning {
        self.picture.stack.tuning()
    }

    pub fn player(&self) -> &Player {
        &self.tuning().player
    }

    pub fn hud(&self) -> &Hud {
        &self.picture.frame.huds[0]
    }

    /// A bot or a replay has the ship.
    pub fn is_flown_for_us(&self) -> bool {
        self.hud().bot.is_some() || self.picture.playback.is_replaying
    }

    pub fn body(&self, id: Id) -> Option<&BodyView> {
        self.bodies.iter().find(|body| body.id == id)
    }

    pub fn ship(&self) -> Option<&BodyView> {
        self.body(self.hud().ship)
    }

    /// The selected agent, when someone is looking into it: from a console or with an overlay.
    pub fn selected(&self) -> Option<&BodyView> {
        let settings = &self.picture.settings;
        self.body(settings.selected.filter(|_| self.has_link || !settings.overlays.is_empty())?)
    }

    /// The drawn moment, in seconds of play. It stands still while the game does.
    pub fn now(&self) -> f32 {
        rookery_sim::seconds(self.picture.frame.tick) - self.lag
    }
}

fn receive(mut live: ResMut<Live>, mut exit: MessageWriter<AppExit>) {
    let Some(picture) = live.host.picture() else {
        exit.write(AppExit::Success);
        return;
    };
    let (frame, earlier, blend) = (&picture.frame, &picture.earlier, picture.blend());
    let placed = frame.bodies.iter().map(|body| {
        let before = earlier.body(body.id).unwrap_or(body);
        let facing = before.facing.lerp(body.facing, blend).normalize_or(body.facing);
        BodyView { position: before.position.lerp(body.position, blend), facing, ..body.clone() }
    });
    live.bodies = placed.collect();
    live.lag = (frame.tick - earlier.tick) as f32 * DT * (1.0 - blend);

    live.geometry = rookery_sim::terrain::as_in_frame(&picture.stack.level().shape, frame);
    live.picture = picture;
}

fn report_frame_rate(
    live: Res<Live>,
    renderer: Res<Renderer>,
    time: Res<Time<Real>>,
    mut counted: Local<(f32, f32)>,
) {
    let (frames, seconds) = &mut *counted;
    if renderer.is_ready() {
        (*frames, *seconds) = (*frames + 1.0, *seconds + time.delta_secs());
    }
    if *seconds >= FRAME_RATE_PERIOD {
        live.host.report_frame_rate(std::mem::take(frames) / std::mem::take(seconds));
    }
}

fn rest_while_paused(live: Res<Live>, renderer: Res<Renderer>, mut winit: ResMut<WinitSettings>) {
    let is_still =
        live.picture.settings.paused && live.picture.settings.editor.texture.is_none() && renderer.is_ready();
    winit.unfocused_mode =
        if is_still { UpdateMode::reactive_low_power(PAUSED_FRAME) } else { UpdateMode::Continuous };
}

fn note_pipelines(mut main_world: ResMut<MainWorld>, pipelines: Res<PipelineCache>) {
    let mut renderer = main_world.resource_mut::<Renderer>();
    let is_idle = pipelines.waiting_pipelines().next().is_none();
    renderer.idle_frames = if is_idle { renderer.idle_frames.saturating_add(1) } else { 0 };
}
