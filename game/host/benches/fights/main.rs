//! Whole fights as a game plays them, with their hashes and snapshots, for docs/performance.md.
//! `scripts/bench` runs it, and words choose parts.

mod console;
mod crowds;
mod growth;
mod limits;
mod network;
#[path = "../../../space/benches/row.rs"]
mod row;

use clap::Parser;
use rookery_host::{GameArgs, Session};
use std::path::Path;
use std::time::{Duration, Instant};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    game: GameArgs,
}

const TOUGH: &str = "--bot evader --set player.invulnerable=true";

fn main() {
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    // Those that read the peak of memory are first.
    let parts: [(&str, fn()); 15] = [
        ("storm", crowds::storm),
        ("scaling", crowds::scaling),
        ("density", crowds::equal_density),
        ("plain", limits::plain),
        ("blocks", limits::blocks),
        ("saws", limits::saws),
        ("citizens", limits::citizens),
        ("riflemen", crowds::riflemen),
        ("burst", crowds::burst),
        ("loop", crowds::live_loop),
        ("modes", growth::modes),
        ("hour", growth::hour),
        ("console", console::measure),
        ("stalls", console::stalls),
        ("network", network::measure),
    ];
    for (_, part) in
        parts.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|word| word == name))
    {
        part();
    }
}

fn flags(words: &str) -> GameArgs {
    Flags::parse_from(format!("bench {words}").split_whitespace()).game
}

/// `preset` is the text of one.
fn fight(words: &str, preset: &str) -> Session {
    let mut checkpoint = flags(words).setup.checkpoint(false).unwrap();
    let text = format!("version: 1\n{preset}").into();
    checkpoint.bundle.presets.push(rookery_content::Source { name: "bench".into(), path: None, text });
    Session::new(checkpoint).unwrap()
}

/// The benchmark's mix, for this many enemies.
fn mix(enemies: u32) -> String {
    format!("--spawn flanker={},sniper={},saw={}", enemies / 2, enemies / 4, enemies / 4)
}

fn metric(session: &Session, name: &str) -> f64 {
    session.world().metrics()[name].value()
}

fn command(session: &mut Session, line: &str) -> serde_json::Value {
    session.execute(line, Path::new("")).unwrap().value
}

/// Milliseconds, from least to most.
struct Ticks(Vec<f64>);

impl Ticks {
    fn of(session: &mut Session, seconds: u64) -> Self {
        Self::paced(session, seconds, Duration::ZERO)
    }

    /// What is done aside then has the time that a live game gives it.
    fn in_real_time(session: &mut Session, seconds: u64) -> Self {
        Self::paced(session, seconds, Duration::from_secs(1) / 60)
    }

    fn paced(session: &mut Session, seconds: u64, period: Duration) -> Self {
        let mut times = Vec::from_iter((0..seconds * 60).map(|_| {
            let began = Instant::now();
            session.tick();
            let took = began.elapsed();
            std::thread::sleep(period.saturating_sub(took));
            took.as_secs_f64() * 1e3
        }));
        times.sort_by(f64::total_cmp);
        Self(times)
    }

    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    fn at(&self, percent: usize) -> f64 {
        self.0[(self.0.len() - 1) * percent / 100]
    }
}

fn least<T>(runs: u32, run: impl FnMut(u32) -> (f64, T)) -> (f64, T) {
    (0..runs).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// One of the figures of `/proc/self/status`.
fn megabytes(name: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status
        .lines()
        .find(|line| line.starts_with(name))
        .unwrap()
        .split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1e3
}
