//! The digest of a world's behaviour: what a fight did, and never how the world is laid out in memory.

use crate::World;
use crate::events::digest::with_events;
use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64;

/// Counts of the work that a query took, which a quicker method may change.
const WORK_METRICS: [&str; 2] = ["query.rays.", "query.cells."];

#[derive(Default)]
struct Digest(Vec<u8>);

impl Digest {
    fn whole(&mut self, number: impl Into<u64>) {
        self.0.extend(number.into().to_le_bytes());
    }

    fn number(&mut self, number: f32) {
        self.0.extend(number.to_le_bytes());
    }

    fn vector(&mut self, vector: Vec3) {
        self.0.extend(vector.to_array().map(f32::to_le_bytes).as_flattened());
    }

    fn text(&mut self, text: &str) {
        self.0.extend(text.bytes().chain([0]));
    }
}

impl World {
    /// Of poses, health, shots, every event so far, the agents' random streams and the metrics.
    pub fn hash(&self) -> u64 {
        let state = &self.state;
        let mut digest = Digest::default();
        digest.whole(state.tick);
        digest.text(&format!("{:?}", state.outcome));
        for body in state.bodies.values() {
            digest.whole(body.id.0);
            digest.text(&body.kind);
            digest.vector(body.position);
            digest.vector(body.velocity);
            digest.vector(body.facing);
            digest.number(body.health);
            digest.number(body.armour);
            for part in &body.parts {
                digest.number(part.health);
            }
        }
        for loose in state.loose.values() {
            digest.vector(loose.rotation * Vec3::Y);
        }
        for grenade in &state.grenades {
            digest.vector(grenade.position);
        }
        for mind in state.minds.values() {
            digest.whole(mind.next_draw());
        }
        for piece in self.geometry.pieces.iter() {
            digest.vector(piece.offset);
            digest.number(state.scenery.soundness(&self.level, piece.id));
        }
        digest.whole(xxh3_64(bytemuck::cast_slice(&state.projectiles.positions)));
        digest.whole(xxh3_64(bytemuck::cast_slice(&state.projectiles.velocities)));
        digest.whole(with_events(state.events.earlier, &state.events.latest));
        for (name, reading) in self.metrics_of_the_fight() {
            // A metric that stays at zero can be added without changing any digest.
            if reading.value() != 0.0 && !WORK_METRICS.iter().any(|work| name.starts_with(work)) {
                digest.text(&name);
                digest.whole(reading.value().to_bits());
            }
        }
        xxh3_64(&digest.0)
    }
}
