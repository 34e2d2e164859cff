//! Alerts: an agent tells its allies where its target is. That takes time, and can be stopped.

use super::Mind;
use crate::body::Body;
use crate::rules::Env;
use crate::{Faction, Id, ticks};
use glam::Vec3;
use rookery_ai::perception::{Alerts, Awareness, Sense};

#[derive(Clone, Copy)]
pub struct Call {
    pub target: Id,
    pub place: Vec3,
    pub began: u64,
}

/// A call that has been made.
pub(super) struct Shout {
    pub call: Call,
    caller: Id,
    faction: Faction,
    from: Vec3,
    range: f32,
}

impl Shout {
    pub fn of(caller: &Body, range: f32, call: Call) -> Self {
        Self { call, caller: caller.id, faction: caller.faction, from: caller.position, range }
    }
}

pub(super) enum Calling {
    Quiet,
    Stopped,
    Made(Call),
}

impl Mind {
    pub(super) fn work_on_a_call(&mut self, env: Env, body: &Body, alerts: &Alerts) -> Calling {
        if alerts.range == 0.0 {
            self.call = None;
            return Calling::Quiet;
        }
        let was_hit = |call: &Call| alerts.fragile && self.hurt.is_some_and(|(tick, _)| tick >= call.began);
        let is_gagged = alerts.delay > 0.0 && (self.is_stunned(env.scene) || body.is_helpless());
        if self.call.take_if(|call| is_gagged || was_hit(call)).is_some() {
            return Calling::Stopped;
        }
        let seen = self.focus.filter(|it| {
            it.awareness == Awareness::Attacking && it.has_been_in_sight(env.scene, alerts.interval)
        });
        let is_due = !is_gagged && env.is_turn_of(body.id, ticks(alerts.interval));
        let under_way = self.call.as_deref().copied();
        let Some(mut call) = under_way.or(seen.filter(|_| is_due).map(|it| Call {
            target: it.target,
            place: it.position,
            began: env.tick,
        })) else {
            return Calling::Quiet;
        };
        if env.has_passed(call.began, alerts.delay) {
            call.place = self.senses.of(call.target).map_or(call.place, |belief| belief.position);
            self.call = None;
            return Calling::Made(call);
        }
        self.call.get_or_insert_with(|| call.into());
        Calling::Quiet
    }

    /// Takes the first call that it can hear about each target. Those of one target are together.
    #[inline]
    pub(super) fn listen(&mut self, env: Env, body: &Body, mut shouts: &[Shout]) {
        let is_heard = |shout: &Shout| {
            shout.faction == body.faction
                && shout.caller != body.id
                && shout.from.distance_squared(body.position) <= shout.range * shout.range
        };
        while let Some(first) = shouts.iter().position(is_heard) {
            let call = shouts[first].call;
            self.hear_a_call(env, call);
            shouts = &shouts[shouts.partition_point(|shout| shout.call.target <= call.target)..];
        }
    }

    fn hear_a_call(&mut self, env: Env, call: Call) {
        let is_news =
            self.senses.of(call.target).is_none_or(|belief| belief.awareness == Awareness::Patrolling);
        if is_news && self.tuning(env.rules).perception.alerts.relays {
            self.call.get_or_insert_with(|| Call { began: env.tick, ..call }.into());
        }
        self.tell(env, call.target, call.place);
    }

    /// Word of where a target is. It is enough to come and look.
    pub fn tell(&mut self, env: Env, target: Id, position: Vec3) {
        let suspicion = self.tuning(env.rules).perception.sight.search_at;
        self.senses.alert(env.scene, target, position, Sense::Told, suspicion);
    }
}
