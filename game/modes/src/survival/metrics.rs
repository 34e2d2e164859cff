//! How a survival game is measured.

use super::Camp;
use rookery_sim::metrics::Side::Player;
use rookery_sim::world::{MetricTable, Registry};

pub fn declare(registry: &mut Registry) {
    let table = MetricTable::<Camp>::of_the_mode()
        .total("survival.harvested", Player, "Pieces that reached the hold", |camp, _| camp.harvested)
        .shown_as("Harvested")
        .total("survival.smelted", Player, "Pieces that furnaces made", |camp, _| camp.smelted)
        .shown_as("Smelted")
        .total("survival.repairs", Player, "Repairs at a workshop", |camp, _| camp.repairs)
        .total("survival.parts", Player, "Parts that have been bought", |camp, _| {
            camp.progress.owned.len() as u32
        });
    registry.metrics(table);
}
