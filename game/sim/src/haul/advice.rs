//! What someone who has explored the whole map would do next. Bots follow it; a player is not told.

use super::menu::Deed;
use super::ways::{self, is_open};
use super::{Berth, Haul, node};
use crate::rules::Env;
use crate::world::State;
use glam::Vec3;

/// The place, and what to do there.
pub(super) fn next(state: &State, env: Env, haul: &Haul) -> Option<(Vec3, Deed)> {
    let (tuning, truck) = (&env.rules.tuning.haul, state.bodies.get(state.seats[0].ship)?.position);
    let (name, core) = (tuning.stations.get(haul.station(env) + 1)?, haul.core_at(env, truck));
    if haul.core == Berth::Carried {
        return Some((node(env, name), Deed::Dock(name.clone())));
    }
    let repair = (haul.core == Berth::Docked && !haul.is_a_survey)
        .then(|| repair(env, haul, core, node(env, name)))
        .flatten();
    let fetch = if haul.carried.is_some() { (truck, Deed::SetDown) } else { (core, Deed::TakeCore) };
    // It lets the core cool first.
    repair.or(Some(fetch).filter(|_| haul.core != Berth::Docked || haul.heat == 0.0))
}

/// A step towards mending a bridge, if the leg is too long without one.
fn repair(env: Env, haul: &Haul, from: Vec3, to: Vec3) -> Option<(Vec3, Deed)> {
    let tuning = &env.rules.tuning.haul;
    let by_road = |to: Vec3| ways::route(env, from, to, |link| is_open(env, link)).map(|way| way.length);
    by_road(to).is_none_or(|length| length / tuning.pace > tuning.core.endurance).then_some(())?;
    let link = ways::route(env, from, to, |_| true)?.links.into_iter().find(|link| !is_open(env, *link))?;
    let (name, ends) =
        haul.broken(env).find(|(name, _)| env.level.map.links.get_index_of(*name) == Some(link))?;
    let distance = |at: Vec3| by_road(at).map(f32::to_bits);
    match haul.carried {
        Some(_) => ends
            .into_iter()
            .filter(|end| by_road(*end).is_some())
            .min_by_key(|end| distance(*end))
            .map(|end| (end, Deed::Mend(name.clone()))),
        None => {
            let in_reach = haul.crates(env).filter(|(_, at)| by_road(*at).is_some());
            in_reach.min_by_key(|(_, at)| distance(*at)).map(|(name, at)| (at, Deed::Load(name.clone())))
        }
    }
}
