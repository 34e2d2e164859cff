//! The place that a fight happens in.

use crate::declare::*;
use crate::problem::Problem;
use glam::Vec3;
use indexmap::IndexMap;

/// The most voxels on one face of the bounds. The octree's size follows surface area.
const MAX_FACE_VOXELS: f32 = 262_144.0;
/// The most voxels that all blocks' surfaces may cover.
const MAX_SURFACE_VOXELS: f32 = 1_000_000.0;

/// The most blocks that can slide or break. Every ray looks at each one's box.
const MAX_PIECES: usize = 128;

records! {
    /// A level.
    pub struct Level {
        /// One line on what the level is for.
        about: String = text(""),
        /// The box that nothing leaves.
        bounds: Bounds = section::<Bounds>().required(),
        /// The edge of the octree's smallest cell. Flyers find gaps about three cells wide. The navmesh is four times as fine.
        voxel: f32 = number(2.0, 0.25..=16.0, "m"),
        /// The steepest ground that walkers can use.
        max_slope: f32 = number(40.0, 1.0..=60.0, "°"),
        /// The highest step that walkers can take.
        max_step: f32 = number(0.8, 0.0..=5.0, "m"),
        /// Solid blocks.
        geometry: IndexMap<String, Block> = named::<Block>(5000),
        /// Where ships start: seat 0 at the first, seat 1 at the second, and so on round.
        starts: IndexMap<String, Start> = named::<Start>(16).required(),
        /// Where enemies appear when their spawn gives no place.
        spawn_zones: IndexMap<String, Zone> = named::<Zone>(64).required(),
    }

    /// A box along the axes.
    pub struct Bounds {
        /// The lowest corner.
        min: Vec3 = position(),
        /// The highest corner.
        max: Vec3 = position(),
    }

    /// One solid block.
    pub struct Block {
        /// A cylinder stands upright, and a ramp rises towards -Z.
        shape: BlockShape = choice(BlockShape::Box),
        /// Its centre.
        at: Vec3 = position(),
        /// Its width, height and depth.
        size: Vec3 = vector([1.0; 3], 0.01..=10000.0, "m").required(),
        /// Its turn about X, Y and Z. The turn about Z applies first, and the one about Y last.
        turn: Vec3 = vector([0.0; 3], -360.0..=360.0, "°"),
        /// Its colour in the window.
        colour: Colour = colour("#8a93a3"),
        /// Damage from shots that breaks it. Without this, nothing does.
        health: Option<f32> = number(100.0, 1.0..=100_000.0, "hp").optional(),
        /// How it slides to and fro.
        slides: Option<Slides> = section::<Slides>().optional(),
    }

    /// It waits, slides out, waits, and slides back.
    pub struct Slides {
        /// From where it starts to the far end.
        by: Vec3 = vector([0.0; 3], -1000.0..=1000.0, "m").required(),
        /// How long one way takes.
        seconds: f32 = number(2.0, 0.1..=600.0, "s"),
        /// How long it stays at each end.
        wait: f32 = number(4.0, 0.0..=600.0, "s"),
    }

    /// A ship's first pose.
    pub struct Start {
        /// Its place.
        at: Vec3 = position(),
        /// Its heading: 0 faces -Z and 90 faces -X.
        yaw: f32 = number(0.0, -360.0..=360.0, "°"),
    }

    /// A ball in which enemies appear, facing the first start.
    pub struct Zone {
        /// Its centre.
        at: Vec3 = position(),
        /// Its radius.
        radius: f32 = number(10.0, 0.0..=500.0, "m"),
    }
}

words! {
    pub enum BlockShape {
        Box = "box",
        Cylinder = "cylinder",
        Ramp = "ramp",
    }
}

impl Bounds {
    pub fn require_inside(&self, point: Vec3) -> Result<(), Problem> {
        if point.cmpge(self.min).all() && point.cmple(self.max).all() {
            return Ok(());
        }
        let fix = format!("keep it between {} and {}", self.min, self.max);
        Err(Problem::new(format!("{point} is outside the level's bounds"), fix))
    }
}

impl Block {
    pub fn can_change(&self) -> bool {
        self.health.is_some() || self.slides.is_some()
    }
}

impl Level {
    /// What is wrong between values that are each right alone.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let extent = self.bounds.max - self.bounds.min;
        if extent.min_element() < 4.0 {
            let fix = "put `max` at least 4 m above `min` on every axis";
            return vec![Problem::new("the bounds hold no room to fly", fix).at("bounds")];
        }
        let mut found = Vec::new();
        let faces = |size: Vec3| size * Vec3::new(size.y, size.z, size.x) / (self.voxel * self.voxel);
        let within_bounds = |block: &Block| block.size.min(Vec3::splat(extent.length()));
        let surface = self.geometry.values().map(|b| faces(within_bounds(b)).element_sum() * 2.0);
        for (what, voxels, most) in [
            ("one face of the bounds spans", faces(extent).max_element(), MAX_FACE_VOXELS),
            ("the blocks' surfaces cover", surface.sum(), MAX_SURFACE_VOXELS),
        ] {
            if voxels > most {
                let cause = format!("{what} {voxels:.0} voxels, and the limit is {most}");
                found.push(Problem::new(cause, "raise `voxel` or shrink the level").at("voxel"));
            }
        }
        let pieces = self.geometry.values().filter(|block| block.can_change()).count();
        if pieces > MAX_PIECES {
            let cause = format!("{pieces} blocks slide or break, and the limit is {MAX_PIECES}");
            found.push(Problem::new(cause, "take `health` and `slides` off some").at("geometry"));
        }
        let starts: Vec<_> = self.starts.iter().map(|(name, start)| (name, start.at)).collect();
        let zones: Vec<_> = self.spawn_zones.iter().map(|(name, zone)| (name, zone.at)).collect();
        for (key, places) in [("starts", starts), ("spawn_zones", zones)] {
            if places.is_empty() {
                let fix = "add one, such as `main: {at: [0, 10, 0]}`";
                found.push(Problem::new("there is none", fix).at(key));
            }
            for (name, at) in places {
                let outside = self.bounds.require_inside(at).err();
                found.extend(outside.map(|problem| problem.at(format!("{key}.{name}.at"))));
            }
        }
        found
    }
}
