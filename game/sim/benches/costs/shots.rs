use super::{TIMED_TICKS, ask_peer, corners, row, world};
use rookery_sim::{Workers, World, WorldCommand};
use std::time::Instant;

const SHOTS: f64 = 100_000.0;

/// Two factions of pylons shell each other and the ship, so every shot has bodies that it can hit.
const BATTLE: &str = "[{kind: pylon, count: 12}, {kind: rival, count: 12}, {kind: flanker, count: 24}]";
/// There is only the ship to hit, which is as near as a fight comes to the peer's work.
const BARRAGE: &str = "[{kind: watchful, count: 24}]";

/// Gives the mean tick in milliseconds, for exactly 100,000 shots.
fn storm(name: &str, spawns: &str, ballistics: &str) -> (f64, World) {
    let preset = format!(
        "
player: {{invulnerable: true}}
factions: {{rivals: {{fights: [players, enemies]}}}}
patterns: {{storm: {{shape: sphere, count: 135, repeat: 70, interval: 0.1, turn: 7, {ballistics}}}}}
enemies:
  pylon: {{health: 100000, parts: null, weapon: {{pattern: storm, damage: 0, speed: 20, range: 100, cooldown: 0}}, aim: {{telegraph: 0}}}}
  rival: {{extends: pylon, faction: rivals}}
  watchful: {{extends: pylon, perception: {{sight: {{range: 500, cone: 360}}}}, weapon: {{blind: 120}}}}
encounter: {{spawns: {spawns}}}"
    );
    let mut world = world("arena", &preset);
    let mut workers = Workers::new(1);
    world.apply(&WorldCommand::Seat { seat: 0, bot: Some("evader".into()) });
    let metric = |world: &World, name: &str| world.metrics()[name].value();
    let mut ticks = Vec::new();
    let mut shots = 0.0;
    while ticks.len() < TIMED_TICKS {
        let alive = metric(&world, "projectiles.alive");
        let began = Instant::now();
        world.step(&mut workers);
        if alive >= SHOTS {
            ticks.push(began.elapsed().as_secs_f64() * 1e3);
            shots += alive / TIMED_TICKS as f64;
        }
        assert!(world.tick() < 6000, "only {alive} shots are in the air");
    }
    ticks.sort_by(f64::total_cmp);
    let mean = ticks.iter().sum::<f64>() / TIMED_TICKS as f64;
    println!(
        "{shots:.0} {name}: the whole tick takes {mean:.1} ms, p99 {:.1}",
        ticks[TIMED_TICKS * 99 / 100]
    );
    (mean * SHOTS / shots, world)
}

pub fn measure() {
    storm("curving shots among bodies", BATTLE, "gravity: 0.5, acceleration: 0.5");
    let (alone, _) = storm("straight shots at one ship", BARRAGE, "");
    let (ours, world) = storm("straight shots among bodies", BATTLE, "");
    let frame = world.frame().shots;
    let flying = [
        corners(&world.level().shape),
        frame.positions[..SHOTS as usize].to_vec(),
        frame.velocities[..SHOTS as usize].to_vec(),
    ];
    if let Some(answer) = ask_peer("flecs-peer", &flying) {
        let ratio = answer[0] / ours;
        row(
            "100,000 swept shots on `arena`",
            &format!("{ours:.2} ms for the whole tick"),
            &format!("flecs and parry, a ray a tick: {:.1} ms", answer[0]),
            &format!("{ratio:.1} times as fast"),
            "5 times",
            ratio >= 5.0,
        );
        row(
            "The same, like for like",
            &format!("{alone:.2} ms, with one ship to hit"),
            &format!("With our cache, and no bodies: {:.2} ms", answer[2]),
            &format!("{:.1} of its time", alone / answer[2]),
            "Less time",
            alone < answer[2],
        );
    }
}
