//! Samples a fight on each tick, and reads its metrics.

use super::State;
use crate::agent::Mind;
use crate::math::in_cone;
use crate::metrics::{Metric, QueryTally, Reading, Readings};
use crate::rules::Env;
use crate::{World, traffic};
use rookery_ai::perception::Awareness;

/// Those of every fight, as [`World::metrics`] reads them.
pub const METRICS: &[Metric] = {
    use crate::metrics::Side::*;
    &[
        Metric::amount("damage.taken", Opposition),
        Metric::amount("damage.dealt", Player),
        Metric::count("kills", Player),
        Metric::count("stuck", Opposition),
        Metric::amount("player.health", Player),
        Metric::amount("player.armour", Player),
        Metric::count("player.shots", Opposition),
        Metric::count("player.hits", Player),
        Metric::count("player.hit_from_off_screen", Opposition),
        Metric::count("enemies.*", Opposition),
        Metric::count("projectiles.*", Opposition),
        Metric::count("attackers.*", Opposition),
        Metric::count("warnings", Opposition),
        Metric::count("waves", Player),
        Metric::count("parts.broken", Player),
        Metric::count("queries.*", Opposition),
        Metric::count("paths.*", Opposition),
        Metric::amount("paths.wait_s", Opposition),
        Metric::amount("paths.longest_wait_s", Opposition),
        Metric::count("shots.*", ItsKind),
        Metric::count("hits.*", ItsKind),
        Metric::count("deaths.*", ItsKindsFoes),
        Metric::amount("damage.by.*", ItsKind),
        Metric::amount("outside_view.*", ItsKind),
        Metric::amount("distance.*", ItsKind),
        Metric::amount("speed.*", ItsKind),
        Metric::count("query.runs.*", Opposition),
        Metric::amount("query.rays.*", Opposition),
        Metric::amount("query.cells.*", Opposition),
    ]
};

pub(crate) fn sample(state: &mut State, env: Env) {
    let player = state.player();
    let metrics = &mut state.metrics;
    metrics.projectile_peak = metrics.projectile_peak.max(state.projectiles.count());
    let attackers = state
        .minds
        .values()
        .iter()
        .filter(|mind| env.rules.breeds[mind.kind].is_armed && mind.is_attacking());
    metrics.attackers = attackers.filter(|mind| mind.turn.target == Some(player)).count();
    metrics.attacker_peak = metrics.attacker_peak.max(metrics.attackers);
    let view = &env.rules.tuning.player.view;
    let player = state.bodies.get(player);
    for (id, mind) in state.minds.iter() {
        let Some(body) = state.bodies.get(id) else { continue };
        let tally = metrics.tally(Some(mind.tally));
        tally.flying_ticks += 1;
        tally.speed_sum += f64::from(body.velocity.length());
        if let Some(player) = player.filter(|_| mind.awareness == Awareness::Attacking) {
            let offset = body.position - player.position;
            let in_view = offset.length() <= view.range && in_cone(player.facing, view.cone, offset);
            tally.attacking_ticks += 1;
            tally.unseen_ticks += u64::from(!in_view);
            tally.distance_sum += f64::from(offset.length());
        }
    }
}

impl World {
    pub fn metrics(&self) -> Readings {
        let (state, metrics) = (&self.state, &self.state.metrics);
        let total = |count: u32| Reading::Total(f64::from(count));
        let level = |count: usize| Reading::Level(count as f64);
        let is_enemy = |mind: &&Mind| self.rules.breeds[mind.kind].build.faction.fights_players();
        let minds = Vec::from_iter(state.minds.values().iter().filter(is_enemy));
        let in_state = |awareness| level(minds.iter().filter(|mind| mind.awareness == awareness).count());
        let ship = state.bodies.get(state.player());
        let (health, armour) = ship.map_or((0.0, 0.0), |body| (body.health, body.armour));
        let of_queries = |count: fn(&QueryTally) -> u32| total(metrics.queries.values().map(count).sum());
        let whole_fight = [
            ("damage.taken", Reading::Total(metrics.damage_taken)),
            ("damage.dealt", Reading::Total(metrics.player.damage)),
            ("kills", total(metrics.kills)),
            ("stuck", total(metrics.stuck)),
            ("player.health", Reading::Level(f64::from(health))),
            ("player.armour", Reading::Level(f64::from(armour))),
            ("player.shots", total(metrics.player.shots)),
            ("player.hits", total(metrics.player.hits)),
            ("enemies.alive", level(minds.len())),
            ("enemies.patrolling", in_state(Awareness::Patrolling)),
            ("enemies.searching", in_state(Awareness::Searching)),
            ("enemies.attacking", in_state(Awareness::Attacking)),
            ("projectiles.alive", level(state.projectiles.count())),
            ("projectiles.peak", level(metrics.projectile_peak)),
            ("projectiles.refused", total(state.projectiles.refused)),
            ("attackers.now", level(metrics.attackers)),
            ("attackers.peak", level(metrics.attacker_peak)),
            ("warnings", total(metrics.warnings)),
            ("player.hit_from_off_screen", total(metrics.unseen_hits)),
            ("waves", level(state.director.waves_sent)),
            ("parts.broken", total(metrics.parts_broken)),
            ("paths.updates", total(state.scenery.updates)),
            ("queries.run", of_queries(|tally| tally.runs)),
            ("queries.empty", of_queries(|tally| tally.empty)),
            ("paths.searched", total(state.paths.landed)),
            ("paths.failed", total(state.paths.failed)),
            ("paths.pending", level(state.paths.pending())),
            (
                "paths.wait_s",
                Reading::Mean {
                    sum: crate::seconds(state.paths.waited.0).into(),
                    count: state.paths.landed.into(),
                },
            ),
            ("paths.longest_wait_s", Reading::Level(crate::seconds(state.paths.waited.1).into())),
        ];
        let mut readings: Readings = whole_fight.map(|(name, reading)| (name.to_owned(), reading)).into();
        for (kind, tally) in &metrics.kinds {
            let mean = |sum: f64, ticks: u64| Reading::Mean { sum, count: ticks as f64 };
            let per_kind = [
                ("shots", total(tally.shots)),
                ("hits", total(tally.hits)),
                ("deaths", total(tally.deaths)),
                ("damage.by", Reading::Total(tally.damage)),
                ("outside_view", mean(tally.unseen_ticks as f64, tally.attacking_ticks)),
                ("distance", mean(tally.distance_sum, tally.attacking_ticks)),
                ("speed", mean(tally.speed_sum, tally.flying_ticks)),
            ];
            readings.extend(per_kind.map(|(name, reading)| (format!("{name}.{kind}"), reading)));
        }
        for (query, tally) in &metrics.queries {
            let each_run = |sum: u64| Reading::Mean { sum: sum as f64, count: tally.runs.into() };
            let costs = [
                ("runs", total(tally.runs)),
                ("rays", each_run(tally.rays)),
                ("cells", each_run(tally.cells)),
            ];
            readings.extend(costs.map(|(name, reading)| (format!("query.{name}.{query}"), reading)));
        }
        traffic::measure(&state.traffic, self.env(), &mut readings);
        // Last, since a team's `shots` has the name of its kind's.
        state.modes.in_play().for_each(|mode| mode.measure(state, self.env(), &mut readings));
        readings
    }
}
