use super::{row, world};
use rookery_sim::Workers;
use rookery_sim::blow::Blow;
use rookery_sim::world::scenery;
use std::time::Instant;

const PIECES: usize = 500;
const SECONDS: f32 = 10.0;

/// Ten buildings in the middle of the city come down at once, among its traffic and people.
pub fn measure() {
    let preset =
        "physics: {debris: {pieces: 50, radius: 3, most: 2000, loudness: 0}, damage: 0}\ncity: {rival: idle}";
    let mut world = world("city", preset);
    let mut workers = Workers::new(2);
    for _ in 0..120 {
        world.step(&mut workers);
    }
    let (state, env) = world.parts();
    let mut blocks =
        Vec::from_iter(env.geometry.pieces.iter().map(|piece| (piece.id, piece.aabb().centre())));
    blocks.sort_by_key(|(_, at)| at.length_squared().to_bits());
    let blow = Blow::by(&state.bodies.values()[0], None, 1e6);
    for (block, _) in &blocks[..PIECES / 50] {
        scenery::damage(&mut state.physics(), env, *block, &blow);
    }
    let mut ticks = Vec::new();
    let mut most_awake = 0;
    for _ in 0..rookery_sim::ticks(SECONDS) {
        let began = Instant::now();
        world.step(&mut workers);
        let took = began.elapsed();
        ticks.push(took.as_secs_f64() * 1e3);
        most_awake = most_awake.max(world.state.loose.values().iter().filter(|it| !it.is_resting).count());
        // Navigation is rebuilt aside, in the time that a live game has between ticks.
        std::thread::sleep(std::time::Duration::from_secs_f32(rookery_sim::DT).saturating_sub(took));
    }
    assert!(most_awake >= PIECES);
    ticks.sort_by(f64::total_cmp);
    let mean = ticks.iter().sum::<f64>() / ticks.len() as f64;
    let p99 = ticks[ticks.len() * 99 / 100];
    row(
        "500 loose pieces, falling and settling in `city`",
        &format!("{mean:.1} ms; p99 {p99:.1}, worst {:.0}", ticks[ticks.len() - 1]),
        "A tick: 16.7 ms",
        &format!("p99 is {:.2} of it", p99 * 0.06),
        "Inside it",
        p99 < 16.7,
    );
}
