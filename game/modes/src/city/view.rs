//! What each side is told.

use super::tuning::{self, Refuge};
use super::{City, destruction};
use glam::Vec3;
use rookery_content::declare::Colour;
use rookery_content::tuning::PlayerSide;
use rookery_sim::Id;
use rookery_sim::body::Body;
use rookery_sim::interact::{Errand, Gauge, Guide, Icon, Prop};
use rookery_sim::rules::Env;
use rookery_sim::world::State;

const SAFE: Colour = Colour([0x73, 0xf2, 0x8c]);
const CALLING: Colour = Colour([0xff, 0xd1, 0x4d]);
const RUIN: Colour = Colour([0xff, 0x70, 0x52]);
const CONCRETE: Colour = Colour([0xb8, 0xc4, 0xe0]);
const NEWS_SECONDS: f32 = 3.5;
/// A rendezvous with this many is shown as full.
const CROWD: f32 = 8.0;

/// The viewer's.
fn side(env: Env) -> PlayerSide {
    if env.viewer == env.rules.players { PlayerSide::Helicopters } else { PlayerSide::Invader }
}

pub(super) fn objective(city: &City, env: Env) -> Option<String> {
    let tuning = tuning::of(env);
    match (side(env), city.invader) {
        (PlayerSide::Invader, _) => {
            Some(format!("wreck {:.0}% of the city", tuning.destroyed_to_win * 100.0))
        }
        (_, Some(_)) if city.citizens() > 0 => {
            Some(format!("kill the invader, or save {}", city.wanted(env)))
        }
        (_, Some(_)) => Some("kill the invader".into()),
        (_, None) => None,
    }
}

pub(super) fn guide(state: &State, env: Env, city: &City, ship: Id, guide: &mut Guide) {
    let tuning = tuning::of(env);
    let body = state.bodies.get(ship);
    let gauge = |label: &str, share: f32, text: String, colour| Gauge {
        label: label.into(),
        share: share.min(1.0),
        text,
        colour,
    };
    let ruin = destruction(state, env);
    let invader = city.invader.and_then(|id| state.bodies.get(id));
    let gauges = [
        invader.filter(|it| it.id != ship).map(|it| {
            gauge(
                "invader",
                it.health / it.max_health,
                format!("{:.0}%", (it.health / it.max_health * 100.0).ceil()),
                it.look.colour,
            )
        }),
        city.invader.map(|_| {
            let text = format!("{:.0}/{:.0}%", (ruin * 100.0).floor(), tuning.destroyed_to_win * 100.0);
            gauge("ruin", ruin / tuning.destroyed_to_win, text, RUIN)
        }),
        (city.citizens() > 0).then(|| {
            gauge(
                "saved",
                city.saved as f32 / city.wanted(env) as f32,
                format!("{}/{}", city.saved, city.wanted(env)),
                SAFE,
            )
        }),
        body.filter(|it| it.seats > 0).map(|it| {
            gauge(
                "aboard",
                it.passengers as f32 / it.seats as f32,
                format!("{}/{}", it.passengers, it.seats),
                CALLING,
            )
        }),
    ];
    guide.gauges.extend(gauges.into_iter().flatten());
    let waiting =
        city.downed.iter().find(|(id, _)| *id == ship).map(|(_, since)| {
            format!("Shot down: back in {:.0}", (tuning.respawn - env.since(*since)).ceil())
        });
    guide.news =
        waiting.or(city.news.clone().filter(|(tick, _)| !env.has_passed(*tick, NEWS_SECONDS)).map(|it| it.1));
    guide.errand = body.and_then(|body| {
        if city.invader == Some(ship) { quarry(env, city, body) } else { fare(env, city, body) }
    });
}

fn closest(body: &Body, places: impl Iterator<Item = Vec3>, text: &str) -> Option<Errand> {
    let at = places.min_by_key(|at| at.distance_squared(body.position).to_bits())?;
    Some(Errand { text: text.into(), at: Some(at) })
}

fn quarry(env: Env, city: &City, body: &Body) -> Option<Errand> {
    let blocks = env.geometry.pieces.iter().filter(|piece| env.level.geometry[piece.id].health.is_some());
    closest(body, city.standing(env).map(|(_, it)| it.at), "smash a facility to gain a power")
        .or_else(|| closest(body, blocks.map(|piece| piece.aabb().centre()), "tear the city down"))
}

fn fare(env: Env, city: &City, body: &Body) -> Option<Errand> {
    let tuning = tuning::of(env);
    let pickups =
        tuning.sites_that_are(Refuge::Rendezvous).zip(&city.waiting).filter(|(_, waiting)| **waiting > 0);
    let zones = tuning.sites_that_are(Refuge::SafeZone);
    let is_unloading =
        body.passengers > 0 && tuning.sites_that_are(Refuge::SafeZone).any(|it| it.holds(body.position));
    closest(body, pickups.map(|(site, _)| site.at), "hover low to pick citizens up")
        .filter(|_| body.passengers < body.seats && !is_unloading)
        .or_else(|| {
            closest(body, zones.map(|it| it.at), "hover low over a safe zone").filter(|_| body.passengers > 0)
        })
}

pub(super) fn props(env: Env, city: &City) -> Vec<Prop> {
    let tuning = tuning::of(env);
    let mut waiting = city.waiting.iter();
    let is_ours = side(env) == PlayerSide::Helicopters;
    let prop = |icon, position, radius, colour| Prop {
        radius,
        is_known: is_ours,
        ..Prop::new(icon, position, colour)
    };
    let sites = tuning.sites.values().map(|site| match site.does {
        Refuge::Rendezvous => {
            let level = waiting.next().map_or(0.0, |count| (*count as f32 / CROWD).min(1.0));
            Prop {
                level,
                is_known: is_ours && level > 0.0,
                ..prop(Icon::Rendezvous, site.at, site.radius, CALLING)
            }
        }
        Refuge::SafeZone => prop(Icon::SafeZone, site.at, site.radius, SAFE),
        Refuge::Bunker => Prop { is_known: false, ..prop(Icon::Bunker, site.at, site.radius, CONCRETE) },
    });
    let facilities = city
        .standing(env)
        .map(|(_, it)| Prop::new(Icon::Facility, it.at, if is_ours { CONCRETE } else { RUIN }));
    sites.chain(facilities).collect()
}
