//! The haul's depots, and its cargo, wherever that is.

mod core;
mod depots;

use super::{Viewer, draw_props};
use crate::live::Live;
use crate::scene::effects::Layers;
use bevy::prelude::*;
use rookery_modes::haul::cargo;
use rookery_sim::interact::Icon;

/// A cargo's box is no further than this from the place that the frame gives for it.
const CLOSE: f32 = 2.5;

pub fn draw(layers: &mut Layers, live: &Live, Viewer { eye, .. }: Viewer) {
    let guide = &live.hud().guide;
    let boxes = Vec::from_iter(
        live.bodies.iter().filter(|body| *body.kind == *cargo::KIND).filter_map(|it| it.cuboid()),
    );
    for shape in &boxes {
        layers.solid.hinged(shape.centre, shape.rotation, |soup| depots::bands(soup, shape.half * 2.0));
    }
    // A body is placed between two frames, and a prop or the HUD is not.
    let box_on = |foot: Vec3| boxes.iter().find(|shape| shape.centre.distance(foot) < CLOSE);
    if let Some(view) = &guide.core {
        let at = match box_on(view.position) {
            _ if view.is_docked => view.position + Vec3::Y * depots::CRADLE,
            Some(casing) => casing.world(Vec3::Y * casing.half.y * 2.0),
            None => view.position + Vec3::Y,
        };
        core::draw(layers, view, at, live.comfort, eye);
    }
    draw_props(&mut layers.solid, live, |soup, prop| match prop.icon {
        Icon::Station => depots::station(soup, prop),
        Icon::Crate if box_on(prop.position).is_none() => depots::supplies(soup),
        Icon::Bridge => depots::broken_bridge(soup, prop),
        _ => {}
    });
}
