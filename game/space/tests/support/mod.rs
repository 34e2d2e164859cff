//! The benchmark voxel maps and their scenarios. The benchmark includes this file too.

use glam::{IVec3, Vec3};
use rookery_space::import::{Model, Voxels};
use rookery_space::{Geometry, Ground, PathRequest, Space, Traveller};
use std::sync::Arc;

pub struct VoxelMap {
    pub voxels: Arc<Voxels>,
    pub space: Space,
    /// Each start and goal, with the length of the shortest grid path.
    pub scenarios: Vec<(IVec3, IVec3, f32)>,
}

impl VoxelMap {
    /// `None`, with a word of it, where the maps are absent.
    pub fn load(name: &str) -> Option<Self> {
        let path = format!("{}/../../../shared/data/voxel/{name}.3dmap", env!("CARGO_MANIFEST_DIR"));
        let bytes =
            std::fs::read(&path).inspect_err(|_| eprintln!("skipped: {name}.3dmap is absent")).ok()?;
        let model = Model::read("3dmap", &bytes, &|_| Err(String::new())).unwrap();
        let voxels = model.voxels.clone().unwrap();
        let solid = model.voxels.clone().unwrap();
        let fill = Arc::new(move |at: Vec3| solid.is_blocked(at.floor().as_ivec3()));
        let geometry =
            Geometry::with_surfaces(Vec::new(), model.parts[0].triangles.clone(), vec![fill], model.aabb());
        let scenario = |line: &str| {
            let numbers = Vec::from_iter(line.split_whitespace().map(|word| word.parse::<f32>().unwrap()));
            (Vec3::from_slice(&numbers).as_ivec3(), Vec3::from_slice(&numbers[3..]).as_ivec3(), numbers[6])
        };
        let scenarios = std::fs::read_to_string(path + ".3dscen")
            .unwrap()
            .lines()
            .skip(2)
            .take(1000)
            .map(scenario)
            .collect();
        Some(Self { voxels, space: Space::over(geometry, 1.0, Ground { slope: 40.0, step: 0.8 }), scenarios })
    }
}

pub fn request(from: IVec3, to: IVec3) -> PathRequest {
    let traveller = Traveller::flyer(0.0);
    PathRequest { from: from.as_vec3() + 0.5, to: to.as_vec3() + 0.5, traveller, limit: u32::MAX }
}
