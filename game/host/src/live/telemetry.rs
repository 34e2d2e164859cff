//! Tells consoles what is happening, at a steady rate and only when something has changed.

use crate::{Session, logging};
use crossbeam_channel::{Sender, TrySendError};
use rookery_content::Bundle;
use rookery_link::profile::Profile;
use rookery_link::{Scene, Settings, Update};
use rookery_sim::view::Shape;
use std::sync::Arc;
use std::time::{Duration, Instant};

const UPDATE_PERIOD: Duration = Duration::from_millis(50);
/// A crowd is told of less often, or writing and reading it would take a core from the fight.
const PERIOD_FOR_A_BODY: Duration = Duration::from_micros(125);
const LONGEST_PERIOD: Duration = Duration::from_millis(500);
const PROFILE_PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Telemetry {
    watchers: Vec<Watcher>,
    next_update: Option<Instant>,
    tick_micros: f32,
    profile: Option<(Instant, Arc<Profile>)>,

    /// Overlays rerun queries in full, so while time runs they are drawn at the update rate.
    shapes: Option<(Instant, Settings, Arc<Vec<Shape>>)>,
}

struct Watcher {
    updates: Sender<Box<Update>>,
    seen: Seen,
    is_behind: bool,
    dropped: u64,
}

/// How far a watcher has been told.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Seen {
    revision: Option<u64>,
    epoch: Option<u64>,
    assets: Option<u64>,
    samples: u64,
    marks: u64,
    logs: u64,
}

impl Telemetry {
    pub fn add_watcher(&mut self, updates: Sender<Box<Update>>) {
        self.watchers.push(Watcher { updates, seen: Seen::default(), is_behind: true, dropped: 0 });
    }

    pub fn note_change(&mut self) {
        for watcher in &mut self.watchers {
            watcher.is_behind = true;
        }
    }

    pub fn note_tick(&mut self, took: Duration) {
        self.tick_micros += (took.as_secs_f32() * 1e6 - self.tick_micros) * 0.02;
    }

    pub fn deadline(&self) -> Option<Instant> {
        let is_wanted = self.watchers.iter().any(|watcher| watcher.is_behind);
        is_wanted.then(|| self.next_update.unwrap_or_else(Instant::now))
    }

    pub fn publish_if_due(&mut self, session: &Session) {
        for watcher in &mut self.watchers {
            watcher.is_behind |= logging::recent().has_more(watcher.seen.logs);
        }
        if self.deadline().is_some_and(|deadline| deadline <= Instant::now()) {
            self.publish(session);
        }
    }

    pub fn publish(&mut self, session: &Session) {
        let bodies = session.world().state.bodies.values().len() as u32;
        self.next_update =
            Some(Instant::now() + (PERIOD_FOR_A_BODY * bodies).clamp(UPDATE_PERIOD, LONGEST_PERIOD));
        if !self.watchers.is_empty() {
            self.profile.take_if(|(made, _)| session.settings().paused || made.elapsed() > PROFILE_PERIOD);
            let profile = self
                .profile
                .get_or_insert_with(|| (Instant::now(), session.profile().unwrap_or_default().into()));
            let scene = Arc::new(Scene {
                profile: profile.1.clone(),
                shapes: self.shapes(session),
                tick_micros: self.tick_micros,

                ..session.scene()
            });
            self.watchers.retain_mut(|watcher| watcher.tell(session, scene.clone()));
        }
    }

    pub fn shapes(&mut self, session: &Session) -> Arc<Vec<Shape>> {
        let settings = session.settings();
        let is_fresh = |(drawn, with, _): &&(Instant, Settings, _)| {
            !settings.paused && with == settings && drawn.elapsed() < UPDATE_PERIOD
        };
        if let Some((_, _, shapes)) = self.shapes.as_ref().filter(is_fresh) {
            return shapes.clone();
        }
        let shapes = Arc::new(session.shapes());
        self.shapes = Some((Instant::now(), settings.clone(), Arc::clone(&shapes)));
        shapes
    }
}

impl Seen {
    /// What is new since this, and how far that goes.
    pub fn update(self, session: &Session, scene: Arc<Scene>) -> (Update, Self) {
        let charts = &session.charts;
        let mut seen = Self { revision: Some(session.revision), epoch: Some(charts.epoch), ..self };
        let is_retuned = seen.revision != self.revision;
        let is_rewritten = seen.epoch != self.epoch;
        if is_rewritten {
            seen.samples = 0;
            seen.marks = 0;
        }
        let other_samples = || charts.other.iter().flat_map(|other| other.samples.read(&mut 0)).collect();
        let bundle = session.stack().bundle();
        let bare = |mut bundle: Bundle| {
            bundle.assets.files.clear();
            bundle
        };
        seen.assets = Some(bundle.assets.fingerprint());
        let update = Update {
            assets: (seen.assets != self.assets).then(|| bundle.assets.clone()),
            bundle: is_retuned.then(|| bare(bundle.clone())),
            latest: is_retuned.then(|| bare(session.latest_bundle())),
            scene,
            other_samples: is_rewritten.then(other_samples),
            samples: charts.lines.samples.read(&mut seen.samples),
            marks: charts.lines.marks.read(&mut seen.marks),
            logs: logging::recent().read(&mut seen.logs),
            dropped: 0,
        };
        (update, seen)
    }
}

impl Watcher {
    /// False once it has gone.
    fn tell(&mut self, session: &Session, scene: Arc<Scene>) -> bool {
        let (update, seen) = self.seen.update(session, scene);
        let update = Update { dropped: self.dropped, ..update };
        match self.updates.try_send(Box::new(update)) {
            Ok(()) => (self.seen, self.is_behind) = (seen, false),
            Err(TrySendError::Full(_)) => self.dropped += 1,
            Err(TrySendError::Disconnected(_)) => return false,
        }
        true
    }
}
