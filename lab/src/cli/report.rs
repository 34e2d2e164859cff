//! Times a fight that is played at full speed, and prints how it went.

use rookery_host::Session;
use rookery_sim::TICK_RATE;
use serde_json::{Value, json};
use std::time::Instant;

pub struct Stopwatch {
    started: Instant,
    tick_micros: Vec<f64>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: Instant::now(), tick_micros: Vec::new() }
    }

    pub fn tick(&mut self, session: &mut Session) {
        let started = Instant::now();
        session.tick();
        self.tick_micros.push(started.elapsed().as_nanos() as f64 / 1000.0);
    }

    /// As JSON where there are `more_fields` for it, and otherwise as text.
    pub fn report(mut self, session: &Session, more_fields: Option<Value>) -> std::io::Result<()> {
        let wall = self.started.elapsed().as_secs_f64();
        let ticks = &mut self.tick_micros;
        ticks.sort_by(f64::total_cmp);
        let percentile =
            |percent: usize| ticks.get(ticks.len().saturating_sub(1) * percent / 100).copied().unwrap_or(0.0);
        let level = session.stack().bundle().level.title();
        let seed = session.settings().seed;
        let outcome = session.frame(1).outcome;
        let metrics = session.metrics();
        if let Some(Value::Object(more)) = more_fields {
            let mut report = json!({
                "level": level,
                "seed": seed,
                "ticks": session.clock(),
                "hash": session.hash_text(),
                "outcome": outcome,
                "metrics": metrics.value,
                "timing": {"wall_s": wall, "tick_p50_us": percentile(50), "tick_p99_us": percentile(99), "tick_max_us": percentile(100)},
            });
            for (name, value) in more {
                report[name] = value;
            }
            return super::print_json(&report);
        }
        let played = session.clock() as f64 / f64::from(TICK_RATE);
        super::print(&format!(
            "{level}, seed {seed}: {outcome} after {played:.1} s, hash {}\n{:.0} times real time; tick p50 {:.0} µs, p99 {:.0} µs, max {:.0} µs\n\n{}",
            session.hash_text().unwrap_or("unknown".into()),
            played / wall,
            percentile(50),
            percentile(99),
            percentile(100),
            metrics.text,
        ))
    }
}
