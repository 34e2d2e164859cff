//! No write costs a user a file.

use super::*;
use glam::{UVec2, Vec3};
use rookery_content::files::paths::without_folders;
use rookery_content::picture::Picture;
use rookery_content::save::save_level;

#[test]
fn a_picture_replaces_its_own_like_keeps_a_users_and_refuses_any_other_file() {
    let folder = folder_of(&[("notes.png", "no picture")]);
    let picture = Picture::painted(UVec2::ONE, |_| Vec3::ONE);
    let path = folder.path().join("a.png");
    assert_eq!([picture.save(&path), picture.save(&path)], [Ok(None), Ok(None)]);
    for (size, backup) in [(1, "a.png.bak"), (2, "a.png.2.bak")] {
        image::RgbImage::new(size, size).save(&path).unwrap();
        let drawn = fs::read(&path).unwrap();
        assert_eq!(picture.save(&path), Ok(Some(folder.path().join(backup))));
        assert_eq!(fs::read(folder.path().join(backup)).unwrap(), drawn);
    }
    assert!(picture.save(&folder.path().join("notes.png")).unwrap_err().cause.contains("not a PNG"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn neither_a_preset_nor_a_level_is_saved_over_other_yaml() {
    let stack = rookery_modes::load(arena()).unwrap();
    for text in
        ["version: 1\nclaims: {a: {metric: won}}\n", "services: {web: {}}\n", "version: 1\nvolume: 0.5\n"]
    {
        let folder = folder_of(&[("a.yaml", text)]);
        let path = folder.path().join("a.yaml");
        assert!(
            save_preset(&stack, "a.yaml", &path).is_err() && save_level(&stack, "a.yaml", &path).is_err()
        );
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_message_loses_its_folders_and_nothing_else() {
    assert_eq!(
        without_folders("loaded /home/a b/p.yaml in place of C:\\x\\q.yaml"),
        "loaded p.yaml in place of q.yaml"
    );
    assert_eq!(without_folders("at 3 m/s"), "at 3 m/s");
}
