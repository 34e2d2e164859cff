//! All sound is synthesized as it plays. Each drawn frame sends a [`Scene`] to the [`Mixer`].

mod cues;
mod hearing;
mod mixer;
mod music;
mod synth;
mod truck;

pub(crate) use cues::Cue;
pub use hearing::Ears;
pub(crate) use hearing::HALF_LOUD;
pub(crate) use mixer::Hum;
pub use mixer::{Mixer, Scene};
pub(crate) use synth::{Place, Wave};

/// Pairs of samples, left and then right, in a second.
pub const RATE: u32 = 44_100;
