//! Samples a fight on each tick, for its metrics.

use crate::Id;
use crate::agent::Mind;
use crate::body::Body;
use crate::math::in_cone;
use crate::metrics::Metrics;
use crate::rules::Env;
use rookery_ai::perception::Awareness;
use rookery_ai::{Arena, prefetch};

/// Exposure takes a ray, so each agent's is sampled once in this many ticks.
const EXPOSURE_TICKS: u64 = 10;

pub fn sample(metrics: &mut Metrics, minds: &Arena<Mind>, bodies: &Arena<Body>, env: Env, player: Id) {
    let rules = env.rules;
    metrics.attackers = 0;
    let view = &rules.tuning.player.view;
    let target = Some(player);
    let player = bodies.get(player);
    for (index, (id, mind)) in minds.iter().enumerate() {
        minds.values().get(index + 8).inspect(|later| prefetch(&later.kind));
        let is_attacking =
            rules.breeds[mind.kind].is_armed && mind.turn.target == target && mind.is_attacking();
        metrics.attackers += usize::from(is_attacking);
        let Some(body) = bodies.get(id) else { continue };
        let tally = metrics.tally(Some(mind.tally));
        tally.flying_ticks += 1;
        tally.speed_sum += f64::from(body.velocity.length());
        if let Some(player) = player.filter(|_| mind.awareness == Awareness::Attacking) {
            let offset = body.position - player.position;
            let in_view = offset.length() <= view.range && in_cone(player.facing, view.cone, offset);
            tally.attacking_ticks += 1;
            tally.unseen_ticks += u64::from(!in_view);
            tally.distance_sum += f64::from(offset.length());
            if env.is_turn_of(id, EXPOSURE_TICKS) {
                tally.exposure_samples += 1;
                tally.exposed_samples += u64::from(env.geometry.is_line_clear(player.eye(), body.chest()));
            }
        }
    }
    metrics.attacker_peak = metrics.attacker_peak.max(metrics.attackers);
}
