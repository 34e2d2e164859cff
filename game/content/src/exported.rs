//! A level as one GLB. Other programs see its triangles and its named places. It also holds what the level
//! was made from, which is used for as long as nothing has changed those.

use crate::assets::{Assets, MAX_ASSET_BYTES};
use crate::level::Level;
use crate::{FORMAT_VERSION, Stack, overlay};
use rookery_space::{Glb, Triangle};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// In the `extras` of the file's `asset`.
const KEY: &str = "rookery_level";

/// Its text has its own version.
#[derive(Serialize, Deserialize)]
pub(crate) struct Original {
    pub text: String,
    pub assets: Assets,
    /// Of the rest of the file, as it was written.
    digest: String,
}

fn digest(glb: &Glb) -> String {
    let shown = ["scenes", "nodes", "meshes", "accessors"].map(|key| glb.json[key].to_string()).concat();
    format!("{:016x}", xxh3_64_with_seed(&glb.blob, xxh3_64(shown.as_bytes())))
}

impl Original {
    /// `None` for any other file, and for one that another program has changed.
    pub fn in_file(path: &Path) -> Option<Self> {
        path.metadata().ok().filter(|facts| facts.is_file() && facts.len() <= MAX_ASSET_BYTES)?;
        let glb = Glb::parse(&std::fs::read(path).ok()?)?;
        let mut original = Self::deserialize(&glb.json["asset"]["extras"][KEY]).ok()?;
        // It may be a stranger's, so it can have no file read.
        original.assets.folder = None;
        (original.digest == digest(&glb)).then_some(original)
    }
}

impl Stack {
    /// With its presets and edits folded into it.
    pub fn as_glb(&self) -> Result<Vec<u8>, crate::Problems> {
        let mut glb = Glb::default();
        add_geometry(&mut glb, self.level());
        self.add_places(&mut glb);
        let detached = self.with_bundle(self.bundle().detached())?;
        let mut values = json!({"version": FORMAT_VERSION});
        overlay::merge(&mut values, detached.plan_values());
        overlay::remove(&mut values, "uses");
        let tuning = overlay::between(detached.values_under_used(0), detached.values());
        values
            .as_object_mut()
            .into_iter()
            .for_each(|keys| keys.extend(tuning.as_object().cloned().unwrap_or_default()));
        let text = serde_yaml::to_string(&values).expect("YAML can hold any JSON");
        let original = Original { text, assets: detached.bundle().assets.clone(), digest: digest(&glb) };
        glb.json["asset"]["extras"] = json!({KEY: original});
        Ok(glb.bytes())
    }

    /// Their names are those that an import looks for.
    fn add_places(&self, glb: &mut Glb) {
        let level = self.level();
        for (name, start) in &level.starts {
            glb.add_place(&format!("start_{name}"), start.at, start.yaw, 1.0, json!({}));
        }
        for (name, zone) in &level.spawn_zones {
            glb.add_place(
                &format!("spawn_{name}"),
                zone.at,
                0.0,
                zone.radius.max(0.01),
                json!({"radius": zone.radius}),
            );
        }
        for (name, post) in &self.tuning().encounter.posts {
            glb.add_place(
                &format!("post_{name}"),
                post.at,
                post.yaw.unwrap_or(0.0),
                1.0,
                json!({"kind": post.kind}),
            );
        }
        for (name, route) in &level.routes {
            for (number, point) in (1..).zip(route.points.values()) {
                glb.add_place(
                    &format!("patrol_{name}.{number:03}"),
                    point.at,
                    0.0,
                    1.0,
                    Value::from(serde_json::Map::new()),
                );
            }
        }
    }
}

/// Godot gives a collider to what ends in `-col`, and hides what ends in `-colonly`.
fn add_geometry(glb: &mut Glb, level: &Level) {
    let bits = |triangle: &Triangle| triangle.0.map(|corner| corner.to_array().map(f32::to_bits));
    let solid = BTreeSet::from_iter(level.shape.fixed_triangles().iter().map(bits));
    let fixed = || level.batches.iter().filter(|batch| batch.loose.is_none());
    for (name, is_solid) in [("level-col", true), ("trim", false)] {
        let faces = fixed().flat_map(|batch| batch.triangles.iter().zip(&batch.colours));
        let (triangles, colours): (Vec<_>, Vec<_>) =
            faces.filter(|(it, _)| solid.contains(&bits(it)) == is_solid).unzip();
        glb.add_mesh(name, &triangles, &colours);
    }
    let drawn = BTreeSet::from_iter(fixed().flat_map(|batch| &batch.triangles).map(bits));
    let unseen = level.shape.fixed_triangles().iter().filter(|it| !drawn.contains(&bits(it)));
    glb.add_mesh("collision-colonly", &Vec::from_iter(unseen.copied()), &[]);
    for (index, name) in level.geometry.keys().enumerate() {
        let own = level.batches.iter().filter(|batch| batch.loose == Some(index));
        let (triangles, colours): (Vec<_>, Vec<_>) =
            own.flat_map(|batch| batch.triangles.iter().zip(&batch.colours)).unzip();
        let name = match level.doorways.iter().find(|doorway| doorway.block == index) {
            Some(doorway) => {
                format!("{}_door{}-col", doorway.name, if doorway.door.locked { "_locked" } else { "" })
            }
            None => format!("{name}-col"),
        };
        glb.add_mesh(&name, &triangles, &colours);
    }
}
