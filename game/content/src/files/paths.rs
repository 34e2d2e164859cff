//! Paths as files and messages hold them.

use std::path::{Component, Path, PathBuf};

/// With links followed, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or(path.into()).components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}

/// How a file in `folder` names `path`, on any system: in full only if they have no folder in common.
pub fn name_from(folder: &Path, path: &Path) -> String {
    let common = folder.ancestors().find(|ancestor| path.starts_with(ancestor));
    let relative = pathdiff::diff_paths(path, folder).filter(|_| common.and_then(Path::parent).is_some());
    relative.as_deref().unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// On any system, since a file may have come from another.
pub fn is_absolute(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..])
}

pub fn bare_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// A message, with each absolute path in it cut to its file's name.
pub fn without_folders(message: &str) -> String {
    let starts_a_word = |at: usize| at == 0 || message[..at].ends_with([' ', '"', '[', '`']);
    let places = message.char_indices().map(|(at, _)| at);
    let mut starts = Vec::from_iter(places.filter(|at| starts_a_word(*at) && is_absolute(&message[*at..])));
    starts.push(message.len());
    let paths = starts.windows(2).map(|pair| bare_name(&message[pair[0]..pair[1]]));
    String::from_iter([&message[..starts[0]]].into_iter().chain(paths))
}

pub fn ending(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
