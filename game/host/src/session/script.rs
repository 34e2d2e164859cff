//! Makes a later edit again, in a branch that has left the one where it was made.

use crate::branch::Edit;
use rookery_content::tuning::SPAWNS_PATH;
use rookery_content::{Bundle, Problems, Stack};
use serde_json::Value;

/// `own` with the change that `edit` made to `before`. Where `own` has changed a value or a file for
/// itself, that stays.
pub fn edit_again(own: &Stack, before: &Bundle, edit: &Edit) -> Result<Stack, Problems> {
    let after = &*edit.bundle;
    if before == own.bundle() {
        return own.rebuilt(after.clone());
    } else if !before.has_the_files_of(after) && before.has_the_files_of(own.bundle()) {
        // Edits that the files now hold are edits no longer.
        return rookery_modes::load(own.bundle().with_the_files_of(after))?.with_changes(&[]);
    } else if !before.has_the_files_of(after) {
        return Ok(own.clone());
    }
    let old = own.rebuilt(before.clone())?;
    let new = own.rebuilt(after.clone())?;
    let mut changes = old.changes_to(&new);
    changes.retain(|it| it.path != SPAWNS_PATH && *own.written(&it.path).unwrap_or(&Value::Null) == it.from);
    // Spawns add up, so both branches have theirs.
    let [mut mix, old, new] = [own, &old, &new].map(|stack| stack.tuning().encounter.mix());
    mix.change_as(&old, &new);
    let changed = own.with_changes(&changes)?;
    if mix == own.tuning().encounter.mix() {
        Ok(changed)
    } else {
        changed.with_edit(SPAWNS_PATH, mix.spawns_value())
    }
}
