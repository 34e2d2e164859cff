//! A block that moves pushes bodies ahead of it, and never through anything.

use crate::body::Body;
use glam::{Vec3, ivec3};
use rookery_space::{Geometry, Hinge, SKIN};

/// A block moves in steps of this share of the smallest radius in its way, so that it passes no body's centre.
const STEP: f32 = 0.5;
const MOST_STEPS: f32 = 256.0;
/// How many of its radii a body that is inside a block may be moved to free it.
const FURTHEST_WAY_OUT: u8 = 48;

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// It stays where it was rather than trap a body.
    Yielding,
    /// It moves whatever is in the way.
    Forceful,
    /// It is put in its place, and passes through nothing on the way.
    Placed,
}

pub struct Move {
    /// Its index among the geometry's pieces.
    pub piece: usize,
    pub offset: Vec3,
    pub hinge: Option<Hinge>,
    pub manner: Manner,
}

pub enum Outcome {
    Stopped,
    /// With the indices of the bodies that had nowhere to go.
    Moved {
        crushed: Vec<usize>,
    },
}

pub fn move_block(
    geometry: &mut Geometry,
    bodies: &mut [Body],
    Move { piece, offset, hinge, manner }: Move,
) -> Outcome {
    let block = &mut geometry.pieces[piece];
    let start = block.offset;
    let before = block.aabb();
    let mut crushed = Vec::new();
    if !block.place(offset, hinge) {
        return Outcome::Moved { crushed };
    }
    let swept = if manner == Manner::Placed { block.aabb() } else { before.joined(&block.aabb()) };
    let near = bodies.iter().enumerate().filter(|(_, body)| swept.distance(body.position) < body.radius);
    let mut places = Vec::from_iter(near.map(|(index, body)| (index, body.position)));
    let Some(smallest) = places.iter().map(|(index, _)| bodies[*index].radius).reduce(f32::min) else {
        return Outcome::Moved { crushed };
    };
    let mut walls = geometry.clone();
    walls.pieces.remove(piece);
    geometry.pieces[piece].place(start, hinge);
    let was_free =
        Vec::from_iter(places.iter().map(|(index, at)| fits(geometry, *at, bodies[*index].radius)));
    let travel = if manner == Manner::Placed { 0.0 } else { start.distance(offset) };
    let steps = (travel / (smallest * STEP)).ceil().clamp(1.0, MOST_STEPS) as u32;
    for step in (0..steps).rev() {
        geometry.pieces[piece].place(offset.lerp(start, step as f32 / steps as f32), hinge);
        for ((index, at), was_free) in places.iter_mut().zip(&was_free) {
            let body = &bodies[*index];
            let pushed = geometry.push_out(*at, body.radius);
            if fits(geometry, pushed, body.radius) && walls.is_line_clear(*at, pushed) {
                *at = pushed;
            } else if manner == Manner::Yielding && *was_free && !body.is_inert() {
                geometry.pieces[piece].place(start, hinge);
                return Outcome::Stopped;
            } else if step == 0 {
                match way_out(geometry, &walls, *at, body.radius) {
                    Some(free) => *at = free,
                    None if manner == Manner::Forceful || body.is_inert() => crushed.push(*index),
                    None => {}
                }
            }
        }
    }
    for (index, at) in places {
        bodies[index].position = at;
    }
    Outcome::Moved { crushed }
}

fn fits(geometry: &Geometry, at: Vec3, radius: f32) -> bool {
    geometry.has_room(at, radius - SKIN)
}

/// The closest free place that a body can get to with none of `walls` between.
fn way_out(geometry: &Geometry, walls: &Geometry, from: Vec3, radius: f32) -> Option<Vec3> {
    let ways =
        (0..27).filter_map(|way| ivec3(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1).as_vec3().try_normalize());
    let places = (1..=FURTHEST_WAY_OUT)
        .flat_map(|radii| ways.clone().map(move |way| from + way * radius * f32::from(radii)));
    places.into_iter().find(|place| geometry.has_room(*place, radius) && walls.is_line_clear(from, *place))
}
