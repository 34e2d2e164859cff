//! All that is drawn in the world.

mod ambience;
mod bodies;
mod covers;
mod doings;
mod effects;
mod exhibits;
mod figures;
mod fittings;
mod lamplight;
mod level;
mod lighting;
mod material;
mod models;
mod modes;
mod overlays;
mod particles;
mod people;
mod posture;
mod rubble;
mod ship;
mod shots;
mod signboard;
mod sky;
mod soup;
mod truck;
mod vehicles;

pub use signboard::Signboard;

use crate::Phase;
use bevy::prelude::*;
use rookery_content::declare::Colour;

pub fn plugin(app: &mut App) {
    app.add_plugins((material::plugin, lighting::plugin, shots::plugin, modes::plugin))
        .add_systems(Startup, (effects::set_up, overlays::set_up, sky::set_up))
        .init_resource::<covers::Baked>()
        .init_resource::<posture::Postures>()
        .add_systems(
            Update,
            (
                (level::rebuild, level::place_blocks, rubble::sync, exhibits::arrange, exhibits::turn)
                    .chain(),
                sky::follow,
                (posture::animate, bodies::sync, effects::draw).chain(),
                overlays::draw,
            )
                .in_set(Phase::Draw),
        );
}

pub fn colour(Colour([red, green, blue]): Colour) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// A fixed number from 0 to 1 for each pair. Effects made from it need no state, so they rewind.
fn chance(seed: u64, index: u32) -> f32 {
    let mixed = (seed ^ u64::from(index) << 32).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f32 / (1 << 24) as f32
}

/// Likewise, a point in a cube from -1 to 1.
fn scatter(seed: u64, index: u32) -> Vec3 {
    Vec3::from([1, 2, 3].map(|axis| chance(seed, index * 4 + axis))) * 2.0 - 1.0
}
