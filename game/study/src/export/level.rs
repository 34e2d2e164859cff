//! A level as a GLB file.

use anyhow::ensure;
use rookery_content::Stack;
use rookery_content::files::paths::ending;
use rookery_content::files::whole::{back_up, backup_note, unwritable, write_whole};
use std::io::Write;
use std::path::Path;

/// Gives a line on what was written.
pub fn write_level(stack: &Stack, path: &Path) -> anyhow::Result<String> {
    let name = path.display().to_string();
    ensure!(ending(&name) == "glb", "{name}: the file is binary glTF; end its name in `.glb`");

    let bytes = stack.as_glb()?;
    // It may be an artist's work, or the very mesh that the level uses.
    let differs = std::fs::read(path).is_ok_and(|old| old != bytes);
    let backup = differs.then(|| back_up(path)).transpose().map_err(|error| unwritable(path, &error))?;
    write_whole(path, |file| file.write_all(&bytes)).map_err(|error| unwritable(path, &error))?;
    Ok(format!(
        "wrote {} triangles to {name}{}",
        stack.level().triangle_count(),
        backup_note(backup.as_deref())
    ))
}
