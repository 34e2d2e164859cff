//! Runs a query for an agent that is not there, to see what it would choose.

use super::QueryReport;
use super::overlay::score_shapes;
use crate::World;
use crate::agent::{Mind, Reader};
use crate::body::Body;
use crate::frame::{Meaning, Shape};
use glam::Vec3;
use rookery_ai::eqs::{Decision, Pose};
use rookery_ai::perception::Belief;
use serde::{Deserialize, Serialize};

const MOST_POINTS_SHOWN: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub query: String,
    /// The kind whose size, gait, allies and weights it has.
    pub kind: String,
    pub at: Vec3,
    /// The step whose points are shown, from 0 for the generator. `None` shows the end.
    pub stage: Option<usize>,
}

impl World {
    /// The run that an agent at the probe would make if it saw the player, or `target` in its place.
    /// `None` if the tuning lacks the query or the kind.
    pub fn probe(&self, probe: &Probe, target: Option<Pose>) -> Option<Decision> {
        let env = self.env();
        let tuning = &self.rules.tuning;
        let kind = tuning.enemies.get_index_of(&probe.kind)?;
        let breed = &self.rules.breeds[kind];
        let query = tuning.queries.get_index_of(&probe.query)?;
        let ship = self.state.bodies.get(self.state.player());
        let target = target.or(ship.map(Pose::of));
        let facing = target.map_or(Vec3::ZERO, |target| target.position - probe.at).normalize_or(Vec3::NEG_Z);
        let mut body = Body::new(crate::Id(u32::MAX), &probe.kind, breed.build.clone(), probe.at, facing);
        if body.traveller().on_foot {
            body.position = self
                .space
                .walkways(body.traveller())
                .ground_at(probe.at)
                .map_or(probe.at, |footing| footing.point);
        }
        let mut mind =
            Mind::new(env, kind, 0, (Pose::of(&body), facing), crate::math::stream(0, "/probe", 0));
        let mut known = self.state.known();
        // It borrows what is meant for one agent from the first of its kind.
        let like = self.state.minds.iter().find(|(_, mind)| mind.kind == kind);
        let landmarks = like.map(|(id, _)| self.state.landmarks.lent(id, body.id));
        known.landmarks = landmarks.as_ref().unwrap_or(known.landmarks);
        if let Some((_, like)) = like {
            mind.board = like.board.clone();
            mind.squad = like.squad;
            mind.senses = like.senses.clone();
        }
        mind.focus = target.map(|pose| Belief {
            facing: pose.facing,
            eye_height: ship.map_or(0.0, |ship| ship.capsule().eye().y),
            sensed_at: env.tick,
            in_sight_since: Some(env.tick),
            ..Belief::new(self.state.player(), pose.position)
        });
        mind.senses.beliefs.retain(|belief| belief.target != self.state.player());
        mind.senses.beliefs.extend(mind.focus);
        mind.fill_contexts(&env, &known, &body);
        let reader = Reader::new(&env, &known, &mind, &body);
        let situation = match query == breed.targets_by {
            true => reader.line_up(query, self.state.seed),
            false => reader.situation(query, None, self.state.seed),
        };
        Some(env.run_query(&breed.queries[query], situation).0)
    }
}

impl Probe {
    /// The run in full, and the points of the chosen step with those that it dropped.
    pub fn explain(&self, decision: &Decision) -> (QueryReport, Vec<Shape>) {
        let (report, dropped) = decision.report_up_to(self.stage.unwrap_or(usize::MAX));
        let is_the_end = self.stage.is_none_or(|stage| stage + 1 >= report.stages.len());
        let stride = (report.survivors.len() + dropped.len()).div_ceil(MOST_POINTS_SHOWN).max(1);
        let survivors = Vec::from_iter(report.survivors.iter().copied().step_by(stride));
        let dropped = dropped.into_iter().step_by(stride).map(|point| Shape::Point(point, Meaning::Dropped));
        let scored = score_shapes(&survivors, usize::MAX, report.winner.filter(|_| is_the_end));
        let shapes = dropped.chain(scored).chain([Shape::Point(self.at, Meaning::Probe)]).collect();
        (report, shapes)
    }
}
