//! How much heat is to spare on each leg, found by having a bot drive it.

use super::tuning::{self, Journey};
use super::{Berth, Haul, node};
use rookery_sim::world::{Linter, PLAYER_SEAT, Severity};
use rookery_sim::{Workers, World, WorldCommand, roadmap, seconds, ticks};

/// A bot gives up after this many times the core's endurance, or this many seconds.
const PATIENCE: (f32, f32) = (3.0, 900.0);

/// The seconds for which the core is out. `None` if the bot does not get there.
fn drive(start: &World, leg: usize, repaired: Vec<String>) -> Option<f32> {
    let mut world = start.restarted(start.seed());
    let mut workers = Workers::new(1);
    let tuning = tuning::of(start.env());
    for id in Vec::from_iter(world.enemies()).into_iter().rev() {
        world.apply(&WorldCommand::Despawn(id));
    }
    let (state, env) = world.parts();
    let mut haul = Haul::new(Journey { repaired, ..Journey::at(Some(tuning.stations[leg].clone())) });
    haul.go_back(state, env);
    haul.set_the_bridges(state, env);
    state.modes.put(Box::new(haul));
    world.apply(&WorldCommand::Seat { seat: PLAYER_SEAT, bot: Some(tuning.surveyor.clone()) });
    let props = world.frame().props;
    world.state.player_seat_mut().bot.as_mut()?.navigator =
        Some(Box::new(super::explorer::Explorer::surveyor(&props)));
    let mut out = 0;
    for _ in 0..ticks((tuning.core.endurance * PATIENCE.0).min(PATIENCE.1)) {
        world.step(&mut workers);
        let haul = world.state.modes.get_mut::<Haul>()?;
        // It is kept cold, to learn by how much a leg is too long.
        haul.heat = 0.0;
        out += u64::from(haul.core != Berth::Docked);
        if haul.docks > 0 {
            return Some(seconds(out));
        }
    }
    None
}

pub(super) fn lint(linter: &mut Linter) {
    let world = linter.world;
    let env = linter.world.env();
    let tuning = tuning::of(env);
    let mut needed = 0;
    for (leg, pair) in tuning.stations.windows(2).enumerate() {
        let [from, to] = [node(env, &pair[0]), node(env, &pair[1])];
        let way = roadmap::route(env, from, to, |_| true);
        let is_broken = |link: &&usize| {
            env.level.map.links.get_index(**link).is_some_and(|it| tuning.broken.contains(it.0))
        };
        let bridges = way.as_ref().map_or(0, |way| way.links.iter().filter(is_broken).count());
        let margin =
            |repaired| drive(world, leg, repaired).map(|seconds| 1.0 - seconds / tuning.core.endurance);
        let with = margin(tuning.broken.clone());
        let without = if bridges > 0 { margin(Vec::new()) } else { with };
        let words = |margin: Option<f32>| {
            margin.map_or("no way through".into(), |margin| {
                format!("{:+.0}% ({:+.1} s)", margin * 100.0, margin * tuning.core.endurance)
            })
        };
        let figures = match bridges {
            0 => words(with),
            _ => format!("{} with its bridges, {} without", words(with), words(without)),
        };
        let holds = |margin: Option<f32>| margin.is_some_and(|margin| margin > 0.0);
        needed += if holds(without) { 0 } else { bridges };
        let (severity, verdict, fix) = match () {
            () if !holds(with) => (
                Severity::Error,
                "cannot be done: its heat margin is",
                "add a station or a road, or raise `haul.core.endurance`",
            ),
            () if needed > tuning.supplies.len() => (
                Severity::Error,
                "has too few supplies for its bridges: its heat margin is",
                "add to `haul.supplies`",
            ),
            () => (Severity::Note, "has a heat margin of", "as driven by a bot"),
        };
        let middle = way.map_or(from.midpoint(to), |way| way.points[way.points.len() / 2]);
        linter.report(
            (severity, "leg"),
            &format!("map.nodes.{}", pair[1]),
            middle,
            format!("{} to {} {verdict} {figures}", pair[0], pair[1]),
            fix,
        );
    }
}
