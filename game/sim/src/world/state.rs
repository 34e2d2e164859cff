//! All that changes as a fight goes on.

use super::physics::Loose;
use super::roster::Slot;
use super::scenery::Scenery;
use super::{Modes, Seat};
use crate::agent::{Mind, Repertoire};
use crate::body::Body;
use crate::director::Director;
use crate::events::Events;
use crate::frame::Threat;
use crate::metrics::Metrics;
use crate::notes::Note;
use crate::player::Pawn;
use crate::projectiles::Projectiles;
use crate::rules::Env;
use crate::scratch::Scratch;
use crate::traffic::Traffic;
use crate::{Id, Outcome};
use rookery_ai::Arena;
use rookery_ai::eqs::Landmarks;
use rookery_ai::paths::PathQueue;
use rookery_ai::perception::Noise;

use std::sync::Arc;

/// The seat that the fight is judged and measured for. Nothing else says which that is.
pub const PLAYER_SEAT: usize = 0;

#[derive(Clone, Default)]
pub struct State {
    pub seed: u64,
    pub tick: u64,
    pub(super) next_id: u32,
    pub bodies: Arena<Body>,
    pub pawns: Arena<Pawn>,
    pub minds: Arena<Mind>,
    pub seats: Vec<Seat>,
    pub roster: Vec<Slot>,
    pub director: Director,
    pub repertoire: Arc<Repertoire>,
    pub modes: Modes,
    /// The giant that a mode has seated, alive or not.
    pub invader: Option<Id>,
    /// Tags that the mode gives to the ground.
    pub ground: Option<Arc<dyn rookery_ai::eqs::GroundTags>>,

    /// The places that the mode offers to queries.
    pub landmarks: Landmarks,
    pub traffic: Traffic,
    pub loose: Arena<Loose>,
    pub rigid: crate::rigid::RigidBodies,
    pub scenery: Scenery,
    pub projectiles: Projectiles,
    pub paths: PathQueue,
    pub grenades: Vec<crate::projectiles::Grenade>,
    pub squads: crate::agent::Squads,
    pub signals: crate::signals::Signals,
    pub lights: super::lights::Lights,
    pub fallen: Vec<crate::agent::Fallen>,
    /// The agents that are under timed changes.
    pub changed: Vec<Id>,
    pub outside: crate::outside::Outside,
    pub noises: Vec<Noise>,
    pub events: Events,
    /// Of the latest tick.
    pub notes: Vec<Note>,
    pub metrics: Metrics,
    pub outcome: Outcome,
    pub ended_because: &'static str,
    pub flow: Scratch<crate::agent::Flow>,
    pub reports: Scratch<Vec<crate::agent::Report>>,
    pub outbox: Scratch<crate::agent::Outbox>,
    pub threats: Scratch<Vec<Threat>>,
    pub troubled: Scratch<Vec<Vec<(Id, String)>>>,
}

impl State {
    pub fn player_seat(&self) -> &Seat {
        &self.seats[PLAYER_SEAT]
    }

    pub fn player_seat_mut(&mut self) -> &mut Seat {
        &mut self.seats[PLAYER_SEAT]
    }

    /// The player's pawn, alive or not.
    pub fn player(&self) -> Id {
        self.player_seat().pawn
    }

    pub fn retune_traffic(&mut self, env: Env) {
        let kinds = self.minds.iter().map(|(id, mind)| (id, mind.kind));
        self.traffic.retune(env, self.seed, &mut self.bodies, kinds);
    }

    /// An agent's, or that of a bot that drives the body.
    pub fn mind_of(&self, id: Id) -> Option<&Mind> {
        let of_a_bot =
            || self.seats.iter().filter(|seat| seat.pawn == id).find_map(|seat| seat.bot.as_ref()?.mind());
        self.minds.get(id).or_else(of_a_bot)
    }

    pub fn new_id(&mut self) -> Id {
        self.physics().new_id()
    }

    /// Those of the player's side.
    pub fn player_bodies(&self) -> impl Iterator<Item = &Body> {
        self.pawns.iter().filter(|(_, pawn)| pawn.is_ours).filter_map(|(id, _)| self.bodies.get(id))
    }

    /// Whether a seat on the player's side drives it.
    pub fn is_our_pawn(&self, id: Id) -> bool {
        self.pawns.get(id).is_some_and(|pawn| pawn.is_ours)
    }

    pub fn remove(&mut self, id: Id) {
        self.physics().remove(id);
    }
}
