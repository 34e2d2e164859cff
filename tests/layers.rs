//! Imports point down: from crate to crate, and from folder to folder within a crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up.
const CRATES: [&str; 11] = [
    "game/space",
    "game/declare",
    "game/ai",
    "game/content",
    "game/sim",
    "game/link",
    "game/host",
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
    if path.file_stem().is_some_and(|name| name == "tests" || name == "scenarios") {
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
        for above in &CRATES[height + 1..] {
            let dependency = format!("rookery-{}.workspace", above.trim_start_matches("game/"));
            assert!(!manifest.contains(&dependency), "{name} depends on {above}");
        }
    }
}

#[test]
fn no_mode_imports_another() {
    let modes = root().join("game/sim/src/modes");
    let folders =
        fs::read_dir(&modes).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let names = Vec::from_iter(folders.map(|path| path.file_name().unwrap().to_string_lossy().into_owned()));
    assert!(names.len() >= 5);
    for name in &names {
        let code = code_in(&modes.join(name));
        let used = &names_after(&code, "modes::") | &names_after(&code, "super::");
        assert_eq!(names.iter().find(|other| *other != name && used.contains(&***other)), None, "in {name}");
    }
}
