//! The points that a query chooses from.

use super::Context;
use glam::{Vec2, Vec3, vec3};
use indexmap::IndexMap;
use rookery_declare::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::f32::consts::{PI, TAU};

pub const MAX_QUERY_POINTS: u64 = 20_000;
/// A context or a generator of agents takes the closest this many.
pub const MAX_QUERY_AGENTS: usize = 8;
const GOLDEN_ANGLE: f32 = 2.399_963;

variants! {
    pub enum Generator {
        Sphere(Sphere) = "sphere",
        Shell(Shell) = "shell",
        Ring(Ring) = "ring",
        Donut(Donut) = "donut",
        Cone(Cone) = "cone",
        Grid(Grid) = "grid",
        NavmeshGrid(NavmeshGrid) = "navmesh_grid",
        Cover(Cover) = "cover",
        Agents(Agents) = "agents",
        Current(Current) = "current",
        Union(Union) = "union",
        ..Registered(RegisteredGenerator)
    }
}

/// A generator of the game's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegisteredGenerator {
    #[serde(rename = "type")]
    pub word: String,
    pub around: Option<Context>,
    #[serde(flatten)]
    pub keys: Map<String, Value>,
}

records! {
    /// A cubic grid of points that fills a ball.
    pub struct Sphere {
        /// The context at its centre.
        around: Context = text("target"),
        /// The ball's radius.
        radius: f32 = radius(30.0),
        /// The distance between neighbouring points.
        spacing: f32 = spacing(),
    }

    /// Points spread evenly over the surface of a ball.
    pub struct Shell {
        /// The context at its centre.
        around: Context = text("target"),
        /// The ball's radius.
        radius: f32 = radius(30.0),
        /// The distance between neighbouring points.
        spacing: f32 = spacing(),
    }

    /// A level circle of points.
    pub struct Ring {
        /// The context at its centre.
        around: Context = text("target"),
        /// The circle's radius.
        radius: f32 = radius(30.0),
        /// The distance between neighbouring points.
        spacing: f32 = spacing(),
        /// How far above the context it lies.
        height: f32 = height(),
    }

    /// Level rings from one radius out to another.
    pub struct Donut {
        /// The context at its centre.
        around: Context = text("target"),
        /// The radius of the smallest ring.
        inner: f32 = radius(10.0),
        /// No ring is larger than this.
        radius: f32 = radius(30.0),
        /// The distance between rings, and between points on one.
        spacing: f32 = spacing(),
        /// How far above the context it lies.
        height: f32 = height(),
    }

    /// The part of a sphere that lies within a cone about a facing.
    pub struct Cone {
        /// The context whose place is the tip and whose facing is the axis.
        around: Context = text("target"),
        /// The cone's length.
        radius: f32 = radius(30.0),
        /// The distance between neighbouring points.
        spacing: f32 = spacing(),
        /// The cone's full width.
        width: f32 = number(90.0, 1.0..=360.0, "°"),
        /// Turns it to the left of the facing. At 180 it points backwards.
        yaw: f32 = number(0.0, -180.0..=180.0, "°"),
    }

    /// A box of points along the axes.
    pub struct Grid {
        /// The context at its centre.
        around: Context = text("target"),
        /// The box's width, height and depth. A height of 0 makes it flat.
        size: Vec3 = vector([40.0, 0.0, 40.0], 0.0..=1000.0, "m"),
        /// The distance between neighbouring points.
        spacing: f32 = spacing(),
    }

    /// A square grid laid on every floor of the navmesh above and below the context.
    pub struct NavmeshGrid {
        /// The context at its centre.
        around: Context = text("target"),
        /// Half the square's width.
        radius: f32 = radius(30.0),
        /// The distance between neighbouring points.
        spacing: f32 = spacing(),
    }

    /// The places beside walls where a walker can crouch, of those that it can get to. A flyer finds none.
    pub struct Cover {
        /// The context at its centre.
        around: Context = text("self"),
        /// How far from that they may be.
        radius: f32 = radius(20.0),
        /// Low cover can be fired over, and high cover only round its ends.
        height: CoverHeight = choice(CoverHeight::Any),
    }

    /// The places of the closest eight agents, which carry their kinds' tags.
    pub struct Agents {
        /// Allies are where they are, and targets are where it believes them to be.
        of: Side = choice(Side::Allies),
        /// How far away they may be.
        radius: f32 = number(100.0, 1.0..=20_000.0, "m"),
    }

    /// One point.
    pub struct Current {
        /// The context whose place it is.
        around: Context = text("self"),
    }

    /// The points of several generators together.
    pub struct Union {
        /// The generators.
        parts: IndexMap<String, Generator> = named::<Generator>(8).required(),
    }
}

words! {
    pub enum CoverHeight {
        Any = "any",
        Low = "low",
        High = "high",
    }

    pub enum Side {
        Allies = "allies",
        Targets = "targets",
    }
}

fn radius(default: f64) -> Rule {
    number(default, 1.0..=500.0, "m")
}

fn spacing() -> Rule {
    number(5.0, 0.01..=100.0, "m")
}

fn height() -> Rule {
    number(0.0, -200.0..=200.0, "m")
}

/// Directions spread evenly over the part of a ball whose z is at least `lowest`.
pub fn sunflower(count: u32, lowest: f32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let z = 1.0 - (1.0 - lowest) * (index as f32 + 0.5) / count as f32;
        (Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * (1.0 - z * z).max(0.0).sqrt()).extend(z)
    })
}

/// In grid steps, and a hair over so that points on the surface survive rounding.
fn steps(length: Vec3, spacing: f32) -> Vec3 {
    length / spacing + 1e-4
}

fn grid(half: Vec3, spacing: f32) -> impl Iterator<Item = Vec3> {
    let reach = steps(half, spacing).as_ivec3();
    let axis = move |reach: i32| (-reach..=reach).map(move |step| step as f32 * spacing);
    axis(reach.x)
        .flat_map(move |x| axis(reach.y).flat_map(move |y| axis(reach.z).map(move |z| vec3(x, y, z))))
}

fn ball(radius: f32, spacing: f32) -> impl Iterator<Item = Vec3> {
    grid(Vec3::splat(radius), spacing).filter(move |point| point.length() <= radius + spacing * 1e-4)
}

fn ring(radius: f32, spacing: f32, height: f32) -> impl Iterator<Item = Vec3> {
    let count = (TAU * radius / spacing).round().max(1.0);
    (0..count as u32).map(move |index| {
        let round = Vec2::from_angle(TAU * index as f32 / count) * radius;
        vec3(round.x, height, round.y)
    })
}

impl Generator {
    /// Itself, or for a union its parts, each with its tunable path.
    pub fn leaves(&self, path: &str) -> Vec<(String, &Self)> {
        match self {
            Self::Union(Union { parts }) => {
                parts.iter().flat_map(|(name, part)| part.leaves(&format!("{path}.parts.{name}"))).collect()
            }
            _ => vec![(path.to_owned(), self)],
        }
    }

    pub fn around(&self) -> Option<&Context> {
        match self {
            Self::Sphere(Sphere { around, .. })
            | Self::Shell(Shell { around, .. })
            | Self::Ring(Ring { around, .. })
            | Self::Donut(Donut { around, .. })
            | Self::Cone(Cone { around, .. })
            | Self::Grid(Grid { around, .. })
            | Self::NavmeshGrid(NavmeshGrid { around, .. })
            | Self::Cover(Cover { around, .. })
            | Self::Current(Current { around }) => Some(around),
            Self::Registered(generator) => generator.around.as_ref(),
            Self::Agents(_) | Self::Union(_) => None,
        }
    }

    /// The points about each place of its context. A cone's lie about -Z, to be turned to the facing.
    pub fn offsets(&self) -> Vec<Vec3> {
        match *self {
            Self::Sphere(Sphere { radius, spacing, .. }) => ball(radius, spacing).collect(),
            Self::Shell(Shell { radius, .. }) => sunflower(self.rough_count() as u32, -1.0)
                .map(|way| vec3(way.x, way.z, way.y) * radius)
                .collect(),
            Self::Ring(Ring { radius, spacing, height, .. }) => ring(radius, spacing, height).collect(),
            Self::Donut(Donut { inner, radius, spacing, height, .. }) => {
                let rings = 0..=steps(Vec3::splat(radius - inner), spacing).x as u32;
                rings.flat_map(|step| ring(inner + step as f32 * spacing, spacing, height)).collect()
            }
            Self::Cone(Cone { radius, spacing, width, .. }) => {
                let least = Vec2::from_angle(width.to_radians() * 0.5).x - 1e-4;
                ball(radius, spacing).filter(|point| -point.z / point.length() >= least).collect()
            }
            Self::Grid(Grid { size, spacing, .. }) => grid(size * 0.5, spacing).collect(),
            Self::NavmeshGrid(NavmeshGrid { radius, spacing, .. }) => {
                grid(vec3(radius, 0.0, radius), spacing).collect()
            }
            Self::Current(_) => vec![Vec3::ZERO],
            Self::Cover(_) | Self::Agents(_) | Self::Union(_) | Self::Registered(_) => Vec::new(),
        }
    }

    /// The points that laying it out must look at, without laying it out.
    fn rough_count(&self) -> f32 {
        let in_box = |half: Vec3, spacing| (steps(half, spacing).floor() * 2.0 + 1.0).element_product();
        match *self {
            Self::Sphere(Sphere { radius, spacing, .. }) | Self::Cone(Cone { radius, spacing, .. }) => {
                4.0 / 3.0 * PI * Vec3::splat(radius / spacing).element_product()
            }
            Self::Shell(Shell { radius, spacing, .. }) => {
                (4.0 * PI * radius * radius / (spacing * spacing)).max(1.0)
            }
            Self::Ring(Ring { radius, spacing, .. }) => TAU * radius / spacing,
            Self::Donut(Donut { inner, radius, spacing, .. }) => {
                PI * (radius + inner) / spacing * ((radius - inner).max(0.0) / spacing + 1.0)
            }
            Self::Grid(Grid { size, spacing, .. }) => in_box(size * 0.5, spacing),
            Self::NavmeshGrid(NavmeshGrid { radius, spacing, .. }) => {
                in_box(vec3(radius, 0.0, radius), spacing)
            }
            Self::Current(_) | Self::Cover(_) | Self::Agents(_) | Self::Union(_) | Self::Registered(_) => 0.0,
        }
    }

    /// The most points of a generator that is no union: exact near the limit, and rough far above it.
    pub fn point_count(&self) -> u64 {
        let each = match self.rough_count() as u64 {
            _ if matches!(self, Self::Agents(_)) => MAX_QUERY_AGENTS as u64,
            rough if rough > MAX_QUERY_POINTS * 5 => rough,
            _ => self.offsets().len() as u64,
        };
        each.saturating_mul(if self.around() == Some(&Context::Allies) { MAX_QUERY_AGENTS as u64 } else { 1 })
    }
}
