//! What a level's file says.

use super::building::{Door, Ladder, Room, Stairs, Window};
use super::land::{NodeMap, Terrain};
use super::roads::{MAX_ROAD_TILES, Road};
use crate::Tuning;
use crate::declare::*;
use crate::problem::Problem;
use crate::tuning::{LevelReference, Section, Shoots, Topples, names, unknown};
use glam::Vec3;
use indexmap::IndexMap;

/// The most blocks that can slide or break, doors included. Every ray looks at each one's box.
pub const MAX_PIECES: usize = 128;

const ROUTE_REACH: f32 = 40.0;

fn turn() -> Rule {
    vector([0.0; 3], -360.0..=360.0, "°")
}

records! {
    /// A level.
    pub struct Plan {
        /// One line on what the level is for.
        about: String = text(""),
        /// Presets that it needs, such as a cast that several levels share: shipped names, or files from the level's folder. They lie under the level's own values.
        uses: Vec<String> = list_of(text(""), 16),
        /// The box that nothing leaves. A level with meshes and no terrain may leave it to be found.
        bounds: Option<Bounds> = section::<Bounds>().optional(),
        /// With no `bounds`, the air that is added round and over those that are found.
        margin: Option<f32> = number(0.0, 0.0..=1000.0, "m").optional(),
        /// The edge of the octree's smallest cell. Flyers find gaps about three cells wide. It is 2, or with no `bounds` chosen to suit the size.
        voxel: Option<f32> = number(2.0, 0.25..=16.0, "m").optional(),
        /// The steepest ground that walkers can use.
        max_slope: f32 = number(40.0, 1.0..=60.0, "°"),
        /// The highest step that walkers can take.
        max_step: f32 = number(0.8, 0.0..=5.0, "m"),
        /// Solid blocks.
        geometry: IndexMap<String, Block> = named::<Block>(5000),
        /// Rooms.
        rooms: IndexMap<String, Room> = named::<Room>(1000),
        /// Doors and doorways.
        doors: IndexMap<String, Door> = named::<Door>(2000),
        /// Windows in the rooms' walls.
        windows: IndexMap<String, Window> = named::<Window>(2000),
        /// Flights of stairs.
        stairs: IndexMap<String, Stairs> = named::<Stairs>(500),
        /// Ladders.
        ladders: IndexMap<String, Ladder> = named::<Ladder>(256),
        /// Imported geometry.
        meshes: IndexMap<String, MeshFile> = named::<MeshFile>(1000),
        /// Groups of blocks and meshes, to be placed any number of times.
        prefabs: IndexMap<String, Prefab> = named::<Prefab>(256),
        /// Prefabs in place.
        placed: IndexMap<String, Placed> = named::<Placed>(5000),
        /// Ground made by rule.
        terrain: Option<Terrain> = section::<Terrain>().optional(),
        /// Places, and the roads between them.
        map: NodeMap = section::<NodeMap>(),
        /// Pieces of road for cars.
        roads: IndexMap<String, Road> = named::<Road>(5000),
        /// The side of one piece of road. Half of its width is asphalt.
        road_tile: f32 = number(16.0, 12.0..=40.0, "m"),
        /// Where ships start: seat 0 at the first, seat 1 at the second, and so on round. A level with meshes may leave them out.
        starts: IndexMap<String, Start> = named::<Start>(16),
        /// Where enemies appear when their spawn gives no place. A level with meshes may leave them out.
        spawn_zones: IndexMap<String, Zone> = named::<Zone>(64),
        /// Rounds that enemies patrol.
        routes: IndexMap<String, Route> = named::<Route>(64),
        /// Boxes that paths avoid or may not enter.
        areas: IndexMap<String, Area> = named::<Area>(128),
        /// What its fight is meant to be like, which `rookery verify` checks.
        claims: IndexMap<String, crate::claims::Claim> = named::<crate::claims::Claim>(1000),
        /// What `rookery playtest` finds here that is meant to be so.
        accepted: IndexMap<String, crate::accepted::Accepted> = named::<crate::accepted::Accepted>(256),
    }

    /// A file of triangles or voxels.
    pub struct MeshFile {
        /// A glTF, GLB, OBJ or 3dmap file, from the level's folder.
        file: String = text("").required(),
        /// Where its origin goes.
        at: Vec3 = vector([0.0; 3], -5000.0..=5000.0, "m"),
        /// As for a block.
        turn: Vec3 = turn(),
        /// The metres in one of its units.
        scale: f32 = number(1.0, 0.00001..=1000.0, "×"),
        /// The axis that is up in the file.
        up: Up = choice(Up::Y),
        /// One of the tuning's `textures`, in place of its own images.
        texture: Option<String> = text("").optional(),
        /// Where else its materials and images may be, named from the level's folder. Without these it can use only files in that folder and in its own.
        folders: Vec<String> = list_of(text(""), 16),
    }

    /// Geometry about an origin of its own.
    pub struct Prefab {
        /// Blocks, which here cannot move or break.
        geometry: IndexMap<String, Block> = named::<Block>(256),
        /// Meshes.
        meshes: IndexMap<String, MeshFile> = named::<MeshFile>(32),
    }

    /// One copy of a prefab.
    pub struct Placed {
        /// The prefab's name.
        prefab: String = text("").required(),
        /// Where its origin goes.
        at: Vec3 = position(),
        /// As for a block.
        turn: Vec3 = turn(),
        /// Its size.
        scale: f32 = number(1.0, 0.01..=100.0, "×"),
        /// The Y of `at` is measured from the terrain.
        grounded: bool = flag(false),
    }

    /// A round of waypoints. An enemy that patrols takes the closest route that is open to it.
    pub struct Route {
        /// In order. After the last comes the first.
        points: IndexMap<String, Waypoint> = named::<Waypoint>(256),
        /// The kinds that use it. With none, all do.
        kinds: Vec<String> = list_of(text(""), 64),
        /// An enemy must have appeared this close to one of its points.
        reach: f32 = number(ROUTE_REACH.into(), 0.0..=5000.0, "m"),
    }

    /// A stop on a route. A walker goes to the ground under it.
    pub struct Waypoint {
        /// Where it is.
        at: Vec3 = position(),
    }

    /// A box along the axes. It steers paths and queries, and stops nothing that flies or is pushed into it.
    pub struct Area {
        /// Its centre.
        at: Vec3 = position(),
        /// Its width, height and depth.
        size: Vec3 = vector([1.0; 3], 0.01..=10000.0, "m").required(),
        /// What a metre of path inside it counts as.
        cost: f32 = number(4.0, 1.0..=100.0, "×"),
        /// No path enters it, and no query chooses a point in it.
        closed: bool = flag(false),
        /// Whom it applies to.
        to: Traffic = choice(Traffic::All),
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
        turn: Vec3 = turn(),
        /// Its colour in the window.
        colour: Colour = colour("#8a93a3"),
        /// One of the tuning's `textures`.
        texture: Option<String> = text("").optional(),
        /// The faces that look up are plain, and of this colour.
        roof: Option<Colour> = colour("#8a93a3").optional(),
        /// Damage from shots and impacts that breaks it. Without this, nothing does.
        health: Option<f32> = number(100.0, 1.0..=100_000.0, "hp").optional(),
        /// How it slides to and fro.
        slides: Option<Slides> = section::<Slides>().optional(),
        /// It falls on a player who comes by.
        topples: Option<Topples> = section::<Topples>().optional(),
        /// It shoots out at one.
        shoots: Option<Shoots> = section::<Shoots>().optional(),
        /// [Your own game](runtime.md) moves it, as an obstacle.
        follows: Option<bool> = flag(false).optional(),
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

    pub enum Up {
        Y = "y",
        Z = "z",
    }

    pub enum Traffic {
        All = "all",
        Flyers = "flyers",
        Walkers = "walkers",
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
    /// A plain box.
    pub(super) fn filling(aabb: rookery_space::Aabb, colour: Colour) -> Self {
        Self {
            shape: BlockShape::Box,
            at: aabb.centre(),
            size: aabb.size(),
            turn: Vec3::ZERO,
            colour,
            texture: None,
            roof: None,
            health: None,
            slides: None,
            topples: None,
            shoots: None,
            follows: None,
        }
    }
    pub fn can_change(&self) -> bool {
        self.health.is_some() || self.can_move()
    }

    pub fn can_move(&self) -> bool {
        self.slides.is_some() || self.is_a_trap() || self.follows()
    }

    pub fn follows(&self) -> bool {
        self.follows == Some(true)
    }

    pub fn is_a_trap(&self) -> bool {
        self.topples.is_some() || self.shoots.is_some()
    }

    /// How far from its place a trap or an obstacle can get.
    pub(super) fn roams(&self) -> f32 {
        let falling = self.topples.as_ref().map(|_| self.size.length());
        let anywhere = self.follows().then_some(super::MAX_EXTENT);
        falling.or(self.shoots.as_ref().map(|it| it.offset)).or(anywhere).unwrap_or(0.0)
    }

    fn problem(&self) -> Option<Problem> {
        let ways = [self.slides.is_some(), self.topples.is_some(), self.shoots.is_some(), self.follows()];
        let is_askew = self.turn.with_y(0.0) != Vec3::ZERO || self.shape != BlockShape::Box;
        match ways.into_iter().filter(|it| *it).count() {
            2.. => Some(Problem::new(
                "a block can move in one way only",
                "keep one of `slides`, `topples`, `shoots` and `follows`",
            )),
            _ => (self.is_a_trap() && is_askew).then(|| {
                Problem::new(
                    "a trap must be an upright box",
                    "leave out its `shape`, and turn it about Y alone",
                )
            }),
        }
    }
}

impl Route {
    pub(super) fn open() -> Self {
        Self { points: IndexMap::new(), kinds: Vec::new(), reach: ROUTE_REACH }
    }

    pub fn admits(&self, kind: &str) -> bool {
        self.kinds.is_empty() || self.kinds.iter().any(|other| other == kind)
    }
}

fn missing<T>(
    path: String,
    what: &str,
    name: Option<&String>,
    known: &IndexMap<String, T>,
) -> Option<Problem> {
    unknown(what, name?, names(known)).err().map(|problem| problem.at(path))
}

impl Plan {
    /// What is wrong between values that are each right alone.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let mut found = Vec::new();
        if self.bounds.is_none() && (self.meshes.is_empty() || self.terrain.is_some()) {
            found.push(Problem::new(
                "`bounds` is missing",
                "add it, such as `{min: [-50, 0, -50], max: [50, 40, 50]}`",
            ));
        }
        for (key, count) in [("starts", self.starts.len()), ("spawn_zones", self.spawn_zones.len())] {
            if count == 0 && self.meshes.is_empty() {
                found
                    .push(Problem::new("there is none", "add one, such as `main: {at: [0, 10, 0]}`").at(key));
            }
        }
        let bridges = self.map.links.values().filter(|link| link.bridge).count();
        let leaves = self.doors.values().filter(|door| door.leaf).count();
        let pieces = self.geometry.values().filter(|block| block.can_change()).count() + bridges + leaves;
        if pieces > MAX_PIECES {
            let cause = format!("{pieces} blocks and doors move or break, and the limit is {MAX_PIECES}");
            found.push(
                Problem::new(
                    cause,
                    "take `health`, `slides`, `topples` or `shoots` off some, or give doors `leaf: false`",
                )
                .at("geometry"),
            );
        }
        found.extend(
            self.geometry
                .iter()
                .filter_map(|(name, block)| Some(block.problem()?.at(format!("geometry.{name}")))),
        );
        let tiles: u32 = self.roads.values().map(Road::tiles).sum();
        if tiles > MAX_ROAD_TILES {
            let cause = format!("the roads are {tiles} tiles long, and the limit is {MAX_ROAD_TILES}");
            found.push(Problem::new(cause, "take some out").at("roads"));
        }
        for (name, _) in self.prefabs.iter().filter(|(_, it)| it.geometry.values().any(Block::can_change)) {
            let fix = "put that block in the level's own `geometry`";
            found.push(
                Problem::new("a prefab's blocks cannot move or break", fix).at(format!("prefabs.{name}")),
            );
        }
        for (name, placed) in &self.placed {
            found.extend(missing(
                format!("placed.{name}.prefab"),
                "prefab",
                Some(&placed.prefab),
                &self.prefabs,
            ));
        }
        let surfaces = self.terrain.as_ref().map(|terrain| terrain.surfaces.clone()).unwrap_or_default();
        for (name, link) in &self.map.links {
            found.extend(missing(
                format!("map.links.{name}.from"),
                "node",
                Some(&link.from),
                &self.map.nodes,
            ));
            found.extend(missing(format!("map.links.{name}.to"), "node", Some(&link.to), &self.map.nodes));
            found.extend(missing(
                format!("map.links.{name}.surface"),
                "surface",
                link.surface.as_ref(),
                &surfaces,
            ));
        }
        for (name, biome) in self.terrain.iter().flat_map(|terrain| &terrain.biomes) {
            found.extend(missing(
                format!("terrain.biomes.{name}.surface"),
                "surface",
                biome.surface.as_ref(),
                &surfaces,
            ));
        }
        found.truncate(MAX_PROBLEMS);
        found
    }

    pub(super) fn problems_within(&self, bounds: &Bounds) -> Vec<Problem> {
        if (bounds.max - bounds.min).min_element() < 4.0 {
            let fix = "put `max` at least 4 m above `min` on every axis";
            return vec![Problem::new("the bounds hold no room to fly", fix).at("bounds")];
        }
        let starts = self.starts.iter().map(|(name, start)| (format!("starts.{name}.at"), start.at));
        let zones = self.spawn_zones.iter().map(|(name, zone)| (format!("spawn_zones.{name}.at"), zone.at));
        let roads = self.roads.iter().map(|(name, road)| (format!("roads.{name}.at"), road.at));
        let outside = starts
            .chain(zones)
            .chain(roads)
            .filter_map(|(path, at)| Some(bounds.require_inside(at).err()?.at(path)));
        outside.take(MAX_PROBLEMS).collect()
    }

    /// The names in it that the tuning lacks.
    pub(crate) fn problems_with(&self, tuning: &Tuning) -> Vec<Problem> {
        let prefabs =
            self.prefabs.iter().map(|(name, it)| (format!("prefabs.{name}."), &it.geometry, &it.meshes));
        let mut textures = Vec::new();
        for (root, blocks, meshes) in prefabs.chain([(String::new(), &self.geometry, &self.meshes)]) {
            textures.extend(blocks.iter().map(|(name, it)| (format!("{root}geometry.{name}"), &it.texture)));
            textures.extend(meshes.iter().map(|(name, it)| (format!("{root}meshes.{name}"), &it.texture)));
        }
        textures.extend(self.rooms.iter().map(|(name, it)| (format!("rooms.{name}"), &it.texture)));
        let surfaces = self.terrain.iter().flat_map(|terrain| &terrain.surfaces);
        textures.extend(surfaces.map(|(name, it)| (format!("terrain.surfaces.{name}"), &it.texture)));
        let textures = textures
            .into_iter()
            .map(|(path, name)| missing(path + ".texture", "texture", name.as_ref(), &tuning.textures));
        let kinds = self.routes.iter().flat_map(|(name, route)| {
            route.kinds.iter().map(move |kind| {
                missing(format!("routes.{name}.kinds"), "enemy kind", Some(kind), &tuning.enemies)
            })
        });
        let bridges = IndexMap::from_iter(
            self.map.links.iter().filter(|(_, link)| link.bridge).map(|(name, _)| (name.clone(), ())),
        );
        let of_modes =
            tuning.sections().flat_map(Section::level_references).map(|reference| match reference {
                LevelReference::Node { path, name } => {
                    missing(path.into(), "node", Some(name), &self.map.nodes)
                }
                LevelReference::Bridge { path, name } => missing(path.into(), "bridge", Some(name), &bridges),
            });
        textures.chain(kinds).chain(of_modes).flatten().take(MAX_PROBLEMS).collect()
    }
}
