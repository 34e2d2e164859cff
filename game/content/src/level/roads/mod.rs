//! Road pieces, and where their ends meet.

mod network;
mod surface;

pub use network::{Junction, Lane, Network, Spot};

use crate::declare::*;
use glam::{Quat, Vec3};

/// In one level, with a straight counting for its length.
pub const MAX_ROAD_TILES: u32 = 40_000;

records! {
    /// A piece of road with a lane each way. Pieces whose ends meet are joined.
    pub struct Road {
        /// At yaw 0 each has an end towards +Z. A straight has its other towards -Z, a bend towards +X, and a tee towards both +X and -X.
        shape: RoadShape = choice(RoadShape::Straight),
        /// Its centre, on the ground.
        at: Vec3 = position(),
        /// Its turn about Y.
        yaw: f32 = number(0.0, -360.0..=360.0, "°"),
        /// How many tiles long a straight is.
        length: u32 = whole(1, 1..=100),
    }
}

words! {
    pub enum RoadShape {
        Straight = "straight",
        Bend = "bend",
        Tee = "tee",
        Crossing = "crossing",
        DeadEnd = "dead_end",
    }
}

/// The middle of the edge at which a piece can be joined.
#[derive(Clone, Copy, Debug)]
pub struct End {
    pub at: Vec3,
    pub outwards: Vec3,
}

impl Road {
    pub fn tiles(&self) -> u32 {
        if self.shape == RoadShape::Straight { self.length } else { 1 }
    }

    pub fn is_junction(&self) -> bool {
        matches!(self.shape, RoadShape::Tee | RoadShape::Crossing)
    }

    pub fn turn(&self) -> Quat {
        Quat::from_rotation_y(self.yaw.to_radians())
    }

    pub fn ends(&self, tile: f32) -> Vec<End> {
        let ways: &[Vec3] = match self.shape {
            RoadShape::Straight => &[Vec3::Z, Vec3::NEG_Z],
            RoadShape::Bend => &[Vec3::Z, Vec3::X],
            RoadShape::Tee => &[Vec3::Z, Vec3::X, Vec3::NEG_X],
            RoadShape::Crossing => &[Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::NEG_Z],
            RoadShape::DeadEnd => &[Vec3::Z],
        };
        let half = tile * self.tiles() as f32 / 2.0;
        let outwards = ways.iter().map(|way| self.turn() * *way);
        outwards.map(|outwards| End { at: self.at + outwards * half, outwards }).collect()
    }

    /// This piece, moved and turned on to the closest loose end within a tile of it, in the way that
    /// joins the most.
    pub fn joined_to(self, network: &Network) -> Self {
        let tile = network.tile;
        let loose = || network.loose_ends.iter().map(|(_, end)| end);
        let half = tile * self.tiles() as f32 / 2.0;
        let centre = |end: &End| end.at + end.outwards * half;
        let gap = |end: &&End| (centre(end) - self.at).with_y(0.0).length();
        let Some(end) = loose().filter(|end| gap(end) <= tile).min_by_key(|end| gap(end).to_bits()) else {
            return self;
        };
        let facing = libm::atan2f(-end.outwards.x, -end.outwards.z).to_degrees();
        let turned = [270.0, 180.0, 90.0, 0.0].map(|turn| Self {
            at: centre(end),
            yaw: (facing + turn).rem_euclid(360.0),
            ..self
        });
        let joins = |road: &Self| {
            let ends = road.ends(tile);
            let is_met = |other: &&End| ends.iter().any(|own| own.meets(other));
            (is_met(&end), loose().filter(is_met).count())
        };
        turned.into_iter().max_by_key(joins).unwrap_or(self)
    }
}

impl End {
    const JOINS_WITHIN: f32 = 0.5;

    fn meets(&self, other: &Self) -> bool {
        self.at.distance(other.at) <= Self::JOINS_WITHIN && self.outwards.dot(other.outwards) < -0.99
    }
}
