//! One finding, and its recording.

use super::take::{Subject, Trail};
use glam::Vec3;
use rookery_content::accepted::FlawKind;
use rookery_host::{Destination, Session, Setup};
use rookery_link::{Checkpoint, Settings};
use serde::Serialize;
use std::path::{Path, PathBuf};

const ROUTE_TICKS: u64 = 10;

#[derive(Clone, Serialize)]
pub struct Flaw {
    pub kind: FlawKind,
    pub says: String,
    pub position: Vec3,
    /// How far from that the places go that were merged into it.
    pub radius: f32,
    pub recording: PathBuf,
    /// The tick of its recording at which to look.
    pub tick: u64,
    /// The level's reason, if it is meant to be so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The player's, in its recording.
    #[serde(skip)]
    pub route: Vec<Vec3>,
    #[serde(skip)]
    pub(super) trail: Trail,
}

impl std::fmt::Debug for Flaw {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}: {}", self.title(), self.says)
    }
}

impl Flaw {
    pub(super) fn new(kind: FlawKind, position: Vec3, says: String, trail: Trail, tick: u64) -> Self {
        Self {
            kind,
            says,
            position,
            radius: 0.0,
            recording: PathBuf::new(),
            tick,
            reason: None,
            route: Vec::new(),
            trail,
        }
    }

    pub(super) fn title(&self) -> String {
        format!("{} at {}", self.kind.word(), self.position.round().as_ivec3())
    }

    pub(super) fn over(self, places: impl Iterator<Item = Vec3>) -> Self {
        Self { radius: places.map(|place| place.distance(self.position)).fold(0.0, f32::max), ..self }
    }

    pub(super) fn recorded(&self, subject: &Subject, path: &Path) -> anyhow::Result<Self> {
        rookery_host::require_recordable(path)?;
        let settings = Settings { seed: subject.seed, threads: 1, ..Setup::plain_settings() };
        let bundle = subject.stack.bundle().clone();
        let mut session = Session::new(Checkpoint { bundle, settings, last_death: None, recording: None })?;
        session.record_to(Destination::File(path.into()))?;
        let mut commands = self.trail.commands().into_iter().peekable();
        let mut route = Vec::new();
        while session.now() < self.trail.end.max(1) {
            while let Some((_, command)) = commands.next_if(|(tick, _)| *tick <= session.now()) {
                session.follow(command);
            }
            session.tick();
            let world = session.world();
            route.extend(world.position_of(world.player()).filter(|_| world.tick() % ROUTE_TICKS == 1));
            if session.now() == self.tick.max(1) {
                session.execute(&format!("mark {}: {}", self.kind.word(), self.says), Path::new("")).ok();
            }
        }
        session.flush_recording()?;
        Ok(Self { recording: path.into(), route, ..self.clone() })
    }
}

/// Groups in which each is the neighbour of another, the largest first.
pub(super) fn clusters<T>(
    mut items: Vec<T>,
    place: impl Fn(&T) -> Vec3,
    are_neighbours: impl Fn(Vec3, Vec3) -> bool,
) -> Vec<Vec<T>> {
    let mut groups = Vec::new();
    while !items.is_empty() {
        let mut group = vec![items.remove(0)];
        for index in 0.. {
            let Some(at) = group.get(index).map(&place) else { break };
            group.extend(items.extract_if(.., |other| are_neighbours(place(other), at)));
        }
        groups.push(group);
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}
