//! All that is on the ground, as outlines seen from above. Crashes are found from these alone, and never
//! from lanes or turns.

use super::{Crash, HALF_LENGTH, HALF_WIDTH, Traffic};
use crate::Id;
use crate::body::Body;
use crate::rules::Env;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rookery_ai::{Arena, prefetch};
use rookery_content::tuning::Gait;
use rookery_space::{Buckets, Cuboid};
use std::collections::BTreeSet;

const CELL: f32 = 10.0;
const OBSTACLE_CELL: f32 = 64.0;
/// The share by which a square's outline is widened, to take in most of its corners.
const CORNERS: f32 = 0.2;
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
    /// A car that is fast enough to knock a person down.
    is_a_danger: bool,
    is_a_walker: bool,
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

    /// Along its longest side, as seen from above.
    fn of_cuboid(shape: &Cuboid) -> Self {
        let sides = Vec3::AXES.map(|axis| (shape.rotation * (axis * shape.half)).with_y(0.0));
        let longest =
            sides.into_iter().max_by_key(|side| side.length_squared().to_bits()).unwrap_or_default();
        let way = longest.normalize_or(Vec3::X);
        let width = shape.reach(way.cross(Vec3::Y));
        let length = shape.reach(way).max(width);
        let radius = width * (1.0 + CORNERS * width / length);
        Self {
            centre: shape.centre.xz(),
            arm: way.xz() * (length - width),
            radius,
            extent: length - width + radius,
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

    /// No more than [`Self::gap_to`], and quicker.
    #[inline]
    pub fn least_gap_to(&self, other: &Self) -> f32 {
        self.centre.distance(other.centre) - self.extent - other.extent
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
        lying: impl Fn(&Body) -> Option<Cuboid>,
    ) -> Self {
        let has_strays = traffic.count_off_road() > 0;
        let harmless = env.rules.tuning.physics.harmless;
        let grounded = bodies.values().iter().filter(|body| match body.gait {
            _ if body.is_loose => lying(body).is_some(),
            Gait::Walk => has_strays || env.level.network.covers(body.position),
            gait => gait == Gait::Drive,
        });
        let shapes = Vec::from_iter(grounded.map(|body| {
            let car = traffic.cars.get(body.id);
            let cuboid = body.is_loose.then(|| lying(body)).flatten();
            Shape {
                id: body.id,
                outline: cuboid.as_ref().map_or_else(|| Outline::of(body), Outline::of_cuboid),
                height: body.position.y + cuboid.map_or(body.support.y, |it| -it.reach(Vec3::Y)),
                lane: car.and_then(|car| Some(car.spot?.lane)),
                is_out_of_lane: car.is_some_and(|car| car.spot.is_some() && car.swerve.is_some()),
                is_standing: body.velocity.length_squared() < STANDS_BELOW * STANDS_BELOW,
                is_a_car: car.is_some(),
                is_a_danger: car.is_some() && body.velocity.length_squared() > harmless * harmless,
                is_a_walker: body.gait == Gait::Walk && !body.is_loose,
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

    pub fn near(&self, point: Vec3, reach: f32, strays_only: bool) -> Vec<&Shape> {
        let mut near = Vec::new();
        let mut consider = |index: usize| {
            let it = &self.shapes[index];
            if it.outline.centre.distance(point.xz()) <= reach && (it.height - point.y).abs() < HEADROOM {
                near.push(it);
            }
        };
        match strays_only {
            true => self.strays.1.visit(point.xz(), reach, |stray| consider(self.strays.0[stray])),
            false => self.all.visit(point.xz(), reach, consider),
        }
        near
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

pub(super) fn new_crashes(traffic: &mut Traffic, env: Env, crowd: &Crowd) -> Vec<Crash> {
    let touching = env.crew.gather(crowd.shapes.len(), |place, touching| {
        prefetch(&crowd.shapes[crowd.all.nth((place + 4).min(crowd.shapes.len() - 1))]);
        let Some(shape) = Some(&crowd.shapes[crowd.all.nth(place)]).filter(|shape| shape.is_a_car) else {
            return;
        };
        crowd.all.visit(shape.outline.centre, shape.outline.extent + crowd.extent, |index| {
            let other = &crowd.shapes[index];
            let crash = match other.is_a_car {
                true if shape.id < other.id => Crash::Cars([shape.id, other.id]),
                false if shape.is_a_danger && other.is_a_walker => {
                    Crash::Walker { car: shape.id, walker: other.id }
                }
                _ => return,
            };
            if (other.height - shape.height).abs() < HEADROOM && shape.outline.is_within(&other.outline, 0.0)
            {
                touching.push(crash);
            }
        });
    });
    let touching = BTreeSet::from_iter(touching);
    let crashes = Vec::from_iter(touching.difference(&traffic.touching).copied());
    traffic.touching = touching;
    for crash in &crashes {
        match crash {
            Crash::Cars(_) => traffic.collisions += 1,
            Crash::Walker { .. } => traffic.people_hit += 1,
        }
    }
    crashes
}
