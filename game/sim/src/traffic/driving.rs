//! Speed and place along a lane: no faster than lets a car stop for whatever is ahead.

use super::contact::Crowd;
use super::wayfinding::Atlas;
use super::{Car, Check, Files, Leave, Rank, STANDING, Traffic, junction, passing};
use crate::DT;
use crate::body::Body;
use crate::math::rotate_towards;
use crate::rules::Env;
use glam::Vec3;
use rookery_ai::{Arena, Share, prefetch};
use rookery_content::level::{Network, Spot};

/// A car stops with its nose this far short of a line or an obstacle.
const STAND_OFF: f32 = 0.4;
/// How far ahead it looks for a corner, in seconds, and at the least.
const CORNER_SIGHT: (f32, f32) = (0.7, 4.0);
/// How much faster than a calm car one in a hurry takes a corner.
const RECKLESS: f32 = 1.8;
const SWING_DEGREES: f32 = 420.0;

/// Where a tick has brought a car on its lane.
pub(super) struct Move {
    id: crate::Id,
    at: Vec3,
    way: Vec3,
    speed: f32,
    ride: f32,
}

impl Car {
    /// The place this far on along the way that it has chosen.
    pub(super) fn ahead(&self, network: &Network, Spot { lane, along }: Spot, distance: f32) -> Spot {
        let mut spot = Spot { lane, along: along + distance };
        let mut next = Some(self.next);
        while let Some(lane) = next.filter(|_| spot.along > network.lanes[spot.lane].length) {
            spot = Spot { lane, along: spot.along - network.lanes[spot.lane].length };
            next = network.lanes[lane].junction.map(|_| network.lanes[lane].next[0]);
        }
        spot
    }

    /// One tick along its lane. Gives where it then is, and the way that it points.
    fn drive_on(
        &mut self,
        env: Env,
        atlas: &Atlas,
        spot: Spot,
        (wanted, check): (f32, Check),
    ) -> (Vec3, Vec3) {
        let network = &env.level.network;
        let flight = &env.rules.kind(self.kind).flight;
        let share = self.speed / flight.max_speed.max(0.01);
        self.speed +=
            (wanted - self.speed).clamp(-flight.braking.at(share) * DT, flight.acceleration.at(share) * DT);
        self.check = check;
        let now = self.ahead(network, spot, self.speed * DT);
        let pose = self.pose(network, spot, self.swerve, self.speed * DT);
        self.swerve = self.swerve.and_then(|swerve| swerve.after(self.speed * DT));
        if now.lane != spot.lane {
            self.leave = if network.lanes[now.lane].junction.is_some() { self.leave } else { Leave::None };
            self.choose_next(env, atlas, now.lane);
        }
        self.spot = Some(now);
        if self.speed > STANDING || self.order.is_none() {
            self.moved_at = env.tick;
        }
        pose
    }
}

/// The closest car ahead, and the distance between their centres.
fn leader<'a>(
    network: &Network,
    files: &'a Files,
    (own, car): (usize, &Car),
    Spot { lane, along }: Spot,
) -> Option<(&'a Rank, f32)> {
    if let Some(ahead) = files.ahead_of(own, lane) {
        return Some((ahead, ahead.along - along));
    }
    let last_on = |lane: usize, before: f32| {
        files.on(lane).first().filter(|it| it.index as usize != own).map(|it| (it, before + it.along))
    };
    let left = network.lanes[lane].length - along;
    let next = &network.lanes[car.next];
    // One that has just turned off another way is still in front.
    let turning = network.lanes[lane].next.iter().filter_map(|way| {
        last_on(*way, left).filter(|it| *way == car.next || it.1 - left < car.half_length() * 2.0)
    });
    turning
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .or_else(|| last_on(next.next[0], left + next.length).filter(|_| next.junction.is_some()))
}

/// The speed that it wants, and why that is not more.
fn wanted_speed(
    env: Env,
    files: &Files,
    (index, car): (usize, &Car),
    spot: Spot,
    obstacle: Option<(crate::Id, f32)>,
) -> (f32, Check) {
    let network = &env.level.network;
    let rules = &env.rules.tuning.shared.road_rules;
    let Spot { lane, along } = spot;
    let flight = &env.rules.kind(car.kind).flight;
    let braking = flight.braking.at(0.0) * if car.is_calm() { rules.caution } else { 1.0 };
    let stopping_in = |room: f32| (2.0 * braking * (room - car.speed * DT).max(0.0)).sqrt();
    let mut wanted = (flight.max_speed * car.order.map_or(0.0, |(_, pace)| pace), Check::Nothing);
    let mut keep_under =
        |speed: f32, check: Check| wanted = if speed < wanted.0 { (speed, check) } else { wanted };

    let sight = (car.speed * CORNER_SIGHT.0).max(CORNER_SIGHT.1);
    let bend = network.at(spot).1.distance(network.at(car.ahead(network, spot, sight)).1);
    keep_under(
        rules.corner_speed * if car.is_calm() { 1.0 } else { RECKLESS } / bend.clamp(0.01, 1.0),
        Check::Corner,
    );
    if let Some((other, distance)) = leader(network, files, (index, car), spot) {
        let room = distance - car.half_length() - other.half_length - rules.gap;
        keep_under(stopping_in(room), Check::Leader(other.id));
    }
    if car.is_calm() && car.leave != Leave::Given && junction::ahead(network, car).is_some() {
        keep_under(
            stopping_in(network.lanes[lane].length - along - car.half_length() - STAND_OFF),
            Check::StopLine,
        );
    }
    if car.is_calm() && car.swerve.is_some() {
        keep_under(rules.corner_speed, Check::Passing);
    }
    if let Some((id, room)) = obstacle {
        keep_under(stopping_in(room - STAND_OFF), Check::Obstacle(id));
    }
    wanted
}

/// For the cars after this one, since each is in another part of town.
#[inline]
fn prefetch_the_way(network: &Network, files: &Files, share: &Share<Car>) {
    let on_the_road = |skipped| share.upcoming(skipped).and_then(|car| Some((car, car.spot?.lane)));
    if let Some((car, lane)) = on_the_road(3) {
        prefetch(&network.lanes[lane]);
        prefetch(&network.lanes[car.next]);
        prefetch(&files.firsts[lane]);
        prefetch(&files.ranks[files.places[share.place() + 4] as usize]);
    }
    if let Some((car, lane)) = on_the_road(1) {
        prefetch(&network.lanes[lane].next[0]);
        prefetch(&network.lanes[car.next].next[0]);
    }
}

pub(super) fn advance(
    traffic: &mut Traffic,
    env: Env,
    bodies: &mut Arena<Body>,
    files: &Files,
    crowd: &Crowd,
) {
    let shares = env.crew.share(&mut traffic.cars, &mut traffic.moves.0, |mut share, moves| {
        while let Some((id, car)) = share.next() {
            prefetch_the_way(&env.level.network, files, &share);
            if let Some(spot) = car.spot {
                let obstacle = passing::steer(env, crowd, id, car);
                let wanted = wanted_speed(env, files, (share.place(), car), spot, obstacle);
                let (at, way) = car.drive_on(env, &traffic.atlas, spot, wanted);
                moves.push(Move { id, at, way, speed: car.speed, ride: car.ride });
            }
            car.order = None;
        }
    });
    for Move { id, at, way, speed, ride } in shares.iter_mut().flat_map(|moves| moves.drain(..)) {
        let Some(body) = bodies.get_mut(id) else { continue };
        let position = at + Vec3::Y * ride;
        body.move_to(position, ((position - body.position) / DT).clamp_length_max(speed * 2.0));
        body.facing = rotate_towards(body.facing, way.normalize_or(body.facing), SWING_DEGREES * DT);
        body.support = Vec3::NEG_Y * ride;
    }
}
