//! With no graphics card, trades the detail of the 3D picture for frames until the game can be played.

/// In frames a second.
const PLAYABLE: f32 = 24.0;
const TO_SPARE: f32 = 45.0;
/// Any coarser, and an enemy is too few pixels to aim at.
const MOST_STEPS: u32 = 3;
const JUDGED_EVERY: f32 = 1.0;
const FIRST_RETRY: f32 = 5.0;

#[derive(Default)]
pub struct Governor {
    /// How much coarser than the options the picture is. At 0 it is as they say.
    pub steps: u32,
    frames: u32,
    seconds: f32,
    fast_for: f32,
    /// Each one doubles the wait for the next, so that the picture does not keep changing.
    retries: u32,
}

impl Governor {
    pub fn note_a_frame(&mut self, seconds: f32) {
        self.frames += 1;
        self.seconds += seconds;
        // One long frame, as a level loads, says nothing of the next.
        if self.seconds < JUDGED_EVERY || self.frames < 3 {
            return;
        }
        let seconds = std::mem::take(&mut self.seconds);
        let rate = std::mem::take(&mut self.frames) as f32 / seconds;
        self.fast_for = if rate > TO_SPARE { self.fast_for + seconds } else { 0.0 };
        if rate < PLAYABLE {
            self.steps = (self.steps + 1).min(MOST_STEPS);
        } else if self.steps > 0 && self.fast_for > FIRST_RETRY * (1 << self.retries.min(8)) as f32 {
            self.steps -= 1;
            self.retries += 1;
            self.fast_for = 0.0;
        }
    }
}

#[test]
fn it_coarsens_until_playable_and_comes_back_when_there_is_time_to_spare_and_does_not_dither() {
    let play = |governor: &mut Governor, rates: [f32; 4], seconds: f32| {
        let mut changes = 0;
        let mut left = seconds;
        while left > 0.0 {
            let before = governor.steps;
            left -= rates[before as usize].recip();
            governor.note_a_frame(rates[before as usize].recip());
            changes += u32::from(governor.steps != before);
        }
        (governor.steps, changes)
    };
    let mut governor = Governor::default();
    assert_eq!(play(&mut governor, [60.0; 4], 30.0), (0, 0));
    assert_eq!(play(&mut governor, [4.0, 15.0, 30.0, 40.0], 30.0), (2, 2));
    assert_eq!(play(&mut governor, [60.0; 4], 30.0), (0, 2));
    assert!(play(&mut governor, [20.0, 50.0, 60.0, 60.0], 600.0).1 < 12);
}
