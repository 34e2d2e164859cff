//! Loose pieces, which hang in the air until a ship draws them in.

use super::tuning::{self, LoosePiece, MOST_PIECES};
use super::{Camp, hold};
use glam::Vec3;
use rookery_sim::math::{in_unit_ball, stream};
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{DT, EventKind};
use std::sync::Arc;

pub const RADIUS: f32 = 0.45;
const BURST_SPEED: f32 = 12.0;
/// It flies free for this long, so that it is seen.
const BURST_SECONDS: f32 = 0.4;
/// The speed that the magnet asks of it, which beats a dash's average.
const PULL_SPEED: f32 = 48.0;
/// The share of the gap to its wanted speed that closes each tick.
const GRIP: f32 = 0.07;
const CATCH_DISTANCE: f32 = 2.0;

#[derive(Clone)]
pub struct Drop {
    pub material: Arc<str>,
    pub position: Vec3,
    pub velocity: Vec3,
    born: u64,
}

impl Drop {
    pub fn of(piece: &LoosePiece) -> Self {
        Self { material: piece.material.as_str().into(), position: piece.at, velocity: Vec3::ZERO, born: 0 }
    }

    pub fn saved(&self) -> LoosePiece {
        LoosePiece { material: self.material.to_string(), at: to_the_centimetre(self.position) }
    }
}

pub(super) fn to_the_centimetre(place: Vec3) -> Vec3 {
    (place * 100.0).round() / 100.0
}

pub(super) fn scatter(camp: &mut Camp, env: Env, at: Vec3, material: &str, pieces: u32) {
    let mut random = stream(env.tick, material, camp.drops.len() as u32);
    for _ in 0..(pieces as usize).min(MOST_PIECES) {
        let velocity = (in_unit_ball(&mut random) + Vec3::Y * 0.5) * BURST_SPEED;
        camp.drops.push(Drop { material: material.into(), position: at, velocity, born: env.tick });
    }
    camp.drops.drain(..camp.drops.len().saturating_sub(MOST_PIECES));
}

pub fn leave_remains(camp: &mut Camp, env: Env, kind: &str, at: Vec3) {
    for (material, pieces) in tuning::of(env).drops.get(kind).into_iter().flatten() {
        scatter(camp, env, at, material, *pieces);
    }
}

pub(super) fn gather(state: &mut State, env: Env) {
    let ships = Vec::from_iter(state.player_bodies().map(|ship| ship.position));
    let (Some(Camp { drops, progress, harvested, .. }), survival) =
        (state.modes.get_mut::<Camp>(), tuning::of(env))
    else {
        return;
    };
    drops.retain_mut(|drop| {
        let Some(material) = survival.materials.get(&*drop.material) else { return false };
        let closest =
            ships.iter().map(|ship| *ship - drop.position).min_by_key(|it| it.length_squared().to_bits());
        let pull = closest.filter(|gap| {
            gap.length() <= survival.harvest.magnet && env.has_passed(drop.born, BURST_SECONDS)
        });
        if pull.is_some_and(|gap| gap.length() <= CATCH_DISTANCE) {
            hold::add(&mut progress.hold, &drop.material, 1);
            *harvested += 1;
            state.events.push(env.tick, EventKind::Gain, drop.position, material.colour);
            return false;
        }
        match pull {
            // Through walls too, so that none is lost in a crack.
            Some(gap) => {
                let speed = drop.velocity.length() + (PULL_SPEED - drop.velocity.length()) * GRIP;
                drop.velocity = drop.velocity.lerp(gap.normalize() * speed, 0.3).normalize_or_zero() * speed;
                drop.position += drop.velocity * DT;
            }
            None if drop.velocity.length() > 0.1 => {
                let slide = env.geometry.slide(drop.position, drop.velocity * (1.0 - GRIP), RADIUS, DT);
                drop.position = slide.position;
                drop.velocity = slide.velocity;
            }
            None => drop.velocity = Vec3::ZERO,
        }
        true
    });
}
