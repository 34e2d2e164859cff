//! The truck: one rigid body, which its wheels push and the level stops.

mod wheel;

use super::ship::Motion;
use crate::body::Body;
use crate::frame::Plot;
use crate::math::Heading;
use crate::rules::Env;
use crate::{DT, Input};
use glam::{Quat, Vec2, Vec3, Vec4, vec3};
use rookery_ai::Scene;
use rookery_content::tuning::Player;
use rookery_space::Cuboid;
use std::collections::VecDeque;
use wheel::{Pedals, Wheel};

/// Springs and tyres are too stiff for whole ticks.
const SUBSTEPS: u32 = 4;
const STEP: f32 = DT / SUBSTEPS as f32;
/// Right and back of the centre, in halves of the track and of the wheelbase.
const CORNERS: [(&str, f32, f32); 4] = [
    ("front left", -1.0, -1.0),
    ("front right", 1.0, -1.0),
    ("rear left", -1.0, 1.0),
    ("rear right", 1.0, 1.0),
];
/// Its body's balls: up and back, in the radius and in the wheelbase.
const BALLS: [(f32, f32); 2] = [(0.25, -0.36), (0.25, 0.36)];
/// Its bed's width in tracks, its floor's height, and its length in wheelbases.
const BED: Vec3 = vec3(0.78, 0.34, 0.72);
/// The thickness of the rails, and the height of their top.
const RAIL: Vec2 = Vec2::new(0.3, 0.72);
const CAB_HEIGHT: f32 = 1.35;
const BODY_FRICTION: f32 = 0.35;
const SPIN_DRAG: f32 = 0.6;
const MOST_SPIN: f32 = 12.0;
const MOST_SPEED: f32 = 100.0;
/// With no throttle, the brakes come on by themselves below this speed.
const PARKS_BELOW: f32 = 3.0;
/// Against its motion, the throttle is a brake until it is slower than this.
const REVERSES_BELOW: f32 = 0.5;
/// With its roof no higher up than this, it cannot drive on.
const FLIPPED: f32 = 0.45;
const SAMPLE_TICKS: u64 = 3;
const SAMPLES: usize = 80;

#[derive(Clone)]
pub struct Truck {
    pub rotation: Quat,
    position: Vec3,
    pub velocity: Vec3,
    /// Radians a second, about the world's axes.
    spin: Vec3,
    wheels: [Wheel; 4],
    /// Degrees to the right.
    steer: f32,
    throttle: f32,

    /// Each wheel's load, slip and compression, oldest first.
    trace: VecDeque<[[f32; 3]; 4]>,
}

impl Truck {
    pub fn new(position: Vec3, yaw: f32) -> Self {
        Self {
            rotation: Quat::from_rotation_y(yaw.to_radians()),
            position,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            wheels: Default::default(),
            steer: 0.0,
            throttle: 0.0,

            trace: VecDeque::new(),
        }
    }

    /// How high its centre is when its wheels just touch.
    pub fn height(spec: &Player) -> f32 {
        (spec.truck.wheel_radius + spec.truck.suspension.travel).max(spec.radius + 0.1)
    }

    /// The space over its bed, between its rails, about its centre.
    pub fn bed(spec: &Player) -> Cuboid {
        let size = vec3(spec.truck.track * BED.x, CAB_HEIGHT - BED.y, spec.truck.wheelbase * BED.z);
        Cuboid::upright(vec3(0.0, BED.y + size.y / 2.0, size.z / 2.0), size)
    }

    /// Its chassis, cab and rails, about its centre.
    pub fn hull(spec: &Player) -> Vec<Cuboid> {
        let Cuboid { centre, half, .. } = Self::bed(spec);
        let width = half.x + RAIL.x;
        let slab = |min: Vec3, max: Vec3| Cuboid::upright(min.midpoint(max), max - min);
        let tail = centre.z + half.z;
        let underside = -Self::height(spec) * 0.7;
        vec![
            slab(vec3(-width, underside, -tail), vec3(width, BED.y, tail + RAIL.x)),
            slab(vec3(-width, 0.0, -tail), vec3(width, CAB_HEIGHT, 0.0)),
            slab(vec3(-width, 0.0, 0.0), vec3(-half.x, RAIL.y, tail)),
            slab(vec3(half.x, 0.0, 0.0), vec3(width, RAIL.y, tail)),
            slab(vec3(-width, 0.0, tail), vec3(width, RAIL.y, tail + RAIL.x)),
        ]
    }

    pub fn is_flipped(&self) -> bool {
        (self.rotation * Vec3::Y).y < FLIPPED
    }

    fn inverse_inertia(&self, spec: &Player, torque: Vec3) -> Vec3 {
        let squares =
            vec3(spec.truck.track, spec.radius * 2.0, spec.truck.wheelbase * 1.3).map(|side| side * side);
        let inertia = (Vec3::splat(squares.element_sum()) - squares) * spec.mass / 12.0;
        self.rotation * (self.rotation.inverse() * torque / inertia)
    }

    /// `arm` is from its centre.
    fn push(&mut self, spec: &Player, impulse: Vec3, arm: Vec3) {
        self.velocity += impulse / spec.mass;
        self.spin += self.inverse_inertia(spec, arm.cross(impulse));
    }

    pub fn shove(&mut self, spec: &Player, from: Vec3, at: Vec3, damage: f32) {
        let impulse = (self.position - from).normalize_or(Vec3::Y) * damage * spec.truck.shove;
        self.push(spec, impulse, (at - self.position).clamp_length_max(spec.radius));
    }

    fn pedals(&mut self, spec: &Player, input: Input) -> Pedals {
        let truck = &spec.truck;
        let speed = self.velocity.dot(self.rotation * Vec3::NEG_Z);
        self.throttle = (input.thrust.z + f32::from(input.fire) - f32::from(input.dodge)).clamp(-1.0, 1.0);
        let wanted = input.thrust.x * truck.steering.at(speed.abs());
        self.steer += (wanted - self.steer).clamp(-truck.steering_rate * DT, truck.steering_rate * DT);
        let is_braking = self.throttle * speed < 0.0 && speed.abs() > REVERSES_BELOW;
        let is_parked = self.throttle == 0.0 && self.velocity.length() < PARKS_BELOW;
        let share = truck.drive.at(if self.throttle < 0.0 { -speed * truck.reverse } else { speed });
        let handbrake = input.dash || input.thrust.y > 0.5;
        let flat_out = (self.throttle * input.thrust.x).abs();
        Pedals {
            drive: if is_braking { 0.0 } else { self.throttle * truck.drive_force * share },
            brake: truck.brake_force * if is_braking { self.throttle.abs() } else { f32::from(is_parked) },
            handbrake,
            rear_grip: if handbrake {
                truck.handbrake_slide
            } else {
                1.0 + (truck.power_slide - 1.0) * flat_out
            },
        }
    }

    fn mount(spec: &Player, corner: usize) -> Vec3 {
        vec3(CORNERS[corner].1 * spec.truck.track, 0.0, CORNERS[corner].2 * spec.truck.wheelbase) / 2.0
    }

    /// One tick.
    pub fn drive(&mut self, env: Env, spec: &Player, body: &mut Body, input: Input) -> Motion {
        // The body's place is the true one: an edit may have moved it out of a wall.
        self.position = body.position;
        let pedals = self.pedals(spec, input);

        let gravity = Vec3::NEG_Y * env.rules.tuning.physics.gravity;
        for (corner, wheel) in self.wheels.iter_mut().enumerate() {
            wheel.feel(
                env,
                spec,
                self.position + self.rotation * Self::mount(spec, corner),
                self.rotation * Vec3::Y,
            );
        }
        for _ in 0..SUBSTEPS {
            let mut wheels = self.wheels;
            for (corner, wheel) in wheels.iter_mut().enumerate() {
                wheel.spring(spec, self, Self::mount(spec, corner));
            }
            let whole_load = wheels.iter().map(|wheel| wheel.load).sum();
            let forces = [0, 1, 2, 3].map(|corner| {
                wheels[corner].force(spec, self, Self::mount(spec, corner), pedals, (gravity, whole_load))
            });
            for (force, arm) in forces.into_iter().flatten() {
                self.push(spec, force * STEP, arm);
            }
            self.wheels = wheels;
            self.velocity = (self.velocity + gravity * STEP).clamp_length_max(MOST_SPEED);
            self.spin = (self.spin * (1.0 - SPIN_DRAG * STEP)).clamp_length_max(MOST_SPIN);
            self.rotation = (Quat::from_scaled_axis(self.spin * STEP) * self.rotation).normalize();
            self.position += self.velocity * STEP;
        }
        self.meet_walls(env.scene, spec, body.position);

        if env.tick.is_multiple_of(SAMPLE_TICKS) {
            self.trace.drain(..(self.trace.len() + 1).saturating_sub(SAMPLES));
            self.trace.push_back(self.wheels.map(|wheel| [wheel.load, wheel.slip, wheel.compression]));
        }
        body.move_to(self.position, self.velocity);
        body.facing = self.rotation * Vec3::NEG_Z;
        body.support = Vec3::NEG_Y * Self::height(spec);
        Motion {
            position: self.position,
            velocity: self.velocity,
            hull: Heading::of(body.facing),
            ..Motion::default()
        }
    }

    fn meet_walls(&mut self, scene: Scene, spec: &Player, from: Vec3) {
        let within = scene.geometry.bounds.grown(-spec.radius).clamp(self.position);
        self.velocity = Vec3::select(within.cmpeq(self.position), self.velocity, Vec3::ZERO);
        // Its centre is swept, so that no speed takes it through a wall.
        self.position = match scene.geometry.is_flight_clear(from, within, spec.radius / 2.0) {
            true => within,
            false => scene.geometry.slide(from, (within - from) / DT, spec.radius / 2.0, DT).position,
        };
        for (up, back) in BALLS {
            let centre =
                self.position + self.rotation * vec3(0.0, up * spec.radius, back * spec.truck.wheelbase);
            let Some(wall) = scene.geometry.nearest(centre, spec.radius) else { continue };
            let (normal, distance) = (centre - wall).normalize_and_length();
            let arm = wall - self.position;
            let push = normal * (spec.radius - distance);
            self.position = scene.geometry.slide(self.position, push, spec.radius / 2.0, 1.0).position;
            let speed = self.velocity + self.spin.cross(arm);
            let stopping = |way: Vec3| {
                speed.dot(way).abs()
                    / (spec.mass.recip() + self.inverse_inertia(spec, arm.cross(way)).cross(arm).dot(way))
            };
            if speed.dot(normal) < 0.0 {
                let sliding = speed.reject_from_normalized(normal).normalize_or_zero();
                let impulse = normal * stopping(normal)
                    - sliding * stopping(sliding).min(stopping(normal) * BODY_FRICTION);
                self.push(spec, impulse, arm);
            }
        }
    }

    /// Its rotation; each hub, with its steering in radians; each tyre's surface colour, with how much
    /// it throws up, or -1 in the air; and the throttle.
    pub fn joints(&self, spec: &Player) -> Vec<Vec4> {
        let hubs = self.wheels.iter().enumerate().map(|(corner, wheel)| {
            let hub = Self::mount(spec, corner)
                - Vec3::Y * spec.truck.suspension.travel * (1.0 - wheel.compression.min(1.0));
            hub.extend(if hub.z < 0.0 { -self.steer.to_radians() } else { 0.0 })
        });
        let tyres = self.wheels.iter().map(Wheel::dust);
        [self.rotation.into()].into_iter().chain(hubs).chain(tyres).chain([Vec4::W * self.throttle]).collect()
    }

    pub fn plots(&self, spec: &Player) -> Vec<Plot> {
        let measures =
            [("load", "kN", spec.truck.suspension.force), ("slip", "°", 45.0), ("compression", "", 1.0)];
        let plots = measures.into_iter().enumerate().flat_map(|(measure, (name, unit, top))| {
            CORNERS.iter().enumerate().map(move |(corner, (wheel, ..))| Plot {
                group: name.into(),
                name: (*wheel).into(),
                unit: unit.into(),
                top,
                values: self.trace.iter().map(|sample| sample[corner][measure]).collect(),
            })
        });
        plots.collect()
    }
}
