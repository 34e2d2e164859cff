//! Whether one body can see another, and if not, why.

use crate::Body;
use crate::Scene;
use crate::math::{degrees_between, in_cone};
use glam::Vec3;

/// The first check that keeps a target out of sight.
#[derive(Clone, Copy)]
pub enum Hidden {
    Far { range: f32 },
    Aside { cone: f32 },
    Walled,
}

pub fn view_of(scene: Scene, body: &impl Body, target: Vec3, range: f32, cone: f32) -> Result<(), Hidden> {
    let offset = target - body.position();
    (offset.length() < range).then_some(()).ok_or(Hidden::Far { range })?;
    in_cone(body.facing(), cone, offset).then_some(()).ok_or(Hidden::Aside { cone })?;
    scene.geometry.is_line_clear(body.position(), target).then_some(()).ok_or(Hidden::Walled)
}

pub fn tell_view(scene: Scene, body: &impl Body, target: &impl Body, view: Result<(), Hidden>) -> String {
    let (way, distance) = (target.position() - body.position()).normalize_and_length();
    let who = format!("{} #{}", target.kind(), target.id());
    let off = degrees_between(body.facing(), way);
    let why_not = match view {
        Ok(()) => {
            return format!(
                "It sees {who}: {distance:.1} m away, {off:.0}° off its nose, with a clear line."
            );
        }
        Err(Hidden::Far { range }) => format!(
            "that is {distance:.1} m away, {:.1} m beyond its sight of {range:.0} m",
            distance - range
        ),
        Err(Hidden::Aside { cone }) => {
            format!("that is {off:.0}° off its nose, {:.0}° outside its cone of {cone}°", off - cone / 2.0)
        }
        Err(Hidden::Walled) => {
            let wall = scene.geometry.ray(body.position(), way, distance).unwrap_or(distance);
            format!(
                "a wall is in the way at {:.0}, {wall:.1} m along the {distance:.1} m line",
                body.position() + way * wall
            )
        }
    };
    format!("It does not see {who}: {why_not}.")
}
