//! The city's contest: two sides in two seats, facilities that guard powers, and who has won.

mod actions;
mod ferry;
mod lint;
mod metrics;
#[cfg(test)]
mod tests;
pub mod tuning;
mod view;

use glam::Vec3;
use rookery_ai::eqs::Pose;
use rookery_ai::perception::Noise;
use rookery_content::text::spaced;
use rookery_content::tuning::{Gait, PlayerSide};
use rookery_sim::agent::Action;
use rookery_sim::body::Body;
use rookery_sim::frame::shapes::{LIFT, Meaning, Shape, ring};
use rookery_sim::interact::{Guide, Prop};
use rookery_sim::rules::{Breed, Env};
use rookery_sim::world::{Linter, Mode, Modes, PLAYER_SEAT, Registry, State, giant, pawns, roster, seats};
use rookery_sim::{EventKind, Id, Outcome};
use std::collections::BTreeMap;
use tuning::{Facility, Refuge};

pub struct CityMode;

rookery_content::declare::words! {
    pub enum Landmark {
        Rendezvous = "rendezvous",
        Pickup = "pickup",
        SafeZone = "safe_zone",
        Bunker = "bunker",
        Facility = "facility",
    }
}

#[derive(Clone, Default)]
pub struct City {
    /// It stays when the invader has died.
    pub invader: Option<Id>,
    invader_died_at: Option<u64>,
    rival: String,
    /// For each kind, whether its tree can `board`.
    citizen_kinds: Vec<bool>,
    /// The tick at which each facility fell.
    fallen: BTreeMap<String, u64>,
    /// The ships that were shot down, and when.
    downed: Vec<(Id, u64)>,
    news: Option<(u64, String)>,
    saved: u32,
    lost: u32,
    sheltered: u32,
    /// Citizens who are on foot, aboard a ferry, and waiting at each rendezvous.
    afoot: u32,
    aboard: u32,
    waiting: Vec<u32>,
}

impl City {
    fn citizens(&self) -> u32 {
        self.saved + self.lost + self.afoot + self.aboard
    }

    fn wanted(&self, env: Env) -> u32 {
        ((self.citizens() as f32 * tuning::of(env).saved_to_win - 1e-3).ceil() as u32).max(1)
    }

    fn standing<'a>(&self, env: Env<'a>) -> impl Iterator<Item = (&'a String, &'a Facility)> {
        tuning::of(env).facilities.iter().filter(|(name, _)| !self.fallen.contains_key(*name))
    }

    /// In the order of the tuning.
    fn powers<'a>(&self, env: Env<'a>) -> Vec<&'a String> {
        let is_locked =
            |power: &&String| self.standing(env).any(|(_, it)| it.unlocks.as_ref() == Some(*power));
        tuning::of(env).invader.powers.keys().filter(|power| !is_locked(power)).collect()
    }
}

/// The share of the breakable blocks, by health, that is down.
fn destruction(state: &State, env: Env) -> f32 {
    let health = |index: usize| env.level.geometry[index].health.unwrap_or(0.0);
    let broken = state.scenery.damage.iter().filter(|(index, damage)| **damage >= health(**index));
    let whole: f32 = env.first_space.geometry.pieces.iter().map(|piece| health(piece.id)).sum();
    broken.map(|(index, _)| health(*index)).fold(0.0, |sum, health| sum + health) / whole.max(1.0)
}

fn seat_the_sides(state: &mut State, env: Env, city: &mut City) {
    let tuning = tuning::of(env);
    let seat_of = |state: &State, id: Id| state.seats.iter().position(|seat| seat.pawn == id);
    if city.invader.is_none() && tuning.invader.enabled {
        let id = giant::arrive(state, env);
        let seat = state.seats.iter().position(|seat| seat.is_vacant);
        seats::seat_in(state, seat.unwrap_or(state.seats.len()), id);
        (city.invader, city.invader_died_at, city.rival) = (Some(id), None, String::new());
    }
    let Some((id, seat)) = city.invader.and_then(|id| Some((id, seat_of(state, id)?))) else { return };
    if (seat == PLAYER_SEAT) != (tuning.side() == PlayerSide::Invader) {
        seats::board(state, PLAYER_SEAT, if seat == PLAYER_SEAT { state.seats[1].pawn } else { id });
    }
    let rival = seat_of(state, id).map_or(1, |seat| seat.max(1));
    if !tuning.invader.enabled {
        state.remove(id);
        state.seats[rival].is_vacant = true;
        state.seats[rival].bot = None;
        city.invader = None;
    } else if std::mem::replace(&mut city.rival, tuning.rival.clone()) != tuning.rival {
        seats::take_seat(state, env, rival, Some(&tuning.rival));
    }
    giant::empower(state, env.rules, id, &city.powers(env));
}

fn watch_the_facilities(state: &mut State, env: Env, city: &mut City) {
    let is_down = |facility: &Facility| {
        roster::agent_at(state, &facility.kind, facility.at).is_none_or(|id| state.bodies.get(id).is_none())
    };
    for (name, facility) in Vec::from_iter(city.standing(env).filter(|(_, it)| is_down(it))) {
        city.fallen.insert(name.clone(), env.tick);
        let power = facility.unlocks.as_ref().map(|power| format!(": {power} unlocked")).unwrap_or_default();
        let news = format!("{} has fallen{power}", spaced(name));
        tracing::info!(tick = env.tick, "{news}");
        city.news = Some((env.tick, news));
        state.events.push(env.tick, EventKind::Alarm, facility.at, tuning::of(env).invader.colour);
        if let Some(id) = &city.invader {
            giant::empower(state, env.rules, *id, &city.powers(env));
        }
    }
}

fn publish_landmarks(state: &mut State, env: Env, city: &City) {
    let tuning = tuning::of(env);
    let roles = [
        (Refuge::Rendezvous, Landmark::Rendezvous),
        (Refuge::SafeZone, Landmark::SafeZone),
        (Refuge::Bunker, Landmark::Bunker),
    ];
    let sites = roles
        .into_iter()
        .flat_map(|(refuge, landmark)| tuning.sites_that_are(refuge).map(move |site| (landmark, site.at)));
    let pickups =
        tuning.sites_that_are(Refuge::Rendezvous).zip(&city.waiting).filter(|(_, waiting)| **waiting > 0);
    let facilities = city.standing(env).map(|(_, it)| (Landmark::Facility, it.at));
    let all = sites.chain(pickups.map(|(site, _)| (Landmark::Pickup, site.at))).chain(facilities);
    state.landmarks.clear();
    for (landmark, position) in all {
        state.landmarks.add(
            env.rules.tuning.vocabulary.landmark(landmark),
            None,
            Pose { position, facing: Vec3::NEG_Z },
        );
    }
}

/// How often facilities and rendezvous are looked over.
const ROUNDS_TICKS: u64 = 6;

impl Mode for CityMode {
    fn name(&self) -> &'static str {
        tuning::KEY
    }

    fn declare(&self, registry: &mut Registry) {
        registry.section::<tuning::City>(tuning::about());
        registry.landmarks::<Landmark>();
        registry.action::<actions::Board>();
        registry.action::<actions::Shelter>();
        metrics::declare(registry);
    }

    fn retune(&self, state: &mut State, env: Env) {
        let is_played = tuning::of(env).is_played();
        let Some(mut city) =
            state.modes.take::<City>().or(is_played.then(Box::default)).filter(|_| !state.seats.is_empty())
        else {
            return;
        };
        let is_up = |it: &Facility| {
            roster::agent_at(state, &it.kind, it.at).is_some_and(|id| state.bodies.get(id).is_some())
        };
        city.fallen.retain(|name, _| tuning::of(env).facilities.get(name).is_some_and(|it| !is_up(it)));
        // Built now, so that the first car to leave the road does not hold a tick up.
        for body in
            state.bodies.values().iter().filter(|it| {
                it.gait == Gait::Walk || it.gait == Gait::Drive && tuning::of(env).invader.enabled
            })
        {
            state.minds.get(body.id).map(|_| env.space.walkways(body.traveller()));
        }
        seat_the_sides(state, env, &mut city);
        state.invader = city.invader;
        let can_board =
            |breed: &Breed| breed.actions.iter().any(|leaf| leaf.node.word == actions::Board::WORD);
        city.citizen_kinds = env.rules.breeds.iter().map(can_board).collect();
        ferry::count(state, env, &mut city);
        publish_landmarks(state, env, &city);
        if is_played {
            state.modes.put(city);
        }
    }

    fn is_on(&self, modes: &Modes) -> bool {
        modes.get::<City>().is_some()
    }

    fn work(&self, state: &mut State, env: Env) {
        let Some(mut city) = state.modes.take::<City>() else { return };
        ferry::carry(state, env, &mut city);
        if env.tick.is_multiple_of(ROUNDS_TICKS) {
            ferry::shelter(state, env, &mut city);
            ferry::count(state, env, &mut city);
            watch_the_facilities(state, env, &mut city);
            publish_landmarks(state, env, &city);
        }
        let is_due = |(_, since): &mut (Id, u64)| env.has_passed(*since, tuning::of(env).respawn);
        for (id, _) in city.downed.extract_if(.., is_due) {
            pawns::launch(state, env, id, env.level.starts[0].at, env.level.starts[0].yaw);
        }
        state.modes.put(city);
    }

    fn bury(&self, state: &mut State, env: Env, dead: &Body) {
        let Some(city) = state.modes.get_mut::<City>() else { return };
        let is_a_citizen = state.minds.get(dead.id).is_some_and(|mind| city.citizen_kinds[mind.kind]);
        let is_a_ship = state.pawns.get(dead.id).is_some();
        city.lost += dead.passengers + u32::from(is_a_citizen);
        city.afoot = city.afoot.saturating_sub(is_a_citizen.into());
        city.aboard = city.aboard.saturating_sub(dead.passengers);
        if city.invader == Some(dead.id) {
            city.invader_died_at = Some(env.tick);
        } else if is_a_ship {
            city.downed.push((dead.id, env.tick));
        }
    }

    /// Those that fight the invader take it for the invader.
    fn echo(&self, state: &State, env: Env, noise: Noise) -> Option<Noise> {
        let invader = state.modes.get::<City>()?.invader.filter(|id| state.bodies.get(*id).is_some());
        Some(Noise { source: invader.unwrap_or(noise.source), faction: env.rules.invaders, ..noise })
    }

    fn revives(&self, _: Env) -> bool {
        true
    }

    fn verdict(&self, state: &State, env: Env) -> Option<(Outcome, &'static str)> {
        let city = state.modes.get::<City>()?;
        let tuning = tuning::of(env);
        let rules = [
            (
                city.invader.and(city.invader_died_at).is_some(),
                PlayerSide::Helicopters,
                "the invader is dead",
            ),
            (city.saved >= city.wanted(env), PlayerSide::Helicopters, "enough citizens are safe"),
            (
                city.invader.is_some() && destruction(state, env) >= tuning.destroyed_to_win,
                PlayerSide::Invader,
                "the city is in ruins",
            ),
        ];
        let (_, winner, why) = rules.into_iter().find(|rule| rule.0)?;
        Some((if winner == tuning.side() { Outcome::Won } else { Outcome::Lost }, why))
    }

    fn objectives(&self, state: &State, env: Env) -> Vec<String> {
        state.modes.get::<City>().into_iter().filter_map(|city| view::objective(city, env)).collect()
    }

    fn guide(&self, state: &State, env: Env, ship: Id, guide: &mut Guide) {
        if let Some(city) = &state.modes.get::<City>() {
            view::guide(state, env, city, ship, guide);
        }
    }

    fn props(&self, state: &State, env: Env) -> Vec<Prop> {
        state.modes.get::<City>().into_iter().flat_map(|city| view::props(env, city)).collect()
    }

    fn layout(&self, env: Env) -> Vec<Shape> {
        tuning::of(env).sites.values().map(|site| ring(site.at + LIFT, site.radius, Meaning::Route)).collect()
    }

    fn lint(&self, linter: &mut Linter) {
        lint::sites(linter);
    }
}
