//! What only one mode shows. Each draws from the frame's props and HUD, and so draws nothing in another mode.

mod city;
mod gauntlet;
mod haul;
mod pitch;
mod survival;

use super::effects::Layers;
use super::soup::Soup;
use crate::Phase;
use crate::live::Live;
use bevy::prelude::*;
use rookery_sim::interact::Prop;

/// The moment and the place that a picture is taken from.
#[derive(Clone, Copy)]
pub struct Viewer {
    pub now: f32,
    pub eye: Vec3,
}

pub const ALL: [fn(&mut Layers, &Live, Viewer); 5] =
    [haul::draw, pitch::draw, gauntlet::draw, survival::draw, city::draw];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, pitch::build.in_set(Phase::Draw));
}

/// Where a prop is, between two frames.
fn place_of(prop: &Prop, live: &Live) -> Vec3 {
    prop.position - prop.velocity * live.lag
}

/// Has `shape` draw each prop about the origin, and moves that to the prop's place.
fn draw_props(soup: &mut Soup, live: &Live, shape: impl Fn(&mut Soup, &Prop)) {
    for prop in &live.picture.frame.props {
        soup.hinged(place_of(prop, live), Quat::IDENTITY, |soup| shape(soup, prop));
    }
}
