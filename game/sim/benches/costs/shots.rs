use super::{TIMED_TICKS, ask_peer, corners, row, world};
use rookery_sim::{Workers, World, WorldCommand};
use std::time::Instant;

const SHOTS: f64 = 100_000.0;

/// Two factions of pylons shell each other and the ship, so every shot has bodies that it can hit.
pub fn measure(name: &str, ballistics: &str) {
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
    let hits = metric(&world, "hits.pylon") + metric(&world, "hits.rival");
    println!(
        "{shots:.0} {name} projectiles, {hits} hits: the whole tick takes {:.1} ms on average, p99 {:.1} ms",
        ticks.iter().sum::<f64>() / TIMED_TICKS as f64,
        ticks[TIMED_TICKS * 99 / 100]
    );
    let frame = world.frame().shots;
    let flying = [
        corners(&world.level().shape),
        frame.positions[..SHOTS as usize].to_vec(),
        frame.velocities[..SHOTS as usize].to_vec(),
    ];
    if let Some(answer) = ballistics.is_empty().then(|| ask_peer("flecs-peer", &flying)).flatten() {
        let ours = ticks.iter().sum::<f64>() / TIMED_TICKS as f64 * SHOTS / shots;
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
            &format!("{ours:.2} ms, with bodies to hit"),
            &format!("With our cache, and no bodies: {:.2} ms", answer[2]),
            &format!("{:.1} of its time", ours / answer[2]),
            "Less time",
            ours < answer[2],
        );
    }
}
