//! Where the ship went, was hit and was lost, over all of a case's runs.

use crate::store::Store;
use glam::vec3;
use rookery_sim::World;
use rookery_sim::survey::HeatMap;
use std::collections::BTreeMap;

/// With more cases, these many are drawn, spread from the first to the last.
const MOST_CASES: usize = 6;
const SUBJECTS: [(&str, &str); 3] =
    [("time spent", "s a fight"), ("hits taken", "hits a fight"), ("ships lost", "in 100 fights")];

pub fn of(store: &Store) -> anyhow::Result<Vec<(String, [HeatMap; 3])>> {
    let plan = &store.plan;
    let shown = store.plan.cells.len().min(MOST_CASES);
    let cases = (0..shown).map(|index| index * (plan.cells.len() - 1) / (shown - 1).max(1));
    let maps = cases.map(|cell| {
        let mut counts: [BTreeMap<[i16; 2], u32>; 3] = Default::default();
        for run in plan.runs_of(cell) {
            for (places, counts) in store.run(run)?.places.into_iter().zip(&mut counts) {
                for place in places {
                    *counts.entry(place).or_default() += 1;
                }
            }
        }
        let stack = plan.stack(cell)?;
        let world = World::new(stack.level().clone(), stack.tuning().clone(), 0);
        let maps = [0, 1, 2].map(|subject| {
            let each = if subject == 2 { 100.0 } else { 1.0 } / plan.seeds as f32;
            let places = counts[subject]
                .iter()
                .map(|([x, z], count)| (vec3((*x).into(), 0.0, (*z).into()), *count as f32 * each));
            HeatMap {
                title: SUBJECTS[subject].0.into(),
                ..world.tally_map(SUBJECTS[subject], &Vec::from_iter(places), None, 0.0)
            }
        });
        Ok((plan.cells[cell].label(), maps))
    });
    maps.collect()
}
