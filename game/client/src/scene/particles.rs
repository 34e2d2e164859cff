//! Warnings, and the bursts that events make. Each is placed by its age alone, so it pauses, steps and
//! slows down with the game.

use super::effects::Layers;
use super::models::DARK_METAL;
use super::soup::{Soup, glow, lit, veil, wisp};
use super::{chance, colour, scatter};
use crate::live::Live;
use bevy::prelude::*;
use rookery_sim::view::{BodyView, Warning};
use rookery_sim::{Event, EventKind};

/// Nothing thin is drawn narrower than this share of its distance, which is about a pixel.
pub const FINEST: f32 = 0.002;
/// Things nearer the camera than this would fill the view.
pub const TOO_NEAR: f32 = 3.0;
pub const SMOKE: Color = Color::srgb(0.2, 0.19, 0.24);
const DUST: Color = Color::srgb(0.72, 0.68, 0.64);
const FLAMES: [Color; 3] =
    [Color::srgb(1.0, 0.9, 0.45), Color::srgb(1.0, 0.55, 0.12), Color::srgb(0.8, 0.16, 0.1)];
const GRAVITY: f32 = 16.0;

/// A ring that closes on a swelling flare, and any beam along the aim. They turn white when the aim locks.
pub fn warn(soup: &mut Soup, body: &BodyView, warning: &Warning, eye: Vec3) {
    let tint = if warning.is_locked {
        Color::WHITE
    } else {
        colour(warning.colour.unwrap_or(body.look.colour)).lighter(0.1)
    };
    let muzzle = body.position + body.facing * body.radius * 1.4;
    let distance = body.position.distance(eye);
    let size = (body.radius * 0.45).max(distance * FINEST * 5.0);
    soup.gem(muzzle, warning.progress * size, glow(tint));
    soup.hoop(
        muzzle,
        eye - muzzle,
        size * (4.5 - warning.progress * 3.0),
        distance * FINEST * 1.8,
        wisp(tint),
    );
    if let Some(aim) = warning.aim {
        let girth = (distance * FINEST * if warning.is_locked { 2.4 } else { 1.4 }).max(0.02);
        soup.shard(muzzle, aim, 0.02, Vec2::splat(girth), wisp(tint));
    }
}

struct Burst<'a> {
    layers: &'a mut Layers,
    at: Vec3,
    seed: u64,
    age: f32,
    eye: Vec3,
    tint: Color,
}

pub fn burst(layers: &mut Layers, live: &Live, event: &Event, age: f32, eye: Vec3) {
    let mut burst =
        Burst { layers, at: event.position, seed: event.number, age, eye, tint: colour(event.colour) };
    let flash = live.comfort.flash(1.0);
    match event.kind {
        EventKind::WallHit => burst.sparks(5, 2.0, 0.3).smoke(2, 0.7, 0.7),
        EventKind::Hit { target, .. } if target == live.hud().ship => burst.sparks(5, 1.5, 0.25),
        EventKind::Hit { .. } => burst.sparks(8, 3.0, 0.35).flare(0.6 * flash, 0.08),
        EventKind::Break => {
            burst.sparks(12, 5.0, 0.5).debris(6, 0.45).fire(4, 1.3, 0.4).flare(1.4 * flash, 0.1)
        }
        EventKind::Blast { radius } => burst
            .fire(10, radius * 0.6, 0.5)
            .wave(radius, 0.35)
            .sparks(16, radius * 1.3, 0.5)
            .smoke(5, radius * 0.5, 1.3),
        EventKind::Death(_) => burst
            .flare(3.2 * flash, 0.1)
            .fire(12, 3.6, 0.75)
            .wave(10.0, 0.45)
            .sparks(26, 12.0, 0.8)
            .debris(12, 0.6)
            .smoke(8, 3.2, 2.2),
        EventKind::Fire { by, is_heavy, .. } => {
            burst.at = live.body(by).map_or(burst.at, |body| body.position + body.facing * body.radius * 2.0);
            burst.flare(if is_heavy { 0.7 } else { 0.35 } * flash, 0.06)
        }
        EventKind::Dash(_) | EventKind::Dodge(_) => burst.sparks(12, 3.0, 0.4),
        EventKind::Chip => burst.sparks(10, 5.0, 0.5).debris(3, 0.3),
        EventKind::Smelted | EventKind::Summoned => burst.sparks(18, 8.0, 0.9),
        EventKind::Gain => burst.sparks(5, 1.4, 0.3),
        EventKind::Thud { damage } => {
            let size = (damage / 60.0).clamp(0.5, 3.0);
            burst.tint = DUST;
            burst.sparks(6, size * 2.0, 0.3).debris(5, size * 0.3).smoke(4, size * 1.4, 1.1)
        }
        EventKind::Step(_) => burst.smoke(4, 4.0, 1.0),
        EventKind::Scan(_)
        | EventKind::Wave
        | EventKind::Alarm
        | EventKind::Implosion
        | EventKind::Kick { .. }
        | EventKind::Whistle
        | EventKind::Goal
        | EventKind::Stride(_)
        | EventKind::Rumble
        | EventKind::Say(_)
        | EventKind::Chose { .. } => &mut burst,
    };
}

impl Burst<'_> {
    /// For each piece that is still there: how far through its life it is, and its own way out.
    fn pieces(&self, count: u32, seconds: f32) -> impl Iterator<Item = (u32, f32, Vec3)> + use<> {
        let seed = self.seed ^ u64::from(seconds.to_bits()) << 8;
        let age = self.age;
        let piece = move |index| {
            (
                index,
                age / (seconds * (0.55 + 0.45 * chance(seed, index * 4))),
                scatter(seed, index).clamp_length(0.4, 1.0),
            )
        };
        (0..count).map(piece).filter(|(_, done, _)| *done < 1.0)
    }

    /// Things shrink as they near the camera.
    fn room(&self, at: Vec3, size: f32) -> f32 {
        size.min((at.distance(self.eye) - TOO_NEAR).max(0.0) * 0.09)
    }

    fn sparks(&mut self, count: u32, reach: f32, seconds: f32) -> &mut Self {
        for (index, done, way) in self.pieces(count, seconds) {
            let head = self.at + way * reach * done.sqrt() - Vec3::Y * done * done * reach * 0.2;
            let girth = self.room(head, (head.distance(self.eye) * FINEST * 1.2).max(0.03));
            let paint = wisp(if index % 3 == 0 { FLAMES[0] } else { self.tint });
            self.layers.solid.shard(
                head - way * reach * 0.3 * (1.0 - done),
                head,
                0.7,
                Vec2::splat(girth),
                paint,
            );
        }
        self
    }

    fn flare(&mut self, size: f32, seconds: f32) -> &mut Self {
        let size = self.room(self.at, size * (1.0 - self.age / seconds));
        let facing = (self.eye - self.at).normalize_or(Vec3::Y);
        let (across, up) = facing.any_orthonormal_pair();
        for arm in (0..3).filter(|_| size > 0.0) {
            let way = Vec2::from_angle(arm as f32 * 1.05 + chance(self.seed, 0) * 3.0);
            let reach = (across * way.x + up * way.y) * size * 1.8;
            self.layers.solid.shard(
                self.at - reach,
                self.at + reach,
                0.5,
                Vec2::splat(size * 0.3),
                wisp(self.tint.mix(&Color::WHITE, 0.7)),
            );
        }
        self
    }

    fn fire(&mut self, count: u32, size: f32, seconds: f32) -> &mut Self {
        let size = self.room(self.at, size * 0.6) / 0.6;
        for (index, done, way) in self.pieces(count, seconds) {
            let at = self.at + (way * done.sqrt() + Vec3::Y * done * 0.3) * size;
            let radius = self.room(at, size * 0.6 * (done * 7.0 + 0.3).min(1.0) * (1.0 - done * done));
            self.layers.solid.disc(
                at,
                self.eye - at,
                radius,
                [glow(FLAMES[((done * 2.5 + (index % 3) as f32 * 0.4) as usize).min(2)]); 2],
            );
        }
        self
    }

    fn smoke(&mut self, count: u32, size: f32, seconds: f32) -> &mut Self {
        for (_, done, way) in self.pieces(count, seconds) {
            let at = self.at + (way * done.sqrt() + Vec3::Y * done) * size;
            let radius = self.room(at, size * (0.35 + done * 0.5));
            let cover = (done * 6.0).min(1.0) * (1.0 - done);
            self.layers.veil.disc(at, self.eye - at, radius, [veil(SMOKE, cover), veil(SMOKE, cover * 0.4)]);
        }
        self
    }

    fn debris(&mut self, count: u32, size: f32) -> &mut Self {
        for (index, done, way) in self.pieces(count, 1.6) {
            let at = self.at + (way * 13.0 + Vec3::Y * (4.0 - GRAVITY * self.age / 2.0)) * self.age;
            let size = self.room(at, size * (1.0 - done.powi(4)));
            let half = Quat::from_scaled_axis(way.zxy() * self.age * 12.0) * Vec3::Y * size;
            self.layers.solid.shard(
                at - half,
                at + half,
                0.4,
                vec2(0.7, 0.25) * size,
                lit(if index % 2 == 0 { self.tint } else { DARK_METAL }),
            );
        }
        self
    }

    fn wave(&mut self, radius: f32, seconds: f32) -> &mut Self {
        let done = self.age / seconds;
        if done < 1.0 {
            let width = (radius * 0.05).min(self.at.distance(self.eye) * 0.012) * (1.0 - done);
            self.layers.solid.hoop(
                self.at,
                self.eye - self.at,
                radius * done.sqrt(),
                width,
                wisp(self.tint.lighter(0.15)),
            );
        }
        self
    }
}
