//! All that is drawn in the world.

mod bodies;
mod covers;
mod effects;
mod exhibits;
mod fittings;
mod level;
mod material;
mod models;
mod overlays;
mod shots;
mod sky;
mod soup;

use crate::Phase;
use bevy::prelude::*;
use rookery_content::declare::Colour;

pub fn plugin(app: &mut App) {
    app.add_plugins((material::plugin, shots::plugin))
        .add_systems(Startup, (effects::set_up, overlays::set_up, sky::set_up))
        .init_resource::<covers::Baked>()
        .add_systems(
            Update,
            (
                (level::rebuild, level::place_blocks, exhibits::arrange, exhibits::turn).chain(),
                sky::centre,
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
