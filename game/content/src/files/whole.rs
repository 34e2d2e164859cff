//! Replaces a file in one step, so that a crash or a full disk leaves the old one.

use crate::Problem;
use std::path::Path;
use std::{fs, io};

pub fn write_whole(path: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(Path::new("/"));
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(folder, create)?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

pub fn write_text(path: &Path, text: &str) -> io::Result<()> {
    write_whole(path, |file| io::Write::write_all(file, text.as_bytes()))
}

pub fn unwritable(name: &str, error: &io::Error) -> Problem {
    let fix = "check that its folder exists, is writable and has room";
    Problem::new(format!("cannot write it: {error}"), fix).in_file(name)
}
