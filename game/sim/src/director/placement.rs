//! Finds a place for a new agent that suits the way it moves.

use super::occupancy::Neighbours;
use crate::body::{Body, Build};
use crate::math::{in_cone, in_unit_ball};
use crate::rules::Env;
use glam::Vec3;
use rand::Rng;
use rand_pcg::Pcg32;
use rookery_ai::Scene;
use rookery_content::tuning::Gait;
use rookery_space::SKIN;

const TRIES: u32 = 24;
/// Between the centres of cars that start on a road, in their radii.
const CAR_ROOM: f32 = 4.2;
/// From the middle of a lane to where people walk, in half lanes.
const PAVEMENT: f32 = 2.4;
const SETBACK: f32 = 2.0;
/// A walker from a spawn zone needs this share of the navmesh's largest island, so that it does not
/// start on a ledge.
const ROOM_TO_ROAM: f32 = 0.25;

/// Where a body comes to rest from a point in the open. A walker stays on that point's storey.
pub fn settle(scene: Scene, build: &Build, point: Vec3) -> Vec3 {
    let geometry = scene.geometry;
    let anywhere = scene.geometry.bounds.size().length();
    let settled = match build.gait {
        Gait::Fly | Gait::Hang => None,
        Gait::Mount => geometry.nearest(point, anywhere).map(|surface| {
            geometry.push_out(
                surface + (point - surface).normalize_or(Vec3::Y) * (build.radius + SKIN),
                build.radius,
            )
        }),
        Gait::Walk | Gait::Drive => {
            let ways = scene.space.walkways(build.traveller());
            let footing = ways.ground_at(point).or_else(|| ways.nearest(point, anywhere));
            return footing.map_or(point, |footing| footing.point);
        }
    };
    settled.filter(|place| geometry.has_room(*place, build.radius)).unwrap_or(point)
}

/// Places ever farther about `at`, or about spawn zones, each with whether it is a good one.
fn places(
    bodies: Neighbours,
    env: Env,
    build: &Build,
    at: Option<Vec3>,
    random: &mut Pcg32,
) -> impl Iterator<Item = (Vec3, bool)> {
    let zones = &env.level.spawn_zones;
    let radius = build.radius;
    let zone = &zones[random.random_range(0..zones.len() as u32) as usize];
    let centre = env.nearest_room(at.unwrap_or(zone.at), radius);
    let points = (0..TRIES).map(move |attempt| {
        centre + in_unit_ball(random) * (at.map_or(zone.radius, |_| 0.0) + attempt as f32 * radius)
    });
    let open = points.filter(move |point| {
        env.geometry.has_room(*point, radius) && env.geometry.is_line_clear(centre, *point)
    });
    open.chain([centre]).map(move |point| {
        let place = settle(env.scene, build, point);
        let is_stranded = build.gait.is_grounded()
            && at.is_none()
            && env
                .space
                .walkways(build.traveller())
                .footing(place)
                .is_none_or(|it| it.island_share < ROOM_TO_ROAM);
        (place, !is_stranded && !bodies.any(place, radius, |body| body.distance_to(place) <= radius))
    })
}

/// A free place in a lane for what drives, and on a pavement for a civilian who walks.
fn by_the_road(
    bodies: Neighbours,
    env: Env,
    build: &Build,
    at: Option<Vec3>,
    random: &mut Pcg32,
) -> Option<Vec3> {
    let network = &env.level.network;
    let drives = build.gait == Gait::Drive;
    let walks = build.gait == Gait::Walk && env.rules.is_civil(build.faction) && at.is_none();
    (!network.spots.is_empty() && (drives || walks)).then_some(())?;
    let near = at.map(|at| {
        let mut near = Vec::from_iter(network.spots_near(at, network.tile * 2.0));
        near.sort_by_key(|spot| network.at(*spot).0.distance_squared(at).to_bits());
        near.retain(|_| network.covers(at));
        near
    });
    let anywhere =
        (0..TRIES * 4).map(|_| network.spots[random.random_range(0..network.spots.len() as u32) as usize]);
    let spots = near.unwrap_or_else(|| anywhere.collect()).into_iter();
    let length = build.radius * if drives { CAR_ROOM } else { 2.0 };
    let inner = spots
        .filter(|spot| (length / 2.0..network.lanes[spot.lane].length - length / 2.0).contains(&spot.along));
    let mut places = inner.enumerate().map(|(attempt, spot)| {
        let (point, way) = network.at(spot);
        let aside = if drives { 0.0 } else { network.lane_offset() * PAVEMENT };
        // When the pavements are full, people stand further back.
        let aside = aside * (1.0 + (attempt as f32 / TRIES as f32 - 1.0).max(0.0) * SETBACK);
        point + way.cross(Vec3::Y) * aside + Vec3::Y * build.traveller().ride(env.level.ground())
    });
    places.find(|place| {
        !bodies.any(*place, length, |body| body.position.distance_squared(*place) <= length * length)
            && env.geometry.has_room(*place, build.radius)
    })
}

/// The given place if it is free, or else a free one near it or in a spawn zone.
pub fn anywhere(bodies: Neighbours, env: Env, build: &Build, at: Option<Vec3>, random: &mut Pcg32) -> Vec3 {
    if let Some(place) = by_the_road(bodies, env, build, at, random) {
        return place;
    }
    let mut tried = Vec::new();
    let good = places(bodies, env, build, at, random)
        .inspect(|(place, _)| tried.push(*place))
        .find(|(_, is_good)| *is_good);
    good.map_or(tried[tried.len().saturating_sub(2)], |(place, _)| place)
}

/// A place in a spawn zone that no ship can see or is close to, if one turns up.
pub fn unseen(
    bodies: Neighbours,
    players: &[&Body],
    env: Env,
    build: &Build,
    random: &mut Pcg32,
) -> Option<Vec3> {
    let view = &env.rules.tuning.player.view;
    let least = env.rules.tuning.director.spawn_distance;
    let is_unseen = |place: Vec3| {
        players.iter().all(|pawn| {
            let offset = place - pawn.position;
            let is_in_view = offset.length() <= view.range && in_cone(pawn.facing, view.cone, offset);
            offset.length() >= least && !(is_in_view && env.geometry.is_line_clear(pawn.position, place))
        })
    };
    places(bodies, env, build, None, random)
        .find(|(place, is_good)| *is_good && is_unseen(*place))
        .map(|(place, _)| place)
}
