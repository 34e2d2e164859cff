//! What Unreal's and Godot's naming conventions say of an object.

const UNREAL_COLLIDERS: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Convention {
    None,
    /// Solid and drawn, whatever its shape or its neighbours suggest.
    Solid,
    Collider,
    Ignored,
}

pub(super) fn convention(name: &str) -> Convention {
    if UNREAL_COLLIDERS.iter().any(|prefix| name.starts_with(prefix)) {
        return Convention::Collider;
    }
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ._".contains(letter));
    let Some((_, suffix)) = stem.rsplit_once(['-', '_', '$']) else { return Convention::None };
    match suffix.to_lowercase().as_str() {
        "col" | "convcol" => Convention::Solid,
        "colonly" | "convcolonly" => Convention::Collider,
        "noimp" | "navmesh" | "occonly" => Convention::Ignored,
        _ => Convention::None,
    }
}

/// What walkers use, rather than walk round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fixture {
    Door { is_locked: bool },
    Ladder,
}

/// By the last word that counts: `SM_FrontDoor_02` is a door, and `DoorFrame` and `Wall_Door` are not.
pub(super) fn fixture(name: &str) -> Option<Fixture> {
    const SUFFIXES: [&str; 7] = ["col", "convcol", "colonly", "convcolonly", "locked", "left", "right"];
    let words = words_of(name);
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    match words.iter().rfind(|word| word.len() > 1 && !SUFFIXES.contains(&word.as_str()))?.as_str() {
        _ if has("wall") || has("frame") => None,
        "door" => Some(Fixture::Door { is_locked: has("locked") }),
        "ladder" => Some(Fixture::Ladder),
        _ => None,
    }
}

/// The names of the objects that a collider may be for: `UCX_Rock_01` is for `Rock` or `Rock_01`.
pub(super) fn is_collider_of(name: &str) -> Vec<&str> {
    let Some(owner) = UNREAL_COLLIDERS.iter().find_map(|prefix| name.strip_prefix(prefix)) else {
        return Vec::new();
    };
    [owner, without_number(without_copy_number(owner), '_')].map(without_copy_number).into()
}

/// Blender calls a copy of `Rock` `Rock.001`.
pub(super) fn without_copy_number(name: &str) -> &str {
    without_number(name, '.')
}

fn without_number(name: &str, separator: char) -> &str {
    match name.rsplit_once(separator) {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}

/// In lower case, and with no numbers: `BP_EnemySpawn (2)` has `bp`, `enemy` and `spawn`.
pub fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if follows_lower_case && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        follows_lower_case = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
