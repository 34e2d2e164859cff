//! Brings each agent's beliefs up to date, and passes on what those that call out can see.

use super::calls::Calling;
use super::{Known, Mind};
use crate::body::Body;
use crate::interact::Prop;
use crate::math::in_cone;
use crate::metrics::Metrics;
use crate::notes::{Note, What};
use crate::rules::Env;
use crate::signals::{Audience, BODY_FOUND, SPOTTED, Sending, Signal};
use crate::{Faction, Id, Topic, ticks};
use rookery_ai::perception::{self, Awareness, Noise, Sense, Sight, Sounds};
use rookery_ai::{Arena, Few, Scene, cover};
use rookery_content::tuning::SHIP_KIND;

/// A body that lies where it fell.
#[derive(Clone)]
pub struct Fallen {
    pub prop: Prop,
    pub faction: Faction,
    pub killer: Id,
    pub until: u64,
    pub is_found: bool,
}

/// What perception reads besides the bodies, and all that it tells of.
pub struct Perceived<'a> {
    pub noises: &'a [Noise],
    pub fallen: &'a mut [Fallen],
    pub notes: &'a mut Vec<Note>,
    pub metrics: &'a mut Metrics,
    pub signals: &'a mut Vec<Sending>,
}

pub fn perceive(minds: &mut Arena<Mind>, env: Env, known: &Known, mut world: Perceived) {
    let bodies = known.bodies;
    let mut sides = smallvec::SmallVec::<[(Faction, Few<&Body>); 4]>::new();
    let mut calls = Few::new();
    let mut sounds = Sounds::new(env.scene, world.noises);
    for (id, mind) in minds.iter_mut() {
        let Some(body) = bodies.get(id) else { continue };
        let side = sides.iter().position(|(faction, _)| *faction == body.faction).unwrap_or_else(|| {
            sides.push((body.faction, perception::hostile_to(body.faction, bodies.values())));
            sides.len() - 1
        });
        let kind = mind.tuning(env.rules);
        let perception = &kind.perception;
        mind.senses.keenness = Some(mind.handicap.sight);
        mind.senses.update(env.scene, perception, body, &sides[side].1, &mut sounds);
        if !world.fallen.is_empty() && env.is_turn_of(id, ticks(perception.sight.interval)) {
            mind.look_for_the_fallen(env, known, body, &perception.sight, &mut world);
        }
        match mind.work_on_a_call(env, body, &perception.alerts) {
            Calling::Made(call) => calls.push((body, perception.alerts.range, call)),
            Calling::Stopped => world.metrics.alerts_stopped += 1,
            Calling::Quiet => {}
        }
    }
    world.metrics.alerts += calls.len() as u32;
    for (id, mind) in minds.iter_mut() {
        let Some(body) = bodies.get(id) else { continue };
        for (caller, range, call) in &calls {
            if caller.faction == body.faction
                && caller.id != id
                && caller.position.distance(body.position) <= *range
            {
                mind.hear_a_call(env, *call);
            }
        }
        if mind.attend(&env, known, body) {
            world.notes.push(Note::of(body, What::Became(mind.awareness.word())));
            let is_the_player = |id: Id| bodies.get(id).is_some_and(|it| *it.kind == *SHIP_KIND);
            if let Some(belief) =
                mind.focus.filter(|it| it.awareness == Awareness::Attacking && is_the_player(it.target))
            {
                world.metrics.spotted += 1;
                let signal = Signal::new(SPOTTED, belief.position, Some(id));
                world.signals.push(Sending { signal, audience: Audience::Level, word: None });
            }
        }
    }
}

impl Mind {
    /// Settles what it acts on. True if that has changed how aware it is.
    #[inline]
    pub fn attend(&mut self, env: &Env, known: &Known, body: &Body) -> bool {
        self.choose_a_target(env, known, body);
        self.watch_the_flanks(env.scene, body);
        let has_changed = self.note_awareness(*env, body);
        env.explain(body.id, Topic::State, || self.tell_state(*env));
        has_changed
    }

    /// One that is in a fight has no eyes for them.
    fn look_for_the_fallen(
        &mut self,
        env: Env,
        known: &Known,
        body: &Body,
        sight: &Sight,
        world: &mut Perceived,
    ) {
        let unfound = world.fallen.iter_mut().filter(|it| !it.is_found && it.faction == body.faction);
        for fallen in unfound.filter(|_| self.awareness != Awareness::Attacking) {
            let at = fallen.prop.position;
            let range =
                || sight.range * self.handicap.sight * sight.by_light.at(known.lighting.at(env.geometry, at));
            if in_cone(body.facing, sight.cone, at - body.eye())
                && at.distance(body.position) < range()
                && env.geometry.is_line_clear(body.eye(), at)
            {
                tracing::info!(target: super::LOG, tick = env.tick, agent = body.id.0, "{} finds a body", body.kind);
                fallen.is_found = true;
                world.metrics.bodies_found += 1;
                self.senses.alert(env.scene, fallen.killer, at, Sense::Found, sight.search_at);
                let signal = Signal::new(BODY_FOUND, at, Some(body.id));
                world.signals.push(Sending { signal, audience: Audience::Squad, word: None });
            }
        }
    }

    /// By its belief alone.
    fn watch_the_flanks(&mut self, scene: Scene, body: &Body) {
        const LOOK_TICKS: u64 = 6;
        let Some((cover, belief)) = self.intent.cover.zip(self.focus.as_ref()) else {
            return self.flanked_at = None;
        };
        self.flanked_at.take_if(|place| *place != cover);
        if scene.is_turn_of(body.id, LOOK_TICKS) {
            let is_seen = |part| scene.geometry.is_line_clear(belief.eye(), part);
            self.flanked_at =
                (!cover::is_hidden(body.traveller(), cover, belief.eye(), is_seen)).then_some(cover);
        }
    }

    fn tell_state(&self, env: Env) -> String {
        let kind = self.tuning(env.rules);
        let perception = &kind.perception;
        let (since, reason) = self.became;
        let memory = &perception.memory;
        let state = self.awareness.word();
        let standing = match self.focus {
            None => "It holds no belief".to_owned(),
            Some(it) if it.awareness == Awareness::Attacking && it.in_sight_since.is_some() => {
                "Suspicion is full and the target is in sight".into()
            }
            Some(it) if it.awareness == Awareness::Attacking => {
                format!(
                    "It last saw the target {:.1} s ago, within its `grace` of {} s",
                    env.since(it.seen_at),
                    memory.grace
                )
            }
            Some(it) if it.in_sight_since.is_some() => {
                format!(
                    "Suspicion is {:.2} and rising; it searches at {} and attacks at 1",
                    it.suspicion, perception.sight.search_at
                )
            }
            Some(it) => format!(
                "It last sensed the target {:.1} s ago, at {:.0}, and forgets after {} s",
                env.since(it.sensed_at),
                it.position,
                memory.forget
            ),
        };
        format!("It has been {state} for {:.1} s, since it {reason}. {standing}.", env.since(since))
    }

    /// True if it has changed.
    fn note_awareness(&mut self, env: Env, body: &Body) -> bool {
        let awareness = self.focus.map_or(Awareness::Patrolling, |belief| belief.awareness);
        let before = std::mem::replace(&mut self.awareness, awareness);
        let reason = match (awareness, self.focus.map(|belief| belief.sense)) {
            _ if awareness == before => return false,
            (Awareness::Patrolling, _) => "was left with no target",
            (Awareness::Attacking, _) => "saw its target",
            _ if before == Awareness::Attacking => "lost sight of its target",
            (_, Some(Sense::Hearing)) => "heard a noise",
            (_, Some(Sense::Damage)) => "was hit",
            (_, Some(Sense::Told)) => "was told of a target",
            (_, Some(Sense::Found)) => "found a body",
            _ => "glimpsed something",
        };
        let words = || format!("{} {} → {}: {reason}", body.kind, before.word(), awareness.word());
        // A crowd would drown the log, and a bot's changes are the player's own.
        match env.rules.is_civilian(body) || self.cockpit.is_some() {
            true => tracing::debug!(target: super::LOG, tick = env.tick, agent = body.id.0, "{}", words()),
            false => tracing::info!(target: super::LOG, tick = env.tick, agent = body.id.0, "{}", words()),
        }
        self.became = (env.tick, reason);
        true
    }
}
