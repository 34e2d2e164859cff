//! `RookeryAgent`.

use super::{Order, Parties, RookeryTarget, WAITING, listed, parent_warning, world_of};
use crate::presets;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use rookery_runtime::Kind;

/// Gives its parent the mind of one of Rookery's kinds.
///
/// Put it under an enemy's node. It moves a plain Node3D, and turns that node's -Z to where the agent looks.
/// It steers a CharacterBody3D or a RigidBody3D, and goes on from wherever Godot's physics leaves that.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct RookeryAgent {
    /// A shipped kind, or one from the world's presets. It is read as the agent enters the fight.
    #[export]
    #[init(val = "flanker".into())]
    pub kind: GString,
    /// While it has nothing else to do, a guard stays where it starts and faces that way.
    #[export]
    pub keeps_post: bool,
    /// If off, your script moves the parent by `wanted_velocity` and `facing`.
    #[export]
    #[init(val = true)]
    pub moves_parent: bool,
    /// Frees the parent after `died`, or when the console takes the agent out.
    #[export]
    #[init(val = true)]
    pub frees_parent: bool,
    /// The word that its tree shows, or else `patrolling`, `searching` or `attacking`. After death it is `dead`.
    #[var(no_set)]
    pub state: GString,
    /// The velocity that takes the parent to where the agent wants to be, in this physics frame.
    #[var(no_set)]
    pub wanted_velocity: Vector3,
    /// Where it looks and aims.
    #[var(no_set)]
    pub facing: Vector3,
    /// Its stance.
    #[var(no_set)]
    pub crouches: bool,
    /// The share that is left, from 0 to 1.
    #[var(no_set)]
    #[init(val = 1.0)]
    pub health: f32,
    /// It goes from 0 to 1 while the agent warns of an attack, and is otherwise 0.
    #[var(no_set)]
    pub warning: f32,
    /// Its number in the console, or -1 while it is not in the fight.
    #[var(no_set)]
    #[init(val = -1)]
    pub id: i64,
    pub orders: Vec<Order<Parties>>,
    base: Base<Node3D>,
}

impl RookeryAgent {
    /// With whether a world in its scene says so.
    fn kinds(&self) -> (Vec<Kind>, bool) {
        let world = world_of(&self.to_gd().upcast());
        let own = world.and_then(|world| presets::kinds(&world.bind().presets).ok());
        let is_sure = own.is_some();
        (own.or_else(|| presets::kinds(&PackedStringArray::new()).ok()).unwrap_or_default(), is_sure)
    }
}

#[godot_api]
impl INode3D for RookeryAgent {
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(WAITING);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "kind" {
            // An enemy's own scene has no world, so a name may also be typed.
            property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
            property.hint_info.hint_string =
                (&Vec::from_iter(self.kinds().0.into_iter().map(|kind| kind.name)).join(",")).into();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let node = self.to_gd().upcast::<Node>();
        let (kinds, is_sure) = self.kinds();
        let is_unknown = is_sure && kinds.iter().all(|kind| self.kind != &*kind.name);
        let siblings = node
            .get_parent()
            .into_iter()
            .flat_map(|parent| Vec::from_iter(parent.get_children().iter_shared()));
        let members = siblings
            .filter(|it| it.is_dynamic_class_of::<Self>() || it.is_dynamic_class_of::<RookeryTarget>());
        let holds_the_world = world_of(&node)
            .zip(node.get_parent())
            .is_some_and(|(world, parent)| parent.is_ancestor_of(&world));
        listed([
            parent_warning(&node, "an enemy's"),
            is_unknown.then(|| {
                format!("There is no kind `{}`. Pick one, or add its preset to the RookeryWorld.", self.kind)
            }),
            (members.count() > 1)
                .then(|| "Its parent has another agent or target. Give each a node of its own.".into()),
            holds_the_world
                .then(|| "It would move the whole scene. Put it under the enemy's own node.".into()),
        ])
    }
}

#[godot_api]
impl RookeryAgent {
    /// It has pulled a trigger, or thrown. If the world's `game_fires` is on, make your own shot from this.
    #[signal]
    fn fired(from: Vector3, velocity: Vector3, damage: f32, weapon: GString);

    /// It has died, and has left the fight.
    #[signal]
    fn died();

    /// It has been hit.
    #[signal]
    fn hurt(damage: f32);

    /// `state` is new.
    #[signal]
    fn state_changed(state: GString);

    /// It has begun a line.
    #[signal]
    fn said(line: GString);

    /// A `game` node of its tree has begun, and runs until `finish_action`. `values` is that node's `with`.
    #[signal]
    fn action_began(action: GString, at: Vector3, values: VarDictionary);

    /// Its tree has given that up unfinished.
    #[signal]
    fn action_stopped(action: GString);

    /// Hurts it, as the first target's doing.
    #[func]
    fn damage(&mut self, amount: f32) {
        self.orders.push(Box::new(move |world, (id, player)| world.damage(id, amount, player, None)));
    }

    /// Hurts the part of it that is closest to `at`. `by` is a RookeryTarget, or null for an accident.
    #[func]
    fn damage_at(&mut self, amount: f32, at: Vector3, by: Option<Gd<RookeryTarget>>) {
        let by = by.and_then(|by| by.bind().id);
        self.orders.push(Box::new(move |world, (id, _)| world.damage(id, amount, by, Some(at.to_array()))));
    }

    /// Sets what this agent's tree reads as `game.NAME`.
    #[func]
    fn set_fact(&mut self, name: String, value: f32) {
        self.orders.push(Box::new(move |world, (id, _)| world.set_fact(Some(id), &name, value)));
    }

    /// Ends the `game` node that `action_began` told of.
    #[func]
    fn finish_action(&mut self, action: String, succeeded: bool) {
        self.orders.push(Box::new(move |world, (id, _)| world.finish_action(id, &action, succeeded)));
    }
}
