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

/// The first part of the target that it sees, from the target's middle.
pub fn view_of(
    scene: Scene,
    body: &impl Body,
    target: &impl Body,
    range: f32,
    cone: f32,
) -> Result<Vec3, Hidden> {
    let offset = target.position() - body.position();
    (offset.length() < range).then_some(()).ok_or(Hidden::Far { range })?;
    in_cone(body.facing(), cone, offset).then_some(()).ok_or(Hidden::Aside { cone })?;
    let is_in_view = |part: &Vec3| scene.geometry.is_line_clear(body.eye(), target.position() + *part);
    target.capsule().samples().find(is_in_view).ok_or(Hidden::Walled)
}

pub fn tell_view(scene: Scene, body: &impl Body, target: &impl Body, view: Result<Vec3, Hidden>) -> String {
    let (way, distance) = (target.position() - body.position()).normalize_and_length();
    let who = format!("{} #{}", target.kind(), target.id());
    let off = degrees_between(body.facing(), way);
    let why_not = match view {
        Ok(part) => {
            let line = match part.y {
                _ if part == target.capsule().chest() => "a clear line",
                0.0.. => "a clear line to its head alone",
                _ => "a clear line to its feet alone",
            };
            return format!("It sees {who}: {distance:.1} m away, {off:.0}° off its nose, with {line}.");
        }
        Err(Hidden::Far { range }) => format!(
            "that is {distance:.1} m away, {:.1} m beyond its sight of {range:.0} m",
            distance - range
        ),
        Err(Hidden::Aside { cone }) => {
            format!("that is {off:.0}° off its nose, {:.0}° outside its cone of {cone}°", off - cone / 2.0)
        }
        Err(Hidden::Walled) => {
            let (way, distance) = (target.eye() - body.eye()).normalize_and_length();
            let wall = scene.geometry.ray(body.eye(), way, distance).unwrap_or(distance);
            format!(
                "a wall is in the way at {:.0}, {wall:.1} m along the {distance:.1} m line",
                body.eye() + way * wall
            )
        }
    };
    format!("It does not see {who}: {why_not}.")
}

/// To follow [`tell_view`], where light, stance or speed count.
pub fn tell_visibility(target: &impl Body, visibility: f32) -> String {
    if visibility == 1.0 {
        return String::new();
    }
    let stance = if target.is_crouched() { "crouched" } else { "upright" };
    let (light, speed) = (target.light(), target.velocity().length());
    format!(
        " In light of {light:.2}, {stance} and at {speed:.1} m/s, that is seen at {visibility:.2} of the range."
    )
}
