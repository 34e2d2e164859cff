//! Devices in; seat input and commands out.

mod devices;
mod editing;
mod pointer;
mod shortcuts;

pub use devices::{FLYING_HELP, Sticks};
pub use editing::Editing;
pub use pointer::Pointer;
pub use shortcuts::{Desk, SHORTCUTS};

use crate::live::Live;
use crate::{Phase, screenshot};
use bevy::prelude::*;
use rookery_link::Camera;
use rookery_sim::Input;
use rookery_sim::math::Heading;

pub fn plugin(app: &mut App) {
    let is_played = not(resource_exists::<screenshot::Plan>);
    let by_hand = (pointer::capture, pointer::pick, editing::edit, devices::read, shortcuts::obey, attend)
        .chain()
        .run_if(is_played);
    app.init_resource::<Sticks>()
        .init_resource::<Pilot>()
        .init_resource::<Pointer>()
        .init_resource::<Desk>()
        .init_resource::<Editing>()
        .add_systems(Update, (by_hand, fly).chain().in_set(Phase::Control));
}

#[derive(Resource, Default)]
pub struct Pilot {
    /// A human's aim is kept here, so that the view turns at once and not a tick later.
    pub aim: Heading,
    weapon: u8,
    seating: Option<u64>,
}

fn fly(
    live: Res<Live>,
    sticks: Res<Sticks>,
    mut pilot: ResMut<Pilot>,
    screenshot: Option<Res<screenshot::Plan>>,
) {
    let (hud, seating) = (live.hud(), live.picture.seating);
    if pilot.seating.replace(seating) != Some(seating) || live.is_flown_for_us() || screenshot.is_some() {
        (pilot.aim, pilot.weapon) = (hud.aim, hud.weapon.index);
        return;
    }
    // With any other camera, the controls are the camera's and the ship hovers.
    let sticks = if live.picture.settings.camera == Camera::Chase { *sticks } else { Sticks::default() };
    pilot.aim = sticks.turned(pilot.aim, live.player().flight.max_pitch);
    pilot.weapon =
        (i32::from(pilot.weapon) + sticks.switch).rem_euclid(live.player().weapons.len() as i32) as u8;
    let Sticks { thrust, fire, dash, dodge, .. } = sticks;
    live.host.steer(Input { thrust, aim: pilot.aim, fire, dash, dodge, weapon: pilot.weapon }, seating);
}

/// A gamepad needs no focus, so whoever last used one is still there.
fn attend(live: Res<Live>, sticks: Res<Sticks>, window: Single<&Window>, mut told: Local<Option<bool>>) {
    let is_attended = window.focused || sticks.is_gamepad;
    if told.replace(is_attended) != Some(is_attended) {
        live.host.set_attended(is_attended);
    }
}
