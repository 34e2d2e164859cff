//! Lines of JSON over a local socket that only its owner can open.

use interprocess::TryClone;
use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{ListenerOptions, Name, Stream};
use rookery_content::Problem;
use rookery_content::text::shorten;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub const DEFAULT_LINK: &str = "default";
const MAX_NAME_BYTES: usize = 48;
/// A command, and far more than any that a person types.
const MAX_COMMAND_BYTES: u64 = 1 << 20;

/// A claimed link name. Dropping it frees the name.
pub struct Listener {
    socket: Arc<LocalSocketListener>,
    is_closed: Arc<AtomicBool>,
    path: PathBuf,
    /// The system frees this lock when its process dies, which tells a stale socket from a live one.
    _lock: File,
}

impl Listener {
    pub fn bind(name: &str) -> Result<Self, Problem> {
        let path = socket_path(name)?;
        let failed = |error: io::Error| {
            Problem::new(format!("cannot listen at {}: {error}", path.display()), FOLDER_FIX)
        };
        let lock = File::create(path.with_extension("lock")).map_err(failed)?;
        if lock.try_lock().is_err() {
            let fix = format!(
                "open it with `rookery attach --link {name}`, end it with `rookery ctl --link {name} quit`, or pick another --link"
            );
            return Err(Problem::new(format!("a game is already running on link `{name}`"), fix));
        }
        fs::remove_file(&path).ok();
        let listen = |name| ListenerOptions::new().name(name).reclaim_name(false).create_sync();
        let socket = socket_name(&path).and_then(listen).map_err(failed)?.into();
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600)).map_err(failed)?;
        Ok(Self { socket, is_closed: Arc::default(), path, _lock: lock })
    }

    /// Connections as they come, until this is dropped. It may be moved to another thread.
    pub fn incoming(&self) -> impl Iterator<Item = Connection> + use<> {
        let socket = Arc::downgrade(&self.socket);
        let is_closed = self.is_closed.clone();
        std::iter::from_fn(move || {
            let stream = socket.upgrade()?.accept().ok().filter(|_| !is_closed.load(Ordering::SeqCst))?;
            Some(Connection::over(stream, MAX_COMMAND_BYTES))
        })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::SeqCst);
        // It wakes the thread that waits for connections, which would otherwise keep the socket.
        socket_name(&self.path).and_then(Stream::connect).ok();
        fs::remove_file(&self.path).ok();
    }
}

pub struct Connection {
    stream: BufReader<Stream>,
    most_bytes: u64,
}

impl Connection {
    pub fn open(name: &str) -> Result<Self, Problem> {
        let stream = socket_name(&socket_path(name)?).and_then(Stream::connect).map_err(|_| {
            let fix = format!("start one with `rookery`, `rookery serve` or `rookery-game --link {name}`");
            Problem::new(format!("no game is running on link `{name}`"), fix)
        })?;
        Ok(Self::over(stream, u64::MAX))
    }

    fn over(stream: Stream, most_bytes: u64) -> Self {
        Self { stream: BufReader::new(stream), most_bytes }
    }

    /// Another handle, so that one thread can send while another receives.
    pub fn twin(&self) -> io::Result<Self> {
        Ok(Self::over(self.stream.get_ref().try_clone()?, self.most_bytes))
    }

    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.stream.get_mut().write_all(&line)
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut line = Vec::new();
        self.stream.by_ref().take(self.most_bytes).read_until(b'\n', &mut line)?;
        Ok(serde_json::from_slice(&line)?)
    }
}

const FOLDER_FIX: &str = "set XDG_RUNTIME_DIR to a short path that you own";

fn socket_path(name: &str) -> Result<PathBuf, Problem> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    if !(1..=MAX_NAME_BYTES).contains(&name.len()) || !name.bytes().all(is_plain) {
        let fix = format!("use up to {MAX_NAME_BYTES} letters, digits, `-`, `_` and `.`");
        return Err(Problem::new(format!("`{}` is not a link name", shorten(name, 60)), fix));
    }
    Ok(private_folder()?.join(format!("{name}.sock")))
}

#[cfg(unix)]
fn socket_name(path: &Path) -> io::Result<Name<'_>> {
    path.to_fs_name::<interprocess::local_socket::GenericFilePath>()
}

/// Named pipes have no folders, so the path is part of the name.
#[cfg(not(unix))]
fn socket_name(path: &Path) -> io::Result<Name<'_>> {
    path.to_string_lossy().replace('\\', "/").to_ns_name::<interprocess::local_socket::GenericNamespaced>()
}

fn unusable(folder: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot use {}: {error}", folder.display()), FOLDER_FIX)
}

/// There, each user has a temporary folder of their own.
#[cfg(not(unix))]
fn private_folder() -> Result<PathBuf, Problem> {
    let folder = std::env::temp_dir().join("rookery");
    fs::create_dir_all(&folder).map_err(|error| unusable(&folder, &error)).map(|()| folder)
}

#[cfg(unix)]
fn private_folder() -> Result<PathBuf, Problem> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    let user = rustix::process::geteuid().as_raw();
    let runtime = directories::BaseDirs::new().and_then(|folders| folders.runtime_dir().map(PathBuf::from));
    let folder = runtime.unwrap_or_else(std::env::temp_dir).join(format!("rookery-{user}"));
    let failed = |error| unusable(&folder, &error);
    fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder).map_err(failed)?;
    let facts = fs::symlink_metadata(&folder).map_err(failed)?;
    if !facts.is_dir() || facts.uid() != user || facts.mode() & 0o077 != 0 {
        return Err(Problem::new(
            format!("{} is open to other users", folder.display()),
            "remove it, and it will be made again",
        ));
    }
    Ok(folder)
}
