//! Projectile patterns: how many shots one pull of a trigger makes, where they go, and when.

use crate::declare::*;

/// The most shots that one firing of a pattern may lead to.
pub const MAX_PATTERN_SHOTS: u64 = 10_000;
/// The longest chain of patterns that name each other.
pub const MAX_PATTERN_DEPTH: usize = 6;

records! {
    /// A shape of shots about the aim, repeated in time.
    pub struct Pattern {
        /// How the shots are laid out.
        shape: Figure = choice(Figure::Single).required(),
        /// Shots in one volley. For a wall, shots in one row.
        count: u32 = whole(1, 1..=2000),
        /// How far off the aim a ring lies, and a spiral, fan or cone reaches.
        angle: f32 = number(10.0, 0.0..=180.0, "°"),
        /// Revolutions of a spiral or a helix.
        turns: f32 = number(2.0, 0.0..=20.0, ""),
        /// A wall's rows.
        rows: u32 = whole(1, 1..=100),
        /// The gap between a wall's shots, and the radius of a helix.
        spacing: f32 = number(2.0, 0.0..=50.0, "m"),
        /// Neighbouring shots that are left out, at a place picked by chance. For a wall, columns.
        gap: u32 = whole(0, 0..=2000),
        /// Volleys.
        repeat: u32 = whole(1, 1..=200),
        /// Time between volleys.
        interval: f32 = number(0.2, 0.02..=10.0, "s"),
        /// Time before the first volley.
        delay: f32 = number(0.0, 0.0..=10.0, "s"),
        /// How far each volley is turned about the aim from the one before.
        turn: f32 = number(0.0, -180.0..=180.0, "°"),
        /// Fires this pattern in each direction, in place of one shot.
        each: Option<String> = text("").optional(),
        /// Also fires this pattern, along the same aim.
        with: Option<String> = text("").optional(),
        /// A shot that is still flying after `split_after` turns into this pattern.
        split: Option<String> = text("").optional(),
        /// When a shot splits.
        split_after: f32 = number(1.0, 0.02..=30.0, "s"),
        /// Multiplies the weapon's speed.
        speed: f32 = number(1.0, 0.05..=10.0, "×"),
        /// Multiplies the weapon's damage.
        damage: f32 = number(1.0, 0.0..=10.0, "×"),
        /// Speeds a shot up along its way. It never slows below 1 m/s.
        acceleration: f32 = number(0.0, -200.0..=500.0, "m/s²"),
        /// How fast a shot turns after its target, until that is behind it or behind a wall.
        homing: f32 = number(0.0, 0.0..=1000.0, "°/s"),
        /// Pulls a shot down.
        gravity: f32 = number(0.0, 0.0..=200.0, "m/s²"),
        /// The radius of the blast where a shot ends. Damage fades to half at its edge, and walls stop it.
        splash: f32 = number(0.0, 0.0..=50.0, "m"),
    }
}

words! {
    pub enum Figure {
        Single = "single",
        Ring = "ring",
        Spiral = "spiral",
        Fan = "fan",
        Cone = "cone",
        Wall = "wall",
        Sphere = "sphere",
        Helix = "helix",
    }
}

impl Pattern {
    /// The patterns that it names, each with its key.
    pub fn nested(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let named = [("each", &self.each), ("with", &self.with), ("split", &self.split)];
        named.into_iter().filter_map(|(key, name)| Some((key, name.as_ref()?)))
    }

    /// The directions of all its own volleys, with no gap left out.
    pub fn directions(&self) -> u64 {
        let volley = match self.shape {
            Figure::Single => 1,
            Figure::Wall => self.count * self.rows,
            _ => self.count,
        };
        u64::from(volley * self.repeat)
    }
}
