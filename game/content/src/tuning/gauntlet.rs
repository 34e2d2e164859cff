//! Hazards and checkpoints. Those that are solid are blocks of the level, and the rest are here.

use crate::declare::*;
use glam::Vec3;
use indexmap::IndexMap;

pub const CHECKPOINT_PATH: &str = "gauntlet.start";

fn yaw() -> Rule {
    number(0.0, -360.0..=360.0, "°")
}

fn damage(default: f64) -> Rule {
    number(default, 0.0..=100_000.0, "hp")
}

records! {
    /// Any level may have these parts.
    pub struct Gauntlet {
        /// In the order of the course. With any, a player who dies comes back.
        checkpoints: IndexMap<String, Checkpoint> = named::<Checkpoint>(128),
        /// Street lamps that swing.
        lamps: IndexMap<String, Lamp> = named::<Lamp>(256),
        /// Quick-time events that move no block.
        events: IndexMap<String, Ambush> = named::<Ambush>(128),
        /// The checkpoint at which the game begins. A saved game is one of these.
        start: Option<String> = text("").optional(),
        /// Time from a death to the respawn.
        respawn: f32 = number(1.6, 0.0..=60.0, "s"),
        /// A player who falls below this height dies.
        abyss: Option<f32> = number(-5.0, -5000.0..=5000.0, "m").optional(),
        /// Lengthens every window. Slow motion slows to match, so that the hazard comes no closer.
        windows: f32 = number(1.0, 0.25..=5.0, "×"),
        /// `lint` flags an event that leaves less real time than this to react.
        least_reaction: f32 = number(0.8, 0.0..=10.0, "s"),
    }

    /// A gate that faces those who come up the course.
    pub struct Checkpoint {
        /// The ground at its middle, where a player respawns.
        at: Vec3 = position(),
        /// The way on, which a player respawns facing.
        yaw: f32 = yaw(),
        /// Its width, height and depth.
        size: Vec3 = vector([14.0, 6.0, 3.0], 0.1..=1000.0, "m"),
        /// The corners of the course on the way here.
        via: Vec<Vec3> = list_of(position(), 32),
        /// Recording it wins.
        finish: bool = flag(false),
    }

    /// Its head hangs from an arm, and swings across the street as a sine.
    pub struct Lamp {
        /// The ground under the middle of its swing.
        at: Vec3 = position(),
        /// The way that the street runs.
        yaw: f32 = yaw(),
        /// Of its arm.
        height: f32 = number(7.0, 1.0..=100.0, "m"),
        /// From the arm to the head.
        length: f32 = number(5.6, 0.5..=100.0, "m"),
        /// How far to the right its post stands. Nothing collides with that.
        post: f32 = number(6.0, -50.0..=50.0, "m"),
        /// To either side.
        swing: f32 = number(50.0, 0.0..=90.0, "°"),
        /// There and back.
        period: f32 = number(2.8, 0.2..=60.0, "s"),
        /// How far through that it starts.
        phase: f32 = number(0.0, 0.0..=1.0, ""),
        /// Of the hidden trigger about its head.
        radius: f32 = number(0.9, 0.1..=20.0, "m"),
        /// The speed at which it throws what it touches.
        knock: f32 = number(12.0, 0.0..=200.0, "m/s"),
        /// What a touch costs.
        damage: f32 = damage(25.0),
    }

    /// A quick-time event at a place.
    pub struct Ambush {
        /// The ground at the middle of its trigger.
        at: Vec3 = position(),
        /// Turns its trigger.
        yaw: f32 = yaw(),
        /// The event.
        event: QuickTime = section::<QuickTime>(),
    }

    /// A trigger, a warning, and then a window in which to press.
    pub struct QuickTime {
        /// How far its trigger reaches past the part: to each side, over its top, and along the street.
        trigger: Vec3 = vector([16.0, 4.0, 8.4], 0.0..=1000.0, "m"),
        /// A player who enters no faster than this does not set it off. At 0, anyone does.
        faster_than: f32 = number(0.0, 0.0..=500.0, "m/s"),
        /// From the trigger to the window. A tower is pushed at its start, and a wall shoots at its end.
        warning: f32 = number(0.4, 0.0..=30.0, "s"),
        /// In real time.
        window: f32 = number(1.2, 0.05..=30.0, "s"),
        /// How fast the game runs while the window is open.
        slow: f32 = number(0.25, 0.05..=1.0, "×"),
        /// What to press. A ship climbs, dodges or dashes.
        press: Stunt = choice(Stunt::Jump),
        /// On success, a runner makes the move at this speed.
        burst: f32 = number(11.0, 0.0..=100.0, "m/s"),
        /// And keeps that speed for this long.
        burst_time: f32 = number(0.8, 0.0..=10.0, "s"),
        /// On failure, a runner stumbles for this long.
        stumble: f32 = number(0.0, 0.0..=10.0, "s"),
        /// What failure costs, apart from the hazard itself.
        damage: f32 = damage(0.0),
    }

    /// It is pushed over along its own X, towards the player, and falls by its weight until it meets something.
    pub struct Topples {
        /// The push, as the speed that it gives the top. With too little, it rocks and stays up.
        impulse: f32 = number(12.5, 0.0..=200.0, "m/s"),
        /// To whatever is beneath.
        damage: f32 = damage(5000.0),
        /// What sets it off.
        event: QuickTime = section::<QuickTime>(),
    }

    /// It shoots out along its own X, towards the player, and later goes back and can shoot again.
    pub struct Shoots {
        /// How far.
        offset: f32 = number(8.0, 0.0..=200.0, "m"),
        /// How long it takes to come out.
        seconds: f32 = number(0.25, 0.05..=30.0, "s"),
        /// How long it stays out.
        hold: f32 = number(2.5, 0.0..=600.0, "s"),
        /// To whatever touches it, until it starts back.
        damage: f32 = damage(60.0),
        /// The speed at which that is thrown off.
        knock: f32 = number(8.0, 0.0..=200.0, "m/s"),
        /// What sets it off.
        event: QuickTime = section::<QuickTime>(),
    }
}

words! {
    pub enum Stunt {
        Jump = "jump",
        Slide = "slide",
        Sprint = "sprint",
    }
}
