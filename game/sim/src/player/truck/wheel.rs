//! One wheel's forces: its spring, its drive or its brake, and its sideways hold.

use super::{STEP, Truck};
use crate::rules::Env;
use glam::{Quat, Vec3, Vec3Swizzles, Vec4};
use rookery_content::tuning::Player;

/// What faces up less than this, as the truck sees it, is a wall and carries no wheel.
const CARRIES: f32 = 0.35;
/// The share of a slide that a tyre with grip to spare takes out in one step. More would shudder.
const BITE: f32 = 0.25;
/// Below this speed an angle of slip means nothing.
const CRAWL: f32 = 1.5;
/// Past its stop, a spring is this much stiffer.
const BUMP_STOP: f32 = 6.0;
const PLAIN: Vec3 = Vec3::splat(0.55);

#[derive(Clone, Copy)]
pub struct Pedals {
    pub drive: f32,
    pub brake: f32,
    pub handbrake: bool,
    pub rear_grip: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Wheel {
    ground: Option<Ground>,
    pub compression: f32,
    pub load: f32,
    /// In degrees.
    pub slip: f32,
}

#[derive(Clone, Copy)]
struct Ground {
    /// Where the hub would be if the wheel just touched.
    hub: Vec3,
    normal: Vec3,
    grip: f32,
    drag: f32,
    dust: f32,
    colour: Vec3,
}

impl Wheel {
    /// Its ray is as thick as the wheel, so that it spans a gap. Beside a wall it is a thin one.
    pub fn feel(&mut self, env: Env, spec: &Player, mount: Vec3, up: Vec3) {
        let radius = spec.truck.wheel_radius;
        let reach = spec.truck.suspension.travel * 1.5;
        // The ground may end at the bounds, and a truck whose wheels hung over would never drive again.
        let within = env.geometry.bounds.grown(-radius).clamp(mount).with_y(mount.y);
        let cast = |thickness: f32| {
            let hit =
                env.geometry.sweep(within + up * radius, -up, thickness, reach + radius * 2.0 - thickness);
            let hit = hit.filter(|hit| hit.normal.dot(up) > CARRIES)?;
            Some((mount + up * (radius * 2.0 - thickness - hit.distance), hit.normal))
        };
        self.ground = cast(radius).or_else(|| cast(0.02)).map(|(hub, normal)| {
            let land = env
                .level
                .landscape
                .as_ref()
                .filter(|land| hub.y - land.heights.at(hub.xz()).0.y < radius * 2.0);
            let plain = Ground { hub, normal, grip: 1.0, drag: 1.0, dust: 0.0, colour: PLAIN };
            land.and_then(|land| land.surface_at(hub.xz())).map_or(plain, |it| Ground {
                grip: it.grip,
                drag: it.drag,
                dust: it.dust,
                colour: it.colour.shares(),
                ..plain
            })
        });
    }

    pub fn spring(&mut self, spec: &Player, truck: &Truck, mount: Vec3) {
        let spring = &spec.truck.suspension;
        let arm = truck.rotation * mount;
        let up = truck.rotation * Vec3::Y;
        self.compression = 0.0;
        self.load = 0.0;
        let Some(ground) = self.ground else { return };
        let length =
            (truck.position + arm - ground.hub).dot(ground.normal) / ground.normal.dot(up).max(CARRIES);
        self.compression = (1.0 - length / spring.travel).max(0.0);
        if self.compression > 0.0 {
            let push = libm::powf(self.compression.min(1.0), spring.power)
                + (self.compression - 1.0).max(0.0) * BUMP_STOP;
            let rising = (truck.velocity + truck.spin.cross(arm)).dot(ground.normal);
            self.load = (spring.force * push - spring.damping.min(spec.mass / STEP / 16.0) * rising).max(0.0);
        }
    }

    /// With where on the truck it acts.
    pub fn force(
        &mut self,
        spec: &Player,
        truck: &Truck,
        mount: Vec3,
        pedals: Pedals,
        (gravity, whole_load): (Vec3, f32),
    ) -> Option<(Vec3, Vec3)> {
        self.slip = 0.0;
        let ground = self.ground.filter(|_| self.load > 0.0)?;
        let tuning = &spec.truck;
        let is_front = mount.z < 0.0;
        let arm = truck.rotation * (mount - Vec3::Y * Truck::height(spec) * tuning.lean);
        let heading = truck.rotation
            * Quat::from_rotation_y(if is_front { -truck.steer.to_radians() } else { 0.0 })
            * Vec3::NEG_Z;
        let forward = heading.reject_from_normalized(ground.normal).normalize_or_zero();
        let right = forward.cross(ground.normal);
        let velocity = truck.velocity + truck.spin.cross(arm);
        let rolling = velocity.dot(forward);
        let sliding = velocity.dot(right);
        // What would hold its share of the truck still, on any slope.
        let share = spec.mass * self.load / whole_load;
        let hold = -(velocity * (spec.mass / 4.0).min(share * 2.0) * BITE / STEP + gravity * share);

        self.slip = libm::atan2f(sliding.abs(), rolling.abs().max(CRAWL)).to_degrees();
        let crawling = (1.0 - velocity.length() / CRAWL).max(0.0) * tuning.grip.at(90.0);
        let grip = tuning.grip.at(self.slip).max(crawling) * ground.grip * self.load;
        let sideways = grip * if is_front { 1.0 } else { pedals.rear_grip };
        let brake = if pedals.handbrake && !is_front { tuning.brake_force } else { pedals.brake };
        let traction = tuning.grip.at(90.0) * ground.grip * self.load;
        let along = (pedals.drive + hold.dot(forward).clamp(-brake, brake)).clamp(-traction, traction)
            - rolling * share * tuning.drag * ground.drag;
        Some((
            ground.normal * self.load + forward * along + right * hold.dot(right).clamp(-sideways, sideways),
            arm,
        ))
    }

    pub fn dust(&self) -> Vec4 {
        let ground = self.ground.filter(|_| self.load > 0.0);
        ground
            .map_or(PLAIN.extend(-1.0), |it| it.colour.extend((it.dust * (0.5 + self.slip / 25.0)).min(2.0)))
    }
}
