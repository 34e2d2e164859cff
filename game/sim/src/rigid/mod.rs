//! Rigid bodies, by Rapier. The world says where each is and how it moves, and gets back the same a tick later.
//! Rapier's own state only carries contacts and sleep from one tick to the next.

mod convert;
mod solver;
mod walls;

use crate::Id;
use glam::{Quat, Vec3};
use rookery_content::tuning::Physics;
use rookery_space::{Cuboid, Geometry};
use solver::Solver;
use std::sync::Arc;

/// Snapshots share it for as long as nothing in it moves.
#[derive(Clone, Default)]
pub struct RigidBodies(Option<Arc<Solver>>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rigid {
    pub id: Id,
    pub shape: Cuboid,
    pub mass: f32,
    pub velocity: Vec3,
    /// Radians a second, about the world's axes.
    pub spin: Vec3,
    /// An acceleration on top of gravity.
    pub pull: Vec3,
    pub is_asleep: bool,
}

/// A body that something else moves, and that nothing loose can stop.
#[derive(Clone, PartialEq)]
pub struct Pusher {
    pub id: Id,
    pub from: Vec3,
    pub to: Vec3,
    pub rotation: Quat,
    /// About its centre.
    pub hull: Vec<Cuboid>,
}

/// A contact that closed faster than `physics.harmless`.
pub struct Impact {
    pub id: Id,
    pub struck: Struck,
    pub closing: f32,
    /// Towards what it struck.
    pub normal: Vec3,
    pub velocity_before: Vec3,
}

#[derive(Clone, Copy)]
pub enum Struck {
    Wall { piece: Option<usize> },
    Loose(Id),
}

impl RigidBodies {
    /// For when the level, or what things are made of, has changed.
    pub fn forget(&mut self) {
        self.0 = None;
    }

    /// One tick of `bodies`, which are in the order of their ids.
    pub fn step(
        &mut self,
        physics: &Physics,
        walls: &Geometry,
        pushers: &[Pusher],
        bodies: &mut [Rigid],
    ) -> Vec<Impact> {
        let solver = self.0.get_or_insert_with(|| Solver::new(physics, walls).into());
        if solver.is_idle(walls, pushers, bodies) {
            return Vec::new();
        }
        Arc::make_mut(solver).step(physics, walls, pushers, bodies)
    }

    /// The address and rough size of what snapshots may share.
    pub fn footprint(&self) -> Option<(usize, usize)> {
        self.0.as_ref().map(|solver| (Arc::as_ptr(solver).addr(), solver.bytes()))
    }
}
