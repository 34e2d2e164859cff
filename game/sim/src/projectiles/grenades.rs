//! What is thrown on an arc, bounces, and bursts when its fuse runs out.

use crate::DT;
use crate::blow::Blow;
use crate::interact::{Icon, Prop};
use glam::Vec3;
use rookery_ai::Scene;
use rookery_ai::aim::Lob;
use rookery_space::{Geometry, SKIN};

const GRAVITY: f32 = 14.0;
const RADIUS: f32 = 0.1;
/// The shares of its speed that it keeps at a bounce: off the surface, and along it.
const BOUNCE: (f32, f32) = (0.25, 0.3);
/// It is aimed at the floor, if there is one this far under its mark.
const FLOOR_WITHIN: f32 = 2.5;

#[derive(Clone)]
pub struct Grenade {
    pub position: Vec3,
    pub velocity: Vec3,
    pub blow: Blow,
    pub blast: f32,
    pub thrown_at: u64,
    pub fuse: f32,
}

impl Grenade {
    /// The throw that comes down at the feet of whoever is at `to`.
    pub fn arc(geometry: &Geometry, from: Vec3, to: Vec3, height: f32) -> Lob {
        let floor =
            geometry.floor_below(to, FLOOR_WITHIN).map_or(to, |floor| to.with_y(floor + RADIUS * 3.0));
        Lob::best(geometry, from, floor, height, GRAVITY)
    }

    pub fn fly(&mut self, geometry: &Geometry) {
        self.velocity.y -= GRAVITY * DT;
        let (way, distance) = (self.velocity * DT).normalize_and_length();
        let Some(hit) = geometry.sweep(self.position, way, RADIUS, distance) else {
            return self.position += self.velocity * DT;
        };
        let into = self.velocity.project_onto_normalized(hit.normal);
        self.position += way * (hit.distance - SKIN).max(0.0);
        self.velocity = (self.velocity - into) * BOUNCE.1 + hit.normal * into.length() * BOUNCE.0;
    }

    pub fn prop(&self, scene: Scene) -> Prop {
        Prop {
            velocity: self.velocity,
            level: scene.since(self.thrown_at) / self.fuse,
            radius: self.blast,
            ..Prop::new(Icon::Grenade, self.position, self.blow.colour)
        }
    }
}
