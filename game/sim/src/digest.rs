//! The digest of a world's behaviour: what a fight did, and never how the world is laid out in memory.

use crate::{Event, EventKind, World};
use glam::Vec3;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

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
        for mind in state.minds.values() {
            digest.whole(mind.next_draw());
        }
        for piece in &self.geometry.pieces {
            digest.vector(piece.offset);
            digest.number(state.scenery.soundness(&self.level, piece.id));
        }
        digest.whole(xxh3_64(bytemuck::cast_slice(&state.projectiles.positions)));
        digest.whole(xxh3_64(bytemuck::cast_slice(&state.projectiles.velocities)));
        digest.whole(with_events(state.events.earlier, &state.events.latest));
        for (name, reading) in self.metrics() {
            // A metric that stays at zero can be added without changing any digest.
            if reading.value() != 0.0 && !WORK_METRICS.iter().any(|work| name.starts_with(work)) {
                digest.text(&name);
                digest.whole(reading.value().to_bits());
            }
        }
        xxh3_64(&digest.0)
    }
}

/// Carries a digest of events on over more of them.
pub(crate) fn with_events(digest: u64, events: &[Event]) -> u64 {
    events.iter().fold(digest, |digest, event| {
        let (name, [first, second, third]) = describe(event.kind);
        let [x, y, z] = event.position.to_array().map(f32::to_bits);
        let numbers = [event.tick as u32, first, second, third, x, y, z].map(u32::to_le_bytes);
        xxh3_64_with_seed(numbers.as_flattened(), xxh3_64_with_seed(name.as_bytes(), digest))
    })
}

/// An event's name and numbers, which stay the same however its type is rearranged.
fn describe(kind: EventKind) -> (&'static str, [u32; 3]) {
    match kind {
        EventKind::WallHit => ("wall hit", [0; 3]),
        EventKind::Hit { target, by } => ("hit", [target.0, by.0, 0]),
        EventKind::Death(id) => ("death", [id.0, 0, 0]),
        EventKind::Dash(id) => ("dash", [id.0, 0, 0]),
        EventKind::Break => ("break", [0; 3]),
        EventKind::Blast { radius } => ("blast", [radius.to_bits(), 0, 0]),
        EventKind::Fire { by, speed, is_heavy } => ("fire", [by.0, speed.to_bits(), is_heavy.into()]),
        EventKind::Dodge(id) => ("dodge", [id.0, 0, 0]),
        EventKind::Scan(id) => ("scan", [id.0, 0, 0]),
        EventKind::Wave => ("wave", [0; 3]),
        EventKind::Chose { by, way, is_done } => ("chose", [by.0, way as u32, is_done.into()]),
        EventKind::Chip => ("chip", [0; 3]),
        EventKind::Gain => ("gain", [0; 3]),
        EventKind::Smelted => ("smelted", [0; 3]),
        EventKind::Thud { damage } => ("thud", [damage.to_bits(), 0, 0]),
        EventKind::Step(id) => ("step", [id.0, 0, 0]),
        EventKind::Alarm => ("alarm", [0; 3]),
        EventKind::Implosion => ("implosion", [0; 3]),
        EventKind::Kick { by, speed } => ("kick", [by.0, speed.to_bits(), 0]),
        EventKind::Whistle => ("whistle", [0; 3]),
        EventKind::Goal => ("goal", [0; 3]),
        EventKind::Stride(id) => ("stride", [id.0, 0, 0]),
        EventKind::Rumble => ("rumble", [0; 3]),
    }
}
