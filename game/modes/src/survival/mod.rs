//! Survival: pieces to harvest, furnaces to smelt them in, and workshops to spend them at.

mod advice;
mod drops;
pub mod fixtures;
mod furnace;
mod harvest;
mod hold;
mod metrics;
#[cfg(test)]
mod tests;
pub mod tuning;
mod view;
mod workshop;

use drops::Drop;
use glam::Vec3;
use rookery_content::profile::values_of;
use rookery_content::tuning::Point;
use rookery_content::{Level, Tuning};
use rookery_sim::body::Body;
use rookery_sim::interact::{Choice, Guide, Icon, Page, Prop, Way};
use rookery_sim::math::Heading;
use rookery_sim::rules::Env;
use rookery_sim::world::mode::Loadout;
use rookery_sim::world::{Mode, Modes, Registry, Save, State};
use rookery_sim::{EventKind, Id};
use rookery_space::Cuboid;
use std::collections::BTreeMap;
use tuning::{Progress, Trade};

/// A ship uses a thing, and looks for it, this far above where it stands, which is just over a deposit's rock.
const WORKING_HEIGHT: f32 = fixtures::OUTCROP.1 + 0.6;

/// Shared by every seat.
#[derive(Clone)]
pub struct Camp {
    /// Its health, armour, waves, ship and pieces lag behind. [`progress`] has them as they are.
    pub progress: Progress,
    drops: Vec<Drop>,
    /// By the ship.
    visits: BTreeMap<Id, Visit>,
    pub harvested: u32,
    pub smelted: u32,
    pub repairs: u32,
}

/// By its index in the tuning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Deposit(usize),
    Station(usize),
}

/// A ship's stay within reach of a site.
#[derive(Clone, Copy)]
pub struct Visit {
    site: Site,
    page: Page,
    /// The workshop's socket whose parts are on show.
    socket: Option<usize>,
    /// When it began to drill the present piece.
    drilling_since: Option<u64>,
}

#[derive(Clone, Copy)]
enum Deed {
    Drill(bool),
    Crack,
    Smelt { recipe: usize, batches: u32 },
    Stoke { material: usize, pieces: u32 },
    Collect,
    Repair,
    Browse(Option<usize>),
    Fit { socket: usize, part: usize },
}

impl Camp {
    pub fn new(progress: &Progress) -> Self {
        let drops = progress.pieces.iter().map(Drop::of).collect();
        Self {
            progress: progress.clone(),
            drops,
            visits: BTreeMap::new(),
            harvested: 0,
            smelted: 0,
            repairs: 0,
        }
    }
}

impl Visit {
    fn to(site: Site) -> Self {
        Self { site, page: Page::default(), socket: None, drilling_since: None }
    }
}

impl Site {
    fn all(env: Env) -> impl Iterator<Item = Self> {
        let survival = tuning::of(env);
        (0..survival.stations.len()).map(Self::Station).chain((0..survival.deposits.len()).map(Self::Deposit))
    }

    fn name(self, env: Env<'_>) -> &String {
        let survival = tuning::of(env);
        match self {
            Self::Deposit(index) => survival.deposits.get_index(index).map(|it| it.0),
            Self::Station(index) => survival.stations.get_index(index).map(|it| it.0),
        }
        .expect("visits end when the tuning changes")
    }

    fn foot(self, env: Env) -> Vec3 {
        let survival = tuning::of(env);
        env.level.grounded(match self {
            Self::Deposit(index) => survival.deposits[index].at,
            Self::Station(index) => survival.stations[index].at,
        })
    }

    fn centre(self, env: Env) -> Vec3 {
        self.foot(env) + Vec3::Y * WORKING_HEIGHT
    }

    fn icon(self, env: Env) -> Icon {
        match self {
            Self::Deposit(_) => Icon::Deposit,
            Self::Station(index) => match tuning::of(env).stations[index].does {
                Trade::Furnace => Icon::Furnace,
                Trade::Workshop => Icon::Workshop,
            },
        }
    }
}

fn choices(state: &State, env: Env, ship: Id, visit: &Visit) -> Vec<Choice<Deed>> {
    let Some(camp) = state.modes.get::<Camp>() else { return Vec::new() };
    match (visit.site, visit.site.icon(env)) {
        (Site::Deposit(deposit), _) => harvest::choices(camp, env, deposit, visit),
        (site, Icon::Furnace) => furnace::choices(camp, env, site),
        _ => workshop::choices(state, camp, env, ship, visit.socket),
    }
}

pub struct SurvivalMode;

impl Mode for SurvivalMode {
    fn name(&self) -> &'static str {
        tuning::KEY
    }

    fn declare(&self, registry: &mut Registry) {
        registry.section::<tuning::Survival>(tuning::about());
        metrics::declare(registry);
    }

    /// Keeps what has been gathered while there are materials, whatever else an edit changes.
    fn retune(&self, state: &mut State, env: Env) {
        let survival = tuning::of(env);
        let old = state.modes.take::<Camp>();
        if !survival.is_played() {
            return;
        }
        let mut camp = old.unwrap_or_else(|| Box::new(Camp::new(&survival.start)));
        camp.visits.clear();
        if state.seats.is_empty() {
            state.director.begin_after(camp.progress.waves as usize, env.rules);
        }
        state.modes.put(camp);
    }

    fn is_on(&self, modes: &Modes) -> bool {
        modes.get::<Camp>().is_some()
    }

    fn work(&self, state: &mut State, env: Env) {
        work(state, env);
    }

    fn bury(&self, state: &mut State, env: Env, dead: &Body) {
        if let Some(camp) = state.modes.get_mut::<Camp>() {
            drops::leave_remains(camp, env, &dead.kind, dead.position);
        }
    }

    fn loadout(&self, state: &State) -> Option<Loadout> {
        let Progress { fitted, health, armour, ship, .. } = &state.modes.get::<Camp>()?.progress;
        Some(Loadout { fitted: fitted.clone(), health: *health, armour: *armour, start: ship.clone() })
    }

    fn save(&self, state: &State, _: Env) -> Option<Save> {
        Some(Save { key: tuning::SAVE_KEY, values: values_of(&progress(state)?), is_a_milestone: false })
    }

    fn guide(&self, state: &State, env: Env, ship: Id, guide: &mut Guide) {
        *guide = view::guide(state, env, ship);
    }

    fn props(&self, state: &State, env: Env) -> Vec<Prop> {
        view::props(state, env)
    }

    fn fixtures(&self, level: &Level, tuning: &Tuning) -> Vec<Cuboid> {
        fixtures::of(level, tuning.section())
    }
}

fn work(state: &mut State, env: Env) {
    for seat in 0..state.seats.len() {
        let ship = state.seats[seat].pawn;
        let way = state.seats[seat].take_choice();
        let visit = visit_of(state, env, ship).map(|mut visit| {
            if let Some(way) = &way {
                choose(state, env, ship, &mut visit, *way);
            }
            harvest::drill(state, env, ship, &mut visit);
            visit
        });
        if let Some(camp) = state.modes.get_mut::<Camp>() {
            camp.visits.remove(&ship);
            camp.visits.extend(visit.map(|visit| (ship, visit)));
        }
        harvest::discover(state, env, ship);
    }
    furnace::burn(state, env);
    drops::gather(state, env);
}

/// To the closest site in reach that has something to offer.
fn visit_of(state: &State, env: Env, ship: Id) -> Option<Visit> {
    let camp = state.modes.get::<Camp>()?;
    let at = state.bodies.get(ship)?.position;
    let open = Site::all(env)
        .filter(|site| !matches!(*site, Site::Deposit(it) if harvest::left(camp, env, it) == 0));
    let near = open
        .map(|site| (site, site.centre(env).distance(at)))
        .filter(|(_, distance)| *distance <= tuning::of(env).reach);
    let (site, _) = near.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(camp.visits.get(&ship).copied().filter(|visit| visit.site == site).unwrap_or(Visit::to(site)))
}

fn choose(state: &mut State, env: Env, ship: Id, visit: &mut Visit, way: Way) {
    let Some(Choice { offer, deed }) = visit.page.choose(choices(state, env, ship, visit), way) else {
        return;
    };
    let is_done = offer.refusal.is_none();
    let chose = EventKind::Chose { by: ship, way, is_done };
    state.events.push(env.tick, chose, visit.site.centre(env), env.rules.tuning.player.look.colour);
    let (Some(deed), Some(camp)) = (deed.filter(|_| is_done), state.modes.get_mut::<Camp>()) else { return };
    tracing::info!(
        tick = env.tick,
        agent = ship.0,
        "{}: {}",
        visit.site.name(env),
        offer.label.to_lowercase()
    );
    match deed {
        Deed::Drill(is_on) => visit.drilling_since = is_on.then_some(env.tick),
        Deed::Crack => harvest::crack(state, env, ship, visit.site),
        Deed::Smelt { recipe, batches } => furnace::load(camp, env, visit.site, recipe, batches),
        Deed::Stoke { material, pieces } => furnace::stoke(camp, env, visit.site, material, pieces),
        Deed::Collect => furnace::empty(camp, env, visit.site),
        Deed::Repair => workshop::repair(state, env, ship),
        Deed::Browse(socket) => (visit.socket, visit.page) = (socket, Page::default()),
        Deed::Fit { socket, part } => {
            visit.socket = None;
            visit.page = Page::default();
            workshop::fit(state, env, ship, socket, part);
        }
    }
}

/// What a saved game holds. A wave that is not yet beaten will come again.
fn progress(state: &State) -> Option<Progress> {
    let camp = state.modes.get::<Camp>()?;
    let ship = state.bodies.get(state.player())?;
    Some(Progress {
        waves: state.director.waves_beaten as u32,
        health: (ship.health / ship.max_health).clamp(0.001, 1.0),
        armour: workshop::armour_share(camp, ship),
        ship: Some(Point {
            at: drops::to_the_centimetre(ship.position),
            yaw: Heading::of(ship.facing).yaw.round(),
        }),
        pieces: camp.drops.iter().map(Drop::saved).collect(),
        ..camp.progress.clone()
    })
}
