//! `RookeryTarget`.

use super::{Order, WAITING, listed, parent_warning};
use godot::prelude::*;
use rookery_runtime::Id;

/// Makes its parent someone whom Rookery's agents fight.
///
/// Put it under the player's node. It reports that node's place, and looks where a camera under that node does,
/// or else along its own -Z. Its size is that of the node's collision shapes, or else of its meshes.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct RookeryTarget {
    /// Agents see less of one who crouches, and low cover hides it.
    #[export]
    pub crouches: bool,
    /// The share of its health that is left, for trees to ask. Only your game changes it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    pub health: f32,
    pub id: Option<Id>,
    pub orders: Vec<Order<Id>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for RookeryTarget {
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(WAITING);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        listed([parent_warning(&self.to_gd().upcast(), "the player's")])
    }
}

#[godot_api]
impl RookeryTarget {
    /// An agent's shot or blow has landed. `by` is that agent, or null if it is gone.
    #[signal]
    fn hit(damage: f32, by: Option<Gd<super::RookeryAgent>>);

    /// Makes a noise where it is. A loudness of 1 carries to an agent's hearing range.
    #[func]
    fn make_noise(&mut self, loudness: f32) {
        let at = self.base().get_global_position().to_array();
        self.orders.push(Box::new(move |world, id| world.noise(at, loudness, Some(id))));
    }
}
