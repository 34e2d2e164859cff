//! Sends `tracing` events to the console's feed and to a rotating file of JSON lines.

use crate::feed::Feed;
use crate::state;
use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};
use rookery_content::Problem;
use rookery_content::text::printable_lines;
use rookery_link::log::{Level, LogRecord};
use std::cell::Cell;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tracing::field::{Field, Visit};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer, Registry, reload};

/// Under every filter. These warn of nothing that a user can act on: the display's settings, work left
/// over at exit, each stray packet, and a missing headset, which is reported in plain words.
const BASE_FILTER: &str =
    "warn,winit=error,notify=error,bevy_ecs::world::command_queue=error,renet=off,bevy_mod_openxr::init=off";
/// The target of lines that a console also shows as a notice.
pub const NEWS: &str = "rookery_host::news";
const FILE_BYTES: usize = 4 << 20;
pub const ROTATED_FILES: usize = 2;
const KEPT_GAMES: usize = 10;

static RECENT: Mutex<Feed<LogRecord>> = Mutex::new(Feed::new(5000));
static FILTER: Mutex<Option<reload::Handle<EnvFilter, Registry>>> = Mutex::new(None);
/// Stamped on events from outside the simulation, which have no tick of their own.
static TICK: AtomicU64 = AtomicU64::new(0);
static TAKE: AtomicU32 = AtomicU32::new(0);
static TAKES: AtomicU32 = AtomicU32::new(0);

thread_local! {
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

/// While it lives, this thread logs only errors. Ticks that are played again have had their say.
pub(crate) struct Muted(bool);

pub(crate) fn mute() -> Muted {
    Muted(IS_MUTED.replace(true))
}

impl Drop for Muted {
    fn drop(&mut self) {
        IS_MUTED.set(self.0);
    }
}

/// Where a process's log goes, besides the feed.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// A game on its own: the file, with warnings on standard error too.
    Game,
    /// A game that a console started and shows the log of: the file alone.
    ManagedGame,
    /// A batch run: standard error alone.
    Batch,
}

/// Also makes a panic on any thread reach the log and end the process.
pub fn start(output: Output, filter: &str) -> Result<(), Problem> {
    let (filter, handle) = reload::Layer::new(parse_filter(filter)?);
    let file = (output != Output::Batch).then(open_file).transpose();
    let problem = file.as_ref().err().map(io::Error::to_string);
    let echo_from = match output {
        Output::Game => Some(Level::Warn),
        Output::ManagedGame => None,
        Output::Batch => Some(Level::Trace),
    };
    tracing_subscriber::registry()
        .with(filter)
        .with(Sink { file: file.ok().flatten().map(Mutex::new), echo_from })
        .init();
    *FILTER.lock().unwrap_or_else(PoisonError::into_inner) = Some(handle);
    if let Some(problem) = problem {
        tracing::warn!(
            "this game has no log file: {problem}; set XDG_STATE_HOME to a folder that you can write"
        );
    }
    std::panic::set_hook(Box::new(move |panic| {
        let thread = std::thread::current();
        let message = format!("thread '{}' {panic}", thread.name().unwrap_or("worker")).replace('\n', " ");
        tracing::error!("{message}");
        if output == Output::ManagedGame {
            // The link dies with the process, so the console reads the cause from here.
            say(&message);
        }
        std::process::exit(101);
    }));
    Ok(())
}

/// For a process that is not ours: it fills the feed alone, and only while it is in use.
pub(crate) fn scoped(filter: &str) -> Result<tracing::Dispatch, Problem> {
    let (filter, handle) = reload::Layer::new(parse_filter(filter)?);
    *FILTER.lock().unwrap_or_else(PoisonError::into_inner) = Some(handle);
    Ok(tracing_subscriber::registry().with(filter).with(Sink { file: None, echo_from: None }).into())
}

/// Prints to standard error, as plain text, whether or not anyone is still reading.
pub fn say(text: &str) {
    writeln!(io::stderr(), "{}", printable_lines(text)).ok();
}

/// `ROOKERY_LOG`, or else `default`.
pub fn first_filter(default: &str) -> String {
    std::env::var("ROOKERY_LOG").unwrap_or_else(|_| default.into())
}

pub(crate) fn set_filter(filter: &str) -> Result<(), Problem> {
    let filter = parse_filter(filter)?;
    FILTER.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(|handle| handle.reload(filter));
    Ok(())
}

pub(crate) fn new_take() -> u32 {
    TAKES.fetch_add(1, Ordering::Relaxed) + 1
}

pub(crate) fn set_place(take: u32, tick: u64) {
    TAKE.store(take, Ordering::Relaxed);
    TICK.store(tick, Ordering::Relaxed);
}

pub(crate) fn recent() -> MutexGuard<'static, Feed<LogRecord>> {
    RECENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A bare level is for Rookery's own crates, since the renderer's debug output would bury them.
fn parse_filter(filter: &str) -> Result<EnvFilter, Problem> {
    let wrong = |part: &str| {
        let fix = "give a level (error, warn, info, debug, trace), and then any `target=level` pairs";
        Problem::new(format!("`{part}` is not a log filter"), fix)
    };
    let mut directives = vec![BASE_FILTER.to_owned()];
    for part in filter.split(',').map(str::trim) {
        match part.parse::<LevelFilter>() {
            Ok(level) => directives.push(format!("{},rookery={level}", level.min(LevelFilter::WARN))),
            Err(_) if part.contains('=') => directives.push(part.to_owned()),
            Err(_) => return Err(wrong(part)),
        }
    }
    EnvFilter::try_new(directives.join(",")).map_err(|_| wrong(filter))
}

/// Each game's current file, oldest game first.
pub fn files() -> Vec<PathBuf> {
    state::files("logs", "jsonl")
}

fn open_file() -> io::Result<FileRotate<AppendCount>> {
    static IN_USE: std::sync::OnceLock<std::fs::File> = std::sync::OnceLock::new();
    let (path, _) = state::new_file("logs", "jsonl", KEPT_GAMES)?;
    // The log itself is renamed as it rotates, and so cannot hold the lock.
    IN_USE.set(state::hold(&path.with_added_extension("lock"))?).ok();
    Ok(FileRotate::new(
        path,
        AppendCount::new(ROTATED_FILES),
        ContentLimit::BytesSurpassed(FILE_BYTES),
        Compression::None,
        None,
    ))
}

struct Sink {
    file: Option<Mutex<FileRotate<AppendCount>>>,
    echo_from: Option<Level>,
}

impl<S: tracing::Subscriber> Layer<S> for Sink {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        let level = Level::ALL.into_iter().find(|level| level.word() == event.metadata().level().as_str());
        if IS_MUTED.get() && level != Some(Level::Error) {
            return;
        }
        let mut fields = Fields(LogRecord {
            time: state::now(),
            take: TAKE.load(Ordering::Relaxed),
            level: level.unwrap_or(Level::Info),
            target: event.metadata().target().to_owned(),
            tick: TICK.load(Ordering::Relaxed),
            agent: None,
            message: String::new(),
        });
        event.record(&mut fields);
        let record = fields.0;
        if let (Some(file), Ok(line)) = (&self.file, serde_json::to_string(&record)) {
            // One write for each line, so that a kill or a rotation never splits it. A full disk
            // loses the line and leaves the game running.
            file.lock().unwrap_or_else(PoisonError::into_inner).write_all((line + "\n").as_bytes()).ok();
        }
        if self.echo_from.is_some_and(|least| record.level >= least) {
            say(&record.to_string());
        }
        recent().push(record);
    }
}

struct Fields(LogRecord);

impl Visit for Fields {
    fn record_u64(&mut self, field: &Field, value: u64) {
        match field.name() {
            "tick" => self.0.tick = value,
            "agent" => self.0.agent = value.try_into().ok(),
            _ => self.record_debug(field, &value),
        }
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        match field.name() {
            "log.target" => self.0.target = value.to_owned(),
            _ => self.record_debug(field, &format_args!("{value}")),
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        match field.name() {
            "message" => self.0.message.insert_str(0, &format!("{value:?}")),
            name if name.starts_with("log.") => {}
            name => self.0.message += &format!(" {name}={value:?}"),
        }
    }
}
