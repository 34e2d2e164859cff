//! A calm car that has stood too long leaves the road, and goes round by the navmesh to another part of a street.

use super::{Car, Check, Leave, Traffic};
use crate::body::Body;
use crate::rules::Env;
use glam::Vec3;
use rand::Rng;
use rookery_ai::Arena;
use rookery_content::level::Spot;

/// A car that is still within this of where it stopped has not got going again.
const CREEP: f32 = 1.0;
/// One that is not in a queue gives up after a share of the time. On the road, it first waits for a chance to pass.
const STRANDED: f32 = 0.3;
const CUT_OFF: f32 = 0.8;
/// It looks for a street within this many tiles, and tries this many places.
const TILES: f32 = 2.5;
const TRIES: u32 = 8;
const NEAREST: f32 = 10.0;
const ARRIVED: f32 = 2.5;
const ESCAPE_SECONDS: f32 = 15.0;

#[derive(Clone, Copy, Default)]
pub struct Wait {
    /// The last tick on which its tree had it wander.
    pub wandered_at: u64,
    place: Vec3,
    since: u64,
    /// Where it is going round to, and when it chose that.
    pub escape: Option<(Vec3, u64)>,
}

impl Car {
    fn way_round(&mut self, env: Env, from: Vec3) -> Option<Vec3> {
        let network = &env.level.network;
        let lanes = Vec::from_iter(network.spots_near(from, network.tile * TILES).map(|spot| spot.lane));
        (0..TRIES).take_while(|_| !lanes.is_empty()).find_map(|_| {
            let lane = lanes[self.random.random_range(0..lanes.len() as u32) as usize];
            let (at, _) =
                network.at(Spot { lane, along: network.lanes[lane].length * self.random.random::<f32>() });
            let is_open = env.geometry.has_room(at + Vec3::Y * self.ride, self.radius);
            (is_open && at.distance(from) > NEAREST).then_some(at)
        })
    }
}

pub(super) fn run_out_of_patience(traffic: &mut Traffic, env: Env, bodies: &Arena<Body>) {
    let rules = &env.rules.tuning.shared.road_rules;
    for (id, car) in traffic.cars.iter_mut() {
        let Some(position) = bodies.get(id).map(|body| body.position) else { continue };
        let wait = &mut car.wait;
        let is_calm = wait.wandered_at == env.tick;
        wait.escape.take_if(|(to, since)| {
            !is_calm
                || (*to - position).with_y(0.0).length() < ARRIVED
                || env.has_passed(*since, ESCAPE_SECONDS)
        });
        if !is_calm || wait.place.distance_squared(position) > CREEP * CREEP {
            wait.place = position;
            wait.since = env.tick;
            continue;
        }
        traffic.longest_wait = traffic.longest_wait.max(env.tick - wait.since);
        let share = match (car.spot, car.check) {
            (None, _) => STRANDED,
            (_, Check::Obstacle(_)) => CUT_OFF,
            _ => 1.0,
        };
        let has_had_enough = env.has_passed(wait.since, rules.gives_up * share);
        if has_had_enough && wait.escape.is_none_or(|(_, since)| env.has_passed(since, rules.patience)) {
            let Some(to) = car.way_round(env, position) else { continue };
            tracing::debug!(tick = env.tick, agent = id.0, "gave up waiting, and goes round to {to:.0}");
            car.wait.escape = Some((to, env.tick));
            car.spot = None;
            car.leave = Leave::None;
            car.speed = 0.0;
        }
    }
}
