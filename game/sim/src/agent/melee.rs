//! A blow at arm's length: it begins by belief, and strikes whoever is truly there.

use super::Mind;
use crate::blow::{Blow, Strike};
use crate::body::Body;
use crate::events::Events;
use crate::math::in_cone;
use crate::metrics::Metrics;
use crate::rules::Env;
use crate::{EventKind, Topic};
use rookery_ai::Arena;
use rookery_ai::aim::{Aim, Rhythm, Trigger, hold};
use rookery_content::tuning::{Kind, Melee};

/// What it takes a target's radius to be.
const BULK: f32 = 0.3;

pub(super) fn aim_of(kind: &Kind, melee: &Melee) -> Aim {
    Aim { telegraph: melee.telegraph, lock: 0.0, ..kind.aim }
}

/// Between centres.
pub(super) fn range_of(body: &Body, melee: &Melee) -> f32 {
    body.radius + melee.reach + BULK
}

pub fn swing(
    minds: &mut Arena<Mind>,
    bodies: &Arena<Body>,
    env: Env,
    attackers: &[usize],
    metrics: &mut Metrics,
    events: &mut Events,
) -> Vec<Strike> {
    let mut strikes = Vec::new();
    for index in attackers {
        let (id, mind) = minds.at_mut(*index);
        let kind = mind.tuning(env.rules);
        let Some((melee, body)) = kind
            .melee
            .as_ref()
            .filter(|_| !mind.is_stunned(env.scene))
            .and_then(|it| Some((it, bodies.get(id)?)))
        else {
            mind.swing = Trigger::Ready;
            continue;
        };
        let aim = aim_of(&kind, melee);
        let mark = hold::mark(env.scene, mind.focus, mind.intent.melee, melee.telegraph);
        let opening =
            mark.and_then(|it| hold::opening(env.scene, body, &it, aim.reaction, range_of(body, melee)));
        let rhythm =
            Rhythm { aim: &aim, burst: 1, interval: 0.0, follow_through: 0.0, cooldown: melee.cooldown };
        let track = |_| mark.ok().map(|belief| (belief.target, belief.position));
        let blow = mind
            .swing
            .advance(env.scene, rhythm, track, |target| opening.is_ok() && mind.turn.ask(env, target));
        env.explain(id, Topic::Attack, || {
            format!(
                "Its melee {}.",
                mind.swing.tell(env.scene, &rhythm, opening.err().or(mind.turn.hold(env.scene)))
            )
        });
        if blow.is_some() {
            let blow = Blow { pierce: melee.pierce, ..Blow::by(body, Some(mind.tally), melee.damage) };
            let struck = bodies.values().iter().filter(|other| is_struck(env, body, melee, other));
            strikes.extend(struck.map(|other| Strike { target: other.id, part: None, blow }));
            metrics.count_shot(&blow);
            events.push(
                env.tick,
                EventKind::Dodge(id),
                body.position + body.facing * body.radius,
                body.look.colour,
            );
        }
    }
    strikes
}

fn is_struck(env: Env, body: &Body, melee: &Melee, other: &Body) -> bool {
    body.faction.fights(other.faction)
        && !other.untouchable
        && other.distance_to(body.position) <= body.radius + melee.reach
        && in_cone(body.facing, melee.arc, other.chest() - body.chest())
        && other.part_in_view(env.geometry, body.chest()).is_some()
}
