//! What a bot has found in a haul, and what it does next. As other bots know a level's shape, it knows
//! where the roads run. Stations, crates and broken bridges it has to see, and the core's endurance to learn.

use super::tuning;
use glam::Vec3;
use rookery_sim::body::Body;
use rookery_sim::bot::{Navigator, Task};
use rookery_sim::frame::Hud;
use rookery_sim::interact::{CoreView, Icon, Prop};
use rookery_sim::roadmap;
use rookery_sim::rules::Env;

/// How far the camera shows the ground in every direction, as a share of its height.
const SIGHT: f32 = 0.6;
/// Of the unseen places that are closest in a straight line, it compares this many by road.
const COMPARED: usize = 6;
/// Two places this close are one.
const SAME: f32 = 1.0;
const PLAN_TICKS: u64 = 30;

#[derive(Clone, Default)]
pub struct Explorer {
    /// Stations, crates and the ends of broken bridges, each as it was last seen.
    found: Vec<Prop>,
    /// Points of the roads that it has not had in sight. `None` before its first look.
    unseen: Option<Vec<Vec3>>,
    core: Option<Vec3>,
    /// The ring of the station that the core was last seen docked at.
    last_dock: Option<f32>,
    /// The core's heat at the last look, and when that was.
    heat: (f32, u64),
    endurance: Option<f32>,
    /// It times the way as it is, and mends nothing.
    is_a_survey: bool,
    task: Option<Task>,
    /// Whether the truck had the core, and a crate, when it last planned.
    load: (bool, bool),
}

impl Navigator for Explorer {
    fn look(&mut self, env: Env, body: &Body, props: &[Prop], hud: &Hud) {
        if let Some(core) = &hud.guide.core {
            self.take_in(env, body.position, props, core);
        }
    }

    fn task(&mut self, env: Env, body: &Body, hud: &Hud) -> Option<Task> {
        let core = hud.guide.core.as_ref()?;
        let has_a_crate = !hud.guide.cargo.is_empty();
        let load = (core.is_carried, has_a_crate);
        if std::mem::replace(&mut self.load, load) != load || env.is_turn_of(body.id, PLAN_TICKS) {
            self.task = self.next_task(env, body.position, core, has_a_crate);
        }
        self.task
    }

    fn reach(&self, env: Env) -> f32 {
        tuning::of(env).reach
    }

    /// It trusts no bridge that it has not seen.
    fn is_open(&self, env: Env, link: usize) -> bool {
        let is_seen = bridge_ends(env, link).is_none_or(|ends| ends.iter().any(|end| self.has_seen(*end)));
        is_seen && !self.is_known_to_be_down(env, link)
    }

    fn boxed_clone(&self) -> Box<dyn Navigator> {
        Box::new(self.clone())
    }
}

fn task(at: Vec3, offer: Icon) -> Task {
    let purpose = match offer {
        Icon::Core => "to take or dock the core",
        Icon::Crate => "to load a crate that it has seen",
        Icon::Bridge => "to mend a bridge",
        _ => "to set its crate down",
    };
    Task { at, offer: Some(offer), purpose }
}

fn is_a_landmark(prop: &&Prop) -> bool {
    matches!(prop.icon, Icon::Station | Icon::Crate | Icon::Bridge)
}

/// Points along every road that is no bridge, close enough that seeing them is seeing the road.
fn road_points(env: Env) -> Vec<Vec3> {
    let roads = env.level.landscape.iter().flat_map(|land| &land.roads).zip(env.level.map.links.values());
    let mut points = Vec::<Vec3>::new();
    for (road, _) in roads.filter(|(_, link)| !link.bridge) {
        for (index, point) in road.points.iter().enumerate() {
            let is_an_end = index == 0 || index + 1 == road.points.len();
            if is_an_end || points.last().is_none_or(|last| last.distance(*point) > sight(env) / 2.0) {
                points.push(*point);
            }
        }
    }
    points
}

fn sight(env: Env) -> f32 {
    tuning::of(env).camera_height * SIGHT
}

impl Explorer {
    /// For timing a leg as it is: it knows where everything is, and mends nothing.
    pub fn surveyor(props: &[Prop]) -> Self {
        Self {
            found: props.iter().filter(is_a_landmark).copied().collect(),
            unseen: Some(Vec::new()),
            is_a_survey: true,
            ..Self::default()
        }
    }

    fn take_in(&mut self, env: Env, from: Vec3, props: &[Prop], core: &CoreView) {
        let is_within = |at: Vec3, share: f32| (at - from).with_y(0.0).length() <= sight(env) * share;
        // A road counts as seen only from close enough to see what stands beside it.
        self.unseen.get_or_insert_with(|| road_points(env)).retain(|point| !is_within(*point, 0.6));
        self.found.retain(|prop| !is_within(prop.position, 1.0));
        for prop in props.iter().filter(is_a_landmark).filter(|prop| is_within(prop.position, 1.0)) {
            self.found.push(*prop);
        }
        // With one end of a bridge mended, so is the other.
        for [near, far] in bridges(env).flat_map(|[a, b]| [[a, b], [b, a]]) {
            if is_within(near, 1.0) && !self.has(Icon::Bridge, near) {
                self.found.retain(|prop| prop.icon != Icon::Bridge || prop.position.distance(far) > SAME);
            }
        }
        if is_within(core.position, 1.0) {
            self.core = Some(core.position);
            let dock = self
                .all(Icon::Station)
                .find(|it| core.is_docked && it.position.distance(core.position) < SAME);
            self.last_dock = dock.map(|station| station.level).or(self.last_dock);
        }
        let (heat, tick) = std::mem::replace(&mut self.heat, (core.heat, env.tick));
        if heat > 0.0 && core.heat > heat && core.heat < 1.0 && !core.is_docked {
            self.endurance = Some(env.since(tick) / (core.heat - heat));
        }
    }

    fn all(&self, icon: Icon) -> impl Iterator<Item = &Prop> {
        self.found.iter().filter(move |prop| prop.icon == icon)
    }

    fn has(&self, icon: Icon, at: Vec3) -> bool {
        self.all(icon).any(|prop| prop.position.distance(at) < SAME)
    }

    fn has_seen(&self, place: Vec3) -> bool {
        self.unseen
            .as_ref()
            .is_some_and(|unseen| unseen.iter().all(|point| (*point - place).with_y(0.0).length() > SAME))
    }

    fn is_known_to_be_down(&self, env: Env, link: usize) -> bool {
        bridge_ends(env, link).is_some_and(|ends| ends.iter().any(|end| self.has(Icon::Bridge, *end)))
    }

    fn distance(&self, env: Env, from: Vec3, to: Vec3) -> Option<f32> {
        roadmap::route(env, from, to, |link| self.is_open(env, link)).map(|way| way.length)
    }

    fn closest(&self, env: Env, from: Vec3, places: impl Iterator<Item = Vec3>) -> Option<Vec3> {
        let reachable = places.filter_map(|place| Some((self.distance(env, from, place)?, place)));
        reachable.take(COMPARED).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    fn next_task(&self, env: Env, truck: Vec3, core: &CoreView, has_a_crate: bool) -> Option<Task> {
        let ring_step = 1.0 / tuning::of(env).stations.len() as f32;
        let is_next = |station: &&Prop| {
            self.last_dock.is_some_and(|last| (station.level - last - ring_step).abs() < ring_step / 2.0)
        };
        let next = self.all(Icon::Station).find(is_next).map(|station| station.position);
        if core.is_carried {
            let any = || self.closest(env, truck, self.all(Icon::Station).map(|station| station.position));
            return next.or_else(any).map(|at| task(at, Icon::Core)).or_else(|| self.explore(env, truck));
        }
        let Some(lies_at) = self.core else { return self.explore(env, truck) };
        let fetch = if has_a_crate { task(truck, Icon::Take) } else { task(lies_at, Icon::Core) };
        if !core.is_docked {
            return Some(fetch);
        }
        let Some(next) = next else {
            // What is left to see may lie beyond a broken bridge.
            let gaps = || self.all(Icon::Bridge).map(|end| end.position);
            return self.explore(env, truck).or_else(|| self.mend(env, truck, gaps(), has_a_crate));
        };
        let seconds = self.distance(env, lies_at, next).map(|length| length / tuning::of(env).pace);
        let is_in_reach =
            seconds.is_some_and(|seconds| self.endurance.is_none_or(|endurance| seconds <= endurance));
        if !is_in_reach && !self.is_a_survey {
            let shortest =
                roadmap::route(env, lies_at, next, |_| true).map(|way| way.links).unwrap_or_default();
            if let Some(link) = shortest.into_iter().find(|link| !self.is_open(env, *link)) {
                let gap = bridge_ends(env, link).filter(|_| self.is_known_to_be_down(env, link));
                let repair = gap.and_then(|ends| self.mend(env, truck, ends.into_iter(), has_a_crate));
                if let Some(task) = repair.or_else(|| self.explore(env, truck)) {
                    return Some(task);
                }
            }
        }
        // It lets the core cool first.
        (core.heat == 0.0).then_some(fetch)
    }

    fn mend(
        &self,
        env: Env,
        truck: Vec3,
        ends: impl Iterator<Item = Vec3>,
        has_a_crate: bool,
    ) -> Option<Task> {
        let end = self.closest(env, truck, ends)?;
        if has_a_crate {
            return Some(task(end, Icon::Bridge));
        }
        let at = self.closest(env, truck, self.all(Icon::Crate).map(|supplies| supplies.position))?;
        Some(task(at, Icon::Crate))
    }

    /// To the end of the closest road that it has not seen all of, so that it does not stop at every point.
    fn explore(&self, env: Env, truck: Vec3) -> Option<Task> {
        if let Some(task) = self.task.filter(|task| task.offer.is_none() && !self.has_seen(task.at)) {
            return Some(task);
        }
        let mut unseen = self.unseen.clone()?;
        unseen.sort_by_key(|point| point.distance_squared(truck).to_bits());
        let first = self.closest(env, truck, unseen.into_iter())?;
        let way = roadmap::route(env, truck, first, |link| self.is_open(env, link))?;
        let road = &env.level.landscape.as_ref()?.roads[*way.links.last()?].points;
        let ends = [road[0], road[road.len() - 1]].into_iter().filter(|end| !self.has_seen(*end));
        Some(Task {
            at: self.closest(env, truck, ends).unwrap_or(first),
            offer: None,
            purpose: "to see a road that is new to it",
        })
    }
}

fn bridge_ends(env: Env, link: usize) -> Option<[Vec3; 2]> {
    let map = &env.level.map;
    let (_, link) = map.links.get_index(link).filter(|(_, link)| link.bridge)?;
    Some([&link.from, &link.to].map(|node| env.level.grounded(map.nodes[node].at)))
}

fn bridges(env: Env<'_>) -> impl Iterator<Item = [Vec3; 2]> {
    (0..env.level.map.links.len()).filter_map(move |link| bridge_ends(env, link))
}
