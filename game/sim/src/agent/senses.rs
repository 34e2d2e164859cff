//! Brings each agent's beliefs up to date, and passes on what those that call out can see.

use super::Mind;
use crate::body::Body;
use crate::notes::{Note, What};
use crate::rules::Env;
use crate::{Faction, Topic, ticks};
use rookery_ai::perception::{self, Awareness, Noise, Sense, Sounds};
use rookery_ai::{Arena, Few, Scene, cover};

pub fn perceive(
    minds: &mut Arena<Mind>,
    bodies: &Arena<Body>,
    env: Env,
    noises: &[Noise],
    notes: &mut Vec<Note>,
) {
    let mut sides = smallvec::SmallVec::<[(Faction, Few<&Body>); 4]>::new();
    let mut calls = Few::new();
    let mut sounds = Sounds::new(env.scene, noises);
    for (id, mind) in minds.iter_mut() {
        let Some(body) = bodies.get(id) else { continue };
        let side = sides.iter().position(|(faction, _)| *faction == body.faction).unwrap_or_else(|| {
            sides.push((body.faction, perception::hostile_to(body.faction, bodies.values())));
            sides.len() - 1
        });
        let perception = &env.rules.kind(mind.kind).perception;
        mind.senses.keenness = Some(mind.handicap.sight);
        mind.senses.update(env.scene, perception, body, &sides[side].1, &mut sounds);
        let alerts = &perception.alerts;
        if alerts.range > 0.0 && env.is_turn_of(id, ticks(alerts.interval)) {
            let seen = mind.focus.filter(|it| {
                it.awareness == Awareness::Attacking && it.has_been_in_sight(env.scene, alerts.interval)
            });
            calls.extend(seen.map(|belief| (body, alerts.range, belief)));
        }
    }
    for (id, mind) in minds.iter_mut() {
        let Some(body) = bodies.get(id) else { continue };
        for (caller, range, belief) in &calls {
            if caller.faction == body.faction
                && caller.id != id
                && caller.position.distance(body.position) <= *range
            {
                mind.tell(env, belief.target, belief.position);
            }
        }
        mind.focus = mind.senses.focus(body.position).copied();
        mind.watch_the_flanks(env.scene, body);
        if mind.note_awareness(env, body) {
            notes.push(Note::of(body, What::Became(mind.awareness.word())));
        }
        env.explain(id, Topic::State, || mind.tell_state(env));
    }
}

impl Mind {
    /// Word of where a target is. It is enough to come and look.
    pub fn tell(&mut self, env: Env, target: crate::Id, position: glam::Vec3) {
        let suspicion = env.rules.kind(self.kind).perception.sight.search_at;
        self.senses.alert(env.scene, target, position, Sense::Told, suspicion);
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
        let perception = &env.rules.kind(self.kind).perception;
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
            _ => "glimpsed something",
        };
        let words = || format!("{} {} → {}: {reason}", body.kind, before.word(), awareness.word());
        // A crowd would drown the log.
        match env.rules.is_civilian(body) {
            true => tracing::debug!(target: super::LOG, tick = env.tick, agent = body.id.0, "{}", words()),
            false => tracing::info!(target: super::LOG, tick = env.tick, agent = body.id.0, "{}", words()),
        }
        self.became = (env.tick, reason);
        true
    }
}
