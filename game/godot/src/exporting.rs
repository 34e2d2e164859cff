//! Puts the presets that scenes name into an exported game. Godot leaves out files that it does not know.

use crate::presets;
use godot::classes::{EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct RookeryEditorPlugin {
    exporter: Option<Gd<EditorExportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for RookeryEditorPlugin {
    fn enter_tree(&mut self) {
        let exporter = RookeryExportPlugin::new_gd().upcast::<EditorExportPlugin>();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct RookeryExportPlugin {
    added: Vec<GString>,
    base: Base<EditorExportPlugin>,
}

fn presets_in(scene: &Gd<PackedScene>) -> Vec<GString> {
    let Some(state) = scene.get_state() else { return Vec::new() };
    let properties = (0..state.get_node_count())
        .flat_map(|node| (0..state.get_node_property_count(node)).map(move |it| (node, it)));
    // An instance of another scene has no type of its own here, so the property's name must do.
    let lists = properties
        .filter(|(node, property)| state.get_node_property_name(*node, *property) == "presets")
        .filter_map(|(node, property)| {
            state.get_node_property_value(node, property).try_to::<PackedStringArray>().ok()
        });
    lists.flat_map(|list| list.to_vec()).filter(|path| presets::is_a_file(&path.to_string())).collect()
}

#[godot_api]
impl IEditorExportPlugin for RookeryExportPlugin {
    fn get_name(&self) -> GString {
        "Rookery".into()
    }

    fn export_file(&mut self, path: GString, sort: GString, _: PackedStringArray) {
        let scene = (sort == "PackedScene").then(|| try_load::<PackedScene>(&path).ok()).flatten();
        for preset in scene.iter().flat_map(presets_in) {
            let preset =
                if preset.is_relative_path() { GString::from(&format!("res://{preset}")) } else { preset };
            if preset.begins_with("res://")
                && !self.added.contains(&preset)
                && FileAccess::file_exists(&preset)
            {
                self.base_mut().add_file(&preset, &FileAccess::get_file_as_bytes(&preset), false);
                self.added.push(preset);
            }
        }
    }

    fn export_end(&mut self) {
        self.added.clear();
    }

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
