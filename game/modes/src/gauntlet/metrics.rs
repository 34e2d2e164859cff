//! How a run is measured.

use super::{Run, course, tuning};
use rookery_sim::World;
use rookery_sim::metrics::Side::{Opposition, Player};
use rookery_sim::world::{MetricTable, Registry};

pub fn declare(registry: &mut Registry) {
    let table = MetricTable::<Run>::of_the_mode()
        .total(
            "gauntlet.checkpoints",
            Player,
            "The place in the order of the last one recorded",
            |run, world| course::reached(world.env(), run) as u32,
        )
        .total("gauntlet.deaths", Opposition, "All of the players' deaths", |run, _| {
            run.deaths.values().sum()
        })
        .shown_as("Deaths")
        .total("gauntlet.windows_met", Player, "Quick-time events that were met", |run, _| run.windows[0])
        .shown_as("Prompts met")
        .total("gauntlet.windows_missed", Opposition, "Those that were missed", |run, _| run.windows[1])
        .shown_as("Prompts missed");
    registry.metrics(table);
    let by_hazard = MetricTable::<u32>::of_each(deaths_by_hazard).total(
        "gauntlet.deaths.NAME",
        Opposition,
        "Deaths within 3 s of a blow from that hazard. The rest are `.fall` or `.other`",
        |deaths, _| *deaths,
    );
    registry.metrics(by_hazard);
}

fn deaths_by_hazard(world: &World, visit: &mut dyn FnMut(&str, &u32)) {
    let Some(run) = world.state.modes.get::<Run>() else { return };
    let traps = run.traps.iter().map(|trap| trap.name.as_str());
    let lamps = tuning::of(world.env()).lamps.keys().map(String::as_str);
    for name in traps.chain(lamps).chain(["fall", "other"]) {
        visit(name, run.deaths.get(name).unwrap_or(&0));
    }
}
