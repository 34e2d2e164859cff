//! Moves each agent along its route, by its gait, and keeps it off its neighbours.

use super::footwork::Footwork;
use super::{Mind, gait};
use crate::body::Body;
use crate::math::rotate_towards;
use crate::metrics::Metrics;
use crate::rules::Env;
use crate::traffic::{Detour, Traffic};
use crate::{DT, Id};
use glam::{Quat, Vec3, Vec3Swizzles};

use rookery_ai::Arena;
use rookery_ai::paths::{Leg, PathDesk, PathOrder, PathQueue};
use rookery_ai::perception::Awareness;
use rookery_ai::steering::{Crowd, Member, crowding};
use rookery_content::tuning::{Flight, Gait, Kind};
use rookery_space::Slide;

/// The share of its wanted speed that it must make good, or else it has stalled.
const LEAST_HEADWAY: f32 = 0.05;
/// Slower than this, one that is moved by a stick keeps its eyes where it is told.
const TROT: f32 = 2.0;
const DETOUR_METRES: f32 = 10.0;
/// The share of its speed that is left to one who crouches.
const CREEP: f32 = 0.45;
/// In radii: how close to its goal a capsule stops. A place in cover is no wider than that.
const UPRIGHT_STOP: f32 = 0.2;

/// Working memory, kept so that a tick need not allocate.
#[derive(Default)]
pub struct Flow {
    crowd: Crowd,
    shares: Vec<Moves>,
}

/// What one share of the agents has come to. A flyer's move depends on no other's, so all are worked out at once.
#[derive(Default)]
struct Moves {
    flights: Vec<(Id, Slide, Vec3)>,
    paths: Vec<(Id, PathOrder)>,
    stuck: u32,
    /// Those who do not fly, by their places among the minds. They move in turn.
    others: Vec<usize>,
}

pub fn travel(
    minds: &mut Arena<Mind>,
    bodies: &mut Arena<Body>,
    env: Env,
    traffic: &Traffic,
    flow: &mut Flow,
    paths: &mut PathQueue,
    metrics: &mut Metrics,
) {
    let members =
        bodies.values().iter().filter(|body| body.gait != Gait::Drive && !body.is_loose).filter_map(|body| {
            let index = minds.index_of(body.id)?;
            let gap = minds.values()[index].tuning(env.rules).flight.separation;
            Some(Member { position: body.position.into(), radius: body.radius, gap, index })
        });
    let pushes = flow.crowd.resolve_overlaps(env.crew, minds.values().len(), members);
    let shares = env.crew.share(minds, &mut flow.shares, |mut share, moves| {
        while let Some((id, mind)) = share.next() {
            let index = share.place();
            let Some(body) = bodies.get(id).filter(|body| !body.is_helpless()) else { continue };
            match body.gait {
                Gait::Drive if traffic.is_on_the_road(id) => {}
                _ if mind.grip.holding().is_some() => {}
                Gait::Fly => {
                    Mind::prefetch_movers(share.upcoming(1), share.upcoming(3));
                    fly(mind, body, env, pushes[index].into(), moves);
                }
                _ => moves.others.push(index),
            }
        }
    });
    let has_walkers = shares.iter().any(|moves| !moves.others.is_empty());
    let mut footwork = if has_walkers { Footwork::of(env.scene, minds, bodies) } else { Footwork::default() };
    for moves in shares {
        metrics.stuck += std::mem::take(&mut moves.stuck);
        for (id, order) in moves.paths.drain(..) {
            paths.take_order(id, order);
        }
        for (id, flown, facing) in moves.flights.drain(..) {
            if let Some(body) = bodies.get_mut(id) {
                body.move_to(flown.position, flown.velocity);
                body.facing = facing;
            }
        }
        for (place, &index) in moves.others.iter().enumerate() {
            let upcoming = |skipped: usize| Some(&minds.values()[*moves.others.get(place + skipped)?]);
            Mind::prefetch_movers(upcoming(1), upcoming(2));
            let (id, mind) = minds.at_mut(index);
            if let Some(body) = bodies.get_mut(id) {
                let others = (pushes[index].into(), traffic.detour(id));
                go_on_the_ground(mind, body, env, others, &mut footwork, (paths, metrics));
            }
        }
        moves.others.clear();
    }
    footwork.pass_on_requests(env.scene, minds);
}

fn fly(mind: &mut Mind, body: &Body, env: Env, neighbours: Vec3, moves: &mut Moves) {
    let mut order = PathOrder::default();
    let (velocity, _) = drive(mind, env, body, (neighbours, None), &mut order, &mut moves.stuck);
    let flown = mind.engine.fly(env.geometry, body, velocity);
    moves.flights.push((body.id, flown, facing(mind, env, body, flown.position)));
    if !order.is_empty() {
        moves.paths.push((body.id, order));
    }
}

fn go_on_the_ground(
    mind: &mut Mind,
    body: &mut Body,
    env: Env,
    others: (Vec3, Option<Detour>),
    footwork: &mut Footwork,
    (paths, metrics): (&mut PathQueue, &mut Metrics),
) {
    if body.gait == Gait::Drive {
        // The road may have turned it since it last drove off one.
        mind.engine.course = body.heading();
    }
    let steer = |mind: &mut Mind, body: &Body, paths: &mut PathQueue, metrics: &mut Metrics| {
        drive(mind, env, body, others, paths, &mut metrics.stuck)
    };
    match body.gait {
        Gait::Walk if mind.stick.is_none() => {
            let top_speed = mind.tuning(env.rules).flight.max_speed * mind.handicap.speed;
            footwork.step(env.scene, (mind, body), (paths, metrics), top_speed, steer);
        }
        Gait::Walk | Gait::Drive => {
            let (velocity, _) = steer(mind, body, paths, metrics);
            gait::walk(env.scene, body, velocity);
        }
        Gait::Hang | Gait::Fly => body.move_to(body.position, Vec3::ZERO),
        Gait::Mount => gait::hold_on(env.scene, body),
    }
    body.facing = facing(mind, env, body, body.position);
}

/// Its velocity, and for one on the ground the way that it is trying to go.
fn drive(
    mind: &mut Mind,
    env: Env,
    body: &Body,
    others: (Vec3, Option<Detour>),
    paths: &mut impl PathDesk,
    stuck: &mut u32,
) -> (Vec3, Vec3) {
    let kind = mind.tuning(env.rules);
    match (mind.rush.zip(kind.charge.as_ref()), mind.stick) {
        (Some((rush, charge)), _) => (rush.direction * charge.speed * mind.handicap.speed, Vec3::ZERO),
        (None, Some(stick)) => (obey(mind, body, &kind.flight, stick, others.0), Vec3::ZERO),
        (None, None) => steer(mind, env, body, others, paths, stuck),
    }
}

/// Once it has moved to `position`.
fn facing(mind: &Mind, env: Env, body: &Body, position: Vec3) -> Vec3 {
    match mind.rush.filter(|_| !matches!(body.gait, Gait::Hang | Gait::Mount)) {
        Some(rush) => rush.direction,
        None if mind.is_free(env.scene) => {
            turn_to_look(mind, body, position, &mind.tuning(env.rules), env.rules.is_civilian(body))
        }
        None => body.facing,
    }
}

fn obey(mind: &mut Mind, body: &Body, flight: &Flight, stick: super::Stick, neighbours: Vec3) -> Vec3 {
    let leg =
        stick.run.try_normalize().map(|way| Leg { to: body.position + way * DETOUR_METRES, left: f32::MAX });
    mind.engine.drive(flight, mind.handicap.power(), body.position, leg, stick.run.length());
    mind.engine.velocity(neighbours.with_y(0.0).clamp_length_max(1.0) * flight.sidestep)
}

/// As `drive`, along its route.
fn steer(
    mind: &mut Mind,
    env: Env,
    body: &Body,
    (neighbours, detour): (Vec3, Option<Detour>),
    paths: &mut impl PathDesk,
    stuck: &mut u32,
) -> (Vec3, Vec3) {
    let kind = mind.tuning(env.rules);
    let flight = &kind.flight;
    let pace = mind.intent.pace.filter(|_| !mind.wind_up.is_attacking()).unwrap_or(0.0);
    let underfoot = env.level.landscape.as_ref().filter(|_| body.gait.is_grounded());
    let mut pace =
        pace * underfoot.and_then(|land| land.surface_at(body.position.xz())).map_or(1.0, |it| it.pace);
    if mind.intent.crouch {
        pace = pace.min(CREEP);
    }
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
    let mut wish = Vec3::ZERO;
    if body.gait.is_grounded() {
        // The last stretch is measured level, since the path's heights are the navmesh's and not the floor's.
        let is_last = mind.route.waypoints.len() == 1;
        leg = leg.map(|leg| {
            let to = leg.to.with_y(body.position.y);
            Leg { to, left: if is_last { to.distance(body.position) } else { leg.left } }
        });
        if body.height.is_some() {
            mind.engine.stops_within = body.radius * UPRIGHT_STOP;
        }
        let onward = leg.filter(|leg| pace > 0.0 && leg.left > mind.engine.stops_within);
        wish = onward.map_or(Vec3::ZERO, |leg| (leg.to - body.position).normalize_or(mind.engine.course));
        mind.engine.course = mind.engine.course.with_y(0.0).normalize_or(Vec3::X);
        // A walker cannot pass over or under, so what is ahead also turns it aside, to its right
        // unless it is already passing on the left.
        let right = mind.engine.course.cross(Vec3::Y);
        let ahead = (-push.dot(mind.engine.course)).max(0.0) * f32::from(pace > 0.0);
        push = push.with_y(0.0) + right * ahead * if push.dot(right) < -0.1 * ahead { -1.0 } else { 1.0 };
        if body.gait == Gait::Walk {
            // Nor is it turned back, or a queue would never close up to a door.
            push -= wish * push.dot(wish).min(0.0);
            // One who holds a place in cover is moved from it only by being asked.
            push *= f32::from(mind.intent.cover.is_none());
        }
    } else if !mind.route.is_threading(body) {
        // A wall turns it aside and never back, or it could not enter a gap narrower than it likes.
        let off_the_wall = mind.engine.wall_push(env.geometry, body, flight.wall_gap);
        let ahead = leg.map_or(Vec3::ZERO, |leg| (leg.to - body.position).normalize_or_zero());
        push += off_the_wall - ahead * off_the_wall.dot(ahead).min(0.0);
    }
    mind.engine.drive(flight, mind.handicap.power(), body.position, leg, pace);
    (mind.engine.velocity(push.clamp_length_max(1.0) * flight.sidestep.min(top_speed)), wish)
}

/// Towards what it knows of, round the horizon when scanning, and otherwise along its course. Cars
/// and running civilians look where they go.
fn turn_to_look(mind: &Mind, body: &Body, position: Vec3, kind: &Kind, is_civilian: bool) -> Vec3 {
    let muzzle = position + body.capsule().muzzle();
    let flight = &kind.flight;
    let heeded = mind
        .focus
        .filter(|it| it.awareness > Awareness::Patrolling || it.suspicion >= kind.perception.sight.turn_at);
    let watched =
        heeded.filter(|belief| belief.in_sight_since.is_some() || belief.awareness == Awareness::Attacking);
    let wanted = match (watched, mind.intent.scan) {
        _ if body.gait == Gait::Drive => mind.engine.course,
        _ if let Some(stick) = mind.stick => {
            if mind.engine.speed > TROT {
                mind.engine.course
            } else {
                stick.gaze
            }
        }
        _ if mind.route.crossing.is_some() => mind.engine.course,
        _ if let Some(place) = mind.intent.watch => place - muzzle,
        (Some(belief), _) if !(is_civilian && mind.engine.speed > 0.0) => belief.aim_point() - muzzle,
        (_, Some(rate)) => {
            Quat::from_rotation_y((rate * DT).to_radians()) * body.facing * Vec3::new(1.0, 0.9, 1.0)
        }
        _ if mind.engine.speed > 0.0 => mind.engine.course,
        _ => heeded.map(|belief| belief.position - position).or(mind.intent.gaze).unwrap_or(body.facing),
    };
    let turn = flight.turn_rate.at(mind.engine.speed_share(flight)) * mind.handicap.turn * DT;
    rotate_towards(body.facing, wanted.normalize_or(body.facing), turn)
}

/// Keeps it from flying through a target that it can see, unless it means to.
fn target_push(mind: &Mind, body: &Body, flight: &Flight) -> Vec3 {
    let Some(belief) = mind.focus.filter(|belief| belief.in_sight_since.is_some() && !mind.intent.ram) else {
        return Vec3::ZERO;
    };
    let (away, distance) = (body.position - belief.position).normalize_and_length();
    away * crowding(distance - body.radius * 2.0, flight.separation * 2.0)
}
