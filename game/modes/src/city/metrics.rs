//! How the contest is measured.

use super::{City, destruction};
use rookery_sim::metrics::Side::{Defenders, Invader};
use rookery_sim::world::{MetricTable, Registry};
use rookery_sim::{World, seconds};

pub fn declare(registry: &mut Registry) {
    let table = MetricTable::<City>::of_the_mode()
        .total(
            "citizens.saved",
            Defenders,
            "Citizens who were set down in safety, or reached a bunker",
            |city, _| city.saved,
        )
        .shown_as("Citizens saved")
        .total("citizens.lost", Invader, "Those who were killed", |city, _| city.lost)
        .shown_as("Citizens lost")
        .count("citizens.aboard", Defenders, "Those in the air", |city, _| city.aboard as usize)
        .count("citizens.waiting", Invader, "Those at a rendezvous", |city, _| {
            city.waiting.iter().sum::<u32>() as usize
        })
        .total("traffic.sheltered", Defenders, "Cars that reached a bunker", |city, _| city.sheltered)
        .level("city.destroyed", Invader, "The share that is down", |_, world| {
            destruction(&world.state, world.env())
        })
        .total("facilities.fallen", Invader, "Facilities that are down", |city, _| city.fallen.len() as u32)
        .shown_as("Facilities fallen")
        .level("invader.health", Invader, "What it has left", invader_health)
        .level("invader.life_s", Invader, "How long it lived", |city, world| {
            until(city.invader.map_or(Some(0), |_| city.invader_died_at), world)
        })
        .level(
            "invader.first_power_s",
            Defenders,
            "When the first facility fell, or else the time so far",
            |city, world| until(city.fallen.values().copied().min(), world),
        )
        .level(
            "invader.all_powers_s",
            Defenders,
            "When the last one fell, or else the time so far",
            time_to_all_powers,
        );
    registry.metrics(table);
}

fn until(tick: Option<u64>, world: &World) -> f32 {
    seconds(tick.unwrap_or(world.tick()))
}

fn invader_health(city: &City, world: &World) -> f32 {
    city.invader.and_then(|id| world.state.bodies.get(id)).map_or(0.0, |body| body.health)
}

fn time_to_all_powers(city: &City, world: &World) -> f32 {
    let have_all_fallen = city.standing(world.env()).next().is_none();
    until(city.fallen.values().copied().max().filter(|_| have_all_fallen), world)
}
