//! All that is solid in a frame, for a viewer that has no world.

use crate::frame::{BodyView, Frame};
use crate::terrain;
use crate::world::obstacles;
use rookery_content::Stack;
use rookery_space::{Geometry, Obstacles};

/// The level with its blocks where `frame` has them, the modes' fixtures, and the rubble among `bodies`.
pub fn solids<'a>(stack: &Stack, frame: &Frame, bodies: impl IntoIterator<Item = &'a BodyView>) -> Geometry {
    let rubble = bodies.into_iter().filter(|body| body.bulk.is_some_and(|bulk| bulk.is_solid));
    let mut geometry = terrain::as_in_frame(&stack.level().shape, frame);
    geometry.fixtures = Obstacles::new(obstacles::fixtures(stack.level(), stack.tuning()));
    geometry.rubble = Obstacles::new(rubble.filter_map(BodyView::cuboid).collect());
    geometry
}
