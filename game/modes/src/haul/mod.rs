//! The haul: a core that heats outside a station, one cargo at a time, and bridges to mend.

pub mod cargo;
mod explorer;
mod legs;
mod menu;
mod metrics;
pub mod station;
#[cfg(test)]
mod tests;
pub mod tuning;

use cargo::{Load, Parcel};
use glam::Vec3;
use rookery_content::declare::Colour;
use rookery_content::profile::values_of;
use rookery_content::text::spaced;
use rookery_content::{Level, Tuning};
use rookery_sim::bot::Navigator;
use rookery_sim::interact::{Cargo, CoreView, Guide, Icon, Prop};
use rookery_sim::math::Heading;
use rookery_sim::player::truck::Truck;
use rookery_sim::rules::Env;
use rookery_sim::world::{Linter, Mode, Modes, Registry, Save, State, pawns};
use rookery_sim::{DT, EventKind, Id, Outcome, roadmap};
use rookery_space::Cuboid;
use std::collections::BTreeMap;
use tuning::Journey;

const COOL: Colour = Colour([0x6b, 0xe4, 0xff]);
const TIMBER: Colour = Colour([0xe8, 0xb0, 0x4a]);
/// Pulses a second when the core is cold, and at the most heat.
const PULSES: (f32, f32) = (0.4, 3.2);
/// The truck starts this far from the middle of a station.
const KERB: f32 = 5.0;
const NEWS_SECONDS: f32 = 3.0;

pub struct HaulMode;

#[derive(Clone)]
pub struct Haul {
    journey: Journey,
    core: Berth,
    heat: f32,
    /// Counts the core's pulses, and runs backwards as it cools.
    phase: f32,
    /// When the halo closed.
    doomed_at: Option<u64>,
    /// The crate on the truck.
    carried: Option<String>,
    parcels: BTreeMap<Load, Parcel>,
    truck_at: Vec3,
    /// The foot of each station's tower.
    towers: Vec<Vec3>,
    spills: u32,
    moved_at: u64,
    news: Option<(u64, String)>,
    /// The furthest station that the core has been docked at, and how many times that has grown.
    furthest: usize,
    deliveries: u32,
    implosions: u32,
    docks: u32,
    peak_heat: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Berth {
    /// At the journey's station.
    Docked,
    Carried,
    Lying(Vec3),
}

fn node(env: Env, name: &str) -> Vec3 {
    station::middle(env.level, name)
}

impl Haul {
    fn new(journey: Journey) -> Self {
        Self {
            journey,
            core: Berth::Docked,
            heat: 0.0,
            phase: 0.0,
            doomed_at: None,
            carried: None,

            parcels: BTreeMap::new(),
            truck_at: Vec3::ZERO,
            towers: Vec::new(),
            spills: 0,
            moved_at: 0,
            news: None,
            furthest: 0,
            deliveries: 0,
            implosions: 0,
            docks: 0,
            peak_heat: 0.0,
        }
    }

    /// The index of the last one that the core was docked at.
    fn station(&self, env: Env) -> usize {
        tuning::of(env)
            .stations
            .iter()
            .position(|name| Some(name) == self.journey.station.as_ref())
            .unwrap_or(0)
    }

    fn core_at(&self, env: Env, truck: Vec3) -> Vec3 {
        match self.core {
            Berth::Docked => node(env, &tuning::of(env).stations[self.station(env)]),
            Berth::Carried => self.parcels.get(&Load::Core).map_or(truck, |parcel| parcel.foot),
            Berth::Lying(at) => at,
        }
    }

    /// Those that lie about, wherever they have fallen or been pushed.
    fn crates<'a>(&self, env: Env<'a>) -> impl Iterator<Item = (&'a String, Vec3)> {
        let lying = |name: &String| self.parcels.get(&Load::Crate(name.clone())).map(|parcel| parcel.foot);
        self.homes(env).map(move |(name, home)| (name, lying(name).unwrap_or(home)))
    }

    /// The same, where each began or was last set down.
    fn homes<'a>(&self, env: Env<'a>) -> impl Iterator<Item = (&'a String, Vec3)> {
        let all = tuning::of(env).supplies.iter();
        let left =
            all.filter(|(name, _)| !self.journey.used.contains(name) && self.carried.as_ref() != Some(*name));
        left.map(move |(name, it)| {
            (name, self.journey.moved.get(name).copied().unwrap_or_else(|| env.level.grounded(it.at)))
        })
    }

    /// Each link whose bridge is down, with its two ends.
    fn broken<'a>(&self, env: Env<'a>) -> impl Iterator<Item = (&'a String, [Vec3; 2])> {
        let down = tuning::of(env).broken.iter().filter(|name| !self.journey.repaired.contains(name));
        down.filter_map(move |name| {
            env.level.map.links.get(name).map(|link| (name, [node(env, &link.from), node(env, &link.to)]))
        })
    }

    fn set_the_bridges(&self, state: &mut State, env: Env) {
        state.scenery.absent = self.broken(env).filter_map(|(name, _)| env.level.deck_of(name)).collect();
    }

    /// With the core, if that is out. Every crate goes back to where it was last set down, so none is lost for good.
    fn go_back(&mut self, state: &mut State, env: Env) {
        let id = state.player();
        let stations = &tuning::of(env).stations;
        self.take_all_away(state);
        self.carried = None;
        self.core = Berth::Docked;
        self.heat = 0.0;
        self.doomed_at = None;
        self.moved_at = env.tick;
        let here = node(env, &stations[self.station(env)]);
        let onward = stations
            .get(self.station(env) + 1)
            .and_then(|next| roadmap::route(env, here, node(env, next), |_| true));
        let out =
            onward.and_then(|way| way.points.into_iter().find(|point| point.distance(here) > KERB * 2.0));
        let out = out.map_or(Vec3::NEG_Z, |point| (point - here).with_y(0.0).normalize());
        let place = env.level.grounded(here + out * KERB) + Vec3::Y * Truck::height(&env.rules.tuning.player);
        pawns::launch(state, env, id, place, Heading::of(out).yaw);
    }

    fn simmer(&mut self, state: &mut State, env: Env, truck: Vec3) {
        let core = &tuning::of(env).core;
        let before = self.heat;
        let rate = if self.core == Berth::Docked { -core.cooling.recip() } else { core.endurance.recip() };
        self.heat = (self.heat + rate * DT).clamp(0.0, 1.0);
        self.phase +=
            (PULSES.0 + (PULSES.1 - PULSES.0) * self.heat) * if self.heat < before { -DT } else { DT };
        self.peak_heat = self.peak_heat.max(self.heat);
        if self.heat >= 1.0 && self.doomed_at.is_none() {
            tracing::info!(tick = env.tick, "the core is past saving");
            self.doomed_at = Some(env.tick);
            self.implosions += 1;
            state.events.push(env.tick, EventKind::Implosion, self.core_at(env, truck), COOL);
        }
        if self.doomed_at.is_some_and(|tick| env.has_passed(tick, core.implosion)) {
            self.go_back(state, env);
            self.news = Some((
                env.tick,
                format!("The core imploded: back at {}", tuning::of(env).stations[self.station(env)]),
            ));
        }
    }
}

impl Mode for HaulMode {
    fn name(&self) -> &'static str {
        tuning::KEY
    }

    fn declare(&self, registry: &mut Registry) {
        registry.section::<tuning::Haul>(tuning::about());
        metrics::declare(registry);
    }

    fn retune(&self, state: &mut State, env: Env) {
        let tuning = tuning::of(env);
        let old = state.modes.take::<Haul>();
        let is_played = tuning.is_played() && !state.seats.is_empty();
        if !is_played {
            if let Some(mut haul) = old {
                haul.take_all_away(state);
                state.scenery.absent.clear();
            }
            return;
        }
        let mut haul = old.unwrap_or_else(|| {
            let mut haul = Box::new(Haul::new(tuning.start.clone()));
            haul.go_back(state, env);
            haul
        });
        haul.towers = station::towers(env.level, tuning);
        haul.set_the_bridges(state, env);
        state.modes.put(haul);
    }

    fn is_on(&self, modes: &Modes) -> bool {
        modes.get::<Haul>().is_some()
    }

    fn work(&self, state: &mut State, env: Env) {
        let Some(mut haul) = state.modes.take::<Haul>() else { return };
        match state.bodies.get(state.player()).map(|body| (body.position, body.velocity.length())) {
            Some((truck, speed)) => {
                haul.moved_at = if speed > 1.0 { env.tick } else { haul.moved_at };
                if let Some(way) = state.player_seat_mut().take_choice() {
                    menu::choose(state, env, &mut haul, way);
                }
                haul.simmer(state, env, truck);
                haul.tend_the_cargo(state, env);
            }
            None => haul.go_back(state, env),
        }
        state.modes.put(haul);
    }

    fn revives(&self, _: Env) -> bool {
        true
    }

    fn verdict(&self, state: &State, env: Env) -> Option<(Outcome, &'static str)> {
        let haul = state.modes.get::<Haul>()?;
        (haul.docks > 0 && haul.station(env) + 1 == tuning::of(env).stations.len())
            .then_some((Outcome::Won, "the core is delivered"))
    }

    fn objectives(&self, state: &State, env: Env) -> Vec<String> {
        let next =
            state.modes.get::<Haul>().and_then(|haul| tuning::of(env).stations.get(haul.station(env) + 1));
        Vec::from_iter(next.map(|name| format!("find {}, and bring the core there", spaced(name))))
    }

    fn save(&self, state: &State, _: Env) -> Option<Save> {
        let journey = &state.modes.get::<Haul>()?.journey;
        Some(Save { key: tuning::SAVE_KEY, values: values_of(journey), is_a_milestone: true })
    }

    fn navigator(&self) -> Option<fn() -> Box<dyn Navigator>> {
        Some(|| Box::new(explorer::Explorer::default()))
    }

    fn guides_by_props(&self) -> bool {
        true
    }

    fn guide(&self, state: &State, env: Env, ship: Id, guide: &mut Guide) {
        let (Some(haul), Some(body)) = (state.modes.get::<Haul>(), state.bodies.get(state.player())) else {
            return;
        };
        let core = &tuning::of(env).core;
        let past = |start: f32| ((haul.heat - start) / (1.0 - start)).max(0.0);
        guide.core = Some(CoreView {
            position: haul.core_at(env, body.position),
            heat: haul.heat,
            phase: haul.phase,
            distortion: past(core.distortion),
            halo: (haul.heat > core.halo).then(|| 1.0 - past(core.halo)),
            implosion: haul.doomed_at.map(|tick| env.since(tick) / core.implosion),
            is_carried: haul.core == Berth::Carried,
            is_docked: haul.core == Berth::Docked,
        });
        guide.news =
            haul.news.clone().filter(|(tick, _)| !env.has_passed(*tick, NEWS_SECONDS)).map(|it| it.1);
        if ship == body.id {
            guide.cargo.extend(haul.carried.as_ref().map(|_| Cargo {
                name: "crate".into(),
                count: 1,
                colour: TIMBER,
            }));
            guide.menu = menu::menu(state, env, haul);
        }
    }

    fn props(&self, state: &State, env: Env) -> Vec<Prop> {
        let Some(haul) = state.modes.get::<Haul>() else { return Vec::new() };
        let tuning = tuning::of(env);
        let unmarked = |icon, at, colour| Prop { is_known: false, ..Prop::new(icon, at, colour) };
        let stations = tuning.stations.iter().enumerate().map(|(index, name)| Prop {
            radius: tuning.reach,
            toward: haul.towers.get(index).map_or(Vec3::ZERO, |tower| *tower - node(env, name)),
            // Its lamps count which station it is.
            level: (index + 1) as f32 / tuning.stations.len() as f32,
            ..unmarked(Icon::Station, node(env, name), COOL)
        });
        let crates = haul.crates(env).map(|(_, at)| unmarked(Icon::Crate, at, TIMBER));
        let ends = haul.broken(env).flat_map(|(_, [a, b])| [(a, b), (b, a)]);
        let gaps = ends.map(|(at, other)| Prop {
            toward: (other - at).normalize_or_zero(),
            ..unmarked(Icon::Bridge, at, TIMBER)
        });
        stations.chain(crates).chain(gaps).collect()
    }

    fn fixtures(&self, level: &Level, tuning: &Tuning) -> Vec<Cuboid> {
        station::fixtures(level, tuning.section())
    }

    fn lint(&self, linter: &mut Linter) {
        legs::lint(linter);
    }
}
