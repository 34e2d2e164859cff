//! What a player keeps between games: options, the hangar's choice, and saved games.

use crate::declare::*;
use crate::layers::resolve;
use crate::text::flow;
use crate::tuning::{Loadout, SavedParts, Vocabulary};
use crate::{FORMAT_VERSION, Problem, Problems, Source, overlay};
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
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

}

/// A game of any mode that saves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    pub presets: Vec<String>,
    #[serde(flatten)]
    pub parts: SavedParts,
    /// It is written last, so that a file that was cut short is refused.
    pub level: String,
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

pub trait Stored: DeserializeOwned {
    fn conformed(values: &Value, vocabulary: &Vocabulary) -> Result<Self, Problems>;
}

/// A stored record that is the same in any vocabulary.
pub trait Fixed: Declared + DeserializeOwned {
    /// What is wrong between values that are each right alone.
    fn problems(&self) -> Vec<Problem> {
        Vec::new()
    }
}

impl<T: Fixed> Stored for T {
    fn conformed(values: &Value, _: &Vocabulary) -> Result<Self, Problems> {
        Ok(resolve(values, T::problems)?.1)
    }
}

impl Fixed for Options {}

impl Fixed for Hangar {}

impl Stored for SavedGame {
    fn conformed(values: &Value, vocabulary: &Vocabulary) -> Result<Self, Problems> {
        let saved: Self = Shape::Record(vocabulary.saved_game).read(values)?;
        if saved.parts.is_empty() {
            return Err(
                Problem::new("it does not say how far the game has come", "restore it from a copy").into()
            );
        }
        Ok(saved)
    }
}

impl SavedGame {
    /// How far it has come, in a few words.
    pub fn summary(&self, vocabulary: &Vocabulary) -> Option<String> {
        let mut all = vocabulary.sections.iter().filter_map(|entry| entry.about.saves.as_ref());
        all.find_map(|saves| (saves.summary)(self.parts.get(saves.field.key)?))
    }
}

pub fn read<T: Stored>(vocabulary: &Vocabulary, path: &Path) -> Result<T, Problems> {
    let source = Source::read(&path.display().to_string(), path)?;
    let document = source.parse()?;
    T::conformed(&document.value, vocabulary).map_err(|found| document.locate(&source.name, found))
}

/// As files write it. It goes through text, so that 0.1 stays 0.1 on its way from f32 to f64.
pub fn values_of(stored: &impl Serialize) -> Value {
    let values = serde_json::to_string(stored).and_then(|text| serde_json::from_str(&text));
    values.expect("a record is a map with text for keys")
}

/// As YAML, with its version.
pub fn text_of(stored: &impl Serialize) -> String {
    let values = values_of(stored);
    let lines =
        values.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()).map(|(key, value)| {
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
