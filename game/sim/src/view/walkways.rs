//! The overlays of a walker's ground: its navmesh and links, and its cover.

use crate::frame::{Meaning, Shape};
use crate::{Id, World};
use glam::Vec3;
use rookery_content::tuning::Gait;
use rookery_space::{Cover, Link, Walkways};

const MOST_POLYGONS: usize = 1500;
const MOST_LINKS: usize = 400;
const COVER_REACH: f32 = 40.0;
/// So that the ground does not hide a line.
const LIFT: f32 = 0.1;
const BARB: f32 = 0.2;

/// With a barb at its end.
fn link_shape(link: &Link) -> Shape {
    let points = link.lifted(LIFT * 2.0).points();
    let back = (link.from - link.to).with_y(0.0).normalize_or(Vec3::X) * BARB;
    let barbs = [points[3] + back + back.cross(Vec3::Y), points[3], points[3] + back - back.cross(Vec3::Y)];
    Shape::Line(points.into_iter().chain(barbs).collect(), Meaning::Link)
}

/// A shield along the wall, as high as what it hides, and a line to each place to peek from.
fn cover_shapes(cover: Cover, ride: f32) -> impl Iterator<Item = Shape> {
    let meaning = if cover.is_low { Meaning::LowCover } else { Meaning::HighCover };
    let floor = move |station: Vec3| station + Vec3::Y * (LIFT - ride);
    let right = cover.facing.cross(Vec3::Y) * BARB;
    let foot = floor(cover.at);
    let top = foot + Vec3::Y * ride * if cover.is_low { 1.0 } else { 1.9 };
    let shield =
        Shape::Line(vec![foot - right, foot + right, top + right, top - right, foot - right], meaning);
    [shield].into_iter().chain(
        cover.peeks.into_iter().flatten().map(move |peek| Shape::Line(vec![foot, floor(peek)], meaning)),
    )
}

impl World {
    /// Those of the given agent if it walks, or else of the first that does, or else of the first such kind. With where to look.
    fn walkways_to_show(&self, only: Option<Id>) -> Option<(Walkways<'_>, Vec3)> {
        let bodies = &self.state.bodies;
        let own = only.and_then(|id| bodies.get(id)).filter(|body| body.gait.is_grounded());
        let living = self.enemies().filter_map(|id| bodies.get(id)).find(|body| body.gait == Gait::Walk);
        let first_kind =
            self.rules.breeds.iter().map(|breed| &breed.build).find(|build| build.gait == Gait::Walk);
        let walker =
            own.or(living).map(|body| body.traveller()).or(first_kind.map(|build| build.traveller()))?;
        let centre = own
            .or(self.state.player_bodies().next())
            .map_or(self.geometry.bounds.centre(), |body| body.position);
        Some((self.space.walkways(walker), centre))
    }

    pub(super) fn navmesh_shapes(&self, only: Option<Id>) -> Vec<Shape> {
        let Some((ways, centre)) = self.walkways_to_show(only) else { return Vec::new() };
        let mut outlines = Vec::from_iter(ways.navmesh.outlines());
        outlines.sort_by_key(|corners| corners[0].distance_squared(centre).to_bits());
        let outline = |corners: &[Vec3]| {
            corners.iter().chain(&corners[..1]).map(|corner| *corner + Vec3::Y * LIFT).collect()
        };
        let polygons = outlines
            .into_iter()
            .take(MOST_POLYGONS)
            .map(|corners| Shape::Line(outline(corners), Meaning::Ground));
        let mut links = Vec::from_iter(ways.navmesh.links());
        links.sort_by_key(|link| link.from.distance_squared(centre).to_bits());
        polygons.chain(links.into_iter().take(MOST_LINKS).map(link_shape)).collect()
    }

    pub(super) fn cover_shapes(&self, only: Option<Id>) -> Vec<Shape> {
        let Some((ways, centre)) = self.walkways_to_show(only) else { return Vec::new() };
        let mut all = ways.cover_near(centre, COVER_REACH);
        all.sort_by_key(|cover| cover.at.distance_squared(centre).to_bits());
        all.into_iter().take(MOST_POLYGONS).flat_map(|cover| cover_shapes(cover, ways.ride)).collect()
    }
}
