//! Watches each agent for signs that its design or the level is at fault.

use super::Mind;
use crate::body::Body;
use crate::math::degrees_between;
use crate::metrics::Metrics;
use crate::notes::{Note, What};
use crate::rules::{Env, Rules};
use crate::traffic::Traffic;
use crate::{DT, Id, TICK_RATE};
use glam::Vec3;
use rookery_ai::{Arena, Scene, prefetch};
use rookery_space::NoPath;

/// One agent repeats a warning no sooner than this.
const QUIET_SECONDS: f32 = 10.0;
const ORBIT_DEGREES: f32 = 720.0;
/// Changes of mind are forgotten at one a second, and this many at once are flapping.
const FLAP_LIMIT: f32 = 6.0;
const PATIENCE_TICKS: u32 = TICK_RATE;

#[derive(Clone, Copy)]
pub enum Trouble {
    Stuck,
    Orbiting,
    Flapping,
    EmptyQuery,
    NoPath,
    OverBudget,
}

#[derive(Clone, Default)]
pub struct Watch {
    /// Made at its first warning, which most never give.
    warned_at: Option<Box<[Option<u64>; 6]>>,
    pub is_stuck: bool,
    /// On this tick: the first leaf at work, if it has just begun, and whether a query left no point.
    pub took_up: Option<usize>,
    pub is_empty: bool,
    last_failure: Option<NoPath>,
    refused_at: Option<u64>,
    waited: u32,
    /// The goal, the bearing to it, and how far that bearing has swung.
    orbit: Option<(Vec3, Vec3, f32)>,
    /// The leaf that it last took up, and the one before that.
    doing: [Option<usize>; 2],
    flaps: f32,
}

impl Watch {
    fn is_orbiting(&mut self, body: &Body, goal: Option<Vec3>) -> bool {
        let orbit = goal.filter(|goal| goal.distance(body.position) > body.radius * 2.0).map(|goal| {
            let bearing = goal - body.position;
            let same_goal = self.orbit.filter(|(last, ..)| *last == goal);
            (goal, bearing, same_goal.map_or(0.0, |(_, last, swung)| swung + degrees_between(last, bearing)))
        });
        self.orbit = orbit;
        orbit.is_some_and(|(.., swung)| swung > ORBIT_DEGREES)
    }

    /// Only a return to what it had just left counts, so a brisk sequence is not flapping.
    fn is_flapping(&mut self, doing: Option<usize>) -> bool {
        self.flaps = (self.flaps - DT).max(0.0);
        if doing.is_some() && doing != self.doing[0] {
            self.flaps = (self.flaps + f32::from(doing == self.doing[1])).min(FLAP_LIMIT + 1.0);
            self.doing = [doing, self.doing[0]];
        }
        self.flaps > FLAP_LIMIT
    }
}

impl Mind {
    /// Whether a search for a path has failed it within this long.
    pub fn was_refused_a_path(&self, tick: u64, seconds: f32) -> bool {
        self.watch.refused_at.is_some_and(|then| tick < then + crate::ticks(seconds))
    }
}

fn troubles(mind: &mut Mind, scene: Scene, body: &Body) -> [Option<Trouble>; 6] {
    let watch = &mut mind.watch;
    let route = &mind.route;
    watch.waited = if route.is_waiting { watch.waited + 1 } else { 0 };
    let is_stuck = std::mem::take(&mut watch.is_stuck);
    let failure = route.failure.or(route.last_failure);
    watch.refused_at = failure.map(|_| scene.tick).or(watch.refused_at);
    let has_failed = std::mem::replace(&mut watch.last_failure, failure) != failure && failure.is_some();
    let doing = watch.took_up.take();
    let is_empty = std::mem::take(&mut watch.is_empty);
    [
        is_stuck.then_some(Trouble::Stuck),
        (mind.stick.is_none() && scene.is_turn_of(body.id, 6) && watch.is_orbiting(body, route.goal))
            .then_some(Trouble::Orbiting),
        // A footballer's orders change with every touch of the ball.
        (watch.is_flapping(doing) && mind.stick.is_none()).then_some(Trouble::Flapping),
        is_empty.then_some(Trouble::EmptyQuery),
        (has_failed && !is_stuck).then_some(Trouble::NoPath),
        (watch.waited > PATIENCE_TICKS).then_some(Trouble::OverBudget),
    ]
}

fn describe(trouble: Trouble, mind: &Mind, rules: &Rules, body: &Body) -> String {
    let node = |index: Option<usize>| rules.breeds[mind.kind].tree.nodes.get(index?).map(|node| &*node.name);
    match trouble {
        Trouble::Stuck => format!("is stuck at {:.0}", body.position),
        Trouble::Orbiting => {
            format!("is orbiting {:.0}: it has gone round twice", mind.route.goal.unwrap_or_default())
        }
        Trouble::Flapping => {
            let [now, before] = mind.watch.doing.map(|index| node(index).unwrap_or("another"));
            format!("is flapping between `{before}` and `{now}`")
        }
        Trouble::EmptyQuery => format!(
            "has an empty query: `{}` left no point",
            mind.setback.as_ref().map_or("", |it| &it.plan.name)
        ),
        Trouble::NoPath => {
            let instead = if mind.route.falls_short().is_some() { "; it goes as near as it can" } else { "" };
            format!("has no path: {}{instead}", mind.watch.last_failure.unwrap_or(NoPath::Unreachable))
        }
        Trouble::OverBudget => {
            "is over budget: it has waited a second for a path; raise `paths.budget`".into()
        }
    }
}

pub fn watch(
    minds: &mut Arena<Mind>,
    bodies: &Arena<Body>,
    env: Env,
    traffic: &Traffic,
    metrics: &mut Metrics,
    notes: &mut Vec<Note>,
    troubled: &mut Vec<Vec<(Id, String)>>,
) {
    let shares = env.crew.share(minds, troubled, |mut share, troubled| {
        while let Some((id, mind)) = share.next() {
            // A car on the road has no path and runs no query.
            let Some(body) = bodies.get(id).filter(|_| !traffic.is_on_the_road(id)) else { continue };
            share.upcoming(2).inspect(|later| prefetch(&later.watch)).inspect(|later| prefetch(&later.route));
            for trouble in troubles(mind, env.scene, body).into_iter().flatten() {
                let warned_at = &mut mind.watch.warned_at.get_or_insert_default()[trouble as usize];
                if warned_at.is_none_or(|tick| env.has_passed(tick, QUIET_SECONDS)) {
                    *warned_at = Some(env.tick);
                    troubled.push((id, describe(trouble, mind, env.rules, body)));
                }
            }
            mind.route.last_failure = None;
        }
    });
    for (id, words) in shares.iter_mut().flat_map(|troubled| troubled.drain(..)) {
        let Some(body) = bodies.get(id) else { continue };
        tracing::warn!(target: super::LOG, tick = env.tick, agent = id.0, "{} {words}", body.kind);
        metrics.warnings += 1;
        notes.push(Note::of(body, What::Warning(words)));
    }
}
