//! The folders in which games leave their logs, recordings and studies.

use std::path::PathBuf;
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

/// Makes an empty file, and removes all but the newest `kept`, with any that were rotated from them.
pub fn new_file(name: &str, extension: &str, kept: usize) -> io::Result<PathBuf> {
    fs::create_dir_all(folder(name)?)?;
    for old in files(name, extension).into_iter().rev().skip(kept - 1) {
        entries(name)
            .filter(|path| *path == old || path.with_extension("") == old)
            .for_each(|path| drop(fs::remove_file(path)));
    }
    let path = folder(name)?.join(format!("{}-{}.{extension}", now().replace(':', ""), std::process::id()));
    fs::File::create(&path).map(|_| path)
}

/// In RFC 3339.
pub fn now() -> String {
    let mut text = String::new();
    SystemTime.format_time(&mut Writer::new(&mut text)).ok();
    text
}
