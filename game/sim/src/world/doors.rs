//! Doors open for whoever walks up to them, and shut again when the way is clear.

use super::State;
use crate::body::Body;
use crate::command::DoorOrder;
use crate::player::Rig;
use crate::rules::Env;
use crate::{DT, EventKind};
use glam::Vec3;
use rookery_content::Level;
use rookery_content::level::Doorway;
use rookery_space::{Door, Geometry};

const SWING_SECONDS: f32 = 0.35;
/// A walker opens a door from this far beyond its radius.
const ARMS_LENGTH: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct DoorState {
    /// As for [`Doorway::hinge`], and where it is going.
    swing: f32,
    target: f32,
    is_locked: bool,
    /// When a walker was last at it, if it is to shut by itself.
    used_at: Option<u64>,
}

/// In the order of the level's doorways.
#[derive(Clone, Default)]
pub struct Doors(Vec<DoorState>);

impl Doors {
    fn all(&mut self, level: &Level) -> &mut [DoorState] {
        let at_the_start = |doorway: &Doorway| {
            let swing = f32::from(doorway.door.open);
            DoorState { swing, target: swing, is_locked: doorway.door.locked, used_at: None }
        };
        if self.0.len() != level.doorways.len() {
            self.0 = level.doorways.iter().map(at_the_start).collect();
        }
        &mut self.0
    }

    pub fn obey(&mut self, level: &Level, name: &str, order: DoorOrder) {
        let Some(index) = level.doorways.iter().position(|doorway| doorway.name == name) else { return };
        let door = &mut self.all(level)[index];
        door.used_at = None;
        (door.target, door.is_locked) = match order {
            DoorOrder::Open => (1.0_f32.copysign(door.swing), false),
            DoorOrder::Close => (0.0, door.is_locked),
            DoorOrder::Lock => (0.0, true),
            DoorOrder::Unlock => (door.target, false),
        };
    }

    pub fn hear(&mut self, level: &Level, signal: &str) {
        for Doorway { name, door, .. } in &level.doorways {
            let orders = [
                (&door.unlocked_by, DoorOrder::Unlock),
                (&door.opened_by, DoorOrder::Open),
                (&door.closed_by, DoorOrder::Close),
                (&door.locked_by, DoorOrder::Lock),
            ];
            for (_, order) in orders.into_iter().filter(|(by, _)| by.as_deref() == Some(signal)) {
                self.obey(level, name, order);
            }
        }
    }

    /// Swings each on by a tick. None shuts on a body.
    pub fn swing(&mut self, level: &Level, geometry: &mut Geometry, bodies: &[Body]) {
        let mut next = 0;
        for (door, doorway) in self.all(level).iter_mut().zip(&level.doorways) {
            let Some(skipped) = geometry.pieces[next..].iter().position(|it| it.door.is_some()) else {
                return;
            };
            let index = next + skipped;
            next = index + 1;
            let is_held = door.target == 0.0
                && door.swing != 0.0
                && bodies.iter().any(|body| is_within(doorway, body, 0.1));
            if !is_held {
                door.swing += (door.target - door.swing).clamp(-DT / SWING_SECONDS, DT / SWING_SECONDS);
            }
            let lock = Some(Door { is_locked: door.is_locked });
            let hinge = doorway.hinge(door.swing);
            // Pieces that are left alone stay shared, and packed.
            if (geometry.pieces[index].door, geometry.pieces[index].hinge()) != (lock, hinge) {
                geometry.pieces[index].door = lock;
                geometry.pieces[index].place(Vec3::ZERO, hinge);
            }
        }
    }
}

/// Whether a body is in a doorway, or this close before or behind it.
fn is_within(doorway: &Doorway, body: &Body, gap: f32) -> bool {
    let at = doorway.local(body.position);
    let reach = body.radius + body.shaft;
    at.z.abs() < body.radius + gap
        && at.x.abs() < doorway.door.width / 2.0 + body.radius
        && (0.0..doorway.door.height + reach / 2.0).contains(&at.y)
}

/// Whether going this way would take it through the opening.
fn is_heading_through(doorway: &Doorway, body: &Body, way: Vec3) -> bool {
    let from = doorway.local(body.position);
    let along = doorway.local(body.position + way) - from;
    let distance = -from.z / along.z;
    (0.0..body.radius + ARMS_LENGTH * 1.5).contains(&distance)
        && (from.x + along.x * distance).abs() < doorway.door.width / 2.0 + body.radius / 2.0
}

pub fn answer(State { scenery, bodies, minds, pawns, metrics, events, signals, .. }: &mut State, env: Env) {
    if env.level.doorways.is_empty() {
        return;
    }
    let walkers =
        Vec::from_iter(bodies.values().iter().filter(|body| body.agility.doors && !body.is_helpless()));
    for (door, doorway) in scenery.doors.all(env.level).iter_mut().zip(&env.level.doorways) {
        for body in walkers.iter().filter(|body| is_within(doorway, body, ARMS_LENGTH)) {
            let mind = minds.get(body.id);
            let wish = match pawns.get(body.id).map(|pawn| &pawn.rig) {
                Some(Rig::Runner(runner)) => runner.wish,
                _ => mind.map_or(Vec3::ZERO, |mind| mind.courtesy.wish),
            };
            let [before, now] = [body.last_position, body.position].map(|at| doorway.local(at).z);
            metrics.links_used += u32::from(mind.is_some() && (before < 0.0) != (now < 0.0));
            door.used_at = door.used_at.map(|_| env.tick);
            if door.target == 0.0 && !door.is_locked && is_heading_through(doorway, body, wish) {
                // Away from whoever opens it.
                door.target = 1.0_f32.copysign(if door.swing == 0.0 { now } else { door.swing });
                door.used_at = (doorway.door.closes_after > 0.0).then_some(env.tick);
                signals.send(doorway.door.sends.as_deref(), doorway.door.at + Vec3::Y, None);
                events.push_minor(env.tick, EventKind::Stride(body.id), doorway.door.at, doorway.door.colour);
            }
        }
        if door.used_at.take_if(|tick| env.has_passed(*tick, doorway.door.closes_after)).is_some() {
            door.target = 0.0;
        }
    }
}
