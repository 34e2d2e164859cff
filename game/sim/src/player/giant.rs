//! The giant's body: its build, its hands and its stride. What it does to the world is in `world::giant`.

use super::ship::Motion;
use crate::body::{Body, Build, Fitted};
use crate::command::PERSON_HEIGHT;
use crate::math::Heading;
use crate::rules::{Env, Rules};
use crate::{DT, Id, Input};
use glam::{Affine3A, Quat, Vec3, Vec4};
use rookery_ai::Scene;
use rookery_content::tuning::{Gait, Invader, Look, Model, Role};
use rookery_space::{Cuboid, Geometry};

/// In its heights.
const RADIUS: f32 = 0.2;

pub const CHEST: f32 = 0.68;

pub const STRIDE: f32 = 0.35;

pub const MASS: f32 = 900.0;

const ACCELERATION: f32 = 18.0;

const FLINCH_SECONDS: f32 = 0.6;

#[derive(Clone)]
pub struct Giant {
    pub head: Vec3,
    pub hands: [Hand; 2],
    pub arms: [Arm; 2],
    /// Since its last footstep.
    pub walked: f32,
    pub hurt_at: Option<u64>,
    /// Those of the last poses, while a headset drives it.
    pub cuts: Option<u8>,
}

pub fn tuning(rules: &Rules) -> &Invader {
    &rules.tuning.shared.invader
}

pub fn build(rules: &Rules) -> Build {
    let invader = tuning(rules);
    let height = tuning(rules).height;
    let part = |name: &str, up: f32, radius: f32, passes: f32| Fitted {
        name: name.into(),
        offset: Vec3::Y * (up - CHEST) * height,
        radius: radius * height,
        health: f32::MAX,
        max_health: f32::MAX,
        passes,
        role: Role::Armour,
    };
    let look = Look { model: Model::Giant, colour: invader.colour };
    Build {
        gait: Gait::Walk,
        mass: MASS,
        parts: vec![part("head", 1.0, 0.12, invader.head_damage), part("legs", 0.3, 0.17, 1.0)],
        ..Build::plain(rules.invaders, look, RADIUS * height, invader.health)
    }
}

/// What kicks rubble aside, about its centre.
pub fn shins(body: &Body) -> Vec<Cuboid> {
    let feet = Vec3::NEG_Y * body.radius * CHEST / RADIUS;
    Cuboid::column(feet, body.radius * 1.4, body.radius * 1.5).into()
}

impl Giant {
    /// The head and the hands from the body's centre, each hand with how far it is closed.
    pub fn joints(&self, centre: Vec3) -> Vec<Vec4> {
        let hands = self.hands.iter().map(|hand| (hand.position - centre).extend(hand.is_closed.into()));
        [(self.head - centre).extend(0.0)].into_iter().chain(hands).collect()
    }

    pub fn flinches(&self, scene: Scene) -> bool {
        self.hurt_at.is_some_and(|tick| !scene.has_passed(tick, FLINCH_SECONDS))
    }

    pub fn walk(&mut self, env: Env, body: &mut Body, input: Input) -> bool {
        let invader = tuning(env.rules);
        let before = Motion { position: body.position, velocity: body.velocity, ..Motion::default() };
        let after = stride(before, input, self.flinches(env.scene), invader, env.geometry);
        body.move_to(after.position, after.velocity);
        body.support = Vec3::NEG_Y * CHEST * invader.height;
        self.walked += body.velocity.length() * DT;
        let has_stepped = self.walked >= STRIDE * invader.height;
        self.walked %= STRIDE * invader.height;
        has_stepped
    }
}

/// One tick of walking, as a pure function that a network client can run ahead.
pub fn stride(
    motion: Motion,
    input: Input,
    flinches: bool,
    invader: &Invader,
    geometry: &Geometry,
) -> Motion {
    let Motion { position, velocity, .. } = motion;
    let geometry = &geometry.without_rubble();
    let level = Heading { yaw: input.aim.yaw, pitch: 0.0 };
    let way = (level.right() * input.thrust.x + level.forward() * input.thrust.z).clamp_length_max(1.0);
    let wanted = way * invader.speed * if flinches { invader.flinch } else { 1.0 };
    let velocity = velocity.with_y(0.0).move_towards(wanted, ACCELERATION * DT);
    let chest = CHEST * invader.height;
    let radius = RADIUS * invader.height;
    let drop = geometry.ray(position, Vec3::NEG_Y, f32::MAX).unwrap_or(position.y - geometry.bounds.min.y);
    let hip = position + Vec3::Y * (radius + 0.5 - drop.min(chest));
    let slide = geometry.slide(geometry.push_out(hip, radius), velocity, radius, DT);
    let rise = (chest - drop).clamp(-invader.height * DT, invader.height * DT);
    Motion {
        position: slide.position.with_y(position.y + rise),
        velocity: slide.velocity.with_y(0.0),
        ..motion
    }
}

/// From a person's play space to the world.
pub fn play_space(invader: &Invader, feet: Vec3, yaw: f32) -> Affine3A {
    let scale = invader.height / PERSON_HEIGHT;
    let turn = Quat::from_rotation_y(yaw.to_radians());
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, feet)
}

#[derive(Clone)]
pub struct Hand {
    pub position: Vec3,
    pub velocity: Vec3,
    pub holds: Option<Id>,
    pub is_closed: bool,
    /// A blow lands as a hand comes into touch, and not for as long as it stays.
    pub is_in_a_wall: bool,
    pub touching: Option<Id>,
}

#[derive(Clone, Copy, Default)]
pub enum Arm {
    #[default]
    Resting,
    Reaching {
        thing: Option<Id>,
        point: Vec3,
        since: u64,
    },
    Returning,
    Throwing {
        velocity: Vec3,
        since: u64,
    },
}
