//! Maps of one slice of a level, seen from above.

use super::thinned;
use crate::World;
use glam::{IVec3, UVec2, Vec2, Vec3, Vec3Swizzles, uvec2, vec3};
use rookery_content::picture::{Picture, lightness};
use rookery_space::Aabb;
use serde::{Deserialize, Serialize};

const CELLS_ACROSS: f32 = 72.0;
const STATIONS: usize = 48;
/// A wall further away than this is not cover.
const COVER_REACH: f32 = 14.0;
/// Dark to bright, so that lightness alone tells the value.
const RAMP: [Vec3; 4] =
    [vec3(0.08, 0.1, 0.3), vec3(0.55, 0.15, 0.55), vec3(0.95, 0.45, 0.2), vec3(1.0, 0.95, 0.6)];
const SOLID: Vec3 = Vec3::splat(0.45);
const PIXELS_PER_CELL: u32 = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatMap {
    /// What it shows, with its altitude.
    pub title: String,
    /// What its brightest cell stands for.
    pub top: String,
    /// The corner of its first cell, at its altitude.
    pub origin: Vec3,
    pub cell: f32,
    /// Along X and Z.
    pub size: UVec2,
    /// From 0 to 255, row by row along X. `None` where the slice is in a wall.
    pub values: Vec<Option<u8>>,
}

impl HeatMap {
    fn over(bounds: Aabb, altitude: f32, value: impl Fn(Vec3) -> Option<f32>) -> (Self, f32) {
        let cell = bounds.size().xz().max_element() / CELLS_ACROSS;
        let origin = bounds.min.with_y(altitude);
        let size = (bounds.size().xz() / cell).round().as_uvec2().max(UVec2::ONE);
        let map = Self { title: String::new(), top: String::new(), origin, cell, size, values: Vec::new() };
        let values =
            Vec::from_iter((0..size.element_product() as usize).map(|index| value(map.centre(index))));
        let most = values.iter().flatten().copied().fold(0.0, f32::max);
        // Whatever is above nothing shows.
        let scaled = |value: f32| (value / most.max(1e-6) * 255.0).ceil() as u8;
        (Self { values: values.into_iter().map(|it| it.map(scaled)).collect(), ..map }, most)
    }

    pub fn centre(&self, index: usize) -> Vec3 {
        let flat =
            (uvec2(index as u32 % self.size.x, index as u32 / self.size.x).as_vec2() + 0.5) * self.cell;
        self.origin + vec3(flat.x, 0.0, flat.y)
    }

    pub fn value_at(&self, point: Vec3) -> Option<u8> {
        let place = (point - self.origin).xz() / self.cell;
        let is_on_it = place.cmpge(Vec2::ZERO).all() && place.as_uvec2().cmplt(self.size).all();
        is_on_it.then(|| self.values[(place.y as u32 * self.size.x + place.x as u32) as usize])?
    }

    /// As sRGB.
    pub fn colour(value: u8) -> Vec3 {
        let place = f32::from(value) / 256.0 * (RAMP.len() - 1) as f32;
        RAMP[place as usize].lerp(RAMP[place as usize + 1], place.fract())
    }

    /// With -Z at the top.
    pub fn picture(&self) -> Picture {
        Picture::painted(self.size * PIXELS_PER_CELL, |pixel| {
            let cell = pixel / PIXELS_PER_CELL;
            self.values[(cell.y * self.size.x + cell.x) as usize].map_or(SOLID, Self::colour)
        })
    }
}

impl World {
    fn slice(&self, what: &str, altitude: f32, value: impl Fn(Vec3) -> f32) -> (HeatMap, f32) {
        let geometry = &self.geometry;
        let radius = self.rules.tuning.player.radius;
        let (map, most) =
            HeatMap::over(geometry.bounds, altitude, |at| geometry.has_room(at, radius).then(|| value(at)));
        (HeatMap { title: format!("{what} at {altitude:.0} m"), ..map }, most)
    }

    /// The share of the places that a kind can be in from which it could hit each cell.
    pub fn exposure_map(&self, kind: &str, altitude: f32) -> Option<HeatMap> {
        let (index, _, tunables) = self.rules.tuning.enemies.get_full(kind)?;
        let stations = thinned(&self.stations(index), STATIONS);
        let share = |at| {
            stations.iter().filter(|from| self.can_hit(tunables, **from, at)).count() as f32
                / stations.len().max(1) as f32
        };
        let (map, most) = self.slice(&format!("exposure to {kind}"), altitude, share);
        Some(HeatMap { top: format!("{:.0}% of its places", most * 100.0), ..map })
    }

    /// The share of the directions round and above each cell that a wall close by shuts.
    pub fn cover_map(&self, altitude: f32) -> HeatMap {
        let steps = (0..18).map(|index| IVec3::new(index % 3 - 1, index / 9, index / 3 % 3 - 1));
        let ways = Vec::from_iter(steps.filter_map(|step| step.as_vec3().try_normalize()));
        let share = |at| {
            ways.iter().filter(|way| self.geometry.ray(at, **way, COVER_REACH).is_some()).count() as f32
                / ways.len() as f32
        };
        let (map, most) = self.slice("cover", altitude, share);
        HeatMap { top: format!("{:.0}% of directions", most * 100.0), ..map }
    }

    /// The sum of the weights of the places in each cell: of those within `band` of an altitude, or of all.
    pub fn tally_map(
        &self,
        (what, unit): (&str, &str),
        places: &[(Vec3, f32)],
        altitude: Option<f32>,
        band: f32,
    ) -> HeatMap {
        let bounds = self.geometry.bounds;
        let places = Vec::from_iter(
            places.iter().filter(|(at, _)| altitude.is_none_or(|level| (at.y - level).abs() <= band)),
        );
        let shown_at = altitude.unwrap_or(self.level.starts[0].at.y);
        let cell = bounds.size().xz().max_element() / CELLS_ACROSS;
        let mut sums = std::collections::BTreeMap::new();
        let key = |at: Vec3| ((at - bounds.min).xz() / cell).as_uvec2().to_array();
        for (at, weight) in &places {
            *sums.entry(key(*at)).or_insert(0.0) += weight;
        }
        let sum = |at| sums.get(&key(at)).copied().or((!self.geometry.is_inside_solid(at)).then_some(0.0));
        let (map, most) = HeatMap::over(bounds, shown_at, sum);
        let title = altitude
            .map_or(format!("{what} at any height"), |level| format!("{what} at {level:.0} ± {band:.0} m"));
        HeatMap { title, top: format!("{most:.1} {unit}"), ..map }
    }

    /// The node map's sketch, for a viewer that cannot show a picture.
    pub fn sketch_map(&self) -> Option<HeatMap> {
        let (sketch, picture) = self.level.map.sketch.as_ref().zip(self.level.sketch.as_ref())?;
        let ink = |at: Vec3| {
            let across = (at - sketch.at).xz() / sketch.size.xz();
            (across.abs().max_element() <= 0.5).then(|| 1.0 - lightness(picture.sample(across + 0.5)))
        };
        Some(HeatMap {
            title: "sketch".into(),
            top: "its darkest".into(),
            ..HeatMap::over(self.geometry.bounds, sketch.at.y, ink).0
        })
    }
}
