//! One mesh made anew each frame: parts, legs, warnings, sparks, bars and query points.

use super::material::Finishes;
use super::soup::{Soup, glow};
use super::{colour, fittings, overlays};
use crate::camera::{Rig, Viewpoint};
use crate::live::Live;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use rookery_sim::view::{BodyView, Warning};
use rookery_sim::{Event, EventKind};

/// Nothing thin is drawn narrower than this share of its distance, which is about a pixel.
const FINEST: f32 = 0.002;
const SPARK_SECONDS: f32 = 0.5;
/// Glowing things nearer the camera than this would fill the view.
const TOO_NEAR: f32 = 3.0;

#[derive(Resource)]
pub struct Glow(Handle<Mesh>);

pub fn set_up(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, finishes: Res<Finishes>) {
    let mesh = meshes.add(Soup::default().into_mesh());
    commands.spawn((Mesh3d(mesh.clone()), MeshMaterial3d(finishes.clear.clone()), NoFrustumCulling));
    commands.insert_resource(Glow(mesh));
}

pub fn draw(
    live: Res<Live>,
    viewpoint: Viewpoint,
    rig: Res<Rig>,
    handle: Res<Glow>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut soup, eye, frame) = (Soup::default(), viewpoint.pose(), &live.picture.frame);
    for body in live.bodies.iter().filter(|body| Some(body.id) != rig.inside) {
        fittings::draw(&mut soup, body, live.now());
        body.warning.into_iter().for_each(|warning| warn(&mut soup, body, warning, eye.translation));
        if body.is_enemy {
            health_bar(&mut soup, body, eye)
        } else {
            exhaust(&mut soup, body, live.player().flight.max_speed)
        }
    }
    frame.events.iter().for_each(|event| sparks(&mut soup, event, live.now(), eye.translation));
    overlays::points(&mut soup, &live, eye.translation);
    meshes.insert(&handle.0, soup.into_mesh()).ok();
}

/// A flare that swells on the attacker and any beam along its aim. Both turn white when the aim locks.
fn warn(soup: &mut Soup, body: &BodyView, warning: Warning, eye: Vec3) {
    let paint = glow(if warning.is_locked { Color::WHITE } else { colour(body.look.colour).lighter(0.1) });
    let (muzzle, distance) = (body.position + body.facing * body.radius * 1.4, body.position.distance(eye));
    soup.gem(muzzle, warning.progress * (body.radius * 0.45).max(distance * FINEST * 5.0), paint);
    if let Some(aim) = warning.aim {
        let girth = (distance * FINEST * if warning.is_locked { 2.4 } else { 1.4 }).max(0.02);
        soup.shard(muzzle, aim, 0.02, Vec2::splat(girth), paint);
    }
}

fn health_bar(soup: &mut Soup, body: &BodyView, eye: Transform) {
    let distance = body.position.distance(eye.translation);
    if (body.health, body.armour) == (body.max_health, body.max_armour) || distance <= TOO_NEAR {
        return;
    }
    let (across, up) = (eye.right() * distance * 0.07, eye.up() * distance * 0.008);
    let corner = body.position + eye.up() * (body.radius * 1.7 + distance * 0.01) - across / 2.0;
    let share = body.health / body.max_health;
    soup.card(corner, across * share, up, glow(colour(body.look.colour)));
    soup.card(corner + across * share, across * (1.0 - share), up, glow(Color::BLACK));
    soup.card(
        corner + up * 1.3,
        across * body.armour / body.max_armour.max(1.0),
        up * 0.7,
        glow(Color::WHITE),
    );
}

fn exhaust(soup: &mut Soup, ship: &BodyView, max_speed: f32) {
    let length = (ship.velocity.dot(ship.facing) / max_speed).clamp(0.0, 2.5) * ship.radius;
    let nozzle = ship.position - ship.facing * ship.radius * 0.8;
    soup.shard(
        nozzle,
        nozzle - ship.facing * length,
        0.25,
        Vec2::splat(0.16 * length.min(1.0)),
        glow(colour(ship.look.colour).lighter(0.2)),
    );
}

/// Placed by the event's age alone, so that they pause, step and slow down with the game.
fn sparks(soup: &mut Soup, event: &Event, now: f32, eye: Vec3) {
    let age = (now - rookery_sim::seconds(event.tick)) / SPARK_SECONDS;
    let (count, reach, size) = match event.kind {
        EventKind::WallHit => (4, 1.2, 0.14),
        EventKind::Hit { .. } => (6, 2.0, (event.position.distance(eye) * 0.006).min(0.3)),
        EventKind::Break => (14, 4.0, 0.35),
        EventKind::Blast { radius } => (40, radius, (radius * 0.1).min(1.2)),
        EventKind::Dash(_) => (10, 3.0, 0.1),
        EventKind::Death(_) => (28, 7.0, 0.55),
    };
    for spark in (0..count).filter(|_| (0.0..1.0).contains(&age)) {
        // The golden angle spreads them evenly over a ball, and the number turns each burst.
        let height = 1.0 - 2.0 * (spark as f32 + 0.5) / count as f32;
        let round = Vec2::from_angle(spark as f32 * 2.4 + (event.number % 97) as f32)
            * (1.0 - height * height).sqrt();
        let place = event.position
            + vec3(round.x, height, round.y) * reach * age.sqrt() * (0.6 + 0.2 * (spark % 3) as f32);
        if place.distance(eye) > TOO_NEAR {
            soup.gem(
                place,
                size * (1.0 - age),
                glow(if spark % 3 == 0 { Color::WHITE } else { colour(event.colour) }),
            );
        }
    }
}
