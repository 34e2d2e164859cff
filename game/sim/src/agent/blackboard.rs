//! The values that an enemy's tree can test and score. Those of the target come from its belief.

use super::Mind;
use crate::body::Body;
use crate::rules::Env;
use crate::rules::vocabulary::Key;
use rookery_ai::aim::Trigger;
use rookery_ai::perception::Belief;
use rookery_content::tuning::Fact;

/// The distance to no target, and the age of what has never happened.
const NEVER: f32 = 1000.0;

impl Mind {
    /// Writes one of its kind's own values, if the kind has that.
    pub fn note(&mut self, env: Env, name: &str, value: f32) {
        if let Some(index) = env.rules.kind(self.kind).blackboard.get_index_of(name) {
            self.blackboard[index] = value;
        }
    }

    pub fn read(&self, env: Env, body: &Body, key: Key) -> f32 {
        let of_target =
            |unknown: f32, read: &dyn Fn(&Belief) -> f32| self.focus.as_ref().map_or(unknown, read);
        let is_resting = |trigger| matches!(trigger, Trigger::Resting { .. });
        match key {
            Key::Own(index) => self.blackboard[index],
            Key::Part(index) => body.parts[index].health / body.parts[index].max_health,
            Key::Fact(Fact::Always) => 1.0,
            Key::Fact(Fact::Health) => body.health / body.max_health,
            Key::Fact(Fact::Armour) => body.armour / body.max_armour.max(1e-6),
            Key::Fact(Fact::Load) => body.passengers as f32 / body.seats.max(1) as f32,
            Key::Fact(Fact::Armed) => self.handicap.armed,
            Key::Fact(Fact::Reloading) => f32::from(is_resting(self.trigger) || is_resting(self.wind_up)),
            Key::Fact(Fact::HurtAge) => self.hurt_at.map_or(NEVER, |tick| env.since(tick)),
            Key::Fact(Fact::Distance) => of_target(NEVER, &|it| it.position.distance(body.position)),
            Key::Fact(Fact::Suspicion) => of_target(0.0, &|it| it.suspicion),
            Key::Fact(Fact::TargetAge) => of_target(NEVER, &|it| env.since(it.sensed_at)),
            Key::Fact(Fact::TargetSpeed) => of_target(0.0, &|it| it.velocity.length()),
            Key::Fact(Fact::TargetHeight) => of_target(0.0, &|it| it.position.y - body.position.y),
            Key::Fact(Fact::TargetFacing) => {
                of_target(0.0, &|it| it.facing.dot((body.position - it.position).normalize_or_zero()))
            }
        }
    }
}
