//! Plays the mixer's one stream. With no sound device nothing ever reads it, and the game is silent.

use crate::Phase;
use crate::camera::Viewpoint;
use crate::live::{Live, Player};
use bevy::audio::{AddAudioSource, ChannelCount, SampleRate, Source};
use bevy::prelude::*;
use crossbeam_channel::Receiver;
use rookery_front::sound::{Ears, Mixer, RATE, Scene};
use std::time::Duration;

const QUEUED_SCENES: usize = 32;

pub fn plugin(app: &mut App) {
    let (to_mixer, scenes) = crossbeam_channel::bounded(QUEUED_SCENES);
    let world = app.add_audio_source::<Synthesizer>().world_mut();
    let stream = world.add_asset::<Synthesizer>(Synthesizer(scenes));
    world.spawn(AudioPlayer(stream));
    let mut ears = Ears::default();
    let listen = move |live: Res<Live>, mut player: ResMut<Player>, viewpoint: Viewpoint| {
        to_mixer.try_send(player.listen(&mut ears, &live, &viewpoint.lens())).ok();
    };
    app.add_systems(Update, listen.in_set(Phase::Draw));
}

#[derive(Asset, TypePath)]
struct Synthesizer(Receiver<Scene>);

struct Stream(Mixer);

impl Decodable for Synthesizer {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream(Mixer::new(self.0.clone()))
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
