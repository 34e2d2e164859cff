//! Turns scenes into an endless stream of samples, on the sound device's thread.

use super::cues::Cue;
use super::music::Music;
use super::synth::{Oscillator, Place, Voice, Wave, brightness};
use crossbeam_channel::Receiver;
use glam::Vec2;

const BLOCK: usize = 256;
/// Past this, the quietest give way.
const MOST_VOICES: usize = 48;
/// The share of the way to its wanted loudness and pitch that a hum goes with each sample.
const EASE: f32 = 0.0008;

/// What is to be heard from now on.
#[derive(Clone, Default)]
pub struct Scene {
    /// Each with a factor on its pitch.
    pub(crate) cues: Vec<(Cue, Place, f32)>,
    pub(crate) hums: Vec<Hum>,
    pub(crate) tension: f32,
    pub(crate) effects: f32,
    pub(crate) music: f32,
}

/// A sound that lasts for as long as scenes have its key.
#[derive(Clone, Copy)]
pub struct Hum {
    pub key: (&'static str, u32),
    pub wave: Wave,
    pub pitch: f32,
    pub cutoff: f32,
    pub gains: Vec2,
}

struct Humming {
    now: Hum,
    wanted: Hum,
    oscillator: Oscillator,
}

pub struct Mixer {
    scenes: Receiver<Scene>,
    scene: Scene,
    voices: Vec<Voice>,
    hums: Vec<Humming>,
    music: Music,
    notes: Vec<Voice>,
    block: [Vec2; BLOCK],
    played: usize,
}

impl Mixer {
    pub fn new(scenes: Receiver<Scene>) -> Self {
        let scene = Scene::default();
        let music = Music::new();
        let block = [Vec2::ZERO; BLOCK];
        Self {
            scenes,
            scene,
            voices: Vec::new(),
            hums: Vec::new(),
            music,
            notes: Vec::new(),
            block,
            played: BLOCK * 2,
        }
    }

    fn take_up(&mut self, scene: Scene) {
        for (cue, place, transpose) in &scene.cues {
            self.voices.extend(cue.tones().into_iter().map(|tone| Voice::new(tone, *place, *transpose)));
        }
        self.voices.sort_by(|a, b| b.loudness().total_cmp(&a.loudness()));
        self.voices.truncate(MOST_VOICES);
        for hum in &mut self.hums {
            hum.wanted.gains = Vec2::ZERO;
        }
        for &wanted in &scene.hums {
            match self.hums.iter_mut().find(|hum| hum.now.key == wanted.key) {
                Some(hum) => hum.wanted = wanted,
                None => self.hums.push(Humming {
                    now: Hum { gains: Vec2::ZERO, ..wanted },
                    wanted,
                    oscillator: Oscillator::default(),
                }),
            }
        }
        self.scene = scene;
    }

    fn fill(&mut self) {
        while let Ok(scene) = self.scenes.try_recv() {
            self.take_up(scene);
        }
        let mut effects = [Vec2::ZERO; BLOCK];
        let mut music = [Vec2::ZERO; BLOCK];
        self.voices.retain_mut(|voice| voice.add_to(&mut effects));
        self.hums.retain_mut(|Humming { now, wanted, oscillator }| {
            let brightness = brightness(wanted.cutoff);
            for pair in &mut effects {
                now.gains += (wanted.gains - now.gains) * EASE;
                now.pitch += (wanted.pitch - now.pitch) * EASE;
                *pair += now.gains * oscillator.next(wanted.wave, now.pitch, brightness);
            }
            now.gains.max(wanted.gains).max_element() > 1e-4
        });
        self.music.play(BLOCK, self.scene.tension, &mut self.notes);
        self.notes.retain_mut(|voice| voice.add_to(&mut music));
        // A loud moment is rounded off, and never clipped.
        self.block = std::array::from_fn(|at| {
            (effects[at] * self.scene.effects + music[at] * self.scene.music).map(f32::tanh)
        });
        self.played = 0;
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.played == BLOCK * 2 {
            self.fill();
        }
        self.played += 1;
        Some(self.block[(self.played - 1) / 2][(self.played - 1) % 2])
    }
}
