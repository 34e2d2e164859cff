//! Repairs and parts. A part is paid for once, and swapping back to it is free.

use super::{Camp, Deed, hold, tuning};
use rookery_content::text::spaced;
use rookery_content::tuning::{Player, ShipPart, Slot};
use rookery_sim::Id;
use rookery_sim::body::Body;
use rookery_sim::interact::{Choice, Icon, Offer};
use rookery_sim::rules::Env;
use rookery_sim::world::{State, pawns};

/// A repair is advised below this share of health.
const WORN: f32 = 0.65;

fn icon(slot: Slot) -> Icon {
    match slot {
        Slot::Wing => Icon::Wing,
        Slot::Thruster => Icon::Thruster,
        Slot::Turret => Icon::Turret,
    }
}

fn is_owned(camp: &Camp, name: &String, part: &ShipPart) -> bool {
    camp.progress.owned.contains(name) || part.cost.values().all(|pieces| *pieces == 0)
}

pub fn choices(state: &State, camp: &Camp, env: Env, ship: Id, socket: Option<usize>) -> Vec<Choice<Deed>> {
    let (Some(body), Some(ship)) = (state.bodies.get(ship), state.pawns.get(ship)) else { return Vec::new() };
    if let Some(socket) = socket {
        let back = Offer::new(Icon::Back, "Back", "").to(Deed::Browse(None));
        return parts(camp, &ship.spec, socket).into_iter().chain([back]).collect();
    }
    let repair = &tuning::of(env).repair;
    let is_whole = body.health >= body.max_health && body.armour >= body.max_armour;
    let note = format!("+{:.0}% for {}", repair.share * 100.0, hold::words(&repair.cost, 1));
    let mend = Offer::new(Icon::Repair, "Repair", note)
        .unless(is_whole.then(|| "not damaged".into()).or(hold::shortfall(&camp.progress.hold, &repair.cost)))
        .advised_if(body.health < body.max_health * WORN)
        .to(Deed::Repair);
    let sockets = ship.spec.sockets.iter().enumerate().map(|(index, (name, socket))| {
        Offer::new(icon(socket.takes), spaced(name), socket.part.as_deref().map_or("empty".into(), spaced))
            .advised_if(parts(camp, &ship.spec, index).iter().any(|choice| choice.offer.is_advised))
            .to(Deed::Browse(Some(index)))
    });
    [mend].into_iter().chain(sockets).collect()
}

fn parts(camp: &Camp, ship: &Player, index: usize) -> Vec<Choice<Deed>> {
    let socket = &ship.sockets[index];
    let price = |part: &ShipPart| part.cost.values().sum::<u32>();
    let fitted_price = socket.part.as_ref().map_or(0, |name| price(&ship.parts[name]));
    let offers = ship.parts_for(socket).map(|(name, part)| {
        let is_owned = is_owned(camp, name, part);
        let is_fitted = socket.part.as_ref() == Some(name);
        let note = if is_owned { "yours".into() } else { hold::words(&part.cost, 1) };
        let refusal = hold::shortfall(&camp.progress.hold, &part.cost).filter(|_| !is_owned);
        Offer { about: part.about.clone(), ..Offer::new(icon(part.fits), spaced(name), note) }
            .unless(is_fitted.then(|| "fitted".into()).or(refusal))
            .advised_if(!is_owned && price(part) > fitted_price)
            .to(Deed::Fit { socket: index, part: ship.parts.get_index_of(name).unwrap_or_default() })
    });
    offers.collect()
}

pub fn repair(state: &mut State, env: Env, ship: Id) {
    let (Some(camp), Some(body)) = (state.modes.get_mut::<Camp>(), state.bodies.get_mut(ship)) else {
        return;
    };
    let repair = &tuning::of(env).repair;
    hold::pay(&mut camp.progress.hold, &repair.cost, 1);
    camp.repairs += 1;
    camp.progress.armour = (armour_share(camp, body) + repair.share).min(1.0);
    body.health = (body.health + body.max_health * repair.share).min(body.max_health);
    body.armour = body.max_armour * camp.progress.armour;
}

/// It is remembered while no armour is fitted, so that a swap is no free repair.
pub fn armour_share(camp: &Camp, ship: &Body) -> f32 {
    if ship.max_armour > 0.0 { (ship.armour / ship.max_armour).min(1.0) } else { camp.progress.armour }
}

pub fn fit(state: &mut State, env: Env, ship: Id, socket: usize, part: usize) {
    let (Some(camp), Some(body)) = (state.modes.get_mut::<Camp>(), state.bodies.get(ship)) else { return };
    let player = &env.rules.tuning.player;
    let (Some((socket, _)), Some((name, part))) =
        (player.sockets.get_index(socket), player.parts.get_index(part))
    else {
        return;
    };
    if !is_owned(camp, name, part) {
        hold::pay(&mut camp.progress.hold, &part.cost, 1);
        camp.progress.owned.push(name.clone());
    }
    camp.progress.fitted.insert(socket.clone(), name.clone());
    let share = armour_share(camp, body);
    camp.progress.armour = share;
    pawns::retune(state, env.rules);
    if let Some(body) = state.bodies.get_mut(ship) {
        body.armour = body.max_armour * share;
    }
}
