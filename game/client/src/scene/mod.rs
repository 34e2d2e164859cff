//! All that is drawn in the world.

mod bodies;
mod effects;
mod fittings;
mod level;
mod material;
mod models;
mod overlays;
mod shots;
mod soup;

use crate::Phase;
use bevy::prelude::*;
use rookery_content::declare::Colour;

pub fn plugin(app: &mut App) {
    app.add_plugins((material::plugin, shots::plugin))
        .add_systems(Startup, (effects::set_up, overlays::set_up))
        .add_systems(
            Update,
            (
                (level::rebuild, level::place_blocks).chain(),
                level::centre_sky,
                bodies::sync,
                effects::draw,
                overlays::draw,
            )
                .in_set(Phase::Draw),
        );
}

pub fn colour(Colour([red, green, blue]): Colour) -> Color {
    Color::srgb_u8(red, green, blue)
}
