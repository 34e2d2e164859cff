use super::{TIMED_TICKS, row};
use rookery_content::{Bundle, FileKind, Source};
use rookery_sim::{Workers, World};
use serde_json::json;
use std::path::Path;
use std::time::Instant;

/// A grid of crossings 176 m apart, about as full at every size.
/// Gives the mean tick and its 99th percentile, in milliseconds.
fn ticks(side: i32, cars: u32, threads: usize) -> (f64, f64) {
    let mut roads = serde_json::Map::new();
    let reach = side * 88 + 100;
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
    let city = rookery_modes::load(Bundle::of(Source::find(FileKind::Level, "city", Path::new("")).unwrap()))
        .unwrap();
    let stack = edits.into_iter().fold(city, |stack, (path, value)| stack.with_edit(path, value).unwrap());
    let mut world = World::new(stack.level().clone(), stack.tuning().clone(), 1);
    let mut workers = Workers::new(threads);
    for _ in 0..600 {
        world.step(&mut workers);
    }
    let mut ticks = Vec::from_iter((0..TIMED_TICKS).map(|_| {
        let began = Instant::now();
        world.step(&mut workers);
        began.elapsed().as_secs_f64() * 1e3
    }));
    ticks.sort_by(f64::total_cmp);
    let [moving, collisions] =
        ["traffic.moving", "traffic.collisions"].map(|name| world.metrics()[name].value());
    println!("{cars} cars: {moving} moving, {collisions} collisions");
    (ticks.iter().sum::<f64>() / TIMED_TICKS as f64, ticks[TIMED_TICKS * 99 / 100])
}

pub fn measure() {
    let (few, _) = ticks(7, 1100, 1);
    let (many, _) = ticks(22, 11_000, 1);
    let result = format!("{:.1} times the tick", many / few);
    row(
        "11,000 cars",
        &format!("{many:.2} ms"),
        &format!("1,100: {few:.3} ms"),
        &result,
        "12 at most",
        many <= few * 12.0,
    );
    let (mean, p99) = ticks(27, 18_000, 2);
    let result = format!("p99 is {:.2} of it", p99 * 0.06);
    row(
        "18,000 cars",
        &format!("{mean:.1} ms; p99 {p99:.1}"),
        "A tick: 16.7 ms",
        &result,
        "Inside it",
        p99 * 0.06 < 1.0,
    );
}
