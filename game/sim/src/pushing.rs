//! A block that moves carries walkers that stand on it and pushes bodies ahead of it, and never through anything.

use crate::body::Body;
use glam::{Vec3, ivec3};
use rookery_content::tuning::Gait;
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
    /// It pushes what it can, and goes through a body that has nowhere to go.
    Harmless,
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

/// Feet this close over a block stand on it.
const UNDERFOOT: f32 = 0.25;

pub fn move_block(geometry: &mut Geometry, bodies: &mut [Body], wanted: Move) -> Outcome {
    let block = &geometry.pieces[wanted.piece];
    let shift = wanted.offset - block.offset;
    let stands_on_it = |body: &Body| {
        let feet = body.position + body.support;
        let under = || geometry.ray_to_piece(body.position, Vec3::NEG_Y, UNDERFOOT - body.support.y);
        body.gait == Gait::Walk
            && block.aabb().distance(feet) < UNDERFOOT
            && under().is_some_and(|(_, piece)| piece == Some(block.id))
    };
    let carries = shift != Vec3::ZERO && wanted.manner != Manner::Placed;
    let riders = Vec::from_iter(
        (0..bodies.len()).take_while(|_| carries).filter(|index| stands_on_it(&bodies[*index])),
    );
    let outcome = push_bodies(geometry, bodies, wanted);
    for index in riders.into_iter().filter(|_| !matches!(outcome, Outcome::Stopped)) {
        let body = &mut bodies[index];
        body.put_hull_at(geometry.slide(body.hull(), shift, body.radius, 1.0).position);
    }
    outcome
}

fn push_bodies(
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
    let is_near = |body: &Body| swept.distance(body.hull()).min(swept.distance(body.muzzle())) < body.radius;
    // The solver moves what is loose.
    let near = bodies.iter().enumerate().filter(|(_, body)| !body.is_loose && is_near(body));
    let mut places = Vec::from_iter(near.map(|(index, body)| (index, body.hull())));
    let Some(smallest) = places.iter().map(|(index, _)| bodies[*index].radius).reduce(f32::min) else {
        return Outcome::Moved { crushed };
    };
    let mut walls = geometry.clone();
    walls.pieces.remove(piece);
    geometry.pieces[piece].place(start, hinge);
    let was_free = Vec::from_iter(places.iter().map(|(index, at)| fits(geometry, *at, &bodies[*index])));
    let travel = if manner == Manner::Placed { 0.0 } else { start.distance(offset) };
    let steps = (travel / (smallest * STEP)).ceil().clamp(1.0, MOST_STEPS) as u32;
    for step in (0..steps).rev() {
        geometry.pieces[piece].place(offset.lerp(start, step as f32 / steps as f32), hinge);
        for ((index, at), was_free) in places.iter_mut().zip(&was_free) {
            let body = &bodies[*index];
            let pushed = pushed_out(geometry, *at, body);
            let buckles = manner == Manner::Yielding && body.shaft > 0.0 && pushed.y < at.y - SKIN;
            if fits(geometry, pushed, body) && !buckles && walls.is_line_clear(*at, pushed) {
                *at = pushed;
            } else if manner == Manner::Yielding && *was_free {
                geometry.pieces[piece].place(start, hinge);
                return Outcome::Stopped;
            } else if step == 0 {
                match way_out(geometry, &walls, *at, body.radius) {
                    Some(free) => *at = free,
                    None if manner == Manner::Forceful => crushed.push(*index),
                    None => {}
                }
            }
        }
    }
    for (index, at) in places {
        bodies[index].put_hull_at(at);
    }
    Outcome::Moved { crushed }
}

/// From the hull to the head, of a body that has one.
fn neck(body: &Body) -> Option<Vec3> {
    (body.shaft > 0.0).then(|| body.muzzle() - body.hull())
}

fn pushed_out(geometry: &Geometry, hull: Vec3, body: &Body) -> Vec3 {
    let hull = geometry.push_out(hull, body.radius);
    neck(body).map_or(hull, |neck| geometry.push_out(hull + neck, body.radius) - neck)
}

fn fits(geometry: &Geometry, hull: Vec3, body: &Body) -> bool {
    let has_room = |at: Vec3| geometry.has_room(at, body.radius - SKIN);
    has_room(hull) && neck(body).is_none_or(|neck| has_room(hull + neck))
}

/// The closest free place that a body can get to with none of `walls` between.
pub fn way_out(geometry: &Geometry, walls: &Geometry, from: Vec3, radius: f32) -> Option<Vec3> {
    let ways =
        (0..27).filter_map(|way| ivec3(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1).as_vec3().try_normalize());
    let places = (1..=FURTHEST_WAY_OUT)
        .flat_map(|radii| ways.clone().map(move |way| from + way * radius * f32::from(radii)));
    places.into_iter().find(|place| geometry.has_room(*place, radius) && walls.is_line_clear(from, *place))
}
