//! What a bot makes of a course: the checkpoint that the HUD marks, and the lamps that it has watched.

use crate::body::Body;
use crate::frame::Hud;
use crate::interact::{Icon, Prop};
use crate::math::in_cone;
use crate::rules::Env;
use glam::Vec3;
use rookery_ai::Scene;
use std::collections::BTreeMap;

/// It makes for a point this far past a gate, or comes back to one this far before it.
const THROUGH: f32 = 3.0;
/// Further off, it makes for the gate itself.
const LINES_UP_WITHIN: f32 = 9.0;
const LAMPS_WATCHED_WITHIN: f32 = 45.0;
const FORGETS_AFTER: f32 = 2.0;
/// A longer gap between two looks gives no acceleration.
const GLANCE_SECONDS: f32 = 0.1;

#[derive(Clone, Default)]
pub struct Course {
    /// Its place, and the way through it.
    gate: Option<(Vec3, Vec3)>,
    /// By each one's place among the props.
    lamps: BTreeMap<usize, Swing>,
}

/// A lamp's head, taken to swing as a spring does: its acceleration is in proportion to its offset.
#[derive(Clone)]
pub struct Swing {
    pub radius: f32,
    /// The lowest that it has been seen.
    pub lowest: f32,
    seen_at: u64,
    /// These two are level with the ground.
    position: Vec3,
    velocity: Vec3,
    fit: Fit,
}

/// Running sums for a line through acceleration against position.
#[derive(Clone, Default)]
struct Fit {
    count: f32,
    mean_position: Vec3,
    mean_acceleration: Vec3,
    spread: f32,
    covariance: f32,
}

impl Course {
    pub fn look(&mut self, env: Env, body: &Body, props: &[Prop]) {
        let marked = props.iter().find(|prop| prop.icon == Icon::Checkpoint && prop.is_known);
        self.gate = marked.map(|gate| (gate.position + Vec3::Y * body.radius * 2.0, gate.toward));
        let view = &env.rules.tuning.player.view;
        for (index, prop) in props.iter().enumerate().filter(|(_, prop)| prop.icon == Icon::Lamp) {
            let offset = prop.position - body.position;
            let is_in_view = offset.length() <= view.range.min(LAMPS_WATCHED_WITHIN)
                && in_cone(body.facing, view.cone, offset);
            if is_in_view && env.geometry.is_line_clear(body.position, prop.position) {
                self.lamps
                    .entry(index)
                    .and_modify(|swing| swing.see(env.scene, prop))
                    .or_insert_with(|| Swing::of(env.scene, prop));
            }
        }
        self.lamps.retain(|_, swing| !env.has_passed(swing.seen_at, FORGETS_AFTER));
    }

    /// The corner that the HUD marks, or else a way through the gate that it marks.
    pub fn goal(&self, body: &Body, hud: &Hud) -> Option<Vec3> {
        let (gate, onward) = self.gate?;
        if let Some(corner) = hud.guide.errand.as_ref().and_then(|errand| errand.at) {
            return Some(corner);
        }
        let past = (body.position - gate).dot(onward);
        let is_coming_back = past > -THROUGH / 2.0 && body.velocity.dot(onward) < -1.0;
        Some(match body.position.distance(gate) {
            _ if past > THROUGH || is_coming_back => gate - onward * THROUGH,
            distance if distance < LINES_UP_WITHIN => gate + onward * THROUGH * 2.0,
            _ => gate,
        })
    }

    pub fn lamps(&self) -> impl Iterator<Item = &Swing> {
        self.lamps.values()
    }
}

impl Swing {
    fn of(scene: Scene, head: &Prop) -> Self {
        Self {
            radius: head.radius,
            lowest: head.position.y,
            seen_at: scene.tick,
            position: head.position.with_y(0.0),
            velocity: head.velocity.with_y(0.0),
            fit: Fit::default(),
        }
    }

    fn see(&mut self, scene: Scene, head: &Prop) {
        let now = Self::of(scene, head);
        let seconds = scene.since(self.seen_at);
        let mut fit = std::mem::take(&mut self.fit);
        if seconds <= GLANCE_SECONDS {
            fit.add(self.position.midpoint(now.position), (now.velocity - self.velocity) / seconds);
        }
        *self = Self { fit, lowest: self.lowest.min(now.lowest), ..now };
    }

    /// The ground under where it expects the head to be, `seconds` from now.
    pub fn foreseen(&self, scene: Scene, seconds: f32) -> Vec3 {
        let time = scene.since(self.seen_at) + seconds;
        let stiffness = -self.fit.covariance / self.fit.spread.max(1e-6);
        if stiffness < 0.1 {
            return self.position + self.velocity * time;
        }
        let middle = self.fit.mean_position + self.fit.mean_acceleration / stiffness;
        let rate = stiffness.sqrt();
        let (sin, cos) = libm::sincosf(rate * time);
        middle + (self.position - middle) * cos + self.velocity * sin / rate
    }
}

impl Fit {
    fn add(&mut self, position: Vec3, acceleration: Vec3) {
        self.count += 1.0;
        let offset = position - self.mean_position;
        self.mean_position += offset / self.count;
        self.mean_acceleration += (acceleration - self.mean_acceleration) / self.count;
        self.spread += offset.dot(position - self.mean_position);
        self.covariance += offset.dot(acceleration - self.mean_acceleration);
    }
}
