//! Times the latest ticks, part by part. It keeps a fixed number, and changes nothing in the fight.

use rookery_link::profile::{Profile, Row};
use rookery_sim::{Meter, World};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

const KEPT_TICKS: usize = 600;
const KEPT_SPANS: usize = 100_000;
/// Past this many names, the rest are counted under the last.
const MOST_NAMES: usize = 256;

pub struct Profiler(Mutex<Kept>);

struct Kept {
    epoch: Instant,
    names: Vec<String>,
    threads: Vec<ThreadId>,
    /// Those that have been entered and not left, outermost first.
    open: Vec<(ThreadId, Span)>,
    spans: VecDeque<Span>,
    ticks: VecDeque<Tick>,
    is_in_a_tick: bool,
    /// Rays and nodes, in all, as the tick began.
    counts: [u64; 2],
}

#[derive(Clone, Copy)]
struct Span {
    name: u8,
    depth: u8,
    /// In the order in which threads were first heard from. The tick's own is 0.
    thread: u8,
    began: Duration,
    took: Duration,
}

#[derive(Clone, Copy)]
struct Tick {
    number: u64,
    began: Duration,
    took: Duration,
    rays: u64,
    nodes: u64,
}

fn micros(time: Duration) -> f32 {
    time.as_secs_f32() * 1e6
}

impl Meter for Profiler {
    fn enter(&self, name: &str) {
        let kept = &mut *self.kept();
        if kept.is_in_a_tick {
            let index = kept.names.iter().position(|known| known == name).unwrap_or_else(|| {
                kept.names.extend((kept.names.len() < MOST_NAMES).then(|| name.to_owned()));
                kept.names.len() - 1
            });
            let own = thread::current().id();
            let thread = kept.threads.iter().position(|known| *known == own).unwrap_or_else(|| {
                kept.threads.push(own);
                kept.threads.len() - 1
            });
            let span = Span {
                name: index as u8,
                depth: kept.open.len() as u8,
                thread: thread as u8,
                began: kept.epoch.elapsed(),
                took: Duration::ZERO,
            };
            kept.open.push((own, span));
        }
    }

    fn leave(&self) {
        let kept = &mut *self.kept();
        let own = thread::current().id();
        if let Some(innermost) = kept.open.iter().rposition(|(thread, _)| *thread == own) {
            let (_, span) = kept.open.remove(innermost);
            if kept.spans.len() == KEPT_SPANS {
                kept.spans.pop_front();
            }
            kept.spans.push_back(Span { took: kept.epoch.elapsed() - span.began, ..span });
        }
    }
}

impl Default for Profiler {
    fn default() -> Self {
        let (names, threads, open, spans, ticks, counts) = Default::default();
        Self(Mutex::new(Kept {
            epoch: Instant::now(),
            names,
            threads,
            open,
            spans,
            ticks,
            is_in_a_tick: false,
            counts,
        }))
    }
}

impl Profiler {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What is played outside a tick, as for a seek, is not timed.
    pub fn begin_tick(&self, world: &World) {
        let kept = &mut *self.kept();
        kept.is_in_a_tick = true;
        kept.counts = [rookery_space::rays_cast(), world.nodes_expanded()];
        kept.ticks.push_back(Tick {
            number: 0,
            began: kept.epoch.elapsed(),
            took: Duration::ZERO,
            rays: 0,
            nodes: 0,
        });
    }

    pub fn end_tick(&self, world: &World) {
        let kept = &mut *self.kept();
        if let Some(tick) = kept.ticks.back_mut() {
            tick.number = world.tick();
            tick.took = kept.epoch.elapsed() - tick.began;
            tick.rays = rookery_space::rays_cast() - kept.counts[0];
            tick.nodes = world.nodes_expanded().saturating_sub(kept.counts[1]);
        }
        kept.is_in_a_tick = false;
        // A tick goes when its first spans have, so that each one kept is whole.
        let oldest = kept.spans.front().filter(|_| kept.spans.len() == KEPT_SPANS).map(|span| span.began);
        while kept.ticks.len() > KEPT_TICKS
            || kept.ticks.len() > 1 && oldest.is_some_and(|oldest| kept.ticks[0].began < oldest)
        {
            kept.ticks.pop_front();
        }
        let first = kept.ticks[0].began;
        while kept.spans.pop_front_if(|span| span.began < first).is_some() {}
    }

    pub fn report(&self, world: &World) -> Profile {
        let kept = self.kept();
        let count = kept.ticks.len().max(1) as f32;
        let mut rows = Vec::from_iter(kept.names.iter().map(|name| {
            (0, Row { name: name.trim_matches('`').into(), runs: 0.0, mean_us: 0.0, worst_us: 0.0 })
        }));
        for span in &kept.spans {
            let (depth, row) = &mut rows[usize::from(span.name)];
            *depth = span.depth;
            row.runs += count.recip();
            row.mean_us += micros(span.took) / count;
            row.worst_us = row.worst_us.max(micros(span.took));
        }
        rows.retain(|(_, row)| row.runs > 0.0);
        rows.sort_by(|a, b| b.1.mean_us.total_cmp(&a.1.mean_us));
        let at_depth =
            |is_inner: bool| rows.iter().filter(|it| (it.0 > 0) == is_inner).map(|it| it.1.clone()).collect();
        let mean = |of: fn(&Tick) -> f32| kept.ticks.iter().map(of).fold(0.0, |sum, it| sum + it) / count;
        Profile {
            ticks_us: kept.ticks.iter().map(|tick| micros(tick.took)).collect(),
            systems: at_depth(false),
            queries: at_depth(true),
            queues: world.queues().map(|(name, depth)| (name.to_owned(), depth)).into(),
            rays: mean(|tick| tick.rays as f32),
            nodes: mean(|tick| tick.nodes as f32),
            memory_bytes: memory_stats::memory_stats().map(|it| it.physical_mem),
            history_bytes: 0,
            frames_per_second: None,
        }
    }

    /// In the Trace Event format, which Perfetto opens.
    pub fn trace(&self) -> Value {
        let kept = self.kept();
        let us = |time: Duration| time.as_nanos() as f64 / 1e3;
        let slice = |name: &str, thread: u8, began, took, args: Value| json!({"name": name, "ph": "X", "pid": 1, "tid": u32::from(thread) + 1, "ts": us(began), "dur": us(took), "args": args});
        let ticks = kept.ticks.iter().flat_map(|it| {
            let counter = json!({"name": "work", "ph": "C", "pid": 1, "ts": us(it.began), "args": {"rays": it.rays, "nodes": it.nodes}});
            [slice("tick", 0, it.began, it.took, json!({"tick": it.number})), counter]
        });
        let spans = kept
            .spans
            .iter()
            .map(|it| slice(&kept.names[usize::from(it.name)], it.thread, it.began, it.took, json!({})));
        let thread =
            json!({"name": "thread_name", "ph": "M", "pid": 1, "tid": 1, "args": {"name": "simulation"}});
        json!({"traceEvents": Vec::from_iter([thread].into_iter().chain(ticks).chain(spans))})
    }
}
