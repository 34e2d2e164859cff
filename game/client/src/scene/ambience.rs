//! Cues that tell height, speed and damage at a glance.

use super::effects::Layers;
use super::particles::{FINEST, SMOKE, TOO_NEAR};
use super::soup::{Soup, veil, wisp};
use super::{colour, scatter};
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::tuning::Model;
use rookery_sim::view::BodyView;

const SHADOW_REACH: f32 = 50.0;
/// Below this share of its health, a body trails smoke.
const SMOKING: f32 = 0.45;
const PUFFS: u32 = 6;
const MOTES: u32 = 50;
/// Motes repeat in a box of this side round the camera.
const DUST_BOX: f32 = 44.0;

/// Its shadow, straight below so that its height shows, and its smoke.
pub fn around(layers: &mut Layers, live: &Live, body: &BodyView, eye: Vec3) {
    let has_shadow = !body.is_bystander || body.is_adrift || live.is_a_match();
    if let Some(depth) =
        has_shadow.then(|| live.geometry.ray(body.position, Vec3::NEG_Y, SHADOW_REACH)).flatten()
    {
        let above = body.position - Vec3::Y * (depth - 0.5).max(0.0);
        let ground = live.geometry.nearest(above, 1.0).unwrap_or(above - Vec3::Y * 0.5);
        let normal = (above - ground).normalize_or(Vec3::Y);
        let cover = 0.75 - 0.5 * depth / SHADOW_REACH;
        let shadow = [cover, cover * 0.5].map(|cover| veil(Color::srgb(0.04, 0.04, 0.09), cover));
        layers.veil.disc(body.position - Vec3::Y * depth + normal * 0.2, normal, body.radius * 1.5, shadow);
    }
    for puff in (0..PUFFS).filter(|_| {
        body.health < body.max_health * SMOKING && body.look.model != Model::Person
            || body.look.model == Model::Wreck
    }) {
        let done = (live.now() * 1.3 + puff as f32 / PUFFS as f32).fract();
        let at = body.position
            + (scatter(body.id.0.into(), puff) * 0.6 + Vec3::Y * 2.4 - body.velocity * 0.4) * done;
        let radius = (body.radius * (0.25 + done * 0.6)).min((at.distance(eye) - TOO_NEAR).max(0.0) * 0.12);
        layers.veil.disc(at, eye - at, radius, [0.9, 0.4].map(|cover| veil(SMOKE, cover * (1.0 - done))));
    }
}

/// Motes fixed in the air, which streak past a fast ship.
pub fn dust(soup: &mut Soup, live: &Live, eye: Vec3) {
    let Some(ship) = live.ship().filter(|ship| {
        live.is_chasing()
            && !live.is_driving()
            && !live.is_a_match()
            && !live.is_on_foot()
            && ship.velocity.length() > 8.0
    }) else {
        return;
    };
    let streak = ship.velocity * 0.014;
    let paint = wisp(colour(live.tuning().sky.horizon).mix(&Color::WHITE, 0.55));
    for mote in 0..MOTES {
        let offset = (scatter(77, mote) * DUST_BOX - eye).rem_euclid(Vec3::splat(DUST_BOX)) - DUST_BOX / 2.0;
        if (TOO_NEAR..DUST_BOX / 2.0).contains(&offset.length()) {
            soup.shard(
                eye + offset - streak,
                eye + offset + streak,
                0.5,
                Vec2::splat(offset.length() * FINEST * 0.8),
                paint,
            );
        }
    }
}
