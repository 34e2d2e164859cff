//! The meshes and images that a level or a preset names, held by content.

use crate::picture::Picture;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

const MAX_ASSET_BYTES: u64 = 200_000_000;
/// A level can make Rookery read no other kind of file.
const ENDINGS: [&str; 9] = ["glb", "gltf", "bin", "obj", "mtl", "3dmap", "png", "jpg", "jpeg"];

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
    bytes: Result<Arc<[u8]>, String>,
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

pub fn ending(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_mesh(name: &str) -> bool {
    rookery_space::import::ENDINGS.contains(&ending(name).as_str())
}

impl Asset {
    pub fn of(bytes: Result<Arc<[u8]>, String>) -> Self {
        let hash = bytes.as_ref().map_or(0, |bytes| xxhash_rust::xxh3::xxh3_64(bytes));
        Self { bytes, hash, picture: Arc::default() }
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
        let paths = self.files.keys().filter_map(|name| Some(self.folder.as_ref()?.join(name)));
        paths.map(|path| path.canonicalize().unwrap_or(path))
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
            if !ENDINGS.contains(&ending(name).as_str()) {
                return Err(format!("its name ends in none of: {}", ENDINGS.join(", ")));
            }
            let facts =
                path.metadata().ok().filter(|facts| facts.is_file()).ok_or("there is no such file")?;
            if !path
                .canonicalize()
                .is_ok_and(|real| ENDINGS.contains(&ending(&real.to_string_lossy()).as_str()))
            {
                return Err("it is a link to another kind of file".into());
            }
            if facts.len() > MAX_ASSET_BYTES {
                return Err(format!("it has {} bytes, and the limit is {MAX_ASSET_BYTES}", facts.len()));
            }
            std::fs::read(path).map(Arc::from).map_err(|error| error.to_string())
        };
        Asset::of(bytes().map_err(|why: String| format!("cannot read `{name}`: {why}")))
    }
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

    pub fn get(&self, name: &str) -> Asset {
        let find = || self.pool.files.get(name).cloned().unwrap_or_else(|| self.pool.read(name));
        self.used.borrow_mut().entry(name.to_owned()).or_insert_with(find).clone()
    }

    pub fn bytes(&self, name: &str) -> Result<Arc<[u8]>, String> {
        self.get(name).bytes
    }
}
