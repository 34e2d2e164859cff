//! Keeps the enemies in step with the tuning's encounter, and says when the fight is over.

use crate::math::{in_unit_ball, stream};
use crate::rules::Env;
use crate::world::State;
use crate::{Id, World, enemy};
use glam::Vec3;
use rand::Rng;
use rand_pcg::Pcg32;
use rookery_content::Level;
use serde::{Deserialize, Serialize};
use std::fmt;

const PLACEMENT_TRIES: u32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
    Drawn,
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Running => "running",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
        })
    }
}

/// One enemy of the encounter. It outlives its agent, so that the dead do not come back.
#[derive(Clone, Serialize)]
pub struct Slot {
    kind: String,
    at: Option<Vec3>,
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
pub(crate) fn muster(state: &mut State, env: Env, level: &Level) {
    let mut unfilled = env.rules.tuning.encounter.spawns.clone();
    for slot in std::mem::take(&mut state.roster) {
        match unfilled
            .iter_mut()
            .find(|spawn| spawn.count > 0 && spawn.kind == slot.kind && spawn.at == slot.at)
        {
            Some(spawn) => {
                spawn.count -= 1;
                state.roster.push(slot);
            }
            None => state.remove(slot.agent),
        }
    }
    for spawn in unfilled {
        let Some(kind) = env.rules.tuning.enemies.get_index_of(&spawn.kind) else { continue };
        let like = state.roster.iter().filter(|slot| slot.kind == spawn.kind);
        let first = like.map(|slot| slot.ordinal + 1).max().unwrap_or(0);
        for ordinal in first..first + spawn.count {
            let mut random = stream(state.seed, &spawn.kind, ordinal);
            let position = place(state, env, level, spawn.at, env.rules.kind(kind).radius, &mut random);
            let facing = (level.starts[0].at - position).normalize_or(Vec3::Z);
            let agent = enemy::spawn(state, env, kind, position, facing, random);
            state.roster.push(Slot { kind: spawn.kind.clone(), at: spawn.at, ordinal, agent });
            if state.outcome == Outcome::Won {
                state.outcome = Outcome::Running;
            }
        }
    }
}

/// The given place if it is free, or else a free one near it or in a spawn zone.
fn place(state: &State, env: Env, level: &Level, at: Option<Vec3>, radius: f32, random: &mut Pcg32) -> Vec3 {
    let geometry = &env.space.geometry;
    let zone = &level.spawn_zones[random.random_range(0..level.spawn_zones.len() as u32) as usize];
    let centre = env.space.nearest_room(at.unwrap_or(zone.at), radius);
    let mut fallback = centre;
    for attempt in 0..PLACEMENT_TRIES {
        let spread = at.map_or(zone.radius, |_| 0.0) + attempt as f32 * radius;
        let point = centre + in_unit_ball(random) * spread;
        if geometry.has_room(point, radius) && geometry.is_line_clear(centre, point) {
            fallback = point;
            if state.bodies.values().iter().all(|body| body.position.distance(point) > body.radius + radius) {
                break;
            }
        }
    }
    fallback
}

pub(crate) fn dismiss(state: &mut State, id: Id) {
    if state.minds.get(id).is_some() {
        state.roster.retain(|slot| slot.agent != id);
        state.remove(id);
    }
}

pub(crate) fn judge(state: &mut State, env: Env) {
    let cleared = !state.roster.is_empty() && state.minds.values().is_empty();
    if state.outcome != Outcome::Running {
        return;
    }
    state.outcome = match (cleared, state.ships.values().is_empty()) {
        (true, true) => Outcome::Drawn,
        (true, false) => Outcome::Won,
        (false, true) => Outcome::Lost,
        (false, false) => return,
    };
    tracing::info!(tick = env.tick, "the fight is {}", state.outcome);
}
