//! The truck, drawn through its joints, and the tracks and dust that it leaves.

use super::effects::Layers;
use super::models::{DARK_METAL, PALE_METAL};
use super::soup::{Soup, glow, lit, veil};
use super::{colour, scatter};
use bevy::math::Affine3A;
use bevy::prelude::*;
use rookery_content::tuning::Truck;
use rookery_sim::view::BodyView;
use std::collections::VecDeque;

const TYRE: Color = Color::srgb(0.12, 0.12, 0.15);
const GLASS: Color = Color::srgb(0.16, 0.26, 0.4);
const MARK_METRES: f32 = 0.9;
const MOST_MARKS: usize = 700;
const DUST_SECONDS: f32 = 1.3;
const TRACK_SECONDS: f32 = 25.0;

pub struct Joints<'a> {
    pub pose: Affine3A,
    hubs: &'a [Vec4],
    tyres: &'a [Vec4],
}

impl<'a> Joints<'a> {
    pub fn of(body: &'a BodyView) -> Option<Self> {
        let [rotation, wheels @ .., _] = &body.joints[..] else { return None };
        let (hubs, tyres) = wheels.split_at_checked(4)?;
        let pose = Affine3A::from_rotation_translation(
            Quat::from_vec4(rotation.normalize_or(Vec4::W)),
            body.position,
        );
        Some(Self { pose, hubs, tyres })
    }
}

pub fn draw(soup: &mut Soup, body: &BodyView, joints: &Joints, spec: &Truck, rolled: f32) {
    let hull = lit(colour(body.look.colour));
    let width = spec.track * 0.84;
    let length = spec.wheelbase * 1.5;
    soup.placed(joints.pose, |soup| {
        soup.block(Vec3::Y * -0.1, vec3(width * 0.7, 0.4, length * 0.96), lit(DARK_METAL));
        soup.block(vec3(0.0, 0.35, length * -0.37), vec3(width, 0.65, length * 0.26), hull);
        soup.block(vec3(0.0, 0.65, length * -0.13), vec3(width, 1.2, length * 0.24), hull);
        soup.block(vec3(0.0, 0.95, length * -0.15), vec3(width * 1.02, 0.42, length * 0.26), lit(GLASS));
        soup.block(vec3(0.0, 1.3, length * -0.12), vec3(width * 0.92, 0.12, length * 0.22), lit(PALE_METAL));
        soup.block(
            vec3(0.0, 0.22, length * 0.25),
            vec3(width, 0.24, length * 0.5),
            lit(DARK_METAL.lighter(0.08)),
        );
        soup.block(vec3(0.0, 0.45, length * 0.5), vec3(width, 0.4, 0.16), hull);
        for side in [-1.0, 1.0] {
            soup.block(vec3(side * width / 2.0, 0.45, length * 0.25), vec3(0.16, 0.4, length * 0.5), hull);
            soup.block(
                vec3(side * width * 0.34, 0.55, length * -0.5),
                vec3(0.45, 0.3, 0.2),
                glow(Color::srgb(1.0, 0.95, 0.7)),
            );
            soup.block(
                vec3(side * width * 0.4, 0.4, length * 0.5),
                vec3(0.35, 0.25, 0.15),
                glow(Color::srgb(0.9, 0.12, 0.1)),
            );
        }
        for hub in joints.hubs {
            let turn = Quat::from_rotation_y(hub.w) * Quat::from_rotation_x(-rolled / spec.wheel_radius);
            soup.hinged(hub.xyz(), turn * Quat::from_rotation_z(std::f32::consts::FRAC_PI_2), |soup| {
                soup.drum(Vec3::ZERO, vec3(2.0, 0.9, 2.0) * spec.wheel_radius, lit(TYRE));
                soup.block(Vec3::ZERO, vec3(0.9, 1.0, 0.3) * spec.wheel_radius, lit(PALE_METAL));
            });
        }
    });
}

struct Mark {
    ends: [Vec3; 2],
    made_at: f32,
    ground: Color,
    dust: f32,
}

/// It is no part of the simulation, so a rewind only takes the newest marks back.
#[derive(Default)]
pub struct Trail {
    marks: VecDeque<Mark>,
    last: [Option<Vec3>; 4],
    count: u64,
    /// How far the wheels have turned, in metres.
    pub rolled: f32,
    clock: f32,
}

impl Trail {
    pub fn follow(&mut self, body: &BodyView, joints: &Joints, spec: &Truck, now: f32) {
        self.rolled +=
            body.velocity.dot(body.facing) * (now - std::mem::replace(&mut self.clock, now)).clamp(0.0, 0.3);
        self.marks.retain(|mark| (-0.1..TRACK_SECONDS).contains(&(now - mark.made_at)));
        for ((hub, tyre), last) in joints.hubs.iter().zip(joints.tyres).zip(&mut self.last) {
            let foot = joints.pose.transform_point3(hub.xyz() - Vec3::Y * (spec.wheel_radius - 0.18));
            let from = last.filter(|from| tyre.w >= 0.0 && from.distance(foot) < MARK_METRES * 8.0);
            if from.is_none_or(|from| from.distance(foot) >= MARK_METRES) {
                *last = (tyre.w >= 0.0).then_some(foot);
                let ground = Color::srgb(tyre.x, tyre.y, tyre.z);
                self.marks.extend(from.map(|from| Mark {
                    ends: [from, foot],
                    made_at: now,
                    ground,
                    dust: tyre.w,
                }));
                self.count += u64::from(from.is_some());
            }
        }
        self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS));
    }

    pub fn draw(&self, layers: &mut Layers, now: f32, eye: Vec3) {
        for (mark, number) in
            self.marks.iter().rev().zip((0..=self.count).rev()).filter(|(mark, _)| mark.dust > 0.0)
        {
            let [from, to] = mark.ends;
            let age = (now - mark.made_at).max(0.0);
            let across = (to - from).cross(Vec3::Y).normalize_or_zero() * 0.5;
            let cover = (0.3 + mark.dust * 0.4).min(0.8) * (1.0 - age / TRACK_SECONDS);
            layers.veil.card(from - across / 2.0, across, to - from, veil(mark.ground.darker(0.13), cover));
            let done = age / DUST_SECONDS;
            if done < 1.0 && mark.dust > 0.3 && number % 3 == 0 {
                let at = to + (scatter(number, 0) + Vec3::Y * 1.6) * done;
                let cover = mark.dust.min(1.0) * 0.7 * (1.0 - done);
                layers.veil.disc(
                    at,
                    eye - at,
                    0.4 + done * 1.5 * mark.dust,
                    [cover, cover * 0.3].map(|it| veil(mark.ground.lighter(0.12), it)),
                );
            }
        }
    }
}
