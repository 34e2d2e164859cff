//! All that is on the ground, as outlines seen from above. Crashes are found from these alone, and never
//! from lanes or turns.

use super::{HALF_LENGTH, HALF_WIDTH, Traffic};
use crate::Id;
use crate::body::Body;
use crate::rules::Env;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rookery_ai::Arena;
use rookery_content::tuning::Gait;
use rookery_space::Buckets;
use std::collections::BTreeSet;

const CELL: f32 = 10.0;
const OBSTACLE_CELL: f32 = 64.0;
const STANDS_BELOW: f32 = 0.5;
/// Things farther above or below each other than this do not meet.
const HEADROOM: f32 = 4.0;

/// All that is within `radius` of a line.
#[derive(Clone, Copy)]
pub struct Outline {
    centre: Vec2,
    /// From the centre to one end of the line.
    arm: Vec2,
    radius: f32,
    extent: f32,
}

pub struct Shape {
    pub id: Id,
    pub outline: Outline,
    height: f32,
    /// Only for a car that is on the road.
    pub lane: Option<usize>,
    pub is_out_of_lane: bool,
    pub is_standing: bool,
    is_a_car: bool,
}

pub struct Crowd {
    shapes: Vec<Shape>,
    all: Buckets,
    /// Those that do not keep to a lane, as indices into the shapes.
    strays: (Vec<usize>, Buckets),
    /// No outline reaches farther from its centre.
    extent: f32,
}

impl Outline {
    pub fn of_car(centre: Vec2, way: Vec2, radius: f32) -> Self {
        Self {
            centre,
            arm: way * radius * (HALF_LENGTH - HALF_WIDTH),
            radius: radius * HALF_WIDTH,
            extent: radius * HALF_LENGTH,
        }
    }

    fn of(body: &Body) -> Self {
        match body.gait {
            Gait::Drive => Self::of_car(body.position.xz(), body.heading().xz(), body.radius),
            _ => {
                Self { centre: body.position.xz(), arm: Vec2::ZERO, radius: body.radius, extent: body.radius }
            }
        }
    }

    fn distance_to(&self, point: Vec2) -> f32 {
        let along = (point - self.centre).dot(self.arm) / self.arm.length_squared().max(1e-6);
        point.distance(self.centre + self.arm * along.clamp(-1.0, 1.0))
    }

    #[inline]
    pub fn is_within(&self, other: &Self, margin: f32) -> bool {
        let reach = self.extent + other.extent + margin;
        self.centre.distance_squared(other.centre) < reach * reach && self.gap_to(other) < margin
    }

    /// Below zero where they overlap. Lines that cross are always closer at an end than their radii.
    pub fn gap_to(&self, other: &Self) -> f32 {
        let ends = |a: &Self, b: &Self| b.distance_to(a.centre + a.arm).min(b.distance_to(a.centre - a.arm));
        ends(self, other).min(ends(other, self)).min(self.centre.distance(other.centre))
            - self.radius
            - other.radius
    }
}

impl Crowd {
    pub(super) fn of(
        traffic: &Traffic,
        env: Env,
        bodies: &Arena<Body>,
        is_at_rest: impl Fn(Id) -> bool,
    ) -> Self {
        let grounded = bodies.values().iter().filter(|body| match body.gait {
            _ if body.is_loose => is_at_rest(body.id),
            Gait::Walk => env.level.network.covers(body.position),
            gait => gait == Gait::Drive,
        });
        let shapes = Vec::from_iter(grounded.map(|body| {
            let car = traffic.cars.get(body.id);
            Shape {
                id: body.id,
                outline: Outline::of(body),
                height: body.position.y + body.support.y,
                lane: car.and_then(|car| Some(car.spot?.lane)),
                is_out_of_lane: car.is_some_and(|car| car.spot.is_some() && car.swerve.is_some()),
                is_standing: body.velocity.length_squared() < STANDS_BELOW * STANDS_BELOW,
                is_a_car: car.is_some(),
            }
        }));
        let strays = Vec::from_iter(
            (0..shapes.len()).filter(|it| shapes[*it].lane.is_none() || shapes[*it].is_out_of_lane),
        );
        let buckets = Buckets::new(OBSTACLE_CELL, strays.iter().map(|it| shapes[*it].outline.centre));
        Self {
            all: Buckets::new(CELL, shapes.iter().map(|it| it.outline.centre)),
            strays: (strays, buckets),
            extent: shapes.iter().map(|it| it.outline.extent).fold(0.0, f32::max),
            shapes,
        }
    }

    pub fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = &Shape> {
        let near = self.all.near(point.xz(), reach).into_iter().map(|index| &self.shapes[index]);
        near.filter(move |it| {
            it.outline.centre.distance(point.xz()) <= reach && (it.height - point.y).abs() < HEADROOM
        })
    }

    fn has_stray(&self, point: Vec3, reach: f32, counts: impl Fn(&Shape) -> bool) -> bool {
        let mut is_found = false;
        self.strays.1.visit(point.xz(), reach, |index| {
            let shape = &self.shapes[self.strays.0[index]];
            is_found |= shape.outline.centre.distance_squared(point.xz()) <= reach * reach && counts(shape);
        });
        is_found
    }

    pub fn is_orderly(&self) -> bool {
        self.strays.0.is_empty()
    }

    pub fn has_obstacle(&self, point: Vec3, reach: f32) -> bool {
        self.has_stray(point, reach, |_| true)
    }

    pub fn has_standing_obstacle(&self, point: Vec3, reach: f32) -> bool {
        self.has_stray(point, reach, |it| it.is_standing || it.is_out_of_lane)
    }
}

pub(super) fn new_crashes(traffic: &mut Traffic, crowd: &Crowd) -> Vec<[Id; 2]> {
    let mut touching = BTreeSet::new();
    for shape in crowd.shapes.iter().filter(|shape| shape.is_a_car) {
        crowd.all.visit(shape.outline.centre, crowd.extent * 2.0, |index| {
            let other = &crowd.shapes[index];
            let is_level = (other.height - shape.height).abs() < HEADROOM;
            if shape.id < other.id
                && other.is_a_car
                && is_level
                && shape.outline.is_within(&other.outline, 0.0)
            {
                touching.insert((shape.id, other.id));
            }
        });
    }
    let crashes = Vec::from_iter(touching.difference(&traffic.touching).map(|pair| [pair.0, pair.1]));
    traffic.touching = touching;
    traffic.collisions += crashes.len() as u32;
    crashes
}
