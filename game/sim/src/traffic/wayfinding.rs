//! Which lane a car takes next, and how it gets on to one.

use super::junction::Turns;
use super::passing::Swerve;
use super::{Car, Check, Going, HALF_LENGTH, Leave, Order, Traffic};
use crate::body::Body;
use crate::rules::Env;
use glam::{Vec3, Vec3Swizzles};
use rand::Rng;
use rookery_content::level::{Network, Spot};
use rookery_content::tuning::Manner;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// What turning round counts as, when ways to a bunker are compared.
const TURN_COST: f32 = 15.0;
const AT_THE_GATE: f32 = 3.0;
/// A car joins a street only if nobody is this close behind.
const MERGE_GAP: f32 = 14.0;
const REJOIN_TICKS: u64 = 15;

/// How far each lane is from a bunker by road.
#[derive(Default)]
pub struct Atlas {
    /// From the start of each lane.
    distances: Vec<f32>,
    /// For each lane, where along it cars turn off for a bunker.
    gates: Vec<Vec<f32>>,
}

impl Atlas {
    pub fn of(env: Env) -> Self {
        let network = &env.level.network;
        let lanes = &env.level.network.lanes;
        let mut atlas =
            Self { distances: vec![f32::INFINITY; lanes.len()], gates: vec![Vec::new(); lanes.len()] };
        let mut open = BinaryHeap::new();
        for bunker in &env.rules.tuning.shared.bunkers {
            let Some(closest) = network.closest(*bunker) else { continue };
            let (at, way) = network.at(closest);
            for Spot { lane, along } in [Some(closest), oncoming(network, at, way)].into_iter().flatten() {
                atlas.gates[lane].push(along);
                open.push(Reverse((along.to_bits(), lane)));
            }
        }
        let mut sources = vec![Vec::new(); lanes.len()];
        for (index, lane) in lanes.iter().enumerate() {
            for next in &lane.next {
                sources[*next].push(index);
            }
        }
        while let Some(Reverse((bits, lane))) = open.pop() {
            let distance = f32::from_bits(bits);
            if distance < atlas.distances[lane] {
                atlas.distances[lane] = distance;
                open.extend(
                    sources[lane].iter().map(|it| Reverse(((distance + lanes[*it].length).to_bits(), *it))),
                );
            }
        }
        atlas
    }

    pub fn distance(&self, network: &Network, Spot { lane, along }: Spot) -> f32 {
        let gates = self.gates[lane].iter().map(|gate| gate - along).filter(|left| *left > -AT_THE_GATE);
        let lane = &network.lanes[lane];
        gates
            .chain(lane.next.iter().map(|next| lane.length - along + self.distances[*next]))
            .fold(f32::INFINITY, f32::min)
    }
}

/// The street close to a point that best runs in a direction.
fn street_towards(network: &Network, point: Vec3, way: Vec3) -> Option<Spot> {
    let cost = |spot: &Spot| {
        let (at, along) = network.at(*spot);
        (at.xz().distance(point.xz()) + (1.01 - along.dot(way)) * network.lane_offset() * 2.0).to_bits()
    };
    network.spots_near(point, network.lane_offset() * 3.0).min_by_key(cost)
}

fn oncoming(network: &Network, point: Vec3, way: Vec3) -> Option<Spot> {
    street_towards(network, point, -way).filter(|spot| network.at(*spot).1.dot(way) < -0.5)
}

impl Car {
    pub(super) fn join(&mut self, env: Env, atlas: &Atlas, spot: Spot, from: Vec3) {
        let (at, way) = env.level.network.at(spot);
        self.spot = Some(spot);
        self.swerve = Swerve::merging((from - at).dot(way.cross(Vec3::Y)));
        self.leave = Leave::None;
        self.check = Check::Nothing;
        self.moved_at = env.tick;
        self.choose_next(env, atlas, spot.lane);
    }

    pub(super) fn choose_next(&mut self, env: Env, atlas: &Atlas, lane: usize) {
        let ways = &env.level.network.lanes[lane].next;
        let shortest = ways.iter().copied().min_by_key(|way| atlas.distances[*way].to_bits());
        self.next = match (self.order, shortest) {
            (Some((Manner::Evacuate, _)), Some(way)) => way,
            _ => ways[self.random.random_range(0..ways.len() as u32) as usize],
        };
    }

    /// After the roads were edited. One that is in a junction keeps its turn.
    pub(super) fn find_its_lane_again(
        &mut self,
        env: Env,
        atlas: &Atlas,
        body: &Body,
        junctions: &mut [Turns],
    ) {
        let network = &env.level.network;
        let centre = body.position - body.facing.cross(Vec3::Y) * self.offset();
        let streets = Vec::from_iter(network.spots_near(centre, network.tile));
        let had_its_turn = std::mem::replace(&mut self.leave, Leave::None) == Leave::Given;
        let bound_for = self.bound_for;
        let way_from = |street: usize| {
            let is_its_own = |way: &usize| {
                network.lanes[*way].junction.is_some() && network.lanes[*way].end().distance(bound_for) < 0.1
            };
            network.lanes[street].next.iter().copied().find(is_its_own).filter(|_| had_its_turn)
        };
        let ways = BTreeSet::from_iter(streets.iter().filter_map(|spot| way_from(spot.lane)));
        let across = ways.into_iter().flat_map(|lane| {
            (0..=network.lanes[lane].length as u32).map(move |along| Spot { lane, along: along as f32 })
        });
        let cost = |spot: &Spot| {
            let (at, way) = network.at(*spot);
            at.xz().distance(centre.xz()) + (1.01 - way.dot(body.facing)) * 4.0
        };
        let best = streets.iter().copied().chain(across).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        if let Some(mut spot) = best.filter(|spot| cost(spot) < network.lane_offset()) {
            let (at, way) = network.at(spot);
            let lane = &network.lanes[spot.lane];
            spot.along = (spot.along + (centre - at).dot(way)).clamp(0.0, lane.length);
            self.join(env, atlas, spot, body.position);
            let way =
                lane.junction.map(|_| spot.lane).or(way_from(spot.lane).inspect(|way| self.next = *way));
            if let Some((way, junction)) = way.and_then(|way| Some((way, network.lanes[way].junction?))) {
                junctions[junction].admit(env, body.id, self, way);
            }
        }
    }
}

impl Traffic {
    fn has_room_at(&self, spot: Spot, half_length: f32) -> bool {
        self.cars.values().iter().all(|other| {
            let ahead = other.spot.filter(|it| it.lane == spot.lane).map(|it| it.along - spot.along);
            let lengths = half_length + other.half_length() + 1.0;
            let behind = if other.speed > 1.0 { MERGE_GAP } else { lengths };
            ahead.is_none_or(|ahead| !(-behind..lengths).contains(&ahead))
        })
    }

    /// What a `drive` node can do. `threat` is where it believes its target to be.
    pub fn advise(&self, env: Env, body: &Body, order: Order, threat: Option<Vec3>) -> Going {
        let Order { manner, is_fresh, .. } = order;
        let network = &env.level.network;
        let Some(car) = self.cars.get(body.id) else { return Going::Off };
        let Some(spot) = car.spot else {
            return if manner == Manner::Wander { self.rejoin(env, body, car, order) } else { Going::Off };
        };
        let is_cut_off = matches!(car.check, Check::Obstacle(other) if !self.is_on_the_road(other));
        let is_blocked =
            !is_fresh && env.has_passed(car.moved_at, env.rules.tuning.shared.road_rules.patience);
        let about_turn = || {
            oncoming(network, network.at(spot).0, body.facing)
                .filter(|_| network.lanes[spot.lane].junction.is_none())
        };
        let turn = match manner {
            Manner::Wander if is_blocked && is_cut_off && env.is_turn_of(body.id, REJOIN_TICKS) => {
                about_turn()
            }
            Manner::Wander => None,
            _ if is_blocked => return Going::Off,
            Manner::Panic => threat
                .filter(|at| is_fresh && body.facing.dot((*at - body.position).normalize_or_zero()) > 0.5)
                .and_then(|_| about_turn()),
            Manner::Evacuate => {
                let left = self.atlas.distance(network, spot);
                let is_shorter = |other: &Spot| self.atlas.distance(network, *other) + TURN_COST < left;
                if left < AT_THE_GATE || left.is_infinite() {
                    return Going::Off;
                }
                is_fresh.then(about_turn).flatten().filter(is_shorter)
            }
        };
        Going::On(Order { joins: turn, ..order })
    }

    /// Of two cars that were advised to take one gap, the first does.
    pub fn carry_out(&mut self, env: Env, body: &Body, order: Order) {
        let joins = order.joins.filter(|spot| self.has_room_at(*spot, body.radius * HALF_LENGTH));
        let Some(car) = self.cars.get_mut(body.id) else { return };
        if order.manner == Manner::Wander {
            car.wait.wandered_at = env.tick;
        }
        if let Some(spot) = car.spot {
            car.order = Some((order.manner, order.pace));
            if order.is_fresh {
                car.moved_at = env.tick;
            }
            if order.is_fresh && car.leave != Leave::Given {
                car.choose_next(env, &self.atlas, spot.lane);
            }
        }
        if let Some(spot) = joins {
            car.join(env, &self.atlas, spot, body.position);
            car.speed = 0.0;
        }
    }

    fn rejoin(&self, env: Env, body: &Body, car: &Car, order: Order) -> Going {
        let network = &env.level.network;
        if !order.is_fresh && !env.is_turn_of(body.id, REJOIN_TICKS) {
            return Going::Rejoining;
        }
        if let Some((to, _)) = car.wait.escape {
            return Going::Rejoin(to);
        }
        // One that was left in a junction makes for the way out, and not for a queue.
        let is_in_a_junction =
            network.junctions.iter().any(|it| it.at.xz().distance(body.position.xz()) < network.tile / 2.0);
        let exit =
            Some(car.bound_for).filter(|at| is_in_a_junction && at.distance(body.position) < network.tile);
        let exit = exit
            .and_then(|at| network.closest(at))
            .map(|spot| Spot { along: network.lanes[spot.lane].length.min(MERGE_GAP / 2.0), ..spot });
        let spot = exit.or_else(|| street_towards(network, body.position, body.facing));
        let is_abreast = |spot: &Spot| {
            let (at, way) = network.at(*spot);
            (at - body.position).dot(way).abs() < 1.0
                && at.xz().distance(body.position.xz()) < network.lane_offset() * 3.0
        };
        match spot.filter(is_abreast) {
            Some(spot) if self.has_room_at(spot, car.half_length()) => {
                Going::On(Order { joins: Some(spot), ..order })
            }
            Some(_) => Going::Rejoining,
            None => spot
                .or_else(|| network.closest(body.position))
                .map_or(Going::Off, |spot| Going::Rejoin(network.at(spot).0)),
        }
    }
}
