//! Levels that take their cast from a preset.

use super::*;
use rookery_content::save::save_level;

const ROOM: &str = "version: 1\nbounds: {min: [0, 0, 0], max: [20, 20, 20]}\nstarts: {a: {at: [5, 5, 5]}}\nspawn_zones: {z: {at: [9, 9, 9]}}\n";
const CAST: &str = "version: 1\nenemies:\n  wasp: {extends: saw, health: 7, radius: 1} # small\n";
const WASPS: &str = "encounter: {spawns: [{kind: wasp}]}\n";

#[test]
fn a_level_can_spawn_change_and_extend_a_presets_kind_and_be_saved() {
    for more in ["", "enemies: {wasp: {armour: 3}}\n", "enemies: {queen: {extends: wasp}}\n"] {
        let text = format!("{ROOM}{WASPS}{more}");
        let folder = folder_of(&[("l.yaml", &text), ("cast.yaml", CAST)]);
        let alone = load(folder.path(), "l.yaml", &["easy"]).err().unwrap().to_string();
        assert!(alone.starts_with("l.yaml:") && alone.contains("wasp"), "{alone}");
        let stack = load(folder.path(), "l.yaml", &["cast.yaml"]).unwrap();
        assert_eq!(stack.tuning().enemies["wasp"].health, 7.0);
        let placed = edit(&stack, "encounter.posts.guard", "{kind: wasp, at: [3, 3, 3]}");
        let saved = save_level(&placed, "l.yaml", &folder.path().join("l.yaml")).unwrap();
        assert_eq!(saved.stack.edits(), []);
        assert_eq!(
            load(folder.path(), "l.yaml", &["cast.yaml"]).unwrap().tuning(),
            placed.tuning(),
            "{more}"
        );
    }
}

#[test]
fn a_level_that_needs_an_unsaved_kind_is_refused_before_it_is_written() {
    let folder = folder_of(&[("l.yaml", ROOM)]);
    let stack = edit(&load(folder.path(), "l.yaml", &[]).unwrap(), "enemies.wasp.extends", "saw");
    let stack = edit(&stack, "encounter.spawns", "[{kind: wasp}]");
    let refusal = save_level(&stack, "l.yaml", &folder.path().join("l.yaml")).err().unwrap();
    assert!(refusal.to_string().contains("`preset save FILE` first"), "{refusal}");
    assert_eq!(fs::read_to_string(folder.path().join("l.yaml")).unwrap(), ROOM);
}

#[test]
fn what_a_level_uses_lies_under_it_and_travels_with_it() {
    let text = format!("{ROOM}uses: [../cast.yaml, hard]\n{WASPS}enemies: {{wasp: {{radius: 2}}}}");
    let folder = folder_of(&[("levels/l.yaml", &text), ("cast.yaml", CAST)]);
    let stack = load(folder.path(), "levels/l.yaml", &[]).unwrap();
    let sources = ["enemies.wasp.health", "enemies.wasp.radius"].map(|path| stack.source_of(path));
    assert_eq!(sources, ["preset cast", "level l"]);
    assert!(stack.with_edit("level.uses", json!([])).is_err());
    let edited = edit(&stack, "enemies.wasp.health", "9");
    let saved = save_preset(&edited, "cast.yaml", &folder.path().join("cast.yaml")).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("cast.yaml")).unwrap(), CAST.replace('7', "9"));
    assert_eq!((saved.stack.edits(), saved.stack.tuning()), (Vec::new(), edited.tuning()));
    fs::remove_file(folder.path().join("cast.yaml")).unwrap();
    assert_eq!(rookery_modes::load(stack.bundle().detached()).unwrap().tuning(), stack.tuning());
    let refusal = load(folder.path(), "levels/l.yaml", &[]).err().unwrap().to_string();
    assert!(refusal.starts_with("levels/l.yaml:5: uses: cannot read `../cast.yaml`"), "{refusal}");
}
