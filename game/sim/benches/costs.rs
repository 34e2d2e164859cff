//! The query, projectile and traffic benchmarks of docs/performance.md. `scripts/bench` runs them.

// The simulation may not read a clock, but its benchmark must.
#![allow(clippy::disallowed_types, clippy::disallowed_methods)]

use glam::Vec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rookery_content::{Bundle, FileKind, Source, Stack};
use rookery_sim::view::{Pose, Probe};
use rookery_sim::{Workers, World, WorldCommand};
use rookery_space::Geometry;
use serde_json::json;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

const POSES: usize = 1000;
const SHOTS: f64 = 100_000.0;
const TIMED_TICKS: usize = 600;

fn main() {
    if !std::env::args().any(|word| word == "traffic") {
        ["arena", "canyon", "foundry"].into_iter().for_each(queries);
        projectiles("straight", "");
        projectiles("curving", "gravity: 0.5, acceleration: 0.5");
    }
    [(7, 1100), (11, 2800), (20, 10_000), (28, 20_000)]
        .into_iter()
        .for_each(|(side, cars)| traffic(side, cars));
}

fn world(level: &str, preset: &str) -> World {
    let presets =
        vec![Source { name: "bench".into(), path: None, text: format!("version: 1\n{preset}").into() }];
    let level = Source::find(FileKind::Level, level, Path::new("")).unwrap();
    let stack = Stack::new(Bundle { presets, ..Bundle::of(level) }).unwrap();
    World::new(stack.level().clone(), stack.tuning().clone(), 1)
}

/// The shipped `flank`, written out plainly: a ray to each of its points, and then the other tests.
fn trace_every_point(
    geometry: &Geometry,
    offsets: &[Vec3],
    myself: Vec3,
    target: Pose,
    room: f32,
) -> Option<Vec3> {
    let points = offsets.iter().map(|offset| target.position + *offset);
    let in_sight = points.filter(|point| geometry.is_line_clear(target.position, *point));
    let in_range = in_sight.filter(|point| (11.999..=28.001).contains(&point.distance(target.position)));
    let mut scored = Vec::from_iter(in_range.map(|point| {
        let offset = point - target.position;
        let ahead = (offset.dot(target.facing) / offset.length() + 1.0) / 2.0;
        (1.0 - (point.distance(myself) / 60.0).min(1.0) + 1.5 * (1.0 - ahead.clamp(0.0, 1.0)), point)
    }));
    std::iter::from_fn(|| {
        let best = (0..scored.len()).min_by(|a, b| scored[*b].0.total_cmp(&scored[*a].0))?;
        Some(scored.remove(best).1)
    })
    .find(|point| geometry.has_room(*point, room))
}

/// The target is within 3 m of a wall. One in ten is inside a block, where no point survives.
fn queries(level: &str) {
    let world = world(level, "encounter: {spawns: [], density: null, win: null}");
    let (geometry, mut random) = (world.level().shape.clone(), Pcg32::seed_from_u64(1));
    let steps = || (-6..=6).map(|step| step as f32 * 5.0);
    let grid = steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| Vec3::new(x, y, z))));
    let offsets = Vec::from_iter(grid.filter(|offset| offset.length() <= 30.001));
    let mut unit = || Vec3::from_array(std::array::from_fn(|_| random.random()));
    let poses = Vec::from_iter((0..POSES).map(|index| {
        let is_wanted = |point: &Vec3| match index % 10 {
            0 => geometry.is_inside_solid(*point),
            _ => geometry.has_room(*point, 0.9) && geometry.nearest(*point, 3.0).is_some(),
        };
        let position = std::iter::repeat_with(|| geometry.bounds.min + geometry.bounds.size() * unit())
            .find(is_wanted)
            .unwrap();
        let target = Pose { position, facing: (unit() - 0.5).normalize() };
        let at = geometry.bounds.clamp(position + (unit() - 0.5) * 60.0);
        let probe = Probe { query: "flank".into(), kind: "flanker".into(), at, stage: None };
        (world.probe(&probe, Some(target)).unwrap(), at, target)
    }));
    let timed = |choose: &dyn Fn(usize) -> Option<Vec3>| {
        let passes = (0..5).map(|_| {
            let began = Instant::now();
            let winners = Vec::from_iter((0..POSES).map(|index| black_box(choose(index))));
            (began.elapsed(), winners)
        });
        let (best, winners) = passes.min_by_key(|(took, _)| *took).unwrap();
        (best.as_secs_f64() * 1e6 / POSES as f64, winners)
    };
    let (lazy, winners) = timed(&|index| poses[index].0.choose().0);
    let (full, expected) = timed(&|index| {
        let (decision, at, target) = &poses[index];
        trace_every_point(&geometry, &offsets, *at, *target, decision.situation.room)
    });
    let same = winners.iter().zip(&expected).filter(|(a, b)| a == b).count();
    let empty = winners.iter().filter(|winner| winner.is_none()).count();
    println!(
        "query on {level}, {} points: {lazy:.1} µs against {full:.1} µs, {:.1} times; same winner in {same} of {POSES}, {empty} with none",
        offsets.len(),
        full / lazy
    );
    assert_eq!(same, POSES);
}

/// Two factions of pylons shell each other and the ship, so every shot has bodies that it can hit.
fn projectiles(name: &str, ballistics: &str) {
    let preset = format!(
        "
player: {{invulnerable: true}}
factions: {{rivals: {{fights: [players, enemies]}}}}
patterns: {{storm: {{shape: sphere, count: 135, repeat: 70, interval: 0.1, turn: 7, {ballistics}}}}}
enemies:
  pylon: {{health: 100000, parts: null, weapon: {{pattern: storm, damage: 0, speed: 20, range: 100, cooldown: 0}}, aim: {{telegraph: 0}}}}
  rival: {{extends: pylon, faction: rivals}}
encounter: {{spawns: [{{kind: pylon, count: 12}}, {{kind: rival, count: 12}}, {{kind: flanker, count: 24}}]}}"
    );
    let (mut world, mut workers) = (world("arena", &preset), Workers::new(1));
    world.apply(&WorldCommand::Seat { seat: 0, bot: Some("evader".into()) });
    let metric = |world: &World, name: &str| world.metrics()[name].value();
    let (mut ticks, mut shots) = (Vec::new(), 0.0);
    while ticks.len() < TIMED_TICKS {
        let (alive, began) = (metric(&world, "projectiles.alive"), Instant::now());
        world.step(&mut workers);
        if alive >= SHOTS {
            ticks.push(began.elapsed().as_secs_f64() * 1e3);
            shots += alive / TIMED_TICKS as f64;
        }
        assert!(world.tick() < 6000, "only {alive} shots are in the air");
    }
    ticks.sort_by(f64::total_cmp);
    let hits = metric(&world, "hits.pylon") + metric(&world, "hits.rival");
    println!(
        "{shots:.0} {name} projectiles, {hits} hits: the whole tick takes {:.1} ms on average, p99 {:.1} ms",
        ticks.iter().sum::<f64>() / TIMED_TICKS as f64,
        ticks[TIMED_TICKS * 99 / 100]
    );
}

/// A grid of crossings 176 m apart, about as full at every size.
fn traffic(side: i32, cars: u32) {
    let (mut roads, reach) = (serde_json::Map::new(), side * 88 + 100);
    for (column, row) in (0..side).flat_map(|column| (0..side).map(move |row| (column, row))) {
        let [x, z] = [column, row].map(|index| index * 176 - side * 88);
        roads.insert(format!("c{column}_{row}"), json!({"shape": "crossing", "at": [x, 0, z]}));
        roads.insert(format!("e{column}_{row}"), json!({"at": [x + 88, 0, z], "yaw": 90, "length": 10}));
        roads.insert(format!("s{column}_{row}"), json!({"at": [x, 0, z + 88], "length": 10}));
    }
    let bounds = json!({"min": [-reach, -2, -reach], "max": [reach, 90, reach]});
    let edits = [
        (
            "city",
            json!({"invader": {"enabled": false}, "facilities": null, "population": {"citizen": 0, "car": cars}}),
        ),
        ("encounter.spawns", json!([])),
        ("level", json!({"geometry": null, "placed": null, "roads": null, "voxel": 16, "bounds": bounds})),
        ("level.roads", roads.into()),
    ];
    let city = Stack::new(Bundle::of(Source::find(FileKind::Level, "city", Path::new("")).unwrap())).unwrap();
    let stack = edits.into_iter().fold(city, |stack, (path, value)| stack.with_edit(path, value).unwrap());
    let (mut world, mut workers) =
        (World::new(stack.level().clone(), stack.tuning().clone(), 1), Workers::new(1));
    (0..1200).for_each(|_| world.step(&mut workers));
    let began = Instant::now();
    (0..TIMED_TICKS).for_each(|_| world.step(&mut workers));
    let each = began.elapsed().as_secs_f64() / TIMED_TICKS as f64 / f64::from(cars);
    let [moving, collisions] =
        ["traffic.moving", "traffic.collisions"].map(|name| world.metrics()[name].value());
    println!(
        "{cars} cars, {moving} moving, {collisions} collisions: {:.0} ns each for the whole tick, {:.2} million updates a second",
        each * 1e9,
        1e-6 / each
    );
}
