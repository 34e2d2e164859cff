//! The Godot addon. The three nodes only hold settings and orders, and a `Stage` does the work of each frame.

mod collision;
mod exporting;
mod girth;
mod nodes;
mod presets;
mod stage;

use godot::prelude::*;

struct Rookery;

#[gdextension]
unsafe impl ExtensionLibrary for Rookery {}

/// With the node's path, since a scene may have hundreds alike.
fn complain(node: &Gd<Node>, message: impl std::fmt::Display) {
    let place = if node.is_inside_tree() { node.get_path().to_string() } else { node.get_name().to_string() };
    godot_error!("Rookery: {place}: {message}");
}

/// `node` and all that is under it, less what `enters` refuses.
fn descendants(node: Gd<Node>, enters: impl Fn(&Gd<Node>) -> bool) -> impl Iterator<Item = Gd<Node>> {
    let mut waiting = vec![node];
    std::iter::from_fn(move || {
        let node = waiting.pop()?;
        let children = Vec::from_iter(node.get_children().iter_shared().filter(&enters));
        waiting.extend(children.into_iter().rev());
        Some(node)
    })
}

fn all_of<T: Inherits<Node>>(root: Gd<Node>) -> impl Iterator<Item = Gd<T>> {
    descendants(root, |_| true).filter_map(|node| node.try_cast().ok())
}

/// The edited scene in the editor, and otherwise all that shares a node's viewport.
fn scene_of(node: &Gd<Node>) -> Option<Gd<Node>> {
    node.is_inside_tree().then_some(())?;
    match is_in_the_editor() {
        true => node.get_tree().get_edited_scene_root(),
        false => node.get_viewport().map(Gd::upcast),
    }
}

fn is_in_the_editor() -> bool {
    godot::classes::Engine::singleton().is_editor_hint()
}

fn is_present<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref().is_inside_tree()
}
