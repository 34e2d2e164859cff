//! How a piece of road looks. It lies just over the ground, and nothing collides with it.

use super::network::{LANE, STOP_LINE, curve};
use super::{Road, RoadShape};
use crate::declare::Colour;
use crate::level::site::{Paint, Site};
use glam::Vec3;
use rookery_space::{Aabb, Triangle};

const PAVEMENT: Colour = Colour([0xa3, 0xa1, 0xa6]);
const ASPHALT: Colour = Colour([0x4a, 0x4c, 0x59]);
const MARKING: Colour = Colour([0xf0, 0xe6, 0xc0]);
/// Between pavement, asphalt and paint.
const LAYER: f32 = 0.03;

/// A band along a line. Its ends are square to `ends`.
fn band(site: &mut Site, line: &[Vec3], ends: [Vec3; 2], width: f32, (colour, layer): (Colour, f32)) {
    let edges = Vec::from_iter(line.iter().enumerate().map(|(index, point)| {
        let way = match (index.checked_sub(1), line.get(index + 1)) {
            (Some(before), Some(after)) => (*after - line[before]).normalize(),
            (before, _) => ends[usize::from(before.is_some())],
        };
        [-0.5, 0.5].map(|side| *point + way.cross(Vec3::Y) * width * side + Vec3::Y * LAYER * layer)
    }));
    for pair in edges.windows(2) {
        let [[a, b], [c, d]] = [pair[0], pair[1]];
        site.show(&[Triangle([a, b, d]), Triangle([a, d, c])], Paint::plain(colour));
    }
}

impl Road {
    /// Gives its box.
    pub(in crate::level) fn add_to(&self, site: &mut Site, tile: f32) -> Aabb {
        let ends = self.ends(tile);
        let width = LANE * 4.0 * tile;
        let strip = |site: &mut Site, from: Vec3, to: Vec3, width: f32, paint| {
            band(site, &[from, to], [(to - from).normalize(); 2], width, paint)
        };
        let near = ends[0].at;
        let far = self.at * 2.0 - ends[0].at;
        strip(site, near, far, tile, (PAVEMENT, 1.0));
        match self.shape {
            RoadShape::Straight => {
                strip(site, near, far, width, (ASPHALT, 2.0));
                let dashes = self.length * 3;
                for dash in 0..dashes {
                    let [from, to] =
                        [0.25, 0.75].map(|it| near.lerp(far, (dash as f32 + it) / dashes as f32));
                    strip(site, from, to, 0.3, (MARKING, 3.0));
                }
            }
            RoadShape::Bend => {
                let ways = [-ends[0].outwards, ends[1].outwards];
                let line = curve((near, ways[0]), (ends[1].at, ways[1]));
                band(site, &line, ways, width, (ASPHALT, 2.0));
                band(site, &line, ways, 0.3, (MARKING, 3.0));
            }
            RoadShape::DeadEnd | RoadShape::Tee | RoadShape::Crossing => {
                let half = ends[0].outwards * STOP_LINE * tile * 0.85;
                strip(site, self.at + half, self.at - half, half.length() * 2.0, (ASPHALT, 2.0));
                for end in &ends {
                    strip(site, end.at, self.at, width, (ASPHALT, 2.0));
                    for bar in (-2..=2).filter(|_| self.is_junction()) {
                        let at = end.at + end.outwards.cross(Vec3::Y) * width * bar as f32 / 5.0;
                        strip(site, at, at - end.outwards * LANE * tile, width / 10.0, (MARKING, 3.0));
                    }
                }
            }
        }
        let across = ends[0].outwards.cross(Vec3::Y) * tile / 2.0;
        Aabb::of([near + across, near - across, far + across, far - across + Vec3::Y * 0.5])
    }
}
