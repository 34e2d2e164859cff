//! Devices in; seat input and commands out.

mod devices;
mod editing;
mod pointer;

use crate::headset::Tracked;
use crate::live::{Live, Player};
use crate::{Phase, screenshot};
use bevy::prelude::*;
use devices::Hardware;
use editing::Editing;
use pointer::Pointer;

pub fn plugin(app: &mut App) {
    let is_played = not(resource_exists::<screenshot::Plan>);
    let is_in_the_world = |player: Res<Player>| !player.is_in_a_menu();
    let pointing = (pointer::pick, editing::edit).run_if(is_in_the_world);
    let by_hand = (pointing, play, pointer::capture, attend).chain().run_if(is_played);
    app.init_resource::<Pointer>().init_resource::<Editing>().add_systems(
        Update,
        (by_hand, pose.run_if(resource_exists::<screenshot::Plan>), fly).chain().in_set(Phase::Control),
    );
}

fn play(
    mut hardware: Hardware,
    mut live: ResMut<Live>,
    mut player: ResMut<Player>,
    tracked: Option<Res<Tracked>>,
) {
    let mut devices = hardware.read();
    if let Some(tracked) = &tracked {
        player.wear(tracked.0, &mut devices);
    }
    let orders = player.update(&live, &devices);
    for order in orders {
        live.obey(order);
    }
}

fn pose(mut player: ResMut<Player>, tracked: If<Res<Tracked>>) {
    player.wear(tracked.0.0, &mut default());
}

fn fly(live: Res<Live>, mut player: ResMut<Player>) {
    if let Some(input) = &player.fly(&live) {
        live.host.steer(*input, live.picture.seating);
    }
}

/// A gamepad needs no focus, so whoever last used one is still there. So is anyone in a menu.
fn attend(live: Res<Live>, player: Res<Player>, window: Single<&Window>, mut told: Local<Option<bool>>) {
    let is_attended = window.focused || player.is_worn() || player.is_gamepad || player.is_in_a_menu();
    if told.replace(is_attended) != Some(is_attended) {
        live.host.set_attended(is_attended);
    }
}
