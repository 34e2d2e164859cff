//! The crosshair, the lock, and pointers to whatever is about to attack.

use super::{ARMED, DANGER, INK, floating, shown_if};
use crate::camera::Viewpoint;
use crate::controls::Pilot;
use crate::live::Live;
use bevy::prelude::*;
use rookery_link::Camera;
use rookery_sim::math::Heading;

const MOST_THREATS: usize = 8;
/// The ring that threat pointers sit on, as a share of the window's height.
const THREAT_RING: f32 = 0.24;
/// An enemy within this many radians of the aim sets the crosshair's depth.
const RANGING_ANGLE: f32 = 0.14;
const PIXELS_PER_DEGREE: f32 = 9.0;
const RANGING_RESPONSE: f32 = 12.0;

#[derive(Component)]
pub struct Crosshair;

#[derive(Component)]
pub struct Stroke(Vec2);

#[derive(Component, PartialEq)]
pub enum LockMark {
    Target,
    Lead,
}

#[derive(Component)]
pub struct ThreatPointer(usize);

pub fn set_up(mut commands: Commands) {
    let stroke = |x: f32, y: f32, width: f32, height: f32| {
        let node = Node {
            left: px(x - width / 2.0),
            top: px(y - height / 2.0),
            width: px(width),
            height: px(height),
            ..floating()
        };
        (
            Stroke(vec2(x, y).normalize_or_zero()),
            node,
            BackgroundColor(INK),
            Outline::new(px(1), px(0), Color::BLACK.with_alpha(0.6)),
        )
    };
    let strokes = children![
        stroke(0.0, 0.0, 2.0, 2.0),
        stroke(-8.0, 0.0, 8.0, 2.0),
        stroke(8.0, 0.0, 8.0, 2.0),
        stroke(0.0, -8.0, 2.0, 8.0),
        stroke(0.0, 8.0, 2.0, 8.0)
    ];
    commands.spawn((Crosshair, floating(), strokes));
    for (mark, side, roundness) in [(LockMark::Target, 40.0, 0.0), (LockMark::Lead, 12.0, 6.0)] {
        let (border, border_radius) = (px(2).all(), BorderRadius::all(px(roundness)));
        let node = Node {
            width: px(side),
            height: px(side),
            margin: px(-side / 2.0).all(),
            border,
            border_radius,
            ..floating()
        };
        commands.spawn((mark, node, BorderColor::all(INK), Visibility::Hidden));
    }
    for index in 0..MOST_THREATS {
        // Two sides of a square make a chevron.
        let border = UiRect { top: px(5), right: px(5), ..default() };
        let node = Node { width: px(20), height: px(20), margin: px(-10).all(), border, ..floating() };
        commands.spawn((ThreatPointer(index), node, BorderColor::all(DANGER), Visibility::Hidden));
    }
}

fn put_at(node: &mut Node, place: Vec2) {
    (node.left, node.top) = (percent(place.x * 100.0), percent(place.y * 100.0));
}

/// The camera sits above the gun, so the crosshair goes where the shot will be at the target's range.
pub fn place_crosshair(
    live: Res<Live>,
    pilot: Res<Pilot>,
    viewpoint: Viewpoint,
    time: Res<Time<Real>>,
    crosshair: Single<(&mut Node, &mut Visibility), With<Crosshair>>,
    mut nearness: Local<f32>,
) {
    let (mut node, mut visibility) = crosshair.into_inner();
    let ship = live.ship().filter(|_| live.picture.settings.camera == Camera::Chase);
    let place = ship.and_then(|ship| {
        let (kick, range) = (live.hud().weapon.kick, live.hud().weapon.range);
        let aim = Heading { yaw: pilot.aim.yaw + kick.yaw, pitch: pilot.aim.pitch + kick.pitch }.forward();
        let enemies =
            live.bodies.iter().filter(|body| body.is_enemy).map(|body| body.position - ship.position);
        let target = enemies
            .filter(|offset| offset.angle_between(aim) < RANGING_ANGLE)
            .min_by(|a, b| a.angle_between(aim).total_cmp(&b.angle_between(aim)));
        let wall = live.geometry.ray(ship.position, aim, range).unwrap_or(range);
        let depth = target.map_or(wall, |offset| offset.length().min(wall)).max(4.0);
        *nearness += (depth.recip() - *nearness) * (RANGING_RESPONSE * time.delta_secs()).min(1.0);
        viewpoint.project(ship.position + aim / nearness.max(1e-3))
    });
    visibility.set_if_neq(shown_if(place.is_some()));
    place.into_iter().for_each(|place| put_at(&mut node, place));
}

/// The strokes stand as far out as a shot can stray.
pub fn show_bloom(live: Res<Live>, mut strokes: Query<(&Stroke, &mut UiTransform)>) {
    for (Stroke(outwards), mut transform) in &mut strokes {
        let shift = *outwards * live.hud().weapon.spread.min(20.0) * PIXELS_PER_DEGREE;
        transform.translation = Val2::px(shift.x, shift.y);
    }
}

/// A square closes and turns upright on the tracked enemy. Once locked, a ring shows where to aim.
pub fn place_lock(
    live: Res<Live>,
    viewpoint: Viewpoint,
    mut marks: Query<(&LockMark, &mut Node, &mut UiTransform, &mut BorderColor, &mut Visibility)>,
) {
    let lock = live.hud().weapon.lock.filter(|_| live.picture.settings.camera == Camera::Chase);
    for (mark, mut node, mut transform, mut border, mut visibility) in &mut marks {
        let placed = lock.filter(|lock| *mark == LockMark::Target || lock.progress >= 1.0).and_then(|lock| {
            let target = live.body(lock.target)?;
            let point = if *mark == LockMark::Target {
                target.position
            } else {
                lock.lead - target.velocity * live.lag
            };
            Some((viewpoint.project(point)?, 1.0 - lock.progress))
        });
        visibility.set_if_neq(shown_if(placed.is_some()));
        let Some((place, left)) = placed else { continue };
        put_at(&mut node, place);
        (transform.scale, transform.rotation) = (Vec2::splat(1.0 + left), Rot2::degrees(45.0 * left));
        *border = BorderColor::all(if left > 0.0 { INK.with_alpha(0.5) } else { ARMED });
    }
}

pub fn place_threats(
    live: Res<Live>,
    viewpoint: Viewpoint,
    window: Single<&Window>,
    mut pointers: Query<(&ThreatPointer, &mut Node, &mut UiTransform, &mut BorderColor, &mut Visibility)>,
) {
    let mut threats = live.hud().threats.clone();
    threats.sort_by(|a, b| a.left.total_cmp(&b.left));
    let ship = live.ship().filter(|_| live.picture.settings.camera == Camera::Chase);
    for (ThreatPointer(index), mut node, mut transform, mut border, mut visibility) in &mut pointers {
        let attacker = threats.get(*index).and_then(|threat| live.body(threat.id)).zip(ship);
        visibility.set_if_neq(shown_if(attacker.is_some()));
        let Some((attacker, ship)) = attacker else { continue };
        // As on a map: ahead is up and behind is down, with height added in.
        let local = viewpoint.pose().rotation.inverse() * (attacker.position - ship.position);
        let way = vec2(local.x, local.z - local.y).normalize_or(Vec2::Y);
        put_at(&mut node, 0.5 + way * THREAT_RING * vec2(window.height() / window.width(), 1.0));
        transform.rotation = Rot2::radians(way.to_angle() + std::f32::consts::FRAC_PI_4);
        let is_locked = attacker.warning.is_some_and(|warning| warning.is_locked);
        *border = BorderColor::all(if is_locked { INK } else { crate::scene::colour(attacker.look.colour) });
    }
}
