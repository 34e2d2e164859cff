//! Input that is at or near a stated limit.

use super::row::row;
use super::{TOUGH, Ticks, command, fight, least};
use serde_json::{Value, json};
use std::time::Instant;

const TICK: f64 = 1e3 / 60.0;

pub fn plain() {
    let level = json!({
        "bounds": {"min": [-1000, -2, -1000], "max": [1000, 60, 1000]},
        "voxel": 8,
        "geometry": {"ground": {"at": [0, -1, 0], "size": [2000, 2, 2000]}},
    });
    let mut session = fight("range --threads 1", "");
    command(&mut session, "set level.geometry null");
    command(&mut session, &format!("set level {level}"));
    let space = session.world().level().space().clone();
    let began = Instant::now();
    space.walkways(rookery_space::Traveller::walker(0.5));
    let took = began.elapsed().as_secs_f64();
    row("The navmesh of one flat box, 2 km wide", &format!("{took:.2} s"), "", "", "1 s", took < 1.0);
}

pub fn blocks() {
    let block = |index: i32| {
        let at = [index % 12 * 14 - 77, 3 + index % 3 * 14, index / 12 * 14 - 70];
        let slides = json!({"by": [6, 0, 3], "seconds": 2, "wait": index % 4});
        (format!("slider_{index}"), json!({"at": at, "size": [4, 4, 4], "slides": slides}))
    };
    let mut session = fight(&format!("arena {TOUGH} --threads 2"), "");
    command(&mut session, &format!("set level.geometry {}", Value::from_iter((0..128).map(block))));
    Ticks::of(&mut session, 1);
    let ticks = Ticks::in_real_time(&mut session, 10);
    row(
        "128 sliding blocks in `arena`",
        &format!("{:.2} ms; p99 {:.1}, worst {:.0}", ticks.mean(), ticks.at(99), ticks.at(100)),
        "A tick: 16.7 ms",
        &format!("The worst is {:.2} of it", ticks.at(100) / TICK),
        "Inside it",
        ticks.at(100) < TICK,
    );
}

pub fn saws() {
    let [few, many] = [200, 2000].map(|count| {
        let run = |_| {
            let mut session = fight(
                &format!("range --bot idle --set player.invulnerable=true --spawn saw={count} --threads 1"),
                "",
            );
            (Ticks::of(&mut session, 15).mean(), ())
        };
        least(2, run).0
    });
    row(
        "2,000 saws on one idle ship",
        &format!("{many:.2} ms"),
        &format!("200: {few:.3} ms"),
        &format!("{:.0} times the tick", many / few),
        "12 at most",
        many <= few * 12.0,
    );
}

pub fn citizens() {
    let began = Instant::now();
    let mut session = fight("city --threads 2", "city: {population: {citizen: 19000}}");
    let ready = began.elapsed().as_secs_f64();
    let ticks = Ticks::of(&mut session, 2);
    row(
        "19,000 citizens in `city`, for 2 s",
        &format!("{:.0} ms, after {ready:.1} s to start", ticks.mean()),
        "A tick: 16.7 ms",
        &format!("{:.1} times it", ticks.mean() / TICK),
        "Inside it",
        ticks.mean() < TICK,
    );
}
