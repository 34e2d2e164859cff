//! The running game and its player, as the window's systems see them.

use crate::Phase;
use anyhow::Context;
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{MainWorld, RenderApp};
use bevy::winit::{UpdateMode, WinitSettings};
use crossbeam_channel::Receiver;
use rookery_front::{Comfort, Front, Opening, Order, Profile, Stage};
use rookery_host::live::Window;
use rookery_host::net::Meeting;
use std::time::Duration;

/// The time between frames of a paused game whose window is not in use.
const PAUSED_FRAME: Duration = Duration::from_millis(120);
const FRAME_RATE_PERIOD: f32 = 0.5;
/// One pipeline's end can start another, so a single idle frame proves nothing.
const IDLE_FRAMES_TO_BE_READY: u32 = 4;

pub fn install(
    app: &mut App,
    host: Window,
    has_link: bool,
    profile: Profile,
    opening: Opening,
) -> anyhow::Result<()> {
    let stage = Stage::new(host.picture().context("the game ended before its window opened")?, has_link);
    app.insert_resource(Player(Front::new(profile, opening, ".".into(), &stage)))
        .insert_resource(Live { stage, host, arrival: None })
        .init_resource::<Renderer>()
        .add_systems(Update, (receive, report_frame_rate, rest_while_paused).in_set(Phase::Receive))
        .add_systems(Last, save_on_exit.after(bevy::window::ExitSystems));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(ExtractSchedule, note_pipelines);
    }
    Ok(())
}

#[derive(Resource, Deref)]
pub struct Live {
    #[deref]
    stage: Stage,
    pub host: Window,
    /// The answer to a game that was asked for.
    arrival: Option<Receiver<Result<(), String>>>,
}

#[derive(Resource, Deref, DerefMut)]
pub struct Player(Front);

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
    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Command(line) => self.host.command(line),
            Order::SetOut(outing) => self.arrival = Some(self.host.set_out(*outing)),
            Order::Meet(meeting) if *meeting == Meeting::Leave => drop(self.host.meet(*meeting)),
            Order::Meet(meeting) => self.arrival = Some(self.host.meet(*meeting)),
        }
    }
}

fn receive(mut live: ResMut<Live>, mut player: ResMut<Player>, mut exit: MessageWriter<AppExit>) {
    // Before the picture, which is then sure to be of the new game.
    let arrival = live.arrival.as_ref().and_then(|arrival| arrival.try_recv().ok());
    let Some(picture) = live.host.picture() else {
        exit.write(AppExit::Success);
        return;
    };
    live.stage.show(picture);
    live.stage.comfort = Comfort::of(player.options());
    if let Some(reply) = arrival {
        player.arrive(reply, &live);
    }
    for reply in live.host.replies() {
        player.hear(reply, &live);
    }
}

fn save_on_exit(live: Res<Live>, mut player: ResMut<Player>, exits: MessageReader<AppExit>) {
    if !exits.is_empty() {
        player.finish(&live);
    }
}

fn report_frame_rate(
    live: Res<Live>,
    renderer: Res<Renderer>,
    time: Res<Time<Real>>,
    mut counted: Local<(f32, f32)>,
) {
    let (frames, seconds) = &mut *counted;
    if renderer.is_ready() {
        *frames += 1.0;
        *seconds += time.delta_secs();
    }
    if *seconds >= FRAME_RATE_PERIOD {
        live.host.report_frame_rate(std::mem::take(frames) / std::mem::take(seconds));
    }
}

fn rest_while_paused(
    live: Res<Live>,
    player: Res<Player>,
    renderer: Res<Renderer>,
    mut winit: ResMut<WinitSettings>,
) {
    let settings = &live.picture.settings;
    let is_still = settings.paused
        && settings.editor.texture.is_none()
        && renderer.is_ready()
        && !player.is_gamepad
        && !player.is_worn();
    winit.unfocused_mode =
        if is_still { UpdateMode::reactive_low_power(PAUSED_FRAME) } else { UpdateMode::Continuous };
}

fn note_pipelines(mut main_world: ResMut<MainWorld>, pipelines: Res<PipelineCache>) {
    let mut renderer = main_world.resource_mut::<Renderer>();
    let is_idle = pipelines.waiting_pipelines().next().is_none();
    renderer.idle_frames = if is_idle { renderer.idle_frames.saturating_add(1) } else { 0 };
}
