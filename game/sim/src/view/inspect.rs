//! One agent in detail, and where the living sit on their curves.

use crate::agent::{Mind, Reader};
use crate::body::Body;
use crate::frame::Plot;
use crate::math::degrees_between;
use crate::player::{Pawn, Rig};

use crate::{Id, World};
use glam::Vec3;
use rookery_ai::eqs::{Decision, QueryReport};
use rookery_ai::paths::Shortfall;
use rookery_ai::perception::Sense;
use rookery_ai::tree::Status;
use rookery_content::tuning::{Gait, Key};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub id: Id,
    pub kind: String,
    pub state: String,
    pub position: Vec3,
    pub health: f32,
    /// Short sentences on what it is doing.
    pub facts: Vec<String>,
    /// The kind's own values, and the others that its tree reads.
    pub blackboard: BTreeMap<String, f32>,
    /// The one that it acts on is first.
    pub beliefs: Vec<BeliefView>,
    /// Depth first, from the root.
    pub tree: Vec<NodeView>,
    pub query: Option<QueryReport>,
    #[serde(default)]
    pub plots: Vec<Plot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeliefView {
    pub target: Id,
    pub position: Vec3,
    pub facing: Vec3,
    pub in_sight: bool,
    pub suspicion: f32,
    pub confidence: f32,
    pub summary: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeView {
    pub name: String,
    pub depth: usize,
    /// Its type, and its condition if it has one.
    pub detail: String,
    pub status: NodeStatus,
    /// Of the time of all of its kind, for which it has run.
    #[serde(default)]
    pub share: f32,
}

/// How a node fared on the latest tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NodeStatus {
    Idle,
    Barred,
    Running,
    Succeeded,
    Failed,
}

impl Inspection {
    pub fn blackboard_text(&self) -> Option<String> {
        let values =
            self.blackboard.iter().map(|(key, value)| format!("{key} {}", (value * 100.0).round() / 100.0));
        values.reduce(|all, one| format!("{all}, {one}")).map(|all| format!("blackboard: {all}"))
    }
}

impl NodeStatus {
    pub fn mark(self) -> char {
        match self {
            Self::Idle => '·',
            Self::Barred => '-',
            Self::Running => '▶',
            Self::Succeeded => '✓',
            Self::Failed => '✗',
        }
    }
}

impl World {
    pub fn inspect(&self, id: Id) -> Option<Inspection> {
        let body = self.state.bodies.get(id)?;
        let mind = self.state.mind_of(id);
        let armour = if body.max_armour > 0.0 {
            format!(", armour {:.0} of {:.0}", body.armour, body.max_armour)
        } else {
            String::new()
        };
        let vitals = format!(
            "health {:.0} of {:.0}{armour}, {:.1} m/s",
            body.health,
            body.max_health,
            body.velocity.length()
        );
        Some(Inspection {
            id,
            kind: body.kind.to_string(),
            state: self.state_of(body).to_owned(),
            position: body.position,
            health: body.health,
            facts: std::iter::once(vitals)
                .chain((body.seats > 0).then(|| format!("{} of {} seats taken", body.passengers, body.seats)))
                .chain(self.doings(id))
                .chain(self.state.minds.get(id).into_iter().flat_map(|mind| self.facts(mind, body)))
                .chain(self.tell_squad(id))
                .chain(self.tell_signals(id))
                .collect(),
            blackboard: mind.map(|mind| self.blackboard(mind, body)).unwrap_or_default(),
            beliefs: mind.map_or_else(Vec::new, |mind| self.beliefs(mind, body)),
            tree: mind.map_or_else(Vec::new, |mind| self.tree(mind)),
            plots: match self.state.pawns.get(id) {
                Some(Pawn { rig: Rig::Truck(truck), spec, .. }) => truck.plots(spec),
                _ => Vec::new(),
            },
            query: mind.and_then(|mind| mind.decision.as_ref()).map(|decision| decision.report()),
        })
    }

    /// What it does beside its tree, such as waiting at a junction, in short sentences.
    pub fn doings(&self, id: Id) -> Vec<String> {
        let of_modes = self.state.modes.in_play().flat_map(|mode| mode.facts(&self.state, self.env(), id));
        let on_foot = self.state.mind_of(id).into_iter().flat_map(|mind| self.footwork(mind));
        let passing = self.read(id, |reader| self.tell_passing(reader)).into_iter().flatten();
        of_modes.chain(self.state.traffic.facts(self.env(), id)).chain(on_foot).chain(passing).collect()
    }

    /// `None` for a body with no mind.
    fn read<T>(&self, id: Id, read: impl FnOnce(Reader) -> T) -> Option<T> {
        Some(read(Reader::new(
            &self.env(),
            &self.state.known(),
            self.state.mind_of(id)?,
            self.state.bodies.get(id)?,
        )))
    }

    fn footwork(&self, mind: &Mind) -> impl Iterator<Item = String> {
        /// Longer than a failed action waits before it tries again.
        const LATELY: f32 = 3.0;
        let route = &mind.route;
        let is_recent =
            |it: &&Shortfall| route.falls_short().is_some() || !self.env().has_passed(it.as_of, LATELY);
        let shortfall = route.shortfall.as_deref().filter(is_recent).map(|Shortfall { goal, reason, end, .. }| {
            format!("cannot reach {goal:.1} ({reason}), so it goes as near as it can: {end:.1}, {:.1} m short", end.distance(*goal))
        });
        let crossing = route
            .crossing
            .as_ref()
            .map(|it| format!("taking a {} to {:.1}", it.link.kind.word(), it.link.to));
        let courtesy = match mind.courtesy.giving_way(self.tick()) {
            Some((other, _)) => Some(format!("giving way to #{other}")),
            None => mind.courtesy.is_queueing().then(|| "waiting for another walker to make room".to_owned()),
        };
        let cover = mind.intent.cover.map(|place| {
            let how = if mind.intent.crouch { "down in" } else { "peeking from" };
            format!("{how} cover at {place:.1}{}", if mind.is_flanked() { ", and flanked" } else { "" })
        });
        [shortfall, crossing, courtesy, cover].into_iter().flatten()
    }

    /// Of a trap, a lamp or a checkpoint.
    pub fn explain_part(&self, name: &str) -> Option<Vec<String>> {
        self.state.modes.in_play().find_map(|mode| mode.explain(&self.state, self.env(), name))
    }

    pub fn decision_of(&self, id: Id) -> Option<&Decision> {
        self.state.mind_of(id)?.decision.as_deref()
    }

    /// The ticks back that are sure to hold one of an agent's looks.
    pub fn look_period(&self, id: Id) -> Option<u64> {
        Some(crate::ticks(self.state.mind_of(id)?.tuning(&self.rules).perception.sight.interval).max(1))
    }

    /// Its own facts, parts and values, and whatever else its tree reads. One that is unknown is left out.
    pub fn whole_blackboard(&self, id: Id) -> Vec<(&str, f32)> {
        let Some(mind) = self.state.mind_of(id) else { return Vec::new() };
        let own = self.rules.scope(mind.kind).own_keys();
        let keys = indexmap::IndexMap::<_, _>::from_iter(
            own.chain(self.rules.breeds[mind.kind].tree.facts().filter(|it| it.0.contains('.'))),
        );
        let values = self
            .read(id, |reader| Vec::from_iter(keys.into_iter().map(|(name, key)| (name, reader.read(key)))));
        values.into_iter().flatten().filter(|(_, value)| value.is_finite()).collect()
    }

    pub fn node_names(&self) -> Vec<&str> {
        let nodes = self.rules.breeds.iter().flat_map(|breed| &breed.tree.nodes);
        std::collections::BTreeSet::from_iter(nodes.map(|node| &*node.name)).into_iter().collect()
    }

    /// The enemies in which a node of this name has just begun.
    pub fn entering<'a>(&'a self, node: &'a str) -> impl Iterator<Item = Id> + 'a {
        let minds = self.state.minds.iter();
        minds
            .filter(|(_, mind)| self.rules.breeds[mind.kind].tree.has_entered(node, self.tick(), &mind.nodes))
            .map(|(id, _)| id)
    }

    fn facts(&self, mind: &Mind, body: &Body) -> Vec<String> {
        let kind = mind.tuning(&self.rules);
        let route = &mind.route;
        let travel = match (route.goal, route.failure) {
            _ if body.is_frozen => "frozen".to_owned(),
            _ if mind.is_stunned(self.env().scene) => "stunned".to_owned(),
            _ if mind.rush.is_some() => "charging".to_owned(),
            (None, _) => match body.gait {
                Gait::Fly => "hovering",
                Gait::Walk => "standing",
                Gait::Drive if self.state.traffic.is_on_the_road(body.id) => "on the road",
                Gait::Drive => "standing off the road",
                Gait::Hang | Gait::Mount => "fixed in place",
            }
            .to_owned(),
            (Some(goal), Some(reason)) => format!("no path to {goal:.0}: {reason}"),
            (Some(goal), None) if route.is_waiting => format!("waiting for a path to {goal:.0}"),
            (Some(goal), None) if route.has_arrived(body, 1.0) => format!("holding at {goal:.0}"),
            (Some(goal), None) => {
                let verb = match body.gait {
                    Gait::Walk => "walking",
                    Gait::Drive => "driving off the road",
                    _ => "flying",
                };
                format!("{verb} to {goal:.0}, {:.0} m left", route.length_from(body.position))
            }
        };
        let weapon = Some(mind.tell_guns(&self.rules, body).join(", ")).filter(|guns| !guns.is_empty());
        let melee = kind.melee.as_ref().map(|_| format!("melee {}", mind.swing.word()));
        let latch = kind.latch.as_ref().map(|_| format!("latch {}", mind.grip.word()));
        let charge = kind
            .charge
            .as_ref()
            .filter(|_| mind.rush.is_none())
            .map(|_| format!("charge {}", mind.wind_up.word()));
        let token = mind.turn.is_waiting(self.state.tick).then(|| "waiting for an attack token".to_owned());
        let parts = body.parts.iter().map(|part| match part.health {
            0.0 => format!("{} broken", part.name),
            health => format!("{} {health:.0}", part.name),
        });
        let parts = parts.reduce(|all, one| format!("{all}, {one}")).map(|all| format!("parts: {all}"));
        let is_recent = |it: &&Decision| !self.env().has_passed(it.tick, it.plan.query.interval + 1.0);
        let setback =
            mind.setback.as_deref().filter(is_recent).and_then(|it| {
                Some(format!("query {} found nothing: {}", it.plan.name, it.report().failure?))
            });
        [setback, Some(travel), weapon, melee, latch, charge, token, parts].into_iter().flatten().collect()
    }

    fn blackboard(&self, mind: &Mind, body: &Body) -> BTreeMap<String, f32> {
        let own = self.rules.scope(mind.kind).own_keys().filter(|(_, key)| matches!(key, Key::Own(_)));
        let read = self.rules.breeds[mind.kind]
            .tree
            .facts()
            .filter(|(_, key)| !matches!(key, Key::Is(_) | Key::SeesTarget));
        let values = self.read(body.id, |reader| {
            Vec::from_iter(own.chain(read).map(|(name, key)| (name.to_owned(), reader.read(key))))
        });
        values.into_iter().flatten().filter(|(_, value)| value.is_finite()).collect()
    }

    fn beliefs(&self, mind: &Mind, body: &Body) -> Vec<BeliefView> {
        let env = self.env();
        let kind = mind.tuning(&self.rules);
        let perception = &kind.perception;
        let mut beliefs = Vec::from_iter(&mind.senses.beliefs);
        beliefs.sort_by_key(|belief| Some(belief.target) != mind.focus.map(|focus| focus.target));
        let views = beliefs.into_iter().map(|belief| {
            let is_player = belief.target == self.player();
            let who = if is_player {
                "the player".to_owned()
            } else {
                format!("{} #{}", self.kind_of(belief.target).unwrap_or("agent"), belief.target)
            };
            let offset = belief.position - body.position;
            let age = env.since(belief.sensed_at);
            let distance = offset.length();
            let summary = match (belief.in_sight_since, belief.sense) {
                (Some(_), _) => format!(
                    "sees {who}: {distance:.0} m, {:.0}° off its nose",
                    degrees_between(body.facing, offset)
                ),
                (None, Sense::Sight) => format!("last saw {who} {age:.1} s ago, {distance:.0} m from here"),
                (None, Sense::Hearing) => format!("heard {who} {age:.1} s ago, {distance:.0} m from here"),
                (None, Sense::Told) => format!("told of {who} {age:.1} s ago, {distance:.0} m from here"),
                (None, Sense::Found) => {
                    format!("found a victim of {who} {age:.1} s ago, {distance:.0} m from here")
                }
                (None, Sense::Damage) => format!("hit by {who} {age:.1} s ago, from {distance:.0} m away"),
            };
            BeliefView {
                target: belief.target,
                position: belief.position,
                facing: belief.facing,
                in_sight: belief.in_sight_since.is_some(),
                suspicion: belief.suspicion,
                confidence: belief.confidence(env.scene, perception),
                summary,
            }
        });
        views.collect()
    }

    fn tree(&self, mind: &Mind) -> Vec<NodeView> {
        let views = self.rules.breeds[mind.kind].tree.nodes.iter().enumerate().map(|(index, node)| {
            let ran = mind.nodes.get(index).filter(|state| state.ran_on(self.state.tick));
            let status = ran.map_or(NodeStatus::Idle, |state| match state.status {
                Status::Barred | Status::CoolingDown | Status::NoToken => NodeStatus::Barred,
                Status::Running => NodeStatus::Running,
                Status::Success => NodeStatus::Succeeded,
                Status::Failure | Status::TimedOut => NodeStatus::Failed,
            });
            let mut detail = node.detail.clone();
            detail.extend(
                mind.nodes
                    .get(index)
                    .and_then(|state| state.score())
                    .map(|score| format!(", score {score:.2}")),
            );
            detail.push_str(match ran.map(|state| state.status) {
                Some(Status::CoolingDown) => ", cooling down",
                Some(Status::NoToken) => ", which it lacks",
                Some(Status::TimedOut) => ", timed out",
                _ => "",
            });
            let share = self.state.metrics.trees.share(mind.kind, index).unwrap_or(0.0);
            NodeView { name: node.name.clone(), depth: node.depth, detail, status, share }
        });
        views.collect()
    }

    /// For each curve in use, by its tunable path, the `x` that it is being read at. A kind's curves
    /// follow the selected agent, or else the first of that kind.
    pub fn curve_markers(&self, selected: Option<Id>) -> BTreeMap<String, f32> {
        let state = &self.state;
        let mut markers = BTreeMap::new();
        if let Some(ship) = state.pawns.get(state.player()) {
            let player = &ship.spec;
            let motion = &ship.motion;
            let share = ship.motion.velocity.length() / player.flight.max_speed;
            let readings = [
                ("flight.acceleration", Some(share)),
                ("flight.braking", Some(share)),
                ("flight.turn_rate", Some(motion.hull.gap_to(state.player_seat().input.aim))),
                ("dash.speed", motion.dash.progress(player.dash.duration)),
                ("truck.drive", Some(motion.velocity.length())),
                ("truck.steering", Some(motion.velocity.length())),
                ("dodge.speed", motion.dodge.progress(player.dodge.duration)),
            ];
            markers.extend(readings.into_iter().filter_map(|(path, x)| Some((format!("player.{path}"), x?))));
        }
        for (index, (name, kind)) in self.rules.tuning.enemies.iter().enumerate() {
            let like = state.minds.iter().filter(|(_, mind)| mind.kind == index);
            let Some((id, mind)) = like.min_by_key(|(id, _)| Some(*id) != selected) else { continue };
            let share = mind.engine.speed_share(&kind.flight);
            let seen = mind.focus.filter(|belief| belief.in_sight_since.is_some()).zip(state.bodies.get(id));
            let range = kind.perception.sight.range.max(1.0);
            let readings = [
                ("flight.acceleration", Some(share)),
                ("flight.braking", Some(share)),
                ("flight.turn_rate", Some(share)),
                ("flight.arrival", Some(mind.engine.distance_left)),
                (
                    "perception.sight.notice_time",
                    seen.map(|(belief, body)| belief.position.distance(body.position) / range),
                ),
            ];
            markers.extend(
                readings.into_iter().filter_map(|(path, x)| Some((format!("enemies.{name}.{path}"), x?))),
            );
        }
        markers
    }
}
