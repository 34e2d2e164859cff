//! The blackboard values that every agent has. Those of the target come from its belief.

use super::Mind;
use crate::body::Body;
use rookery_ai::Scene;
use rookery_ai::aim::Trigger;
use rookery_content::tuning::{Fact, SHARE};

/// The distance to no target, and the age of what has never happened.
const NEVER: f32 = 1000.0;

pub type ReadFact = fn(&Mind, &Body, &Scene) -> f32;

pub struct FactDefinition {
    pub fact: Fact,
    pub read: ReadFact,
}

pub fn fact(name: &'static str, unit: &'static str, meaning: &'static str, read: ReadFact) -> FactDefinition {
    FactDefinition { fact: Fact { name, unit, meaning, is_reserved: false }, read }
}

pub fn built_in() -> Vec<FactDefinition> {
    let mut all = reserved();
    all.push(fact("load", SHARE, "Its `seats` that are taken.", |_, body, _| {
        body.passengers as f32 / body.seats.max(1) as f32
    }));
    all.extend([
        fact("ammo", SHARE, "Its `magazine` that is left; 1 with none.", |mind, _, _| {
            mind.magazine.share_left()
        }),
        fact("in_cover", SHARE, "1 while it holds a place in cover, and otherwise 0.", |mind, _, _| {
            f32::from(mind.was_in_cover)
        }),
        fact(
            "flanked",
            SHARE,
            "1 while its cover does not hide it from its target, and otherwise 0.",
            |mind, _, _| f32::from(mind.is_flanked()),
        ),
    ]);
    all
}

/// Files may already use any other name, so no new fact goes here.
fn reserved() -> Vec<FactDefinition> {
    let mut all = vec![
        fact("always", "", "1.", |_, _, _| 1.0),
        fact("health", SHARE, "Its health that is left.", |_, body, _| body.health / body.max_health),
        fact("armour", SHARE, "Its armour that is left.", |_, body, _| {
            body.armour / body.max_armour.max(1e-6)
        }),
        fact("armed", SHARE, "Its weapon parts that are left.", |mind, _, _| mind.handicap.armed),
        fact(
            "reloading",
            SHARE,
            "1 while its weapon or its charge is cooling down or being reloaded, and otherwise 0.",
            |mind, _, _| {
                let is_resting =
                    [mind.trigger, mind.wind_up].iter().any(|it| matches!(it, Trigger::Resting { .. }));
                f32::from(is_resting || mind.magazine.is_reloading())
            },
        ),
        fact("hurt_age", "s", "The time since it was hit; 1000 if never.", |mind, _, scene| {
            mind.hurt_at.map_or(NEVER, |tick| scene.since(tick))
        }),
        fact("distance", "m", "To where it believes its target is; 1000 with none.", |mind, body, _| {
            mind.focus.map_or(NEVER, |belief| belief.position.distance(body.position))
        }),
        fact("suspicion", SHARE, "How sure it is of its target.", |mind, _, _| {
            mind.focus.map_or(0.0, |belief| belief.suspicion)
        }),
        fact("target_age", "s", "The time since it sensed its target; 1000 with none.", |mind, _, scene| {
            mind.focus.map_or(NEVER, |belief| scene.since(belief.sensed_at))
        }),
        fact("target_speed", "m/s", "Its target's speed, as believed.", |mind, _, _| {
            mind.focus.map_or(0.0, |belief| belief.velocity.length())
        }),
        fact("target_height", "m", "How far above it its target is, as believed.", |mind, body, _| {
            mind.focus.map_or(0.0, |belief| belief.position.y - body.position.y)
        }),
        fact("target_facing", "", "1 if its target was looking at it, and -1 if away.", |mind, body, _| {
            mind.focus.map_or(0.0, |belief| {
                belief.facing.dot((body.position - belief.position).normalize_or_zero())
            })
        }),
    ];
    for definition in &mut all {
        definition.fact.is_reserved = true;
    }
    all
}
