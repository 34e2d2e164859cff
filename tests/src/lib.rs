//! Runs the real binaries in a folder of their own, with their own link and logs. Also, a bad network.

mod display;
mod party;
mod relay;
mod terminal;

pub use display::{Display, Picture};
pub use party::{Party, Visitor};
pub use relay::Relay;
pub use rustix::process::Signal;
pub use serde_json::{Value, json};
pub use terminal::Terminal;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

/// Generous, since it only bounds a failure: no test measures time.
const PATIENCE: Duration = Duration::from_secs(90);

/// Polls until `check` gives something.
#[track_caller]
pub fn eventually<T>(what: &str, check: impl FnMut() -> Option<T>) -> T {
    poll(check).unwrap_or_else(|| panic!("gave up waiting until {what}"))
}

fn poll<T>(mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(found) = check() {
            return Some(found);
        }
        std::thread::sleep(Duration::from_millis(25));
    }
    None
}

pub fn signal(pid: u64, signal: Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
}

/// A process that has ended but that nobody has waited for counts as gone.
pub fn is_running(pid: u64) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// Killed when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Sandbox {
    folder: tempfile::TempDir,
    binaries: PathBuf,
    env: Vec<(&'static str, String)>,
}

impl Sandbox {
    /// `binary` is either program. The other is beside it.
    pub fn beside(binary: &str) -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            binaries: Path::new(binary).parent().unwrap().into(),
            env: Vec::new(),
        }
    }

    pub fn on(self, display: &Display) -> Self {
        self.with_env("DISPLAY", &display.name)
    }

    pub fn with_env(mut self, name: &'static str, value: &str) -> Self {
        self.env.push((name, value.to_owned()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// By rename, as many editors save.
    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path("draft"), text).unwrap();
        std::fs::rename(self.path("draft"), self.path(name)).unwrap();
    }

    /// `line` is a program and its arguments, separated by spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(self.binaries.join(words.next().unwrap()));
        command.args(words).current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("XDG_STATE_HOME", self.folder.path());
        command.env("XDG_CONFIG_HOME", self.folder.path()).env("XDG_DATA_HOME", self.folder.path());
        command
            .env("DISPLAY", "")
            .env("WAYLAND_DISPLAY", "")
            .env("ROOKERY_LOG", "info")
            .envs(self.env.clone());
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    #[track_caller]
    pub fn ctl(&self, command: &str) -> Value {
        self.json(&format!("rookery ctl --json {command}"))
    }

    /// Waits until a game answers `command` with a value that passes `check`.
    #[track_caller]
    pub fn ctl_until(&self, command: &str, check: impl Fn(&Value) -> bool) -> Value {
        let ask =
            || serde_json::from_slice(&self.output(&format!("rookery ctl --json {command}")).stdout).ok();
        poll(|| ask().filter(&check)).unwrap_or_else(|| panic!("`{command}` still gives {:?}", ask()))
    }

    /// Starts a game, and waits for its link.
    #[track_caller]
    pub fn start(&self, line: &str) -> Process {
        self.start_by(self.command(line))
    }

    /// Its writes fail once a file has a kilobyte or two, as they do on a full disk.
    pub fn start_with_little_room(&self, line: &str) -> Process {
        let (game, mut shell) = (self.command(line), Command::new("sh"));
        shell
            .args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$0\" \"$@\""])
            .arg(game.get_program())
            .args(game.get_args());
        shell.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell.current_dir(self.folder.path()).stdin(Stdio::null()).stderr(Stdio::null());
        self.start_by(shell)
    }

    #[track_caller]
    fn start_by(&self, mut command: Command) -> Process {
        let process = Process(command.spawn().unwrap());
        self.ctl_until("status", |status| status["pid"] == process.0.id());
        process
    }

    pub fn game_pid(&self) -> u64 {
        self.ctl_until("status", |_| true)["pid"].as_u64().unwrap()
    }
}

impl Drop for Sandbox {
    /// A window outlives its console, and must not outlive its test.
    fn drop(&mut self) {
        self.command("rookery ctl quit").output().ok();
    }
}
