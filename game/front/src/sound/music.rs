//! An endless piece in A minor. Tension raises its tempo, and brings in bass and then drums.

use super::RATE;
use super::synth::Wave::*;
use super::synth::{Place, Tone, Voice, tone};
use glam::vec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Semitones above A.
const SCALE: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
/// Each is four chords, by their degree of the scale.
const PROGRESSIONS: [[usize; 4]; 4] = [[0, 5, 2, 6], [0, 3, 5, 4], [5, 6, 0, 0], [0, 2, 3, 5]];
const BAR: usize = 16;
const SLOWEST_BEATS: f32 = 76.0;
const FASTEST_BEATS: f32 = 138.0;

pub struct Music {
    random: Pcg32,
    step: usize,
    samples_to_step: f32,
    chords: [usize; 4],
    /// For each step of a bar: a tone of the chord, and the tension at which it is played.
    motif: [(usize, f32); BAR],
    tension: f32,
}

fn pitch(degree: usize, lowest: f32) -> f32 {
    lowest * ((SCALE[degree % 7] + 12 * (degree / 7) as i32) as f32 / 12.0).exp2()
}

fn note(wave: super::synth::Wave, pitch: f32, seconds: f32, gain: f32) -> Tone {
    tone(wave, pitch, pitch, seconds, gain)
}

impl Music {
    pub fn new() -> Self {
        let random = Pcg32::seed_from_u64(1);
        Self {
            random,
            step: 0,
            samples_to_step: 0.0,
            chords: PROGRESSIONS[0],
            motif: [(0, 0.0); BAR],
            tension: 0.0,
        }
    }

    /// Starts the notes that fall within the next `samples`.
    pub fn play(&mut self, samples: usize, tension: f32, voices: &mut Vec<Voice>) {
        // It rises in a second or two, and takes much longer to calm down.
        let seconds = if tension > self.tension { 1.2 } else { 6.0 };
        self.tension += (tension - self.tension) * samples as f32 / RATE as f32 / seconds;
        self.samples_to_step -= samples as f32;
        if self.samples_to_step <= 0.0 {
            let step = 15.0 / (SLOWEST_BEATS + (FASTEST_BEATS - SLOWEST_BEATS) * self.tension);
            self.samples_to_step += step * RATE as f32;
            let notes = self.notes(step).into_iter();
            voices.extend(notes.map(|(tone, side)| {
                Voice::new(tone, Place { gains: vec2(0.7 - side, 0.7 + side), clarity: 1.0 }, 1.0)
            }));
            self.step += 1;
        }
    }

    /// Each with how far it is to the right.
    fn notes(&mut self, step: f32) -> Vec<(Tone, f32)> {
        let beat = self.step % BAR;
        let bar = self.step / BAR;
        let tension = self.tension;
        if beat == 0 && bar.is_multiple_of(8) {
            self.chords = PROGRESSIONS[self.random.random_range(0..PROGRESSIONS.len())];
            self.motif = std::array::from_fn(|beat| {
                let weakness = [-0.35, 0.45, 0.0, 0.3][beat % 4];
                (
                    [0, 2, 4, 7, 9][self.random.random_range(0..5)],
                    weakness + self.random.random_range(-0.1..0.5),
                )
            });
        }
        let root = self.chords[bar % 4];
        let mut notes = Vec::new();
        let from = |least: f32| ((tension - least) * 6.0).clamp(0.0, 1.0);
        for (degree, side) in [(0, 0.0), (2, -0.3), (4, 0.3), (7, 0.1)].into_iter().filter(|_| beat == 0) {
            let pad = note(Saw, pitch(root + degree, 110.0) * (1.0 + side * 0.008), step * 26.0, 0.13);
            notes.push((pad.under(450.0 + 700.0 * tension).swelling(step * 5.0), side));
        }
        let (degree, least) = self.motif[beat];
        if tension >= least {
            let lead = note(
                if tension > 0.5 { Square } else { Triangle },
                pitch(root + degree, 220.0),
                step * 3.0,
                0.13,
            );
            notes.extend([
                (lead.under(2200.0), -0.2),
                (Tone { gain: 0.05, ..lead }.under(1200.0).after(step * 3.0), 0.4),
            ]);
        }
        if beat.is_multiple_of(2) {
            let bass = note(
                Saw,
                pitch(root, 55.0) * if beat % 8 == 6 { 2.0 } else { 1.0 },
                step * 2.2,
                0.36 * from(0.25),
            );
            notes.push((bass.under(300.0 + 500.0 * tension), 0.0));
        }
        let drums = [
            (beat.is_multiple_of(4), tone(Sine, 150.0, 40.0, 0.2, 0.55 * from(0.45)), 0.0),
            (beat % 8 == 4, tone(Noise, 9000.0, 3000.0, 0.17, 0.28 * from(0.6)), -0.1),
            (
                beat % 4 == 2 || tension > 0.8,
                tone(Noise, 20000.0, 18000.0, 0.04, 0.1 * from(0.35)).under(12000.0),
                0.3,
            ),
        ];
        notes.extend(drums.into_iter().filter(|drum| drum.0).map(|(_, tone, side)| (tone, side)));
        notes.retain(|(tone, _)| tone.gain > 0.0);
        notes
    }
}
