//! The parts of the state that damage and physics reach. A system that takes one can touch nothing else.

use super::physics::Loose;
use super::scenery::Scenery;
use super::{Seat, State};
use crate::agent::{Known, Mind, Outbox, Perceived, Progress};
use crate::body::Body;
use crate::events::Events;
use crate::metrics::Metrics;
use crate::notes::Note;
use crate::player::Pawn;
use crate::projectiles::Projectiles;
use crate::traffic::Traffic;
use crate::{Id, Outcome};
use rookery_ai::Arena;
use rookery_ai::paths::PathDesk;
use rookery_ai::paths::PathQueue;
use rookery_ai::perception::Noise;

/// Whoever can be hit, and what is told of a hit.
pub struct Combatants<'a> {
    pub bodies: &'a mut Arena<Body>,
    pub pawns: &'a mut Arena<Pawn>,
    pub minds: &'a mut Arena<Mind>,
    pub seats: &'a mut [Seat],
    pub events: &'a mut Events,
    pub notes: &'a mut Vec<Note>,
    pub metrics: &'a mut Metrics,
    pub outcome: &'a Outcome,
}

/// The combatants, and what can be thrown, broken or left behind.
pub struct PhysicsWorld<'a> {
    pub bodies: &'a mut Arena<Body>,
    pub pawns: &'a mut Arena<Pawn>,
    pub minds: &'a mut Arena<Mind>,
    pub seats: &'a mut [Seat],
    pub events: &'a mut Events,
    pub notes: &'a mut Vec<Note>,
    pub metrics: &'a mut Metrics,
    pub outcome: &'a Outcome,
    pub loose: &'a mut Arena<Loose>,
    pub rigid: &'a mut crate::rigid::RigidBodies,
    pub traffic: &'a mut Traffic,
    pub paths: &'a mut PathQueue,
    pub scenery: &'a mut Scenery,
    pub noises: &'a mut Vec<Noise>,
    pub seed: &'a u64,
    next_id: &'a mut u32,
}

/// Whoever decides, and all that they write.
pub struct Deciders<'a> {
    pub minds: &'a mut Arena<Mind>,
    pub seats: &'a mut [Seat],
    pub paths: &'a mut PathQueue,
    pub outbox: &'a mut Outbox,
    /// For the bots.
    pub pawns: &'a Arena<Pawn>,
    pub shots: &'a Projectiles,
    pub perceived: Perceived<'a>,
}

impl State {
    /// With all that is only read while they decide.
    pub fn deciders(&mut self) -> (Deciders<'_>, Known<'_>) {
        let progress = self.progress();
        let Self { minds, seats, paths, outbox, noises, fallen, notes, metrics, signals, .. } = self;
        let Self { bodies, traffic, repertoire, landmarks, squads, grenades, .. } = self;
        let known = Known {
            bodies,
            traffic,
            repertoire,
            landmarks,
            ground: self.ground.as_ref(),
            lighting: &self.lights.now,
            squads,
            heard: &signals.heard,
            outside: &self.outside,
            grenades,
            progress,
            claims: Default::default(),
            census: Default::default(),
        };
        let perceived = Perceived {
            noises,
            fallen,
            notes,
            metrics,
            signals: &mut signals.on_their_way,
            reports: &mut self.reports.0,
        };
        (
            Deciders {
                minds,
                seats,
                paths,
                outbox: &mut outbox.0,
                pawns: &self.pawns,
                shots: &self.projectiles,
                perceived,
            },
            known,
        )
    }

    /// The same, to look into a world.
    pub fn known(&self) -> Known<'_> {
        let Self { bodies, traffic, repertoire, landmarks, squads, grenades, .. } = self;
        Known {
            bodies,
            traffic,
            repertoire,
            landmarks,
            ground: self.ground.as_ref(),
            lighting: &self.lights.now,
            squads,
            heard: &self.signals.heard,
            outside: &self.outside,
            grenades,
            progress: self.progress(),
            claims: Default::default(),
            census: Default::default(),
        }
    }

    fn progress(&self) -> Progress {
        Progress {
            kills: self.metrics.kills,
            waves: self.director.waves_sent,
            objectives: self.director.objectives_done,
        }
    }
    pub fn combatants(&mut self) -> Combatants<'_> {
        let Self { bodies, pawns, minds, seats, events, notes, metrics, outcome, .. } = self;
        Combatants { bodies, pawns, minds, seats, events, notes, metrics, outcome }
    }

    pub fn physics(&mut self) -> PhysicsWorld<'_> {
        self.physics_and_shots().0
    }

    pub(super) fn physics_and_shots(&mut self) -> (PhysicsWorld<'_>, &mut Projectiles) {
        let world = PhysicsWorld {
            bodies: &mut self.bodies,
            pawns: &mut self.pawns,
            minds: &mut self.minds,
            seats: &mut self.seats,
            events: &mut self.events,
            notes: &mut self.notes,
            metrics: &mut self.metrics,
            outcome: &self.outcome,
            loose: &mut self.loose,
            rigid: &mut self.rigid,
            traffic: &mut self.traffic,
            paths: &mut self.paths,
            scenery: &mut self.scenery,
            noises: &mut self.noises,
            seed: &self.seed,
            next_id: &mut self.next_id,
        };
        (world, &mut self.projectiles)
    }
}

impl Combatants<'_> {
    /// Whether a seat on the player's side drives it.
    pub fn is_our_pawn(&self, id: Id) -> bool {
        self.pawns.get(id).is_some_and(|pawn| pawn.is_ours)
    }
}

impl PhysicsWorld<'_> {
    pub fn combatants(&mut self) -> Combatants<'_> {
        let Self { bodies, pawns, minds, seats, events, notes, metrics, outcome, .. } = self;
        Combatants { bodies, pawns, minds, seats, events, notes, metrics, outcome }
    }

    pub fn new_id(&mut self) -> Id {
        *self.next_id += 1;
        Id(*self.next_id - 1)
    }

    /// Takes an agent out of every column, with any path that it asked for.
    pub fn remove(&mut self, id: Id) {
        self.bodies.remove(id);
        self.pawns.remove(id);
        self.minds.remove(id);
        self.loose.remove(id);
        self.traffic.forget(id);
        self.paths.cancel(id);
    }
}
