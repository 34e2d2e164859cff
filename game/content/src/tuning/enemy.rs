//! A kind of enemy: its body, senses, flight and attacks.

use super::{acceleration, share_of_top_speed, turn_rate};
use crate::Curve;
use crate::declare::*;

records! {
    /// A kind of enemy.
    pub struct Kind {
        /// The action of the player that this kind punishes.
        exploits: String = text(""),
        /// The name of its behaviour tree.
        tree: String = text("").required(),
        /// Damage that it takes before it dies.
        health: f32 = number(60.0, 1.0..=100_000.0, "hp"),
        /// Its size, for walls, paths and shots.
        radius: f32 = number(1.0, 0.2..=6.0, "m"),
        /// How it is drawn.
        look: Look = section::<Look>(),
        /// What it notices.
        perception: Perception = section::<Perception>(),
        /// How it moves.
        flight: Flight = section::<Flight>(),
        /// How it times and points an attack.
        aim: Aim = section::<Aim>(),
        /// What its `shoot` nodes fire.
        weapon: Option<Weapon> = section::<Weapon>().optional(),
        /// What its `latch` nodes do.
        latch: Option<Latch> = section::<Latch>().optional(),
    }

    /// How a body is drawn.
    pub struct Look {
        /// Its model in the window.
        model: Model = choice(Model::Dart),
        /// The colour of the body and its shots.
        colour: Colour = colour("#e0e0e0"),
    }

    /// Senses and memory.
    pub struct Perception {
        /// Seeing.
        sight: Sight = section::<Sight>(),
        /// Hearing shots and dashes.
        hearing: Hearing = section::<Hearing>(),
        /// What stays when a target is gone.
        memory: Memory = section::<Memory>(),
    }

    /// Seeing.
    pub struct Sight {
        /// How close a target must be to be gained.
        range: f32 = number(70.0, 0.0..=1000.0, "m"),
        /// A gained target is lost only beyond this multiple of `range`.
        lose_factor: f32 = number(1.25, 1.0..=5.0, "×"),
        /// The full width of the cone that it sees in.
        cone: f32 = number(130.0, 0.0..=360.0, "°"),
        /// How long a target must stay in sight for suspicion to fill, by its distance.
        notice_time: Curve = curve(&[[0.0, 0.15], [1.0, 1.2]], span(0.0..=1.0, "× range"), span(0.0..=30.0, "s")),
        /// Suspicion at which it comes to look. At 1 it attacks.
        search_at: f32 = number(0.4, 0.0..=1.0, ""),
        /// Time between looks.
        interval: f32 = number(0.1, 0.0..=2.0, "s"),
    }

    /// Hearing.
    pub struct Hearing {
        /// How far it hears a noise of loudness 1.
        range: f32 = number(70.0, 0.0..=1000.0, "m"),
        /// The share of that range left when a wall is in the way.
        through_walls: f32 = number(0.6, 0.0..=1.0, ""),
    }

    /// Memory.
    pub struct Memory {
        /// How long it goes on attacking a target that it cannot see.
        grace: f32 = number(1.5, 0.0..=30.0, "s"),
        /// How long a belief takes to fade to nothing.
        forget: f32 = number(14.0, 0.1..=300.0, "s"),
    }

    /// How a flyer moves.
    pub struct Flight {
        /// Top speed.
        max_speed: f32 = number(16.0, 0.0..=200.0, "m/s"),
        /// How hard it speeds up, by speed.
        acceleration: Curve = curve(&[[0.0, 30.0], [1.0, 14.0]], share_of_top_speed(), acceleration()),
        /// How hard it slows down, by speed.
        braking: Curve = curve(&[[0.0, 20.0], [1.0, 36.0]], share_of_top_speed(), acceleration()),
        /// How fast its course and its nose turn, by speed.
        turn_rate: Curve = curve(&[[0.0, 280.0], [1.0, 130.0]], share_of_top_speed(), turn_rate()),
        /// The speed that it wants, by the distance left to fly.
        arrival: Curve = curve(&[[0.0, 0.1], [4.0, 0.5], [12.0, 1.0]], span(0.0..=60.0, "m left"), span(0.05..=1.0, "× top speed")),
        /// The gap that it keeps from other flyers.
        separation: f32 = number(2.0, 0.0..=20.0, "m"),
        /// The gap that it keeps from walls.
        wall_gap: f32 = number(0.8, 0.0..=5.0, "m"),
        /// The most sideways speed that it uses to keep those gaps.
        sidestep: f32 = number(6.0, 0.0..=40.0, "m/s"),
    }

    /// A shot misses only because of these and the target's own movement.
    pub struct Aim {
        /// How long it must have seen the target before it starts an attack.
        reaction: f32 = number(0.4, 0.0..=10.0, "s"),
        /// How much of the target's believed movement it allows for.
        lead: f32 = number(0.8, 0.0..=2.0, "×"),
        /// The most that a shot strays from the aim.
        spread: f32 = number(2.0, 0.0..=45.0, "°"),
        /// Shots in one attack.
        burst: u32 = whole(1, 1..=100),
        /// How long it warns before an attack.
        telegraph: f32 = number(0.4, 0.0..=10.0, "s"),
        /// For this long before the first shot, the aim no longer follows the target.
        lock: f32 = number(0.0, 0.0..=5.0, "s"),
    }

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
    }

    /// Clinging to a ship, which then cannot dash or dodge.
    pub struct Latch {
        /// The distance at which it starts its warning.
        range: f32 = number(20.0, 1.0..=200.0, "m"),
        /// The gap across which it can catch hold.
        reach: f32 = number(0.8, 0.1..=5.0, "m"),
        /// Damage of one bite.
        damage: f32 = number(2.0, 0.0..=10_000.0, "hp"),
        /// Time between bites.
        interval: f32 = number(0.5, 0.02..=10.0, "s"),
        /// How fast the ship must drive it into or along a wall to scrape it off.
        scrape_speed: f32 = number(5.0, 0.0..=100.0, "m/s"),
        /// How long it drifts after being shot or scraped off.
        stun: f32 = number(2.0, 0.0..=30.0, "s"),
    }
}

words! {
    pub enum Model {
        Ship = "ship",
        Dart = "dart",
        Lance = "lance",
        Blade = "blade",
    }
}
