//! Crates and the core as rigid bodies: on the ground, or on the truck's bed, where they shift and can fall off.

use super::{Berth, COOL, Haul, TIMBER, tuning};
use glam::{Quat, Vec3, vec3};
use rookery_content::tuning::{Look, Model};
use rookery_sim::Id;
use rookery_sim::blow::Blow;
use rookery_sim::player::Rig;
use rookery_sim::player::truck::Truck;
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::world::physics::{self, Role, Thing};
use rookery_space::Cuboid;

pub const KIND: &str = "cargo";
pub const CRATE_SIZE: Vec3 = vec3(1.3, 1.1, 1.4);
const CORE_SIZE: Vec3 = vec3(1.3, 0.8, 1.3);
const MASS: f32 = 0.3;
/// A cargo whose centre is this far outside the bed has come off.
const OVERBOARD: f32 = 1.2;
/// A carrier that starts a tick this far from where it ended the last has been put there.
const JUMP: f32 = 0.5;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Load {
    Core,
    Crate(String),
}

/// A load's body.
#[derive(Clone, Copy)]
pub struct Parcel {
    id: Id,
    /// The ground that it was made on, or `None` for the truck's bed.
    made_at: Option<Vec3>,
    /// The ground under it, as it now lies.
    pub foot: Vec3,
}

impl Haul {
    fn aboard(&self) -> Option<Load> {
        (self.core == Berth::Carried).then_some(Load::Core).or(self.carried.clone().map(Load::Crate))
    }

    /// It gets a new body, where it now belongs.
    pub(super) fn take_away(&mut self, state: &mut State, load: &Load) {
        if let Some(parcel) = self.parcels.remove(load) {
            state.remove(parcel.id);
        }
    }

    pub(super) fn take_all_away(&mut self, state: &mut State) {
        for parcel in std::mem::take(&mut self.parcels).into_values() {
            state.remove(parcel.id);
        }
    }

    /// Once a tick, when the truck has moved.
    pub(super) fn tend_the_cargo(&mut self, state: &mut State, env: Env) {
        let Some(truck) = state.bodies.get(state.player()) else { return };
        let has_jumped =
            truck.last_position.distance(std::mem::replace(&mut self.truck_at, truck.position)) > JUMP;
        if let Some(load) = self.aboard().filter(|_| has_jumped) {
            self.take_away(state, &load);
        }
        self.make_bodies(state, env);
        for (load, parcel) in &mut self.parcels {
            let Some((body, loose)) = state.bodies.get(parcel.id).zip(state.loose.get(parcel.id)) else {
                continue;
            };
            parcel.foot = body.position - Vec3::Y * loose.cuboid(body).reach(Vec3::Y);
            if let (Load::Core, Berth::Lying(at)) = (load, &mut self.core) {
                *at = parcel.foot;
            }
        }
        self.secure(state, env);
    }

    fn make_bodies(&mut self, state: &mut State, env: Env) {
        let aboard = self.aboard();
        let core = if let Berth::Lying(at) = self.core { Some((Load::Core, Some(at))) } else { None };
        let crates = self.homes(env).map(|(name, at)| (Load::Crate(name.clone()), Some(at)));
        let wanted = Vec::from_iter(crates.chain(core).chain(aboard.map(|load| (load, None))));
        let is_current = |load: &Load, parcel: &Parcel| {
            let is_as_wanted = |(other, at): &(Load, Option<Vec3>)| {
                // One that has fallen off, or the core, is wherever it has got to.
                other == load
                    && (parcel.made_at == *at
                        || at.is_some() && (parcel.made_at.is_none() || *load == Load::Core))
            };
            state.bodies.get(parcel.id).is_some() && wanted.iter().any(is_as_wanted)
        };
        let stale = self.parcels.iter().filter(|(load, parcel)| !is_current(load, parcel));
        for load in Vec::from_iter(stale.map(|(load, _)| load.clone())) {
            self.take_away(state, &load);
        }
        for (load, made_at) in wanted {
            if !self.parcels.contains_key(&load) {
                self.parcels.extend(make(state, env, &load, made_at).map(|parcel| (load, parcel)));
            }
        }
    }

    /// Straps press a cargo down on the bed for as long as it is over that. Any other body carries it in its arms.
    fn secure(&mut self, state: &mut State, env: Env) -> Option<()> {
        let load = self.aboard()?;
        let parcel = *self.parcels.get(&load)?;
        let carrier = state.bodies.get(state.player())?.clone();
        let Some(bed) = bed_of(state) else {
            physics::seize(&mut state.physics(), env.scene, parcel.id, Blow::by(&carrier, None, 0.0));
            let overhead = carrier.position + Vec3::Y * (carrier.extent() + CRATE_SIZE.y / 2.0);
            state.bodies.get_mut(parcel.id)?.move_to(overhead, carrier.velocity);
            return Some(());
        };
        let at = state.bodies.get(parcel.id)?.position;
        let loose = state.loose.get_mut(parcel.id)?;
        loose.is_held = false;
        if bed.closest(at).distance(at) < OVERBOARD {
            loose.pull =
                bed.rotation * Vec3::NEG_Y * tuning::of(env).straps * env.rules.tuning.physics.gravity;
            return Some(());
        }
        loose.pull = Vec3::ZERO;
        let name = if load == Load::Core { "core" } else { "crate" };
        tracing::info!(tick = env.tick, agent = carrier.id.0, "lost the {name} at {at:.0}");
        self.spills += 1;
        self.news = Some((env.tick, format!("The {name} has fallen off")));
        match load {
            Load::Core => self.core = Berth::Lying(parcel.foot),
            Load::Crate(_) => self.carried = None,
        }
        Some(())
    }
}

/// Where it was as this tick began, which is where loose bodies still are.
fn bed_of(state: &State) -> Option<Cuboid> {
    let pawn = state.pawns.get(state.player())?;
    let Rig::Truck(truck) = &pawn.rig else { return None };
    let bed = Truck::bed(&pawn.spec);
    let centre = state.bodies.get(state.player())?.last_position + truck.rotation * bed.centre;
    Some(Cuboid { centre, rotation: truck.rotation, ..bed })
}

fn make(state: &mut State, env: Env, load: &Load, made_at: Option<Vec3>) -> Option<Parcel> {
    let (size, colour) = if *load == Load::Core { (CORE_SIZE, COOL) } else { (CRATE_SIZE, TIMBER) };
    let truck = state.bodies.get(state.player())?;
    let blame = Blow::by(truck, None, 0.0);
    let (foot, rotation, half, velocity) = match (made_at, bed_of(state)) {
        (Some(at), _) => (at, Quat::IDENTITY, size / 2.0, Vec3::ZERO),
        (None, Some(bed)) => {
            let half = (size / 2.0).min(bed.half.with_y(size.y) * 0.9);
            (bed.world(Vec3::NEG_Y * bed.half.y), bed.rotation, half, truck.velocity)
        }
        (None, None) => (truck.position, Quat::IDENTITY, size / 2.0, truck.velocity),
    };
    let thing = Thing {
        kind: KIND,
        look: Look { model: Model::Rubble, colour },
        role: Role::Cargo,
        block: None,
        shape: Cuboid { centre: foot + rotation * Vec3::Y * half.y, rotation, half },
        mass: MASS,
        velocity,
        spin: Vec3::ZERO,
    };
    Some(Parcel { id: physics::add(&mut state.physics(), env.scene, thing, blame), made_at, foot })
}
