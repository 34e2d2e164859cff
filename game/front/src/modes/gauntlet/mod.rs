//! The camera stops short of the abyss.

use super::Presenter;
use crate::Stage;
use rookery_modes::gauntlet::tuning::Gauntlet;

/// It follows a fall no closer than this.
const BRINK: f32 = 4.5;

pub struct Presentation;

impl Presenter for Presentation {
    fn lowest_follow(&self, stage: &Stage) -> Option<f32> {
        Some(stage.tuning().section::<Gauntlet>().abyss? + BRINK)
    }
}
