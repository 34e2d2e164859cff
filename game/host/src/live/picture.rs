//! What a window is given to draw.

use crate::net::Guest;
use crate::{Session, Setup};
use rookery_content::Stack;
use rookery_link::Settings;
use rookery_link::company::Company;
use rookery_link::timeline::Playback;
use rookery_sim::Outcome;
use rookery_sim::metrics::Readings;
use rookery_sim::survey::HeatMap;
use rookery_sim::view::{Frame, Shape};
use rookery_sim::world::Save;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The two latest frames, to move between.
#[derive(Clone)]
pub struct Picture {
    pub frame: Arc<Frame>,
    pub earlier: Arc<Frame>,
    pub(super) arrived: Instant,
    /// The real time between the two.
    pub(super) span: Duration,
    pub stack: Arc<Stack>,
    pub settings: Settings,
    pub playback: Playback,
    pub map: Option<Arc<HeatMap>>,
    pub shapes: Arc<Vec<Shape>>,
    /// What a saved game would hold.
    pub saves: Arc<[Save]>,
    /// The metrics, once the fight is over.
    pub results: Option<Arc<Readings>>,
    /// When it changes, the window takes its aim from the frame.
    pub seating: u64,
    /// Only in a network match.
    pub company: Option<Company>,
    /// Why the last match that was joined is over.
    pub parting: Option<String>,
}

impl Picture {
    /// With nothing to move from.
    pub fn still(session: &Session) -> Self {
        Self::of(session, Arc::new(session.stack().clone()), Arc::default())
    }

    pub(super) fn of(session: &Session, stack: Arc<Stack>, shapes: Arc<Vec<Shape>>) -> Self {
        let frame = Arc::new(session.frame(usize::MAX));
        let world = session.world();
        Self {
            earlier: frame.clone(),
            frame,
            arrived: Instant::now(),
            span: Duration::ZERO,
            stack,
            settings: session.settings().clone(),
            playback: session.playback(),
            map: session.map(),
            shapes,
            saves: world.saves().into(),
            results: (world.outcome() != Outcome::Running).then(|| world.metrics_of_the_fight().into()),
            seating: session.seating,
            company: session.company.clone(),
            parting: None,
        }
    }

    /// Moving on from the last, at `period` for each tick.
    pub(super) fn after(self, last: Option<Self>, period: Duration) -> Self {
        match last {
            Some(Self { frame, earlier, arrived, span, .. }) if frame.tick == self.frame.tick => {
                Self { earlier, arrived, span, ..self }
            }
            Some(last) if last.frame.tick < self.frame.tick && !self.settings.paused => Self {
                span: period * (self.frame.tick - last.frame.tick) as u32,
                earlier: last.frame,
                ..self
            },
            _ => self,
        }
    }

    /// `None` until the match is there to be seen.
    pub fn of_a_guest(guest: &Guest, last: Option<Self>) -> Option<Self> {
        let (frame, stack) = guest.view()?;
        let period = guest.period();
        let last =
            last.filter(|last| last.is_a_guests() && last.seating == guest.seating && period.is_some());
        Some(Self {
            earlier: last.map_or(frame.clone(), |last| last.frame),
            frame,
            arrived: Instant::now(),
            span: period.unwrap_or_default(),
            stack,
            settings: Settings { paused: period.is_none(), ..Setup::plain_settings() },
            playback: Playback { is_replaying: guest.is_replaying(), ..Playback::default() },
            map: None,
            shapes: Arc::default(),
            saves: Arc::default(),
            results: guest.results().map(Arc::new),
            seating: guest.seating,
            company: Some(guest.company()),
            parting: None,
        })
    }

    pub fn is_a_guests(&self) -> bool {
        self.company.as_ref().is_some_and(|company| !company.is_ours())
    }

    /// How far to draw from the earlier frame towards the latest.
    pub fn blend(&self) -> f32 {
        if self.span.is_zero() { 1.0 } else { self.arrived.elapsed().div_duration_f32(self.span).min(1.0) }
    }
}
