//! The meshes, images and presets that a level or a preset names, held by content.

use crate::files::paths::ending;
use crate::files::paths::{bare_name, is_absolute, real_path};
use crate::picture::Picture;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) const MAX_ASSET_BYTES: u64 = 200_000_000;
/// A level can make Rookery read no other kind of file.
const ENDINGS: [&str; 9] = ["glb", "gltf", "bin", "obj", "mtl", "3dmap", "png", "jpg", "jpeg"];
/// Only for a level's `uses`, which does not load unless they are presets.
const PRESET_ENDINGS: [&str; 2] = ["yaml", "yml"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assets {
    /// Where relative names start. With none, no file is read.
    pub folder: Option<PathBuf>,
    /// By the name that they are given by.
    pub files: BTreeMap<String, Asset>,
}

/// A file's bytes, or why it had none when it was asked for.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Asset {
    pub(crate) bytes: Result<Arc<[u8]>, String>,
    pub hash: u64,
    picture: Arc<OnceLock<Result<Arc<Picture>, String>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stored {
    Base64(String),
    Absent(String),
}

impl From<Asset> for Stored {
    fn from(asset: Asset) -> Self {
        asset.bytes.map_or_else(Self::Absent, |bytes| Self::Base64(STANDARD.encode(bytes)))
    }
}

impl TryFrom<Stored> for Asset {
    type Error = base64::DecodeError;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        Ok(Self::of(match stored {
            Stored::Base64(text) => Ok(STANDARD.decode(text)?.into()),
            Stored::Absent(why) => Err(why),
        }))
    }
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl std::fmt::Debug for Asset {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:016x}", self.hash)
    }
}

pub fn is_mesh(name: &str) -> bool {
    rookery_space::import::ENDINGS.contains(&ending(name).as_str())
}

impl Asset {
    pub fn of(bytes: Result<Arc<[u8]>, String>) -> Self {
        let hash = bytes.as_ref().map_or(0, |bytes| xxhash_rust::xxh3::xxh3_64(bytes));
        Self { bytes, hash, picture: Arc::default() }
    }

    /// `None` if it is absent, or is not text.
    pub fn text(&self) -> Option<&str> {
        str::from_utf8(self.bytes.as_ref().ok()?).ok()
    }

    pub fn is_present(&self) -> bool {
        self.bytes.is_ok()
    }

    pub fn picture(&self) -> Result<Arc<Picture>, String> {
        self.picture.get_or_init(|| Picture::decode(&self.bytes.clone()?).map(Arc::new)).clone()
    }
}

impl Assets {
    pub fn beside(file: Option<&Path>) -> Self {
        let folder = file.and_then(Path::parent).map(Path::to_owned).or_else(|| std::env::current_dir().ok());
        Self { folder, files: BTreeMap::new() }
    }

    pub fn fingerprint(&self) -> u64 {
        self.files.iter().fold(0, |hash, (name, asset)| {
            xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), hash ^ asset.hash)
        })
    }

    pub fn bytes(&self) -> usize {
        self.files.values().flat_map(|asset| &asset.bytes).map(|bytes| bytes.len()).sum()
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().filter_map(|name| Some(real_path(&self.folder.as_ref()?.join(name))))
    }

    /// With each file as it is on disk now.
    pub fn read_again(&self) -> Self {
        let again = |(name, old): (&String, &Asset)| {
            (
                name.clone(),
                self.folder.as_ref().map(|_| self.read(name)).filter(|new| new != old).unwrap_or(old.clone()),
            )
        };
        Self { folder: self.folder.clone(), files: self.files.iter().map(again).collect() }
    }

    fn read(&self, name: &str) -> Asset {
        let bytes = || {
            let path = self.folder.as_ref().ok_or("it is not in the recording")?.join(name);
            let endings = if is_a_preset(name) { &PRESET_ENDINGS[..] } else { &ENDINGS };
            let facts =
                path.metadata().ok().filter(|facts| facts.is_file()).ok_or("there is no such file")?;
            if !path
                .canonicalize()
                .is_ok_and(|real| endings.contains(&ending(&real.to_string_lossy()).as_str()))
            {
                return Err("it is a link to another kind of file".into());
            }
            if facts.len() > MAX_ASSET_BYTES {
                return Err(format!("it has {} bytes, and the limit is {MAX_ASSET_BYTES}", facts.len()));
            }
            let bytes = std::fs::read(&path).map_err(|error| error.to_string())?;
            Ok(if ending(name) == "mtl" { with_relative_images(&bytes, &path).into() } else { bytes.into() })
        };
        Asset::of(bytes().map_err(|why: String| format!("cannot read `{name}`: {why}")))
    }
}

pub(crate) fn is_a_preset(name: &str) -> bool {
    PRESET_ENDINGS.contains(&ending(name).as_str())
}

/// Exporters write whole paths into an MTL. They hold on one machine only, and would tell others about it.
fn with_relative_images(mtl: &[u8], path: &Path) -> Vec<u8> {
    let folder = real_path(path.parent().unwrap_or(path));
    let relative = |name: &str| match real_path(Path::new(name)).strip_prefix(&folder) {
        _ if !is_absolute(name) => name.to_owned(),
        Ok(inside) => inside.display().to_string(),
        Err(_) => bare_name(name).to_owned(),
    };
    rookery_space::import::rename_images(mtl, relative).into_bytes()
}

/// Hands out assets from a pool or else from disk, and notes which were asked for.
pub(crate) struct Shelf<'a> {
    pub pool: &'a Assets,
    pub used: RefCell<BTreeMap<String, Asset>>,
}

impl<'a> Shelf<'a> {
    pub fn over(pool: &'a Assets) -> Self {
        Self { pool, used: RefCell::default() }
    }

    /// Without noting it.
    pub fn peek(&self, name: &str) -> Asset {
        self.pool.files.get(name).cloned().unwrap_or_else(|| self.pool.read(name))
    }

    pub(crate) fn take(&self, name: &str) -> Asset {
        self.used.borrow_mut().entry(name.to_owned()).or_insert_with(|| self.peek(name)).clone()
    }

    pub fn get(&self, name: &str) -> Asset {
        if !ENDINGS.contains(&ending(name).as_str()) {
            return Asset::of(Err(format!(
                "cannot read `{name}`: its name ends in none of: {}",
                ENDINGS.join(", ")
            )));
        }
        self.take(name)
    }

    pub fn bytes(&self, name: &str) -> Result<Arc<[u8]>, String> {
        self.get(name).bytes
    }

    /// A file that a mesh names. A mesh may be a stranger's, so it can name files only in the level's
    /// folder, its own, and the `folders` that the level gives it.
    pub fn named_by(&self, mesh: &str, name: &str, folders: &[String]) -> Result<Arc<[u8]>, String> {
        let own_folder = Path::new(mesh).with_file_name("");
        let in_folder =
            |folder: &Path, name: &str| folder.join(name.replace('\\', "/")).display().to_string();
        let allowed =
            Vec::from_iter([Path::new(""), &own_folder].into_iter().chain(folders.iter().map(Path::new)));
        let is_allowed = |file: &str| {
            let Some(home) = &self.pool.folder else { return true };
            let real = real_path(&home.join(file));
            allowed.iter().any(|folder| real.starts_with(real_path(&home.join(folder))))
        };
        let as_written = in_folder(&own_folder, name);
        let is_usable = !is_absolute(name) || self.pool.files.contains_key(&as_written);
        let by_bare_name = allowed[1..].iter().map(|folder| in_folder(folder, bare_name(name)));
        let mut why = None;
        for file in is_usable.then_some(as_written).into_iter().chain(by_bare_name) {
            let outside = || {
                format!(
                    "`{name}` is outside the level's folder; to use it, list its folder in the mesh's `folders`"
                )
            };
            match if is_allowed(&file) { self.bytes(&file) } else { Err(outside()) } {
                Ok(bytes) => return Ok(bytes),
                Err(cause) => why = why.or(Some(cause)),
            }
        }
        Err(why.unwrap_or_default())
    }
}
