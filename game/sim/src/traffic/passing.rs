//! Getting round what stands in a lane, and stopping for what moves across it. A swerve is planned as a
//! shape along the road, so that the car then goes exactly where it looked.

use super::contact::{Crowd, Outline, Shape};
use super::{Car, HALF_WIDTH};
use crate::Id;
use crate::rules::Env;
use glam::{Vec3, Vec3Swizzles};
use rookery_content::level::{Network, Spot};

/// How far it looks ahead: in seconds, at the least, and at the most.
const SIGHT: (f32, f32, f32) = (1.5, 12.0, 24.0);
const STEP: f32 = 0.6;
/// A step along a lane moves a car by at most this many times its length.
const STRETCH: f32 = 1.1;
const MARGIN: f32 = 0.25;
/// It stops this far short of a standing thing, which leaves room to pull out.
const STAND_BACK: f32 = 2.0;
const RETHINK_TICKS: u64 = 15;
/// The road that it takes to move out or back, and the lengths that it tries staying out for.
const RAMP: f32 = 5.5;
const HOLDS: [f32; 4] = [1.0, 4.0, 8.0, 14.0];
/// Past the place where it would touch, it tries being fully out by each of these.
const LAGS: [f32; 3] = [0.5, 2.0, 3.5];
/// The cosine of the sharpest turn in one step.
const SHARPEST: f32 = 0.75;

/// Metres to the right of the lane, by metres along it.
#[derive(Clone, Copy)]
pub struct Swerve {
    keys: [(f32, f32); 4],
    gone: f32,
}

impl Swerve {
    /// From beside a lane into it. From the oncoming one, it gets across before it goes anywhere.
    pub fn merging(offset: f32) -> Option<Self> {
        let ramp = if offset < -RAMP / 2.0 { STEP * 2.0 } else { RAMP };
        (offset.abs() > 0.01)
            .then_some(Self { keys: [(0.0, offset), (ramp, 0.0), (ramp, 0.0), (ramp, 0.0)], gone: 0.0 })
    }

    fn offset(&self, distance: f32) -> f32 {
        self.keys.windows(2).fold(self.keys[0].1, |offset, pair| {
            let share =
                ((self.gone + distance - pair[0].0) / (pair[1].0 - pair[0].0).max(1e-3)).clamp(0.0, 1.0);
            offset + (pair[1].1 - pair[0].1) * share * share * (3.0 - 2.0 * share)
        })
    }

    fn widest(&self) -> f32 {
        self.keys.iter().map(|(_, offset)| offset.abs()).fold(0.0, f32::max)
    }

    fn left(&self) -> f32 {
        self.keys[3].0 - self.gone
    }

    pub fn after(self, distance: f32) -> Option<Self> {
        Some(Self { gone: self.gone + distance, ..self }).filter(|it| it.left() > 0.0)
    }
}

impl Car {
    pub(super) fn offset(&self) -> f32 {
        self.swerve.map_or(0.0, |swerve| swerve.offset(0.0))
    }

    /// Its place on the ground and its heading, this far on.
    #[inline]
    pub(super) fn pose(
        &self,
        network: &Network,
        spot: Spot,
        swerve: Option<Swerve>,
        distance: f32,
    ) -> (Vec3, Vec3) {
        let Some(swerve) = swerve else { return network.at(self.ahead(network, spot, distance)) };
        let [behind, at, ahead] = [distance - STEP, distance, distance + STEP].map(|distance| {
            let (at, way) = network.at(self.ahead(network, spot, distance));
            at + way.cross(Vec3::Y) * swerve.offset(distance)
        });
        (at, (ahead - behind).normalize_or(Vec3::X))
    }
}

struct Lookout<'a> {
    env: Env<'a>,
    car: &'a Car,
    spot: Spot,
    near: Vec<&'a Shape>,
}

impl Lookout<'_> {
    /// Those on its own way it follows, and does not pass.
    fn is_in_the_way(&self, shape: &Shape) -> bool {
        let own_way = [self.spot.lane, self.car.next, self.env.level.network.lanes[self.car.next].next[0]];
        shape.is_standing && shape.lane.is_none_or(|lane| !own_way.contains(&lane))
    }

    /// The first thing that it would come too close to, and how far it can go until then.
    fn first_block(
        &self,
        swerve: Option<Swerve>,
        reach: f32,
        margin: f32,
        counts: impl Fn(&Shape) -> bool,
    ) -> Option<(&Shape, f32)> {
        let outline = |distance: f32| {
            let (at, way) = self.car.pose(&self.env.level.network, self.spot, swerve, distance);
            Outline::of_car(at.xz(), way.xz(), self.car.radius)
        };
        let start = outline(0.0);
        let near = Vec::from_iter(self.near.iter().filter(|it| counts(it)));
        if near.is_empty() {
            return None;
        }
        let sway = swerve.map_or(0.0, |swerve| swerve.widest() * 2.0);
        let mut step = 1;
        while step <= (reach / STEP) as u32 {
            let there = outline(step as f32 * STEP);
            // Only what it would come closer to, so that it can drive out of a touch.
            let blocks = |it: &&&&Shape| {
                it.outline.is_within(&there, margin) && it.outline.gap_to(&there) < it.outline.gap_to(&start)
            };
            if let Some(it) = near.iter().find(blocks) {
                return Some((**it, (step - 1) as f32 * STEP));
            }
            // It cannot meet anything in fewer steps than it takes to cross the gap.
            let gap = near.iter().map(|it| it.outline.least_gap_to(&there)).fold(f32::MAX, f32::min);
            step += (((gap - margin - sway) / (STEP * STRETCH)) as u32).max(1);
        }
        None
    }

    /// Oncoming traffic has the left, except in a junction, which is then held for one car at a time.
    fn can_be_driven(&self, swerve: Swerve) -> bool {
        let network = &self.env.level.network;
        let mut last = None::<Vec3>;
        (0..=(swerve.left() / STEP) as u32).map(|step| step as f32 * STEP).all(|distance| {
            let (at, way) = self.car.pose(network, self.spot, Some(swerve), distance);
            let Spot { lane, along } = self.car.ahead(network, self.spot, distance);
            let offset = swerve.offset(distance);
            let lane = &network.lanes[lane];
            let has_its_place = match lane.junction {
                Some(junction) => {
                    offset.abs() < 1.0
                        || at.distance(network.junctions[junction].at) < network.junction_reach()
                        || offset > 0.0 && along.min(lane.length - along) < 3.0
                }
                None => offset >= self.car.offset().min(-0.6),
            };
            has_its_place && last.replace(way).is_none_or(|last| last.dot(way) > SHARPEST)
        })
    }

    fn plan(&self, touch: f32) -> Option<Swerve> {
        let most = self.env.rules.tuning.shared.road_rules.swerve;
        let step = self.car.radius * HALF_WIDTH * 0.75;
        let offset = self.car.offset();
        let lines = (1..=(most / step).ceil() as u32)
            .flat_map(|out| [1.0, -1.0].map(|side| side * (out as f32 * step).min(most)));
        let shapes = lines.flat_map(|line| {
            HOLDS.into_iter().flat_map(move |hold| LAGS.map(|lag| (line, hold, touch + lag)))
        });
        let mut swerves = shapes.map(|(line, hold, out)| Swerve {
            keys: [
                ((out - RAMP).max(0.0), offset),
                (out, line),
                (out + hold, line),
                (out + hold + RAMP, 0.0),
            ],
            gone: 0.0,
        });
        swerves.find(|swerve| {
            let widest =
                || self.car.pose(&self.env.level.network, self.spot, Some(*swerve), swerve.keys[1].0).0;
            self.first_block(Some(*swerve), swerve.left() + STEP, MARGIN * 1.6, |it| self.is_in_the_way(it))
                .is_none()
                && self.can_be_driven(*swerve)
                && self.env.geometry.nearest(widest() + Vec3::Y * self.car.ride, self.car.radius).is_none()
        })
    }
}

/// Plans a swerve if one is needed, and gives what it must stop for and how far off that is.
pub(super) fn steer(env: Env, crowd: &Crowd, id: Id, car: &mut Car) -> Option<(Id, f32)> {
    (car.swerve.is_some() || !crowd.is_orderly()).then_some(())?;
    let spot = car.spot?;
    let sight = (car.speed * SIGHT.0).clamp(SIGHT.1, SIGHT.2);
    let here = env.level.network.at(spot).0;
    let reach = sight + car.half_length() * 2.0;
    (car.swerve.is_some() || crowd.has_obstacle(here, reach)).then_some(())?;
    let rethinks = env.is_turn_of(id, RETHINK_TICKS);
    // Only a swerve can meet a car that keeps to its lane.
    let strays_only = car.swerve.is_none() && !rethinks;
    let mut near = crowd.near(here, reach + RAMP * 2.0, strays_only);
    near.retain(|it| it.id != id);
    let lookout = Lookout { env, car, spot, near };
    let mut swerve = car.swerve;
    if rethinks {
        let block = lookout.first_block(swerve, sight, MARGIN, |it| {
            lookout.is_in_the_way(it) && (it.lane.is_none() || swerve.is_some())
        });
        swerve = block.and_then(|(_, touch)| lookout.plan(touch)).or(swerve);
    }
    let block = lookout
        .first_block(swerve, sight, MARGIN, |it| it.lane.is_none() || it.is_out_of_lane || swerve.is_some());
    let block = block.map(|(it, room)| (it.id, if it.is_standing { room - STAND_BACK } else { room }));
    car.swerve = swerve;
    block
}
