//! All that a guest sees but its own craft: a little in the past, between two of the host's sights.

use super::sight::Sight;
use glam::Vec3;
use rookery_content::Stack;
use rookery_sim::view::{BodyView, FRAME_VERSION, Frame};
use rookery_sim::{Crossfire, DT, Event, Faction, Firing, Id, TICK_RATE};
use std::collections::VecDeque;

/// Ticks behind the latest sight, which leaves room for one to be lost.
const DELAY: f64 = 7.0;
/// The share of the way to that which is made up in a tick.
const CATCHING_UP: f64 = 0.02;
/// Bodies coast for at most this many ticks past the latest sight.
const MOST_COASTING: f64 = 6.0;
const KEPT_SIGHTS: usize = 64;
const SECOND: u64 = TICK_RATE as u64;

pub struct Playout {
    /// In order, and never empty.
    sights: VecDeque<Sight>,
    /// The host's clock at the moment on show.
    shown: f64,
    /// The clock that the shots have flown to.
    flown: u64,
    firings: VecDeque<(u64, Firing)>,
    events: VecDeque<Event>,
    crossfire: Crossfire,
}

impl Playout {
    pub fn new(first: Sight, stack: &Stack) -> Self {
        let clock = first.moment.clock;
        Self {
            sights: [first].into(),
            shown: clock as f64,
            flown: clock,
            firings: VecDeque::new(),
            events: VecDeque::new(),
            crossfire: Crossfire::new(stack.level().clone(), stack.tuning().clone()),
        }
    }

    pub fn retuned(self, stack: &Stack) -> Self {
        let crossfire = Crossfire::new(stack.level().clone(), stack.tuning().clone()).after(self.crossfire);
        Self { crossfire, ..self }
    }

    pub fn latest(&self) -> &Sight {
        &self.sights[self.sights.len() - 1]
    }

    /// The ticks from the moment on show to a later one on the host's clock.
    pub fn lag_at(&self, clock: u64) -> u8 {
        (clock as f64 - self.shown).round().min(rookery_sim::MOST_LAG.into()) as u8
    }

    /// It is later than the latest, and of the same take.
    pub fn add(&mut self, mut sight: Sight) {
        let clock = self.latest().moment.clock;
        let number = self.events.back().map_or(0, |event| event.number);
        self.firings.extend(sight.moment.firings.drain(..).filter(|(fired, _)| *fired > clock));
        self.events.extend(sight.moment.events.drain(..).filter(|event| event.number > number));
        while self
            .events
            .pop_front_if(|event| event.tick.saturating_add(SECOND) < sight.moment.tick)
            .is_some()
        {}
        self.sights.pop_back_if(|last| last.moment.clock >= sight.moment.clock);
        self.sights.push_back(sight);
        self.sights.drain(..self.sights.len().saturating_sub(KEPT_SIGHTS));
    }

    pub fn advance(&mut self, ticks: f64) {
        let latest = &self.latest().moment;
        let wanted = latest.clock as f64 - DELAY;
        let end = latest.clock as f64;
        self.shown = match latest.period {
            None => end,
            Some(_) if wanted - self.shown > SECOND as f64 / 2.0 => wanted,
            Some(_) => (self.shown + ticks * (1.0 + (wanted - self.shown) * CATCHING_UP).max(0.0))
                .min(end + MOST_COASTING),
        };
        while self.sights.get(1).is_some_and(|next| next.moment.clock as f64 <= self.shown) {
            self.sights.pop_front();
        }
    }

    fn bodies(&self) -> Vec<(BodyView, Faction)> {
        let sight = &self.sights[0];
        let next = self.sights.get(1);
        let ticks = (self.shown - sight.moment.clock as f64).max(0.0) as f32;
        let mut bodies = sight.bodies();
        for (body, _) in &mut bodies {
            let Some((next, (later, _))) = next.and_then(|next| Some((next, next.body(body.id)?))) else {
                body.position += body.velocity * ticks * DT;
                continue;
            };
            let blend = ticks / (next.moment.clock - sight.moment.clock) as f32;
            body.position = body.position.lerp(later.position, blend);
            body.velocity = body.velocity.lerp(later.velocity, blend);
            body.facing = body.facing.lerp(later.facing, blend).normalize_or(body.facing);
            body.support = body.support.lerp(later.support, blend);
            for (joint, later) in body.joints.iter_mut().zip(later.joints) {
                *joint = joint.lerp(later, blend);
            }
        }
        bodies
    }

    /// With no HUD. The shots of `own` leave from where it is drawn.
    pub fn frame(&mut self, stack: &Stack, own: Option<(Id, Vec3)>) -> Frame {
        let bodies = self.bodies();
        let sight = &self.sights[0];
        let clock = self.shown as u64;
        let tick = clock.wrapping_sub(sight.moment.take()).max(sight.moment.tick);
        let blocks = sight.blocks.values().filter(|block| block.index < stack.level().geometry.len());
        let mut frame = Frame {
            version: FRAME_VERSION,
            tick,
            outcome: sight.standing.outcome,
            objectives: sight.standing.objectives.clone(),
            blocks: blocks.copied().collect(),
            props: sight.props.values().copied().collect(),
            events: self.events.iter().filter(|event| event.tick <= tick).copied().collect(),
            ..Frame::default()
        };
        let geometry = rookery_sim::view::solids(stack, &frame, bodies.iter().map(|(body, _)| body));
        let shift =
            own.and_then(|(id, at)| Some((id, at - bodies.iter().find(|it| it.0.id == id)?.0.position)));
        self.flown = self.flown.max(clock.saturating_sub(SECOND));
        while self.flown < clock {
            self.flown += 1;
            let due = std::iter::from_fn(|| self.firings.pop_front_if(|(fired, _)| *fired <= self.flown));
            let firings = due.map(|(_, firing)| match shift {
                Some((id, offset)) if id == firing.attacker() => firing.moved_by(offset),
                _ => firing,
            });
            self.crossfire.step(firings, &geometry, bodies.iter().map(|(body, faction)| (body, *faction)));
        }
        frame.shots = self.crossfire.shots();
        frame.bodies = bodies.into_iter().map(|it| it.0).collect();
        frame
    }
}
