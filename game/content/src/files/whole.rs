//! The one way in which a file is written: it appears whole or not at all, it never takes the place of
//! a file of another kind, and what may be a user's only copy is kept.

use crate::Problem;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file's kind is told from this much of its start.
const HEAD_BYTES: u64 = 4096;

/// A kind of file that a command writes under a name that the user gives.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    /// With its article.
    pub noun: &'a str,
    /// Each file of this kind starts so.
    pub starts: &'a [u8],
    /// One that Rookery wrote has this near its start. Any other is backed up before it is replaced.
    pub mark: &'a str,
}

impl Output<'_> {
    /// For a refusal before the work that makes the file.
    pub fn require_writable(&self, path: &Path) -> Result<(), Problem> {
        let refuse =
            |cause: String| Problem::new(cause, "give another name").in_file(path.display().to_string());
        let head = head_of(path).map_err(|error| unwritable(path, &error))?;
        if !head.is_empty() && !head.starts_with(self.starts) {
            return Err(refuse(format!("it is not {}, and would be overwritten", self.noun)));
        }
        require_room_for(path)
    }

    /// Gives where the old file went, if it was kept.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>, Problem> {
        self.require_writable(path)?;
        let write = || {
            let head = head_of(path)?;
            let is_ours = head.is_empty() || String::from_utf8_lossy(&head).contains(self.mark);
            let backup = if is_ours { None } else { Some(back_up(path)?) };
            write_whole(path, |file| file.write_all(bytes))?;
            Ok(backup)
        };
        write().map_err(|error| unwritable(path, &error))
    }
}

/// Empty where there is no file to lose.
fn head_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    }
    Ok(head)
}

/// Refuses a folder, a read-only file, and a place where no file can be made.
pub fn require_room_for(path: &Path) -> Result<(), Problem> {
    if is_a_stream(path) {
        return Ok(());
    }
    Draft::of(path).map(drop).map_err(|error| unwritable(path, &error))
}

/// A device or a pipe, such as `/dev/stdout`. It is written to, and never replaced.
pub fn is_a_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|facts| !facts.is_file() && !facts.is_dir())
}

/// A file's next contents, beside it. Dropped, it leaves the file as it was.
pub struct Draft {
    target: PathBuf,
    file: NamedTempFile,
}

impl Draft {
    pub fn of(path: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        if target.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let folder = target.parent().unwrap_or(&target);
        let file = tempfile::Builder::new()
            .prefix("rookery-")
            .suffix(".part")
            .make_in(folder, |it| File::create_new(it))?;
        if let Ok(old) = fs::metadata(&target) {
            if old.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { target, file })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target)?;
        Ok(())
    }
}

/// For a file whose name is Rookery's own choice, or whose old contents the caller has seen to.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    if is_a_stream(path) {
        return fill(&mut File::options().write(true).open(path)?);
    }
    let mut draft = Draft::of(path)?;
    fill(draft.file.as_file_mut())?;
    draft.finish()
}

pub fn write_text(path: &Path, text: &str) -> io::Result<()> {
    write_whole(path, |file| file.write_all(text.as_bytes()))
}

/// Copies a file to `NAME.bak`, or `NAME.2.bak` and so on. No backup is ever written over.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let bytes = fs::read(path)?;
    let mut backup = path.with_added_extension("bak");
    for number in 2.. {
        if backup.symlink_metadata().is_err() || fs::read(&backup).is_ok_and(|kept| kept == bytes) {
            break;
        }
        backup = path.with_added_extension(format!("{number}.bak"));
    }
    write_whole(&backup, |file| file.write_all(&bytes))?;
    Ok(backup)
}

/// For the end of a message.
pub fn backup_note(backup: Option<&Path>) -> String {
    backup.map(|path| format!("; the old file is kept as {}", path.display())).unwrap_or_default()
}

/// Keeps other processes from saving in a file's folder until it is dropped. Without it, two could read
/// one text and each write it back changed. `None` where the system has no such lock.
pub fn take_turn(path: &Path) -> Option<File> {
    let folder = File::open(super::paths::real_path(path).parent()?).ok()?;
    folder.lock().ok()?;
    Some(folder)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Problem {
    let fix = "check that its folder exists, is writable and has room";
    Problem::new(format!("cannot write it: {error}"), fix).in_file(path.display().to_string())
}
