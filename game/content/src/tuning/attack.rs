//! The ways in which an enemy does harm.

use crate::declare::*;
use rookery_ai::aim::Aim;

records! {
    /// A gun.
    pub struct Weapon {
        /// Damage of one shot.
        damage: f32 = number(4.0, 0.0..=10_000.0, "hp"),
        /// Speed of a shot.
        speed: f32 = number(55.0, 1.0..=5000.0, "m/s"),
        /// The farthest that it opens fire from. Shots fly half as far again.
        range: f32 = number(45.0, 1.0..=1000.0, "m"),
        /// The size of a shot, for hitting bodies.
        radius: f32 = number(0.25, 0.0..=3.0, "m"),
        /// Time between the shots of a burst.
        interval: f32 = number(0.12, 0.0..=5.0, "s"),
        /// Rest after a burst.
        cooldown: f32 = number(2.0, 0.0..=60.0, "s"),
        /// Shots before it must reload. At 0 it never has to.
        magazine: u32 = whole(0, 0..=10_000),
        /// How long a reload takes. An empty gun is reloaded with no `reload` node.
        reload: f32 = number(2.0, 0.0..=60.0, "s"),
        /// The share of a shot's damage that goes past armour.
        pierce: f32 = pierce(),
        /// What it fires in place of one plain shot.
        pattern: Option<String> = text("").optional(),
        /// It cannot fire at a target that is higher or lower than this.
        elevation: f32 = number(90.0, 0.0..=90.0, "°"),
        /// It cannot fire until the target is this close to its facing.
        traverse: f32 = number(180.0, 0.0..=180.0, "°"),
        /// With a `fuse`, or a pattern that has gravity, shots rise this far over both ends and come down at the aim.
        lob: f32 = number(0.0, 0.0..=200.0, "m"),
        /// For this long after it last sensed a target, it fires without seeing it.
        blind: f32 = number(0.0, 0.0..=120.0, "s"),
        /// With this, it throws a grenade, which bounces and bursts this long after the throw.
        fuse: f32 = number(0.0, 0.0..=30.0, "s"),
        /// The radius of a grenade's burst.
        blast: f32 = number(4.0, 0.1..=50.0, "m"),
        /// The part that it fires from, and is lost with.
        part: Option<String> = text("").optional(),
        /// Of its shots and its warning, in place of the kind's.
        colour: Option<Colour> = colour("#ffffff").optional(),
        /// In place of the kind's.
        aim: Option<Aim> = section::<Aim>().optional(),
    }

    /// A blow at arm's length. It strikes every foe that is within its reach when its warning ends.
    pub struct Melee {
        /// Damage of a blow.
        damage: f32 = number(20.0, 0.0..=10_000.0, "hp"),
        /// The gap across which it strikes.
        reach: f32 = number(1.2, 0.1..=30.0, "m"),
        /// The full width of its swing.
        arc: f32 = number(120.0, 1.0..=360.0, "°"),
        /// How long it warns before a blow.
        telegraph: f32 = number(0.4, 0.0..=10.0, "s"),
        /// Rest after a blow.
        cooldown: f32 = number(1.0, 0.0..=60.0, "s"),
        /// The share of its damage that goes past armour.
        pierce: f32 = pierce(),
    }

    /// Clinging to a ship, which then cannot dash or dodge.
    pub struct Latch {
        /// The distance at which it starts its warning.
        range: f32 = number(20.0, 1.0..=200.0, "m"),
        /// The gap across which it can catch hold.
        reach: f32 = number(0.8, 0.1..=5.0, "m"),
        /// How long it tries to catch hold before it must warn again.
        patience: f32 = number(4.0, 0.1..=60.0, "s"),
        /// Damage of one bite.
        damage: f32 = number(2.0, 0.0..=10_000.0, "hp"),
        /// Time between bites.
        interval: f32 = number(0.5, 0.02..=10.0, "s"),
        /// How fast the ship must drive it into or along a wall to scrape it off.
        scrape_speed: f32 = number(5.0, 0.0..=100.0, "m/s"),
        /// How long it drifts after being shot or scraped off.
        stun: f32 = number(2.0, 0.0..=30.0, "s"),
    }

    /// Ramming: it stops, warns, and then flies at where it aimed.
    pub struct Charge {
        /// The distance at which it starts its warning.
        range: f32 = number(35.0, 1.0..=300.0, "m"),
        /// Speed through the charge.
        speed: f32 = number(55.0, 1.0..=300.0, "m/s"),
        /// How far it charges.
        distance: f32 = number(60.0, 1.0..=500.0, "m"),
        /// The gap across which it strikes.
        reach: f32 = number(0.6, 0.0..=5.0, "m"),
        /// Damage of a strike.
        damage: f32 = number(25.0, 0.0..=10_000.0, "hp"),
        /// Rest after a charge.
        cooldown: f32 = number(2.5, 0.0..=60.0, "s"),
        /// How long it drifts after charging into a wall.
        stun: f32 = number(2.0, 0.0..=30.0, "s"),
    }
}

pub(super) fn pierce() -> Rule {
    number(0.0, 0.0..=1.0, "")
}
