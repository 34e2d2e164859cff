//! The haul's depots, and its cargo, wherever that is.

mod core;
mod depots;

use super::{Viewer, draw_props};
use crate::live::Live;
use crate::scene::effects::Layers;
use crate::scene::truck::Joints;
use bevy::prelude::*;
use rookery_sim::interact::Icon;

pub fn draw(layers: &mut Layers, live: &Live, Viewer { eye, .. }: Viewer) {
    let guide = &live.hud().guide;
    let bed = live.ship().filter(|_| live.is_driving()).and_then(Joints::of).map(|joints| joints.bed());
    if let Some(bed) = bed.filter(|_| !guide.cargo.is_empty()) {
        layers.solid.placed(bed, depots::supplies);
    }
    if let Some(view) = &guide.core {
        let at = match bed {
            Some(bed) if view.is_carried => bed.transform_point3(Vec3::Y),
            _ if view.is_docked => view.position + Vec3::Y * depots::CRADLE,
            _ => view.position + Vec3::Y,
        };
        core::draw(layers, view, at, live.comfort, eye);
    }
    draw_props(&mut layers.solid, live, |soup, prop| match prop.icon {
        Icon::Station => depots::station(soup, prop),
        Icon::Crate => depots::supplies(soup),
        Icon::Bridge => depots::broken_bridge(soup, prop),
        _ => {}
    });
}
