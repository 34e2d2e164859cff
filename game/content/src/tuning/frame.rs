//! What a kind is built of: a frame with sockets, and the parts that sit in them.

use crate::declare::*;
use glam::Vec3;
use indexmap::IndexMap;

pub const MAX_PARTS: usize = 16;

records! {
    /// A way of moving, and places for parts.
    pub struct Frame {
        /// `walk` uses the navmesh. `hang` stays where it spawns, and `mount` on the closest surface. `drive` uses the roads, and the navmesh off them.
        moves: Gait = choice(Gait::Fly).required(),
        /// Places on the body: right, up and forward, in the body's radii.
        sockets: IndexMap<String, Vec3> = named_of(vector([0.0; 3], -4.0..=4.0, "× radius"), 32),
    }

    /// What the loss of a part does. The effects of several multiply.
    pub struct Loss {
        /// Multiplies top speed.
        speed: f32 = number(1.0, 0.0..=3.0, "×"),
        /// Multiplies the rate of turn.
        turn: f32 = number(1.0, 0.05..=3.0, "×"),
        /// Multiplies the range of sight.
        sight: f32 = number(1.0, 0.0..=3.0, "×"),
        /// Multiplies the spread of its shots.
        spread: f32 = number(1.0, 0.0..=10.0, "×"),
        /// How long it can do nothing after the part breaks.
        stun: f32 = number(0.0, 0.0..=30.0, "s"),
    }
}

words! {
    pub enum Gait {
        Fly = "fly",
        Walk = "walk",
        Hang = "hang",
        Mount = "mount",
        Drive = "drive",
    }
}

impl Gait {
    /// Whether its paths are on the navmesh.
    pub fn is_grounded(self) -> bool {
        matches!(self, Self::Walk | Self::Drive)
    }
}

/// The keys that every part has.
#[derive(Clone, Copy)]
pub struct Fitting<'a> {
    pub role: Role,
    pub socket: &'a str,
    pub size: f32,
    pub health: f32,
    pub passes: f32,
    pub broken: &'a Loss,
}

macro_rules! parts {
    ($(#[doc = $meaning:literal] $variant:ident = $word:literal, $name:ident, $passes:literal, $loss:tt)*) => {
        records! {$(
            #[doc = $meaning]
            pub struct $name {
                /// A socket of the kind's frame.
                socket: String = text("").required(),
                /// The radius of the ball that shots hit.
                size: f32 = number(0.4, 0.05..=3.0, "× radius"),
                /// Damage that it takes before it breaks off.
                health: f32 = number(40.0, 1.0..=100_000.0, "hp"),
                /// How much of a hit on it the body takes too.
                passes: f32 = number($passes, 0.0..=10.0, "×"),
                /// What its loss does.
                broken: Loss = Rule(Loss::shape(), Absent::Default(serde_json::json!($loss))),
            }
        )*}

        variants! {
            pub enum Part { $($variant($name) = $word,)* }
        }

        words! {
            pub enum Role { $($variant = $word,)* }
        }

        impl Part {
            pub fn fitting(&self) -> Fitting<'_> {
                match self {$(
                    Self::$variant($name { socket, size, health, passes, broken }) => {
                        Fitting { role: Role::$variant, socket, size: *size, health: *health, passes: *passes, broken }
                    }
                )*}
            }
        }
    };
}

parts! {
    /// A plate that takes hits in place of the body.
    Armour = "armour", Plate, 0.0, {}
    /// A spot where hits count for more, and go past the body's armour.
    WeakPoint = "weak_point", WeakPoint, 2.5, {}
    /// A gun. Each one lost lengthens the weapon's cooldown, and with none left it cannot fire.
    Weapon = "weapon", Barrel, 0.5, {}
    /// An engine. Its loss halves top speed, unless `broken` is given.
    Thruster = "thruster", Thruster, 0.5, {"speed": 0.5}
    /// A leg. Its loss slows walking and turning, unless `broken` is given.
    Leg = "leg", Leg, 0.5, {"speed": 0.5, "turn": 0.7}
    /// An eye. Its loss shortens sight and widens spread, unless `broken` is given.
    Sensor = "sensor", Sensor, 0.5, {"sight": 0.5, "spread": 3}
}
