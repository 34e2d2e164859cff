use super::TIMED_TICKS;
use rookery_content::{Bundle, FileKind, Source};
use rookery_sim::{Workers, World};
use serde_json::json;
use std::path::Path;
use std::time::Instant;

/// A grid of crossings 176 m apart, about as full at every size.
pub fn measure(side: i32, cars: u32) {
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
    let mut workers = Workers::new(1);
    for _ in 0..1200 {
        world.step(&mut workers);
    }
    let began = Instant::now();
    for _ in 0..TIMED_TICKS {
        world.step(&mut workers);
    }
    let each = began.elapsed().as_secs_f64() / TIMED_TICKS as f64 / f64::from(cars);
    let [moving, collisions] =
        ["traffic.moving", "traffic.collisions"].map(|name| world.metrics()[name].value());
    println!(
        "{cars} cars, {moving} moving, {collisions} collisions: {:.0} ns each for the whole tick, {:.2} million updates a second",
        each * 1e9,
        1e-6 / each
    );
}
