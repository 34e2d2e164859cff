//! Checkpoints, and the line of the course through them.

use super::tuning::{self, Checkpoint};
use super::{Plot, Run};
use glam::Vec3;
use rookery_content::declare::Colour;
use rookery_sim::EventKind;
use rookery_sim::math::{Heading, distance_to_line};
use rookery_sim::rules::Env;
use rookery_sim::world::State;

pub const SAFE: Colour = Colour([0x5c, 0xff, 0xb0]);
/// A player respawns this far over a checkpoint.
const DROP: f32 = 1.4;
/// The HUD stops marking a corner this far before it.
const TURNED_WITHIN: f32 = 4.0;

pub fn forward(gate: &Checkpoint) -> Vec3 {
    Heading { yaw: gate.yaw, pitch: 0.0 }.forward()
}

pub fn plot(gate: &Checkpoint) -> Plot {
    Plot::standing(gate.at, gate.yaw, gate.size)
}

/// How many, counting any that were skipped.
pub(super) fn reached(env: Env, run: &Run) -> usize {
    let index = run.checkpoint.as_ref().and_then(|(name, _)| tuning::of(env).checkpoints.get_index_of(name));
    index.map_or(0, |index| index + 1)
}

pub fn restart(env: Env, reached: usize) -> (Vec3, f32) {
    let last = reached.checked_sub(1).map(|index| &tuning::of(env).checkpoints[index]);
    let start = &env.level.starts[0];
    last.map_or((start.at, start.yaw), |gate| (gate.at + Vec3::Y * DROP, gate.yaw))
}

/// From the checkpoint before this one, or the start.
pub fn leg(env: Env, index: usize) -> Vec<Vec3> {
    let gate = &tuning::of(env).checkpoints[index];
    [restart(env, index).0]
        .into_iter()
        .chain(gate.via.iter().chain([&gate.at]).map(|at| *at + Vec3::Y * DROP))
        .collect()
}

/// The index of the closest stretch of a line, and how far off that is.
fn closest(line: &[Vec3], point: Vec3) -> (usize, f32) {
    let gaps = line.windows(2).map(|ends| distance_to_line(point, ends[0], ends[1])).enumerate();
    gaps.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// The index of the checkpoint that a place is on the way to.
pub fn leg_of(env: Env, point: Vec3) -> usize {
    let legs = 0..tuning::of(env).checkpoints.len();
    legs.min_by_key(|index| closest(&leg(env, *index), point).1.to_bits()).unwrap_or(0)
}

/// The one of the next checkpoint's `via` corners that a player is coming to, which the HUD marks.
pub(super) fn next_corner(env: Env, run: &Run, from: Vec3) -> Option<Vec3> {
    let next = reached(env, run);
    tuning::of(env).checkpoints.get_index(next).filter(|(_, gate)| !gate.via.is_empty())?;
    let line = leg(env, next);
    let stretches = line[..line.len() - 1].windows(2).skip(closest(&line, from).0);
    let is_ahead =
        |ends: &&[Vec3]| (ends[1] - from).dot((ends[1] - ends[0]).normalize_or_zero()) > TURNED_WITHIN;
    stretches.into_iter().find(is_ahead).map(|ends| ends[1])
}

pub(super) fn record(state: &mut State, env: Env, run: &mut Run) {
    for (index, (name, gate)) in tuning::of(env).checkpoints.iter().enumerate() {
        let inside = state.player_bodies().filter(|body| plot(gate).contains(body.position));
        let facings = inside.filter_map(|body| Some(state.pawns.get(body.id)?.motion.hull.forward()));
        // The gate looks back down the course.
        let Some(dot) = facings.map(|facing| facing.dot(-forward(gate))).reduce(f32::min) else { continue };
        let note = match (index + 1).cmp(&reached(env, run)) {
            std::cmp::Ordering::Equal => continue,
            std::cmp::Ordering::Less => "did not record, since a later one had",
            _ if dot >= 0.0 => "did not record, since the player and it did not face each other",
            _ => {
                tracing::info!(tick = env.tick, "checkpoint {name}");
                run.checkpoint = Some((name.clone(), env.tick));
                state.events.push(env.tick, EventKind::Gain, gate.at, SAFE);
                "recorded, since the player and it faced each other"
            }
        };
        run.gate_notes.insert(name.clone(), (env.tick, note));
    }
}
