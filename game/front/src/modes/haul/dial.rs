//! The core's radial timer: beside the truck that carries it, or else at the bottom left.

use crate::hud::MARGIN;
use crate::paint::*;
use crate::{Lens, Stage};
use glam::ivec2;
use rookery_sim::interact::Icon;

const RADIUS: i32 = 13;

pub fn paint(sheet: &mut Sheet, stage: &Stage, lens: &Lens) -> Option<()> {
    let core = stage.hud().guide.core.as_ref().filter(|core| core.heat > 0.0 && core.implosion.is_none())?;
    let beside = stage.ship().filter(|_| core.is_carried).and_then(|truck| lens.project(truck.position));
    let corner = ivec2(MARGIN + RADIUS + 4, sheet.size.y - MARGIN - RADIUS - 4);
    let at = beside.map_or(corner, |place| sheet.place(place) + ivec2(-56, -40));
    let ink = match core.halo {
        Some(_) => RED.towards(WHITE, stage.comfort.flicker(core.phase) * 0.5),
        None => CYAN.towards(GOLD, (core.heat * 2.0).min(1.0)),
    };
    sheet.take(Rect::about(at, glam::IVec2::splat(RADIUS * 2 + 6)));
    sheet.dial(at, RADIUS, core.heat, ink);
    sheet.icon(at, Icon::Core, ink);
    Some(())
}
