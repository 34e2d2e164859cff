//! One tuning, made ready to run: names become indices, and query grids are laid out once.

use crate::query::Plan;
use crate::tree::Tree;
use rookery_content::tuning::{Kind, Perception, Sight};
use rookery_content::{Curve, Tuning};
use rookery_space::Space;
use std::sync::Arc;

/// How often a bot looks through the player's view.
const PILOT_LOOK_INTERVAL: f32 = 0.05;

pub struct Rules {
    pub tuning: Arc<Tuning>,
    /// In the order of `tuning.enemies`.
    pub trees: Vec<Tree>,
    /// In the order of `tuning.queries`.
    pub queries: Vec<Arc<Plan>>,
    /// In the order of `tuning.bots`.
    pub pilot_senses: Vec<Perception>,
    pub hash: u64,
}

/// What a tick reads and never changes.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub tick: u64,
    pub space: &'a Space,
    pub rules: &'a Rules,
}

impl Rules {
    pub fn new(tuning: Arc<Tuning>) -> Self {
        let trees = tuning.enemies.values().map(|kind| Tree::new(&kind.tree, &tuning)).collect();
        let queries = tuning.queries.iter().map(|(name, query)| Arc::new(Plan::new(name, query))).collect();
        let view = &tuning.player.view;
        let sight = Sight {
            range: view.range,
            lose_factor: 1.0,
            cone: view.cone,
            notice_time: Curve::Flat(0.0),
            search_at: 0.0,
            interval: PILOT_LOOK_INTERVAL,
        };
        let pilot_senses = tuning.bots.values().map(|bot| Perception {
            sight: sight.clone(),
            hearing: tuning.player.hearing.clone(),
            memory: bot.memory.clone(),
        });
        // Controls shape inputs before they get here, so they are no part of the world.
        let Tuning { player, enemies, queries: declared, trees: roots, encounter, paths, bots, controls: _ } =
            &*tuning;
        let hash = crate::world::hash_of(&(player, enemies, declared, roots, encounter, paths, bots));
        Self { trees, queries, pilot_senses: pilot_senses.collect(), hash, tuning }
    }

    pub fn kind(&self, index: usize) -> &Kind {
        &self.tuning.enemies[index]
    }
}

impl Env<'_> {
    pub fn since(&self, tick: u64) -> f32 {
        crate::seconds(self.tick - tick)
    }

    /// Whether `seconds` have passed since `tick`. Timers keep their start and not their end, so
    /// that an edited duration applies at once.
    pub fn has_passed(&self, tick: u64, seconds: f32) -> bool {
        self.tick - tick >= crate::ticks(seconds)
    }

    /// True once in every `period` ticks, on a different tick for each agent.
    pub fn is_turn_of(&self, id: crate::Id, period: u64) -> bool {
        (self.tick + u64::from(id.0)).is_multiple_of(period.max(1))
    }
}
