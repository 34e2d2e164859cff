//! Which node is which agent or target.

use super::News;
use super::puppet::Puppet;
use crate::nodes::{RookeryAgent, RookeryTarget, RookeryWorld, WAITING};
use crate::{all_of, complain, girth, is_present};
use godot::classes::Camera3D;
use godot::prelude::*;
use rookery_runtime::{Id, Result, World};
use std::collections::BTreeMap;

/// Of a target with no shape and no mesh.
const PLAIN_RADIUS: f32 = 0.5;

#[derive(Default)]
pub struct Cast {
    pub(super) agents: BTreeMap<Id, Puppet>,
    pub(super) targets: BTreeMap<Id, Target>,
    /// Where members have entered, which the world's bounds must take in.
    pub places: Vec<Vector3>,
}

pub(super) struct Target {
    pub node: Gd<RookeryTarget>,
    body: Gd<Node3D>,
    /// From the body's origin, along its axes.
    middle: Vector3,
    /// What it looks along.
    eyes: Gd<Node3D>,
}

impl Target {
    fn of(node: Gd<RookeryTarget>, body: Gd<Node3D>, world: &mut World) -> Result<(Id, Self)> {
        let plain = Aabb::new(Vector3::splat(-PLAIN_RADIUS), Vector3::splat(PLAIN_RADIUS * 2.0));
        let girth = girth::of(&body).unwrap_or(plain);
        let eyes = all_of::<Camera3D>(body.clone().upcast()).next().map_or(node.clone().upcast(), Gd::upcast);
        let target = Self { node, body, middle: girth.center(), eyes };
        let radius = (girth.size.x.min(girth.size.z) / 2.0).max(0.05);
        Ok((world.add_target(target.position().to_array(), radius, girth.size.y)?, target))
    }

    fn position(&self) -> Vector3 {
        self.body.get_global_position() + self.body.get_global_basis().orthonormalized() * self.middle
    }

    fn report(&mut self, world: &mut World, id: Id) -> Result<()> {
        let eyes = if is_present(&self.eyes) { &self.eyes } else { &self.body };
        world.move_target(id, self.position().to_array(), (-eyes.get_global_basis().col_c()).to_array())?;
        let mut node = self.node.bind_mut();
        world.describe_target(id, node.crouches, node.health.clamp(0.0, 1.0))?;
        node.orders.drain(..).try_for_each(|order| order(world, id))
    }
}

/// Those that wait and share this world's space, each with its parent.
fn waiting(world: &Gd<RookeryWorld>) -> Vec<(Gd<Node3D>, Option<Gd<Node3D>>)> {
    let all = world.get_tree().get_nodes_in_group(WAITING);
    let nodes = all.iter_shared().filter_map(|node| node.try_cast::<Node3D>().ok());
    nodes
        .filter(|node| node.get_world_3d() == world.get_world_3d())
        .map(|node| (node.clone(), node.get_parent_node_3d()))
        .collect()
}

fn is_whole<T: Inherits<Node>>(node: &Gd<T>, body: &Gd<Node3D>) -> bool {
    is_present(node)
        && is_present(body)
        && node.upcast_ref().get_parent().is_some_and(|it| it.instance_id() == body.instance_id())
}

impl Cast {
    pub fn note_places(&mut self, world: &Gd<RookeryWorld>) {
        let bodies = waiting(world).into_iter().filter_map(|(_, body)| body);
        self.places.extend(bodies.map(|body| body.get_global_position()));
    }

    /// Tells the world who has gone, who has come, where each is, and what scripts have ordered.
    pub fn report(&mut self, world: &mut World, node: &Gd<RookeryWorld>) {
        for (id, mut puppet) in self.agents.extract_if(.., |_, it| !is_whole(&it.node, &it.body)) {
            puppet.release();
            world.remove(id).ok();
        }
        for (id, _) in self.targets.extract_if(.., |_, it| !is_whole(&it.node, &it.body)) {
            world.remove(id).ok();
        }
        self.admit(world, node);
        for (id, target) in &mut self.targets {
            target.report(world, *id).unwrap_or_else(|error| complain(&target.node.clone().upcast(), error));
        }
        let player = self.targets.keys().next().copied();
        for (id, puppet) in &mut self.agents {
            puppet
                .report(world, (*id, player))
                .unwrap_or_else(|error| complain(&puppet.node.clone().upcast(), error));
        }
    }

    fn admit(&mut self, world: &mut World, node: &Gd<RookeryWorld>) {
        let mut all = waiting(node);
        // So that the player is the first to be numbered.
        all.sort_by_key(|(member, _)| member.is_dynamic_class_of::<RookeryAgent>());
        for (mut member, body) in all {
            let admitted = match body {
                Some(body) if self.must_wait(world, node, body.get_global_position()) => continue,
                Some(body) => self.add(world, member.clone(), body).map_err(|error| error.to_string()),
                None => Err("its parent must be a Node3D".into()),
            };
            member.remove_from_group(WAITING);
            admitted.unwrap_or_else(|error| complain(&member.upcast(), error));
        }
    }

    /// One that enters outside the bounds has them made larger first.
    fn must_wait(&mut self, world: &World, node: &Gd<RookeryWorld>, place: Vector3) -> bool {
        let [min, max] = world.bounds().map(Vector3::from_array);
        let is_stale = &node.bind().is_stale;
        if Aabb::from_position_end(min, max).contains_point(place) {
            return false;
        } else if !is_stale.get() && !world.is_building() && !self.places.contains(&place) {
            self.places.push(place);
            is_stale.set(true);
        }
        is_stale.get() || world.is_building()
    }

    fn add(&mut self, world: &mut World, member: Gd<Node3D>, body: Gd<Node3D>) -> Result<()> {
        match member.try_cast::<RookeryAgent>() {
            // One that has only been moved in the tree keeps its mind.
            Ok(agent) if self.agents.get(&Id(agent.bind().id as u32)).is_some_and(|it| it.node == agent) => {}
            Ok(agent) => {
                let mut puppet = Puppet::of(agent, body);
                self.agents.insert(puppet.spawn(world)?, puppet);
            }
            Err(member) => {
                let node = member.cast::<RookeryTarget>();
                if self.targets.values().all(|it| it.node != node) {
                    let (id, mut target) = Target::of(node, body, world)?;
                    target.node.bind_mut().id = Some(id);
                    self.targets.insert(id, target);
                }
            }
        }
        Ok(())
    }

    pub fn show(&mut self, world: &World, seconds: f32, max_step: f32, news: &mut News) {
        for agent in world.agents() {
            if let Some(puppet) = self.agents.get_mut(&agent.id).filter(|it| is_present(&it.body)) {
                puppet.show(agent, seconds, max_step, news);
            }
        }
    }
}

impl Drop for Cast {
    /// Those that outlive this world wait for the next.
    fn drop(&mut self) {
        self.agents.values_mut().for_each(Puppet::release);
        let agents = self
            .agents
            .values()
            .filter(|it| it.node.is_instance_valid())
            .map(|it| it.node.clone().upcast::<Node>());
        let targets =
            self.targets.values().filter(|it| it.node.is_instance_valid()).map(|it| it.node.clone().upcast());
        agents.chain(targets).for_each(|mut node| node.add_to_group(WAITING));
    }
}
