//! The navmesh knows nothing of cars and rubble, so a car that has left the road feels its way round them.

use super::contact::{Crowd, Outline};
use super::{Car, Traffic};
use crate::Id;
use crate::body::Body;
use glam::{Quat, Vec3, Vec3Swizzles};
use rookery_ai::paths::Route;
use rookery_ai::{Arena, Scene};

/// The distances at which a heading is tried.
const FEELERS: [f32; 4] = [1.5, 3.5, 5.5, 8.0];
const MARGIN: f32 = 0.5;
const TURN_DEGREES: f32 = 20.0;
const MOST_TURNS: u32 = 7;
const RETHINK_TICKS: u64 = 4;
/// The share of its pace at which a calm car goes round. Any faster, and it cannot stop within its feelers.
const CAREFUL: f32 = 0.45;

#[derive(Clone, Copy)]
pub struct Detour {
    /// To head in, in place of its route's.
    pub way: Option<Vec3>,
    /// The share of its pace that what is dead ahead allows.
    pub pace: f32,
    /// 1 or -1. It keeps to the side that it chose, or it would dither before a row of things.
    side: f32,
}

impl Default for Detour {
    fn default() -> Self {
        Self { way: None, pace: 1.0, side: -1.0 }
    }
}

pub(super) fn feel_the_way<'a>(
    traffic: &mut Traffic,
    scene: Scene,
    bodies: &Arena<Body>,
    crowd: &Crowd,
    route_of: impl Fn(Id) -> Option<&'a Route>,
) {
    let is_due = |(id, car): &(Id, &mut Car)| car.spot.is_none() && scene.is_turn_of(*id, RETHINK_TICKS);
    for (id, car) in traffic.cars.iter_mut().filter(is_due) {
        let waypoint = route_of(id).and_then(|route| route.waypoints.front());
        if let Some((body, waypoint)) = bodies.get(id).zip(waypoint) {
            car.detour = detour(scene, crowd, body, *waypoint, car.detour.side);
            if car.wait.escape.is_some() {
                car.detour.pace = car.detour.pace.min(CAREFUL);
            }
        }
    }
}

fn detour(scene: Scene, crowd: &Crowd, body: &Body, waypoint: Vec3, side: f32) -> Detour {
    let reach = FEELERS[FEELERS.len() - 1];
    let near = Vec::from_iter(
        crowd
            .near(body.position + body.support, reach + body.radius * 4.0, false)
            .into_iter()
            .filter(|it| it.id != body.id),
    );
    let here = Outline::of_car(body.position.xz(), body.heading().xz(), body.radius);
    let run = |way: Vec3| {
        let is_blocked = |distance: &f32| {
            let there = Outline::of_car((body.position + way * *distance).xz(), way.xz(), body.radius);
            near.iter().any(|it| {
                it.outline.is_within(&there, MARGIN) && it.outline.gap_to(&there) < it.outline.gap_to(&here)
            })
        };
        FEELERS.into_iter().find(is_blocked)
    };
    let direct = (waypoint - body.position).with_y(0.0).normalize_or(body.heading());
    let pace = run(body.heading()).map_or(1.0, |distance| (distance - FEELERS[0]) / reach * 0.6);
    if run(direct).is_none() {
        return Detour { way: None, pace, side };
    }
    let turns = [side, -side]
        .into_iter()
        .flat_map(|side| (1..=MOST_TURNS).map(move |turn| (side, turn as f32 * TURN_DEGREES)));
    let mut ways =
        turns.map(|(side, degrees)| (side, Quat::from_rotation_y((side * degrees).to_radians()) * direct));
    let open = ways.find(|(_, way)| {
        run(*way).is_none()
            && scene.geometry.is_flight_clear(body.position, body.position + *way * reach / 2.0, body.radius)
    });
    Detour { way: open.map(|it| it.1), pace, side: open.map_or(side, |it| it.0) }
}
