//! One tuning, made ready to run: names become indices, and query grids are laid out once.

mod trees;
mod volleys;

pub use trees::Key;
pub use volleys::Volleys;

use crate::Faction;
use crate::body::{Body, Build};
use rookery_ai::Scene;
use rookery_ai::eqs::{Decision, Names, Plan, Shortlist, Situation};
use rookery_content::tuning::{Alerts, Chassis, Gait, Kind, PLAYERS, Perception, PlayerSide, Sight};
use rookery_content::{Curve, Level, Tuning};
use rookery_space::{Agility, Space, Traveller};
use std::collections::BTreeMap;
use std::sync::Arc;
use trees::{Leaf, Tree};

/// How often a bot looks through the player's view.
pub const PILOT_LOOK_INTERVAL: f32 = 0.05;

#[derive(Clone)]
pub struct Rules {
    pub tuning: Arc<Tuning>,
    /// In the order of `tuning.enemies`.
    pub breeds: Arc<[Breed]>,
    /// In the order of `tuning.queries`.
    pub queries: Vec<Arc<Plan>>,
    patterns: BTreeMap<String, Arc<Volleys>>,
    pub players: Faction,
    pub invaders: Faction,
    /// The player's.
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
    pub actions: Vec<Leaf>,
    /// It has a weapon, a latch or a charge.
    pub is_armed: bool,
    tags: Arc<[String]>,
}

/// What a tick reads and never changes.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub scene: Scene<'a>,
    pub level: &'a Level,
    /// Before any block moved or broke.
    pub first_space: &'a Arc<Space>,
    pub rules: &'a Rules,
    /// The side that a view is made for. No rule reads it.
    pub viewer: Faction,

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

/// The links that a bot's paths take on foot. It jumps further than this, and has no way to plan a vault.
pub const RUNNERS_AGILITY: Agility = Agility { drop: 4.0, jump: 2.0, vault: 0.0, ladders: true, doors: true };

/// All who walk in a tuning's fight, from the start or later.
pub fn walkers_in(tuning: &Tuning) -> Vec<Traveller> {
    let first = tuning.at_the_start();
    let names = tuning
        .encounter
        .kinds()
        .into_iter()
        .chain(first.iter().filter(|spawn| spawn.count > 0).map(|spawn| &spawn.kind));
    let kinds =
        std::collections::BTreeSet::from_iter(names).into_iter().filter_map(|name| tuning.enemies.get(name));
    let builds = kinds.map(|kind| Build::of(kind, &tuning.frames[&kind.frame], Faction::NOBODY));
    let of_kinds = builds.filter(|build| build.gait == Gait::Walk).map(|build| build.traveller());
    let runner = &tuning.player.runner;
    let of_a_bot = Traveller {
        height: Some(runner.height),
        agility: RUNNERS_AGILITY,
        ..Traveller::walker(runner.radius)
    };
    of_kinds.chain((tuning.player.body == Chassis::Runner).then_some(of_a_bot)).collect()
}

impl Rules {
    pub fn new(tuning: Arc<Tuning>) -> Self {
        let names = Names {
            points: Some(&tuning.points),
            volumes: Some(&tuning.volumes),
            landmarks: &tuning.vocabulary.landmark_names(),
            registry: Some(&tuning.vocabulary.queries),
        };
        let plans = tuning
            .queries
            .iter()
            .map(|(name, query)| Plan::new(name, query, &names, tuning.paths.query_limit));
        let queries = Vec::from_iter(plans.map(Arc::new));
        let breeds = tuning.enemies.values().map(|kind| {
            let own = |plan: &Arc<Plan>| {
                kind.weights.get(&plan.name).map_or(plan.clone(), |own| plan.reweighted(own).into())
            };
            let (tree, actions) = trees::compile(&tuning, kind);
            Breed {
                is_armed: kind.weapon.is_some() || kind.latch.is_some() || kind.charge.is_some(),
                actions,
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
        let players = faction(&tuning, PLAYERS);
        let invaders = faction(&tuning, &tuning.shared.invader.faction);
        let civilians =
            tuning.factions.iter().filter(|(_, it)| it.civilian).map(|(name, _)| faction(&tuning, name).bit);
        Self {
            breeds: breeds.collect(),
            patterns: Volleys::all(&tuning),
            players,
            invaders,
            our_side: if tuning.shared.player_side() == PlayerSide::Invader { invaders } else { players },
            civilians: civilians.fold(0, |all, bit| all | bit),
            pilot_senses: pilot_senses.collect(),
            queries,
            tuning,
        }
    }

    pub fn kind(&self, index: usize) -> &Kind {
        &self.tuning.enemies[index]
    }

    /// Every key on a kind's blackboard, with its name.
    pub fn keys_of(&self, kind: usize) -> impl Iterator<Item = (&str, Key)> {
        trees::keys(&self.tuning, self.kind(kind))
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

impl<'a> std::ops::Deref for Env<'a> {
    type Target = Scene<'a>;

    fn deref(&self) -> &Scene<'a> {
        &self.scene
    }
}

impl Env<'_> {
    pub fn run_query(&self, plan: &Arc<Plan>, mut situation: Situation) -> (Decision, Shortlist) {
        if plan.reads_tags() {
            situation.ground.push(self.level.network.clone());
        }
        // One that never looks at navigation does not keep a version of it alive in every snapshot.
        let space =
            if situation.traveller.on_foot || plan.navigates() { self.space } else { self.first_space };
        Decision::make_with_a_shortlist(Scene { space, ..self.scene }, plan, situation)
    }
}
