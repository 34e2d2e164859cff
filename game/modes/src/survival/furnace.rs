//! A furnace works through its queue for as long as it has fuel, whether or not a ship is near.

use super::tuning::{self, MOST_QUEUED, Melt};
use super::{Camp, Deed, Site, hold};
use rookery_content::declare::Colour;
use rookery_content::tuning::Amounts;
use rookery_sim::interact::{Choice, Icon, Offer};
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{EventKind, seconds, ticks};

pub const FIRE: Colour = Colour([0xff, 0x9a, 0x3c]);

fn cold() -> Melt {
    Melt { queue: Vec::new(), worked: 0, fuel: 0, ready: Amounts::default() }
}

pub fn melt_in(camp: &Camp, env: Env, site: Site) -> Melt {
    camp.progress.furnaces.get(site.name(env)).cloned().unwrap_or_else(cold)
}

fn batch_ticks(env: Env, recipe: &str) -> u32 {
    tuning::of(env).recipes.get(recipe).map_or(0, |recipe| ticks(recipe.seconds) as u32)
}

fn ticks_to_go(melt: &Melt, env: Env) -> u32 {
    melt.queue.iter().map(|recipe| batch_ticks(env, recipe)).sum::<u32>().saturating_sub(melt.worked)
}

pub fn is_burning(melt: &Melt) -> bool {
    melt.fuel > 0 && !melt.queue.is_empty()
}

/// How far the first batch is, from 0 to 1.
pub fn share_done(melt: &Melt, env: Env) -> f32 {
    melt.queue.first().map_or(0.0, |recipe| melt.worked as f32 / batch_ticks(env, recipe).max(1) as f32)
}

pub fn status(melt: &Melt, env: Env) -> String {
    let waiting = melt.queue.len();
    let fuel = seconds(melt.fuel.into()).ceil();
    match (waiting, melt.fuel) {
        (0, 0) => "cold and empty".into(),
        (0, _) => format!("empty, with {fuel} s of fuel"),
        (_, 0) => format!("{waiting} waiting, and no fuel"),
        _ => format!(
            "smelting {waiting}: {} s to go, {fuel} s of fuel",
            seconds(ticks_to_go(melt, env).into()).ceil()
        ),
    }
}

pub fn choices(camp: &Camp, env: Env, site: Site) -> Vec<Choice<Deed>> {
    let survival = tuning::of(env);
    let cargo = &camp.progress.hold;
    let melt = melt_in(camp, env, site);
    let fuels = survival.materials.iter().enumerate().filter(|(_, (_, material))| ticks(material.burns) > 0);
    let fuel = fuels.min_by_key(|(_, (name, _))| hold::count(cargo, name) == 0);
    let has_fuel = melt.fuel > 0 || fuel.is_some_and(|(_, (name, _))| hold::count(cargo, name) > 0);
    let room = MOST_QUEUED.saturating_sub(melt.queue.len()) as u32;

    let recipes = survival.recipes.iter().enumerate().map(|(index, (name, recipe))| {
        let batches = hold::times_affordable(cargo, &recipe.takes).min(room);
        let note =
            format!("{} to {}", hold::words(&recipe.takes, batches), hold::words(&recipe.gives, batches));
        Offer::new(Icon::Furnace, format!("Smelt {name}"), note)
            .unless(hold::shortfall(cargo, &recipe.takes).or((room == 0).then(|| "it is full".into())))
            .advised_if(has_fuel)
            .to(Deed::Smelt { recipe: index, batches })
    });
    let stoke = fuel.map(|(material, (name, fuel))| {
        let lacking = ticks_to_go(&melt, env).saturating_sub(melt.fuel);
        let pieces = lacking.div_ceil(ticks(fuel.burns) as u32).min(hold::count(cargo, name));
        let refusal = match (hold::count(cargo, name), lacking) {
            (0, _) => Some(format!("needs {name}")),
            (_, 0) => Some(if melt.queue.is_empty() { "nothing to smelt" } else { "it has enough" }.into()),
            _ => None,
        };
        Offer::new(Icon::Fuel, "Add fuel", format!("{pieces} {name}"))
            .unless(refusal)
            .advised_if(true)
            .to(Deed::Stoke { material, pieces })
    });
    let ready = hold::words(&melt.ready, 1);
    let collect = Offer::new(Icon::Take, "Collect", &ready)
        .unless(ready.is_empty().then(|| "nothing is ready".into()))
        .advised_if(!is_burning(&melt))
        .to(Deed::Collect);
    recipes.chain(stoke).chain([collect]).collect()
}

fn melt_mut<'a>(camp: &'a mut Camp, env: Env, site: Site) -> &'a mut Melt {
    camp.progress.furnaces.entry(site.name(env).clone()).or_insert_with(cold)
}

pub fn load(camp: &mut Camp, env: Env, site: Site, recipe: usize, batches: u32) {
    if let Some((name, recipe)) = tuning::of(env).recipes.get_index(recipe) {
        hold::pay(&mut camp.progress.hold, &recipe.takes, batches);
        melt_mut(camp, env, site).queue.extend((0..batches).map(|_| name.clone()));
    }
}

pub fn stoke(camp: &mut Camp, env: Env, site: Site, material: usize, pieces: u32) {
    if let Some((name, fuel)) = tuning::of(env).materials.get_index(material) {
        hold::pay(&mut camp.progress.hold, &Amounts::from([(name.clone(), 1)]), pieces);
        melt_mut(camp, env, site).fuel += ticks(fuel.burns) as u32 * pieces;
    }
}

pub fn empty(camp: &mut Camp, env: Env, site: Site) {
    for (material, pieces) in std::mem::take(&mut melt_mut(camp, env, site).ready) {
        hold::add(&mut camp.progress.hold, &material, pieces);
    }
}

pub fn burn(state: &mut State, env: Env) {
    let (Some(camp), survival) = (state.modes.get_mut::<Camp>(), tuning::of(env)) else { return };
    for (name, melt) in camp.progress.furnaces.iter_mut().filter(|(_, melt)| is_burning(melt)) {
        let Some(station) = survival.stations.get_index_of(name) else { continue };
        melt.fuel -= 1;
        melt.worked += 1;
        if melt.worked >= batch_ticks(env, &melt.queue[0]) {
            melt.worked = 0;
            for (material, pieces) in
                survival.recipes.get(&melt.queue.remove(0)).into_iter().flat_map(|it| &it.gives)
            {
                hold::add(&mut melt.ready, material, *pieces);
                camp.smelted += pieces;
            }
            state.events.push(env.tick, EventKind::Smelted, Site::Station(station).centre(env), FIRE);
        }
    }
}
