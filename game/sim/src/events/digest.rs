//! The digest of a run of events.

use super::{Event, EventKind};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Carries a digest of events on over more of them.
pub fn with_events(digest: u64, events: &[Event]) -> u64 {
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
        EventKind::Say(id) => ("say", [id.0, 0, 0]),
        EventKind::Summoned => ("summoned", [0; 3]),
        EventKind::Rumble => ("rumble", [0; 3]),
    }
}
