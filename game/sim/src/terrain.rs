//! Where a level's sliding blocks are.

use crate::frame::Frame;
use crate::ticks;
use glam::Vec3;
use rookery_content::level::Block;
use rookery_space::Geometry;

/// How far a block has slid by this tick.
pub fn offset(block: &Block, tick: u64) -> Vec3 {
    let Some(slides) = &block.slides else { return Vec3::ZERO };
    let wait = ticks(slides.wait);
    let travel = ticks(slides.seconds);
    let leg = tick / (wait + travel);
    let within = tick % (wait + travel);
    let progress = within.saturating_sub(wait) as f32 / travel as f32;
    slides.by * if leg.is_multiple_of(2) { progress } else { 1.0 - progress }
}

/// A level's starting geometry, with its blocks where a frame has them.
pub fn as_in_frame(start: &Geometry, frame: &Frame) -> Geometry {
    let mut geometry = start.clone();
    geometry.pieces.retain_mut(|piece| {
        frame
            .blocks
            .iter()
            .find(|block| block.index == piece.id)
            .map(|block| piece.place(block.offset, block.hinge))
            .is_some()
    });
    geometry
}
