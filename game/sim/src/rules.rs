//! One tuning, made ready to run: names become indices, and query grids are laid out once.

use crate::body::{Body, Build, Faction};
use crate::projectiles::Volleys;
use crate::query::Plan;
use crate::tree::{Leaf, Task, Tree};
use crate::witness::{Topic, Witness};
use glam::Vec3;
use rookery_content::tuning::{Alerts, CitySide, Kind, PLAYERS, Perception, Sight};
use rookery_content::{Curve, Level, Tuning};
use rookery_space::{Geometry, Space};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How often a bot looks through the player's view.
pub const PILOT_LOOK_INTERVAL: f32 = 0.05;

pub struct Rules {
    pub tuning: Arc<Tuning>,
    /// In the order of `tuning.enemies`.
    pub breeds: Vec<Breed>,
    /// In the order of `tuning.queries`.
    pub queries: Vec<Arc<Plan>>,
    patterns: BTreeMap<String, Arc<Volleys>>,
    pub players: Faction,
    pub invaders: Faction,
    /// Seat 0's.
    pub our_side: Faction,
    /// The bits of the civilian factions.
    civilians: u32,
    /// In the order of `tuning.bots`.
    pub pilot_senses: Vec<Perception>,
}

/// One kind, made ready.
pub struct Breed {
    pub build: Build,
    pub tree: Tree,
    /// Every query, with this kind's weights.
    pub queries: Vec<Arc<Plan>>,
    pub is_a_citizen: bool,
    /// It has a weapon, a latch or a charge.
    pub is_armed: bool,
    tags: Arc<[String]>,
}

/// What a tick reads and never changes.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub tick: u64,
    pub level: &'a Level,
    /// The walls as they are now.
    pub geometry: &'a Geometry,
    /// Navigation, which may be a little behind them.
    pub space: &'a Arc<Space>,
    /// Before any block moved or broke.
    pub first_space: &'a Arc<Space>,
    pub rules: &'a Rules,
    /// The side that a view is made for. No rule reads it.
    pub viewer: Faction,
    pub witness: Option<&'a Witness>,
    pub meter: Option<&'a dyn crate::Meter>,
}

fn faction(tuning: &Tuning, name: &str) -> Faction {
    let bit = |name: &str| match tuning.factions.get_index_of(name) {
        Some(index) if name != PLAYERS => Faction::PLAYERS_BIT << (index + 1),
        _ => Faction::PLAYERS_BIT,
    };
    let feuds =
        tuning.factions.iter().flat_map(|(side, faction)| faction.fights.iter().map(move |foe| (side, foe)));
    let foes = feuds.flat_map(|(a, b)| [(a, b), (b, a)]).filter(|(side, _)| *side == name);
    Faction { bit: bit(name), foes: foes.fold(0, |foes, (_, foe)| foes | bit(foe)) }
}

impl Rules {
    pub fn new(tuning: Arc<Tuning>) -> Self {
        let queries = Vec::from_iter(
            tuning.queries.iter().map(|(name, query)| Arc::new(Plan::new(name, query, &tuning))),
        );
        let breeds = tuning.enemies.values().map(|kind| {
            let own = |plan: &Arc<Plan>| {
                kind.weights.get(&plan.name).map_or(plan.clone(), |own| plan.reweighted(own).into())
            };
            let tree = Tree::new(kind, &tuning);
            Breed {
                is_armed: kind.weapon.is_some() || kind.latch.is_some() || kind.charge.is_some(),
                is_a_citizen: tree.nodes.iter().any(|node| node.task == Task::Leaf(Leaf::Board)),
                build: Build::of(kind, &tuning.frames[&kind.frame], faction(&tuning, &kind.faction)),
                tree,
                queries: queries.iter().map(own).collect(),
                tags: kind.tags.clone().into(),
            }
        });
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
            alerts: Alerts { range: 0.0, interval: 0.0 },
        });
        let Tuning { factions, city, .. } = &*tuning;
        let (players, invaders) = (faction(&tuning, PLAYERS), faction(&tuning, &city.invader.faction));
        let civilians =
            factions.iter().filter(|(_, it)| it.civilian).map(|(name, _)| faction(&tuning, name).bit);
        Self {
            breeds: breeds.collect(),
            patterns: Volleys::all(&tuning),
            players,
            invaders,
            our_side: if city.side() == CitySide::Invader { invaders } else { players },
            civilians: civilians.fold(0, |all, bit| all | bit),
            pilot_senses: pilot_senses.collect(),
            queries,
            tuning,
        }
    }

    pub fn kind(&self, index: usize) -> &Kind {
        &self.tuning.enemies[index]
    }

    pub fn is_civilian(&self, body: &Body) -> bool {
        self.is_civil(body.faction)
    }

    pub fn is_civil(&self, faction: Faction) -> bool {
        self.civilians & faction.bit != 0
    }

    pub fn pattern(&self, name: &Option<String>) -> Option<&Arc<Volleys>> {
        self.patterns.get(name.as_ref()?)
    }

    /// A ship's only tag is its kind.
    pub fn tags_of(&self, kind: &str) -> Arc<[String]> {
        self.tuning
            .enemies
            .get_index_of(kind)
            .map_or_else(|| [kind.to_owned()].into(), |kind| self.breeds[kind].tags.clone())
    }
}

impl Env<'_> {
    /// `words` runs only if someone is asking about this agent.
    #[inline]
    pub fn explain(&self, agent: crate::Id, topic: Topic, words: impl FnOnce() -> String) {
        if let Some(witness) = self.witness.filter(|witness| witness.watches(agent)) {
            witness.hear(topic, self.tick, words());
        }
    }

    /// Whether a body can fly or walk straight between two points.
    pub fn is_way_clear(&self, body: &Body, from: Vec3, to: Vec3) -> bool {
        match body.traveller().on_foot {
            true => self.space.walkways(body.radius).is_walk_clear(from, to),
            false => self.geometry.is_flight_clear(from, to, body.radius),
        }
    }

    /// As [`Self::is_way_clear`], and through no area that a search might go round.
    pub fn is_way_direct(&self, body: &Body, from: Vec3, to: Vec3) -> bool {
        self.geometry.is_toll_free(from, to, body.traveller().on_foot) && self.is_way_clear(body, from, to)
    }

    /// Where a body goes to be at a point: clear of the walls, or on the ground below.
    pub fn goal_for(&self, body: &Body, point: Vec3) -> Option<Vec3> {
        match body.traveller().on_foot {
            true => self.space.walkways(body.radius).below(point).map(|footing| footing.point),
            false => Some(self.geometry.push_out(point, body.radius)),
        }
    }

    pub fn nearest_room(&self, point: Vec3, radius: f32) -> Vec3 {
        self.space.nearest_room(self.geometry, point, radius)
    }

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
