//! The classes that a designer sees.

mod agent;
mod target;
mod world;

pub use agent::RookeryAgent;
pub use target::RookeryTarget;
pub use world::RookeryWorld;

use godot::prelude::*;
use rookery_runtime::{Id, Result, World};

/// Agents and targets join this group as they enter the tree, and a world takes them from it.
pub const WAITING: &str = "_rookery_waiting";

/// What a script has asked for. It is done in the next physics frame, so a script may ask at any time.
pub type Order<Who> = Box<dyn FnOnce(&mut World, Who) -> Result<()>>;

/// An agent's own id, and that of the first target.
pub type Parties = (Id, Option<Id>);

fn world_of(node: &Gd<Node>) -> Option<Gd<RookeryWorld>> {
    crate::all_of(crate::scene_of(node)?).next()
}

fn parent_warning(node: &Gd<Node>, whose: &str) -> Option<String> {
    let has_a_body = node.get_parent().is_some_and(|parent| parent.is_dynamic_class_of::<Node3D>());
    let is_the_root = crate::scene_of(node).is_some_and(|scene| scene == *node);
    (!has_a_body || is_the_root).then(|| format!("Put this under {whose} Node3D."))
}

fn listed(warnings: impl IntoIterator<Item = Option<String>>) -> PackedStringArray {
    warnings.into_iter().flatten().map(|warning| GString::from(&warning)).collect()
}
