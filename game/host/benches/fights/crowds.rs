use super::row::row;
use super::{TOUGH, Ticks, command, fight, least, megabytes, metric, mix};
use rookery_host::{Destination, Session};
use serde_json::{Value, json};

const ARENA_PITCH: i32 = 400;

/// Nobody forgets, and one noise tells them all, so that the whole crowd is in the fight.
const ROUSED: &str = "
x-keen: &keen {perception: {hearing: {range: 500, through_walls: 1}, memory: {forget: 120}}}
enemies:
  flanker: *keen
  sniper: *keen
  saw: *keen";

fn roused(words: &str, preset: &str) -> Session {
    let mut session = fight(&format!("arena {TOUGH} {words}"), &format!("{ROUSED}{preset}"));
    command(&mut session, "noise 0,20,30");
    Ticks::of(&mut session, 15);
    session
}

fn tell_lateness(name: &str, session: &Session) {
    let [alive, attacking, queries, mean, longest] =
        ["enemies.alive", "enemies.attacking", "queries.run", "paths.wait_s", "paths.longest_wait_s"]
            .map(|name| metric(session, name));
    let rate = queries / alive / (session.now() as f64 / 60.0);
    println!(
        "{name}: {attacking} of {alive} attacking, {rate:.2} queries a second each; paths wait {mean:.2} s, and {longest:.2} s at most"
    );
}

pub fn scaling() {
    let [few, many] = [100, 1000].map(|enemies| {
        let (mean, session) = least(3, |_| {
            let mut session = roused(&format!("{} --threads 1", mix(enemies)), "");
            (Ticks::of(&mut session, 30).mean(), session)
        });
        tell_lateness(&format!("{enemies} enemies"), &session);
        mean
    });
    row(
        "1,000 enemies attacking in one arena",
        &format!("{many:.2} ms"),
        &format!("100 enemies: {few:.3} ms"),
        &format!("{:.1} times the tick", many / few),
        "12 at most",
        many <= few * 12.0,
    );
}

/// Copies of the arena, out of sight and hearing of each other. In each, 100 enemies hunt a decoy that roams.
fn arenas(copies: i32) -> Session {
    let preset = "
enemies:
  decoy: {extends: flanker, faction: players, health: 100000, armour: 100000, tree: roam, perception: {sight: {range: 0}}}
  flanker: &keen {perception: {hearing: {range: 120, through_walls: 1}, memory: {forget: 120}}}
  sniper: *keen
  saw: *keen
trees:
  roam: {type: go, query: roam}
queries:
  roam: {generator: {type: grid, around: home, size: [40, 10, 40], spacing: 10}, tests: {any: {type: random}}}
encounter: {spawns: [], win: {clear: false}}";
    let mut session = fight("arena --bot idle --set player.invulnerable=true --threads 1", preset);
    let place = |copy: i32, [x, y, z]: [i32; 3]| [x + copy * ARENA_PITCH, y, z];
    let placed = (0..copies)
        .map(|copy| (format!("arena_{copy}"), json!({"prefab": "arena", "at": place(copy, [0; 3])})));
    let level = json!({
        "bounds": {"min": [-90, 0, -90], "max": place(copies, [90, 56, 90])},
        "voxel": session.world().level().space().octree.voxel,
        "prefabs": {"arena": {"geometry": command(&mut session, "get level.geometry")}},
        "placed": Value::from_iter(placed),
        "geometry": null,
        "starts": {"first": {"at": place(copies, [0, 16, 76])}},
    });
    command(&mut session, &format!("set level {level}"));
    let groups = [
        ("decoy", 1, [0, 22, 50]),
        ("flanker", 50, [34, 22, 30]),
        ("sniper", 25, [-38, 22, 30]),
        ("saw", 25, [0, 30, 30]),
    ];
    let spawns = (0..copies).flat_map(|copy| {
        groups.map(|(kind, count, at)| json!({"kind": kind, "count": count, "at": place(copy, at)}))
    });
    command(&mut session, &format!("set encounter.spawns {}", Value::from_iter(spawns)));
    command(&mut session, "restart");
    Ticks::of(&mut session, 15);
    session
}

pub fn equal_density() {
    let [few, many] = [1, 10].map(|copies| {
        let (mean, session) = least(3, |_| {
            let mut session = arenas(copies);
            (Ticks::of(&mut session, 20).mean(), session)
        });
        tell_lateness(&format!("{copies} arenas"), &session);
        mean
    });
    row(
        "1,000 enemies attacking in ten arenas",
        &format!("{many:.2} ms"),
        &format!("100 in one: {few:.3} ms"),
        &format!("{:.1} times the tick", many / few),
        "12 at most",
        many <= few * 12.0,
    );
}

/// The depot with the player in its yard, and room for all to fight: its crates are copied over every free square.
pub fn riflemen() {
    let mut session = fight(
        "depot --bot regular --set player.invulnerable=true --threads 2",
        "
enemies:
  rifleman: {health: 100000, perception: {hearing: {range: 500, through_walls: 1}, memory: {forget: 120}}}
encounter: {posts: null, waves: null}",
    );
    let places = (0..24 * 24).map(|index| (index % 24 * 5 - 58, index / 24 * 5 - 58));
    let outside = places.filter(|(x, z): &(i32, i32)| x.abs() > 24 || z.abs() > 24);
    let crates = Vec::from_iter(
        outside
            .enumerate()
            .map(|(index, (x, z))| format!("extra_{index}: {{prefab: crate, at: [{x}, 0, {z}]}}")),
    );
    command(&mut session, "set level.bounds {min: [-62, -1, -62], max: [62, 14, 62]}");
    command(&mut session, "set level.geometry.ground.size [124, 1, 124]");
    command(&mut session, &format!("set level.placed {{{}}}", crates.join(", ")));
    command(
        &mut session,
        "set level.spawn_zones {hall: null, dock: null, store: null, yard: {at: [0, 1, 20], radius: 36}}",
    );
    command(&mut session, "spawn rifleman=500");
    command(&mut session, "noise 0,1,26");
    Ticks::of(&mut session, 10);
    let ticks = Ticks::of(&mut session, 30);
    tell_lateness("500 riflemen", &session);
    row(
        "500 riflemen in a fight",
        &format!("{:.1} ms; p99 {:.1}, worst {:.0}", ticks.mean(), ticks.at(99), ticks.at(100)),
        "A tick: 16.7 ms",
        &format!("p99 is {:.2} of it", ticks.at(99) * 0.06),
        "Inside it",
        ticks.at(99) < 1000.0 / 60.0,
    );
}

pub fn storm() {
    let pylons = "
  pylon: {health: 100000, parts: null, perception: {sight: {range: 500, cone: 360}}, weapon: {pattern: storm, damage: 0, speed: 20, range: 100, cooldown: 0, blind: 120}, aim: {telegraph: 0}}
patterns: {storm: {shape: sphere, count: 135, repeat: 70, interval: 0.1, turn: 7}}";
    let mut session = roused(&format!("{},pylon=24 --threads 2", mix(4976)), pylons);
    let folder = tempfile::tempdir().unwrap();
    session.record_to(Destination::File(folder.path().join("storm.rook"))).unwrap();
    session.start_profiling();
    let mut all = Vec::new();
    let mut shots = Vec::new();
    for _ in 0..30 {
        all.extend(Ticks::of(&mut session, 1).0);
        shots.push(metric(&session, "projectiles.alive"));
    }
    all.sort_by(f64::total_cmp);
    let ticks = Ticks(all);
    let memory = megabytes("VmHWM");
    let shots = shots.iter().sum::<f64>() / shots.len() as f64;
    tell_lateness("storm", &session);
    println!("{}", session.execute("profile", folder.path()).unwrap().text);
    row(
        &format!("5,000 enemies and {:.0},000 shots, recorded", shots / 1e3),
        &format!("{:.1} ms; p99 {:.1}, worst {:.0}", ticks.mean(), ticks.at(99), ticks.at(100)),
        "A tick: 16.7 ms",
        &format!("p99 is {:.2} of it, in {memory:.0} MB", ticks.at(99) * 0.06),
        "Inside it, in 1 GB",
        ticks.at(99) < 1e3 / 60.0 && memory < 1e3 && shots >= 1e5,
    );
}

/// Beside a fight of 500, listeners wait out of sight until one noise sends them all round a wall.
pub fn burst() {
    let listeners = "
  listener: {extends: saw, tree: listener, perception: {sight: {range: 1}, hearing: {range: 0, through_walls: 1}}}
trees:
  listener: {type: selector, children: {go: {type: chase, when: searching}, wait: {type: wait}}}
encounter:
  spawns: [{kind: flanker, count: 250}, {kind: sniper, count: 125}, {kind: saw, count: 125}, {kind: listener, count: 500, at: [0, 8, -62]}]";
    let start = || roused("--threads 2", listeners);
    let (calm, ()) = least(5, |_| (Ticks::of(&mut start(), 3).at(99), ()));
    let (worst, (asked, wait)) = least(5, |_| {
        let mut session = start();
        command(&mut session, "set enemies.listener.perception.hearing.range 500");
        command(&mut session, "noise 11,3,21");
        let before = metric(&session, "paths.searched") + metric(&session, "paths.pending");
        let began = std::time::Instant::now();
        session.tick();
        let first = began.elapsed().as_secs_f64() * 1e3;
        let asked = metric(&session, "paths.searched") + metric(&session, "paths.pending") - before;
        (first.max(Ticks::of(&mut session, 3).at(100)), (asked, metric(&session, "paths.longest_wait_s")))
    });
    row(
        &format!("{asked} path requests on one tick"),
        &format!("Worst tick {worst:.1} ms"),
        &format!("Without them: p99 {calm:.1} ms"),
        &format!("{:.1} times, and all answered in {wait:.1} s", worst / calm),
        "Twice; 3 s",
        worst <= calm * 2.0 && wait <= 3.0 && asked >= 500.0,
    );
}

pub fn live_loop() {
    let speeds = Vec::from_iter((1..=5).map(|seed| {
        let (mean, ()) = least(3, |_| {
            (
                Ticks::of(
                    &mut fight(&format!("arena {TOUGH} {} --threads 1 --seed {seed}", mix(24)), ""),
                    120,
                )
                .mean(),
                (),
            )
        });
        1e3 / 60.0 / mean
    }));
    let slowest = speeds.iter().copied().fold(f64::MAX, f64::min);
    let fastest = speeds.iter().copied().fold(0.0, f64::max);
    row(
        "24 enemies, seeds 1 to 5",
        &format!("{:.0} µs at the slowest", 1e6 / 60.0 / slowest),
        "Real time",
        &format!("{slowest:.0} to {fastest:.0} times"),
        "500 times",
        slowest >= 500.0,
    );
}
