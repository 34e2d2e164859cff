//! Cars on the level's lanes. A car's tree says in what manner it drives, and this works the pedals.
//! Off the road a car is a walker like any other.

mod contact;
mod driving;
mod junction;
mod off_road;
mod passing;
mod telling;
mod waiting;
mod wayfinding;

pub use off_road::Detour;

use crate::Id;
use crate::body::Body;
use crate::math::stream;
use crate::rules::Env;
use crate::scratch::Scratch;
use contact::Crowd;
use glam::Vec3;
use junction::Turns;
use rand_pcg::Pcg32;
use rookery_ai::Arena;
use rookery_ai::paths::Route;
use rookery_content::level::{Network, Spot};
use rookery_content::tuning::{Gait, Manner};
use std::collections::BTreeSet;
use std::sync::Arc;
use wayfinding::Atlas;

/// Half a car's length and width, in its radii.
const HALF_LENGTH: f32 = 1.6;
const HALF_WIDTH: f32 = 0.72;
const STANDING: f32 = 0.1;

#[derive(Clone, Default)]
pub struct Traffic {
    cars: Arena<Car>,
    /// One for each of the network's junctions.
    junctions: Vec<Turns>,
    /// Pairs that touched on the last tick, so that a crash counts once.
    touching: BTreeSet<Crash>,
    /// The hash of the level that the lanes' numbers are of.
    level: u64,
    atlas: Arc<Atlas>,
    moves: Scratch<Vec<Vec<driving::Move>>>,
    pub crossings: u32,
    pub collisions: u32,
    pub people_hit: u32,
    pub timeouts: u32,
    pub longest_wait: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Crash {
    Cars([Id; 2]),
    Walker { car: Id, walker: Id },
}

#[derive(Clone)]
struct Car {
    kind: usize,
    radius: f32,
    /// From the road to its centre, which is as high as on the navmesh.
    ride: f32,
    /// `None` off the road.
    spot: Option<Spot>,
    /// The lane that it will take after this one.
    next: usize,
    swerve: Option<passing::Swerve>,
    speed: f32,
    /// The manner and pace that its tree asked for on this tick.
    order: Option<(Manner, f32)>,
    /// Its turn at a junction.
    leave: Leave,
    check: Check,
    moved_at: u64,
    /// Where the way that it was given ends. Unlike a lane's number, that outlasts an edit of the roads.
    bound_for: Vec3,
    detour: Detour,
    wait: waiting::Wait,
    random: Pcg32,
}

#[derive(Clone, Copy, PartialEq)]
enum Leave {
    None,
    Asked,
    Given,
}

/// What holds a car's speed down.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    Nothing,
    Corner,
    Passing,
    Leader(Id),
    StopLine,
    Obstacle(Id),
}

/// What a `drive` node can do on this tick.
pub enum Going {
    /// It drives on the road, once this has been carried out.
    On(Order),
    Off,
    /// It must first get to this point of a street.
    Rejoin(Vec3),
    /// It is still on its way there, or waiting for room.
    Rejoining,
}

#[derive(Clone, Copy)]
pub struct Order {
    manner: Manner,
    pace: f32,
    is_fresh: bool,
    /// Where it turns round to, or gets on to the road, if there is still room.
    joins: Option<Spot>,
}

impl Order {
    pub fn new(manner: Manner, pace: f32, is_fresh: bool) -> Self {
        Self { manner, pace, is_fresh, joins: None }
    }
}

/// The cars on each lane, from the last to the first.
struct Files {
    ranks: Vec<Rank>,
    /// Where each lane's begin, and then where the last one's end.
    firsts: Vec<usize>,
    /// Each car's place among the ranks, if it is on the road.
    places: Vec<u32>,
}

/// All that a car needs to know of the one ahead.
#[derive(Clone, Copy)]
struct Rank {
    along: f32,
    half_length: f32,
    id: Id,
    /// Among the cars.
    index: u32,
}

impl Car {
    fn half_length(&self) -> f32 {
        self.radius * HALF_LENGTH
    }

    fn is_calm(&self) -> bool {
        self.order.is_none_or(|(manner, _)| manner == Manner::Wander)
    }
}

impl Files {
    fn of(cars: &Arena<Car>, network: &Network) -> Self {
        let placed = (0..).zip(cars.iter()).filter_map(|(index, (id, car))| {
            let Spot { lane, along } = car.spot?;
            Some((lane, Rank { along, half_length: car.half_length(), id, index }))
        });
        let placed = Vec::from_iter(placed);
        let mut firsts = vec![0; network.lanes.len() + 1];
        for (lane, _) in &placed {
            firsts[*lane] += 1;
        }
        for lane in 1..firsts.len() {
            firsts[lane] += firsts[lane - 1];
        }
        let mut ranks = Vec::from_iter(placed.iter().map(|(_, rank)| *rank));
        for (lane, rank) in placed {
            firsts[lane] -= 1;
            ranks[firsts[lane]] = rank;
        }
        for file in firsts.windows(2) {
            ranks[file[0]..file[1]].sort_unstable_by_key(|rank| (rank.along.to_bits(), rank.index));
        }
        let mut places = vec![0; cars.values().len()];
        for (place, rank) in (0..).zip(&ranks) {
            places[rank.index as usize] = place;
        }
        Self { ranks, firsts, places }
    }

    /// The next car on the same lane.
    fn ahead_of(&self, index: usize, lane: usize) -> Option<&Rank> {
        self.ranks[..self.firsts[lane + 1]].get(self.places[index] as usize + 1)
    }

    fn on(&self, lane: usize) -> &[Rank] {
        &self.ranks[self.firsts[lane]..self.firsts[lane + 1]]
    }
}

impl Traffic {
    pub fn is_on_the_road(&self, id: Id) -> bool {
        self.cars.get(id).is_some_and(|car| car.spot.is_some())
    }

    #[inline]
    pub fn prefetch(&self, id: Id) {
        self.cars.get(id).inspect(|car| rookery_ai::prefetch(*car));
    }

    pub fn detour(&self, id: Id) -> Option<Detour> {
        self.cars.get(id).map(|car| car.detour)
    }

    /// Any turn that it holds stays held until it times out: a junction cannot tell why a car is late.
    pub fn leave_the_road(&mut self, id: Id) {
        if let Some(car) = self.cars.get_mut(id) {
            car.spot = None;
            car.leave = Leave::None;
            car.speed = 0.0;
        }
    }

    pub fn forget(&mut self, id: Id) {
        self.cars.remove(id);
    }

    /// A new agent that drives. If it stands in a lane, it faces along that.
    pub fn enrol(&mut self, env: Env, seed: u64, kind: usize, body: &mut Body) {
        let mut car = Car {
            kind,
            radius: body.radius,
            ride: env.level.ground().ride(body.radius),
            spot: None,
            next: 0,
            swerve: None,
            speed: 0.0,
            order: None,
            leave: Leave::None,
            check: Check::Nothing,
            moved_at: env.tick,
            bound_for: Vec3::ZERO,
            detour: Detour::default(),
            wait: waiting::Wait::default(),
            random: stream(seed, "/car", body.id.0),
        };
        let network = &env.level.network;
        let gap = |spot: &Spot| (network.at(*spot).0 - body.position).length_squared().to_bits();
        if let Some(spot) = network.spots_near(body.position, 0.5).min_by_key(gap) {
            body.facing = network.at(spot).1.normalize();
            car.join(env, &self.atlas, spot, body.position);
        }
        self.cars.insert(body.id, car);
    }
}

impl Traffic {
    /// Brings the cars up to date with an edit of the tuning or of the level. `agents` gives each one's kind.
    pub fn retune(
        &mut self,
        env: Env,
        seed: u64,
        bodies: &mut Arena<Body>,
        agents: impl Iterator<Item = (Id, usize)>,
    ) {
        self.atlas = Atlas::of(env).into();
        let is_new_level = std::mem::replace(&mut self.level, env.level.hash) != env.level.hash;
        if is_new_level {
            self.junctions = vec![Turns::default(); env.level.network.junctions.len()];
        }
        for (id, kind) in agents {
            let Some(body) = bodies.get_mut(id) else { continue };
            match (self.cars.get_mut(id), body.gait == Gait::Drive) {
                (None, true) => self.enrol(env, seed, kind, body),
                (Some(_), false) => self.forget(id),
                (Some(car), true) => {
                    car.kind = kind;
                    car.radius = body.radius;
                    car.ride = env.level.ground().ride(body.radius);
                    if is_new_level && car.spot.take().is_some() {
                        car.find_its_lane_again(env, &self.atlas, body, &mut self.junctions);
                    }
                }
                (None, false) => {}
            }
        }
    }

    /// One tick. It gives the crashes that have just begun. `lying` gives the box of a loose body that is down.
    pub fn drive<'a>(
        &mut self,
        env: Env,
        bodies: &mut Arena<Body>,
        route_of: impl Fn(Id) -> Option<&'a Route>,
        lying: impl Fn(&Body) -> Option<rookery_space::Cuboid>,
    ) -> Vec<Crash> {
        if self.cars.values().is_empty() {
            return Vec::new();
        }
        for (id, car) in self.cars.iter_mut().filter(|(_, car)| car.order.is_none() && car.spot.is_some()) {
            let has_other_plans = route_of(id).is_some_and(|route| route.goal.is_some());
            if has_other_plans || bodies.get(id).is_some_and(|body| body.is_frozen) {
                car.spot = None;
                car.leave = Leave::None;
                car.speed = 0.0;
            }
        }
        waiting::run_out_of_patience(self, env, bodies);
        let crowd = Crowd::of(self, env, bodies, lying);
        let files = Files::of(&self.cars, &env.level.network);
        junction::direct(self, env, &files, &crowd);
        driving::advance(self, env, bodies, &files, &crowd);
        off_road::feel_the_way(self, env.scene, bodies, &crowd, route_of);
        contact::new_crashes(self, env, &crowd)
    }
}
