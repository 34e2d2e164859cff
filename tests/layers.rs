//! Imports point down: from crate to crate, and from folder to folder within a crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up.
const CRATES: [&str; 13] = [
    "game/space",
    "game/declare",
    "game/ai",
    "game/content",
    "game/sim",
    "game/modes",
    "game/link",
    "game/host",
    "game/runtime",
    "game/study",
    "game/front",
    "game/client",
    "lab",
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The text of each Rust file at or under a path, less comments and tests.
fn code_in(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return String::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = if path.extension().is_some_and(|it| it == "rs") {
        fs::read_to_string(path).unwrap()
    } else {
        String::new()
    };
    text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

/// The first name of each path that follows `prefix`, those in braces included.
fn names_after<'a>(code: &'a str, prefix: &str) -> BTreeSet<&'a str> {
    let first_word =
        |text: &'a str| text.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next();
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        match rest.strip_prefix('{').and_then(|list| list.split(';').next()) {
            Some(list) => names.extend(list.split(',').filter_map(first_word)),
            None => names.extend(first_word(rest)),
        }
    }
    names
}

/// Each file or folder at the top of a crate, with those that it imports, by name or through the crate's root.
fn imports_within(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let parts = Vec::from_iter(fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path()));
    let name_of = |path: &PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned();
    let crate_root =
        parts.iter().filter(|path| matches!(&*name_of(path), "lib" | "main")).map(|path| code_in(path));
    let crate_root = String::from_iter(crate_root);
    let mut imports = BTreeMap::new();
    for part in &parts {
        let code = code_in(part);
        let used = names_after(&code, "crate::");
        let is_used = |other: &String| {
            used.contains(&**other) || !names_after(&crate_root, &format!("use {other}::")).is_disjoint(&used)
        };
        let others = parts.iter().filter(|other| *other != part).map(name_of);
        imports.insert(name_of(part), others.filter(is_used).collect());
    }
    imports
}

/// A way from `start` back to itself.
fn circle_through<'a>(imports: &'a BTreeMap<String, BTreeSet<String>>, start: &'a String) -> Option<String> {
    let (mut ways, mut seen) = (std::collections::VecDeque::from([(start, start.clone())]), BTreeSet::new());
    while let Some((part, way)) = ways.pop_front() {
        for next in &imports[part] {
            if next == start {
                return Some(format!("{way} > {next}"));
            }
            if seen.insert(next) {
                ways.push_back((next, format!("{way} > {next}")));
            }
        }
    }
    None
}

#[test]
fn no_folder_is_in_a_circle_of_imports() {
    let mut circles = Vec::new();
    for name in CRATES {
        let source = root().join(name).join("src");
        let imports = imports_within(&source);
        for folder in imports.keys().filter(|part| source.join(part).is_dir()) {
            circles.extend(circle_through(&imports, folder).map(|circle| format!("{name}: {circle}")));
        }
    }
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn a_crate_depends_only_on_those_below_it() {
    for (height, name) in CRATES.iter().enumerate() {
        let manifest = fs::read_to_string(root().join(name).join("Cargo.toml")).unwrap();
        // Its tests may play the shipped levels, which takes the crates above it.
        let manifest = manifest.split("[dev-dependencies]").next().unwrap();
        for above in &CRATES[height + 1..] {
            let dependency = format!("rookery-{}.workspace", above.trim_start_matches("game/"));
            assert!(!manifest.contains(&dependency), "{name} depends on {above}");
        }
    }
}

fn mode_names() -> Vec<&'static str> {
    let modes = &rookery_sim::world::Behaviours::of(rookery_modes::vocabulary()).modes;
    modes.iter().map(|mode| mode.name()).collect()
}

#[test]
fn no_mode_imports_another() {
    for name in mode_names() {
        let code = code_in(&root().join("game/modes/src").join(name));
        assert!(code.contains("impl Mode for"), "{name} has no folder");
        let used = &names_after(&code, "crate::") | &names_after(&code, "super::");
        assert_eq!(
            mode_names().into_iter().find(|other| *other != name && used.contains(other)),
            None,
            "in {name}"
        );
    }
}

/// Every Rust file under a folder, less tests, which play the shipped levels of the modes' names.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.file_stem().is_some_and(|name| name != "tests"));
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// In a name or a string. A `pitch` is also an angle and a note, so that counts only as a type, a module or a path.
fn names_the_mode(code: &str, mode: &str) -> bool {
    if mode == "pitch" {
        return ["Pitch", "pitch::", "::pitch", "mod pitch", "\"pitch", "`pitch"]
            .iter()
            .any(|it| code.contains(it));
    }
    let code = code.to_lowercase();
    code.match_indices(mode).any(|(start, _)| !code[..start].ends_with(char::is_alphabetic))
}

#[test]
fn at_most_three_files_outside_a_modes_folders_name_it() {
    let files = Vec::from_iter(CRATES.iter().flat_map(|name| files_in(&root().join(name).join("src"))));
    for mode in mode_names() {
        let outside = files.iter().filter(|file| !file.parent().unwrap().ends_with(mode));
        let naming = Vec::from_iter(outside.filter(|file| {
            let code = code_in(file);
            names_the_mode(code.split("#[test]").next().unwrap(), mode)
        }));
        assert!((1..=3).contains(&naming.len()), "{mode} is named in {naming:#?}");
    }
}

#[test]
fn every_crate_of_the_simulation_bars_the_same_calls() {
    let barred = |name: &str| fs::read_to_string(root().join(name).join("clippy.toml")).unwrap();
    assert_eq!(barred("game/ai"), barred("game/sim"));
    assert_eq!(barred("game/modes"), barred("game/sim"));
}
