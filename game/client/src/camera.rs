//! Where the world is seen from. Cameras move in real time, so they all work while paused.

use crate::Phase;
use crate::canvas::WorldCamera;
use crate::controls::{Pilot, Sticks};
use crate::live::Live;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rookery_link::Camera as Mode;
use rookery_sim::Id;
use rookery_sim::math::Heading;
use rookery_sim::view::BodyView;

/// Up and back from a body, in its radii.
const BOOM: Vec2 = Vec2::new(2.3, 7.0);
const LENS_RADIUS: f32 = 0.35;
/// From a place that it is sent to look at.
const STAND_BACK: f32 = 24.0;
const FREE_SPEED: f32 = 30.0;
const FREE_FAST_FACTOR: f32 = 3.0;
/// How quickly a camera that nobody steers swings after its agent, per second.
const SWING: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rig>().add_systems(Update, place.in_set(Phase::Aim));
}

#[derive(Resource, Default)]
pub struct Rig {
    heading: Heading,
    /// How far a following camera has been turned round its agent.
    orbit: Heading,
    /// The body whose eyes these are, which is not drawn.
    pub inside: Option<Id>,
    /// The last place that it was sent to look at.
    focus: Option<Vec3>,
}

pub fn rotation(heading: Heading) -> Quat {
    Quat::from_euler(EulerRot::YXZ, heading.yaw.to_radians(), heading.pitch.to_radians(), 0.0)
}

fn place(
    live: Res<Live>,
    pilot: Res<Pilot>,
    sticks: Res<Sticks>,
    time: Res<Time<Real>>,
    mut rig: ResMut<Rig>,
    mut camera: Single<&mut Transform, With<WorldCamera>>,
) {
    let settings = &live.picture.settings;
    let agent = |id: Option<Id>| {
        id.and_then(|id| live.body(id)).or_else(|| live.body(settings.selected?)).or(live.ship())
    };
    let swung = |from: Heading, to: Heading| {
        from.turned_towards(to, from.gap_to(to) * (SWING * time.delta_secs()).min(1.0))
    };
    let is_sent = std::mem::replace(&mut rig.focus, settings.editor.focus) != settings.editor.focus;
    rig.inside = None;
    match settings.camera {
        Mode::Chase => {
            rig.heading = if live.is_flown_for_us() { swung(rig.heading, pilot.aim) } else { pilot.aim };
            camera.translation =
                live.ship().map_or(camera.translation, |ship| behind(ship, rig.heading, &live));
        }
        Mode::Follow(id) => {
            rig.orbit = sticks.turned(rig.orbit, 80.0);
            if let Some(body) = agent(id) {
                let Heading { yaw, pitch } = Heading::of(body.facing);
                rig.heading = swung(
                    rig.heading,
                    Heading {
                        yaw: yaw + rig.orbit.yaw,
                        pitch: (pitch * 0.5 - 10.0 + rig.orbit.pitch).clamp(-85.0, 85.0),
                    },
                );
                camera.translation = behind(body, rig.heading, &live);
            }
        }
        Mode::Eyes(id) => {
            if let Some(body) = agent(id) {
                (rig.heading, rig.inside, camera.translation) =
                    (Heading::of(body.facing), Some(body.id), body.position);
            }
        }
        Mode::Free => {
            if let Some(focus) = settings.editor.focus.filter(|_| is_sent) {
                // From the side that has the most room, and as close to the present one as that allows.
                let sides = [-35.0, 0.0]
                    .into_iter()
                    .flat_map(|pitch| (0..8).map(move |step| (step as f32 * 45.0, pitch)));
                let room = |heading: Heading| {
                    live.geometry
                        .sweep(focus, -heading.forward(), LENS_RADIUS, STAND_BACK)
                        .map_or(STAND_BACK, |hit| hit.distance)
                };
                let headings = sides.map(|(yaw, pitch)| Heading { yaw: rig.heading.yaw + yaw, pitch });
                rig.heading = headings.min_by_key(|heading| -room(*heading) as i32).unwrap_or(rig.heading);
                let is_buried = live.geometry.is_inside_solid(focus);
                camera.translation = focus
                    - rig.heading.forward() * if is_buried { STAND_BACK * 1.5 } else { room(rig.heading) };
            }
            rig.heading = sticks.turned(rig.heading, 89.0);
            let travel = Mat3::from_cols(rig.heading.right(), Vec3::Y, rig.heading.forward()) * sticks.thrust;
            camera.translation +=
                travel * FREE_SPEED * if sticks.dash { FREE_FAST_FACTOR } else { 1.0 } * time.delta_secs();
        }
    }
    camera.rotation = rotation(rig.heading);
}

/// The end of the boom, drawn in if a wall is in the way.
fn behind(body: &BodyView, heading: Heading, live: &Live) -> Vec3 {
    let (direction, length) =
        (rotation(heading) * Vec3::new(0.0, BOOM.x, BOOM.y) * body.radius.max(0.8)).normalize_and_length();
    let wall = live.geometry.sweep(body.position, direction, LENS_RADIUS.min(body.radius), length);
    body.position + direction * wall.map_or(length, |hit| hit.distance)
}

/// Between the world and the window, whose top left is (0, 0) and bottom right is (1, 1).
#[derive(SystemParam)]
pub struct Viewpoint<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static Transform), With<WorldCamera>>,
}

impl Viewpoint<'_, '_> {
    pub fn pose(&self) -> Transform {
        *self.camera.1
    }

    /// `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let (camera, pose) = *self.camera;
        Some(camera.world_to_viewport(&(*pose).into(), point).ok()? / camera.logical_viewport_size()?)
    }

    pub fn ray_through(&self, place: Vec2) -> Option<Ray3d> {
        let (camera, pose) = *self.camera;
        camera.viewport_to_world(&(*pose).into(), place * camera.logical_viewport_size()?).ok()
    }
}
