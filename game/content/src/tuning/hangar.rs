//! The ship as a frame with sockets, and the parts that go in them.

use super::{Gun, Player};
use crate::declare::*;
use glam::Vec3;
use indexmap::IndexMap;

/// A part's name for each socket's.
pub type Loadout = IndexMap<String, String>;

fn factor() -> Rule {
    number(1.0, 0.1..=5.0, "×")
}

records! {
    /// A place on the ship's frame.
    pub struct Socket {
        /// The sort of part that fits it.
        takes: Slot = choice(Slot::Wing).required(),
        /// Right, up and forward. One that is off the centre line has a twin on the other side.
        at: Vec3 = vector([0.0; 3], -3.0..=3.0, "× radius"),
        /// The part in it.
        part: Option<String> = text("").optional(),
    }

    /// A part of the ship. The factors of all that are fitted multiply.
    pub struct ShipPart {
        /// One line on what it is for.
        about: String = text(""),
        /// The sort of socket that it fits.
        fits: Slot = choice(Slot::Wing).required(),
        /// What a workshop asks for it.
        cost: Amounts = amounts(),
        /// Multiplies top speed.
        speed: f32 = factor(),
        /// Multiplies acceleration and braking.
        thrust: f32 = factor(),
        /// Multiplies how fast the hull turns.
        turn: f32 = factor(),
        /// Multiplies how fast dash and dodge come back.
        recharge: f32 = factor(),
        /// Multiplies the damage of every weapon.
        damage: f32 = factor(),
        /// Multiplies every weapon's rate of fire.
        fire_rate: f32 = factor(),
        /// Armour that it adds.
        armour: f32 = number(0.0, 0.0..=10_000.0, "hp"),
        /// Weapons that it adds.
        weapons: IndexMap<String, Gun> = named::<Gun>(2),
        /// Its width, height and length as drawn.
        size: Vec3 = vector([0.4; 3], 0.02..=3.0, "× radius"),
        /// How many feathers, nozzles or barrels it is drawn with.
        pieces: u32 = whole(1, 1..=4),
        /// The colour of its trim.
        colour: Colour = colour("#4de1ff"),
    }

    /// A pulse that shows enemies and resources through walls.
    pub struct Scanner {
        /// How far it reaches.
        range: f32 = number(170.0, 0.0..=2000.0, "m"),
        /// How fast it spreads.
        speed: f32 = number(85.0, 1.0..=5000.0, "m/s"),
        /// How long after the pulse leaves that what it has reached stays shown.
        duration: f32 = number(7.0, 0.1..=60.0, "s"),
        /// Time from one pulse to the next.
        cooldown: f32 = number(8.0, 0.1..=120.0, "s"),
        /// How far it is heard, as a multiple of the listener's hearing range.
        loudness: f32 = number(1.6, 0.0..=5.0, "×"),
    }
}

words! {
    pub enum Slot {
        Wing = "wing",
        Thruster = "thruster",
        Turret = "turret",
    }
}

impl Player {
    pub fn parts_for(&self, socket: &Socket) -> impl Iterator<Item = (&String, &ShipPart)> {
        let takes = socket.takes;
        self.parts.iter().filter(move |(_, part)| part.fits == takes)
    }

    /// Whether there is such a socket and such a part, and they fit.
    pub fn can_fit(&self, socket: &str, part: &str) -> bool {
        self.sockets
            .get(socket)
            .zip(self.parts.get(part))
            .is_some_and(|(socket, part)| socket.takes == part.fits)
    }

    /// The ship as it flies with its parts. `swaps` take the place of those in its sockets.
    pub fn fitted(&self, swaps: &Loadout) -> Self {
        let mut ship = self.clone();
        for (socket, part) in swaps.iter().filter(|(socket, part)| self.can_fit(socket, part)) {
            ship.sockets[socket].part = Some(part.clone());
        }
        let parts = Vec::from_iter(ship.sockets.values().filter_map(|it| self.parts.get(it.part.as_ref()?)));
        ship.weapons.extend(parts.iter().flat_map(|part| part.weapons.clone()));
        for part in parts {
            ship.armour += part.armour;
            ship.flight.max_speed *= part.speed;
            ship.flight.acceleration.scale(part.thrust);
            ship.flight.braking.scale(part.thrust);
            ship.flight.turn_rate.scale(part.turn);
            ship.dash.cooldown /= part.recharge;
            ship.dodge.cooldown /= part.recharge;
            for gun in ship.weapons.values_mut() {
                gun.damage *= part.damage;
                gun.interval /= part.fire_rate;
            }
        }
        ship
    }
}

/// A count for each material's name.
pub type Amounts = IndexMap<String, u32>;

pub const MOST_OF_A_MATERIAL: u32 = 9999;

pub fn amounts() -> Rule {
    named_of(whole(0, 0..=MOST_OF_A_MATERIAL), 64)
}
