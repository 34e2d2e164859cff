//! How a haul is measured.

use super::{Haul, tuning};
use rookery_sim::metrics::Side::{Opposition, Player};
use rookery_sim::world::{MetricTable, Registry};

pub fn declare(registry: &mut Registry) {
    let table = MetricTable::<Haul>::of_the_mode()
        .count(
            "haul.station",
            Player,
            "The last one that the core was docked at, counted from 0",
            |haul, world| haul.station(world.env()),
        )
        .total(
            "haul.deliveries",
            Player,
            "Times that it was docked further on than ever before",
            |haul, _| haul.deliveries,
        )
        .total("haul.repairs", Player, "Bridges that were mended", |haul, _| {
            haul.journey.repaired.len() as u32
        })
        .shown_as("Bridges mended")
        .total("haul.implosions", Opposition, "Times that the core was past saving", |haul, _| {
            haul.implosions
        })
        .shown_as("Implosions")
        .total("haul.spills", Opposition, "Times that a cargo fell off the truck", |haul, _| haul.spills)
        .shown_as("Cargo spilt")
        .level(
            "haul.closest_call_s",
            Player,
            "The fewest seconds that it has been from that",
            |haul, world| (1.0 - haul.peak_heat) * tuning::of(world.env()).core.endurance,
        )
        .level("core.heat", Opposition, "From 0 to 1", |haul, _| haul.heat)
        .level("core.peak_heat", Opposition, "The most that it has been", |haul, _| haul.peak_heat);
    registry.metrics(table);
}
