//! The blackboard values that every agent has. Those of the target come from its belief.

use super::Mind;
use crate::body::Body;
use crate::rules::Env;
use rookery_ai::Body as _;
use rookery_ai::aim::Trigger;
use rookery_content::tuning::{FLAG, Fact, SHARE};

/// The distance to no target, and the age of what has never happened.
const NEVER: f32 = 1000.0;
pub(super) const DYING: &str = "dying";

pub type ReadFact = fn(&Mind, &Body, &Env) -> f32;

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
            mind.guns[0].magazine.share_left()
        }),
        fact("in_cover", FLAG, "It holds a place in cover.", |mind, _, _| f32::from(mind.was_in_cover)),
        fact("flanked", FLAG, "Its cover does not hide it from its target.", |mind, _, _| {
            f32::from(mind.is_flanked())
        }),
        fact(
            "seen",
            FLAG,
            "Its target, as believed, is looking its way and has a clear line to it.",
            |mind, body, env| {
                let is_in_view = |belief: &rookery_ai::perception::Belief| {
                    let offset = body.position - belief.position;
                    let is_faced = belief.facing == glam::Vec3::ZERO
                        || crate::math::in_cone(belief.facing, env.rules.tuning.player.view.cone, offset);
                    is_faced && body.part_in_view(env.geometry, belief.eye()).is_some()
                };
                f32::from(mind.focus.as_ref().is_some_and(is_in_view))
            },
        ),
        fact("sight_age", "s", "The time since it saw its target; 1000 if never.", |mind, _, env| {
            mind.focus.filter(|belief| belief.seen_at > 0).map_or(NEVER, |belief| env.since(belief.seen_at))
        }),
        fact("lifetime", "s", "The time since it arrived.", |mind, _, env| env.since(mind.born_at)),
        fact("speed", "m/s", "Its own speed.", |_, body, _| body.velocity.length()),
        fact("light", SHARE, "How well it is lit.", |_, body, _| body.light),
        fact("crouched", FLAG, "It is crouching.", |_, body, _| f32::from(body.is_crouched())),
        fact("on_foot", FLAG, "It walks.", |_, body, _| {
            f32::from(body.gait == rookery_content::tuning::Gait::Walk)
        }),
        fact("firing", FLAG, "It is warning of an attack, or making one.", |mind, _, _| {
            f32::from(mind.is_attacking())
        }),
        fact("calling", FLAG, "It is in the middle of an alert.", |mind, _, _| {
            f32::from(mind.call.is_some())
        }),
        fact("speaking", FLAG, "A line of its is showing.", |mind, _, env| {
            f32::from(mind.saying(env.tick).is_some())
        }),
        fact("shielded", "hp", "What is left of a shield on it.", |_, body, env| body.shield_at(env.tick)),
        fact(
            DYING,
            FLAG,
            "It has just died. A tree that reads this runs once more, from the top.",
            |_, body, _| f32::from(body.health <= 0.0),
        ),
        fact("brood", "", "How many of its summons are alive.", |mind, _, _| mind.brood.len() as f32),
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
                let is_resting = [mind.guns[0].trigger, mind.wind_up]
                    .iter()
                    .any(|it| matches!(it, Trigger::Resting { .. }));
                f32::from(is_resting || mind.guns[0].magazine.is_reloading())
            },
        ),
        fact("hurt_age", "s", "The time since it was hit; 1000 if never.", |mind, _, scene| {
            mind.hurt.map_or(NEVER, |(tick, _)| scene.since(tick))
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
