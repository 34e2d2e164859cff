//! Moves each agent along its route, by its gait, and keeps it off its neighbours.

use super::{Mind, gait};
use crate::DT;
use crate::body::Body;
use crate::math::rotate_towards;
use crate::rules::Env;
use crate::traffic::{Detour, Traffic};
use glam::{Quat, Vec3, Vec3Swizzles};
use rookery_ai::Arena;
use rookery_ai::paths::{Leg, PathQueue};
use rookery_ai::perception::Awareness;
use rookery_ai::steering::{Crowd, Member, crowding};
use rookery_content::tuning::{Flight, Gait};

/// The share of its wanted speed that it must make good, or else it has stalled.
const LEAST_HEADWAY: f32 = 0.05;
/// Slower than this, one that is moved by a stick keeps its eyes where it is told.
const TROT: f32 = 2.0;
const DETOUR_METRES: f32 = 10.0;

pub fn travel(
    minds: &mut Arena<Mind>,
    bodies: &mut Arena<Body>,
    env: Env,
    traffic: &Traffic,
    crowd: &mut Crowd,
    paths: &mut PathQueue,
    stuck: &mut u32,
) {
    let members = minds.iter().enumerate().filter_map(|(index, (id, mind))| {
        if traffic.is_on_the_road(id) {
            return None;
        }
        let body = bodies.get(id).filter(|body| body.gait != Gait::Drive && !body.is_loose)?;
        let gap = env.rules.kind(mind.kind).flight.separation;
        Some(Member { position: body.position.into(), radius: body.radius, gap, index })
    });
    let pushes = crowd.resolve_overlaps(minds.values().len(), members).iter().map(|push| Vec3::from(*push));
    for ((id, mind), neighbours) in
        minds.iter_mut().zip(pushes).filter(|((id, _), _)| !traffic.is_on_the_road(*id))
    {
        let Some(body) =
            bodies.get_mut(id).filter(|body| !body.is_helpless() && mind.grip.holding().is_none())
        else {
            continue;
        };
        let kind = env.rules.kind(mind.kind);
        if body.gait == Gait::Drive {
            // The road may have turned it since it last drove off one.
            mind.engine.course = body.heading();
        }
        let others = (neighbours, traffic.detour(id));
        let velocity = match (mind.rush.zip(kind.charge.as_ref()), body.gait) {
            (_, Gait::Hang | Gait::Mount) => Vec3::ZERO,
            (Some((rush, charge)), _) => {
                body.facing = rush.direction;
                rush.direction * charge.speed * mind.handicap.speed
            }
            (None, _) if let Some(stick) = mind.stick => {
                let leg = stick
                    .run
                    .try_normalize()
                    .map(|way| Leg { to: body.position + way * DETOUR_METRES, left: f32::MAX });
                mind.engine.drive(
                    &kind.flight,
                    mind.handicap.power(),
                    body.position,
                    leg,
                    stick.run.length(),
                );
                mind.engine.velocity(neighbours.with_y(0.0).clamp_length_max(1.0) * kind.flight.sidestep)
            }
            (None, _) => steer(mind, env, body, others, paths, stuck),
        };
        match body.gait {
            Gait::Fly => {
                let flown = mind.engine.fly(env.geometry, body, velocity);
                body.move_to(flown.position, flown.velocity);
            }
            Gait::Walk | Gait::Drive => gait::walk(env.scene, body, velocity),
            Gait::Hang => body.move_to(body.position, velocity),
            Gait::Mount => gait::hold_on(env.scene, body),
        }
        if mind.is_free(env.scene) {
            turn_to_look(mind, body, &kind.flight, env.rules.is_civilian(body));
        }
    }
}

fn steer(
    mind: &mut Mind,
    env: Env,
    body: &Body,
    (neighbours, detour): (Vec3, Option<Detour>),
    paths: &mut PathQueue,
    stuck: &mut u32,
) -> Vec3 {
    let flight = &env.rules.kind(mind.kind).flight;
    let pace = mind.intent.pace.filter(|_| !mind.wind_up.is_attacking()).unwrap_or(0.0);
    let underfoot = env.level.landscape.as_ref().filter(|_| body.gait.is_grounded());
    let mut pace =
        pace * underfoot.and_then(|land| land.surface_at(body.position.xz())).map_or(1.0, |it| it.pace);
    let top_speed = flight.max_speed * mind.handicap.speed;
    if mind.route.watch_for_stall(env.scene, body, top_speed * pace * LEAST_HEADWAY, paths) {
        *stuck += 1;
        mind.watch.is_stuck = true;
    }
    let mut leg = mind.route.follow(env.scene, body);
    let mut push = neighbours + target_push(mind, body, flight);
    if let Some(detour) = detour {
        leg = leg.map(|leg| Leg {
            to: detour.way.map_or(leg.to, |way| body.position + way * DETOUR_METRES),
            ..leg
        });
        pace *= detour.pace;
    }
    if body.gait.is_grounded() {
        leg = leg.map(|leg| Leg { to: leg.to.with_y(body.position.y), ..leg });
        mind.engine.course = mind.engine.course.with_y(0.0).normalize_or(Vec3::X);
        // A walker cannot pass over or under, so what is ahead also turns it aside, to its right
        // unless it is already passing on the left.
        let right = mind.engine.course.cross(Vec3::Y);
        let ahead = (-push.dot(mind.engine.course)).max(0.0) * f32::from(pace > 0.0);
        push = push.with_y(0.0) + right * ahead * if push.dot(right) < -0.1 * ahead { -1.0 } else { 1.0 };
    } else if !mind.route.is_threading(body) {
        // A wall turns it aside and never back, or it could not enter a gap narrower than it likes.
        let off_the_wall = mind.engine.wall_push(env.geometry, body, flight.wall_gap);
        let ahead = leg.map_or(Vec3::ZERO, |leg| (leg.to - body.position).normalize_or_zero());
        push += off_the_wall - ahead * off_the_wall.dot(ahead).min(0.0);
    }
    mind.engine.drive(flight, mind.handicap.power(), body.position, leg, pace);
    mind.engine.velocity(push.clamp_length_max(1.0) * flight.sidestep.min(top_speed))
}

/// Towards what it knows of, round the horizon when scanning, and otherwise along its course. Cars
/// and running civilians look where they go.
fn turn_to_look(mind: &Mind, body: &mut Body, flight: &Flight, is_civilian: bool) {
    let watched = mind
        .focus
        .filter(|belief| belief.in_sight_since.is_some() || belief.awareness == Awareness::Attacking);
    let wanted = match (watched, mind.intent.scan) {
        _ if body.gait == Gait::Drive => mind.engine.course,
        _ if let Some(stick) = mind.stick => {
            if mind.engine.speed > TROT {
                mind.engine.course
            } else {
                stick.gaze
            }
        }
        (Some(belief), _) if !(is_civilian && mind.engine.speed > 0.0) => belief.position - body.position,
        (_, Some(rate)) => {
            Quat::from_rotation_y((rate * DT).to_radians()) * body.facing * Vec3::new(1.0, 0.9, 1.0)
        }
        _ if mind.engine.speed > 0.0 => mind.engine.course,
        _ => mind.focus.map_or(body.facing, |belief| belief.position - body.position),
    };
    let turn = flight.turn_rate.at(mind.engine.speed_share(flight)) * mind.handicap.turn * DT;
    body.facing = rotate_towards(body.facing, wanted.normalize_or(body.facing), turn);
}

/// Keeps it from flying through a target that it can see, unless it means to.
fn target_push(mind: &Mind, body: &Body, flight: &Flight) -> Vec3 {
    let Some(belief) = mind.focus.filter(|belief| belief.in_sight_since.is_some() && !mind.intent.ram) else {
        return Vec3::ZERO;
    };
    let (away, distance) = (body.position - belief.position).normalize_and_length();
    away * crowding(distance - body.radius * 2.0, flight.separation * 2.0)
}
