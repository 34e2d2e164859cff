//! Whoever a path is for.

use glam::Vec2;

/// A crouched body's share of its standing height.
pub const CROUCH: f32 = 0.55;
/// Between a walker's hull and the highest step that it takes.
const STEP_CLEARANCE: f32 = 0.2;

/// A ball that flies, or a ball or a capsule on legs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traveller {
    pub radius: f32,
    pub on_foot: bool,
    /// Of a capsule, standing.
    pub height: Option<f32>,
    pub agility: Agility,
    /// In place of the level's.
    pub ground: Option<Ground>,
}

/// What a walker can do besides walk. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Agility {
    pub drop: f32,
    pub jump: f32,
    pub vault: f32,
    pub ladders: bool,
    pub doors: bool,
}

/// What legs can cope with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// In degrees.
    pub slope: f32,
    pub step: f32,
}

impl Ground {
    /// How high legs carry the centre of a ball, so that it clears every step and slope.
    pub fn ride(&self, radius: f32) -> f32 {
        (radius + self.step).max(radius / self.least_rise()) + STEP_CLEARANCE
    }

    /// The least that the normal of a walkable face points up.
    pub(crate) fn least_rise(&self) -> f32 {
        Vec2::from_angle(self.slope.to_radians()).x
    }
}

impl Traveller {
    pub fn flyer(radius: f32) -> Self {
        Self { radius, on_foot: false, height: None, agility: Agility::default(), ground: None }
    }

    /// A ball that can only walk.
    pub fn walker(radius: f32) -> Self {
        Self { on_foot: true, ..Self::flyer(radius) }
    }

    /// A capsule takes no step that would lift its hull over its head.
    pub fn legs(&self, level: Ground) -> Ground {
        let ground = self.ground.unwrap_or(level);
        let spare = self.height.map_or(f32::MAX, |height| height - self.radius * 2.0 - STEP_CLEARANCE);
        Ground { step: ground.step.min(spare.max(STEP_CLEARANCE)), ..ground }
    }

    /// From the floor to the centre of its hull: the ball that walls stop, and that steps pass under.
    pub fn hull(&self, level: Ground) -> f32 {
        self.legs(level).ride(self.radius)
    }

    /// From the floor to its middle. A capsule stands on the floor, and a ball is its own hull.
    pub fn ride(&self, level: Ground) -> f32 {
        self.height.map_or_else(|| self.hull(level), |height| height / 2.0)
    }

    pub fn headroom(&self, level: Ground) -> f32 {
        (self.hull(level) + self.radius).max(self.height.unwrap_or(0.0))
    }

    /// A little larger, so that walkers of nearly one size share a navmesh.
    #[inline]
    pub(crate) fn rounded_up(self) -> Self {
        let round_up = |length: f32, per_metre: f32| (length * per_metre + 0.999) as u32 as f32 / per_metre;
        let radius = round_up(self.radius, if self.radius > 1.0 { 4.0 } else { 40.0 });
        Self { radius, on_foot: true, height: self.height.map(|height| round_up(height, 20.0)), ..self }
    }
}
