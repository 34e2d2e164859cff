//! The sound of the core.

use crate::sound::{Hum, Wave};
use glam::Vec2;
use rookery_sim::interact::{CoreView, IMPLOSION_BURST};

/// From its heat and phase alone, so each pulse swells where it used to fade as the core cools.
pub fn core(core: &CoreView, gains: Vec2) -> [Hum; 3] {
    let heat = core.heat;
    let pulse = 1.0 - core.phase.rem_euclid(1.0);
    let hum = |name, wave, pitch, cutoff, gain: f32| Hum {
        key: (name, 0),
        wave,
        pitch,
        cutoff,
        gains: gains * gain,
    };
    let (whine, loudness, roar) = match (core.implosion, core.halo) {
        (Some(done), _) if done < IMPLOSION_BURST => {
            (1500.0 * (1.0 - done / IMPLOSION_BURST).powi(2) + 30.0, 0.3, 0.0)
        }
        (Some(done), _) => (30.0, 0.0, (1.0 - done) * 1.6),
        (None, Some(open)) => (500.0 + (1.0 - open) * 1000.0, 0.05 + (1.0 - open) * 0.2, 0.0),
        (None, None) => (500.0, 0.0, 0.0),
    };
    let throb = if core.implosion.is_some() { 0.0 } else { (0.02 + heat * 0.4) * pulse * pulse };
    [
        hum("pulse", Wave::Triangle, 55.0 + heat * 70.0 + pulse * 40.0, 500.0 + heat * 1500.0, throb),
        hum("halo", Wave::Sine, whine, 4000.0, loudness),
        hum("burst", Wave::Noise, 900.0, 120.0 + roar * 900.0, roar),
    ]
}
