//! One oscillator through one filter.

use super::RATE;
use glam::Vec2;
use std::f32::consts::TAU;

const STEP: f32 = 1.0 / RATE as f32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// It takes a new value at its pitch, so a low one rumbles.
    Noise,
}

#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    phase: f32,
    noise: u32,
    filtered: [f32; 2],
}

/// The share of the gap to its input that a low-pass filter closes with each sample.
pub fn brightness(cutoff: f32) -> f32 {
    1.0 - (-TAU * cutoff * STEP).exp()
}

impl Oscillator {
    pub fn next(&mut self, wave: Wave, pitch: f32, brightness: f32) -> f32 {
        self.phase += (pitch * STEP).min(1.0);
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise = self.noise.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        }
        let raw = match wave {
            Wave::Sine => (self.phase * TAU).sin(),
            Wave::Triangle => (self.phase - 0.5).abs() * 4.0 - 1.0,
            Wave::Square => (0.5 - self.phase).signum() * 0.7,
            Wave::Saw => self.phase * 2.0 - 1.0,
            Wave::Noise => self.noise as i32 as f32 / i32::MAX as f32,
        };
        self.filtered[0] += (raw - self.filtered[0]) * brightness;
        self.filtered[1] += (self.filtered[0] - self.filtered[1]) * brightness;
        self.filtered[1]
    }
}

/// A note that slides from one pitch to another as it dies away.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    pub wave: Wave,
    pub pitch: [f32; 2],
    pub seconds: f32,
    pub gain: f32,
    pub cutoff: f32,
    pub attack: f32,
    pub delay: f32,
}

pub const fn tone(wave: Wave, from: f32, to: f32, seconds: f32, gain: f32) -> Tone {
    Tone { wave, pitch: [from, to], seconds, gain, cutoff: 6000.0, attack: 0.003, delay: 0.0 }
}

impl Tone {
    pub const fn under(self, cutoff: f32) -> Self {
        Self { cutoff, ..self }
    }

    pub const fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }
}

/// How a sound reaches the listener.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Left and right.
    pub gains: Vec2,
    /// Multiplies the cutoff: what is behind or far is dull.
    pub clarity: f32,
}

impl Place {
    pub const HERE: Self = Self { gains: Vec2::splat(0.7), clarity: 1.0 };
}

pub struct Voice {
    tone: Tone,
    gains: Vec2,
    brightness: f32,
    time: f32,
    pitch: f32,
    glide: f32,
    oscillator: Oscillator,
}

impl Voice {
    pub fn new(tone: Tone, place: Place, transpose: f32) -> Self {
        Self {
            gains: place.gains * tone.gain,
            brightness: brightness(tone.cutoff * place.clarity),
            time: -tone.delay,
            pitch: tone.pitch[0] * transpose,
            glide: (tone.pitch[1] / tone.pitch[0]).powf(STEP / tone.seconds),
            oscillator: Oscillator { noise: transpose.to_bits(), ..Oscillator::default() },
            tone,
        }
    }

    pub fn loudness(&self) -> f32 {
        self.gains.max_element() * (1.0 - self.time.max(0.0) / self.tone.seconds)
    }

    /// False once it has ended.
    pub fn add_to(&mut self, block: &mut [Vec2]) -> bool {
        let Tone { wave, seconds, attack, .. } = self.tone;
        for pair in block {
            self.time += STEP;
            if (0.0..seconds).contains(&self.time) {
                let left = 1.0 - self.time / seconds;
                self.pitch *= self.glide;
                *pair += self.gains
                    * self.oscillator.next(wave, self.pitch, self.brightness)
                    * left
                    * left
                    * (self.time / attack).min(1.0);
            }
        }
        self.time < seconds
    }
}
