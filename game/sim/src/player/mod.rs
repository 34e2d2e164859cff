//! Pawns, the bodies that seats drive: a ship, a truck, a runner or the giant.

mod craft;
pub(crate) mod giant;
pub(crate) mod guns;
pub mod runner;
mod scanner;
pub mod ship;
pub mod truck;

pub use craft::Craft;
pub use giant::play_space;

use crate::blow::Blow;
use crate::body::Body;
use crate::frame::Bearing;
use crate::math::Heading;
use crate::rules::Rules;
use glam::{Quat, Vec3};
use guns::Guns;
use rookery_ai::Scene;
use rookery_content::tuning::{Chassis, Player};
use rookery_space::Cuboid;
use ship::Motion;
use std::sync::Arc;
use truck::Truck;

#[derive(Clone)]
pub struct Pawn {
    pub rig: Rig,
    /// It is on the player's side.
    pub is_ours: bool,
    pub motion: Motion,
    /// Something is latched on.
    pub is_held: bool,
    pub guns: Guns,
    /// The tuning's ship with its parts fitted.
    pub spec: Arc<Player>,
    /// From where, and when.
    pub last_scan: Option<(Vec3, u64)>,
}

/// How a seat's body moves.
#[derive(Clone, Default)]
pub enum Rig {
    #[default]
    Ship,
    Giant(Box<giant::Giant>),
    Truck(Box<Truck>),
    Runner(runner::Runner),
    /// Another game moves it, and says whether it is hurt.
    Reported(crate::outside::Posture),
}

impl Rig {
    pub fn of(spec: &Player, position: Vec3, yaw: f32) -> Self {
        match spec.body {
            Chassis::Ship => Self::Ship,
            Chassis::Truck => Self::Truck(Truck::new(position, yaw).into()),
            Chassis::Runner => Self::Runner(Default::default()),
        }
    }

    /// At rest and upright, where a designer has put it.
    pub fn reset(&mut self, body: &Body) {
        match self {
            Self::Truck(truck) => **truck = Truck::new(body.position, Heading::of(body.facing).yaw),
            Self::Runner(runner) => *runner = Default::default(),
            Self::Ship | Self::Giant(_) | Self::Reported(_) => {}
        }
    }
}

impl Pawn {
    pub fn new(rules: &Rules, body: &Body, rig: Rig, spec: Arc<Player>, guns: Guns) -> Self {
        Self {
            rig,
            is_ours: body.faction == rules.our_side,
            motion: Motion { position: body.position, hull: Heading::of(body.facing), ..Motion::default() },
            is_held: false,
            guns,
            spec,
            last_scan: None,
        }
    }

    pub fn joints(&self, scene: Scene, body: &Body) -> Vec<glam::Vec4> {
        match &self.rig {
            Rig::Ship | Rig::Reported(_) => Vec::new(),
            Rig::Runner(runner) => {
                let gun = if self.spec.weapons.is_empty() { 0.0 } else { 2.0 };
                Bearing { gun, pitch: Heading::of(body.facing).pitch, ..runner.bearing(scene) }.joints()
            }
            Rig::Truck(truck) => truck.joints(&self.spec),
            Rig::Giant(giant) => giant.joints(body.position),
        }
    }

    pub fn take_hit(&mut self, scene: Scene, blow: &Blow, at: Vec3) {
        match &mut self.rig {
            Rig::Giant(giant) => giant.hurt_at = Some(scene.tick),
            Rig::Truck(truck) => truck.shove(&self.spec, blow.origin, at, blow.damage),
            Rig::Ship | Rig::Runner(_) | Rig::Reported(_) => {}
        }
    }

    /// The turn and the shape with which it pushes loose things, if it does.
    pub fn hull(&self, body: &Body) -> Option<(Quat, Vec<Cuboid>)> {
        match &self.rig {
            Rig::Truck(truck) => Some((truck.rotation, Truck::hull(&self.spec))),
            Rig::Giant(_) => Some((Quat::IDENTITY, giant::shins(body))),
            Rig::Ship | Rig::Runner(_) | Rig::Reported(_) => None,
        }
    }

    pub fn minds_rubble(&self) -> bool {
        !matches!(self.rig, Rig::Giant(_) | Rig::Reported(_))
    }

    pub fn can_be_harmed(&self) -> bool {
        !matches!(self.rig, Rig::Truck(_) | Rig::Reported(_))
    }
}
