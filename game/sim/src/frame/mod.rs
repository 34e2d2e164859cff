//! One tick as any viewer needs it. With the level, a frame is all that there is to draw.

pub mod shapes;

pub use shapes::{Meaning, Plot, Shape};

use crate::interact::{Guide, Prop};
use crate::math::Heading;
use crate::{Event, Id, Outcome};
use glam::{Mat3, Quat, Vec3, Vec4};
use rookery_ai::Capsule;
use rookery_content::tuning::{Gait, Look, Role};
use rookery_space::Cuboid;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const FRAME_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub version: u32,
    pub tick: u64,
    pub outcome: Outcome,
    /// What is left to do, or why the fight ended.
    pub objectives: Vec<String>,
    /// The level's blocks that can slide or break, less the broken.
    pub blocks: Vec<BlockView>,
    /// In the order of their ids.
    pub bodies: Vec<BodyView>,
    pub shots: Shots,
    pub props: Vec<Prop>,

    /// One for each seat.
    pub huds: Vec<Hud>,
    /// The last half second's, in the order of their numbers.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyView {
    pub id: Id,
    pub kind: Arc<str>,
    /// It is an agent, and no ship of the player's side.
    pub is_enemy: bool,
    /// It fights the player's side.
    pub fights_players: bool,
    /// A civilian, a wreck or debris.
    #[serde(default)]
    pub is_bystander: bool,
    /// It is held or in the air, and tumbles.
    #[serde(default)]
    pub is_adrift: bool,
    /// Only while it is loose. Its `facing` and `support` then say how it is turned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bulk: Option<Bulk>,
    /// Points that its model is drawn through: each from its centre, with a value of the model's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joints: Vec<Vec4>,
    pub look: Look,
    pub gait: Gait,
    pub state: String,
    pub position: Vec3,
    pub velocity: Vec3,
    /// The way its hull points.
    pub facing: Vec3,
    pub radius: f32,
    /// Of a capsule, standing. Its `support` shows how far it has crouched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f32>,
    pub health: f32,
    pub max_health: f32,
    pub armour: f32,
    pub max_armour: f32,
    /// From its centre to what it stands or is mounted on.
    pub support: Vec3,
    /// Those that it still has.
    pub parts: Vec<PartView>,
    /// A ship's parts, by socket.
    #[serde(default)]
    pub loadout: Vec<(String, String)>,
    pub untouchable: bool,
    pub warning: Option<Warning>,
    /// Most bodies have none of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manner: Option<Box<Manner>>,
}

/// The box that a loose body is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bulk {
    pub half: Vec3,
    /// The block that it broke from.
    pub block: Option<usize>,
    /// It lies in the way, as a wall does.
    pub is_solid: bool,
}

/// What shows about an agent for a while.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Manner {
    pub says: Option<Arc<str>>,
    /// Of the player, from 0 to 1. It shows only in the dark.
    pub suspicion: f32,
    /// How far through an alert it is, from 0 to 1.
    pub call: Option<f32>,
    pub is_shielded: bool,
    /// The ally that it is mending.
    pub beam: Option<Vec3>,
}

/// For a player in the dark. The first two are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stealth {
    pub light: f32,
    /// The most that any enemy suspects.
    pub noticed: f32,
    /// A bit for each of the tuning's lights that is not as it starts.
    pub toggled: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartView {
    pub role: Role,
    /// Right, up and forward of the hull, in metres.
    pub offset: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockView {
    /// In the level's geometry.
    pub index: usize,
    pub offset: Vec3,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hinge: Option<rookery_space::Hinge>,
    /// From 1 when whole to 0.
    pub soundness: f32,
    /// Of a door.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_locked: bool,
}

/// A telegraphed attack, as everyone sees it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    /// Only for an attack that locks its aim.
    pub aim: Option<Vec3>,
    /// From 0 to 1.
    pub progress: f32,
    pub is_locked: bool,
    /// In place of the body's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<rookery_content::declare::Colour>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shots {
    pub positions: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
    pub radii: Vec<f32>,
    /// Red, green, blue and a spare byte.
    pub colours: Vec<[u8; 4]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeaponView {
    pub index: u8,
    /// How many the ship has.
    #[serde(default)]
    pub count: u8,
    pub name: String,
    pub range: f32,
    /// From 0 when just fired to 1 when ready.
    pub charge: f32,
    /// It will not fire until there is a lock.
    pub wants_lock: bool,
    /// In degrees, bloom included.
    pub spread: f32,
    /// How far recoil has the barrel off the aim.
    pub kick: Heading,
    pub lock: Option<LockView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LockView {
    pub target: Id,
    /// From 0, to 1 when locked.
    pub progress: f32,
    /// Where to aim so that a shot meets it.
    pub lead: Vec3,
}

/// What one seat is told. Bots read the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hud {
    /// Not among the bodies once it is destroyed.
    pub ship: Id,
    pub bot: Option<String>,
    pub aim: Heading,
    /// From 0 when just used to 1 when ready.
    pub dash: f32,
    pub dodge: f32,
    /// Something is latched on, so dash and dodge are off.
    pub is_held: bool,
    pub weapon: WeaponView,
    pub threats: Vec<Threat>,
    /// From 0 when just used to 1 when ready.
    #[serde(default)]
    pub scanner: f32,
    #[serde(default)]
    pub pulse: Option<Pulse>,
    #[serde(default)]
    pub guide: Guide,
    /// When the count changes, the body has been put somewhere new, facing this yaw.
    #[serde(default)]
    pub placed: (u32, f32),
    /// Only for the invader.
    #[serde(default)]
    pub reach: Option<Reach>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stealth: Option<Stealth>,
    /// The place that it must reach next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<Vec3>,
}

/// A giant's hands, left first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    pub head: Vec3,
    pub holds: [bool; 2],
    /// It is away from the body.
    pub is_busy: [bool; 2],
    /// What a reach would pick up.
    pub thing: Option<Id>,
}

/// An enemy that is telegraphing an attack on this ship, or is latched on to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    pub id: Id,
    pub position: Vec3,
    pub elapsed: f32,
    pub left: f32,
    pub is_latched: bool,
}

/// What a body with a height is doing with its limbs. It is carried as the body's joints.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bearing {
    /// These are 1 or 0, and between while a viewer blends two frames.
    pub sliding: f32,
    pub airborne: f32,
    pub stumbling: f32,
    pub climbing: f32,
    /// 0 with no gun, 1 with it lowered, and 2 with it raised.
    pub gun: f32,
    /// Of its aim, in degrees.
    pub pitch: f32,
    pub reloading: f32,
}

impl Bearing {
    pub fn joints(self) -> Vec<Vec4> {
        // In steps, since a recording stores a body again whenever a joint changes.
        let pitch = (self.pitch / 4.0).round() * 4.0;
        vec![
            Vec4::new(self.sliding, self.airborne, self.stumbling, self.climbing),
            Vec4::new(self.gun, pitch, self.reloading, 0.0),
        ]
    }
}

impl BodyView {
    pub fn bearing(&self) -> Bearing {
        let [legs, arms] = [0, 1].map(|index| self.joints.get(index).copied().unwrap_or_default());
        Bearing {
            sliding: legs.x,
            airborne: legs.y,
            stumbling: legs.z,
            climbing: legs.w,
            gun: arms.x,
            pitch: arms.y,
            reloading: arms.z,
        }
    }

    pub fn cuboid(&self) -> Option<Cuboid> {
        let half = self.bulk?.half;
        let back = -self.facing.normalize_or(Vec3::NEG_Z);
        let right = back.cross(self.support).normalize_or(back.any_orthonormal_vector());
        let rotation = Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back));
        Some(Cuboid { centre: self.position, rotation, half })
    }

    /// In its present stance.
    pub fn capsule(&self) -> Capsule {
        let stands = self.gait == Gait::Walk && self.support != Vec3::ZERO && !self.is_adrift;
        Capsule::new(
            self.radius,
            self.height.map_or(0.0, |height| if stands { -2.0 * self.support.y } else { height }),
        )
    }

    pub fn eye(&self) -> Vec3 {
        self.position + self.capsule().eye()
    }
}

impl Frame {
    pub fn body(&self, id: Id) -> Option<&BodyView> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok().map(|index| &self.bodies[index])
    }

    /// The player's pawn.
    pub fn player(&self) -> Option<&BodyView> {
        self.body(self.huds.first()?.ship)
    }

    pub fn enemies(&self) -> impl Iterator<Item = &BodyView> {
        self.bodies.iter().filter(|body| body.is_enemy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pulse {
    pub origin: Vec3,
    pub radius: f32,
    /// From 0 as it leaves to 1 as what it showed is hidden again.
    pub age: f32,
}

impl Pulse {
    pub fn shows(&self, point: Vec3) -> bool {
        point.distance(self.origin) <= self.radius
    }
}
