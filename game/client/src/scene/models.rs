//! Each model, about a unit ball and facing -Z: a rigid core, and joints that move with its posture.
//! Their outlines differ, so colour is not the only cue.

use super::posture::Posture;
use super::soup::{Paint, Soup, glow, lit};
use super::{figures, vehicles};
use bevy::prelude::*;
use rookery_content::tuning::{Look, Model};
use std::f32::consts::TAU;

pub const DARK_METAL: Color = Color::srgb(0.24, 0.25, 0.33);
pub const PALE_METAL: Color = Color::srgb(0.9, 0.92, 0.98);
const SAW_TEETH: u32 = 10;

/// Whether it is built up from the ground, and not about its centre.
pub fn stands(model: Model) -> bool {
    matches!(model, Model::Car | Model::Person)
}

/// Whether it is drawn by [`super::people`], with no rigid core.
pub fn is_posed(body: &rookery_sim::view::BodyView) -> bool {
    body.look.model == Model::Person && body.height.is_some()
}

/// Whether it has legs of its own, or none, whatever its gait.
pub fn is_whole(model: Model) -> bool {
    stands(model) || matches!(model, Model::Giant | Model::Wreck | Model::Rubble)
}

/// Its colour lit and glowing, dark and pale metal, and an eye.
fn paints(look: &Look) -> [Paint; 5] {
    let colour = super::colour(look.colour);
    [lit(colour), glow(colour), lit(DARK_METAL), lit(PALE_METAL), glow(Color::WHITE)]
}

pub fn mesh(look: &Look, is_whole: bool) -> Mesh {
    let mut soup = Soup::default();
    core(&mut soup, look);
    if is_whole {
        joints(&mut soup, look, &Posture::default(), 0.0);
    }
    soup.into_mesh()
}

fn core(soup: &mut Soup, look: &Look) {
    let [hull, light, dark, pale, eye] = paints(look);
    match look.model {
        Model::Helicopter => vehicles::helicopter(soup, hull),
        Model::Transport => vehicles::transport(soup, hull),
        Model::Car => vehicles::car(soup, hull),
        Model::Wreck => vehicles::wreck(soup),
        Model::Rubble => vehicles::rubble(soup, hull),
        Model::Radar => vehicles::facility(soup, hull),
        Model::Person => figures::torso(soup, hull),
        // These are drawn through their joints.
        Model::Giant | Model::Truck => soup.gem(Vec3::ZERO, 0.4, light),
        Model::Ship => {
            soup.shard(vec3(0.0, 0.0, 1.0), vec3(0.0, -0.04, -1.75), 0.36, vec2(0.46, 0.3), pale);
            soup.shard(vec3(0.0, 0.2, 0.35), vec3(0.0, 0.1, -0.95), 0.4, vec2(0.19, 0.2), light);
            soup.shard(vec3(0.0, -0.14, 0.8), vec3(0.0, -0.12, -1.0), 0.3, vec2(0.3, 0.24), dark);
            soup.block(vec3(0.0, 0.04, 0.55), vec3(0.6, 0.3, 0.6), dark);
            soup.shard(vec3(0.0, 0.15, 0.3), vec3(0.0, 0.72, 1.05), 0.35, vec2(0.04, 0.22), hull);
        }
        Model::Dart => {
            soup.shard(vec3(0.0, 0.0, 0.9), vec3(0.0, 0.0, -1.2), 0.45, vec2(0.55, 0.46), hull);
            soup.block(vec3(0.0, 0.0, 0.3), vec3(0.6, 0.6, 0.5), dark);
            soup.gem(vec3(0.0, 0.1, -0.75), 0.2, eye);
        }
        Model::Lance => {
            soup.shard(vec3(0.0, -1.6, 0.3), vec3(0.0, 1.6, 0.3), 0.5, vec2(0.5, 0.5), light);
            soup.drum(vec3(0.0, 0.0, 0.3), vec3(1.3, 0.35, 1.3), dark);
            soup.gem(vec3(0.0, 0.4, -0.2), 0.2, eye);
        }
        Model::Turret => {
            soup.block(vec3(0.0, 0.05, 0.05), vec3(1.15, 0.95, 1.3), hull);
            soup.gem(vec3(0.0, 0.15, -0.65), 0.24, eye);
        }
        Model::Queen => {
            soup.barrel(vec3(0.0, 0.05, -0.1), vec3(1.35, 1.25, 1.1), dark);
            soup.barrel(vec3(0.0, 0.1, -0.75), vec3(0.95, 0.85, 0.55), hull);
            for (band, paint) in [hull, dark, hull].into_iter().enumerate() {
                let band = band as f32;
                soup.barrel(
                    vec3(0.0, -0.08 * band, 0.55 + band * 0.24),
                    vec3(1.5 - band * 0.2, 1.4 - band * 0.2, 0.24),
                    paint,
                );
            }
            for side in [-1.0, 1.0] {
                soup.gem(vec3(side * 0.36, 0.42, -0.92), 0.17, eye);
            }
            for prong in -2..=2 {
                let x = prong as f32 * 0.17;
                soup.shard(
                    vec3(x, 0.4, -0.7),
                    vec3(x * 1.9, 1.25 - x.abs(), -0.6),
                    0.25,
                    Vec2::splat(0.08),
                    light,
                );
            }
        }
        Model::Pylon => soup.shard(vec3(0.0, -2.0, 0.0), vec3(0.0, 1.4, 0.0), 0.58, Vec2::splat(0.75), hull),
        Model::Mortar => {
            soup.drum(vec3(0.0, -0.15, 0.0), vec3(2.0, 0.7, 2.0), hull);
            soup.gem(vec3(0.0, -0.1, -1.0), 0.2, eye);
        }
        Model::Walker => {
            soup.block(Vec3::ZERO, vec3(1.5, 1.1, 1.5), hull);
            soup.block(vec3(0.0, 0.45, -0.1), vec3(2.2, 0.3, 0.4), dark);
        }
        Model::Ram => {
            soup.shard(vec3(0.0, 0.0, 1.0), vec3(0.0, 0.0, -1.3), 0.6, vec2(0.85, 0.7), hull);
            soup.gem(vec3(0.0, 0.6, -0.45), 0.2, eye);
        }
        Model::Blade => {
            soup.shard(vec3(0.0, 0.0, 0.6), vec3(0.0, 0.0, -0.6), 0.5, vec2(0.6, 0.6), dark);
            soup.gem(vec3(0.0, 0.0, -0.5), 0.22, eye);
        }
    }
}

/// Every kind opens up as its warning builds, so that its shape tells of the attack too.
pub fn joints(soup: &mut Soup, look: &Look, posture: &Posture, now: f32) {
    let [hull, light, dark, pale, eye] = paints(look);
    let &Posture { menace, recoil, .. } = posture;
    let haste = posture.thrust.value.length().min(1.0);
    match look.model {
        Model::Ship
        | Model::Car
        | Model::Wreck
        | Model::Rubble
        | Model::Radar
        | Model::Giant
        | Model::Truck => {}
        Model::Helicopter => vehicles::rotor(soup, Vec3::Y * 0.56, 3.2, now),
        Model::Transport => {
            vehicles::rotor(soup, vec3(0.0, 0.56, -0.8), 2.4, now);
            vehicles::rotor(soup, vec3(0.0, 0.78, 0.85), 2.4, -now);
        }
        Model::Person => figures::limbs(soup, hull, posture.swing()),
        Model::Queen => {
            for (side, sweep) in [(-1.0, 0.0), (1.0, 0.0), (-1.0, 0.6), (1.0, 0.6)] {
                let beat = 0.35 + menace * 0.5 - sweep * 0.4 + (now * 14.0 + sweep * 3.0).sin() * 0.14;
                let turn =
                    Quat::from_rotation_z(side * beat) * Quat::from_rotation_y(-side * (sweep + haste * 0.3));
                soup.hinged(vec3(side * 0.35, 0.5, 0.0), turn, |soup| {
                    soup.shard(Vec3::ZERO, Vec3::X * side * (2.3 - sweep), 0.65, vec2(0.42, 0.04), pale)
                });
                let knee = vec3(side * 0.85, -0.7, sweep - 0.4);
                soup.shard(vec3(side * 0.3, -0.4, sweep - 0.3), knee, 0.5, Vec2::splat(0.08), dark);
                soup.shard(
                    knee,
                    knee + vec3(-side * 0.3, -0.6 + menace * 0.3, -0.3 - menace * 0.5),
                    0.2,
                    Vec2::splat(0.07),
                    light,
                );
            }
        }
        Model::Dart => {
            for (side, rise) in [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)] {
                let flap = posture.flex(side) + rise * (0.36 + menace * 0.35 + (now * 5.0).sin() * 0.06);
                let turn =
                    Quat::from_rotation_z(flap * side) * Quat::from_rotation_y(side * (0.6 - haste * 0.6));
                soup.hinged(vec3(0.0, 0.0, 0.3), turn, |soup| {
                    soup.shard(Vec3::ZERO, Vec3::X * side * 1.85, 0.45, vec2(0.36, 0.15), light)
                });
            }
        }
        Model::Lance => {
            let slide = Vec3::Z * (recoil * 0.9 - menace * 0.5);
            soup.shard(
                vec3(0.0, 0.0, 0.9) + slide,
                vec3(0.0, 0.0, -2.4) + slide,
                0.3,
                vec2(0.24, 0.24),
                pale,
            );
            for vane in 0..3 {
                let turn = Quat::from_rotation_z(vane as f32 * TAU / 3.0 + now + menace * 6.0)
                    * Quat::from_rotation_x(0.25 + menace * 0.8);
                soup.hinged(vec3(0.0, 0.0, -0.5), turn, |soup| {
                    soup.shard(Vec3::ZERO, Vec3::NEG_Z * 1.3, 0.6, vec2(0.18, 0.06), hull)
                });
            }
        }
        Model::Turret => {
            soup.hinged(vec3(0.0, 0.55, 0.6), Quat::from_rotation_x(menace * 0.7 + recoil * 0.5), |soup| {
                soup.block(vec3(0.0, 0.05, -0.5), vec3(0.8, 0.14, 1.0), light)
            })
        }
        Model::Pylon => {
            for (height, width) in [(-0.6, 1.3), (0.0, 2.0), (0.6, 1.3)] {
                let turn =
                    Quat::from_rotation_y(now * (1.0 + height)) * Quat::from_rotation_x(0.14 + recoil * 0.4);
                let size = vec3(width, 0.12, width) * (1.0 + menace * 0.45);
                soup.hinged(Vec3::Y * height * (1.0 + menace * 0.7), turn, |soup| {
                    soup.drum(Vec3::ZERO, size, light)
                });
            }
        }
        Model::Mortar => {
            let lift = menace * 0.25 - recoil * 0.25;
            soup.drum(vec3(0.0, 0.25 + lift * 0.5, 0.0), vec3(1.5, 0.16 + lift.max(0.0), 1.5), light);
            soup.drum(vec3(0.0, 0.5 + lift, 0.0), vec3(1.1, 0.4, 1.1), dark);
        }
        Model::Walker => {
            let glance = Quat::from_rotation_y((now * 0.9).sin() * 0.5 * (1.0 - menace) + posture.flex(1.0));
            soup.hinged(vec3(0.0, 0.78 + menace * 0.2, -0.2 + recoil * 0.3), glance, |soup| {
                soup.block(Vec3::ZERO, vec3(0.8, 0.46, 0.9), light);
                soup.gem(vec3(0.0, 0.1, -0.5), 0.18, eye);
            });
        }
        Model::Ram => {
            for side in [-1.0, 1.0] {
                let turn = Quat::from_rotation_z(posture.flex(side) * side)
                    * Quat::from_rotation_y(side * (haste * 0.15 - menace * 0.6));
                soup.hinged(vec3(side * 0.5, 0.1, 0.5), turn, |soup| {
                    soup.shard(Vec3::ZERO, vec3(side * 0.75, 0.25, -0.8), 0.7, Vec2::splat(0.24), light);
                    soup.shard(
                        vec3(side * 0.65, 0.2, -0.6),
                        vec3(side * 0.3, 0.35, -2.5),
                        0.15,
                        Vec2::splat(0.2),
                        light,
                    );
                });
            }
        }
        // Upright and across its path, so that its target sees the whole disc.
        Model::Blade => {
            for tooth in 0..SAW_TEETH {
                let out =
                    |turn: f32| Vec2::from_angle((tooth as f32 + turn) * TAU / SAW_TEETH as f32).extend(0.0);
                let paint = if tooth % 2 == 0 { light } else { hull };
                soup.shard(out(0.0) * 0.1, out(0.5) * (1.35 + menace * 0.6), 0.6, vec2(0.22, 0.22), paint);
            }
        }
    }
}
