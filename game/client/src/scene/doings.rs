//! What agents do and leave: shields, beams, grenades and bodies. And the lights that they are seen by.

use super::colour;
use super::effects::Layers;
use super::models::DARK_METAL;
use super::soup::{glow, lit, veil, wisp};
use crate::live::Live;
use bevy::prelude::*;
use rookery_sim::interact::{Icon, Prop};

const SHIELD: Color = Color::srgb(0.45, 0.85, 1.0);
const BALM: Color = Color::srgb(0.45, 1.0, 0.55);
const DANGER: Color = Color::srgb(1.0, 0.25, 0.15);

pub fn draw(layers: &mut Layers, live: &Live, eye: Vec3) {
    for (body, manner) in live.bodies.iter().filter_map(|body| Some((body, body.manner.as_ref()?))) {
        if manner.is_shielded {
            let radius = body.capsule().height() * 0.5 + body.radius * 0.7;
            let towards = (eye - body.position).normalize_or(Vec3::Y);
            layers.veil.disc(
                body.position + towards * body.radius,
                towards,
                radius,
                [veil(SHIELD, 0.05), veil(SHIELD, 0.5)],
            );
        }
        if let Some(to) = manner.beam {
            let girth = 0.04 + 0.02 * live.comfort.flicker(live.now() * 4.0);
            layers.solid.shard(
                body.position + body.capsule().chest(),
                to,
                0.5,
                Vec2::splat(girth),
                wisp(BALM),
            );
        }
    }
    for prop in &live.picture.frame.props {
        match prop.icon {
            Icon::Grenade => grenade(layers, live, prop),
            Icon::Corpse if prop.level > 0.0 => super::people::fallen(&mut layers.solid, prop),
            Icon::Corpse => layers.solid.drum(
                prop.position,
                vec3(prop.radius * 2.0, 0.5, prop.radius * 1.6),
                lit(colour(prop.colour).darker(0.2)),
            ),
            Icon::Objective => layers.solid.gem(
                prop.position + Vec3::Y * (0.8 + (live.now() * 2.0).sin() * 0.08),
                0.14,
                glow(colour(prop.colour)),
            ),
            _ => {}
        }
    }
    for light in super::lamplight::lights_on(live) {
        layers.solid.gem(light.at, (light.radius * 0.025).min(0.3), glow(colour(light.colour)));
    }
}

/// It blinks faster as its fuse burns. Once it is down, a ring shows its blast.
fn grenade(layers: &mut Layers, live: &Live, prop: &Prop) {
    let at = prop.position - prop.velocity * live.lag;
    let blink = live.comfort.flicker(prop.level * prop.level * 9.0);
    layers.solid.gem(at, 0.16, if blink >= 0.5 { glow(colour(prop.colour)) } else { lit(DARK_METAL) });
    if prop.velocity.length() < 3.0 {
        layers.solid.hoop(at, Vec3::Y, prop.radius, 0.08, wisp(DANGER));
        layers.veil.disc(at, Vec3::Y, prop.radius * prop.level, [veil(DANGER, 0.1), veil(DANGER, 0.35)]);
    }
}
