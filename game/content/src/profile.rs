//! What a player keeps between games: options, the hangar's choice, and saved games.

use crate::declare::*;
use crate::layers::resolve;
use crate::text::flow;
use crate::tuning::{Journey, Loadout, Progress};
use crate::{FORMAT_VERSION, Problem, Problems, Source, overlay};
use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::Path;

fn volume(default: f64) -> Rule {
    number(default, 0.0..=1.0, "")
}

records! {
    /// The options menu.
    pub struct Options {
        /// The window.
        display: Display = section::<Display>(),
        /// How much is drawn.
        quality: Quality = choice(Quality::Medium),
        /// From the top of the view to the bottom.
        field_of_view: f32 = number(65.0, 50.0..=100.0, "°"),
        /// Everything that is heard.
        volume: f32 = volume(0.8),
        /// Engines, weapons, warnings and the interface.
        effects: f32 = volume(1.0),
        /// The music.
        music: f32 = volume(0.6),
        /// Multiplies how fast the mouse and the right stick turn the aim.
        sensitivity: f32 = number(1.0, 0.1..=4.0, "×"),
        /// Pushing forward aims down.
        invert: bool = flag(false),
        /// Hits and blasts shake the view.
        shake: bool = flag(true),
        /// Things may flash, flicker and blink.
        flashing: bool = flag(true),
        /// Prompts teach the controls.
        prompts: bool = flag(true),
        /// Lengthens the windows of quick-time events.
        windows: f32 = number(1.0, 1.0..=3.0, "×"),
        /// The keys and buttons of each action that has been rebound.
        bindings: IndexMap<String, Vec<String>> = named_of(list_of(text(""), 8), 64),
    }

    /// The window.
    pub struct Display {
        /// It covers the screen.
        fullscreen: bool = flag(false),
        /// Its width in pixels, when it does not.
        width: u32 = whole(1280, 64..=8192),
        /// Its height.
        height: u32 = whole(720, 64..=8192),
        /// Frames wait for the screen.
        vsync: bool = flag(true),
    }

    /// What was chosen in the hangar.
    pub struct Hangar {
        /// A part for each socket.
        fitted: Loadout = named_of(text(""), 64),
    }

    /// A survival game, a haul, or a level with checkpoints.
    pub struct SavedGame {
        /// Shipped names or paths.
        presets: Vec<String> = list_of(text(""), 64),
        /// How far a survival game has come.
        progress: Option<Progress> = section::<Progress>().optional(),
        /// How far a haul has come. Its `station` is also a checkpoint.
        journey: Option<Journey> = section::<Journey>().optional(),
        /// A shipped name or a path. It is written last, so that a file that was cut short is refused.
        level: String = text("").required(),
    }
}

words! {
    #[derive(PartialOrd)]
    pub enum Quality {
        Low = "low",
        Medium = "medium",
        High = "high",
    }
}

impl Default for Options {
    fn default() -> Self {
        resolve(&overlay::empty(), |_| Vec::new()).expect("every option has a default").1
    }
}

pub trait Stored: Declared + DeserializeOwned {
    /// What is wrong between values that are each right alone.
    fn problems(&self) -> Vec<Problem> {
        Vec::new()
    }
}

impl Stored for Options {}

impl Stored for Hangar {}

impl Stored for SavedGame {
    fn problems(&self) -> Vec<Problem> {
        let is_empty = self.progress.is_none() && self.journey.is_none();
        Vec::from_iter(
            is_empty.then(|| Problem::new("it has no `progress` and no `journey`", "restore it from a copy")),
        )
    }
}

pub fn read<T: Stored>(path: &Path) -> Result<T, Problems> {
    let source = Source::read(&path.display().to_string(), path)?;
    let document = source.parse()?;
    let read = resolve(&document.value, T::problems);
    Ok(read.map_err(|found| document.locate(&source.name, found))?.1)
}

/// As YAML, with its version.
pub fn text_of(stored: &impl Serialize) -> String {
    // Through text, so that 0.1 stays 0.1 on its way from f32 to f64.
    let values = serde_json::to_string(stored).and_then(|text| serde_json::from_str(&text));
    let values: serde_json::Map<_, _> = values.expect("a record is a map");
    let lines = values.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| {
        match value.as_object().filter(|inner| !inner.is_empty()) {
            Some(inner) => format!(
                "{key}:\n{}",
                String::from_iter(inner.iter().map(|(key, value)| format!("  {key}: {}\n", flow(value))))
            ),
            None => format!("{key}: {}\n", flow(value)),
        }
    });
    format!("version: {FORMAT_VERSION}\n{}", String::from_iter(lines))
}
