//! The view from above the truck, and the core's dial and sound.

mod dial;
mod hum;

use super::{ChaseView, Presenter};
use crate::sound::{HALF_LOUD, Hum, Place};
use crate::{Lens, Sheet, Stage};
use glam::Vec3;
use rookery_modes::haul::tuning::Haul;
use rookery_sim::math::Heading;

/// North is always up, and the top of this view is well under the horizon.
const OVERHEAD: Heading = Heading { yaw: 0.0, pitch: -66.0 };
const FIELD_OF_VIEW: f32 = 50.0;
/// The view runs this far ahead of the truck.
const LEAD_SECONDS: f32 = 0.55;
const LEAD_RESPONSE: f32 = 1.6;

pub struct Presentation;

impl Presenter for Presentation {
    fn paint(&self, sheet: &mut Sheet, stage: &Stage, lens: &Lens) {
        if stage.ship().is_some() && stage.is_chasing() {
            dial::paint(sheet, stage, lens);
        }
    }

    fn hums(&self, stage: &Stage) -> Vec<Hum> {
        let (Some(core), Some(truck)) = (&stage.hud().guide.core, stage.ship()) else { return Vec::new() };
        let nearness = HALF_LOUD * 2.0 / (HALF_LOUD * 2.0 + core.position.distance(truck.position));
        hum::core(core, Place::HERE.gains * nearness.max(core.heat * 0.4)).into()
    }

    /// Any truck is seen this way, with or without a core.
    fn chase_view(&self, stage: &Stage, lead: &mut Vec3, seconds: f32) -> Option<ChaseView> {
        let truck = stage.ship().filter(|_| stage.is_driving())?;
        let height = stage.tuning().section::<Haul>().camera_height;
        let wanted = (truck.velocity.with_y(0.0) * LEAD_SECONDS).clamp_length_max(height * 0.25);
        *lead = lead.lerp(wanted, (LEAD_RESPONSE * seconds).min(1.0));
        let position = truck.position + *lead - OVERHEAD.forward() * height / -OVERHEAD.forward().y;
        Some(ChaseView { position, heading: OVERHEAD, field_of_view: FIELD_OF_VIEW })
    }
}
