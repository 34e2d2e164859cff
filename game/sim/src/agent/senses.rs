//! Brings each agent's beliefs up to date, and passes on what those that call out can see.

use super::calls::{Calling, Shout};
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
use rookery_ai::{Arena, Few, Scene, Share, cover};
use rookery_content::tuning::SHIP_KIND;
use smallvec::SmallVec;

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
    pub reports: &'a mut Vec<Report>,
}

/// What one share of the agents has to tell.
#[derive(Default)]
pub struct Report {
    shouts: Vec<Shout>,
    stopped_calls: u32,
    /// Those who may have come on a body, or whose awareness is about to change.
    noteworthy: Vec<Id>,
}

/// What the agents of one faction can sense.
struct Outlook<'a> {
    faction: Faction,
    hostiles: Few<&'a Body>,
    noises: Few<Noise>,
}

pub fn perceive(minds: &mut Arena<Mind>, env: Env, known: &Known, mut world: Perceived) {
    let mut reports = std::mem::take(world.reports);
    let outlooks = outlooks(known, world.noises);
    let has_fallen = !world.fallen.is_empty();
    let mut shouts = Few::new();
    let sensed = env
        .crew
        .share(minds, &mut reports, |minds, report| sense(minds, env, known, &outlooks, has_fallen, report));
    for report in sensed {
        shouts.extend(report.shouts.drain(..));
        world.metrics.alerts_stopped += std::mem::take(&mut report.stopped_calls);
        for id in report.noteworthy.drain(..) {
            let Some((mind, body)) = minds.get_mut(id).zip(known.bodies.get(id)) else { continue };
            let kind = mind.tuning(env.rules);
            mind.look_for_the_fallen(env, known, body, &kind.perception.sight, &mut world);
        }
    }
    world.metrics.alerts += shouts.len() as u32;
    // The latest call about a target is the one that counts.
    shouts.reverse();
    shouts.sort_by_key(|shout| shout.call.target);
    let attended = env.crew.share(minds, &mut reports, |minds, report| {
        for (id, mind) in minds {
            let Some(body) = known.bodies.get(id) else { continue };
            mind.listen(env, body, &shouts);
            mind.focus_its_attention(&env, known, body);
            if mind.awareness == mind.awareness_now() {
                env.explain(id, Topic::State, || mind.tell_state(env));
            } else {
                report.noteworthy.push(id);
            }
        }
    });
    for id in attended.iter_mut().flat_map(|report| report.noteworthy.drain(..)) {
        if let Some((mind, body)) = minds.get_mut(id).zip(known.bodies.get(id)) {
            announce(mind, env, known, body, &mut world);
        }
    }
    *world.reports = reports;
}

fn outlooks<'a>(known: &Known<'a>, noises: &[Noise]) -> SmallVec<[Outlook<'a>; 4]> {
    let mut outlooks = SmallVec::<[Outlook; 4]>::new();
    for body in known.bodies.values().iter().filter(|body| !body.is_inert()) {
        let faction = body.faction;
        if outlooks.iter().all(|outlook| outlook.faction != faction) {
            let noises = noises.iter().filter(|noise| faction.fights(noise.faction)).copied().collect();
            let hostiles = perception::hostile_to(faction, known.bodies.values());
            outlooks.push(Outlook { faction, hostiles, noises });
        }
    }
    outlooks
}

fn sense(
    minds: Share<Mind>,
    env: Env,
    known: &Known,
    outlooks: &[Outlook],
    has_fallen: bool,
    report: &mut Report,
) {
    let mut sounds = Sounds::new(env.scene, &[]);
    for (id, mind) in minds {
        let Some(body) = known.bodies.get(id) else { continue };
        let Some(outlook) = outlooks.iter().find(|outlook| outlook.faction == body.faction) else { continue };
        let kind = mind.tuning(env.rules);
        let perception = &kind.perception;
        sounds.noises = &outlook.noises;
        mind.senses.keenness = Some(mind.handicap.sight);
        mind.senses.update(env.scene, perception, body, &outlook.hostiles, &mut sounds);
        if has_fallen && env.is_turn_of(id, ticks(perception.sight.interval)) {
            report.noteworthy.push(id);
        }
        match mind.work_on_a_call(env, body, &perception.alerts) {
            Calling::Made(call) => report.shouts.push(Shout::of(body, perception.alerts.range, call)),
            Calling::Stopped => report.stopped_calls += 1,
            Calling::Quiet => {}
        }
    }
}

/// Tells of a change in how aware it is.
fn announce(mind: &mut Mind, env: Env, known: &Known, body: &Body, world: &mut Perceived) {
    mind.note_awareness(env, body);
    env.explain(body.id, Topic::State, || mind.tell_state(env));
    world.notes.push(Note::of(body, What::Became(mind.awareness.word())));
    let is_the_player = |id: Id| known.bodies.get(id).is_some_and(|it| *it.kind == *SHIP_KIND);
    if let Some(belief) =
        mind.focus.filter(|it| it.awareness == Awareness::Attacking && is_the_player(it.target))
    {
        world.metrics.spotted += 1;
        let signal = Signal::new(SPOTTED, belief.position, Some(body.id));
        world.signals.push(Sending { signal, audience: Audience::Level, word: None });
    }
}

impl Mind {
    #[inline]
    fn focus_its_attention(&mut self, env: &Env, known: &Known, body: &Body) {
        self.choose_a_target(env, known, body);
        self.watch_the_flanks(env.scene, body);
    }

    fn awareness_now(&self) -> Awareness {
        self.focus.as_ref().map_or(Awareness::Patrolling, |belief| belief.awareness)
    }

    /// Settles what it acts on. True if that has changed how aware it is.
    pub fn attend(&mut self, env: &Env, known: &Known, body: &Body) -> bool {
        self.focus_its_attention(env, known, body);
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
        let awareness = self.awareness_now();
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
