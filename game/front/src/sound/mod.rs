//! All sound is synthesized as it plays. Each drawn frame sends a [`Scene`] to the [`Mixer`].

mod cues;
mod hauling;
mod hearing;
mod mixer;
mod music;
mod synth;

pub(crate) use cues::Cue;
pub use hearing::Ears;
pub use mixer::{Mixer, Scene};

/// Pairs of samples, left and then right, in a second.
pub const RATE: u32 = 44_100;
