//! Presets, from a project's files or from an exported game's pack.

use godot::classes::{FileAccess, ProjectSettings};
use godot::prelude::*;
use rookery_runtime::{Kind, Options};
use std::cell::RefCell;

pub fn is_a_file(preset: &str) -> bool {
    [".yaml", ".yml"].iter().any(|ending| preset.to_lowercase().ends_with(ending))
}

/// Where the system has a file of the project's.
pub fn real_path(path: &GString) -> String {
    let path = path.to_string();
    let is_whole = path.contains("://") || std::path::Path::new(&path).is_absolute();
    let path = if is_whole { path } else { format!("res://{path}") };
    ProjectSettings::singleton().globalize_path(&path).to_string()
}

pub fn options(presets: &PackedStringArray) -> Result<Options, String> {
    let mut options = Options::new();
    for preset in presets.as_slice().iter().filter(|preset| !preset.is_empty()) {
        let name = preset.to_string();
        let path = real_path(preset);
        // In an exported game, `res://` has no whole path.
        let is_on_disk = std::path::Path::new(&path).is_absolute() && std::path::Path::new(&path).is_file();
        let added = match (is_a_file(&name), is_on_disk) {
            (false, _) => options.add_preset(&name),
            (true, true) => options.add_preset(&path),
            (true, false) if FileAccess::file_exists(preset) => {
                options.add_preset_text(&name, &FileAccess::get_file_as_string(preset).to_string())
            }
            (true, false) => {
                return Err(format!("there is no preset {name}; check its path, and that it is exported"));
            }
        };
        added.map_err(|error| error.to_string())?;
    }
    Ok(options)
}

type Kinds = Result<Vec<Kind>, String>;

/// The editor asks once for each agent, so the last answer is kept while the files stay the same.
pub fn kinds(presets: &PackedStringArray) -> Kinds {
    thread_local! {
        static LAST: RefCell<Option<(Options, Kinds)>> = const { RefCell::new(None) };
    }
    let options = options(presets)?;
    LAST.with_borrow_mut(|last| {
        last.take_if(|(old, _)| *old != options);
        let kinds = || options.kinds().map_err(|error| error.to_string());
        last.get_or_insert_with(|| (options.clone(), kinds())).1.clone()
    })
}
