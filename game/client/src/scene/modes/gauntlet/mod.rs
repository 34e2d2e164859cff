//! Swinging lamps, checkpoints, and the ground that a trap is about to hit.

use super::Viewer;
use crate::live::Live;
use crate::scene::effects::Layers;
use crate::scene::models::{DARK_METAL, PALE_METAL};
use crate::scene::particles::SMOKE;
use crate::scene::soup::{glow, lit, veil};
use crate::scene::{chance, colour};
use bevy::prelude::*;
use rookery_modes::gauntlet::lamp::{POST_DEPTH, POST_WIDTH};
use rookery_modes::gauntlet::tuning::Gauntlet;
use rookery_modes::gauntlet::tuning::Lamp;
use rookery_sim::interact::{Icon, Prop};
use rookery_sim::math::Heading;

const ARCH: f32 = 5.5;
const DUST_PUFFS: u32 = 10;

pub fn draw(layers: &mut Layers, live: &Live, Viewer { eye, .. }: Viewer) {
    let of = |icon| live.picture.frame.props.iter().filter(move |prop| prop.icon == icon);
    for (prop, spec) in of(Icon::Lamp).zip(live.tuning().section::<Gauntlet>().lamps.values()) {
        lamp(layers, spec, prop, prop.position - prop.velocity * live.lag, eye);
    }
    for prop in of(Icon::Checkpoint) {
        gate(layers, prop);
    }
    for prop in of(Icon::Hazard) {
        danger(layers, live, prop, eye);
    }
}

fn lamp(layers: &mut Layers, spec: &Lamp, prop: &Prop, head: Vec3, eye: Vec3) {
    let right = Heading { yaw: spec.yaw, pitch: 0.0 }.right();
    let pivot = spec.at + Vec3::Y * spec.height;
    let tint = colour(prop.colour);
    let soup = &mut layers.solid;
    let mut rod = |from: Vec3, to: Vec3, girth: f32| {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        soup.hinged(from.midpoint(to), turn, |soup| {
            soup.drum(Vec3::ZERO, vec3(girth, from.distance(to), girth), lit(PALE_METAL.darker(0.3)))
        });
    };
    let top = pivot + right * spec.post;
    rod(top - Vec3::Y * (spec.height + POST_DEPTH), top + Vec3::Y * 0.4, POST_WIDTH);
    rod(top, pivot, 0.25);
    rod(pivot, head, 0.12);
    // It hangs along its chain, until it turns to stare.
    let look = prop.toward.normalize_or((head - pivot).normalize_or(Vec3::NEG_Y));
    soup.hinged(head, Quat::from_rotation_arc(Vec3::NEG_Y, look), |soup| {
        soup.drum(Vec3::Y * 0.55 * spec.radius, vec3(0.7, 0.5, 0.7) * spec.radius, lit(DARK_METAL));
        soup.drum(Vec3::Y * 0.25 * spec.radius, vec3(1.8, 0.25, 1.8) * spec.radius, lit(DARK_METAL));
        soup.drum(Vec3::Y * -0.25 * spec.radius, vec3(1.2, 0.8, 1.2) * spec.radius, glow(tint));
    });
    layers.veil.disc(head, eye - head, spec.radius * 1.8, [0.45, 0.0].map(|cover| veil(tint, cover)));
}

fn gate(layers: &mut Layers, prop: &Prop) {
    let light = glow(colour(prop.colour));
    let half = prop.radius - 0.4;
    layers.solid.hinged(
        prop.position,
        Transform::IDENTITY.looking_to(prop.toward, Vec3::Y).rotation,
        |soup| {
            soup.block(Vec3::Y * ARCH, vec3(half * 2.0, 0.25, 0.25), light);
            soup.block(Vec3::ZERO, vec3(half * 2.0, 0.06, 0.3), light);
            for side in [-1.0, 1.0] {
                soup.block(vec3(side * half, ARCH / 2.0, 0.0), vec3(0.3, ARCH, 0.3), light);
                // An arrow on the ground, the way on.
                soup.hinged(Vec3::NEG_Z * 3.0, Quat::from_rotation_y(side * 0.7), |soup| {
                    soup.block(Vec3::Z * 0.8, vec3(0.3, 0.06, 1.8), light)
                });
            }
        },
    );
}

fn danger(layers: &mut Layers, live: &Live, prop: &Prop, eye: Vec3) {
    let along = Vec3::Y.cross(prop.toward).normalize_or_zero() * prop.radius;
    let corner = prop.position - along + Vec3::Y * 0.06;
    let cover = 0.3 + live.comfort.flicker(live.now() * 3.0) * 0.4;
    layers.veil.card(corner, prop.toward, along * 2.0, veil(colour(prop.colour), cover));
    for puff in 0..DUST_PUFFS {
        let done = (live.now() * 1.4 + chance(7, puff)).fract();
        let at = prop.position
            + along * (chance(8, puff) * 2.0 - 1.0)
            + (prop.toward.normalize_or_zero() + Vec3::Y) * done * 2.0;
        layers.veil.disc(
            at,
            eye - at,
            0.3 + done * 0.8,
            [0.9, 0.3].map(|cover| veil(SMOKE.lighter(0.2), cover * (1.0 - done))),
        );
    }
}
