//! The place that a fight happens in: as its file plans it, and as it is built.

mod building;
mod land;
mod landscape;
mod meshes;
mod places;
mod plan;
mod roads;
mod site;

pub use building::{Door, Doorway, Ladder, Room, Stairs, Window, wall_near};
pub use land::*;
pub use landscape::Landscape;
pub use plan::*;
pub use roads::*;
pub use site::{Batch, Cover, rotation};

use crate::assets::{Asset, Shelf};
use crate::picture::Picture;
use crate::problem::{Problem, Problems};
use glam::{Affine3A, Vec3};
use indexmap::IndexMap;
use rookery_space::{Aabb, CostArea, Geometry, Ground, Space};
use serde_json::Value;
use site::Site;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

const MAX_EXTENT: f32 = 10_000.0;
/// The most voxels on one face of the bounds. The octree's size follows surface area.
const MAX_FACE_VOXELS: f32 = 1_048_576.0;
const MAX_SURFACE_VOXELS: f32 = 4_000_000.0;
/// A level with no `voxel` and no `bounds` gets the finest at which its surfaces cover no more.
const EASY_SURFACE_VOXELS: f32 = 150_000.0;
/// Found bounds are at least this wide, and have this much air over the top.
const LEAST_WIDTH: f32 = 60.0;
const SKY: f32 = 16.0;

/// Levels that are in use. An edit or a seek often asks for one again, and building is slow.
static BUILT: Mutex<Vec<(u64, Weak<Level>)>> = Mutex::new(Vec::new());
/// The latest is kept, since a program checks its level and only then starts on it.
static LATEST: Mutex<Option<Arc<Level>>> = Mutex::new(None);

/// Immutable. What it does not have as a field of its own is read from its plan.
pub struct Level {
    pub plan: Plan,
    pub bounds: Bounds,
    pub voxel: f32,
    pub starts: IndexMap<String, Start>,
    pub spawn_zones: IndexMap<String, Zone>,
    pub routes: IndexMap<String, Route>,
    /// The doors that have a leaf, its own and its meshes'.
    pub doorways: Vec<Doorway>,
    /// Before any block has moved or broken.
    pub shape: Geometry,
    pub batches: Vec<Batch>,
    pub landscape: Option<Arc<Landscape>>,
    pub network: Arc<Network>,
    pub sketch: Option<Arc<Picture>>,
    /// The box of each block, mesh and placed prefab, by its path in the plan.
    pub extents: BTreeMap<String, Aabb>,
    /// What its meshes have that is not used.
    pub left_out: Vec<Problem>,
    /// Of its plan and its assets, wherever their files are.
    pub hash: u64,
    assets: BTreeMap<String, Asset>,
    space: OnceLock<Arc<Space>>,
}

impl std::ops::Deref for Level {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "level {:016x}", self.hash)
    }
}

pub(crate) fn picture(shelf: &Shelf, file: &str, path: String) -> Result<Arc<Picture>, Problem> {
    shelf
        .get(file)
        .picture()
        .map_err(|why| Problem::new(why, "name a PNG or JPEG, from the level's folder").at(path))
}

impl Level {
    /// `written` is the plan as values.
    pub(crate) fn of(plan: Plan, written: &Value, shelf: &Shelf) -> Result<Arc<Self>, Problems> {
        let key = xxhash_rust::xxh3::xxh3_64(written.to_string().as_bytes());
        let built = || BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let alike = Vec::from_iter(built().iter().filter(|it| it.0 == key).filter_map(|it| it.1.upgrade()));
        let has_these_files =
            |level: &Arc<Self>| level.assets.iter().all(|(name, asset)| shelf.peek(name) == *asset);
        if let Some(level) = alike.into_iter().find(has_these_files) {
            shelf.used.borrow_mut().extend(level.assets.clone());
            return Ok(level);
        }
        let level = Arc::new(Self::build(plan, written, shelf)?);
        *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Some(level.clone());
        built().retain(|it| it.1.strong_count() > 0);
        built().push((key, Arc::downgrade(&level)));
        Ok(level)
    }

    fn build(mut plan: Plan, written: &Value, shelf: &Shelf) -> Result<Self, Problems> {
        // Terrain always comes with bounds, and is built first so that things can stand on it.
        Problems::check(plan.bounds.iter().flat_map(|bounds| plan.problems_within(bounds)).collect())?;
        let land = plan.terrain.as_ref().zip(plan.bounds.as_ref());
        let landscape = land
            .map(|(terrain, bounds)| Landscape::build(&plan, terrain, bounds, shelf).map(Arc::new))
            .transpose()?;
        let decks = decks(&plan, landscape.as_deref());
        plan.geometry.extend(decks);
        let (mut site, extents) = gather(&plan, landscape.as_deref(), shelf)?;
        let doorways = site.hang_doors(&mut plan);
        let whole = extents.values().copied().reduce(|all, one| all.joined(&one));
        let margin = Vec3::splat(plan.margin.unwrap_or(0.0));
        let with_air = |it: Aabb| Aabb { min: it.min - margin.with_y(0.0), max: it.max + margin };
        let bounds = plan.bounds.clone().map_or_else(|| find_bounds(whole.map(with_air), &site), Ok)?;
        Problems::check(plan.problems_within(&bounds))?;
        if let Some(landscape) = &landscape {
            landscape.add_to(&mut site, &bounds);
        }
        site.require_room(0)?;
        let voxel = choose_voxel(&plan, &bounds, &site)?;
        let sketch = plan
            .map
            .sketch
            .as_ref()
            .map(|it| picture(shelf, &it.file, "map.sketch.file".into()))
            .transpose()?;

        let Site {
            solids,
            surfaces,
            fills,
            pieces,
            batches,
            empties,
            left_out,
            ladders,
            unfaced_ladders,
            ..
        } = site;
        let mut shape =
            Geometry::with_surfaces(solids, surfaces, fills, Aabb { min: bounds.min, max: bounds.max });
        let toll = |area: &Area| CostArea {
            aabb: Aabb { min: area.at - area.size / 2.0, max: area.at + area.size / 2.0 },
            cost: if area.closed { f32::INFINITY } else { area.cost },
            on_flyers: area.to != Traffic::Walkers,
            on_walkers: area.to != Traffic::Flyers,
        };
        shape.pieces = pieces.into();
        let imported = unfaced_ladders.into_iter().map(|ladder| building::faced(ladder, &shape));
        shape.ladders = ladders.into_iter().chain(imported).collect();
        shape.cost_areas = plan.areas.values().map(toll).collect();
        let assets = shelf.used.borrow().clone();
        let mut level = Self {
            hash: hash_of(written, &assets),
            starts: plan.starts.clone(),
            spawn_zones: plan.spawn_zones.clone(),
            routes: plan.routes.clone(),
            space: OnceLock::new(),
            network: Network::of(&Vec::from_iter(plan.roads.values()), plan.road_tile).into(),
            plan,
            bounds,
            voxel,
            doorways,
            shape,
            batches,
            landscape,
            sketch,
            extents,
            left_out,
            assets,
        };
        level.take_empties(empties);
        level.find_places()?;
        Ok(level)
    }

    /// Its navigation as it starts, built when first asked for.
    pub fn space(&self) -> &Arc<Space> {
        self.space.get_or_init(|| Space::over(self.shape.clone(), self.voxel, self.ground()).into())
    }

    /// Its navigation, if that has been asked for.
    pub fn space_if_built(&self) -> Option<&Arc<Space>> {
        self.space.get()
    }

    /// The index, among the blocks, of a link's bridge.
    pub fn deck_of(&self, link: &str) -> Option<usize> {
        self.map
            .links
            .get(link)
            .filter(|link| link.bridge)
            .and_then(|_| self.geometry.get_index_of(&deck_name(link)))
    }

    pub fn ground(&self) -> Ground {
        Ground { slope: self.max_slope, step: self.max_step }
    }

    /// As its files list them, with those too thin to collide with.
    pub fn triangle_count(&self) -> usize {
        self.batches.iter().map(|batch| batch.triangles.len()).sum()
    }

    /// The box round all its triangles.
    pub fn extent(&self) -> Aabb {
        Aabb::of(self.batches.iter().flat_map(|batch| &batch.triangles).flat_map(|triangle| triangle.0))
    }

    /// A point of the node map, on the terrain if there is one.
    pub fn grounded(&self, point: Vec3) -> Vec3 {
        self.landscape.as_ref().map_or(point, |it| it.heights.at(glam::vec2(point.x, point.z)).0)
    }
}

fn hash_of(written: &Value, assets: &BTreeMap<String, Asset>) -> u64 {
    fn forget_folders(value: &mut Value) {
        let Value::Object(entries) = value else { return };
        entries.retain(|key, inner| !(inner.is_array() && ["uses", "folders"].contains(&key.as_str())));
        if let Some(Value::String(file)) = entries.get_mut("file") {
            *file = crate::files::paths::bare_name(file).into();
        }
        entries.values_mut().for_each(forget_folders);
    }
    let mut plan = written.clone();
    forget_folders(&mut plan);
    let present = assets.iter().filter(|(_, asset)| asset.is_present());
    let mut files =
        Vec::from_iter(present.map(|(name, asset)| (crate::files::paths::bare_name(name), asset.hash)));
    files.sort();
    xxhash_rust::xxh3::xxh3_64(format!("{plan}{files:?}").as_bytes())
}

/// A file's names have no spaces, so this is no block of its own.
fn deck_name(link: &str) -> String {
    format!("deck of {link}")
}

/// Each is a block that can go and come back.
fn decks(plan: &Plan, landscape: Option<&Landscape>) -> Vec<(String, Block)> {
    const THICKNESS: f32 = 1.0;
    let bridges = plan.map.links.iter().filter(|(_, link)| link.bridge).map(|(name, link)| {
        let ends = [&link.from, &link.to].map(|name| plan.map.nodes[name].at);
        let [from, to] = ends.map(|at| landscape.map_or(at, |it| it.heights.at(glam::vec2(at.x, at.z)).0));
        let way = (to - from).normalize_or(Vec3::NEG_Z);
        let length = from.distance(to);
        let deck = Block {
            shape: BlockShape::Box,
            // A little proud of the ground, so that the two are not drawn in one plane.
            at: from.midpoint(to) + Vec3::Y * (0.08 - THICKNESS / 2.0),
            size: Vec3::new(link.width.max(1.0), THICKNESS, length.max(1.0)),
            turn: Vec3::new(libm::asinf(way.y), libm::atan2f(-way.x, -way.z), 0.0).map(f32::to_degrees),
            colour: crate::declare::Colour([0xc8, 0x98, 0x52]),
            texture: Some("stripes".into()),
            roof: None,
            health: Some(f32::MAX),
            slides: None,
            topples: None,
            shoots: None,
            follows: None,
        };
        (deck_name(name), deck)
    });
    bridges.collect()
}

fn gather(
    plan: &Plan,
    landscape: Option<&Landscape>,
    shelf: &Shelf,
) -> Result<(Site, BTreeMap<String, Aabb>), Problem> {
    let mut site = Site::default();
    let mut extents = BTreeMap::new();
    for (index, (name, block)) in plan.geometry.iter().enumerate() {
        extents.insert(format!("geometry.{name}"), site.block(block, index, Affine3A::IDENTITY));
    }
    site.buildings(plan, &mut extents)?;
    let paths = || plan.meshes.keys().map(|name| format!("meshes.{name}"));
    for (path, import) in paths().zip(site.import(paths().zip(plan.meshes.values()), shelf)?) {
        extents
            .insert(path.clone(), site.mesh(&import, Affine3A::IDENTITY, shelf).map_err(|it| it.at(path))?);
    }
    for (name, placed) in &plan.placed {
        let path = format!("placed.{name}");
        let prefab = &plan.prefabs[&placed.prefab];
        let ground = landscape
            .filter(|_| placed.grounded)
            .map_or(0.0, |it| it.heights.at(glam::vec2(placed.at.x, placed.at.z)).0.y);
        let pose = Affine3A::from_scale_rotation_translation(
            Vec3::splat(placed.scale),
            rotation(placed.turn),
            placed.at + Vec3::Y * ground,
        );
        let mut aabb = prefab
            .geometry
            .values()
            .fold(Aabb::of([placed.at]), |aabb, block| aabb.joined(&site.block(block, 0, pose)));
        for import in site.import(prefab.meshes.values().map(|mesh| (path.clone(), mesh)), shelf)? {
            aabb = aabb.joined(&site.mesh(&import, pose, shelf).map_err(|it| it.at(&path))?);
        }
        site.require_room(0).map_err(|it| it.at(&path))?;
        extents.insert(path, aabb);
    }
    for (name, road) in &plan.roads {
        extents.insert(format!("roads.{name}"), road.add_to(&mut site, plan.road_tile));
    }
    Ok((site, extents))
}

const SCALE_HINT: &str =
    "a wrong scale is the usual cause: try `--scale 0.01` or `scale: 0.01` for centimetres";

fn find_bounds(whole: Option<Aabb>, site: &Site) -> Result<Bounds, Problem> {
    let whole = whole.ok_or_else(|| Problem::new("`bounds` is missing", "add it"))?;
    if !whole.size().is_finite() || whole.min.abs().max(whole.max.abs()).max_element() > MAX_EXTENT / 2.0 {
        let cause = format!(
            "it is {:.0} m across, and must stay within {} m of the origin",
            whole.size().max_element(),
            MAX_EXTENT / 2.0
        );
        return Err(Problem::new(cause, SCALE_HINT).at("meshes"));
    }
    if site.voxel_map.is_some_and(|(aabb, _)| aabb == whole) {
        return Ok(Bounds { min: whole.min, max: whole.max });
    }
    let margin = ((LEAST_WIDTH - whole.size()) / 2.0).max(Vec3::ZERO).with_y(0.0);
    Ok(Bounds { min: (whole.min - margin).floor(), max: (whole.max + margin + Vec3::Y * SKY).ceil() })
}

fn choose_voxel(plan: &Plan, bounds: &Bounds, site: &Site) -> Result<f32, Problem> {
    let extent = bounds.max - bounds.min;
    let within = Aabb { min: bounds.min, max: bounds.max };
    let face = (extent * Vec3::new(extent.y, extent.z, extent.x)).max_element();
    let inside =
        site.batches.iter().flat_map(|batch| &batch.triangles).filter(|it| Aabb::of(it.0).touches(&within));
    let surface: f32 = inside.map(|triangle| (triangle.normal().length() / 2.0).min(face)).sum();
    let easy = [0.5, 1.0, 2.0, 4.0, 8.0]
        .into_iter()
        .find(|voxel| surface.max(face) / (voxel * voxel) <= EASY_SURFACE_VOXELS);
    let found = site.voxel_map.map(|(_, cube)| cube).or(easy).unwrap_or(16.0);
    let voxel = plan.voxel.unwrap_or(if plan.bounds.is_some() { 2.0 } else { found });
    for (what, area, most) in [
        ("one face of the bounds spans", face, MAX_FACE_VOXELS),
        ("its surfaces cover", surface, MAX_SURFACE_VOXELS),
    ] {
        if area / (voxel * voxel) > most {
            let cause = format!("{what} {:.0} voxels, and the limit is {most}", area / (voxel * voxel));
            let hint = if plan.meshes.is_empty() { String::new() } else { format!("; {SCALE_HINT}") };
            return Err(Problem::new(cause, format!("raise `voxel` or shrink the level{hint}")).at("voxel"));
        }
    }
    Ok(voxel)
}
