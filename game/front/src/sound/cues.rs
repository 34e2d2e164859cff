//! The recipe of each short sound.

use super::synth::Wave::*;
use super::synth::{Tone, tone};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Shot,
    HeavyShot,
    Rail,
    Launch,
    Ricochet,
    Strike,
    Hurt,
    Break,
    Blast,
    Death,
    Dash,
    Dodge,
    Scan,
    /// An enemy has begun to aim at the ship, and then has fixed its aim.
    Warning,
    Aimed,
    Latched,
    Lock,
    Ready,
    Wave,
    Chip,
    Gain,
    Smelted,
    Thud,
    Crash,
    Footfall,
    Touch,
    Kick,
    Whistle,
    Cheer,
    Stride,
    Voice,
    Rumble,
    Hover,
    Notch,
    Accept,
    Back,
    Refuse,
    Victory,
    Defeat,
}

fn run(wave: super::synth::Wave, pitches: &[f32], gap: f32, seconds: f32, gain: f32) -> Vec<Tone> {
    let notes = pitches.iter().enumerate();
    notes
        .map(|(index, pitch)| {
            tone(wave, *pitch, *pitch, seconds, gain).under(3500.0).after(index as f32 * gap)
        })
        .collect()
}

impl Cue {
    #[rustfmt::skip]
    pub fn tones(self) -> Vec<Tone> {
        match self {
            Self::Shot => vec![tone(Square, 880.0, 170.0, 0.1, 0.2).under(3200.0), tone(Noise, 9000.0, 2500.0, 0.05, 0.2)],
            Self::HeavyShot => vec![tone(Noise, 6000.0, 400.0, 0.34, 0.6), tone(Sine, 170.0, 42.0, 0.26, 0.6)],
            Self::Rail => vec![tone(Saw, 2600.0, 110.0, 0.5, 0.35), tone(Noise, 16000.0, 1500.0, 0.16, 0.5), tone(Sine, 120.0, 38.0, 0.4, 0.6)],
            Self::Launch => vec![tone(Noise, 900.0, 5000.0, 0.55, 0.45).under(2400.0).swelling(0.05), tone(Sine, 130.0, 55.0, 0.2, 0.5)],
            Self::Ricochet => vec![tone(Noise, 5000.0, 900.0, 0.07, 0.2)],
            Self::Strike => vec![tone(Triangle, 1500.0, 1100.0, 0.07, 0.3), tone(Noise, 11000.0, 5000.0, 0.04, 0.2)],
            Self::Hurt => vec![tone(Noise, 2600.0, 250.0, 0.24, 0.65), tone(Square, 130.0, 48.0, 0.2, 0.45).under(900.0)],
            Self::Break => vec![tone(Noise, 8000.0, 700.0, 0.35, 0.6), tone(Square, 620.0, 540.0, 0.3, 0.2), tone(Square, 917.0, 780.0, 0.25, 0.15)],
            Self::Blast => vec![tone(Noise, 3200.0, 120.0, 0.7, 0.8).under(2200.0), tone(Sine, 100.0, 32.0, 0.5, 0.7)],
            Self::Death => vec![tone(Noise, 5000.0, 70.0, 1.3, 1.0).under(2600.0), tone(Sine, 110.0, 26.0, 0.9, 0.9), tone(Saw, 700.0, 50.0, 0.6, 0.2)],
            Self::Dash => vec![tone(Noise, 1500.0, 9000.0, 0.5, 0.6).under(2600.0).swelling(0.06), tone(Saw, 70.0, 190.0, 0.4, 0.3).under(700.0)],
            Self::Dodge => vec![tone(Noise, 9000.0, 1800.0, 0.26, 0.5).under(3000.0).swelling(0.04)],
            Self::Scan => vec![tone(Sine, 1320.0, 1290.0, 1.3, 0.35), tone(Sine, 1320.0, 1290.0, 1.0, 0.12).after(0.33), tone(Saw, 55.0, 330.0, 0.9, 0.25).under(600.0)],
            Self::Warning => run(Square, &[660.0, 880.0], 0.06, 0.09, 0.3),
            Self::Aimed => run(Square, &[1760.0, 1760.0, 1760.0], 0.05, 0.045, 0.4),
            Self::Latched => vec![tone(Saw, 900.0, 300.0, 0.5, 0.4), tone(Noise, 7000.0, 2000.0, 0.3, 0.5)],
            Self::Lock => run(Sine, &[1175.0, 1568.0], 0.05, 0.1, 0.2),
            Self::Ready => run(Sine, &[784.0], 0.0, 0.12, 0.12),
            Self::Wave => [0.0, 0.7].map(|delay| tone(Saw, 147.0, 220.0, 0.9, 0.55).under(1100.0).swelling(0.15).after(delay)).into(),
            Self::Chip => vec![tone(Noise, 7000.0, 1400.0, 0.14, 0.45), tone(Triangle, 2100.0, 1900.0, 0.18, 0.2)],
            Self::Gain => run(Triangle, &[1047.0, 1568.0], 0.05, 0.14, 0.28),
            Self::Smelted => run(Sine, &[880.0, 1319.0, 2217.0], 0.01, 0.8, 0.25),
            Self::Thud => vec![tone(Noise, 1400.0, 200.0, 0.14, 0.5).under(1200.0), tone(Sine, 140.0, 60.0, 0.12, 0.5)],
            Self::Crash => vec![tone(Noise, 4200.0, 160.0, 0.55, 0.9).under(2000.0), tone(Sine, 95.0, 30.0, 0.4, 0.9), tone(Square, 410.0, 300.0, 0.15, 0.12)],
            Self::Footfall => vec![tone(Sine, 62.0, 26.0, 0.55, 0.8), tone(Noise, 500.0, 70.0, 0.4, 0.5).under(400.0)],
            Self::Touch => vec![tone(Sine, 190.0, 90.0, 0.06, 0.5)],
            Self::Kick => vec![tone(Sine, 230.0, 60.0, 0.12, 1.0), tone(Noise, 5000.0, 900.0, 0.04, 0.5)],
            Self::Whistle => [2750.0, 2810.0].map(|pitch| tone(Sine, pitch, pitch, 0.55, 0.14).swelling(0.03)).into(),
            Self::Cheer => vec![tone(Noise, 5000.0, 3000.0, 4.5, 0.9).under(1500.0).swelling(0.3), tone(Saw, 233.0, 233.0, 1.4, 0.12).under(900.0).swelling(0.1).after(0.4)],
            Self::Stride => vec![tone(Noise, 2600.0, 500.0, 0.06, 0.2).under(1800.0), tone(Sine, 130.0, 70.0, 0.05, 0.25)],
            Self::Rumble => vec![tone(Noise, 260.0, 110.0, 1.7, 0.9).under(320.0).swelling(0.1), tone(Saw, 82.0, 46.0, 1.3, 0.4).under(420.0), tone(Square, 660.0, 660.0, 0.1, 0.2).under(3500.0)],
            Self::Voice => [(0.0, 190.0, 240.0), (0.13, 260.0, 170.0)].map(|(delay, from, to)| tone(Saw, from, to, 0.13, 0.4).under(1300.0).after(delay)).into(),
            Self::Hover => run(Triangle, &[740.0], 0.0, 0.05, 0.22),
            Self::Notch => run(Square, &[1110.0], 0.0, 0.035, 0.15),
            Self::Accept => run(Square, &[587.0, 880.0], 0.05, 0.12, 0.2),
            Self::Back => run(Triangle, &[587.0, 392.0], 0.05, 0.1, 0.28),
            Self::Refuse => run(Square, &[147.0, 139.0], 0.09, 0.1, 0.3),
            Self::Victory => run(Square, &[440.0, 554.4, 659.3, 880.0, 1108.7], 0.13, 0.9, 0.22),
            Self::Defeat => run(Saw, &[329.6, 261.6, 220.0, 164.8], 0.26, 1.1, 0.3),
        }
    }
}
