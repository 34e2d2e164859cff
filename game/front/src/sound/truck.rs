//! The truck's engine, which has gears only here.

use super::mixer::Hum;
use super::synth::Wave;
use glam::Vec2;
use rookery_sim::view::BodyView;

/// The speeds at which each gear runs out.
const GEARS: [f32; 4] = [4.5, 9.5, 15.5, 26.0];

/// The gear, and the revs in it from 0 to 1. Strain holds a lower gear for longer.
fn gearing(speed: f32, strain: f32) -> (usize, f32) {
    let gear = GEARS.iter().position(|top| speed < top * (1.0 + strain * 0.5)).unwrap_or(GEARS.len() - 1);
    (gear, speed / GEARS[gear])
}

pub fn engine(body: &BodyView, gains: Vec2) -> [Hum; 3] {
    let speed = body.velocity.length();
    let throttle = body.joints.last().map_or(0.0, |it| it.w.abs());
    let strain = (body.facing.y * 4.0).clamp(0.0, 1.0) * throttle;
    let pitch = 34.0 + gearing(speed, strain).1 * 52.0 + throttle * 6.0;
    let dust = body.joints.iter().skip(5).take(4).map(|tyre| (tyre.w + 0.3).max(0.0)).sum::<f32>() / 4.0;
    let hum = |name, wave, pitch, cutoff, gain: f32| Hum {
        key: (name, body.id.0),
        wave,
        pitch,
        cutoff,
        gains: gains * gain,
    };
    [
        hum("motor", Wave::Saw, pitch, 240.0 + throttle * 320.0 + strain * 500.0, 0.14 + throttle * 0.08),
        hum("strain", Wave::Square, pitch / 2.0, 300.0, 0.04 + strain * 0.2),
        hum("tyres", Wave::Noise, 5000.0, 300.0 + dust * 900.0, (speed / 20.0).min(1.0) * dust * 0.16),
    ]
}

#[test]
fn the_revs_drop_at_each_change_up_and_a_climb_holds_a_lower_gear() {
    assert!(gearing(4.4, 0.0).1 > gearing(4.6, 0.0).1);
    assert_eq!([0.0, 1.0].map(|strain| gearing(11.0, strain).0), [2, 1]);
}
