//! What only Rookery knows the look of.

use super::World;
use crate::{Line, Shot};
use glam::Vec3;
use rookery_sim::frame::{Meaning, Shape};

const GRENADE_RADIUS: f32 = 0.1;
const SCORE_SIZE: f32 = 0.15;
const MARK_SIZE: f32 = 0.5;

impl World {
    /// Those in the air. There are none if your game fires.
    pub fn shots(&self) -> impl Iterator<Item = Shot> {
        let state = &self.sim().state;
        let all = &state.projectiles;
        let ahead = if self.is_waiting() { 0.0 } else { -self.behind.min(0.0) };
        let shots = (0..all.count()).map(move |index| {
            let [red, green, blue, _] = all.colours[index];
            Shot {
                position: (all.positions[index] - all.velocities[index] * ahead).into(),
                velocity: all.velocities[index].into(),
                radius: all.radii[index],
                colour: [red, green, blue],
            }
        });
        shots.chain(state.grenades.iter().map(|grenade| Shot {
            position: grenade.position.into(),
            velocity: grenade.velocity.into(),
            radius: GRENADE_RADIUS,
            colour: grenade.blow.colour.0,
        }))
    }

    /// The overlays that are on, as after the commands `overlay paths on` and `overlay all`. A point is a small cross.
    pub fn overlay_lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut add = |from: Vec3, to: Vec3, meaning: Meaning| {
            let colour = meaning.colour().to_array().map(|part| (part * 255.0) as u8);
            lines.push(Line { from: from.into(), to: to.into(), colour });
        };
        for shape in self.embedded.session().shapes() {
            match shape {
                Shape::Line(points, meaning) => {
                    points.windows(2).for_each(|ends| add(ends[0], ends[1], meaning))
                }
                Shape::Point(at, meaning) => {
                    let size = if matches!(meaning, Meaning::Score(_) | Meaning::Dropped) {
                        SCORE_SIZE
                    } else {
                        MARK_SIZE
                    };
                    Vec3::AXES.into_iter().for_each(|axis| add(at - axis * size, at + axis * size, meaning));
                }
            }
        }
        lines
    }
}
