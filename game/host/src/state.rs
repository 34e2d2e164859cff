//! The folders in which games leave their logs, recordings and studies.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{fs, io};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};

pub fn folder(name: &str) -> io::Result<PathBuf> {
    let project = directories::ProjectDirs::from("", "", "rookery")
        .ok_or(io::Error::other("there is no home folder"))?;
    Ok(project.state_dir().unwrap_or(project.data_local_dir()).join(name))
}

/// In no order. A folder that cannot be read has none.
pub fn entries(name: &str) -> impl Iterator<Item = PathBuf> {
    folder(name).and_then(fs::read_dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Oldest first.
pub fn files(name: &str, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(entries(name).filter(|path| path.extension() == Some(extension.as_ref())));
    files.sort();
    files
}

/// Makes an empty file that is in use until the handle closes. Of the others, with any that were rotated
/// from them, it keeps the newest `kept` and those in use.
pub fn new_file(name: &str, extension: &str, kept: usize) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder(name)?)?;
    prune(&folder(name)?, files(name, extension).iter().rev().skip(kept - 1));
    let path = folder(name)?.join(format!("{}-{}.{extension}", now().replace(':', ""), std::process::id()));
    hold(&path).map(|file| (path, file))
}

fn prune<'a>(folder: &Path, old: impl Iterator<Item = &'a PathBuf>) {
    for old in old {
        let all = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let family = Vec::from_iter(all.filter(|path| path == old || path.with_extension("") == *old));
        if !family.iter().any(|path| is_in_use(path)) {
            for path in &family {
                drop(fs::remove_file(path));
            }
        }
    }
}

/// Opens a file to add to, and tells other processes that it is in use until the handle closes.
pub fn hold(path: &Path) -> io::Result<File> {
    // Windows locks no file that is open only to append, and lets nobody else read one that is locked.
    let is_only_a_lock = path.to_string_lossy().ends_with("lock");
    let file = File::options().read(is_only_a_lock).append(true).create(true).open(path)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        // Some file systems have no locks, and the file is good all the same.
        _ => Ok(file),
    }
}

/// Whether a process holds this file, or a file in this folder.
pub fn is_in_use(path: &Path) -> bool {
    let is_held = |path: &Path| {
        path.is_file()
            && File::open(path)
                .is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
    };
    is_held(path) || path.read_dir().into_iter().flatten().flatten().any(|entry| is_held(&entry.path()))
}

/// In RFC 3339.
pub fn now() -> String {
    let mut text = String::new();
    SystemTime.format_time(&mut Writer::new(&mut text)).ok();
    text
}

#[test]
fn pruning_spares_what_another_is_still_writing() {
    let folder = tempfile::tempdir().unwrap();
    let [done, playing, log, lock] =
        ["a.rook", "b.rook", "c.jsonl", "c.jsonl.lock"].map(|it| folder.path().join(it));
    for path in [&done, &log] {
        drop(hold(path).unwrap());
    }
    let _held = [&playing, &lock].map(|path| hold(path).unwrap());
    prune(folder.path(), [&done, &playing, &log].into_iter());
    assert_eq!([done, playing, log].map(|path| path.exists()), [false, true, true]);
}
