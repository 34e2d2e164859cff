//! Lag compensation. A guest sees the others some ticks late, so its shots meet them where they were that long ago.

use super::targets::Touch;
use crate::blow::Blow;
use crate::body::Body;
use crate::{DT, Id, MOST_LAG};
use glam::Vec3;
use rookery_ai::Arena;
use rookery_space::Geometry;
use std::collections::VecDeque;
use std::sync::Arc;

/// The latest ticks, newest first. Each is in the order of the ids.
#[derive(Clone, Default)]
pub struct Hindsight(VecDeque<Arc<[Trace]>>);

/// One body's move in one tick.
#[derive(Clone, Copy)]
struct Trace {
    id: Id,
    from: Vec3,
    to: Vec3,
    extent: f32,
}

impl Trace {
    /// The body as it made this move.
    fn replay(&self, body: &Body) -> Body {
        Body {
            last_position: self.from,
            position: self.to,
            velocity: (self.to - self.from) / DT,
            ..body.clone()
        }
    }
}

impl Hindsight {
    /// Once a tick, when the bodies have moved.
    pub fn remember(&mut self, bodies: &Arena<Body>) {
        let touchable = bodies.values().iter().filter(|body| !body.untouchable);
        let traces = touchable.map(|body| Trace {
            id: body.id,
            from: body.last_position,
            to: body.position,
            extent: body.extent(),
        });
        self.0.truncate(MOST_LAG.into());
        self.0.push_front(traces.collect());
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|tick| size_of_val(&tick[..])).sum()
    }

    /// As far back as it goes, if that is less.
    fn ago(&self, lag: u8) -> Option<&[Trace]> {
        self.0.get(usize::from(lag)).or(self.0.back()).map(|tick| &tick[..])
    }

    pub fn reaches(&self, lag: u8) -> bool {
        lag > 0 && !self.0.is_empty()
    }

    /// The living foes of a pawn, where they were.
    pub fn foes_as_seen(&self, lag: u8, pawn: &Body, bodies: &Arena<Body>) -> Vec<Body> {
        let as_seen = |trace: &Trace| {
            bodies
                .get(trace.id)
                .filter(|body| pawn.faction.fights(body.faction))
                .map(|body| trace.replay(body))
        };
        self.ago(lag).into_iter().flatten().filter_map(as_seen).collect()
    }

    /// The first foe that a shot touches within `seconds`, and how far that has moved since.
    pub fn first_touch<'a>(
        &self,
        lag: u8,
        (geometry, bodies): (&Geometry, &'a Arena<Body>),
        blow: &Blow,
        (from, velocity): (Vec3, Vec3),
        (radius, seconds): (f32, f32),
    ) -> Option<(Touch<'a>, Vec3)> {
        let reach = velocity.length() * seconds + radius;
        let touch = |trace: &Trace| {
            let is_near = trace.from.distance(from) <= reach + trace.extent + trace.from.distance(trace.to);
            let body = bodies.get(Some(trace.id).filter(|_| is_near)?)?;
            (body.faction.bit & blow.faction.foes != 0).then_some(())?;
            // The shot is carried along with the body to the present, which comes to the same.
            let moved = body.last_position - trace.from;
            let quicker = (body.position - trace.to - moved) / DT;
            body.touched_by(from + moved, velocity + quicker, radius)?;
            let come = blow.origin.distance(from);
            let (time, part) =
                trace.replay(body).touched_in_the_open(geometry, (from, velocity), radius, seconds, come)?;
            Some((Touch { body, part, time }, moved))
        };
        self.ago(lag)?.iter().filter_map(touch).min_by(|a, b| a.0.time.total_cmp(&b.0.time))
    }
}
