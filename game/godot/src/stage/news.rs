//! Turns a step's events into signals, and into nodes for those that have arrived.

use super::News;
use super::cast::Cast;
use super::drawing::stand_in;
use super::puppet::Puppet;
use crate::nodes::{RookeryAgent, RookeryWorld};
use crate::{all_of, is_in_the_editor};
use godot::prelude::*;
use rookery_runtime::{Agent, Event, Id, World};

/// Unless an earlier handler has freed it.
pub fn emit<T: Inherits<Object>>(news: &mut News, node: &Gd<T>, signal: &'static str, values: &[Variant]) {
    let mut node = node.clone().upcast::<Object>();
    let values = values.to_vec();
    news.push(Box::new(move || {
        if node.is_instance_valid() {
            node.emit_signal(signal, &values);
        }
    }));
}

impl Cast {
    pub fn take_the_events(&mut self, world: &World, node: &Gd<RookeryWorld>, news: &mut News) {
        let place = Vector3::from_array;
        for event in world.events() {
            match event {
                Event::Spawned(id) => {
                    world.agent(*id).into_iter().for_each(|agent| self.cast(agent, node, news))
                }
                Event::Died(id) => self.dismiss(*id, true, news),
                Event::Removed(id) => self.dismiss(*id, false, news),
                Event::Fired { agent, weapon, from, velocity, damage, .. } => {
                    self.tell(
                        *agent,
                        "fired",
                        vslice![place(*from), place(*velocity), *damage, *weapon],
                        news,
                    );
                }
                Event::Hit { victim, by, damage, .. } => match self.targets.get(victim) {
                    Some(target) => {
                        let by = self.agents.get(by).map(|it| it.node.clone());
                        emit(news, &target.node, "hit", vslice![*damage, by]);
                    }
                    None => self.tell(*victim, "hurt", vslice![*damage], news),
                },
                Event::Said { agent, line, .. } => self.tell(*agent, "said", vslice![*line], news),
                Event::ActionBegan { agent, action, at, values, .. } => {
                    let mut all = VarDictionary::new();
                    values.iter().for_each(|(name, value)| all.set(name.as_str(), value.as_str()));
                    self.tell(*agent, "action_began", vslice![*action, place(*at), all], news);
                }
                Event::ActionStopped { agent, action, .. } => {
                    self.tell(*agent, "action_stopped", vslice![*action], news)
                }
                Event::Blast { at, radius, .. } => emit(news, node, "blasted", vslice![place(*at), *radius]),
                Event::Signal { name, at, .. } => emit(news, node, "signalled", vslice![*name, place(*at)]),
                Event::Warning(text) => godot_warn!("Rookery: {text}"),
                _ => {}
            }
        }
    }

    fn tell(&self, id: Id, signal: &'static str, values: &[Variant], news: &mut News) {
        if let Some(puppet) = self.agents.get(&id) {
            emit(news, &puppet.node, signal, values);
        }
    }

    fn dismiss(&mut self, id: Id, has_died: bool, news: &mut News) {
        let Some(mut puppet) = self.agents.remove(&id).filter(|_| !is_in_the_editor()) else { return };
        puppet.release();
        let Puppet { mut node, mut body, .. } = puppet;
        if has_died {
            node.bind_mut().state = "dead".into();
            node.bind_mut().health = 0.0;
            emit(news, &node, "died", &[]);
        }
        news.push(Box::new(move || {
            if node.is_instance_valid() && body.is_instance_valid() && node.bind().frees_parent {
                body.queue_free();
            }
        }));
    }

    /// Makes the node for an agent that the game did not ask for.
    fn cast(&mut self, agent: &Agent, world: &Gd<RookeryWorld>, news: &mut News) {
        if is_in_the_editor() {
            return;
        }
        let scene = world.bind().scenes.get(agent.kind.name.as_str()).flatten();
        let mut root = scene
            .and_then(|scene| scene.try_instantiate_as::<Node3D>())
            .unwrap_or_else(|| stand_in(&agent.kind));
        let mut node = all_of::<RookeryAgent>(root.clone().upcast()).next().unwrap_or_else(|| {
            let node = RookeryAgent::new_alloc();
            root.add_child(&node);
            node
        });
        node.bind_mut().kind = (&agent.kind.name).into();
        node.bind_mut().id = agent.id.0.into();
        let body = node.get_parent().and_then(|parent| parent.try_cast().ok()).unwrap_or(root.clone());
        root.set_position(world.to_local(Vector3::from_array(agent.position)));
        self.agents.insert(agent.id, Puppet::of(node.clone(), body));
        let mut parent = world.clone().upcast::<Node>();
        news.push(Box::new(move || match parent.is_instance_valid() {
            true => parent.add_child(&root),
            false => root.free(),
        }));
        emit(news, world, "spawned", vslice![node]);
    }
}
