//! Whether a noise gets to a listener: straight, past something thin, or round corners.

use super::Hearing;
use crate::{Body, Faction, Id, Scene};
use glam::Vec3;
use rookery_space::{Flood, Traveller};

/// A sound bends this far round an obstacle at no loss.
const BEND: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Noise {
    pub source: Id,
    pub faction: Faction,
    pub position: Vec3,
    /// A multiple of the listener's hearing range.
    pub loudness: f32,
}

impl Noise {
    pub fn of(body: &impl Body, loudness: f32) -> Self {
        Self { source: body.id(), faction: body.faction(), position: body.position(), loudness }
    }
}

/// One tick's noises. Listeners share the work of following each through the level.
pub struct Sounds<'a> {
    scene: Scene<'a>,
    pub noises: &'a [Noise],
    /// By the noise's place and the size of the listener.
    floods: Vec<(Vec3, Traveller, Flood<'a>)>,
    /// False for a listener whose size has no navmesh, which the first shot behind a hill would have to build.
    pub come_round_corners: bool,
}

impl<'a> Sounds<'a> {
    pub fn new(scene: Scene<'a>, noises: &'a [Noise]) -> Self {
        Self { scene, noises, floods: Vec::new(), come_round_corners: true }
    }

    pub(super) fn is_heard(&mut self, noise: &Noise, hearing: &Hearing, body: &impl Body) -> bool {
        let range = hearing.range * noise.loudness;
        let distance = body.position().distance(noise.position);
        distance < range
            && (distance < range * hearing.through_walls
                || self.passes(noise.position, body.eye())
                || self.comes_round_corners(noise.position, body, range))
    }

    fn passes(&self, from: Vec3, to: Vec3) -> bool {
        let geometry = self.scene.geometry;
        let (way, distance) = (to - from).normalize_and_length();
        let Some(obstacle) = geometry.ray(from, way, distance) else { return true };
        let right = way.cross(Vec3::Y).normalize_or(Vec3::X);
        let mut bends =
            [right, -right, right.cross(way)].into_iter().map(|aside| from + way * obstacle + aside * BEND);
        bends.any(|bend| geometry.is_line_clear(bend, to) && geometry.is_line_clear(from, bend))
    }

    /// By the ways that the listener could walk, through doors that are open.
    fn comes_round_corners(&mut self, from: Vec3, body: &impl Body, range: f32) -> bool {
        let traveller = body.traveller();
        if !traveller.on_foot || !self.come_round_corners {
            return false;
        }
        let Scene { space, geometry, paths, .. } = self.scene;
        let known = self.floods.iter().position(|(source, size, _)| (*source, *size) == (from, traveller));
        let index = known.unwrap_or_else(|| {
            self.floods.push((
                from,
                traveller,
                Flood::new(space, from, traveller, paths.query_limit).stopped_by_doors(geometry),
            ));
            self.floods.len() - 1
        });
        self.floods[index].2.is_within(body.station(), range)
    }
}
