//! Who may cross. Cars are admitted in the order in which they came, and several at once only where
//! their ways do not meet.

use super::contact::Crowd;
use super::{Car, Files, Leave, Rank, STANDING, Traffic};
use crate::Id;
use crate::rules::{Env, Rules};
use rookery_ai::Arena;
use rookery_content::level::Network;

/// A car asks for its turn this long before it would have to brake for the line.
const NOTICE: f32 = 0.4;

#[derive(Clone, Default)]
pub struct Turns {
    pub queue: Vec<Ticket>,
    pub crossing: Vec<Pass>,
}

#[derive(Clone, Copy)]
pub struct Ticket {
    pub car: Id,
    pub since: u64,
    pub waits_for: Wait,
}

#[derive(Clone, Copy)]
pub enum Wait {
    /// That car is ahead in the queue.
    Turn(Id),
    /// That car's way meets its own.
    Crossing(Id),
    /// No street out has room for it. Those behind it go first.
    Room,
}

#[derive(Clone, Copy)]
pub struct Pass {
    pub car: Id,
    pub since: u64,
    way: usize,
    /// What it will take up of the street out.
    length: f32,
}

fn length_of(car: &Car, rules: &Rules) -> f32 {
    car.half_length() * 2.0 + rules.tuning.shared.road_rules.gap
}

/// The one at the end of a street.
pub fn ahead(network: &Network, car: &Car) -> Option<usize> {
    network.lanes[car.next].junction
}

impl Turns {
    pub(super) fn admit(&mut self, env: Env, id: Id, car: &mut Car, way: usize) {
        car.leave = Leave::Given;
        car.bound_for = env.level.network.lanes[way].end();
        self.crossing.push(Pass { car: id, since: env.tick, way, length: length_of(car, env.rules) });
    }

    /// Whether the street that a way leads to can take one more, after all that are on it or bound for it.
    fn has_room(&self, env: Env, cars: &Arena<Car>, files: &Files, way: usize, length: f32) -> bool {
        let lanes = &env.level.network.lanes;
        let out = lanes[way].next[0];
        // The street ends, for now, at the first car that stands in it.
        let on_it = files.on(out).iter().map(|rank| (rank.along, &cars.values()[rank.index as usize]));
        let standing = on_it.clone().find(|(_, car)| car.speed < STANDING);
        let open = standing.map_or(lanes[out].length, |(along, car)| along - car.half_length());
        let on_it =
            on_it.take_while(|(_, car)| car.speed >= STANDING).map(|(_, car)| length_of(car, env.rules));
        let is_bound = |pass: &&Pass| {
            lanes[pass.way].next[0] == out
                && cars.get(pass.car).and_then(|car| car.spot).is_some_and(|spot| spot.lane != out)
        };
        let taken: f32 = on_it.chain(self.crossing.iter().filter(is_bound).map(|pass| pass.length)).sum();
        taken == 0.0 && standing.is_none() || taken + length <= open
    }

    fn serve(&mut self, env: Env, cars: &mut Arena<Car>, files: &Files, is_obstructed: impl Fn() -> bool) {
        let lanes = &env.level.network.lanes;
        let mut first = None;
        for mut ticket in std::mem::take(&mut self.queue) {
            let Some((car, spot)) = cars
                .get(ticket.car)
                .filter(|car| car.leave == Leave::Asked)
                .and_then(|car| Some((car, car.spot?)))
            else {
                continue;
            };
            let ways = [car.next].into_iter().chain(lanes[spot.lane].next.iter().copied());
            let way =
                || { ways }.find(|way| self.has_room(env, cars, files, *way, length_of(car, env.rules)));
            ticket.waits_for = match first
                .map_or_else(|| way().ok_or(Wait::Room), |first| Err(Wait::Turn(first)))
            {
                Err(wait) => wait,
                Ok(way) => {
                    // Round a wreck, a car may need any part of the junction.
                    let meets = |pass: &&Pass| lanes[way].conflicts.contains(&pass.way) || is_obstructed();
                    let Some(pass) = self.crossing.iter().find(meets) else {
                        if let Some(car) = cars.get_mut(ticket.car) {
                            car.next = way;
                            self.admit(env, ticket.car, car, way);
                        }
                        continue;
                    };
                    first = Some(ticket.car);
                    Wait::Crossing(pass.car)
                }
            };
            self.queue.push(ticket);
        }
    }
}

pub(super) fn direct(traffic: &mut Traffic, env: Env, files: &Files, crowd: &Crowd) {
    let network = &env.level.network;
    let rules = &env.rules.tuning.shared.road_rules;
    let Traffic { cars, junctions, crossings, timeouts, .. } = traffic;
    for (turns, junction) in junctions.iter_mut().zip(&network.junctions) {
        turns.crossing.retain(|pass| {
            let car = cars.get_mut(pass.car);
            let out = network.lanes[pass.way].next[0];
            let has_cleared = |car: &Car| {
                car.spot.is_some_and(|spot| {
                    spot.lane == out && spot.along >= car.half_length().min(network.lanes[out].length * 0.4)
                })
            };
            if car.as_deref().is_some_and(has_cleared) {
                *crossings += 1;
                return false;
            }
            let is_late = env.has_passed(pass.since, rules.timeout);
            if is_late {
                *timeouts += 1;
                tracing::info!(
                    tick = env.tick,
                    agent = pass.car.0,
                    "lost its turn at the junction at {:.0}",
                    junction.at
                );
                if let Some(car) =
                    car.filter(|car| car.leave == Leave::Given && (car.next == pass.way || car.next == out))
                {
                    car.leave = Leave::None;
                    car.spot.take_if(|spot| spot.lane == pass.way);
                }
            }
            !is_late
        });
    }
    for (lane, street) in network.lanes.iter().enumerate().filter(|(_, lane)| lane.junction.is_none()) {
        let Some(&Rank { along, index, .. }) =
            files.on(lane).iter().rfind(|it| cars.values()[it.index as usize].leave != Leave::Given)
        else {
            continue;
        };
        let (id, car) = cars.at_mut(index as usize);
        let braking = env.rules.kind(car.kind).flight.braking.at(0.0) * rules.caution;
        let notice = car.half_length() + rules.gap + car.speed * (NOTICE + car.speed / (2.0 * braking));
        match ahead(network, car) {
            Some(_) if !car.is_calm() => car.leave = Leave::None,
            Some(junction) if car.leave == Leave::None && street.length - along <= notice => {
                car.leave = Leave::Asked;
                junctions[junction].queue.retain(|ticket| ticket.car != id);
                junctions[junction].queue.push(Ticket { car: id, since: env.tick, waits_for: Wait::Room });
            }
            _ => {}
        }
    }
    for (turns, junction) in junctions.iter_mut().zip(&network.junctions).filter(|it| !it.0.queue.is_empty())
    {
        turns.serve(env, cars, files, || crowd.has_standing_obstacle(junction.at, network.tile / 2.0));
    }
}
