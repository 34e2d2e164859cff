//! One tuning, made ready to run: names become indices, and query grids are laid out once.

mod trees;
mod volleys;

pub use volleys::Volleys;

use crate::Faction;
use crate::body::{Body, Build};
use rookery_ai::Scene;
use rookery_ai::eqs::{Decision, Names, Plan, Shortlist, Situation};
use rookery_content::tuning::{Chassis, Generator, Kind, PLAYERS, PlayerSide, Purpose, Query, Scope};
use rookery_content::{Level, Tuning};
use rookery_space::{Agility, Space, Traveller};
use std::collections::BTreeMap;
use std::sync::Arc;
use trees::{Leaf, Tree};

#[derive(Clone)]
pub struct Rules {
    pub tuning: Arc<Tuning>,
    /// In the order of `tuning.enemies`, and then of `tuning.bots`.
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
    /// The landmarks, and then every other subject that a query names. Plans know each by its place here.
    pub named_places: Arc<[String]>,
}

/// One kind or one bot, made ready.
pub struct Breed {
    pub name: String,
    pub kind: Arc<Kind>,
    /// Among the tuning's.
    pub squad: Option<usize>,
    pub targets_by: usize,
    /// A lone target that is this close needs no choosing.
    pub takes_any_target_within: f32,
    pub build: Build,
    pub tree: Tree,
    /// Every query, with this kind's weights.
    pub queries: Vec<Arc<Plan>>,
    pub actions: Vec<Leaf>,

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
    pub crew: &'a rookery_ai::Crew,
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

/// All who walk or may leave the road in a tuning's fight, from the start or later.
pub fn walkers_in<'a>(tuning: &Tuning, more_kinds: impl IntoIterator<Item = &'a String>) -> Vec<Traveller> {
    let more_kinds = Vec::from_iter(more_kinds);
    let first = tuning.at_the_start();
    let names = tuning
        .encounter
        .kinds()
        .into_iter()
        .chain(first.iter().filter(|spawn| spawn.count > 0).map(|spawn| &spawn.kind))
        .chain(more_kinds);
    let kinds = tuning.with_their_summons(names).into_iter().filter_map(|name| tuning.enemies.get(name));
    let builds = kinds.map(|kind| Build::of(kind, &tuning.frames[&kind.frame], Faction::NOBODY));
    let of_kinds = builds.filter(|build| build.gait.is_grounded()).map(|build| build.traveller());
    let runner = &tuning.player.runner;
    let of_a_bot = Traveller {
        height: Some(runner.height),
        agility: RUNNERS_AGILITY,
        ..Traveller::walker(runner.radius)
    };
    of_kinds.chain((tuning.player.body == Chassis::Runner).then_some(of_a_bot)).collect()
}

fn build_of(tuning: &Tuning, kind: &Kind) -> Build {
    Build::of(kind, &tuning.frames[&kind.frame], faction(tuning, &kind.faction))
}

/// Below 0 if it has a filter, which any target may fail.
fn unfiltered_reach(query: &Query) -> f32 {
    let only_scores = query
        .tests
        .values()
        .all(|test| test.judging().is_some_and(|(purpose, ..)| purpose == Purpose::Score));
    match &query.generator {
        Generator::Agents(agents) if only_scores => agents.radius,
        _ => -1.0,
    }
}

impl Breed {
    fn new(tuning: &Tuning, queries: &[Arc<Plan>], name: &str, kind: Kind, build: Build) -> Self {
        let own = |plan: &Arc<Plan>| {
            kind.weights.get(&plan.name).map_or(plan.clone(), |own| plan.reweighted(own).into())
        };
        let (tree, actions) = trees::compile(tuning, &kind);
        let (targets_by, _, choice) = tuning.queries.get_full(&kind.targets_by).expect(trees::VALID);
        Self {
            name: name.to_owned(),
            squad: kind.squad.as_ref().and_then(|name| tuning.squads.get_index_of(name)),
            targets_by,
            takes_any_target_within: unfiltered_reach(choice),
            is_armed: kind.is_armed(),
            actions,
            build,
            tree,
            queries: queries.iter().map(own).collect(),
            tags: kind.tags.clone().into(),
            kind: kind.into(),
        }
    }
}

impl Rules {
    pub fn new(tuning: Arc<Tuning>) -> Self {
        let of_queries = tuning.queries.values().flat_map(Query::named_contexts);
        let named_places = indexmap::IndexSet::<&str>::from_iter(
            tuning.vocabulary.landmark_names().into_iter().chain(of_queries),
        );
        let named_places = Vec::from_iter(named_places);
        let names = Names {
            points: Some(&tuning.points),
            volumes: Some(&tuning.volumes),
            landmarks: &named_places,
            registry: Some(&tuning.vocabulary.queries),
        };
        let plans = tuning
            .queries
            .iter()
            .map(|(name, query)| Plan::new(name, query, &names, tuning.paths.query_limit));
        let queries = Vec::from_iter(plans.map(Arc::new));
        let players = faction(&tuning, PLAYERS);
        let agents = tuning.enemies.iter().map(|(name, kind)| (name, kind.clone(), build_of(&tuning, kind)));
        let bots = tuning.bots.iter().map(|(name, bot)| {
            let player = &tuning.player;
            (
                name,
                bot.as_a_kind(player),
                Build::plain(players, player.look.clone(), player.radius, player.health),
            )
        });
        let breeds =
            agents.chain(bots).map(|(name, kind, build)| Breed::new(&tuning, &queries, name, kind, build));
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
            named_places: named_places.into_iter().map(str::to_owned).collect(),
            queries,
            tuning,
        }
    }

    pub fn kind(&self, index: usize) -> &Kind {
        &self.breeds[index].kind
    }

    /// The breed of a bot.
    pub fn pilot(&self, name: &str) -> Option<usize> {
        Some(self.tuning.enemies.len() + self.tuning.bots.get_index_of(name)?)
    }

    /// The same kind or bot among other rules' breeds.
    pub fn same_breed_in(&self, index: usize, other: &Self) -> Option<usize> {
        let name = &self.breeds[index].name;
        if index < self.tuning.enemies.len() {
            other.tuning.enemies.get_index_of(name)
        } else {
            other.pilot(name)
        }
    }

    pub fn scope(&self, kind: usize) -> Scope<'_> {
        Scope::new(&self.tuning, self.kind(kind))
    }

    pub fn build_of(&self, kind: &Kind) -> Build {
        build_of(&self.tuning, kind)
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
        // One that never looks at navigation can then be explained without building an old version of that again.
        let walks = situation.traveller.on_foot && !situation.picks_an_agent;
        let space = if walks || plan.navigates() { self.space } else { self.first_space };
        Decision::make_with_a_shortlist(Scene { space, ..self.scene }, plan, situation)
    }
}
