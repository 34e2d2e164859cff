//! An agent's node, moved as its agent wants.

use super::News;
use super::news::emit;
use crate::nodes::{Parties, RookeryAgent};
use crate::{girth, is_in_the_editor};
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, RigidBody3D};
use godot::prelude::*;
use rookery_runtime::{Agent, Id, Result, World};

/// A node that stands on a floor is spawned this far over it, so that it is not taken to be under it.
const LIFT: f32 = 0.1;

pub struct Puppet {
    pub node: Gd<RookeryAgent>,
    pub body: Gd<Node3D>,
    physics: Physics,
    /// `None` until it is first asked for, since a scene that is spawned has none outside the tree.
    girth: Option<Option<Aabb>>,
    /// From the body's origin to the agent's position, as last shown.
    to_the_middle: Option<Vector3>,
    state: String,
}

enum Physics {
    None,
    Character(Gd<CharacterBody3D>),
    Rigid(Gd<RigidBody3D>),
}

impl Puppet {
    pub fn of(node: Gd<RookeryAgent>, body: Gd<Node3D>) -> Self {
        let physics = match_class! { body.clone(),
            it @ CharacterBody3D => Physics::Character(it),
            it @ RigidBody3D => Physics::Rigid(it),
            _ => Physics::None,
        };
        Self { node, body, physics, girth: None, to_the_middle: None, state: String::new() }
    }

    fn girth(&mut self) -> Option<Aabb> {
        *self.girth.get_or_insert_with(|| girth::of(&self.body))
    }

    pub fn spawn(&mut self, world: &mut World) -> Result<Id> {
        let basis = self.body.get_global_basis().orthonormalized();
        let middle = self.body.get_global_position()
            + self.girth().map_or(Vector3::UP * LIFT, |it| basis * it.center());
        let mut node = self.node.bind_mut();
        let spawn = if node.keeps_post { World::spawn_at_post } else { World::spawn };
        let id = spawn(world, &node.kind.to_string(), middle.to_array(), (-basis.col_c()).to_array())?;
        node.id = id.0.into();
        Ok(id)
    }

    pub fn release(&mut self) {
        if self.node.is_instance_valid() {
            let mut node = self.node.bind_mut();
            node.id = -1;
            node.wanted_velocity = Vector3::ZERO;
        }
    }

    /// Godot's physics or a script may have put the body somewhere else.
    pub fn report(&mut self, world: &mut World, parties: Parties) -> Result<()> {
        if let Some(offset) = self.to_the_middle.filter(|_| !is_in_the_editor()) {
            world.move_agent(parties.0, (self.body.get_global_position() + offset).to_array())?;
        }
        self.node.bind_mut().orders.drain(..).try_for_each(|order| order(world, parties))
    }

    pub fn show(&mut self, agent: &Agent, seconds: f32, max_step: f32, news: &mut News) {
        if is_in_the_editor() || seconds == 0.0 {
            return;
        }
        let pose = self.body.get_global_transform();
        let facing = Vector3::from_array(agent.facing);
        let position = Vector3::from_array(agent.position);
        let is_upright = agent.kind.walks || !matches!(self.physics, Physics::None);
        let turned = basis_along(facing, is_upright).unwrap_or(pose.basis.orthonormalized());
        let origin = match self.girth() {
            Some(girth) if agent.kind.walks => {
                Vector3::from_array(agent.feet) - turned * Vector3 { y: girth.position.y, ..girth.center() }
            }
            Some(girth) => position - turned * girth.center(),
            None => position,
        };
        let is_new = self.to_the_middle.replace(position - origin).is_none();
        let velocity = if is_new { Vector3::ZERO } else { (origin - pose.origin) / seconds };
        let moves_parent = self.tell(agent, velocity, news);
        let basis = turned * Basis::from_scale(pose.basis.get_scale());
        match &mut self.physics {
            Physics::Character(body) if is_new && !agent.kind.walks => {
                body.set_motion_mode(MotionMode::FLOATING);
                body.set_global_position(origin);
            }
            _ if is_new => self.body.set_global_position(origin),
            _ if !moves_parent => {}
            Physics::None => self.body.set_global_transform(Transform3D::new(basis, origin)),
            Physics::Character(body) if is_at_rest(velocity * seconds) && body.is_on_floor() => {
                body.set_global_basis(basis);
                body.set_velocity(Vector3::ZERO);
            }
            Physics::Character(body) => {
                body.set_global_basis(basis);
                let rise =
                    if agent.kind.walks { step_ahead(body, velocity * seconds, max_step) } else { None };
                body.set_velocity(Vector3 { y: rise.map_or(velocity.y, |rise| rise / seconds), ..velocity });
                body.move_and_slide();
            }
            Physics::Rigid(body) => {
                body.set_global_basis(basis);
                body.set_linear_velocity(velocity);
                body.set_angular_velocity(Vector3::ZERO);
            }
        }
    }

    /// True if it is to move its parent.
    fn tell(&mut self, agent: &Agent, velocity: Vector3, news: &mut News) -> bool {
        let is_in_a_new_state = self.state != agent.state;
        if is_in_a_new_state {
            self.state.clone_from(&agent.state);
            self.node.bind_mut().state = (&agent.state).into();
            emit(news, &self.node, "state_changed", vslice![agent.state]);
        }
        let mut node = self.node.bind_mut();
        node.wanted_velocity = velocity;
        node.facing = Vector3::from_array(agent.facing);
        node.crouches = agent.crouches;
        node.health = agent.health;
        node.warning = agent.warning;
        node.moves_parent
    }
}

/// `None` straight up or down.
fn basis_along(facing: Vector3, is_upright: bool) -> Option<Basis> {
    let level = Vector3 { y: 0.0, ..facing };
    (level.length() > 0.01).then(|| Basis::looking_at(if is_upright { level } else { facing }))
}

/// The floor that Godot finds and ours may differ by a little.
fn is_at_rest(motion: Vector3) -> bool {
    Vector3 { y: 0.0, ..motion }.length() < 1e-3 && motion.y.abs() < 0.02
}

/// How far a character must rise to get on with this move. Godot's own movement climbs no steps.
fn step_ahead(body: &mut Gd<CharacterBody3D>, motion: Vector3, max_step: f32) -> Option<f32> {
    const TRIES: u8 = 4;
    let pose = body.get_global_transform();
    // A test costs as much as a move, so there is none on level, open ground.
    (motion.y > 0.01 || body.is_on_wall()).then_some(())?;
    let motion = Vector3 { y: 0.0, ..motion };
    (motion.length() > 1e-3 && body.test_move(pose, motion)).then_some(())?;
    let mut rises = (1..=TRIES).map(|it| max_step * f32::from(it) / f32::from(TRIES));
    rises.find(|rise| !body.test_move(pose.translated(Vector3::UP * *rise), motion))
}
