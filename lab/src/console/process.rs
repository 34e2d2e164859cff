//! The game process that a console started: its output, its death, and its restart.

use super::Event;
use crossbeam_channel::Sender;
use rookery_link::Checkpoint;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

/// More deaths than this in a short while mean that restarting will not help.
const MOST_DEATHS: usize = 3;
const SHORT_WHILE: Duration = Duration::from_secs(10);
/// Output older than this at a death is not its cause.
const LAST_WORDS_WITHIN: Duration = Duration::from_secs(1);
const TIME_TO_QUIT: Duration = Duration::from_millis(1500);

pub struct GameProcess {
    link: String,
    has_window: bool,
    started_with_window: bool,
    /// For a restart before the game has sent one of its own.
    first: Checkpoint,
    events: Sender<Event>,
    running: Option<Running>,
    last_output: Option<(Instant, String)>,
    deaths: Vec<Instant>,
    last_death: Option<String>,
}

struct Running {
    child: Arc<Mutex<Child>>,
    /// A windowless game ends when this closes, which it does however the console ends.
    _lifeline: ChildStdin,
    /// Disconnects when the process has ended.
    ended: mpsc::Receiver<()>,
}

pub enum Aftermath {
    Closed,
    Restart(String),
    GiveUp(String),
}

fn window_program() -> io::Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(format!("rookery-game{}", std::env::consts::EXE_SUFFIX)))
}

pub fn why_no_window() -> Option<&'static str> {
    if !rookery_host::has_display() {
        return Some("there is no display");
    }
    (!window_program().is_ok_and(|path| path.exists())).then_some("rookery-game is not beside rookery")
}

impl GameProcess {
    pub(super) fn start(
        link: &str,
        has_window: bool,
        first: Checkpoint,
        events: Sender<Event>,
    ) -> io::Result<Self> {
        let mut process = Self {
            link: link.to_owned(),
            has_window,
            started_with_window: has_window,
            first,
            events,
            running: None,
            last_output: None,
            deaths: Vec::new(),
            last_death: None,
        };
        process.relaunch(None)?;
        Ok(process)
    }

    pub fn relaunch(&mut self, latest: Option<Checkpoint>) -> io::Result<()> {
        if self.running.is_some() {
            return Ok(());
        }
        let mut checkpoint = latest.unwrap_or_else(|| self.first.clone());
        checkpoint.last_death = self.last_death.take();
        let mut command =
            Command::new(if self.has_window { window_program()? } else { std::env::current_exe()? });
        if !self.has_window {
            command.arg("serve");
        }
        if self.has_window != self.started_with_window {
            checkpoint.settings.bot.get_or_insert_with(|| rookery_host::HEADLESS_BOT.into());
        }
        let (output, output_end) = io::pipe()?;
        command.args(["--managed", "--link", &self.link]);
        // Its own group keeps the terminal's signals from reaching it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(output_end.try_clone()?).stderr(output_end).spawn()?;
        drop(command);
        let mut lifeline = child.stdin.take().expect("standard input was piped");
        let child = Arc::new(Mutex::new(child));
        let (alive, ended) = mpsc::channel();
        let events = self.events.clone();
        let waited_for = child.clone();
        std::thread::spawn(move || {
            for line in
                BufReader::new(output).split(b'\n').map_while(Result::ok).filter(|line| !line.is_empty())
            {
                events.send(Event::Output(String::from_utf8_lossy(&line).into_owned())).ok();
            }
            let status = waited_for.lock().ok()?.wait();
            drop::<mpsc::Sender<()>>(alive);
            events.send(Event::Exited(status.ok()?)).ok()
        });
        // If it has already died, its exit tells why.
        writeln!(lifeline, "{}", serde_json::to_string(&checkpoint)?).ok();
        self.running = Some(Running { child, _lifeline: lifeline, ended });
        self.last_output = None;
        Ok(())
    }

    pub fn note_output(&mut self, line: &str) {
        self.last_output = Some((Instant::now(), line.to_owned()));
    }

    pub fn after_exit(&mut self, status: ExitStatus, has_drawn_a_window: bool) -> Aftermath {
        self.running = None;
        if status.success() {
            return Aftermath::Closed;
        }
        let last_words = self.last_output.take().filter(|(said, _)| said.elapsed() < LAST_WORDS_WITHIN);
        let cause = last_words.map_or(status.to_string(), |(_, output)| format!("{status}, {output}"));
        self.last_death = Some(cause.clone());
        if self.has_window && !has_drawn_a_window && status.code().is_some() {
            self.has_window = false;
            return Aftermath::Restart(format!("the window did not open, so the game is headless ({cause})"));
        }
        self.deaths.retain(|death| death.elapsed() < SHORT_WHILE);
        self.deaths.push(Instant::now());
        if self.deaths.len() > MOST_DEATHS {
            return Aftermath::GiveUp(format!(
                "the game keeps crashing ({cause}); r tries again with your edits"
            ));
        }
        Aftermath::Restart(format!("the game crashed ({cause}) and was restarted with your edits"))
    }

    /// Waits for a game that was told to quit, and kills one that does not.
    pub fn see_out(self) {
        let stuck = self.running.filter(|running| {
            running.ended.recv_timeout(TIME_TO_QUIT) == Err(mpsc::RecvTimeoutError::Timeout)
        });
        // The lock is taken only once its output has closed, as it ends.
        stuck.and_then(|running| running.child.try_lock().ok()?.kill().ok());
    }
}
