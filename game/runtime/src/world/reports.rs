//! All that a game tells its world.

use super::World;
use crate::error::{self, direction, number, place};
use crate::{Error, Id, Result, Rotation, Vector};
use glam::Vec3;
use rookery_content::text::choices;
use rookery_content::tuning::MAX_ENEMIES;
use rookery_sim::WorldCommand;
use rookery_sim::outside::{Posture, Report};

const MOST_TARGETS: usize = 64;
/// One that seems to go faster has been put somewhere.
const FASTEST_TARGET: f32 = 300.0;

pub(super) struct Target {
    /// At the end of the coming step.
    pose: Posture,
    /// Where it was at the end of the last.
    was_at: Vec3,
    reported: Posture,
}

impl Target {
    pub fn begin_step(&mut self, seconds: f32) {
        if seconds > 0.0 {
            let velocity = (self.pose.at - std::mem::replace(&mut self.was_at, self.pose.at)) / seconds;
            self.pose.velocity = if velocity.length() < FASTEST_TARGET { velocity } else { Vec3::ZERO };
        }
    }
}

fn no_such(what: &str, id: Id) -> Error {
    Error::of(format!("there is no {what} {}; it may have died or been removed", id.0))
}

impl World {
    /// Adds a body that your game moves and agents fight: an upright capsule, about its middle. The first is the player.
    pub fn add_target(&mut self, position: Vector, radius: f32, height: f32) -> Result<Id> {
        if self.targets.len() == MOST_TARGETS {
            return Err(Error::of(format!("there are {MOST_TARGETS} targets already; remove one")));
        }
        let at = place("position", position)?;
        let pose = Posture { at, velocity: Vec3::ZERO, facing: Vec3::NEG_Z, health: 1.0, crouches: false };
        let radius = number("radius", radius, 0.01..=100.0)?;
        self.report(Report::Target { radius, height: number("height", height, 0.0..=200.0)?, pose });
        let known = |id: &Id| self.targets.contains_key(id);
        let id = self
            .embedded
            .at_the_end(|world| world.state.pawns.iter().map(|(id, _)| Id(id.0)).find(|id| !known(id)));
        let id = id.expect("a target is always taken in");
        self.targets.insert(id, Target { pose, was_at: at, reported: pose });
        Ok(id)
    }

    /// Adds an agent at the closest place that suits it. `position` is its middle.
    pub fn spawn(&mut self, kind: &str, position: Vector, facing: Vector) -> Result<Id> {
        self.add_agent(kind, position, facing, false)
    }

    /// Likewise, and a tree's `post` node keeps it there, facing that way.
    pub fn spawn_at_post(&mut self, kind: &str, position: Vector, facing: Vector) -> Result<Id> {
        self.add_agent(kind, position, facing, true)
    }

    fn add_agent(&mut self, kind: &str, position: Vector, facing: Vector, keeps_a_post: bool) -> Result<Id> {
        let at = place("position", position)?;
        let facing = direction("facing", facing)?;
        let last = self.embedded.at_the_end(|world| {
            world.rules.tuning.require_kind(kind).map_err(Error::of)?;
            world
                .level
                .bounds
                .require_inside(at)
                .map_err(|it| Error::of(format!("{it}, or `include` it in the geometry")))?;
            Ok(world.enemies().last())
        })?;
        self.report(Report::Agent { kind: kind.into(), at, facing, keeps_a_post });
        let tracker = &mut self.tracker;
        let added = self.embedded.at_the_end(|world| {
            let id = world.enemies().last().filter(|id| Some(*id) > last)?;
            tracker.add(world, id)
        });
        added.ok_or_else(|| Error::of(format!("there are {MAX_ENEMIES} agents already; remove one")))
    }

    /// Takes an agent or a target out, with no death and no event.
    pub fn remove(&mut self, id: Id) -> Result<()> {
        self.require_a_body(id)?;
        self.targets.remove(&id);
        self.tracker.forget(id);
        self.report(Report::Leave(id.inner()));
        Ok(())
    }

    fn require_a_body(&self, id: Id) -> Result<rookery_sim::Id> {
        let is_there = self.targets.contains_key(&id) || self.agent(id).is_some();
        is_there.then_some(id.inner()).ok_or_else(|| no_such("agent or target", id))
    }

    fn target(&mut self, id: Id) -> Result<&mut Posture> {
        self.targets.get_mut(&id).map(|target| &mut target.pose).ok_or_else(|| no_such("target", id))
    }

    /// Where a target is at the end of the coming step, and where it looks. Its speed follows from that.
    pub fn move_target(&mut self, id: Id, position: Vector, facing: Vector) -> Result<()> {
        let at = place("position", position)?;
        let facing = direction("facing", facing)?;
        self.target(id).map(|pose| *pose = Posture { at, facing, ..*pose })
    }

    /// A target's stance, and the share of its health that is left, for trees to ask.
    pub fn describe_target(&mut self, id: Id, crouches: bool, health: f32) -> Result<()> {
        let health = number("health", health, 0.0..=1.0)?;
        self.target(id).map(|pose| *pose = Posture { crouches, health, ..*pose })
    }

    /// Where your own physics left an agent, in place of its [`position`](crate::Agent::position).
    pub fn move_agent(&mut self, id: Id, position: Vector) -> Result<()> {
        self.tracker.note_drift(id, place("position", position)?).ok_or_else(|| no_such("agent", id))
    }

    /// Hurts an agent, which learns where its attacker is. `at` picks the part that is hit. On a target, it only counts in the metrics.
    pub fn damage(&mut self, victim: Id, amount: f32, by: Option<Id>, at: Option<Vector>) -> Result<()> {
        let report = Report::Damage {
            id: self.require_a_body(victim)?,
            // A shot may outlive whoever fired it.
            by: by.and_then(|by| self.require_a_body(by).ok()),
            amount: number("amount", amount, 0.0..=1e9)?,
            at: at.map(|at| place("at", at)).transpose()?,
        };
        self.report(report);
        Ok(())
    }

    /// A loudness of 1 carries to an agent's hearing range. With no `by`, it is taken for the player's.
    pub fn noise(&mut self, at: Vector, loudness: f32, by: Option<Id>) -> Result<()> {
        let by = by.map(|by| self.require_a_body(by)).transpose()?;
        self.report(Report::Noise {
            by,
            at: place("at", at)?,
            loudness: number("loudness", loudness, 0.0..=100.0)?,
        });
        Ok(())
    }

    /// Sends a signal that all trees, waves and triggers can await.
    pub fn signal(&mut self, name: &str) -> Result<()> {
        self.embedded.report(WorldCommand::Signal { name: error::name(name)? });
        Ok(())
    }

    /// Sets what trees read as `game.NAME`, for one agent or else for all. It is 0 until it is set.
    pub fn set_fact(&mut self, agent: Option<Id>, name: &str, value: f32) -> Result<()> {
        agent.iter().try_for_each(|id| self.agent(*id).map(drop).ok_or_else(|| no_such("agent", *id)))?;
        let value = number("value", value, f32::MIN..=f32::MAX)?;
        if self.facts.insert((agent, error::name(name)?), value) != Some(value) {
            self.report(Report::Fact { id: agent.map(Id::inner), name: name.into(), value });
        }
        Ok(())
    }

    /// Ends a `game` node that is running.
    pub fn finish_action(&mut self, agent: Id, action: &str, succeeded: bool) -> Result<()> {
        self.tracker.finish(agent, action).ok_or_else(|| {
            Error::of(format!(
                "agent {} is not waiting for `{action:.50}`; its tree may have given that up",
                agent.0
            ))
        })?;
        self.report(Report::Answer { id: agent.inner(), action: action.into(), succeeded });
        Ok(())
    }

    /// Collisions follow at once, and navigation within `paths.update_interval`.
    pub fn move_obstacle(&mut self, name: &str, centre: Vector, rotation: Rotation) -> Result<()> {
        self.place_obstacle(name, Some((place("centre", centre)?, error::rotation(rotation)?)))
    }

    /// Takes an obstacle away until it is next moved.
    pub fn hide_obstacle(&mut self, name: &str) -> Result<()> {
        self.place_obstacle(name, None)
    }

    fn place_obstacle(&mut self, name: &str, pose: Option<(Vec3, glam::Quat)>) -> Result<()> {
        let Some(last) = self.obstacles.get_mut(name) else {
            let known = choices(name, self.obstacles.keys().map(String::as_str));
            return Err(Error::of(format!("there is no obstacle `{name:.50}`; {known}")));
        };
        if std::mem::replace(last, pose) != pose {
            self.report(Report::Obstacle { name: name.into(), pose });
        }
        Ok(())
    }

    /// Before each new tick.
    pub(super) fn report_poses(&mut self) {
        let mut reports = self.tracker.take_drifts(self.embedded.session().world());
        for (id, target) in &mut self.targets {
            let pose =
                Posture { at: target.pose.at - target.pose.velocity * self.behind.max(0.0), ..target.pose };
            if std::mem::replace(&mut target.reported, pose) != pose {
                reports.push(Report::Pose(id.inner(), pose));
            }
        }
        let level_hash = self.sim().level.hash;
        if std::mem::replace(&mut self.level_hash, level_hash) != level_hash {
            reports.extend(
                self.obstacles
                    .iter()
                    .map(|(name, pose)| Report::Obstacle { name: name.clone(), pose: *pose }),
            );
        }
        reports.into_iter().for_each(|report| self.report(report));
    }
}
