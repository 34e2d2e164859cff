//! What the driver can do where the truck is. Each deed keeps its side of the menu.

use super::{Berth, COOL, Haul, Load, node, tuning};
use glam::Vec3;
use rookery_content::text::spaced;
use rookery_sim::EventKind;
use rookery_sim::interact::{Choice, Icon, Menu, Offer, Way};
use rookery_sim::math::Heading;
use rookery_sim::player::Rig;
use rookery_sim::player::truck::Truck;
use rookery_sim::rules::Env;
use rookery_sim::world::{State, pawns};

/// Away from anything, the menu waits until the truck has stood this long.
const PARKED_SECONDS: f32 = 1.5;
/// Cargo is set down this far behind the truck.
const TAILGATE: f32 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    TakeCore,
    Dock(String),
    Load(String),
    Mend(String),
    SetDown,
    Right,
    Tow,
}

fn is_flipped(state: &State) -> bool {
    state
        .pawns
        .get(state.player())
        .is_some_and(|ship| matches!(&ship.rig, Rig::Truck(truck) if truck.is_flipped()))
}

/// With the name of the place.
fn choices(state: &State, env: Env, haul: &Haul) -> Option<(String, [Option<Choice<Deed>>; 4])> {
    let tuning = tuning::of(env);
    let truck = state.bodies.get(state.player())?;
    let is_near = |at: &Vec3| at.distance(truck.position) <= tuning.reach;
    let station = tuning.stations.iter().find(|name| is_near(&node(env, name)));
    let supplies = haul.crates(env).find(|(_, at)| is_near(at)).map(|(name, _)| name);
    let bridge = haul.broken(env).find(|(_, ends)| ends.iter().any(is_near)).map(|(name, _)| name);
    let has_core = haul.core == Berth::Carried;
    let is_core_near = is_near(&haul.core_at(env, truck.position));
    let place = station.or(bridge).map(|name| spaced(name)).or(supplies.map(|_| "supplies".into()));
    let place = place.or((is_core_near && !has_core).then(|| "the core".into()));
    let is_flipped = is_flipped(state);
    let is_loaded = has_core || haul.carried.is_some();
    let is_parked = env.has_passed(haul.moved_at, PARKED_SECONDS);
    (place.is_some() || is_flipped || is_parked).then_some(())?;

    let unless = |reasons: &[(bool, &str)]| {
        let always = [(haul.doomed_at.is_some(), "too late"), (is_flipped, "the truck is over")];
        let speeding = (truck.velocity.length() > tuning.loading_speed, "slow down first");
        always.iter().chain(reasons).chain([&speeding]).find(|it| it.0).map(|it| it.1.to_owned())
    };
    let full = (is_loaded, "one cargo at a time");
    let core = match (has_core, station) {
        (true, Some(name)) => Some(
            Offer::new(Icon::Core, "Dock the core", "cools it, and saves")
                .unless(unless(&[]))
                .to(Deed::Dock(name.clone())),
        ),
        (true, None) => None,
        (false, _) if is_core_near => Some(
            Offer::new(Icon::Core, "Take the core", "it will heat up")
                .unless(unless(&[full]))
                .to(Deed::TakeCore),
        ),
        (false, _) => station.map(|name| {
            Offer::new(Icon::Core, "Dock the core", "")
                .unless(Some("it is elsewhere".into()))
                .to(Deed::Dock(name.clone()))
        }),
    };
    let load = supplies.map(|name| {
        Offer::new(Icon::Crate, "Load the crate", "mends one bridge")
            .unless(unless(&[full]))
            .to(Deed::Load(name.clone()))
    });
    let mend = bridge.map(|name| {
        let refusal = unless(&[(haul.carried.is_none(), "needs a crate")]);
        Offer::new(Icon::Bridge, "Mend it", "uses the crate").unless(refusal).to(Deed::Mend(name.clone()))
    });
    let late = haul.doomed_at.map(|_| "too late".to_owned());
    let tow =
        || Offer::new(Icon::Back, "Call a tow", "to the last station").unless(late.clone()).to(Deed::Tow);
    let last = match (is_flipped, is_loaded) {
        (true, _) => {
            Some(Offer::new(Icon::Repair, "Right the truck", "").unless(late.clone()).to(Deed::Right))
        }
        (_, true) => Some(
            Offer::new(Icon::Take, "Set it down", "here, on the ground")
                .unless(unless(&[]))
                .to(Deed::SetDown),
        ),
        _ => None,
    };
    let mend = mend.or_else(|| (is_parked && place.is_none()).then(tow));
    Some((place.unwrap_or("truck".into()), [core, load, mend, last]))
}

pub(super) fn menu(state: &State, env: Env, haul: &Haul) -> Option<Menu> {
    let (title, choices) = choices(state, env, haul)?;

    let offers = choices
        .map(|choice| choice.map(|Choice { offer, deed }| offer.advised_if(deed == Some(Deed::Right))));
    let status = match (haul.core, &haul.carried) {
        (Berth::Carried, _) => "carrying the core",
        (_, Some(_)) => "carrying a crate",
        _ => "carrying nothing",
    };
    Some(Menu { title, status: status.into(), at: state.bodies.get(state.player())?.position, offers })
}

pub(super) fn choose(state: &mut State, env: Env, haul: &mut Haul, way: Way) -> Option<()> {
    let Choice { offer, deed } = choices(state, env, haul)?.1.into_iter().nth(way as usize)??;
    let truck = state.bodies.get(state.player())?;
    let id = truck.id;
    let at = truck.position;
    let heading = truck.heading().with_y(0.0).normalize_or(Vec3::NEG_Z);
    let is_done = offer.refusal.is_none();
    state.events.push(env.tick, EventKind::Chose { by: id, way, is_done }, at, COOL);
    let deed = deed.filter(|_| is_done)?;
    tracing::info!(
        tick = env.tick,
        agent = id.0,
        "{} at {at:.0}, with heat {:.2}",
        offer.label.to_lowercase(),
        haul.heat
    );
    match deed {
        Deed::TakeCore => {
            haul.take_away(state, &Load::Core);
            haul.core = Berth::Carried;
        }
        Deed::Load(name) => {
            haul.take_away(state, &Load::Crate(name.clone()));
            haul.carried = Some(name);
        }
        Deed::Dock(name) => {
            state.events.push(env.tick, EventKind::Smelted, node(env, &name) + Vec3::Y * 3.0, COOL);
            let furthest = haul.furthest.max(haul.station(env));
            haul.core = Berth::Docked;
            haul.journey.station = Some(name);
            haul.docks += 1;
            haul.furthest = furthest.max(haul.station(env));
            haul.deliveries += u32::from(haul.furthest > furthest);
        }
        Deed::Mend(name) => {
            haul.journey.used.extend(haul.carried.take());
            haul.journey.repaired.push(name);
            haul.set_the_bridges(state, env);
            state.events.push(env.tick, EventKind::Smelted, at, super::TIMBER);
        }
        Deed::SetDown => {
            let behind = at - heading * TAILGATE + Vec3::Y;
            let drop = env
                .geometry
                .ray(behind, Vec3::NEG_Y, TAILGATE * 2.0)
                .filter(|_| env.geometry.is_line_clear(at, behind));
            let place = drop.map_or(at + truck_support(env), |drop| behind - Vec3::Y * drop);
            haul.take_away(state, &haul.carried.clone().map_or(Load::Core, Load::Crate));
            match haul.carried.take() {
                Some(name) => _ = haul.journey.moved.insert(name, place),
                None => haul.core = Berth::Lying(place),
            }
        }
        Deed::Right => pawns::launch(state, env, id, at - truck_support(env), Heading::of(heading).yaw),
        Deed::Tow => haul.go_back(state, env),
    }
    Some(())
}

fn truck_support(env: Env) -> Vec3 {
    Vec3::NEG_Y * Truck::height(&env.rules.tuning.player)
}
