//! The commands that build a level and show how the AI reads it.

use super::parse::{file_name, first_word, point};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// What `place` can make with no more said, besides what modes register.
pub const PLAIN_THINGS: [&str; 28] = [
    "room",
    "door",
    "doorway",
    "window",
    "stairs",
    "ladder",
    "block",
    "cylinder",
    "ramp",
    "start",
    "zone",
    "trigger",
    "light",
    "cost",
    "nofly",
    "node",
    "hill",
    "ridge",
    "crater",
    "canyon",
    "plateau",
    "straight",
    "bend",
    "tee",
    "crossing",
    "dead_end",
    "tower",
    "wall_trap",
];
const NAMED_THINGS: [&str; 4] = ["enemy", "prefab", "waypoint", "mesh"];

#[derive(Clone, Debug, PartialEq)]
pub enum EditorCommand {
    /// `name` is of the kind, prefab, route or file.
    Place {
        what: String,
        name: String,
        at: Option<Vec3>,
    },
    Pick(Option<String>),
    PickNext(isize),
    Change(Change, Vec3),
    Copy,
    Delete,
    Mode(bool),
    Snap(f32, Option<f32>),
    Things,
    Look(Option<Vec3>),
    Lint,
    Map(Option<MapRequest>),
    SaveMap(String),
    Texture(Option<String>),
    SaveTexture(String),
    SaveLevel(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    At,
    Move,
    Turn,
    Size,
    Grow,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapRequest {
    pub subject: Subject,
    pub altitude: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Exposure(String),
    Cover,
    Visits,
    Hits,
    Deaths,
}

impl std::fmt::Display for Subject {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exposure(kind) => write!(out, "exposure {kind}"),
            Self::Cover => out.write_str("cover"),
            Self::Visits => out.write_str("visits"),
            Self::Hits => out.write_str("hits"),
            Self::Deaths => out.write_str("deaths"),
        }
    }
}

/// How a level is being worked on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Editor {
    /// The window's mouse picks and drags things.
    pub is_on: bool,
    /// A thing's path.
    pub picked: Option<String>,
    /// In metres and degrees. At 0 nothing snaps.
    pub snap: (f32, f32),
    /// Where the radar and the window's free camera have been sent.
    pub focus: Option<Vec3>,
    pub map: Option<MapRequest>,
    /// The one on the window's turntable.
    pub texture: Option<String>,
}

impl Default for Editor {
    fn default() -> Self {
        Self { is_on: false, picked: None, snap: (1.0, 15.0), focus: None, map: None, texture: None }
    }
}

impl Editor {
    /// How far a key moves a thing, and how far it turns one.
    pub fn steps(&self) -> (f32, f32) {
        (self.snap.0.max(0.1), self.snap.1.max(1.0))
    }

    pub fn snapped(&self, point: Vec3) -> Vec3 {
        if self.snap.0 > 0.0 { (point / self.snap.0).round() * self.snap.0 } else { point }
    }
}

pub(super) fn command(verb: &str, rest: &str, words: &[&str]) -> Option<EditorCommand> {
    use EditorCommand::*;
    let after = first_word(rest).1;
    let within = |word: &str, most: f32| word.parse().ok().filter(|it| (0.0..=most).contains(it));
    Some(match (verb, words) {
        ("place", [what, ..]) => {
            let padded = format!(" {after}");
            let (name, at) = match padded.rsplit_once(" at ") {
                Some((name, at)) => (name.trim(), Some(point(at)?)),
                None => (after, None),
            };
            let known = if name.is_empty() { &PLAIN_THINGS[..] } else { &NAMED_THINGS };
            let is_a_modes = name.is_empty() && rookery_modes::vocabulary().placeable(what).is_some();
            (known.contains(what) || is_a_modes).then(|| Place {
                what: (*what).to_owned(),
                name: file_name(name),
                at,
            })?
        }
        ("pick", ["off"]) => Pick(None),
        ("pick", ["next"]) => PickNext(1),
        ("pick", ["previous"]) => PickNext(-1),
        ("pick", [_]) => Pick(Some(rest.to_owned())),
        ("edit", [word @ ("on" | "off")]) => Mode(*word == "on"),
        ("edit", ["copy"]) => Copy,
        ("edit", ["delete"]) => Delete,
        ("edit", [word, ..]) => {
            use self::Change::*;
            let changes = [("at", At), ("move", Move), ("turn", Turn), ("size", Size), ("grow", Grow)];
            EditorCommand::Change(changes.into_iter().find(|(name, _)| name == word)?.1, point(after)?)
        }
        ("snap", ["off"]) => Snap(0.0, Some(0.0)),
        ("snap", [metres]) => Snap(within(metres, 100.0)?, None),
        ("snap", [metres, degrees]) => Snap(within(metres, 100.0)?, Some(within(degrees, 180.0)?)),
        ("things", []) => Things,
        ("look", ["off"]) => Look(None),
        ("look", ["at", ..]) => Look(Some(point(after)?)),
        ("look", _) => Look(Some(point(rest)?)),
        ("lint", []) => Lint,
        ("map", ["off"]) => Map(None),
        ("map", ["save", _, ..]) => SaveMap(file_name(after)),
        ("map", [subject @ .., "at", altitude]) => {
            let altitude = altitude.parse().ok().filter(|it: &f32| it.is_finite())?;
            Map(Some(MapRequest { subject: self::subject(subject)?, altitude: Some(altitude) }))
        }
        ("map", _) => Map(Some(MapRequest { subject: subject(words)?, altitude: None })),
        ("texture", ["save", _, ..]) => SaveTexture(file_name(after)),
        ("texture", [name]) => Texture((*name != "off").then(|| rest.to_owned())),
        ("level", ["save", _, ..]) => SaveLevel(file_name(after)),
        _ => return None,
    })
}

fn subject(words: &[&str]) -> Option<Subject> {
    Some(match words {
        ["exposure", kind] => Subject::Exposure((*kind).to_owned()),
        ["cover"] => Subject::Cover,
        ["visits"] => Subject::Visits,
        ["hits"] => Subject::Hits,
        ["deaths"] => Subject::Deaths,
        _ => return None,
    })
}
