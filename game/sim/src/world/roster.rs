//! Keeps the enemies in step with the encounter's own spawns.

use super::{State, arrivals};
use crate::director::occupancy::Occupancy;
use crate::director::placement;
use crate::math::{Heading, stream};
use crate::rules::Env;
use crate::{Id, World};
use glam::Vec3;

/// One enemy of the encounter. It outlives its agent, so that the dead do not come back.
#[derive(Clone)]
pub struct Slot {
    kind: String,
    at: Option<Vec3>,
    /// Of its post.
    yaw: Option<f32>,
    /// Counted within its kind. It names the agent's random stream.
    ordinal: u32,
    agent: Id,
}

impl World {
    /// The kind and the placement of the spawn that an enemy came from.
    pub fn spawn_of(&self, id: Id) -> Option<(&str, Option<Vec3>)> {
        let slot = self.state.roster.iter().find(|slot| slot.agent == id)?;
        Some((&slot.kind, slot.at))
    }
}

/// Spawns what the encounter has gained and removes what it has lost, newest first.
pub fn muster(state: &mut State, env: Env) {
    let mut unfilled = env.rules.tuning.at_the_start();
    let mut leaving = Vec::new();
    let yaw_at = |kind: &str, at: Option<Vec3>| {
        let mut posts = env.rules.tuning.encounter.posts.values();
        posts.find(|post| Some(post.at) == at && post.kind == kind)?.yaw
    };
    for slot in std::mem::take(&mut state.roster) {
        match unfilled
            .iter_mut()
            .find(|spawn| spawn.count > 0 && spawn.kind == slot.kind && spawn.at == slot.at)
            .filter(|_| slot.yaw == yaw_at(&slot.kind, slot.at))
        {
            Some(spawn) => {
                spawn.count -= 1;
                state.roster.push(slot);
            }
            None => leaving.push(slot.agent),
        }
    }
    // From the end, so that a crowd leaves without each one shifting the rest.
    for id in leaving.into_iter().rev() {
        state.remove(id);
    }
    let mut occupancy = Occupancy::default();
    for spawn in unfilled {
        let Some(kind) = env.rules.tuning.enemies.get_index_of(&spawn.kind) else { continue };
        let like = state.roster.iter().filter(|slot| slot.kind == spawn.kind);
        let first = like.map(|slot| slot.ordinal + 1).max().unwrap_or(0);
        for ordinal in first..first + spawn.count {
            let mut random = stream(state.seed, &spawn.kind, ordinal);
            let position = placement::anywhere(
                occupancy.among(state.bodies.values()),
                env,
                &env.rules.breeds[kind].build,
                spawn.at,
                &mut random,
            );
            let agent = arrivals::spawn(state, env, kind, position, random);
            let yaw = yaw_at(&spawn.kind, spawn.at);
            if let (Some(yaw), Some(body), Some(mind)) =
                (yaw, state.bodies.get_mut(agent), state.minds.get_mut(agent))
            {
                mind.take_post(body, Heading { yaw, pitch: 0.0 }.forward());
            }
            state.roster.push(Slot { kind: spawn.kind.clone(), at: spawn.at, yaw, ordinal, agent });
        }
    }
}

pub fn dismiss(state: &mut State, id: Id) {
    if state.minds.get(id).is_some() {
        state.roster.retain(|slot| slot.agent != id);
        state.remove(id);
    }
}

/// The agent, alive or not, that was put at a place.
pub fn agent_at(state: &State, kind: &str, at: Vec3) -> Option<Id> {
    state.roster.iter().find(|slot| slot.at == Some(at) && slot.kind == kind).map(|slot| slot.agent)
}
