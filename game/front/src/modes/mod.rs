//! What only one mode adds to the HUD, the sound and the camera. Each does nothing in another mode.

mod gauntlet;
mod haul;
mod pitch;

use crate::sound::Hum;
use crate::{Lens, Sheet, Stage};
use glam::Vec3;
use rookery_sim::math::Heading;

const ALL: &[&dyn Presenter] = &[&haul::Presentation, &pitch::Presentation, &gauntlet::Presentation];

trait Presenter: Sync {
    /// Before the rest of the HUD, which keeps clear of what it takes.
    fn paint(&self, _: &mut Sheet, _: &Stage, _: &Lens) {}

    fn hums(&self, _: &Stage) -> Vec<Hum> {
        Vec::new()
    }

    fn chase_view(&self, _: &Stage, _lead: &mut Vec3, _seconds: f32) -> Option<ChaseView> {
        None
    }

    fn lowest_follow(&self, _: &Stage) -> Option<f32> {
        None
    }
}

/// What a mode has the chase camera show, in place of the view from behind.
pub struct ChaseView {
    pub position: Vec3,
    pub heading: Heading,
    /// In degrees, from top to bottom.
    pub field_of_view: f32,
}

pub(crate) fn paint(sheet: &mut Sheet, stage: &Stage, lens: &Lens) {
    for mode in ALL {
        mode.paint(sheet, stage, lens);
    }
}

pub(crate) fn hums(stage: &Stage) -> impl Iterator<Item = Hum> {
    ALL.iter().flat_map(|mode| mode.hums(stage))
}

/// `lead` is the camera's own memory of what it is easing towards, and `seconds` the time since the last frame.
pub fn chase_view(stage: &Stage, lead: &mut Vec3, seconds: f32) -> Option<ChaseView> {
    ALL.iter().find_map(|mode| mode.chase_view(stage, lead, seconds))
}

/// The height below which the camera does not follow a runner.
pub fn lowest_follow(stage: &Stage) -> f32 {
    ALL.iter().find_map(|mode| mode.lowest_follow(stage)).unwrap_or(f32::MIN)
}
