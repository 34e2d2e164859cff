//! Each model, about a unit ball and facing -Z. Their outlines differ, so colour is not the only cue.

use super::soup::{Soup, glow, lit};
use bevy::prelude::*;
use rookery_content::tuning::{Look, Model};
use rookery_space::solids;

pub const DARK_METAL: Color = Color::srgb(0.22, 0.23, 0.28);
pub const PALE_METAL: Color = Color::srgb(0.92, 0.94, 1.0);
const SAW_TEETH: u32 = 10;

pub fn mesh(look: &Look) -> Mesh {
    let (mut soup, colour) = (Soup::default(), super::colour(look.colour));
    let (hull, light, dark, pale) = (lit(colour), glow(colour), lit(DARK_METAL), lit(PALE_METAL));
    let eye = glow(Color::WHITE);
    match look.model {
        Model::Ship => {
            soup.shard(vec3(0.0, 0.0, 0.9), vec3(0.0, 0.0, -1.6), 0.3, vec2(0.42, 0.3), pale);
            soup.shard(vec3(0.0, 0.22, 0.4), vec3(0.0, 0.12, -0.8), 0.4, vec2(0.17, 0.17), hull);
            for side in [-1.0, 1.0] {
                soup.shard(
                    vec3(side * 0.1, 0.0, -0.1),
                    vec3(side * 1.5, -0.15, 0.8),
                    0.35,
                    vec2(0.45, 0.07),
                    pale,
                );
                soup.shard(
                    vec3(side * 1.25, -0.1, 0.95),
                    vec3(side * 1.25, -0.1, -0.5),
                    0.3,
                    vec2(0.09, 0.14),
                    hull,
                );
                soup.shard(
                    vec3(side * 0.4, 0.1, 0.4),
                    vec3(side * 0.65, 0.75, 1.0),
                    0.3,
                    vec2(0.04, 0.2),
                    hull,
                );
                soup.part(solids::cuboid(), vec3(side * 0.42, 0.0, 0.6), vec3(0.3, 0.28, 0.7), dark);
                soup.part(solids::cuboid(), vec3(side * 0.42, 0.0, 0.96), vec3(0.2, 0.18, 0.04), light);
            }
        }
        Model::Dart => {
            soup.shard(vec3(0.0, 0.0, 0.9), vec3(0.0, 0.0, -1.2), 0.45, vec2(0.5, 0.42), hull);
            soup.gem(vec3(0.0, 0.1, -0.75), 0.2, eye);
            for (side, rise) in [(-1.0, 0.55), (1.0, 0.55), (-1.0, -0.55), (1.0, -0.55)] {
                soup.shard(vec3(0.0, 0.0, 0.4), vec3(side * 1.45, rise, -0.6), 0.45, vec2(0.36, 0.15), light);
            }
        }
        Model::Lance => {
            soup.shard(vec3(0.0, -1.6, 0.3), vec3(0.0, 1.6, 0.3), 0.5, vec2(0.5, 0.5), light);
            soup.shard(vec3(0.0, 0.0, 0.9), vec3(0.0, 0.0, -2.4), 0.3, vec2(0.24, 0.24), pale);
            soup.part(solids::cylinder(8), vec3(0.0, 0.0, 0.3), vec3(1.3, 0.35, 1.3), dark);
            soup.gem(vec3(0.0, 0.4, -0.2), 0.2, eye);
        }
        Model::Turret => {
            soup.part(solids::cuboid(), vec3(0.0, 0.05, 0.05), vec3(1.15, 0.95, 1.3), hull);
            soup.part(solids::cuboid(), vec3(0.0, 0.58, 0.15), vec3(0.7, 0.14, 0.9), light);
            soup.gem(vec3(0.0, 0.15, -0.65), 0.24, eye);
        }
        Model::Pylon => {
            soup.shard(vec3(0.0, -2.0, 0.0), vec3(0.0, 1.4, 0.0), 0.58, Vec2::splat(0.75), hull);
            for (height, width) in [(-0.6, 1.3), (0.0, 2.0), (0.6, 1.3)] {
                soup.part(solids::cylinder(8), vec3(0.0, height, 0.0), vec3(width, 0.12, width), light);
            }
        }
        Model::Mortar => {
            soup.part(solids::cylinder(8), vec3(0.0, -0.15, 0.0), vec3(2.0, 0.7, 2.0), hull);
            soup.part(solids::cylinder(8), vec3(0.0, 0.25, 0.0), vec3(1.5, 0.16, 1.5), light);
            soup.part(solids::cylinder(8), vec3(0.0, 0.5, 0.0), vec3(1.1, 0.4, 1.1), dark);
            soup.gem(vec3(0.0, -0.1, -1.0), 0.2, eye);
        }
        Model::Walker => {
            soup.part(solids::cuboid(), Vec3::ZERO, vec3(1.5, 1.1, 1.5), hull);
            soup.part(solids::cuboid(), vec3(0.0, 0.45, -0.1), vec3(2.2, 0.3, 0.4), dark);
            soup.part(solids::cuboid(), vec3(0.0, 0.78, -0.2), vec3(0.8, 0.46, 0.9), light);
            soup.gem(vec3(0.0, 0.88, -0.7), 0.18, eye);
        }
        Model::Ram => {
            soup.shard(vec3(0.0, 0.0, 1.0), vec3(0.0, 0.0, -1.3), 0.6, vec2(0.85, 0.7), hull);
            for side in [-1.0, 1.0] {
                soup.shard(
                    vec3(side * 0.5, 0.1, 0.5),
                    vec3(side * 1.25, 0.35, -0.3),
                    0.7,
                    Vec2::splat(0.24),
                    light,
                );
                soup.shard(
                    vec3(side * 1.15, 0.3, -0.1),
                    vec3(side * 0.8, 0.45, -2.0),
                    0.15,
                    Vec2::splat(0.2),
                    light,
                );
            }
            soup.gem(vec3(0.0, 0.6, -0.45), 0.2, eye);
        }
        Model::Blade => {
            // Upright and across its path, so that its target sees the whole disc.
            for tooth in 0..SAW_TEETH {
                let out = |turn: f32| {
                    Vec2::from_angle((tooth as f32 + turn) * std::f32::consts::TAU / SAW_TEETH as f32)
                        .extend(0.0)
                };
                soup.shard(
                    out(0.0) * 0.1,
                    out(0.5) * 1.35,
                    0.6,
                    vec2(0.22, 0.22),
                    if tooth % 2 == 0 { light } else { hull },
                );
            }
            soup.shard(vec3(0.0, 0.0, 0.6), vec3(0.0, 0.0, -0.6), 0.5, vec2(0.6, 0.6), dark);
            soup.gem(vec3(0.0, 0.0, -0.5), 0.22, eye);
        }
    }
    soup.into_mesh()
}
