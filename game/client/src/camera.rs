//! Where the world is seen from. Cameras move in real time, so they all work while paused.

use crate::Phase;
use crate::canvas::WorldCamera;
use crate::live::{Live, Player};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rookery_content::tuning::Model;
use rookery_front::{Lens, modes};
use rookery_link::Camera as Mode;
use rookery_sim::interact::{Icon, Prop};
use rookery_sim::math::Heading;
use rookery_sim::view::BodyView;
use rookery_sim::{EventKind, Id};
use rookery_space::Geometry;

/// Up and back from a body, in its radii.
const BOOM: Vec2 = Vec2::new(2.3, 7.0);
const ROTOR_BOOM: Vec2 = Vec2::new(3.0, 7.0);
const FOOT_BOOMS: [Vec2; 2] = [Vec2::new(2.5, 7.4), Vec2::new(1.0, 14.0)];
/// Right, up and back from the eye of one who is armed and on foot, in metres.
const SHOULDER: Vec3 = Vec3::new(0.85, 0.3, 3.0);
/// While a tower falls, the view draws back to the second of those, and looks up by this many degrees.
const AWE_PITCH: f32 = 17.0;
const AWE_RESPONSE: f32 = 4.0;
const LENS_RADIUS: f32 = 0.35;
/// From a place that it is sent to look at.
const STAND_BACK: f32 = 24.0;
const FREE_SPEED: f32 = 30.0;
const FREE_FAST_FACTOR: f32 = 3.0;
/// How quickly a camera that nobody steers swings after its agent, per second.
const SWING: f32 = 8.0;
/// The same while the ship is on show: in the hangar, and behind the other menus.
const SHOWROOM_BOOMS: [Vec2; 2] = [Vec2::new(0.0, 5.2), Vec2::new(0.5, 7.5)];
/// Radians that the view turns there, so that the ship is clear of the menu.
const SHOWROOM_SHIFT: Vec2 = Vec2::new(0.36, -0.1);
const SHAKE_RADIANS: f32 = 0.022;
/// Degrees that a dash widens the view by.
const DASH_WIDENING: f32 = 7.0;
const FAR: f32 = 20_000.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rig>().add_systems(Update, place.in_set(Phase::Aim));
}

#[derive(Resource, Default)]
pub struct Rig {
    heading: Heading,
    /// How far a following camera has been turned round its agent.
    orbit: Heading,
    /// The body whose eyes these are, which is not drawn.
    inside: Option<Id>,
    /// The last place that it was sent to look at.
    focus: Option<Vec3>,
    /// From 0 at the title to 1 in the hangar.
    closeness: f32,
    lead: Vec3,
    awe: f32,
}

pub fn rotation(heading: Heading) -> Quat {
    Quat::from_euler(EulerRot::YXZ, heading.yaw.to_radians(), heading.pitch.to_radians(), 0.0)
}

fn place(
    live: Res<Live>,
    player: Res<Player>,
    time: Res<Time<Real>>,
    mut rig: ResMut<Rig>,
    camera: Single<(&mut Transform, &mut Projection), With<WorldCamera>>,
) {
    let settings = &live.picture.settings;
    let sticks = &player.sticks;
    let (mut camera, mut projection) = camera.into_inner();
    let (shake, widening) = jolts(&live, camera.translation);
    let view =
        live.is_chasing().then(|| modes::chase_view(&live, &mut rig.lead, time.delta_secs())).flatten();
    let fov = view
        .as_ref()
        .map_or(player.options().field_of_view + widening, |view| view.field_of_view)
        .to_radians();
    let Projection::Perspective(PerspectiveProjection { aspect_ratio, .. }) = *projection else { return };
    *projection = Projection::Perspective(PerspectiveProjection { fov, aspect_ratio, far: FAR, ..default() });
    if let Some(ship) = live.ship().filter(|_| player.showroom().is_some()) {
        let is_close = player.is_in_the_hangar();
        let swing = (time.elapsed_secs() * 0.2).sin();
        let (yaw, pitch) = if is_close { (140.0 + swing * 70.0, -22.0) } else { (32.0 + swing * 14.0, -3.0) };
        let wanted = Heading { yaw: Heading::of(ship.facing).yaw + yaw, pitch };
        let ease = (time.delta_secs() * 3.0).min(1.0);
        rig.heading = rig.heading.turned_towards(wanted, rig.heading.gap_to(wanted) * ease);
        rig.closeness = rig.closeness.lerp(is_close.into(), ease);
        let boom = SHOWROOM_BOOMS[1].lerp(SHOWROOM_BOOMS[0], rig.closeness);
        camera.translation = behind(ship.position, ship.radius, boom, rig.heading, &live.geometry);
        camera.rotation = rotation(rig.heading)
            * Quat::from_euler(EulerRot::YXZ, SHOWROOM_SHIFT.x, SHOWROOM_SHIFT.y * rig.closeness, 0.0);
        return;
    }
    let agent = |id: Option<Id>| {
        id.and_then(|id| live.body(id)).or_else(|| live.body(settings.selected?)).or(live.ship())
    };
    let swung = |from: Heading, to: Heading| {
        from.turned_towards(to, from.gap_to(to) * (SWING * time.delta_secs()).min(1.0))
    };
    let is_sent = std::mem::replace(&mut rig.focus, settings.editor.focus) != settings.editor.focus;
    rig.inside = None;
    match settings.camera {
        Mode::First if let Some(ship) = live.ship() => {
            rig.heading = if live.is_flown_for_us() { swung(rig.heading, player.aim) } else { player.aim };
            rig.inside = Some(ship.id);
            camera.translation = live.eyes().unwrap_or(ship.position);
        }
        Mode::Chase if let Some(view) = view => {
            rig.heading = view.heading;
            camera.translation = view.position;
        }
        Mode::Chase | Mode::First => {
            rig.heading = if live.is_flown_for_us() { swung(rig.heading, player.aim) } else { player.aim };
            camera.translation = match live.ship() {
                Some(ship) if ship.look.model == Model::Giant => {
                    rig.inside = Some(ship.id);
                    live.eyes().unwrap_or(ship.position)
                }
                Some(ship) if ship.look.model == Model::Helicopter => {
                    behind(ship.position, ship.radius, ROTOR_BOOM, rig.heading, &live.geometry)
                }
                Some(ship) if live.is_on_foot() && !live.is_unarmed_on_foot() => {
                    let eye = over_the_shoulder(ship.eye(), rig.heading, &live.geometry);
                    // Backed against a wall, the head would fill the view.
                    rig.inside = (eye.distance(ship.eye()) < ship.radius * 2.0).then_some(ship.id);
                    eye
                }
                Some(ship) if live.is_on_foot() => {
                    let is_ahead =
                        |it: &Prop| (it.position - ship.position).dot(rig.heading.forward()) > -it.radius;
                    let is_awed = live.is_unarmed_on_foot()
                        && live
                            .picture
                            .frame
                            .props
                            .iter()
                            .any(|it| it.icon == Icon::Hazard && it.level > 0.0 && is_ahead(it));
                    rig.awe = rig.awe.lerp(
                        live.comfort.shake(is_awed.into()),
                        (AWE_RESPONSE * time.delta_secs()).min(1.0),
                    );
                    let boom = FOOT_BOOMS[0].lerp(FOOT_BOOMS[1], rig.awe);
                    let lowest = modes::lowest_follow(&live);
                    behind(
                        ship.position.with_y(ship.position.y.max(lowest)),
                        ship.radius,
                        boom,
                        rig.heading,
                        &live.geometry,
                    )
                }
                Some(ship) => behind(ship.position, ship.radius, BOOM, rig.heading, &live.geometry),
                None => teammate(&live).map_or(camera.translation, |it| {
                    behind(it.position, it.radius, BOOM, rig.heading, &live.geometry)
                }),
            };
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
                camera.translation = behind(body.position, body.radius, BOOM, rig.heading, &live.geometry);
            }
        }
        Mode::Eyes(id) => {
            if let Some(body) = agent(id) {
                let Heading { yaw, pitch } = Heading::of(body.facing);
                rig.heading = Heading { yaw, pitch: body.height.map_or(pitch, |_| body.bearing().pitch) };
                rig.inside = Some(body.id);
                camera.translation = body.eye();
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
    // It only turns, so a shake cannot push the lens into a wall.
    let wobble = (vec3(47.0, 59.0, 37.0) * live.now()).map(f32::sin) * shake * SHAKE_RADIANS;
    let awe = rig.awe * f32::from(live.is_on_foot() && live.is_chasing());
    camera.rotation =
        rotation(rig.heading) * Quat::from_scaled_axis(wobble + Vec3::X * (awe * AWE_PITCH).to_radians());
}

/// Whom a player watches, in a network match, while their own ship is gone.
fn teammate(live: &Live) -> Option<&BodyView> {
    let seats = &live.picture.company.as_ref()?.seats;
    seats.iter().filter_map(|sitter| live.body(sitter.agent)).find(|body| !body.is_enemy)
}

/// How hard the view shakes, and the degrees by which it widens.
fn jolts(live: &Live, eye: Vec3) -> (f32, f32) {
    let ship = live.hud().ship;
    let mut shake = 0.0;
    let mut widening = 0.0;
    for (event, age) in live.echoes().filter(|_| live.is_chasing() && !live.picture.settings.paused) {
        let nearness = 18.0 / (18.0 + event.position.distance(eye));
        let (strength, seconds) = match event.kind {
            // A giant is hit all the time, and barely feels it.
            EventKind::Hit { target, .. } if target == ship => {
                (if live.model() == Model::Giant { 0.03 } else { 0.55 }, 0.3)
            }
            EventKind::Step(_) => (0.45 * nearness, 0.35),
            EventKind::Thud { damage } => ((damage / 150.0).min(1.0) * nearness, 0.3),
            EventKind::Hit { by, .. } if by == ship => (0.04, 0.1),
            EventKind::Fire { by, is_heavy, .. } if by == ship => (if is_heavy { 0.35 } else { 0.06 }, 0.18),
            EventKind::Death(_) | EventKind::Blast { .. } => (1.6 * nearness, 0.6),
            EventKind::Rumble => (0.35, 1.2),
            EventKind::Break => (0.8 * nearness, 0.3),
            EventKind::Dash(id) if id == ship => {
                widening = DASH_WIDENING * (age / 0.08).min(1.0) * (1.0 - age / 0.6).max(0.0);
                continue;
            }
            _ => continue,
        };
        shake += strength * (1.0 - age / seconds).max(0.0).powi(2);
    }
    (live.comfort.shake(f32::min(shake, 1.3)), live.comfort.shake(widening))
}

/// Aside first and then back, so that a wall at the side does not draw it in.
fn over_the_shoulder(eye: Vec3, heading: Heading, geometry: &Geometry) -> Vec3 {
    const RADIUS: f32 = 0.18;
    [SHOULDER.with_z(0.0), Vec3::Z * SHOULDER.z].into_iter().fold(eye, |from, leg| {
        let (direction, length) = (rotation(heading) * leg).normalize_and_length();
        let wall = geometry.sweep(from, direction, RADIUS, length);
        from + direction * wall.map_or(length, |hit| (hit.distance - 0.02).max(0.0))
    })
}

/// The end of a boom from a body, drawn in if a wall is in the way.
fn behind(centre: Vec3, radius: f32, boom: Vec2, heading: Heading, geometry: &Geometry) -> Vec3 {
    let (direction, length) =
        (rotation(heading) * Vec3::new(0.0, boom.x, boom.y) * radius.max(0.8)).normalize_and_length();
    let wall = geometry.sweep(centre, direction, LENS_RADIUS.min(radius), length);
    centre + direction * wall.map_or(length, |hit| hit.distance)
}

/// Between the world and the window, whose top left is (0, 0) and bottom right is (1, 1).
#[derive(SystemParam)]
pub struct Viewpoint<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static Transform), With<WorldCamera>>,
    rig: Res<'w, Rig>,
}

impl Viewpoint<'_, '_> {
    pub fn pose(&self) -> Transform {
        *self.camera.1
    }

    pub fn lens(&self) -> Lens {
        let (camera, pose) = *self.camera;
        Lens {
            position: pose.translation,
            rotation: pose.rotation,
            clip_from_view: camera.clip_from_view(),
            inside: self.rig.inside,
        }
    }

    pub fn ray_through(&self, place: Vec2) -> Option<Ray3d> {
        let (camera, pose) = *self.camera;
        camera.viewport_to_world(&(*pose).into(), place * camera.logical_viewport_size()?).ok()
    }
}

#[test]
fn wherever_the_ship_is_and_looks_the_lens_is_clear_of_the_walls_and_can_see_it() {
    use rookery_content::{Bundle, FileKind};
    let mut shortened = 0;
    for level in FileKind::Level.shipped() {
        let stack = rookery_modes::load(Bundle::of(level)).unwrap();
        let geometry = &stack.level().shape;
        for pose in 0..1500 {
            // Irrational steps spread the poses evenly.
            let share = (vec3(0.819_172_5, 0.671_043_6, 0.549_700_5) * pose as f32).fract();
            let ship = geometry.push_out(geometry.bounds.min + geometry.bounds.size() * share, 0.9);
            let heading = Heading { yaw: pose as f32 * 137.5, pitch: (pose * 37 % 171) as f32 - 85.0 };
            if geometry.has_room(ship, 0.85) {
                let lens = behind(ship, 0.9, BOOM, heading, geometry);
                assert!(
                    geometry.clearance(lens, 1.0) > 0.3 && geometry.is_line_clear(ship, lens),
                    "{ship} {heading:?}"
                );
                shortened += u32::from(lens.distance(ship) < 6.0);
            }
        }
    }
    assert!(shortened > 100, "too few poses were near a wall");
}
