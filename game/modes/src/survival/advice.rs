//! The next useful thing to do between waves. The HUD shows it, and bots follow it.

use super::{Camp, Site, Visit, choices, harvest, hold, tuning};
use glam::Vec3;
use rookery_sim::body::Body;
use rookery_sim::interact::{Errand, Icon};
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::world::judging::enemies_alive;

/// Loose pieces further off than this are not worth a trip.
const WORTH_FETCHING: f32 = 110.0;

pub fn errand(state: &State, camp: &Camp, env: Env, ship: &Body) -> Option<Errand> {
    if enemies_alive(state) > 0 {
        return None;
    }
    let survival = tuning::of(env);
    let visit = camp.visits.get(&ship.id).copied();
    let to = |text: String, at: Vec3| Errand { text, at: Some(at) };
    let by_distance = |at: &Vec3| at.distance_squared(ship.position).to_bits();
    let drilling = || {
        let visit = visit.filter(|visit| visit.drilling_since.is_some())?;
        Some(to("stay close while the drill works".into(), visit.site.centre(env)))
    };
    let fetching = || {
        let closest = camp.drops.iter().map(|drop| drop.position).min_by_key(by_distance)?;
        let is_worth_it =
            (survival.harvest.magnet..WORTH_FETCHING).contains(&closest.distance(ship.position));
        is_worth_it.then(|| to("fly near the loose pieces to gather them".into(), closest))
    };
    let trading = || {
        let stations = Site::all(env).filter(|site| matches!(site, Site::Station(_)));
        let mut stations = Vec::from_iter(stations);
        stations.sort_by_key(|site| by_distance(&site.centre(env)));
        stations.into_iter().find_map(|site| {
            let offer = choices(state, env, ship.id, &Visit::to(site))
                .into_iter()
                .find(|it| it.offer.is_advised)?
                .offer;
            let is_a_part = matches!(offer.icon, Icon::Wing | Icon::Thruster | Icon::Turret);
            let verb = if is_a_part { "upgrade the " } else { "" };
            Some(to(
                format!("{verb}{} at the {}", offer.label.to_lowercase(), site.name(env)),
                site.centre(env),
            ))
        })
    };
    let mining = || {
        let is_fuel = |deposit: usize| survival.materials[&survival.deposits[deposit].yields].burns > 0.0;
        let has_fuel = survival
            .materials
            .iter()
            .any(|(name, it)| it.burns > 0.0 && hold::count(&camp.progress.hold, name) > 0);
        let left =
            Vec::from_iter((0..survival.deposits.len()).filter(|it| harvest::left(camp, env, *it) > 0));
        let wants_fuel = !has_fuel && left.iter().any(|deposit| is_fuel(*deposit));
        let wanted = left.into_iter().filter(|deposit| is_fuel(*deposit) == wants_fuel);
        let centre = |deposit: usize| Site::Deposit(deposit).centre(env);
        let best = wanted.min_by_key(|it| (!harvest::is_known(camp, env, *it), by_distance(&centre(*it))))?;
        let material = &survival.deposits[best].yields;
        Some(match harvest::is_known(camp, env, best) {
            true => to(format!("drill for {material}"), centre(best)),
            false => Errand { text: format!("scan for {material}"), at: None },
        })
    };
    drilling().or_else(fetching).or_else(trading).or_else(mining)
}
