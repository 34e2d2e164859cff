//! A game's collision, made into a level.

use crate::error::{self, number, place};
use crate::{Error, Result, Rotation, Vector};
use glam::{Affine3A, EulerRot, Quat, Vec3};
use rookery_content::assets::{Asset, Assets};
use rookery_content::{Bundle, Source};
use rookery_space::import::MAX_TRIANGLES;
use rookery_space::{Aabb, Glb, Triangle, solids};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The most obstacles that a [`Geometry`] may have.
pub const MAX_OBSTACLES: usize = 128;
const _: () = assert!(MAX_OBSTACLES <= rookery_content::level::MAX_PIECES);

const MESH: &str = "scene.glb";
const SETTINGS: [&str; 4] = ["max_slope", "max_step", "margin", "voxel"];
/// A mesh whose middle is further out would be moved to the origin, away from the game's.
const FURTHEST_MIDDLE: f32 = 1990.0;
/// From the origin, of a world with no triangles.
const EMPTY_REACH: f32 = 200.0;
const EMPTY_VOXEL: f64 = 2.0;

/// What agents cannot see, shoot, fly or walk through.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    triangles: Vec<Triangle>,
    pub(crate) obstacles: BTreeMap<String, (Vec3, Quat)>,
    /// Places that the bounds must take in.
    included: Vec<Vec3>,
    /// The keys of its level, but for the mesh.
    plan: Value,
}

impl Default for Geometry {
    fn default() -> Self {
        let plan = json!({"version": rookery_content::FORMAT_VERSION, "max_slope": 45, "max_step": 0.4, "margin": 16});
        Self { triangles: Vec::new(), obstacles: BTreeMap::new(), included: Vec::new(), plan }
    }
}

fn size_of_a_box(size: Vector) -> Result<Vec3> {
    for side in size {
        number("size", side, 0.0..=10_000.0)?;
    }
    Ok(Vec3::from(size).max(Vec3::splat(0.01)))
}

impl Geometry {
    /// Open air.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds triangles that never move. Each is solid from both sides, and is anticlockwise from its front.
    pub fn add_triangles(&mut self, triangles: &[[Vector; 3]]) -> Result<()> {
        if self.triangles.len() + triangles.len() > MAX_TRIANGLES {
            return Err(Error::of(format!(
                "there are over {MAX_TRIANGLES} triangles; give simpler collision"
            )));
        }
        triangles.iter().flatten().try_for_each(|corner| place("a corner", *corner).map(drop))?;
        self.triangles.extend(triangles.iter().map(|corners| Triangle(corners.map(Vec3::from))));
        Ok(())
    }

    /// Adds a box that never moves.
    pub fn add_box(&mut self, centre: Vector, size: Vector, rotation: Rotation) -> Result<()> {
        let pose = Affine3A::from_scale_rotation_translation(
            size_of_a_box(size)?,
            error::rotation(rotation)?,
            place("centre", centre)?,
        );
        let faces = solids::placed(solids::cuboid(), pose);
        self.add_triangles(&Vec::from_iter(faces.iter().map(|face| face.0.map(Vector::from))))
    }

    /// Adds a box that [`World::move_obstacle`](crate::World::move_obstacle) can move, such as a door or a lift.
    pub fn add_obstacle(
        &mut self,
        name: &str,
        centre: Vector,
        size: Vector,
        rotation: Rotation,
    ) -> Result<()> {
        let name = error::name(name)?;
        if self.obstacles.contains_key(&name) {
            return Err(Error::of(format!("there is an obstacle `{name}` already; give another name")));
        } else if self.obstacles.len() == MAX_OBSTACLES {
            return Err(Error::of(format!(
                "there are over {MAX_OBSTACLES} obstacles; add those that never move as boxes"
            )));
        }
        let at = place("centre", centre)?;
        let rotation = error::rotation(rotation)?;
        let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
        let turn = [pitch, yaw, roll].map(f32::to_degrees);
        self.plan["geometry"][&name] = json!({"at": at, "size": size_of_a_box(size)?, "turn": turn, "follows": true, "colour": "#c49a56"});
        self.obstacles.insert(name, (at, rotation));
        Ok(())
    }

    /// Adds a ball in which waves and the console's spawns appear. With none, some are found.
    pub fn add_spawn_zone(&mut self, name: &str, centre: Vector, radius: f32) -> Result<()> {
        let zone = json!({"at": place("centre", centre)?, "radius": number("radius", radius, 0.0..=500.0)?});
        self.plan["spawn_zones"][error::name(name)?] = zone;
        Ok(())
    }

    /// Adds a round for agents that start near it to patrol.
    pub fn add_route(&mut self, name: &str, points: &[Vector]) -> Result<()> {
        let waypoint = |(number, at): (u32, &Vector)| {
            Ok((format!("point_{number}"), json!({"at": place("a point", *at)?})))
        };
        let points = (1..).zip(points).map(waypoint).collect::<Result<serde_json::Map<_, _>>>()?;
        self.plan["routes"][error::name(name)?] = json!({"points": points});
        Ok(())
    }

    /// Makes the bounds take in a place that may be far from any triangle. No agent leaves the bounds.
    pub fn include(&mut self, position: Vector) -> Result<()> {
        place("position", position).map(|at| self.included.push(at))
    }

    /// Those included, with room under the lowest if no floor is there.
    fn reach(&self) -> Option<Aabb> {
        let lowest = *self.included.iter().min_by(|a, b| a.y.total_cmp(&b.y))?;
        let has_a_floor = self.triangles.iter().any(|it| it.ray(lowest + Vec3::Y, Vec3::NEG_Y).is_some());
        let depth = if has_a_floor { 0.0 } else { self.plan["margin"].as_f64().unwrap_or_default() as f32 };
        Some(Aabb::of(self.included.iter().copied().chain([lowest - Vec3::Y * depth])))
    }

    /// Sets one of a level's keys: `max_slope` (45°), `max_step` (0.4 m), `margin` (16 m) or `voxel` (found).
    pub fn set(&mut self, key: &str, value: f32) -> Result<()> {
        if !SETTINGS.contains(&key) {
            return Err(Error::of(format!(
                "geometry has no such key; {}",
                rookery_content::text::choices(key, SETTINGS)
            )));
        }
        self.plan[key] = json!(number(key, value, 0.0..=1000.0)?);
        Ok(())
    }

    pub(crate) fn bundle(&self) -> Result<Bundle> {
        let mut plan = self.plan.clone();
        let mut assets = Assets::default();
        if self.triangles.is_empty() {
            let Aabb { min, max } =
                Aabb::of(self.included.iter().copied().chain([Vec3::ZERO])).grown(EMPTY_REACH);
            plan["bounds"] = json!({"min": min.floor(), "max": max.ceil()});
            plan["voxel"] = json!(plan["voxel"].as_f64().unwrap_or(EMPTY_VOXEL));
            plan["starts"]["origin"] = json!({"at": Vec3::ZERO});
            if plan["spawn_zones"].is_null() {
                plan["spawn_zones"]["ahead"] = json!({"at": [0, 10, -30]});
            }
        } else {
            let own = Aabb::of(self.triangles.iter().flat_map(|triangle| triangle.0));
            let whole = self.reach().map_or(own, |reach| reach.joined(&own));
            let middle = whole.centre();
            if middle.abs().max_element() > FURTHEST_MIDDLE {
                let fix = format!("keep it within {FURTHEST_MIDDLE} m of the origin");
                return Err(Error::of(format!("the middle of the geometry is at {middle:.0}; {fix}")));
            }
            let mut glb = Glb::default();
            glb.add_mesh("scene-col", &self.triangles, &[]);
            // These have no area, so they stop nothing.
            glb.add_mesh("reach-colonly", &[whole.min, whole.max].map(|corner| Triangle([corner; 3])), &[]);
            assets.files.insert(MESH.into(), Asset::of(Ok(glb.bytes().into())));
            plan["meshes"]["scene"] = json!({"file": MESH});
        }
        let level = Source { name: "game".into(), path: None, text: format!("{plan:#}").into() };
        Ok(Bundle { assets, ..Bundle::of(level) })
    }
}
