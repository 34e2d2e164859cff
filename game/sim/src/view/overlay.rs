//! Shapes that show how agents think.

use crate::agent::Mind;
use crate::body::Body;
use crate::frame::{Meaning, Shape};
use crate::{Id, World};
use glam::Vec3;
use rookery_ai::perception::Awareness;

use rookery_space::Aabb;
use serde::{Deserialize, Serialize};

const NEAR_CONE_RADII: f32 = 3.5;
const CONE_RIM_POINTS: usize = 24;
/// With all agents shown, each shows only this many of its best query points.
const POINTS_EACH: usize = 40;
const MOST_AGENTS: usize = 64;
const MOST_CELLS: usize = 1500;
/// How far about one agent the octree is shown.
const OCTREE_REACH: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Sight,
    Query,
    Paths,
    Octree,
    Navmesh,
    Layout,
    Tactics,
    Cover,
}

impl Overlay {
    pub const ALL: [Self; 8] = [
        Self::Sight,
        Self::Query,
        Self::Paths,
        Self::Octree,
        Self::Navmesh,
        Self::Layout,
        Self::Tactics,
        Self::Cover,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Sight => "sight",
            Self::Query => "query",
            Self::Paths => "paths",
            Self::Octree => "octree",
            Self::Navmesh => "navmesh",
            Self::Layout => "layout",
            Self::Tactics => "tactics",
            Self::Cover => "cover",
        }
    }
}

/// The best `most` of some points that are in falling order of score, and the winner.
pub(super) fn score_shapes(scored: &[(Vec3, f32)], most: usize, winner: Option<Vec3>) -> Vec<Shape> {
    let best = scored.first().map_or(0.0, |it| it.1);
    let worst = scored.last().map_or(0.0, |it| it.1);
    let shape = |&(point, score): &(Vec3, f32)| {
        Shape::Point(point, Meaning::Score((score - worst) / (best - worst).max(1e-6)))
    };
    // Best last, so that a flat view draws it on top.
    let others = scored.iter().take(most).rev().filter(|(point, _)| Some(*point) != winner).map(shape);
    others.chain(winner.map(|winner| Shape::Point(winner, Meaning::Winner))).collect()
}

impl World {
    pub fn markings(&self) -> Vec<Shape> {
        self.state.modes.in_play().flat_map(|mode| mode.markings(self.env())).collect()
    }

    /// For one agent, or with `None` for all.
    pub fn overlay(&self, overlay: Overlay, only: Option<Id>) -> Vec<Shape> {
        let minds =
            self.state.minds.iter().filter(|(id, _)| only.is_none_or(|only| only == *id)).take(MOST_AGENTS);
        let agents = minds.filter_map(|(id, mind)| Some((mind, self.state.bodies.get(id)?)));
        match overlay {
            Overlay::Sight => {
                agents.flat_map(|(mind, body)| self.sight(mind, body, only.is_some())).collect()
            }
            Overlay::Query => agents
                .flat_map(|(mind, _)| self.scores(mind, only.map_or(POINTS_EACH, |_| usize::MAX)))
                .collect(),
            Overlay::Paths => {
                let agents = Vec::from_iter(agents);
                let roads = agents
                    .iter()
                    .flat_map(|(_, body)| self.state.traffic.shapes(&self.state.bodies, self.env(), body.id));
                let travelling = agents.iter().copied().filter(|(mind, _)| !mind.route.waypoints.is_empty());
                let path = |(mind, body): (&Mind, &Body)| {
                    [body.position].into_iter().chain(mind.route.waypoints.iter().copied()).collect()
                };
                travelling.map(|agent| Shape::Line(path(agent), Meaning::Path)).chain(roads).collect()
            }
            Overlay::Octree => self.octree_slice(only),
            Overlay::Navmesh => self.navmesh_shapes(only),
            Overlay::Cover => self.cover_shapes(only),
            Overlay::Tactics => self
                .state
                .modes
                .in_play()
                .flat_map(|mode| mode.tactics(&self.state, self.env(), only))
                .collect(),
            Overlay::Layout => self.layout_shapes(),
        }
    }

    /// The cone's level outline, a small copy of the whole that can be read from inside it, and where
    /// an unseen target is believed to be.
    fn sight(&self, mind: &Mind, body: &Body, in_full: bool) -> Vec<Shape> {
        let kind = mind.tuning(&self.rules);
        let sight = &kind.perception.sight;
        let meaning = match mind.awareness {
            Awareness::Patrolling => Meaning::Unaware,
            Awareness::Searching => Meaning::Suspicious,
            Awareness::Attacking => Meaning::Alert,
        };
        let axes = crate::math::axes(body.facing);
        let range = sight.range * mind.handicap.sight;
        let edge = |off_axis: f32, round: f32, reach: f32| {
            let (out, along) = libm::sincosf(off_axis.to_radians());
            let (rise, run) = libm::sincosf(round.to_radians());
            body.eye() + axes * Vec3::new(run * out, rise * out, along) * reach
        };
        let shares = || (0..=CONE_RIM_POINTS).map(|step| step as f32 / CONE_RIM_POINTS as f32);
        let fan = |round: f32, reach: f32| {
            let arc = shares().map(|share| edge(sight.cone * (share - 0.5), round, reach));
            [body.eye()].into_iter().chain(arc).chain([body.eye()]).collect()
        };
        let rim = |reach: f32| shares().map(|share| edge(sight.cone * 0.5, share * 360.0, reach)).collect();
        let near = range.min(body.radius * NEAR_CONE_RADII);
        let mut lines = vec![fan(0.0, range), fan(90.0, near), fan(0.0, near), rim(near)];
        if in_full {
            lines.extend([fan(90.0, range), rim(range)]);
        }
        let mut shapes = Vec::from_iter(lines.into_iter().map(|line| Shape::Line(line, meaning)));
        shapes.extend(
            mind.focus
                .filter(|belief| belief.in_sight_since.is_none())
                .map(|belief| Shape::Point(belief.position, Meaning::Belief)),
        );
        shapes
    }

    fn scores(&self, mind: &Mind, most: usize) -> Vec<Shape> {
        let report = mind.decision.as_ref().map(|decision| decision.report()).unwrap_or_default();
        score_shapes(&report.survivors, most, report.winner)
    }

    /// The open cells at the height of one agent, or across the level at the player's.
    fn octree_slice(&self, only: Option<Id>) -> Vec<Shape> {
        let octree = &self.space.octree;
        let bounds = self.space.geometry.bounds;
        let centre = self
            .state
            .bodies
            .get(only.unwrap_or(self.state.player()))
            .map_or(bounds.centre(), |body| body.position);
        let area = only.map_or(bounds, |_| Aabb::around(centre, OCTREE_REACH));
        let mut cells = Vec::new();
        octree.visit(&Aabb { min: area.min.with_y(centre.y), max: area.max.with_y(centre.y) }, &mut |cell| {
            cells.push(octree.cells()[cell as usize].aabb)
        });
        cells.sort_by_key(|cell| cell.clamp(centre).distance_squared(centre).to_bits());
        // Drawn a little below the agent, since a slice through the eye would look like one line.
        let height = centre.y - octree.voxel;
        let outline = |Aabb { min, max }: Aabb| {
            let corners = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z), (min.x, min.z)];
            Shape::Line(corners.map(|(x, z)| Vec3::new(x, height, z)).into(), Meaning::Cell)
        };
        cells.into_iter().take(MOST_CELLS).map(outline).collect()
    }
}
